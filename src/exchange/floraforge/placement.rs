//! Where an entry of FloraForge's herbarium grows, as one of our habitats.

use crate::botany::species::Habitat;
use crate::curve::mix;
use crate::exchange::json::Json;
use anyhow::Result;

/// Each of its biomes as ranges of warmth and of rain.
const BIOMES: [(&str, [f32; 4]); 3] = [
    ("forest", [3.0, 15.0, 650.0, 2500.0]),
    ("grassland", [5.0, 22.0, 380.0, 1100.0]),
    ("desert", [15.0, 30.0, 80.0, 420.0]),
];
// The heights of its sea and its snow, and the warmth that each stands for.
const SEA_M: f32 = 40.0;
const SEA_WARMTH: f32 = 20.0;
const SNOW_M: f32 = 165.0;
const SNOW_WARMTH: f32 = -3.0;
/// The yearly rain that its greatest moisture stands for.
const WETTEST_MM: f32 = 2600.0;
const STEEPEST_DEGREES: f32 = 70.0;
const LIFE_KEYS: [&str; 4] = [
    "placement.spread_radius",
    "placement.spread_chance",
    "placement.seedling_hours",
    "placement.young_hours",
];

pub fn stand_in_water(habitat: &mut Habitat) {
    habitat.water_depth = 0.5;
    habitat.min_wetness = 0.8;
    habitat.max_wetness = 1.0;
}

pub fn read(entry: &Json, habitat: &mut Habitat) -> Result<()> {
    if !entry.has("placement") {
        return Ok(());
    }
    entry.note("its biomes and altitudes, which have become ranges of warmth and rain");
    read_biomes(entry, habitat)?;
    read_altitudes(entry, habitat)?;
    read_moisture(entry, habitat)?;
    let slope = entry.number("placement.max_slope", 0.8)?;
    habitat.max_slope = slope.atan().to_degrees().round().min(STEEPEST_DEGREES);
    habitat.abundance = entry.within("placement.weight", 1.0, 0.0..=5.0)?;
    if entry.number("placement.near_water_boost", 0.0)? > 0.0 {
        habitat.max_wetness = 1.0;
    }
    if entry.flag("placement.aquatic", false)? {
        stand_in_water(habitat);
    }
    entry.skip(&LIFE_KEYS);
    if LIFE_KEYS.into_iter().any(|path| entry.has(path)) {
        entry.note("how far it spreads and how fast it grows up");
    }
    Ok(())
}

fn read_biomes(entry: &Json, habitat: &mut Habitat) -> Result<()> {
    let paths: Vec<String> = match entry.peek("placement.biomes").as_array() {
        Some(names) if names.is_empty() => {
            entry.skip(&["placement.biomes"]);
            Vec::new()
        }
        Some(names) => {
            // Any beyond these are reported as keys that are not understood.
            (0..names.len().min(16))
                .map(|index| format!("placement.biomes.{index}"))
                .collect()
        }
        None => vec!["placement.biomes".to_owned()],
    };
    let mut named: Vec<[f32; 4]> = Vec::new();
    for path in &paths {
        named.extend(entry.choice(path, &BIOMES)?);
    }
    let both = |a: [f32; 4], b: [f32; 4]| {
        [
            a[0].min(b[0]),
            a[1].max(b[1]),
            a[2].min(b[2]),
            a[3].max(b[3]),
        ]
    };
    if let Some(all) = named.into_iter().reduce(both) {
        [
            habitat.min_temperature,
            habitat.max_temperature,
            habitat.min_rain,
            habitat.max_rain,
        ] = all;
    }
    Ok(())
}

fn read_altitudes(entry: &Json, habitat: &mut Habitat) -> Result<()> {
    let warmth = |altitude: f32| {
        mix(
            SEA_WARMTH,
            SNOW_WARMTH,
            (altitude - SEA_M) / (SNOW_M - SEA_M),
        )
        .round()
    };
    let lowest = entry.number("placement.min_altitude", 0.0)?;
    let highest = entry.number("placement.max_altitude", SNOW_M)?;
    // A plant that comes down to the shore is not kept from any warmth.
    if lowest > SEA_M + 10.0 {
        habitat.max_temperature = habitat.max_temperature.min(warmth(lowest));
    }
    habitat.min_temperature = habitat
        .min_temperature
        .max(warmth(highest))
        .min(habitat.max_temperature - 4.0);
    Ok(())
}

fn read_moisture(entry: &Json, habitat: &mut Habitat) -> Result<()> {
    let rain = |moisture: f32| (moisture.powf(1.5) * WETTEST_MM).round();
    let least = rain(entry.share("placement.min_moisture", 0.0)?);
    let most = rain(entry.share("placement.max_moisture", 1.0)?);
    // The range is kept wide enough that some of the land lies in it.
    habitat.max_rain = habitat.max_rain.min(most.max(300.0));
    habitat.min_rain = habitat.min_rain.max(least).min(habitat.max_rain * 0.6);
    Ok(())
}
