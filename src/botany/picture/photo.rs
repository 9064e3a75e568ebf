//! Makes a species' pictures from photographs and scans as people have them.

use super::stored::{PAINTED_SIDE_PX, Picture};
use crate::curve::{byte, smoothstep};
use anyhow::{Context, Result};
use image::imageops::crop_imm;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};
use std::io::Cursor;
use std::path::Path;

/// Every GPU takes a texture of this side.
const MOST_SIDE_PX: u32 = 2048;

/// The right way up, and no larger than a texture can be.
pub fn open(path: &Path) -> Result<RgbaImage> {
    let reader = ImageReader::open(path)
        .and_then(ImageReader::with_guessed_format)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let decode = || -> image::ImageResult<DynamicImage> {
        let mut decoder = reader.into_decoder()?;
        image::Limits::default().reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut photo = DynamicImage::from_decoder(decoder)?;
        photo.apply_orientation(orientation);
        Ok(photo)
    };
    let photo = decode().with_context(|| {
        format!(
            "{} is not a PNG or a JPEG of up to 100 million pixels",
            path.display()
        )
    })?;
    Ok(within(photo, MOST_SIDE_PX))
}

fn within(photo: DynamicImage, side: u32) -> RgbaImage {
    if photo.width().max(photo.height()) > side {
        photo.thumbnail(side, side).into_rgba8()
    } else {
        photo.into_rgba8()
    }
}

fn stored(pixels: RgbaImage) -> Result<Picture> {
    let mut png = Cursor::new(Vec::new());
    within(pixels.into(), PAINTED_SIDE_PX).write_to(&mut png, ImageFormat::Png)?;
    Picture::from_png(png.into_inner())
}

pub fn bark(photo: &RgbaImage) -> Result<Picture> {
    stored(photo.clone())
}

/// Cropped to the leaf. Where nothing is clear, what has the colour of the corners is made so.
pub fn leaf(mut photo: RgbaImage) -> Result<Picture> {
    if photo.pixels().all(|pixel| pixel[3] == u8::MAX) {
        clear_background(&mut photo);
    }
    let covered = photo
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[3] > u8::MAX / 2);
    let places = covered.map(|(x, y, _)| glam::UVec2::new(x, y));
    let corners = places
        .map(|at| (at, at))
        .reduce(|(low, high), (at, _)| (low.min(at), high.max(at)));
    let (low, high) = corners.context("no leaf stands out from the background of that picture")?;
    let size = high - low + 1;
    stored(crop_imm(&photo, low.x, low.y, size.x, size.y).to_image())
}

fn clear_background(photo: &mut RgbaImage) {
    /// How far from the background's colour a pixel begins to be leaf, and is wholly so.
    const UNLIKE: [f32; 2] = [0.16, 0.3];

    let colour = |pixel: &Rgba<u8>| glam::Vec4::from(pixel.0.map(f32::from)).truncate() / 255.0;
    let [right, bottom] = [photo.width() - 1, photo.height() - 1];
    let corners =
        [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|corner| colour(&photo[corner]));
    let background = corners.iter().sum::<glam::Vec3>() / corners.len() as f32;
    for pixel in photo.pixels_mut() {
        pixel[3] = byte(smoothstep(
            UNLIKE[0],
            UNLIKE[1],
            colour(pixel).distance(background),
        ));
    }
}
