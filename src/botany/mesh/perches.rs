//! Where an animal can sit on a plant, or climb it, in the space of the plant's model.

use super::levels::Fitted;
use crate::botany::life::Individual;
use crate::botany::skeleton::{Axis, Role, Skeleton};
use crate::botany::species::{Inflorescence, Species};
use glam::Vec3;

#[derive(Default)]
pub struct Perches {
    /// The lowest first: the top of a bough, and the way that it runs.
    pub boughs: Vec<(Vec3, Vec3)>,
    /// From the ground up, while it is stout and upright: the middle of the trunk, and its radius.
    pub trunk: Vec<(Vec3, f32)>,
    /// The tops of some of its flowers.
    pub flowers: Vec<Vec3>,
}

impl Perches {
    pub fn of(species: &Species, individual: Individual) -> Self {
        const MOST_BOUGHS: usize = 4;
        const MOST_FLOWERS: usize = 12;
        /// How far along a cluster an insect sits.
        const CLUSTER_TOP: f32 = 0.7;
        /// The sine of the steepest that a trunk leans, and the thinnest that it gets.
        const UPRIGHT: f32 = 0.85;
        const THINNEST_TRUNK_M: f32 = 0.05;

        let fitted = Fitted::new(species, individual);
        let scale = fitted.measured_scale();
        let skeleton = &fitted.plant.skeleton;
        let mut boughs: Vec<_> = (skeleton.axes.iter())
            .filter_map(|axis| perch_on(species, skeleton, axis))
            .map(|(top, way)| (top * scale, way))
            .collect();
        boughs.sort_by(|one, other| one.0.y.total_cmp(&other.0.y));
        boughs.truncate(MOST_BOUGHS);

        let trunk = skeleton.axes.first().into_iter().flat_map(|axis| {
            let nodes = skeleton
                .nodes_of(axis)
                .iter()
                .take_while(|node| node.tangent.y > UPRIGHT);
            nodes.map(|node| (node.at * scale, axis.radius_at(species, node) * scale))
        });
        let flower = &species.flower;
        let reach_m = flower.stalk
            + match flower.kind {
                Inflorescence::Single | Inflorescence::None => flower.size * flower.cup,
                _ => flower.cluster_size * CLUSTER_TOP,
            };
        let blooms = fitted.plant.organs.flowers.iter().take(MOST_FLOWERS);
        Self {
            flowers: blooms
                .map(|bloom| (bloom.at + bloom.heading * reach_m * bloom.size) * scale)
                .collect(),
            boughs,
            trunk: trunk
                .take_while(|(_, radius)| *radius > THINNEST_TRUNK_M)
                .collect(),
        }
    }
}

/// The end of a long stub, where a bird is in plain sight. Or a level stretch of a limb,
/// clear of the trunk but so near it that the wind hardly moves it.
fn perch_on(species: &Species, skeleton: &Skeleton, axis: &Axis) -> Option<(Vec3, Vec3)> {
    const CLEAR_OF_TRUNK_M: f32 = 0.45;
    const FARTHEST_OUT_M: f32 = 2.5;
    /// The sine of its slope.
    const STEEPEST: f32 = 0.65;
    const THINNEST_M: f32 = 0.012;
    const LEAST_STUB_M: f32 = 0.15;
    const LOWEST_M: f32 = 1.2;

    let trunk_radius = skeleton.axes[axis.parent?.axis].radius;
    if axis.role == Role::Stub && axis.length > trunk_radius + LEAST_STUB_M {
        let tip = skeleton.nodes_of(axis).last()?;
        return (tip.at.y > LOWEST_M).then(|| {
            (
                tip.at + Vec3::Y * axis.radius_at(species, tip) - tip.tangent * axis.radius,
                tip.tangent,
            )
        });
    }
    let is_limb = axis.role == Role::Stem && axis.order == 1;
    let nodes = skeleton
        .nodes_of(axis)
        .iter()
        .filter(|node| is_limb && node.along < axis.broken_at);
    let mut level = nodes.filter(|node| {
        let is_placed = (trunk_radius + CLEAR_OF_TRUNK_M..FARTHEST_OUT_M)
            .contains(&axis.lever_arm_at(node.along));
        is_placed && node.tangent.y.abs() < STEEPEST && node.at.y > LOWEST_M
    });
    let node = level.next()?;
    let radius = axis.radius_at(species, node);
    (radius > THINNEST_M).then_some((node.at + Vec3::Y * radius, node.tangent))
}
