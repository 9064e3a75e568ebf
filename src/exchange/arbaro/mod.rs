//! Arbaro's XML, which holds Weber and Penn's parameters. They are mapped onto our fields, and the
//! species is then fitted to the size that Arbaro would grow.

mod entities;
mod leaves;
mod params;
mod sizing;
mod stems;
mod survey;
mod xml;

use super::guesses;
use super::imported::Imported;
use crate::botany::species::Species;
use anyhow::Result;
use params::Params;
use rayon::prelude::*;
use xml::Entry;

/// The heights that a species can have.
const MIN_HEIGHT_M: f32 = 0.03;
const MAX_HEIGHT_M: f32 = 120.0;
/// A plant that reaches below the ground by more than this share of its height looks different for
/// not doing so.
const NOTABLE_DEPTH: f32 = 0.1;
/// More unknown parameters than this are counted but not listed.
const MAX_LISTED: usize = 8;

pub fn read(text: &str, file_name: &str) -> Result<Vec<Imported>> {
    let entries = xml::entries(text, file_name)?;
    Ok(entries.into_par_iter().map(convert).collect())
}

fn convert(entry: Entry) -> Imported {
    let Entry {
        name,
        mut params,
        unknown,
    } = entry;
    let mut lost = Vec::new();
    if !unknown.is_empty() {
        lost.push(describe_unknown(&unknown));
    }
    if params == Params::default() {
        lost.push(
            "any shape of its own, since the file sets none; this is Arbaro's default tree"
                .to_owned(),
        );
    }
    lost.extend(params.out_of_range());

    let mut size = survey::size(&params);
    let height = nominal_height(&params, size.height_m);
    let held = height.clamp(MIN_HEIGHT_M, MAX_HEIGHT_M);
    if held != height {
        lost.push(format!(
            "its height of {height:.3} m; the whole plant is scaled to {held} m"
        ));
        params.enlarge(held / height);
        size = survey::size(&params);
    }
    if size.depth_m > size.height_m * NOTABLE_DEPTH {
        lost.push("stems that reach below the ground; they trail along it".to_owned());
    }

    let mut species = Species::default();
    species.about.name = name;
    species.about.height = held;
    species.about.height_variation = (params.get("scalev").abs() / params.scale()).min(1.0);
    stems::carry_over(&params, &mut species, &mut lost);
    leaves::carry_over(&params, &mut species, &mut lost);
    guesses::fill_in(&mut species);
    lost.extend(species.hold_to_ranges());
    sizing::fit(&mut species, size, &mut lost);
    lost.push(
        "colours, bark, seasons and habitat, which Arbaro does not have; they are guessed"
            .to_owned(),
    );
    Imported::converted(species, lost, "Arbaro")
}

fn describe_unknown(names: &[String]) -> String {
    let listed = names[..names.len().min(MAX_LISTED)].join(", ");
    let rest = names.len().saturating_sub(MAX_LISTED);
    let more = if rest > 0 {
        format!(" and {rest} more")
    } else {
        String::new()
    };
    format!("parameters that are not known: {listed}{more}")
}

/// The species' `height`, for a plant that grows `grown_m` tall.
fn nominal_height(params: &Params, grown_m: f32) -> f32 {
    if params.is_pruned() {
        // Our envelope ends at `height`, and Arbaro's at its scale.
        return params.scale();
    }
    // A plant that lies on the ground still needs room for its trunk.
    let trunk_m = params.scale() * params.level(0).length;
    grown_m.max(trunk_m / stems::MAX_LENGTH).max(params::TINY)
}
