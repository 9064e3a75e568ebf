//! One plant as binary glTF 2.0, in metres with Y up, with its textures embedded.

mod buffer;
mod materials;
mod mesh;

use crate::botany::life::Individual;
use crate::botany::mesh::{Model, nearest_triangles};
use crate::botany::paint::{BARK_SIDE, FINE_BARK_SIDE};
use crate::botany::species::Species;
use anyhow::{Result, ensure};
use buffer::Buffer;
use serde_json::json;
use std::ops::Range;

pub struct Exported {
    pub bytes: Vec<u8>,
    /// Whether a budget left stems or leaves out of the meshes.
    pub is_thinned: bool,
}

/// What is exported.
#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    /// A node for each of these levels.
    Levels(Range<usize>),
    /// Single leaves and modelled flowers.
    Nearest,
}

impl From<Range<usize>> for Detail {
    fn from(levels: Range<usize>) -> Self {
        Self::Levels(levels)
    }
}

/// A `.glb` file.
pub fn export(
    species: &Species,
    individual: Individual,
    month: f32,
    detail: impl Into<Detail>,
) -> Result<Exported> {
    let model = Model::grow(species, individual);
    let season = species.phenology(month);
    let (levels, bark_side): (Vec<(usize, Vec<_>)>, _) = match detail.into() {
        Detail::Levels(levels) => (
            levels
                .map(|level| (level, model.shown(level, season).collect()))
                .collect(),
            BARK_SIDE,
        ),
        Detail::Nearest => (
            vec![(0, nearest_triangles(species, individual, &model, season))],
            FINE_BARK_SIDE,
        ),
    };
    let has_several_levels = levels.len() > 1;

    let mut buffer = Buffer::default();
    let mut meshes = Vec::new();
    let mut nodes = Vec::new();
    for (level, triangles) in levels {
        let primitives = mesh::add_primitives(&mut buffer, triangles, model.height(), season);
        ensure!(
            !primitives.is_empty(),
            "at this age and season there is nothing of {} to export",
            species.id
        );
        let name = if has_several_levels {
            format!("{}_LOD{level}", species.id)
        } else {
            species.id.clone()
        };
        nodes.push(json!({"name": name, "mesh": meshes.len()}));
        meshes.push(json!({"name": name, "primitives": primitives}));
    }
    let images = materials::add_images(&mut buffer, species, season, bark_side)?;

    let document = json!({
        "asset": {
            "version": "2.0",
            "generator": "Wildseed",
            "extras": {
                "name": species.about.name,
                "age": individual.age,
                "month": month,
                "_WIND": "trunk, limb and leaf weights, then the limb's phase",
            },
        },
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter(0..nodes.len())}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials::materials(species),
        "textures": materials::textures(),
        "images": images,
    });
    Ok(Exported {
        bytes: buffer.into_glb(document)?,
        is_thinned: model.thinned,
    })
}
