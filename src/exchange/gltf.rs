//! One plant as binary glTF 2.0, in metres with Y up, with its textures embedded.

use crate::botany::life::{Individual, Phenology};
use crate::botany::mesh::{BARK_REPEATS, Model, Part, Vertex};
use crate::botany::paint::{self, BARK_SIDE, SHEET};
use crate::botany::species::Species;
use crate::curve::byte;
use anyhow::Result;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::ops::Range;

const MATERIALS: [&str; 4] = ["bark", "young wood", "dead wood", "foliage"];
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

/// The one buffer, and the views and accessors into it.
#[derive(Default)]
struct Binary {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Binary {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views
            .push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], component: u32) -> usize {
        let (view, kind) = (
            self.view(bytemuck::cast_slice(items)),
            ["SCALAR", "VEC2", "VEC3", "VEC4"][size_of::<T>() / 4 - 1],
        );
        self.views[view]["target"] = json!(if component == FLOAT { 34962 } else { 34963 });
        self.accessors
            .push(json!({"bufferView": view, "componentType": component, "count": items.len(), "type": kind}));
        self.accessors.len() - 1
    }

    fn picture(
        &mut self,
        name: &str,
        [width, height]: [u32; 2],
        texels: &[[u8; 4]],
    ) -> Result<Value> {
        let mut png = std::io::Cursor::new(Vec::new());
        image::write_buffer_with_format(
            &mut png,
            texels.as_flattened(),
            width,
            height,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )?;
        Ok(json!({"name": name, "mimeType": "image/png", "bufferView": self.view(png.get_ref())}))
    }

    fn primitive(
        &mut self,
        material: usize,
        triangles: &[[Vertex; 3]],
        now: Phenology,
        height: f32,
    ) -> Value {
        let (mut vertices, mut indices, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        let normal =
            |vertex: &Vertex| Vec3::from(vertex.normal.map(f32::from)).normalize_or(Vec3::Y);
        for &(mut corners) in triangles {
            // A leaf's normal is bent toward the light, and its front must be that side.
            let [a, b, c] = corners.map(|vertex| Vec3::from(vertex.position));
            if MATERIALS[material] == "foliage"
                && (b - a).cross(c - a).dot(corners.iter().map(normal).sum()) < 0.0
            {
                corners.reverse();
            }
            indices.extend(corners.map(|vertex| {
                *seen
                    .entry(bytemuck::cast::<_, [u32; 6]>(vertex))
                    .or_insert_with(|| {
                        vertices.push(vertex);
                        vertices.len() as u32 - 1
                    })
            }));
        }
        let uv = |vertex: &Vertex| match Vec2::from(vertex.uv.map(f32::from)) / 65535.0 {
            uv if vertex.is(Part::Bark) || vertex.is(Part::DeadWood) => uv * BARK_REPEATS,
            // A spray that has lost its leaves shows its twigs, as `organ_uv` in `plants.wgsl` has it.
            uv if !vertex.is_out(now) => uv * 0.5 + Vec2::X * 0.4,
            uv => uv,
        };
        let wind = |vertex: &Vertex| {
            let flutter = if MATERIALS[material] == "foliage" {
                vertex.tip
            } else {
                0
            };
            let [limb, phase, flutter] =
                [vertex.limb[0], vertex.limb[1], flutter].map(|share| f32::from(share) / 255.0);
            [
                (vertex.position[1] / height).clamp(0.0, 1.0).powi(2),
                limb * limb,
                flutter,
                phase,
            ]
        };
        let positions: Vec<_> = vertices
            .iter()
            .map(|vertex| Vec3::from(vertex.position) * now.stature)
            .collect();
        let position = self.accessor(&positions, FLOAT);
        self.accessors[position]["min"] = json!(
            positions
                .iter()
                .copied()
                .fold(Vec3::MAX, Vec3::min)
                .to_array()
        );
        self.accessors[position]["max"] = json!(
            positions
                .iter()
                .copied()
                .fold(Vec3::MIN, Vec3::max)
                .to_array()
        );
        let mut primitive = json!({
            "material": material,
            "indices": self.accessor(&indices, UNSIGNED_INT),
            "attributes": {
                "POSITION": position,
                "NORMAL": self.accessor(&vertices.iter().map(normal).collect::<Vec<_>>(), FLOAT),
                "TEXCOORD_0": self.accessor(&vertices.iter().map(uv).collect::<Vec<_>>(), FLOAT),
                "_WIND": self.accessor(&vertices.iter().map(wind).collect::<Vec<_>>(), FLOAT),
            },
        });
        if MATERIALS[material] != "foliage" {
            // The way that U runs, for the bark's relief.
            let mut across = vec![Vec3::ZERO; vertices.len()];
            for corners in indices
                .as_chunks()
                .0
                .iter()
                .map(|corners: &[u32; 3]| corners.map(|index| index as usize))
            {
                let [(ab, uv_ab), (ac, uv_ac)] = [1, 2].map(|to| {
                    (
                        positions[corners[to]] - positions[corners[0]],
                        uv(&vertices[corners[to]]) - uv(&vertices[corners[0]]),
                    )
                });
                corners.into_iter().for_each(|corner| {
                    across[corner] += (ab * uv_ac.y - ac * uv_ab.y) * uv_ab.perp_dot(uv_ac).signum()
                });
            }
            let tangent = |(across, vertex): (Vec3, &Vertex)| {
                across
                    .reject_from_normalized(normal(vertex))
                    .normalize_or(normal(vertex).any_orthonormal_vector())
                    .extend(-1.0)
                    .to_array()
            };
            primitive["attributes"]["TANGENT"] = self
                .accessor(
                    &across
                        .into_iter()
                        .zip(&vertices)
                        .map(tangent)
                        .collect::<Vec<_>>(),
                    FLOAT,
                )
                .into();
        }
        primitive
    }
}

pub struct Exported {
    pub bytes: Vec<u8>,
    /// Whether a budget left stems or leaves out of the meshes.
    pub is_thinned: bool,
}

/// A `.glb` file with a node for each of the detail `levels`.
pub fn export(
    species: &Species,
    individual: Individual,
    month: f32,
    levels: Range<usize>,
) -> Result<Exported> {
    let (model, now, mut binary) = (
        Model::grow(species, individual),
        species.phenology(month),
        Binary::default(),
    );
    let material = |[first, ..]: &[Vertex; 3]| match first {
        _ if first.is(Part::Bark) => usize::from(first.tip > 140),
        _ => {
            if first.is(Part::DeadWood) {
                2
            } else {
                3
            }
        }
    };
    let name = |level: usize| {
        if levels.len() > 1 {
            format!("{}_LOD{level}", species.id)
        } else {
            species.id.clone()
        }
    };
    let (mut meshes, mut nodes) = (Vec::new(), Vec::new());
    for level in levels.clone() {
        let mut parts: [Vec<_>; MATERIALS.len()] = Default::default();
        model
            .shown(level, now)
            .for_each(|corners| parts[material(&corners)].push(corners));
        let parts = parts
            .iter()
            .enumerate()
            .filter(|(_, triangles)| !triangles.is_empty());
        let primitives: Vec<_> = parts
            .map(|(material, triangles)| binary.primitive(material, triangles, now, model.height()))
            .collect();
        anyhow::ensure!(
            !primitives.is_empty(),
            "at this age and season there is nothing of {} to export",
            species.id
        );
        nodes.push(json!({"name": name(level), "mesh": meshes.len()}));
        meshes.push(json!({"name": name(level), "primitives": primitives}));
    }

    // The season's colour is painted in, as a shader would lay it over the summer's.
    let (mut painted, leaf) = (species.clone(), &species.leaf);
    let seasonal = leaf
        .colour
        .encoded()
        .lerp(leaf.spring_colour.encoded(), now.fresh)
        .lerp(leaf.autumn_colour.encoded(), now.autumn);
    painted.leaf.colour.0 = seasonal.to_array().map(byte);
    let skin = paint::skin(&painted);
    let (bark, side) = (&skin.bark[0], BARK_SIDE as usize);
    let relief = (0..bark.len()).map(|index| {
        let height = |dx: usize, dy: usize| {
            f32::from(bark[(index / side + dy) % side * side + (index + dx) % side][3]) / 255.0
        };
        let normal = Vec3::new(
            height(side - 1, 0) - height(1, 0),
            height(0, 1) - height(0, side - 1),
            0.3,
        )
        .normalize();
        (normal * 0.5 + 0.5).extend(1.0).to_array().map(byte)
    });
    let images = [
        binary.picture(
            "bark",
            [BARK_SIDE; 2],
            &bark
                .iter()
                .map(|&[red, green, blue, _]| [red, green, blue, 255])
                .collect::<Vec<_>>(),
        )?,
        binary.picture("bark relief", [BARK_SIDE; 2], &relief.collect::<Vec<_>>())?,
        binary.picture("foliage", SHEET, &skin.sheet[0])?,
    ];
    let matt = |key: &str, colour: Value| json!({key: colour, "metallicFactor": 0, "roughnessFactor": 0.85});
    let plain = |colour: Vec3| matt("baseColorFactor", json!(colour.extend(1.0).to_array()));
    let document = json!({
        "asset": {
            "version": "2.0",
            "generator": "Wildseed",
            "extras": {"name": species.about.name, "age": individual.age, "month": month, "_WIND": "trunk, limb and leaf weights, then the limb's phase"},
        },
        "scene": 0,
        "scenes": [{"nodes": Vec::from_iter(0..nodes.len())}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [
            {"name": MATERIALS[0], "pbrMetallicRoughness": matt("baseColorTexture", json!({"index": 0})), "normalTexture": {"index": 1}},
            {"name": MATERIALS[1], "pbrMetallicRoughness": plain(species.bark.young_colour.linear())},
            {"name": MATERIALS[2], "pbrMetallicRoughness": plain(Vec3::new(0.2, 0.18, 0.15)), "normalTexture": {"index": 1}},
            {"name": MATERIALS[3], "pbrMetallicRoughness": matt("baseColorTexture", json!({"index": 2})), "alphaMode": "MASK", "alphaCutoff": 0.5, "doubleSided": true},
        ],
        "textures": [{"source": 0}, {"source": 1}, {"source": 2}],
        "images": images,
        "accessors": binary.accessors,
        "bufferViews": binary.views,
        "buffers": [{"byteLength": binary.bytes.len()}],
    });
    let mut text = serde_json::to_vec(&document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let whole = length(28 + text.len() + binary.bytes.len());
    let bytes = [
        b"glTF",
        &length(2),
        &whole,
        &length(text.len()),
        b"JSON",
        &text[..],
        &length(binary.bytes.len()),
        b"BIN\0",
        &binary.bytes,
    ]
    .concat();
    Ok(Exported {
        bytes,
        is_thinned: model.thinned,
    })
}
