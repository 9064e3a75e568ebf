//! The water of a waterfall: a few curved veils, one behind another, from its lip to its pool.

use crate::curve::mix;
use crate::land::buildings::{Corner, Finish, Material, MeshBuilder};
use crate::land::landmarks::plans::LANDING_M;
use crate::land::landmarks::{Landmark, LandmarkKind};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The water leaves the rock this far in front of the lip.
const BRINK_M: f32 = 5.5;
const HALF_WIDTH_M: f32 = 3.0;
/// How far the water sinks on its way from the lip to the brink.
const SINKING_M: f32 = 1.2;

/// How far a place is inside the notch that the water runs through. It is negative outside.
pub(super) fn notch_m(landmark: &Landmark, at: Vec3) -> f32 {
    const WIDENING: f32 = 0.35;

    if landmark.kind != LandmarkKind::Waterfall {
        return f32::MIN;
    }
    let local = landmark.local(landmark.middle + at.xz().as_dvec2());
    let over_bed_m = at.y - (landmark.level_m + landmark.size_m - 2.0 * SINKING_M);
    let in_notch_m = over_bed_m.min(HALF_WIDTH_M + over_bed_m * WIDENING - local.y.abs());
    // Behind the water, the spray has worn the face back.
    in_notch_m.max((local.x - BRINK_M + 1.0).min(2.0 * HALF_WIDTH_M - local.y.abs()))
}

pub(super) fn build(mesh: &mut MeshBuilder, landmark: &Landmark) {
    const ROWS: u32 = 28;
    const COLUMNS: u32 = 8;
    /// Each veil's width against the lip's, how far it is thrown, and how much of it is water.
    const VEILS: [Vec3; 3] = [
        Vec3::new(1.0, 0.45, 0.95),
        Vec3::new(0.75, 0.85, 0.85),
        Vec3::new(1.12, 1.1, 0.42),
    ];
    /// Each is this much wider at its foot.
    const SPREADING: f32 = 1.9;
    const BELLY_M: f32 = 1.0;
    /// The share of the rows that lie on the rock, and how far behind the lip they begin.
    const ON_THE_ROCK: f32 = 0.15;
    const UPSTREAM_M: f32 = -2.5;
    /// Keeps the streaks of one veil apart from the next one's.
    const VEIL_OFFSET_M: f32 = 37.0;

    let lip_m = landmark.level_m + landmark.size_m;
    for (number, veil) in (0..).zip(VEILS) {
        let [width, throw, density] = veil.to_array();
        let corner = |row: u32, column: u32| {
            let across = 2.0 * column as f32 / COLUMNS as f32 - 1.0;
            let along = row as f32 / ROWS as f32;
            let run = (along / ON_THE_ROCK).min(1.0);
            // The time that it has been in the air, from 0 to 1.
            let flight = (along - ON_THE_ROCK).max(0.0) / (1.0 - ON_THE_ROCK);
            let fallen = flight * flight;
            let out_m = mix(UPSTREAM_M, BRINK_M, run)
                + flight * ((LANDING_M - BRINK_M) * throw + BELLY_M * (1.0 - across * across));
            let aside_m = across * HALF_WIDTH_M * width * mix(1.0, SPREADING, fallen);
            let offset = Vec2::new(out_m, aside_m).rotate(landmark.facing);
            let brink_m = lip_m + SINKING_M * (0.3 - run);
            let outward = Vec2::new(flight.sqrt(), across * 0.5).rotate(landmark.facing);
            let thinning = (1.0 - across.powi(4)) * mix(1.0, 0.8, fallen);
            Corner {
                position: Vec3::new(
                    offset.x,
                    mix(brink_m, landmark.level_m - 0.2, fallen),
                    offset.y,
                ),
                normal: Vec3::new(outward.x, 0.6, outward.y).normalize(),
                uv: Vec2::new(
                    across * HALF_WIDTH_M + number as f32 * VEIL_OFFSET_M,
                    along * landmark.size_m.sqrt(),
                ),
                sky: 1.0,
                finish: Finish::new(Material::Cascade, Vec3::splat(density * thinning)),
            }
        };
        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            let mut quad = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(down, aside)| corner(row + down, column + aside));
            mesh.smooth_face(&quad);
            quad.reverse();
            mesh.smooth_face(&quad);
        }
    }
}
