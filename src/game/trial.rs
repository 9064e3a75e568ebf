//! "Try in world": plants a species where it thrives, in a scratch copy of a land, and takes the
//! player there.

use super::flight::{EYE_M, surface};
use super::journal::Journal;
use super::satchel::Packet;
use super::snapshot::Snapshot;
use crate::botany::Kind;
use crate::curve::smoothstep;
use crate::ecology::{Stock, Wilds, niche};
use crate::land::Land;
use crate::land::calendar::Calendar;
use crate::land::grid::middle;
use crate::scene::Camera;
use crate::world::World;
use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::f64::consts::TAU;

/// So many of the best places are looked at for one with dry ground beside it.
const PLACES_TRIED: usize = 400;
/// Wild plants are cleared from a circle whose middle is this far behind the player.
const CLEARING_BEHIND_M: f64 = 6.0;
const CLEARING_RADIUS_M: f64 = 8.0;

impl Snapshot {
    /// A world with this one's land and wild plants, a stand of `kind`, and nothing else of the
    /// player's.
    pub fn trial_of(&self, kind: &Kind) -> Result<Self> {
        let land = self.world.land();
        let height = f64::from(kind.about.height);
        let radius = stand_radius(height);
        let distance = viewing_distance(height, radius);
        let places = places_for(self.world.wilds(), kind);
        let best = *places.first().with_context(|| {
            format!(
                "there is nowhere in this world that {} can live; widen its habitat",
                kind.about.name
            )
        })?;
        let seen_from_land = places
            .iter()
            .take(PLACES_TRIED)
            .find_map(|&at| Some((at, dry_viewpoint(land, at, distance)?)));
        let (at, viewpoint) = seen_from_land.unwrap_or((best, best - DVec2::X * distance));
        let heading = (at - viewpoint).normalize();

        let mut world = World::new(self.world.seed().clone(), self.world.wilds().clone());
        world.set_calendar(Calendar::in_month(kind.portrait_month()));
        // Nothing is cached from this world yet.
        let (species, _) = world.introduce(kind)?;
        let _ = world.clear(viewpoint - heading * CLEARING_BEHIND_M, CLEARING_RADIUS_M);
        let mut journal = Journal {
            is_creative: true,
            is_trial: true,
            ..Journal::default()
        };
        let packet = Packet::new(&world.wilds().species[species].id, Vec::new());
        let lineage = journal.lineage_for(&packet, &[], at, world.calendar().years);
        let planted = world
            .plant_stand(
                Stock {
                    lineage,
                    ..species.into()
                },
                at,
                radius,
            )
            .plants;
        ensure!(
            planted > 0,
            "{} found no ground to root in",
            kind.about.name
        );

        journal.note_sown(lineage, planted as u32, world.calendar().years);
        journal.hands.is_flying = seen_from_land.is_none();
        Ok(Self {
            world,
            camera: camera_facing(land, viewpoint, at, height),
            journal,
        })
    }
}

fn stand_radius(plant_height: f64) -> f64 {
    const RADIUS_IN_HEIGHTS: f64 = 1.1;
    const SMALLEST_M: f64 = 7.0;
    const LARGEST_M: f64 = 60.0;
    (plant_height * RADIUS_IN_HEIGHTS).clamp(SMALLEST_M, LARGEST_M)
}

/// From the middle of the stand. Low plants are seen from among them, and others from outside.
fn viewing_distance(plant_height: f64, stand_radius: f64) -> f64 {
    const LOW_PLANT_M: f64 = 2.0;
    const INSIDE_RADII: f64 = 0.7;
    const OUTSIDE_RADII: f64 = 1.5;
    const STEP_BACK_HEIGHTS: f64 = 0.3;
    if plant_height < LOW_PLANT_M {
        stand_radius * INSIDE_RADII
    } else {
        stand_radius * OUTSIDE_RADII + plant_height * STEP_BACK_HEIGHTS
    }
}

const SEARCH_SIDE: usize = 300;
const LEAST_FIT: f32 = 0.25;
const VILLAGE_MARGIN_M: f64 = 80.0;
/// Within this much of the cold end of its range a plant lives, but stays short.
const STUNTED_WITHIN_C: f32 = 2.5;
/// What counts for and against a place, where the species' fit counts for 1.
const WARMTH_WEIGHT: f32 = 0.3;
const SHADE_WEIGHT: f32 = 0.2;
const SLOPE_WEIGHT: f32 = 0.5;

/// Where a species can live, the best place first.
fn places_for(wilds: &Wilds, kind: &Kind) -> Vec<DVec2> {
    let judge = |at: DVec2| {
        let site = wilds.land.site(at);
        let fit = niche::fit(kind, &site);
        let is_usable = fit > LEAST_FIT && wilds.land.village_near(at, VILLAGE_MARGIN_M).is_none();
        is_usable.then(|| {
            let above_limit_c = site.temperature - kind.habitat.min_temperature;
            let warmth = smoothstep(0.0, STUNTED_WITHIN_C, above_limit_c);
            let shade = wilds.canopy(at, &site, 0).cover;
            let score =
                fit + warmth * WARMTH_WEIGHT - shade * SHADE_WEIGHT - site.slope * SLOPE_WEIGHT;
            (score, at)
        })
    };
    let cells = (0..SEARCH_SIDE * SEARCH_SIDE).into_par_iter();
    let mut judged: Vec<_> = cells
        .filter_map(|cell| judge(middle(cell, SEARCH_SIDE)))
        .collect();
    judged.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    judged.into_iter().map(|(_, at)| at).collect()
}

const BEARINGS: i32 = 12;
/// The shares of the wanted distance that are tried, in turn.
const DISTANCES_TRIED: [f64; 3] = [1.0, 0.7, 1.5];
/// Ground counts as dry this far above the water, which is clear of the waves.
const DRY_M: f32 = 0.2;

/// Dry ground about `distance` from a place. South of it is best, since the sun is then behind the
/// player.
fn dry_viewpoint(land: &Land, place: DVec2, distance: f64) -> Option<DVec2> {
    let turns = (0..=BEARINGS / 2).flat_map(|turn| [turn, -turn]);
    let headings = turns.map(|turn| DVec2::from_angle(f64::from(turn) * TAU / f64::from(BEARINGS)));
    let mut spots = DISTANCES_TRIED.into_iter().flat_map(|share| {
        headings
            .clone()
            .map(move |heading| place - heading * distance * share)
    });
    spots.find(|&spot| land.spot(spot).depth < -DRY_M)
}

/// The camera looks at this share of the plants' height.
const LOOK_AT_HEIGHT: f64 = 0.4;
const LOWEST_PITCH_RAD: f64 = -0.16;

fn camera_facing(land: &Land, viewpoint: DVec2, stand: DVec2, plant_height: f64) -> Camera {
    let eye = DVec3::new(viewpoint.x, surface(land, viewpoint) + EYE_M, viewpoint.y);
    let rise = surface(land, stand) + plant_height * LOOK_AT_HEIGHT - eye.y;
    let pitch = (rise / viewpoint.distance(stand)).atan();
    let yaw = (stand - viewpoint).normalize().to_angle();
    Camera::new(eye, yaw, pitch.max(LOWEST_PITCH_RAD))
}
