//! The steps from a [`Place`] to its camera.

use super::arrival::judge_by_plants;
use super::foreground::{beside_plants, clear_of_plants};
use super::place::Place;
use super::views::{BEARINGS, View};
use crate::ecology::Wilds;
use crate::game::flight::surface;
use crate::scene::Camera;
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
    /// A world that has no such place gives a meadow.
    pub fn camera(self, wilds: &Wilds) -> Camera {
        let Some(view) = self.best_view(wilds) else {
            return Self::Meadow.camera(wilds);
        };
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

    /// Each with its score.
    fn best_sites(self, wilds: &Wilds) -> Vec<(f32, DVec2)> {
        let mut sites: Vec<_> = self
            .candidates(&wilds.land)
            .into_par_iter()
            .map(|at| (self.site_score(wilds, at), at))
            .collect();
        sites.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        sites.truncate(SHORTLIST);
        sites
    }

    fn best_view(self, wilds: &Wilds) -> Option<View> {
        let sites = self.best_sites(wilds);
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
