//! Which shapes a scene uses, and which of their variants are near enough to need a mesh, and
//! from which level on.

use crate::botany::mesh::{FINEST_LEVEL, LEVELS};
use crate::render::preset::{LEVEL_ENDS_HEIGHT_M, Preset};
use crate::scene::plants::{Shape, Stand, VARIANTS, Variants};
use crate::scene::{Scene, Setting};
use glam::Vec3Swizzles;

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
    /// For each variant, the finest level that it is near enough for.
    pub finest: [u8; VARIANTS as usize],
}

/// For each shape that any stand uses, the nearest first. `detail` is the picture's factor.
pub(super) fn needs(scene: &Scene, preset: &Preset, detail: f32) -> Vec<Need> {
    let camera = scene.camera.ground();
    let (farthest_m, at_any_distance) = match &scene.setting {
        Setting::Outdoors(_) => (preset.level_ends_m[LEVELS - 1] * LEAD, LEVELS - 1),
        Setting::Studio(_) => (f32::MAX, FINEST_LEVEL),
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
                finest: [at_any_distance as u8; VARIANTS as usize],
            });
            need.nearest_m = need.nearest_m.min(distance_m);
            need.variants.add(variants, near_parts[need.reach]);
        }
    }
    let [first_m, second_m, _] = preset.level_ends_m.map(|end_m| end_m * detail.max(1.0));
    note_finest(scene, [first_m, second_m], &mut needs);
    let mut needs: Vec<Need> = needs.into_iter().flatten().collect();
    needs.sort_by(|a, b| a.nearest_m.total_cmp(&b.nearest_m));
    needs
}

/// `ends_m` are where a tall tree's finer levels end.
fn note_finest(scene: &Scene, ends_m: [f32; LEVELS - 1], needs: &mut [Option<Need>]) {
    /// A walker comes this far while a herb is grown.
    const LEAD_M: f64 = 2.0;

    let eye = scene.camera.at;
    let reaches_m = |share: f32| ends_m.map(|end_m| f64::from(end_m * LEAD * share) + LEAD_M);
    let [.., farthest_m] = reaches_m(1.0);
    let is_near = |stand: &&&Stand| stand.key.distance_from(eye.xz()) < farthest_m;
    for plant in scene
        .stands
        .iter()
        .filter(is_near)
        .flat_map(|stand| stand.instances())
    {
        let away = plant.at().distance_squared(eye.xz());
        if away < farthest_m.powi(2)
            && let Some(need) = &mut needs[usize::from(plant.shape)]
        {
            let is_guest = scene.shapes[usize::from(plant.shape)].support.is_some();
            let share = if is_guest {
                1.0
            } else {
                REACH_SHARES[need.reach]
            };
            // Its middle is some way up, so from above it comes near sooner.
            let is_past =
                |end_m: &&f64| away >= end_m.powi(2) || eye.y - f64::from(plant.y) >= 2.0 * **end_m;
            let level = reaches_m(share).iter().filter(is_past).count();
            let finest = &mut need.finest[usize::from(plant.roll) % VARIANTS as usize];
            *finest = (level as u8).min(*finest);
        }
    }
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
