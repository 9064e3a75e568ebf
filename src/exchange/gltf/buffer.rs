//! The binary side of a `.glb` file: its one buffer, the views and accessors into that, and the
//! container that joins it to the JSON document.

use anyhow::{Context, Result};
use bytemuck::Pod;
use glam::Vec3;
use serde_json::{Value, json};

// OpenGL's numbers, which glTF uses for an accessor's `componentType` and a view's `target`.
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// An accessor's `type`, for one to four components.
const ACCESSOR_TYPES: [&str; 4] = ["SCALAR", "VEC2", "VEC3", "VEC4"];
/// Views and chunks start on multiples of this many bytes.
const ALIGNMENT: usize = 4;

const GLB_VERSION: u32 = 2;
const FILE_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Each `add_` method returns the index of the view or accessor that it made.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({
            "buffer": 0,
            "byteOffset": self.bytes.len(),
            "byteLength": bytes.len(),
        }));
        self.bytes.extend(bytes);
        pad(&mut self.bytes, 0);
        self.views.len() - 1
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        // The highest short is kept for restarting a strip.
        let shorts: Option<Vec<u16>> = indices
            .iter()
            .map(|&index| u16::try_from(index).ok().filter(|&short| short < u16::MAX))
            .collect();
        let accessor = match shorts {
            Some(shorts) => self.add_accessor::<_, u16>(&shorts, UNSIGNED_SHORT),
            None => self.add_accessor::<_, u32>(indices, UNSIGNED_INT),
        };
        self.bound_to(accessor, ELEMENT_ARRAY_BUFFER)
    }

    /// `T` must be one to four `f32`s.
    pub fn add_floats<T: Pod>(&mut self, values: &[T]) -> usize {
        self.add_accessor::<_, f32>(values, FLOAT)
    }

    /// The same, with one for each vertex.
    pub fn add_attribute<T: Pod>(&mut self, values: &[T]) -> usize {
        let accessor = self.add_floats(values);
        self.bound_to(accessor, ARRAY_BUFFER)
    }

    pub fn add_colours(&mut self, colours: &[[u8; 4]]) -> usize {
        let accessor = self.add_accessor::<_, u8>(colours, UNSIGNED_BYTE);
        self.accessors[accessor]["normalized"] = json!(true);
        self.bound_to(accessor, ARRAY_BUFFER)
    }

    /// glTF requires this attribute to state its bounds.
    pub fn add_positions(&mut self, positions: &[Vec3]) -> usize {
        let accessor = self.add_attribute(positions);
        let min = positions.iter().copied().fold(Vec3::MAX, Vec3::min);
        let max = positions.iter().copied().fold(Vec3::MIN, Vec3::max);
        self.accessors[accessor]["min"] = json!(min.to_array());
        self.accessors[accessor]["max"] = json!(max.to_array());
        accessor
    }

    /// Says what the accessor that has just been added is used for.
    fn bound_to(&mut self, accessor: usize, target: u32) -> usize {
        let view = self.views.last_mut().expect("each accessor has a view");
        view["target"] = json!(target);
        accessor
    }

    fn add_accessor<T: Pod, Component>(&mut self, items: &[T], component_type: u32) -> usize {
        let view = self.add_view(bytemuck::cast_slice(items));
        let accessor_type = ACCESSOR_TYPES[size_of::<T>() / size_of::<Component>() - 1];
        self.accessors.push(json!({
            "bufferView": view,
            "componentType": component_type,
            "count": items.len(),
            "type": accessor_type,
        }));
        self.accessors.len() - 1
    }

    /// The whole file: a header, then `document` with this buffer described in it, then the buffer.
    pub fn into_glb(self, mut document: Value) -> Result<Vec<u8>> {
        document["accessors"] = Value::Array(self.accessors);
        document["bufferViews"] = Value::Array(self.views);
        document["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        let mut text = serde_json::to_vec(&document)?;
        pad(&mut text, b' ');

        let length = FILE_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + text.len() + self.bytes.len();
        let stated = u32::try_from(length).context("a .glb file cannot hold more than 4 GB")?;
        let mut file = Vec::with_capacity(length);
        file.extend_from_slice(b"glTF");
        file.extend_from_slice(&GLB_VERSION.to_le_bytes());
        file.extend_from_slice(&stated.to_le_bytes());
        write_chunk(&mut file, *b"JSON", &text);
        write_chunk(&mut file, *b"BIN\0", &self.bytes);
        Ok(file)
    }
}

fn pad(bytes: &mut Vec<u8>, filler: u8) {
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), filler);
}

fn write_chunk(file: &mut Vec<u8>, kind: [u8; 4], data: &[u8]) {
    file.extend_from_slice(&(data.len() as u32).to_le_bytes());
    file.extend_from_slice(&kind);
    file.extend_from_slice(data);
}
