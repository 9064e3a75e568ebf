//! "Try in world": plants a species where it thrives, in a scratch copy of a land, and takes the player there.

use super::flight::{EYE_M, surface};
use super::snapshot::Snapshot;
use crate::botany::Kind;
use crate::curve::smoothstep;
use crate::ecology::niche;
use crate::land::Land;
use crate::land::calendar::Calendar;
use crate::land::grid::middle;
use crate::scene::Camera;
use crate::world::World;
use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::f64::consts::TAU;

const SEARCH_SIDE: usize = 300;
/// So many of the best places are looked at for one with dry ground beside it.
const PLACES_TRIED: usize = 400;
const BEARINGS: i32 = 12;
/// Ground counts as dry this far above the water, which is clear of the waves.
const DRY_M: f32 = 0.2;
const LOWEST_PITCH: f64 = -0.16;

/// Dry ground about `distance` from a place. South of it is best, since the sun is then behind the player.
fn viewpoint(land: &Land, place: DVec2, distance: f64) -> Option<DVec2> {
    let turns = (0..=BEARINGS / 2).flat_map(|turn| [turn, -turn]);
    let headings = turns.map(|turn| DVec2::from_angle(f64::from(turn) * TAU / f64::from(BEARINGS)));
    let mut spots = [1.0, 0.7, 1.5].into_iter().flat_map(|share| {
        headings
            .clone()
            .map(move |heading| place - heading * distance * share)
    });
    spots.find(|&spot| land.spot(spot).depth < -DRY_M)
}

impl Snapshot {
    /// Where a species can live, the best place first.
    fn places_for(&self, kind: &Kind) -> Vec<DVec2> {
        let wilds = self.world.wilds();
        let judge = |at: DVec2| {
            let site = wilds.land.site(at);
            let fit = niche::fit(kind, &site);
            let is_free = fit > 0.25 && wilds.land.village_near(at, 80.0).is_none();
            // At the cold end of its range a plant lives, but stays short.
            let warmth = smoothstep(0.0, 2.5, site.temperature - kind.habitat.min_temperature);
            is_free.then(|| {
                (
                    fit + warmth * 0.3 - wilds.canopy(at, &site, 0).cover * 0.2 - site.slope * 0.5,
                    at,
                )
            })
        };
        let cells = (0..SEARCH_SIDE * SEARCH_SIDE).into_par_iter();
        let mut judged: Vec<_> = cells
            .filter_map(|cell| judge(middle(cell, SEARCH_SIDE)))
            .collect();
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        judged.into_iter().map(|(_, at)| at).collect()
    }

    /// A world with this one's land and wild plants, a stand of `kind`, and nothing else of the player's.
    pub fn trial_of(&self, kind: &Kind) -> Result<Self> {
        let height = f64::from(kind.about.height);
        let radius = (height * 1.1).clamp(7.0, 60.0);
        let distance = if height < 2.0 {
            radius * 0.7
        } else {
            radius * 1.5 + height * 0.3
        };
        let (places, land) = (self.places_for(kind), self.world.land());
        let best = *places.first().with_context(|| {
            format!(
                "there is nowhere in this world that {} can live; widen its habitat",
                kind.about.name
            )
        })?;
        let seen_from_land = places
            .iter()
            .take(PLACES_TRIED)
            .find_map(|&at| Some((at, viewpoint(land, at, distance)?)));
        let (at, stand) = seen_from_land.unwrap_or((best, best - DVec2::X * distance));
        let heading = (at - stand).normalize();

        let mut world = World::new(self.world.seed().clone(), self.world.wilds().clone());
        world.set_calendar(Calendar::in_month(kind.portrait_month()));
        // Nothing is cached from this world yet.
        let (species, _) = world.introduce(kind)?;
        let _ = world.clear(stand - heading * 6.0, 8.0);
        let planted = world.plant_stand(species, at, radius).plants;
        ensure!(
            planted > 0,
            "{} found no ground to root in",
            kind.about.name
        );

        let mut trial = Self::new(world);
        trial.journal.is_creative = true;
        trial.journal.is_trial = true;
        trial.journal.hands.is_flying = seen_from_land.is_none();
        trial.journal.note_sowing(
            &trial.world.wilds().species[species].id,
            at,
            trial.world.calendar().years,
            0,
            &[],
        );
        let eye = DVec3::new(stand.x, surface(land, stand) + EYE_M, stand.y);
        let pitch = ((surface(land, at) + height * 0.4 - eye.y) / stand.distance(at)).atan();
        trial.camera = Camera::new(eye, heading.to_angle(), pitch.max(LOWEST_PITCH));
        Ok(trial)
    }
}
