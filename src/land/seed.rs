//! The seed from which a whole world follows.

use super::kind::LandKind;
use crate::dice::Dice;

const DEFAULT_SEED: &str = "42";

/// A world's seed: a number, or any text, and the kind of land that it grows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed {
    text: String,
    land: LandKind,
}

impl Seed {
    /// A number is kept in its plain form, so that "007" and "7" are the same world.
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self {
            text: text
                .parse::<u64>()
                .map_or_else(|_| text.to_owned(), |number| number.to_string()),
            land: LandKind::default(),
        }
    }

    #[must_use]
    pub fn with_land(self, land: LandKind) -> Self {
        Self { land, ..self }
    }

    pub fn land(&self) -> LandKind {
        self.land
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A number if it is one, and otherwise text.
    pub fn json(&self) -> serde_json::Value {
        match self.text.parse::<u64>() {
            Ok(number) => number.into(),
            Err(_) => self.text().into(),
        }
    }

    pub fn dice(&self) -> Dice {
        Dice(self.land as u64).bytes(self.text.as_bytes())
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self::new(DEFAULT_SEED)
    }
}
