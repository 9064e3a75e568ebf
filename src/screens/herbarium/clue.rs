//! What the herbarium tells of a species that has not been found.

use crate::botany::species::{Form, Species};

pub fn form(species: &Species) -> &'static str {
    match species.about.form {
        Form::Tree => "A broadleaved tree",
        Form::Conifer => "A conifer",
        Form::Palm => "A palm",
        Form::Shrub => "A shrub",
        Form::Succulent => "A succulent",
        Form::Fern => "A fern",
        Form::Moss => "A moss",
        Form::Fungus => "A fungus",
        Form::Climber => "A climber",
        Form::Epiphyte => "An epiphyte",
        Form::WoodFungus => "A fungus of dead wood",
        Form::Herb => "A herb",
        Form::Grass => "A grass",
        Form::Aquatic => "A water plant",
    }
}

/// Where to look, in a few words.
pub fn habitat(species: &Species) -> String {
    let habitat = &species.habitat;
    if habitat.abundance == 0.0 {
        return "it does not grow wild".to_owned();
    }
    let mean_temperature_c = (habitat.min_temperature + habitat.max_temperature) / 2.0;
    let warmth = match mean_temperature_c {
        ..1.5 => "freezing",
        ..7.0 => "cold",
        ..14.0 => "mild",
        ..22.0 => "warm",
        _ => "hot",
    };
    format!("{}, {warmth}", place(species))
}

const SHORE_COASTAL: f32 = 0.4;
const RIVERBANK_WETNESS: f32 = 0.3;
const DESERT_RAIN_MM: f32 = 600.0;
const DRY_COUNTRY_RAIN_MM: f32 = 1150.0;
const RAINY_FOREST_RAIN_MM: f32 = 1000.0;
const WOODLAND_SHADE_TOLERANCE: f32 = 0.5;
/// A taller plant that bears little shade is a pioneer tree.
const PIONEER_HEIGHT_M: f32 = 5.0;

/// The first that fits, from the most telling to the least.
fn place(species: &Species) -> &'static str {
    let habitat = &species.habitat;
    if habitat.water_depth > 0.0 {
        "shallow water"
    } else if habitat.coastal > SHORE_COASTAL {
        "sea shores"
    } else if habitat.min_wetness > RIVERBANK_WETNESS {
        "riverbanks"
    } else if habitat.max_rain < DESERT_RAIN_MM {
        "desert"
    } else if habitat.max_rain < DRY_COUNTRY_RAIN_MM {
        "dry country"
    } else if habitat.min_rain > RAINY_FOREST_RAIN_MM {
        "rainy forest"
    } else if habitat.shade_tolerance >= WOODLAND_SHADE_TOLERANCE {
        "woods"
    } else if species.about.height > PIONEER_HEIGHT_M {
        "young woods"
    } else {
        "open ground"
    }
}
