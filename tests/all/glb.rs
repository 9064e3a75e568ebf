//! Reads a `.glb` file back, by the glTF 2.0 specification.

use glam::Vec3;
use image::RgbaImage;
use serde_json::Value;
use std::path::Path;

// Byte offsets.
const FILE_LENGTH_AT: usize = 8;
const JSON_LENGTH_AT: usize = 12;
const JSON_AT: usize = 20;
const CHUNK_HEADER_BYTES: usize = 8;

pub struct Glb {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert!(bytes.starts_with(b"glTF"));
        assert_eq!(word(FILE_LENGTH_AT), bytes.len());
        let json_end = JSON_AT + word(JSON_LENGTH_AT);
        Self {
            json: serde_json::from_slice(&bytes[JSON_AT..json_end]).unwrap(),
            buffer: bytes[json_end + CHUNK_HEADER_BYTES..].to_vec(),
        }
    }

    pub fn all(&self, list: &str) -> &[Value] {
        self.json[list].as_array().unwrap()
    }

    pub fn item(&self, list: &str, index: &Value) -> &Value {
        &self.all(list)[index.as_u64().unwrap() as usize]
    }

    pub fn names(&self, list: &str) -> Vec<&str> {
        self.all(list)
            .iter()
            .map(|item| item["name"].as_str().unwrap())
            .collect()
    }

    pub fn named(&self, list: &str, name: &str) -> &Value {
        let found = self.all(list).iter().find(|item| item["name"] == name);
        found.unwrap_or_else(|| panic!("{name} is not among {:?}", self.names(list)))
    }

    /// The names of the nodes at the top of its scene.
    pub fn roots(&self) -> Vec<&str> {
        let roots = self.json["scenes"][0]["nodes"].as_array().unwrap().iter();
        roots
            .map(|root| self.item("nodes", root)["name"].as_str().unwrap())
            .collect()
    }

    pub fn primitives(&self, node: &str) -> &[Value] {
        let mesh = self.item("meshes", &self.named("nodes", node)["mesh"]);
        mesh["primitives"].as_array().unwrap()
    }

    pub fn triangles(&self, node: &str) -> u64 {
        let indices =
            |primitive: &Value| self.item("accessors", &primitive["indices"])["count"].as_u64();
        self.primitives(node)
            .iter()
            .filter_map(indices)
            .sum::<u64>()
            / 3
    }

    fn bytes(&self, view: &Value) -> &[u8] {
        let view = self.item("bufferViews", view);
        let [offset, length] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        &self.buffer[offset..offset + length]
    }

    pub fn floats(&self, accessor: &Value) -> Vec<f32> {
        bytemuck::pod_collect_to_vec(self.bytes(&self.item("accessors", accessor)["bufferView"]))
    }

    pub fn vectors(&self, accessor: &Value) -> Vec<Vec3> {
        self.floats(accessor)
            .chunks(3)
            .map(Vec3::from_slice)
            .collect()
    }

    /// Of all of a node's primitives.
    pub fn positions(&self, node: &str) -> Vec<Vec3> {
        let of = |primitive: &Value| self.vectors(&primitive["attributes"]["POSITION"]);
        self.primitives(node).iter().flat_map(of).collect()
    }

    pub fn picture(&self, image: &Value) -> RgbaImage {
        image::load_from_memory(self.bytes(&image["bufferView"]))
            .unwrap()
            .into_rgba8()
    }

    pub fn colour_map(&self, material: &Value) -> RgbaImage {
        let texture = &material["pbrMetallicRoughness"]["baseColorTexture"]["index"];
        self.picture(self.item("images", &self.item("textures", texture)["source"]))
    }
}
