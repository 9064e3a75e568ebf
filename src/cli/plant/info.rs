//! `wildseed plant info`. It times the growing, so it shows no progress.

use super::choice::PlantChoice;
use super::thinning::warn_if_thinned;
use crate::botany::mesh::{LEVELS, Model};
use crate::botany::species::Species;
use crate::cli::print::{rounded, say};
use anyhow::Result;
use serde_json::{Value, json};
use std::time::Instant;

const DECIMALS: i32 = 3;
/// The impostor is one quad, baked from the middle level.
const IMPOSTOR_TRIANGLES: usize = 2;
const IMPOSTOR_SOURCE_LEVEL: usize = 1;

pub fn print(species: &Species, choice: &PlantChoice, as_json: bool) -> Result<()> {
    let info = measure(species, choice);
    if as_json {
        return say(format_args!("{info:#}"));
    }
    for (name, value) in info.as_object().into_iter().flatten() {
        let text = value.as_str().map_or(value.to_string(), str::to_owned);
        say(format_args!("{name:<12} {text}"))?;
    }
    Ok(())
}

fn measure(species: &Species, choice: &PlantChoice) -> Value {
    let individual = choice.individual(species);
    let phenology = species.phenology(choice.month(species));
    let began = Instant::now();
    let model = Model::grow(species, individual);
    let generate_ms = began.elapsed().as_secs_f32() * 1e3;
    warn_if_thinned(species, model.thinned);
    let triangles: Vec<_> = (0..LEVELS)
        .map(|level| model.shown(level, phenology).count())
        .chain([IMPOSTOR_TRIANGLES])
        .collect();
    let is_impostor = choice.lod as usize == LEVELS;
    let level = if is_impostor {
        IMPOSTOR_SOURCE_LEVEL
    } else {
        choice.lod as usize
    };
    json!({
        "id": species.id,
        "age": rounded(individual.age, DECIMALS),
        "height_m": rounded(model.height() * phenology.stature, DECIMALS),
        "width_m": rounded(model.width() * phenology.stature, DECIMALS),
        "stems": model.stems,
        "orders": model.orders,
        "leaves": (model.leaves as f32 * phenology.leaves).round() as u64,
        "triangles": triangles,
        "generate_ms": rounded(generate_ms, DECIMALS),
        "mesh_hash": format!("{:016x}", model.hash(level, phenology)),
    })
}
