//! Horns, antlers and tusks.

use super::head::Skull;
use super::rig::{HEAD, HORNS};
use super::sculpture::{SIDES, Sculpture};
use super::trim::{Trim, blend, curve, shaded};
use crate::curve::mix;
use crate::fauna::animal::{Animal, HornKind, Horns};
use crate::fields::Colour;
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

const IVORY: Colour = Colour::hex(0xe6dcc2);
/// Where they stand on the skull, in its radii.
const ROOT: Vec3 = vec3(0.05, 0.7, 0.36);

pub fn add_horns(animal: &Animal, skull: Skull, sculpture: &mut Sculpture) {
    let horns = &animal.horns;
    let radius = horns.thickness * skull.radius;
    for side in SIDES {
        let root = skull.at(ROOT * side);
        match horns.kind {
            HornKind::None => {}
            HornKind::Horns => sculpture.trims.push(horn(horns, root, radius)),
            HornKind::Antlers => sculpture.trims.extend(antler(horns, root, radius)),
            HornKind::Knobs => {
                let tip = path(horns, root)(1.0);
                sculpture.trims.push(Trim::rod(
                    HORNS,
                    animal.coat.colour,
                    [root, tip],
                    [radius, radius * 0.7],
                ));
                sculpture
                    .trims
                    .push(Trim::ball(HORNS, horns.colour, tip, radius, Vec3::Y));
            }
        }
    }
}

/// An arc that leans back and outward.
fn path(horns: &Horns, root: Vec3) -> impl Fn(f32) -> Vec3 + Copy + use<> {
    const LEAST_CURL: f32 = 0.01;

    let lean = horns.lean.to_radians();
    let curl = horns.curl.to_radians();
    let curl = if curl.abs() < LEAST_CURL {
        LEAST_CURL
    } else {
        curl
    };
    let (out, rise) = horns.splay.to_radians().sin_cos();
    let length = horns.length;
    move |along: f32| {
        let angle = lean + curl * along;
        let arc = vec3(angle.cos() - lean.cos(), angle.sin() - lean.sin(), 0.0) / curl;
        root + (arc * rise + Vec3::Z * root.z.signum() * out * along) * length
    }
}

fn horn(horns: &Horns, root: Vec3, radius: f32) -> Trim {
    const RING_DEPTH: f32 = 0.12;
    const STEPS_A_RING: u32 = 4;
    const FEWEST_STEPS: u32 = 16;
    const NARROWNESS: f32 = 0.8;

    let rings = horns.points as f32;
    let ring = move |along: f32| (TAU * rings * along).cos();
    let radii = move |along: f32| {
        let radius = radius * (1.0 - along.powi(2)).max(0.0) * (1.0 + RING_DEPTH * ring(along));
        [radius, radius * NARROWNESS]
    };
    let colour = horns.colour;
    let horn = Trim::tube(HORNS, colour, path(horns, root), radii);
    horn.coloured(move |along, _| shaded(colour, 1.0 + 2.0 * RING_DEPTH * ring(along)))
        .cut((horns.points * STEPS_A_RING).max(FEWEST_STEPS), 8)
}

/// A beam that bows outward and turns up, with tines along its front.
fn antler(horns: &Horns, root: Vec3, radius: f32) -> Vec<Trim> {
    /// Where along the beam the first tine and the last stand, and how long they are against it.
    const TINE_PLACES: [f32; 2] = [0.1, 0.8];
    const TINE_LENGTHS: [f32; 2] = [0.34, 0.24];
    /// The ways in which they point.
    const TINE_WAYS: [Vec3; 2] = [vec3(1.0, 0.15, 0.15), vec3(0.75, 0.6, 0.35)];
    const UPTURN: f32 = 0.4;

    let side = vec3(1.0, 1.0, root.z.signum());
    let straight = path(horns, root)(0.5) - root;
    let beam = curve([
        root,
        root + straight * 1.25,
        root + straight * 1.45 + Vec3::Y * horns.length * 0.33,
    ]);
    let thickness =
        move |along: f32| radius * (1.0 - along.powi(3)).max(0.0) * mix(1.0, 0.6, along);
    let colour = horns.colour;
    let worn = move |along: f32, _| blend(colour, IVORY, along.powi(4));
    let mut parts = vec![
        Trim::tube(HORNS, colour, beam, move |along| [thickness(along); 2])
            .coloured(worn)
            .cut(12, 8),
    ];
    for tine in 0..horns.points {
        let share = tine as f32 / (horns.points as f32 - 1.0).max(1.0);
        let place = mix(TINE_PLACES[0], TINE_PLACES[1], share);
        let length = horns.length * mix(TINE_LENGTHS[0], TINE_LENGTHS[1], share);
        let way = TINE_WAYS[0].lerp(TINE_WAYS[1], share).normalize() * side * length;
        let start = beam(place);
        let line = curve([
            start,
            start + way * 0.6,
            start + way * 0.85 + Vec3::Y * length * UPTURN,
        ]);
        let radii = move |along: f32| [thickness(place) * 0.8 * (1.0 - along * along).max(0.0); 2];
        parts.push(
            Trim::tube(HORNS, colour, line, radii)
                .coloured(worn)
                .cut(6, 6),
        );
    }
    parts
}

/// `root` is where the right one leaves the jaw. Long ones hang forward, and short ones turn up.
pub fn add_tusks(length: f32, skull: Skull, root: Vec3, sculpture: &mut Sculpture) {
    const SHORT: [Vec3; 2] = [vec3(0.4, 0.1, 0.5), vec3(0.25, 0.9, 0.55)];
    const LONG: [Vec3; 2] = [vec3(0.3, -0.6, 0.15), vec3(0.9, -0.4, 0.1)];
    const THICKNESS: f32 = 0.13;

    let longness = crate::curve::smoothstep(0.8, 1.6, length / skull.radius);
    let radius = THICKNESS * (length * skull.radius).sqrt() * mix(1.0, 0.7, longness);
    for side in SIDES.into_iter().filter(|_| length > 0.0) {
        let [toward, tip] =
            [0, 1].map(|point| (root + SHORT[point].lerp(LONG[point], longness) * length) * side);
        let radii = move |along: f32| [radius * (1.0 - along.powi(3)).max(0.0); 2];
        sculpture.trims.push(Trim::tube(
            HEAD,
            IVORY,
            curve([root * side, toward, tip]),
            radii,
        ));
    }
}
