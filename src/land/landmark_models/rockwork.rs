//! Turns a field of distances into a mesh of rock, by naive surface nets (Gibson 1998), and gives
//! that rock its beds and joints.

use crate::curve::{mix, ramp};
use crate::dice::Dice;
use crate::land::buildings::{Corner, Finish, MeshBuilder};
use glam::{UVec3, Vec2, Vec3};

/// A box of space, and how finely it is sampled.
pub(super) struct Block {
    pub low: Vec3,
    pub high: Vec3,
    pub step_m: f32,
    /// Whether it holds one rock, so that any fragment apart from that can be left out.
    pub is_one_piece: bool,
}

/// How rock breaks.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    pub dice: Dice,
    /// The thickness of a bed, and the distance between its joints.
    pub bed_m: f32,
    pub joints_m: f32,
    /// The most that it stands out of a smooth shape, or falls short of it.
    pub relief_m: f32,
}

impl Grain {
    /// A distance from a smooth shape, changed to one from the broken rock.
    pub fn broken(&self, smooth_m: f32, at: Vec3) -> f32 {
        const DIP: Vec2 = Vec2::new(0.11, 0.05);
        /// From the buttresses that run through many beds, to the small blocks of one. Each has
        /// its height and its width against a bed's, and its share of the relief.
        const SIZES: [(Vec2, f32); 3] = [
            (Vec2::new(6.0, 1.3), 0.58),
            (Vec2::new(1.0, 1.6), 0.3),
            (Vec2::new(0.4, 0.7), 0.12),
        ];
        const PARTING: [f32; 2] = [0.82, 1.0];
        const JOINT: [f32; 2] = [0.4, 0.6];

        if smooth_m.abs() > self.relief_m * 3.0 {
            return smooth_m;
        }
        let mut sum = 0.0;
        for (number, (size, share)) in (0..).zip(SIZES) {
            let beds = (at.y + Vec2::new(at.x, at.z).dot(DIP)) / (self.bed_m * size.x);
            let plan = (Vec2::new(at.x, at.z) / (self.joints_m * size.y)).as_dvec2();
            let in_bed = |bed: f32| {
                let dice = self.dice.cell(number, bed as i32);
                let shift = dice.offset(0).as_dvec3();
                ramp(JOINT, dice.smooth(plan.x + shift.x, plan.y + shift.y))
            };
            let bed = beds.floor();
            sum += share * mix(in_bed(bed), in_bed(bed + 1.0), ramp(PARTING, beds - bed));
        }
        smooth_m + self.relief_m * (2.0 * sum - 1.0)
    }
}

/// Adds the surface where `distance_m` is 0. It is negative inside the rock, and infinite where no
/// surface is wanted.
pub(super) fn carve(
    mesh: &mut MeshBuilder,
    block: &Block,
    finish: Finish,
    distance_m: impl Fn(Vec3) -> f32,
) {
    /// A point sees the sky as far as there is room at this many steps from it.
    const ELBOW_STEPS: f32 = 3.0;
    const LEAST_SKY: f32 = 0.45;

    let size = ((block.high - block.low) / block.step_m).ceil().as_uvec3() + 1;
    let place = |point: Vec3| block.low + point * block.step_m;
    let index = |point: UVec3| ((point.z * size.y + point.y) * size.x + point.x) as usize;
    let points = || {
        let rows = (0..size.z).flat_map(|z| (0..size.y).map(move |y| (y, z)));
        rows.flat_map(|(y, z)| (0..size.x).map(move |x| UVec3::new(x, y, z)))
    };
    let mut samples: Vec<f32> = points()
        .map(|point| distance_m(place(point.as_vec3())))
        .collect();
    if block.is_one_piece {
        drop_fragments(&mut samples, size);
    }

    let mut known = std::collections::HashMap::new();
    let mut corner_in = |cell: UVec3| {
        *known.entry(index(cell)).or_insert_with(|| {
            let (within, normal) = crossing(|offset| samples[index(cell + offset)]);
            let position = place(cell.as_vec3() + within);
            let elbow_m = ELBOW_STEPS * block.step_m;
            let room = distance_m(position + (normal + Vec3::Y * 0.5) * elbow_m) / elbow_m;
            Corner {
                position,
                normal,
                uv: Vec2::ZERO,
                sky: mix(LEAST_SKY, 1.0, room.clamp(0.0, 1.0)),
                finish,
            }
        })
    };
    for point in points().filter(|point| point.min_element() > 0 && (point + 1).cmplt(size).all()) {
        let is_rock = samples[index(point)] < 0.0;
        for axis in 0..3 {
            let [along, one, other] = [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
            if is_rock != (samples[index(point + along)] < 0.0) {
                let mut cells = [point - one - other, point - other, point, point - one];
                if !is_rock {
                    cells.reverse();
                }
                let corners = cells.map(&mut corner_in);
                if corners.iter().all(|corner| corner.normal != Vec3::ZERO) {
                    mesh.smooth_face(&corners);
                }
            }
        }
    }
}

/// Turns to air all rock that is not joined to the deepest. The block's sides must be air.
fn drop_fragments(samples: &mut [f32], size: UVec3) {
    let strides = [1, size.x, size.x * size.y].map(|stride| stride as usize);
    let deepest = (0..samples.len()).min_by(|&one, &other| samples[one].total_cmp(&samples[other]));
    let mut is_joined = vec![false; samples.len()];
    let mut edge: Vec<_> = deepest.into_iter().collect();
    while let Some(index) = edge.pop() {
        if samples.get(index).is_some_and(|&sample| sample < 0.0)
            && !std::mem::replace(&mut is_joined[index], true)
        {
            edge.extend(
                strides
                    .into_iter()
                    .flat_map(|stride| [index.wrapping_sub(stride), index + stride]),
            );
        }
    }
    for (sample, is_joined) in samples.iter_mut().zip(is_joined) {
        *sample = if is_joined { *sample } else { sample.abs() };
    }
}

/// The mean of the places where the surface crosses a cell's edges, and its normal there. A cell
/// with an infinite corner has none.
fn crossing(sample: impl Fn(UVec3) -> f32) -> (Vec3, Vec3) {
    let (mut sum, mut count, mut gradient) = (Vec3::ZERO, 0.0, Vec3::ZERO);
    for axis in 0..3 {
        let [along, one, other] = [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
        for start in [UVec3::ZERO, one, other, one + other] {
            let (from, to) = (sample(start), sample(start + along));
            gradient += along.as_vec3() * (to - from);
            if (from < 0.0) != (to < 0.0) {
                sum += start.as_vec3() + along.as_vec3() * from / (from - to);
                count += 1.0;
            }
        }
    }
    (sum / count, gradient.normalize_or_zero())
}
