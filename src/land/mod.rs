//! The ground: a pure function of the seed and a place. X is north and Z is east, in metres.

pub mod atlas;
pub mod calendar;
pub mod chart;
mod climate;
mod erosion;
pub mod grid;

use crate::curve::smoothstep;
use crate::dice::Dice;
use atlas::Atlas;
use glam::{DVec2, Vec2};
use noise::{NoiseFn, Perlin};

/// The world spans 0 to this on X and Z.
pub const WORLD_M: f64 = 65_536.0;
/// The sea's floor, far from land.
pub const DEEP_M: f32 = -120.0;

/// A world's seed: a number, or any text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed(String);

impl Seed {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        Self(text.parse::<u64>().map_or_else(|_| text.to_owned(), |number| number.to_string()))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn dice(&self) -> Dice {
        Dice(0).bytes(self.0.as_bytes())
    }
}

impl Default for Seed {
    fn default() -> Self {
        Self::new("42")
    }
}

/// What a place offers a plant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub height_m: f32,
    /// Rise over run.
    pub slope: f32,
    /// The yearly mean, in °C.
    pub temperature: f32,
    pub rain_mm: f32,
    /// From 0 on a ridge to 1 at the water's edge.
    pub wetness: f32,
    /// 1 on the shore, and 0 inland.
    pub coast: f32,
}

pub struct Land {
    pub dice: Dice,
    pub atlas: Atlas,
    relief: Perlin,
}

impl Land {
    pub fn new(seed: &Seed, atlas: Atlas) -> Self {
        let dice = seed.dice();
        Self { dice, atlas, relief: Perlin::new(dice.key(1).0 as u32) }
    }

    /// Bends the atlas a little, so that nothing runs along its grid.
    fn warped(&self, at: DVec2) -> DVec2 {
        let push = |key| f64::from(self.dice.key(key).smooth(at.x / 230.0, at.y / 230.0)) - 0.5;
        at + DVec2::new(push(2), push(3)) * 75.0
    }

    /// Metres above the sea.
    pub fn height(&self, at: DVec2) -> f32 {
        let warped = self.warped(at);
        let base = self.atlas.height.cubic(warped);
        if base < -25.0 {
            return base;
        }
        let rugged = self.atlas.ruggedness.linear(warped);
        // Each octave is turned against the last, which hides the noise's own grid.
        let mut point = at / 190.0;
        let mut relief = 0.0;
        for (gentle, rocky) in [(2.6, 30.0), (1.2, 15.0), (0.55, 6.0), (0.22, 2.0)] {
            let wave = self.relief.get(point.to_array()) as f32;
            relief += wave * gentle + (0.3 - (wave * wave + 0.003).sqrt()) * rocky * rugged;
            point = DVec2::new(point.x * 1.9 - point.y * 1.3, point.x * 1.3 + point.y * 1.9) + 17.3;
        }
        base + relief * (0.15 + 0.85 * smoothstep(0.0, 14.0, base.abs())) * smoothstep(-25.0, -10.0, base)
    }

    /// The rise of the ground per metre along X and Z.
    pub fn gradient(&self, at: DVec2) -> Vec2 {
        let rise = |step: DVec2| (self.height(at + step) - self.height(at - step)) / 4.0;
        Vec2::new(rise(DVec2::X * 2.0), rise(DVec2::Y * 2.0))
    }

    pub fn site(&self, at: DVec2) -> Site {
        self.site_with(at, self.height(at), self.gradient(at).length())
    }

    /// The site at a place whose height and slope are already known.
    pub fn site_with(&self, at: DVec2, height_m: f32, slope: f32) -> Site {
        let local = self.dice.key(4).smooth(at.x / 420.0, at.y / 420.0) - 0.5;
        Site {
            height_m,
            slope,
            temperature: climate::temperature(at.x, height_m) + local * 1.6,
            rain_mm: self.atlas.rain.linear(at),
            wetness: self.atlas.wetness.linear(self.warped(at)).max(smoothstep(2.0, 0.3, height_m)),
            coast: self.atlas.coast.linear(at) * smoothstep(60.0, 8.0, height_m),
        }
    }
}
