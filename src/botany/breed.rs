//! New species from old: variations on one, and crosses of two.

use super::shaping::Shaping;
use super::species::{PaletteColours, Species};
use crate::curve::{byte, mix};
use crate::dice::Dice;
use crate::fields::{Colour, Field, Slot, path_of};

/// These are not mutated, since they do not show in a portrait.
const UNSEEN_TABLES: [&str; 4] = ["habitat", "life", "palette", "shaping"];
/// Nor are these, whose numbers pick a way of growing and are no amounts.
const STRUCTURAL_FIELDS: [&str; 2] = ["levels", "taper"];
/// The chance that any other field mutates.
const MUTATED_SHARE: f32 = 0.5;
/// The natural logarithm of the most that a mutation multiplies or divides a number by.
const MAX_LOG_FACTOR: f32 = 0.55;
/// A strength is also shifted by up to this, since it is often 0, which no factor would change.
const MAX_STRENGTH_SHIFT: f32 = 0.3;
/// The most that a mutation shifts each sRGB channel, of a flower and of anything else.
const MAX_FLOWER_COLOUR_SHIFT: f32 = 0.4;
const MAX_COLOUR_SHIFT: f32 = 0.08;
/// A mutation picks among the first so many crown shapes, which is all but the envelope.
const CROWN_SHAPES: f32 = 8.0;

/// The most that a part of a hybrid owes to the parent that it does not take after.
const MAX_MINOR_PARENT_SHARE: f32 = 0.3;
const MAX_HYBRID_NAME_CHARS: usize = 120;

impl Species {
    /// Brings every field into its range, and names those that were outside.
    pub fn hold_to_ranges(&mut self) -> Vec<String> {
        let mut moved = Vec::new();
        for table in self.tables() {
            for (field, slot) in table.fields {
                let given = match slot {
                    Slot::Number(number) => {
                        let given = *number;
                        *number = held_to_range(&field, given);
                        given
                    }
                    Slot::Count(count) => {
                        let given = *count as f32;
                        *count = held_to_range(&field, given) as u32;
                        given
                    }
                    _ => continue,
                };
                let held = held_to_range(&field, given);
                if held != given {
                    let path = path_of(table.name, field.name);
                    moved.push(format!("{path} = {given}, which is {held} here"));
                }
            }
        }
        let habitat = &mut self.habitat;
        habitat.max_temperature = habitat.max_temperature.max(habitat.min_temperature);
        habitat.max_rain = habitat.max_rain.max(habitat.min_rain);
        habitat.max_wetness = habitat.max_wetness.max(habitat.min_wetness);
        moved
    }

    /// A relative that differs in some of its looks.
    #[must_use]
    pub fn mutated(&self, dice: Dice) -> Self {
        let mut child = self.clone();
        for table in child.tables() {
            if UNSEEN_TABLES.contains(&table.name) {
                continue;
            }
            for (field, slot) in table.fields {
                let dice = dice
                    .bytes(table.name.as_bytes())
                    .bytes(field.name.as_bytes());
                if can_mutate(&field) && dice.unit(0) <= MUTATED_SHARE {
                    mutate(table.name, &field, slot, dice);
                }
            }
        }
        child.hold_to_ranges();
        child
    }

    /// A hybrid. Its stems come mostly from one parent, since they must fit together, and each kind
    /// of organ mostly from either.
    #[must_use]
    pub fn crossed(&self, other: &Self, dice: Dice) -> Self {
        let mut child = self.clone();
        let mut other = other.clone();
        for (table, their_table) in child.tables().into_iter().zip(other.tables()) {
            let share = their_share(dice.bytes(linkage_group(table.name).as_bytes()));
            for ((_, own), (_, theirs)) in table.fields.into_iter().zip(their_table.fields) {
                inherit(own, theirs, share);
            }
        }
        let name = format!("{} × {}", self.about.name, other.about.name);
        child.about.name = name.chars().take(MAX_HYBRID_NAME_CHARS).collect();
        child.about.latin = String::new();
        child.about.notes = String::new();
        child.palette = PaletteColours::default();
        child.shaping = Shaping::default();
        child.hold_to_ranges();
        child
    }

    /// A hybrid of two close kin, which lies between them. A part that they build differently
    /// comes from one alone, since half of each would not fit together.
    #[must_use]
    pub fn halfway_to(&self, other: &Self, dice: Dice) -> Self {
        let [main, minor] = if dice.unit(1) < 0.5 {
            [self, other]
        } else {
            [other, self]
        };
        let mut child = main.clone();
        let mut theirs = minor.clone();
        for (table, their_table) in child.tables().into_iter().zip(theirs.tables()) {
            let group = linkage_group(table.name);
            let is_alike = build_of(main, group) == build_of(minor, group);
            for ((field, own), (_, theirs)) in table.fields.into_iter().zip(their_table.fields) {
                let is_seen_at_once = matches!(own, Slot::Colour(_)) || field.name == "height";
                match (own, theirs) {
                    (Slot::Number(own), Slot::Number(theirs)) if table.name == "habitat" => {
                        *own = rounded(own.midpoint(*theirs));
                    }
                    (own, theirs) if is_alike || is_seen_at_once => inherit(own, theirs, 0.5),
                    _ => {}
                }
            }
        }
        // A spray keeps its size against the crown that it has to fill.
        if build_of(main, "stems") != build_of(minor, "stems") {
            child.foliage = main.foliage.clone();
            let larger = child.about.height / main.about.height;
            child.foliage.spray = rounded(main.foliage.spray * larger);
            let leaves = main.foliage.spray_leaves as f32
                * larger
                * larger
                * (main.leaf.length / child.leaf.length).powi(2);
            child.foliage.spray_leaves = leaves.ceil() as u32;
        }
        child.palette = PaletteColours::default();
        child.shaping = Shaping::default();
        child.hold_to_ranges();
        child
    }
}

fn held_to_range(field: &Field, value: f32) -> f32 {
    if value.is_nan() {
        field.min
    } else {
        value.clamp(field.min, field.max)
    }
}

/// To three significant figures, so that a file stays readable.
fn rounded(number: f32) -> f32 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

fn can_mutate(field: &Field) -> bool {
    let is_of_the_calendar = field.unit.starts_with("month");
    !is_of_the_calendar && !STRUCTURAL_FIELDS.contains(&field.name)
}

fn mutate(table: &str, field: &Field, slot: Slot, dice: Dice) {
    let factor = libm::expf(dice.signed(1) * MAX_LOG_FACTOR);
    match slot {
        Slot::Number(number) if field.unit == "strength" => {
            let shift = dice.signed(2) * MAX_STRENGTH_SHIFT;
            *number = rounded(*number * factor + shift);
        }
        Slot::Number(number) => *number = rounded(*number * factor),
        Slot::Count(count) => *count = (*count as f32 * factor).round() as u32,
        Slot::Colour(colour) => {
            let max_shift = if table == "flower" {
                MAX_FLOWER_COLOUR_SHIFT
            } else {
                MAX_COLOUR_SHIFT
            };
            let shifted = colour.encoded() + dice.offset(2) * max_shift;
            *colour = Colour(shifted.to_array().map(byte));
        }
        Slot::Choice(choice) if field.name == "shape" => {
            let shape = (dice.unit(3) * CROWN_SHAPES) as usize;
            choice.choose(shape);
        }
        Slot::Choice(_) | Slot::Text(_) => {}
    }
}

/// Tables of one group are inherited together. Its name is a dice key.
fn linkage_group(table: &str) -> &str {
    match table {
        "leaf" | "foliage" => "leaf",
        "" | "crown" | "trunk" | "limb" | "branch" | "twig" => "stems",
        name => name,
    }
}

/// The choices that say how a linkage group is built.
fn build_of(species: &Species, group: &str) -> [usize; 2] {
    match group {
        "stems" => [species.about.form as usize, species.crown.levels as usize],
        "leaf" => [
            species.leaf.kind as usize,
            (species.foliage.spray > 0.0).into(),
        ],
        "flower" => [species.flower.kind as usize, species.flower.form as usize],
        "fruit" => [species.fruit.kind as usize, 0],
        _ => [0; 2],
    }
}

/// How much a linkage group owes to the second parent: either little or nearly all.
fn their_share(dice: Dice) -> f32 {
    let takes_after_first = dice.unit(0) < 0.5;
    let minor_share = MAX_MINOR_PARENT_SHARE * dice.unit(1);
    if takes_after_first {
        minor_share
    } else {
        1.0 - minor_share
    }
}

/// Moves one field `share` of the way to the second parent's.
fn inherit(own: Slot, theirs: Slot, share: f32) {
    match (own, theirs) {
        (Slot::Number(own), Slot::Number(theirs)) => *own = rounded(blend(*own, *theirs, share)),
        (Slot::Count(own), Slot::Count(theirs)) => {
            *own = blend(*own as f32, *theirs as f32, share).round() as u32;
        }
        (Slot::Colour(own), Slot::Colour(theirs)) => {
            let blended = own.encoded().lerp(theirs.encoded(), share);
            *own = Colour(blended.to_array().map(byte));
        }
        (Slot::Choice(own), Slot::Choice(theirs)) if share > 0.5 => own.choose(theirs.index()),
        _ => {}
    }
}

fn blend(own: f32, theirs: f32, share: f32) -> f32 {
    if own > 0.0 && theirs > 0.0 {
        // Sizes that differ many times over meet nearer the smaller.
        own * libm::powf(theirs / own, share)
    } else if own == 0.0 || theirs == 0.0 {
        // What one parent lacks is inherited whole or not at all.
        if share > 0.5 { theirs } else { own }
    } else {
        mix(own, theirs, share)
    }
}
