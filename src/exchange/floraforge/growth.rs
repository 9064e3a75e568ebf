//! Grows a species by FloraForge's rules, only to measure it.
//!
//! Its `max_height` is the length of the trunk. Branches and foliage stand above that, by a tenth for an oak
//! and by a third for a willow, and how far depends on nearly every other value. A file has no seed, so the
//! size is the median of several plants. Wobbles too small to change the size are left out.

use super::plan::{Clumping, Kind, Leaves, Outline, Plan, Profile, middle};
use crate::curve::mix;
use crate::dice::Dice;
use crate::exchange::size::{Bounds, Size};
use glam::{Quat, Vec3, Vec3Swizzles};
use libm::sinf;
use std::f32::consts::{PI, TAU};

const PLANTS_MEASURED: u64 = 9;
/// The width of a columnar crown against that of the other shapes.
const COLUMN_WIDTH: f32 = 0.35;
/// How far past its outline a branch may end.
const SLACK: f32 = 1.15;
/// The distance between the nodes of a trunk, against its length.
const NODE_SPACING: f32 = 0.065;
const SHORTEST_BRANCH_M: f32 = 0.08;
const THINNEST_BRANCH_M: f32 = 0.005;
/// How far from the middle the trunks of a clump stand.
pub const CLUMP_RADIUS_M: f32 = 0.3;
/// A frond's reach from the trunk, against the trunk's length.
pub const FROND_REACH: f32 = 0.24;

// More than these would take long to grow, and hardly change the outline.
const MOST_TRUNKS: u32 = 12;
const MOST_BLOBS: u32 = 6;
const MOST_TWIGS_PER_LIMB: f32 = 200.0;

pub fn size(plan: &Plan) -> Size {
    let height = middle(plan.heights);
    let mut size = Size::median(PLANTS_MEASURED, |seed| {
        let mut plant = Plant {
            plan,
            bounds: Bounds::default(),
        };
        match plan.kind {
            Kind::Reed => plant.stalks(height, Dice(seed)),
            Kind::Tree | Kind::Shrub => plant.trunks(height, Dice(seed)),
        }
        plant.bounds.size(1.0)
    });
    if plan.crown.outline == Outline::Columnar && plan.kind != Kind::Reed && !plan.has_fronds() {
        // Its blobs are as big on a column as on an oak, and stand far out of it. Our leaves keep to the column.
        let column = height * (1.0 - plan.crown.base) * plan.crown.aspect * COLUMN_WIDTH;
        size.width_m = size.width_m.min(column);
    }
    size
}

fn between([low, high]: [f32; 2], dice: Dice, roll: u64) -> f32 {
    mix(low, high, dice.unit(roll))
}

/// The level direction at `angle` around the plant.
fn outward(angle: f32) -> Vec3 {
    Quat::from_rotation_y(angle) * Vec3::X
}

/// The direction that opens from `heading` by `opening`, at `around` about it.
fn tilted(heading: Vec3, opening: f32, around: f32) -> Vec3 {
    let frame = Quat::from_rotation_arc(Vec3::Y, heading);
    (frame * Quat::from_rotation_y(around) * Quat::from_rotation_x(opening) * Vec3::Y).normalize()
}

/// A limb's share of the greatest length, `up` being 0 at the base of the crown and 1 at its top.
fn length_share(profile: Profile, up: f32) -> f32 {
    match profile {
        Profile::Conical => 1.0 - up,
        Profile::Dome => sinf(PI * up),
        Profile::Columnar => mix(0.6, 1.0, sinf(PI * up)),
        Profile::Vase => mix(0.3, 1.0, up),
        Profile::Layered => mix(0.4, 1.0, sinf(3.0 * PI * up).abs()),
        Profile::Even => 1.0,
    }
}

/// A straight stem.
#[derive(Clone, Copy)]
struct Shoot {
    base: Vec3,
    heading: Vec3,
    length: f32,
    radius: f32,
}

struct Plant<'a> {
    plan: &'a Plan,
    bounds: Bounds,
}

impl Plant<'_> {
    fn stalks(&mut self, height: f32, dice: Dice) {
        for stalk in 0..self.plan.stems {
            let dice = dice.key(u64::from(stalk));
            let length = height * between([0.7, 1.1], dice, 0);
            let foot = outward(TAU * dice.unit(1)) * (height * 0.05 * dice.unit(2).sqrt());
            let lean = outward(TAU * dice.unit(3)) * between([0.05, 0.22], dice, 4);
            self.bounds
                .include(foot + (Vec3::Y + lean) * length, Vec3::ZERO);
        }
    }

    fn trunks(&mut self, height: f32, dice: Dice) {
        let radius = height * self.plan.trunk.thickness;
        let count = self.plan.stems.min(MOST_TRUNKS);
        if count == 1 {
            self.trunk(
                Shoot {
                    base: Vec3::ZERO,
                    heading: Vec3::Y,
                    length: height,
                    radius,
                },
                dice,
            );
            return;
        }
        for index in 0..count {
            let dice = dice.key(u64::from(index));
            let out = outward(TAU * index as f32 / count as f32);
            let trunk = Shoot {
                base: out * CLUMP_RADIUS_M,
                heading: (Vec3::Y + out * 0.2).normalize(),
                length: height * between([0.65, 1.0], dice, 0),
                radius: radius * between([0.4, 0.7], dice, 1),
            };
            self.trunk(trunk, dice.key(2));
        }
    }

    fn trunk(&mut self, trunk: Shoot, dice: Dice) {
        let plan = self.plan;
        let top = trunk.base + trunk.heading * trunk.length;
        let foot_radius = trunk.radius * (1.0 + plan.trunk.flare);
        self.bounds
            .include(trunk.base, Vec3::new(foot_radius, 0.0, foot_radius));
        self.bounds.include(top, Vec3::ZERO);
        if plan.has_fronds() {
            self.fronds(top, trunk.length);
            return;
        }
        let branching = &plan.branching;
        let crown_share = 1.0 - plan.crown.base;
        let longest = trunk.length
            * crown_share
            * plan.crown.aspect
            * 0.4
            * mix(1.0, 0.7, branching.dominance);
        let nodes = ((crown_share / NODE_SPACING).ceil() as u64).max(4);
        for node in 0..nodes {
            let dice = dice.key(node);
            let up_crown = (node as f32 + 0.5) / nodes as f32;
            let up_trunk = mix(plan.crown.base, 1.0, up_crown);
            for index in 0..self.branch_count(dice) {
                let dice = dice.key(10 + index);
                let opening = mix(
                    between(branching.foot_angle, dice, 1),
                    between(branching.top_angle, dice, 2),
                    up_trunk,
                );
                let limb = Shoot {
                    base: trunk.base.lerp(top, up_trunk),
                    heading: tilted(trunk.heading, opening.to_radians(), TAU * dice.unit(3)),
                    length: longest
                        * length_share(branching.profile, up_crown)
                        * between([0.7, 1.3], dice, 4),
                    radius: trunk.radius
                        * (1.0 - 0.7 * plan.trunk.taper * up_trunk)
                        * branching.child_thickness,
                };
                self.branch(limb, 1, trunk.length, dice.key(5));
            }
        }
    }

    fn branch_count(&self, dice: Dice) -> u64 {
        let [fewest, most] = self.plan.branching.per_node;
        between([fewest, most + 1.0], dice, 0) as u64
    }

    fn fronds(&mut self, top: Vec3, height: f32) {
        let foliage = &self.plan.foliage;
        if foliage.count == 0 {
            return;
        }
        let reach = height * FROND_REACH;
        let rise = height * (0.09 - 0.12 * foliage.droop);
        self.bounds
            .include(top + Vec3::Y * rise, Vec3::new(reach, 0.0, reach));
        if foliage.leaves != Leaves::None {
            // The highest blob is the innermost on a frond that sinks, and the outermost on one that rises.
            self.bounds
                .include(top + Vec3::Y * (rise * 0.25), Vec3::splat(height * 0.032));
            self.bounds
                .include(top + Vec3::Y * (rise * 0.85), Vec3::splat(height * 0.023));
        }
    }

    /// `height` is the length of the trunk that bears it.
    fn branch(&mut self, shoot: Shoot, depth: u32, height: f32, dice: Dice) {
        if shoot.length < SHORTEST_BRANCH_M || shoot.radius < THINNEST_BRANCH_M {
            return;
        }
        let plan = self.plan;
        let branching = &plan.branching;
        let sag = branching.gravity * shoot.length * shoot.length * 0.04;
        let end = shoot.base + shoot.heading * shoot.length - Vec3::Y * sag;
        if !self.is_in_crown(end, height) {
            self.tuft(shoot.base.lerp(end, 0.5), height);
            return;
        }
        self.bounds.include(end, Vec3::ZERO);
        if depth >= branching.depth {
            self.twig_foliage(end, height, dice);
            return;
        }
        let child = Shoot {
            base: end,
            heading: (end - shoot.base).normalize_or(Vec3::Y),
            length: shoot.length * branching.child_length,
            radius: shoot.radius * branching.child_thickness,
        };
        if branching.dominance > 0.2 {
            let leader = Shoot {
                length: child.length * mix(0.5, 1.0, branching.dominance),
                ..child
            };
            self.branch(leader, depth + 1, height, dice.key(1));
        }
        let most_children =
            libm::powf(MOST_TWIGS_PER_LIMB, 1.0 / (branching.depth - 1) as f32) as u64 - 1;
        for index in 0..self.branch_count(dice).min(most_children) {
            let dice = dice.key(10 + index);
            let heading = tilted(
                child.heading,
                between([0.3, 0.8], dice, 0),
                TAU * dice.unit(1),
            );
            let length = child.length * between([0.6, 1.1], dice, 2);
            self.branch(
                Shoot {
                    heading,
                    length,
                    ..child
                },
                depth + 1,
                height,
                dice.key(3),
            );
        }
    }

    fn is_in_crown(&self, point: Vec3, height: f32) -> bool {
        let crown = &self.plan.crown;
        let depth = height * (1.0 - crown.base);
        // Both are against the crown: 0 on its axis or at its base, and 1 at its edge or its top.
        let out = point.xz().length() / (depth * crown.aspect / 2.0);
        let up = (point.y - height * crown.base) / depth;
        let from_middle = up * 2.0 - 1.0;
        let is_within = |radius: f32| (-0.05..=1.05).contains(&up) && out <= radius * SLACK;
        match crown.outline {
            Outline::Dome | Outline::Oval => out.powi(2) + from_middle.powi(2) <= SLACK,
            Outline::Weeping => (out / 1.3).powi(2) + (from_middle / 1.4).powi(2) <= 1.5,
            Outline::Conical => is_within(1.0 - up),
            Outline::Columnar => is_within(COLUMN_WIDTH),
            Outline::Vase => is_within(mix(0.3, 1.0, up)),
            Outline::Umbrella => is_within(if up > 0.6 { 1.0 } else { mix(0.2, 1.0, up) }),
            Outline::FanTop | Outline::Open => true,
        }
    }

    /// What stands in place of a branch that would leave the crown.
    fn tuft(&mut self, at: Vec3, height: f32) {
        let foliage = &self.plan.foliage;
        let radius = match foliage.leaves {
            Leaves::None => return,
            Leaves::Needles => needle_reach(height),
            _ => (middle(foliage.leaf_size) * height * 0.06).max(0.2),
        };
        self.bounds.include(at, Vec3::splat(radius));
    }

    fn twig_foliage(&mut self, at: Vec3, height: f32, dice: Dice) {
        let plan = self.plan;
        match plan.foliage.leaves {
            Leaves::None => {}
            Leaves::Needles => self.bounds.include(at, Vec3::splat(needle_reach(height))),
            _ => {
                let usual_radius = height * 0.045 * mix(1.0, 1.5, plan.crown.density);
                let scatter = usual_radius
                    * if plan.foliage.clumping == Clumping::DenseMass {
                        1.2
                    } else {
                        0.6
                    };
                for blob in 0..plan.foliage.count.min(MOST_BLOBS) {
                    let dice = dice.key(u64::from(blob));
                    let offset = Vec3::new(
                        dice.signed(0),
                        between([-0.5, 0.6], dice, 1),
                        dice.signed(2),
                    );
                    let radius = (usual_radius * between([0.5, 1.3], dice, 3)).max(0.15);
                    self.bounds
                        .include(at + offset * scatter, Vec3::splat(radius));
                }
            }
        }
    }
}

/// How far its cards of needles stand out from a twig.
fn needle_reach(height: f32) -> f32 {
    (height * 0.055).clamp(0.35, 1.2) / 2.0
}
