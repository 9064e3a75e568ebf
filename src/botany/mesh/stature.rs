//! Brings a plant to its species' height, whatever its other fields make of it.
//!
//! The stems are scaled first, as far as they make the height, so that leaves and flowers keep the
//! sizes that the file gives. What is left is made up by scaling the finished meshes.

use super::midrib::{self, Bearer, MidribPoint};
use crate::botany::organs::{Organ, Organs};
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::Skeleton;
use crate::botany::sketch::Sketch;
use crate::botany::species::{Inflorescence, Species};

const MIN_HEIGHT_M: f32 = 1e-7;

/// The height to give a plant that has grown to `top`. A full-grown one gets exactly its own. A
/// young one has leeway, since its proportions are not yet those of an adult.
fn wanted_height(skeleton: &Skeleton, top: f32) -> f32 {
    /// From a seedling to a full-grown plant.
    const LEAST: Ramp = Ramp::new(0.6, 1.0);
    const MOST: Ramp = Ramp::new(1.4, 1.0);

    top.clamp(
        skeleton.height * LEAST.mix(skeleton.growth),
        skeleton.height * MOST.mix(skeleton.growth).max(1.0),
    )
}

pub(super) fn whole_scale(skeleton: &Skeleton, top: f32) -> f32 {
    wanted_height(skeleton, top) / top.max(MIN_HEIGHT_M)
}

/// How long the log of a tree of some height is. It does not vary, so that a world knows where a
/// log ends without its model.
pub fn log_length_m(species: &Species, height_m: f32) -> f32 {
    /// What is left of a fallen trunk.
    const TRUNK_SHARE: f32 = 0.7;

    height_m * species.stems[0].length * TRUNK_SHARE
}

pub(super) fn log_scale(species: &Species, log: &Skeleton) -> f32 {
    let trunk = log.nodes_of(&log.axes[0]);
    let length_m = trunk[0].at.distance(trunk[trunk.len() - 1].at);
    log_length_m(species, species.about.height) / length_m.max(MIN_HEIGHT_M)
}

/// Something that may be the top of the plant.
struct Summit {
    /// How high stems carry it, and how much higher it reaches by itself.
    stem: f32,
    own: f32,
}

pub(super) fn stem_scale(
    species: &Species,
    skeleton: &Skeleton,
    organs: &Organs,
    sketch: &Sketch,
) -> f32 {
    /// The share of the height that stems make, over which they come to do the scaling.
    const STEM_SHARE: Ramp = Ramp::new(0.25, 0.55);
    /// However far its organs reach, stems keep this share of the height.
    const LEAST_STEM_SHARE: f32 = 0.3;

    let bearer = Bearer {
        foliage: &species.foliage,
        sketch,
        size: 0.0,
    };
    let highest_stem = skeleton
        .nodes
        .iter()
        .map(|node| node.at.y)
        .fold(MIN_HEIGHT_M, f32::max);
    // Only organs that are borne high can matter, and tracing them all would be slow.
    let is_high = |leaf: &&Organ| leaf.at.y + sketch.top * leaf.size > highest_stem;
    let leaves = organs.leaves.iter().filter(is_high).map(|leaf| {
        let mut points = [MidribPoint::default(); 4];
        midrib::trace(&mut points, bearer, leaf, 1.0);
        let top = points
            .iter()
            .map(|point| point.at.y)
            .fold(leaf.at.y, f32::max);
        Summit {
            stem: leaf.at.y,
            own: top - leaf.at.y,
        }
    });
    let flower = &species.flower;
    let flower_length = flower.stalk
        + match flower.kind {
            Inflorescence::Single | Inflorescence::None => flower.size * flower.cup,
            Inflorescence::Umbel | Inflorescence::Head => flower.cluster_size * 0.6,
            _ => flower.cluster_size,
        };
    let bloom = |length: f32| {
        move |bloom: &Organ| Summit {
            stem: bloom.at.y,
            own: (bloom.heading.y * length * bloom.size).max(0.0),
        }
    };
    let summits: Vec<Summit> = leaves
        .chain(organs.flowers.iter().map(bloom(flower_length)))
        .chain(
            organs
                .fruit
                .iter()
                .map(bloom(species.fruit.stalk + species.fruit.length)),
        )
        .chain([Summit {
            stem: highest_stem,
            own: 0.0,
        }])
        .collect();

    let top = summits
        .iter()
        .map(|summit| summit.stem + summit.own)
        .fold(0.0, f32::max);
    let wanted = wanted_height(skeleton, top);
    let allowed = |summit: &Summit| {
        (wanted - summit.own).max(wanted * LEAST_STEM_SHARE) / summit.stem.max(MIN_HEIGHT_M)
    };
    let scale = summits.iter().map(allowed).fold(f32::MAX, f32::min);
    libm::powf(scale, STEM_SHARE.smoothstep(highest_stem / top))
}
