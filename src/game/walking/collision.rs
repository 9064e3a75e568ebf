//! Keeps a body out of trunks, crags, boulders, fences, landmarks and buildings, and up on bridges.

use super::pace::RUN_M_S;
use crate::botany::life::Stage;
use crate::ecology::Storey;
use crate::game::nearby::{Nearby, trunk_radius_m};
use crate::land::Land;
use crate::land::boulders::LARGEST_CRAG_M;
use crate::land::fence::{Span, garden_spans};
use crate::land::footprint::Footprint;
use crate::scene::distance_to;
use crate::stream::Stream;
use crate::world::World;
use glam::{DVec2, Vec2, Vec3Swizzles};

const BODY_RADIUS_M: f64 = 0.3;
/// What can be stepped up onto.
pub const STEP_UP_M: f64 = 0.5;
/// Solids are gathered this much farther out than a frame's run.
const SEARCH_MARGIN_M: f64 = 4.0;
/// A stem of less radius bends aside.
const STIFF_STEM_M: f64 = 0.04;
/// A solid that is taller than this, in its own radii, is too slender to stand on. One that
/// stands in water is measured from the surface.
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
    world: &World,
    nearby: &Nearby,
    stream: &Stream,
    at: DVec2,
    dt: f64,
) -> Vec<Solid> {
    let wilds = world.wilds();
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
        stand.key.storey != Storey::Ground
            && distance_to(at, stand.key.corner(), stand.key.size_m())
                < reach + 2.0 * f64::from(LARGEST_CRAG_M)
    });
    let boulders = stands
        .flat_map(|stand| &stand.boulders)
        .map(|boulder| {
            let (radius, top) = boulder.cylinder();
            let at = boulder.at.xz();
            Solid { at, radius, top }
        })
        .filter(|solid| solid.at.distance(at) < reach + solid.radius);
    let pillars = world.land().pillars_near(at, reach);
    let stonework = pillars.iter().map(|pillar| Solid {
        at: pillar.at,
        radius: pillar.radius_m.into(),
        top: pillar.top_m.into(),
    });
    trunks
        .chain(stonework)
        .chain(boulders)
        .chain(rails_around(world, at, reach))
        .collect()
}

/// A span of fence is a row of stakes that no body fits between.
fn rails_around(world: &World, at: DVec2, reach: f64) -> Vec<Solid> {
    const STAKES_A_SPAN: u32 = 10;
    const STAKE_RADIUS_M: f64 = 0.06;
    const GARDEN_FENCE_M: f64 = 1.0;
    const DEER_FENCE_M: f64 = 2.5;

    let land = world.land();
    let own = world
        .tended()
        .fences
        .iter()
        .filter(|fence| fence.distance(at) < reach);
    let own = own
        .flat_map(|fence| fence.spans())
        .map(|span| (span, DEER_FENCE_M));
    let gardens = land
        .village_near(at, reach)
        .into_iter()
        .flat_map(|village| {
            let placed = |span: Span| Span {
                ends: span.ends.map(|end| end + village.middle),
                ..span
            };
            village
                .gardens
                .iter()
                .flat_map(garden_spans)
                .map(move |span| (placed(span), GARDEN_FENCE_M))
        });
    let near = own
        .chain(gardens)
        .filter(|(span, _)| !span.is_gate && span.ends[0].distance(at) < reach);
    near.flat_map(
        |(
            Span {
                ends: [from, to], ..
            },
            height_m,
        )| {
            let top = f64::from(land.spot(from).surface()) + height_m;
            (0..=STAKES_A_SPAN).map(move |stake| Solid {
                at: from.lerp(to, f64::from(stake) / f64::from(STAKES_A_SPAN)),
                radius: STAKE_RADIUS_M,
                top,
            })
        },
    )
    .collect()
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
    let to = village
        .buildings()
        .chain([village.board()])
        .fold(from, through_nearest_wall);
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
