//! What villages, fields, footpaths and landmarks have made of a place, and what of theirs stands in
//! the way there.

use super::atlas::Atlas;
use super::extent::WORLD_M;
use super::farmland::{self, Crop};
use super::grid::{Grid, middle};
use super::landmarks::Landmark;
use super::terrain::Land;
use super::village::Village;
use glam::{DVec2, Vec2};

/// Each share is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settlement {
    /// Mown, and kept free of wild trees and shrubs.
    pub clearing: f32,
    /// Free of them too, but left to its herbs.
    pub glade: f32,
    /// Beside a path, where no stem stands though crowns may close over it.
    pub verge: f32,
    /// Under a house or a path.
    pub trodden: f32,
    pub tilled: f32,
    /// Under the crust of a hot spring.
    pub sinter: f32,
    pub crop: Option<Crop>,
}

impl Settlement {
    /// How far it is open to the sky.
    pub fn openness(&self) -> f32 {
        self.clearing.max(self.glade)
    }

    /// How far trees and shrubs that seed themselves are weeded out.
    pub fn weeding(&self) -> f32 {
        self.openness().max(self.verge)
    }

    /// Whether nothing can take root.
    pub fn is_paved(&self) -> bool {
        self.trodden + self.sinter > 0.0
    }

    /// Whether no wild herb grows.
    pub fn is_worked(&self) -> bool {
        self.is_paved() || self.tilled > 0.0 || self.crop.is_some_and(Crop::is_arable)
    }

    fn and(self, other: Self) -> Self {
        Self {
            clearing: self.clearing.max(other.clearing),
            glade: self.glade.max(other.glade),
            verge: self.verge.max(other.verge),
            trodden: self.trodden.max(other.trodden),
            tilled: self.tilled.max(other.tilled),
            sinter: self.sinter.max(other.sinter),
            crop: self.crop.or(other.crop),
        }
    }
}

/// An upright cylinder that stands for rock, stonework or a bridge's deck.
#[derive(Clone, Copy, Debug)]
pub struct Pillar {
    pub at: DVec2,
    pub radius_m: f32,
    /// Above the sea.
    pub top_m: f32,
}

/// From a place to the nearest point between two ends.
#[inline]
pub(super) fn segment_distance([from, to]: [Vec2; 2], at: Vec2) -> f32 {
    let share = (at - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    at.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// For each cell of a coarse grid, the numbers of the village and of the landmark that may bear on
/// it. They stand too far apart for there to be two of either.
pub(super) struct Neighbours {
    villages: Vec<Option<u8>>,
    landmarks: Vec<Option<u8>>,
}

impl Neighbours {
    const SIDE: usize = 256;
    /// What is asked about may be this far from a place.
    const MARGIN_M: f64 = 32.0;

    pub fn new(atlas: &Atlas) -> Self {
        let villages = atlas.villages.iter().map(|village| village.middle);
        let landmarks = atlas.landmarks.iter().map(|landmark| landmark.middle);
        Self {
            villages: Self::claims(villages, farmland::REACH_M),
            landmarks: Self::claims(landmarks, Landmark::FARTHEST_M),
        }
    }

    fn claims(middles: impl Iterator<Item = DVec2>, reach_m: f64) -> Vec<Option<u8>> {
        let cell_m = WORLD_M / Self::SIDE as f64;
        let reach_m = reach_m + Self::MARGIN_M + cell_m * std::f64::consts::FRAC_1_SQRT_2;
        let steps = (reach_m / cell_m).ceil() as i32;
        let mut claims = vec![None; Self::SIDE * Self::SIDE];
        for (number, at) in (0..u8::MAX).zip(middles) {
            for step in (-steps..=steps)
                .flat_map(|x| (-steps..=steps).map(move |z| DVec2::new(x.into(), z.into())))
            {
                let cell = Grid::cell_of(at + step * cell_m, Self::SIDE);
                if middle(cell, Self::SIDE).distance(at) < reach_m {
                    claims[cell] = Some(number);
                }
            }
        }
        claims
    }
}

impl Land {
    /// The one that reaches to within `margin_m` of a place. That may be a few paces at most.
    #[inline]
    pub fn landmark_near(&self, at: DVec2, margin_m: f64) -> Option<&Landmark> {
        let number = self.neighbours.landmarks[Grid::cell_of(at, Neighbours::SIDE)]?;
        Some(&self.atlas.landmarks[usize::from(number)]).filter(|landmark| {
            landmark.middle.distance_squared(at) < (landmark.reach_m() + margin_m).powi(2)
        })
    }

    /// The village whose fields may reach to within a few paces of a place.
    #[inline]
    pub fn farmland_near(&self, at: DVec2) -> Option<&Village> {
        let number = self.neighbours.villages[Grid::cell_of(at, Neighbours::SIDE)]?;
        Some(&self.atlas.villages[usize::from(number)]).filter(|village| {
            village.middle.distance(at) < farmland::REACH_M + Neighbours::MARGIN_M
        })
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
