//! What villages, fields, footpaths and landmarks have made of a place, and what of theirs stands
//! in the way there.

use super::field;
use super::neighbours::Neighbours;
use super::settlement::{Pillar, Settlement};
use super::terrain::Land;
use super::village::Village;
use crate::curve::ramp;
use glam::DVec2;

impl Land {
    /// The village whose fields may reach to within a few paces of a place.
    #[inline]
    pub fn farmland_near(&self, at: DVec2) -> Option<&Village> {
        let number = self.neighbours.village(at)?;
        Some(&self.atlas.villages[number])
            .filter(|village| village.middle.distance(at) < field::REACH_M + Neighbours::MARGIN_M)
    }

    /// To the middle of the nearest, or 20 m if none is nearer than that.
    #[inline]
    pub fn to_footpath_m(&self, at: DVec2) -> f32 {
        self.stretches.nearest_m(at.as_vec2())
    }

    fn footpath_settlement(&self, at: DVec2) -> Settlement {
        const TRODDEN_M: [f32; 2] = [1.7, -0.3];
        const VERGE_M: [f32; 2] = [4.0, 2.0];

        let to_path_m = self.to_footpath_m(at);
        Settlement {
            trodden: ramp(TRODDEN_M, to_path_m),
            verge: ramp(VERGE_M, to_path_m),
            ..Settlement::default()
        }
    }

    pub fn settlement(&self, at: DVec2) -> Settlement {
        let mut settlement = self.footpath_settlement(at);
        if let Some(village) = self.farmland_near(at) {
            settlement = settlement.and(village.farmland(at));
            if village.middle.distance(at) < Village::RADIUS_M {
                settlement = settlement.and(village.settlement(at));
            }
        }
        let landmark = self.landmark_near(at, 0.0);
        landmark.map_or(settlement, |landmark| {
            settlement.and(landmark.settlement(at))
        })
    }

    /// Whether [`Self::settlement`] may find anything within a few paces of a place.
    pub fn is_settled_near(&self, at: DVec2, margin_m: f64) -> bool {
        self.farmland_near(at).is_some()
            || self.landmark_near(at, margin_m).is_some()
            || f64::from(self.to_footpath_m(at)) < margin_m
    }

    /// Those of landmarks, bridges and field walls within a few paces of a place.
    pub fn pillars_near(&self, at: DVec2, reach_m: f64) -> Vec<Pillar> {
        let of_landmark = self
            .landmark_near(at, reach_m)
            .map(|landmark| landmark.pillars(self, at, reach_m));
        let of_walls = self
            .farmland_near(at)
            .map(|village| village.wall_pillars(self, at, reach_m));
        let crossings = self
            .atlas
            .crossings
            .iter()
            .filter(|crossing| crossing.distance_m(at) < reach_m);
        let all = (of_landmark.into_iter().chain(of_walls).flatten())
            .chain(crossings.flat_map(|crossing| crossing.pillars(self)));
        all.filter(|pillar| pillar.at.distance(at) < reach_m + f64::from(pillar.radius_m))
            .collect()
    }
}
