//! Traces rivers along the atlas's drainage, lets them wind, and finds the level of their water.

use super::atlas::Atlas;
use super::erosion::Drainage;
use super::grid::middle;
use super::relief::Relief;
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

/// A stream has a bed from here on: square kilometres times metres of run-off a year.
const LEAST_FLOW: f32 = 1.6;
/// The rain that never reaches a stream.
const EVAPORATED_MM: f32 = 250.0;
const NODE_M: f32 = 16.0;
/// How far the water lies under the land beside it.
const FREEBOARD_M: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub at: Vec2,
    /// The height of the water.
    pub level: f32,
    pub half_width: f32,
}

pub struct River {
    /// From source to mouth. A river runs on through the lakes on its way.
    pub nodes: Vec<Node>,
    /// The river and the node that it runs into, unless it reaches the sea.
    pub into: Option<(usize, usize)>,
    /// From the watershed to the first node.
    pub head_km: f32,
    pub basin_km2: f32,
}

impl River {
    pub fn length_km(&self) -> f32 {
        self.head_km
            + self
                .nodes
                .windows(2)
                .map(|pair| pair[0].at.distance(pair[1].at))
                .sum::<f32>()
                / 1000.0
    }
}

pub(super) fn trace(atlas: &Atlas, relief: &Relief, drainage: &Drainage, dice: Dice) -> Vec<River> {
    let (side, area) = (atlas.height.side, drainage.gathered(|_| 1.0).values);
    let flow = drainage
        .gathered(|cell| (atlas.rain.linear(middle(cell, side)) - EVAPORATED_MM).max(30.0) / 1000.0)
        .values;
    // Going upstream, a river keeps to the branch with the most water.
    let (mut main, mut from_divide) = (vec![usize::MAX; flow.len()], vec![0.0f32; flow.len()]);
    for &cell in drainage.order.iter().rev() {
        let (cell, below) = (cell as usize, drainage.receiver[cell as usize] as usize);
        if flow.get(main[below]).is_none_or(|&most| flow[cell] > most) {
            (main[below], from_divide[below]) = (cell, from_divide[cell] + drainage.run(cell));
        }
    }
    let has_bed = |cell: &usize| flow.get(*cell).is_some_and(|&flow| flow > LEAST_FLOW);
    let (mut rivers, mut owner) = (Vec::<River>::new(), vec![usize::MAX; flow.len()]);
    for last in drainage
        .order
        .iter()
        .map(|&cell| cell as usize)
        .filter(has_bed)
    {
        let below = drainage.receiver[last] as usize;
        let at_sea = drainage.receiver[below] as usize == below;
        if !at_sea && main[below] == last {
            continue;
        }
        let mut cells: Vec<_> =
            std::iter::successors(Some(last), |&cell| Some(main[cell]).filter(has_bed)).collect();
        if cells.len() < 5 || !at_sea && owner[below] == usize::MAX {
            continue;
        }
        cells.reverse();
        let point = |cell: usize, flow: f32| {
            relief
                .unwarped(middle(cell, side))
                .as_vec2()
                .extend(0.8 + 0.95 * flow.sqrt())
        };
        let mut points: Vec<_> = cells.iter().map(|&cell| point(cell, flow[cell])).collect();
        points.push(point(below, flow[last]));
        if at_sea {
            points.extend(out_to_sea(atlas, below).map(|cell| point(cell, flow[last])));
        }
        let mut nodes = wind(atlas, relief, points, dice.key(last as u64));
        let into = (!at_sea).then(|| (owner[below], join(&mut nodes, &rivers[owner[below]])));
        cells.iter().for_each(|&cell| owner[cell] = rivers.len());
        let head_km = from_divide[cells[0]] * atlas.height.cell_m() / 1000.0;
        rivers.push(River {
            nodes,
            into,
            head_km,
            basin_km2: area[last],
        });
    }
    find_levels(atlas, relief, &mut rivers);
    rivers
}

/// A few more cells down the sea's floor, so that a mouth is open.
fn out_to_sea(atlas: &Atlas, shore: usize) -> impl Iterator<Item = usize> {
    let heights = &atlas.height.values;
    let deeper = move |&cell: &usize| {
        let beside = super::erosion::neighbours(cell, atlas.height.side).into_iter();
        beside
            .filter(|&next| heights[cell] > -3.0 && heights[next] < heights[cell])
            .min_by(|&a, &b| heights[a].total_cmp(&heights[b]))
    };
    std::iter::successors(Some(shore), deeper).skip(1).take(4)
}

/// Evens out all but the first and the last of `values`.
fn relax<T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>>(values: &mut [T]) {
    let mut before = values[0];
    for index in 1..values.len() - 1 {
        let here = values[index];
        values[index] = (before + values[index + 1]) * 0.25 + here * 0.5;
        before = here;
    }
}

/// Makes a winding course from a chain of cells, each a place and a half width.
fn wind(atlas: &Atlas, relief: &Relief, mut points: Vec<Vec3>, dice: Dice) -> Vec<Node> {
    relax(&mut points);
    let mut course = vec![points[0]];
    for pair in points.windows(2) {
        let steps = (pair[0].xy().distance(pair[1].xy()) / NODE_M)
            .ceil()
            .max(1.0);
        course.extend((1..=steps as u32).map(|step| pair[0].lerp(pair[1], step as f32 / steps)));
    }
    (0..8).for_each(|_| relax(&mut course));
    let (mut phase, last) = (dice.unit(0) * 6.3, course.len() - 1);
    let node = |index: usize| {
        let (here, way) = (
            course[index],
            (course[(index + 3).min(last)] - course[index.saturating_sub(3)]).xy(),
        );
        let roll = |key| dice.key(key).smooth(f64::from(phase) / 5.0, 0.0);
        let wavelength = (85.0 + here.z * 20.0) * mix(0.65, 1.5, roll(1));
        let in_atlas = relief.warped(here.xy().as_dvec2());
        // A river winds as far as its valley's floor is level.
        let aside = way.perp().normalize_or_zero();
        let wall = |sign: f32| {
            atlas
                .height
                .linear(in_atlas + (aside * sign * 70.0).as_dvec2())
        };
        let freedom = mix(
            0.22,
            1.0,
            smoothstep(16.0, 2.0, (wall(1.0) + wall(-1.0)) / 2.0 - wall(0.0)),
        );
        let swing = wavelength
            * mix(0.06, 0.24, roll(2))
            * freedom
            * smoothstep(0.0, 8.0, (last - index) as f32);
        let at = here.xy() + aside * swing.min(75.0) * libm::sinf(phase);
        let half_width =
            here.z * mix(0.8, 1.25, roll(3)) * mix(0.25, 1.0, smoothstep(0.0, 14.0, index as f32));
        phase += std::f32::consts::TAU * NODE_M * 0.85 / wavelength;
        Node {
            at,
            level: 0.0,
            half_width,
        }
    };
    (0..=last).map(node).collect()
}

/// Ends a course where it first meets `parent`, and returns the node that it meets.
fn join(nodes: &mut Vec<Node>, parent: &River) -> usize {
    let nearest = |at: Vec2, among: std::ops::Range<usize>| {
        let distance = |&index: &usize| parent.nodes[index].at.distance_squared(at).to_bits();
        among.min_by_key(distance).expect("a river has nodes")
    };
    let junction = nearest(nodes[nodes.len() - 1].at, 0..parent.nodes.len());
    let around = junction.saturating_sub(40)..(junction + 40).min(parent.nodes.len());
    let meeting = (nodes.len().saturating_sub(40).max(1)..nodes.len()).find_map(|index| {
        let met = nearest(nodes[index].at, around.clone());
        (parent.nodes[met].at.distance(nodes[index].at) < parent.nodes[met].half_width + NODE_M)
            .then_some((index, met))
    });
    let (index, met) = meeting.unwrap_or((nodes.len() - 1, junction));
    nodes.truncate(index + 1);
    nodes.push(Node {
        at: parent.nodes[met].at,
        ..nodes[index]
    });
    met
}

/// Lays the water a little under the land, never higher than it was upstream, and level in lakes.
fn find_levels(atlas: &Atlas, relief: &Relief, rivers: &mut [River]) {
    // For each node, the still water that it lies in, or 0.
    let sound = |river: &mut River| {
        let mut lowest = f32::MAX;
        let (mut levels, still): (Vec<_>, Vec<_>) = (river.nodes.iter())
            .map(|node| {
                let spot = relief.at(atlas, node.at.as_dvec2());
                let still = if spot.deepest > -2.0 { spot.level } else { 0.0 };
                let is_awash = spot.ground - FREEBOARD_M < still;
                lowest = if is_awash {
                    still
                } else {
                    lowest.min(spot.ground - FREEBOARD_M)
                };
                (lowest, if is_awash { still } else { 0.0 })
            })
            .unzip();
        (0..5).for_each(|_| relax(&mut levels));
        for ((node, level), &still) in river.nodes.iter_mut().zip(levels).zip(&still) {
            node.level = if still > 0.0 { still } else { level };
        }
    };
    rivers.par_iter_mut().for_each(sound);
    for index in 0..rivers.len() {
        let mouth = rivers[index]
            .into
            .map_or(0.0, |(river, node)| rivers[river].nodes[node].level);
        let mut below = mouth;
        for (from_mouth, node) in rivers[index].nodes.iter_mut().rev().enumerate() {
            below = mix(mouth, node.level, smoothstep(1.0, 6.0, from_mouth as f32)).max(below);
            node.level = below;
        }
    }
}
