//! Maps of the world, with north up.

use crate::botany::species::Species;
use crate::curve::{byte, smoothstep};
use crate::ecology::{Wilds, niche};
use crate::land::biome::Biome;
use crate::land::chart::{RELIEF_TINTS, graded};
use crate::land::{Site, WORLD_M};
use glam::{DVec2, Vec3};
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layer {
    #[default]
    Relief,
    Biome,
    Temperature,
    Rain,
}

// Colours are encoded as sRGB.
const fn rgb(hex: u32) -> Vec3 {
    Vec3::new(
        (hex >> 16) as f32 / 255.0,
        (hex >> 8 & 255) as f32 / 255.0,
        (hex & 255) as f32 / 255.0,
    )
}

const BIOMES: [Vec3; 8] = [
    rgb(0xd5d8cf),
    rgb(0x4f7f6f),
    rgb(0x74a058),
    rgb(0xcacb84),
    rgb(0xedd2a0),
    rgb(0xd0a558),
    rgb(0x2a6a3a),
    rgb(0x7ec2b4),
];
const TEMPERATURES: [(f32, Vec3); 5] = [
    (-10.0, rgb(0x4a5fa5)),
    (0.0, rgb(0x9cc3dc)),
    (10.0, rgb(0xf2eec6)),
    (20.0, rgb(0xeda463)),
    (30.0, rgb(0xb23f32)),
];
const RAINS: [(f32, Vec3); 5] = [
    (0.0, rgb(0xc0955a)),
    (500.0, rgb(0xeee2b8)),
    (1000.0, rgb(0xa9d0b0)),
    (2000.0, rgb(0x4d9ba3)),
    (3000.0, rgb(0x27508a)),
];
const RANGE: [(f32, Vec3); 2] = [(0.3, rgb(0xc993c2)), (1.0, rgb(0x722a78))];
const SEA: [(f32, Vec3); 3] = [
    (0.0, rgb(0xb9d6d6)),
    (25.0, rgb(0x9dc2cc)),
    (120.0, rgb(0x88b0c2)),
];
const FRESH: Vec3 = rgb(0x4d86b0);

const WOODS: Vec3 = rgb(0x4f7d4a);

/// A square of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub middle: DVec2,
    pub size_m: f64,
}

impl Area {
    pub const WORLD: Self = Self {
        middle: DVec2::splat(WORLD_M / 2.0),
        size_m: WORLD_M,
    };

    /// The place at the middle of a pixel.
    fn place(self, pixel: usize, side: usize) -> DVec2 {
        let cell = DVec2::new((side - 1 - pixel / side) as f64, (pixel % side) as f64);
        self.middle - self.size_m / 2.0 + (cell + 0.5) * self.size_m / side as f64
    }
}

/// The site at each pixel of a map `side` pixels wide, with the slope of the atlas.
pub fn survey(
    wilds: &Wilds,
    area: Area,
    side: usize,
) -> impl IndexedParallelIterator<Item = (DVec2, crate::land::Spot, Site)> {
    (0..side * side).into_par_iter().map(move |pixel| {
        let (land, at) = (&wilds.land, area.place(pixel, side));
        let spot = land.spot(at);
        (
            at,
            spot,
            land.site_with(at, &spot, land.atlas.height.gradient(at).length()),
        )
    })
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
        let woods = smoothstep(60.0, 20.0, pixel_m) * 0.6;
        let pixels = survey(wilds, area, side).map(|(at, spot, site)| {
            let mut colour = match self {
                Self::Relief if woods > 0.0 => {
                    let (cover, settled) =
                        (wilds.canopy(at, &site, 0).cover, wilds.land.settlement(at));
                    graded(&RELIEF_TINTS, site.height_m)
                        .lerp(WOODS, cover * woods)
                        .lerp(BIOMES[5] * 0.7, settled.trodden)
                }
                Self::Relief => graded(&RELIEF_TINTS, site.height_m),
                Self::Biome => BIOMES[Biome::of(&site) as usize],
                Self::Temperature => graded(&TEMPERATURES, site.temperature),
                Self::Rain => graded(&RAINS, wilds.land.atlas.rain.linear(at)),
            };
            let fit = range_of.map_or(0.0, |species| niche::fit(species, &site));
            colour = colour.lerp(graded(&RANGE, fit), smoothstep(0.0, 0.3, fit));
            let lit = wilds
                .land
                .atlas
                .height
                .gradient(at)
                .perp_dot(glam::Vec2::ONE)
                * -2.5;
            colour *= 1.0 + 0.32 * lit / (1.0 + lit.abs());
            // Rivers are drawn wider than they are.
            let river = spot.river.map_or(0.0, |(half_width, edge_m)| {
                smoothstep(pixel_m.min(50.0) * 0.9, 0.0, edge_m) * (0.3 + half_width / 6.0).min(1.0)
            });
            colour = match spot.depth > 0.0 {
                true if spot.is_salt() => graded(&SEA, spot.depth),
                is_wet => colour.lerp(
                    FRESH,
                    (river + f32::from(is_wet)).min(1.0) * (1.0 - fit * f32::from(is_wet)),
                ),
            };
            colour.extend(1.0).to_array().map(byte)
        });
        pixels.collect()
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
            Self::Biome => (
                "Biomes",
                Biome::ALL
                    .iter()
                    .map(|biome| biome.name().to_owned())
                    .zip(BIOMES)
                    .collect(),
            ),
            Self::Temperature => ("Yearly mean", scale(&TEMPERATURES, "°C")),
            Self::Rain => ("Rain in a year", scale(&RAINS, "mm")),
        }
    }
}

/// What the colours of a species' range stand for.
pub fn range_legend() -> Vec<(String, Vec3)> {
    vec![
        ("thrives".to_owned(), RANGE[1].1),
        ("just lives".to_owned(), RANGE[0].1),
    ]
}

/// The share of the world that is land, and the share of the land in each biome.
pub fn shares(wilds: &Wilds) -> (f32, [f32; Biome::ALL.len()]) {
    const SIDE: usize = 400;
    let biomes: Vec<_> = survey(wilds, Area::WORLD, SIDE)
        .filter(|(_, spot, _)| spot.depth <= 0.0)
        .map(|(.., site)| Biome::of(&site))
        .collect();
    let share = |biome| {
        biomes.iter().filter(|&&found| found == biome).count() as f32 / biomes.len().max(1) as f32
    };
    (
        biomes.len() as f32 / (SIDE * SIDE) as f32,
        Biome::ALL.map(share),
    )
}
