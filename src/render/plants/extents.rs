//! Measures a model for its impostor.

use super::records::{ELEVATION_STEP, Extent, Extents};
use crate::botany::mesh::Model;
use glam::Vec3;

/// The mesh level that impostors are baked from.
pub const BAKED_LEVEL: usize = 1;

/// What a model covers from each elevation. The sides that are baked lie along its axes.
pub fn impostor_extents(model: &Model) -> Extents {
    /// Keeps an empty model's impostor from having no size.
    const LEAST_M: f32 = 1e-4;
    /// Against the height.
    const BURIED: f32 = 0.02;

    let level = &model.levels[BAKED_LEVEL];
    let corners = &model.indices[level.wood.start as usize..level.organs.end as usize];
    std::array::from_fn(|elevation| {
        let (sin, cos) = (elevation as f32 * ELEVATION_STEP).sin_cos();
        let mut extent = Extent {
            half_width: LEAST_M,
            bottom: 0.0,
            top: LEAST_M,
            spare: 0.0,
        };
        for &corner in corners {
            let at = Vec3::from(model.vertices[corner as usize].position);
            // Roots do not show.
            if at.y < -model.height() * BURIED {
                continue;
            }
            let out = at.x.abs().max(at.z.abs());
            extent.half_width = extent.half_width.max(out);
            extent.bottom = extent.bottom.min(at.y * cos - out * sin);
            extent.top = extent.top.max(at.y * cos + out * sin);
        }
        extent
    })
}
