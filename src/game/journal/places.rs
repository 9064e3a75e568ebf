//! The places that the player has been to, pinned or renamed.

use super::Journal;
use crate::game::lineages::tidied;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A landmark that has been reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Visit {
    pub year: i32,
    /// The id of the animal that was found to live there.
    pub animal: Option<String>,
}

impl Journal {
    pub fn has_surveyed(&self, at: DVec2) -> bool {
        self.survey.as_ref().is_none_or(|survey| survey.holds(at))
    }

    /// What the player calls the place that the land calls `given`.
    pub fn place_name<'a>(&'a self, given: &'a str) -> &'a str {
        self.place_names.get(given).map_or(given, String::as_str)
    }

    /// An empty name gives the place its own back.
    pub fn rename_place(&mut self, given: &str, name: &str) {
        match tidied(name) {
            name if name.is_empty() || name == given => self.place_names.remove(given),
            name => self.place_names.insert(given.to_owned(), name),
        };
    }

    /// Words that have the land's names in them, with the player's in their place.
    pub fn in_own_names(&self, words: &str) -> String {
        let mut own = String::with_capacity(words.len());
        let mut rest = words;
        while let Some(letter) = rest.chars().next() {
            let is_next = |(given, _): &(&String, &String)| {
                let after = rest
                    .strip_prefix(given.as_str())
                    .filter(|_| !given.is_empty());
                after.is_some_and(|after| !after.starts_with(char::is_alphabetic))
            };
            let matching = self.place_names.iter().filter(is_next);
            let (taken, put) = match matching.max_by_key(|(given, _)| given.len()) {
                Some((given, name)) => (given.len(), name.as_str()),
                None => (letter.len_utf8(), &rest[..letter.len_utf8()]),
            };
            own.push_str(put);
            rest = &rest[taken..];
        }
        own
    }

    /// Each with its name, which is a number until the player gives it another.
    pub fn named_pins(&self) -> impl Iterator<Item = (DVec2, String)> {
        self.pins.iter().zip(1..).map(|(pin, number)| {
            let named = self.pin_names.iter().find(|(at, _)| at == pin);
            let name = named.map_or_else(|| format!("Pin {number}"), |(_, name)| name.clone());
            (glam::Vec2::from(*pin).as_dvec2(), name)
        })
    }

    pub fn is_pinned(&self, at: DVec2) -> bool {
        self.pins.contains(&at.as_vec2().to_array())
    }

    pub fn pin(&mut self, at: DVec2) {
        self.pins.push(at.as_vec2().to_array());
    }

    pub fn unpin(&mut self, at: DVec2) {
        self.name_pin(at, "");
        self.pins.retain(|pin| *pin != at.as_vec2().to_array());
    }

    /// An empty name gives it its number back.
    pub fn name_pin(&mut self, at: DVec2, name: &str) {
        let pin = at.as_vec2().to_array();
        self.pin_names.retain(|(other, _)| *other != pin);
        let name = Some(tidied(name)).filter(|name| !name.is_empty());
        self.pin_names.extend(name.map(|name| (pin, name)));
    }
}
