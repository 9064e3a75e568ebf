//! Writes one plant, or several of a species, with all that goes beside the file.

use super::layout::Layout;
use super::levels::{Level, Specimen};
use super::materials::{Materials, Style};
use crate::botany::life::Individual;
use crate::botany::paint::FINE_BARK_SIDE;
use crate::botany::species::Species;
use crate::exchange::engine::Engine;
use crate::exchange::gltf::{Document, Mesh, image_files};
use crate::output::{self, File};
use crate::text_file::id_from;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::path::Path;

pub const MAX_VARIANTS: usize = 16;
pub const TEXTURE_SIDES: [u32; 7] = [64, 128, 256, 512, 1024, 2048, 4096];
const USUAL_TEXTURE_SIDE: u32 = 512;
/// It is only seen from afar.
const MOST_BILLBOARD_SIDE: u32 = 1024;
/// Between variants, against their width.
const ROW_SPACING: f32 = 1.1;

/// The finest level that is written. For an engine, the coarser ones follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    /// Single leaves and modelled flowers.
    Nearest,
    /// The last is the billboard.
    Level(usize),
    /// The finest and all that follow it, in plain glTF too.
    AllLevels,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub engine: Engine,
    pub detail: Detail,
    pub variants: usize,
    /// One of [`TEXTURE_SIDES`].
    pub texture_side: Option<u32>,
    /// The most in any one level.
    pub triangles: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Gltf,
            detail: Detail::Level(0),
            variants: 1,
            texture_side: None,
            triangles: None,
        }
    }
}

impl Options {
    pub fn texture_side(&self) -> u32 {
        self.texture_side.unwrap_or(match self.detail {
            Detail::Nearest => FINE_BARK_SIDE,
            _ => USUAL_TEXTURE_SIDE,
        })
    }

    fn has_all_levels(&self) -> bool {
        self.engine != Engine::Gltf || self.detail == Detail::AllLevels
    }

    fn finest_level(&self, specimen: &Specimen) -> Level {
        let wanted = match self.detail {
            Detail::Nearest => Level::Nearest,
            Detail::Level(number) => Level::numbered(number),
            Detail::AllLevels => Level::numbered(0),
        };
        let within = |budget| specimen.level_within(wanted, budget);
        self.triangles.map_or(wanted, within)
    }

    /// How many triangles the finest level of a plant would have.
    pub fn triangle_count(&self, species: &Species, individual: Individual, month: f32) -> usize {
        let materials = Materials::new(species, species.phenology(month), self.style(), "");
        let specimen = Specimen::grow(species, individual, None, &materials);
        specimen.triangle_count(self.finest_level(&specimen))
    }

    fn style(&self) -> Style {
        Style {
            engine: self.engine,
            texture_side: self.texture_side(),
            is_compact: false,
        }
    }
}

pub struct Exported {
    /// Whether a budget left stems or leaves out of the meshes.
    pub is_thinned: bool,
    /// How many files were written beside the model.
    pub others: usize,
}

/// One individual.
struct Variant {
    name: String,
    levels: Vec<(Level, Mesh)>,
    collider: Option<Mesh>,
    height_m: f32,
    width_m: f32,
    is_thinned: bool,
}

impl Variant {
    fn new(specimen: &Specimen, id: &str, suffix: &str, options: &Options) -> Result<Self> {
        let finest = options.finest_level(specimen);
        ensure!(
            !specimen.is_hidden() && specimen.triangle_count(finest) > 0,
            "at this age and season there is nothing of {id} to export"
        );
        let has_all = options.has_all_levels();
        let is_wanted = |level: &Level| {
            let count = specimen.triangle_count(*level);
            has_all && (1..=options.triangles.unwrap_or(usize::MAX)).contains(&count)
        };
        let billboard_side = options.texture_side().min(MOST_BILLBOARD_SIDE);
        let billboard_name = format!("billboard{suffix}");
        let levels = [finest]
            .into_iter()
            .chain(finest.coarser().filter(is_wanted));
        Ok(Self {
            name: format!("{id}{suffix}"),
            levels: levels
                .map(|level| (level, specimen.mesh(level, &billboard_name, billboard_side)))
                .collect(),
            collider: specimen.collider().filter(|_| has_all),
            height_m: specimen.height_m(),
            width_m: specimen.width_m(),
            is_thinned: specimen.is_thinned(),
        })
    }

    fn layout(&self) -> Layout<'_> {
        Layout {
            name: &self.name,
            levels: &self.levels,
            collider: self.collider.as_ref(),
            height_m: self.height_m,
            width_m: self.width_m,
        }
    }
}

/// Writes a `.glb` file. A script that is already beside it may have been edited, and stays.
pub fn export(
    (species, individual): (&Species, Individual),
    month: f32,
    options: &Options,
    out: &Path,
) -> Result<Exported> {
    ensure!(
        options.detail != Detail::Nearest || options.variants == 1,
        "the nearest level is too large for several variants in one file; \
         export each with a seed of its own"
    );
    let engine = options.engine;
    let stem = out.file_stem().unwrap_or_default().to_string_lossy();
    let season = species.phenology(month);
    let materials = Materials::new(species, season, options.style(), &id_from(&stem));
    let variant = |number: usize| {
        let specimen = Specimen::grow(species, individual.varied(number as u64), None, &materials);
        let suffix = match options.variants {
            1 => String::new(),
            _ => format!("_{}", number + 1),
        };
        Variant::new(&specimen, &species.id, &suffix, options)
    };
    let numbers = (0..options.variants).into_par_iter();
    let variants: Vec<Variant> = numbers.map(variant).collect::<Result<_>>()?;

    let about = json!({
        "name": species.about.name,
        "age": individual.age,
        "month": month,
        "_WIND": "trunk, limb and leaf weights, then the limb's phase",
    });
    let model = model_file(&variants, engine, &about)?;
    let mut others = texture_files(&variants, engine);
    if engine == Engine::Unreal {
        others.extend(level_files(&variants, &id_from(&stem), &about)?);
    }
    let file_name = out.file_name().unwrap_or_default().to_string_lossy();
    let is_missing = |script: &File| !out.with_file_name(&script.path).exists();
    let scripts = engine.scripts(&file_name, &stem);
    others.extend(scripts.into_iter().filter(is_missing));
    output::write_with(out, &model, &others)?;
    Ok(Exported {
        is_thinned: variants.iter().any(|variant| variant.is_thinned),
        others: others.len(),
    })
}

/// The variants stand in a row along X. Unreal would take that into their pivots.
fn model_file(variants: &[Variant], engine: Engine, about: &Value) -> Result<Vec<u8>> {
    let widest_m = variants.iter().map(|variant| variant.width_m);
    let step_m = widest_m.fold(0.0, f32::max) * ROW_SPACING;
    let mut document = Document::default();
    document.has_wind_attribute = true;
    let mut roots = Vec::new();
    for (place, variant) in variants.iter().enumerate() {
        for node in variant.layout().add_to(&mut document, engine) {
            if place > 0 && engine != Engine::Unreal {
                document.node_mut(node)["translation"] = json!([step_m * place as f32, 0, 0]);
            }
            roots.push(node);
        }
    }
    document.into_glb(&roots, about)
}

fn texture_files(variants: &[Variant], engine: Engine) -> Vec<File> {
    let Some(folder) = engine.texture_folder() else {
        return Vec::new();
    };
    let meshes = variants.iter().flat_map(|variant| &variant.levels);
    image_files(folder, meshes.map(|(_, mesh)| mesh))
}

/// Unreal imports each further level from a file of its own.
fn level_files(variants: &[Variant], prefix: &str, about: &Value) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for (place, variant) in (1..).zip(variants) {
        for number in 1..variant.levels.len() {
            let mut document = Document::default();
            let name = format!("SM_{}_LOD{number}", variant.name);
            let node = variant.layout().add_level(&mut document, &name, number);
            let path = format!("LODs/SM_{prefix}_{place}_LOD{number}.glb");
            files.push(File::new(path, document.into_glb(&[node], about)?));
        }
    }
    Ok(files)
}
