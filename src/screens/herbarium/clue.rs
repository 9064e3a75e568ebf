//! What the herbarium tells of a species that has not been found.

use crate::botany::species::{Form, Species};

pub fn kind_of(species: &Species) -> &'static str {
    match species.about.form {
        Form::Tree => "A broadleaved tree",
        Form::Conifer => "A conifer",
        Form::Palm => "A palm",
        Form::Shrub => "A shrub",
        Form::Succulent => "A succulent",
        Form::Fern => "A fern",
        Form::Herb => "A herb",
        Form::Grass => "A grass",
        Form::Aquatic => "A water plant",
    }
}

/// Where to look, in a few words.
pub fn habitat(species: &Species) -> String {
    let habitat = &species.habitat;
    let warmth = match (habitat.min_temperature + habitat.max_temperature) / 2.0 {
        ..1.5 => "freezing",
        ..7.0 => "cold",
        ..14.0 => "mild",
        ..22.0 => "warm",
        _ => "hot",
    };
    let place = match (habitat.max_rain, habitat.shade_tolerance) {
        _ if habitat.abundance == 0.0 => return "it does not grow wild".to_owned(),
        _ if habitat.water_depth > 0.0 => "shallow water",
        _ if habitat.coastal > 0.4 => "sea shores",
        _ if habitat.min_wetness > 0.3 => "riverbanks",
        (..600.0, _) => "desert",
        (..1150.0, _) => "dry country",
        _ if habitat.min_rain > 1000.0 => "rainy forest",
        (_, 0.5..) => "woods",
        _ if species.about.height > 5.0 => "young woods",
        _ => "open ground",
    };
    format!("{place}, {warmth}")
}
