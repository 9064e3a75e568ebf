//! The JSON side of a `.glb` file. A material or an image is written once, however many use it.

use super::buffer::Buffer;
use super::geometry::{Mesh, Primitive};
use super::material::{Alpha, Image, Material};
use crate::output::File;
use anyhow::Result;
use glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Arc;

// OpenGL's numbers, which glTF uses in samplers.
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;
const REPEAT: u32 = 10497;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const LEVELS_OF_DETAIL: &str = "MSFT_lod";
const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
const TRANSLUCENCY: &str = "KHR_materials_diffuse_transmission";

/// The images of meshes, as files in a folder.
pub fn image_files<'a>(folder: &str, meshes: impl Iterator<Item = &'a Mesh>) -> Vec<File> {
    let mut images = Vec::new();
    for primitive in meshes.flat_map(|mesh| &mesh.primitives) {
        for image in primitive.material.images() {
            index_in(&mut images, image);
        }
    }
    let file =
        |image: &Arc<Image>| File::new(format!("{folder}/{}", image.file_name()), &*image.bytes);
    images.iter().map(file).collect()
}

/// Where one copy of a mesh stands.
#[derive(Clone, Copy)]
pub struct Instance {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

/// Each `add_` method returns the index of what it made.
#[derive(Default)]
pub struct Document {
    /// Whether meshes have the wind's weights in the attribute `_WIND` too. If not, still ones have
    /// none at all.
    pub has_wind_attribute: bool,
    buffer: Buffer,
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Arc<Material>>,
    extensions: BTreeSet<&'static str>,
}

impl Document {
    pub fn add_node(&mut self, node: Value) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn node_mut(&mut self, node: usize) -> &mut Value {
        &mut self.nodes[node]
    }

    /// Adds a mesh and a node of the same name, and returns the node.
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh) -> usize {
        let primitives: Vec<_> = (mesh.primitives.iter())
            .map(|primitive| self.primitive(primitive, mesh.sway))
            .collect();
        self.meshes
            .push(json!({"name": name, "primitives": primitives}));
        self.add_node(json!({"name": name, "mesh": self.meshes.len() - 1}))
    }

    /// Makes `coarser` the levels of detail that follow `node`. They must be in no scene.
    pub fn link_levels(&mut self, node: usize, coarser: &[usize]) {
        self.extensions.insert(LEVELS_OF_DETAIL);
        self.nodes[node]["extensions"][LEVELS_OF_DETAIL] = json!({"ids": coarser});
    }

    /// Draws a node's mesh once for each instance.
    pub fn instance(&mut self, node: usize, instances: &[Instance]) {
        let translations: Vec<_> = instances.iter().map(|one| one.translation).collect();
        let rotations: Vec<_> = instances.iter().map(|one| one.rotation).collect();
        let scales: Vec<_> = instances.iter().map(|one| one.scale).collect();
        self.extensions.insert(INSTANCING);
        self.nodes[node]["extensions"][INSTANCING]["attributes"] = json!({
            "TRANSLATION": self.buffer.add_floats(&translations),
            "ROTATION": self.buffer.add_floats(&rotations),
            "SCALE": self.buffer.add_floats(&scales),
        });
    }

    fn primitive(&mut self, primitive: &Primitive, sway: f32) -> Value {
        let Primitive { geometry, material } = primitive;
        let buffer = &mut self.buffer;
        let mut attributes = json!({
            "POSITION": buffer.add_positions(&geometry.positions),
            "NORMAL": buffer.add_attribute(&geometry.normals),
        });
        if !geometry.uvs.is_empty() {
            attributes["TEXCOORD_0"] = json!(buffer.add_attribute(&geometry.uvs));
        }
        if !geometry.colours.is_empty() {
            attributes["COLOR_0"] = json!(buffer.add_colours(&geometry.colours));
        }
        if material.normal_map.is_some() {
            attributes["TANGENT"] = json!(buffer.add_attribute(&geometry.tangents()));
        }
        if !geometry.wind.is_empty() && (sway > 0.0 || self.has_wind_attribute) {
            let swayed = |wind: &Vec4| (wind.xyz() * sway).min(Vec3::ONE).extend(wind.w);
            let halves = geometry.wind.iter().map(swayed);
            let (wood, leaf): (Vec<Vec2>, Vec<Vec2>) =
                halves.map(|wind| (wind.xy(), wind.zw())).unzip();
            attributes["TEXCOORD_1"] = json!(buffer.add_attribute(&wood));
            attributes["TEXCOORD_2"] = json!(buffer.add_attribute(&leaf));
            if self.has_wind_attribute {
                attributes["_WIND"] = json!(buffer.add_attribute(&geometry.wind));
            }
        }
        json!({
            "material": index_in(&mut self.materials, material),
            "indices": buffer.add_indices(&geometry.indices),
            "attributes": attributes,
        })
    }

    fn material(&mut self, material: &Material, images: &mut Vec<Arc<Image>>) -> Value {
        let mut texture = |image| json!({"index": index_in(images, image)});
        let mut described = json!({
            "name": material.name,
            "doubleSided": material.is_two_sided,
            "pbrMetallicRoughness": {
                "baseColorFactor": material.colour.to_array(),
                "metallicFactor": 0,
                "roughnessFactor": material.roughness,
            },
        });
        if let Some(map) = &material.colour_map {
            described["pbrMetallicRoughness"]["baseColorTexture"] = texture(map);
        }
        if let Some(map) = &material.roughness_map {
            described["pbrMetallicRoughness"]["metallicRoughnessTexture"] = texture(map);
        }
        if let Some(map) = &material.normal_map {
            described["normalTexture"] = texture(map);
        }
        if material.normal_repeats != 1.0 {
            self.extensions.insert(TEXTURE_TRANSFORM);
            described["normalTexture"]["extensions"][TEXTURE_TRANSFORM]["scale"] =
                json!([material.normal_repeats, material.normal_repeats]);
        }
        if material.translucency > 0.0 {
            self.extensions.insert(TRANSLUCENCY);
            let through = &mut described["extensions"][TRANSLUCENCY];
            through["diffuseTransmissionFactor"] = json!(material.translucency);
            if let Some(map) = &material.colour_map {
                through["diffuseTransmissionColorTexture"] = texture(map);
            }
            // Importers that drop the extension keep this, for a script to use.
            described["extras"]["translucency"] = json!(material.translucency);
        }
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Blended => described["alphaMode"] = json!("BLEND"),
            Alpha::Masked(cutoff) => {
                described["alphaMode"] = json!("MASK");
                described["alphaCutoff"] = json!(cutoff);
            }
        }
        described
    }

    fn image(&mut self, image: &Image) -> Value {
        json!({
            "name": image.name,
            "mimeType": image.format.to_mime_type(),
            "bufferView": self.buffer.add_view(&image.bytes),
        })
    }

    /// The whole file, whose scene has the nodes `roots`. `about` goes with the generator's name.
    pub fn into_glb(mut self, roots: &[usize], about: &Value) -> Result<Vec<u8>> {
        let mut images = Vec::new();
        let materials: Vec<_> = std::mem::take(&mut self.materials)
            .iter()
            .map(|material| self.material(material, &mut images))
            .collect();
        let mut document = json!({
            "asset": {"version": "2.0", "generator": "Wildseed", "extras": about},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "materials": materials,
        });
        // glTF allows no empty list.
        if !images.is_empty() {
            let texture = |(index, image): (usize, &Arc<Image>)| json!({"source": index, "sampler": usize::from(image.is_tiling)});
            document["textures"] = images.iter().enumerate().map(texture).collect();
            document["images"] = images.iter().map(|image| self.image(image)).collect();
            document["samplers"] = json!([CLAMP_TO_EDGE, REPEAT].map(sampler));
        }
        if !self.extensions.is_empty() {
            document["extensionsUsed"] = json!(self.extensions);
        }
        document["nodes"] = Value::Array(self.nodes);
        document["meshes"] = Value::Array(self.meshes);
        self.buffer.into_glb(document)
    }
}

fn sampler(wrap: u32) -> Value {
    json!({"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": wrap, "wrapT": wrap})
}

/// Adds the item unless it is there.
fn index_in<T>(list: &mut Vec<Arc<T>>, item: &Arc<T>) -> usize {
    let known = list.iter().position(|other| Arc::ptr_eq(other, item));
    known.unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}
