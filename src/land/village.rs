//! A village as the atlas holds it, and what it does to the ground around it.

use super::field::Field;
use super::footprint::Footprint;
use super::settlement::{Settlement, segment_distance};
use crate::curve::ramp;
use glam::{DVec2, Vec2};

/// Nothing of a village lies farther from its middle.
pub(super) const RADIUS_M: f32 = 130.0;
pub(super) const GREEN_RADIUS_M: f32 = 15.0;

/// A narrower way is a footpath to a door.
const LANE_HALF_WIDTH_M: f32 = 0.5;

/// A village hangs lanterns once so many of its requests have been met.
pub const LANTERN_THANKS: u32 = 3;

#[derive(Clone, Debug)]
pub struct Village {
    /// Its place in the atlas's list.
    pub number: usize,
    pub middle: DVec2,
    pub houses: Vec<Footprint>,
    pub gardens: Vec<Footprint>,
    /// Each stretch's ends, and half its width. Those around the green come first.
    pub paths: Vec<(Vec2, Vec2, f32)>,
    pub fields: Vec<Field>,
}

/// To the edge of a stretch of path; negative on it.
pub(super) fn path_distance(&(from, to, half_width): &(Vec2, Vec2, f32), at: Vec2) -> f32 {
    segment_distance([from, to], at) - half_width
}

fn nearest_distance(footprints: &[Footprint], at: Vec2) -> f32 {
    footprints
        .iter()
        .map(|footprint| footprint.distance(at))
        .fold(f32::MAX, f32::min)
}

impl Village {
    pub const RADIUS_M: f64 = RADIUS_M as f64;
    pub const GREEN_RADIUS_M: f64 = GREEN_RADIUS_M as f64;

    /// The houses, and last the well.
    pub fn buildings(&self) -> impl Iterator<Item = Footprint> {
        /// The well stands on the green, this far in from the start of this stretch of its path.
        const WELL_INSET_M: f32 = 4.5;
        const WELL_STRETCH: usize = 2;
        const WELL_HALF_M: f32 = 0.9;

        let (on_path, _, _) = self.paths[WELL_STRETCH];
        let well = Footprint {
            middle: on_path * (1.0 - WELL_INSET_M / GREEN_RADIUS_M),
            facing: Vec2::X,
            half: Vec2::splat(WELL_HALF_M),
        };
        self.houses.iter().copied().chain([well])
    }

    /// The notice board, which stands on the green and faces the path round it.
    pub fn board(&self) -> Footprint {
        const INSET_M: f32 = 3.0;
        const STRETCH: usize = 7;
        const HALF_M: Vec2 = Vec2::new(0.95, 0.08);

        let (on_path, _, _) = self.paths[STRETCH];
        Footprint {
            middle: on_path * (1.0 - INSET_M / GREEN_RADIUS_M),
            facing: on_path.normalize(),
            half: HALF_M,
        }
    }

    /// Free places beside the lanes and round the green, `aside_m` from their edges. Each is beside
    /// a point this `share` of the way along a stretch.
    pub fn verges(&self, share: f32, aside_m: f32) -> impl Iterator<Item = Vec2> {
        /// Of `aside_m`, from all else.
        const CLEARANCE: f32 = 0.9;

        let lanes = self
            .paths
            .iter()
            .filter(|(.., half_width)| *half_width > LANE_HALF_WIDTH_M);
        let sides = lanes
            .enumerate()
            .map(move |(number, &(from, to, half_width))| {
                let side = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
                from.lerp(to, share)
                    + (to - from).normalize().perp() * (half_width + aside_m) * side
            });
        sides.filter(move |&at| {
            let built = self
                .buildings()
                .chain(self.gardens.iter().copied())
                .chain([self.board()]);
            let to_built = built.map(|footprint| footprint.distance(at));
            let to_paths = self.paths.iter().map(|path| path_distance(path, at));
            to_built
                .chain(to_paths)
                .all(|distance| distance > aside_m * CLEARANCE)
        })
    }

    /// Where its lanes peter out.
    pub fn lane_ends(&self) -> impl Iterator<Item = Vec2> {
        let lanes = self
            .paths
            .iter()
            .filter(|(.., half_width)| *half_width > LANE_HALF_WIDTH_M);
        let ends = lanes.clone().map(|&(_, end, _)| end);
        ends.filter(move |&end| {
            lanes
                .clone()
                .all(|(from, ..)| from.distance(end) > LANE_HALF_WIDTH_M)
        })
    }

    /// Where its beehives stand, after so many `thanks`.
    pub fn hives(&self, thanks: u32) -> impl Iterator<Item = Vec2> {
        const HIVES_A_THANKS: usize = 3;
        const ALONG: f32 = 0.12;
        const ASIDE_M: f32 = 1.8;

        self.verges(ALONG, ASIDE_M)
            .take(thanks as usize * HIVES_A_THANKS)
    }

    /// The same for its lanterns.
    pub fn lanterns(&self, thanks: u32) -> impl Iterator<Item = Vec2> {
        const LANTERNS_A_THANKS: usize = 10;
        const ALONG: f32 = 0.8;
        const ASIDE_M: f32 = 0.5;

        let times = (thanks + 1).saturating_sub(LANTERN_THANKS);
        self.verges(ALONG, ASIDE_M)
            .take(times as usize * LANTERNS_A_THANKS)
    }

    /// Where it would plant blossom trees. The green has its own old tree.
    pub fn avenue(&self) -> impl Iterator<Item = Vec2> {
        const ASIDE_M: f32 = 2.2;

        self.verges(0.5, ASIDE_M)
            .filter(|at| at.length() > GREEN_RADIUS_M)
    }

    pub fn settlement(&self, at: DVec2) -> Settlement {
        // The distances from what is built over which each effect sets in.
        const CLEARING_M: [f32; 2] = [42.0, 12.0];
        const TRODDEN_M: [f32; 2] = [1.2, -0.8];
        const TILLED_M: [f32; 2] = [0.6, -0.8];
        /// The wild comes this much nearer to a path than to a house or a garden.
        const PATH_CLEARING_LESS_M: f32 = 6.0;
        /// The clearing ends within the village's radius, between these distances from the middle.
        const OUTSKIRTS_M: [f32; 2] = [RADIUS_M, RADIUS_M - 15.0];
        /// The bare strip around a house.
        const HOUSE_APRON_M: f32 = 0.5;

        let at = (at - self.middle).as_vec2();
        let to_path = self
            .paths
            .iter()
            .map(|path| path_distance(path, at))
            .fold(f32::MAX, f32::min);
        let to_house = nearest_distance(&self.houses, at);
        let to_garden = nearest_distance(&self.gardens, at);
        let to_built = to_house.min(to_garden).min(to_path + PATH_CLEARING_LESS_M);
        Settlement {
            clearing: ramp(CLEARING_M, to_built) * ramp(OUTSKIRTS_M, at.length()),
            trodden: ramp(TRODDEN_M, to_path.min(to_house - HOUSE_APRON_M)),
            tilled: ramp(TILLED_M, to_garden),
            ..Settlement::default()
        }
    }
}
