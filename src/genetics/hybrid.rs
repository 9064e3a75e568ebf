//! Which species can be crossed, and the new species that two of one kin make.

use crate::botany::species::{Fertility, Species};
use crate::dice::Dice;
use crate::text_file::id_from;
use anyhow::{Result, bail, ensure};

/// The chance that a hybrid is sterile, if its parents are of one form and if they are not.
const STERILE_CHANCE: f32 = 0.3;
const UNLIKE_STERILE_CHANCE: f32 = 0.6;
/// A hybrid of hybrids would have a longer name than this, and is called after its kin instead.
const MAX_NAME_CHARS: usize = 48;
/// Those of a kin that a message lists.
const MOST_LISTED: usize = 12;

/// The group within which it can hybridise.
fn kin(species: &Species) -> Option<String> {
    Some(species.about.kin.trim().to_lowercase()).filter(|kin| !kin.is_empty())
}

/// Whether they are two species of one kin.
pub fn are_kin(one: &Species, other: &Species) -> bool {
    one.id != other.id && kin(one).is_some() && kin(one) == kin(other)
}

/// Fails unless two plants can have seed. The message lists which of `all` species would do.
pub fn check_mates<'a>(
    mother: &Species,
    father: &Species,
    all: impl Iterator<Item = &'a Species>,
) -> Result<()> {
    for parent in [mother, father] {
        ensure!(
            !parent.is_sterile(),
            "{} is sterile, and can only be raised from cuttings",
            parent.about.name
        );
    }
    if mother.id == father.id || are_kin(mother, father) {
        return Ok(());
    }
    let mates = all.filter(|other| are_kin(mother, other) && !other.is_sterile());
    let mates: String = mates
        .take(MOST_LISTED)
        .map(|mate| format!(", or {}", mate.id))
        .collect();
    let only = if mates.is_empty() { "only " } else { "" };
    bail!(
        "{} and {} are not kin; {} crosses {only}with {}{mates}",
        mother.id,
        father.id,
        mother.id,
        mother.id
    )
}

/// The same whichever is the mother. They must be kin.
pub fn hybrid(one: &Species, other: &Species) -> Species {
    let [first, second] = if one.id <= other.id {
        [one, other]
    } else {
        [other, one]
    };
    let dice = Dice(0)
        .bytes(first.id.as_bytes())
        .bytes(second.id.as_bytes());
    let mut hybrid = first.halfway_to(second, dice);
    let name = joined_names(&first.about.name, &second.about.name);
    if name.chars().count() <= MAX_NAME_CHARS {
        hybrid.id = format!("{}-x-{}", first.id, second.id);
        hybrid.about.name = name;
        hybrid.about.latin = joined_latin(&first.about.latin, &second.about.latin);
    } else {
        let number = dice.0 % 1000;
        hybrid.about.name = format!(
            "Hybrid {:.MAX_NAME_CHARS$} {number}",
            first.about.kin.trim()
        );
        hybrid.id = id_from(&hybrid.about.name);
        hybrid.about.latin = String::new();
    }

    let is_alike = first.about.form == second.about.form;
    let is_sterile = dice.unit(2)
        < if is_alike {
            STERILE_CHANCE
        } else {
            UNLIKE_STERILE_CHANCE
        };
    let (fertility, remark) = if is_sterile {
        (
            Fertility::Sterile,
            "It sets no seed, and is kept going by cuttings.",
        )
    } else {
        (Fertility::Fertile, "It is fertile.")
    };
    hybrid.life.fertility = fertility;
    hybrid.about.notes = format!(
        "A hybrid of {:.200} and {:.200}, and between them in its looks and its needs. {remark}",
        first.about.name, second.about.name
    );
    hybrid.habitat.abundance = 0.0;
    hybrid
}

/// A last word that they share is written once, as in "Downy × Silver birch".
fn joined_names(first: &str, second: &str) -> String {
    match (first.rsplit_once(' '), second.rsplit_once(' ')) {
        (Some((own, noun)), Some((_, their_noun))) if noun == their_noun => {
            format!("{own} × {second}")
        }
        _ => format!("{first} × {second}"),
    }
}

/// So is a genus, as in "Betula pubescens × pendula".
fn joined_latin(first: &str, second: &str) -> String {
    match (first.split_once(' '), second.split_once(' ')) {
        (Some((genus, _)), Some((their_genus, epithet))) if genus == their_genus => {
            format!("{first:.200} × {epithet:.200}")
        }
        (Some(_), Some(_)) => format!("{first:.200} × {second:.200}"),
        _ => String::new(),
    }
}
