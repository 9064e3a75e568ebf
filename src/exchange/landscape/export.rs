//! The steps of exporting a square, and the files that come of them.

use super::ground::Ground;
use super::ground_cover::{GroundCover, Survey};
use super::models::{self, Model};
use super::plants::{self, Cohort};
use super::square::Square;
use super::{note, rocks, structures, tables};
use crate::botany::life::Stage;
use crate::exchange::engine::Engine;
use crate::exchange::gltf::{Document, Mesh, image_files};
use crate::exchange::plant::Style;
use crate::output::{self, File};
use crate::world::World;
use anyhow::Result;
use image::{DynamicImage, ImageFormat};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::io::Cursor;
use std::path::Path;

/// How often [`export`] reports a step.
pub const STEPS: usize = 6;

#[derive(Clone, Copy)]
pub struct Options {
    pub engine: Engine,
    pub month: f32,
    /// Of leaves and bark.
    pub texture_side: u32,
    /// The most that the plants of `scene.glb` draw, unless their billboards alone are more.
    pub triangles: usize,
}

impl Options {
    pub const TEXTURE_SIDE: u32 = 256;
    pub const TRIANGLES: usize = models::USUAL_TRIANGLES;
}

/// Fills a new or empty folder, or writes nothing. Returns how many plants there are.
pub fn export(
    (world, square): (&World, Square),
    options: &Options,
    survey: Survey,
    folder: &Path,
    mut step_done: impl FnMut(),
) -> Result<usize> {
    output::check_folder(folder)?;
    let Options { engine, month, .. } = *options;
    let ground = Ground::sample(world.land(), square);
    step_done();
    let cohorts = plants::cohorts(world, square);
    step_done();
    let style = Style {
        engine,
        texture_side: options.texture_side,
        is_compact: true,
    };
    let plants = models::grow(
        &cohorts,
        (world, &ground),
        (month, style),
        options.triangles,
    );
    let rocks = rocks::models(world.land(), &ground);
    step_done();
    let mut cover = GroundCover::new(world, &ground, month, survey)?;
    add_crowns(&mut cover, &plants);
    let fixed = fixed_meshes(world, &ground, &cover, engine);
    let mut files = picture_files(&ground, &cover)?;
    step_done();

    let count = plants.iter().map(|(_, model)| model.instances.len()).sum();
    let figures = note::figures(world, &ground, month, count);
    let models: Vec<&Model> = plants
        .iter()
        .map(|(_, model)| model)
        .chain(&rocks)
        .collect();
    files.extend(model_files(&models, engine, &figures)?);
    files.extend(image_files("textures", fixed.iter().map(|(_, mesh)| mesh)));
    files.extend([
        File::new("scene.glb", scene_file(&fixed, &models, &figures)?),
        File::new("ground.glb", scene_file(&fixed, &[], &figures)?),
        File::new("plants.csv", tables::plants(world, &plants)?),
        File::new("rocks.csv", tables::rocks(&rocks)?),
        File::new("scene.json", format!("{figures:#}\n")),
        File::new("README.txt", note::text(world, &ground, engine)),
    ]);
    files.extend(engine.landscape_scripts());
    step_done();
    output::write_folder(folder, &files)?;
    step_done();
    Ok(count)
}

fn add_crowns(cover: &mut GroundCover, plants: &[(&Cohort, Model)]) {
    /// Nothing lower sheds enough to smother the grass.
    const LOWEST_M: f32 = 4.0;

    for (cohort, model) in plants {
        for (plant, instance) in cohort.plants.iter().zip(&model.instances) {
            if plant.stage == Stage::Living && plant.height_m > LOWEST_M {
                let radius_m = model.width_m * instance.scale.x / 2.0;
                cover.add_crown(plant.instance.at(), radius_m.into());
            }
        }
    }
}

/// What stands only once, with the name of its node.
fn fixed_meshes(
    world: &World,
    ground: &Ground,
    cover: &GroundCover,
    engine: Engine,
) -> Vec<(String, Mesh)> {
    let solid = |name: &str| match engine {
        Engine::Godot => format!("{name}-col"),
        _ => name.to_owned(),
    };
    let mut meshes = vec![(
        solid("ground"),
        Mesh::of(ground.geometry(), cover.material()),
    )];
    meshes.extend(ground.water().map(|mesh| ("water".to_owned(), mesh)));
    meshes.extend(structures::mesh(world, ground).map(|mesh| (solid("structures"), mesh)));
    meshes
}

fn picture_files(ground: &Ground, cover: &GroundCover) -> Result<Vec<File>> {
    let heights = ground.height_picture();
    let raw: Vec<u8> = heights
        .iter()
        .flat_map(|height| height.to_le_bytes())
        .collect();
    let masks = cover.masks().into_iter();
    let pictures: Vec<(String, DynamicImage)> = masks
        .map(|(name, mask)| (format!("masks/{name}.png"), mask.into()))
        .chain([("height.png".to_owned(), heights.into())])
        .collect();
    let png = |(path, picture): &(String, DynamicImage)| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png)?;
        Ok(File::new(path, bytes.into_inner()))
    };
    let mut files: Vec<_> = pictures.par_iter().map(png).collect::<Result<_>>()?;
    files.push(File::new("height.raw", raw));
    Ok(files)
}

fn model_files(models: &[&Model], engine: Engine, about: &Value) -> Result<Vec<File>> {
    // Plain glTF would have all levels in its scene.
    let layout = if engine == Engine::Gltf {
        Engine::Three
    } else {
        engine
    };
    let file = |model: &&Model| {
        let mut document = Document::default();
        let roots = model.layout().add_to(&mut document, layout);
        Ok(File::new(model.path(), document.into_glb(&roots, about)?))
    };
    models.par_iter().map(file).collect()
}

fn scene_file(fixed: &[(String, Mesh)], models: &[&Model], about: &Value) -> Result<Vec<u8>> {
    let mut document = Document::default();
    let mut roots: Vec<_> = (fixed.iter())
        .map(|(name, mesh)| document.add_mesh(name, mesh))
        .collect();
    for model in models {
        let node = document.add_mesh(&model.name, &model.in_scene);
        document.instance(node, &model.instances);
        document.node_mut(node)["extras"] =
            json!({"height_m": model.height_m, "model": model.path()});
        roots.push(node);
    }
    document.into_glb(&roots, about)
}
