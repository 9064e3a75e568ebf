//! The body plan of fish: a spindle with fins.

use super::head::Skull;
use super::lump::Lump;
use super::marks::{Layer, Mark};
use super::rig::{CHEST, HIPS, TAIL};
use super::sculpture::{Axes, SIDES, Sculpture};
use super::trim::{Trim, shaded};
use crate::curve::mix;
use crate::fauna::animal::Animal;
use crate::fields::Colour;
use glam::{Vec3, vec3};
use std::f32::consts::PI;

/// From the snout back: how far ahead each station is, and its depth against the greatest.
const PROFILE: [(f32, f32); 8] = [
    (0.5, 0.16),
    (0.4, 0.52),
    (0.27, 0.84),
    (0.1, 1.0),
    (-0.07, 0.92),
    (-0.22, 0.7),
    (-0.36, 0.45),
    (-0.48, 0.33),
];
const BONES: [u8; 7] = [CHEST, CHEST, CHEST, HIPS, HIPS, TAIL[0], TAIL[1]];
const MOUTH_RADII: Vec3 = vec3(0.075, 0.005, 1.0);
const MOUTH_WAY: Vec3 = vec3(1.0, 0.3, 0.0);
const FIN_RAYS: u32 = 6;

pub fn shape(animal: &Animal, sculpture: &mut Sculpture) {
    let (body, coat, fins) = (&animal.body, &animal.coat, &animal.wings);
    let radius = body.depth / 2.0;
    let trunk = Axes::new(Vec3::Y * radius * 1.6, 0.0);
    let stations = PROFILE.map(|(ahead, depth)| {
        let fullness = if ahead < 0.0 { body.rear } else { 1.0 };
        (trunk.at(Vec3::X * ahead), radius * depth * fullness)
    });
    for (pair, bone) in stations.windows(2).zip(BONES) {
        sculpture
            .lumps
            .push(Lump::new(bone, [pair[0].0, pair[1].0], [pair[0].1, pair[1].1]).wide(body.width));
    }
    sculpture.rig.middle = stations[3].0;
    sculpture.rig.neck = [stations[2].0; 3];
    sculpture.rig.tail = [5, 6, 7].map(|station| stations[station].0);

    let skull = Skull::new(&animal.head, stations[1].0);
    let eye = skull.add_eyes(&animal.head, sculpture);
    sculpture.paint_trunk(coat, trunk, vec3(0.5, radius, radius * body.width));
    let flank = Mark::new(
        trunk.origin,
        vec3(0.5, radius * 0.4 * coat.stripe, 1.0),
        coat.stripe_colour,
    );
    sculpture.paint(coat.stripe, flank.soft(0.9));
    // A gill cover is a dark disc with most of it painted out again.
    let gill = |ahead: f32, colour| {
        Mark::new(
            eye.with_y(trunk.origin.y) + Vec3::X * ahead,
            vec3(0.12, radius * 0.85, 1.0),
            colour,
        )
        .soft(0.05)
    };
    sculpture.paint(coat.cheeks, gill(0.0, shaded(coat.cheeks_colour, 0.6)));
    sculpture.paint(coat.cheeks, gill(0.008, coat.cheeks_colour));

    let mouth = Mark::new(
        stations[0].0 - Vec3::Y * radius * 0.08,
        MOUTH_RADII,
        animal.head.nose_colour,
    );
    sculpture.marks.push(mouth.along(MOUTH_WAY));

    add_tail_fin(animal, stations[7], sculpture);
    let dorsal = mix(0.2, -0.15, body.hump_place);
    let upright = |bone, ahead: f32, length: f32, rise: f32| {
        let root = |ahead: f32| {
            sculpture.surface_from(trunk.at(Vec3::X * ahead), Vec3::Y * rise)
                - Vec3::Y * rise.signum() * radius / 12.0
        };
        fin(
            bone,
            fins.colour,
            [root(ahead), root(ahead - length)],
            vec3(-0.5 * rise.abs(), rise, 0.0),
        )
    };
    let on_the_midline = [
        upright(HIPS, dorsal, 0.2, body.hump * body.depth),
        upright(TAIL[0], -0.22, 0.1, -fins.length * 0.6),
    ];
    sculpture.trims.extend(on_the_midline);
    for side in SIDES {
        for (bone, ahead, out) in [(CHEST, 0.26, 1.0), (HIPS, 0.0, 0.4)] {
            let root =
                sculpture.surface_from(trunk.at(Vec3::X * ahead), vec3(0.0, -1.0, out) * side);
            let way = vec3(-0.7, -0.45, 0.55 * out) * side * fins.length;
            sculpture.trims.push(fin(
                bone,
                fins.colour,
                [root, root - Vec3::X * fins.length * fins.breadth],
                way,
            ));
        }
    }
}

fn rayed(fin: Trim, colour: Colour) -> Trim {
    let ray = move |_, across: f32| {
        shaded(
            colour,
            1.0 + 0.25 * (2.0 * PI * FIN_RAYS as f32 * across).cos(),
        )
    };
    fin.coloured(ray).cut(4, FIN_RAYS * 2).on(Layer::Bare)
}

/// It stands on a line, and its first ray, which is the longest, goes `way`.
fn fin(bone: u8, colour: Colour, [front, back]: [Vec3; 2], way: Vec3) -> Trim {
    let point = move |along: f32, across: f32| {
        front.lerp(back, across) + way * along * (1.0 - 0.6 * across * across)
    };
    rayed(Trim::sheet(bone, colour, point), colour)
}

fn add_tail_fin(animal: &Animal, (root, radius): (Vec3, f32), sculpture: &mut Sculpture) {
    let tail = animal.tail.clone();
    let point = move |along: f32, across: f32| {
        let aside = 2.0 * across - 1.0;
        let length = tail.length * (1.0 - 0.55 * tail.fork * (1.0 - aside.abs()));
        root + vec3(
            -length * along,
            aside * mix(radius * 0.9, tail.thickness / 2.0, along),
            0.0,
        )
    };
    let mut fin = rayed(
        Trim::sheet(TAIL[2], animal.wings.colour, point),
        animal.wings.colour,
    );
    fin.fewest_steps = [1, 2];
    sculpture.trims.push(fin);
}
