//! The leaves and bark of an EZ-Tree preset. They are photographs there, so ours are borrowed from
//! a built-in tree of the same name, and tinted.

use super::growth::UNIT_M;
use super::preset::{Preset, Tint};
use super::stems::opening_degrees;
use crate::botany::species::{Form, LeafKind, Species};
use crate::exchange::guesses;
use crate::exchange::json::Json;
use crate::fields::Colour;
use anyhow::Result;

/// Our sprays are longer than its leaf cards, since they are less densely filled.
const SPRAY_LENGTH_PER_CARD: f32 = 1.5;
const SHORTEST_SPRAY_M: f32 = 0.02;
const LONGEST_SPRAY_M: f32 = 4.0;
const SHORTEST_LEAF_M: f32 = 0.003;
/// How many sprays stand for one of its leaf cards.
const EVERGREEN_SPRAYS_PER_CARD: f32 = 1.2;
const DECIDUOUS_SPRAYS_PER_CARD: f32 = 0.6;
/// Added to each channel of a tint, so that a dark one does not blacken the plant.
const TINT_FLOOR: u32 = 45;

/// The commonest built-in tree with this word in its name.
fn plant_called(word: &str) -> Option<&'static Species> {
    guesses::commonest(|other| {
        let is_a_tree =
            matches!(other.about.form, Form::Tree | Form::Conifer) && other.foliage.spray > 0.0;
        let mut words = other.about.name.split(' ');
        is_a_tree && words.any(|part| part.eq_ignore_ascii_case(word))
    })
}

/// Its leaves are pictures of sprays, so ours are borrowed from a plant of that name.
pub fn borrow_leaves(json: &Json, preset: &Preset, species: &mut Species) -> Result<()> {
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

pub fn set_foliage(preset: &Preset, species: &mut Species) {
    let leaves = &preset.leaves;
    // A deciduous twig has a leaf at its tip whatever the count.
    if leaves.size == 0.0 || (leaves.count == 0 && preset.is_evergreen) {
        species.leaf.kind = LeafKind::None;
        return;
    }
    let spray =
        (leaves.size * UNIT_M * SPRAY_LENGTH_PER_CARD).clamp(SHORTEST_SPRAY_M, LONGEST_SPRAY_M);
    let sprays_per_card = if preset.is_evergreen {
        EVERGREEN_SPRAYS_PER_CARD
    } else {
        DECIDUOUS_SPRAYS_PER_CARD
    };
    species.leaf.length =
        (species.leaf.length * spray / species.foliage.spray).max(SHORTEST_LEAF_M);
    species.leaf.colour = tinted(species.leaf.colour, preset.leaf_tint);
    species.foliage.spray = spray;
    species.foliage.count = (leaves.count.max(1) as f32 * sprays_per_card).ceil() as u32;
    species.foliage.angle = opening_degrees(leaves.angle);
    species.foliage.start = leaves.start;
}

pub fn set_bark(json: &Json, preset: &Preset, species: &mut Species) -> Result<()> {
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
