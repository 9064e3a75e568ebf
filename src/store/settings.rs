//! `settings.toml`.

use super::DataDir;
use crate::render::quality::Quality;
use crate::text_file::{self, number_in};
use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use std::ops::RangeInclusive;
use toml_edit::DocumentMut;

const FORMAT: i64 = 1;
pub const RENDER_SCALES: RangeInclusive<f64> = 0.25..=1.0;
pub const FRAME_CAPS: RangeInclusive<f64> = 10.0..=500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub quality: Quality,
    pub render_scale: f64,
    /// Frames a second.
    pub frame_cap: f64,
}

fn document(data: &DataDir) -> Result<DocumentMut> {
    let path = data.settings();
    let text = if path.exists() { text_file::read(&path)? } else { String::new() };
    let document: DocumentMut = text.parse().with_context(|| format!("{} is not valid", path.display()))?;
    let format = document.get("format").map_or(Some(FORMAT as f64), number_in);
    ensure!(
        format == Some(FORMAT as f64),
        "{} has another format than {FORMAT}, and may be from a newer Wildseed",
        path.display()
    );
    Ok(document)
}

impl Settings {
    /// What suits an adapter at the first start.
    pub fn for_adapter(kind: wgpu::DeviceType) -> Self {
        let (quality, render_scale) = Quality::for_adapter(kind);
        Self { quality, render_scale: render_scale.into(), frame_cap: 144.0 }
    }

    /// These settings with what the file says instead.
    pub fn load(mut self, data: &DataDir) -> Result<Self> {
        let path = data.settings();
        for (key, item) in document(data)?.iter().filter(|(key, _)| *key != "format") {
            let wrong = |expected: &str| anyhow!("{}: {key}: expected {expected}", path.display());
            let number = |range: RangeInclusive<f64>| {
                let within = number_in(item).filter(|number| range.contains(number));
                within.ok_or_else(|| wrong(&format!("a number from {} to {}", range.start(), range.end())))
            };
            match key {
                "quality" => {
                    let quality = item.as_str().and_then(|word| Quality::from_str(word.trim(), true).ok());
                    self.quality = quality.ok_or_else(|| wrong("\"low\", \"medium\", \"high\" or \"ultra\""))?;
                }
                "render_scale" => self.render_scale = number(RENDER_SCALES)?,
                "frame_cap" => self.frame_cap = number(FRAME_CAPS)?,
                _ => return Err(wrong("one of the fields quality, render_scale and frame_cap")),
            }
        }
        Ok(self)
    }

    /// Keeps the file's comments, and leaves a file that cannot be read as it is.
    pub fn save(&self, data: &DataDir) -> Result<()> {
        let mut document = document(data)?;
        let values: [(_, toml_edit::Value); 4] = [
            ("format", FORMAT.into()),
            ("quality", self.quality.name().into()),
            ("render_scale", ((self.render_scale * 100.0).round() / 100.0).into()),
            ("frame_cap", (self.frame_cap.round() as i64).into()),
        ];
        for (key, value) in values {
            text_file::set_value(document.as_item_mut(), key, value);
        }
        text_file::write(&data.settings(), &document.to_string())
    }
}
