//! Where along a stem its tube has rings of vertices.

use super::cross_section::buttress;
use super::plant::GrownPlant;
use crate::botany::profile::{has_round_end, is_beaded};
use crate::botany::skeleton::{Axis, Node, TRUNK};
use crate::botany::species::Species;
use crate::curve::mix;
use glam::Vec3;

/// A stem with a smaller radius than so many tolerances needs rings only at its joints.
const THIN_RADIUS: f32 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub at: Vec3,
    pub radius: f32,
    pub along: f32,
}

impl Ring {
    fn around(node: &Node, species: &Species, axis: &Axis) -> Self {
        Self {
            at: node.at,
            radius: axis.radius_at(species, node),
            along: node.along,
        }
    }
}

/// Fills `rings` with those that keep the stem's path and outline within `tolerance`.
pub(super) fn place(rings: &mut Vec<Ring>, plant: &GrownPlant, axis: &Axis, tolerance: f32) {
    let species = plant.species;
    rings.clear();
    if axis.radius < tolerance * THIN_RADIUS && !has_round_end(&species.stems[axis.order]) {
        let nodes = plant.skeleton.nodes_of(axis);
        rings.extend(nodes.iter().map(|node| Ring::around(node, species, axis)));
    } else {
        push_smoothed(rings, plant, axis);
    }
    simplify(rings, plant, axis, tolerance);
    shape_base(rings, plant, axis);
}

/// Stout stems get rounded bends: each ring's centre is blurred along the path.
fn push_smoothed(rings: &mut Vec<Ring>, plant: &GrownPlant, axis: &Axis) {
    /// The room that the blur is given, against the length per node. There is less near the ends.
    const BLUR_ROOM: f32 = 0.35;
    /// The share of that room that it takes.
    const BLUR_SHARE: f32 = 0.6;

    let skeleton = &plant.skeleton;
    let nodes = skeleton.nodes_of(axis);
    let first = nodes[0].along;
    let last = nodes[nodes.len() - 1].along;
    let mut places = candidate_places(plant.species, axis, nodes);
    places.retain(|along| (first..last).contains(along));
    places.push(last);
    places.sort_by(f32::total_cmp);

    let room = (last - first) / nodes.len() as f32 * BLUR_ROOM;
    rings.extend(places.iter().map(|&along| {
        let blur = room.min(along - first).min(last - along) * BLUR_SHARE;
        let before = skeleton.node_at(axis, along - blur);
        let here = skeleton.node_at(axis, along);
        let after = skeleton.node_at(axis, along + blur);
        Ring {
            at: (before.at + here.at * 2.0 + after.at) / 4.0,
            ..Ring::around(&here, plant.species, axis)
        }
    }));
}

/// Places along a stout stem, in no order: some in each segment, and more where the outline changes
/// fast.
fn candidate_places(species: &Species, axis: &Axis, nodes: &[Node]) -> Vec<f32> {
    const PER_SEGMENT: u32 = 3;
    const PER_BEADED_SEGMENT: u32 = 12;
    /// Shares of the trunk's length.
    const IN_FLARE: [f32; 5] = [0.004, 0.01, 0.02, 0.04, 0.07];
    /// Shares of the buttresses' height.
    const IN_BUTTRESS: [f32; 3] = [0.1, 0.25, 0.5];
    /// Radii below the tip.
    const IN_ROUND_END: [f32; 4] = [0.05, 0.2, 0.5, 1.0];

    let stem = &species.stems[axis.order];
    let pieces = if is_beaded(stem) {
        PER_BEADED_SEGMENT
    } else {
        PER_SEGMENT
    };
    let mut places = Vec::new();
    for pair in nodes.windows(2) {
        let shares = (0..pieces).map(|piece| piece as f32 / pieces as f32);
        places.extend(shares.map(|share| mix(pair[0].along, pair[1].along, share)));
    }
    if axis.order == TRUNK {
        places.extend(IN_FLARE);
        places.extend(IN_BUTTRESS.map(|share| share * species.bole.buttress_height));
    }
    if has_round_end(stem) {
        places.extend(IN_ROUND_END.map(|radii| 1.0 - radii * axis.radius / axis.length));
    }
    places
}

/// Drops each ring that lies close to the line from the last one kept to the next.
fn simplify(rings: &mut Vec<Ring>, plant: &GrownPlant, axis: &Axis, tolerance: f32) {
    /// How much more an error in the radius counts than one in the path.
    const RADIUS_ERROR_WEIGHT: f32 = 2.0;
    /// In tolerances.
    const MAX_ERROR: f32 = 0.8;
    /// Guards a division by the distance between two rings.
    const MIN_SPAN: f32 = 1e-6;

    let outer_radius = |ring: &Ring| ring.radius * (1.0 + buttress(plant, axis, ring.along));
    let mut kept = 1;
    for index in 1..rings.len() {
        let before = rings[kept - 1];
        let here = rings[index];
        let is_needed = rings.get(index + 1).is_none_or(|after| {
            let blend = (here.along - before.along) / (after.along - before.along).max(MIN_SPAN);
            let path_error = here.at.distance(before.at.lerp(after.at, blend));
            let blended_radius = mix(outer_radius(&before), outer_radius(after), blend);
            let radius_error = (outer_radius(&here) - blended_radius).abs();
            path_error + radius_error * RADIUS_ERROR_WEIGHT > tolerance * MAX_ERROR
        });
        if is_needed {
            rings[kept] = here;
            kept += 1;
        }
    }
    rings.truncate(kept);
}

/// Fits the stem's base to what it grows from.
fn shape_base(rings: &mut Vec<Ring>, plant: &GrownPlant, axis: &Axis) {
    /// A fork's first ring is this much of its radius, and so many of those radii down.
    const FORK_RADIUS: f32 = 0.9;
    const FORK_DEPTH: f32 = 0.5;
    /// A trunk stands if its heading rises by more than this.
    const MIN_STANDING_RISE: f32 = 0.3;
    /// The foot's depth in radii, where a radius counts as at least this share of the plant's size.
    const FOOT_DEPTH: f32 = 1.2;
    const MIN_FOOT_RADIUS: f32 = 0.012;
    const FOOT_WIDENING: f32 = 1.15;
    const FOOT_ALONG: f32 = -0.01;
    const COLLAR_WIDENING: f32 = 1.1;

    let node = plant.skeleton.first_node(axis);
    let base = &mut rings[0];
    let is_fork = node.along > 0.0;
    if is_fork {
        // A fork starts a little way down inside the stem that it leaves.
        base.radius *= FORK_RADIUS;
        base.at -= node.heading() * base.radius * FORK_DEPTH;
    } else if axis.order == TRUNK && node.heading().y > MIN_STANDING_RISE {
        // The foot runs on into the ground, for slopes.
        let radius = base.radius.max(plant.size * MIN_FOOT_RADIUS);
        let foot = Ring {
            at: base.at - Vec3::Y * radius * FOOT_DEPTH,
            radius: base.radius * FOOT_WIDENING,
            along: FOOT_ALONG,
        };
        rings.insert(0, foot);
    } else if axis.order > TRUNK && !has_round_end(&plant.species.stems[axis.order]) {
        base.radius *= COLLAR_WIDENING;
    }
}
