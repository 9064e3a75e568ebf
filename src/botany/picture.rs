//! A modder's leaf and bark pictures. Each is kept as the PNG file that it came as, and is decoded only to paint with.

use super::species::Species;
use crate::dice::Dice;
use crate::output;
use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

const MAX_SIDE_PX: u32 = 4096;
/// The limits for all the pictures of a library or a world together. The first is sixteen of the largest pictures.
const MAX_PIXELS: u64 = 16 * (MAX_SIDE_PX as u64).pow(2);
const MAX_BYTES: u64 = 256 << 20;
/// No texture shows a picture larger than this.
const PAINTED_SIDE_PX: u32 = 512;
/// A picture with more pixels is slow to decode, so a copy of the painted size is kept.
const LARGE_PIXELS: u64 = 1 << 20;

pub struct Picture {
    png: Vec<u8>,
    pub width: u32,
    pub height: u32,
    /// Of its pixels, however the file packs them.
    pub hash: u64,
    reduced: OnceLock<RgbaImage>,
}

/// The pictures that a species file names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pictures {
    pub leaf: Option<Arc<Picture>>,
    pub bark: Option<Arc<Picture>>,
}

/// What is left of the limits for pictures in all.
#[derive(Clone, Copy)]
pub struct Allowance {
    pixels: u64,
    bytes: u64,
}

impl Allowance {
    pub const FULL: Self = Self {
        pixels: MAX_PIXELS,
        bytes: MAX_BYTES,
    };
    pub const NONE: Self = Self {
        pixels: 0,
        bytes: 0,
    };

    fn spend(&mut self, pixels: u64, bytes: u64) -> Result<()> {
        ensure!(
            pixels <= self.pixels && bytes <= self.bytes,
            "this would pass the limit for all species' pictures together, which is {} million pixels and {} MiB of files; make some of them smaller",
            MAX_PIXELS / 1_000_000,
            MAX_BYTES >> 20
        );
        self.pixels -= pixels;
        self.bytes -= bytes;
        Ok(())
    }

    /// Takes nothing if there is not enough left.
    pub fn spend_on(&mut self, species: &Species) -> Result<()> {
        let pixels = species.pictures.all().map(Picture::pixel_count).sum();
        let bytes = species
            .pictures
            .all()
            .map(|picture| picture.png.len() as u64)
            .sum();
        self.spend(pixels, bytes)
    }

    /// What these species leave. A world from before the limit may be past it, and then leaves nothing.
    pub fn after<'a>(species: impl IntoIterator<Item = &'a Species>) -> Self {
        let mut left = Self::FULL;
        let fits = species
            .into_iter()
            .all(|species| left.spend_on(species).is_ok());
        if fits { left } else { Self::NONE }
    }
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
                    .map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]])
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

    /// Reads the picture that a species file in `folder` names. One that is past the allowance is refused by its header.
    pub fn load(folder: Option<&Path>, name: &str, allowance: &mut Allowance) -> Result<Self> {
        let Some(folder) = folder.filter(|_| !name.contains(['/', '\\', ':'])) else {
            bail!("\"{name}\" must be the plain name of a PNG file beside the species file");
        };
        let path = folder.join(name);
        let cannot_read = || format!("cannot read {}", path.display());
        let not_fit = || format!("{name} is not a PNG of up to {MAX_SIDE_PX} pixels a side");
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

    pub fn png(&self) -> &[u8] {
        &self.png
    }

    fn pixel_count(&self) -> u64 {
        u64::from(self.width * self.height)
    }

    /// At its full size.
    pub fn decoded(&self) -> RgbaImage {
        // The file was checked when it was read.
        image::load_from_memory(&self.png)
            .map(image::DynamicImage::into_rgba8)
            .unwrap_or_default()
    }

    /// Stretched to a square.
    pub fn square(&self, side: u32) -> RgbaImage {
        if self.pixel_count() <= LARGE_PIXELS {
            return resize(&self.decoded(), side, side, FilterType::Triangle);
        }
        let reduced = self.reduced.get_or_init(|| {
            // Every worker decoding 100 MB at once would take more memory than all else.
            static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
            let _turn = ONE_AT_A_TIME.lock();
            resize(
                &self.decoded(),
                PAINTED_SIDE_PX,
                PAINTED_SIDE_PX,
                FilterType::Triangle,
            )
        });
        resize(reduced, side, side, FilterType::Triangle)
    }

    fn is_at(&self, folder: &Path, name: &str) -> bool {
        let path = folder.join(name);
        let has_its_length = path
            .metadata()
            .is_ok_and(|file| file.len() == self.png.len() as u64);
        // The same file is quicker to tell than the same pixels.
        has_its_length && std::fs::read(&path).is_ok_and(|bytes| bytes == self.png)
            || Self::load(Some(folder), name, &mut { Allowance::FULL })
                .is_ok_and(|there| there == *self)
    }

    /// Writes it into `folder` as `wanted` or, if another picture has that name, with a number. Returns the name.
    fn place(&self, folder: &Path, wanted: &str) -> Result<String> {
        let (stem, ending) = wanted.rsplit_once('.').unwrap_or((wanted, "png"));
        let mut name = wanted.to_owned();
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

/// Writes a species' pictures into the folder that its file is going to, and replaces none that is there. Returns the
/// species with the names that they have been given.
pub fn place_beside(species: &Species, folder: &Path) -> Result<Species> {
    let mut placed = species.clone();
    let Pictures { leaf, bark } = &species.pictures;
    for (name, picture) in [
        (&mut placed.leaf.image, leaf),
        (&mut placed.bark.image, bark),
    ] {
        if let Some(picture) = picture {
            *name = picture.place(folder, name)?;
        }
    }
    Ok(placed)
}
