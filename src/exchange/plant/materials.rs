//! The materials of one species in one season. Each is painted when it is first asked for.

use super::surface::Surface;
use super::{cutout, maps};
use crate::botany::life::Phenology;
use crate::botany::paint::{self, BARK_SIDE, Region};
use crate::botany::species::{Habit, Species};
use crate::curve::byte;
use crate::exchange::engine::Engine;
use crate::exchange::gltf::{Alpha, Image, Material};
use crate::fields::Colour;
use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbaImage};
use std::sync::{Arc, OnceLock};

/// Of the smallest picture, in texels.
const LEAST_SIDE: u32 = 32;
/// The share of a leaf's light that comes through it, at a `translucency` of 1.
const MOST_TRANSLUCENCY: f32 = 0.45;
const PETAL_TRANSLUCENCY: f32 = 0.3;

/// How a plant is to be written.
#[derive(Clone, Copy)]
pub struct Style {
    pub engine: Engine,
    /// Of the leaves' and the bark's pictures. The others are in proportion.
    pub texture_side: u32,
    /// Whether to leave out the maps that do least, and keep bark as JPEG.
    pub is_compact: bool,
}

impl Style {
    /// Whether each thin surface is two, back to back. A path tracer does better with one.
    pub fn has_paired_faces(self) -> bool {
        self.engine != Engine::Blender
    }
}

/// A picture's place in a material.
#[derive(Clone, Copy)]
pub enum Map {
    Colour,
    Normal,
    Roughness,
}

pub struct Materials {
    pub season: Phenology,
    pub style: Style,
    /// With the season's colours.
    species: Species,
    /// What its images' names begin with.
    prefix: String,
    made: [OnceLock<Arc<Material>>; Surface::COUNT],
    /// Its alpha is height.
    bark: OnceLock<RgbaImage>,
    palette: OnceLock<RgbaImage>,
}

impl Materials {
    pub fn new(species: &Species, season: Phenology, style: Style, prefix: &str) -> Self {
        Self {
            season,
            style,
            species: in_season(species, season),
            prefix: prefix.to_owned(),
            made: Default::default(),
            bark: OnceLock::new(),
            palette: OnceLock::new(),
        }
    }

    pub(super) fn of(&self, surface: Surface) -> &Arc<Material> {
        self.made[surface as usize].get_or_init(|| {
            Arc::new(match surface.region() {
                _ if surface == Surface::Stalks => Material {
                    is_two_sided: true,
                    ..Material::plain(surface.name(), Vec3::ONE)
                },
                Some(region) => self.organ(surface, region),
                None => self.wood(surface),
            })
        })
    }

    /// Of a region's picture.
    pub(super) fn side_of(&self, region: Region) -> u32 {
        (self.style.texture_side * region.side() / Region::LEAF.side()).max(LEAST_SIDE)
    }

    /// The linear colour of a place on the sheet's palette.
    pub(super) fn swatch(&self, uv: Vec2) -> Vec3 {
        let side = Region::PALETTE.side();
        let paint = || maps::square(paint::picture(&self.species, Region::PALETTE, side));
        let at = (Region::PALETTE.uv_alone(uv, side) * side as f32).as_uvec2();
        let texel = self.palette.get_or_init(paint)[(at.x.min(side - 1), at.y.min(side - 1))];
        lifted(maps::light_of(texel.0))
    }

    /// `format` is what it has where size matters.
    pub(super) fn image(
        &self,
        subject: &str,
        map: Map,
        texels: RgbaImage,
        format: ImageFormat,
    ) -> Image {
        let (word, unreal_suffix) = match map {
            Map::Colour => ("colour", "BC"),
            Map::Normal => ("normal", "N"),
            Map::Roughness => ("roughness", "ORM"),
        };
        let stem = format!("{}_{}", self.prefix, subject.replace(' ', "_"));
        let name = match self.style.engine {
            Engine::Unreal => format!("T_{stem}_{unreal_suffix}"),
            _ => format!("{stem}_{word}"),
        };
        match self.style.is_compact {
            true => Image::new(name, maps::posterised(texels), format),
            false => Image::new(name, texels, ImageFormat::Png),
        }
    }

    fn wood(&self, surface: Surface) -> Material {
        /// From the lowest bark to the highest, against its picture's side.
        const DEPTH: f32 = 0.026;
        /// In a furrow, and on a ridge.
        const ROUGHNESS: [f32; 2] = [1.0, 0.7];
        const YOUNG_ROUGHNESS: f32 = 0.7;
        const DEAD_COLOUR: Vec3 = Vec3::new(0.2, 0.18, 0.15);
        const DEAD_TINT_SHARE: f32 = 0.6;

        let name = surface.name();
        if surface == Surface::YoungWood {
            return Material {
                roughness: YOUNG_ROUGHNESS,
                ..Material::plain(name, lifted(self.species.bark.young_colour.linear()))
            };
        }
        let bark = self.bark();
        let image = |map, texels| {
            let image = self.image(name, map, texels, ImageFormat::Jpeg);
            Some(Arc::new(image.tiling(true)))
        };
        let mean = maps::brightness(maps::mean_light(bark)).max(f32::EPSILON);
        let weathering = DEAD_TINT_SHARE * f32::from(surface == Surface::DeadWood);
        let mut colours = maps::recoloured(bark, |light| {
            lifted(light.lerp(DEAD_COLOUR * maps::brightness(light) / mean, weathering))
        });
        colours.pixels_mut().for_each(|texel| texel[3] = u8::MAX);

        let height = |x, y| maps::alpha(bark, x, y);
        let mut material = Material {
            colour_map: image(Map::Colour, colours),
            ..Material::plain(name, Vec3::ONE)
        };
        material.normal_map = match surface {
            Surface::DeadWood => self.of(Surface::Bark).normal_map.clone(),
            _ => image(Map::Normal, maps::normal_map(bark.width(), DEPTH, height)),
        };
        if !self.style.is_compact && surface == Surface::Bark {
            let roughness = maps::roughness_map(bark.width(), ROUGHNESS, height);
            material.roughness_map = image(Map::Roughness, roughness);
            material.roughness = 1.0;
        }
        material
    }

    fn bark(&self) -> &RgbaImage {
        self.bark.get_or_init(|| {
            let side = self.style.texture_side;
            let painted_side = side.max(BARK_SIDE);
            let mut mips = paint::bark_mips(&self.species, painted_side);
            maps::square(mips.swap_remove((painted_side / side).ilog2() as usize))
        })
    }

    fn organ(&self, surface: Surface, region: Region) -> Material {
        /// Of veins and folds, against the picture's side.
        const DEPTH: f32 = 0.004;
        /// Of what is dark in the picture, which is the blade, and of what is pale.
        const ROUGHNESS: [f32; 2] = [0.55, 0.9];
        /// Against the mean, the brightness that counts as the highest.
        const PALEST: f32 = 2.0;
        /// Few engines let light through a leaf, so its colour carries some of that.
        const GAIN_PER_TRANSLUCENCY: f32 = 1.6;

        let name = surface.name();
        let picture = maps::square(paint::picture(&self.species, region, self.side_of(region)));
        let image = |map, texels| Some(Arc::new(self.image(name, map, texels, ImageFormat::Png)));
        let (translucency, gain) = if surface.is_leaf() {
            let translucency = self.species.leaf.translucency * MOST_TRANSLUCENCY;
            (translucency, 1.0 + translucency * GAIN_PER_TRANSLUCENCY)
        } else {
            (PETAL_TRANSLUCENCY * f32::from(surface.is_petal()), 1.0)
        };
        let mut colours = maps::recoloured(&picture, |light| lifted(light * gain));
        let alpha = match surface {
            Surface::Fruit => Alpha::Opaque,
            // From afar they are a haze, which no cutoff can give.
            Surface::BareTwigs => Alpha::Blended,
            _ => Alpha::Masked(cutout::make_lasting(&mut colours)),
        };
        let mut material = Material {
            colour_map: image(Map::Colour, colours),
            alpha,
            is_two_sided: !(surface.is_thin() && self.style.has_paired_faces()),
            translucency,
            ..Material::plain(name, Vec3::ONE)
        };
        if surface.is_leaf() && !self.style.is_compact {
            let palest = maps::brightness(maps::mean_light(&picture)).max(f32::EPSILON) * PALEST;
            let height =
                |x, y| (maps::brightness(maps::light_of(picture[(x, y)].0)) / palest).min(1.0);
            let side = picture.width();
            material.normal_map = image(Map::Normal, maps::normal_map(side, DEPTH, height));
            material.roughness_map =
                image(Map::Roughness, maps::roughness_map(side, ROUGHNESS, height));
            material.roughness = 1.0;
        }
        material
    }
}

/// The game's exposure opens up for dark needles and bark. An engine's is fixed, and would show
/// them as black, so the darkest colours are raised and keep their hue.
fn lifted(light: Vec3) -> Vec3 {
    const DARKEST: f32 = 0.09;
    /// Keeps the darkest cracks dark.
    const MOST_GAIN: f32 = 3.0;

    let strongest = light.max_element().max(f32::EPSILON);
    light * (strongest.hypot(DARKEST) / strongest).min(MOST_GAIN)
}

/// The season's colours are painted in, where the game's shaders lay them over the summer's.
fn in_season(species: &Species, season: Phenology) -> Species {
    let mut species = species.clone();
    let leaf = &mut species.leaf;
    let blend = |from: Colour, to: Colour, share: f32| {
        Colour(
            from.encoded()
                .lerp(to.encoded(), share)
                .to_array()
                .map(byte),
        )
    };
    let fresh = blend(leaf.colour, leaf.spring_colour, season.fresh);
    leaf.colour = blend(fresh, leaf.autumn_colour, season.autumn);
    leaf.dye = leaf.dye.max(season.fresh).max(season.autumn);
    if species.foliage.habit == Habit::DiesBack {
        let bark = &mut species.bark;
        bark.young_colour = blend(bark.young_colour, leaf.autumn_colour, season.autumn);
    }
    species
}
