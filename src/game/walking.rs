//! On foot: walking, running, jumping and swimming, among solid trunks, boulders and houses.

use super::Game;
use super::flight::{Controls, EYE_M, OUTSKIRTS_M};
use super::nearby::trunk_m;
use super::news::{News, Underfoot};
use crate::botany::life::Stage;
use crate::ecology::Storey;
use crate::land::village::Footprint;
use crate::land::{WORLD_M, climate};
use crate::scene::distance_to;
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

/// Metres a second.
pub const WALK: f64 = 3.0;
pub const RUN: f64 = 7.5;
const JUMP: f64 = 5.2;
const FASTEST_FALL: f64 = 55.0;
const GRAVITY: f64 = 13.0;
const BODY_M: f64 = 0.3;
/// What can be stepped up onto.
const KERB_M: f64 = 0.5;
/// A swimmer's eye is this far above the water.
const AFLOAT_M: f64 = 0.35;
const STRIDE_M: f64 = 1.5;
const SUB_STEP_S: f64 = 1.0 / 90.0;
/// A thinner stem bends aside.
const STIFF_M: f64 = 0.04;

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub velocity: DVec3,
    /// Since the last footfall.
    stride_m: f64,
    is_standing: bool,
}

/// An upright cylinder.
struct Solid {
    at: DVec2,
    radius: f64,
    top: f64,
}

/// Moves a body out of a building, by its nearest wall.
fn outside(footprint: &Footprint, at: Vec2) -> Vec2 {
    // Gables and plinths stand out from the plan.
    let (offset, half) = (at - footprint.middle, footprint.half + 0.4 + BODY_M as f32);
    let axes = [footprint.facing.perp(), footprint.facing];
    let within = half - Vec2::from(axes.map(|axis| offset.dot(axis).abs()));
    let axis = axes[within.min_position()];
    at + axis * offset.dot(axis).signum() * within.min_element().max(0.0)
}

impl Game {
    fn solids(&self, at: DVec2, reach: f64) -> Vec<Solid> {
        let standing = self
            .nearby
            .plants()
            .filter(|standing| standing.plant.stage != Stage::Log);
        let trunks = standing
            .filter(|standing| standing.plant.at.distance(at) < reach)
            .filter_map(|standing| {
                let (plant, species) = (
                    &standing.plant,
                    &self.world.wilds().species[standing.plant.species],
                );
                let (radius, top) = (
                    trunk_m(species, plant),
                    standing.foot.y + f64::from(plant.height_m),
                );
                (radius > STIFF_M && Storey::of(species) == Storey::Canopy).then_some(Solid {
                    at: plant.at,
                    radius,
                    top,
                })
            });
        let stands = self.stream.stands().filter(|stand| {
            stand.key.storey == Storey::Under
                && distance_to(at, stand.key.corner(), stand.key.size_m()) < reach
        });
        let boulders = stands
            .flat_map(|stand| &stand.boulders)
            .filter(|boulder| boulder.at.xz().distance(at) < reach);
        let boulders = boulders.map(|boulder| {
            let radius = f64::from(boulder.radius);
            Solid {
                at: boulder.at.xz(),
                radius: radius * 0.8,
                top: boulder.at.y + radius * 0.65,
            }
        });
        trunks.chain(boulders).collect()
    }

    pub(super) fn walk(&mut self, controls: &Controls, dt: f64) {
        let (start, steps) = (self.camera.ground(), (dt / SUB_STEP_S).ceil());
        let solids = self.solids(start, 4.0 + RUN * dt);
        for _ in 0..steps as u32 {
            self.stride(controls, &solids, dt / steps);
        }
        let walked = start.distance(self.camera.ground());
        self.journal.deeds.walked_m += walked as f32;
        self.body.stride_m += walked;
        let is_wading =
            self.camera.at.y - EYE_M < f64::from(self.world.land().spot(start).surface()) - 0.05;
        if (self.body.is_standing || is_wading)
            && self.body.stride_m > STRIDE_M * (controls.speed / WALK).sqrt()
        {
            self.body.stride_m = 0.0;
            self.news.push(News::Step(self.underfoot()));
        }
    }

    fn stride(&mut self, controls: &Controls, solids: &[Solid], dt: f64) {
        let (land, camera, body) = (self.world.land(), &mut self.camera, &mut self.body);
        let (spot, thrust) = (land.spot(camera.ground()), controls.thrust);
        let afloat = f64::from(spot.surface()) + AFLOAT_M;
        let is_swimming = f64::from(spot.depth) > EYE_M - AFLOAT_M && camera.at.y < afloat + 0.05;
        let way =
            (camera.heading() * thrust.x + camera.heading().perp() * thrust.z).normalize_or_zero();
        // Water and a steep climb both slow the pace, and a current carries a swimmer.
        let climb =
            f64::from(land.height(camera.ground() + way * 0.5) - spot.ground).max(0.0) * 2.0;
        let wanted = match is_swimming {
            true => way * controls.speed * 0.6 + spot.flow.as_dvec2() * 0.4,
            false => {
                way * controls.speed / (1.0 + climb * climb).sqrt()
                    * (1.0 - 0.3 * f64::from(spot.depth.clamp(0.0, 1.0)))
            }
        };
        let grip = if body.is_standing { 12.0 } else { 3.0 };
        let level = body.velocity.xz().lerp(wanted, grip * dt);
        let level = if wanted == DVec2::ZERO && level.length() < 0.05 {
            DVec2::ZERO
        } else {
            level
        };
        let rise = match is_swimming {
            true if thrust.y < 0.0 => body.velocity.y + (-2.0 - body.velocity.y) * 6.0 * dt,
            true => {
                body.velocity.y
                    + (((afloat - camera.at.y) * 3.0).min(1.5) - body.velocity.y) * 6.0 * dt
            }
            false if body.is_standing && thrust.y > 0.0 => JUMP,
            false => (body.velocity.y - GRAVITY * dt).max(-FASTEST_FALL),
        };
        body.velocity = DVec3::new(level.x, rise, level.y);

        let (next, feet) = (camera.at + body.velocity * dt, camera.at.y - EYE_M);
        let mut at = next.xz().clamp(
            DVec2::splat(-OUTSKIRTS_M),
            DVec2::splat(WORLD_M + OUTSKIRTS_M),
        );
        let mut floor = f64::MIN;
        for solid in solids {
            let (offset, clearance) = (at - solid.at, solid.radius + BODY_M);
            if offset.length() < clearance && solid.top > feet + KERB_M {
                at = solid.at + offset.normalize_or(DVec2::X) * clearance;
            } else if offset.length() < clearance
                && solid.top < feet + KERB_M
                && solid.radius * 4.0 > solid.top - f64::from(spot.ground)
            {
                floor = floor.max(solid.top);
            }
        }
        if let Some(village) = land.village_near(at, 0.0) {
            let from = (at - village.middle).as_vec2();
            at += (village
                .buildings()
                .fold(from, |from, footprint| outside(&footprint, from))
                - from)
                .as_dvec2();
        }
        let lowest = floor.max(land.height(at).into()) + EYE_M;
        // Feet keep to a slope on the way down, and the eye takes a moment over a kerb.
        body.is_standing = next.y <= lowest
            || (body.is_standing && rise <= 0.0 && !is_swimming && next.y < lowest + 0.2);
        let eye = if body.is_standing {
            lowest.min(camera.at.y + 12.0 * dt).max(lowest - KERB_M)
        } else {
            next.y
        };
        body.velocity.y *= f64::from(!body.is_standing);
        camera.at = DVec3::new(at.x, eye, at.y);
    }

    fn underfoot(&self) -> Underfoot {
        let (wilds, at) = (self.world.wilds(), self.camera.ground());
        let site = wilds.land.site(at);
        let warmth = climate::temperature_in(self.world.calendar().month(), at.x, site.height_m);
        match () {
            _ if site.depth > 0.03 => Underfoot::Water,
            _ if warmth < -0.3 || self.world.calendar().weather.whitened > 0.5 => Underfoot::Snow,
            _ if site.slope > 0.8 || self.camera.at.y - EYE_M > f64::from(site.height_m) + 0.1 => {
                Underfoot::Stone
            }
            _ if site.moisture() < 0.42
                || site.is_salt && site.height_m < 2.5
                || wilds.land.settlement(at).trodden > 0.5 =>
            {
                Underfoot::Sand
            }
            _ if wilds.canopy(at, &site, self.world.calendar().year()).cover > 0.5 => {
                Underfoot::Litter
            }
            _ => Underfoot::Grass,
        }
    }
}
