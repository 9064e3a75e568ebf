//! One picture. It is kept as the PNG file that it came as, and is decoded only to paint with.

use super::limits::{Allowance, MAX_SIDE_PX};
use crate::dice::Dice;
use crate::output;
use crate::text_file::{id_from, is_legal_file_name};
use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

/// No texture shows a picture larger than this.
pub(super) const PAINTED_SIDE_PX: u32 = 512;
/// A picture with more pixels is slow to decode, so a copy of the painted size is kept.
const LARGE_PIXELS: u64 = 1 << 20;

/// A PNG file that is known to be sound. Two are equal if their pixels are.
pub struct Picture {
    png: Vec<u8>,
    pub width: u32,
    pub height: u32,
    /// Of its pixels, however the file packs them.
    pub hash: u64,
    /// A large picture at the painted size.
    reduced: OnceLock<RgbaImage>,
}

/// The pictures that a species file names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures {
    pub leaf: Option<Arc<Picture>>,
    pub bark: Option<Arc<Picture>>,
}

impl Pictures {
    pub fn all(&self) -> impl Iterator<Item = &Picture> {
        [&self.leaf, &self.bark]
            .into_iter()
            .flatten()
            .map(Arc::as_ref)
    }
}

/// Reads as far as the first row of pixels.
fn decoder<R: BufRead + Seek>(png: R) -> Result<png::Reader<R>> {
    let mut decoder = png::Decoder::new(png);
    decoder.set_transformations(
        png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
    );
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info()?.size();
    ensure!(
        width.max(height) <= MAX_SIDE_PX,
        "it is {width} by {height}"
    );
    Ok(decoder.read_info()?)
}

fn is_plain(name: &str) -> bool {
    !name.contains(['/', '\\', ':'])
}

fn not_plain(name: &str) -> String {
    format!("\"{name}\" must be the plain name of a PNG file beside the species file")
}

fn not_fit(name: &str) -> String {
    format!("{name} is not a PNG of up to {MAX_SIDE_PX} pixels a side")
}

impl Picture {
    /// Checks every row of a PNG file, one at a time.
    pub fn from_png(png: Vec<u8>) -> Result<Self> {
        let mut rows = decoder(Cursor::new(&png))?;
        let (width, height) = rows.info().size();
        let is_grey = rows.output_color_type().0 == png::ColorType::GrayscaleAlpha;
        let mut hash = Dice(0).key(width.into());
        while let Some(row) = rows.next_row()? {
            hash = if is_grey {
                let rgba: Vec<_> = row
                    .data()
                    .chunks(2)
                    .map(|pixel| {
                        let grey = pixel[0];
                        let alpha = pixel[1];
                        [grey, grey, grey, alpha]
                    })
                    .collect();
                hash.bytes(rgba.as_flattened())
            } else {
                hash.bytes(row.data())
            };
        }
        Ok(Self {
            png,
            width,
            height,
            hash: hash.0,
            reduced: OnceLock::new(),
        })
    }

    /// Reads the picture that a species file in `folder` names. One that is past the allowance is
    /// refused by its header.
    pub fn load(folder: Option<&Path>, name: &str, allowance: &mut Allowance) -> Result<Self> {
        let path = folder
            .filter(|_| is_plain(name))
            .with_context(|| not_plain(name))?
            .join(name);
        let cannot_read = || format!("cannot read {}", path.display());
        let not_fit = || not_fit(name);
        let mut file = File::open(&path).with_context(cannot_read)?;
        let bytes = file.metadata().with_context(cannot_read)?.len();
        let (width, height) = decoder(BufReader::new(&file))
            .with_context(not_fit)?
            .info()
            .size();
        allowance.spend(u64::from(width * height), bytes)?;
        let mut png = vec![0; bytes as usize];
        file.rewind()
            .and_then(|()| file.read_exact(&mut png))
            .with_context(cannot_read)?;
        Self::from_png(png).with_context(not_fit)
    }

    /// The same for one of so many `bytes` in an archive.
    pub fn unpack(
        packed: impl Read,
        bytes: u64,
        name: &str,
        allowance: &mut Allowance,
    ) -> Result<Self> {
        ensure!(is_plain(name), not_plain(name));
        allowance.spend(0, bytes)?;
        let mut png = Vec::new();
        packed.take(bytes).read_to_end(&mut png)?;
        let picture = Self::from_png(png).with_context(|| not_fit(name))?;
        allowance.spend(picture.pixel_count(), 0)?;
        Ok(picture)
    }

    pub fn png(&self) -> &[u8] {
        &self.png
    }

    pub(in crate::botany) fn pixel_count(&self) -> u64 {
        u64::from(self.width * self.height)
    }

    /// At its full size.
    pub fn decoded(&self) -> RgbaImage {
        // The file was checked when it was read.
        image::load_from_memory(&self.png)
            .map(image::DynamicImage::into_rgba8)
            .unwrap_or_default()
    }

    /// At its full size, with premultiplied alpha. Filtering needs that, or the colour of what is
    /// clear would creep into the rim of what is not.
    fn premultiplied(&self) -> RgbaImage {
        let mut pixels = self.decoded();
        for pixel in pixels.pixels_mut() {
            let [rgb @ .., alpha] = &mut pixel.0;
            for channel in rgb {
                *channel = ((u32::from(*channel) * u32::from(*alpha) + 127) / 255) as u8;
            }
        }
        pixels
    }

    /// Stretched to a square, with premultiplied alpha.
    pub fn square(&self, side: u32) -> RgbaImage {
        if self.pixel_count() <= LARGE_PIXELS {
            return resize(&self.premultiplied(), side, side, FilterType::Triangle);
        }
        let reduced = self.reduced.get_or_init(|| {
            // Every worker decoding 100 MB at once would take more memory than all else.
            static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
            let _turn = ONE_AT_A_TIME.lock();
            resize(
                &self.premultiplied(),
                PAINTED_SIDE_PX,
                PAINTED_SIDE_PX,
                FilterType::Triangle,
            )
        });
        resize(reduced, side, side, FilterType::Triangle)
    }

    /// Whether the file of this name in `folder` shows the same pixels.
    fn is_at(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let has_its_length = path
            .metadata()
            .is_ok_and(|file| file.len() == self.png.len() as u64);
        // The same file is quicker to tell than the same pixels.
        if has_its_length && std::fs::read(&path).is_ok_and(|bytes| bytes == self.png) {
            return true;
        }
        let mut allowance = Allowance::FULL;
        Self::load(Some(folder), name, &mut allowance).is_ok_and(|there| there == *self)
    }

    /// Writes it into `folder` as `wanted` or, if another picture has that name, with a number.
    /// Returns the name.
    pub(in crate::botany) fn place(&self, folder: &Path, wanted: &str) -> Result<String> {
        let mut name = wanted.to_owned();
        if !is_legal_file_name(wanted) {
            name = id_from(wanted.split('.').next().unwrap_or_default()) + ".png";
        }
        let first = name.clone();
        let (stem, ending) = first.rsplit_once('.').unwrap_or((&first, "png"));
        for number in 2.. {
            let path = folder.join(&name);
            if path.symlink_metadata().is_err() {
                output::write(&path, &self.png)?;
                break;
            }
            if self.is_at(folder, &name) {
                break;
            }
            name = format!("{stem}-{number}.{ending}");
        }
        Ok(name)
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "a picture of {} by {}, {:016x}",
            self.width, self.height, self.hash
        )
    }
}
