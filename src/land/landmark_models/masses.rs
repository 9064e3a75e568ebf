//! The free-standing rock of sea stacks, arches, tors and stone circles. Places are in metres from
//! a landmark's middle, and above the sea.

use super::rockwork::{Block, Grain, carve};
use crate::curve::{between, mix};
use crate::dice::Dice;
use crate::land::buildings::{Finish, MeshBuilder};
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::settlement::Pillar;
use crate::land::terrain::Land;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// A rounded, tapering box of rock.
#[derive(Clone, Copy)]
pub(super) struct Mass {
    middle: Vec3,
    /// Its length is along X.
    half: Vec3,
    turn: Quat,
    /// Of its least half size.
    rounding: f32,
    /// The width of its top against that of its foot.
    taper: f32,
    /// The half width and the height of a hole through it, from its foot.
    hole: Option<Vec2>,
    grain: Grain,
    step_m: f32,
    finish: Finish,
}

impl Mass {
    fn distance_m(&self, at: Vec3) -> f32 {
        let local = self.turn.inverse() * (at - self.middle);
        let up = (local.y / self.half.y / 2.0 + 0.5).clamp(0.0, 1.0);
        let width = mix(1.0, self.taper, up);
        let half = self.half * Vec3::new(width, 1.0, width);
        let radius = half.min_element() * self.rounding;
        let outside = local.abs() - half + radius;
        let mut smooth_m =
            outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0) - radius;
        if let Some(hole) = self.hole {
            let from_springing =
                Vec2::new(local.x, (local.y + self.half.y - hole.y + hole.x).max(0.0));
            smooth_m = smooth_m.max(hole.x - from_springing.length());
        }
        self.grain.broken(smooth_m, at)
    }

    /// `coarseness` is 1 for the finest mesh.
    pub fn build(&self, mesh: &mut MeshBuilder, coarseness: f32) {
        let step_m = (self.step_m * coarseness).min(self.half.min_element());
        let reach = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| (self.turn * (axis * self.half)).abs());
        let reach = reach.into_iter().sum::<Vec3>() + self.grain.relief_m + 2.0 * step_m;
        let block = Block {
            low: self.middle - reach,
            high: self.middle + reach,
            step_m,
            is_one_piece: true,
        };
        carve(mesh, &block, self.finish, |at| self.distance_m(at));
    }

    /// A row of them along its length, but for any hole. One that is off the ground has none.
    pub fn pillars(&self, landmark: &Landmark, land: &Land) -> Vec<Pillar> {
        const HEADROOM_M: f32 = 2.2;

        let radius = self.half.z.min(self.half.x);
        let count = (self.half.x / radius * 2.0) as i32 - 1;
        let alongs = (0..count).map(|number| (number as f32 - (count - 1) as f32 / 2.0) * radius);
        let solid = alongs.filter(|along| self.hole.is_none_or(|hole| along.abs() > hole.x));
        let pillars = solid.map(|along| Pillar {
            at: landmark.middle + (self.middle + self.turn * Vec3::X * along).xz().as_dvec2(),
            radius_m: radius,
            top_m: self.middle.y + self.half.y,
        });
        let is_low =
            |pillar: &Pillar| self.middle.y - self.half.y < land.height(pillar.at) + HEADROOM_M;
        pillars.filter(is_low).collect()
    }
}

/// The turn that lays X along a way on the map.
fn turn_to(way: Vec2) -> Quat {
    Quat::from_rotation_y(-way.to_angle())
}

impl Landmark {
    pub(super) fn masses(&self, land: &Land) -> Vec<Mass> {
        match self.kind {
            LandmarkKind::SeaStacks => self.stacks(0),
            LandmarkKind::SeaArch => [self.arch()].into_iter().chain(self.stacks(2)).collect(),
            LandmarkKind::Tor => self.tor(land),
            LandmarkKind::StandingStones => self.circle(land),
            _ => Vec::new(),
        }
    }

    /// At a place in its own frame.
    fn over(&self, local: Vec2, height_m: f32) -> Vec3 {
        let offset = local.rotate(self.facing);
        Vec3::new(offset.x, height_m, offset.y)
    }

    /// It stands in the sea, and reaches `size`'s Y above that.
    fn sea_rock(&self, local: Vec2, size: Vec3, along: Vec2, dice: Dice) -> Mass {
        const ROOT_M: f32 = 9.0;
        const TAPER: [f32; 2] = [0.4, 0.72];
        const TURF: f32 = 0.9;
        const MOST_LEAN_RAD: f32 = 0.09;

        Mass {
            middle: self.over(local, (size.y - ROOT_M) / 2.0),
            half: size.with_y((size.y + ROOT_M) / 2.0),
            turn: turn_to(along.rotate(self.facing))
                * Quat::from_rotation_z(dice.signed(5) * MOST_LEAN_RAD),
            rounding: 0.4,
            taper: between(TAPER, dice.unit(0)),
            hole: None,
            grain: Grain {
                dice: self.dice(),
                bed_m: 4.4,
                joints_m: 4.6,
                relief_m: size.z.sqrt() * 0.8,
            },
            step_m: 0.6,
            finish: Finish::rock(1.0, TURF),
        }
    }

    /// From the tallest to a stump, leaving out the `first` so many.
    fn stacks(&self, first: usize) -> Vec<Mass> {
        /// Out to sea and to the side, and the height against the tallest's.
        const STACKS: [(Vec2, f32); 7] = [
            (Vec2::new(0.0, 0.0), 1.0),
            (Vec2::new(14.0, 40.0), 0.82),
            (Vec2::new(12.0, -58.0), 0.55),
            (Vec2::new(64.0, 76.0), 0.62),
            (Vec2::new(-18.0, 50.0), 0.16),
            (Vec2::new(-30.0, -28.0), 0.1),
            (Vec2::new(45.0, -86.0), 0.26),
        ];
        const WANDER_M: f32 = 7.0;
        /// Against the root of its height.
        const GIRTH: [f32; 2] = [1.3, 1.9];
        const LENGTHENING: f32 = 1.35;

        let side = Vec2::new(1.0, self.dice().signed(1).signum());
        let stack = |(number, (local, share)): (usize, (Vec2, f32))| {
            let dice = self.dice().cell(0, number as i32);
            let height_m = self.size_m * share;
            let radius_m = height_m.sqrt() * between(GIRTH, dice.unit(1));
            let size = Vec3::new(radius_m * LENGTHENING, height_m, radius_m);
            let along = dice.offset(2).xy().normalize_or(Vec2::X);
            self.sea_rock(
                local * side + dice.offset(3).xy() * WANDER_M,
                size,
                along,
                dice,
            )
        };
        STACKS
            .into_iter()
            .enumerate()
            .skip(first)
            .map(stack)
            .collect()
    }

    /// A fin that lies along the shore, with the sea through it.
    fn arch(&self) -> Mass {
        /// Against its height.
        const HALF_LENGTH: f32 = 0.95;
        const HOLE: Vec2 = Vec2::new(0.36, 0.7);
        const HALF_THICKNESS_M: f32 = 8.5;
        const MOST_SKEW: f32 = 0.4;

        let size = Vec3::new(self.size_m * HALF_LENGTH, self.size_m, HALF_THICKNESS_M);
        let along = Vec2::new(self.dice().signed(2) * MOST_SKEW, 1.0).normalize();
        let fin = self.sea_rock(Vec2::ZERO, size, along, self.dice());
        let root_m = fin.half.y * 2.0 - self.size_m;
        Mass {
            hole: Some(HOLE * self.size_m + Vec2::Y * root_m),
            rounding: 0.95,
            taper: 0.62,
            ..fin
        }
    }

    /// Piles of weathered slabs, and blocks that have fallen from them.
    fn tor(&self, land: &Land) -> Vec<Mass> {
        /// Each pile's place, its half width, and its height against the tallest's.
        const PILES: [(Vec2, f32, f32); 5] = [
            (Vec2::new(0.0, 0.0), 6.2, 1.0),
            (Vec2::new(1.5, 11.0), 5.2, 0.68),
            (Vec2::new(-3.0, -16.0), 5.0, 0.55),
            (Vec2::new(6.0, -24.0), 3.4, 0.25),
            (Vec2::new(-6.0, 23.0), 3.6, 0.3),
        ];
        const SLAB_HALF_M: [f32; 2] = [0.8, 2.0];
        /// Each slab's width against the pile's, by chance, and what is left of that at the top.
        const WIDTH: [f32; 2] = [0.8, 1.12];
        const TOP_WIDTH: f32 = 0.62;
        const SETTLING: f32 = 0.88;
        const SUNK_M: f32 = 1.6;
        const FALLEN: i32 = 16;
        const FALLEN_WITHIN_M: Vec2 = Vec2::new(24.0, 36.0);
        const FALLEN_HALF_M: [f32; 2] = [0.6, 2.0];

        let slab = |local: Vec2, height_m: f32, half: Vec3, tilt: f32, dice: Dice| Mass {
            middle: self.over(local, height_m),
            half,
            turn: turn_to(self.facing)
                * Quat::from_scaled_axis(dice.offset(4) * Vec3::new(tilt, 0.5, tilt)),
            rounding: 0.85,
            taper: 0.94,
            hole: None,
            grain: Grain {
                dice,
                bed_m: 1.1,
                joints_m: 2.6,
                relief_m: half.z.sqrt() * 0.2,
            },
            step_m: 0.3,
            finish: Finish::rock(1.1 + 0.15 * dice.signed(5), 0.45),
        };
        let mut masses = Vec::new();
        for (pile, (local, half_m, share)) in (0..).zip(PILES) {
            let foot_m = land.height(self.place(local)) - SUNK_M;
            let mut up_m = 0.0;
            while up_m < self.size_m * share {
                let dice = self.dice().cell(pile, masses.len() as i32);
                let thick_m = between(SLAB_HALF_M, dice.unit(0));
                let narrowed_m = half_m * mix(1.0, TOP_WIDTH, up_m / self.size_m / share);
                let [x, z] = [1, 2].map(|roll| narrowed_m * between(WIDTH, dice.unit(roll)));
                let aside = dice.offset(3).xy() * half_m * (1.0 - SETTLING);
                masses.push(slab(
                    local + aside,
                    foot_m + up_m + thick_m,
                    Vec3::new(x, thick_m, z),
                    0.05,
                    dice,
                ));
                up_m += 2.0 * thick_m * SETTLING;
            }
        }
        masses.extend((0..FALLEN).map(|number| {
            let dice = self.dice().cell(-1, number);
            let local = dice.offset(0).xy() * FALLEN_WITHIN_M;
            let half = Vec3::new(1.3, 0.6, 0.9) * between(FALLEN_HALF_M, dice.unit(1).powi(2));
            slab(
                local,
                land.height(self.place(local)) + half.y / 4.0,
                half,
                0.35,
                dice,
            )
        }));
        masses
    }

    /// A ring of uprights, with lintels on some, one or two fallen, and an avenue that leads in.
    fn circle(&self, land: &Land) -> Vec<Mass> {
        const STONES: [f32; 2] = [11.0, 20.0];
        const APART_M: f32 = 5.2;
        const HEIGHT: [f32; 2] = [0.6, 1.0];
        const HALF_M: Vec2 = Vec2::new(0.95, 0.45);
        const SUNK_M: f32 = 0.7;
        const FALLEN_CHANCE: f32 = 0.15;
        /// One pair in so many stones may bear a lintel.
        const STONES_A_LINTEL: usize = 4;
        const AVENUE: [Vec2; 4] = [
            Vec2::new(19.5, 4.5),
            Vec2::new(19.5, -4.5),
            Vec2::new(32.0, 5.5),
            Vec2::new(32.0, -5.5),
        ];

        let stone = |local: Vec2, along: Vec2, height_m: f32, lean: f32, dice: Dice| Mass {
            middle: self.over(
                local,
                land.height(self.place(local)) + (height_m - SUNK_M) / 2.0,
            ),
            half: Vec3::new(HALF_M.x, (height_m + SUNK_M) / 2.0, HALF_M.y)
                * (1.0 + dice.offset(1).with_y(0.0) * 0.2),
            turn: turn_to(along.rotate(self.facing))
                * Quat::from_scaled_axis(dice.offset(2) * lean),
            rounding: 0.55,
            taper: between([0.5, 0.85], dice.unit(3)),
            hole: None,
            grain: Grain {
                dice,
                bed_m: 0.9,
                joints_m: 0.8,
                relief_m: 0.13,
            },
            step_m: 0.11,
            finish: Finish::rock(1.25 + 0.15 * dice.signed(4), 0.3),
        };
        let stones = between(STONES, self.dice().unit(5)) as i32;
        let radius_m = stones as f32 * APART_M / TAU;
        let way = |place: f32| Vec2::from_angle(TAU * (place + 0.5) / stones as f32);
        // The first stone of each pair that bears a lintel. Some circles have none.
        let trilithons: Vec<_> = (2..stones - 2)
            .step_by(STONES_A_LINTEL)
            .filter(|&first| self.dice().cell(1, first).unit(5) < self.dice().unit(6).sqrt())
            .collect();
        let lintel_m = self.level_m + self.size_m;
        let mut masses = Vec::new();
        for number in 0..stones {
            let dice = self.dice().cell(0, number);
            let outward = way(number as f32);
            let local = outward * radius_m;
            let upright = |height_m, lean| stone(local, outward.perp(), height_m, lean, dice);
            let ground_m = land.height(self.place(local));
            masses.push(
                if trilithons.contains(&number) || trilithons.contains(&(number - 1)) {
                    Mass {
                        taper: 0.85,
                        ..upright(lintel_m - ground_m, 0.0)
                    }
                } else if dice.unit(5) < FALLEN_CHANCE {
                    let standing = upright(self.size_m * HEIGHT[0], 0.1);
                    Mass {
                        middle: standing.middle.with_y(ground_m + HALF_M.y / 2.0),
                        turn: standing.turn * Quat::from_rotation_x(TAU / 4.0),
                        ..standing
                    }
                } else {
                    upright(self.size_m * between(HEIGHT, dice.unit(0)), 0.1)
                },
            );
        }
        for first in trilithons {
            let ends = [first, first + 1].map(|number| way(number as f32) * radius_m);
            let (along, span_m) = (ends[1] - ends[0]).normalize_and_length();
            let local = ends[0].midpoint(ends[1]);
            masses.push(Mass {
                middle: self.over(local, lintel_m + HALF_M.y * 0.7),
                half: Vec3::new(span_m / 2.0 + HALF_M.x, HALF_M.y, HALF_M.y * 1.2),
                taper: 1.0,
                ..stone(local, along, 0.0, 0.01, self.dice().cell(1, first))
            });
        }
        masses.extend((0..).zip(AVENUE).map(|(number, local)| {
            stone(
                local,
                Vec2::X,
                self.size_m * 0.42,
                0.14,
                self.dice().cell(2, number),
            )
        }));
        masses
    }
}
