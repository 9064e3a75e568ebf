//! Draws a map: a layer's colour, then a species' range, hillshading, and last the water.

use super::area::{Area, survey};
use super::palette::{self, biome_colour};
use crate::botany::species::Species;
use crate::curve::{byte, smoothstep};
use crate::ecology::{Wilds, niche};
use crate::land::biome::Biome;
use crate::land::chart::{RELIEF_TINTS, colour_ramp};
use crate::land::{Land, Site, Spot};
use glam::{DVec2, Vec2, Vec3};
use rayon::prelude::*;

/// Woods, paths and houses fade in between these sizes of a pixel.
const NO_DETAIL_PIXEL_M: f32 = 60.0;
const FULL_DETAIL_PIXEL_M: f32 = 20.0;
const WOODS_OPACITY: f32 = 0.6;
/// Paths and houses have the savanna's colour, at this brightness.
const TRODDEN_BRIGHTNESS: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layer {
    #[default]
    Relief,
    Biome,
    Temperature,
    Rain,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Relief, Self::Biome, Self::Temperature, Self::Rain];

    /// The pixels of the whole world row by row, with the range of a species laid over them.
    pub fn draw(self, wilds: &Wilds, range_of: Option<&Species>, side: usize) -> Vec<[u8; 4]> {
        self.draw_area(wilds, range_of, Area::WORLD, side)
    }

    /// The nearer the map, the more it shows of woods, paths and houses.
    pub fn draw_area(
        self,
        wilds: &Wilds,
        range_of: Option<&Species>,
        area: Area,
        side: usize,
    ) -> Vec<[u8; 4]> {
        let pixel_m = (area.size_m / side as f64) as f32;
        let woods_opacity =
            smoothstep(NO_DETAIL_PIXEL_M, FULL_DETAIL_PIXEL_M, pixel_m) * WOODS_OPACITY;
        let pixels = survey(wilds, area, side).map(|(at, spot, site)| {
            let fit = range_of.map_or(0.0, |species| niche::fit(species, &site));
            let range_opacity = smoothstep(0.0, palette::JUST_LIVES_FIT, fit);
            let ground = self
                .colour(wilds, at, &site, woods_opacity)
                .lerp(colour_ramp(&palette::FIT_SCALE, fit), range_opacity);
            let shaded = ground * hillshade(&wilds.land, at);
            let colour = with_water(shaded, &spot, fit, pixel_m);
            colour.extend(1.0).to_array().map(byte)
        });
        pixels.collect()
    }

    fn colour(self, wilds: &Wilds, at: DVec2, site: &Site, woods_opacity: f32) -> Vec3 {
        match self {
            Self::Relief if woods_opacity > 0.0 => {
                let cover = wilds.canopy(at, site, 0).cover;
                let bare_earth = biome_colour(Biome::Savanna) * TRODDEN_BRIGHTNESS;
                colour_ramp(&RELIEF_TINTS, site.height_m)
                    .lerp(palette::WOODS, cover * woods_opacity)
                    .lerp(bare_earth, wilds.land.settlement(at).trodden)
            }
            Self::Relief => colour_ramp(&RELIEF_TINTS, site.height_m),
            Self::Biome => biome_colour(Biome::of(site)),
            Self::Temperature => colour_ramp(&palette::TEMPERATURE_SCALE_C, site.temperature),
            Self::Rain => colour_ramp(&palette::RAIN_SCALE_MM, wilds.land.atlas.rain.linear(at)),
        }
    }

    /// A heading, and what each colour stands for.
    pub fn legend(self) -> (&'static str, Vec<(String, Vec3)>) {
        let scale = |stops: &[(f32, Vec3)], unit: &str| {
            stops
                .iter()
                .rev()
                .map(|&(value, colour)| (format!("{value} {unit}"), colour))
                .collect()
        };
        match self {
            Self::Relief => ("Height", scale(&RELIEF_TINTS, "m")),
            Self::Biome => {
                let entries =
                    Biome::ALL.map(|biome| (biome.name().to_owned(), biome_colour(biome)));
                ("Biomes", entries.into())
            }
            Self::Temperature => ("Yearly mean", scale(&palette::TEMPERATURE_SCALE_C, "°C")),
            Self::Rain => ("Rain in a year", scale(&palette::RAIN_SCALE_MM, "mm")),
        }
    }
}

/// What the colours of a species' range stand for.
pub fn range_legend() -> Vec<(String, Vec3)> {
    vec![
        ("thrives".to_owned(), palette::THRIVES),
        ("just lives".to_owned(), palette::JUST_LIVES),
    ]
}

const SLOPE_EXAGGERATION: f32 = 2.5;
/// The most that a slope is lightened or darkened by.
const HILLSHADE_STRENGTH: f32 = 0.32;

/// The brightness of the ground, lit from the top left of the map.
fn hillshade(land: &Land, at: DVec2) -> f32 {
    let lit = land.atlas.height.gradient(at).perp_dot(Vec2::ONE) * -SLOPE_EXAGGERATION;
    1.0 + HILLSHADE_STRENGTH * lit / (1.0 + lit.abs())
}

/// Rivers are drawn wider than they are, by this share of a pixel of up to this size.
const RIVER_SPREAD_PIXELS: f32 = 0.9;
const RIVER_SPREAD_PIXEL_LIMIT_M: f32 = 50.0;
/// The narrowest brook has this opacity, and gains 1 with this much half-width.
const BROOK_OPACITY: f32 = 0.3;
const OPAQUE_HALF_WIDTH_M: f32 = 6.0;

/// The range of a species shows through fresh water, as far as the water fits it.
fn with_water(ground: Vec3, spot: &Spot, fit: f32, pixel_m: f32) -> Vec3 {
    let is_wet = spot.depth > 0.0;
    if is_wet && spot.is_salt() {
        return colour_ramp(&palette::SEA_DEPTH_SCALE_M, spot.depth);
    }
    let spread_m = pixel_m.min(RIVER_SPREAD_PIXEL_LIMIT_M) * RIVER_SPREAD_PIXELS;
    let river = spot.river.map_or(0.0, |(half_width, edge_m)| {
        let opacity = (BROOK_OPACITY + half_width / OPAQUE_HALF_WIDTH_M).min(1.0);
        smoothstep(spread_m, 0.0, edge_m) * opacity
    });
    let wet = f32::from(is_wet);
    ground.lerp(
        palette::FRESH_WATER,
        (river + wet).min(1.0) * (1.0 - fit * wet),
    )
}
