//! What the siting of every kind needs: a look at the ground around a place, and a viewpoint.

use crate::dice::Dice;
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::terrain::Land;
use glam::{DVec2, Vec2};
use std::f32::consts::TAU;

/// A landmark, with the way out from its viewpoint to where a path can set off in any direction.
pub(in crate::land) struct Sited {
    pub landmark: Landmark,
    pub way_out: Vec<DVec2>,
    /// Beside a roll from 0 to 1. The highest is taken first.
    pub(super) merit: f32,
}

/// Directions all round.
pub(super) fn compass(points: u32) -> impl Iterator<Item = Vec2> + Clone {
    (0..points).map(move |point| {
        let (sine, cosine) = libm::sincosf(TAU * point as f32 / points as f32);
        Vec2::new(cosine, sine)
    })
}

pub(super) fn off(at: DVec2, offset: Vec2) -> DVec2 {
    at + offset.as_dvec2()
}

pub(super) struct Surveyor<'a> {
    pub land: &'a Land,
    pub dice: Dice,
}

impl Surveyor<'_> {
    /// One that is seen from `seen_from`, in its own frame, and left by the same line.
    pub fn sited(&self, landmark: Landmark, seen_from: Vec2, merit: f32) -> Option<Sited> {
        const WAY_OUT_M: f32 = 30.0;

        let onward = seen_from + seen_from.normalize() * WAY_OUT_M;
        let way_out = [seen_from, onward].map(|local| landmark.place(local));
        self.with_way_out(landmark, way_out.into(), merit)
    }

    /// Nothing, unless one could stand at the way's first place, which becomes the viewpoint.
    pub fn with_way_out(
        &self,
        landmark: Landmark,
        way_out: Vec<DVec2>,
        merit: f32,
    ) -> Option<Sited> {
        const LEAST_ABOVE_WATER_M: f32 = 0.25;
        const STEEPEST_SLOPE: f32 = 0.5;
        const STEP_M: f32 = 1.5;

        let viewpoint = *way_out.first()?;
        let spot = |offset: Vec2| {
            let at = off(viewpoint, offset);
            landmark.reshape(at, self.land.smooth_spot(at))
        };
        let here = spot(Vec2::ZERO);
        let is_level =
            |way| (spot(way * STEP_M).ground - here.ground).abs() < STEEPEST_SLOPE * STEP_M;
        (here.depth < -LEAST_ABOVE_WATER_M && compass(4).all(is_level)).then_some(Sited {
            landmark: Landmark {
                viewpoint,
                ..landmark
            },
            way_out,
            merit,
        })
    }

    /// The lowest ground and the highest on a ring, unless water or a stream comes near it.
    pub fn dry_ring(&self, at: DVec2, radius_m: f32) -> Option<[f32; 2]> {
        const LEAST_ABOVE_WATER_M: f32 = 2.5;
        const APART_M: f32 = 70.0;
        const LEAST_POINTS: u32 = 6;

        let mut ways = compass(((TAU * radius_m / APART_M) as u32).max(LEAST_POINTS));
        ways.try_fold([f32::MAX, f32::MIN], |[lowest, highest], way| {
            let spot = self.land.smooth_spot(off(at, way * radius_m));
            (spot.river.is_none() && spot.depth < -LEAST_ABOVE_WATER_M)
                .then(|| [lowest.min(spot.ground), highest.max(spot.ground)])
        })
    }

    /// How far a place stands over the land some way off.
    pub fn prominence_m(&self, at: DVec2, radius_m: f32) -> f32 {
        const POINTS: u32 = 8;

        let height = &self.land.atlas.height;
        let around = compass(POINTS).map(|way| height.linear(off(at, way * radius_m)).max(0.0));
        height.linear(at) - around.sum::<f32>() / POINTS as f32
    }
}

impl Landmark {
    pub(super) fn new(kind: LandmarkKind, middle: DVec2, level_m: f32) -> Self {
        Self {
            number: 0,
            kind,
            middle,
            facing: Vec2::X,
            level_m,
            size_m: 0.0,
            length_m: 0.0,
            viewpoint: middle,
        }
    }
}
