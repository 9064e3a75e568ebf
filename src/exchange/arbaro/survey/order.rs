//! Arbaro's rules for the stems of one level: how they bend, fork and are pruned, and where they
//! bear side stems and leaves.

use super::bounds::Bounds;
use super::shoot::{Bud, Insertion, Segment, Shoot, about_x, about_y, declination, next_turn};
use crate::curve::mix;
use crate::exchange::arbaro::params::{Envelope, Level, Params};
use glam::{Quat, Vec3, Vec3Swizzles};
use libm::{sinf, tanf};
use std::f32::consts::{PI, TAU};

/// About the most stems that are traced on one level of one plant.
pub const STEM_SAMPLE: u32 = 1000;
/// The most leaves that are traced on one stem.
const LEAF_SAMPLE: f32 = 8.0;
/// Where a coil is measured, as shares of a turn.
const COIL_SAMPLES: [f32; 3] = [0.25, 0.5, 0.75];
/// Where a fan of leaves is measured, from one edge to the other.
const FAN_SAMPLES: [f32; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
/// A pruned stem loses its length in this many steps.
const PRUNING_STEPS: u32 = 15;
/// How far a side stem strays from its place, as a share of the gap between two.
const INSERTION_JITTER: f32 = 0.25;
/// How much shorter the side stems at the tip of a limb or branch are than those at its base.
const SHORTENING_TO_TIP: f32 = 0.6;

const INSERTIONS_KEY: u64 = 10;
/// The number of the fork is added to this.
const SEGMENT_KEY: u64 = 100;

pub struct Order<'a> {
    params: &'a Params,
    /// 0 for trunks.
    depth: usize,
    own: Level,
    next: Level,
    envelope: Envelope,
    /// How strongly its stems turn upward.
    attraction: f32,
    /// The roll for the length of a single trunk's limbs.
    limb_roll: f32,
}

impl<'a> Order<'a> {
    pub fn new(params: &'a Params, depth: usize, limb_roll: f32) -> Self {
        let attraction = if depth > 1 {
            params.get("attractionup")
        } else {
            0.0
        };
        Self {
            params,
            depth,
            own: params.level(depth),
            next: params.level(depth + 1),
            envelope: params.envelope(),
            attraction,
            limb_roll,
        }
    }

    fn is_trunk(&self) -> bool {
        self.depth == 0
    }

    pub fn grow(&self, bud: Bud, most_forks: usize) -> Shoot {
        let segments = self.segments(&bud.insertion, most_forks);
        let drawn_length = if !self.is_trunk() && self.params.is_pruned() {
            self.pruned_length(&bud, &segments)
        } else {
            bud.length
        };
        let prune_ratio = self.params.get("pruneratio").clamp(0.0, 1.0);
        let length = mix(bud.length, drawn_length, prune_ratio);
        let side_stems = (self.next.branches * self.vigour(&bud, length)) as u32;
        Shoot {
            insertion: bud.insertion,
            segments,
            drawn_length,
            length,
            side_stems: side_stems.min(STEM_SAMPLE) as f32,
        }
    }

    /// Weber and Penn's share of the full number of side stems that a stem bears.
    fn vigour(&self, bud: &Bud, length: f32) -> f32 {
        match self.depth {
            0 => 1.0,
            1 => 0.2 + 0.8 * length / bud.full_length,
            _ => 1.0 - 0.5 * bud.insertion.along,
        }
    }

    /// The segments of a stem and then of each of its forks.
    fn segments(&self, insertion: &Insertion, most_forks: usize) -> Vec<Segment> {
        let base_splits = if self.is_trunk() {
            self.params.get("0basesplits").floor()
        } else {
            0.0
        };
        let mut owed_splits = if self.is_trunk() {
            0.5
        } else {
            insertion.dice.unit(5)
        };
        let mut forks_left = most_forks;
        let mut segments = Vec::new();
        let mut waiting = vec![Segment {
            from: Vec3::ZERO,
            to: insertion.frame * Vec3::Y / self.own.segments as f32,
            frame: insertion.frame,
            index: 0,
            share: 1.0,
            recovery: 0.0,
            dice: insertion.dice.key(SEGMENT_KEY),
        }];
        while let Some(segment) = waiting.pop() {
            segments.push(segment);
            if self.is_tip(&segment) {
                continue;
            }
            let at_base = segment.index == 0 && base_splits > 0.0;
            owed_splits += if at_base {
                base_splits
            } else {
                self.own.splits
            };
            let forks = (owed_splits as usize).min(forks_left);
            owed_splits = owed_splits.fract();
            forks_left -= forks;
            for fork in (0..=forks).rev() {
                waiting.push(self.advanced(self.forked(segment, fork, forks, at_base)));
            }
        }
        segments
    }

    fn is_tip(&self, segment: &Segment) -> bool {
        segment.index + 1 == self.own.segments
    }

    /// The end of `segment` as the start of one of its `forks`. Fork 0 is the stem itself.
    fn forked(&self, segment: Segment, fork: usize, forks: usize, at_base: bool) -> Segment {
        let level = &self.own;
        let dice = segment.dice.key(SEGMENT_KEY + fork as u64);
        if forks == 0 {
            return Segment { dice, ..segment };
        }
        let lean = declination(segment.frame).to_degrees();
        let split_angle = level.split_angle + level.split_angle_variation * dice.signed(0);
        let opening = (split_angle - lean).max(0.0);
        let spread = if at_base {
            let even_spread = 360.0 * fork as f32 / (forks + 1) as f32;
            even_spread + level.split_angle_variation * dice.signed(1)
        } else {
            let side = dice.signed(2);
            fork_spread(lean, dice.unit(1)).copysign(side)
        };
        // The stem itself does not open, but it bends back as if it had.
        let frame = if fork == 0 {
            segment.frame
        } else {
            about_y(spread) * segment.frame * about_x(opening)
        };
        let joints_left = level.segments - segment.index - 1;
        Segment {
            frame,
            share: segment.share / (forks + 1) as f32,
            recovery: segment.recovery - opening / joints_left as f32,
            dice,
            ..segment
        }
    }

    /// The segment that follows `segment`.
    fn advanced(&self, segment: Segment) -> Segment {
        let level = &self.own;
        let index = segment.index + 1;
        let count = level.segments as f32;
        let curve = if level.curve_back == 0.0 {
            level.curve
        } else if index * 2 < level.segments {
            level.curve * 2.0
        } else {
            level.curve_back * 2.0
        };
        let bend = about_x(curve / count + segment.recovery);
        let wander_plane = about_y(360.0 * segment.dice.unit(3));
        let wander_angle = level.curve_variation * segment.dice.signed(4) / count;
        let wander = wander_plane * about_x(wander_angle) * wander_plane.inverse();
        let mut frame = (segment.frame * bend * wander).normalize();
        if let Some(hinge) = (frame * Vec3::Y).cross(Vec3::Y).try_normalize() {
            let lean = declination(frame);
            let rise = self.attraction * lean * sinf(lean) / count;
            frame = Quat::from_axis_angle(hinge, rise) * frame;
        }
        Segment {
            from: segment.to,
            to: segment.to + frame * Vec3::Y / count,
            frame,
            index,
            ..segment
        }
    }

    /// The greatest length at which every joint is inside the envelope.
    fn pruned_length(&self, bud: &Bud, segments: &[Segment]) -> f32 {
        let scale = self.params.scale();
        let crown_depth = 1.0 - self.params.bare_share();
        let fits = |length: &f32| {
            segments.iter().all(|segment| {
                let joint = (bud.insertion.at + segment.to * *length) / scale;
                let radius = self.envelope.width * self.envelope.at((1.0 - joint.y) / crown_depth);
                joint.xz().length() < radius
            })
        };
        let mut lengths = (1..=PRUNING_STEPS)
            .rev()
            .map(|step| bud.length * step as f32 / PRUNING_STEPS as f32);
        lengths.find(fits).unwrap_or(0.0)
    }

    /// About `count` insertions along a shoot, which keep to the first `spacing` of each of its
    /// segments.
    fn insertions(&self, shoot: &Shoot, count: f32, spacing: f32) -> Vec<Insertion> {
        let level = &self.next;
        let segments = self.own.segments as f32;
        let bare = if self.is_trunk() {
            self.params.bare_share()
        } else {
            0.0
        };
        let mut owed = if self.is_trunk() {
            0.5
        } else {
            shoot.insertion.dice.unit(6)
        };
        let mut turn = 0.0;
        let mut insertions = Vec::new();
        for segment in &shoot.segments {
            let bare_part = (bare * segments - segment.index as f32).clamp(0.0, 1.0);
            owed += count * segment.share * (1.0 - bare_part) / (segments * (1.0 - bare));
            let here = owed as u64;
            owed = owed.fract();
            for index in 0..here {
                let dice = segment.dice.key(INSERTIONS_KEY).key(index);
                let jitter = INSERTION_JITTER * dice.signed(1);
                let place = (index as f32 + 0.5 + jitter) / here as f32;
                let along_segment = mix(bare_part, 1.0, place * spacing);
                let along = (segment.index as f32 + along_segment) / segments;
                let deviation = if level.down_variation < 0.0 {
                    1.0 - 2.0 * (1.0 - along) / (1.0 - bare)
                } else {
                    dice.signed(2)
                };
                let down = level.down + level.down_variation * deviation;
                turn = next_turn(level, turn, dice);
                insertions.push(Insertion {
                    at: shoot.place(segment.from.lerp(segment.to, along_segment)),
                    frame: segment.frame * about_y(turn) * about_x(down),
                    along,
                    dice,
                });
            }
        }
        insertions
    }

    /// The share `kept` of a shoot's side stems.
    pub fn buds(&self, shoot: &Shoot, kept: f32) -> Vec<Bud> {
        let is_the_only_stem = self.is_trunk() && self.own.branches <= 1.0;
        let length_roll = if is_the_only_stem {
            self.limb_roll
        } else {
            shoot.insertion.dice.signed(7)
        };
        let ratio = self.next.length + self.next.length_variation * length_roll;
        let bud = |insertion: Insertion| {
            let room = if self.is_trunk() {
                shoot.length * self.params.limb_share(shoot.length, insertion.along)
            } else {
                shoot.length - SHORTENING_TO_TIP * insertion.along * shoot.drawn_length
            };
            Bud {
                insertion,
                full_length: shoot.length * ratio,
                length: room * ratio,
            }
        };
        self.insertions(shoot, shoot.side_stems * kept, self.next.spacing.min(1.0))
            .into_iter()
            .map(bud)
            .collect()
    }

    pub fn include_wood(&self, shoot: &Shoot, bounds: &mut Bounds) {
        let coil_radius = tanf(self.own.coil.to_radians()) / (TAU * self.own.segments as f32);
        for segment in &shoot.segments {
            bounds.include(shoot.place(segment.to));
            if coil_radius > 0.0 {
                for share in COIL_SAMPLES {
                    let on_circle = Quat::from_rotation_y(TAU * share) * Vec3::X - Vec3::X;
                    let offset = segment.frame * on_circle * coil_radius;
                    bounds.include(shoot.place(segment.from.lerp(segment.to, share) + offset));
                }
            }
        }
    }

    pub fn include_leaves(&self, shoot: &Shoot, bounds: &mut Bounds) {
        // A trunk bears none.
        let count = if self.is_trunk() {
            0.0
        } else {
            self.params.get("leaves")
        };
        let with_stalk = (1.0 + self.params.get("leafstemlen")).max(0.0);
        let leaf = Vec3::Y * self.params.leaf_length() * with_stalk;
        if count >= 0.0 {
            for insertion in self.insertions(shoot, count.min(LEAF_SAMPLE), 1.0) {
                bounds.include(insertion.at + insertion.frame * leaf);
            }
            return;
        }
        // A negative count is a fan at each tip.
        let half_spread =
            (self.next.rotate.to_radians().abs() / 2.0).min(PI) * (1.0 - 1.0 / (-count).max(1.0));
        for tip in shoot.segments.iter().filter(|segment| self.is_tip(segment)) {
            for side in FAN_SAMPLES {
                let frame =
                    tip.frame * Quat::from_rotation_z(half_spread * side) * about_x(self.next.down);
                bounds.include(shoot.place(tip.to) + frame * leaf);
            }
        }
    }
}

/// Weber and Penn's turn of a fork about the vertical, for a stem at `lean` from upright. Both are
/// in degrees, and `roll` is from 0 to 1.
fn fork_spread(lean: f32, roll: f32) -> f32 {
    20.0 + 0.75 * (30.0 + (lean - 90.0).abs()) * roll * roll
}
