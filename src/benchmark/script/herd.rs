//! Animals that a script puts in front of its camera, whatever the land there would feed.

use super::fields::Fields;
use crate::game::Game;
use anyhow::{Context, Result};

const MOST_ANIMALS: f64 = 500.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Herd {
    /// Their ids. They take the places in turn, a band at a time.
    animals: Vec<String>,
    count: usize,
}

impl Herd {
    pub(super) fn read(mut fields: Fields) -> Result<Self> {
        let animals = fields.take("animals", "a list of texts", |value| {
            serde_json::from_value(value).ok()
        })?;
        let herd = Self {
            animals: animals.unwrap_or_default(),
            count: fields.number("count", 0.0..=MOST_ANIMALS)?.unwrap_or(0.0) as usize,
        };
        fields.warn_of_unread();
        Ok(herd)
    }

    /// The ground round the camera must have come.
    pub fn gather(&self, game: &mut Game) -> Result<()> {
        let kind_of = |id: &String| {
            let kind = game
                .world()
                .animals()
                .iter()
                .find(|kind| kind.id == id.trim());
            kind.cloned()
                .with_context(|| format!("herd.animals: there is no animal called `{id}`"))
        };
        let kinds: Vec<_> = self.animals.iter().map(kind_of).collect::<Result<_>>()?;
        game.gather_herd(&kinds, self.count);
        Ok(())
    }
}
