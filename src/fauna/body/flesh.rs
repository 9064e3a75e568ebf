//! One closed mesh from the lumps, by surface nets (Gibson 1998), and what each point of it is.

use super::lump::{Lump, distance};
use super::marks::Layer;
use super::vertex::Vertex;
use crate::curve::{byte, mix};
use crate::fields::Colour;
use glam::{UVec3, Vec3};
use std::collections::HashMap;

/// The fewest and the most cells along the body's longest side.
const CELLS: [f32; 2] = [80.0, 200.0];
/// The field is sampled in cubes of this many cells, and only in those near the surface.
const BLOCK: u32 = 4;

pub struct Flesh {
    /// None is thinner than a cell.
    lumps: Vec<Lump>,
    cell: f32,
    pub points: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
}

/// Distances at the corners of cells.
struct Samples {
    origin: Vec3,
    size: UVec3,
    distances: Vec<f32>,
    /// Those that were sampled one by one.
    near_surface: Vec<UVec3>,
}

fn cells_of(size: UVec3) -> impl Iterator<Item = UVec3> {
    (0..size.element_product()).map(move |index| {
        UVec3::new(
            index % size.x,
            index / size.x % size.y,
            index / (size.x * size.y),
        )
    })
}

impl Samples {
    fn of(lumps: &[Lump], cell: f32) -> Self {
        /// A lump's distance is an estimate, so a block is skipped only with this much to spare.
        const SAFE_REACH: f32 = 1.5;

        let [low, high] = bounds(lumps);
        let block_side = cell * BLOCK as f32;
        let most_melt = lumps.iter().map(|lump| lump.melt).fold(0.0, f32::max);
        let margin = block_side + most_melt / 2.0;
        let blocks = ((high - low + 2.0 * margin) / block_side).ceil().as_uvec3();
        let size = blocks * BLOCK;
        let mut samples = Self {
            // Both sides get the same cells.
            origin: (low - margin).with_z(-cell * (size.z - 1) as f32 / 2.0),
            size,
            distances: vec![0.0; size.element_product() as usize],
            near_surface: Vec::new(),
        };
        let reach = block_side * SAFE_REACH;
        for first in cells_of(blocks).map(|block| block * BLOCK) {
            let middle = samples.origin + first.as_vec3() * cell + (block_side - cell) / 2.0;
            let at_middle = distance(lumps, middle);
            let is_near = at_middle.abs() < reach;
            let bears = |lump: &&Lump| is_near && lump.distance(middle) < 2.0 * reach + most_melt;
            let bearing: Vec<_> = lumps.iter().filter(bears).copied().collect();
            for corner in cells_of(UVec3::splat(BLOCK)).map(|step| first + step) {
                let index = samples.index(corner);
                samples.distances[index] = at_middle;
                if is_near {
                    samples.distances[index] =
                        distance(&bearing, samples.origin + corner.as_vec3() * cell);
                    samples.near_surface.push(corner);
                }
            }
        }
        samples
    }

    fn index(&self, corner: UVec3) -> usize {
        (corner.x + self.size.x * (corner.y + self.size.y * corner.z)) as usize
    }

    /// Where the surface crosses the edge from a corner along an axis, in cells.
    fn crossing(&self, corner: UVec3, axis: usize) -> Option<Vec3> {
        let [here, there] =
            [corner, corner + UVec3::AXES[axis]].map(|end| self.distances[self.index(end)]);
        ((here < 0.0) != (there < 0.0))
            .then(|| corner.as_vec3() + Vec3::AXES[axis] * here / (here - there))
    }
}

fn bounds(lumps: &[Lump]) -> [Vec3; 2] {
    let boxes = lumps.iter().map(Lump::bounds);
    boxes.fold([Vec3::MAX, Vec3::MIN], |all, own| {
        [all[0].min(own[0]), all[1].max(own[1])]
    })
}

impl Flesh {
    pub fn of(lumps: &[Lump]) -> Self {
        /// The thinnest lump should have this many cells to its radius.
        const CELLS_A_RADIUS: f32 = 1.5;

        let [low, high] = bounds(lumps);
        let longest = (high - low).max_element();
        let thinnest = lumps
            .iter()
            .map(|lump| lump.radii[0].min(lump.radii[1]) * lump.width.min(1.0))
            .fold(f32::MAX, f32::min);
        let cell = (thinnest / CELLS_A_RADIUS).clamp(longest / CELLS[1], longest / CELLS[0]);
        let thickened = |lump: &Lump| Lump {
            radii: lump
                .radii
                .map(|radius| radius.max(cell / lump.width.min(1.0))),
            ..*lump
        };
        let mut flesh = Self {
            lumps: lumps.iter().map(thickened).collect(),
            cell,
            points: Vec::new(),
            indices: Vec::new(),
        };
        flesh.cast_net(&Samples::of(&flesh.lumps, cell));
        flesh
    }

    /// Each edge that the surface crosses gives a quad, between the four cells round it. A cell's
    /// point is the mean of the crossings on its edges.
    fn cast_net(&mut self, samples: &Samples) {
        let mut numbers: HashMap<UVec3, u32> = HashMap::new();
        let mut sums: Vec<glam::Vec4> = Vec::new();
        let is_inner =
            |corner: &&UVec3| corner.min_element() > 0 && (**corner + 1).cmplt(samples.size).all();
        for &corner in samples.near_surface.iter().filter(is_inner) {
            for axis in 0..3 {
                let Some(crossing) = samples.crossing(corner, axis) else {
                    continue;
                };
                let [one, other] = [1, 2].map(|step| UVec3::AXES[(axis + step) % 3]);
                let mut quad =
                    [corner - one - other, corner - other, corner, corner - one].map(|cell| {
                        let number = *numbers.entry(cell).or_insert(sums.len() as u32);
                        sums.resize(numbers.len(), glam::Vec4::ZERO);
                        sums[number as usize] += crossing.extend(1.0);
                        number
                    });
                if samples.distances[samples.index(corner)] >= 0.0 {
                    quad.reverse();
                }
                self.indices
                    .extend([0, 1, 2, 0, 2, 3].map(|place| quad[place]));
            }
        }
        let point =
            |sum: &glam::Vec4| (samples.origin + sum.truncate() / sum.w * self.cell).to_array();
        self.points = sums.iter().map(point).collect();
    }

    pub fn vertex(&self, number: u32, colour: Colour) -> Vertex {
        let rough = Vec3::from(self.points[number as usize]);
        let slope = |axis: Vec3| {
            let step = axis * self.cell / 2.0;
            distance(&self.lumps, rough + step) - distance(&self.lumps, rough - step)
        };
        let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Y);
        // The net cuts corners, which would make thin legs thinner.
        let position = rough - normal * distance(&self.lumps, rough).clamp(-self.cell, self.cell);
        let mut vertex = Vertex::new(
            position,
            normal,
            self.sky(position, normal),
            colour,
            Layer::Coat,
            0,
        );
        self.bind(&mut vertex);
        vertex
    }

    /// The share of the sky that the rest of the body leaves a point.
    fn sky(&self, point: Vec3, normal: Vec3) -> f32 {
        const PROBES: [f32; 3] = [0.05, 0.12, 0.25];
        const DARKEST: f32 = 0.35;

        let clear =
            |reach: f32| (distance(&self.lumps, point + normal * reach) / reach).clamp(0.0, 1.0);
        mix(
            DARKEST,
            1.0,
            PROBES.map(clear).iter().sum::<f32>() / PROBES.len() as f32,
        )
    }

    /// Shares a vertex among the bones whose lumps are nearly the nearest.
    fn bind(&self, vertex: &mut Vertex) {
        /// A lump has a say while it is farther than the nearest by less than this share of the
        /// thinner one's radius.
        const SAY: f32 = 0.8;

        let point = vertex.position;
        let measure = |lump: &Lump| (lump.distance(point), lump.radius_at(lump.share_at(point)));
        let measures: Vec<_> = self.lumps.iter().map(measure).collect();
        let nearest = measures
            .iter()
            .min_by(|one, other| one.0.total_cmp(&other.0));
        let (least, own_radius) = *nearest.expect("a body has flesh");

        let mut shares: Vec<(u8, f32)> = Vec::new();
        let mut along = glam::Vec2::ZERO;
        for (lump, (gap, radius)) in self.lumps.iter().zip(measures) {
            let weight = (1.0 - (gap - least) / (SAY * radius.min(own_radius)))
                .max(0.0)
                .powi(2);
            along += glam::Vec2::new(lump.along_at(point), 1.0) * weight;
            match shares.iter_mut().find(|(bone, _)| *bone == lump.bone) {
                Some((_, share)) => *share = share.max(weight),
                None => shares.push((lump.bone, weight)),
            }
        }
        shares.sort_by(|one, other| other.1.total_cmp(&one.1));
        shares.resize(vertex.bones.len(), (0, 0.0));
        let total: f32 = shares.iter().map(|(_, share)| share).sum();
        vertex.bones = std::array::from_fn(|place| shares[place].0);
        vertex.weights = std::array::from_fn(|place| byte(shares[place].1 / total));
        vertex.along = along.x / along.y;
    }
}
