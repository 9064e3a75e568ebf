//! Draws a map: a layer's colour, then hillshading, and last the water.

use super::area::{Area, ground_at, survey};
use super::chart::Sheet;
use super::palette::{self, Legend, biome_colour};
use crate::curve::{byte, smoothstep};
use crate::ecology::{Canopy, Storey, Wilds};
use crate::game::journal::Survey;
use crate::land::biome::Biome;
use crate::land::chart::{colour_ramp, relief_tints};
use crate::land::{Land, LandKind, Site, Spot};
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
    Forest,
    Diversity,
    Soil,
}

impl Layer {
    pub const ALL: [Self; 7] = [
        Self::Relief,
        Self::Forest,
        Self::Diversity,
        Self::Biome,
        Self::Temperature,
        Self::Rain,
        Self::Soil,
    ];

    /// Whether a picture of it is the same in every year.
    pub fn is_timeless(self, area: Area, side: usize) -> bool {
        self == Self::Relief && woods_opacity(area, side) == 0.0
    }

    /// The pixels of a square in a year, row by row. The nearer the map, the more it shows of
    /// woods, paths and houses.
    pub fn draw(self, wilds: &Wilds, year: i32, area: Area, side: usize) -> Vec<[u8; 4]> {
        self.draw_surveyed(wilds, year, (area, side), None)
    }

    /// The same, with the relief left blank outside a survey.
    pub fn draw_surveyed(
        self,
        wilds: &Wilds,
        year: i32,
        (area, side): (Area, usize),
        surveyed: Option<&Survey>,
    ) -> Vec<[u8; 4]> {
        let pixel_m = (area.size_m / side as f64) as f32;
        let woods_opacity = woods_opacity(area, side);
        let pixels = survey(wilds, area, side).map(|(at, spot, site)| {
            let ground = match spot.depth > 0.0 {
                true => palette::FRESH_WATER,
                false => self.colour(wilds, year, at, &site, woods_opacity),
            };
            (
                with_water(ground * hillshade(&wilds.land, at), at, &spot, pixel_m),
                spot,
            )
        });
        let (mut colours, spots): (Vec<_>, Vec<_>) = pixels.unzip();
        if self == Self::Relief {
            Sheet {
                spots: &spots,
                area,
                side,
            }
            .ink(&mut colours, surveyed);
        }
        colours.into_iter().map(opaque).collect()
    }

    /// `usual` is the site in the land's own climate.
    fn colour(self, wilds: &Wilds, year: i32, at: DVec2, usual: &Site, woods_opacity: f32) -> Vec3 {
        let climate = wilds.climate(year);
        let site = climate.at(usual);
        match self {
            Self::Relief if woods_opacity > 0.0 => {
                let cover = wilds.canopy(at, usual, year).cover;
                let bare_earth = biome_colour(Biome::Savanna) * TRODDEN_BRIGHTNESS;
                colour_ramp(&relief_tints(wilds.land.atlas.kind), site.height_m)
                    .lerp(palette::WOODS, cover * woods_opacity)
                    .lerp(bare_earth, wilds.land.settlement(at).trodden)
            }
            Self::Relief => colour_ramp(&relief_tints(wilds.land.atlas.kind), site.height_m),
            Self::Biome => biome_colour(Biome::of(&site)),
            Self::Temperature => colour_ramp(&palette::TEMPERATURE_SCALE_C, site.temperature),
            Self::Rain => {
                let rain_mm = climate.rain_mm(wilds.land.atlas.rain.linear(at));
                colour_ramp(&palette::RAIN_SCALE_MM, rain_mm)
            }
            Self::Forest => forest_colour(&wilds.canopy(at, usual, year)),
            Self::Diversity => {
                colour_ramp(&palette::DIVERSITY_SCALE, richness(wilds, year, at, &site))
            }
            Self::Soil => soil_colour(&site),
        }
    }

    /// What it shows at a place on land, for those who cannot tell its colours apart. The other
    /// layers show what is said of every place.
    pub fn in_words(self, wilds: &Wilds, year: i32, at: DVec2) -> Option<String> {
        let usual = Some(wilds.land.site(at)).filter(|site| site.depth <= 0.0)?;
        let site = wilds.climate(year).at(&usual);
        match self {
            Self::Relief | Self::Biome | Self::Temperature | Self::Rain => None,
            Self::Forest => Some(forest_in_words(&wilds.canopy(at, &usual, year)).to_owned()),
            Self::Diversity => Some(format!("{:.0} species", richness(wilds, year, at, &site))),
            Self::Soil => Some(soil_in_words(&site)),
        }
    }

    pub fn legend(self, land: LandKind) -> Legend {
        let scale = |heading, stops: &[(f32, Vec3)], unit: &str| {
            let entries = stops.iter().rev();
            Legend::new(
                heading,
                entries.map(|&(value, colour)| (format!("{value} {unit}"), colour)),
            )
        };
        match self {
            Self::Relief => scale("Height", &relief_tints(land), "m"),
            Self::Biome => Legend::new(
                "Biomes",
                Biome::ALL.map(|biome| (biome.name(), biome_colour(biome))),
            ),
            Self::Temperature => scale("Yearly mean", &palette::TEMPERATURE_SCALE_C, "°C"),
            Self::Rain => scale("Rain in a year", &palette::RAIN_SCALE_MM, "mm"),
            Self::Forest => Legend::new(
                "Forest",
                [
                    ("evergreen", palette::EVERGREEN),
                    ("deciduous", palette::BROADLEAF),
                    ("open land", palette::OPEN_LAND),
                    ("burnt", palette::BURNT),
                    ("blown down", palette::THROWN),
                ],
            ),
            Self::Diversity => scale("Diversity", &palette::DIVERSITY_SCALE, "species"),
            Self::Soil => {
                let soils = palette::SOILS.map(|(_, colour, name)| (name, colour));
                Legend::new(
                    "Soil",
                    soils.into_iter().rev().chain([("rock", palette::ROCK)]),
                )
            }
        }
    }
}

fn opaque(colour: Vec3) -> [u8; 4] {
    colour.extend(1.0).to_array().map(byte)
}

/// The whole of a land that has no plants yet, in the colours of its biomes and its heights.
pub fn draw_countries(land: &Land, side: usize) -> Vec<[u8; 4]> {
    const BIOME_OPACITY: f32 = 0.55;
    const USUAL_WETNESS: f32 = 0.3;

    let pixel_m = (Area::WORLD.size_m / side as f64) as f32;
    let pixels = (0..side * side).into_par_iter().map(|pixel| {
        let at = Area::WORLD.place(pixel, side);
        let (spot, site) = ground_at(land, at);
        let country = Site {
            rain_mm: land.atlas.rain.linear(at),
            wetness: USUAL_WETNESS,
            ..site
        };
        let relief = colour_ramp(&relief_tints(land.atlas.kind), site.height_m);
        let ground =
            relief.lerp(biome_colour(Biome::of(&country)), BIOME_OPACITY) * hillshade(land, at);
        opaque(with_water(ground, at, &spot, pixel_m))
    });
    pixels.collect()
}

fn woods_opacity(area: Area, side: usize) -> f32 {
    let pixel_m = (area.size_m / side as f64) as f32;
    smoothstep(NO_DETAIL_PIXEL_M, FULL_DETAIL_PIXEL_M, pixel_m) * WOODS_OPACITY
}

fn forest_colour(canopy: &Canopy) -> Vec3 {
    let trees = palette::EVERGREEN.lerp(palette::BROADLEAF, canopy.deciduous);
    palette::OPEN_LAND
        .lerp(trees, canopy.cover.sqrt())
        .lerp(palette::BURNT, canopy.burnt)
        .lerp(palette::THROWN, canopy.thrown)
}

fn forest_in_words(canopy: &Canopy) -> &'static str {
    /// The least of each that shows on the map.
    const FRESH_MARK: f32 = 0.2;
    const WOODED: f32 = 0.1;
    /// Each kind has at least this share of a mixed wood.
    const MIXED: f32 = 0.3;

    if canopy.burnt > FRESH_MARK {
        "burnt forest"
    } else if canopy.thrown > FRESH_MARK {
        "forest blown down"
    } else if canopy.cover < WOODED {
        "open land"
    } else if canopy.deciduous < MIXED {
        "evergreen forest"
    } else if canopy.deciduous > 1.0 - MIXED {
        "deciduous forest"
    } else {
        "mixed forest"
    }
}

/// How many rooted species grow at a place. One that is scarce there counts for less than one.
fn richness(wilds: &Wilds, year: i32, at: DVec2, site: &Site) -> f32 {
    const AMPLE: f32 = 0.4;

    let around = wilds.neighbourhood(at, year);
    let plants = Storey::ALL
        .into_iter()
        .flat_map(|storey| around.suited(storey, site));
    let is_of_a_native = |species: usize| species < wilds.natives;
    plants
        .filter(|plant| plant.present.population.lineage == 0 || !is_of_a_native(plant.species))
        .filter(|plant| wilds.species[plant.species].habitat.water_depth == 0.0)
        .map(|plant| (plant.present.stocking * plant.fit() / AMPLE).min(1.0))
        .sum()
}

/// By the water that it holds, where the ground is gentle enough to keep any.
fn soil_colour(site: &Site) -> Vec3 {
    let scale = palette::SOILS.map(|(moisture, colour, _)| (moisture, colour));
    colour_ramp(&scale, site.moisture()).lerp(palette::ROCK, rockiness(site))
}

fn soil_in_words(site: &Site) -> String {
    let off = |moisture: f32| (moisture - site.moisture()).abs();
    let nearest = (palette::SOILS.iter()).min_by(|one, other| off(one.0).total_cmp(&off(other.0)));
    match nearest.filter(|_| rockiness(site) < 0.5) {
        Some((_, _, name)) => format!("{name} soil"),
        None => "bare rock".to_owned(),
    }
}

fn rockiness(site: &Site) -> f32 {
    const BARE_SLOPE: [f32; 2] = [0.55, 0.95];

    smoothstep(BARE_SLOPE[0], BARE_SLOPE[1], site.slope)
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

fn with_water(ground: Vec3, at: DVec2, spot: &Spot, pixel_m: f32) -> Vec3 {
    /// Shallows fade into the open sea this near to the world's edge.
    const FADING_M: f32 = 2500.0;

    let is_wet = spot.depth > 0.0;
    if is_wet && spot.is_salt() {
        let to_edge_m = Area::WORLD.size_m / 2.0 - (at - Area::WORLD.middle).abs().max_element();
        let [.., (_, open_sea)] = palette::SEA_DEPTH_SCALE_M;
        return colour_ramp(&palette::SEA_DEPTH_SCALE_M, spot.depth)
            .lerp(open_sea, smoothstep(FADING_M, 0.0, to_edge_m as f32));
    }
    ground.lerp(
        palette::FRESH_WATER,
        river_opacity(spot, pixel_m).max(is_wet.into()),
    )
}

pub(super) fn river_opacity(spot: &Spot, pixel_m: f32) -> f32 {
    let spread_m = pixel_m.min(RIVER_SPREAD_PIXEL_LIMIT_M) * RIVER_SPREAD_PIXELS;
    spot.river.map_or(0.0, |(half_width, edge_m)| {
        let opacity = (BROOK_OPACITY + half_width / OPAQUE_HALF_WIDTH_M).min(1.0);
        smoothstep(spread_m, 0.0, edge_m) * opacity
    })
}
