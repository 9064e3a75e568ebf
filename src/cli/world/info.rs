//! `wildseed world info`.

use crate::cli::print::{rounded, say};
use crate::cli::progress::with_spinner;
use crate::ecology::Wilds;
use crate::ecology::healing::Recovery;
use crate::game::map::shares;
use crate::game::places::Place;
use crate::game::snapshot::Snapshot;
use crate::land::Land;
use crate::land::biome::Biome;
use crate::land::landmarks::Landmark;
use crate::land::scar::Scar;
use crate::land::village::Village;
use crate::world::World;
use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Map, Value, json};

pub fn print(snapshot: &Snapshot, as_json: bool) -> Result<()> {
    let info = with_spinner("Surveying the world", || describe(snapshot));
    if as_json {
        return say(serde_json::to_string_pretty(&info)?);
    }
    let plain = |value: &Value| value.to_string().trim_matches(['"', '[', ']']).to_owned();
    for (name, value) in info.as_object().into_iter().flatten() {
        if let Some(rows) = value.as_array() {
            say(name)?;
            for row in rows.iter().filter_map(Value::as_object) {
                let fields: Vec<_> = row.values().map(plain).collect();
                say(format_args!("  {}", fields.join(", ")))?;
            }
            continue;
        }
        let Some(parts) = value.as_object() else {
            say(format_args!("{name:<20}{}", plain(value)))?;
            continue;
        };
        say(name)?;
        for (name, value) in parts {
            say(format_args!("  {name:<18}{}", plain(value)))?;
        }
    }
    Ok(())
}

fn describe(snapshot: &Snapshot) -> Value {
    let world = &snapshot.world;
    let wilds = world.wilds();
    let atlas = &wilds.land.atlas;
    let (land_share, biome_shares) = shares(wilds, world.year());
    let biomes: Map<_, _> = Biome::ALL
        .iter()
        .zip(biome_shares)
        .map(|(biome, share)| (biome.name().to_owned(), json!(rounded(share, 5))))
        .collect();
    let peak_m = atlas.height.values.iter().copied().fold(0.0, f32::max);
    let longest_river_km = atlas
        .rivers
        .iter()
        .map(|river| river.length_km())
        .fold(0.0, f32::max);
    json!({
        "seed": world.seed().json(),
        "land": atlas.kind.name(),
        "year": world.year(),
        "land_fraction": rounded(land_share, 4),
        "peak_m": rounded(peak_m, 0),
        "longest_river_km": rounded(longest_river_km, 1),
        "biomes": biomes,
        "places": places(wilds),
        "villages": villages(world.land()),
        "scars": scars(world),
        "landmarks": landmarks(world.land()),
        "tended_patches": world.tended().patches().count(),
        "state_hash": format!("{:016x}", snapshot.state_hash()),
        "ranges_hash": format!("{:016x}", world.ranges_hash()),
    })
}

/// Where each value of `--place` that the land has is, to the metre.
fn places(wilds: &Wilds) -> Map<String, Value> {
    let locate = |place: &Place| {
        let name = place.to_possible_value()?.get_name().to_owned();
        let at = place.find(wilds).ok()?.ground().round().as_ivec2();
        Some((name, json!([at.x, at.y])))
    };
    Place::value_variants().iter().filter_map(locate).collect()
}

fn villages(land: &Land) -> Value {
    let describe = |village: &Village| {
        let at = village.middle.round().as_ivec2();
        json!({"name": land.name_of(village), "x": at.x, "z": at.y, "character": land.character_of(village).name()})
    };
    land.atlas.villages.iter().map(describe).collect()
}

/// Each with the place that it is best seen from.
fn landmarks(land: &Land) -> Value {
    let describe = |landmark: &Landmark| {
        let [at, view] = [landmark.middle, landmark.viewpoint].map(|at| at.round().as_ivec2());
        let name = land.name_of_landmark(landmark);
        json!({"name": name, "kind": landmark.kind.name(), "x": at.x, "z": at.y, "view_x": view.x, "view_z": view.y})
    };
    land.atlas.landmarks.iter().map(describe).collect()
}

fn scars(world: &World) -> Value {
    let describe = |scar: &Scar| {
        let at = scar.middle.round().as_ivec2();
        let stage = Recovery::STAGES[world.tended().recovery(scar).stage()];
        json!({"kind": scar.kind.name(), "x": at.x, "z": at.y, "stage": stage})
    };
    world.land().atlas.scars.iter().map(describe).collect()
}
