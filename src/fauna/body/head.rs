//! What the heads of several body plans share: eyes, ears and the markings of a face.

use super::marks::{Layer, Mark};
use super::rig::{EARS, HEAD};
use super::sculpture::{Axes, SIDES, Sculpture};
use super::trim::{Trim, blend, outline, toward_tip};
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::{Animal, Head};
use crate::fields::Colour;
use glam::{Vec3, vec3};
use std::f32::consts::TAU;

const PUPIL: Colour = Colour::hex(0x050404);
const GLINT: Colour = Colour::hex(0xf4f4f0);

#[derive(Clone, Copy)]
pub struct Skull {
    pub axes: Axes,
    pub radius: f32,
}

impl Skull {
    pub fn new(head: &Head, middle: Vec3) -> Self {
        Self {
            axes: Axes::new(middle, -head.droop.to_radians()),
            radius: head.size / 2.0,
        }
    }

    /// A place that is given in radii.
    pub fn at(&self, local: Vec3) -> Vec3 {
        self.axes.at(local * self.radius)
    }

    /// Sets an eye into each side of the flesh, and returns where the right one is.
    pub fn add_eyes(&self, head: &Head, sculpture: &mut Sculpture) -> Vec3 {
        /// From looking sideways to looking ahead.
        const WAYS: [Vec3; 2] = [vec3(0.15, 0.25, 1.0), vec3(1.0, 0.2, 0.42)];
        /// How much of its radius an eye is sunk.
        const SUNK: f32 = 0.45;

        let way = self
            .axes
            .way(WAYS[0].lerp(WAYS[1], head.eye_forward))
            .normalize();
        let radius = head.eye * self.radius;
        let socket = sculpture.surface_from(self.axes.origin, way);
        add_eyeballs(head, socket - way * radius * SUNK, radius, way, sculpture);
        socket
    }

    pub fn add_ears(&self, animal: &Animal, sculpture: &mut Sculpture) {
        /// How far round the skull from its top they stand, against how far they lean outward.
        const ROOT_SPLAY: [f32; 2] = [0.45, 0.45];
        const ROOT_BACK: f32 = -0.35;
        /// An ear is a shell: how deep its back and its hollow are, against its half width.
        const BACK_DEPTH: f32 = 0.6;
        const HOLLOW_DEPTH: f32 = 0.35;
        const RIM: [f32; 2] = [0.35, 0.75];
        const TIP_BLUR: f32 = 0.1;

        let ears = animal.ears.clone();
        if ears.length == 0.0 {
            return;
        }
        let splay = ears.splay.to_radians();
        let (out, up) = (ROOT_SPLAY[0] + ROOT_SPLAY[1] * splay).sin_cos();
        let root_way = self.axes.way(vec3(ROOT_BACK, up, out));
        let root =
            sculpture.surface_from(self.axes.origin, root_way) - root_way * self.radius / 5.0;
        let (back, rise) = ears.lean.to_radians().sin_cos();
        let way = vec3(-back, rise * splay.cos(), rise * splay.sin());
        let opening = vec3(1.0, 0.0, 0.6)
            .reject_from_normalized(way)
            .normalize_or(Vec3::X);
        let length = ears.length * animal.head.size;
        let half_width = length * ears.width / 2.0;
        // A large ear is a flap, and not a shell.
        let cup = half_width.min(self.radius * 0.6);
        let coat = if animal.coat.hood > 0.0 {
            animal.coat.hood_colour
        } else {
            animal.coat.colour
        };
        sculpture.rig.ear = root;
        for (side, bone) in SIDES.into_iter().zip(EARS) {
            let point = move |along: f32, round: f32| {
                let along = toward_tip(along);
                let (front, across) = (TAU * round).sin_cos();
                let depth = if front > 0.0 {
                    HOLLOW_DEPTH
                } else {
                    BACK_DEPTH
                } * front.abs();
                let section = way.cross(opening) * across * half_width - opening * depth * cup;
                (root + way * length * along + section * outline(along, ears.point)) * side
            };
            let colour = move |along: f32, round: f32| {
                let along = toward_tip(along);
                let tipped = smoothstep(-TIP_BLUR, TIP_BLUR, along + ears.tip - 1.0)
                    * f32::from(ears.tip > 0.0);
                let hollow =
                    smoothstep(RIM[0], RIM[1], (TAU * round).sin()) * smoothstep(1.0, 0.85, along);
                blend(
                    blend(coat, ears.tip_colour, tipped),
                    ears.inner_colour,
                    hollow,
                )
            };
            let mut ear = Trim::closed(bone, coat, point)
                .coloured(colour)
                .cut(10, 12)
                .on(Layer::Bare);
            ear.fewest_steps = [2, 4];
            sculpture.trims.push(ear);
        }
    }

    /// `eye` is the right one's place, and `tip` that of the muzzle.
    pub fn paint(&self, animal: &Animal, eye: Vec3, tip: Vec3, sculpture: &mut Sculpture) {
        const CHEEK: Vec3 = vec3(0.15, -0.55, 0.7);
        const CHEEK_RADII: Vec3 = vec3(1.5, 0.85, 1.0);
        /// Eyes that look forward by this much have a disc round them.
        const DISC_FORWARD: [f32; 2] = [0.65, 0.85];
        const DISC_RADII: Vec3 = vec3(0.7, 0.9, 0.75);
        const CAP: Vec3 = vec3(-0.15, 1.0, 0.0);
        const CAP_RADII: Vec3 = vec3(1.7, 1.0, 1.5);
        const STRIPE_RADII: Vec3 = vec3(0.85, 0.4, 0.7);
        /// How far the lowest stripe is dropped and turned down.
        const STRIPE_DROP: f32 = 0.65;
        const STRIPE_TURN: f32 = 0.6;

        let (coat, forward) = (&animal.coat, self.axes.forward);
        let disc = smoothstep(DISC_FORWARD[0], DISC_FORWARD[1], animal.head.eye_forward);
        let middle = self.at(CHEEK).lerp(eye, disc);
        let radii = CHEEK_RADII.lerp(DISC_RADII, disc) * self.radius * coat.cheeks;
        sculpture.paint(
            coat.cheeks,
            Mark::new(middle, radii, coat.cheeks_colour).along(forward),
        );

        let muzzle = tip.distance(self.axes.origin) * coat.muzzle;
        let chin = tip - self.axes.up * self.radius * 0.3;
        let radii = vec3(
            muzzle,
            mix(0.4, 0.75, coat.muzzle) * self.radius,
            self.radius * animal.head.width.max(1.0),
        );
        sculpture.paint(
            coat.muzzle,
            Mark::new(chin, radii, coat.muzzle_colour)
                .along(forward)
                .soft(0.3),
        );

        let cap = Mark::new(
            self.at(CAP),
            CAP_RADII * self.radius * coat.cap,
            coat.cap_colour,
        );
        sculpture.paint(coat.cap, cap.along(forward));

        let middle = eye + self.axes.up * self.radius * STRIPE_DROP * coat.stripe_place;
        let radii =
            STRIPE_RADII * self.radius * vec3(1.0 + 0.3 * coat.stripe_place, coat.stripe, 1.0);
        let way = forward - self.axes.up * STRIPE_TURN * coat.stripe_place;
        sculpture.paint(
            coat.stripe,
            Mark::new(middle, radii, coat.stripe_colour).along(way),
        );
    }
}

/// `middle` and `way` are those of the right one. Each has a painted glint, as a carving's would.
pub fn add_eyeballs(head: &Head, middle: Vec3, radius: f32, way: Vec3, sculpture: &mut Sculpture) {
    /// From the eye's pole to its back: where the pupil ends, and the iris.
    const PUPIL_ENDS: f32 = 0.17;
    const IRIS_ENDS: f32 = 0.32;
    const GLINT_RADIUS: f32 = 0.17;
    const GLINT_WAY: Vec3 = vec3(0.2, 0.5, 0.0);

    let iris = head.eye_colour;
    let colour = move |along: f32, _| {
        if (PUPIL_ENDS..IRIS_ENDS).contains(&along) {
            iris
        } else {
            PUPIL
        }
    };
    for side in SIDES {
        let eye = Trim::ball(HEAD, iris, middle * side, radius, way * side);
        sculpture
            .trims
            .push(eye.coloured(colour).cut(16, 20).fine());
        let glint = middle + (way + GLINT_WAY).normalize() * radius * (1.0 - GLINT_RADIUS / 2.0);
        sculpture.trims.push(
            Trim::ball(HEAD, GLINT, glint * side, radius * GLINT_RADIUS, way * side)
                .cut(4, 6)
                .fine(),
        );
    }
}
