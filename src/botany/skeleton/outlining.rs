//! Draws a grown crown out, or in, to the outline that its species has been given.
//!
//! Limbs have already taken their lengths from it. This stretches all stems alike, forks and clumps
//! too: first up or down, until there are as many at each height as the outline has room for, and
//! then out from the upright, each side by itself.

use super::axis::Skeleton;
use super::state::PlantState;
use crate::botany::shaping::Outline;
use crate::curve::{mix, smoothstep};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;
use std::ops::Range;

/// A plant comes to its outline over this growth.
const MATURING_GROWTH: Range<f32> = 0.05..0.6;
/// The crown is moved up or down in so many layers, each with as many joints.
const LAYERS: usize = 8;
/// So many of the joints may lie under the crown's base.
const STRAYS: f32 = 0.03;
/// Those that are this far from the upright, against the height, are lifted into it.
const BOLE_RADII: Range<f32> = 0.05..0.2;
/// It is drawn out on so many sides. One may be stretched this many times as far as the whole.
const SIDES: usize = 8;
const MOST_FOR_A_SIDE: f32 = 2.2;
const STRETCHES: Range<f32> = 0.08..4.0;
/// How far foliage stands out from the stems, against the length of a leaf or a spray.
const FOLIAGE_REACH: f32 = 0.3;

pub(super) fn apply(skeleton: &mut Skeleton, plant: &PlantState, drawn: &Outline) {
    let maturity = smoothstep(MATURING_GROWTH.start, MATURING_GROWTH.end, plant.growth);
    let top = skeleton
        .nodes
        .iter()
        .map(|node| node.at.y)
        .fold(f32::EPSILON, f32::max);
    let wanted = in_its_stand(drawn, plant);

    let from = layers_of_joints(skeleton, top);
    let to = layers_of_outline(&wanted);
    let base = wanted.base().max(f32::EPSILON);
    deform(skeleton, |at| {
        let height = moved(at.y / top, &from, &to);
        let straying = smoothstep(BOLE_RADII.start, BOLE_RADII.end, at.xz().length() / top)
            * smoothstep(0.0, base / 2.0, height);
        let tucked_in = mix(height, height.max(base), straying);
        at.with_y(mix(at.y, tucked_in * top, maturity))
    });

    let whole = stretches(&measured(skeleton, top, |_| true), &wanted, base);
    let sides: [_; SIDES] = std::array::from_fn(|side| {
        let way = Vec2::from_angle(TAU * side as f32 / SIDES as f32);
        let is_on_it = |at: Vec2| at.angle_to(way).abs() < TAU / SIDES as f32;
        stretches(&measured(skeleton, top, is_on_it), &wanted, base)
    });
    deform(skeleton, |at| {
        let height = at.y / top;
        let around = (libm::atan2f(at.z, at.x) / TAU + 1.0) * SIDES as f32;
        let of_side =
            |side: usize| sides[side % SIDES](height).min(whole(height) * MOST_FOR_A_SIDE);
        let stretch = mix(
            of_side(around as usize),
            of_side(around as usize + 1),
            around.fract(),
        );
        let stretch = mix(1.0, stretch, smoothstep(0.0, base, height) * maturity);
        at * Vec3::new(stretch, 1.0, stretch)
    });
}

/// What its stems should fill: higher and narrower in forest, and less its foliage.
fn in_its_stand(drawn: &Outline, plant: &PlantState) -> Outline {
    let species = plant.species;
    let lift = species.crown.forest_lift * plant.crowding;
    let room = 1.0 - species.crown.forest_narrowing * plant.crowding;
    let foliage = species.foliage.spray.max(species.leaf.length) / species.about.height;
    Outline::from_fn(|height| {
        let radius =
            drawn.radius_at((height - lift) / (1.0 - lift)) * room * f32::from(height >= lift);
        (radius - foliage * FOLIAGE_REACH).max(radius / 2.0)
    })
}

/// The shares of the height between layers, from the ground to the top.
type Layers = [f32; LAYERS + 2];

/// `height_under` gives the height that a share of the crown lies under.
fn layers(height_under: impl Fn(f32) -> f32) -> Layers {
    std::array::from_fn(|index| match index {
        0 => 0.0,
        _ if index > LAYERS => 1.0,
        _ => height_under(((index - 1) as f32 / LAYERS as f32).max(STRAYS)),
    })
}

fn layers_of_joints(skeleton: &Skeleton, top: f32) -> Layers {
    let mut heights: Vec<f32> = skeleton.nodes.iter().map(|node| node.at.y / top).collect();
    heights.sort_unstable_by(f32::total_cmp);
    layers(|share| heights[(share * heights.len() as f32) as usize])
}

fn layers_of_outline(outline: &Outline) -> Layers {
    const SLICES: usize = 100;

    let running_sum = |sum: &mut f32, slice: usize| {
        *sum += outline.radius_at(slice as f32 / SLICES as f32);
        Some(*sum)
    };
    let sums: Vec<f32> = (0..SLICES).scan(0.0, running_sum).collect();
    layers(|share| {
        sums.partition_point(|&sum| sum < share * sums[SLICES - 1]) as f32 / SLICES as f32
    })
}

/// A share of the height, once the layers have moved.
fn moved(height: f32, from: &Layers, to: &Layers) -> f32 {
    let above = from
        .partition_point(|&limit| limit <= height)
        .clamp(1, from.len() - 1);
    let within = (height - from[above - 1]) / (from[above] - from[above - 1]).max(f32::EPSILON);
    mix(to[above - 1], to[above], within)
}

/// The outline of the joints that count.
fn measured(skeleton: &Skeleton, top: f32, counts: impl Fn(Vec2) -> bool) -> Outline {
    let places = skeleton.nodes.iter().map(|node| node.at / top);
    Outline::around(
        places
            .filter(|at| counts(at.xz()))
            .map(|at| (at.xz().length(), at.y)),
    )
}

/// For each share of the height, what takes one outline to the other. It changes slowly, so that a
/// rising limb is not kinked.
fn stretches(own: &Outline, wanted: &Outline, base: f32) -> impl Fn(f32) -> f32 + use<> {
    const SMOOTHED_OVER: [f32; 3] = [-0.04, 0.0, 0.04];

    let about = |outline: &Outline, height: f32| -> f32 {
        SMOOTHED_OVER
            .iter()
            .map(|step| outline.radius_at(height.max(base) + step))
            .sum()
    };
    // An outline holds no number as large as a stretch can be.
    let shares = Outline::from_fn(|height| {
        let stretch = about(wanted, height) / about(own, height).max(f32::EPSILON);
        stretch.clamp(STRETCHES.start, STRETCHES.end) / STRETCHES.end
    });
    move |height| shares.radius_at(height) * STRETCHES.end
}

fn deform(skeleton: &mut Skeleton, warp: impl Fn(Vec3) -> Vec3) {
    /// Against a stem's length, the step by which its new direction is found.
    const STEP: f32 = 0.02;

    for axis in &mut skeleton.axes {
        let nodes = &mut skeleton.nodes[axis.nodes.clone()];
        let span = |nodes: &[super::Node]| {
            let pieces = nodes.windows(2).map(|ends| ends[0].at.distance(ends[1].at));
            pieces.sum::<f32>().max(f32::EPSILON)
        };
        let before = span(nodes);
        for node in nodes.iter_mut() {
            let at = warp(node.at);
            let ahead = warp(node.at + node.tangent * axis.length * STEP);
            let tangent = (ahead - at).normalize_or(node.tangent);
            node.frame = Quat::from_rotation_arc(node.tangent, tangent) * node.frame;
            node.at = at;
            node.tangent = tangent;
        }
        axis.length *= span(nodes) / before;
    }
}
