//! Readers for the values that flags take.

use crate::exchange::plant::TEXTURE_SIDES;
use crate::land::Seed;
use clap::builder::{PathBufValueParser, TypedValueParser};
use glam::DVec2;
use std::path::PathBuf;

/// The longest side of a picture.
pub const MAX_SIDE: u32 = 8192;
/// A little more than an 8K screen.
const MAX_PIXELS: u32 = 36_000_000;
/// A camera may stand up to 200 km outside the world.
const MIN_POSITION_M: i32 = -200_000;
const MAX_POSITION_M: i32 = 265_536;

pub fn seed(text: &str) -> Result<Seed, String> {
    Ok(Seed::new(text))
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.filter(|[width, height]| width * height <= MAX_PIXELS)
        .ok_or(format!(
            "expected WxH, as in 1920x1080, with sides from 1 to {MAX_SIDE} \
             and at most 36 million pixels"
        ))
}

/// A number from `MIN` to `MAX`.
pub fn within<const MIN: i32, const MAX: i32>(text: &str) -> Result<f64, String> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| (f64::from(MIN)..=f64::from(MAX)).contains(number));
    let hint = if text.contains(',') {
        ", with a decimal point and no comma"
    } else {
        ""
    };
    number.ok_or(format!("expected a number from {MIN} to {MAX}{hint}"))
}

/// `X,Z` in metres, in the world or around it.
pub fn position(text: &str) -> Result<DVec2, String> {
    let along = |text| within::<MIN_POSITION_M, MAX_POSITION_M>(text).ok();
    let at = text
        .split_once(',')
        .and_then(|(x, z)| Some(DVec2::new(along(x)?, along(z)?)));
    at.ok_or("expected X,Z in metres, as in 30000,31000; the world spans 0 to 65536".to_owned())
}

pub fn in_the_world(text: &str) -> Result<DVec2, String> {
    let is_inside =
        |at: &DVec2| at.min_element() >= 0.0 && at.max_element() <= crate::land::WORLD_M;
    position(text)
        .ok()
        .filter(is_inside)
        .ok_or("expected X,Z in metres, each from 0 to 65536".to_owned())
}

fn picture_path(path: PathBuf) -> Result<PathBuf, String> {
    match image::ImageFormat::from_path(&path) {
        Ok(image::ImageFormat::Png | image::ImageFormat::Jpeg) => Ok(path),
        _ => Err("the name must end in .png or .jpg".to_owned()),
    }
}

/// The reader for a path. A shell leaves `~` as it is in quotes, and after `--flag=`.
pub fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(crate::output::with_home)
}

/// The reader for a path that a picture is written to.
pub fn picture() -> impl TypedValueParser<Value = PathBuf> {
    path().try_map(picture_path)
}

pub fn texture_side(text: &str) -> Result<u32, String> {
    let side = text.trim().parse().ok();
    side.filter(|side| TEXTURE_SIDES.contains(side))
        .ok_or_else(|| {
            let sides = TEXTURE_SIDES.map(|side| side.to_string());
            format!("expected {}", crate::words::listed(&sides, "or"))
        })
}
