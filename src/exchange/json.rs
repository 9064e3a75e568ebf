//! Reads the values of another tool's JSON, by paths such as `branch.length.0`.
//!
//! It remembers which paths were asked for, so that every other key of the file can be reported.
//! A value that is missing or `null` reads as the caller's `otherwise`.

use crate::fields::Colour;
use crate::text_file::json_number;
use anyhow::{Result, anyhow, bail, ensure};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// No measure of a plant comes near this, and products of such numbers stay finite.
const LARGEST_NUMBER: f64 = 1e9;
/// White, as a colour that is written as one number.
const LARGEST_COLOUR: f64 = 16_777_215.0;
/// The most unknown keys that a note names.
const MOST_NAMED: usize = 20;
/// The most of a path, and of a value, that a message repeats.
const SHOWN_PATH_CHARS: usize = 60;
const SHOWN_VALUE_CHARS: usize = 40;

pub struct Json<'a> {
    top: &'a Value,
    asked: RefCell<BTreeSet<String>>,
    notes: RefCell<Vec<String>>,
}

impl<'a> Json<'a> {
    pub fn new(top: &'a Value) -> Self {
        Self {
            top,
            asked: RefCell::default(),
            notes: RefCell::default(),
        }
    }

    /// Looks at a value without counting it as understood.
    pub fn peek(&self, path: &str) -> &'a Value {
        path.split('.').fold(self.top, child)
    }

    pub fn has(&self, path: &str) -> bool {
        !self.peek(path).is_null()
    }

    /// Counts these keys, and all inside them, as understood.
    pub fn skip(&self, paths: &[&str]) {
        self.asked
            .borrow_mut()
            .extend(paths.iter().copied().map(str::to_owned));
    }

    /// Records something that does not carry over.
    pub fn note(&self, what: impl Into<String>) {
        self.notes.borrow_mut().push(what.into());
    }

    /// Records that the value at `path` was not used as it stands.
    pub fn note_value(&self, path: &str, why: &str) {
        self.note(format!("{path} = {}, {why}", shown(self.peek(path))));
    }

    /// Looks at a value, and counts it as understood.
    fn take(&self, path: &str) -> Result<&'a Value> {
        self.skip(&[path]);
        for (dot, _) in path.match_indices('.') {
            let outer = &path[..dot];
            let value = self.peek(outer);
            ensure!(
                value.is_null() || is_group(value),
                "{outer}: expected values inside {{ }}, found {}",
                shown(value)
            );
        }
        Ok(self.peek(path))
    }

    /// A number of any size, with all its digits.
    pub fn exact(&self, path: &str, otherwise: f64) -> Result<f64> {
        let value = self.take(path)?;
        if value.is_null() {
            return Ok(otherwise);
        }
        json_number(value)
            .ok_or_else(|| anyhow!("{path}: expected a number, found {}", shown(value)))
    }

    pub fn number(&self, path: &str, otherwise: f32) -> Result<f32> {
        let number = self.exact(path, f64::from(otherwise))?;
        ensure!(
            number.abs() < LARGEST_NUMBER,
            "{path}: {} is too large",
            shown(self.peek(path))
        );
        Ok(number as f32)
    }

    /// A number outside `allowed` is brought inside, with a note.
    pub fn within(&self, path: &str, otherwise: f32, allowed: RangeInclusive<f32>) -> Result<f32> {
        let number = self.number(path, otherwise)?;
        let held = number.clamp(*allowed.start(), *allowed.end());
        if held != number {
            self.note_value(path, &format!("which is read as {held}"));
        }
        Ok(held)
    }

    /// A number from 0 to 1.
    pub fn share(&self, path: &str, otherwise: f32) -> Result<f32> {
        self.within(path, otherwise, 0.0..=1.0)
    }

    pub fn count(&self, path: &str, otherwise: u32, allowed: RangeInclusive<u32>) -> Result<u32> {
        let allowed = (*allowed.start() as f32)..=(*allowed.end() as f32);
        Ok(self.within(path, otherwise as f32, allowed)?.round() as u32)
    }

    /// The two ends of a range, the lower first. One number stands for both.
    pub fn range(
        &self,
        path: &str,
        otherwise: [f32; 2],
        allowed: RangeInclusive<f32>,
    ) -> Result<[f32; 2]> {
        match self.take(path)? {
            Value::Null => Ok(otherwise),
            Value::Array(ends) if ends.len() == 2 && !ends.iter().any(Value::is_null) => {
                let first = self.within(&format!("{path}.0"), otherwise[0], allowed.clone())?;
                let second = self.within(&format!("{path}.1"), otherwise[1], allowed)?;
                Ok([first.min(second), first.max(second)])
            }
            value if json_number(value).is_some() => {
                Ok([self.within(path, otherwise[0], allowed)?; 2])
            }
            value => bail!(
                "{path}: expected two numbers inside [ ], found {}",
                shown(value)
            ),
        }
    }

    pub fn flag(&self, path: &str, otherwise: bool) -> Result<bool> {
        let value = self.take(path)?;
        let spelling = value
            .as_str()
            .map_or_else(|| value.to_string(), |text| text.trim().to_lowercase());
        match spelling.as_str() {
            "null" => Ok(otherwise),
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => bail!("{path}: expected true or false, found {}", shown(value)),
        }
    }

    /// Empty if it is missing.
    pub fn text(&self, path: &str) -> Result<&'a str> {
        let value = self.take(path)?;
        if !value.is_null() && !value.is_string() {
            self.note_value(path, "which is not text");
        }
        Ok(value.as_str().unwrap_or_default().trim())
    }

    /// What a word stands for, in any case. A word that is not in `known` gets a note.
    pub fn choice<T: Copy>(&self, path: &str, known: &[(&str, T)]) -> Result<Option<T>> {
        let word = self.text(path)?;
        let found = known
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word));
        if found.is_none() && !word.is_empty() {
            let names: Vec<&str> = known.iter().map(|(name, _)| *name).collect();
            self.note_value(path, &format!("which is none of {}", names.join(", ")));
        }
        Ok(found.map(|(_, meaning)| *meaning))
    }

    /// Red, green and blue as one number, or as hexadecimal text such as `0xe0f0a0` or `#e0f0a0`.
    pub fn colour(&self, path: &str, otherwise: Colour) -> Result<Colour> {
        let value = self.take(path)?;
        let from_number =
            json_number(value).filter(|number| (0.0..=LARGEST_COLOUR).contains(number));
        let colour = from_number
            .map(|number| Colour::hex(number as u32))
            .or_else(|| hexadecimal(value.as_str()?));
        if colour.is_none() && !value.is_null() {
            self.note_value(path, "which is not a colour such as \"#e0f0a0\"");
        }
        Ok(colour.unwrap_or(otherwise))
    }

    /// All that was noted, and then the keys that nothing asked for.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.notes.take();
        let mut unknown = Vec::new();
        self.find_unknown(self.top, "", &mut unknown);
        if unknown.len() > MOST_NAMED {
            let rest = unknown.len() - MOST_NAMED;
            unknown.truncate(MOST_NAMED);
            unknown.push(format!("and {rest} more"));
        }
        if !unknown.is_empty() {
            notes.push(format!(
                "keys that are not understood: {}",
                unknown.join(", ")
            ));
        }
        notes
    }

    /// `prefix` is the path of `group` and a dot, or nothing at the top.
    fn find_unknown(&self, group: &Value, prefix: &str, unknown: &mut Vec<String>) {
        let asked = self.asked.borrow();
        for (key, value) in members(group) {
            let path = format!("{prefix}{key}");
            let inner_prefix = format!("{path}.");
            // A key with a dot in it only looks like a path.
            let is_reachable = !key.contains('.');
            if value.is_null() || (is_reachable && asked.contains(&path)) {
                continue;
            }
            if is_reachable
                && is_group(value)
                && asked.iter().any(|other| other.starts_with(&inner_prefix))
            {
                self.find_unknown(value, &inner_prefix, unknown);
            } else {
                let printable = path.replace(char::is_control, " ");
                unknown.push(format!("{printable:.SHOWN_PATH_CHARS$}"));
            }
        }
    }
}

fn is_group(value: &Value) -> bool {
    value.is_object() || value.is_array()
}

/// What is inside a group, by key or by index.
fn members(group: &Value) -> Vec<(String, &Value)> {
    match group {
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| (key.clone(), value))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        _ => Vec::new(),
    }
}

fn child<'a>(value: &'a Value, key: &str) -> &'a Value {
    match key.parse::<usize>() {
        Ok(index) if value.is_array() => &value[index],
        _ => &value[key],
    }
}

fn hexadecimal(text: &str) -> Option<Colour> {
    let text = text.trim().to_lowercase();
    // After `0x` it is a number, whose leading zeros may be left out.
    let digits = text
        .strip_prefix("0x")
        .map(|digits| format!("{digits:0>6}"));
    Colour::parse(digits.as_deref().unwrap_or(&text))
}

/// The start of a value, for a message.
fn shown(value: &Value) -> String {
    value.to_string().chars().take(SHOWN_VALUE_CHARS).collect()
}
