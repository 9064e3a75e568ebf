//! Says what is at any place, from the atlas, the relief between its cells and the river channels.

use super::atlas::Atlas;
use super::channel::{Channel, VALLEY_M, WIDEST_BANK_M};
use super::channels::Channels;
use super::climate::Climate;
use super::footpaths::Stretches;
use super::hummocks::hump_m;
use super::islands::Islands;
use super::landmarks::Landmark;
use super::neighbours::Neighbours;
use super::noise_field::NoiseField;
use super::relief::{Relief, Uncut};
use super::scar::Scar;
use super::seed::Seed;
use super::site::{Site, Spot};
use super::toponym::Toponym;
use super::village::{self, Village};
use crate::curve::ramp;
use crate::dice::Dice;
use glam::{DVec2, Vec2};
use std::sync::OnceLock;

/// From the coldest hollow to the warmest bank.
pub const MICROCLIMATE_RANGE_C: f32 = 1.6;
/// The rain that fresh water is worth: a river waters its banks, even in a desert.
pub const WATERSIDE_RAIN_MM: f32 = 800.0;
/// The heights between which the ground by the sea comes to count as coast.
pub const COAST_HEIGHT_M: [f32; 2] = [60.0, 8.0];

pub struct Land {
    pub dice: Dice,
    pub atlas: Atlas,
    pub climate: Climate,
    relief: Relief,
    channels: Channels,
    pub(super) stretches: Stretches,
    pub(super) neighbours: Neighbours,
    /// These two are worked out when they are first needed.
    islands: OnceLock<Islands>,
    pub(super) toponyms: OnceLock<Vec<Toponym>>,
}

impl Land {
    pub fn new(seed: &Seed, atlas: Atlas) -> Self {
        let dice = seed.dice();
        Self {
            dice,
            climate: atlas.kind.climate(),
            relief: Relief::new(dice, atlas.kind),
            channels: Channels::new(&atlas),
            stretches: Stretches::new(&atlas.footpaths),
            neighbours: Neighbours::new(&atlas),
            islands: OnceLock::new(),
            toponyms: OnceLock::new(),
            atlas,
        }
    }

    pub fn spot(&self, at: DVec2) -> Spot {
        let spot = self.smooth_spot(at);
        if !self.atlas.has_small_forms {
            return spot;
        }
        let hump = hump_m(self.dice, at, spot.depth, self.atlas.rain.linear(at));
        Spot {
            hump: hump * (1.0 - self.severity(at)),
            ..spot
        }
    }

    /// Without humps, which is quicker.
    #[inline]
    pub fn smooth_spot(&self, at: DVec2) -> Spot {
        let natural = self.natural_spot(at);
        match (self.scar_near(at), self.landmark_near(at, 0.0)) {
            (Some(scar), _) => scar.reshape(at, natural),
            (None, Some(landmark)) => landmark.reshape(at, natural),
            (None, None) => natural,
        }
    }

    /// The one within whose reach a place lies.
    #[inline]
    pub fn scar_near(&self, at: DVec2) -> Option<&Scar> {
        let is_near = |scar: &&Scar| scar.middle.distance_squared(at) < scar.reach_m().powi(2);
        self.atlas.scars.iter().find(is_near)
    }

    /// The one that reaches to within `margin_m` of a place. That may be a few paces at most.
    #[inline]
    pub fn landmark_near(&self, at: DVec2, margin_m: f64) -> Option<&Landmark> {
        let number = self.neighbours.landmark(at)?;
        Some(&self.atlas.landmarks[number]).filter(|landmark| {
            landmark.middle.distance_squared(at) < (landmark.reach_m() + margin_m).powi(2)
        })
    }

    /// The share of its soil that a place has lost to a scar.
    #[inline]
    pub fn severity(&self, at: DVec2) -> f32 {
        self.scar_near(at).map_or(0.0, |scar| scar.severity(at))
    }

    /// As it would be with no scar and no landmark.
    #[inline]
    pub(super) fn natural_spot(&self, at: DVec2) -> Spot {
        /// Makes a river's edge ragged.
        const EDGE_NOISE: NoiseField = NoiseField {
            key: 9,
            scale_m: 9.0,
        };
        /// The range over which the edge wanders, as a share of the river's half width.
        const EDGE_WANDER: f32 = 0.45;
        const MOST_EDGE_WANDER_M: f32 = 3.0;

        let uncut = self.relief.at(&self.atlas, at);
        let Some(mut channel) = self.channels.at(at) else {
            return Spot {
                ground: uncut.ground,
                depth: uncut.still_depth(uncut.ground),
                ..Spot::default()
            };
        };
        let wander_m = (channel.half_width * EDGE_WANDER).min(MOST_EDGE_WANDER_M);
        channel.edge_m += EDGE_NOISE.centred(self.dice, at) * wander_m;
        riverside_spot(&uncut, &channel)
    }

    /// Metres above the sea.
    pub fn height(&self, at: DVec2) -> f32 {
        self.spot(at).floor()
    }

    /// The rise of the ground per metre along X and Z, without its humps.
    pub fn gradient(&self, at: DVec2) -> Vec2 {
        /// How far to each side the ground is sampled.
        const STEP_M: f64 = 2.0;

        let height = |at: DVec2| self.smooth_spot(at).ground;
        let slope = |step: DVec2| (height(at + step) - height(at - step)) / (2.0 * STEP_M) as f32;
        Vec2::new(slope(DVec2::X * STEP_M), slope(DVec2::Y * STEP_M))
    }

    /// The height and the gradient of the ground under something small, humps and all.
    pub fn footing(&self, at: DVec2) -> (f32, Vec2) {
        const STEP_M: f64 = 0.5;

        let height = self.height(at);
        let rise = |way: DVec2| (self.height(at + way * STEP_M) - height) / STEP_M as f32;
        (height, Vec2::new(rise(DVec2::X), rise(DVec2::Y)))
    }

    pub fn site(&self, at: DVec2) -> Site {
        self.site_with(at, &self.smooth_spot(at), self.gradient(at).length())
    }

    /// The site at a place whose ground and slope are already known.
    pub fn site_with(&self, at: DVec2, spot: &Spot, slope: f32) -> Site {
        const MICROCLIMATE_NOISE: NoiseField = NoiseField {
            key: 4,
            scale_m: 420.0,
        };
        /// The depths of water between which the ground turns into waterside.
        const WATERSIDE_DEPTH_M: [f32; 2] = [-3.2, -0.3];

        let microclimate = MICROCLIMATE_NOISE.centred(self.dice, at) * MICROCLIMATE_RANGE_C;
        let waterside = ramp(WATERSIDE_DEPTH_M, spot.depth);
        let groundwater_mm = if spot.is_salt() {
            0.0
        } else {
            WATERSIDE_RAIN_MM * waterside
        };
        let valley_wetness = self.atlas.wetness.linear(self.relief.warped(at));
        let coast = self.atlas.coast.linear(at) * ramp(COAST_HEIGHT_M, spot.ground);
        let salty_scar = self.scar_near(at).filter(|scar| scar.kind.is_salty());
        Site {
            height_m: spot.ground,
            slope,
            temperature: self.climate.temperature(at.x, spot.ground) + microclimate,
            rain_mm: self.atlas.rain.linear(at).max(groundwater_mm),
            wetness: valley_wetness.max(waterside),
            coast: salty_scar.map_or(coast, |scar| coast.max(scar.severity(at))),
            depth: spot.depth,
            is_salt: spot.is_salt(),
        }
    }

    /// The village that reaches to within `margin` of a place.
    pub fn village_near(&self, at: DVec2, margin: f64) -> Option<&Village> {
        let reach = f64::from(village::RADIUS_M) + margin;
        self.atlas
            .villages
            .iter()
            .find(|village| village.middle.distance_squared(at) < reach * reach)
    }

    pub fn nearest_village(&self, at: DVec2) -> Option<&Village> {
        self.atlas
            .villages
            .iter()
            .min_by_key(|village| village.middle.distance(at) as u32)
    }

    pub fn islands(&self) -> &Islands {
        self.islands.get_or_init(|| Islands::of(&self.atlas.height))
    }
}

/// The ground and the water in a river's valley.
fn riverside_spot(uncut: &Uncut, channel: &Channel) -> Spot {
    /// In a lake or the sea a river has no banks: they go between these depths of still water.
    const DROWNED_DEPTH_M: [f32; 2] = [-0.3, 0.3];
    /// Nor, soon, has it a current: none at the first depth, and all of it at the second.
    const CURRENT_DEPTH_M: [f32; 2] = [1.5, -0.2];
    /// The distances from the edge between which the current is felt.
    const CURRENT_EDGE_M: [f32; 2] = [VALLEY_M / 4.0, 0.0];
    /// The least that the water table sinks under the ground with each metre from the edge.
    const WATER_TABLE_SLOPE: f32 = 0.08;
    /// Toward the valley's rim the water table drops away, so that the rim leaves no seam.
    const RIM_EDGE_M: [f32; 2] = [VALLEY_M * 0.6, WIDEST_BANK_M];
    const RIM_DROP_M: f32 = 5.0;

    let still_depth = uncut.still_depth(uncut.ground);
    let drowned = ramp(DROWNED_DEPTH_M, still_depth);
    let carved = channel.carve(uncut.ground);
    let ground = carved + (uncut.ground - carved).min(0.0) * drowned;

    let deepest = if channel.edge_m > 0.0 {
        channel.edge_m * -WATER_TABLE_SLOPE
    } else {
        f32::MAX
    };
    let rim_drop = ramp(RIM_EDGE_M, channel.edge_m) * RIM_DROP_M;
    let river_depth = (channel.level - ground).min(deepest) - rim_drop;
    let current = ramp(CURRENT_EDGE_M, channel.edge_m) * ramp(CURRENT_DEPTH_M, still_depth);
    Spot {
        ground,
        hump: 0.0,
        depth: uncut.still_depth(ground).max(river_depth),
        flow: channel.flow() * current,
        river: Some((channel.half_width, channel.edge_m)),
    }
}
