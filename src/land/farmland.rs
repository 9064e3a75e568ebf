//! Lays out a village's fields, and the hedges or walls round them.

use super::buildings::Manner;
use super::field::{Crop, FIELD_WALL_M, Field, REACH_M};
use super::footprint::Footprint;
use super::settlement::{Pillar, Settlement};
use super::terrain::Land;
use super::village::Village;
use crate::curve::{between, ramp};
use crate::dice::Dice;
use glam::{DVec2, Vec2};

impl Village {
    pub(super) fn farmland(&self, at: DVec2) -> Settlement {
        /// From a field's bounds: where trees are kept back, and where its crop begins.
        const GLADE_M: [f32; 2] = [16.0, 4.0];
        const HEADLAND_M: [f32; 2] = [-1.5, -3.5];

        let at = (at - self.middle).as_vec2();
        let fields = self
            .fields
            .iter()
            .map(|field| (field.bounds.distance(at), field.crop));
        let Some((outside_m, crop)) = fields.min_by(|(one, _), (other, _)| one.total_cmp(other))
        else {
            return Settlement::default();
        };
        let cropped = ramp(HEADLAND_M, outside_m);
        Settlement {
            glade: ramp(GLADE_M, outside_m),
            tilled: cropped * f32::from(matches!(crop, Crop::Fallow | Crop::Rows)),
            crop: (cropped > 0.5).then_some(crop),
            ..Settlement::default()
        }
    }

    /// The bounds of its fields in lengths of about `step_m`, with a gap at each gate. Where two
    /// fields meet there is only one.
    pub fn boundaries(&self, step_m: f32) -> impl Iterator<Item = [Vec2; 2]> {
        const GATE_HALF_M: f32 = 2.2;
        const SHARED_M: f32 = 0.5;

        self.fields
            .iter()
            .enumerate()
            .flat_map(move |(number, field)| {
                let corners = field.bounds.corners();
                let lengths = (0..corners.len()).flat_map(move |side| {
                    let (from, to) = (corners[side], corners[(side + 1) % corners.len()]);
                    let count = (from.distance(to) / step_m).ceil() as u32;
                    (0..count).map(move |step| {
                        [step, step + 1].map(|end| from.lerp(to, end as f32 / count as f32))
                    })
                });
                lengths.filter(move |[from, to]| {
                    let at = from.midpoint(*to);
                    let is_gate =
                        |field: &Field| field.bounds.point(0.0, 1.0).distance(at) < GATE_HALF_M;
                    self.fields[..number]
                        .iter()
                        .all(|other| other.bounds.distance(at) > SHARED_M)
                        && !self.fields.iter().any(is_gate)
                })
            })
    }

    pub(super) fn wall_pillars(&self, land: &Land, near: DVec2, reach_m: f64) -> Vec<Pillar> {
        const RADIUS_M: f32 = 0.35;

        let local = (near - self.middle).as_vec2();
        let is_by_bounds = |field: &Field| f64::from(field.bounds.distance(local).abs()) < reach_m;
        if !self.fields.iter().any(is_by_bounds) || land.manner_of(self).has_hedges() {
            return Vec::new();
        }
        let places = self
            .boundaries(2.0 * RADIUS_M)
            .map(|[from, _]| self.middle + from.as_dvec2());
        let pillar = |at| Pillar {
            at,
            radius_m: RADIUS_M,
            top_m: land.height(at) + FIELD_WALL_M,
        };
        places
            .filter(|at| at.distance(near) < reach_m)
            .map(pillar)
            .collect()
    }
}

/// Strips of fields round a village, on ground that is dry, gentle and clear of all else.
pub(super) fn enclose(land: &Land, village: &Village, dice: Dice) -> Vec<Field> {
    const MOST_FIELDS: usize = 16;
    const STRIPS: i32 = 5;
    const STRIP_M: f32 = 62.0;
    const LENGTH_M: [f32; 2] = [42.0, 88.0];
    /// A field counts as up to this much farther off than it is, which frays the farmland's edge.
    const LUCK_M: f32 = 130.0;

    let along = dice.offset(0).truncate().normalize_or(Vec2::X);
    let mut laid = Vec::new();
    for strip in -STRIPS..STRIPS {
        let mut from_m = -REACH_M as f32;
        while from_m < REACH_M as f32 {
            let dice = dice.cell(strip, from_m as i32);
            let length_m = between(LENGTH_M, dice.unit(0));
            let middle = Vec2::new((strip as f32 + 0.5) * STRIP_M, from_m + length_m / 2.0);
            let bounds = Footprint {
                middle: middle.rotate(along),
                facing: along * -middle.x.signum(),
                half: Vec2::new(length_m, STRIP_M) / 2.0,
            };
            laid.push((middle.length() + dice.unit(1) * LUCK_M, bounds));
            from_m += length_m;
        }
    }
    laid.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let fitting = laid
        .into_iter()
        .filter(|(_, bounds)| has_room(land, village, bounds));
    let crops = rotation(land.manner_of(village)).into_iter().cycle();
    let fields = fitting
        .zip(crops)
        .map(|((_, bounds), crop)| Field { bounds, crop });
    fields.take(MOST_FIELDS).collect()
}

/// What they grow, from the nearest field outward.
fn rotation(manner: Manner) -> [Crop; 7] {
    use Crop::{Fallow, Grain, Orchard, Pasture, Rows};
    match manner {
        Manner::Timbered => [Orchard, Pasture, Grain, Pasture, Rows, Grain, Fallow],
        Manner::Northern => [Pasture, Grain, Pasture, Orchard, Pasture, Fallow, Pasture],
        Manner::Whitewashed => [Orchard, Pasture, Rows, Grain, Orchard, Pasture, Fallow],
        Manner::Adobe => [Orchard, Pasture, Grain, Fallow, Pasture, Orchard, Rows],
        Manner::Stilted => [Orchard, Pasture, Rows, Pasture, Orchard, Grain, Fallow],
    }
}

fn has_room(land: &Land, village: &Village, bounds: &Footprint) -> bool {
    const SAMPLES: i32 = 9;
    const LEAST_ABOVE_WATER_M: f32 = 1.2;
    const FROM_STREAM_M: f32 = 9.0;
    const FROM_PATH_M: f32 = 7.0;
    const STEEPEST_SLOPE: f32 = 0.2;
    /// Its glade reaches this far past it.
    const MARGIN_M: f64 = 18.0;

    let ground_m = land
        .smooth_spot(village.middle + bounds.middle.as_dvec2())
        .ground;
    let share = |step: i32| 2.0 * step as f32 / (SAMPLES - 1) as f32 - 1.0;
    (0..SAMPLES * SAMPLES).all(|sample| {
        let local = bounds.point(share(sample % SAMPLES), share(sample / SAMPLES));
        let at = village.middle + local.as_dvec2();
        if f64::from(local.length()) > REACH_M - MARGIN_M || village.settlement(at).clearing > 0.6 {
            return false;
        }
        let spot = land.smooth_spot(at);
        spot.depth < -LEAST_ABOVE_WATER_M
            && spot.river.is_none_or(|(_, edge_m)| edge_m > FROM_STREAM_M)
            && (spot.ground - ground_m).abs() < STEEPEST_SLOPE * bounds.half.length()
            && land.to_footpath_m(at) > FROM_PATH_M
            && land.scar_near(at).is_none()
            && land.landmark_near(at, 0.0).is_none()
    })
}
