//! The roots that show: those that run out from a trunk's lobes, and stilts that arch from it.

use super::axis::{Axis, Joint, LIMB, Node, Role, Skeleton};
use super::frames::GOLDEN_ANGLE;
use crate::botany::ramp::Ramp;
use crate::botany::species::Species;
use crate::dice::Dice;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::TAU;

const ROOTS_KEY: u64 = 910;
const STILTS_KEY: u64 = 920;
/// A clump of more trunks has no roots to speak of.
const MAX_ROOTED_TRUNKS: u32 = 3;

pub(super) fn grow(skeleton: &mut Skeleton, species: &Species) {
    let bole = &species.bole;
    let feet: Vec<usize> = (0..skeleton.axes.len())
        .filter(|&index| skeleton.rises_from_ground(&skeleton.axes[index]))
        .collect();
    if bole.clump <= MAX_ROOTED_TRUNKS && bole.root_spread > 0.0 {
        for &trunk in &feet {
            add_surface_roots(skeleton, species, trunk);
        }
    }
    let stilts = (bole.stilt_roots as f32 * skeleton.growth.sqrt()) as u64;
    for (index, &trunk) in (0..stilts).zip(feet.iter().cycle()) {
        add_stilt(skeleton, species, trunk, index);
    }
}

/// One from each lobe. It ends by diving, so that on a slope it stands clear on the lower side and
/// still meets the ground.
fn add_surface_roots(skeleton: &mut Skeleton, species: &Species, trunk_index: usize) {
    const MIN_TRUNK_RADIUS_M: f32 = 0.09;
    /// Larger buttresses are planks, and would hide them.
    const MAX_BUTTRESS: f32 = 1.5;
    /// Out from the trunk's middle and up from the ground, in its radii.
    const PATH: [Vec2; 6] = [
        Vec2::new(0.45, 0.85),
        Vec2::new(1.25, 0.18),
        Vec2::new(2.1, -0.02),
        Vec2::new(3.0, -0.18),
        Vec2::new(4.0, -0.8),
        Vec2::new(4.8, -2.8),
    ];
    const REACH: Ramp = Ramp::new(0.75, 1.25);
    const RADIUS: Ramp = Ramp::new(0.3, 0.46);

    let bole = &species.bole;
    let trunk = skeleton.axes[trunk_index].clone();
    if trunk.radius < MIN_TRUNK_RADIUS_M || bole.buttress > MAX_BUTTRESS {
        return;
    }
    let foot = *skeleton.first_node(&trunk);
    for lobe in 0..bole.lobes {
        let dice = trunk.dice.key(ROOTS_KEY).key(lobe.into());
        let turn = Quat::from_rotation_y(TAU * lobe as f32 / bole.lobes as f32);
        let out = (foot.frame * turn * Vec3::X)
            .with_y(0.0)
            .normalize_or(Vec3::X);
        let reach = bole.root_spread * REACH.mix(dice.unit(0));
        let path = PATH.map(|point| {
            let beyond_trunk = (point.x - 1.0).max(0.0);
            Vec2::new(point.x + beyond_trunk * (reach - 1.0), point.y) * trunk.radius
        });
        let root = Root {
            role: Role::Root,
            joint: Joint {
                axis: trunk_index,
                along: path[0].y / trunk.length,
            },
            radius: trunk.radius * RADIUS.mix(dice.unit(1)),
            dice,
        };
        root.add(skeleton, foot.at, out, &path);
    }
}

fn add_stilt(skeleton: &mut Skeleton, species: &Species, trunk_index: usize, index: u64) {
    /// Out from the trunk and up from the ground, against the height at which it leaves.
    const PATH: [Vec2; 5] = [
        Vec2::new(0.0, 1.0),
        Vec2::new(0.4, 0.88),
        Vec2::new(0.75, 0.52),
        Vec2::new(0.95, 0.0),
        Vec2::new(1.05, -0.45),
    ];
    const PLACE: Ramp = Ramp::new(0.25, 1.0);
    const REACH: Ramp = Ramp::new(0.6, 1.2);
    /// Against the trunk's.
    const RADIUS: Ramp = Ramp::new(0.18, 0.32);

    let bole = &species.bole;
    let trunk = &skeleton.axes[trunk_index];
    let dice = trunk.dice.key(STILTS_KEY).key(index);
    let top = skeleton.node_at(trunk, bole.stilt_height * PLACE.mix(dice.unit(0)));
    let scale = Vec2::new(REACH.mix(dice.unit(1)) * bole.root_spread, 1.0) * top.at.y;
    let root = Root {
        role: Role::PropRoot,
        joint: Joint {
            axis: trunk_index,
            along: top.along,
        },
        radius: trunk.radius * RADIUS.mix(dice.unit(2)),
        dice,
    };
    let out = Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE) * Vec3::X;
    root.add(
        skeleton,
        top.at.with_y(0.0),
        out,
        &PATH.map(|point| point * scale),
    );
}

struct Root {
    role: Role,
    joint: Joint,
    radius: f32,
    dice: Dice,
}

impl Root {
    /// `path` lies in the upright plane from `origin` toward `out`, and the root winds about it.
    fn add(&self, skeleton: &mut Skeleton, origin: Vec3, out: Vec3, path: &[Vec2]) {
        /// Against the distance from the trunk.
        const WINDING: f32 = 0.14;
        const FIRST_JOINT_ROLL: u64 = 10;
        const MIN_LENGTH_M: f32 = 1e-4;

        let aside = out.cross(Vec3::Y);
        let points: Vec<Vec3> = (FIRST_JOINT_ROLL..)
            .zip(path)
            .map(|(roll, point)| {
                let winding = WINDING * (point.x - path[0].x) * self.dice.signed(roll);
                origin + out * point.x + Vec3::Y * point.y + aside * winding
            })
            .collect();
        let length: f32 = points
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum();
        let heading = (points[1] - points[0]).normalize_or(out);
        let frame = Quat::from_rotation_arc(Vec3::Y, heading);
        let last = (points.len() - 1) as f32;
        let nodes = points.iter().enumerate().map(|(index, &at)| Node {
            along: index as f32 / last,
            ..Node::base(at, frame)
        });
        let axis = Axis {
            order: LIMB,
            length: length.max(MIN_LENGTH_M),
            radius: self.radius,
            dice: self.dice,
            role: self.role,
            parent: Some(self.joint),
            broken_at: 1.0,
            has_side_stems: false,
            has_foot: false,
            ..skeleton.axes[self.joint.axis].clone()
        };
        skeleton.push_axis(axis, nodes);
    }
}
