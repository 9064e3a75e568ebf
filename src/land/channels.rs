//! Finds the river beside any place, and carves its bed and banks.

use super::WORLD_M;
use super::rivers::River;
use crate::curve::{mix, smoothstep};
use glam::{DVec2, UVec2, Vec2};

/// How far from its edge a river shapes the land.
pub const VALLEY_M: f32 = 46.0;
const CELL_M: f32 = 64.0;
const SIDE: u32 = (WORLD_M as f32 / CELL_M) as u32;

/// The stretch between two nodes; level and half width are each a value at the start and its change.
struct Reach {
    from: Vec2,
    along: Vec2,
    level: [f32; 2],
    half_width: [f32; 2],
    flow: Vec2,
}

pub struct Channels {
    reaches: Vec<Reach>,
    /// Each cell's part of `nearby`, which lists the reaches that bear on it.
    starts: Vec<u32>,
    nearby: Vec<u32>,
}

/// The river as it is at one place.
pub struct Channel {
    /// To the water's edge; negative in the water.
    pub edge_m: f32,
    pub half_width: f32,
    pub level: f32,
    /// Metres a second.
    pub flow: Vec2,
}

impl Reach {
    /// How far along it the nearest point is, and the square of the distance to that.
    fn nearest(&self, at: Vec2) -> (f32, f32) {
        let t = ((at - self.from).dot(self.along) / (self.along.length_squared() + 1e-6))
            .clamp(0.0, 1.0);
        (t, (at - self.from - self.along * t).length_squared())
    }
}

impl Channels {
    pub fn new(rivers: &[River]) -> Self {
        let pairs = rivers.iter().flat_map(|river| river.nodes.windows(2));
        let reach = |pair: &[super::rivers::Node]| {
            let (along, fall) = (pair[1].at - pair[0].at, pair[0].level - pair[1].level);
            let speed = (0.35 + 7.0 * (fall / (along.length() + 1.0)).sqrt()).min(3.0);
            Reach {
                from: pair[0].at,
                along,
                level: [pair[0].level, -fall],
                half_width: [pair[0].half_width, pair[1].half_width - pair[0].half_width],
                flow: along.normalize_or_zero() * speed,
            }
        };
        let reaches: Vec<_> = pairs.map(reach).collect();
        let mut entries = Vec::new();
        for (number, reach) in (0u32..).zip(&reaches) {
            let span = reach.half_width[0] + reach.half_width[1].max(0.0) + VALLEY_M;
            let ends = (reach.from, reach.from + reach.along);
            let [low, high] = [ends.0.min(ends.1) - span, ends.0.max(ends.1) + span]
                .map(|corner| (corner / CELL_M).as_uvec2().min(UVec2::splat(SIDE - 1)));
            for cell in
                (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| UVec2::new(x, z)))
            {
                if reach.nearest((cell.as_vec2() + 0.5) * CELL_M).1.sqrt() < span + CELL_M * 0.71 {
                    entries.push((cell.y * SIDE + cell.x, number));
                }
            }
        }
        entries.sort_unstable();
        let mut starts = vec![0; (SIDE * SIDE + 1) as usize];
        entries
            .iter()
            .for_each(|&(cell, _)| starts[cell as usize + 1] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        Self {
            reaches,
            starts,
            nearby: entries.into_iter().map(|(_, number)| number).collect(),
        }
    }

    /// The reaches near a place are blended by their nearness, so that nothing jumps between two of them.
    pub fn at(&self, at: DVec2) -> Option<Channel> {
        let at = at.as_vec2();
        let cell = (at / CELL_M).as_uvec2().min(UVec2::splat(SIDE - 1));
        let cell = (cell.y * SIDE + cell.x) as usize;
        let (mut sum, mut total) = (
            Channel {
                edge_m: VALLEY_M,
                half_width: 0.0,
                level: 0.0,
                flow: Vec2::ZERO,
            },
            0.0,
        );
        let mut level = 0.0f64;
        for &number in &self.nearby[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
            let reach = &self.reaches[number as usize];
            let (t, squared) = reach.nearest(at);
            let half_width = reach.half_width[0] + reach.half_width[1] * t;
            let edge_m = squared.sqrt() - half_width;
            if edge_m < VALLEY_M {
                let weight = (VALLEY_M - edge_m) / (squared + 1.0);
                let weight = weight * weight;
                sum.edge_m = sum.edge_m.min(edge_m);
                sum.half_width += half_width * weight;
                sum.flow += reach.flow * weight;
                level += f64::from(reach.level[0] + reach.level[1] * t) * f64::from(weight);
                total += f64::from(weight);
            }
        }
        (total > 0.0).then(|| Channel {
            half_width: sum.half_width / total as f32,
            level: (level / total) as f32,
            flow: sum.flow / total as f32,
            ..sum
        })
    }
}

impl Channel {
    /// The ground once the river has cut it, or built its banks up.
    pub fn carve(&self, ground: f32) -> f32 {
        let (edge, half_width) = (self.edge_m, self.half_width);
        if edge < 0.0 {
            let out = (-edge / half_width).min(1.0);
            return self.level - (0.3 + 0.13 * half_width).min(2.4) * out * (2.0 - out);
        }
        let bank = self.level + edge / (edge + 3.5) + edge * 0.015;
        let width =
            (7.0 + half_width * 1.5 + (ground - self.level).abs() * 2.0).min(VALLEY_M - 3.0);
        mix(bank, ground, smoothstep(0.0, width, edge))
    }
}
