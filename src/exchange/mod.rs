//! Plants in from other tools and players, and out as glTF or as one file of our own. Land and
//! films out.

mod arbaro;
pub mod bundle;
pub mod cells;
pub mod engine;
mod ez_tree;
pub mod film;
mod fitting;
mod floraforge;
mod gltf;
mod guesses;
mod imported;
mod json;
pub mod landscape;
pub mod plant;
mod size;

pub use imported::Imported;

use crate::botany::file;
use crate::text_file;
use anyhow::{Context, Result, bail, ensure};
use imported::MAX_PLANTS;
use rayon::prelude::*;
use serde_json::Value;
use std::path::Path;

const KINDS: &str =
    "a Wildseed species, an Arbaro XML file, an EZ-Tree preset or a FloraForge file";

/// The plants in a file of any kind that is known. Text files are told apart by what is in them.
pub fn read(path: &Path) -> Result<Vec<Imported>> {
    let has_ending = |wanted| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
    };
    if has_ending("zip") {
        return Ok(vec![Imported::our_own(bundle::read(path)?)]);
    }
    ensure!(
        image::ImageFormat::from_path(path).is_err(),
        "{} is a picture. The plant editor takes those, as a leaf or as bark",
        path.display()
    );
    let text = text_file::read(path)?;
    let file_stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = file_stem.replace(['_', '-'], " ");
    let converted = match text.trim_start().chars().next() {
        None => bail!("{} is empty", path.display()),
        Some('<') => arbaro::read(text.trim_start(), &name),
        // JSON may begin with a comment.
        Some('{' | '/') => from_json(&text, &name),
        Some(_) => {
            let ours = file::load(path).map_err(|error| match has_ending("toml") {
                true => error,
                false => error.context(format!("{} is not {KINDS}", path.display())),
            });
            return Ok(vec![Imported::our_own(ours?)]);
        }
    };
    converted.with_context(|| path.display().to_string())
}

fn from_json(text: &str, name: &str) -> Result<Vec<Imported>> {
    let top = text_file::parse_json(text)?;
    if let Some(plants) = top["plants"].as_array() {
        from_floraforge_herbarium(plants, name)
    } else if top["body_plan"].is_object() || top["species"].is_object() {
        Ok(vec![floraforge::read(&top, name)?])
    } else if top["branch"].is_object() {
        Ok(vec![ez_tree::read(&top, name)?])
    } else {
        bail!(
            "this is neither an EZ-Tree preset, which has `branch`, nor a FloraForge file, which \
             has `body_plan` or `plants`"
        )
    }
}

fn from_floraforge_herbarium(plants: &[Value], name: &str) -> Result<Vec<Imported>> {
    ensure!(
        (1..=MAX_PLANTS).contains(&plants.len()),
        "plants: expected from 1 to {MAX_PLANTS}, found {}",
        plants.len()
    );
    plants
        .par_iter()
        .enumerate()
        .map(|(index, plant)| {
            floraforge::read(plant, name).with_context(|| format!("plants[{index}]"))
        })
        .collect()
}
