//! The order in which the parts of one level are made, and the scale that gives them their height.

use super::builder::MeshBuilder;
use super::coverage::Coverage;
use super::detail::{FINEST_LEVEL, pick_evenly};
use super::flowers::Flowers;
use super::plant::GrownPlant;
use super::wood::Fineness;
use super::{fruit, leaves, spines, stature, thin_stems, wood};
use crate::botany::life::{Individual, Stage};
use crate::botany::shaping::Shaping;
use crate::botany::species::{Habit, Species};
use std::ops::Range;

/// A plant with no more stems than these keeps them all, at every distance and in every season.
const FEW_STEMS: usize = 120;

/// One detail level, as ranges of the model's indices, which follow one another.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// Opaque and one-sided.
    pub wood: Range<u32>,
    /// More of the same, which is drawn only while the plant [`is_bare`].
    pub twigs: Range<u32>,
    /// Masked and two-sided.
    pub organs: Range<u32>,
}

/// Whether so few of a plant's leaves are out that its twigs show.
pub fn is_bare(share_in_leaf: f32) -> bool {
    share_in_leaf < 0.8
}

pub(super) fn add_level(
    mesh: &mut MeshBuilder,
    plant: &GrownPlant,
    coverage: &Coverage,
    flowers: &Flowers,
    level: usize,
) -> Level {
    let wood_start = mesh.next_index();
    let fineness = Fineness::of_level(plant, level);
    let drawn = wood::add(mesh, plant, &fineness);
    // A spike may stray farther from its path than a tube.
    let tolerance = fineness.tolerance * 2.0;
    let kept_leaves = pick_evenly(&plant.organs.leaves, leaves::kept_share(plant, level));
    let twigs_start = if level == FINEST_LEVEL || plant.skeleton.axes.len() <= FEW_STEMS {
        thin_stems::add(
            mesh,
            plant,
            tolerance,
            &drawn,
            kept_leaves.chain(&plant.organs.flowers),
        );
        mesh.next_index()
    } else {
        let start = mesh.next_index();
        if plant.species.foliage.habit == Habit::Deciduous {
            thin_stems::add(mesh, plant, tolerance, &drawn, kept_leaves);
        }
        start
    };

    let organs_start = mesh.next_index();
    leaves::add(mesh, plant, coverage, level);
    flowers.add(mesh, level);
    fruit::add(mesh, plant, level);
    if level == FINEST_LEVEL {
        spines::add(mesh, plant);
    }
    Level {
        wood: wood_start..twigs_start,
        twigs: twigs_start..organs_start,
        organs: organs_start..mesh.next_index(),
    }
}

/// The height of the finest level, before it is scaled.
pub(super) fn finest_top(plant: &GrownPlant) -> f32 {
    let mut mesh = MeshBuilder::new(plant.size, 0, 0);
    add_level(
        &mut mesh,
        plant,
        &Coverage::new(plant),
        &Flowers::new(plant),
        FINEST_LEVEL,
    );
    mesh.top(mesh.vertices.len())
}

/// A plant whose stems have been fitted to its height.
pub(super) struct Fitted<'a> {
    pub plant: GrownPlant<'a>,
    /// Such as that of a snag, which keeps the scale that it had at the end of its life.
    fixed_scale: Option<f32>,
}

impl<'a> Fitted<'a> {
    pub fn new(species: &'a Species, individual: Individual) -> Self {
        if species.shaping.applies_to(individual.seed) {
            return Self::shaped(species, individual);
        }
        if species.stage(individual.age) == Stage::Living {
            return Self {
                plant: GrownPlant::new(species, individual, None),
                fixed_scale: None,
            };
        }
        let living = Self::new(
            species,
            Individual {
                age: species.life.lifespan,
                ..individual
            },
        );
        let plant = GrownPlant::new(species, individual, Some(living.plant.stem_scale));
        let scale = match species.stage(individual.age) {
            Stage::Log => stature::log_scale(species, &plant.skeleton),
            _ => living.measured_scale(),
        };
        Self::with_scale(plant, scale)
    }

    /// It has the scale of the plant as it grew, or it would grow to make up for each cut.
    fn shaped(species: &'a Species, individual: Individual) -> Self {
        let unshaped = Species {
            shaping: Shaping::default(),
            ..species.clone()
        };
        let grown = Fitted::new(&unshaped, individual);
        let plant = GrownPlant::new(species, individual, Some(grown.plant.stem_scale));
        Self::with_scale(plant, grown.measured_scale())
    }

    pub fn unscaled(species: &'a Species, individual: Individual) -> Self {
        Self::with_scale(GrownPlant::new(species, individual, Some(1.0)), 1.0)
    }

    pub fn with_scale(plant: GrownPlant<'a>, scale: f32) -> Self {
        Self {
            plant,
            fixed_scale: Some(scale),
        }
    }

    /// What its meshes are to be multiplied by. `top` gives the height of the finest level.
    pub fn scale(&self, top: impl FnOnce() -> f32) -> f32 {
        self.fixed_scale
            .unwrap_or_else(|| stature::whole_scale(&self.plant.skeleton, top()))
    }

    /// The same, where the finest level is not at hand.
    pub fn measured_scale(&self) -> f32 {
        self.scale(|| finest_top(&self.plant))
    }
}
