//! Reads the fields of a JSON object one by one, with errors that name the field.

use crate::text_file::json_number;
use anyhow::{Result, anyhow, bail};
use clap::ValueEnum;
use serde_json::{Map, Value};
use std::ops::RangeInclusive;

/// The most frames in any one field, and in a whole script.
pub const MAX_FRAMES: u32 = 1_000_000;
/// What is allowed for an angle in radians, and for a rate of turn in radians a second.
pub(super) const ANGLE_RANGE: RangeInclusive<f64> = -1000.0..=1000.0;
/// Of one object.
const MAX_UNKNOWN_FIELD_WARNINGS: usize = 10;

pub(super) struct Fields {
    unread: Map<String, Value>,
    /// What goes before a key in messages, such as `segments[2].`. It is empty at the top level.
    prefix: String,
}

impl Fields {
    pub fn new(value: Value, prefix: String) -> Result<Self> {
        let Value::Object(unread) = value else {
            let name = if prefix.is_empty() {
                "the script"
            } else {
                prefix.trim_end_matches('.')
            };
            bail!("{name}: expected an object in braces");
        };
        Ok(Self { unread, prefix })
    }

    /// A field that is null counts as left out. If `read` refuses it, the error says `expected`.
    pub fn take<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(Value) -> Option<T>,
    ) -> Result<Option<T>> {
        match self.unread.shift_remove(key) {
            None | Some(Value::Null) => Ok(None),
            Some(value) => read(value)
                .map(Some)
                .ok_or_else(|| anyhow!("{}{key}: expected {expected}", self.prefix)),
        }
    }

    /// One that is left out counts as empty.
    pub fn object(&mut self, key: &str) -> Result<Self> {
        let value = self.take(key, "", Some)?.unwrap_or(Map::new().into());
        Self::new(value, format!("{}{key}.", self.prefix))
    }

    /// The same, unless it is left out.
    pub fn optional_object(&mut self, key: &str) -> Result<Option<Self>> {
        let value = self.take(key, "", Some)?;
        value
            .map(|value| Self::new(value, format!("{}{key}.", self.prefix)))
            .transpose()
    }

    pub fn number(&mut self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.take(key, &expected, |value| {
            json_number(&value).filter(|number| range.contains(number))
        })
    }

    pub fn frames(&mut self, key: &str) -> Result<Option<u32>> {
        let expected = format!("a whole number from 0 to {MAX_FRAMES}");
        self.take(key, &expected, |value| {
            let number = json_number(&value)?;
            let is_in_range = (0.0..=f64::from(MAX_FRAMES)).contains(&number);
            (is_in_range && number.fract() == 0.0).then_some(number as u32)
        })
    }

    /// A variant by its name on the command line, in any letter case.
    pub fn variant<T: ValueEnum>(&mut self, key: &str) -> Result<Option<T>> {
        let names: Vec<_> = T::value_variants()
            .iter()
            .filter_map(T::to_possible_value)
            .map(|variant| variant.get_name().to_owned())
            .collect();
        self.take(key, &format!("one of {}", names.join(", ")), |value| {
            T::from_str(value.as_str()?.trim(), true).ok()
        })
    }

    /// The error for a field that may not be left out.
    pub fn missing(&self, key: &str) -> anyhow::Error {
        anyhow!("{}{key}: it is missing", self.prefix)
    }

    /// Scripts written for other games have fields of their own, so these are named but allowed.
    pub fn warn_of_unread(self) {
        for key in self.unread.keys().take(MAX_UNKNOWN_FIELD_WARNINGS) {
            tracing::warn!(
                "the script's field {}{key} is unknown, and has no effect",
                self.prefix
            );
        }
    }
}

pub(super) fn text_of(value: Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}
