//! Finds the river beside any place.

use super::atlas::Atlas;
use super::channel::{Channel, VALLEY_M};
use super::near_index::NearIndex;
use super::rivers::{Node, River};
use crate::curve::smoothstep;
use glam::{DVec2, Vec2};
use std::f32::consts::TAU;

/// The stretch between two nodes. Each change is from its start to its end.
struct Reach {
    from: Vec2,
    along: Vec2,
    level: f32,
    level_change: f32,
    half_width: f32,
    half_width_change: f32,
    /// Metres a second.
    flow: Vec2,
    /// As [`bed_forms`] gives them.
    form: Vec2,
    form_change: Vec2,
}

/// The reaches of all rivers, indexed by place.
pub(super) struct Channels {
    reaches: Vec<Reach>,
    index: NearIndex,
}

/// A thinner stream would slip between the heights of a tile, and a river that a brook feeds does
/// not begin as a trickle. So only the first node is narrower.
fn widened(nodes: &[Node]) -> Vec<Node> {
    const LEAST_HALF_WIDTH_M: f32 = 1.4;
    const AT_SOURCE: f32 = 0.7;

    let widen = |(number, node): (usize, &Node)| Node {
        half_width: node
            .half_width
            .max(LEAST_HALF_WIDTH_M * if number == 0 { AT_SOURCE } else { 1.0 }),
        ..*node
    };
    nodes.iter().enumerate().map(widen).collect()
}

/// For each node, how far it is a riffle and not a pool, and how sharply the river bends there.
/// Both run from -1 to 1.
fn bed_forms(nodes: &[Node]) -> Vec<Vec2> {
    /// Riffles come about every six widths, but a few nodes apart at least.
    const SPACING_HALF_WIDTHS: f32 = 12.0;
    const LEAST_SPACING_M: f32 = 58.0;
    const RIFFLE_WAVE: [f32; 2] = [-0.2, 0.8];
    /// The sine of the turn over four nodes in a sharp bend, which has a pool.
    const SHARP_TURN: f32 = 0.32;
    const POOLING_BY_BEND: f32 = 0.6;

    let node = |index: usize| nodes[index.min(nodes.len() - 1)];
    let mut phase = 0.0;
    let form = |index: usize| {
        let here = node(index);
        let before = (here.at - node(index.saturating_sub(2)).at).normalize_or_zero();
        let after = (node(index + 2).at - here.at).normalize_or_zero();
        let bend = (before.perp_dot(after) / SHARP_TURN).clamp(-1.0, 1.0);
        let spacing_m = (here.half_width * SPACING_HALF_WIDTHS).max(LEAST_SPACING_M);
        phase += TAU * here.at.distance(node(index + 1).at) / spacing_m;
        let riffle = smoothstep(RIFFLE_WAVE[0], RIFFLE_WAVE[1], libm::sinf(phase));
        Vec2::new(
            2.0 * riffle * (1.0 - POOLING_BY_BEND * bend.abs()) - 1.0,
            bend,
        )
    };
    (0..nodes.len()).map(form).collect()
}

impl Reach {
    fn new([start, end]: &[Node; 2], [form, end_form]: [Vec2; 2]) -> Self {
        // Speed grows with the root of the slope, as in Chézy's formula.
        const SLOWEST_M_PER_S: f32 = 0.35;
        const SLOPE_SPEED_M_PER_S: f32 = 7.0;
        const FASTEST_M_PER_S: f32 = 3.0;
        /// Keeps the slope of a very short reach finite.
        const EXTRA_RUN_M: f32 = 1.0;

        let along = end.at - start.at;
        let fall = start.level - end.level;
        let slope = fall / (along.length() + EXTRA_RUN_M);
        let speed = (SLOWEST_M_PER_S + SLOPE_SPEED_M_PER_S * slope.sqrt()).min(FASTEST_M_PER_S);
        Self {
            from: start.at,
            along,
            level: start.level,
            level_change: -fall,
            half_width: start.half_width,
            half_width_change: end.half_width - start.half_width,
            flow: along.normalize_or_zero() * speed,
            form,
            form_change: end_form - form,
        }
    }

    /// The share of the way along it at which the nearest point is, and the square of the distance
    /// to that.
    fn nearest(&self, at: Vec2) -> (f32, f32) {
        /// A reach may have no length.
        const EPSILON_M2: f32 = 1e-6;

        let offset = at - self.from;
        let share =
            (offset.dot(self.along) / (self.along.length_squared() + EPSILON_M2)).clamp(0.0, 1.0);
        (share, (offset - self.along * share).length_squared())
    }

    /// Its ends, and how far from them its valley may reach.
    fn extent(&self) -> ([Vec2; 2], f32) {
        let radius = self.half_width + self.half_width_change.max(0.0) + VALLEY_M;
        ([self.from, self.from + self.along], radius)
    }
}

impl Channels {
    pub fn new(atlas: &Atlas) -> Self {
        let mut reaches = Vec::new();
        for River { nodes, .. } in atlas.rivers.iter().chain(&atlas.brooks) {
            let (nodes, forms) = match atlas.has_small_forms {
                true => (&widened(nodes), bed_forms(nodes)),
                false => (nodes, vec![Vec2::ZERO; nodes.len()]),
            };
            let pairs = nodes.array_windows().zip(forms.array_windows());
            reaches.extend(pairs.map(|(nodes, &forms)| Reach::new(nodes, forms)));
        }
        Self {
            index: NearIndex::new(reaches.iter().map(Reach::extent)),
            reaches,
        }
    }

    /// The reaches near a place are blended by their nearness, so that nothing jumps between two of
    /// them.
    pub fn at(&self, at: DVec2) -> Option<Channel> {
        /// Keeps a reach's weight finite on its own line.
        const SOFTENING_M2: f32 = 1.0;

        let at = at.as_vec2();
        let mut nearest_edge_m = VALLEY_M;
        let mut half_width_sum = 0.0f32;
        let mut flow_sum = Vec2::ZERO;
        let mut riffle_sum = 0.0f32;
        let mut outward_sum = 0.0f32;
        let mut level_sum = 0.0f64;
        let mut weight_sum = 0.0f64;
        for &number in self.index.near(at) {
            let reach = &self.reaches[number as usize];
            let (share, distance_squared) = reach.nearest(at);
            let half_width = reach.half_width + reach.half_width_change * share;
            let edge_m = distance_squared.sqrt() - half_width;
            if edge_m < VALLEY_M {
                let nearness = (VALLEY_M - edge_m) / (distance_squared + SOFTENING_M2);
                let weight = nearness * nearness;
                let level = reach.level + reach.level_change * share;
                nearest_edge_m = nearest_edge_m.min(edge_m);
                half_width_sum += half_width * weight;
                flow_sum += reach.flow * weight;
                let [riffle, bend] = (reach.form + reach.form_change * share).to_array();
                let leftward = reach.along.perp_dot(at - reach.from).signum();
                riffle_sum += riffle * weight;
                outward_sum -= bend * leftward * weight;
                level_sum += f64::from(level) * f64::from(weight);
                weight_sum += f64::from(weight);
            }
        }
        (weight_sum > 0.0).then(|| Channel {
            edge_m: nearest_edge_m,
            half_width: half_width_sum / weight_sum as f32,
            level: (level_sum / weight_sum) as f32,
            mean_flow: flow_sum / weight_sum as f32,
            riffle: riffle_sum / weight_sum as f32,
            outward: outward_sum / weight_sum as f32,
        })
    }
}
