//! A climber's main stems, which take their paths from a scaffold. They wind or creep up it, or
//! hang free from its boughs. Side stems grow from them as on any plant, but never into it.

use super::axis::{Axis, Bud, LIMB, Node, Role, Skeleton};
use super::frames::GOLDEN_ANGLE;
use super::scaffold::{Route, Scaffold};
use super::state::PlantState;
use crate::botany::ramp::Ramp;
use crate::curve::smoothstep;
use crate::dice::Dice;
use glam::{Mat3, Quat, Vec3};
use libm::sinf;
use std::f32::consts::{PI, TAU};

/// The joints of a creeping stem are this far apart, and a twining one has so many for each turn.
const JOINT_SPACING_M: f32 = 0.3;
const JOINTS_A_TURN: f32 = 7.0;
const JOINTS: [f32; 2] = [6.0, 120.0];
/// A stem stops short of the end of its route, at this share of it.
const ROUTE_SHARE: f32 = 0.96;

const PATH_KEY: u64 = 940;

/// What a climber is given where it has no host.
pub(super) struct Stake {
    radius: f32,
    height: f32,
}

impl Stake {
    pub fn for_plant(plant: &PlantState) -> Self {
        /// Against the plant's height.
        const RADIUS: f32 = 0.016;
        const HEIGHT: f32 = 0.97;

        Self {
            radius: plant.height * RADIUS,
            height: plant.height * HEIGHT,
        }
    }

    pub fn scaffold(&self) -> Scaffold {
        Scaffold::column(Vec3::ZERO, self.radius, self.height)
    }

    pub fn add_to(&self, skeleton: &mut Skeleton) {
        let foot = Node::base(Vec3::ZERO, Quat::IDENTITY);
        let top = Node {
            at: Vec3::Y * self.height,
            along: 1.0,
            ..foot
        };
        let axis = Axis {
            order: LIMB,
            length: self.height,
            radius: self.radius,
            role: Role::Stake,
            is_dead: true,
            broken_at: 1.0,
            has_side_stems: false,
            has_foot: false,
            ..skeleton.axes[0].clone()
        };
        skeleton.push_axis(axis, [foot, top]);
    }
}

/// Adds stem number `index` of the plant.
pub(super) fn grow_stem(
    skeleton: &mut Skeleton,
    plant: &PlantState,
    scaffold: &Scaffold,
    bud: &Bud,
    index: usize,
) {
    let dice = bud.axis.dice.key(PATH_KEY);
    let route = &scaffold.ascents[index % scaffold.ascents.len()];
    let stem = ClimbingStem {
        plant,
        scaffold,
        route,
        index,
        length: bud.axis.length.min(route.length() * ROUTE_SHARE),
        radius: bud.axis.radius,
        dice,
    };
    // The first always holds on, so that something does.
    let is_slack = index > 0 && !scaffold.is_wall && dice.unit(0) < plant.species.hosting.slack;
    let path = if is_slack {
        stem.hanging()
    } else {
        stem.holding()
    };

    let last = (path.len() - 1) as f32;
    let nodes = path.iter().enumerate().map(|(joint, &(at, outward))| {
        let before = path[joint.saturating_sub(1)].0;
        let after = path[(joint + 1).min(path.len() - 1)].0;
        let heading = (after - before).normalize_or(Vec3::Y);
        let across = outward
            .cross(heading)
            .normalize_or(heading.any_orthonormal_vector());
        let frame = Quat::from_mat3(&Mat3::from_cols(across, heading, across.cross(heading)));
        Node {
            along: joint as f32 / last,
            ..Node::base(at, frame.normalize())
        }
    });
    // What it does not climb, it does not bear either.
    let share = stem.length / bud.axis.length;
    let axis = Axis {
        length: stem.length,
        radius: bud.axis.radius * share.sqrt(),
        vigour: share,
        has_foot: false,
        ..bud.axis.clone()
    };
    skeleton.push_axis(axis, nodes);
}

/// Mirrors a side stem that sets out into the scaffold.
pub(super) fn turn_outward(bud: &mut Bud, scaffold: &Scaffold) {
    let normal = scaffold.contact(bud.start.at).normal;
    let heading = bud.start.heading();
    if heading.dot(normal) < 0.0 {
        let turn = Quat::from_rotation_arc(heading, heading.reflect(normal).normalize());
        bud.start.frame = turn * bud.start.frame;
        bud.start.tangent = bud.start.heading();
    }
}

struct ClimbingStem<'a> {
    plant: &'a PlantState<'a>,
    scaffold: &'a Scaffold,
    route: &'a Route,
    index: usize,
    length: f32,
    radius: f32,
    dice: Dice,
}

/// Each joint of a stem, with the way out from what it holds.
type Path = Vec<(Vec3, Vec3)>;

impl ClimbingStem<'_> {
    /// From -1 to 1, with one bend for each unit of `along`.
    fn wander(&self, roll: u64, along: f32) -> f32 {
        self.dice.key(roll).smooth(along.into(), 0.0) * 2.0 - 1.0
    }

    fn holding(&self) -> Path {
        /// How far a stem strays to either side, over so long a stretch.
        const WANDER_M: f32 = 0.16;
        const WANDER_LENGTH_M: f32 = 0.8;
        const MAX_WANDER_RAD: f32 = 0.9;
        /// On a wall the stems fan out from one stool, by so much of their length.
        const FAN: f32 = 0.5;
        /// Round stouter wood than this, a stem winds more slowly.
        const TWINED_RADIUS_M: f32 = 0.12;
        /// Later stems lie over earlier ones: how far out the middle of one is, in its radii.
        const STANDOFF: Ramp = Ramp::new(0.7, 2.0);
        const BURIED_M: f32 = 0.25;

        let is_wall = self.scaffold.is_wall;
        let twining = self.plant.species.hosting.twining * f32::from(!is_wall);
        let turns_at = |radius: f32| twining * (TWINED_RADIUS_M / radius).min(1.0);
        let turns = turns_at(self.route.at(self.length).radius) * self.length;
        let joints = (self.length / JOINT_SPACING_M).max(turns * JOINTS_A_TURN);
        let joints = joints.clamp(JOINTS[0], JOINTS[1]) as u32;
        let step = self.length / joints as f32;
        let side = (self.index as f32 * GOLDEN_ANGLE + PI).rem_euclid(TAU) - PI;

        let mut around = Quat::from_rotation_y(if is_wall { 0.0 } else { side }) * Vec3::X;
        let mut path = Path::new();
        for joint in 0..=joints {
            let distance = joint as f32 * step;
            let station = self.route.at(distance);
            let winding = TAU * turns_at(station.radius) * step;
            around = Quat::from_axis_angle(station.tangent, winding) * station.outward(around);

            let fan_m = f32::from(is_wall) * FAN * side / PI * (distance * self.length).sqrt();
            let wander_m = WANDER_M * self.wander(1, distance / WANDER_LENGTH_M);
            let aside =
                ((fan_m + wander_m) / station.radius).clamp(-MAX_WANDER_RAD, MAX_WANDER_RAD);
            let outward = Quat::from_axis_angle(station.tangent, aside) * around;
            let standoff = self.radius * STANDOFF.mix(self.dice.unit(2));
            path.push((station.at + outward * (station.radius + standoff), outward));
        }
        path[0].0.y -= BURIED_M.min(step);
        path
    }

    /// It sags from a place high on the scaffold to the ground, some way from the trunk.
    fn hanging(&self) -> Path {
        /// Against the height that it hangs from: how far off it is rooted, how far it coils from
        /// its line, and how deep it goes, for slopes.
        const ROOTED_AT: Ramp = Ramp::new(0.06, 0.24);
        const COIL: f32 = 0.035;
        const BURIED: f32 = 0.07;
        const COILS: f32 = 7.0;
        /// It runs low over the ground until it is this far up.
        const SAG_SHARE: f32 = 0.45;
        const JOINTS: u32 = 28;

        let top = self.anchor();
        let bearing = Quat::from_rotation_y(self.dice.unit(4) * TAU) * Vec3::X;
        let foot = top.with_y(0.0) + bearing * top.y * ROOTED_AT.mix(self.dice.unit(5));
        // A specimen has no slope to meet.
        let buried = BURIED * f32::from(!self.scaffold.limbs.is_empty());
        let point = |joint: u32| {
            let share = joint as f32 / JOINTS as f32;
            let coil = Vec3::new(
                self.wander(6, share * COILS),
                0.0,
                self.wander(7, share * COILS),
            );
            let drawn_in = smoothstep(-SAG_SHARE, 1.0, share) * share.sqrt();
            let at =
                foot.lerp(top, drawn_in) + coil * top.y * COIL * sinf(PI * share).max(0.0).sqrt();
            (at.with_y(top.y * (share - buried * (1.0 - share))), bearing)
        };
        (0..=JOINTS).map(point).collect()
    }

    /// A place on a limb that it is long enough to reach, or else on its route.
    fn anchor(&self) -> Vec3 {
        let on_limb = |limb: &Route| limb.at(limb.length() * self.dice.unit(3).sqrt()).at;
        let places = self.scaffold.limbs.iter().map(on_limb);
        let places: Vec<Vec3> = places.filter(|at| at.y < self.length).collect();
        let pick = (self.dice.unit(8) * places.len() as f32) as usize;
        places
            .get(pick)
            .copied()
            .unwrap_or(self.route.at(self.length).at)
    }
}
