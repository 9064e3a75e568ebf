//! Turns a field of distances into a mesh of rock, by naive surface nets (Gibson 1998), and gives
//! that rock its beds and joints.

use crate::curve::mix;
use crate::dice::Dice;
use crate::land::buildings::{Corner, Finish, MeshBuilder};
use crate::land::ramp::ramp;
use glam::{UVec3, Vec2, Vec3};

/// A box of space, and how finely it is sampled.
pub(super) struct Block {
    pub low: Vec3,
    pub high: Vec3,
    pub step_m: f32,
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
            (Vec2::new(6.0, 1.7), 0.5),
            (Vec2::new(1.0, 1.0), 0.33),
            (Vec2::new(0.43, 0.4), 0.17),
        ];
        const PARTING: [f32; 2] = [0.72, 1.0];
        const JOINT: [f32; 2] = [0.36, 0.64];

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

/// Adds the surface where `distance_m` is 0. It is negative inside the rock.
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
    let samples: Vec<f32> = points()
        .map(|point| distance_m(place(point.as_vec3())))
        .collect();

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
                mesh.smooth_face(&cells.map(&mut corner_in));
            }
        }
    }
}

/// The mean of the places where the surface crosses a cell's edges, and its normal there.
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
    (sum / count, gradient.normalize_or(Vec3::Y))
}
