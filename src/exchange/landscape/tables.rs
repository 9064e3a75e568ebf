//! `plants.csv` and `rocks.csv`: where each stands, for an engine that places them itself.

use super::models::Model;
use super::plants::Cohort;
use crate::botany::life::Stage;
use crate::exchange::cells::{id_cell, text_cell};
use crate::exchange::gltf::Instance;
use crate::world::World;
use anyhow::Result;
use rayon::prelude::*;

const PLANT_COLUMNS: &str = "id,species,x,z,age,height_m,diameter_cm,generation,state,shows";
const PLACING_COLUMNS: &str =
    "model,scene_x,scene_y,scene_z,rotation_x,rotation_y,rotation_z,rotation_w,scale_xz,scale_y";

fn placing_cells(path: &str, instance: &Instance) -> impl Iterator<Item = String> {
    let Instance {
        translation,
        rotation,
        scale,
    } = instance;
    let numbers = [
        &translation.to_array()[..],
        &rotation.to_array(),
        &[scale.x, scale.y],
    ];
    let cells = numbers
        .concat()
        .into_iter()
        .map(|number| format!("{number:.3}"));
    [path.to_owned()].into_iter().chain(cells)
}

pub fn plants(world: &World, models: &[(&Cohort, Model)]) -> Result<Vec<u8>> {
    let rows = |(cohort, model): &(&Cohort, Model)| -> Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        let species = text_cell(&world.wilds().species[cohort.species].id);
        let path = model.path();
        for (plant, instance) in cohort.plants.iter().zip(&model.instances) {
            let at = plant.instance.at();
            let state = match plant.stage {
                Stage::Living => "living",
                Stage::Snag => "snag",
                Stage::Log => "log",
            };
            let cells = [
                id_cell(plant.id),
                species.clone(),
                format!("{:.2}", at.x),
                format!("{:.2}", at.y),
                plant.age.to_string(),
                format!("{:.2}", plant.height_m),
                format!("{:.2}", plant.diameter_m * 100.0),
                plant.generation.to_string(),
                state.to_owned(),
                cohort.shows.clone(),
            ];
            table.write_record(cells.into_iter().chain(placing_cells(&path, instance)))?;
        }
        Ok(table.into_inner()?)
    };
    let parts: Vec<_> = models.par_iter().map(rows).collect::<Result<_>>()?;
    let mut table = format!("{PLANT_COLUMNS},{PLACING_COLUMNS}\n").into_bytes();
    table.reserve_exact(parts.iter().map(Vec::len).sum());
    // Each part is freed as it is added, since a large square's table is half a gigabyte.
    parts.into_iter().for_each(|part| table.extend(part));
    Ok(table)
}

pub fn rocks(models: &[Model]) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(PLACING_COLUMNS.split(','))?;
    for model in models {
        for instance in &model.instances {
            table.write_record(placing_cells(&model.path(), instance))?;
        }
    }
    Ok(table.into_inner()?)
}
