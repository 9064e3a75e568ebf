//! Brings a converted species to the size that Arbaro grows, and says so if it cannot.

use super::params::TINY;
use super::stems::lengthen;
use super::survey::Size;
use crate::botany::life::Individual;
use crate::botany::mesh::Model;
use crate::botany::species::Species;
use crate::fields::Slot;
use libm::powf;
use rayon::prelude::*;

/// How many plants are averaged.
const PLANTS: u64 = 10;
/// A width and a height that miss by less than these factors are left alone.
const CLOSE_WIDTH: f32 = 1.06;
const CLOSE_HEIGHT: f32 = 1.015;
/// A width and a height that still miss by more than these factors are reported.
const FAR_WIDTH: f32 = 1.2;
const FAR_HEIGHT: f32 = 1.08;
/// The most that one step multiplies or divides a field by, so that the plant keeps its habit.
const MAX_STEP: f32 = 1.4;
/// A step is taken back unless the width comes closer by at least the step to this power.
const LEAST_EFFECT: f32 = 0.2;
const HEIGHT_STEPS: usize = 3;

/// What sets how wide a plant is.
#[derive(Clone, Copy)]
enum Adjustment {
    Lean,
    Arch,
    Envelope,
    Forks,
    Limbs,
}

/// In the order that they are tried. What our model draws least like Arbaro's comes first.
const ADJUSTMENTS: [Adjustment; 7] = [
    Adjustment::Lean,
    Adjustment::Arch,
    Adjustment::Arch,
    Adjustment::Envelope,
    Adjustment::Forks,
    Adjustment::Forks,
    Adjustment::Limbs,
];

impl Adjustment {
    /// `None` if this plant makes no use of it.
    fn applied(self, species: &Species, factor: f32) -> Option<Species> {
        let mut trial = species.clone();
        let is_a_clump = species.bole.clump > 1;
        let has_forks = species.bole.base_splits > 0 || species.stems[0].splits > 0.0;
        match self {
            Self::Lean if is_a_clump => trial.bole.lean *= factor,
            Self::Arch if is_a_clump => {
                trial.stems[0].curve *= factor;
                trial.stems[0].curve_back *= factor;
            }
            Self::Envelope if species.crown.prune > 0.0 => trial.crown.envelope_width *= factor,
            Self::Forks if has_forks => trial.stems[0].split_angle *= factor,
            Self::Limbs if species.crown.levels > 1 => lengthen(&mut trial.stems[1], factor),
            _ => return None,
        }
        tidy(&mut trial);
        Some(trial)
    }
}

/// A few full-grown plants, averaged.
struct Sample {
    height_m: f32,
    width_m: f32,
    is_thinned: bool,
}

impl Sample {
    fn of(species: &Species) -> Self {
        let mut middling = species.clone();
        middling.about.height_variation = 0.0;
        let grow = |seed: u64| {
            let individual = Individual {
                seed,
                ..middling.prime()
            };
            let model = Model::unscaled(&middling, individual);
            Self {
                height_m: model.height(),
                width_m: model.width(),
                is_thinned: model.thinned,
            }
        };
        // Summed in order, so that the result does not depend on the threads.
        let plants: Vec<Self> = (0..PLANTS).into_par_iter().map(grow).collect();
        Self {
            height_m: plants.iter().map(|plant| plant.height_m).sum::<f32>() / PLANTS as f32,
            width_m: plants.iter().map(|plant| plant.width_m).sum::<f32>() / PLANTS as f32,
            is_thinned: plants.iter().any(|plant| plant.is_thinned),
        }
    }

    /// How many times wider the plant should be for its height.
    fn widening(&self, wanted: Size) -> f32 {
        ratio(
            ratio(wanted.width_m, self.width_m),
            ratio(wanted.height_m, self.height_m),
        )
    }
}

fn ratio(wanted: f32, found: f32) -> f32 {
    wanted.max(TINY) / found.max(TINY)
}

/// How many times the larger side of a ratio is the smaller.
fn miss(ratio: f32) -> f32 {
    ratio.max(1.0 / ratio)
}

/// As much of a ratio as one step may make up.
fn step(ratio: f32) -> f32 {
    ratio.clamp(1.0 / MAX_STEP, MAX_STEP)
}

/// The fields of `species` must be in their ranges.
pub fn fit(species: &mut Species, wanted: Size, lost: &mut Vec<String>) {
    tidy(species);
    let mut found = Sample::of(species);
    fit_width(species, &mut found, wanted);
    fit_height(species, &mut found, wanted);

    // Until here, `height` has been the measure of the stems. Now it is what the plant grows to.
    species.about.height = found.height_m;
    tidy(species);

    let height_miss = miss(ratio(wanted.height_m, found.height_m));
    let width_miss = miss(ratio(wanted.width_m, found.width_m));
    if height_miss > FAR_HEIGHT || width_miss > FAR_WIDTH {
        lost.push(format!(
            "its size: Arbaro grows it about {:.2} m tall and {:.2} m wide, and here it is \
             {:.2} m by {:.2} m",
            wanted.height_m, wanted.width_m, found.height_m, found.width_m
        ));
    }
    if found.is_thinned {
        lost.push(
            "some of its stems or leaves, which are thinned to what one plant can hold".to_owned(),
        );
    }
}

/// `found` is a sample of `species`, before and after.
fn fit_width(species: &mut Species, found: &mut Sample, wanted: Size) {
    for adjustment in ADJUSTMENTS {
        let widening = found.widening(wanted);
        if miss(widening) < CLOSE_WIDTH {
            break;
        }
        let Some(trial) = adjustment.applied(species, step(widening)) else {
            continue;
        };
        let tried = Sample::of(&trial);
        let gain = miss(widening) / miss(tried.widening(wanted));
        if gain > powf(miss(step(widening)), LEAST_EFFECT) {
            *species = trial;
            *found = tried;
        }
    }
}

/// `found` is a sample of `species`, before and after.
fn fit_height(species: &mut Species, found: &mut Sample, wanted: Size) {
    for _ in 0..HEIGHT_STEPS {
        let heightening = ratio(wanted.height_m, found.height_m);
        if miss(heightening) < CLOSE_HEIGHT {
            break;
        }
        // The envelope is measured against `height`, so a pruned plant does not follow its trunk.
        if species.crown.prune > 0.0 {
            species.about.height *= step(heightening);
        } else {
            lengthen(&mut species.stems[0], step(heightening));
        }
        tidy(species);
        *found = Sample::of(species);
    }
}

/// Rounds every number to four figures, so that the file is readable, and holds it to its range.
fn tidy(species: &mut Species) {
    for table in species.tables() {
        for (_, slot) in table.fields {
            if let Slot::Number(number) = slot {
                // Adding zero turns a negative zero into a plain one.
                *number = format!("{number:.3e}").parse::<f32>().unwrap_or(*number) + 0.0;
            }
        }
    }
    species.hold_to_ranges();
}
