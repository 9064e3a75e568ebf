//! EZ-Tree's presets. Its branches run on into the next level, and ours do not, so the preset is first
//! grown by its own rules to learn its size, and our plant is then fitted to that.

mod growth;
mod preset;

use super::json::Json;
use super::{Imported, fitting, size};
use crate::botany::field::Colour;
use crate::botany::species::{Form, LeafKind, Shape, Species, Stem};
use anyhow::Result;
use growth::UNIT_M;
use preset::{Level, Preset, Tint};
use std::f32::consts::PI;

/// Trunk, limb, branch and twig.
const ORDERS: usize = 4;
const MOST_SEGMENTS: [u32; ORDERS] = [10, 7, 4, 2];
/// About how much a preset's height differs from seed to seed.
const HEIGHT_VARIATION: f32 = 0.04;
/// Our `rise` for each unit of its force.
const RISE_PER_FORCE: f32 = 25.0;
/// Our sprays are longer than its leaf cards, since they are less densely filled.
const SPRAY_PER_CARD: f32 = 1.5;
/// Added to each channel of a tint, so that a dark one does not blacken the plant.
const TINT_FLOOR: u32 = 45;

pub fn read(top: &serde_json::Value, name: &str) -> Result<Imported> {
    let json = Json::new(top);
    json.note("its photographs of bark and leaves, which are drawn instead");
    json.note("its seed, so this is the same kind of plant but not the same one");
    json.note("the taper of its stems, the radius of its side branches, and how much its leaves vary in size");
    let preset = Preset::read(&json)?;
    let wanted = growth::size(&preset);

    let mut species = skeleton(&preset, wanted.height_m);
    species.about.name = name.to_owned();
    borrow_leaves(&json, &preset, &mut species)?;
    set_foliage(&preset, &mut species);
    set_bark(&json, &preset, &mut species)?;
    fitting::flesh_out(&mut species);
    note_what_is_lost(&json, &preset);

    let mut lost = json.notes();
    lost.extend(size::bring_to(&mut species, wanted));
    Ok(Imported::converted(species, lost, "EZ-Tree"))
}

fn note_what_is_lost(json: &Json, preset: &Preset) {
    if preset.trellis.is_some() {
        json.note("the trellis");
    }
    let pushes_sideways = preset.force_direction.x != 0.0 || preset.force_direction.z != 0.0;
    if pushes_sideways && preset.force_strength != 0.0 {
        json.note("the sideways part of its growth force");
    }
    if preset.levels.iter().any(|level| level.twist != 0.0) {
        json.note("the twist of its stems");
    }
    if preset.levels.len() > ORDERS {
        json.note("branching past the third order");
    }
}

/// The levels that one of our stems stands for: its own, and all that it runs on into.
fn run(preset: &Preset, order: usize) -> &[Level] {
    if preset.is_evergreen {
        &preset.levels[order..=order]
    } else {
        &preset.levels[order..]
    }
}

fn run_length(preset: &Preset, order: usize) -> f32 {
    run(preset, order).iter().map(|level| level.length).sum()
}

fn skeleton(preset: &Preset, height_m: f32) -> Species {
    let mut species = Species::default();
    let orders = preset.levels.len().min(ORDERS);
    species.about.height = height_m;
    species.about.height_variation = HEIGHT_VARIATION;
    species.crown.levels = orders as u32;
    species.crown.hollow = 0.3;
    species.crown.shape = if preset.is_evergreen {
        Shape::Conical
    } else {
        Shape::Hemispherical
    };
    species.bole.thickness = preset.levels[0].radius / run_length(preset, 0);
    for (order, stem) in species.stems.iter_mut().enumerate().take(orders) {
        *stem = stem_of(preset, order, height_m);
    }
    for (parent, branching) in species.branching.iter_mut().enumerate().take(orders - 1) {
        let level = preset.levels[parent + 1];
        // The last level bears only leaves.
        let bearing = run(preset, parent)
            .iter()
            .take(preset.levels.len() - 1 - parent);
        let children: u32 = bearing.map(|level| level.children).sum();
        // Our short limbs bear fewer than the count, and its own all bear as many.
        branching.count = if parent == 0 {
            children
        } else {
            (children * 3).div_ceil(2)
        };
        branching.start =
            (level.start * preset.levels[parent].length / run_length(preset, parent)).min(0.99);
        branching.angle = opening_degrees(level.angle);
        branching.angle_variation = 10.0;
    }
    species
}

fn stem_of(preset: &Preset, order: usize, height_m: f32) -> Stem {
    let level = preset.levels[order];
    let kink_degrees = level.gnarliness.abs().to_degrees();
    let common = Stem {
        segments: level.sections.clamp(2, MOST_SEGMENTS[order]),
        curve_variation: 15.0,
        length_variation: 0.03,
        ..Stem::default()
    };
    if order == 0 {
        let length = (run_length(preset, 0) * UNIT_M / height_m).clamp(0.01, 1.0);
        return Stem {
            length,
            gnarl: kink_degrees.min(40.0),
            rise: 0.3,
            ..common
        };
    }
    let upward_force = preset.force_strength * preset.force_direction.normalize_or_zero().y;
    Stem {
        length: (run_length(preset, order) / run_length(preset, order - 1)).clamp(0.01, 1.1),
        // Its thin branches kink more.
        gnarl: (kink_degrees * 1.8).min(40.0),
        rise: (upward_force * RISE_PER_FORCE).clamp(-3.0, 3.0),
        ..common
    }
}

/// Any angle in radians, as how far it opens from the parent: 0 to 180 degrees.
fn opening_degrees(angle: f32) -> f32 {
    let folded = ((angle + PI).rem_euclid(2.0 * PI) - PI).abs();
    folded.to_degrees().round().min(180.0)
}

/// The commonest built-in tree with this word in its name.
fn plant_called(word: &str) -> Option<&'static Species> {
    fitting::commonest(|other| {
        let is_a_tree =
            matches!(other.about.form, Form::Tree | Form::Conifer) && other.foliage.spray > 0.0;
        is_a_tree
            && other
                .about
                .name
                .split(' ')
                .any(|part| part.eq_ignore_ascii_case(word))
    })
}

/// Its leaves are pictures of sprays, so ours are borrowed from a plant of that name.
fn borrow_leaves(json: &Json, preset: &Preset, species: &mut Species) -> Result<()> {
    let usual = if preset.is_evergreen { "pine" } else { "oak" };
    let given = json.text("leaves.type")?.to_lowercase();
    let word = match given.as_str() {
        "" => usual,
        "evergreen" => "pine",
        other => other,
    };
    let mut like = plant_called(word);
    if like.is_none() && word != "ash" {
        json.note_value("leaves.type", &format!("which is drawn as {usual}"));
        like = plant_called(usual);
    }
    if let Some(like) = like {
        species.leaf = like.leaf.clone();
        species.foliage = like.foliage.clone();
        species.bark = like.bark.clone();
        species.about.form = if like.about.form == Form::Conifer {
            Form::Conifer
        } else {
            Form::Tree
        };
    } else {
        // No built-in plant is an ash.
        species.leaf.kind = LeafKind::Pinnate;
        species.leaf.length = 0.2;
        species.leaf.leaflets = 9;
        species.leaf.leaflet_width = 0.42;
        species.foliage.spray_leaves = 22;
        species.foliage.spray_shoots = 3;
    }
    Ok(())
}

fn set_foliage(preset: &Preset, species: &mut Species) {
    let leaves = &preset.leaves;
    // A deciduous twig has a leaf at its tip whatever the count.
    if leaves.size == 0.0 || (leaves.count == 0 && preset.is_evergreen) {
        species.leaf.kind = LeafKind::None;
        return;
    }
    let spray = (leaves.size * UNIT_M * SPRAY_PER_CARD).clamp(0.02, 4.0);
    let sprays_per_card: f32 = if preset.is_evergreen { 1.2 } else { 0.6 };
    species.leaf.length = (species.leaf.length * spray / species.foliage.spray).max(0.003);
    species.leaf.colour = tinted(species.leaf.colour, preset.leaf_tint);
    species.foliage.spray = spray;
    species.foliage.count = (leaves.count.max(1) as f32 * sprays_per_card).ceil() as u32;
    species.foliage.angle = opening_degrees(leaves.angle);
    species.foliage.start = leaves.start;
}

fn set_bark(json: &Json, preset: &Preset, species: &mut Species) -> Result<()> {
    if let Some(like) = plant_called(json.text("bark.type")?) {
        species.bark = like.bark.clone();
    }
    let tint = preset.bark_tint;
    species.bark.colour = if preset.is_bark_textured {
        tinted(species.bark.colour, tint)
    } else {
        tint.colour
    };
    Ok(())
}

fn tinted(colour: Colour, tint: Tint) -> Colour {
    Colour(std::array::from_fn(|channel| {
        let lifted = |colour: Colour| u32::from(colour.0[channel]) + TINT_FLOOR;
        (u32::from(colour.0[channel]) * lifted(tint.colour) / lifted(tint.plain)).min(255) as u8
    }))
}
