//! The neck of a quadruped or a bird, with its mane and its markings.

use super::lump::Lump;
use super::marks::{Layer, Mark};
use super::rig::NECK;
use super::sculpture::{Axes, Sculpture};
use super::trim::Trim;
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::Animal;
use glam::Vec3;
use std::f32::consts::{PI, TAU};

#[derive(Clone, Copy)]
pub struct NeckLine {
    axes: Axes,
    length: f32,
    curve: f32,
    radii: [f32; 2],
}

impl NeckLine {
    /// `root_radius` is its thickness where it leaves the chest.
    pub fn new(animal: &Animal, root: Vec3, root_radius: f32) -> Self {
        let neck = &animal.neck;
        let radius = neck.thickness / 2.0;
        Self {
            axes: Axes::new(root, neck.angle.to_radians()),
            length: neck.length,
            curve: neck.curve,
            radii: [root_radius.max(radius), radius],
        }
    }

    pub fn at(&self, share: f32) -> Vec3 {
        /// How far a full S swings to each side, and how far any neck sags, in lengths.
        const SWING: f32 = 0.17;
        const SAG: f32 = 0.05;

        let aside = SWING * self.curve * (TAU * share).sin() + SAG * (PI * share).sin();
        self.axes.at(Vec3::new(share, -aside, 0.0) * self.length)
    }

    fn radius(&self, share: f32) -> f32 {
        mix(self.radii[1], self.radii[0], (1.0 - share).powi(2))
    }

    pub fn sculpt(&self, animal: &Animal, width: f32, sculpture: &mut Sculpture) {
        const LUMPS: usize = 14;

        let lump = |number: usize| {
            let shares = [number, number + 1].map(|end| end as f32 / LUMPS as f32);
            let ends = shares.map(|share| self.at(share));
            let lump = Lump::new(
                NECK[number * NECK.len() / LUMPS],
                ends,
                shares.map(|share| self.radius(share)),
            );
            lump.wide(width).melting(if number == 0 {
                self.radii[0] / 2.0
            } else {
                0.0
            })
        };
        sculpture.add_limb((0..LUMPS).map(lump), 1.0);
        sculpture.rig.neck = [0.0, 0.5, 1.0].map(|share| self.at(share));
        if animal.neck.mane > 0.0 {
            for (half, bone) in NECK.into_iter().enumerate() {
                sculpture.trims.push(self.mane(animal, half as f32, bone));
            }
        }
    }

    /// A ridge along the lower or the upper half.
    fn mane(self, animal: &Animal, half: f32, bone: u8) -> Trim {
        /// The halves overlap, so that a bent neck shows no gap.
        const SPAN: f32 = 0.6;
        const THINNESS: f32 = 0.25;

        let height = animal.neck.mane;
        let share = move |along: f32| half * (1.0 - SPAN) + along * SPAN;
        let crest = move |along| self.at(share(along)) + self.axes.up * self.radius(share(along));
        let radii = move |along| {
            let fullness =
                smoothstep(-0.1, 0.25, share(along)) * smoothstep(1.05, 0.9, share(along));
            [height * fullness, height * fullness * THINNESS]
        };
        Trim::tube(bone, animal.neck.mane_colour, crest, radii).on(Layer::Bare)
    }

    /// The bib, the hood and the collar.
    pub fn paint(&self, animal: &Animal, sculpture: &mut Sculpture) {
        /// Against the neck's own thickness: the least and the greatest bib.
        const BIB_RADII: [f32; 2] = [0.85, 1.65];
        /// The greatest hood takes in the shoulders too.
        const FOREQUARTERS: f32 = 0.34;
        const CRISP: f32 = 0.04;

        let coat = &animal.coat;
        let place = 1.0 - coat.bib * 0.65;
        let radius = self.radius(place);
        let across = radius * mix(BIB_RADII[0], BIB_RADII[1], coat.bib.powi(3));
        let size = Vec3::new(self.length * coat.bib * 0.7 + across, across, across);
        let bib = Mark::new(
            self.at(place) - self.axes.up * radius,
            size,
            coat.bib_colour,
        );
        sculpture.paint(coat.bib, bib.along(self.axes.forward).soft(0.25));

        // The hood is a ball ahead of the skull, so that it takes in the muzzle and crosses the neck
        // nearly square. The collar is a larger one beneath it.
        let head = &animal.head;
        let lead = head.size * (0.5 + head.muzzle) / 2.0;
        let middle = self.at(1.0) + self.axes.forward.midpoint(Vec3::X).normalize_or_zero() * lead;
        let reach = lead
            + head.size * 0.55
            + self.length * coat.hood * 0.8
            + FOREQUARTERS * smoothstep(0.9, 1.0, coat.hood);
        let collar = Mark::ball(
            middle,
            reach + coat.collar * self.radii[1],
            coat.collar_colour,
        );
        sculpture.paint(coat.collar.min(coat.hood), collar.soft(CRISP));
        let softness = if coat.collar > 0.0 {
            CRISP
        } else {
            3.0 * CRISP
        };
        sculpture.paint(
            coat.hood,
            Mark::ball(middle, reach, coat.hood_colour).soft(softness),
        );
    }
}
