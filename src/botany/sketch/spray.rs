//! A shoot as it is seen from above.

use super::marks::{Line, Mark};
use crate::botany::shoot::{LeafPose, Shoot};
use crate::curve::mix;
use glam::Affine2;

/// The most marks in one spray: more are too small to see.
const MAX_MARKS: usize = 10_000;
const MAIN_TWIG_STEPS: u32 = 4;

/// Its twigs, and then its leaves from the lowest up. `one_leaf` is an upright one.
pub(super) fn from_above(shoot: &Shoot, one_leaf: &[Mark]) -> Vec<Mark> {
    let mut marks = Vec::new();
    for twig in &shoot.twigs {
        let path = twig.path(MAIN_TWIG_STEPS);
        for (index, ends) in path.windows(2).enumerate() {
            let along = index as f32 / (path.len() - 1) as f32;
            marks.push(Mark::Wood(Line {
                from: ends[0].truncate(),
                to: ends[1].truncate(),
                width: 2.0 * mix(twig.radii[0], twig.radii[1], along),
                tone: 0.0,
            }));
        }
    }

    let kept = MAX_MARKS as f32 / (shoot.leaves.len() * one_leaf.len()).max(1) as f32;
    let mut poses: Vec<&LeafPose> = shoot
        .leaves
        .iter()
        .filter(|pose| pose.dice.unit(9) < kept)
        .collect();
    poses.sort_unstable_by(|lower, upper| lower.at.z.total_cmp(&upper.at.z));
    for pose in poses {
        let view = Affine2::from_cols(
            pose.heading.cross(pose.face).truncate() * pose.size,
            pose.heading.truncate() * pose.size,
            pose.at.truncate(),
        );
        marks.extend(one_leaf.iter().map(|mark| mark.seen(view, pose.tone)));
    }
    marks
}
