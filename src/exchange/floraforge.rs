//! FloraForge's species, alone or as the entries of its herbarium.

use super::json::Json;
use super::{Imported, fitting};
use crate::botany::field::Colour;
use crate::botany::species::{Arrangement, Form, Habitat, LeafKind, Shape, Species};
use crate::curve::{byte, mix};
use anyhow::{Result, ensure};

/// Each of its biomes as ranges of warmth and of rain.
const BIOMES: [(&str, [f32; 4]); 3] = [
    ("forest", [3.0, 15.0, 650.0, 2500.0]),
    ("grassland", [5.0, 22.0, 380.0, 1100.0]),
    ("desert", [15.0, 30.0, 80.0, 420.0]),
];
/// The heights of its sea and its snow, and the warmth that each stands for.
const SEA: (f32, f32) = (40.0, 20.0);
const SNOW: (f32, f32) = (165.0, -3.0);

fn colour(json: Json, path: &str, usual: [f32; 3]) -> Result<Colour> {
    let number = |part: usize| json.number(&format!("{path}.{}", ["h", "s", "l"][part]), usual[part]);
    let (hue, saturation, lightness) = (number(0)?, number(1)?.clamp(0.0, 1.0), number(2)?.clamp(0.0, 1.0));
    Ok(Colour([0.0, 8.0, 4.0].map(|offset: f32| {
        let turn = (offset + hue / 30.0).rem_euclid(12.0);
        byte(lightness - saturation * lightness.min(1.0 - lightness) * (turn - 3.0).min(9.0 - turn).clamp(-1.0, 1.0))
    })))
}

pub fn read(entry: &serde_json::Value, name: &str) -> Result<Imported> {
    let json = Json(if entry["species"].is_object() { &entry["species"] } else { entry });
    ensure!(json.at("body_plan").is_object(), "it has no `body_plan`");
    let style = Some(json.word("foliage.leaf_type"))
        .filter(|style| !style.is_empty())
        .unwrap_or_else(|| json.word("foliage.style"));
    let (form, leaf) = match (json.word("body_plan.kind").as_str(), style.as_str()) {
        ("reed", _) => (Form::Aquatic, None),
        (_, "palm_frond") => (Form::Palm, None),
        (_, "needle") => (Form::Conifer, Some(LeafKind::Needles)),
        (_, "scale_leaf") => (Form::Conifer, Some(LeafKind::Scales)),
        ("shrub", _) => (Form::Shrub, Some(LeafKind::Blade)),
        _ => (Form::Tree, Some(LeafKind::Blade)),
    };
    // Its crowns are blobs, so real foliage is borrowed from a plant of the same kind.
    let like = fitting::commonest(|other| match leaf {
        Some(LeafKind::Blade) => false,
        _ => other.about.form == form && leaf.is_none_or(|kind| other.leaf.kind == kind),
    });
    let mut species = if leaf.is_none() { like.cloned().unwrap_or_default() } else { Species::default() };
    if let Some(like) = like {
        (species.leaf, species.foliage) = (like.leaf.clone(), like.foliage.clone());
    }
    let named = [&entry["name"], json.at("name")]
        .into_iter()
        .find_map(|name| name.as_str().filter(|name| !name.trim().is_empty()));
    let [low, high] = json.range("body_plan.max_height", [8.0, 12.0])?.map(|height| height.max(0.05));
    let (height, grown_from) = ((low + high) / 2.0, species.about.height);
    let about = &mut species.about;
    (about.name, about.latin, about.form, about.height) =
        (named.unwrap_or(name).to_owned(), String::new(), form, height);
    about.height_variation = (high - low).abs() / (high + low);
    (species.flower, species.fruit, species.habitat) = (Default::default(), Default::default(), Habitat::default());
    species.leaf.colour = colour(json, "color.leaf", [110.0, 0.45, 0.3])?;
    species.bark.colour = colour(json, "color.bark", [28.0, 0.3, 0.3])?;

    let mut lost = vec!["its clumps of foliage, which are real leaves here".to_owned()];
    let crown_base = json.number("crown.crown_base", 0.25)?.clamp(0.0, 0.95);
    if form != Form::Aquatic {
        let bole = &mut species.bole;
        (bole.thickness, bole.flare) =
            (json.number("trunk.thickness_ratio", 0.04)? * 0.55, json.number("trunk.base_flare", 0.3)? * 2.0);
        bole.clump = (json.number("body_plan.stem_count", 1.0)? as u32).max(1);
        bole.lean = if bole.clump > 1 { 28.0 } else { 2.0 };
        species.stems[0].gnarl =
            (1.0 - json.number("trunk.straightness", 0.85)?).abs() * if leaf.is_some() { 30.0 } else { 8.0 };
    }
    match form {
        Form::Palm => {
            let [short, long] = json.range("foliage.leaf_size", [1.5, 3.0])?;
            species.leaf.length = (short + long).max(height * 0.12).min(height * 0.8) * 0.9;
            species.foliage.count = (json.number("foliage.cluster_strategy.count", 16.0)? * 1.4) as u32;
        }
        Form::Aquatic => {
            species.leaf.length *= height / grown_from;
            (species.habitat.water_depth, species.habitat.min_wetness, species.habitat.max_wetness) = (0.5, 0.8, 1.0);
        }
        _ => branches(json, crown_base, &mut species, &mut lost)?,
    }
    if style == "none" && form != Form::Aquatic {
        species.leaf.kind = LeafKind::None;
        lost.remove(0);
    }
    fitting::flesh_out(&mut species);
    habitat(Json(&entry["placement"]), &mut species.habitat, &mut lost)?;
    fitting::fit(&mut species, height, (json.number("crown.aspect_ratio", 1.0)? * (1.0 - crown_base)).clamp(0.08, 3.0));
    lost.extend((json.number("crown.asymmetry", 0.0)? > 0.0).then(|| "its crown's asymmetry".to_owned()));
    Ok(Imported::converted(species, lost, "FloraForge"))
}

fn branches(json: Json, crown_base: f32, species: &mut Species, lost: &mut Vec<String>) -> Result<()> {
    let depth = json.number("branching.max_depth", 2.0)? as u32;
    lost.extend((depth > 3).then(|| "branching past the third order".to_owned()));
    let (dominance, gravity) = (
        json.number("branching.apical_dominance", 0.5)?.clamp(0.0, 1.0),
        json.number("branching.gravity_response", 0.2)?,
    );
    let (density, randomness) =
        (json.number("crown.density", 0.7)?.clamp(0.1, 1.0), json.number("branching.randomness", 0.3)?.abs());
    let shape = json.word("crown.shape");
    species.crown.levels = if depth == 0 { 1 } else { (depth + 1).clamp(3, 4) };
    species.crown.shape = match (shape.as_str(), json.word("branching.length_profile").as_str()) {
        ("conical", _) | ("", "conical") => Shape::Conical,
        ("columnar" | "column", _) | ("", "columnar") => Shape::TendFlame,
        ("vase" | "umbrella" | "fan_top", _) | ("", "vase") => Shape::InverseConical,
        ("oval", _) => Shape::Spherical,
        _ => Shape::Hemispherical,
    };
    let mean = |path: &str, usual| json.range(path, usual).map(|[low, high]| (low + high) / 2.0);
    let (base, tip) =
        (mean("branching.insertion_angle.base", [60.0; 2])?, mean("branching.insertion_angle.tip", [40.0; 2])?);
    let per_node = mean("branching.branches_per_node", [2.0, 3.0])?.max(1.0);
    let trunk = &mut species.stems[0];
    (trunk.length, trunk.splits) = (mix(0.65, 1.0, dominance), (0.4 - dominance).max(0.0));
    let limbs = &mut species.branching[0];
    (limbs.start, limbs.angle, limbs.angle_variation) =
        ((crown_base / trunk.length).min(0.9), (base + tip) / 2.0 + 5.0, -(base - tip).abs().max(1.0));
    limbs.count = (per_node * mix(5.0, 22.0, dominance * dominance)) as u32;
    (limbs.arrangement, limbs.turn) = match json.word("branching.arrangement.type").as_str() {
        "opposite" => (Arrangement::Opposite, 90.0),
        "whorled" => (Arrangement::Whorled, 37.0),
        _ => (Arrangement::Spiral, json.number("branching.arrangement.angle", 137.5)?),
    };
    limbs.whorl = json.number("branching.arrangement.count", 5.0)? as u32;
    let child = json.number("branching.child_length_ratio", 0.6)?;
    for stem in &mut species.stems[1..] {
        (stem.length, stem.gnarl, stem.droop) =
            (child * 0.7, randomness * 40.0, gravity.max(0.0) * if shape == "weeping" { 4.0 } else { 0.4 });
    }
    species.branching[1].count = (per_node * 3.5) as u32;
    let (foliage, small) = (&mut species.foliage, (species.about.height / 12.0).clamp(0.15, 1.0));
    if species.leaf.kind == LeafKind::Blade {
        (foliage.spray, foliage.spray_leaves, species.leaf.length) = (1.1 * small, 70, 0.13 * small.sqrt());
    } else {
        (foliage.spray, species.leaf.length) = (foliage.spray * small, species.leaf.length * small);
    }
    foliage.count = (density * if species.crown.levels == 4 { 7.0 } else { 11.0 }).ceil() as u32;
    foliage.hang = json.number("foliage.droop", 0.2)?.clamp(0.0, 1.0) * if shape == "weeping" { 1.0 } else { 0.4 };
    Ok(())
}

fn habitat(json: Json, habitat: &mut Habitat, lost: &mut Vec<String>) -> Result<()> {
    if !json.0.is_object() {
        return Ok(());
    }
    let is_named = |biome: &str| {
        json.at("biomes")
            .as_array()
            .into_iter()
            .flatten()
            .any(|named| Json(named).0.as_str().is_some_and(|named| named.eq_ignore_ascii_case(biome)))
    };
    let ranges = BIOMES.iter().filter(|(biome, _)| is_named(biome)).map(|(_, ranges)| *ranges);
    if let Some(all) = ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].max(b[3])]) {
        [habitat.min_temperature, habitat.max_temperature, habitat.min_rain, habitat.max_rain] = all;
    }
    let warmth = |altitude: f32| mix(SEA.1, SNOW.1, (altitude - SEA.0) / (SNOW.0 - SEA.0));
    let (lowest, highest) = (json.number("min_altitude", 0.0)?, json.number("max_altitude", SNOW.0)?);
    if lowest > SEA.0 + 10.0 {
        habitat.max_temperature = habitat.max_temperature.min(warmth(lowest).round());
    }
    habitat.min_temperature = habitat.min_temperature.max(warmth(highest).round()).min(habitat.max_temperature - 4.0);
    let rain = |moisture: f32| (moisture.clamp(0.0, 1.0).powf(1.5) * 2600.0).round();
    habitat.max_rain = habitat.max_rain.min(rain(json.number("max_moisture", 1.0)?).max(300.0));
    habitat.min_rain = habitat.min_rain.max(rain(json.number("min_moisture", 0.0)?)).min(habitat.max_rain * 0.6);
    habitat.max_slope = json.number("max_slope", 0.8)?.atan().to_degrees().round();
    if json.number("near_water_boost", 0.0)? > 0.0 {
        habitat.max_wetness = 1.0;
    }
    if json.at("aquatic") == true {
        (habitat.water_depth, habitat.min_wetness, habitat.max_wetness) = (0.5, 0.8, 1.0);
    }
    lost.push("its biomes and altitudes, which have become ranges of warmth and rain".to_owned());
    Ok(())
}
