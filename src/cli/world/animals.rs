//! `wildseed world animals`.

use crate::cli::print::{rounded, say};
use crate::cli::progress::with_spinner;
use crate::world::World;
use anyhow::Result;
use glam::DVec2;
use serde_json::json;

const DECIMALS: i32 = 1;

/// The commonest first. Those that do not live there are left out.
pub fn print(world: &World, at: DVec2, radius_m: f64, as_json: bool) -> Result<()> {
    let densities = with_spinner("Surveying the land", || {
        world.animal_densities(at, radius_m)
    });
    let densities = densities
        .into_iter()
        .map(|density| rounded(density, DECIMALS));
    let mut rows: Vec<_> = world
        .animals()
        .iter()
        .zip(densities)
        .filter(|(_, density)| *density > 0.0)
        .collect();
    rows.sort_by(|one, other| other.1.total_cmp(&one.1));
    if as_json {
        let rows: serde_json::Value = (rows.iter())
            .map(|(kind, density)| json!({"id": kind.id, "name": kind.about.name, "per_km2": density}))
            .collect();
        return say(format_args!("{rows:#}"));
    }
    if rows.is_empty() {
        return say("No animal lives here.");
    }
    rows.iter().try_for_each(|(kind, density)| {
        say(format_args!(
            "{:<22} {density:>8.1} per km²  {}",
            kind.id, kind.about.name
        ))
    })
}
