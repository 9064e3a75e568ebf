//! `settings.toml`. Each setting is described once, in [`Settings::fields`], for the file and for the screen.

use super::DataDir;
use super::keys::{Action, Key, Keys};
use crate::quality::{GpuClass, Quality};
use crate::text_file::{self, flag_in, number_in};
use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use std::ops::RangeInclusive;
use toml_edit::{DocumentMut, Item};

const FORMAT: i64 = 1;
pub const RENDER_SCALES: RangeInclusive<f64> = 0.25..=1.0;
pub const VIEW_DISTANCES: RangeInclusive<f64> = 0.4..=2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub quality: Quality,
    pub render_scale: f64,
    /// Whether the scale drops below that to hold the frame cap.
    pub auto_scale: bool,
    /// How far single trees are drawn, against the quality's own distance.
    pub view_distance: f64,
    pub vsync: bool,
    /// Frames a second.
    pub frame_cap: f64,
    pub fullscreen: bool,
    /// Degrees, from the bottom of the picture to its top.
    pub field_of_view: f64,
    pub interface_scale: f64,
    pub minimap: bool,
    pub reduced_motion: bool,
    pub sensitivity: f64,
    pub invert_y: bool,
    pub volume: f64,
    pub nature_volume: f64,
    pub effects_volume: f64,
    pub keys: Keys,
}

pub enum Slot<'a> {
    Quality(&'a mut Quality),
    /// With its range, and its step on a slider.
    Number(&'a mut f64, RangeInclusive<f64>, f64),
    Flag(&'a mut bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Group {
    #[default]
    Picture,
    Comfort,
    Sound,
    Keys,
}

fn document(data: &DataDir) -> Result<DocumentMut> {
    let path = data.settings();
    let text = if path.exists() {
        text_file::read(&path)?
    } else {
        String::new()
    };
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let line = text
            .bytes()
            .take(error.span().map_or(0, |span| span.start))
            .filter(|&byte| byte == b'\n')
            .count();
        let (field, fault) =
            text_file::toml_fault(text.lines().nth(line).unwrap_or_default(), &error);
        anyhow!("{}:{}: {field}: {fault}", path.display(), line + 1)
    })?;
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

impl Settings {
    /// What suits an adapter at the first start.
    pub fn for_adapter(class: GpuClass) -> Self {
        Self {
            quality: class.starting_quality(),
            render_scale: class.starting_render_scale(),
            auto_scale: false,
            view_distance: 1.0,
            vsync: true,
            frame_cap: 144.0,
            fullscreen: false,
            field_of_view: 60.0,
            interface_scale: 1.0,
            minimap: false,
            reduced_motion: false,
            sensitivity: 1.0,
            invert_y: false,
            volume: 0.8,
            nature_volume: 1.0,
            effects_volume: 1.0,
            keys: Keys::default(),
        }
    }

    /// Each with its group, its name in the file and its name on screen.
    pub fn fields(&mut self) -> [(Group, &'static str, &'static str, Slot<'_>); 16] {
        use {Group::*, Slot::*};
        [
            (Picture, "quality", "Quality", Quality(&mut self.quality)),
            (
                Picture,
                "render_scale",
                "Render scale",
                Number(&mut self.render_scale, RENDER_SCALES, 0.05),
            ),
            (
                Picture,
                "auto_scale",
                "Lower it to hold the cap",
                Flag(&mut self.auto_scale),
            ),
            (
                Picture,
                "frame_cap",
                "Frame cap",
                Number(&mut self.frame_cap, 10.0..=500.0, 1.0),
            ),
            (Picture, "vsync", "Vsync", Flag(&mut self.vsync)),
            (
                Picture,
                "view_distance",
                "View distance",
                Number(&mut self.view_distance, VIEW_DISTANCES, 0.1),
            ),
            (
                Picture,
                "fullscreen",
                "Fullscreen",
                Flag(&mut self.fullscreen),
            ),
            (
                Comfort,
                "field_of_view",
                "Field of view",
                Number(&mut self.field_of_view, 40.0..=100.0, 1.0),
            ),
            (
                Comfort,
                "sensitivity",
                "Mouse sensitivity",
                Number(&mut self.sensitivity, 0.1..=5.0, 0.05),
            ),
            (Comfort, "invert_y", "Invert Y", Flag(&mut self.invert_y)),
            (
                Comfort,
                "interface_scale",
                "Interface scale",
                Number(&mut self.interface_scale, 0.75..=2.0, 0.05),
            ),
            (Comfort, "minimap", "Minimap", Flag(&mut self.minimap)),
            (
                Comfort,
                "reduced_motion",
                "Reduced motion",
                Flag(&mut self.reduced_motion),
            ),
            (
                Sound,
                "volume",
                "Volume",
                Number(&mut self.volume, 0.0..=1.0, 0.05),
            ),
            (
                Sound,
                "nature_volume",
                "Wind, water and creatures",
                Number(&mut self.nature_volume, 0.0..=1.0, 0.05),
            ),
            (
                Sound,
                "effects_volume",
                "Footsteps and cues",
                Number(&mut self.effects_volume, 0.0..=1.0, 0.05),
            ),
        ]
    }

    /// These settings with what the file says instead.
    pub fn load(mut self, data: &DataDir) -> Result<Self> {
        for (name, item) in document(data)?.iter().filter(|(name, _)| *name != "format") {
            let read = if name == "keys" {
                self.read_keys(item)
            } else {
                self.read(name, item)
            };
            read.with_context(|| format!("{}: {name}", data.settings().display()))?;
        }
        Ok(self)
    }

    fn read(&mut self, name: &str, item: &Item) -> Result<()> {
        let names = self.fields().map(|field| field.1).join(", ");
        let field = self.fields().into_iter().find(|field| field.1 == name);
        match field
            .with_context(|| format!("expected one of the fields {names} and keys"))?
            .3
        {
            Slot::Quality(quality) => {
                let named = item
                    .as_str()
                    .and_then(|word| Quality::from_str(word.trim(), true).ok());
                *quality = named.context("expected \"low\", \"medium\", \"high\" or \"ultra\"")?;
            }
            Slot::Number(number, range, _) => {
                let within = number_in(item).filter(|number| range.contains(number));
                *number = within.with_context(|| {
                    format!(
                        "expected a number from {} to {}",
                        range.start(),
                        range.end()
                    )
                })?;
            }
            Slot::Flag(flag) => *flag = flag_in(item).context("expected true or false")?,
        }
        Ok(())
    }

    fn read_keys(&mut self, item: &Item) -> Result<()> {
        let mut given: Vec<(&str, Key)> = Vec::new();
        for (name, item) in item
            .as_table_like()
            .context("expected a table of actions and their keys")?
            .iter()
        {
            let actions = || Action::all().map(Action::id).collect::<Vec<_>>().join(", ");
            let action = Action::all().find(|action| action.id() == name);
            let action = action
                .with_context(|| format!("{name}: expected one of the actions {}", actions()))?;
            let text = item
                .as_str()
                .map(str::to_owned)
                .or(number_in(item).map(|digit| digit.to_string()));
            let key = text.and_then(|text| Key::named(&text));
            let key = key.ok_or_else(|| {
                anyhow!("{name}: expected a key, such as \"W\", \"Space\" or \"ShiftLeft\"")
            })?;
            if let Some((other, _)) = given.iter().find(|(_, taken)| *taken == key) {
                anyhow::bail!("{other} and {name} both have the key {}", key.0);
            }
            given.push((name, key));
            self.keys.bind(action, key);
        }
        Ok(())
    }

    /// Keeps the file's comments, and leaves a file that cannot be read as it is.
    pub fn save(&self, data: &DataDir) -> Result<()> {
        self.load(data)?;
        let (mut document, mut settings) = (document(data)?, *self);
        text_file::set_value(document.as_item_mut(), "format", FORMAT.into());
        for (_, name, _, slot) in settings.fields() {
            let value = match slot {
                Slot::Quality(quality) => quality.name().into(),
                Slot::Number(number, _, 1.0) => (number.round() as i64).into(),
                Slot::Number(number, ..) => ((*number * 100.0).round() / 100.0).into(),
                Slot::Flag(flag) => (*flag).into(),
            };
            text_file::set_value(document.as_item_mut(), name, value);
        }
        let keys = document.entry("keys").or_insert_with(toml_edit::table);
        Action::all().for_each(|action| {
            text_file::set_value(keys, action.id(), self.keys.of(action).0.into())
        });
        crate::output::write(&data.settings(), document.to_string())
    }
}
