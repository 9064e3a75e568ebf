//! The rows for the plant's habit: its size, and the shape of its stems.

use super::dial::Dial;
use super::row::Row;
use crate::botany::shaping::Outline;
use crate::botany::species::Species;
use std::ops::RangeInclusive;

const HEIGHTS_M: RangeInclusive<f32> = 0.05..=100.0;
const LIMB_LENGTHS: RangeInclusive<f32> = 0.03..=2.0;
const OUTLINE_RADII: RangeInclusive<f32> = 0.05..=1.5;
const LEANS_DEG: RangeInclusive<f32> = 0.0..=70.0;
const STEM_COUNTS: RangeInclusive<f32> = 1.0..=120.0;
const LEAF_COUNTS: RangeInclusive<f32> = 1.0..=150.0;
const DROOPS: RangeInclusive<f32> = 0.0..=5.0;
const GNARLS: RangeInclusive<f32> = 0.0..=50.0;

/// The leaves of a plant with limbs grow with this power of its height.
const LEAF_ALLOMETRY: f32 = 0.4;
/// The share of a change in droop or gnarl that the other orders of stem take.
const OTHER_ORDERS_SHARE: f32 = 0.5;
/// How much further the leaves hang for each unit of droop.
const LEAF_HANG_PER_DROOP: f32 = 0.15;

pub fn dials(species: &Species) -> [Dial; 6] {
    [
        height(),
        spread(species),
        stem_count(species),
        fullness(species),
        droop(),
        gnarl(),
    ]
}

fn has_limbs(species: &Species) -> bool {
    species.crown.levels > 1
}

/// The order of stem that shapes the crown: the limbs, or without them the trunk.
fn main_order(species: &Species) -> usize {
    usize::from(has_limbs(species))
}

fn finest_order(species: &Species) -> usize {
    species.crown.levels as usize - 1
}

fn height() -> Dial {
    Dial {
        row: Row::new("Height", "When it is full-grown. Its leaves keep in step.").in_metres(),
        range: HEIGHTS_M,
        get: |species| species.about.height,
        set: |species, height| {
            // The leaves of a plant with no limbs are its whole crown, and keep their proportion.
            let exponent = if has_limbs(species) {
                LEAF_ALLOMETRY
            } else {
                1.0
            };
            let factor = (height / species.about.height).powf(exponent);
            species.about.height = height;
            species.leaf.length *= factor;
            species.foliage.spray *= factor;
        },
    }
}

fn spread(species: &Species) -> Dial {
    if species.outline().is_some() {
        return Dial {
            row: Row::new("Spread", "How wide its drawn outline is."),
            range: OUTLINE_RADII,
            get: |species| species.outline().map_or(0.0, |outline| outline.widest()),
            set: |species, widest| {
                if let Some(drawn) = species.outline() {
                    let radius = |height| drawn.radius_at(height) * widest / drawn.widest();
                    species.crown.outline = Outline::from_fn(radius).to_string();
                }
            },
        };
    }
    if has_limbs(species) {
        return Dial {
            row: Row::new("Spread", "How far the limbs reach."),
            range: LIMB_LENGTHS,
            get: |species| species.stems[1].length,
            set: |species, length| {
                species.crown.envelope_width *= length / species.stems[1].length;
                species.stems[1].length = length;
            },
        };
    }
    Dial {
        row: Row::new("Spread", "How far stems and leaves lean out."),
        range: LEANS_DEG,
        get: |species| species.bole.lean,
        set: |species, lean| {
            species.foliage.angle += lean - species.bole.lean;
            species.bole.lean = lean;
        },
    }
}

fn stem_count(species: &Species) -> Dial {
    const HELP: &str = "How many there are.";

    if has_limbs(species) {
        return Dial {
            row: Row::new("Limbs", HELP),
            range: STEM_COUNTS,
            get: |species| species.branching[0].count as f32,
            set: |species, count| species.branching[0].count = count.round() as u32,
        };
    }
    Dial {
        row: Row::new("Stems", HELP),
        range: STEM_COUNTS,
        get: |species| species.bole.clump as f32,
        set: |species, count| species.bole.clump = count.round() as u32,
    }
}

fn fullness(species: &Species) -> Dial {
    let on_stems = Dial {
        row: Row::new("Fullness", "How many leaves it has."),
        range: LEAF_COUNTS,
        get: |species| species.foliage.count as f32,
        set: |species, count| species.foliage.count = count.round() as u32,
    };
    if species.foliage.count > 0 || species.foliage.basal_count == 0 {
        return on_stems;
    }
    Dial {
        get: |species| species.foliage.basal_count as f32,
        set: |species, count| species.foliage.basal_count = count.round() as u32,
        ..on_stems
    }
}

fn droop() -> Dial {
    Dial {
        row: Row::new("Droop", "How far stems and leaves hang."),
        range: DROOPS,
        get: |species| species.stems[finest_order(species)].droop,
        set: |species, droop| {
            let main = main_order(species);
            let finest = finest_order(species);
            let change = droop - species.stems[finest].droop;
            for stem in &mut species.stems[main..finest] {
                stem.droop += change * OTHER_ORDERS_SHARE;
            }
            species.stems[finest].droop = droop;
            species.foliage.hang += change * LEAF_HANG_PER_DROOP;
        },
    }
}

fn gnarl() -> Dial {
    Dial {
        row: Row::new("Gnarl", "How crooked the stems are."),
        range: GNARLS,
        get: |species| species.stems[main_order(species)].gnarl,
        set: |species, gnarl| {
            let main = main_order(species);
            let finest = finest_order(species);
            let change = gnarl - species.stems[main].gnarl;
            for stem in &mut species.stems[..=finest] {
                stem.gnarl += change * OTHER_ORDERS_SHARE;
            }
            species.stems[main].gnarl = gnarl;
        },
    }
}
