//! Grows one bud into a stem and its forks, pruned to the crown's envelope.

use super::apex::{Apex, Stride};
use super::axis::{Axis, Bud, Joint, Skeleton, TRUNK};
use super::boughs::Boughs;
use super::state::PlantState;
use crate::botany::life::Stage;
use crate::botany::profile::envelope;
use crate::botany::species::Stem;
use crate::curve::mix;
use glam::{Vec3, Vec3Swizzles};

/// How far a fork has turned to its own way where it leaves its stem.
const FORK_OPENING: f32 = 0.45;
/// A fork's radius there, against that at its next joint. It keeps its base inside the stem.
const FORK_BASE_GIRTH: f32 = 1.15;
/// A stem does not fork within this share of a segment from its end.
const MIN_FORK_SEGMENT: f32 = 0.3;

/// Adds the stem to the skeleton, as at most `most_axes` axes: itself and its forks.
pub(super) fn grow_stem(skeleton: &mut Skeleton, plant: &PlantState, bud: &Bud, most_axes: usize) {
    let mut axis = bud.axis.clone();
    let stem = &plant.species.stems[axis.order];
    let first = Apex::new(bud.start, axis.dice);
    if axis.order > TRUNK && plant.species.crown.prune > 0.0 {
        prune(&mut axis, plant, first);
    }
    let stride = stride(stem, bud);
    let segments = stem.segments * stride.subdivisions;

    // Each apex is followed to its end in turn, and the forks that leave it join the queue.
    let mut queue = vec![(first, axis.parent)];
    let mut boughs = Boughs::of(plant, &axis);
    let mut nodes = Vec::new();
    let mut next = 0;
    while let Some((mut apex, parent)) = queue.get(next).copied() {
        let is_leader = next == 0;
        next += 1;
        let dice = apex.dice;
        let mut start = apex.node;
        if !is_leader {
            start.tangent = start
                .tangent
                .lerp(start.heading(), FORK_OPENING)
                .normalize_or(Vec3::Y);
        }
        nodes.push(start);
        loop {
            apex.advance(plant, &axis, stride);
            nodes.push(apex.node);
            if apex.node.along >= axis.broken_at {
                break;
            }
            if !may_fork(&apex, &axis, stride) || plant.stage == Stage::Log {
                continue;
            }
            let joint = Some(Joint {
                axis: skeleton.axes.len(),
                along: apex.node.along,
            });
            let segments_left = segments.saturating_sub(apex.segment);
            if is_leader && boughs.are_due() {
                let room = most_axes - queue.len();
                let leaving = boughs.leave(&mut apex, segments, room);
                queue.extend(leaving.into_iter().map(|bough| (bough, joint)));
                continue;
            }

            let is_first_joint = apex.segment == stride.subdivisions;
            let wanted = apex.take_splits(split_rate(plant, &axis, is_first_joint));
            let splits = wanted.min(most_axes - queue.len());
            skeleton.thinned |= splits < wanted;
            if splits > 0 {
                let count = splits + 1;
                let fork = |index| apex.fork(stem, index, count, segments_left);
                queue.extend((1..count).map(|index| (fork(index), joint)));
                apex = fork(0);
            }
        }
        if !is_leader {
            nodes[0].radius_scale =
                (nodes[1].radius_scale * FORK_BASE_GIRTH).min(nodes[0].radius_scale);
        }
        skeleton.push_axis(
            Axis {
                dice,
                parent,
                ..axis.clone()
            },
            nodes.drain(..),
        );
    }
}

/// A young trunk has only its first joints, so it gets finer ones that do not fork.
fn stride(stem: &Stem, bud: &Bud) -> Stride {
    const MIN_TRUNK_SEGMENTS: f32 = 5.0;
    const MAX_SUBDIVISIONS: f32 = 400.0;

    let subdivisions = if bud.axis.order == TRUNK {
        let grown_segments = stem.segments as f32 * bud.grown;
        let wanted = (MIN_TRUNK_SEGMENTS / grown_segments).ceil();
        wanted.clamp(1.0, MAX_SUBDIVISIONS) as u32
    } else {
        1
    };
    Stride {
        step: 1.0 / ((stem.segments * subdivisions) as f32 * bud.grown),
        subdivisions,
    }
}

fn may_fork(apex: &Apex, axis: &Axis, stride: Stride) -> bool {
    apex.segment.is_multiple_of(stride.subdivisions)
        && apex.node.along + stride.step * MIN_FORK_SEGMENT < axis.broken_at
}

/// The mean number of splits at a joint.
fn split_rate(plant: &PlantState, axis: &Axis, is_first_joint: bool) -> f32 {
    let base_splits = plant.species.bole.base_splits;
    if axis.order == TRUNK && is_first_joint && base_splits > 0 {
        base_splits as f32
    } else {
        plant.species.stems[axis.order].splits
    }
}

/// Shortens a stem that would leave the envelope, and weakens it to match.
fn prune(axis: &mut Axis, plant: &PlantState, start: Apex) {
    /// The least that pruning leaves of a stem's length.
    const MIN_KEPT: f32 = 0.02;

    let inside = share_inside_envelope(plant, axis, start);
    let kept = mix(1.0, inside, plant.species.crown.prune).max(MIN_KEPT);
    axis.length *= kept;
    axis.radius *= kept.sqrt();
    axis.vigour *= kept;
}

/// Grows the stem on trial, without forks, to find where it first leaves the envelope.
fn share_inside_envelope(plant: &PlantState, axis: &Axis, mut apex: Apex) -> f32 {
    /// The segment that crosses the envelope is searched in so many pieces.
    const PIECES: usize = 8;

    let stride = Stride {
        step: 1.0 / plant.species.stems[axis.order].segments as f32,
        subdivisions: 1,
    };
    while apex.node.along < axis.broken_at {
        let before = apex.node;
        apex.advance(plant, axis, stride);
        let after = apex.node;
        if envelope_margin(plant, after.at) < 0.0 {
            let pieces_inside = (1..PIECES)
                .map(|piece| before.at.lerp(after.at, piece as f32 / PIECES as f32))
                .take_while(|&at| envelope_margin(plant, at) >= 0.0)
                .count();
            let share = pieces_inside as f32 / PIECES as f32;
            return mix(before.along, after.along, share);
        }
    }
    1.0
}

/// How far inside the envelope a point is, in metres; negative outside.
fn envelope_margin(plant: &PlantState, at: Vec3) -> f32 {
    /// Against the plant's height.
    const MIN_CROWN_DEPTH: f32 = 0.01;
    /// How much more a metre above the plant's top counts than one to the side.
    const OVERSHOOT_WEIGHT: f32 = 4.0;

    let crown = &plant.species.crown;
    let clear_bole = plant.crown_base * plant.species.stems[TRUNK].length;
    let crown_depth = plant.height * (1.0 - clear_bole).max(MIN_CROWN_DEPTH);
    let depth = (plant.height - at.y) / crown_depth;
    let radius = crown.envelope_width * plant.height * envelope(crown, depth);
    let overshoot = (at.y - plant.height).max(0.0);
    radius - at.xz().length() - overshoot * OVERSHOOT_WEIGHT
}
