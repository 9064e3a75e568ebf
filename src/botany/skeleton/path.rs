//! The path of one stem: how it curves, kinks, forks, rises, droops and is pruned.

use super::{Axis, Bud, Grower, Node};
use crate::botany::life::Stage;
use crate::botany::profile::envelope;
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3, Vec3Swizzles};
use libm::{acosf, powf};
use std::f32::consts::{PI, TAU};

/// How far along its path a stem, or a fork of it, has come.
#[derive(Clone, Copy)]
struct Tip {
    node: Node,
    segment: u32,
    dice: Dice,
    /// The bend per segment that takes back the angle of a fork.
    recovery: f32,
    owed_splits: f32,
}

impl Grower<'_> {
    /// Grows a bud into a stem and at most `forks - 1` forks.
    pub(super) fn extend(&mut self, bud: &Bud, forks: usize) {
        let mut axis = bud.axis.clone();
        let stem = &self.species.stems[axis.order];
        let first = Tip {
            node: bud.start,
            segment: 0,
            dice: axis.dice,
            recovery: 0.0,
            owed_splits: axis.dice.signed(6) * 0.45,
        };
        if axis.order > 0 && self.species.crown.prune > 0.0 {
            let kept = mix(
                1.0,
                self.share_inside_envelope(&axis, first),
                self.species.crown.prune,
            )
            .max(0.02);
            axis.length *= kept;
            axis.radius *= kept.sqrt();
            axis.vigour *= kept;
        }
        // A young trunk has only its first joints, so it gets finer ones that do not fork.
        let fine = (5.0 / (stem.segments as f32 * bud.grown))
            .ceil()
            .clamp(1.0, 400.0) as u32;
        let fine = if axis.order == 0 { fine } else { 1 };
        let step = 1.0 / ((stem.segments * fine) as f32 * bud.grown);
        let mut tips = vec![first];
        let mut next = 0;
        while let Some(mut tip) = tips.get(next).copied() {
            next += 1;
            let start = self.skeleton.nodes.len();
            self.skeleton.nodes.push(tip.node);
            loop {
                self.advance(&axis, &mut tip, step, fine);
                self.skeleton.nodes.push(tip.node);
                if tip.node.along >= axis.broken_at {
                    break;
                }
                if tip.segment % fine == 0 && tip.node.along + step * 0.3 < axis.broken_at {
                    let at_base =
                        axis.order == 0 && tip.segment == fine && self.species.bole.base_splits > 0;
                    tip.owed_splits += if at_base {
                        self.species.bole.base_splits as f32
                    } else {
                        stem.splits
                    };
                    let wanted = tip.owed_splits.round().max(0.0);
                    tip.owed_splits -= wanted;
                    let splits = (wanted as usize).min(forks - tips.len());
                    self.skeleton.thinned |= splits < wanted as usize;
                    if splits > 0 && self.stage != Stage::Log {
                        let left = (stem.segments * fine).saturating_sub(tip.segment);
                        let parent = tip;
                        let fork = |index| self.fork(&axis, &parent, index, splits + 1, left);
                        tips.extend((1..=splits).map(fork));
                        tip = fork(0);
                    }
                }
            }
            let dice = tips[next - 1].dice;
            self.skeleton.axes.push(Axis {
                nodes: start..self.skeleton.nodes.len(),
                dice,
                ..axis.clone()
            });
        }
    }

    /// Bends the tip and moves it on by one segment, which is `step` of the stem's length.
    fn advance(&self, axis: &Axis, tip: &mut Tip, step: f32, fine: u32) {
        let stem = &self.species.stems[axis.order];
        let segments = (stem.segments * fine) as f32;
        let dice = tip.dice.key(200 + u64::from(tip.segment));
        let mut frame = tip.node.frame;
        if stem.curve_variation < 0.0 {
            let pitch = Quat::from_rotation_x(-stem.curve_variation.to_radians());
            let unwound = if tip.segment == 0 {
                frame
            } else {
                frame * pitch.inverse()
            };
            frame = unwound * Quat::from_rotation_y(TAU / segments) * pitch;
        }
        if tip.segment > 0 {
            let curve = match stem.curve_back {
                0.0 => stem.curve,
                _ if (tip.segment as f32) < segments / 2.0 => stem.curve * 2.0,
                back => back * 2.0,
            };
            let bend =
                ((curve + stem.curve_variation.max(0.0) * dice.signed(0)) / segments).to_radians();
            // Each kink takes back most of the last, so that a gnarled stem zigzags but keeps its way.
            let last =
                tip.dice.key(199 + u64::from(tip.segment)).offset(1) * f32::from(tip.segment > 1);
            let kink = (dice.offset(1) - last * 0.7)
                * stem.gnarl.to_radians()
                * (1.0 + 0.5 * self.senescence)
                / powf(fine as f32, 0.3);
            frame *= Quat::from_xyzw(kink.x * 0.5, 0.0, kink.z * 0.5, 1.0)
                * Quat::from_rotation_x(bend + tip.recovery);
            frame = frame.normalize();
        }
        let heading = frame * Vec3::Y;
        let sag = stem.droop * 2.0 * (tip.node.along + step * 0.5).min(1.0);
        if (stem.rise != 0.0 || sag != 0.0)
            && heading.y.abs() < 0.9999
            && (tip.segment > 0 || segments == 1.0)
        {
            let declination = acosf(heading.y);
            let sideways = heading.cross(Vec3::Y);
            let pull = (stem.rise * declination - sag * 1.5) * sideways.length() / segments;
            frame = Quat::from_axis_angle(
                sideways.normalize(),
                pull.clamp(declination - PI, declination),
            ) * frame;
        }
        let along = if tip.node.along + step > axis.broken_at - 1e-4 {
            axis.broken_at
        } else {
            tip.node.along + step
        };
        let mut at = tip.node.at + frame * Vec3::Y * (along - tip.node.along) * axis.length;
        // Stems that reach the ground trail along it.
        at.y = at.y.max((self.height * 0.02).min(tip.node.at.y));
        tip.node = Node {
            at,
            frame,
            along,
            slimming: powf(tip.node.share, 0.3),
            share: tip.node.share,
        };
        tip.segment += 1;
    }

    fn fork(
        &self,
        axis: &Axis,
        parent: &Tip,
        index: usize,
        count: usize,
        segments_left: u32,
    ) -> Tip {
        let stem = &self.species.stems[axis.order];
        let joint = parent.dice.key(300 + u64::from(parent.segment));
        let dice = joint.key(index as u64);
        let declination = acosf((parent.node.frame * Vec3::Y).y.clamp(-1.0, 1.0));
        let opening = (stem.split_angle + stem.split_angle_variation * dice.signed(0))
            .max(0.0)
            .to_radians();
        let angle = (opening - declination).max(0.0);
        // Upright stems fork all round; leaning ones fan out sideways.
        let frame = if declination < 0.3 {
            let around =
                TAU * (joint.unit(1) + (index as f32 + 0.2 * dice.signed(2)) / count as f32);
            parent.node.frame
                * Quat::from_rotation_y(around)
                * Quat::from_rotation_x(angle.max(opening * 0.5))
        } else {
            let fan = 20.0
                + 0.75
                    * (30.0 + (declination.to_degrees() - 90.0).abs())
                    * dice.unit(3)
                    * dice.unit(3);
            let side = index as f32 / (count - 1) as f32 * 2.0 - 1.0;
            Quat::from_rotation_y(side * fan.to_radians())
                * parent.node.frame
                * Quat::from_rotation_x(angle)
        };
        Tip {
            node: Node {
                frame,
                share: parent.node.share / count as f32,
                ..parent.node
            },
            dice,
            recovery: parent.recovery - angle / segments_left.max(1) as f32,
            owed_splits: parent.owed_splits + 0.3 * dice.signed(4),
            ..*parent
        }
    }

    fn share_inside_envelope(&self, axis: &Axis, mut tip: Tip) -> f32 {
        let crown = &self.species.crown;
        let margin = |at: Vec3| {
            let depth = (self.height - at.y)
                / (self.height * (1.0 - self.crown_base * self.species.stems[0].length).max(0.01));
            let above = (at.y - self.height).max(0.0);
            crown.envelope_width * self.height * envelope(crown, depth)
                - at.xz().length()
                - above * 4.0
        };
        let step = 1.0 / self.species.stems[axis.order].segments as f32;
        while tip.node.along < axis.broken_at {
            let before = tip.node;
            self.advance(axis, &mut tip, step, 1);
            if margin(tip.node.at) < 0.0 {
                let inside = (1..8)
                    .take_while(|&i| margin(before.at.lerp(tip.node.at, i as f32 / 8.0)) >= 0.0)
                    .count();
                return mix(before.along, tip.node.along, inside as f32 / 8.0);
            }
        }
        1.0
    }
}
