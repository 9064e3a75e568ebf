//! Where an entry of FloraForge's herbarium grows, as one of our habitats.

use crate::botany::species::Habitat;
use crate::curve::mix;
use crate::exchange::json::Json;
use anyhow::Result;

/// The ranges of yearly warmth and rain that stand for one of its biomes.
#[derive(Clone, Copy)]
struct Climate {
    min_temperature: f32,
    max_temperature: f32,
    min_rain: f32,
    max_rain: f32,
}

impl Climate {
    /// The narrowest ranges that hold both.
    fn union(self, other: Self) -> Self {
        Self {
            min_temperature: self.min_temperature.min(other.min_temperature),
            max_temperature: self.max_temperature.max(other.max_temperature),
            min_rain: self.min_rain.min(other.min_rain),
            max_rain: self.max_rain.max(other.max_rain),
        }
    }
}

const FOREST: Climate = Climate {
    min_temperature: 3.0,
    max_temperature: 15.0,
    min_rain: 650.0,
    max_rain: 2500.0,
};
const GRASSLAND: Climate = Climate {
    min_temperature: 5.0,
    max_temperature: 22.0,
    min_rain: 380.0,
    max_rain: 1100.0,
};
const DESERT: Climate = Climate {
    min_temperature: 15.0,
    max_temperature: 30.0,
    min_rain: 80.0,
    max_rain: 420.0,
};
const BIOMES: [(&str, Climate); 3] = [
    ("forest", FOREST),
    ("grassland", GRASSLAND),
    ("desert", DESERT),
];
/// Any beyond these are reported as keys that are not understood.
const MOST_BIOMES: usize = 16;

// The heights of its sea and its snow, and the warmth that each stands for.
const SEA_M: f32 = 40.0;
const SEA_WARMTH: f32 = 20.0;
const SNOW_M: f32 = 165.0;
const SNOW_WARMTH: f32 = -3.0;
/// How far above its sea the shore reaches.
const SHORE_M: f32 = 10.0;
/// In degrees Celsius.
const NARROWEST_WARMTH_RANGE: f32 = 4.0;

/// The yearly rain that its greatest moisture stands for.
const WETTEST_MM: f32 = 2600.0;
const RAIN_EXPONENT: f32 = 1.5;
// These keep the range of rain wide enough that some of the land lies in it.
const LOWEST_MAX_RAIN_MM: f32 = 300.0;
const HIGHEST_MIN_RAIN_SHARE: f32 = 0.6;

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
        Some(names) => (0..names.len().min(MOST_BIOMES))
            .map(|index| format!("placement.biomes.{index}"))
            .collect(),
        None => vec!["placement.biomes".to_owned()],
    };
    let mut named: Vec<Climate> = Vec::new();
    for path in &paths {
        named.extend(entry.choice(path, &BIOMES)?);
    }
    if let Some(all) = named.into_iter().reduce(Climate::union) {
        habitat.min_temperature = all.min_temperature;
        habitat.max_temperature = all.max_temperature;
        habitat.min_rain = all.min_rain;
        habitat.max_rain = all.max_rain;
    }
    Ok(())
}

fn read_altitudes(entry: &Json, habitat: &mut Habitat) -> Result<()> {
    let warmth = |altitude: f32| {
        let toward_snow = (altitude - SEA_M) / (SNOW_M - SEA_M);
        mix(SEA_WARMTH, SNOW_WARMTH, toward_snow).round()
    };
    let lowest = entry.number("placement.min_altitude", 0.0)?;
    let highest = entry.number("placement.max_altitude", SNOW_M)?;
    // A plant that comes down to the shore is not kept from any warmth.
    if lowest > SEA_M + SHORE_M {
        habitat.max_temperature = habitat.max_temperature.min(warmth(lowest));
    }
    habitat.min_temperature = habitat
        .min_temperature
        .max(warmth(highest))
        .min(habitat.max_temperature - NARROWEST_WARMTH_RANGE);
    Ok(())
}

fn read_moisture(entry: &Json, habitat: &mut Habitat) -> Result<()> {
    let rain = |moisture: f32| (moisture.powf(RAIN_EXPONENT) * WETTEST_MM).round();
    let least = rain(entry.share("placement.min_moisture", 0.0)?);
    let most = rain(entry.share("placement.max_moisture", 1.0)?);
    habitat.max_rain = habitat.max_rain.min(most.max(LOWEST_MAX_RAIN_MM));
    habitat.min_rain = habitat
        .min_rain
        .max(least)
        .min(habitat.max_rain * HIGHEST_MIN_RAIN_SHARE);
    Ok(())
}
