//! What lies on the ground of a square: its colour as one picture, and a mask for each layer.
//!
//! The soil is the game's own. Litter, rock and snow are plainer than its shaders draw them.

use super::ground::{Ground, share_of};
use crate::curve::{byte, mix, ramp, smoothstep};
use crate::dice::Dice;
use crate::exchange::gltf::{Image, Material};
use crate::exchange::plant::normal_map;
use crate::fields::Colour;
use crate::land::Land;
use crate::scene::ground::{CHUNK_M, HEIGHTS_SIDE, SPANS, Soil, Tile, TileKey};
use crate::stream::tile::sample_tile;
use crate::world::World;
use anyhow::Result;
use glam::{DVec2, IVec2, Vec2, Vec3};
use image::{GrayImage, ImageFormat, RgbaImage};
use rayon::prelude::*;
use std::sync::Arc;

/// Between the samples of soil.
const SPAN_M: f64 = CHUNK_M / SPANS as f64;
/// Noise moves each look at them by up to so much, which frays the edges between layers.
const FRAYING_M: f64 = 0.9;
const FINEST_TEXEL_M: f64 = 0.15;
const PICTURE_SIDES: [u32; 2] = [256, 4096];

/// From the top down. At each place they add up to 1.
pub const LAYERS: [&str; 8] = [
    "snow", "rock", "path", "litter", "grass", "stones", "sand", "earth",
];

/// Gives the soil at each height of a tile.
pub type Survey<'a> = &'a (dyn Fn(&Tile) -> Result<Vec<Soil>> + Sync);

#[derive(Clone, Copy, Default)]
struct Sample {
    soil: Soil,
    trodden: f32,
    /// How many crowns are over it.
    crowns: f32,
}

pub struct GroundCover<'a> {
    land: &'a Land,
    ground: &'a Ground,
    month: f32,
    warming_c: f32,
    /// The first sample's place in the world, in spans.
    first: IVec2,
    side: usize,
    samples: Vec<Sample>,
}

impl<'a> GroundCover<'a> {
    pub fn new(world: &'a World, ground: &'a Ground, month: f32, survey: Survey) -> Result<Self> {
        let square = ground.square;
        let first = (square.corner() / SPAN_M).as_ivec2();
        let side = (square.side_m() / SPAN_M) as usize + 3;
        let surveyed = |index: &IVec2| {
            let key = TileKey::around(index.as_dvec2() * CHUNK_M, 0);
            let tile = sample_tile(world.wilds(), world.tended(), key, world.year());
            Ok((*index, survey(&tile)?, tile.marks))
        };
        let chunks = square.cells(CHUNK_M, 2.0 * SPAN_M);
        let tiles: Vec<_> = chunks.par_iter().map(surveyed).collect::<Result<_>>()?;

        let mut cover = Self {
            land: world.land(),
            ground,
            month,
            warming_c: world.warming_c(),
            first,
            side,
            samples: vec![Sample::default(); side * side],
        };
        for (chunk, soils, marks) in tiles {
            for (index, soil) in soils.into_iter().enumerate() {
                let (x, z) = (index % (SPANS + 1), index / (SPANS + 1));
                let place = chunk * SPANS as i32 + IVec2::new(x as i32, z as i32);
                if let Some(sample) = cover.sample_mut(place) {
                    sample.soil = soil;
                    sample.trodden =
                        f32::from(marks[(z + 1) * HEIGHTS_SIDE + x + 1].trodden) / 255.0;
                }
            }
        }
        Ok(cover)
    }

    /// By its place in the world, in spans.
    fn sample_mut(&mut self, place: IVec2) -> Option<&mut Sample> {
        let at = place - self.first;
        let is_inside = at.min_element() >= 0 && at.max_element() < self.side as i32;
        is_inside.then(|| &mut self.samples[at.y as usize * self.side + at.x as usize])
    }

    pub fn add_crown(&mut self, at: DVec2, radius_m: f64) {
        let middle = (at / SPAN_M).round().as_ivec2();
        let reach = (radius_m / SPAN_M).ceil() as i32;
        for z in -reach..=reach {
            for x in -reach..=reach {
                let place = middle + IVec2::new(x, z);
                let outward = (place.as_dvec2() * SPAN_M).distance(at) / radius_m;
                if let Some(sample) = self.sample_mut(place) {
                    sample.crowns += smoothstep(1.0, 0.5, outward as f32);
                }
            }
        }
    }

    /// The linear colour at these shares of the square's sides, and how much it has of each layer.
    fn at(&self, share: Vec2) -> (Vec3, [f32; LAYERS.len()]) {
        const SNOW: Vec3 = Vec3::new(0.8, 0.83, 0.88);
        const SNOW_LIES_C: [f32; 2] = [1.5, -2.0];
        const LEAF_LITTER: Vec3 = Vec3::new(0.13, 0.08, 0.04);
        const MOSS: Vec3 = Vec3::new(0.055, 0.105, 0.022);
        const MOSSY: [f32; 2] = [0.1, 0.4];
        const SMOTHERING_CROWNS: [f32; 2] = [0.5, 1.6];
        const FERTILE_GRASS: [f32; 2] = [0.05, 0.4];
        const BARE: [f32; 2] = [0.35, 0.6];
        const BED_M: f32 = 1.5;
        const WEATHERED_BRIGHTNESS: f32 = 1.3;
        const TRODDEN: [f32; 2] = [0.15, 0.6];
        /// The widths of the noise's bumps.
        const PATCH_M: f64 = 7.0;
        const CLUMP_M: f64 = 1.3;
        const GRAIN_M: f64 = 0.35;

        let at = self.ground.square.place(share);
        let noise = |key, width_m: f64| Dice(key).smooth(at.x / width_m, at.y / width_m) - 0.5;
        let [patch, clump, grain] = [noise(0, PATCH_M), noise(1, CLUMP_M), noise(2, GRAIN_M)];
        let frayed = at + Vec2::new(clump, noise(3, CLUMP_M)).as_dvec2() * FRAYING_M;
        let Sample {
            soil,
            trodden,
            crowns,
        } = self.between_samples(frayed);
        let (height_m, depth_m) = self.ground.nearest(share);

        let now_c = self
            .land
            .climate
            .temperature_in(self.month, at.x, height_m.max(0.0));
        let rock = ramp(BARE, soil.bare_rock + clump * 0.3);
        let snow = ramp(SNOW_LIES_C, now_c + self.warming_c + patch) * f32::from(depth_m < 0.0);
        let snow = snow * (1.0 - rock * 0.5);
        let litter = ramp(SMOTHERING_CROWNS, crowns + patch) * ramp(FERTILE_GRASS, soil.grass);

        let bedrock = self.land.atlas.kind.bedrock();
        let bed = Dice(4).smooth(f64::from(height_m / BED_M + patch), 0.0) - 0.5;
        let stone = bedrock.colours[0].lerp(bedrock.colours[1], patch + 0.5)
            * (WEATHERED_BRIGHTNESS + bed * bedrock.bedding + clump);
        let floor = LEAF_LITTER.lerp(MOSS, ramp(MOSSY, patch + clump / 2.0));
        let bare = soil.colour.lerp(floor, litter).lerp(stone, rock);
        let roughness = mix(0.7, 0.2, soil.sand);
        let mottled = bare * (1.0 + (patch * 0.4 + clump * 0.5 + grain) * roughness);

        let mut uncovered = 1.0;
        let path = ramp(TRODDEN, trodden);
        let own = [
            snow,
            rock,
            path,
            litter,
            soil.grass,
            soil.stones,
            soil.sand,
            1.0,
        ];
        let layers = own.map(|cover| {
            let shown = cover * uncovered;
            uncovered -= shown;
            shown
        });
        (mottled.lerp(SNOW, snow), layers)
    }

    fn between_samples(&self, at: DVec2) -> Sample {
        let last = DVec2::splat((self.side - 2) as f64);
        let place = (at / SPAN_M - self.first.as_dvec2()).clamp(DVec2::ZERO, last);
        let first = place.y as usize * self.side + place.x as usize;
        let past = place.fract().as_vec2();
        let row = |first: usize| blended(self.samples[first], self.samples[first + 1], past.x);
        blended(row(first), row(first + self.side), past.y)
    }

    /// For the ground's mesh, with fine bumps that repeat.
    pub fn material(&self) -> Material {
        const BUMPS_M: f32 = 4.0;
        const BUMPS_SIDE: u32 = 256;
        const BUMPS_DEPTH: f32 = 0.012;

        let side_m = self.ground.square.side_m();
        let side = ((side_m / FINEST_TEXEL_M) as u32).next_power_of_two();
        let side = side.clamp(PICTURE_SIDES[0], PICTURE_SIDES[1]);
        let texel = |index: u32| {
            let middle = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5;
            let Colour([red, green, blue]) = Colour::of_light(self.at(middle / side as f32).0);
            [red, green, blue, u8::MAX]
        };
        let texels: Vec<_> = (0..side * side).into_par_iter().map(texel).collect();
        let colours = RgbaImage::from_raw(side, side, texels.into_flattened())
            .expect("there is a texel for each place");

        let height = |x: u32, y: u32| {
            let octave = |cells: i32| {
                let scale = cells as f32 / BUMPS_SIDE as f32;
                Dice(cells as u64).tiling(x as f32 * scale, y as f32 * scale, [cells; 2])
            };
            octave(24) + octave(64) / 2.0 + octave(128) / 4.0
        };
        let bumps = normal_map(BUMPS_SIDE, BUMPS_DEPTH, height);
        let image = |name: &str, texels| Image::new(name.to_owned(), texels, ImageFormat::Jpeg);
        Material {
            colour_map: Some(image("ground", colours).into()),
            normal_map: Some(Arc::new(image("ground-bumps", bumps).tiling(true))),
            normal_repeats: side_m as f32 / BUMPS_M,
            roughness: 1.0,
            ..Material::plain("ground", Vec3::ONE)
        }
    }

    /// One for each of the [`LAYERS`], and then where the water is. They lie as the heights do.
    pub fn masks(&self) -> Vec<(&'static str, GrayImage)> {
        let side = self.ground.side;
        let shares = |index| self.at(share_of(index, side)).1.map(byte);
        let layers: Vec<_> = (0..side * side).into_par_iter().map(shares).collect();
        let mask = |value: &dyn Fn(usize) -> u8| {
            GrayImage::from_raw(
                side as u32,
                side as u32,
                (0..side * side).map(value).collect(),
            )
            .expect("there is a value for each height")
        };
        let is_wet = |index| self.ground.nearest(share_of(index, side)).1 > 0.0;
        let water = ("water", mask(&|index| u8::MAX * u8::from(is_wet(index))));
        let of_layer = |(layer, name)| (name, mask(&|index| layers[index][layer]));
        LAYERS
            .into_iter()
            .enumerate()
            .map(of_layer)
            .chain([water])
            .collect()
    }
}

fn blended(from: Sample, to: Sample, share: f32) -> Sample {
    let between = |value: fn(&Sample) -> f32| mix(value(&from), value(&to), share);
    Sample {
        soil: Soil {
            colour: from.soil.colour.lerp(to.soil.colour, share),
            grass: between(|sample| sample.soil.grass),
            bare_rock: between(|sample| sample.soil.bare_rock),
            stones: between(|sample| sample.soil.stones),
            sand: between(|sample| sample.soil.sand),
        },
        trodden: between(|sample| sample.trodden),
        crowns: between(|sample| sample.crowns),
    }
}
