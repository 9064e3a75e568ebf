//! Grows a preset by EZ-Tree's rules, only to measure it.
//!
//! A gnarled preset's size differs widely from seed to seed. So the random numbers are drawn in the same
//! order as there, level by level, and the size is that of the very tree that the user saved.

use super::preset::{Level, Preset, Trellis, Version};
use crate::curve::mix;
use crate::exchange::size::{Bounds, Size};
use glam::{Quat, Vec3};
use std::collections::VecDeque;
use std::f32::consts::{PI, TAU};

/// Its lengths have no unit; this makes its presets as tall as the trees that they are named for.
pub const UNIT_M: f32 = 0.25;
/// The most sections and leaves that are grown. Its editor's sliders stay below this.
const MOST_PIECES: f32 = 1e6;
/// Bending grows as a branch thins, and must stay finite at a point.
const THINNEST: f32 = 1e-6;
/// The old format's leaf cards are this much longer than they are wide; later ones are square.
const OLD_CARD_LENGTH: f32 = 1.5;

pub fn size(preset: &Preset) -> Size {
    let trunk = preset.levels[0];
    let foot = Joint {
        at: Vec3::ZERO,
        turn: Quat::IDENTITY,
        radius: trunk.radius,
    };
    let mut tree = Tree {
        preset,
        levels: affordable_levels(preset),
        random: Random::new(preset.seed),
        waiting: VecDeque::from([Branch {
            level: 0,
            base: foot,
            length: trunk.length,
            sections: trunk.sections,
        }]),
        bounds: Bounds::default(),
    };
    while let Some(branch) = tree.waiting.pop_front() {
        tree.grow(&branch);
    }
    tree.bounds.size(UNIT_M)
}

/// The levels, with fewer children if there are too many to grow. By then more hardly change the outline.
fn affordable_levels(preset: &Preset) -> Vec<Level> {
    let mut levels = preset.levels.clone();
    let most_sections = levels.iter().map(|level| level.sections).max().unwrap_or(1);
    let pieces_each = (most_sections + preset.leaves.count) as f32;
    let last = levels.len() - 1;
    loop {
        let bearing = &mut levels[..last];
        let branches: f32 = bearing
            .iter()
            .map(|level| level.children as f32 + 1.0)
            .product();
        match bearing.iter_mut().max_by_key(|level| level.children) {
            Some(busiest) if branches * pieces_each > MOST_PIECES => busiest.children /= 2,
            _ => break,
        }
    }
    levels
}

/// Marsaglia's pair of multiply-with-carry generators, on signed words as in JavaScript.
struct Random {
    high: i32,
    low: i32,
}

impl Random {
    fn new(seed: f64) -> Self {
        let wrapped = |number: f64| number as i64 as i32;
        Self {
            high: wrapped(987_654_321.0 - seed),
            low: wrapped(123_456_789.0 + seed),
        }
    }

    /// From 0 to 1.
    fn unit(&mut self) -> f32 {
        let step = |word: i32, factor: i32| {
            (word & 0xffff)
                .wrapping_mul(factor)
                .wrapping_add(word >> 16)
        };
        self.high = step(self.high, 36_969);
        self.low = step(self.low, 18_000);
        let bits = ((self.high as u32) << 16) | (self.low as u32 & 0xffff);
        bits as f32 / u32::MAX as f32
    }

    /// From -1 to 1.
    fn signed(&mut self) -> f32 {
        self.unit() * 2.0 - 1.0
    }

    fn shuffle(&mut self, items: &mut [u32]) {
        for last in (1..items.len()).rev() {
            let other = (self.unit() * (last + 1) as f32) as usize;
            items.swap(last, other.min(last));
        }
    }
}

/// A place on a branch, which runs on along the Y of `turn`.
#[derive(Clone, Copy)]
struct Joint {
    at: Vec3,
    turn: Quat,
    radius: f32,
}

struct Branch {
    level: usize,
    base: Joint,
    length: f32,
    sections: u32,
}

/// How the side branches or the leaves of one branch stand on it.
struct Spread {
    start: f32,
    angle: f32,
    /// Where around the branch the first one stands, in whole turns.
    offset: f32,
    /// Each one's place in the round.
    places: Vec<u32>,
}

struct Tree<'a> {
    preset: &'a Preset,
    levels: Vec<Level>,
    random: Random,
    waiting: VecDeque<Branch>,
    bounds: Bounds,
}

impl Tree<'_> {
    fn grow(&mut self, branch: &Branch) {
        let joints = self.joints(branch);
        match self.levels.get(branch.level + 1).copied() {
            Some(next) => self.bear_branches(branch, &joints, next),
            None => self.bear_leaves(&joints),
        }
    }

    fn joints(&mut self, branch: &Branch) -> Vec<Joint> {
        let preset = self.preset;
        let level = self.levels[branch.level];
        let ends_in_a_point = preset.is_evergreen && preset.version != Version::Old;
        let taper = if ends_in_a_point { 1.0 } else { level.taper };
        let sections = branch.sections as f32;
        let mut joints = Vec::new();
        let mut joint = branch.base;
        for index in 0..=branch.sections {
            joint.radius =
                (branch.base.radius * (1.0 - taper * index as f32 / sections)).max(THINNEST);
            joints.push(joint);
            self.bounds
                .include(joint.at, Vec3::new(joint.radius, 0.0, joint.radius));

            joint.at += joint.turn * Vec3::Y * (branch.length / sections);
            let kink = level.gnarliness / joint.radius.sqrt().min(1.0);
            let about_x = Quat::from_rotation_x(kink * self.random.signed());
            let about_z = Quat::from_rotation_z(kink * self.random.signed());
            joint.turn = about_x * joint.turn * about_z * Quat::from_rotation_y(level.twist);
            joint.turn = bent_by_force(preset, joint);
            if let Some(trellis) = &preset.trellis {
                joint.turn = bent_by_trellis(trellis, joint);
            }
            joint.turn = joint.turn.normalize();
        }
        joints
    }

    fn bear_branches(&mut self, parent: &Branch, joints: &[Joint], next: Level) {
        let own = self.levels[parent.level];
        let level = parent.level + 1;
        let is_evergreen = self.preset.is_evergreen;
        // Only in the old format does a short branch bear short ones.
        let scale = if self.preset.version == Version::Old {
            parent.length / own.length
        } else {
            1.0
        };
        let full_length = next.length * scale;
        if !is_evergreen {
            let tip = joints[joints.len() - 1];
            self.waiting.push_back(Branch {
                level,
                base: tip,
                length: full_length,
                sections: parent.sections,
            });
        }
        let spread = self.spread(own.children, next.start, next.angle);
        for index in 0..own.children {
            let (seat, along) = self.seat(joints, &spread, index);
            let base = Joint {
                radius: seat.radius * next.radius,
                ..seat
            };
            let length = if is_evergreen {
                full_length * (1.0 - along)
            } else {
                full_length
            };
            self.waiting.push_back(Branch {
                level,
                base,
                length,
                sections: next.sections,
            });
        }
    }

    fn bear_leaves(&mut self, joints: &[Joint]) {
        let preset = self.preset;
        if !preset.is_evergreen {
            self.leaf(joints[joints.len() - 1]);
        }
        let spread = self.spread(
            preset.leaves.count,
            preset.leaves.start,
            preset.leaves.angle,
        );
        for index in 0..preset.leaves.count {
            let (seat, _) = self.seat(joints, &spread, index);
            self.leaf(seat);
        }
    }

    fn leaf(&mut self, seat: Joint) {
        let preset = self.preset;
        let width = preset.leaves.size * (1.0 + preset.leaves.size_variance * self.random.signed());
        let length = if preset.version == Version::Old {
            width * OLD_CARD_LENGTH
        } else {
            width
        };
        let mut across = (seat.turn * Vec3::X).abs();
        if preset.leaves.is_crossed {
            across = across.max((seat.turn * Vec3::Z).abs());
        }
        let reach = across * (width / 2.0);
        self.bounds.include(seat.at, reach);
        self.bounds
            .include(seat.at + seat.turn * Vec3::Y * length, reach);
    }

    fn spread(&mut self, count: u32, start: f32, angle: f32) -> Spread {
        let offset = self.random.unit();
        let mut places: Vec<u32> = (0..count).collect();
        if self.preset.version == Version::NumberedBark {
            self.random.shuffle(&mut places);
        }
        Spread {
            start,
            angle,
            offset,
            places,
        }
    }

    /// Where a side branch or a leaf starts out, and how far along its parent that is.
    fn seat(&mut self, joints: &[Joint], spread: &Spread, index: u32) -> (Joint, f32) {
        let count = spread.places.len() as f32;
        let mut share = self.random.unit();
        let mut place = spread.places[index as usize] as f32;
        if self.preset.version == Version::NumberedBark {
            // Each has its own stretch of the parent and its own slice of the round.
            share = (index as f32 + share) / count;
            place += self.random.signed() / 2.0;
        }
        let along = mix(spread.start, 1.0, share);
        let last = joints.len() - 1;
        let position = along * last as f32;
        let below = joints[(position as usize).min(last)];
        let above = joints[(position as usize + 1).min(last)];
        let between = position.fract();
        // EZ-Tree blends the two turns from the upper joint to the lower, unlike the two places.
        let parent_turn = above.turn.slerp(below.turn, between);
        let around = Quat::from_rotation_y(TAU * (spread.offset + place / count));
        let seat = Joint {
            at: below.at.lerp(above.at, between),
            turn: (parent_turn * around * Quat::from_rotation_x(spread.angle)).normalize(),
            radius: mix(below.radius, above.radius, between),
        };
        (seat, along)
    }
}

fn bent_by_force(preset: &Preset, joint: Joint) -> Quat {
    let step = preset.force_strength / joint.radius;
    if preset.version != Version::NumberedBark {
        return turned_toward(joint.turn, preset.force_direction, step);
    }
    let heading = joint.turn * Vec3::Y;
    let wanted = preset.force_direction.normalize_or_zero();
    let axis = heading.cross(wanted);
    let sine = axis.length();
    if sine < 1e-6 {
        return joint.turn;
    }
    let gap = libm::atan2f(sine, heading.dot(wanted));
    Quat::from_axis_angle(axis / sine, step.min(gap).max(-gap)) * joint.turn
}

fn bent_by_trellis(trellis: &Trellis, joint: Joint) -> Quat {
    let corner = trellis.foot - Vec3::X * (trellis.width / 2.0);
    let far_corner = Vec3::new(trellis.width, trellis.height, 0.0);
    let from_corner = joint.at - corner;
    let on_plane = from_corner.clamp(Vec3::ZERO, far_corner);
    let crossing = ((on_plane / trellis.spacing).round() * trellis.spacing).min(far_corner);
    let to_rail = on_plane.with_y(crossing.y) - from_corner;
    let to_post = on_plane.with_x(crossing.x) - from_corner;
    let to_bar = if to_rail.length() < to_post.length() {
        to_rail
    } else {
        to_post
    };
    let distance = to_bar.length();
    if !(1e-3..=trellis.reach).contains(&distance) {
        return joint.turn;
    }
    let pull = 1.0 - libm::powf(distance / trellis.reach, trellis.falloff);
    turned_toward(
        joint.turn,
        to_bar / distance,
        trellis.strength * pull / joint.radius,
    )
}

/// Turns by at most `step` toward the frame that points along `direction`, undoing twist as well as lean.
/// A negative step turns away, without limit.
fn turned_toward(turn: Quat, direction: Vec3, step: f32) -> Quat {
    // The direction's length counts too: a short one leans the frame less.
    let goal = if direction.y + 1.0 < f32::EPSILON {
        Quat::from_rotation_z(PI)
    } else {
        Quat::from_xyzw(direction.z, 0.0, -direction.x, direction.y + 1.0).normalize()
    };
    let difference = turn.conjugate() * goal;
    let axis = difference.xyz() * difference.w.signum();
    let sine = axis.length();
    if sine < 1e-6 {
        return turn;
    }
    let gap = 2.0 * libm::atan2f(sine, difference.w.abs());
    turn * Quat::from_axis_angle(axis / sine, step.min(gap))
}
