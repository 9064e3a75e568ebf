//! All that meshing reads: a plant's skeleton and organs, and the shade inside its crown.

use super::builder::Attributes;
use super::detail::TOLERANCE;
use super::vertex::Part;
use crate::botany::life::Individual;
use crate::botany::organs::{self, Organ, Organs};
use crate::botany::shade::Shade;
use crate::botany::skeleton::{self, Skeleton};
use crate::botany::sketch::Sketch;
use crate::botany::species::Species;
use crate::curve::smoothstep;
use glam::Vec3;
use std::ops::Range;

const MIN_SIZE_M: f32 = 1e-3;
/// Leaves start to be shed below the higher of these shares of the sky, and most below the lower.
const SHEDDING_SKY: Range<f32> = 0.15..0.5;

pub(super) struct GrownPlant<'a> {
    pub species: &'a Species,
    pub skeleton: Skeleton,
    pub organs: Organs,
    /// The flat layout of one leaf, spray or sprig.
    pub sketch: Sketch,
    pub shade: Shade,
    /// The longest side of the plant, in metres.
    pub size: f32,
}

impl<'a> GrownPlant<'a> {
    pub fn new(species: &'a Species, individual: Individual) -> Self {
        let skeleton = skeleton::grow(species, individual);
        let mut organs = organs::place(species, individual, &skeleton);
        let sketch = Sketch::of(species, organs.has_sprigs);

        let joints = skeleton.nodes.iter().map(|node| node.at);
        let leaf_tips = organs
            .leaves
            .iter()
            .map(|leaf| leaf_middle(leaf, &sketch) * 2.0 - leaf.at);
        let (low, high) = bounding_box(joints.chain(leaf_tips));

        let card_area = 2.0 * sketch.half_width * sketch.top * sketch.opacity;
        let leaf_areas = organs.leaves.iter().map(|leaf| {
            (
                leaf_middle(leaf, &sketch),
                card_area * leaf.size * leaf.size,
            )
        });
        let shade = Shade::new(low, high, leaf_areas);

        // Leaves deep in the crown are shed.
        organs.leaves.retain(|leaf| {
            let sky = shade.light_at(leaf_middle(leaf, &sketch)).sky;
            let darkness = smoothstep(SHEDDING_SKY.end, SHEDDING_SKY.start, sky);
            let hardiness = leaf.dice.unit(20);
            hardiness >= species.crown.hollow * darkness
        });

        Self {
            species,
            skeleton,
            organs,
            sketch,
            shade,
            size: (high - low).max_element().max(MIN_SIZE_M),
        }
    }

    /// The size of the smallest detail that a level keeps, in metres.
    pub fn tolerance(&self, level: usize) -> f32 {
        self.size * TOLERANCE[level]
    }

    /// What an organ's vertices share when it is lit as at `middle`, and the way to the light.
    pub fn lit_organ(&self, organ: &Organ, part: Part, middle: Vec3) -> (Attributes, Vec3) {
        let light = self.shade.light_at(middle);
        let attributes = Attributes {
            part,
            season_roll: organ.dice.unit(21),
            sky: light.sky,
            lever_arm: organ.lever_arm,
            sway_phase: organ.sway_phase,
            youth_or_flutter: 0.0,
        };
        (attributes, light.direction.normalize_or(Vec3::Y))
    }
}

/// The middle of a leaf or spray before it is bent.
pub(super) fn leaf_middle(leaf: &Organ, sketch: &Sketch) -> Vec3 {
    leaf.at + leaf.heading * sketch.top * leaf.size * 0.5
}

/// The low and high corners of a box around the points and the plant's foot.
pub(super) fn bounding_box(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), at| {
        (low.min(at), high.max(at))
    })
}
