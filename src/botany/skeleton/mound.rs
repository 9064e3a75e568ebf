//! The solid body of a cushion: dead leaves and old stems, which the living shoots stand out of.

use super::axis::{Axis, LIMB, Node, Role, Skeleton, TRUNK};
use crate::botany::species::Species;
use glam::{Quat, Vec3, Vec3Swizzles};

/// The heights of its joints, against its own.
const JOINTS: [f32; 6] = [0.0, 0.35, 0.6, 0.8, 0.94, 1.0];
/// How far it goes into the ground, against its height.
const BURIED: f32 = 0.25;
const MIN_SIZE_M: f32 = 1e-5;

pub(super) fn grow(skeleton: &mut Skeleton, species: &Species) {
    let share = species.bole.mound;
    if share == 0.0 {
        return;
    }
    let trunks = skeleton.axes.iter().filter(|axis| axis.order == TRUNK);
    let tips = || {
        trunks
            .clone()
            .map(|axis| skeleton.nodes[axis.nodes.end - 1].at)
    };
    let height = tips().map(|tip| tip.y).fold(MIN_SIZE_M, f32::max) * share;
    let reach = tips()
        .map(|tip| tip.xz().length())
        .fold(MIN_SIZE_M, f32::max);
    let length = height * (1.0 + BURIED);
    let nodes = JOINTS.map(|along| Node {
        along,
        // Half an ellipsoid.
        radius_scale: (1.0 - along * along).sqrt(),
        ..Node::base(Vec3::Y * (along * length - height * BURIED), Quat::IDENTITY)
    });
    let axis = Axis {
        order: LIMB,
        length,
        radius: reach * share.sqrt(),
        role: Role::Mound,
        broken_at: 1.0,
        has_side_stems: false,
        has_foot: false,
        ..skeleton.axes[0].clone()
    };
    skeleton.push_axis(axis, nodes);
}
