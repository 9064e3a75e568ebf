//! Grows a preset by EZ-Tree's rules, only to measure it.
//!
//! A gnarled preset's size differs widely from seed to seed. So the random numbers are drawn in the
//! same order as there, level by level, and the size is that of the very tree that the user saved.

use super::forces::{Joint, bent_by_force, bent_by_trellis};
use super::preset::{Level, Preset, Version};
use super::random::Random;
use crate::curve::mix;
use crate::exchange::size::{Bounds, Size};
use glam::{Quat, Vec3};
use std::collections::VecDeque;
use std::f32::consts::TAU;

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
        frame: Quat::IDENTITY,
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

/// The levels, with fewer children if there are too many to grow. By then more hardly change the
/// outline.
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

struct Branch {
    level: usize,
    base: Joint,
    length: f32,
    sections: u32,
}

/// How the side branches or the leaves of one branch stand on it.
struct Arrangement {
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

            joint.at += joint.frame * Vec3::Y * (branch.length / sections);
            let kink = level.gnarliness / joint.radius.sqrt().min(1.0);
            let about_x = Quat::from_rotation_x(kink * self.random.signed());
            let about_z = Quat::from_rotation_z(kink * self.random.signed());
            joint.frame = about_x * joint.frame * about_z * Quat::from_rotation_y(level.twist);
            joint.frame = bent_by_force(preset, joint);
            if let Some(trellis) = &preset.trellis {
                joint.frame = bent_by_trellis(trellis, joint);
            }
            joint.frame = joint.frame.normalize();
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
        let arrangement = self.arrangement(own.children, next.start, next.angle);
        for index in 0..own.children {
            let (insertion, along) = self.insertion(joints, &arrangement, index);
            let base = Joint {
                radius: insertion.radius * next.radius,
                ..insertion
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
        let arrangement = self.arrangement(
            preset.leaves.count,
            preset.leaves.start,
            preset.leaves.angle,
        );
        for index in 0..preset.leaves.count {
            let (insertion, _) = self.insertion(joints, &arrangement, index);
            self.leaf(insertion);
        }
    }

    fn leaf(&mut self, insertion: Joint) {
        let preset = self.preset;
        let width = preset.leaves.size * (1.0 + preset.leaves.size_variance * self.random.signed());
        let length = if preset.version == Version::Old {
            width * OLD_CARD_LENGTH
        } else {
            width
        };
        let mut across = (insertion.frame * Vec3::X).abs();
        if preset.leaves.is_crossed {
            across = across.max((insertion.frame * Vec3::Z).abs());
        }
        let reach = across * (width / 2.0);
        self.bounds.include(insertion.at, reach);
        self.bounds
            .include(insertion.at + insertion.frame * Vec3::Y * length, reach);
    }

    fn arrangement(&mut self, count: u32, start: f32, angle: f32) -> Arrangement {
        let offset = self.random.unit();
        let mut places: Vec<u32> = (0..count).collect();
        if self.preset.version == Version::NumberedBark {
            self.random.shuffle(&mut places);
        }
        Arrangement {
            start,
            angle,
            offset,
            places,
        }
    }

    /// Where a side branch or a leaf starts out, and how far along its parent that is.
    fn insertion(
        &mut self,
        joints: &[Joint],
        arrangement: &Arrangement,
        index: u32,
    ) -> (Joint, f32) {
        let count = arrangement.places.len() as f32;
        let mut share = self.random.unit();
        let mut place = arrangement.places[index as usize] as f32;
        if self.preset.version == Version::NumberedBark {
            // Each has its own stretch of the parent and its own slice of the round.
            share = (index as f32 + share) / count;
            place += self.random.signed() / 2.0;
        }
        let along = mix(arrangement.start, 1.0, share);
        let last = joints.len() - 1;
        let position = along * last as f32;
        let below = joints[(position as usize).min(last)];
        let above = joints[(position as usize + 1).min(last)];
        let between = position.fract();
        // EZ-Tree blends the two frames from the upper joint to the lower, unlike the two places.
        let parent_frame = above.frame.slerp(below.frame, between);
        let around = Quat::from_rotation_y(TAU * (arrangement.offset + place / count));
        let insertion = Joint {
            at: below.at.lerp(above.at, between),
            frame: (parent_frame * around * Quat::from_rotation_x(arrangement.angle)).normalize(),
            radius: mix(below.radius, above.radius, between),
        };
        (insertion, along)
    }
}
