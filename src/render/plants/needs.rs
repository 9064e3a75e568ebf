//! Which shapes a scene uses, and which of their variants are near enough to need a mesh.

use crate::botany::mesh::LEVELS;
use crate::render::preset::{LEVEL_ENDS_HEIGHT_M, Preset};
use crate::scene::plants::{Shape, Variants};
use crate::scene::{Scene, Setting};

/// Meshes are wanted within one of these shares of the distance at which a tall tree's are.
const REACH_SHARES: [f32; 6] = [0.16, 0.25, 0.4, 0.6, 0.8, 1.0];
/// That distance, against the one at which its meshes end, so that they are grown in time.
const LEAD: f32 = 1.45;

/// What a scene asks of one of its shapes.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub shape: usize,
    pub nearest_m: f64,
    /// An index into [`REACH_SHARES`].
    reach: usize,
    /// Those that are near enough for a mesh.
    pub variants: Variants,
}

/// For each shape that any stand uses, the nearest first.
pub(super) fn needs(scene: &Scene, preset: &Preset) -> Vec<Need> {
    let camera = scene.camera.ground();
    let farthest_m = match &scene.setting {
        Setting::Outdoors(_) => preset.level_ends_m[LEVELS - 1] * LEAD,
        Setting::Studio(_) => f32::MAX,
    };
    let mut needs: Vec<Option<Need>> = vec![None; scene.shapes.len()];
    for stand in &scene.stands {
        let distance_m = stand.key.distance_from(camera);
        let near_parts = REACH_SHARES.map(|share| {
            let reach_m = f64::from(farthest_m * share);
            if distance_m < reach_m {
                stand.key.parts_near(camera, reach_m)
            } else {
                Variants::default()
            }
        });
        for &(shape, variants) in stand.shapes() {
            let shape = usize::from(shape);
            let need = needs[shape].get_or_insert_with(|| Need {
                shape,
                nearest_m: distance_m,
                reach: reach_of(&scene.shapes[shape]),
                variants: Variants::default(),
            });
            need.nearest_m = need.nearest_m.min(distance_m);
            need.variants.add(variants, near_parts[need.reach]);
        }
    }
    let mut needs: Vec<Need> = needs.into_iter().flatten().collect();
    needs.sort_by(|a, b| a.nearest_m.total_cmp(&b.nearest_m));
    needs
}

/// By the root of its height, as `level_ends` in `plants/cull.wgsl` has it.
fn reach_of(shape: &Shape) -> usize {
    /// A guest fades out where its host's meshes end, so it is not missed if it is late.
    const GUEST_SHARE: f32 = 0.6;

    let kind = &shape.kind;
    let height_m = kind.about.height * kind.growth(shape.individual.age);
    let share = if shape.support.is_some() {
        GUEST_SHARE
    } else {
        (height_m / LEVEL_ENDS_HEIGHT_M).sqrt()
    };
    REACH_SHARES
        .partition_point(|&step| step < share)
        .min(REACH_SHARES.len() - 1)
}
