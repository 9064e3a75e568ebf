//! The stonework of a ruined garden: a broken wall with a gate, a dry fountain between two rows of
//! columns, and a tower at the far end. X runs out of the gate, and Y is up from the garden's
//! floor.

use crate::curve::{between, ramp};
use crate::dice::Dice;
use crate::land::buildings::{Finish, Material, MeshBuilder};
use crate::land::landmarks::{GARDEN_HALF_M, Landmark};
use crate::land::settlement::Pillar;
use glam::{Affine3A, Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

const WALLING: Finish = Finish::new(Material::OldStone, Vec3::new(0.6, 0.57, 0.5));
const DRESSED: Finish = Finish::new(Material::OldStone, Vec3::new(0.72, 0.69, 0.6));
const FOOTING_M: f32 = 1.2;
const COURSE_M: f32 = 0.22;
const GATE_HALF_M: f32 = 1.7;
const TOWER_RADIUS_M: f32 = 3.4;
const FOUNTAIN_RADIUS_M: f32 = 2.6;
const COLUMN_M: f32 = 3.8;
const COLUMN_RADIUS_M: f32 = 0.28;

/// A short length of wall.
struct Panel {
    ends: [Vec2; 2],
    height_m: f32,
}

/// As high as the masonry stands, in whole courses.
fn coursed(height_m: f32) -> f32 {
    (height_m / COURSE_M).round() * COURSE_M
}

fn level(at: Vec2, height_m: f32) -> Vec3 {
    Vec3::new(at.x, height_m, at.y)
}

/// The wall all round, but for its gate and its breaches.
fn panels(dice: Dice) -> Vec<Panel> {
    const PANEL_M: f32 = 0.5;
    const WALL_M: f32 = 3.1;
    const STANDING: [f32; 2] = [0.22, 0.72];
    const BREACHES_M: f64 = 7.0;
    const RAGGED_M: f32 = 0.45;
    /// The side with the gate has fallen farther, and lets the garden be seen.
    const FRONT_SHARE: f32 = 0.42;
    const BUTTRESSED_M: [f32; 2] = [5.0, 2.0];

    let corners = [
        Vec2::ONE,
        Vec2::new(-1.0, 1.0),
        -Vec2::ONE,
        Vec2::new(1.0, -1.0),
        Vec2::ONE,
    ];
    let mut panels = Vec::new();
    for [from, to] in corners.map(|corner| corner * GARDEN_HALF_M).array_windows() {
        let count = (from.distance(*to) / PANEL_M) as u32;
        for number in 0..count {
            let ends = [number, number + 1].map(|step| from.lerp(*to, step as f32 / count as f32));
            let at = ends[0].midpoint(ends[1]);
            let is_front = at.x == GARDEN_HALF_M.x;
            let standing = ramp(
                STANDING,
                dice.smooth(f64::from(at.x) / BREACHES_M, f64::from(at.y) / BREACHES_M),
            );
            let share = match is_front {
                true => (standing * FRONT_SHARE).max(ramp(BUTTRESSED_M, at.y.abs())),
                false => standing,
            };
            let height_m = coursed(
                share * WALL_M + dice.signed(panels.len() as u64) * RAGGED_M * (1.1 - share),
            );
            let is_gate = is_front && at.y.abs() < GATE_HALF_M;
            panels.push(Panel {
                ends,
                height_m: height_m * f32::from(!is_gate),
            });
        }
    }
    panels.retain(|panel| panel.height_m > 0.0);
    panels
}

/// Each one's place, and the height that is left of it.
fn columns(dice: Dice) -> impl Iterator<Item = (Vec2, f32)> {
    const ALONG_M: [f32; 6] = [-16.0, -12.0, -8.0, 8.0, 12.0, 16.0];
    const ASIDE_M: f32 = 3.4;
    const WHOLE_CHANCE: [f32; 2] = [0.35, 0.9];
    const STUMP_M: [f32; 2] = [0.6, 2.6];

    let whole_chance = between(WHOLE_CHANCE, dice.unit(7));
    let places = ALONG_M
        .into_iter()
        .flat_map(|x| [-ASIDE_M, ASIDE_M].map(|y| Vec2::new(x, y)));
    places.map(move |at| {
        let dice = dice.cell(at.x as i32, at.y as i32);
        let is_whole = dice.unit(0) < whole_chance;
        (
            at,
            if is_whole {
                COLUMN_M
            } else {
                between(STUMP_M, dice.unit(1))
            },
        )
    })
}

fn walling(mesh: &mut MeshBuilder, [from, to]: [Vec2; 2], heights_m: [f32; 2], finish: Finish) {
    const HALF_THICKNESS_M: f32 = 0.3;

    let aside = (to - from).normalize().perp() * HALF_THICKNESS_M;
    let outline =
        [from + aside, to + aside, to - aside, from - aside].map(|at| level(at, heights_m[0]));
    mesh.prism(&outline, Vec3::Y * (heights_m[1] - heights_m[0]), finish);
}

fn drum(mesh: &mut MeshBuilder, at: Vec2, radius_m: f32, [bottom, top]: [f32; 2]) {
    const SIDES: u32 = 14;

    let corner = |side| {
        level(
            at + Vec2::from_angle(-TAU * side as f32 / SIDES as f32) * radius_m,
            bottom,
        )
    };
    let outline: Vec<_> = (0..SIDES).map(corner).collect();
    mesh.prism(&outline, Vec3::Y * (top - bottom), DRESSED);
}

/// Two piers and a round arch.
fn gate(mesh: &mut MeshBuilder) {
    const SPRINGING_M: f32 = 2.9;
    const VOUSSOIRS: u32 = 11;
    const RING_M: f32 = 0.6;
    const HALF_DEPTH_M: f32 = 0.42;

    let x = GARDEN_HALF_M.x;
    for side in [-1.0, 1.0] {
        let middle = Vec3::new(x, 0.0, side * (GATE_HALF_M + RING_M / 2.0));
        let half = Vec3::new(HALF_DEPTH_M + 0.06, 0.0, RING_M / 2.0 + 0.06);
        mesh.block(
            (middle - half).with_y(-FOOTING_M),
            (middle + half).with_y(SPRINGING_M),
            DRESSED,
        );
    }
    for stone in 0..VOUSSOIRS {
        let point = |step: u32, radius_m: f32| {
            let way = Vec2::from_angle(PI * (stone + step) as f32 / VOUSSOIRS as f32) * radius_m;
            Vec3::new(x - HALF_DEPTH_M, SPRINGING_M + way.y, way.x)
        };
        let outer_m = GATE_HALF_M + RING_M * if stone == VOUSSOIRS / 2 { 1.4 } else { 1.0 };
        let outline = [
            point(0, GATE_HALF_M),
            point(1, GATE_HALF_M),
            point(1, outer_m),
            point(0, outer_m),
        ];
        mesh.prism(
            &outline,
            Vec3::X * HALF_DEPTH_M * 2.0,
            DRESSED.shaded(1.0 - 0.08 * (stone % 2) as f32),
        );
    }
}

/// Somewhere on the far wall, from one corner to the other.
fn tower_place(dice: Dice) -> Vec2 {
    GARDEN_HALF_M * Vec2::new(-1.0, dice.signed(5))
}

/// A hollow round tower with windows, whose top has fallen on one side.
fn tower(mesh: &mut MeshBuilder, dice: Dice) {
    const SIDES: u32 = 32;
    const HEIGHT_M: [f32; 2] = [10.5, 18.0];
    const STATURE: [f32; 2] = [0.75, 1.2];
    const RAGGED_M: f32 = 0.8;
    /// The sill and the head of each storey's openings, which take two sides in so many.
    const OPENINGS_M: [[f32; 2]; 3] = [[0.0, 2.4], [5.5, 7.5], [11.0, 13.0]];
    const SIDES_AN_OPENING: u32 = 8;

    let stature = between(STATURE, dice.unit(6));
    let fallen_side = dice.offset(0).truncate().normalize_or(Vec2::X);
    for side in 0..SIDES {
        let ways = [side, side + 1].map(|step| Vec2::from_angle(TAU * step as f32 / SIDES as f32));
        let ends = ways.map(|way| tower_place(dice) + way * TOWER_RADIUS_M);
        let standing = ramp([0.9, -0.6], ways[0].dot(fallen_side));
        let top_m =
            coursed(between(HEIGHT_M, standing) * stature + dice.signed(side.into()) * RAGGED_M);
        let has_opening = |&(storey, [_, head_m]): &(u32, [f32; 2])| {
            head_m < top_m && (side + 1) % (if storey == 0 { SIDES } else { SIDES_AN_OPENING }) < 2
        };
        let mut from_m = -FOOTING_M;
        for (_, [sill_m, head_m]) in (0..).zip(OPENINGS_M).filter(has_opening) {
            walling(mesh, ends, [from_m, sill_m], WALLING);
            from_m = head_m;
        }
        walling(mesh, ends, [from_m, top_m], WALLING);
    }
}

fn fountain(mesh: &mut MeshBuilder) {
    const SIDES: u32 = 12;
    const KERB_M: f32 = 0.66;
    /// From the foot up: each part's radius and its top.
    const TIERS: [(f32, f32); 6] = [
        (0.5, 0.6),
        (0.24, 1.5),
        (0.7, 1.62),
        (1.15, 1.85),
        (0.16, 2.6),
        (0.5, 2.75),
    ];

    for side in 0..SIDES {
        let ends = [side, side + 1]
            .map(|step| Vec2::from_angle(TAU * step as f32 / SIDES as f32) * FOUNTAIN_RADIUS_M);
        walling(
            mesh,
            ends,
            [-FOOTING_M, KERB_M - 0.01 * (side % 2) as f32],
            DRESSED,
        );
    }
    TIERS
        .into_iter()
        .fold(-FOOTING_M, |bottom, (radius_m, top)| {
            drum(mesh, Vec2::ZERO, radius_m, [bottom, top]);
            top
        });
}

pub(super) fn build(mesh: &mut MeshBuilder, landmark: &Landmark) {
    const CAPITAL_M: f32 = 0.3;
    const BEAM_M: f32 = 0.5;
    const NEIGHBOUR_M: f32 = 4.0;

    let dice = landmark.dice();
    let turn = Quat::from_rotation_y(-landmark.facing.to_angle());
    mesh.set_frame(Affine3A::from_rotation_translation(
        turn,
        Vec3::Y * landmark.level_m,
    ));
    for panel in panels(dice) {
        walling(mesh, panel.ends, [-FOOTING_M, panel.height_m], WALLING);
    }
    gate(mesh);
    tower(mesh, dice);
    fountain(mesh);
    for (at, height_m) in columns(dice) {
        drum(mesh, at, COLUMN_RADIUS_M * 1.5, [-FOOTING_M, CAPITAL_M]);
        drum(mesh, at, COLUMN_RADIUS_M, [CAPITAL_M, height_m]);
        if height_m == COLUMN_M {
            drum(
                mesh,
                at,
                COLUMN_RADIUS_M * 1.5,
                [height_m, height_m + CAPITAL_M],
            );
            let next = at + Vec2::X * NEIGHBOUR_M;
            if columns(dice).any(|other| other == (next, COLUMN_M)) {
                let [from, to] =
                    [at, next].map(|end| level(end, COLUMN_M + CAPITAL_M + BEAM_M / 2.0));
                mesh.beam(from, to, BEAM_M, DRESSED);
            }
        }
    }
}

pub(super) fn pillars(landmark: &Landmark) -> Vec<Pillar> {
    const WALL_RADIUS_M: f32 = 0.35;
    const TOWER_M: f32 = 15.0;

    let dice = landmark.dice();
    let walls = panels(dice)
        .into_iter()
        .map(|panel| (panel.ends[0], WALL_RADIUS_M, panel.height_m));
    let columns = columns(dice).map(|(at, height_m)| (at, COLUMN_RADIUS_M, height_m));
    let others = [
        (tower_place(dice), TOWER_RADIUS_M + WALL_RADIUS_M, TOWER_M),
        (Vec2::ZERO, FOUNTAIN_RADIUS_M, 0.66),
    ];
    let pillar = |(local, radius_m, height_m): (Vec2, f32, f32)| Pillar {
        at: landmark.place(local),
        radius_m,
        top_m: landmark.level_m + height_m,
    };
    walls.chain(columns).chain(others).map(pillar).collect()
}
