//! One free petal, sepal or bract: a sheet that curves along its midrib and rolls about it.

use crate::botany::piece::{Grain, Piece, Tissue, bezier};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec2, Vec3};
use libm::{sincosf, sinf};
use std::f32::consts::{PI, TAU};

/// It lies in the plane of the floret's axis. Its inner side is the one that faces that axis, or
/// forward.
#[derive(Clone, Copy)]
pub(super) struct Petal {
    /// About the axis, from the floret's upper side, in radians.
    pub turn: f32,
    /// Its ends, as distances from the axis and along it.
    pub base: Vec2,
    pub tip: Vec2,
    /// How far its midrib leaves the straight line between them, in radians. Positive turns it
    /// outward at the base and inward at the tip, as in a bowl.
    pub base_bow: f32,
    pub tip_bow: f32,
    pub half_width: f32,
    /// How far each side rolls toward the inner side, in radians.
    pub roll: f32,
    /// How far it is turned about its midrib, so that it overlaps its neighbour.
    pub twist: f32,
    pub ruffle: f32,
    /// A tissue with a picture is cut out by that. A plain one is modelled as a pointed leaf.
    pub tissue: Tissue,
    /// The share of the sky that its base sees.
    pub base_sky: f32,
}

impl Petal {
    /// What other petals differ from.
    pub const FLAT: Self = Self {
        turn: 0.0,
        base: Vec2::ZERO,
        tip: Vec2::new(0.5, 0.0),
        base_bow: 0.0,
        tip_bow: 0.0,
        half_width: 0.2,
        roll: 0.0,
        twist: 0.0,
        ruffle: 0.0,
        tissue: Tissue::Petal,
        base_sky: 0.7,
    };

    pub fn add(&self, piece: &mut Piece, grain: Grain, dice: Dice) {
        /// A petal that is narrower than this, against its length, needs fewer quads across.
        const NARROW: f32 = 0.22;
        /// How far along the midrib its control points are.
        const HANDLE: f32 = 0.38;
        /// The depth of the fullest ruffle against the half width, and its waves across the petal.
        const RUFFLE_DEPTH: f32 = 0.22;
        const RUFFLE_WAVES: f32 = 1.8;
        const STEP: f32 = 0.01;
        const MIN_ROLL: f32 = 1e-3;

        let chord = self.tip - self.base;
        let handle = |bow: f32| Vec2::from_angle(bow).rotate(chord) * HANDLE;
        let controls = [
            self.base,
            self.base + handle(-self.base_bow),
            self.tip - handle(self.tip_bow),
            self.tip,
        ]
        .map(|point| Vec3::new(0.0, point.y, point.x));
        let is_plain = matches!(self.tissue, Tissue::Plain(_));
        let quads = if is_plain || self.half_width < chord.length() * NARROW {
            grain.pick([[1, 2], [2, 3], [2, 6]])
        } else {
            grain.pick([[2, 2], [4, 3], [8, 8]])
        };

        let turn = Quat::from_rotation_y(self.turn);
        let phase = dice.unit(0) * TAU;
        let roll = if self.roll.abs() < MIN_ROLL {
            MIN_ROLL
        } else {
            self.roll
        };
        let points = piece.add_sheet(quads, self.tissue, |share| {
            let along = share.y;
            let side = (share.x * 2.0 - 1.0) * hull(along, is_plain);
            let heading = (bezier(controls, along + STEP) - bezier(controls, along - STEP))
                .normalize_or(Vec3::Z);
            let inward = Vec3::NEG_X.cross(heading);
            // Across, it is an arc of a circle.
            let (sin, cos) = sincosf(side * roll);
            let wave = sinf(side * RUFFLE_WAVES * PI + phase)
                + 0.5 * sinf(along * TAU * 1.5 + side * 4.0 - phase);
            let ruffle = wave * self.ruffle * RUFFLE_DEPTH * along * along;
            let rise = (1.0 - cos) / roll + side * self.twist + ruffle;
            let offset = (Vec3::NEG_X * sin / roll + inward * rise) * self.half_width;
            (
                turn * (bezier(controls, along) + offset),
                Vec2::new(side * 0.5 + 0.5, along),
            )
        });
        for point in points {
            point.sky = mix(self.base_sky, 1.0, point.uv.y);
        }
    }
}

/// The half width of the sheet against its greatest. Around a picture, it narrows only to the claw.
fn hull(along: f32, is_plain: bool) -> f32 {
    const PLAIN_BASE: f32 = 0.55;
    const CLAW: f32 = 0.5;
    const WIDENING: f32 = 2.6;

    if is_plain {
        (PLAIN_BASE + along * WIDENING).min(1.0) * (1.0 - along * along * along)
    } else {
        (CLAW + along * WIDENING).min(1.0)
    }
}
