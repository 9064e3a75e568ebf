//! Keeps a body out of trunks, boulders and buildings.

use super::pace::RUN_M_S;
use crate::botany::life::Stage;
use crate::ecology::{Storey, Wilds};
use crate::game::nearby::{Nearby, trunk_radius_m};
use crate::land::Land;
use crate::land::village::Footprint;
use crate::scene::distance_to;
use crate::stream::Stream;
use glam::{DVec2, Vec2, Vec3Swizzles};

const BODY_RADIUS_M: f64 = 0.3;
/// What can be stepped up onto.
pub const STEP_UP_M: f64 = 0.5;
/// Solids are gathered this much farther out than a frame's run.
const SEARCH_MARGIN_M: f64 = 4.0;
/// A stem of less radius bends aside.
const STIFF_STEM_M: f64 = 0.04;
/// The cylinder that stands for a boulder, in the boulder's radii.
const BOULDER_RADIUS: f64 = 0.8;
const BOULDER_TOP: f64 = 0.65;
/// A solid that is taller than this, in its own radii, is too slender to stand on.
const TALLEST_PLATFORM: f64 = 4.0;
/// Gables and plinths stand out this far from a building's footprint.
const WALL_MARGIN_M: f32 = 0.4;

/// An upright cylinder.
pub struct Solid {
    at: DVec2,
    radius: f64,
    top: f64,
}

/// All that a body could run into within `dt` seconds.
pub fn solids_around(
    wilds: &Wilds,
    nearby: &Nearby,
    stream: &Stream,
    at: DVec2,
    dt: f64,
) -> Vec<Solid> {
    let reach = SEARCH_MARGIN_M + RUN_M_S * dt;
    let trunks = nearby
        .plants()
        .filter(|placed| placed.plant.stage != Stage::Log && placed.plant.at.distance(at) < reach)
        .filter_map(|placed| {
            let plant = &placed.plant;
            let species = &wilds.species[plant.species];
            let trunk = Solid {
                at: plant.at,
                radius: trunk_radius_m(species, plant),
                top: placed.foot.y + f64::from(plant.height_m),
            };
            (trunk.radius > STIFF_STEM_M && Storey::of(species) == Storey::Canopy).then_some(trunk)
        });
    let stands = stream.stands().filter(|stand| {
        stand.key.storey == Storey::Under
            && distance_to(at, stand.key.corner(), stand.key.size_m()) < reach
    });
    let boulders = stands
        .flat_map(|stand| &stand.boulders)
        .filter(|boulder| boulder.at.xz().distance(at) < reach)
        .map(|boulder| {
            let radius = f64::from(boulder.radius);
            Solid {
                at: boulder.at.xz(),
                radius: radius * BOULDER_RADIUS,
                top: boulder.at.y + radius * BOULDER_TOP,
            }
        });
    trunks.chain(boulders).collect()
}

/// Pushes a body out of the solids that are too high to step onto. Returns where that leaves it,
/// and the top of the highest one under its feet, which is `f64::MIN` if there is none.
pub fn out_of_solids(solids: &[Solid], mut at: DVec2, feet: f64, ground: f64) -> (DVec2, f64) {
    let mut floor = f64::MIN;
    for solid in solids {
        let offset = at - solid.at;
        let clearance = solid.radius + BODY_RADIUS_M;
        let overlaps = offset.length() < clearance;
        let is_platform = solid.radius * TALLEST_PLATFORM > solid.top - ground;
        if overlaps && solid.top > feet + STEP_UP_M {
            at = solid.at + offset.normalize_or(DVec2::X) * clearance;
        } else if overlaps && solid.top < feet + STEP_UP_M && is_platform {
            floor = floor.max(solid.top);
        }
    }
    (at, floor)
}

pub fn out_of_buildings(land: &Land, at: DVec2) -> DVec2 {
    let Some(village) = land.village_near(at, 0.0) else {
        return at;
    };
    let from = (at - village.middle).as_vec2();
    let to = village.buildings().fold(from, through_nearest_wall);
    at + (to - from).as_dvec2()
}

fn through_nearest_wall(at: Vec2, footprint: Footprint) -> Vec2 {
    let offset = at - footprint.middle;
    let half = footprint.half + WALL_MARGIN_M + BODY_RADIUS_M as f32;
    let axes = [footprint.facing.perp(), footprint.facing];
    let penetration = half - Vec2::from(axes.map(|axis| offset.dot(axis).abs()));
    let axis = axes[penetration.min_position()];
    at + axis * offset.dot(axis).signum() * penetration.min_element().max(0.0)
}
