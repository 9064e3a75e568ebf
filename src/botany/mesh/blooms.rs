//! Flowers and fruit. Florets are cups of their own while they are few and near; otherwise a
//! cluster is two crossed cards.

use super::{LEVELS, Mesher, Part, Tissue, evenly};
use crate::botany::cluster;
use crate::botany::organs::Organ;
use crate::botany::paint::Region;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{FruitKind, Inflorescence};
use glam::{Mat3, Vec2, Vec3};
use std::f32::consts::TAU;

/// About the most triangles that are spent on florets of their own.
const FLORET_BUDGET: [usize; LEVELS] = [3600, 500, 180];
const CLUSTER_BUDGET: [f32; LEVELS] = [1500.0, 300.0, 110.0];
const FRUIT_BUDGET: [f32; LEVELS] = [130.0, 24.0, 10.0];

fn frame_of(organ: &Organ) -> Mat3 {
    Mat3::from_cols(organ.heading.cross(organ.face), organ.heading, organ.face)
}

fn frame_along(heading: Vec3) -> Mat3 {
    let (x, z) = heading.any_orthonormal_pair();
    Mat3::from_cols(x, heading, z)
}

impl Mesher<'_> {
    pub(super) fn flowers(&mut self, level: usize) {
        let (flower, flowers) = (&self.species.flower, &self.organs.flowers);
        let florets = cluster::florets(flower);
        let (low, high) = cluster::bounds(flower, &florets);
        let (rings, sides) = self.floret_rings(flower.size, level);
        let modelled = flowers.len() * florets.len() * (rings.len() - 1) * sides as usize * 2
            <= FLORET_BUDGET[level];
        let share = (CLUSTER_BUDGET[level] / flowers.len().max(1) as f32).min(1.0);
        for organ in evenly(flowers, share) {
            let base = organ.at + organ.heading * flower.stalk * organ.size;
            let (tissue, toward_light) = self.tissue(organ, Part::Flower, base);
            let tissue = Tissue {
                sky: tissue.sky.sqrt(),
                ..tissue
            };
            let frame = frame_of(organ) * organ.size;
            self.stalk(
                tissue,
                organ.at,
                base,
                (flower.stalk * 0.012).max(flower.size * 0.03),
                level,
            );
            if modelled {
                let pieces = if flower.arch > 0.0 { 3 } else { 1 };
                let joint = |piece: usize| {
                    if piece == 0 {
                        base
                    } else {
                        base + frame * florets[(florets.len() - 1) * piece / pieces].root
                    }
                };
                for piece in 0..pieces {
                    self.stalk(
                        tissue,
                        joint(piece),
                        joint(piece + 1),
                        flower.cluster_size * 0.011,
                        level,
                    );
                }
                for floret in &florets {
                    let at = base + frame * floret.at;
                    if flower.kind == Inflorescence::Umbel {
                        self.stalk(tissue, base, at, flower.cluster_size * 0.006, level);
                    }
                    let facing = (frame * floret.facing).normalize();
                    self.floret(
                        tissue,
                        at,
                        facing,
                        flower.size * floret.size * organ.size,
                        level,
                    );
                }
                continue;
            }
            let frame = frame * libm::powf(share, -0.42);
            let single = flower.kind == Inflorescence::Single;
            let face_on = (single && flower.cup < 0.6).then_some((frame.x_axis, frame.z_axis));
            for (across, along) in [
                (frame.x_axis, frame.y_axis),
                face_on.unwrap_or((frame.z_axis, frame.y_axis)),
            ] {
                let flat = along != frame.y_axis;
                for (x, y) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
                    let point = if flat {
                        (Vec2::new(x, y) - 0.5) * flower.size
                    } else {
                        low + (high - low) * Vec2::new(x, y)
                    };
                    let region = if flat {
                        Region::FLORET
                    } else {
                        Region::CLUSTER
                    };
                    self.vertex(
                        tissue,
                        base + across * point.x + along * point.y,
                        toward_light + Vec3::Y * 0.5,
                        region.uv(x, y),
                    );
                }
                self.weave(2, 2);
            }
        }
    }

    /// A floret's sides, and ring by ring its distance from the middle of the picture, radius and height.
    fn floret_rings(&self, width: f32, level: usize) -> (Vec<(f32, f32, f32)>, u32) {
        let large = width > self.tolerance(level) * 25.0;
        let sides = if large { 9 } else { 5 };
        let rim = 1.0 / libm::cosf(TAU / 2.0 / sides as f32);
        let mut rings = vec![(0.0, 0.0, 0.0), (rim, rim, 1.0)];
        if self.species.flower.cup > 0.3 {
            rings.splice(
                1..1,
                [(0.45, 0.58, 0.3), (0.72, 0.76, 0.82)]
                    .into_iter()
                    .take(1 + usize::from(large)),
            );
        }
        (rings, sides)
    }

    /// A cup with the floret's face laid over it.
    fn floret(&mut self, tissue: Tissue, at: Vec3, facing: Vec3, width: f32, level: usize) {
        let (cup, frame) = (self.species.flower.cup, frame_along(facing));
        let (rings, sides) = self.floret_rings(self.species.flower.size, level);
        for &(picture, radius, height) in &rings {
            for side in 0..=sides {
                let around = Vec2::from_angle(TAU * side as f32 / sides as f32);
                let out = frame * Vec3::new(around.x, 0.0, around.y);
                let uv = around * picture * 0.5 + 0.5;
                let normal = facing
                    + out * cup.min(1.0) * radius * if cup > 0.6 { 1.5 } else { -0.6 }
                    + Vec3::Y * 0.5;
                self.vertex(
                    tissue,
                    at + (out * radius * 0.5 + facing * height * cup) * width,
                    normal,
                    Region::FLORET.uv(uv.x, uv.y),
                );
            }
        }
        self.weave(rings.len() as u32, sides + 1);
    }

    fn stalk(&mut self, tissue: Tissue, from: Vec3, to: Vec3, radius: f32, level: usize) {
        if from.distance(to) > self.tolerance(level) * 3.0 && radius > self.tolerance(level) * 0.1 {
            self.lathe(
                tissue,
                from,
                to - from,
                &[(0.0, radius), (1.0, radius * 0.7)],
                3,
                Region::STALK,
            );
        }
    }

    /// A body of revolution about `span`; `profile` gives places along it and radii.
    fn lathe(
        &mut self,
        tissue: Tissue,
        base: Vec3,
        span: Vec3,
        profile: &[(f32, f32)],
        sides: u32,
        region: Region,
    ) {
        let frame = frame_along(span.normalize_or(Vec3::Y));
        for &(along, radius) in profile {
            for side in 0..=sides {
                let turn = side as f32 / sides as f32;
                let around = Vec2::from_angle(TAU * turn);
                let out = frame * Vec3::new(around.x, 0.0, around.y);
                let normal =
                    if radius > 0.0 { out } else { Vec3::ZERO } + frame.y_axis * (along - 0.5);
                self.vertex(
                    tissue,
                    base + span * along + out * radius,
                    normal,
                    region.uv(0.1 + 0.8 * turn, 0.05 + 0.9 * along),
                );
            }
        }
        self.weave(profile.len() as u32, sides + 1);
    }

    pub(super) fn fruit(&mut self, level: usize) {
        let (fruit, bunches) = (&self.species.fruit, &self.organs.fruit);
        if fruit.length < self.tolerance(level) * if level == 0 { 0.3 } else { 2.0 } {
            return;
        }
        let profile: &[(f32, f32)] = match fruit.kind {
            FruitKind::Cone => &[(0.0, 0.0), (0.15, 0.9), (0.55, 1.0), (1.0, 0.0)],
            FruitKind::Pod => &[(0.0, 0.0), (0.07, 1.0), (0.93, 1.0), (1.0, 0.0)],
            _ if fruit.length < self.tolerance(level) * 8.0 => {
                &[(0.0, 0.0), (0.28, 0.95), (0.72, 0.95), (1.0, 0.0)]
            }
            _ => &[
                (0.0, 0.0),
                (0.15, 0.72),
                (0.5, 1.0),
                (0.85, 0.72),
                (1.0, 0.0),
            ],
        };
        let sides = ((fruit.length * fruit.width / self.tolerance(level)) as u32).clamp(4, 8);
        let share = FRUIT_BUDGET[level] / (bunches.len().max(1) as f32 * fruit.bunch as f32);
        for organ in evenly(bunches, share.min(1.0)) {
            let (length, frame) = (fruit.length * organ.size, frame_of(organ));
            let (base, radius) = (
                organ.at + organ.heading * fruit.stalk,
                length * fruit.width / 2.0,
            );
            let (tissue, _) = self.tissue(organ, Part::Fruit, base);
            let profile: Vec<_> = profile
                .iter()
                .map(|&(along, width)| (along, width * radius))
                .collect();
            self.stalk(
                tissue,
                organ.at,
                base,
                (fruit.stalk * 0.015).max(radius * 0.1),
                level,
            );
            for index in 0..fruit.bunch {
                let around =
                    Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * f32::from(fruit.bunch > 1);
                let out = frame * Vec3::new(around.x, 0.0, around.y);
                let at = base + organ.heading * radius * 0.4 * index as f32 + out * radius * 0.6;
                self.lathe(
                    tissue,
                    at,
                    (organ.heading * 0.8 + out).normalize() * length,
                    &profile,
                    sides,
                    Region::FRUIT,
                );
            }
        }
    }
}
