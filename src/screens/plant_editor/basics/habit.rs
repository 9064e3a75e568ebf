//! The rows for the plant's habit: its size, and the shape of its stems.

use super::row::Row;
use crate::botany::species::Species;
use std::ops::RangeInclusive;

const HEIGHTS_M: RangeInclusive<f32> = 0.05..=100.0;
const LIMB_LENGTHS: RangeInclusive<f32> = 0.03..=2.0;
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

pub fn rows(ui: &mut egui::Ui, species: &mut Species) {
    height(ui, species);
    spread(ui, species);
    stem_count(ui, species);
    fullness(ui, species);
    droop(ui, species);
    gnarl(ui, species);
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

fn height(ui: &mut egui::Ui, species: &mut Species) {
    let row = Row::new("Height", "When it is full-grown.").in_metres();
    let Some(height) = row.slider(ui, species.about.height, HEIGHTS_M) else {
        return;
    };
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
}

fn spread(ui: &mut egui::Ui, species: &mut Species) {
    if has_limbs(species) {
        let limbs = &mut species.stems[1];
        let row = Row::new("Spread", "How far the limbs reach.");
        if let Some(length) = row.slider(ui, limbs.length, LIMB_LENGTHS) {
            species.crown.envelope_width *= length / limbs.length;
            limbs.length = length;
        }
    } else {
        let row = Row::new("Spread", "How far stems and leaves lean out.");
        if let Some(lean) = row.slider(ui, species.bole.lean, LEANS_DEG) {
            species.foliage.angle += lean - species.bole.lean;
            species.bole.lean = lean;
        }
    }
}

fn stem_count(ui: &mut egui::Ui, species: &mut Species) {
    let (caption, count) = if has_limbs(species) {
        ("Limbs", &mut species.branching[0].count)
    } else {
        ("Stems", &mut species.bole.clump)
    };
    Row::new(caption, "How many there are.").count_slider(ui, count, STEM_COUNTS);
}

fn fullness(ui: &mut egui::Ui, species: &mut Species) {
    let foliage = &mut species.foliage;
    let is_rosette = foliage.count == 0 && foliage.basal_count > 0;
    let count = if is_rosette {
        &mut foliage.basal_count
    } else {
        &mut foliage.count
    };
    Row::new("Fullness", "How many leaves it has.").count_slider(ui, count, LEAF_COUNTS);
}

fn droop(ui: &mut egui::Ui, species: &mut Species) {
    let main = main_order(species);
    let finest = finest_order(species);
    let row = Row::new("Droop", "How far stems and leaves hang.");
    let Some(droop) = row.slider(ui, species.stems[finest].droop, DROOPS) else {
        return;
    };
    let change = droop - species.stems[finest].droop;
    for stem in &mut species.stems[main..finest] {
        stem.droop += change * OTHER_ORDERS_SHARE;
    }
    species.stems[finest].droop = droop;
    species.foliage.hang += change * LEAF_HANG_PER_DROOP;
}

fn gnarl(ui: &mut egui::Ui, species: &mut Species) {
    let main = main_order(species);
    let finest = finest_order(species);
    let row = Row::new("Gnarl", "How crooked the stems are.");
    let Some(gnarl) = row.slider(ui, species.stems[main].gnarl, GNARLS) else {
        return;
    };
    let change = gnarl - species.stems[main].gnarl;
    for stem in &mut species.stems[..=finest] {
        stem.gnarl += change * OTHER_ORDERS_SHARE;
    }
    species.stems[main].gnarl = gnarl;
}
