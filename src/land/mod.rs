//! The ground: a pure function of the seed and a place. X is north and Z is east, in metres.

pub mod atlas;
pub mod biome;
pub mod boulders;
pub mod buildings;
pub mod calendar;
mod channels;
pub mod chart;
pub mod climate;
mod erosion;
pub mod grid;
pub mod lakes;
mod relief;
pub mod rivers;
mod tectonics;
pub mod village;
pub mod weather;

use crate::curve::smoothstep;
use crate::dice::Dice;
use atlas::Atlas;
use channels::{Channels, VALLEY_M};
use glam::{DVec2, Vec2};
use grid::Grid;
use relief::Relief;
use village::Settlement;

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
        Self(
            text.parse::<u64>()
                .map_or_else(|_| text.to_owned(), |number| number.to_string()),
        )
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// A number if it is one, and otherwise text.
    pub fn json(&self) -> serde_json::Value {
        self.0.parse::<u64>().map_or(self.text().into(), Into::into)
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

/// Water whose surface is lower than this is the sea.
const TIDE_M: f32 = 0.04;

/// The ground and the water at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// Metres above the sea.
    pub ground: f32,
    /// Of the water. On land it is negative: about how far under the ground the nearest water lies.
    pub depth: f32,
    /// Metres a second.
    pub flow: Vec2,
    /// Half the width of the river that is near, and the distance to its edge.
    pub river: Option<(f32, f32)>,
}

impl Spot {
    /// The height of the ground or the water, whichever is higher.
    pub fn surface(&self) -> f32 {
        self.ground + self.depth.max(0.0)
    }

    /// Whether the water here, or the nearest, is the sea.
    pub fn is_salt(&self) -> bool {
        self.ground + self.depth < TIDE_M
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
    /// As [`Spot::depth`].
    pub depth: f32,
    pub is_salt: bool,
}

impl Site {
    /// The water that the ground holds against what warm air takes back. Forest closes at about 1.2.
    pub fn moisture(&self) -> f32 {
        self.rain_mm * (0.8 + 0.6 * self.wetness) / (300.0 + 28.0 * self.temperature.max(0.0))
    }
}

pub struct Land {
    pub dice: Dice,
    pub atlas: Atlas,
    relief: Relief,
    channels: Channels,
}

impl Land {
    pub fn new(seed: &Seed, atlas: Atlas) -> Self {
        let dice = seed.dice();
        Self {
            dice,
            relief: Relief::new(dice),
            channels: Channels::new(&atlas.rivers),
            atlas,
        }
    }

    /// Makes a world's land from an atlas of at most `side` cells a side. `progress` hears of the
    /// share that is done and the heights so far, and stops the work by returning false.
    pub fn generate(
        seed: &Seed,
        side: usize,
        progress: impl FnMut(f32, &Grid) -> bool,
    ) -> Option<Self> {
        let dice = seed.dice();
        let (mut atlas, drainage) = Atlas::raise(dice.key(10), side, progress)?;
        atlas.rivers = rivers::trace(&atlas, &Relief::new(dice), &drainage, dice.key(11));
        let mut land = Self::new(seed, atlas);
        land.atlas.villages = village::found(&land, dice.key(12));
        Some(land)
    }

    pub fn spot(&self, at: DVec2) -> Spot {
        let uncut = self.relief.at(&self.atlas, at);
        let still = |ground: f32| (uncut.level - ground).min(uncut.deepest).max(-ground);
        let Some(mut channel) = self.channels.at(at) else {
            return Spot {
                ground: uncut.ground,
                depth: still(uncut.ground),
                ..Spot::default()
            };
        };
        let ragged = self.dice.key(9).smooth(at.x / 9.0, at.y / 9.0) - 0.5;
        channel.edge_m += ragged * (channel.half_width * 0.45).min(3.0);
        // In a lake or the sea, a river has no banks and soon no current.
        let afloat = smoothstep(-0.3, 0.3, still(uncut.ground));
        let carved = channel.carve(uncut.ground);
        let ground = carved + (uncut.ground - carved).min(0.0) * afloat;
        let running = (channel.level - ground).min(if channel.edge_m > 0.0 {
            channel.edge_m * -0.08
        } else {
            f32::MAX
        });
        let current = smoothstep(VALLEY_M / 4.0, 0.0, channel.edge_m)
            * smoothstep(1.5, -0.2, still(uncut.ground));
        Spot {
            ground,
            depth: still(ground)
                .max(running - smoothstep(VALLEY_M * 0.6, VALLEY_M - 3.0, channel.edge_m) * 5.0),
            flow: channel.flow * current,
            river: Some((channel.half_width, channel.edge_m)),
        }
    }

    /// Metres above the sea.
    pub fn height(&self, at: DVec2) -> f32 {
        self.spot(at).ground
    }

    /// The rise of the ground per metre along X and Z.
    pub fn gradient(&self, at: DVec2) -> Vec2 {
        let rise = |step: DVec2| (self.height(at + step) - self.height(at - step)) / 4.0;
        Vec2::new(rise(DVec2::X * 2.0), rise(DVec2::Y * 2.0))
    }

    pub fn site(&self, at: DVec2) -> Site {
        self.site_with(at, &self.spot(at), self.gradient(at).length())
    }

    /// The site at a place whose ground and slope are already known.
    pub fn site_with(&self, at: DVec2, spot: &Spot, slope: f32) -> Site {
        let local = self.dice.key(4).smooth(at.x / 420.0, at.y / 420.0) - 0.5;
        let waterside = smoothstep(-3.2, -0.3, spot.depth);
        Site {
            height_m: spot.ground,
            slope,
            temperature: climate::temperature(at.x, spot.ground) + local * 1.6,
            // A river waters its banks, even in a desert.
            rain_mm: self.atlas.rain.linear(at).max(if spot.is_salt() {
                0.0
            } else {
                800.0 * waterside
            }),
            wetness: self
                .atlas
                .wetness
                .linear(self.relief.warped(at))
                .max(waterside),
            coast: self.atlas.coast.linear(at) * smoothstep(60.0, 8.0, spot.ground),
            depth: spot.depth,
            is_salt: spot.is_salt(),
        }
    }

    /// The village that reaches to within `margin` of a place.
    pub fn village_near(&self, at: DVec2, margin: f64) -> Option<&village::Village> {
        let reach = f64::from(village::RADIUS_M) + margin;
        self.atlas
            .villages
            .iter()
            .find(|village| village.middle.distance_squared(at) < reach * reach)
    }

    pub fn settlement(&self, at: DVec2) -> Settlement {
        self.village_near(at, 0.0)
            .map(|village| village.settlement(at))
            .unwrap_or_default()
    }
}
