//! Where along a stem its tube has rings of vertices.

use super::cross_section::buttress;
use super::plant::GrownPlant;
use crate::botany::profile::{has_round_end, is_beaded};
use crate::botany::skeleton::{Axis, Node, Role, TRUNK};
use crate::botany::species::Species;
use crate::curve::mix;
use glam::Vec3;

#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub at: Vec3,
    pub radius: f32,
    pub along: f32,
}

impl Ring {
    fn at(plant: &GrownPlant, axis: &Axis, along: f32) -> Self {
        let node = plant.skeleton.node_at(axis, along);
        Self {
            at: node.at,
            radius: axis.radius_at(plant.species, &node),
            along: node.along,
        }
    }
}

/// Fills `rings` with those that keep the stem's path and outline within `tolerance`, and with one
/// at each of the places in `sculpted`.
pub(super) fn place(
    rings: &mut Vec<Ring>,
    plant: &GrownPlant,
    axis: &Axis,
    tolerance: f32,
    sculpted: &[f32],
) {
    let nodes = plant.skeleton.nodes_of(axis);
    let extent = nodes[0].along..nodes[nodes.len() - 1].along;
    let ring = |along: f32| Ring::at(plant, axis, along);
    let is_beaded = axis.role == Role::Stem && is_beaded(&plant.species.stems[axis.order]);

    rings.clear();
    for pair in nodes.windows(2) {
        let pieces = if is_beaded {
            BEADED_PIECES
        } else {
            pieces_for(&pair[0], &pair[1], tolerance)
        };
        let shares = (0..pieces).map(|piece| piece as f32 / pieces as f32);
        rings.extend(shares.map(|share| ring(mix(pair[0].along, pair[1].along, share))));
    }
    rings.push(ring(extent.end));
    let insert = |rings: &mut Vec<Ring>, places: &[f32]| {
        let inside = places
            .iter()
            .filter(|&&along| extent.start < along && along < extent.end);
        rings.extend(inside.map(|&along| ring(along)));
        rings.sort_by(|lower, upper| lower.along.total_cmp(&upper.along));
    };
    let turns = where_outline_turns(plant.species, axis);
    if !turns.is_empty() {
        insert(rings, &turns);
    }
    simplify(rings, plant, axis, tolerance);
    if !sculpted.is_empty() {
        insert(rings, sculpted);
        rings.dedup_by(|upper, lower| {
            upper.along < extent.end && upper.at.distance(lower.at) < tolerance
        });
    }
    shape_base(rings, plant, axis);
}

const BEADED_PIECES: u32 = 12;

/// How many straight pieces follow the curve between two joints.
fn pieces_for(before: &Node, after: &Node, tolerance: f32) -> u32 {
    /// How far the curve leaves its chord, against the chord's length, for each unit by which a
    /// tangent does. The error falls with the square of the pieces.
    const BOW: f32 = 0.15;
    const MAX_PIECES: f32 = 10.0;

    let chord = after.at - before.at;
    let length = chord.length();
    let astray =
        (before.tangent * length).distance(chord) + (after.tangent * length).distance(chord);
    (astray * BOW / tolerance)
        .sqrt()
        .ceil()
        .clamp(1.0, MAX_PIECES) as u32
}

/// Places in a trunk's flare and buttresses, and in a round end, in no order.
fn where_outline_turns(species: &Species, axis: &Axis) -> Vec<f32> {
    /// Shares of the trunk's length.
    const IN_FLARE: [f32; 9] = [0.004, 0.01, 0.02, 0.04, 0.07, 0.25, 0.37, 0.5, 0.62];
    /// Shares of the buttresses' height.
    const IN_BUTTRESS: [f32; 5] = [0.05, 0.12, 0.25, 0.4, 0.6];
    /// Radii below the tip.
    const IN_ROUND_END: [f32; 6] = [0.02, 0.08, 0.2, 0.4, 0.7, 1.0];

    let mut places = Vec::new();
    if axis.order == TRUNK {
        places.extend(IN_FLARE);
        places.extend(IN_BUTTRESS.map(|share| share * species.bole.buttress_height));
    }
    if axis.role == Role::Stem && has_round_end(&species.stems[axis.order]) {
        places.extend(IN_ROUND_END.map(|radii| 1.0 - radii * axis.radius / axis.length));
    }
    places
}

/// Drops each ring that lies close to the line from the last one kept to the next.
fn simplify(rings: &mut Vec<Ring>, plant: &GrownPlant, axis: &Axis, tolerance: f32) {
    /// How much more an error in the radius counts than one in the path.
    const RADIUS_ERROR_WEIGHT: f32 = 2.0;
    /// In tolerances.
    const MAX_ERROR: f32 = 0.7;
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

    let node = plant.skeleton.first_node(axis);
    let base = &mut rings[0];
    let is_fork = node.along > 0.0;
    if is_fork {
        // A fork starts a little way down inside the stem that it leaves.
        base.radius *= FORK_RADIUS;
        base.at -= node.tangent * base.radius * FORK_DEPTH;
    } else if axis.order == TRUNK && node.at.y == 0.0 && node.heading().y > MIN_STANDING_RISE {
        // The foot runs on into the ground, for slopes.
        let radius = base.radius.max(plant.size * MIN_FOOT_RADIUS);
        let foot = Ring {
            at: base.at - Vec3::Y * radius * FOOT_DEPTH,
            radius: base.radius * FOOT_WIDENING,
            along: FOOT_ALONG,
        };
        rings.insert(0, foot);
    }
}
