//! Which stems a level shows, and how finely, to stay within its budget of vertices.

use super::builder::MeshBuilder;
use super::detail::LEVELS;
use super::plant::GrownPlant;
use super::{cross_section, rings, tubes};
use crate::botany::skeleton::TRUNK;
use glam::Vec2;
use std::cell::OnceCell;
use std::f32::consts::TAU;

/// About the most vertices of wood in each level. A plant with more is meshed more coarsely.
const VERTEX_BUDGET: [usize; LEVELS] = [60_000, 9000, 2500];
/// Each attempt to fit the budget doubles the tolerance.
const MAX_ATTEMPTS: u32 = 4;
/// Stems thinner than this share of the tolerance cannot be seen, and are left out. It is lower up
/// close, to keep those that bear single leaves.
const MIN_DIAMETER: [f32; LEVELS] = [0.12, 0.42, 0.42];
/// More than any species can ask for.
const MAX_SIDES: usize = 96;

pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant, level: usize) {
    let circles: Vec<OnceCell<Vec<Vec2>>> = vec![OnceCell::new(); MAX_SIDES + 1];
    let first_vertex = mesh.vertices.len();
    let first_index = mesh.indices.len();
    let is_over_budget =
        |mesh: &MeshBuilder| mesh.vertices.len() - first_vertex > VERTEX_BUDGET[level];
    let mut tolerance = plant.tolerance(level);
    let mut stem_rings = Vec::new();
    for attempt in 1..=MAX_ATTEMPTS {
        for axis in &plant.skeleton.axes {
            if is_over_budget(mesh) {
                break;
            }
            let is_visible = axis.radius * 2.0 > tolerance * MIN_DIAMETER[level];
            // Trunks are kept however thin they are, though fewer with each attempt.
            let is_kept_trunk = axis.order == TRUNK && axis.dice.unit(0) < 1.0 / attempt as f32;
            if is_visible || is_kept_trunk {
                rings::place(&mut stem_rings, plant, axis, tolerance);
                let sides = cross_section::sides(plant, axis, tolerance);
                let circle = circles[sides].get_or_init(|| closed_circle(sides));
                tubes::add(mesh, plant, axis, &stem_rings, circle);
            }
        }
        // The last attempt keeps what fitted, which is the lower orders.
        if !is_over_budget(mesh) || attempt == MAX_ATTEMPTS {
            break;
        }
        mesh.vertices.truncate(first_vertex);
        mesh.indices.truncate(first_index);
        tolerance *= 2.0;
    }
}

/// Points around the unit circle. The first comes again at the end, for the texture's seam.
fn closed_circle(sides: usize) -> Vec<Vec2> {
    (0..=sides)
        .map(|side| Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32))
        .collect()
}
