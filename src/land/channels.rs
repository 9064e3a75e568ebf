//! Finds the river beside any place, and carves its bed and banks.

use super::extent::WORLD_M;
use super::rivers::{Node, River};
use crate::curve::{mix, smoothstep};
use glam::{DVec2, UVec2, Vec2};

/// How far from its edge a river shapes the land.
pub(super) const VALLEY_M: f32 = 46.0;
/// Banks end short of that, which leaves room for the edge to be ragged.
pub(super) const WIDEST_BANK_M: f32 = VALLEY_M - 3.0;

/// The width of a cell in the index of reaches.
const CELL_M: f32 = 64.0;
const SIDE: u32 = (WORLD_M as f32 / CELL_M) as u32;
/// A little over half a cell's diagonal.
const CELL_RADIUS_M: f32 = CELL_M * 0.71;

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
}

/// The reaches of all rivers, indexed by place.
pub(super) struct Channels {
    reaches: Vec<Reach>,
    /// Where each cell's part of `nearby` starts.
    starts: Vec<u32>,
    /// Cell by cell, the numbers of the reaches that bear on it.
    nearby: Vec<u32>,
}

/// The river as it is at one place.
pub(super) struct Channel {
    /// To the water's edge; negative in the water.
    pub edge_m: f32,
    pub half_width: f32,
    pub level: f32,
    /// Metres a second.
    pub flow: Vec2,
}

/// The cell of the index that holds a place, or the nearest.
fn cell_of(at: Vec2) -> UVec2 {
    (at / CELL_M).as_uvec2().min(UVec2::splat(SIDE - 1))
}

fn cell_number(cell: UVec2) -> u32 {
    cell.y * SIDE + cell.x
}

impl Reach {
    fn new(start: &Node, end: &Node) -> Self {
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

    /// The cells of the index that its valley may touch.
    fn cells(&self) -> impl Iterator<Item = UVec2> {
        let radius = self.half_width + self.half_width_change.max(0.0) + VALLEY_M;
        let to = self.from + self.along;
        let low = cell_of(self.from.min(to) - radius);
        let high = cell_of(self.from.max(to) + radius);
        (low.y..=high.y)
            .flat_map(move |z| (low.x..=high.x).map(move |x| UVec2::new(x, z)))
            .filter(move |cell| {
                let (_, distance_squared) = self.nearest((cell.as_vec2() + 0.5) * CELL_M);
                distance_squared.sqrt() < radius + CELL_RADIUS_M
            })
    }
}

impl Channels {
    pub fn new(rivers: &[River]) -> Self {
        let reaches: Vec<_> = rivers
            .iter()
            .flat_map(|river| river.nodes.windows(2))
            .map(|pair| Reach::new(&pair[0], &pair[1]))
            .collect();

        let mut entries = Vec::new();
        for (number, reach) in (0u32..).zip(&reaches) {
            entries.extend(reach.cells().map(|cell| (cell_number(cell), number)));
        }
        entries.sort_unstable();

        // Counts each cell's entries, and then sums the counts before each.
        let mut starts = vec![0; (SIDE * SIDE + 1) as usize];
        for &(cell, _) in &entries {
            starts[cell as usize + 1] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        Self {
            reaches,
            starts,
            nearby: entries.into_iter().map(|(_, number)| number).collect(),
        }
    }

    /// The reaches near a place are blended by their nearness, so that nothing jumps between two of
    /// them.
    pub fn at(&self, at: DVec2) -> Option<Channel> {
        /// Keeps a reach's weight finite on its own line.
        const SOFTENING_M2: f32 = 1.0;

        let at = at.as_vec2();
        let cell = cell_number(cell_of(at)) as usize;
        let mut nearest_edge_m = VALLEY_M;
        let mut half_width_sum = 0.0f32;
        let mut flow_sum = Vec2::ZERO;
        let mut level_sum = 0.0f64;
        let mut weight_sum = 0.0f64;
        for &number in &self.nearby[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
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
                level_sum += f64::from(level) * f64::from(weight);
                weight_sum += f64::from(weight);
            }
        }
        (weight_sum > 0.0).then(|| Channel {
            edge_m: nearest_edge_m,
            half_width: half_width_sum / weight_sum as f32,
            level: (level_sum / weight_sum) as f32,
            flow: flow_sum / weight_sum as f32,
        })
    }
}

impl Channel {
    /// The ground once the river has cut it, or built its banks up.
    pub fn carve(&self, ground: f32) -> f32 {
        if self.edge_m < 0.0 {
            self.bed()
        } else {
            self.bank(ground)
        }
    }

    /// A parabola across the river, which is deeper the wider it is.
    fn bed(&self) -> f32 {
        const SHALLOWEST_M: f32 = 0.3;
        const DEPTH_PER_HALF_WIDTH: f32 = 0.13;
        const DEEPEST_M: f32 = 2.4;

        let depth = (SHALLOWEST_M + DEPTH_PER_HALF_WIDTH * self.half_width).min(DEEPEST_M);
        let to_middle = (-self.edge_m / self.half_width).min(1.0);
        self.level - depth * to_middle * (2.0 - to_middle)
    }

    /// A step of up to a metre out of the water, and a flood plain that blends into `ground`.
    fn bank(&self, ground: f32) -> f32 {
        /// How far from the edge the step has half its height.
        const HALF_STEP_M: f32 = 3.5;
        const FLOOD_PLAIN_SLOPE: f32 = 0.015;
        // The blend is wider by a wide river, and where the ground is far above or under the water.
        const NARROWEST_M: f32 = 7.0;
        const WIDTH_PER_HALF_WIDTH: f32 = 1.5;
        const WIDTH_PER_HEIGHT: f32 = 2.0;

        let edge_m = self.edge_m;
        let flood_plain = self.level + edge_m / (edge_m + HALF_STEP_M) + edge_m * FLOOD_PLAIN_SLOPE;
        let height = (ground - self.level).abs();
        let width =
            NARROWEST_M + self.half_width * WIDTH_PER_HALF_WIDTH + height * WIDTH_PER_HEIGHT;
        mix(
            flood_plain,
            ground,
            smoothstep(0.0, width.min(WIDEST_BANK_M), edge_m),
        )
    }
}
