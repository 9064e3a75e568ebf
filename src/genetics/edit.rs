//! What a sport's file can say of a species' fields: tests of them, and changes to them.

use crate::curve::{byte, mix};
use crate::fields::{Colour, Slot, Table};
use glam::Vec3;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A colour is tested by its lightness, from 0 to 1.
const LIGHTNESS: Vec3 = Vec3::new(0.3, 0.59, 0.11);

/// Every field that is named, as in `leaf.length`, must pass its test.
pub(super) type Tests = BTreeMap<String, Test>;

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum Test {
    OneOf(Vec<String>),
    Except {
        not: Vec<String>,
    },
    Within {
        at_least: Option<f32>,
        at_most: Option<f32>,
    },
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum Change {
    Number(f32),
    /// A choice, or a colour.
    Word(String),
    /// A colour goes `share` of the way to another.
    Toward {
        toward: String,
        share: f32,
    },
    /// Applied in this order.
    Sum {
        times: Option<f32>,
        plus: Option<f32>,
        at_least: Option<f32>,
        at_most: Option<f32>,
    },
}

/// The field of a path. The sports are part of the binary, and the tests apply every one.
pub(super) fn slot_of<'a, 'b>(tables: &'a mut [Table<'b>], path: &str) -> &'a mut Slot<'b> {
    let (table_name, name) = path.split_once('.').unwrap_or(("", path));
    let table = tables.iter_mut().find(|table| table.name == table_name);
    let found = table.and_then(|table| {
        table
            .fields
            .iter_mut()
            .find(|(field, _)| field.name == name)
    });
    &mut found
        .unwrap_or_else(|| panic!("a sport names `{path}`, which is no field"))
        .1
}

pub(super) fn passes(tests: &Tests, tables: &mut [Table]) -> bool {
    tests
        .iter()
        .all(|(path, test)| test.is_passed_by(slot_of(tables, path)))
}

impl Test {
    fn is_passed_by(&self, slot: &Slot) -> bool {
        let is_among = |words: &[String]| match slot {
            Slot::Choice(choice) => words.iter().any(|word| word == choice.word()),
            Slot::Text(text) => words.contains(text),
            _ => panic!("a sport tests for words in a field that has none"),
        };
        match self {
            Self::OneOf(words) => is_among(words),
            Self::Except { not } => !is_among(not),
            Self::Within { at_least, at_most } => {
                let range = at_least.unwrap_or(f32::MIN)..=at_most.unwrap_or(f32::MAX);
                match slot {
                    Slot::Number(number) => range.contains(*number),
                    Slot::Count(count) => range.contains(&(**count as f32)),
                    Slot::Colour(colour) => range.contains(&colour.encoded().dot(LIGHTNESS)),
                    _ => panic!("a sport tests the range of a field that is no number"),
                }
            }
        }
    }
}

impl Change {
    /// Takes a field `strength` of the way. A choice goes all the way.
    pub fn apply(&self, slot: &mut Slot, strength: f32) {
        match (slot, self) {
            (Slot::Number(number), _) => **number = mix(**number, self.of(**number), strength),
            (Slot::Count(count), _) => {
                let before = **count as f32;
                **count = mix(before, self.of(before), strength).round() as u32;
            }
            (Slot::Colour(colour), Self::Word(to)) => **colour = toward(**colour, to, strength),
            (Slot::Colour(colour), Self::Toward { toward: to, share }) => {
                **colour = toward(**colour, to, share * strength);
            }
            (Slot::Choice(choice), Self::Word(word)) => {
                let index = choice.options().iter().position(|option| option == word);
                choice.choose(index.unwrap_or_else(|| panic!("a sport chooses `{word}`")));
            }
            _ => panic!("a sport's change does not fit its field"),
        }
    }

    fn of(&self, number: f32) -> f32 {
        match *self {
            Self::Number(new) => new,
            Self::Sum {
                times,
                plus,
                at_least,
                at_most,
            } => (number * times.unwrap_or(1.0) + plus.unwrap_or(0.0))
                .max(at_least.unwrap_or(f32::MIN))
                .min(at_most.unwrap_or(f32::MAX)),
            Self::Word(_) | Self::Toward { .. } => panic!("a sport gives a number a word"),
        }
    }
}

fn toward(colour: Colour, to: &str, share: f32) -> Colour {
    let to = Colour::parse(to).unwrap_or_else(|| panic!("a sport has `{to}` for a colour"));
    mixed(colour, to, share)
}

/// As paints mix, `share` of the way from one to the other.
pub(super) fn mixed(one: Colour, other: Colour, share: f32) -> Colour {
    Colour(
        one.encoded()
            .lerp(other.encoded(), share)
            .to_array()
            .map(byte),
    )
}
