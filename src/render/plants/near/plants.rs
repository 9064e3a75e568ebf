//! Finds the plants that reach into the zone, and orders their kits.

use super::zone::{Zone, reach_m};
use crate::render::gpu::UploadBudget;
use crate::render::plants::assets::PlantAssets;
use crate::render::plants::near_pool::{PooledKit, Supply};
use crate::render::plants::records::{NONE, ShapeRecord};
use crate::render::preset::Preset;
use crate::scene::Scene;
use crate::scene::plants::{Instance, VARIANTS};
use glam::{Affine3A, Vec3, Vec3Swizzles};
use std::collections::HashMap;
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
        let scale = instance.scale_in(scene.calendar.years) * record.season[3];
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
        let placing = instance.placing(foot, scale);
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
