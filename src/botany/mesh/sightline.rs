//! How much of a plant stands between the eye and the part that it looks at.

use super::plant::GrownPlant;
use crate::botany::life::Phenology;
use crate::botany::organs::Organ;
use glam::Vec3;

/// How far off the eye is, in radii of what it looks at.
const EYE_RADII: f32 = 3.8;
/// What lies nearer to the part than this many of its radii belongs in the picture.
const OWN_RADII: f32 = 0.5;
/// Rays go to the middle, and to four points this many radii out.
const RAY_SPREAD: f32 = 0.45;

/// The share of the view of a sphere that is hidden, from 0 to 1.
pub(super) fn hidden_share(
    plant: &GrownPlant,
    now: Phenology,
    (middle, radius): (Vec3, f32),
    toward_eye: Vec3,
) -> f32 {
    let eye = middle + toward_eye * radius * EYE_RADII;
    let (right, up) = toward_eye.any_orthonormal_pair();
    let aims = [Vec3::ZERO, right, up, -right, -up];
    let ends = aims.map(|aim| middle + (aim * RAY_SPREAD + toward_eye * OWN_RADII) * radius);
    let mut clear = [1.0_f32; 5];
    let mut dim = |hides: &dyn Fn(Vec3) -> f32| {
        for (clear, &end) in clear.iter_mut().zip(&ends) {
            *clear *= 1.0 - hides(end);
        }
    };
    let is_near = |at: Vec3, reach: f32| at.distance(middle) < reach + radius * EYE_RADII;

    let sketch = &plant.sketch;
    for leaf in &plant.organs.leaves {
        if now.leaves > 0.0 && is_near(leaf.at, sketch.top * leaf.size) {
            dim(&|end| now.leaves * leaf_density(plant, leaf, eye, end));
        }
    }
    for flower in &plant.organs.flowers {
        let species = &plant.species.flower;
        let at = flower.at + flower.heading * species.stalk * flower.size;
        let half = species.size * flower.size / 2.0;
        if now.flowers > 0.0 && is_near(at, half) && at.distance(middle) > half * 2.0 {
            dim(&|end| f32::from(gap([eye, end], [at, at]) < half));
        }
    }
    let skeleton = &plant.skeleton;
    for axis in &skeleton.axes {
        for pair in skeleton.nodes_of(axis).windows(2) {
            let stem = [pair[0].at, pair[1].at];
            if is_near(stem[0], stem[0].distance(stem[1]) + axis.radius) {
                let girth = axis.core_radius(plant.species, &pair[0]);
                dim(&|end| f32::from(gap([eye, end], stem) < girth));
            }
        }
    }
    1.0 - clear.iter().sum::<f32>() / clear.len() as f32
}

/// How much of a ray a leaf or a spray stops. A spray has depth, so the ray need only come near.
fn leaf_density(plant: &GrownPlant, leaf: &Organ, eye: Vec3, end: Vec3) -> f32 {
    const MOST_STOPPED: f32 = 0.7;

    let sketch = &plant.sketch;
    let midrib = [leaf.at, leaf.at + leaf.heading * sketch.top * leaf.size];
    let from_midrib = gap([eye, end], midrib) / (sketch.half_width * leaf.size).max(f32::EPSILON);
    (1.0 - from_midrib).max(0.0) * MOST_STOPPED
}

/// About the least distance between two line segments, by projecting to and fro.
fn gap(one: [Vec3; 2], other: [Vec3; 2]) -> f32 {
    const ROUNDS: usize = 4;

    let nearest = |[from, to]: [Vec3; 2], point: Vec3| {
        let along =
            (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0))
    };
    let start = one[0].midpoint(one[1]);
    let on_one = (0..ROUNDS).fold(start, |point, _| nearest(one, nearest(other, point)));
    on_one.distance(nearest(other, on_one))
}
