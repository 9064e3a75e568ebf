//! Samples the land for the tiles of a scene.

use crate::curve::{byte, smoothstep};
use crate::ecology::{Flowering, Tended, Wilds};
use crate::land::field::Crop;
use crate::land::grid::Grid;
use crate::land::{Land, Site, Spot};
use crate::scene::ground::{
    COLDEST_C, COVER_SIDE, Cover, DEPTH_STEPS_PER_M, FASTEST_CURRENT, HEIGHTS_SIDE, Mark,
    RELIEF_SIDE, Relief, SPANS, TEMPERATURE_SPAN_C, Tile, TileKey, WETTEST_MM,
};
use glam::{DVec2, Vec2};
use std::collections::HashMap;
use std::sync::Arc;

/// Wetter ground than this has the waterside's herbs, and not the meadow's.
const MEADOW_DEPTH_M: f32 = -0.6;
/// The same flowers are taken to be about in a block of so many samples of cover a side.
const BLOCK_SIDE: usize = 8;
/// Between wider spans, their drifts would be lost.
const WIDEST_FLOWERY_SPAN_M: f64 = 8.0;

/// The depth of fresh water as it is drawn. A river that would slip between the samples is widened.
fn drawn_depth(spot: &Spot, span_m: f32) -> f32 {
    /// Depths are kept down to this far under dry land.
    const DRY_M: f32 = -6.0;
    /// The sea is not part of the ground's surface, so it counts as just dry.
    const SEA_M: f32 = -0.01;
    const FINEST_SPAN_M: f32 = 2.0;
    /// In spans: the least half width of a river that is widened, and what each bank gains.
    const NARROWEST: f32 = 0.15;
    const WIDENING: f32 = 0.4;
    const BANK_SLOPE: f32 = 0.15;

    match spot.river {
        _ if spot.is_salt() => spot.depth.clamp(DRY_M, SEA_M),
        Some((half_width, edge_m)) if span_m > FINEST_SPAN_M && half_width > span_m * NARROWEST => {
            spot.depth.max((span_m * WIDENING - edge_m) * BANK_SLOPE)
        }
        _ => spot.depth.max(DRY_M),
    }
}

/// With the sea left out, since it is drawn as a plane.
fn drawn_height(spot: &Spot) -> f32 {
    if spot.is_salt() {
        spot.floor()
    } else {
        spot.surface()
    }
}

/// All but how far the land is cleared.
fn cover(wilds: &Wilds, at: DVec2, site: &Site, flow: Vec2, year: i32) -> Cover {
    let canopy = wilds.canopy(at, site, year);
    let site = wilds.climate(year).at(site);
    let current = (flow / FASTEST_CURRENT * 127.0 + 128.0) / 255.0;
    Cover {
        temperature: byte((site.temperature - COLDEST_C) / TEMPERATURE_SPAN_C),
        rain: byte((site.rain_mm / WETTEST_MM).sqrt()),
        wetness: byte(site.wetness),
        canopy: byte(canopy.cover),
        canopy_colour: canopy.colour.to_array().map(|light| byte(light.sqrt())),
        deciduous: byte(canopy.deciduous),
        current: current.to_array().map(byte),
        coast: byte(site.coast),
        burnt: byte(canopy.burnt),
        thrown: byte(canopy.thrown),
        ..Cover::default()
    }
}

/// One of [`Cover::drifts`].
fn packed_drift(drift: Option<(usize, f32)>) -> [u8; 2] {
    let packed = |(species, density)| Some([u8::try_from(species).ok()?, byte(density)]);
    drift.and_then(packed).unwrap_or_default()
}

/// Where the heights of a tile are sampled, each by its index.
struct Lattice<'a> {
    land: &'a Land,
    corner: DVec2,
    span_m: f64,
}

impl<'a> Lattice<'a> {
    fn new(land: &'a Land, key: TileKey) -> Self {
        Self {
            land,
            corner: key.corner(),
            span_m: key.size_m() / SPANS as f64,
        }
    }

    fn place(&self, index: usize) -> DVec2 {
        let sample = DVec2::new((index % HEIGHTS_SIDE) as f64, (index / HEIGHTS_SIDE) as f64);
        self.corner + (sample - 1.0) * self.span_m
    }

    fn spot(&self, index: usize) -> Spot {
        /// Between wider spans, humps would only be noise.
        const WIDEST_HUMPED_SPAN_M: f64 = 4.0;

        match self.span_m > WIDEST_HUMPED_SPAN_M {
            true => self.land.smooth_spot(self.place(index)),
            false => self.land.spot(self.place(index)),
        }
    }

    /// A footpath that would slip between the samples is drawn wider and fainter, and then not at
    /// all.
    fn far_footpath(&self, at: DVec2) -> f32 {
        const FINEST_SPAN_M: f64 = 2.0;
        const WIDEST_SPAN_M: f64 = 8.0;
        const STRENGTH_M: f64 = 2.6;

        if self.span_m <= FINEST_SPAN_M || self.span_m > WIDEST_SPAN_M {
            return 0.0;
        }
        let spans = self.land.to_footpath_m(at) / self.span_m as f32;
        smoothstep(1.3, 0.0, spans) * (STRENGTH_M / self.span_m) as f32
    }

    fn mark(&self, index: usize, spot: &Spot) -> Mark {
        let at = self.place(index);
        let settled = self.land.settlement(at);
        let is_lane = settled.clearing > 0.0 || self.span_m <= 2.0;
        let trodden = (settled.trodden * f32::from(is_lane)).max(self.far_footpath(at));
        Mark {
            depth: (drawn_depth(spot, self.span_m as f32) * DEPTH_STEPS_PER_M) as i16,
            trodden: byte(trodden * f32::from(spot.depth < 0.0)),
            tilled: byte(settled.tilled),
        }
    }

    /// The flowers of a meadow about a place, though that be wet or steep itself.
    fn flowering<'w>(&self, wilds: &'w Wilds, at: DVec2, spot: &Spot, year: i32) -> Flowering<'w> {
        const DRY_DEPTH_M: f32 = -3.0;

        let dry = Spot {
            depth: spot.depth.min(DRY_DEPTH_M),
            ..*spot
        };
        wilds.flowering(at, &self.land.site_with(at, &dry, 0.0), year)
    }

    /// The cover of the whole tile.
    fn covers(
        &self,
        (wilds, tended): (&Wilds, &Tended),
        heights: &[f32],
        year: i32,
        spot_of: impl Fn(usize) -> Spot,
    ) -> Arc<[Cover]> {
        let sample_of = |x: usize, z: usize| (z * 2 + 1) * HEIGHTS_SIDE + x * 2 + 1;
        let mut blocks = HashMap::new();
        let cover_at = |index: usize| {
            let (x, z) = (index % COVER_SIDE, index / COVER_SIDE);
            let here = sample_of(x, z);
            let rise = |step: usize| heights[here + step] - heights[here - step];
            let slope =
                Vec2::new(rise(1), rise(HEIGHTS_SIDE)).length() / (2.0 * self.span_m as f32);
            let (at, spot) = (self.place(here), spot_of(here));
            let site = self.land.site_with(at, &spot, slope);
            let scar = self.land.scar_near(at);
            let cover = cover(wilds, at, &site, spot.flow, year);
            let settled = self.land.settlement(at);
            let is_meadow =
                !settled.is_worked() && cover.canopy < u8::MAX / 2 && site.depth < MEADOW_DEPTH_M;
            let drifts = (is_meadow && self.span_m <= WIDEST_FLOWERY_SPAN_M).then(|| {
                let first = sample_of(x - x % BLOCK_SIDE, z - z % BLOCK_SIDE);
                let flowers = || self.flowering(wilds, self.place(first), &spot_of(first), year);
                let flowering = blocks.entry(first).or_insert_with(flowers);
                flowering.at(at).map(packed_drift)
            });
            Cover {
                drifts: drifts.unwrap_or_default(),
                clearing: byte(settled.clearing),
                moor: byte(self.land.moor(at, &site)),
                grain: byte(f32::from(settled.crop == Some(Crop::Grain))),
                sinter: byte(settled.sinter),
                raw: scar.map_or(0, |scar| byte(tended.bareness(scar, at))),
                scar: scar.map_or(0, |scar| scar.kind as u8),
                talus: byte(self.land.talus(at, &site)),
                ..cover
            }
        };
        (0..COVER_SIDE * COVER_SIDE).map(cover_at).collect()
    }
}

/// `year` is that of the forest which the far ground stands in for.
pub fn sample_tile(wilds: &Wilds, tended: &Tended, key: TileKey, year: i32) -> Tile {
    let lattice = Lattice::new(&wilds.land, key);
    let spots: Vec<_> = (0..HEIGHTS_SIDE * HEIGHTS_SIDE)
        .map(|index| lattice.spot(index))
        .collect();
    let heights: Arc<[f32]> = spots.iter().map(drawn_height).collect();
    let marks = spots.iter().enumerate();
    let grounds = spots.iter().map(Spot::floor);
    Tile {
        key,
        year,
        cover: lattice.covers((wilds, tended), &heights, year, |index| spots[index]),
        heights,
        marks: marks
            .map(|(index, spot)| lattice.mark(index, spot))
            .collect(),
        lowest: grounds.fold(f32::MAX, f32::min),
        highest: spots.iter().map(Spot::surface).fold(f32::MIN, f32::max),
    }
}

/// The same as [`sample_tile`] gives for another year, and quicker, since the ground never changes.
pub fn renew_tile(wilds: &Wilds, tended: &Tended, tile: Tile, year: i32) -> Tile {
    let lattice = Lattice::new(&wilds.land, tile.key);
    Tile {
        year,
        cover: lattice.covers((wilds, tended), &tile.heights, year, |index| {
            lattice.spot(index)
        }),
        ..tile
    }
}

pub(super) fn sample_relief(land: &Land) -> Relief {
    /// A valley's floor is the lowest ground within this many cells.
    const VALLEY_CELLS: usize = 5;
    const BLURS: usize = 8;

    let heights = Grid::new(RELIEF_SIDE, |at| land.atlas.height.linear(at).max(0.0));
    let mut lowest = heights.clone();
    for _ in 0..VALLEY_CELLS {
        lowest = lowest.filtered(|here, around| around.into_iter().fold(here, f32::min));
    }
    Relief {
        heights,
        valley_floors: lowest.blurred(BLURS),
    }
}
