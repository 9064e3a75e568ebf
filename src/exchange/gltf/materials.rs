//! The materials of an exported plant, and the images that they use.

use super::buffer::Buffer;
use crate::botany::life::Phenology;
use crate::botany::mesh::{Part, Vertex};
use crate::botany::paint::{self, BARK_SIDE, SHEET};
use crate::botany::species::Species;
use crate::curve::byte;
use crate::fields::Colour;
use anyhow::Result;
use glam::Vec3;
use serde_json::{Value, json};

// The places of the textures, and of their images, in the document's lists.
const BARK_TEXTURE: usize = 0;
const BARK_NORMAL_TEXTURE: usize = 1;
const FOLIAGE_TEXTURE: usize = 2;

/// Bark whose youth, out of 255, is above this has the plain colour of young wood.
const YOUNG_WOOD_ABOVE: u8 = 140;
/// Linear.
const DEAD_WOOD_COLOUR: Vec3 = Vec3::new(0.2, 0.18, 0.15);
const ROUGHNESS: f64 = 0.85;
const ALPHA_CUTOFF: f64 = 0.5;
/// The Z of the bark's normals before they are normalised. Less gives deeper relief.
const BARK_FLATNESS: f32 = 0.3;

type Texel = [u8; 4];

/// As a number, its place in the document's list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Bark,
    YoungWood,
    DeadWood,
    /// Everything that is not wood.
    Foliage,
}

impl Material {
    pub const ALL: [Self; 4] = [Self::Bark, Self::YoungWood, Self::DeadWood, Self::Foliage];

    pub fn of(vertex: &Vertex) -> Self {
        if vertex.is(Part::Bark) {
            if vertex.tip > YOUNG_WOOD_ABOVE {
                Self::YoungWood
            } else {
                Self::Bark
            }
        } else if vertex.is(Part::DeadWood) {
            Self::DeadWood
        } else {
            Self::Foliage
        }
    }

    fn describe(self, species: &Species) -> Value {
        match self {
            Self::Bark => json!({
                "name": "bark",
                "pbrMetallicRoughness": textured(BARK_TEXTURE),
                "normalTexture": {"index": BARK_NORMAL_TEXTURE},
            }),
            Self::YoungWood => json!({
                "name": "young wood",
                "pbrMetallicRoughness": plain(species.bark.young_colour.linear()),
            }),
            Self::DeadWood => json!({
                "name": "dead wood",
                "pbrMetallicRoughness": plain(DEAD_WOOD_COLOUR),
                "normalTexture": {"index": BARK_NORMAL_TEXTURE},
            }),
            Self::Foliage => json!({
                "name": "foliage",
                "pbrMetallicRoughness": textured(FOLIAGE_TEXTURE),
                "alphaMode": "MASK",
                "alphaCutoff": ALPHA_CUTOFF,
                "doubleSided": true,
            }),
        }
    }
}

fn textured(texture: usize) -> Value {
    json!({
        "baseColorTexture": {"index": texture},
        "metallicFactor": 0,
        "roughnessFactor": ROUGHNESS,
    })
}

fn plain(colour: Vec3) -> Value {
    json!({
        "baseColorFactor": colour.extend(1.0).to_array(),
        "metallicFactor": 0,
        "roughnessFactor": ROUGHNESS,
    })
}

/// The document's list of materials.
pub fn materials(species: &Species) -> [Value; 4] {
    Material::ALL.map(|material| material.describe(species))
}

/// The document's list of textures.
pub fn textures() -> [Value; 3] {
    [BARK_TEXTURE, BARK_NORMAL_TEXTURE, FOLIAGE_TEXTURE].map(|image| json!({"source": image}))
}

/// Paints the images into `buffer`, and returns the document's list of them.
pub fn add_images(
    buffer: &mut Buffer,
    species: &Species,
    season: Phenology,
    bark_side: u32,
) -> Result<[Value; 3]> {
    // The season's colour is painted in, as a shader would lay it over the summer's.
    let mut in_season = species.clone();
    in_season.leaf.colour = leaf_colour(species, season);
    let skin = paint::skin(&in_season);
    // Only the largest mip level is exported.
    let bark = &paint::bark_mips(species, bark_side)[0];
    let foliage = &skin.sheet[0];
    Ok([
        add_png(buffer, "bark", [bark_side; 2], &opaque(bark))?,
        add_png(buffer, "bark relief", [bark_side; 2], &normal_map(bark))?,
        add_png(buffer, "foliage", SHEET, foliage)?,
    ])
}

fn leaf_colour(species: &Species, season: Phenology) -> Colour {
    let leaf = &species.leaf;
    let summer = leaf.colour.encoded();
    let blended = summer
        .lerp(leaf.spring_colour.encoded(), season.fresh)
        .lerp(leaf.autumn_colour.encoded(), season.autumn);
    Colour(blended.to_array().map(byte))
}

/// The bark without the heights that its alpha holds.
fn opaque(bark: &[Texel]) -> Vec<Texel> {
    bark.iter()
        .map(|&[red, green, blue, _]| [red, green, blue, u8::MAX])
        .collect()
}

/// Tangent-space normals from the bark's heights, by central differences. The bark tiles.
fn normal_map(bark: &[Texel]) -> Vec<Texel> {
    let side = bark.len().isqrt();
    let flatness = BARK_FLATNESS * BARK_SIDE as f32 / side as f32;
    let height = |x: usize, y: usize| {
        let [.., alpha] = bark[(y % side) * side + x % side];
        f32::from(alpha) / 255.0
    };
    let normal_at = |index: usize| {
        let x = index % side;
        let y = index / side;
        let left = height(x + side - 1, y);
        let right = height(x + 1, y);
        let above = height(x, y + side - 1);
        let below = height(x, y + 1);
        let normal = Vec3::new(left - right, below - above, flatness).normalize();
        (normal * 0.5 + 0.5).extend(1.0).to_array().map(byte)
    };
    (0..bark.len()).map(normal_at).collect()
}

fn add_png(
    buffer: &mut Buffer,
    name: &str,
    [width, height]: [u32; 2],
    texels: &[Texel],
) -> Result<Value> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut png,
        texels.as_flattened(),
        width,
        height,
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    )?;
    let view = buffer.add_view(png.get_ref());
    Ok(json!({"name": name, "mimeType": "image/png", "bufferView": view}))
}
