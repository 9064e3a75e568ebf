//! New species from old: variations on one, and crosses of two.

use super::field::{Colour, Slot};
use super::species::Species;
use crate::curve::{byte, mix};
use crate::dice::Dice;

/// These are left as they are, since they do not show in a portrait.
const UNSEEN: [&str; 2] = ["habitat", "life"];
const MUTATED_SHARE: f32 = 0.5;

/// To three significant figures, so that a file stays readable.
fn tidy(number: f32) -> f32 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

impl Species {
    /// Brings every field into its range, and names those that were outside.
    pub fn hold_to_ranges(&mut self) -> Vec<String> {
        let mut moved = Vec::new();
        for table in self.tables() {
            for (field, slot) in table.fields {
                let held = |value: f32| {
                    if value.is_nan() {
                        field.min
                    } else {
                        value.clamp(field.min, field.max)
                    }
                };
                let was = match slot {
                    Slot::Number(number) => std::mem::replace(number, held(*number)),
                    Slot::Count(count) => {
                        std::mem::replace(count, held(*count as f32) as u32) as f32
                    }
                    _ => continue,
                };
                let path = [table.name, field.name].join(".");
                moved.extend((held(was) != was).then(|| {
                    format!(
                        "{} = {was}, which is {} here",
                        path.trim_start_matches('.'),
                        held(was)
                    )
                }));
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
        for table in child
            .tables()
            .into_iter()
            .filter(|table| !UNSEEN.contains(&table.name))
        {
            for (field, slot) in table.fields {
                let dice = dice
                    .bytes(table.name.as_bytes())
                    .bytes(field.name.as_bytes());
                let factor = libm::expf(dice.signed(1) * 0.55);
                match slot {
                    _ if dice.unit(0) > MUTATED_SHARE
                        || field.unit.starts_with("month")
                        || ["levels", "taper"].contains(&field.name) => {}
                    Slot::Number(number) if field.unit == "strength" => {
                        *number = tidy(*number * factor + dice.signed(2) * 0.3)
                    }
                    Slot::Number(number) => *number = tidy(*number * factor),
                    Slot::Count(count) => *count = (*count as f32 * factor).round() as u32,
                    Slot::Colour(colour) => {
                        let shift = if table.name == "flower" { 0.4 } else { 0.08 };
                        *colour = Colour(
                            (colour.encoded() + dice.offset(2) * shift)
                                .to_array()
                                .map(byte),
                        );
                    }
                    Slot::Choice(choice) if field.name == "shape" => {
                        choice.choose((dice.unit(3) * 8.0) as usize)
                    }
                    Slot::Choice(_) | Slot::Text(_) => {}
                }
            }
        }
        child.hold_to_ranges();
        child
    }

    /// A hybrid. Its stems come mostly from one parent, since they must fit together, and each kind of
    /// organ mostly from either.
    #[must_use]
    pub fn crossed(&self, other: &Self, dice: Dice) -> Self {
        let (mut child, mut other) = (self.clone(), other.clone());
        for (table, theirs) in child.tables().into_iter().zip(other.tables()) {
            let group = match table.name {
                "leaf" | "foliage" => "leaf",
                "" | "crown" | "trunk" | "limb" | "branch" | "twig" => "stems",
                name => name,
            };
            let dice = dice.bytes(group.as_bytes());
            let share = if dice.unit(0) < 0.5 {
                0.3 * dice.unit(1)
            } else {
                1.0 - 0.3 * dice.unit(1)
            };
            // Sizes that differ many times over meet nearer the smaller.
            let blend = |own: f32, theirs: f32| match own > 0.0 && theirs > 0.0 {
                true => own * libm::powf(theirs / own, share),
                false if own == 0.0 || theirs == 0.0 => mix(own, theirs, share.round()),
                false => mix(own, theirs, share),
            };
            for ((_, slot), (_, theirs)) in table.fields.into_iter().zip(theirs.fields) {
                match (slot, theirs) {
                    (Slot::Number(own), Slot::Number(theirs)) => *own = tidy(blend(*own, *theirs)),
                    (Slot::Count(own), Slot::Count(theirs)) => {
                        *own = blend(*own as f32, *theirs as f32).round() as u32
                    }
                    (Slot::Colour(own), Slot::Colour(theirs)) => {
                        own.0 = own
                            .encoded()
                            .lerp(theirs.encoded(), share)
                            .to_array()
                            .map(byte)
                    }
                    (Slot::Choice(own), Slot::Choice(theirs)) if share > 0.5 => {
                        own.choose(theirs.index())
                    }
                    _ => {}
                }
            }
        }
        let name = format!("{} × {}", self.about.name, other.about.name);
        (child.about.name, child.about.latin, child.about.notes) = (
            name.chars().take(120).collect(),
            String::new(),
            String::new(),
        );
        child.hold_to_ranges();
        child
    }
}
