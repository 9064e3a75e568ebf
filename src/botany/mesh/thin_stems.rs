//! The stems that are too thin for a level, but that something in it hangs from. Each is the
//! cheapest of spikes, which the shader keeps from being thinner than a pixel.

use super::builder::MeshBuilder;
use super::plant::GrownPlant;
use super::rings;
use super::tubes;
use super::vertex::BARK_REPEATS;
use crate::botany::organs::Organ;
use glam::Vec2;
use std::f32::consts::TAU;

const SIDES: u32 = 3;
/// About the most vertices that they may take.
const VERTEX_BUDGET: usize = 16_000;

/// Joins each of `organs` to the wood that has been `drawn`.
pub(super) fn add<'a>(
    mesh: &mut MeshBuilder,
    plant: &GrownPlant,
    tolerance: f32,
    drawn: &[bool],
    organs: impl Iterator<Item = &'a Organ>,
) {
    let axes = &plant.skeleton.axes;
    let mut is_needed = vec![false; axes.len()];
    for organ in organs {
        let mut next = Some(organ.axis);
        while let Some(index) = next.filter(|&index| !is_needed[index] && !drawn[index]) {
            is_needed[index] = true;
            next = axes[index].parent.map(|joint| joint.axis);
        }
    }

    let limit = mesh.vertices.len() + VERTEX_BUDGET;
    let circle: [Vec2; SIDES as usize] =
        std::array::from_fn(|side| Vec2::from_angle(TAU * side as f32 / SIDES as f32));
    // One texel of bark is enough for the colour.
    let uv = Vec2::splat(0.5 / BARK_REPEATS);
    let mut path = Vec::new();
    for (axis, _) in axes
        .iter()
        .zip(is_needed)
        .filter(|(_, is_needed)| *is_needed)
    {
        if mesh.vertices.len() > limit {
            break;
        }
        rings::place(&mut path, plant, axis, tolerance, &[]);
        let (tip, below) = path.split_last().expect("a stem has two ends");
        let heading = (tip.at - path[0].at).normalize_or(glam::Vec3::Y);
        let across = heading.any_orthonormal_vector();
        let first = mesh.next_vertex();
        for ring in below {
            let attributes = tubes::attributes(plant, axis, ring);
            for point in circle {
                let out = across * point.x + heading.cross(across) * point.y;
                mesh.push_vertex(attributes, ring.at + out * ring.radius, out, uv);
            }
        }
        let apex = mesh.next_vertex();
        mesh.push_vertex(tubes::attributes(plant, axis, tip), tip.at, heading, uv);
        for ring in (first..apex).step_by(SIDES as usize) {
            for side in 0..SIDES {
                let [here, next] = [ring + side, ring + (side + 1) % SIDES];
                if ring + SIDES == apex {
                    mesh.indices.extend([here, next, apex]);
                } else {
                    mesh.indices.extend([
                        here,
                        next,
                        here + SIDES,
                        next,
                        next + SIDES,
                        here + SIDES,
                    ]);
                }
            }
        }
    }
}
