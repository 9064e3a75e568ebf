//! The seed from which a whole world follows.

use crate::dice::Dice;

const DEFAULT_SEED: &str = "42";

/// A world's seed: a number, or any text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed(String);

impl Seed {
    /// A number is kept in its plain form, so that "007" and "7" are the same world.
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        match text.parse::<u64>() {
            Ok(number) => Self(number.to_string()),
            Err(_) => Self(text.to_owned()),
        }
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// A number if it is one, and otherwise text.
    pub fn json(&self) -> serde_json::Value {
        match self.0.parse::<u64>() {
            Ok(number) => number.into(),
            Err(_) => self.text().into(),
        }
    }

    pub fn dice(&self) -> Dice {
        Dice(0).bytes(self.0.as_bytes())
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self::new(DEFAULT_SEED)
    }
}
