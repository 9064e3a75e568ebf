//! Turns a river's chain of cells into a winding course, and joins it to the river below.

use super::grid::Grid;
use super::relief::Relief;
use super::rivers::Node;
use crate::curve::{between, mix, ramp};
use crate::dice::Dice;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use std::ops::{Add, Mul, Range};

/// About how far apart the nodes are.
const NODE_SPACING_M: f32 = 16.0;

/// Evens out all but the first and the last of `values`, with a binomial filter.
pub(super) fn smooth<T>(values: &mut [T], passes: usize)
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    for _ in 0..passes {
        let mut before = values[0];
        for index in 1..values.len() - 1 {
            let here = values[index];
            values[index] = (before + values[index + 1]) * 0.25 + here * 0.5;
            before = here;
        }
    }
}

/// Makes a winding course from a chain of cells. Each point is a place with the river's half width
/// as its third part, so that both are smoothed together.
pub(super) fn meander(height: &Grid, relief: &Relief, points: Vec<Vec3>, dice: Dice) -> Vec<Node> {
    /// About a whole turn.
    const FIRST_PHASE_RAD: f32 = 6.3;
    /// The phase advances by this share of what the wavelength alone would give.
    const PHASE_RATE: f32 = 0.85;
    /// The valley's direction is taken over this many nodes to each side.
    const TANGENT_NODES: usize = 3;

    // A wider river has longer bends.
    const SHORTEST_WAVELENGTH_M: f32 = 85.0;
    const WAVELENGTH_PER_HALF_WIDTH: f32 = 20.0;
    /// As a share of the wavelength.
    const AMPLITUDE: [f32; 2] = [0.06, 0.24];
    const MOST_AMPLITUDE_M: f32 = 75.0;
    /// The bends die away within this many nodes of the mouth.
    const MOUTH_NODES: [f32; 2] = [0.0, 8.0];
    /// A river starts at this share of its width, and has all of it after the nodes below.
    const SOURCE_WIDTH: f32 = 0.25;
    const SOURCE_NODES: [f32; 2] = [0.0, 14.0];

    // Wavelength, amplitude and width each vary along the river by a noise, with one bump in this
    // much phase.
    const VARIATION_RAD: f64 = 5.0;
    const WAVELENGTH_KEY: u64 = 1;
    const AMPLITUDE_KEY: u64 = 2;
    const WIDTH_KEY: u64 = 3;
    const WAVELENGTH_VARIATION: [f32; 2] = [0.65, 1.5];
    const WIDTH_VARIATION: [f32; 2] = [0.8, 1.25];

    let axis = valley_axis(points);
    let last = axis.len() - 1;
    let mut phase = dice.unit(0) * FIRST_PHASE_RAD;
    let mut nodes = Vec::with_capacity(axis.len());
    for (index, point) in axis.iter().enumerate() {
        let on_axis = point.xy();
        let half_width = point.z;
        let ahead = axis[(index + TANGENT_NODES).min(last)];
        let behind = axis[index.saturating_sub(TANGENT_NODES)];
        let across = (ahead - behind).xy().perp().normalize_or_zero();

        let noise_at = f64::from(phase) / VARIATION_RAD;
        let noise = |key: u64| dice.key(key).smooth(noise_at, 0.0);
        let wavelength = (SHORTEST_WAVELENGTH_M + half_width * WAVELENGTH_PER_HALF_WIDTH)
            * between(WAVELENGTH_VARIATION, noise(WAVELENGTH_KEY));
        let amplitude = wavelength
            * between(AMPLITUDE, noise(AMPLITUDE_KEY))
            * freedom_to_meander(height, relief, on_axis, across)
            * ramp(MOUTH_NODES, (last - index) as f32);
        let source_taper = mix(SOURCE_WIDTH, 1.0, ramp(SOURCE_NODES, index as f32));
        nodes.push(Node {
            at: on_axis + across * amplitude.min(MOST_AMPLITUDE_M) * libm::sinf(phase),
            level: 0.0,
            half_width: half_width * between(WIDTH_VARIATION, noise(WIDTH_KEY)) * source_taper,
        });
        phase += TAU * NODE_SPACING_M * PHASE_RATE / wavelength;
    }
    nodes
}

/// A smooth line through a chain of cells, with a point for each node.
fn valley_axis(mut points: Vec<Vec3>) -> Vec<Vec3> {
    const CELL_PASSES: usize = 1;
    const NODE_PASSES: usize = 8;

    smooth(&mut points, CELL_PASSES);
    let mut axis = vec![points[0]];
    for pair in points.windows(2) {
        let length = pair[0].xy().distance(pair[1].xy());
        let steps = (length / NODE_SPACING_M).ceil().max(1.0);
        axis.extend((1..=steps as u32).map(|step| pair[0].lerp(pair[1], step as f32 / steps)));
    }
    smooth(&mut axis, NODE_PASSES);
    axis
}

/// The share of its amplitude that a bend has: a river winds as far as its valley's floor is level.
fn freedom_to_meander(height: &Grid, relief: &Relief, at: Vec2, across: Vec2) -> f32 {
    /// How far to each side the valley's walls are measured.
    const WALL_DISTANCE_M: f32 = 70.0;
    /// Their height in a gorge, and on a flood plain.
    const WALL_HEIGHT_M: [f32; 2] = [16.0, 2.0];
    const GORGE_FREEDOM: f32 = 0.22;

    let in_atlas = relief.warped(at.as_dvec2());
    let ground = |side: f32| height.linear(in_atlas + (across * side * WALL_DISTANCE_M).as_dvec2());
    let wall_height = (ground(1.0) + ground(-1.0)) / 2.0 - ground(0.0);
    mix(GORGE_FREEDOM, 1.0, ramp(WALL_HEIGHT_M, wall_height))
}

/// Ends a course where it first meets `parent`, and returns the node that it meets.
pub(super) fn join(nodes: &mut Vec<Node>, parent: &[Node]) -> usize {
    /// Their bends may bring the two together up to this many nodes from where their cells meet.
    const SEARCH_NODES: usize = 40;

    let last = nodes.len() - 1;
    let junction = nearest_node(parent, 0..parent.len(), nodes[last].at);
    let around_junction =
        junction.saturating_sub(SEARCH_NODES)..(junction + SEARCH_NODES).min(parent.len());
    let first = nodes.len().saturating_sub(SEARCH_NODES).max(1);
    let meeting = (first..nodes.len()).find_map(|index| {
        let at = nodes[index].at;
        let met = nearest_node(parent, around_junction.clone(), at);
        let touches = parent[met].at.distance(at) < parent[met].half_width + NODE_SPACING_M;
        touches.then_some((index, met))
    });
    let (index, met) = meeting.unwrap_or((last, junction));
    let confluence = Node {
        at: parent[met].at,
        ..nodes[index]
    };
    nodes.truncate(index + 1);
    nodes.push(confluence);
    met
}

fn nearest_node(nodes: &[Node], among: Range<usize>, at: Vec2) -> usize {
    // Positive floats sort as their bits do.
    among
        .min_by_key(|&index| nodes[index].at.distance_squared(at).to_bits())
        .expect("a river has nodes")
}
