//! Reading and writing `settings.toml`, which a player may also edit by hand.

use super::{SettingValue, Settings};
use crate::quality::Quality;
use crate::store::DataDir;
use crate::store::keys::{Action, Key};
use crate::text_file::{self, flag_in, number_in};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use std::path::Path;
use toml_edit::{DocumentMut, Item, TomlError};

const FORMAT: i64 = 1;

impl Settings {
    /// These settings with what the file says instead.
    pub fn load(mut self, data: &DataDir) -> Result<Self> {
        let path = data.settings();
        for (name, item) in read_document(&path)?.iter() {
            let outcome = match name {
                "format" => continue,
                "keys" => self.read_keys(item),
                _ => self.read_field(name, item),
            };
            outcome.with_context(|| format!("{}: {name}", path.display()))?;
        }
        Ok(self)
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

    fn read_keys(&mut self, item: &Item) -> Result<()> {
        let table = item
            .as_table_like()
            .context("expected a table of actions and their keys")?;
        let mut given: Vec<(&str, Key)> = Vec::new();
        for (name, item) in table.iter() {
            let action = action_named(name)?;
            let key = key_in(item).with_context(|| {
                format!("{name}: expected a key, such as \"W\", \"Space\" or \"ShiftLeft\"")
            })?;
            if let Some((other, _)) = given.iter().find(|(_, taken)| *taken == key) {
                bail!("{other} and {name} both have the key {}", key.0);
            }
            given.push((name, key));
            self.keys.bind(action, key);
        }
        Ok(())
    }

    /// Keeps the file's comments, and leaves a file that cannot be read as it is.
    pub fn save(&self, data: &DataDir) -> Result<()> {
        self.load(data)?;
        let path = data.settings();
        let mut document = read_document(&path)?;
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
        for action in Action::all() {
            text_file::set_value(keys, action.id(), self.keys.of(action).0.into());
        }
        crate::output::write(&path, document.to_string())
    }
}

/// It is empty if there is no file.
fn read_document(path: &Path) -> Result<DocumentMut> {
    let text = if path.exists() {
        text_file::read(path)?
    } else {
        String::new()
    };
    let document: DocumentMut = text
        .parse()
        .map_err(|error: TomlError| syntax_error(path, &text, &error))?;
    let format = document
        .get("format")
        .map_or(Some(FORMAT as f64), number_in);
    ensure!(
        format == Some(FORMAT as f64),
        "{} has another format than {FORMAT}, and may be from a newer Wildseed",
        path.display()
    );
    Ok(document)
}

/// Names the file, the line and the field.
fn syntax_error(path: &Path, text: &str, error: &TomlError) -> anyhow::Error {
    let offset = error.span().map_or(0, |span| span.start);
    let line = text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count();
    let (field, fault) = text_file::toml_fault(text.lines().nth(line).unwrap_or_default(), error);
    anyhow!("{}:{}: {field}: {fault}", path.display(), line + 1)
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
