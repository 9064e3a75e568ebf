//! All that a stored thing holds, as JSON that does not depend on how the game keeps it in memory.

use serde_json::{Map, Value, json};
use wildseed::botany::species::Species;
use wildseed::dice::Dice;
use wildseed::ecology::{Patch, Plant, Wilds};
use wildseed::game::snapshot::Snapshot;
use wildseed::land::atlas::Atlas;
use wildseed::land::grid::Grid;
use wildseed::land::village::Village;
use wildseed::store::keys::Action;
use wildseed::store::saves::Label;
use wildseed::store::settings::{SettingValue, Settings};

pub fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", Dice(0).bytes(bytes).0)
}

/// Fails at the first thing in `released` that `now` lacks or has otherwise. `now` may have more
/// fields.
#[track_caller]
pub fn assert_keeps(now: &Value, released: &Value, path: &str) {
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_keeps(&now[name], value, &format!("{path}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(
                now.as_array().map(Vec::len),
                Some(items.len()),
                "the length of {path}"
            );
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&now[index], item, &format!("{path}[{index}]"));
            }
        }
        // Going through text rounds both sides alike.
        _ => assert_eq!(
            &serde_json::from_str::<Value>(&now.to_string()).unwrap(),
            released,
            "{path}"
        ),
    }
}

pub fn of_species(species: &Species) -> Value {
    let mut fields = Map::new();
    for table in species.clone().tables() {
        for (field, slot) in &table.fields {
            let path = format!("{}.{}", table.name, field.name);
            fields.insert(
                path.trim_start_matches('.').to_owned(),
                slot.value().to_string().into(),
            );
        }
    }
    let pictures = [&species.pictures.leaf, &species.pictures.bark].map(|picture| {
        picture.as_ref().map(|picture| {
            let size = [picture.width, picture.height];
            json!({ "size": size, "pixels": hash(&picture.decoded()) })
        })
    });
    json!({ "id": species.id, "fields": fields, "pictures": pictures })
}

pub fn of_settings(mut settings: Settings) -> Value {
    let keys: Map<_, _> = Action::all()
        .map(|action| (action.id().to_owned(), settings.keys.of(action).0.into()))
        .collect();
    let mut fields = Map::from_iter([("keys".to_owned(), keys.into())]);
    for (_, name, _, slot) in settings.fields() {
        let value = match slot {
            SettingValue::Quality(quality) => quality.name().into(),
            SettingValue::Number(number, ..) => (*number).into(),
            SettingValue::Flag(flag) => (*flag).into(),
        };
        fields.insert(name.to_owned(), value);
    }
    fields.into()
}

fn of_grid(grid: &Grid) -> Value {
    json!({ "side": grid.side, "values": hash(bytemuck::cast_slice(&grid.values)) })
}

fn of_village(village: &Village) -> Value {
    let footprints = [&village.houses, &village.gardens].map(|footprints| {
        let corners: Vec<_> = footprints
            .iter()
            .map(|footprint| [footprint.middle, footprint.facing, footprint.half])
            .collect();
        hash(bytemuck::cast_slice(&corners))
    });
    let paths: Vec<_> = village
        .paths
        .iter()
        .map(|&(from, to, half_width)| [from.x, from.y, to.x, to.y, half_width])
        .collect();
    json!({
        "middle": village.middle.to_array(),
        "plots": footprints,
        "paths": hash(bytemuck::cast_slice(&paths)),
    })
}

pub fn of_atlas(atlas: &Atlas) -> Value {
    let mut rivers = Vec::new();
    for river in &atlas.rivers {
        let (into, at_node) = river
            .into
            .map_or((-1.0, -1.0), |(river, node)| (river as f32, node as f32));
        rivers.push([river.head_km, river.basin_km2, into, at_node]);
        rivers.extend(
            river
                .nodes
                .iter()
                .map(|node| [node.at.x, node.at.y, node.level, node.half_width]),
        );
    }
    json!({
        "height": of_grid(&atlas.height),
        "ruggedness": of_grid(&atlas.ruggedness),
        "rain": of_grid(&atlas.rain),
        "wetness": of_grid(&atlas.wetness),
        "coast": of_grid(&atlas.coast),
        "lake_nearness": of_grid(&atlas.lakes.nearness),
        "lake_level": of_grid(&atlas.lakes.level),
        "rivers": { "count": atlas.rivers.len(), "courses": hash(bytemuck::cast_slice(&rivers)) },
        "villages": atlas.villages.iter().map(of_village).collect::<Vec<_>>(),
    })
}

/// One line for each plant keeps the fixture small, and a failure readable.
fn of_plant(wilds: &Wilds, plant: &Plant) -> String {
    format!(
        "{:x} {} {:?} at {},{} age {} size {} {} generation {} parent {:x} genes {:?} light {}",
        plant.id,
        wilds.species[plant.species].id,
        plant.stage,
        plant.at.x,
        plant.at.y,
        plant.age,
        plant.height_m,
        plant.diameter_m,
        plant.generation,
        plant.parent.unwrap_or(0),
        plant.genes.0,
        plant.light[1],
    )
}

fn of_patch(wilds: &Wilds, patch: &Patch) -> Value {
    let plants = patch.plants().chain(patch.snags_and_logs());
    let dead = patch.dead.iter().map(|dead| [dead.died, dead.falls]);
    json!({
        "index": patch.index().to_array(),
        "floor_light": patch.floor_light,
        "felled_until": patch.felled_until,
        "plants": plants.map(|plant| of_plant(wilds, &plant)).collect::<Vec<_>>(),
        "died_and_falls": dead.collect::<Vec<_>>(),
    })
}

pub fn of_save(label: &Label, snapshot: &Snapshot) -> Value {
    let Snapshot {
        world,
        camera,
        journal,
    } = snapshot;
    let wilds = world.wilds();
    let patches = world.tended().patches();
    let calendar = world.calendar();
    let weather = calendar.weather;
    json!({
        "label": {
            "name": label.name,
            "seed": label.seed,
            "year": label.year,
            "saved_at": label.saved_at,
            "thumbnail": hash(&label.thumbnail),
        },
        "seed": world.seed().text(),
        "atlas": of_atlas(&world.land().atlas),
        "natives": wilds.natives,
        "species": wilds.species.iter().map(|kind| of_species(kind)).collect::<Vec<_>>(),
        "calendar": {
            "seconds": calendar.seconds,
            "hour": calendar.hour,
            "years": calendar.years,
        },
        "weather": {
            "cloud": weather.cloud,
            "rain": weather.rain,
            "snow": weather.snow,
            "fog": weather.fog,
            "wind": weather.wind,
            "soaked": weather.soaked,
            "whitened": weather.whitened,
            "drift_m": weather.drift_m,
        },
        "camera": { "at": camera.at.to_array(), "yaw": camera.yaw, "pitch": camera.pitch },
        "patches": patches.map(|patch| of_patch(wilds, patch)).collect::<Vec<_>>(),
        "journal": journal,
    })
}
