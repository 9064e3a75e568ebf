//! `wildseed world census`.

use crate::cli::progress::Progress;
use crate::cli::table::{gene_cells, gene_columns};
use crate::ecology::{Plant, Wilds, patches_within};
use crate::exchange::cells::{id_cell, text_cell};
use crate::genetics::notation;
use crate::world::World;
use anyhow::Result;
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use std::io::Write;

const COLUMNS: [&str; 9] = [
    "id",
    "species",
    "x",
    "z",
    "age",
    "height_m",
    "diameter_cm",
    "generation",
    "parent",
];
/// Patches are worked out and printed this many at a time, so that memory does not grow with the
/// circle.
const BATCH_PATCHES: usize = 2048;

fn row(wilds: &Wilds, plant: &Plant) -> impl Iterator<Item = String> {
    let cells = [
        id_cell(plant.id),
        text_cell(&wilds.species[plant.species].id),
        format!("{:.2}", plant.at.x),
        format!("{:.2}", plant.at.y),
        plant.age.to_string(),
        format!("{:.2}", plant.height_m),
        format!("{:.2}", plant.diameter_m * 100.0),
        plant.generation.to_string(),
        plant.parent.map(id_cell).unwrap_or_default(),
    ];
    let last = [
        notation::alleles(plant.alleles),
        notation::shows(plant.look()),
        plant
            .lineage
            .map(|number| (number + 1).to_string())
            .unwrap_or_default(),
    ];
    cells.into_iter().chain(gene_cells(plant.genes)).chain(last)
}

pub fn print(world: &World, at: DVec2, radius_m: f64) -> Result<()> {
    let rows_of_patch = |&index: &IVec2| -> Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        for plant in world.tended().patch(world.wilds(), index).plants() {
            if plant.at.distance(at) <= radius_m {
                table.write_record(row(world.wilds(), &plant))?;
            }
        }
        Ok(table.into_inner()?)
    };
    let mut out = std::io::stdout().lock();
    writeln!(
        out,
        "{},{},alleles,shows,lineage",
        COLUMNS.join(","),
        gene_columns()
    )?;
    let patches: Vec<_> = patches_within(at, radius_m).collect();
    let progress = Progress::bar("Counting the plants", patches.len());
    for batch in patches.chunks(BATCH_PATCHES) {
        let rows: Vec<_> = batch.par_iter().map(rows_of_patch).collect::<Result<_>>()?;
        progress.suspend(|| out.write_all(&rows.concat()))?;
        progress.advance(batch.len());
    }
    Ok(())
}
