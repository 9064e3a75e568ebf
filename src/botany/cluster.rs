//! Where the florets of one inflorescence stand, in metres, with Y along its stalk.

use super::skeleton::GOLDEN_ANGLE;
use super::species::{Flower, Inflorescence};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::sinf;

/// How far each floret of a cluster is turned by chance.
const FACING_JITTER: f32 = 0.18;

pub struct Floret {
    /// Where its own stalk leaves the main one.
    pub root: Vec3,
    pub at: Vec3,
    pub facing: Vec3,
    /// Against the size in the species file.
    pub size: f32,
}

impl Floret {
    /// The middle of the open end.
    pub fn mouth(&self, flower: &Flower) -> Vec3 {
        self.at + self.facing * flower.cup * flower.size * self.size
    }

    /// A full-sized floret whose stalk starts at the cluster's base.
    fn from_base(at: Vec3, facing: Vec3) -> Self {
        Self {
            root: Vec3::ZERO,
            at,
            facing,
            size: 1.0,
        }
    }
}

/// The florets, in a golden spiral: up a spike, out across an umbel, or down a head.
pub fn florets(flower: &Flower) -> Vec<Floret> {
    let count = match flower.kind {
        Inflorescence::None => 0,
        Inflorescence::Single => 1,
        _ => flower.florets,
    };
    let jitter = if count > 1 { FACING_JITTER } else { 0.0 };
    (0..count)
        .map(|index| {
            // From 0 at the spiral's start to 1 at its end.
            let place = (index as f32 + 0.5) / count as f32;
            let around = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
            let out = Vec3::new(around.x, 0.0, around.y);
            let mut floret = match flower.kind {
                Inflorescence::Spike => on_spike(flower, place, out),
                Inflorescence::Umbel => on_umbel(flower.cluster_size, place, out),
                Inflorescence::Head => on_head(flower.cluster_size, place, out),
                Inflorescence::Single | Inflorescence::None => {
                    Floret::from_base(Vec3::ZERO, Vec3::Y)
                }
            };
            floret.facing = (floret.facing + Dice(index.into()).offset(0) * jitter).normalize();
            floret
        })
        .collect()
}

/// A spike opens from the bottom, so its tip holds small, upright buds.
fn on_spike(flower: &Flower, place: f32, out: Vec3) -> Floret {
    /// How far the buds at the tip of a straight spike point above the level.
    const BUD_TILT_RAD: f32 = 0.9;
    const BUD_SIZE: f32 = 0.35;
    /// The spacing at the base against the mean. It closes up toward the tip.
    const BASE_SPACING: f32 = 1.25;
    /// Keeps the arc of a straight spike defined.
    const MIN_BEND_RAD: f32 = 1e-3;
    /// The pull to one side of a wholly one-sided spike. Above 1, no floret faces the other way.
    const ONE_SIDED_PULL: f32 = 1.5;
    /// The length of a floret's own stalk, against its width.
    const PEDICEL_LENGTH: f32 = 0.35;

    let arch = flower.arch.to_radians();
    let along = place * (BASE_SPACING - (BASE_SPACING - 1.0) * place);
    // The main stalk is an arc of a circle, bent toward X.
    let bend = arch * along + MIN_BEND_RAD;
    let on_unit_circle = Vec3::new(2.0 * sinf(bend / 2.0).powi(2), sinf(bend), 0.0);
    let root = on_unit_circle * flower.cluster_size * along / bend;

    let out = (out + Vec3::X * flower.one_sided * ONE_SIDED_PULL).normalize_or(Vec3::X);
    let size = mix(1.0, BUD_SIZE, place * place);
    let in_bud = place * place * place * place;
    let tilt = Vec2::from_angle(mix(-flower.nod.to_radians(), BUD_TILT_RAD - arch, in_bud));
    Floret {
        root,
        at: root + out * flower.size * PEDICEL_LENGTH * size,
        facing: out * tilt.x + Vec3::Y * tilt.y,
        size,
    }
}

/// An umbel is a shallow dome, evenly filled.
fn on_umbel(width: f32, place: f32, out: Vec3) -> Floret {
    /// The height of the middle, and how much lower the rim is, against the width.
    const HEIGHT: f32 = 0.5;
    const RIM_DROP: f32 = 0.16;
    /// How far the florets at the rim face outward.
    const RIM_LEAN: f32 = 0.6;

    let at = (out * place.sqrt() * 0.5 + Vec3::Y * (HEIGHT - RIM_DROP * place)) * width;
    Floret::from_base(at, Vec3::Y + out * place * RIM_LEAN)
}

/// A head is a ball that is bare underneath.
fn on_head(width: f32, place: f32, out: Vec3) -> Floret {
    /// How far down from its top the ball is covered, in radii.
    const COVERED_DEPTH: f32 = 1.6;
    /// The ball's radius and the height of its centre, against the width.
    const RADIUS: f32 = 0.4;
    const CENTRE_HEIGHT: f32 = 0.3;

    let up = 1.0 - COVERED_DEPTH * place;
    let facing = out * (1.0 - up * up).sqrt() + Vec3::Y * up;
    Floret::from_base((facing * RADIUS + Vec3::Y * CENTRE_HEIGHT) * width, facing)
}

/// The low and high corners of the cluster seen from the side, even about its stalk.
pub fn bounds(flower: &Flower, florets: &[Floret]) -> (Vec2, Vec2) {
    /// A floret's radius with a margin, against its width.
    const PADDED_RADIUS: f32 = 0.55;
    const MIN_EXTENT_M: f32 = 1e-4;

    let mut low = Vec2::ZERO;
    let mut high = Vec2::splat(MIN_EXTENT_M);
    for floret in florets {
        let mouth = floret.mouth(flower).truncate();
        let radius = flower.size * floret.size * PADDED_RADIUS;
        low = low.min(mouth - radius);
        high = high.max(mouth + radius).max(floret.at.truncate());
    }
    let half_width = high.x.max(-low.x);
    (low.with_x(-half_width), high.with_x(half_width))
}
