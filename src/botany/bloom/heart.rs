//! What stands inside and behind a floret's petals: its centre, stamens and calyx.

use super::petal::Petal;
use crate::botany::piece::{Grain, Piece, Swatch, Tissue, bezier_path};
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::Flower;
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The level way out to item number `index` of a golden spiral.
pub(super) fn spiral_way(index: u32) -> Vec3 {
    let around = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
    Vec3::new(around.x, 0.0, around.y)
}

/// The outline of an egg of this radius in so many steps, for a lathe.
pub(super) fn ovoid(radius: f32, steps: u32) -> Vec<Vec2> {
    (0..=steps)
        .map(|step| {
            let (sin, cos) = libm::sincosf(2.0 * FRAC_PI_2 * step as f32 / steps as f32);
            Vec2::new(sin.max(0.0) * radius, 0.5 - 0.5 * cos)
        })
        .collect()
}

/// A dome, with the picture of the disc laid on it from above.
pub(super) fn add_centre(piece: &mut Piece, flower: &Flower, grain: Grain) {
    let radius = flower.centre / 2.0;
    if radius == 0.0 {
        return;
    }
    let steps = grain.pick([1, 2, 5]);
    let outline: Vec<Vec2> = (0..=steps)
        .map(|step| {
            Vec2::from_angle(FRAC_PI_2 * step as f32 / steps as f32) * Vec2::new(radius, 1.0)
        })
        .collect();
    let span = Vec3::Y * dome_height(flower);
    for point in piece.add_lathe(
        Vec3::ZERO,
        span,
        &outline,
        grain.pick([6, 12, 28]),
        Tissue::Disc,
    ) {
        point.uv = Vec2::new(point.at.x, point.at.z) / flower.centre + 0.5;
    }
}

fn dome_height(flower: &Flower) -> f32 {
    /// Clears the bases of the petals.
    const LEAST: f32 = 0.02;
    flower.centre * flower.centre_height + LEAST
}

/// The tiny florets of a daisy's disc, in Vogel's spiral. The outer ones are open, and show pollen.
pub(super) fn add_disc_florets(piece: &mut Piece, flower: &Flower) {
    /// From the smallest disc to the largest, which is this wide.
    const COUNT: Ramp = Ramp::new(90.0, 520.0);
    const LARGE_DISC_M: f32 = 0.12;
    /// From the middle, against the disc's radius.
    const OPEN_FROM: f32 = 0.72;
    /// In a floret's own radii.
    const BUD: [Vec2; 3] = [
        Vec2::new(1.0, 0.0),
        Vec2::new(0.75, 0.7),
        Vec2::new(0.0, 1.0),
    ];
    const BUD_HEIGHT: f32 = 1.2;
    const OPEN_HEIGHT: f32 = 2.4;
    const BASE_SKY: f32 = 0.3;

    let count = COUNT.mix((flower.centre * flower.size / LARGE_DISC_M).min(1.0)) as u32;
    let radius = flower.centre / 2.0;
    let own_radius = radius / (count as f32).sqrt();
    let outline = BUD.map(|point| point * Vec2::new(own_radius, 1.0));
    for index in 0..count {
        let from_middle = ((index as f32 + 0.5) / count as f32).sqrt();
        let out = spiral_way(index) * from_middle;
        let up = Vec3::Y * (1.0 - from_middle * from_middle).sqrt();
        let at = out * radius + up * dome_height(flower);
        let normal =
            (out * dome_height(flower) + (up + Vec3::Y * 0.2) * radius).normalize_or(Vec3::Y);
        let is_open = from_middle > OPEN_FROM && Dice(index.into()).unit(0) < from_middle * 0.7;
        let height = own_radius * if is_open { OPEN_HEIGHT } else { BUD_HEIGHT };
        let tissue = if is_open {
            Tissue::Plain(Swatch::Anther)
        } else {
            Tissue::Disc
        };
        for point in piece.add_lathe(at, normal * height, &outline, 4, tissue) {
            point.sky = crate::curve::mix(BASE_SKY, 1.0, point.uv.y);
            if !is_open {
                point.uv = Vec2::new(out.x, out.z) * 0.5 + 0.5;
            }
        }
    }
}

/// A ring of stamens.
pub(super) struct Stamens {
    pub count: u32,
    pub length: f32,
    /// Of the ring that they stand on.
    pub radius: f32,
    /// How far the innermost and the outermost lean from the axis, in radians.
    pub lean: Ramp,
    /// How far their ends turn toward the floret's upper side, against their length.
    pub upturn: f32,
    pub filament: Swatch,
}

impl Stamens {
    pub fn add(&self, piece: &mut Piece, grain: Grain, dice: Dice) {
        const LENGTH_SCATTER: Ramp = Ramp::new(0.8, 1.1);
        const FILAMENT_RADIUS: f32 = 0.006;
        /// An anther's length when there is one stamen. It falls with the root of their number.
        const LONE_ANTHER: f32 = 0.24;
        const ANTHER_LENGTHS: [f32; 2] = [0.03, 0.11];
        const ANTHER_RADIUS: f32 = 0.26;
        /// A medium piece has no more than these.
        const FEW: u32 = 24;

        let count = grain.pick([0, self.count.min(FEW), self.count]);
        let anther_length = (LONE_ANTHER / (count.max(1) as f32).sqrt())
            .clamp(ANTHER_LENGTHS[0], ANTHER_LENGTHS[1]);
        let anther = ovoid(anther_length * ANTHER_RADIUS, grain.pick([2, 2, 4]));
        for index in 0..count {
            let dice = dice.key(index.into());
            let out = spiral_way(index);
            let (sin, cos) = libm::sincosf(self.lean.mix((index as f32 + 0.5) / count as f32));
            let length = self.length * LENGTH_SCATTER.mix(dice.unit(0));
            let span = (out * sin + Vec3::Y * cos) * length;
            let base = out * self.radius;
            let tip = base + span + (Vec3::Y * sin * 0.2 + Vec3::Z * self.upturn) * length;
            if grain == Grain::Fine {
                let path = bezier_path([base, base + span * 0.4, base + span * 0.8, tip], 3);
                piece.add_cord(
                    &path,
                    [FILAMENT_RADIUS, FILAMENT_RADIUS * 0.6],
                    3,
                    self.filament,
                );
            } else {
                let half_width = out.cross(Vec3::Y) * FILAMENT_RADIUS * 2.0;
                piece.add_sliver(base, tip - base, half_width, self.filament);
            }
            let way = (span / length + dice.offset(1) * 0.7).normalize_or(Vec3::Y) * anther_length;
            let sides = grain.pick([3, 3, 5]);
            piece.add_lathe(
                tip - way * 0.3,
                way,
                &anther,
                sides,
                Tissue::Plain(Swatch::Anther),
            );
        }
    }
}

/// A green back: a receptacle, and sepals that lie under the petals.
pub(super) struct Calyx {
    pub count: u32,
    pub length: f32,
    /// Of the receptacle.
    pub radius: f32,
    /// How far the sepals point forward from square to the axis, in radians.
    pub rise: f32,
}

impl Calyx {
    pub fn add(&self, piece: &mut Piece, grain: Grain, dice: Dice) {
        /// From the stalk forward, with radii against the receptacle's.
        const RECEPTACLE: [Vec2; 3] = [
            Vec2::new(0.15, 0.0),
            Vec2::new(0.75, 0.4),
            Vec2::new(1.0, 1.0),
        ];
        /// Against its radius.
        const DEPTH: f32 = 0.7;
        const MAX_DEPTH: f32 = 0.12;
        /// Keeps them behind the petals.
        const SETBACK: f32 = 0.012;
        const MAX_HALF_WIDTH: f32 = 0.26;

        let sepal = Tissue::Plain(Swatch::Sepal);
        let depth = (self.radius * DEPTH).min(MAX_DEPTH);
        let outline = RECEPTACLE.map(|point| point * Vec2::new(self.radius, 1.0));
        let sides = grain.pick([3, 5, 12]);
        piece.add_lathe(
            Vec3::NEG_Y * (depth + SETBACK),
            Vec3::Y * depth,
            &outline,
            sides,
            sepal,
        );
        if grain == Grain::Coarse || self.length == 0.0 {
            return;
        }
        let base = Vec2::new(self.radius * 0.85, -SETBACK * 2.0);
        let sector = TAU / self.count as f32;
        for index in 0..self.count {
            let petal = Petal {
                turn: sector * (index as f32 + 0.5),
                base,
                tip: base + Vec2::from_angle(self.rise) * self.length,
                base_bow: self.rise.max(0.0) * 0.6,
                half_width: ((self.radius + self.length * 0.4) * sector * 0.5)
                    .min(self.length * MAX_HALF_WIDTH),
                roll: 0.5,
                tissue: sepal,
                ..Petal::FLAT
            };
            petal.add(piece, grain.min(Grain::Medium), dice);
        }
    }
}
