//! The bytes of a save: a mark, a format number, and four sections, each with its length and checksum.
//!
//! The sections' types say what format 1 is. They stand apart from the game's own types, so that those
//! can change; to change these, raise the format and keep a reader for the old one.

mod land;
mod plants;

use crate::ecology::{LAST_YEAR, Wilds};
use crate::game::snapshot::Snapshot;
use crate::land::calendar::Calendar;
use crate::land::weather::Weather;
use crate::land::{Land, Seed};
use crate::scene::Camera;
use crate::world::World;
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::sync::Arc;

const MARK: &[u8; 8] = b"WILDSEED";
const FORMAT: u32 = 1;
/// The versions of what a save does not hold but works out again: fine relief, and wild plants.
const GENERATORS: [u32; 2] = [1, 1];
/// A section may unpack to this size, or to twice its size in the file. So a small file cannot ask for all memory.
const MAX_UNPACKED_BYTES: usize = 1 << 30;
/// A section begins with three words: its length, its checksum, and its size when unpacked.
const WORD_BYTES: usize = 4;

/// The file is from a later version of the game. That is not damage.
#[derive(Debug)]
pub struct Newer(u32);

impl std::fmt::Display for Newer {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "it is from a newer Wildseed: it has format {}, and this version reads format {FORMAT}",
            self.0
        )
    }
}

impl std::error::Error for Newer {}

/// What a list of worlds shows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub seed: String,
    pub year: i32,
    /// Seconds since 1970.
    pub saved_at: i64,
    /// A JPEG file.
    pub thumbnail: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct State<Patches> {
    generators: [u32; 2],
    /// Seconds of play, the hour, and years.
    clock: [f64; 3],
    /// Cloud, rain, snow, fog, wind, soaked, whitened and drift.
    weather: [f32; 8],
    /// X, Y, Z, yaw and pitch.
    camera: [f64; 5],
    patches: Patches,
    /// As JSON.
    journal: String,
}

fn check_size(unpacked: usize, packed: usize) -> Result<()> {
    ensure!(
        unpacked <= MAX_UNPACKED_BYTES.max(packed.saturating_mul(2)),
        "a part of it is larger than 1 GiB"
    );
    Ok(())
}

/// Refuses what [`read_section`] would, so that a world that was saved always opens.
fn section(value: &impl Serialize) -> Result<Vec<u8>> {
    let unpacked = postcard::to_extend(
        value,
        Vec::with_capacity(postcard::experimental::serialized_size(value)?),
    )?;
    let mut section =
        vec![0; 3 * WORD_BYTES + lz4_flex::block::get_maximum_output_size(unpacked.len())];
    let (header, packed) = section.split_at_mut(2 * WORD_BYTES);
    packed[..WORD_BYTES].copy_from_slice(&u32::try_from(unpacked.len())?.to_le_bytes());
    let length = WORD_BYTES + lz4_flex::compress_into(&unpacked, &mut packed[WORD_BYTES..])?;
    check_size(unpacked.len(), length)?;
    header[..WORD_BYTES].copy_from_slice(&u32::try_from(length)?.to_le_bytes());
    header[WORD_BYTES..].copy_from_slice(&crc32fast::hash(&packed[..length]).to_le_bytes());
    section.truncate(2 * WORD_BYTES + length);
    Ok(section)
}

fn word(file: &mut impl Read) -> Result<u32> {
    let mut bytes = [0; 4];
    file.read_exact(&mut bytes).context("it is cut short")?;
    Ok(u32::from_le_bytes(bytes))
}

fn unpack_section(file: &mut impl Read) -> Result<Vec<u8>> {
    let (length, checksum, mut packed) = (word(file)?, word(file)?, Vec::new());
    // Growing by doubling would take twice the memory. If this fails, the length is most likely damaged, as is
    // found below.
    let _ = packed.try_reserve_exact(length as usize);
    ensure!(
        file.take(length.into()).read_to_end(&mut packed)? == length as usize,
        "it is cut short"
    );
    ensure!(
        crc32fast::hash(&packed) == checksum,
        "its checksum is wrong"
    );
    check_size(word(&mut &packed[..])? as usize, packed.len())?;
    Ok(lz4_flex::decompress_size_prepended(&packed)?)
}

fn read_section<T: DeserializeOwned>(file: &mut impl Read) -> Result<T> {
    Ok(postcard::from_bytes(&unpack_section(file)?)?)
}

/// Reads the start of a file, and leaves the rest.
pub fn read_label(mut file: impl Read) -> Result<Label> {
    let mut mark = [0; 8];
    ensure!(
        file.read_exact(&mut mark).is_ok() && mark == *MARK,
        "it does not begin as a Wildseed save does"
    );
    match word(&mut file)? {
        FORMAT => read_section(&mut file),
        // Formats take only numbers with an odd count of ones, so one flipped bit is never taken for a newer format.
        newer @ 2..1000 if newer.count_ones() % 2 == 1 => Err(Newer(newer).into()),
        _ => anyhow::bail!("its format number is unknown"),
    }
}

/// The start of a file.
pub fn head(label: &Label) -> Result<Vec<u8>> {
    Ok([&MARK[..], &FORMAT.to_le_bytes(), &section(label)?].concat())
}

/// What follows the head, and changes only when a species is added: its land and its species.
pub fn fixed_part(wilds: &Wilds) -> Result<[Vec<u8>; 2]> {
    Ok([
        section(&land::StoredAtlas::of(&wilds.land.atlas))?,
        section(&plants::StoredFlora::of(wilds))?,
    ])
}

/// The end of a file.
pub fn changing_part(snapshot: &Snapshot) -> Result<Vec<u8>> {
    let (calendar, camera, weather) = (
        snapshot.world.calendar(),
        snapshot.camera,
        snapshot.world.calendar().weather,
    );
    section(&State {
        generators: GENERATORS,
        clock: [calendar.seconds, calendar.hour, calendar.years],
        weather: [
            weather.cloud,
            weather.rain,
            weather.snow,
            weather.fog,
            weather.wind,
            weather.soaked,
            weather.whitened,
            weather.drift_m,
        ],
        camera: [
            camera.at.x,
            camera.at.y,
            camera.at.z,
            camera.yaw,
            camera.pitch,
        ],
        patches: plants::PatchesToStore(snapshot.world.tended()),
        journal: serde_json::to_string(&snapshot.journal)?,
    })
}

pub fn read(mut file: impl Read) -> Result<Snapshot> {
    let seed = Seed::new(&read_label(&mut file)?.seed);
    let file = &mut file;
    let atlas: land::StoredAtlas = read_section(file)?;
    let land = Land::new(&seed, atlas.restore()?);
    let wilds =
        postcard::from_bytes::<plants::StoredFlora>(&unpack_section(file)?)?.restore(land)?;
    let State {
        clock: [seconds, hour, years],
        weather,
        camera,
        patches,
        journal,
        ..
    } = read_section(file)?;
    let is_sound = (0.0..f64::from(LAST_YEAR) + 1.0).contains(&years)
        && camera
            .iter()
            .chain([&seconds, &hour])
            .all(|number| number.is_finite());
    ensure!(is_sound, "its clock or its camera is out of range");
    let [cloud, rain, snow, fog, wind, soaked, whitened, drift_m] = weather;
    // The clouds are put back before their place grows too large to hold finely.
    let weather = Weather {
        cloud,
        rain,
        snow,
        fog,
        wind,
        soaked,
        whitened,
        drift_m: drift_m % 400_000.0,
        held: None,
    };
    let journal = serde_json::from_str(&journal)?;
    let tended = plants::restore(&wilds, years as i32, patches)?;
    let calendar = Calendar {
        seconds,
        hour,
        years,
        weather,
        held_month: None,
    };
    Ok(Snapshot {
        world: World::from_parts(seed, Arc::new(wilds), tended, calendar),
        journal,
        camera: Camera::new(glam::DVec3::from_slice(&camera), camera[3], camera[4]),
    })
}
