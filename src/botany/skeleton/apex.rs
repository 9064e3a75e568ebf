//! The growing tip of a stem: how it curves, kinks, rises, droops and forks.

use super::axis::{Axis, Node, TRUNK};
use super::state::PlantState;
use crate::botany::species::Stem;
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec3};
use libm::{acosf, powf};
use std::f32::consts::{PI, TAU};

/// The dice keys of the first segment, and of a fork at the first joint. The others count up.
const FIRST_SEGMENT_KEY: u64 = 200;
const FIRST_JOINT_KEY: u64 = 300;
/// Splits are a fraction per joint, whose rounding error is carried on. Each stem starts with up to
/// this much error, and each fork adds some, so that they do not all split at the same joints.
const STEM_SPLIT_JITTER: f32 = 0.45;
const FORK_SPLIT_JITTER: f32 = 0.3;

/// How far an apex moves at a time.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    /// One segment, as a share of the stem's length.
    pub step: f32,
    /// How many segments stand for each one in the species file.
    pub subdivisions: u32,
}

/// How far along its path a stem, or a fork of it, has come.
#[derive(Clone, Copy)]
pub(super) struct Apex {
    pub node: Node,
    /// How many segments lie behind it.
    pub segment: u32,
    pub dice: Dice,
    /// The bend per segment that takes back the angle of a fork, in radians.
    recovery: f32,
    /// The fraction of a split that is carried to the next joint.
    split_error: f32,
}

impl Apex {
    pub fn new(start: Node, dice: Dice) -> Self {
        Self {
            node: start,
            segment: 0,
            dice,
            recovery: 0.0,
            split_error: dice.signed(6) * STEM_SPLIT_JITTER,
        }
    }

    /// Bends the apex and moves it on by one segment.
    pub fn advance(&mut self, plant: &PlantState, axis: &Axis, stride: Stride) {
        /// The share of its boughs' gnarl that the trunk below them has.
        const BOLE_GNARL: f32 = 0.2;
        /// An apex that comes this near to the stem's end goes all the way.
        const END_SNAP: f32 = 1e-4;
        /// The height at which stems trail along the ground, against the plant's.
        const TRAILING_HEIGHT: f32 = 0.02;
        /// The power of a fork's share that its radius follows. Boughs together keep little more
        /// than the trunk's own cross-section.
        const FORK_RADIUS_EXPONENT: f32 = 0.3;
        const BOUGH_RADIUS_EXPONENT: f32 = 0.42;

        let stem = &plant.species.stems[axis.order];
        let segments = (stem.segments * stride.subdivisions) as f32;
        let mut frame = self.node.frame;
        if stem.curve_variation < 0.0 {
            frame = self.helix_frame(stem, segments);
        }
        if self.segment > 0 {
            let mut kink = self.kink(stem, plant.senescence, stride.subdivisions);
            if axis.order == TRUNK && plant.species.bole.boughs > 0 && self.node.fork_share == 1.0 {
                kink = Quat::IDENTITY.lerp(kink.normalize(), BOLE_GNARL);
            }
            frame *= kink * Quat::from_rotation_x(self.bend(stem, segments) + self.recovery);
            frame = frame.normalize();
        }
        // The first segment keeps the angle that it was given, unless it is the only one.
        if self.segment > 0 || segments == 1.0 {
            let middle = (self.node.along + stride.step * 0.5).min(1.0);
            frame = with_tropism(frame, stem, middle, segments);
            if axis.order > TRUNK {
                frame = toward_light(frame, self.node.at, plant, segments);
            }
        }

        let mut along = self.node.along + stride.step;
        if along > axis.broken_at - END_SNAP {
            along = axis.broken_at;
        }
        let mut at = self.node.at + frame * Vec3::Y * (along - self.node.along) * axis.length;
        let floor = (plant.height * TRAILING_HEIGHT).min(self.node.at.y);
        at.y = at.y.max(floor);
        let is_bough = axis.order == TRUNK && plant.species.bole.boughs > 0;
        let exponent = if is_bough {
            BOUGH_RADIUS_EXPONENT
        } else {
            FORK_RADIUS_EXPONENT
        };
        self.node = Node {
            at,
            frame,
            tangent: frame * Vec3::Y,
            along,
            radius_scale: powf(self.node.fork_share, exponent),
            fork_share: self.node.fork_share,
        };
        self.segment += 1;
    }

    fn segment_dice(&self, segment: u32) -> Dice {
        self.dice.key(FIRST_SEGMENT_KEY + u64::from(segment))
    }

    /// The frame of the next segment of a stem that winds once round its own axis.
    fn helix_frame(&self, stem: &Stem, segments: f32) -> Quat {
        let pitch = Quat::from_rotation_x(-stem.curve_variation.to_radians());
        let unpitched = if self.segment == 0 {
            self.node.frame
        } else {
            self.node.frame * pitch.inverse()
        };
        unpitched * Quat::from_rotation_y(TAU / segments) * pitch
    }

    /// The next segment's part of the stem's curve, in radians.
    fn bend(&self, stem: &Stem, segments: f32) -> f32 {
        let curve = if stem.curve_back == 0.0 {
            stem.curve
        } else if (self.segment as f32) < segments / 2.0 {
            stem.curve * 2.0
        } else {
            stem.curve_back * 2.0
        };
        let variation = stem.curve_variation.max(0.0) * self.segment_dice(self.segment).signed(0);
        ((curve + variation) / segments).to_radians()
    }

    /// A small turn in any direction. It is not normalised.
    fn kink(&self, stem: &Stem, senescence: f32, subdivisions: u32) -> Quat {
        /// Each kink takes back this much of the last, so that a gnarled stem zigzags but keeps its
        /// way.
        const TAKEN_BACK: f32 = 0.7;
        /// How much more gnarled a plant is at the end of its life.
        const VETERAN_GNARL: f32 = 0.5;
        /// Finer segments kink less, by this power of their number.
        const SUBDIVISION_EXPONENT: f32 = 0.3;

        let mut direction = self.segment_dice(self.segment).offset(1);
        if self.segment > 1 {
            direction -= self.segment_dice(self.segment - 1).offset(1) * TAKEN_BACK;
        }
        let angles = direction * stem.gnarl.to_radians() * (1.0 + VETERAN_GNARL * senescence)
            / powf(subdivisions as f32, SUBDIVISION_EXPONENT);
        Quat::from_xyzw(angles.x * 0.5, 0.0, angles.z * 0.5, 1.0)
    }

    /// How many whole splits are due at this joint, where the mean is `rate`.
    pub fn take_splits(&mut self, rate: f32) -> usize {
        self.split_error += rate;
        let splits = self.split_error.round().max(0.0);
        self.split_error -= splits;
        splits as usize
    }

    /// This apex with `share` of its side stems, turned by `opening` toward the `bearing` about
    /// the upright. Both are in radians, and `recovery` is taken back at each joint.
    pub fn turned_aside(&self, share: f32, bearing: f32, opening: f32, recovery: f32) -> Self {
        let upright = Quat::from_rotation_arc(Vec3::Y, self.node.heading());
        let frame = upright * Quat::from_rotation_y(bearing) * Quat::from_rotation_x(opening);
        Self {
            node: Node {
                frame,
                fork_share: self.node.fork_share * share,
                ..self.node
            },
            recovery: -recovery,
            ..*self
        }
    }

    /// Fork number `index` of the `count` that this apex splits into.
    pub fn fork(&self, stem: &Stem, index: usize, count: usize, segments_left: u32) -> Self {
        /// A stem within this angle of the vertical is upright.
        const UPRIGHT_RAD: f32 = 0.3;
        /// How unevenly the forks of an upright stem are spaced, against the gap between two.
        const SPACING_JITTER: f32 = 0.2;
        /// The least that they open, against the split angle.
        const MIN_OPENING_SHARE: f32 = 0.5;

        let joint_dice = self.dice.key(FIRST_JOINT_KEY + u64::from(self.segment));
        let dice = joint_dice.key(index as u64);
        let declination = acosf(self.node.heading().y.clamp(-1.0, 1.0));
        let split_angle = (stem.split_angle + stem.split_angle_variation * dice.signed(0))
            .max(0.0)
            .to_radians();
        let opening = (split_angle - declination).max(0.0);
        // Upright stems fork all round; leaning ones fan out sideways.
        let frame = if declination < UPRIGHT_RAD {
            let place = (index as f32 + SPACING_JITTER * dice.signed(2)) / count as f32;
            let around = TAU * (joint_dice.unit(1) + place);
            self.node.frame
                * Quat::from_rotation_y(around)
                * Quat::from_rotation_x(opening.max(split_angle * MIN_OPENING_SHARE))
        } else {
            let side = index as f32 / (count - 1) as f32 * 2.0 - 1.0;
            let fan = fan_angle(declination, dice.unit(3));
            Quat::from_rotation_y(side * fan) * self.node.frame * Quat::from_rotation_x(opening)
        };
        Self {
            node: Node {
                frame,
                fork_share: self.node.fork_share / count as f32,
                ..self.node
            },
            segment: self.segment,
            dice,
            recovery: self.recovery - opening / segments_left.max(1) as f32,
            split_error: self.split_error + FORK_SPLIT_JITTER * dice.signed(4),
        }
    }
}

/// How far a fork of a leaning stem turns about the vertical, in radians, by Weber and Penn's
/// formula. `declination` is the stem's angle from upright, and `roll` is from 0 to 1.
fn fan_angle(declination: f32, roll: f32) -> f32 {
    let from_level = (declination.to_degrees() - 90.0).abs();
    (20.0 + 0.75 * (30.0 + from_level) * roll * roll).to_radians()
}

/// A segment's frame, turned away from the middle of the crown, where the shade is deepest.
fn toward_light(frame: Quat, at: Vec3, plant: &PlantState, segments: f32) -> Quat {
    /// How far up the crown that is.
    const SHADIEST: f32 = 0.25;

    let strength = plant.species.crown.seek_light;
    if strength == 0.0 {
        return frame;
    }
    let base = plant.crown_base.min(1.0) * plant.species.stems[TRUNK].length.min(1.0);
    let middle = Vec3::Y * plant.height * mix(base, 1.0, SHADIEST);
    let heading = frame * Vec3::Y;
    let pull = (at - middle).normalize_or_zero() * strength / segments;
    Quat::from_rotation_arc(heading, (heading + pull).normalize_or(heading)) * frame
}

/// A segment's frame, turned up toward the light and down by the stem's weight. `along` is the
/// segment's middle.
fn with_tropism(frame: Quat, stem: &Stem, along: f32, segments: f32) -> Quat {
    /// Steeper than this, a heading has no side to turn to.
    const MAX_VERTICAL: f32 = 0.9999;
    /// The downward pull of one unit of droop, in radians over a whole level stem.
    const DROOP_RAD: f32 = 1.5;

    let heading = frame * Vec3::Y;
    // Nothing at the base, and twice the mean at the tip.
    let droop = stem.droop * 2.0 * along;
    if (stem.rise != 0.0 || droop != 0.0) && heading.y.abs() < MAX_VERTICAL {
        let declination = acosf(heading.y);
        let sideways = heading.cross(Vec3::Y);
        let pull = (stem.rise * declination - droop * DROOP_RAD) * sideways.length() / segments;
        // It turns no further than straight down or straight up.
        let turn = pull.clamp(declination - PI, declination);
        Quat::from_axis_angle(sideways.normalize(), turn) * frame
    } else {
        frame
    }
}
