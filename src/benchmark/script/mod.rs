//! A benchmark's path, read from JSON.

mod fields;
mod garden;
mod herd;
mod opening;
mod segment;
mod start;

use crate::land::Seed;
use crate::text_file;
use anyhow::{Context, Result, bail, ensure};
pub use fields::MAX_FRAMES;
use fields::{Fields, text_of};
pub use opening::Opening;
pub use segment::Segment;
use serde_json::Value;
use std::ops::RangeInclusive;
use std::path::Path;

/// Each one's name, and its JSON.
const BUILT_IN: [(&str, &str); 9] = [
    (
        "scenes",
        include_str!("../../../assets/benchmarks/scenes.json"),
    ),
    (
        "sprint",
        include_str!("../../../assets/benchmarks/sprint.json"),
    ),
    (
        "timelapse",
        include_str!("../../../assets/benchmarks/timelapse.json"),
    ),
    (
        "flythrough",
        include_str!("../../../assets/benchmarks/flythrough.json"),
    ),
    (
        "smoke",
        include_str!("../../../assets/benchmarks/smoke.json"),
    ),
    ("tour", include_str!("../../../assets/benchmarks/tour.json")),
    (
        "variety",
        include_str!("../../../assets/benchmarks/variety.json"),
    ),
    (
        "varieties",
        include_str!("../../../assets/benchmarks/varieties.json"),
    ),
    ("herd", include_str!("../../../assets/benchmarks/herd.json")),
];
const FIXED_DT_RANGE_S: RangeInclusive<f64> = 0.0001..=0.25;
const DEFAULT_FIXED_DT_S: f64 = 1.0 / 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub name: String,
    /// The seconds of game time in each frame, however long it takes to draw.
    pub fixed_dt: f64,
    pub warmup_frames: u32,
    pub seed: Seed,
    pub opening: Opening,
    /// There is at least one, and each has at least one frame.
    pub segments: Vec<Segment>,
}

impl Script {
    /// A built-in script by name, or a file.
    pub fn find(name: &Path) -> Result<Self> {
        let built_in = BUILT_IN
            .iter()
            .find(|(known, _)| name.as_os_str().eq_ignore_ascii_case(known));
        let text = match built_in {
            Some((_, text)) => (*text).to_owned(),
            None if name.exists() || name.extension().is_some() => text_file::read(name)?,
            None => bail!(
                "there is no benchmark called `{}`; choose {}, or a script file",
                name.display(),
                BUILT_IN.map(|(name, _)| name).join(", ")
            ),
        };
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(&text, &stem).with_context(|| name.display().to_string())
    }

    /// `default_name` serves if the script gives itself none.
    pub fn parse(text: &str, default_name: &str) -> Result<Self> {
        let mut fields = Fields::new(text_file::parse_json(text)?, String::new())?;
        let segments = read_segments(&mut fields)?;
        let name = fields.take("name", "text", text_of)?;
        let fixed_dt = fields.number("fixed_dt", FIXED_DT_RANGE_S)?;
        let warmup_frames = fields.frames("warmup_frames")?;
        let seed = fields.take("seed", "a number or text", seed_text_of)?;
        let land = fields.variant("land")?.unwrap_or_default();
        let opening = Opening::read(&mut fields, segments[0].above_ground_m())?;
        fields.warn_of_unread();
        Ok(Self {
            name: name.unwrap_or(default_name.to_owned()),
            fixed_dt: fixed_dt.unwrap_or(DEFAULT_FIXED_DT_S),
            warmup_frames: warmup_frames.unwrap_or(0),
            seed: seed
                .map_or_else(Seed::default, |text| Seed::new(&text))
                .with_land(land),
            opening,
            segments,
        })
    }
}

/// Leaves out those of no frames, and fails unless some are left.
fn read_segments(fields: &mut Fields) -> Result<Vec<Segment>> {
    let list = fields.take("segments", "a list", |value| {
        serde_json::from_value::<Vec<Value>>(value).ok()
    })?;
    let mut segments = Vec::new();
    for (index, value) in list.unwrap_or_default().into_iter().enumerate() {
        let fields = Fields::new(value, format!("segments[{index}]."))?;
        let segment = Segment::read(fields, segments.len() + 1)?;
        if segment.frames > 0 {
            segments.push(segment);
        }
    }
    let frames: u64 = segments
        .iter()
        .map(|segment| u64::from(segment.frames))
        .sum();
    ensure!(
        (1..=u64::from(MAX_FRAMES)).contains(&frames),
        "segments: expected from 1 to {MAX_FRAMES} frames in all, found {frames}"
    );
    Ok(segments)
}

/// A seed as a player would type it. `42`, `42.0` and `"42"` are all the same world.
fn seed_text_of(value: Value) -> Option<String> {
    let Some(number) = value.as_number() else {
        return text_of(value);
    };
    let whole_float = number
        .as_f64()
        .filter(|float| float.fract() == 0.0 && *float >= 0.0)
        .map(|float| float as u64);
    Some(match number.as_u64().or(whole_float) {
        Some(whole) => whole.to_string(),
        None => number.to_string(),
    })
}
