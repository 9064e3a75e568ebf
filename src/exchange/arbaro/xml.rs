//! Reads the names and parameters of the species in an Arbaro file.

use super::entities;
use super::params::Params;
use crate::exchange::imported::MAX_PLANTS;
use anyhow::{Context, Result, bail, ensure};
use roxmltree::{Document, Node, ParsingOptions};

/// What Arbaro calls a species that was given no name.
const UNNAMED: &str = "default";
const MAX_DEPTH: u32 = 80;
const MAX_NODES: u32 = 200_000;
/// No measure of a plant comes near this, and products of such numbers stay finite.
const LARGEST_NUMBER: f32 = 1e9;
/// The most of the file's text that a message repeats.
const QUOTED_CHARS: usize = 40;

/// One `<species>`, as it is written.
pub struct Entry {
    pub name: String,
    pub params: Params,
    /// The names of the parameters that Arbaro does not have.
    pub unknown: Vec<String>,
}

/// A species without a name takes `file_name`.
pub fn entries(text: &str, file_name: &str) -> Result<Vec<Entry>> {
    entities::check(text)?;
    check_depth(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: MAX_NODES,
        ..Default::default()
    };
    let document = Document::parse_with_options(text, options).context("not valid XML")?;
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
    found
        .into_iter()
        .map(|node| entry(node, file_name))
        .collect()
}

/// The parser calls itself for each level, and sets no limit of its own.
fn check_depth(text: &str) -> Result<()> {
    let mut depth: u32 = 0;
    for after_bracket in text.split('<').skip(1) {
        let tag = after_bracket.split('>').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            depth += 1;
        }
        ensure!(
            depth <= MAX_DEPTH,
            "it is nested deeper than the limit of {MAX_DEPTH}"
        );
    }
    Ok(())
}

fn entry(species: Node, file_name: &str) -> Result<Entry> {
    let mut name = species.attribute("name").unwrap_or_default().trim();
    let mut params = Params::default();
    let mut unknown = Vec::new();
    for param in species.descendants().skip(1).filter(Node::is_element) {
        let tag = param.tag_name().name();
        if !tag.eq_ignore_ascii_case("param") {
            unknown.push(quoted(&format!("<{tag}>")));
            continue;
        }
        let key = param.attribute("name").unwrap_or_default().trim();
        let value = param.attribute("value").unwrap_or_default().trim();
        let lower_key = key.to_lowercase();
        if lower_key == "species" {
            name = value;
        } else if lower_key == "leafshape" {
            params.leaf_shape = value.to_lowercase();
        } else if let Some(number) = params.number_mut(&lower_key) {
            *number = parse_number(param, key, value)?;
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

fn parse_number(param: Node, key: &str, value: &str) -> Result<f32> {
    if let Ok(number) = value.parse::<f32>()
        && number.abs() < LARGEST_NUMBER
    {
        return Ok(number);
    }
    let line = param.document().text_pos_at(param.range().start).row;
    let hint = if value.contains(',') {
        "; write a decimal point, not a comma"
    } else {
        ""
    };
    bail!("line {line}: {key}: expected a number, found \"{value:.QUOTED_CHARS$}\"{hint}")
}

/// The start of some text from the file, fit to print.
pub fn quoted(text: &str) -> String {
    format!("\"{:.QUOTED_CHARS$}\"", text.replace(char::is_control, " "))
}
