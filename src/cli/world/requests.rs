//! `wildseed world requests`.

use crate::cli::print::say;
use crate::cli::progress::with_spinner;
use crate::game::requests::{Poster, Request};
use crate::game::snapshot::Snapshot;
use crate::land::village::Village;
use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

/// Village by village. One that has room on its board is shown with what it would post now.
pub fn print(snapshot: &Snapshot, as_json: bool) -> Result<()> {
    let villages = snapshot.world.land().atlas.villages.par_iter();
    let rows: Vec<_> = with_spinner("Reading the notice boards", || {
        villages
            .flat_map_iter(|village| rows_of(snapshot, village))
            .collect()
    });
    if as_json {
        return say(format_args!("{:#}", Value::from(rows)));
    }
    rows.iter().try_for_each(|row| {
        let [village, kind, text] =
            ["village", "kind", "text"].map(|field| row[field].as_str().unwrap_or_default());
        let place = format!("{},{}", row["x"], row["z"]);
        let state = if row["done"] == true { "done" } else { "open" };
        say(format_args!(
            "{village:<17}{kind:<11}{place:<13}{state}  {text}"
        ))
    })
}

fn rows_of(Snapshot { world, journal, .. }: &Snapshot, village: &Village) -> Vec<Value> {
    let board = journal
        .boards
        .get(&village.number)
        .cloned()
        .unwrap_or_default();
    let poster = Poster {
        world,
        village,
        player: &journal.repute(),
    };
    let describe = |request: &Request| {
        let (at, standing) = (request.plot.middle().as_ivec2(), request.standing(world));
        let progress: Value = (standing.tallies.iter())
            .map(|tally| json!({"text": tally.text, "reached": tally.reached, "needed": tally.needed}))
            .collect();
        json!({
            "village": journal.place_name(world.land().name_of(village)),
            "kind": request.kind,
            "text": journal.in_own_names(&request.text),
            "x": at.x,
            "z": at.y,
            "done": request.met.is_some() || standing.is_met(),
            "title": request.title,
            "radius_m": request.plot.radius_m(),
            "progress": progress,
            "examples": request.examples,
        })
    };
    let unposted = poster.fill(&board);
    board
        .thanked
        .iter()
        .chain(&board.open)
        .chain(&unposted)
        .map(describe)
        .collect()
}
