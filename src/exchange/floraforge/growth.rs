//! Grows a species by FloraForge's rules, only to measure it.
//!
//! Its `max_height` is the length of the trunk. Branches and foliage stand above that, by a tenth
//! for an oak and by a third for a willow, and how far depends on nearly every other value. A file
//! has no seed, so the size is the median of several plants. Wobbles too small to change the size
//! are left out.

use super::outline::{COLUMN_WIDTH, is_in_crown, length_share};
use super::plan::{Clumping, Kind, Leaves, Outline, Plan, middle};
use crate::curve::mix;
use crate::dice::Dice;
use crate::exchange::size::{Bounds, Size};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

const PLANTS_MEASURED: u64 = 9;
/// How far from the middle the trunks of a clump stand.
pub const CLUMP_RADIUS_M: f32 = 0.3;
/// A frond's reach from the trunk, against the trunk's length.
pub const FROND_REACH: f32 = 0.24;

// More than these would take long to grow, and hardly change the outline.
const MOST_TRUNKS: u32 = 12;
const MOST_BLOBS: u32 = 6;
const MOST_TWIGS_PER_LIMB: f32 = 200.0;

// The keys of the dice that a stem grows on by, once it has been placed.
const LEADER_KEY: u64 = 1;
const TRUNK_KEY: u64 = 2;
const SIDE_BRANCH_KEY: u64 = 3;
const LIMB_KEY: u64 = 5;
/// The key of the dice that place the first branch of a node. The others follow it.
const FIRST_BRANCH_KEY: u64 = 10;

pub fn size(plan: &Plan) -> Size {
    let height = middle(plan.heights);
    let grow = |seed: u64| {
        let mut plant = Plant {
            plan,
            bounds: Bounds::default(),
        };
        match plan.kind {
            Kind::Reed => plant.stalks(height, Dice(seed)),
            Kind::Tree | Kind::Shrub => plant.trunks(height, Dice(seed)),
        }
        plant.bounds.size(1.0)
    };
    let sizes: Vec<Size> = (1..=PLANTS_MEASURED).map(grow).collect();
    let mut size = Size::median(&sizes);
    if plan.crown.outline == Outline::Columnar && plan.kind != Kind::Reed && !plan.has_fronds() {
        // Its blobs are as big on a column as on an oak, and stand far out of it. Our leaves keep
        // to the column.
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
        // Against the height.
        const LENGTHS: [f32; 2] = [0.7, 1.1];
        const PATCH_RADIUS: f32 = 0.05;
        /// Sideways, for each unit upward.
        const LEANS: [f32; 2] = [0.05, 0.22];

        for stalk in 0..self.plan.stems {
            let dice = dice.key(u64::from(stalk));
            let length = height * between(LENGTHS, dice, 0);
            let from_middle = height * PATCH_RADIUS * dice.unit(2).sqrt();
            let foot = outward(TAU * dice.unit(1)) * from_middle;
            let lean = outward(TAU * dice.unit(3)) * between(LEANS, dice, 4);
            let tip = foot + (Vec3::Y + lean) * length;
            self.bounds.include(tip, Vec3::ZERO);
        }
    }

    fn trunks(&mut self, height: f32, dice: Dice) {
        // The trunks of a clump against a single one.
        const CLUMP_LENGTHS: [f32; 2] = [0.65, 1.0];
        const CLUMP_RADII: [f32; 2] = [0.4, 0.7];
        /// Outward, for each unit upward.
        const CLUMP_LEAN: f32 = 0.2;

        let radius = height * self.plan.trunk.thickness;
        let count = self.plan.stems.min(MOST_TRUNKS);
        if count == 1 {
            let trunk = Shoot {
                base: Vec3::ZERO,
                heading: Vec3::Y,
                length: height,
                radius,
            };
            self.trunk(trunk, dice);
            return;
        }
        for index in 0..count {
            let dice = dice.key(u64::from(index));
            let out = outward(TAU * index as f32 / count as f32);
            let trunk = Shoot {
                base: out * CLUMP_RADIUS_M,
                heading: (Vec3::Y + out * CLUMP_LEAN).normalize(),
                length: height * between(CLUMP_LENGTHS, dice, 0),
                radius: radius * between(CLUMP_RADII, dice, 1),
            };
            self.trunk(trunk, dice.key(TRUNK_KEY));
        }
    }

    fn trunk(&mut self, trunk: Shoot, dice: Dice) {
        let top = trunk.base + trunk.heading * trunk.length;
        let foot_radius = trunk.radius * (1.0 + self.plan.trunk.flare);
        self.bounds
            .include(trunk.base, Vec3::new(foot_radius, 0.0, foot_radius));
        self.bounds.include(top, Vec3::ZERO);
        if self.plan.has_fronds() {
            self.fronds(top, trunk.length);
        } else {
            self.limbs(trunk, top, dice);
        }
    }

    fn limbs(&mut self, trunk: Shoot, top: Vec3, dice: Dice) {
        /// The distance between the nodes of a trunk, against its length.
        const NODE_SPACING: f32 = 0.065;
        const FEWEST_NODES: u64 = 4;
        /// The longest limb against the crown's width.
        const LONGEST_LIMB: f32 = 0.4;
        /// What full apical dominance leaves of that.
        const DOMINATED_LENGTH: f32 = 0.7;
        const LENGTH_FACTORS: [f32; 2] = [0.7, 1.3];
        /// The share of the trunk's taper that its limbs follow.
        const TAPER_FOLLOWED: f32 = 0.7;

        let plan = self.plan;
        let branching = &plan.branching;
        let crown_share = 1.0 - plan.crown.base;
        let crown_width = trunk.length * crown_share * plan.crown.aspect;
        let longest = crown_width * LONGEST_LIMB * mix(1.0, DOMINATED_LENGTH, branching.dominance);
        let nodes = ((crown_share / NODE_SPACING).ceil() as u64).max(FEWEST_NODES);
        for node in 0..nodes {
            let dice = dice.key(node);
            let up_crown = (node as f32 + 0.5) / nodes as f32;
            let up_trunk = mix(plan.crown.base, 1.0, up_crown);
            let usual_length = longest * length_share(branching.profile, up_crown);
            let node_radius = trunk.radius * (1.0 - TAPER_FOLLOWED * plan.trunk.taper * up_trunk);
            for index in 0..self.branch_count(dice) {
                let dice = dice.key(FIRST_BRANCH_KEY + index);
                let foot_angle = between(branching.foot_angle, dice, 1);
                let top_angle = between(branching.top_angle, dice, 2);
                let opening = mix(foot_angle, top_angle, up_trunk).to_radians();
                let around = TAU * dice.unit(3);
                let limb = Shoot {
                    base: trunk.base.lerp(top, up_trunk),
                    heading: tilted(trunk.heading, opening, around),
                    length: usual_length * between(LENGTH_FACTORS, dice, 4),
                    radius: node_radius * branching.child_thickness,
                };
                self.branch(limb, 1, trunk.length, dice.key(LIMB_KEY));
            }
        }
    }

    fn branch_count(&self, dice: Dice) -> u64 {
        let [fewest, most] = self.plan.branching.per_node;
        between([fewest, most + 1.0], dice, 0) as u64
    }

    fn fronds(&mut self, top: Vec3, height: f32) {
        // How far a frond's tip is above the trunk's top, against the height.
        const RISE: f32 = 0.09;
        const SINK_PER_DROOP: f32 = 0.12;
        // How far along a frond its first and last blobs are, and their radii against the height.
        const INNER_BLOB_ALONG: f32 = 0.25;
        const INNER_BLOB_RADIUS: f32 = 0.032;
        const OUTER_BLOB_ALONG: f32 = 0.85;
        const OUTER_BLOB_RADIUS: f32 = 0.023;

        let foliage = &self.plan.foliage;
        if foliage.count == 0 {
            return;
        }
        let reach = height * FROND_REACH;
        let rise = height * (RISE - SINK_PER_DROOP * foliage.droop);
        self.bounds
            .include(top + Vec3::Y * rise, Vec3::new(reach, 0.0, reach));
        if foliage.leaves != Leaves::None {
            // The highest blob is the innermost on a frond that sinks, and the outermost on one
            // that rises.
            let inner = top + Vec3::Y * (rise * INNER_BLOB_ALONG);
            let outer = top + Vec3::Y * (rise * OUTER_BLOB_ALONG);
            self.blob(inner, height * INNER_BLOB_RADIUS);
            self.blob(outer, height * OUTER_BLOB_RADIUS);
        }
    }

    /// `height` is the length of the trunk that bears it.
    fn branch(&mut self, shoot: Shoot, depth: u32, height: f32, dice: Dice) {
        const SHORTEST_M: f32 = 0.08;
        const THINNEST_M: f32 = 0.005;
        /// How far a branch of one metre sags under a gravity of 1.
        const SAG_M: f32 = 0.04;

        if shoot.length < SHORTEST_M || shoot.radius < THINNEST_M {
            return;
        }
        let plan = self.plan;
        let branching = &plan.branching;
        let sag = branching.gravity * shoot.length * shoot.length * SAG_M;
        let end = shoot.base + shoot.heading * shoot.length - Vec3::Y * sag;
        if !is_in_crown(&plan.crown, end, height) {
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
        self.children(child, depth + 1, height, dice);
    }

    /// The leader and the side branches at the end of a branch. Each is a variation on `child`.
    fn children(&mut self, child: Shoot, depth: u32, height: f32, dice: Dice) {
        /// With more apical dominance than this, a branch runs on as a leader.
        const LEADER_DOMINANCE: f32 = 0.2;
        const SHORTEST_LEADER: f32 = 0.5;
        const OPENINGS_RADIANS: [f32; 2] = [0.3, 0.8];
        const LENGTH_FACTORS: [f32; 2] = [0.6, 1.1];

        let plan = self.plan;
        let branching = &plan.branching;
        if branching.dominance > LEADER_DOMINANCE {
            let leader = Shoot {
                length: child.length * mix(SHORTEST_LEADER, 1.0, branching.dominance),
                ..child
            };
            self.branch(leader, depth, height, dice.key(LEADER_KEY));
        }
        let forks_per_limb = (branching.depth - 1) as f32;
        let most_side_branches = libm::powf(MOST_TWIGS_PER_LIMB, 1.0 / forks_per_limb) as u64 - 1;
        for index in 0..self.branch_count(dice).min(most_side_branches) {
            let dice = dice.key(FIRST_BRANCH_KEY + index);
            let opening = between(OPENINGS_RADIANS, dice, 0);
            let around = TAU * dice.unit(1);
            let side_branch = Shoot {
                heading: tilted(child.heading, opening, around),
                length: child.length * between(LENGTH_FACTORS, dice, 2),
                ..child
            };
            self.branch(side_branch, depth, height, dice.key(SIDE_BRANCH_KEY));
        }
    }

    /// What stands in place of a branch that would leave the crown.
    fn tuft(&mut self, at: Vec3, height: f32) {
        /// Against the size of a leaf times the height.
        const RADIUS: f32 = 0.06;
        const MIN_RADIUS_M: f32 = 0.2;

        let foliage = &self.plan.foliage;
        let radius = match foliage.leaves {
            Leaves::None => return,
            Leaves::Needles => needle_reach(height),
            _ => (middle(foliage.leaf_size) * height * RADIUS).max(MIN_RADIUS_M),
        };
        self.blob(at, radius);
    }

    fn twig_foliage(&mut self, at: Vec3, height: f32, dice: Dice) {
        match self.plan.foliage.leaves {
            Leaves::None => {}
            Leaves::Needles => self.blob(at, needle_reach(height)),
            _ => self.blob_cluster(at, height, dice),
        }
    }

    fn blob_cluster(&mut self, at: Vec3, height: f32, dice: Dice) {
        /// Against the height, in a crown of no density.
        const RADIUS: f32 = 0.045;
        const FULL_DENSITY_FACTOR: f32 = 1.5;
        const RADIUS_FACTORS: [f32; 2] = [0.5, 1.3];
        const MIN_RADIUS_M: f32 = 0.15;
        /// How far blobs stand from the twig, against their usual radius.
        const SCATTER: f32 = 0.6;
        const DENSE_MASS_SCATTER: f32 = 1.2;
        /// How far below and above the twig they stand, against how far to the side.
        const RISES: [f32; 2] = [-0.5, 0.6];

        let plan = self.plan;
        let usual_radius = height * RADIUS * mix(1.0, FULL_DENSITY_FACTOR, plan.crown.density);
        let scatter = if plan.foliage.clumping == Clumping::DenseMass {
            usual_radius * DENSE_MASS_SCATTER
        } else {
            usual_radius * SCATTER
        };
        for blob in 0..plan.foliage.count.min(MOST_BLOBS) {
            let dice = dice.key(u64::from(blob));
            let offset = Vec3::new(dice.signed(0), between(RISES, dice, 1), dice.signed(2));
            let radius = (usual_radius * between(RADIUS_FACTORS, dice, 3)).max(MIN_RADIUS_M);
            self.blob(at + offset * scatter, radius);
        }
    }

    /// A ball of foliage.
    fn blob(&mut self, at: Vec3, radius: f32) {
        self.bounds.include(at, Vec3::splat(radius));
    }
}

/// How far its cards of needles stand out from a twig.
fn needle_reach(height: f32) -> f32 {
    /// Against the height.
    const CARD_SIZE: f32 = 0.055;
    const SMALLEST_CARD_M: f32 = 0.35;
    const LARGEST_CARD_M: f32 = 1.2;

    (height * CARD_SIZE).clamp(SMALLEST_CARD_M, LARGEST_CARD_M) / 2.0
}
