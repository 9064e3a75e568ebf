//! What is on one storey of one wall: bays with windows, a door, and timber framing. The wall's
//! face lies at Z = 0, and its floor at Y = 0.

use super::builder::MeshBuilder;
use super::finish::{DARK_TIMBER, Finish, Material, STONE, WEATHERED_TIMBER};
use super::style::{Manner, Style};
use crate::curve::between;
use crate::dice::Dice;
use glam::{Vec2, Vec3};

pub(super) const STOREY_M: f32 = 2.5;
/// About how wide a bay is.
const BAY_M: f32 = 1.9;
const WINDOW_CHANCE: f32 = 0.72;

// The thicknesses of the framing's timbers.
const PLATE_M: f32 = 0.19;
const CORNER_POST_M: f32 = 0.22;
const STUD_M: f32 = 0.16;
const BRACE_M: f32 = 0.14;
/// The heights of the level timbers at the foot of the wall and at its head.
const PLATE_HEIGHTS_M: [f32; 2] = [0.1, STOREY_M - 0.09];
/// A brace ends this far from the floor and from the ceiling.
const BRACE_INSET_M: f32 = 0.1;
/// How far the middles of the timbers lie inside the wall.
const FRAMING_SUNK_M: f32 = 0.03;

pub(super) struct Wall {
    pub half_width: f32,
    pub material: Material,
    pub has_door: bool,
}

impl Wall {
    pub fn build(&self, mesh: &mut MeshBuilder, style: &Style) {
        let half_width = self.half_width;
        // An odd number, so that the door is in the middle.
        let bays = (half_width * 2.0 / BAY_M) as u32 | 1;
        let bay_width = half_width * 2.0 / bays as f32;
        let is_framed = self.material == Material::Plaster && style.manner == Manner::Timbered;
        if is_framed {
            for y in PLATE_HEIGHTS_M {
                timber(
                    mesh,
                    Vec2::new(-half_width, y),
                    Vec2::new(half_width, y),
                    PLATE_M,
                );
            }
            // The other corner's post belongs to the next wall.
            post(mesh, half_width, CORNER_POST_M);
        }
        let window_chance = match style.manner {
            Manner::Adobe => WINDOW_CHANCE / 2.0,
            _ => WINDOW_CHANCE,
        };
        for bay in 0..bays {
            let x = (bay as f32 + 0.5) * bay_width - half_width;
            let dice = style.dice.key(mesh.part_key()).key(bay.into());
            if is_framed && bay > 0 {
                post(mesh, x - bay_width / 2.0, STUD_M);
            }
            if self.has_door && bay == bays / 2 {
                door(mesh, x, style.paint);
                doorsteps(mesh, x, style);
            } else if dice.unit(0) < window_chance {
                window(mesh, x, dice);
                if !is_framed && style.manner != Manner::Adobe {
                    shutters(mesh, x, style.paint);
                }
            } else if is_framed {
                brace(mesh, x, bay_width);
            }
        }
    }
}

/// A box that stands out from the wall, in metres.
struct Fitting {
    half_width: f32,
    bottom: f32,
    top: f32,
    depth: f32,
}

impl Fitting {
    /// Builds it with its middle at `x`.
    fn build(&self, mesh: &mut MeshBuilder, x: f32, finish: Finish) {
        let low = Vec3::new(x - self.half_width, self.bottom, 0.0);
        let high = Vec3::new(x + self.half_width, self.top, self.depth);
        mesh.block(low, high, finish);
    }
}

fn timber(mesh: &mut MeshBuilder, from: Vec2, to: Vec2, thickness: f32) {
    let z = -FRAMING_SUNK_M;
    mesh.beam(from.extend(z), to.extend(z), thickness, DARK_TIMBER);
}

fn post(mesh: &mut MeshBuilder, x: f32, thickness: f32) {
    timber(mesh, Vec2::new(x, 0.0), Vec2::new(x, STOREY_M), thickness);
}

/// A timber across a blank bay, which rises toward the nearer corner.
fn brace(mesh: &mut MeshBuilder, x: f32, bay_width: f32) {
    let outward = bay_width / 2.0 * x.signum();
    let foot = Vec2::new(x - outward, BRACE_INSET_M);
    let head = Vec2::new(x + outward, STOREY_M - BRACE_INSET_M);
    timber(mesh, foot, head, BRACE_M);
}

fn door(mesh: &mut MeshBuilder, x: f32, paint: Finish) {
    const FRAME: Fitting = Fitting {
        half_width: 0.62,
        bottom: 0.0,
        top: 2.12,
        depth: 0.1,
    };
    const LEAF: Fitting = Fitting {
        half_width: 0.48,
        bottom: 0.05,
        top: 1.98,
        depth: 0.12,
    };

    FRAME.build(mesh, x, DARK_TIMBER);
    LEAF.build(mesh, x, paint);
}

/// Steps from the door down to the foot of the plinth.
fn doorsteps(mesh: &mut MeshBuilder, x: f32, style: &Style) {
    const HALF_WIDTH_M: f32 = 0.8;
    const TOP_STEP_HEIGHT_M: f32 = 0.03;
    const TOP_STEP_DEPTH_M: f32 = 0.5;
    const RISER_M: f32 = 0.2;
    const TREAD_M: f32 = 0.28;

    let footing = style.footing;
    let finish = match style.manner {
        Manner::Stilted => WEATHERED_TIMBER,
        _ => STONE,
    };
    for index in 0..(footing / RISER_M) as u32 {
        let step = Fitting {
            half_width: HALF_WIDTH_M,
            bottom: -footing,
            top: TOP_STEP_HEIGHT_M - index as f32 * RISER_M,
            depth: TOP_STEP_DEPTH_M + index as f32 * TREAD_M,
        };
        step.build(mesh, x, finish);
    }
}

/// A frame, a sill and four panes. The dice are the bay's.
fn window(mesh: &mut MeshBuilder, x: f32, dice: Dice) {
    const FRAME: Fitting = Fitting {
        half_width: 0.46,
        bottom: 0.92,
        top: 1.95,
        depth: 0.05,
    };
    const SILL: Fitting = Fitting {
        half_width: 0.52,
        bottom: 0.86,
        top: 0.94,
        depth: 0.14,
    };
    const PANE_LEFTS_M: [f32; 2] = [-0.38, 0.025];
    const PANE_BOTTOMS_M: [f32; 2] = [1.0, 1.46];
    const PANE_SIZE_M: Vec2 = Vec2::new(0.355, 0.41);
    const PANE_DEPTH_M: f32 = 0.06;
    /// The other rooms stay dark at night.
    const LIT_CHANCE: f32 = 0.7;
    const LAMP_BRIGHTNESS: [f32; 2] = [0.7, 1.0];

    FRAME.build(mesh, x, DARK_TIMBER);
    SILL.build(mesh, x, WEATHERED_TIMBER);

    let is_lit = dice.unit(1) < LIT_CHANCE;
    let lamp = if is_lit {
        between(LAMP_BRIGHTNESS, dice.unit(2))
    } else {
        0.0
    };
    let glass = Finish::new(Material::Glass, Vec3::splat(lamp));
    for bottom in PANE_BOTTOMS_M {
        for left in PANE_LEFTS_M {
            let origin = Vec2::new(x + left, bottom);
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|corner| (origin + corner * PANE_SIZE_M).extend(PANE_DEPTH_M));
            mesh.face(&corners, glass);
        }
    }
}

/// One stands open on each side of a window.
fn shutters(mesh: &mut MeshBuilder, x: f32, paint: Finish) {
    const LEFTS_M: [f32; 2] = [-0.86, 0.48];
    const WIDTH_M: f32 = 0.38;
    const BOTTOM_M: f32 = 0.95;
    const TOP_M: f32 = 1.92;
    const DEPTH_M: f32 = 0.06;

    for left in LEFTS_M {
        let low = Vec3::new(x + left, BOTTOM_M, 0.0);
        let high = Vec3::new(low.x + WIDTH_M, TOP_M, DEPTH_M);
        mesh.block(low, high, paint);
    }
}
