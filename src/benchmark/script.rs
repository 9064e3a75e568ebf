//! A benchmark's path, read from JSON.

use crate::ecology::Wilds;
use crate::game::Game;
use crate::game::flight::{CEILING_M, Controls, EYE_M, OUTSKIRTS_M, surface};
use crate::game::places::Place;
use crate::land::calendar::{Calendar, Season};
use crate::land::weather::Weather;
use crate::land::{Seed, WORLD_M};
use crate::scene::Camera;
use crate::text_file::{self, json_number};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use glam::{DVec2, DVec3};
use serde_json::{Map, Value};
use std::ops::RangeInclusive;
use std::path::Path;

const BUILT_IN: [(&str, &str); 5] = [
    (
        "sprint",
        include_str!("../../assets/benchmarks/sprint.json"),
    ),
    (
        "timelapse",
        include_str!("../../assets/benchmarks/timelapse.json"),
    ),
    (
        "flythrough",
        include_str!("../../assets/benchmarks/flythrough.json"),
    ),
    ("smoke", include_str!("../../assets/benchmarks/smoke.json")),
    ("tour", include_str!("../../assets/benchmarks/tour.json")),
];
pub const MAX_FRAMES: u32 = 1_000_000;
/// Metres a second, where a segment names no speed.
const SPEED: f64 = 180.0;
const ANGLES: RangeInclusive<f64> = -1000.0..=1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub name: String,
    pub fixed_dt: f64,
    pub warmup_frames: u32,
    pub seed: Seed,
    pub calendar: Calendar,
    pub start: Start,
    pub segments: Vec<Segment>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    place: Place,
    at: [Option<f64>; 3],
    yaw: Option<f64>,
    pitch: Option<f64>,
    above_ground: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub frames: u32,
    controls: Controls,
    yaw_rate: f64,
    pitch_rate: f64,
    above_ground: Option<f64>,
}

/// The fields of an object that have not been read yet, and the path to it for messages.
struct Fields(Map<String, Value>, String);

impl Fields {
    fn new(value: Value, path: String) -> Result<Self> {
        match value {
            Value::Object(fields) => Ok(Self(fields, path)),
            _ => bail!(
                "{}: expected an object in braces",
                if path.is_empty() {
                    "the script"
                } else {
                    path.trim_end_matches('.')
                }
            ),
        }
    }

    fn take<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let value = self.0.shift_remove(key).filter(|value| !value.is_null());
        value
            .map(|value| read(value).ok_or_else(|| anyhow!("{}{key}: expected {expected}", self.1)))
            .transpose()
    }

    fn number(&mut self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        self.take(
            key,
            &format!("a number from {} to {}", range.start(), range.end()),
            |value| json_number(&value).filter(|number| range.contains(number)),
        )
    }

    fn frames(&mut self, key: &str) -> Result<Option<u32>> {
        let whole =
            |number: &f64| number.fract() == 0.0 && (0.0..=MAX_FRAMES.into()).contains(number);
        self.take(
            key,
            &format!("a whole number from 0 to {MAX_FRAMES}"),
            |value| {
                json_number(&value)
                    .filter(whole)
                    .map(|number| number as u32)
            },
        )
    }

    fn word<T: ValueEnum>(&mut self, key: &str) -> Result<Option<T>> {
        let words: Vec<_> = T::value_variants()
            .iter()
            .filter_map(T::to_possible_value)
            .map(|word| word.get_name().to_owned())
            .collect();
        self.take(key, &format!("one of {}", words.join(", ")), |value| {
            T::from_str(value.as_str()?.trim(), true).ok()
        })
    }

    /// Scripts written for other games have fields of their own, so these are named but allowed.
    fn finish(self) {
        self.0.keys().take(10).for_each(|key| {
            tracing::warn!(
                "the script's field {}{key} is unknown, and has no effect",
                self.1
            )
        });
    }
}

impl Script {
    /// A built-in script by name, or a file.
    pub fn find(name: &Path) -> Result<Self> {
        let text = match BUILT_IN
            .iter()
            .find(|(built_in, _)| name.as_os_str().eq_ignore_ascii_case(built_in))
        {
            Some((_, text)) => (*text).to_owned(),
            None if name.exists() || name.extension().is_some() => text_file::read(name)?,
            None => bail!(
                "there is no benchmark called `{}`; choose {}, or a script file",
                name.display(),
                BUILT_IN.map(|(name, _)| name).join(", ")
            ),
        };
        Self::parse(
            &text,
            &name.file_stem().unwrap_or_default().to_string_lossy(),
        )
        .with_context(|| name.display().to_string())
    }

    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let mut top = Fields::new(text_file::parse_json(text)?, String::new())?;
        let list = top
            .take("segments", "a list", |value| {
                serde_json::from_value::<Vec<Value>>(value).ok()
            })?
            .unwrap_or_default();
        let segments = list.into_iter().enumerate().map(|(index, value)| {
            Segment::read(Fields::new(value, format!("segments[{index}]."))?)
        });
        let segments: Vec<_> = segments
            .filter(|segment| !matches!(segment, Ok(Segment { frames: 0, .. })))
            .collect::<Result<_>>()?;
        let frames: u64 = segments
            .iter()
            .map(|segment| u64::from(segment.frames))
            .sum();
        ensure!(
            (1..=MAX_FRAMES.into()).contains(&frames),
            "segments: expected from 1 to {MAX_FRAMES} frames in all, found {frames}"
        );

        let mut start = Fields::new(
            top.take("start", "", Some)?.unwrap_or(Map::new().into()),
            "start.".to_owned(),
        )?;
        let across = -OUTSKIRTS_M..=WORLD_M + OUTSKIRTS_M;
        let text_of = |value: Value| value.as_str().map(str::to_owned);
        let seed_of = |value: Value| {
            value
                .as_u64()
                .or(value
                    .as_f64()
                    .filter(|n| n.fract() == 0.0 && *n >= 0.0)
                    .map(|n| n as u64))
                .map(|n| n.to_string())
                .or(value.as_number().map(ToString::to_string))
                .or(text_of(value))
        };
        let script = Self {
            name: top
                .take("name", "text", text_of)?
                .unwrap_or(name.to_owned()),
            fixed_dt: top.number("fixed_dt", 0.0001..=0.25)?.unwrap_or(1.0 / 60.0),
            warmup_frames: top.frames("warmup_frames")?.unwrap_or(0),
            seed: top
                .take("seed", "a number or text", seed_of)?
                .map_or_else(Seed::default, |text| Seed::new(&text)),
            calendar: Calendar {
                hour: top
                    .number("hour", 0.0..=24.0)?
                    .unwrap_or(Calendar::default().hour),
                weather: top
                    .word("weather")?
                    .map_or_else(Weather::default, Weather::held),
                ..Calendar::in_month(top.word::<Season>("season")?.unwrap_or_default().month())
            },
            start: Start {
                place: start.word("place")?.unwrap_or_default(),
                at: [
                    start.number("x", across.clone())?,
                    start.number("y", -CEILING_M..=CEILING_M)?,
                    start.number("z", across)?,
                ],
                yaw: start.number("yaw", ANGLES)?,
                pitch: start.number("pitch", ANGLES)?,
                above_ground: segments[0].above_ground,
            },
            segments,
        };
        start.finish();
        top.finish();
        Ok(script)
    }
}

impl Start {
    pub fn camera(self, wilds: &Wilds) -> Camera {
        let found = match self.at {
            [Some(_), _, Some(_)] => Camera::new(DVec3::ZERO, 0.0, 0.0),
            _ => self.place.camera(wilds),
        };
        let [x, y, z] = std::array::from_fn(|axis| self.at[axis].unwrap_or(found.at[axis]));
        let ground = surface(&wilds.land, DVec2::new(x, z));
        let y = self
            .above_ground
            .map_or(y, |height| ground + height)
            .max(ground + EYE_M);
        Camera::new(
            DVec3::new(x, y, z),
            self.yaw.unwrap_or(found.yaw),
            self.pitch.unwrap_or(found.pitch),
        )
    }
}

impl Segment {
    fn read(mut fields: Fields) -> Result<Self> {
        let thrust_of = |key: &Value| match key.as_str()?.trim().to_lowercase().as_str() {
            "w" | "forward" => Some(DVec3::X),
            "s" | "back" | "backward" => Some(DVec3::NEG_X),
            "a" | "left" => Some(DVec3::NEG_Z),
            "d" | "right" => Some(DVec3::Z),
            "up" | "space" => Some(DVec3::Y),
            "down" | "shift" => Some(DVec3::NEG_Y),
            _ => None,
        };
        let keys = "a list of the keys w, forward, s, back, backward, a, left, d, right, up, space, down and shift";
        let thrust: Option<DVec3> = fields.take("keys", keys, |value| {
            value.as_array()?.iter().map(thrust_of).sum()
        })?;
        let segment = Self {
            frames: fields
                .frames("frames")?
                .ok_or_else(|| anyhow!("{}frames: it is missing", fields.1))?,
            controls: Controls {
                thrust: thrust.unwrap_or_default().clamp(DVec3::NEG_ONE, DVec3::ONE),
                speed: fields.number("speed", 0.0..=5000.0)?.unwrap_or(SPEED),
                years_a_second: fields.number("years_a_second", 0.0..=20.0)?.unwrap_or(0.0),
            },
            yaw_rate: fields.number("yaw_rate", ANGLES)?.unwrap_or(0.0),
            pitch_rate: fields.number("pitch_rate", ANGLES)?.unwrap_or(0.0),
            above_ground: fields.number("above_ground", 0.0..=CEILING_M)?,
        };
        fields.finish();
        Ok(segment)
    }

    /// Moves the world on by one frame of this segment.
    pub fn step(&self, game: &mut Game, dt: f64) {
        game.camera.turn(self.yaw_rate * dt, self.pitch_rate * dt);
        let Some(height) = self.above_ground else {
            return game.step(&self.controls, dt);
        };
        // The camera flies level wherever it looks, and climbs or sinks at half its speed.
        let pitch = std::mem::take(&mut game.camera.pitch);
        game.step(&self.controls, dt);
        let wanted = surface(game.world().land(), game.camera.ground()) + height.max(EYE_M);
        let most = self.controls.speed * dt / 2.0;
        game.camera.at.y += (wanted - game.camera.at.y).clamp(-most, most);
        game.camera.pitch = pitch;
    }
}
