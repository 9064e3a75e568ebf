//! A house: one range of rooms under a gabled roof, perhaps with a chimney and a cross wing, or
//! on stilts; or in a desert, blocks of mud with flat roofs.

use super::builder::{Detail, MeshBuilder};
use super::finish::{DARK_TIMBER, STONE};
use super::roof;
use super::style::{Manner, Style};
use super::wall::{STOREY_M, Wall};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Vec2, Vec3};

/// How far an upper storey juts out over the lower.
const JETTY_M: f32 = 0.18;

/// `half` is half its size along X and Z, and `footing` how far it reaches under its floor.
pub(super) fn build(mesh: &mut MeshBuilder, manner: Manner, half: Vec2, footing: f32, dice: Dice) {
    /// From the gable to the chimney's middle.
    const CHIMNEY_INSET_M: f32 = 0.7;
    /// A house with a longer half front has a cross wing.
    const WINGED_HALF_FRONT_M: f32 = 4.9;

    let style = Style::roll(manner, dice, footing);
    match manner {
        Manner::Adobe => return flat_roofed(mesh, half, &style),
        Manner::Stilted => return on_stilts(mesh, half, &style),
        _ => {}
    }
    let ridge = range(mesh, half, true, &style);
    let chimney_x = (half.x - CHIMNEY_INSET_M) * style.chimney_end;
    chimney(mesh, chimney_x, ridge, &style);
    if half.x > WINGED_HALF_FRONT_M {
        cross_wing(mesh, half, &style);
    }
}

/// One storey, and on most houses a smaller room on top at one end.
fn flat_roofed(mesh: &mut MeshBuilder, half: Vec2, style: &Style) {
    const UPPER_ROOM_CHANCE: f32 = 0.65;
    const UPPER_ROOM: Vec2 = Vec2::new(0.45, 0.8);

    mesh.set_eaves(f32::MAX);
    mesh.upright(0.0, half, -style.footing, 0.0, style.lower_walls);
    mud_block(mesh, half, true, style);
    if style.dice.unit(9) < UPPER_ROOM_CHANCE {
        let upper = half * UPPER_ROOM;
        let origin = Vec3::new(
            (half.x - upper.x - 0.3) * style.chimney_end,
            STOREY_M,
            upper.y - half.y + 0.3,
        );
        mesh.within(origin, 0, |mesh| mud_block(mesh, upper, false, style));
    }
}

/// A storey with a parapet, through which the ends of its roof's poles stand out.
fn mud_block(mesh: &mut MeshBuilder, half: Vec2, has_door: bool, style: &Style) {
    const PARAPET_M: Vec2 = Vec2::new(0.28, 0.55);
    const POLES_APART_M: f32 = 0.8;
    const POLE_M: f32 = 0.14;
    const POLE_OUT_M: f32 = 0.45;

    storey(mesh, half, 0, has_door, style);
    for quarters in 0..4 {
        let turned = if quarters % 2 == 1 {
            Vec2::new(half.y, half.x)
        } else {
            half
        };
        // Each side takes one corner, so that none overlaps the next.
        let low = Vec3::new(-turned.x, STOREY_M, turned.y - PARAPET_M.x);
        let high = Vec3::new(turned.x - PARAPET_M.x, STOREY_M + PARAPET_M.y, turned.y);
        mesh.within(Vec3::ZERO, quarters, |mesh| {
            mesh.block(low, high, style.lower_walls)
        });
    }
    let poles = (half.x / POLES_APART_M - 0.5) as i32;
    for pole in -poles..=poles {
        let end = Vec3::new(
            pole as f32 * POLES_APART_M,
            STOREY_M - POLE_M,
            half.y + POLE_OUT_M,
        );
        mesh.beam(end.with_z(-end.z), end, POLE_M, DARK_TIMBER);
    }
}

fn on_stilts(mesh: &mut MeshBuilder, half: Vec2, style: &Style) {
    const LIFT_M: f32 = 1.5;
    const POSTS_APART_M: f32 = 2.0;
    const POST_M: f32 = 0.2;
    const FLOOR_M: f32 = 0.18;
    const FLOOR_OUT_M: f32 = 0.3;

    let raised = Style {
        footing: style.footing + LIFT_M,
        ..*style
    };
    mesh.within(Vec3::Y * LIFT_M, 0, |mesh| {
        range(mesh, half, true, &raised);
        mesh.upright(0.0, half + FLOOR_OUT_M, -FLOOR_M, 0.0, DARK_TIMBER);
        let bays = (half.x / POSTS_APART_M).ceil() as i32;
        for (bay, side) in (-bays..=bays).flat_map(|bay| [(bay, -1.0), (bay, 1.0)]) {
            let top = Vec3::new(half.x * bay as f32 / bays as f32, 0.0, half.y * side);
            mesh.beam(top.with_y(-raised.footing), top, POST_M, DARK_TIMBER);
        }
    });
}

fn chimney(mesh: &mut MeshBuilder, x: f32, ridge: f32, style: &Style) {
    const STACK_HALF_M: Vec2 = Vec2::new(0.4, 0.45);
    const CAP_HALF_M: Vec2 = Vec2::new(0.48, 0.53);
    // Above the ridge.
    const STACK_TOP_M: f32 = 1.0;
    const CAP_TOP_M: f32 = 1.14;
    const SOOTY_BRIGHTNESS: f32 = 0.7;

    let stack_top = ridge + STACK_TOP_M;
    let sooty = style.stone.shaded(SOOTY_BRIGHTNESS);
    mesh.upright(x, STACK_HALF_M, STOREY_M, stack_top, style.stone);
    mesh.upright(x, CAP_HALF_M, stack_top, ridge + CAP_TOP_M, sooty);
}

/// A second range whose gable faces the lane, at the other end from the chimney.
fn cross_wing(mesh: &mut MeshBuilder, house_half: Vec2, style: &Style) {
    const HALF_WIDTH_M: f32 = 1.9;
    /// From the house's gable to the wing's ridge.
    const INSET_M: f32 = 2.0;
    /// How much longer each half of it is than the house is deep.
    const PROJECTION_M: f32 = 0.6;
    const FORWARD_M: f32 = 0.25;
    /// Keeps its level faces out of the planes of the house's, where they would flicker.
    const DROP_M: f32 = 0.02;

    let origin = Vec3::new(
        (INSET_M - house_half.x) * style.chimney_end,
        -DROP_M,
        FORWARD_M,
    );
    let half = Vec2::new(house_half.y + PROJECTION_M, HALF_WIDTH_M);
    mesh.within(origin, 1, |mesh| {
        range(mesh, half, false, style);
    });
}

/// Walls under one roof, with its ridge along X. Returns the height of that.
fn range(mesh: &mut MeshBuilder, half: Vec2, has_door: bool, style: &Style) -> f32 {
    const PLINTH_PROJECTION_M: f32 = 0.08;
    const PLINTH_TOP_M: f32 = 0.35;

    let eaves = STOREY_M * style.storeys as f32;
    mesh.set_eaves(eaves);
    if style.manner != Manner::Stilted {
        mesh.upright(
            0.0,
            half + PLINTH_PROJECTION_M,
            -style.footing,
            PLINTH_TOP_M,
            STONE,
        );
    }
    let jetty_m = JETTY_M * f32::from(style.manner == Manner::Timbered);
    for level in 0..style.storeys {
        let half = half + jetty_m * level as f32;
        storey(mesh, half, level, has_door && level == 0, style);
    }
    let top_half = half + jetty_m * (style.storeys - 1) as f32;
    let ridge = eaves + top_half.y * style.pitch;
    gables(mesh, top_half, eaves, ridge, style);
    roof::build(
        mesh,
        top_half + style.overhang_m,
        ridge,
        style.pitch,
        style.roof,
    );
    ridge
}

/// The four walls of one storey. The ground floor is level 0.
fn storey(mesh: &mut MeshBuilder, half: Vec2, level: usize, has_door: bool, style: &Style) {
    let finish = if level == 0 {
        style.lower_walls
    } else {
        style.upper_walls
    };
    let floor = STOREY_M * level as f32;
    mesh.upright(0.0, half, floor, floor + STOREY_M, finish);
    if mesh.detail == Detail::Far {
        return;
    }
    for quarters in 0..4 {
        let is_front = quarters == 0;
        let is_gable_end = quarters == 1 || quarters == 3;
        let turned_half = if is_gable_end {
            Vec2::new(half.y, half.x)
        } else {
            half
        };
        let wall = Wall {
            half_width: turned_half.x,
            material: finish.material,
            has_door: has_door && is_front,
        };
        mesh.within(Vec3::Y * floor, quarters, |mesh| {
            mesh.within(Vec3::Z * turned_half.y, 0, |mesh| wall.build(mesh, style));
        });
    }
}

/// The solid under the roof, with a king post and a collar beam showing at each end.
fn gables(mesh: &mut MeshBuilder, half: Vec2, eaves: f32, ridge: f32, style: &Style) {
    const KING_POST_THICKNESS_M: f32 = 0.15;
    const KING_POST_UNDER_RIDGE_M: f32 = 0.1;
    const COLLAR_THICKNESS_M: f32 = 0.14;
    // As shares of the gable's height and width.
    const COLLAR_HEIGHT: f32 = 0.45;
    const COLLAR_LENGTH: f32 = 0.53;

    let gable = [
        Vec3::new(-half.x, eaves, half.y),
        Vec3::new(-half.x, eaves, -half.y),
        Vec3::new(-half.x, ridge, 0.0),
    ];
    mesh.prism(&gable, Vec3::X * half.x * 2.0, style.upper_walls);
    if style.manner == Manner::Whitewashed {
        return;
    }
    for x in [-half.x, half.x] {
        let post_foot = Vec3::new(x, eaves, 0.0);
        let post_head = Vec3::new(x, ridge - KING_POST_UNDER_RIDGE_M, 0.0);
        mesh.beam(post_foot, post_head, KING_POST_THICKNESS_M, DARK_TIMBER);
        let collar = Vec3::new(x, mix(eaves, ridge, COLLAR_HEIGHT), half.y * COLLAR_LENGTH);
        mesh.beam(
            collar,
            collar.with_z(-collar.z),
            COLLAR_THICKNESS_M,
            DARK_TIMBER,
        );
    }
}
