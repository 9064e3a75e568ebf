//! Cuts what is modelled in place into blocks, so that only those near the eye need be drawn.

use super::kit::{Kit, NearPiece, Placement};
use glam::{Affine3A, UVec3, Vec3};

/// The most blocks along each side of a plant.
const SIDE: u32 = 8;
const MIN_BLOCK_M: f32 = 1.2;

/// Makes blocks of the kit's triangles from index `start` on. `size` is the plant's longest side.
pub(super) fn cut(kit: &mut Kit, start: u32, size: f32, is_wood: bool) {
    let vertices = &kit.mesh.vertices;
    let position = |index: u32| Vec3::from(vertices[index as usize].position);
    let block_m = (size / SIDE as f32).max(MIN_BLOCK_M);
    // A small plant stands in the middle of one block.
    let origin = Vec3::new(-0.5, 0.0, -0.5) * block_m * (SIDE + 1) as f32;
    let mut blocks = vec![Vec::new(); SIDE.pow(3) as usize];
    for corners in kit.mesh.indices[start as usize..].as_chunks::<3>().0 {
        let cell = ((position(corners[0]) - origin) / block_m)
            .as_uvec3()
            .min(UVec3::splat(SIDE - 1));
        blocks[((cell.z * SIDE + cell.y) * SIDE + cell.x) as usize].extend_from_slice(corners);
    }

    kit.mesh.indices.truncate(start as usize);
    for indices in blocks.iter().filter(|indices| !indices.is_empty()) {
        let (low, high) = indices
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), &index| {
                (low.min(position(index)), high.max(position(index)))
            });
        let first = kit.mesh.indices.len() as u32;
        kit.mesh.indices.extend_from_slice(indices);
        kit.placements.push(Placement {
            pieces: [kit.pieces.len() as u16; 2],
            placing: Affine3A::IDENTITY,
            bend: Vec3::ZERO,
            middle: low.midpoint(high),
            radius: low.distance(high) / 2.0,
            organ: None,
        });
        kit.pieces.push(NearPiece {
            indices: first..first + indices.len() as u32,
            is_wood,
        });
    }
}
