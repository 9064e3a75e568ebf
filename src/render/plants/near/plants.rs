//! Finds the plants that reach into the zone, and orders their kits.

use super::zone::{Zone, reach_m};
use crate::botany::variation::CROWN_WIDTH_SHARE;
use crate::curve::mix;
use crate::render::gpu::UploadBudget;
use crate::render::plants::assets::PlantAssets;
use crate::render::plants::near_pool::{PooledKit, Supply};
use crate::render::plants::records::{NONE, ShapeRecord};
use crate::render::preset::Preset;
use crate::scene::Scene;
use crate::scene::plants::{FULL_SCALE, Instance, TURN_STEPS, VARIANTS, YEAR_WRAP};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::Arc;

/// Kits are grown for plants this much farther off than they are drawn, to be in time.
const LEAD_M: f32 = 2.5;
/// No plant that stands farther off reaches into the zone.
const SEARCH_M: f64 = 32.0;
/// How far the wind and a plant's lean may take a placement from its place, against its height.
const SLACK: f32 = 0.015;

/// A plant that has its kit.
pub(super) struct NearPlant {
    pub instance: Instance,
    pub kit: Arc<PooledKit>,
    pub fine_bark: Option<u32>,
    /// From its model to the eye's space, without the wind.
    pub placing: Affine3A,
    pub reach_m: f32,
    pub slack_m: f32,
}

/// Those that reach into the zone, or soon may. The nearest are supplied first.
pub(super) fn near_plants(
    scene: &Scene,
    zone: &Zone,
    preset: &Preset,
    assets: &mut PlantAssets,
    table: &mut [ShapeRecord],
    budget: &mut UploadBudget,
) -> Vec<NearPlant> {
    if zone.scale == 0.0 {
        return Vec::new();
    }
    let eye = scene.camera.at;
    let is_studio = scene.outdoors().is_none();
    let stands = scene
        .stands
        .iter()
        .filter(|stand| is_studio || stand.key.distance_from(eye.xz()) < SEARCH_M);
    let mut found = Vec::new();
    for instance in stands.flat_map(|stand| stand.instances()) {
        let ground = instance.at() - eye.xz();
        let record = &table[usize::from(instance.shape)];
        if (!is_studio && ground.length_squared() > SEARCH_M * SEARCH_M) || record.models[0] == NONE
        {
            continue;
        }
        let foot = Vec3::new(ground.x as f32, instance.y - eye.y as f32, ground.y as f32);
        let scale = scale_now(instance, scene) * record.season[3];
        let outside = (foot.xz().length() - record.radius * scale).max(0.0);
        let gap = outside.hypot((-foot.y - record.height * scale).max(foot.y).max(0.0));
        if is_studio || gap < reach_m(record.height) * zone.scale + LEAD_M {
            found.push((gap + foot.length(), *instance, foot, scale));
        }
    }
    found.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));

    let mut kits = HashMap::new();
    let mut plants = Vec::new();
    for (_, instance, foot, scale) in found {
        let variant = u32::from(instance.roll) % VARIANTS;
        let shape = &scene.shapes[usize::from(instance.shape)];
        let supplied = kits.entry((instance.shape, variant)).or_insert_with(|| {
            let kit = counted(assets.near_kit(shape, variant, preset), budget)?;
            let fine_bark = kit
                .has_bark
                .then(|| counted(assets.fine_bark(shape), budget))
                .flatten();
            Some((kit, fine_bark))
        });
        let Some((kit, fine_bark)) = supplied.clone() else {
            continue;
        };
        let record = &mut table[usize::from(instance.shape)];
        let reach_m = reach_m(record.height);
        record.near_m[variant as usize] = reach_m;
        let placing = placing(&instance, foot, scale);
        plants.push(NearPlant {
            instance,
            kit,
            fine_bark,
            placing,
            reach_m,
            slack_m: record.height * scale * SLACK,
        });
    }
    plants
}

fn counted<T>(supply: Supply<T>, budget: &mut UploadBudget) -> Option<T> {
    budget.count_wanted(!matches!(supply, Supply::Coming));
    match supply {
        Supply::Ready(thing) => Some(thing),
        Supply::Coming | Supply::Refused => None,
    }
}

/// As `scale_of` in `plants/instance.wgsl`.
fn scale_now(instance: &Instance, scene: &Scene) -> f32 {
    let since =
        (scene.calendar.years - f64::from(instance.year) + YEAR_WRAP / 2.0).rem_euclid(YEAR_WRAP);
    let progress = (since - YEAR_WRAP / 2.0).clamp(0.0, 1.0) as f32;
    mix(instance.scale[0].into(), instance.scale[1].into(), progress) / f32::from(FULL_SCALE)
}

/// As `world_position` in `plants/wind.wgsl`, in still air.
fn placing(instance: &Instance, foot: Vec3, scale: f32) -> Affine3A {
    let share = |byte: i8| f32::from(byte) / f32::from(i8::MAX);
    let width = scale * (1.0 + CROWN_WIDTH_SHARE * share(instance.genes[0]));
    let turn = Quat::from_rotation_y(-TAU * f32::from(instance.turn) / TURN_STEPS as f32);
    let mut placing =
        Affine3A::from_scale_rotation_translation(Vec3::new(width, scale, width), turn, foot);
    let slope = Vec2::from(instance.slope.map(share));
    for axis in [&mut placing.matrix3.x_axis, &mut placing.matrix3.z_axis] {
        axis.y += axis.xz().dot(slope);
    }
    placing
}
