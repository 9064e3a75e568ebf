//! Leaves and sprays as bent, folded strips. A coarser level keeps fewer and enlarges them until
//! the crown hides as much of the sky as before.

use super::{LEVELS, Mesher, Part, Tissue, evenly};
use crate::botany::organs::Organ;
use crate::botany::paint::Region;
use crate::botany::sketch::outline;
use crate::botany::species::LeafKind;
use crate::curve::mix;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The most cards in each level of a tree.
const CARD_BUDGET: [f32; LEVELS] = [f32::MAX, 1100.0, 420.0];
/// About the most triangles that are spent on bending them.
const BEND_BUDGET: [f32; LEVELS] = [9000.0, 1400.0, 450.0];
/// How far a card's normals lean toward the open sky, so that a crown is lit as masses of leaves.
const SPRAY_ROUNDING: f32 = 0.55;
const LEAF_ROUNDING: f32 = 0.2;

impl Mesher<'_> {
    pub(super) fn leaves(&mut self, level: usize) {
        let (leaves, foliage) = (&self.organs.leaves, &self.species.foliage);
        let few = [1.0, 0.7, 0.45][level] * leaves.len() as f32;
        let share = ((CARD_BUDGET[level]
            * if self.species.about.height < 8.0 {
                0.62
            } else {
                1.0
            })
        .min(few.max(60.0))
            / leaves.len().max(1) as f32)
            .min(1.0);
        let scale = if share < 1.0 {
            self.matching_scale(share)
        } else {
            1.0
        };
        let each = BEND_BUDGET[level] / (leaves.len() as f32 * share).max(1.0);
        let (tolerance, length) = (self.tolerance(level), self.sketch.top * scale);
        let crease = self.sketch.half_width * (foliage.fold.abs().to_radians() + foliage.thickness);
        let halves = if crease > tolerance * 0.7 && (level == 0 || each >= 6.0) {
            2
        } else {
            1
        };
        let most_rows = (each / (2.0 * halves as f32)).clamp(1.0, 10.0);
        for leaf in evenly(leaves, share) {
            let bow = length * leaf.size * foliage.arch.abs().to_radians();
            let rows = (bow / tolerance * 0.3).sqrt().clamp(1.0, most_rows) as u32;
            let fleshy = foliage.thickness > 0.0 && halves == 2 && foliage.spray == 0.0;
            self.strip(
                leaf,
                scale,
                if fleshy { most_rows as u32 } else { rows },
                halves,
                fleshy,
            );
        }
    }

    /// The enlargement at which `share` of the cards cover what all of them did, seen from two sides.
    fn matching_scale(&mut self, share: f32) -> f32 {
        let target = self.full_cover.unwrap_or_else(|| self.cover(1.0, 1.0));
        self.full_cover = Some(target);
        let mut scale = libm::powf(share, -0.45);
        for _ in 0..2 {
            scale *= libm::powf(target / self.cover(share, scale).max(1e-9), 0.8).clamp(0.7, 1.4);
        }
        scale.clamp(1.0, 1.2 / share.sqrt())
    }

    /// Drops a few points of every card on a grid, and adds up the cells' chances of being hidden.
    fn cover(&self, share: f32, scale: f32) -> f32 {
        const SIDE: usize = 30;
        let (sketch, cell) = (self.sketch, self.size * 1.3 / SIDE as f32);
        let mut clear = [[1.0f32; SIDE * SIDE]; 2];
        for leaf in evenly(&self.organs.leaves, share) {
            let size = leaf.size * scale;
            let (along, across) = (
                leaf.heading * sketch.top * size,
                leaf.heading.cross(leaf.face) * sketch.half_width * 2.0 * size,
            );
            let corner = leaf.at
                + along * (0.5 / scale - 0.5) * f32::from(self.species.foliage.spray > 0.0)
                - across / 2.0;
            let steps =
                [along, across].map(|side| (side.length() / cell * 1.3 + 1.0).min(12.0) as u32);
            let area = along.cross(across).abs() * sketch.opacity
                / (cell * cell * (steps[0] * steps[1]) as f32);
            let passed = (1.0 - area).max(Vec3::ZERO);
            let (along, across) = (
                along / (cell * steps[0] as f32),
                across / (cell * steps[1] as f32),
            );
            let first = corner / cell
                + (along + across) / 2.0
                + Vec3::new(SIDE as f32 / 2.0, 3.0, SIDE as f32 / 2.0);
            for i in 0..steps[0] {
                for j in 0..steps[1] {
                    let at = (first + along * i as f32 + across * j as f32)
                        .clamp(Vec3::ZERO, Vec3::splat(SIDE as f32 - 1.0))
                        .as_ivec3();
                    clear[0][at.y as usize * SIDE + at.x as usize] *= passed.z;
                    clear[1][at.y as usize * SIDE + at.z as usize] *= passed.x;
                }
            }
        }
        clear.as_flattened().iter().map(|clear| 1.0 - clear).sum()
    }

    fn strip(&mut self, leaf: &Organ, scale: f32, rows: u32, halves: u32, fleshy: bool) {
        let (species, sketch) = (self.species, self.sketch);
        let (foliage, size) = (&species.foliage, leaf.size * scale);
        let is_spray = foliage.spray > 0.0;
        let (length, half_width) = (
            (sketch.top - sketch.bottom) * size,
            sketch.half_width * size,
        );
        let middle = leaf.at + leaf.heading * sketch.top * leaf.size * 0.5;
        let (tissue, toward_light) = self.tissue(
            leaf,
            if is_spray && !self.organs.sprigs {
                Part::Spray
            } else {
                Part::Leaf
            },
            middle,
        );
        let region = if self.organs.sprigs {
            Region::SPRIG
        } else {
            Region::LEAF
        };
        let rounding = if is_spray {
            SPRAY_ROUNDING
        } else {
            LEAF_ROUNDING
        };
        let fold = if halves == 2 {
            Vec2::from_angle(foliage.fold.to_radians())
        } else {
            Vec2::new(1.0 - 0.3 * (foliage.fold / 75.0).abs(), 0.0)
        };
        // A leaf bends toward the ground, or back from its face if it stands straight up.
        let (mut heading, mut face) = (leaf.heading, leaf.face);
        let hinge = (Vec3::Y + face * 0.2)
            .cross(heading)
            .normalize_or(face.cross(heading));
        let arch = foliage.arch.to_radians()
            * mix(0.7, 1.2, leaf.dice.unit(22))
            * mix(0.55, 1.0, heading.xz().length());
        let bend = glam::Quat::from_axis_angle(hinge, arch / rows as f32 / 2.0);
        // An enlarged card grows about its middle; a single leaf stays on its stalk.
        let mut at = leaf.at
            + heading
                * (sketch.bottom * size
                    - if is_spray {
                        sketch.top * (size - leaf.size) * 0.5
                    } else {
                        0.0
                    });
        let floor = leaf.at.y.min(self.size * 0.01);
        let mut spine = [(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO); 11];
        for joint in &mut spine[..=rows as usize] {
            *joint = (at.with_y(at.y.max(floor)), heading.cross(face), face);
            (heading, face) = (bend * heading, bend * face);
            at += heading * length / rows as f32;
            (heading, face) = (bend * heading, bend * face);
        }
        for underside in [false, true].into_iter().take(1 + usize::from(fleshy)) {
            for (row, &(at, across, face)) in spine[..=rows as usize].iter().enumerate() {
                let along = row as f32 / rows as f32;
                let blade = (along * (1.0 + species.leaf.stalk) - species.leaf.stalk).max(0.0);
                // A fleshy leaf's two skins meet at its margin, so the mesh follows the outline.
                let width = if fleshy && species.leaf.kind == LeafKind::Blade {
                    outline(&species.leaf, blade.max(0.08)) * 0.94
                } else {
                    1.0
                };
                let tissue = Tissue {
                    tip: along * (1.0 - foliage.thickness * 4.0).max(0.0),
                    sky: tissue.sky * mix(0.75, 1.1, along).min(1.0 / tissue.sky),
                    ..tissue
                };
                for column in 0..=halves {
                    let side = (column * 2) as f32 / halves as f32 - 1.0;
                    let keel = if underside {
                        (1.0 - side.abs()) * foliage.thickness * 2.0
                    } else {
                        0.0
                    };
                    let offset = (across * side * fold.x + face * (side.abs() * fold.y - keel))
                        * half_width
                        * width;
                    let normal = if underside {
                        across * side - face
                    } else {
                        face - across * side * (fold.y - 0.15 * f32::from(is_spray))
                    };
                    let normal = if is_spray && normal.dot(toward_light) < 0.0 {
                        -normal
                    } else {
                        normal
                    };
                    self.vertex(
                        tissue,
                        at + offset,
                        normal.lerp(toward_light, rounding),
                        region.uv(0.5 + side * width * 0.5, along),
                    );
                }
            }
            self.weave(rows + 1, halves + 1);
        }
    }
}
