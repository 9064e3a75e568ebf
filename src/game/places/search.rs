//! The steps from a [`Place`] to its camera.

use super::arrival::judge_by_plants;
use super::foreground::{beside_plants, clear_of_plants};
use super::place::Place;
use super::sites::start_score;
use super::views::{BEARINGS, View};
use crate::ecology::{Wilds, on_spiral};
use crate::game::flight::surface;
use crate::land::LandKind;
use crate::scene::Camera;
use anyhow::{Context, Result};
use clap::ValueEnum;
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::f64::consts::TAU;

/// How many of the best sites are judged by what can be seen from them.
const SHORTLIST: usize = 120;
/// How many of those a new world judges by their real plants, which is slow.
const SPAWN_FINALISTS: usize = 40;
/// A lower camera may have a plant in its face.
const ABOVE_PLANTS_M: f64 = 5.0;

impl Place {
    /// The likest that the world has, however unlike that is. See [`Self::find`].
    pub fn camera(self, wilds: &Wilds) -> Camera {
        let view = (self.best_view(wilds)).or_else(|| Self::Meadow.best_view(wilds));
        self.camera_at(wilds, view.unwrap_or_else(|| View::of_any_land(wilds)))
    }

    /// The same, unless its land has no such place. A continent has them all.
    pub fn find(self, wilds: &Wilds) -> Result<Camera> {
        let kind = wilds.land.atlas.kind;
        if kind == LandKind::Continent {
            return Ok(self.camera(wilds));
        }
        let view = self
            .best_view(wilds)
            .filter(|view| self.is_true_at(wilds, view.at));
        let name = self.to_possible_value().expect("every place has a name");
        let view = view.with_context(|| {
            format!(
                "there is no `{}` in this land ({}); `wildseed world info` lists the places that it has",
                name.get_name(),
                kind.name()
            )
        })?;
        Ok(self.camera_at(wilds, view))
    }

    fn camera_at(self, wilds: &Wilds, view: View) -> Camera {
        let stance = self.stance();
        let heading = DVec2::from_angle(view.yaw);
        let at = match self {
            Self::Desert => beside_plants(wilds, view.at, heading),
            Self::River | Self::Village | Self::Spawn => view.at,
            _ if stance.height_m < ABOVE_PLANTS_M => clear_of_plants(wilds, view.at, heading),
            _ => view.at,
        };
        let eye = DVec3::new(at.x, surface(&wilds.land, at) + stance.height_m, at.y);
        Camera::new(eye, view.yaw, stance.pitch_rad)
    }

    fn best_view(self, wilds: &Wilds) -> Option<View> {
        self.best_view_of(wilds, self.candidates(&wilds.land), |at| {
            self.site_score(wilds, at)
        })
    }

    fn best_view_of(
        self,
        wilds: &Wilds,
        candidates: Vec<DVec2>,
        score: impl Fn(DVec2) -> f32 + Sync,
    ) -> Option<View> {
        let mut sites: Vec<_> = candidates
            .into_par_iter()
            .map(|at| (score(at), at))
            .collect();
        sites.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        sites.truncate(SHORTLIST);
        let views = sites.par_iter().flat_map_iter(|&(site_score, at)| {
            (0..BEARINGS).map(move |bearing| {
                let yaw = TAU * f64::from(bearing) / f64::from(BEARINGS);
                let score = site_score * self.view_score(wilds, at, DVec2::from_angle(yaw));
                View { score, at, yaw }
            })
        });
        let mut views: Vec<_> = views.collect();
        if self == Self::Spawn {
            let best = |views: &[View]| views.iter().map(|view| view.score).fold(0.0, f32::max);
            let mut sites: Vec<_> = views.chunks_mut(BEARINGS as usize).collect();
            sites.sort_by(|one, other| best(other).total_cmp(&best(one)));
            for passed_over in sites.drain(SPAWN_FINALISTS.min(sites.len())..).flatten() {
                passed_over.score = 0.0;
            }
            sites
                .into_par_iter()
                .for_each(|from_one_site| judge_by_plants(wilds, from_one_site));
        }
        views
            .into_iter()
            .max_by(|one, other| one.score.total_cmp(&other.score))
    }
}

/// A good first view within a walk of a place that the player has chosen, in whatever climate that
/// has.
pub fn start_near(wilds: &Wilds, wish: DVec2) -> Camera {
    const PLACES: u32 = 3000;
    const APART_M: f64 = 22.0;

    let height_m = wilds.land.height(wish);
    let candidates = (0..PLACES).map(|number| wish + on_spiral(number) * APART_M);
    let on_land = candidates
        .filter(|&at| wilds.land.smooth_spot(at).depth < 0.0)
        .collect();
    match Place::Spawn.best_view_of(wilds, on_land, |at| start_score(wilds, at, height_m)) {
        Some(view) => Place::Spawn.camera_at(wilds, view),
        None => Place::Spawn.camera(wilds),
    }
}

impl View {
    /// For a world with no ground that any search would look at.
    fn of_any_land(wilds: &Wilds) -> Self {
        Self {
            score: 0.0,
            at: wilds.land.atlas.height.highest(),
            yaw: 0.0,
        }
    }
}
