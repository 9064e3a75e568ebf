//! Where the florets of one inflorescence stand, in metres, with Y along its stalk.

use super::skeleton::GOLDEN_ANGLE;
use super::species::{Flower, Inflorescence};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Vec2, Vec3};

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
}

pub fn florets(flower: &Flower) -> Vec<Floret> {
    let count = match flower.kind {
        Inflorescence::None => 0,
        Inflorescence::Single => 1,
        _ => flower.florets,
    };
    let span = flower.cluster_size;
    (0..count)
        .map(|index| {
            let t = (index as f32 + 0.5) / count as f32;
            let around = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
            let out = Vec3::new(around.x, 0.0, around.y);
            let (root, at, facing, size) = match flower.kind {
                Inflorescence::Spike => {
                    // A spike opens from the bottom, so its tip holds small, upright buds.
                    let tilt = Vec2::from_angle(mix(
                        -flower.nod.to_radians(),
                        0.9 - flower.arch.to_radians(),
                        t * t * t * t,
                    ));
                    let along = t * (1.25 - 0.25 * t);
                    let bend = flower.arch.to_radians() * along + 1e-3;
                    let root =
                        Vec3::new(2.0 * libm::sinf(bend / 2.0).powi(2), libm::sinf(bend), 0.0)
                            * span
                            * along
                            / bend;
                    let out = (out + Vec3::X * flower.one_sided * 1.5).normalize_or(Vec3::X);
                    let size = mix(1.0, 0.35, t * t);
                    (
                        root,
                        root + out * flower.size * 0.35 * size,
                        out * tilt.x + Vec3::Y * tilt.y,
                        size,
                    )
                }
                Inflorescence::Umbel => {
                    let at = (out * t.sqrt() * 0.5 + Vec3::Y * (0.5 - 0.16 * t)) * span;
                    (Vec3::ZERO, at, Vec3::Y + out * t * 0.6, 1.0)
                }
                Inflorescence::Head => {
                    let up = 1.0 - 1.6 * t;
                    let facing = out * (1.0 - up * up).sqrt() + Vec3::Y * up;
                    (
                        Vec3::ZERO,
                        (facing * 0.4 + Vec3::Y * 0.3) * span,
                        facing,
                        1.0,
                    )
                }
                _ => (Vec3::ZERO, Vec3::ZERO, Vec3::Y, 1.0),
            };
            let wobble = Dice(index.into()).offset(0) * if count > 1 { 0.18 } else { 0.0 };
            Floret {
                root,
                at,
                facing: (facing + wobble).normalize(),
                size,
            }
        })
        .collect()
}

/// The corners of the cluster seen from the side, even about its stalk.
pub fn bounds(flower: &Flower, florets: &[Floret]) -> (Vec2, Vec2) {
    let (mut low, mut high) = (Vec2::ZERO, Vec2::splat(1e-4));
    for floret in florets {
        let (mouth, radius) = (
            floret.mouth(flower).truncate(),
            flower.size * floret.size * 0.55,
        );
        (low, high) = (
            low.min(mouth - radius),
            high.max(mouth + radius).max(floret.at.truncate()),
        );
    }
    let half_width = high.x.max(-low.x);
    (low.with_x(-half_width), high.with_x(half_width))
}
