//! The cliffs of a waterfall or a gorge. The ground cannot be sheer or overhang, so a skin of
//! broken rock stands in front of it.

use super::falls;
use super::rockwork::{Block, Grain, carve};
use crate::curve::{between, ramp};
use crate::land::buildings::{Finish, MeshBuilder};
use crate::land::landmarks::earthworks::CLIFF_M;
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::settlement::Pillar;
use crate::land::terrain::Land;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

/// The skin's smooth face is this far out from the brow, and its back this far behind.
const FACE_M: f32 = CLIFF_M[0] + 1.4;
const BACK_M: f32 = -3.0;
/// A lower cliff than the first has no skin, and from the second it has all of it.
const SKINNED_M: [f32; 2] = [3.0, 8.0];

/// The cliff that is nearest to a place.
#[derive(Clone, Copy)]
struct Section {
    /// Of the place, from the brow.
    out_m: f32,
    foot_m: f32,
    brow_m: f32,
}

impl Section {
    /// How far the place is in front of the skin's smooth face.
    fn before_face_m(&self) -> f32 {
        self.out_m
            - between(
                [BACK_M - FACE_M, FACE_M],
                ramp(SKINNED_M, self.brow_m - self.foot_m),
            )
    }
}

impl Landmark {
    /// Nothing, away from the cliffs.
    fn section(&self, land: &Land, at: DVec2) -> Option<Section> {
        const NEAR_M: std::ops::Range<f32> = BACK_M - 3.0..FACE_M + 5.0;
        const STEP_M: f64 = 2.0;

        let out_m = |at: DVec2| self.out_from_brow_m(at, &land.natural_spot(at));
        let here_m = Some(out_m(at)).filter(|here_m| NEAR_M.contains(here_m))?;
        let rise = |way: DVec2| out_m(at + way * STEP_M) - here_m;
        let outward = Vec2::new(rise(DVec2::X), rise(DVec2::Y)).normalize_or_zero();
        let ground_at = |wanted_m: f32| {
            land.smooth_spot(at + (outward * (wanted_m - here_m)).as_dvec2())
                .ground
        };
        Some(Section {
            out_m: here_m,
            foot_m: ground_at(FACE_M),
            brow_m: ground_at(CLIFF_M[1] - 1.0),
        })
    }

    /// `coarseness` is 1 for the finest mesh.
    pub(super) fn build_walls(&self, mesh: &mut MeshBuilder, land: &Land, coarseness: f32) {
        /// They are carved in squares of this many steps a side, most of which have no cliff.
        const SQUARE_STEPS: usize = 24;
        const BURIED_M: f32 = 3.0;
        const MOSS: f32 = 0.85;

        let step_m = coarseness
            * if self.kind == LandmarkKind::Gorge {
                1.1
            } else {
                0.6
            };
        let grain = Grain {
            dice: self.dice(),
            bed_m: 3.6,
            joints_m: 5.0,
            relief_m: 2.1,
        };
        let square_m = step_m * SQUARE_STEPS as f32;
        let squares = (self.reach_m() as f32 / square_m) as i32;
        // Neighbours share a row of cells, so that their meshes meet.
        let side = SQUARE_STEPS + 2;
        for (x, z) in (-squares..squares).flat_map(|x| (-squares..squares).map(move |z| (x, z))) {
            let corner = Vec2::new(x as f32, z as f32) * square_m;
            let middle = self.middle + (corner + square_m / 2.0).as_dvec2();
            let is_off_the_river = land.natural_spot(middle).river.is_none() && square_m < 30.0;
            if self.kind == LandmarkKind::Gorge && is_off_the_river {
                continue;
            }
            let column = |index: usize| {
                let offset =
                    corner + Vec2::new((index % side) as f32, (index / side) as f32) * step_m;
                self.section(land, self.middle + offset.as_dvec2())
            };
            let sections: Vec<_> = (0..side * side).map(column).collect();
            let cliffs = sections
                .iter()
                .flatten()
                .filter(|section| section.brow_m - section.foot_m > SKINNED_M[0]);
            let (low_m, high_m) = cliffs.fold((f32::MAX, f32::MIN), |(low, high), section| {
                (low.min(section.foot_m), high.max(section.brow_m))
            });
            if low_m > high_m {
                continue;
            }
            let low_m = ((low_m - BURIED_M) / step_m).floor() * step_m;
            let far = corner + (side as f32 - 1.5) * step_m;
            let block = Block {
                low: Vec3::new(corner.x, low_m, corner.y),
                high: Vec3::new(far.x, high_m + BURIED_M, far.y),
                step_m,
                is_one_piece: false,
            };
            carve(mesh, &block, Finish::rock(0.95, MOSS), |at| {
                let cell = ((at.xz() - corner) / step_m)
                    .round()
                    .as_usizevec2()
                    .min(glam::USizeVec2::splat(side - 1));
                sections[cell.y * side + cell.x].map_or(f32::INFINITY, |section| {
                    let face_m = grain.broken(section.before_face_m(), at);
                    // The top rounds off toward the face, and sinks into the ground behind.
                    let top_m = section.brow_m - (section.out_m - CLIFF_M[1]).abs() * 0.5;
                    let rock_m = face_m.max(at.y - top_m);
                    rock_m.max(falls::notch_m(self, at))
                })
            });
        }
    }

    /// Those that stand for the skin, within a distance of a place.
    pub(super) fn wall_pillars(&self, land: &Land, near: DVec2, reach_m: f64) -> Vec<Pillar> {
        const APART_M: f64 = 1.5;
        const RADIUS_M: f32 = 1.1;

        let reach = (reach_m / APART_M) as i32;
        let cells = (-reach..=reach)
            .flat_map(|x| (-reach..=reach).map(move |z| DVec2::new(x.into(), z.into())));
        let pillar = |cell: DVec2| {
            let at = ((near / APART_M).round() + cell) * APART_M;
            let section = self.section(land, at)?;
            (section.before_face_m() < 0.0 && section.out_m > CLIFF_M[0] / 2.0).then_some(Pillar {
                at,
                radius_m: RADIUS_M,
                top_m: section.brow_m - FACE_M,
            })
        };
        cells.filter_map(pillar).collect()
    }
}
