//! Keeps the pictures that a player takes.

use anyhow::Result;
use std::path::{Path, PathBuf};

/// Writes a PNG that is named after the local time, and returns its path.
pub fn save(picture: image::RgbaImage, folder: &Path) -> Result<PathBuf> {
    let path = crate::output::stamped_path(folder, "png");
    let mut png = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(picture)
        .into_rgb8()
        .write_to(&mut png, image::ImageFormat::Png)?;
    crate::output::write(&path, png.get_ref()).map(|()| path)
}
