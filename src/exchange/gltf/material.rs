//! Materials and their images, as plain data.

use glam::{Vec2, Vec3, Vec4};
use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, RgbImage, RgbaImage};
use std::sync::Arc;

const JPEG_QUALITY: u8 = 90;
const DEFLATE_LEVEL: u8 = 3;

pub struct Image {
    /// Its file's, without the ending.
    pub name: String,
    pub format: ImageFormat,
    pub bytes: Vec<u8>,
    /// Whether it repeats, where others stop at their edge.
    pub is_tiling: bool,
    texels: RgbaImage,
}

impl Image {
    /// As a PNG, or as a JPEG, which has no alpha.
    pub fn new(name: String, texels: RgbaImage, format: ImageFormat) -> Self {
        let mut bytes = Vec::new();
        let written = if format == ImageFormat::Jpeg {
            let opaque: RgbImage = texels.convert();
            opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        } else {
            let effort = CompressionType::Level(DEFLATE_LEVEL);
            let encoder = PngEncoder::new_with_quality(&mut bytes, effort, FilterType::Adaptive);
            texels.write_with_encoder(encoder)
        };
        written.expect("a picture can be written to memory");
        Self {
            name,
            format,
            bytes,
            is_tiling: false,
            texels,
        }
    }

    #[must_use]
    pub fn tiling(self, is_tiling: bool) -> Self {
        Self { is_tiling, ..self }
    }

    pub fn file_name(&self) -> String {
        format!("{}.{}", self.name, self.format.extensions_str()[0])
    }

    /// The nearest texel.
    pub fn texel(&self, uv: Vec2) -> [u8; 4] {
        let uv = if self.is_tiling { uv.fract_gl() } else { uv };
        let size = Vec2::new(self.texels.width() as f32, self.texels.height() as f32);
        let at = (uv * size).min(size - 1.0).as_uvec2();
        self.texels.get_pixel(at.x, at.y).0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    Opaque,
    /// What has less alpha than this is cut away.
    Masked(f32),
    Blended,
}

pub struct Material {
    pub name: String,
    /// Linear. It multiplies the colour map.
    pub colour: Vec4,
    pub colour_map: Option<Arc<Image>>,
    pub normal_map: Option<Arc<Image>>,
    /// How often the normal map repeats where the colour map lies once.
    pub normal_repeats: f32,
    /// It multiplies the green of the roughness map.
    pub roughness: f32,
    pub roughness_map: Option<Arc<Image>>,
    pub alpha: Alpha,
    pub is_two_sided: bool,
    /// The share of its light that it lets through.
    pub translucency: f32,
}

impl Material {
    /// Opaque, matt and one-sided.
    pub fn plain(name: impl Into<String>, colour: Vec3) -> Self {
        const MATT: f32 = 0.9;
        Self {
            name: name.into(),
            colour: colour.extend(1.0),
            colour_map: None,
            normal_map: None,
            normal_repeats: 1.0,
            roughness: MATT,
            roughness_map: None,
            alpha: Alpha::Opaque,
            is_two_sided: false,
            translucency: 0.0,
        }
    }

    pub fn images(&self) -> impl Iterator<Item = &Arc<Image>> {
        [&self.colour_map, &self.normal_map, &self.roughness_map]
            .into_iter()
            .flatten()
    }
}
