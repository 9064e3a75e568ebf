//! A stretch of a script's flight, in which the same keys are held.

use super::fields::{ANGLE_RANGE, Fields, text_of};
use super::opening::Opening;
use crate::game::Game;
use crate::game::flight::{CEILING_M, Controls, EYE_M, fly, surface};
use anyhow::Result;
use glam::DVec3;
use serde_json::Value;

const DEFAULT_SPEED_M_PER_S: f64 = 180.0;
const MAX_SPEED_M_PER_S: f64 = 5000.0;
const MAX_YEARS_A_SECOND: f64 = 20.0;
/// A camera that follows the ground climbs or sinks at up to this share of its speed.
const CLIMB_SHARE: f64 = 0.5;
const EXPECTED_KEYS: &str = "a list of the keys w, forward, s, back, backward, a, left, d, \
                             right, up, space, down and shift";

#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    pub name: String,
    /// Where it begins, unless it goes on from the last.
    pub cut: Option<Opening>,
    pub frames: u32,
    controls: Controls,
    /// In radians a second.
    yaw_rate: f64,
    pitch_rate: f64,
    above_ground_m: Option<f64>,
    /// The frames from one sowing to the next, and from one felling to the next; 0 for none.
    sow_every: u32,
    fell_every: u32,
}

/// Forward, up and right.
fn thrust_of(key: &Value) -> Option<DVec3> {
    match key.as_str()?.trim().to_lowercase().as_str() {
        "w" | "forward" => Some(DVec3::X),
        "s" | "back" | "backward" => Some(DVec3::NEG_X),
        "a" | "left" => Some(DVec3::NEG_Z),
        "d" | "right" => Some(DVec3::Z),
        "up" | "space" => Some(DVec3::Y),
        "down" | "shift" => Some(DVec3::NEG_Y),
        _ => None,
    }
}

impl Segment {
    /// `number` counts from 1, and names one that has no name.
    pub(super) fn read(mut fields: Fields, number: usize) -> Result<Self> {
        let thrust: Option<DVec3> = fields.take("keys", EXPECTED_KEYS, |value| {
            value.as_array()?.iter().map(thrust_of).sum()
        })?;
        let frames = fields.frames("frames")?;
        let frames = frames.ok_or_else(|| fields.missing("frames"))?;
        let speed = fields.number("speed", 0.0..=MAX_SPEED_M_PER_S)?;
        let years_a_second = fields.number("years_a_second", 0.0..=MAX_YEARS_A_SECOND)?;
        let above_ground_m = fields.number("above_ground", 0.0..=CEILING_M)?;
        let read_cut = |mut fields: Fields| -> Result<Opening> {
            let opening = Opening::read(&mut fields, above_ground_m)?;
            fields.warn_of_unread();
            Ok(opening)
        };
        let name = fields.take("name", "text", text_of)?;
        let segment = Self {
            name: name.unwrap_or(format!("segment {number}")),
            cut: fields.optional_object("cut")?.map(read_cut).transpose()?,
            frames,
            controls: Controls {
                thrust: thrust.unwrap_or_default().clamp(DVec3::NEG_ONE, DVec3::ONE),
                speed: speed.unwrap_or(DEFAULT_SPEED_M_PER_S),
                years_a_second: years_a_second.unwrap_or(0.0),
            },
            yaw_rate: fields.number("yaw_rate", ANGLE_RANGE)?.unwrap_or(0.0),
            pitch_rate: fields.number("pitch_rate", ANGLE_RANGE)?.unwrap_or(0.0),
            above_ground_m,
            sow_every: fields.frames("sow_every")?.unwrap_or(0),
            fell_every: fields.frames("fell_every")?.unwrap_or(0),
        };
        fields.warn_of_unread();
        Ok(segment)
    }

    /// The height that the camera keeps to, if it follows the ground.
    pub(super) fn above_ground_m(&self) -> Option<f64> {
        self.above_ground_m
    }

    /// Moves the world on by one frame of this segment, which counts them from 0.
    pub fn step(&self, game: &mut Game, frame: u32, dt: f64) {
        if (frame + 1).is_multiple_of(self.sow_every) {
            game.sow_ahead();
        }
        if (frame + 1).is_multiple_of(self.fell_every) {
            game.fell_ahead();
        }
        self.steer(game, dt, |game| game.step(&self.controls, dt));
    }

    /// Moves only the camera.
    pub fn fly(&self, game: &mut Game, dt: f64) {
        let land = game.world().land().clone();
        self.steer(game, dt, |game| {
            fly(&mut game.camera, &land, &self.controls, dt)
        });
    }

    /// `go` moves the camera ahead.
    fn steer(&self, game: &mut Game, dt: f64, go: impl FnOnce(&mut Game)) {
        game.camera.turn(self.yaw_rate * dt, self.pitch_rate * dt);
        let Some(height_m) = self.above_ground_m else {
            return go(game);
        };
        // The camera flies level wherever it looks.
        let pitch = std::mem::take(&mut game.camera.pitch);
        go(game);
        let wanted_y = surface(game.world().land(), game.camera.ground()) + height_m.max(EYE_M);
        let max_climb_m = self.controls.speed * dt * CLIMB_SHARE;
        game.camera.at.y += (wanted_y - game.camera.at.y).clamp(-max_climb_m, max_climb_m);
        game.camera.pitch = pitch;
    }
}
