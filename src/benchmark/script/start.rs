//! Where a script's camera begins.

use super::fields::{ANGLE_RANGE, Fields};
use crate::ecology::Wilds;
use crate::game::flight::{CEILING_M, EYE_M, OUTSKIRTS_M, surface};
use crate::game::places::Place;
use crate::land::WORLD_M;
use crate::scene::Camera;
use anyhow::Result;
use glam::{DVec2, DVec3};
use std::ops::RangeInclusive;

const HORIZONTAL_RANGE_M: RangeInclusive<f64> = -OUTSKIRTS_M..=WORLD_M + OUTSKIRTS_M;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// Gives whatever else is left out, unless both x and z are there.
    place: Place,
    at: [Option<f64>; 3],
    yaw: Option<f64>,
    pitch: Option<f64>,
    above_ground_m: Option<f64>,
}

impl Start {
    /// `above_ground_m` is the height that the first segment keeps to, which overrides y.
    pub(super) fn read(mut fields: Fields, above_ground_m: Option<f64>) -> Result<Self> {
        let start = Self {
            place: fields.variant("place")?.unwrap_or_default(),
            at: [
                fields.number("x", HORIZONTAL_RANGE_M)?,
                fields.number("y", -CEILING_M..=CEILING_M)?,
                fields.number("z", HORIZONTAL_RANGE_M)?,
            ],
            yaw: fields.number("yaw", ANGLE_RANGE)?,
            pitch: fields.number("pitch", ANGLE_RANGE)?,
            above_ground_m,
        };
        fields.warn_of_unread();
        Ok(start)
    }

    pub fn camera(self, wilds: &Wilds) -> Result<Camera> {
        let fallback = match self.at {
            [Some(_), _, Some(_)] => Camera::new(DVec3::ZERO, 0.0, 0.0),
            _ => self.place.find(wilds)?,
        };
        let [x, y, z] = std::array::from_fn(|axis| self.at[axis].unwrap_or(fallback.at[axis]));
        let ground_m = surface(&wilds.land, DVec2::new(x, z));
        let y = self
            .above_ground_m
            .map_or(y, |height_m| ground_m + height_m)
            .max(ground_m + EYE_M);
        Ok(Camera::new(
            DVec3::new(x, y, z),
            self.yaw.unwrap_or(fallback.yaw),
            self.pitch.unwrap_or(fallback.pitch),
        ))
    }
}
