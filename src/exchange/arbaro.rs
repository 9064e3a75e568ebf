//! Arbaro's XML, which holds Weber and Penn's parameters. They are mapped onto our fields, and the species is then
//! fitted to the size that Arbaro would grow.

mod leaves;
mod params;
mod sizing;
mod stems;
mod survey;

use super::{Imported, MAX_PLANTS, fitting};
use crate::botany::species::Species;
use anyhow::{Context, Result, anyhow, ensure};
use params::Params;
use rayon::prelude::*;

/// What Arbaro calls a species that was given no name.
const UNNAMED: &str = "default";
/// The heights that a species can have, in metres.
const MIN_HEIGHT: f32 = 0.03;
const MAX_HEIGHT: f32 = 120.0;
/// A plant that reaches below the ground by more than this share of its height looks different for not doing so.
const NOTABLE_DEPTH: f32 = 0.1;
/// More unknown parameters than this are counted but not listed.
const MAX_LISTED: usize = 8;

const MAX_DEPTH: i32 = 80;

/// One `<species>`, as it is written.
struct Entry {
    name: String,
    params: Params,
    /// The names of the parameters that Arbaro does not have.
    unknown: Vec<String>,
}

pub fn read(text: &str, name: &str) -> Result<Vec<Imported>> {
    // The parser calls itself for each level, and sets no limit of its own.
    let step = |tag: &str| match tag.split('>').next().unwrap_or_default() {
        tag if tag.starts_with('/') => -1,
        tag => i32::from(!tag.starts_with(['?', '!']) && !tag.ends_with('/')),
    };
    let depth = text.split('<').skip(1).try_fold(0, |depth, tag| {
        Some((depth + step(tag)).max(0)).filter(|&depth| depth <= MAX_DEPTH)
    });
    ensure!(
        depth.is_some(),
        "it is nested deeper than the limit of {MAX_DEPTH}"
    );
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: 200_000,
        ..Default::default()
    };
    let document =
        roxmltree::Document::parse_with_options(text, options).context("not valid XML")?;
    let found: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("species"))
        .collect();
    ensure!(
        !found.is_empty(),
        "this XML has no <species>, so it is not from Arbaro"
    );
    ensure!(
        found.len() <= MAX_PLANTS,
        "it holds more than {MAX_PLANTS} species"
    );
    let entries: Vec<Entry> = found
        .into_iter()
        .map(|node| entry(node, name))
        .collect::<Result<_>>()?;
    Ok(entries.into_par_iter().map(convert).collect())
}

fn entry(species: roxmltree::Node, file_name: &str) -> Result<Entry> {
    let mut name = species.attribute("name").unwrap_or_default().trim();
    let mut params = Params::default();
    let mut unknown = Vec::new();
    for param in species
        .descendants()
        .skip(1)
        .filter(roxmltree::Node::is_element)
    {
        let tag = param.tag_name().name();
        if !tag.eq_ignore_ascii_case("param") {
            unknown.push(quoted(&format!("<{tag}>")));
            continue;
        }
        let [key, value] = ["name", "value"]
            .map(|attribute| param.attribute(attribute).unwrap_or_default().trim());
        let lower = key.to_lowercase();
        if lower == "species" {
            name = value;
        } else if lower == "leafshape" {
            params.leaf_shape = value.to_lowercase();
        } else if let Some(number) = params.number_mut(&lower) {
            *number = value
                .parse()
                .ok()
                .filter(|number: &f32| number.abs() < 1e9)
                .ok_or_else(|| {
                    let line = param.document().text_pos_at(param.range().start).row;
                    let hint = if value.contains(',') {
                        "; write a decimal point, not a comma"
                    } else {
                        ""
                    };
                    anyhow!("line {line}: {key}: expected a number, found \"{value:.40}\"{hint}")
                })?;
        } else {
            unknown.push(quoted(key));
        }
    }
    let is_unnamed = name.is_empty() || name.eq_ignore_ascii_case(UNNAMED);
    let name = if is_unnamed {
        file_name.to_owned()
    } else {
        name.replace('_', " ")
    };
    Ok(Entry {
        name,
        params,
        unknown,
    })
}

/// The start of some text from the file, fit to print.
fn quoted(text: &str) -> String {
    format!("\"{:.40}\"", text.replace(char::is_control, " "))
}

fn convert(entry: Entry) -> Imported {
    let Entry {
        name,
        mut params,
        unknown,
    } = entry;
    let mut lost = Vec::new();
    if !unknown.is_empty() {
        let listed = unknown[..unknown.len().min(MAX_LISTED)].join(", ");
        let rest = unknown.len().saturating_sub(MAX_LISTED);
        let more = if rest > 0 {
            format!(" and {rest} more")
        } else {
            String::new()
        };
        lost.push(format!("parameters that are not known: {listed}{more}"));
    }

    if params == Params::default() {
        lost.push(
            "any shape of its own, since the file sets none; this is Arbaro's default tree"
                .to_owned(),
        );
    }
    lost.extend(params.out_of_range());

    let mut size = survey::size(&params);
    let height = nominal_height(&params, size.height);
    let held = height.clamp(MIN_HEIGHT, MAX_HEIGHT);
    if held != height {
        lost.push(format!(
            "its height of {height:.3} m; the whole plant is scaled to {held} m"
        ));
        params.enlarge(held / height);
        size = survey::size(&params);
    }
    if size.depth > size.height * NOTABLE_DEPTH {
        lost.push("stems that reach below the ground; they trail along it".to_owned());
    }

    let mut species = Species::default();
    species.about.name = name;
    species.about.height = held;
    species.about.height_variation = (params.get("scalev").abs() / params.scale()).min(1.0);
    stems::carry_over(&params, &mut species, &mut lost);
    leaves::carry_over(&params, &mut species, &mut lost);
    fitting::flesh_out(&mut species);
    lost.extend(species.hold_to_ranges());
    sizing::fit(&mut species, size, &mut lost);
    lost.push(
        "colours, bark, seasons and habitat, which Arbaro does not have; they are guessed"
            .to_owned(),
    );
    Imported::converted(species, lost, "Arbaro")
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
