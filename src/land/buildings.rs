//! The houses, fences and well of a village, as one mesh.

use super::Land;
use super::village::{Footprint, Village};
use crate::curve::{byte, mix};
use crate::dice::Dice;
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

/// `props.wgsl` has the same numbers.
#[derive(Clone, Copy, PartialEq)]
enum Material {
    Stone,
    Plaster,
    Timber,
    Thatch,
    Tiles,
    Glass,
}

/// A material, and its colour encoded as sRGB.
type Finish = (Material, Vec3);

const STONE: Finish = (Material::Stone, Vec3::new(0.6, 0.57, 0.51));
const BEAM: Finish = (Material::Timber, Vec3::new(0.27, 0.2, 0.14));
const WEATHERED: Finish = (Material::Timber, Vec3::new(0.5, 0.43, 0.34));
const WASHES: [Vec3; 4] = [
    Vec3::new(0.85, 0.82, 0.74),
    Vec3::new(0.84, 0.74, 0.55),
    Vec3::new(0.86, 0.84, 0.8),
    Vec3::new(0.8, 0.67, 0.58),
];
const PAINTS: [Vec3; 4] = [
    Vec3::new(0.22, 0.34, 0.26),
    Vec3::new(0.25, 0.34, 0.45),
    Vec3::new(0.48, 0.2, 0.15),
    Vec3::new(0.4, 0.3, 0.2),
];
const ROOFS: [Finish; 4] = [
    (Material::Thatch, Vec3::new(0.58, 0.49, 0.33)),
    (Material::Tiles, Vec3::new(0.58, 0.33, 0.23)),
    (Material::Thatch, Vec3::new(0.48, 0.42, 0.32)),
    (Material::Tiles, Vec3::new(0.36, 0.37, 0.39)),
];
const STOREY_M: f32 = 2.5;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    /// Metres from the village's middle, and above the sea.
    pub position: Vec3,
    /// Level across the face, and up it, in metres.
    pub uv: Vec2,
    /// The normal, and the share of the sky that is seen.
    pub normal: [i8; 4],
    /// The colour and the material.
    pub finish: [u8; 4],
}

/// Builds in a frame of its own: X along the front, Y up, and Z out of the front.
struct Mason {
    vertices: Vec<Vertex>,
    frame: Affine3A,
    /// The height of the eaves, under which the walls are shaded.
    eaves: f32,
}

fn pick<T: Copy>(choices: &[T], roll: f32) -> T {
    choices[(roll * choices.len() as f32) as usize]
}

impl Village {
    /// Triangles, three vertices each.
    pub fn mesh(&self, land: &Land) -> Vec<Vertex> {
        let ground = |at: Vec2| Vec3::new(at.x, land.height(self.middle + at.as_dvec2()), at.y);
        let dice = land.dice.cell(self.middle.x as i32, self.middle.y as i32);
        let mut mason = Mason {
            vertices: Vec::new(),
            frame: Affine3A::IDENTITY,
            eaves: f32::MAX,
        };
        for garden in &self.gardens {
            mason.fence(garden, &ground);
        }
        for (index, footprint) in self.buildings().enumerate() {
            let heights = footprint.corners().map(|corner| ground(corner).y);
            let floor = heights.into_iter().fold(f32::MIN, f32::max) + 0.15;
            let footing = floor - heights.into_iter().fold(f32::MAX, f32::min) + 0.8;
            let out = Vec3::new(footprint.facing.x, 0.0, footprint.facing.y);
            let origin = ground(footprint.middle).with_y(floor);
            mason.frame = Affine3A::from_cols(
                Vec3::Y.cross(out).into(),
                Vec3::Y.into(),
                out.into(),
                origin.into(),
            );
            if index < self.houses.len() {
                mason.house(footprint.half, footing, dice.key(index as u64));
            } else {
                mason.well(footing);
            }
        }
        mason.vertices
    }
}

impl Mason {
    /// A flat, convex face whose corners run anticlockwise as seen from outside.
    fn face(&mut self, corners: &[Vec3], (material, colour): Finish) {
        let normal = (corners[1] - corners[0])
            .cross(corners[2] - corners[0])
            .normalize_or(Vec3::Y);
        let across = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let turned = self.frame.transform_vector3(normal) * 127.0;
        for index in (2..corners.len()).flat_map(|index| [0, index - 1, index]) {
            let at = corners[index];
            let sheltered = normal.y < 0.3 && (at.y - self.eaves).abs() < 0.7;
            self.vertices.push(Vertex {
                position: self.frame.transform_point3(at),
                uv: Vec2::new(at.dot(across), at.dot(normal.cross(across))),
                normal: [
                    turned.x as i8,
                    turned.y as i8,
                    turned.z as i8,
                    if sheltered { 70 } else { 120 },
                ],
                finish: [
                    byte(colour.x),
                    byte(colour.y),
                    byte(colour.z),
                    material as u8,
                ],
            });
        }
    }

    /// The solid that `outline` sweeps out along `depth`. The outline runs anticlockwise as seen from the far end.
    fn prism(&mut self, outline: &[Vec3], depth: Vec3, finish: Finish) {
        self.face(
            &outline.iter().map(|&at| at + depth).collect::<Vec<_>>(),
            finish,
        );
        self.face(&outline.iter().rev().copied().collect::<Vec<_>>(), finish);
        for (index, &at) in outline.iter().enumerate() {
            let next = outline[(index + 1) % outline.len()];
            self.face(&[at, next, next + depth, at + depth], finish);
        }
    }

    fn block(&mut self, low: [f32; 3], high: [f32; 3], finish: Finish) {
        let outline = [
            (low[0], low[1]),
            (high[0], low[1]),
            (high[0], high[1]),
            (low[0], high[1]),
        ];
        self.prism(
            &outline.map(|(x, y)| Vec3::new(x, y, low[2])),
            Vec3::Z * (high[2] - low[2]),
            finish,
        );
    }

    fn beam(&mut self, from: Vec3, to: Vec3, side: f32, finish: Finish) {
        let along = (to - from).normalize_or(Vec3::Y);
        let across = along.cross(Vec3::Y).normalize_or(Vec3::X) * side / 2.0;
        let other = along.cross(across);
        self.prism(
            &[
                -across - other,
                across - other,
                across + other,
                other - across,
            ]
            .map(|step| from + step),
            to - from,
            finish,
        );
    }

    /// Builds with the frame moved to `origin` and turned by `quarters` of a circle.
    fn within(&mut self, origin: Vec3, quarters: u32, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame *= Affine3A::from_translation(origin)
            * Affine3A::from_rotation_y(quarters as f32 * std::f32::consts::FRAC_PI_2);
        build(self);
        self.frame = outer;
    }

    fn house(&mut self, half: Vec2, footing: f32, dice: Dice) {
        let wash = (Material::Plaster, pick(&WASHES, dice.unit(0)));
        let stone = (Material::Stone, STONE.1 * mix(0.85, 1.1, dice.unit(1)));
        let style = Style {
            walls: [
                pick(&[stone, stone, wash], dice.unit(2)),
                pick(&[wash, wash, WEATHERED], dice.unit(3)),
            ],
            roof: pick(&ROOFS, dice.unit(4)),
            paint: (Material::Timber, pick(&PAINTS, dice.unit(5))),
            pitch: mix(0.85, 1.2, dice.unit(6)),
            footing,
            dice,
        };
        let storeys = 1 + usize::from(dice.unit(7) < 0.5);
        let ridge = self.range(half, storeys, true, &style);
        let end = (half.x - 0.7) * dice.signed(8).signum();
        self.block(
            [end - 0.4, STOREY_M, -0.45],
            [end + 0.4, ridge + 1.0, 0.45],
            stone,
        );
        self.block(
            [end - 0.48, ridge + 1.0, -0.53],
            [end + 0.48, ridge + 1.14, 0.53],
            (Material::Stone, stone.1 * 0.7),
        );
        if half.x > 4.9 {
            // A cross wing, whose gable faces the lane.
            let origin = Vec3::new((2.0 - half.x) * end.signum(), -0.02, 0.25);
            self.within(origin, 1, |mason| {
                mason.range(Vec2::new(half.y + 0.6, 1.9), storeys, false, &style);
            });
        }
    }

    /// Walls under one roof, with its ridge along X. Returns the height of that.
    fn range(&mut self, half: Vec2, storeys: usize, has_door: bool, style: &Style) -> f32 {
        let eaves = STOREY_M * storeys as f32;
        self.eaves = eaves;
        self.block(
            [-half.x - 0.08, -style.footing, -half.y - 0.08],
            [half.x + 0.08, 0.35, half.y + 0.08],
            STONE,
        );
        for storey in 0..storeys {
            let (finish, base) = (style.walls[storey], STOREY_M * storey as f32);
            // An upper storey juts out over the lower.
            let half = half + 0.18 * storey as f32;
            self.block(
                [-half.x, base, -half.y],
                [half.x, base + STOREY_M, half.y],
                finish,
            );
            for (quarters, (out, width)) in
                (0..).zip([(half.y, half.x), (half.x, half.y)].repeat(2))
            {
                self.within(Vec3::Y * base, quarters, |mason| {
                    mason.within(Vec3::Z * out, 0, |mason| {
                        mason.wall(
                            width,
                            finish,
                            has_door && quarters == 0 && storey == 0,
                            style,
                        );
                    });
                });
            }
        }
        let half = half + 0.18 * (storeys - 1) as f32;
        let ridge = eaves + half.y * style.pitch;
        let gable = [(half.y, eaves), (-half.y, eaves), (0.0, ridge)]
            .map(|(z, y)| Vec3::new(-half.x, y, z));
        self.prism(&gable, Vec3::X * half.x * 2.0, style.walls[1]);
        for x in [-half.x, half.x] {
            let collar = Vec3::new(x, mix(eaves, ridge, 0.45), half.y * 0.53);
            self.beam(
                Vec3::new(x, eaves, 0.0),
                Vec3::new(x, ridge - 0.1, 0.0),
                0.15,
                BEAM,
            );
            self.beam(collar, collar.with_z(-collar.z), 0.14, BEAM);
        }
        self.roof(half + 0.45, ridge, style.pitch, style.roof);
        ridge
    }

    fn roof(&mut self, half: Vec2, ridge: f32, pitch: f32, finish: Finish) {
        let (thick, low) = (
            if finish.0 == Material::Thatch {
                0.48
            } else {
                0.16
            },
            ridge - half.y * pitch,
        );
        for quarters in [0, 2] {
            let section = [
                (half.y, low),
                (0.0, ridge),
                (0.0, ridge + thick),
                (half.y + thick * 0.3, low + thick * 0.55),
            ];
            self.within(Vec3::ZERO, quarters, |mason| {
                mason.prism(
                    &section.map(|(z, y)| Vec3::new(-half.x, y, z)),
                    Vec3::X * half.x * 2.0,
                    finish,
                );
            });
        }
        let end = Vec3::new(half.x + 0.04, ridge + thick * 0.85, 0.0);
        self.beam(
            end.with_x(-end.x),
            end,
            thick * 0.6 + 0.08,
            (finish.0, finish.1 * 0.8),
        );
    }

    /// What is on one storey of one wall, which lies at Z = 0: bays with windows, a door, and timber framing.
    fn wall(&mut self, half_width: f32, finish: Finish, has_door: bool, style: &Style) {
        let bays = (half_width * 2.0 / 1.9) as u32 | 1;
        let bay = half_width * 2.0 / bays as f32;
        let is_framed = finish.0 == Material::Plaster;
        let at = |x: f32, y: f32| Vec3::new(x, y, -0.03);
        if is_framed {
            for y in [0.1, STOREY_M - 0.09] {
                self.beam(at(-half_width, y), at(half_width, y), 0.19, BEAM);
            }
            self.beam(at(half_width, 0.0), at(half_width, STOREY_M), 0.22, BEAM);
        }
        for index in 0..bays {
            let (x, dice) = (
                (index as f32 + 0.5) * bay - half_width,
                style.dice.key(self.vertices.len() as u64),
            );
            if is_framed && index > 0 {
                self.beam(
                    at(x - bay / 2.0, 0.0),
                    at(x - bay / 2.0, STOREY_M),
                    0.16,
                    BEAM,
                );
            }
            if has_door && index == bays / 2 {
                self.block([x - 0.62, 0.0, 0.0], [x + 0.62, 2.12, 0.1], BEAM);
                self.block([x - 0.48, 0.05, 0.0], [x + 0.48, 1.98, 0.12], style.paint);
                for step in (0..(style.footing / 0.2) as u32).map(|step| step as f32) {
                    self.block(
                        [x - 0.8, -style.footing, 0.0],
                        [x + 0.8, 0.03 - step * 0.2, 0.5 + step * 0.28],
                        STONE,
                    );
                }
            } else if dice.unit(0) < 0.72 {
                self.block([x - 0.46, 0.92, 0.0], [x + 0.46, 1.95, 0.05], BEAM);
                self.block([x - 0.52, 0.86, 0.0], [x + 0.52, 0.94, 0.14], WEATHERED);
                // Some rooms stay dark.
                let lamp = (
                    Material::Glass,
                    Vec3::splat(if dice.unit(1) < 0.7 {
                        mix(0.7, 1.0, dice.unit(2))
                    } else {
                        0.0
                    }),
                );
                for (left, low) in [(-0.38, 1.0), (0.025, 1.0), (-0.38, 1.46), (0.025, 1.46)] {
                    let pane = [(0.0, 0.0), (0.355, 0.0), (0.355, 0.41), (0.0, 0.41)];
                    self.face(
                        &pane.map(|(dx, dy)| Vec3::new(x + left + dx, low + dy, 0.06)),
                        lamp,
                    );
                }
                for left in [x - 0.86, x + 0.48].into_iter().filter(|_| !is_framed) {
                    self.block([left, 0.95, 0.0], [left + 0.38, 1.92, 0.06], style.paint);
                }
            } else if is_framed {
                self.beam(
                    at(x - bay / 2.0 * x.signum(), 0.1),
                    at(x + bay / 2.0 * x.signum(), STOREY_M - 0.1),
                    0.14,
                    BEAM,
                );
            }
        }
    }

    fn well(&mut self, footing: f32) {
        for quarters in 0..4 {
            self.within(Vec3::ZERO, quarters, |mason| {
                mason.block([-0.85, -footing, 0.55], [0.55, 0.7, 0.85], STONE)
            });
        }
        self.block(
            [-0.6, -footing, -0.6],
            [0.6, 0.1, 0.6],
            (Material::Glass, Vec3::ZERO),
        );
        for x in [-0.72, 0.72] {
            self.beam(
                Vec3::new(x, 0.7, 0.0),
                Vec3::new(x, 2.4, 0.0),
                0.13,
                WEATHERED,
            );
        }
        self.beam(
            Vec3::new(-0.85, 1.35, 0.0),
            Vec3::new(0.85, 1.35, 0.0),
            0.16,
            BEAM,
        );
        self.roof(Vec2::new(1.05, 0.85), 2.45, 0.7, ROOFS[1]);
    }

    /// Posts and rails that follow the ground, with a gap for a gate.
    fn fence(&mut self, footprint: &Footprint, ground: &impl Fn(Vec2) -> Vec3) {
        let corners = footprint.corners();
        for (side, (&from, &to)) in corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .enumerate()
        {
            let spans = (from.distance(to) / 1.6).ceil();
            for span in 0..spans as u32 {
                let [here, next] =
                    [span, span + 1].map(|post| ground(from.lerp(to, post as f32 / spans)));
                let lean = Dice(self.vertices.len() as u64).offset(0) * 0.05;
                self.beam(
                    here - Vec3::Y * 0.3,
                    here + Vec3::Y * 1.05 + lean,
                    0.1,
                    WEATHERED,
                );
                for up in [0.4, 0.85].into_iter().filter(|_| (side, span) != (0, 1)) {
                    self.beam(
                        here + Vec3::Y * (up + lean.y),
                        next + Vec3::Y * (up - lean.x),
                        0.06,
                        WEATHERED,
                    );
                }
            }
        }
    }
}

struct Style {
    /// Of the lower storey and the upper.
    walls: [Finish; 2],
    roof: Finish,
    paint: Finish,
    /// The roof's rise over its run.
    pitch: f32,
    /// How far the plinth reaches under the floor, to meet the slope.
    footing: f32,
    dice: Dice,
}
