//! Reading and writing `settings.toml`, which a player may also edit by hand.

use super::document::{self, FORMAT};
use super::{SettingValue, Settings};
use crate::quality::Quality;
use crate::store::DataDir;
use crate::store::keys::{Action, Key};
use crate::text_file::{self, flag_in, number_in};
use anyhow::{Context, Error, Result, anyhow, bail};
use clap::ValueEnum;
use toml_edit::Item;

const ALL_LOST: &str = "the usual settings are used, and your file is left as it is";
const SOME_LOST: &str = "Your settings hold, apart from this";
const MOST_FAULTS_TOLD: usize = 3;

impl Settings {
    /// These settings with what the file says instead, and what to tell the player of any part of
    /// it that could not be used.
    pub fn load(mut self, data: &DataDir) -> (Self, Option<Error>) {
        let path = data.settings();
        let (document, mut faults) = match document::read(&path) {
            Ok(read) => read,
            Err(error) => return (self, Some(error.context(ALL_LOST))),
        };
        for (name, item) in document.iter() {
            let mut note = |error: Error| {
                faults.push(format!("{}: {name}: {error:#}", path.display()));
            };
            match name {
                "format" => {}
                "keys" => self.read_keys(item, note),
                _ => self.read_field(name, item).unwrap_or_else(&mut note),
            }
        }
        let untold = faults.len().saturating_sub(MOST_FAULTS_TOLD);
        if untold > 0 {
            faults.truncate(MOST_FAULTS_TOLD);
            faults.push(format!("and {untold} more"));
        }
        let problem = (!faults.is_empty()).then(|| anyhow!(faults.join("\n")).context(SOME_LOST));
        (self, problem)
    }

    fn read_field(&mut self, name: &str, item: &Item) -> Result<()> {
        let names = self.fields().map(|(_, name, ..)| name).join(", ");
        let (.., slot) = self
            .fields()
            .into_iter()
            .find(|(_, field_name, ..)| *field_name == name)
            .with_context(|| format!("expected one of the fields {names} and keys"))?;
        match slot {
            SettingValue::Quality(quality) => {
                let named = item
                    .as_str()
                    .and_then(|word| Quality::from_str(word.trim(), true).ok());
                *quality = named.context("expected \"low\", \"medium\", \"high\" or \"ultra\"")?;
            }
            SettingValue::Number(number, range, _) => {
                let within = number_in(item).filter(|number| range.contains(number));
                *number = within.with_context(|| {
                    format!(
                        "expected a number from {} to {}",
                        range.start(),
                        range.end()
                    )
                })?;
            }
            SettingValue::Flag(flag) => *flag = flag_in(item).context("expected true or false")?,
        }
        Ok(())
    }

    fn read_keys(&mut self, item: &Item, mut note: impl FnMut(Error)) {
        let Some(table) = item.as_table_like() else {
            return note(anyhow!("expected a table of actions and their keys"));
        };
        let mut given = Vec::new();
        for (name, item) in table.iter() {
            match read_binding(name, item, &given) {
                Ok((action, key)) => {
                    self.keys.bind(action, key);
                    given.push((action, key));
                }
                Err(error) => note(error),
            }
        }
    }

    /// Keeps the file's comments, and makes comments of the lines that are not TOML. A file that
    /// cannot be read at all is left as it is.
    pub fn save(&self, data: &DataDir) -> Result<()> {
        let path = data.settings();
        let (mut document, _) = document::read(&path)?;
        text_file::set_value(document.as_item_mut(), "format", FORMAT.into());
        let mut settings = *self;
        for (_, name, _, slot) in settings.fields() {
            let value = match slot {
                SettingValue::Quality(quality) => quality.name().into(),
                // A number that moves in whole steps is written whole, and the rest in hundredths.
                SettingValue::Number(number, _, 1.0) => (number.round() as i64).into(),
                SettingValue::Number(number, ..) => ((*number * 100.0).round() / 100.0).into(),
                SettingValue::Flag(flag) => (*flag).into(),
            };
            text_file::set_value(document.as_item_mut(), name, value);
        }
        let keys = document.entry("keys").or_insert_with(toml_edit::table);
        if !keys.is_table_like() {
            *keys = toml_edit::table();
        }
        for action in Action::all() {
            text_file::set_value(keys, action.id(), self.keys.of(action).0.into());
        }
        crate::output::write(&path, document.to_string())
    }
}

/// `given` has the bindings that came before it.
fn read_binding(name: &str, item: &Item, given: &[(Action, Key)]) -> Result<(Action, Key)> {
    let action = action_named(name)?;
    let key = key_in(item).with_context(|| {
        format!("{name}: expected a key, such as \"W\", \"Space\" or \"ShiftLeft\"")
    })?;
    if let Some((other, _)) = given.iter().find(|(_, taken)| *taken == key) {
        bail!("{} and {name} both have the key {}", other.id(), key.0);
    }
    Ok((action, key))
}

fn action_named(name: &str) -> Result<Action> {
    Action::all()
        .find(|action| action.id() == name)
        .with_context(|| {
            let ids: Vec<_> = Action::all().map(Action::id).collect();
            format!("{name}: expected one of the actions {}", ids.join(", "))
        })
}

/// A digit's key may be written without quotes.
fn key_in(item: &Item) -> Option<Key> {
    match item.as_str() {
        Some(name) => Key::named(name),
        None => Key::named(&number_in(item)?.to_string()),
    }
}
