//! The nodes that hold a plant's levels and its collider, as each engine expects them.

use super::levels::Level;
use crate::exchange::engine::Engine;
use crate::exchange::gltf::{Document, Mesh};
use serde_json::json;

/// One plant's meshes.
pub struct Layout<'a> {
    pub name: &'a str,
    /// The finest first.
    pub levels: &'a [(Level, Mesh)],
    pub collider: Option<&'a Mesh>,
    pub height_m: f32,
    pub width_m: f32,
}

impl Layout<'_> {
    /// Returns the nodes that belong in the scene.
    pub fn add_to(&self, document: &mut Document, engine: Engine) -> Vec<usize> {
        let name = self.name;
        if engine == Engine::Unreal {
            // It has one level to a file, and finds a collider by its mesh's name.
            let mesh = self.add_level(document, &format!("SM_{name}"), 0);
            let collider = self.add_collider(document, &format!("UCX_SM_{name}_00"));
            return [mesh].into_iter().chain(collider).collect();
        }
        let levels: Vec<usize> = (0..self.levels.len())
            .map(|number| match self.levels.len() {
                1 if engine == Engine::Gltf => self.add_level(document, name, number),
                _ => self.add_level(document, &format!("{name}_LOD{number}"), number),
            })
            .collect();
        let collider_name = match engine {
            Engine::Godot => format!("{name}_trunk-convcolonly"),
            _ => format!("{name}_collider"),
        };
        let collider = self.add_collider(document, &collider_name);
        if matches!(engine, Engine::Godot | Engine::Unity) {
            // They import only what is in the scene, and their scripts pick among the levels.
            let children: Vec<usize> = levels.into_iter().chain(collider).collect();
            return vec![document.add_node(json!({"name": name, "children": children}))];
        }
        if let Some(collider) = collider {
            document.node_mut(levels[0])["extras"]["collider"] = json!(collider);
        }
        // Plain glTF with all levels has those of the game in its scene, for a script to take.
        let is_shown =
            |(level, _): &&(Level, Mesh)| engine == Engine::Gltf && *level != Level::Billboard;
        let shown = self.levels.iter().filter(is_shown).count().max(1);
        let (in_scene, linked) = levels.split_at(shown);
        if !linked.is_empty() {
            document.link_levels(in_scene[shown - 1], linked);
        }
        in_scene.to_vec()
    }

    /// Adds one of [`Self::levels`], with what a script needs to know of it.
    pub fn add_level(&self, document: &mut Document, name: &str, number: usize) -> usize {
        let (level, mesh) = &self.levels[number];
        let node = document.add_mesh(name, mesh);
        let from_m = level.begins_m(self.height_m.max(self.width_m)) * f32::from(number > 0);
        document.node_mut(node)["extras"] = json!({"height_m": self.height_m, "from_m": from_m});
        node
    }

    fn add_collider(&self, document: &mut Document, name: &str) -> Option<usize> {
        self.collider.map(|mesh| document.add_mesh(name, mesh))
    }
}
