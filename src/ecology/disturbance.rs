//! Storms, fires and floods. Time is cut into epochs, and each epoch cuts the land into irregular
//! areas of its own, each of which is struck once.

use super::Wilds;
use glam::{DVec2, IVec2};

const AREA_M: f64 = 75.0;

/// The schedule at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Schedule {
    at: DVec2,
    epoch_years: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Disturbance {
    pub year: i32,
    /// A storm lays trees flat; fire and flood leave them standing dead.
    pub is_storm: bool,
}

impl Schedule {
    /// Where trees stand far apart, little carries from one to the next.
    pub fn new(wilds: &Wilds, at: DVec2, wooded: f32) -> Self {
        let push = |key| f64::from(wilds.land.dice.key(key).smooth(at.x / 43.0, at.y / 43.0));
        Self {
            at: (at + DVec2::new(push(24), push(25)) * 45.0) / AREA_M,
            epoch_years: if wooded > 0.2 { 210 } else { 420 },
        }
    }

    fn in_epoch(&self, wilds: &Wilds, epoch: i32) -> Disturbance {
        let dice = wilds.land.dice.key(20).key(epoch as u64);
        let at = self.at + 8.0 + dice.offset(0).truncate().as_dvec2();
        let (first, within) = (at.as_ivec2(), (at - at.as_ivec2().as_dvec2()).as_vec2());
        let area = |corner: IVec2| {
            let dice = dice.cell(first.x + corner.x, first.y + corner.y);
            let lots = dice.0.to_le_bytes().map(|lot| f32::from(lot) / 255.0 - 0.5);
            (
                (within - corner.as_vec2() - glam::Vec2::new(lots[0], lots[1]) * 0.6)
                    .length_squared()
                    .to_bits(),
                dice.0,
            )
        };
        let (_, roll) = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(area)
            .into_iter()
            .min()
            .unwrap_or_default();
        Disturbance {
            year: epoch * self.epoch_years + ((roll >> 32) % self.epoch_years as u64) as i32,
            is_storm: roll >> 16 & 3 > 0,
        }
    }

    /// The last one in or before `year`.
    pub fn last(&self, wilds: &Wilds, year: i32) -> Disturbance {
        let epoch = year.div_euclid(self.epoch_years);
        Some(self.in_epoch(wilds, epoch))
            .filter(|found| found.year <= year)
            .unwrap_or_else(|| self.in_epoch(wilds, epoch - 1))
    }

    /// The first one after `year`.
    pub fn next(&self, wilds: &Wilds, year: i32) -> Disturbance {
        let epoch = year.div_euclid(self.epoch_years);
        Some(self.in_epoch(wilds, epoch))
            .filter(|found| found.year > year)
            .unwrap_or_else(|| self.in_epoch(wilds, epoch + 1))
    }
}
