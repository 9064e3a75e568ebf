//! An animal: everything that one file says.
//!
//! A field is added as one of a species is (see `botany/species.rs`). Then run
//! `wildseed animal schema --markdown > docs/animal-fields.md`.

pub use super::body_fields::*;
pub use super::coat_fields::*;
pub use super::life_fields::*;
use crate::fields::{Table, choice, fields};

choice! {
    /// How a body is put together.
    Plan {
        Quadruped = "quadruped",
        Bird = "bird",
        Frog = "frog",
        Insect = "insect",
        Fish = "fish",
    }
}

fields! {
    /// The top of the file.
    About {
        /// The common name.
        name: String = "Unnamed animal".to_owned();
        /// The name of several, as it stands within a sentence; empty adds an s to the name.
        plural: String = String::new();
        /// The scientific name.
        latin: String = String::new();
        /// Notes for the field guide.
        notes: String = String::new();
        /// How its body is put together.
        plan: Plan = Plan::Quadruped;
    }
}

/// The tables of an animal's file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animal {
    /// The file's name without its ending.
    pub id: String,
    pub about: About,
    pub body: Body,
    pub neck: Neck,
    pub head: Head,
    pub ears: Ears,
    pub horns: Horns,
    pub legs: Legs,
    pub tail: Tail,
    pub wings: Wings,
    pub coat: Coat,
    pub gaits: Gaits,
    pub call: Call,
    pub habits: Habits,
    pub climate: Climate,
    pub food: Food,
    pub needs: Needs,
    pub effects: Effects,
}

impl Animal {
    /// Every field, grouped as in the file. The first table is the top of the file.
    pub fn tables(&mut self) -> Vec<Table<'_>> {
        let table = |name, help, fields| Table { name, help, fields };
        vec![
            table("", "Names and body plan.", self.about.fields()),
            table(
                "body",
                "The trunk, whose length is the measure of all other parts.",
                self.body.fields(),
            ),
            table(
                "neck",
                "The neck of a quadruped or a bird.",
                self.neck.fields(),
            ),
            table(
                "head",
                "The head, with its eyes and its muzzle or beak.",
                self.head.fields(),
            ),
            table(
                "ears",
                "Ears, a bird's tufts, or an insect's feelers.",
                self.ears.fields(),
            ),
            table(
                "horns",
                "A quadruped's horns or antlers.",
                self.horns.fields(),
            ),
            table("legs", "The legs.", self.legs.fields()),
            table(
                "tail",
                "The tail, or a fish's tail fin.",
                self.tail.fields(),
            ),
            table("wings", "Wings, or a fish's fins.", self.wings.fields()),
            table(
                "coat",
                "Colours. Each marking is painted over those before it, and is left out at a size of 0.",
                self.coat.fields(),
            ),
            table("gaits", "How it moves.", self.gaits.fields()),
            table("call", "Its voice.", self.call.fields()),
            table("habits", "How it lives.", self.habits.fields()),
            table("climate", "Where it can live.", self.climate.fields()),
            table(
                "food",
                "Each is the amount of that food which alone would feed it; 0 is a food that it leaves. Foods add up.",
                self.food.fields(),
            ),
            table(
                "needs",
                "Each is the amount that it must have, beside food and beside the others; 0 is no need.",
                self.needs.fields(),
            ),
            table(
                "effects",
                "What it does to the player's plants, where it is as common as it can be.",
                self.effects.fields(),
            ),
        ]
    }

    /// As in "jays would come".
    pub fn plural(&self) -> String {
        match self.about.plural.trim() {
            "" => format!("{}s", self.about.name.to_lowercase()),
            given => given.to_owned(),
        }
    }

    pub fn can_fly(&self) -> bool {
        matches!(self.about.plan, Plan::Bird | Plan::Insect) && self.gaits.flight_speed > 0.0
    }
}
