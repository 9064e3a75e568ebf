//! Petals that are joined: the bell, the trumpet, and the crown of a daffodil.
//!
//! Each petal is one sector of a surface of revolution. The first half of its picture is the tube,
//! and the second is the limb, which spreads from the tube's mouth and ends in a lobe.

use crate::botany::piece::{Grain, Piece, Tissue};
use crate::botany::species::Flower;
use crate::curve::mix;
use glam::{Vec2, Vec3};
use libm::{cosf, sincosf, sinf};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// How far along a joined petal's picture its limb begins.
pub const LIMB_START: f32 = 0.5;

pub(super) struct Tube {
    pub petals: u32,
    pub length: f32,
    /// At its mouth.
    pub radius: f32,
    /// 1 is round-shouldered like a bell, and 0 flares like a horn.
    pub belly: f32,
    pub limb_length: f32,
    /// From the axis, where the limb begins and where it ends, in radians.
    pub limb_angles: [f32; 2],
    /// How much longer the lowest petal's limb is.
    pub lip: f32,
    pub ruffle: f32,
    pub tissue: Tissue,
}

impl Tube {
    pub fn bell(flower: &Flower) -> Self {
        const MIN_DEPTH: f32 = 0.35;
        const LIMB_LENGTH: f32 = 0.3;
        const LIMB_ANGLES_RAD: [f32; 2] = [0.15, 0.75];

        Self {
            petals: flower.petals,
            length: flower.cup.max(MIN_DEPTH) - LIMB_LENGTH * 0.8,
            radius: 0.37,
            belly: 1.0,
            limb_length: LIMB_LENGTH,
            limb_angles: [
                LIMB_ANGLES_RAD[0],
                LIMB_ANGLES_RAD[1] + flower.petal_curl.to_radians(),
            ],
            lip: flower.lip,
            ruffle: flower.ruffle,
            tissue: Tissue::Petal,
        }
    }

    pub fn trumpet(flower: &Flower) -> Self {
        const MIN_DEPTH: f32 = 0.1;
        const THROAT_RADII: [f32; 2] = [0.04, 0.38];
        const LIMB_OVERSIZE: f32 = 1.12;

        let radius = (flower.centre / 2.0).clamp(THROAT_RADII[0], THROAT_RADII[1]);
        Self {
            length: flower.cup.max(MIN_DEPTH),
            radius,
            belly: 0.0,
            limb_length: (0.5 - radius) * LIMB_OVERSIZE,
            limb_angles: [FRAC_PI_2 * 0.6, FRAC_PI_2 + flower.petal_curl.to_radians()],
            ..Self::bell(flower)
        }
    }

    pub fn crown(flower: &Flower) -> Self {
        const MAX_LENGTH: f32 = 2.0;
        const MIN_RADIUS: f32 = 0.06;

        let radius = (flower.centre / 2.0).max(MIN_RADIUS);
        Self {
            petals: 6,
            length: flower.spur.min(MAX_LENGTH),
            radius: radius * 0.85,
            belly: 0.7,
            limb_length: radius * 0.5,
            limb_angles: [0.15, 1.0],
            lip: 0.0,
            ruffle: flower.ruffle,
            tissue: Tissue::Lip,
        }
    }

    /// The distance from the axis and along it, at a share of the picture's length.
    fn profile(&self, along: f32, limb_scale: f32) -> Vec2 {
        /// A horn's radius at its base, against its mouth's.
        const HORN_BASE: f32 = 0.4;
        /// A bell has its full width from this share of its length, and is this wide at its base.
        const SHOULDER: f32 = 0.45;
        const BELL_BASE: f32 = 0.2;
        const LIMB_STEPS: u32 = 4;

        let in_tube = (along / LIMB_START).min(1.0);
        let to_shoulder = 1.0 - (in_tube / SHOULDER).min(1.0);
        let bell = mix(BELL_BASE, 0.88, (1.0 - to_shoulder * to_shoulder).sqrt()) + 0.12 * in_tube;
        let horn = mix(HORN_BASE, 1.0, in_tube * in_tube);
        let mut point = Vec2::new(
            self.radius * mix(horn, bell, self.belly),
            self.length * in_tube,
        );

        let in_limb = ((along - LIMB_START) / (1.0 - LIMB_START)).max(0.0);
        let step = in_limb / LIMB_STEPS as f32;
        for index in 0..LIMB_STEPS {
            let share = (index as f32 + 0.5) * step;
            let (sin, cos) = sincosf(mix(self.limb_angles[0], self.limb_angles[1], share));
            point += Vec2::new(sin, cos) * step * self.limb_length * limb_scale;
        }
        point
    }

    pub fn add(&self, piece: &mut Piece, grain: Grain) {
        /// How far the middle of each petal stands out from the seams, against the radius.
        const PLEAT: f32 = 0.05;
        /// The depth of the fullest ruffle, against the limb's length.
        const RUFFLE_DEPTH: f32 = 0.22;
        const RUFFLES_PER_PETAL: f32 = 1.5;
        const BASE_SKY: f32 = 0.65;

        let quads = grain.pick([[1, 4], [2, 6], [6, 12]]);
        for petal in 0..self.petals {
            let tissue = if petal == 0 && self.lip > 0.0 {
                Tissue::Lip
            } else {
                self.tissue
            };
            let points = piece.add_sheet(quads, tissue, |share| {
                // The first petal is the lowest.
                let from_lowest = TAU * (petal as f32 + 0.5 - share.x) / self.petals as f32;
                let lowness = (0.5 + 0.5 * cosf(from_lowest)).powi(2);
                let mut point = self.profile(share.y, 1.0 + self.lip * lowness);
                point.x *= 1.0 + PLEAT * sinf(PI * share.x);
                let in_limb = ((share.y - LIMB_START) / (1.0 - LIMB_START)).max(0.0);
                let wave = sinf(from_lowest * (self.petals as f32 * RUFFLES_PER_PETAL).ceil());
                point += wave * in_limb * self.ruffle * RUFFLE_DEPTH * self.limb_length;
                let (sin, cos) = sincosf(from_lowest);
                (Vec3::new(-sin * point.x, point.y, -cos * point.x), share)
            });
            for point in points {
                point.sky = mix(BASE_SKY, 1.0, point.uv.y);
            }
        }
    }
}
