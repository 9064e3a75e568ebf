//! All that meshing reads: a plant's skeleton and organs, and the shade inside its crown.

use super::builder::Attributes;
use super::detail::TOLERANCE;
use super::midrib::Bearer;
use super::stature;
use super::vertex::Part;
use crate::botany::life::Individual;
use crate::botany::organs::{self, Organ, Organs};
use crate::botany::shade::Shade;
use crate::botany::skeleton::{self, Role, Skeleton};
use crate::botany::sketch::Sketch;
use crate::botany::species::Species;
use crate::curve::{mix, smoothstep};
use glam::Vec3;
use std::ops::Range;

const MIN_SIZE_M: f32 = 1e-3;
/// Leaves start to be shed below the higher of these shares of the sky, and most below the lower.
const SHEDDING_SKY: Range<f32> = 0.15..0.5;
/// In closed forest: the share of that sky which counts, and how many more leaves are shed, up to
/// a limit.
const CROWDED_SKY: f32 = 0.7;
const CROWDED_HOLLOW: f32 = 1.7;
const MOST_CROWDED_HOLLOW: f32 = 0.85;

pub(super) struct GrownPlant<'a> {
    pub species: &'a Species,
    pub skeleton: Skeleton,
    pub organs: Organs,
    /// The flat layout of one leaf, spray or sprig.
    pub sketch: Sketch,
    pub shade: Shade,
    /// The longest side of the plant, in metres.
    pub size: f32,
    /// What its stems have been multiplied by, to bring it near its height.
    pub stem_scale: f32,
}

impl<'a> GrownPlant<'a> {
    /// Its stems are multiplied by `stem_scale` or, without one, by what fits it to its height.
    pub fn new(species: &'a Species, individual: Individual, stem_scale: Option<f32>) -> Self {
        let mut skeleton = skeleton::grow(species, individual);
        let mut organs = organs::place(species, individual, &skeleton);
        let sketch = Sketch::of(species, organs.has_sprigs);

        let stem_scale =
            stem_scale.unwrap_or_else(|| stature::stem_scale(species, &skeleton, &organs, &sketch));
        skeleton.scale(stem_scale);
        for organ in organs.all_mut() {
            organ.at *= stem_scale;
            organ.lever_arm *= stem_scale;
        }
        Self::shaded_by_itself(species, (skeleton, organs), sketch, stem_scale)
    }

    /// Works out the light in its crown, and sheds the leaves that have too little.
    pub fn shaded_by_itself(
        species: &'a Species,
        (skeleton, mut organs): (Skeleton, Organs),
        sketch: Sketch,
        stem_scale: f32,
    ) -> Self {
        let stems = skeleton.axes.iter().filter(|axis| axis.role != Role::Root);
        let joints = stems
            .flat_map(|axis| skeleton.nodes_of(axis))
            .map(|node| node.at);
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

        // Leaves deep in the crown are shed, and sooner where its neighbours take light too.
        let hollow = species.crown.hollow * mix(1.0, CROWDED_HOLLOW, skeleton.crowding);
        let hollow = hollow.min(species.crown.hollow.max(MOST_CROWDED_HOLLOW));
        let sky_left = mix(1.0, CROWDED_SKY, skeleton.crowding);
        organs.leaves.retain(|leaf| {
            let sky = shade.light_at(leaf_middle(leaf, &sketch)).sky * sky_left;
            let darkness = smoothstep(SHEDDING_SKY.end, SHEDDING_SKY.start, sky);
            let hardiness = leaf.dice.unit(20);
            hardiness >= hollow * darkness
        });

        Self {
            species,
            skeleton,
            organs,
            sketch,
            shade,
            size: (high - low).max_element().max(MIN_SIZE_M),
            stem_scale,
        }
    }

    pub fn bearer(&self) -> Bearer<'_> {
        Bearer {
            foliage: &self.species.foliage,
            sketch: &self.sketch,
            size: self.size,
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
