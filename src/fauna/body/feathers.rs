//! A bird's wings and tail, feather by feather. It has two pairs of wings: a folded one that is
//! draped over its sides, and a spread one. Each shrinks away as the other comes.

use super::marks::{Layer, Mark};
use super::rig::{FOLDED_WINGS, Fold, TAIL};
use super::sculpture::{Axes, SIDES, Sculpture};
use super::trim::{Trim, blend, outline, shaded, toward_tip};
use crate::curve::{mix, smoothstep};
use crate::fauna::animal::{Animal, Body, Pattern, Wings};
use crate::fields::Colour;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::PI;

/// The trunk that wings lie on.
#[derive(Clone, Copy)]
pub struct Plumage {
    trunk: Axes,
    width: f32,
    /// How far ahead the breast, the belly and the rump are, each with its radius.
    pub stations: [(f32, f32); 3],
}

/// A row of feathers in a folded wing, by where they begin and end: from 0 at the wing's bend to 1
/// at its tip.
struct Row {
    span: [f32; 2],
    /// The part of the wing's depth that it takes, from the back down.
    depth: [f32; 2],
    feathers: u32,
    colour: Colour,
}

/// One edge of a feather is paler, which tells it from the next.
fn feather_colour(colour: Colour) -> impl Fn(f32, f32) -> Colour {
    const SHADES: [f32; 2] = [0.72, 1.18];
    move |along, across| shaded(colour, mix(SHADES[0], SHADES[1], across.midpoint(along)))
}

impl Plumage {
    pub fn new(trunk: Axes, radius: f32, body: &Body) -> Self {
        /// Against the breast's radius, for a `rear` of 1.
        const RUMP: f32 = 0.36;

        let rump = radius * RUMP * body.rear;
        let breast = (0.5 - radius).max(0.05);
        Self {
            trunk,
            width: body.width,
            stations: [
                (breast, radius),
                (breast.min(0.1) - 0.18, radius * 0.9 * body.belly),
                (rump - 0.56, rump),
            ],
        }
    }

    /// The trunk's radius so far ahead of its middle. Behind the rump it goes on narrowing.
    fn radius_at(&self, ahead: f32) -> f32 {
        let [breast, belly, rump] = self.stations;
        let between = |(near, far): ((f32, f32), (f32, f32))| {
            mix(near.1, far.1, (near.0 - ahead) / (near.0 - far.0))
        };
        if ahead > breast.0 {
            (breast.1.powi(2) - (ahead - breast.0).powi(2))
                .max(0.0)
                .sqrt()
        } else if ahead > belly.0 {
            between((breast, belly))
        } else {
            between((belly, rump)).max(rump.1 * 0.7)
        }
    }

    /// A place on the right side: how far ahead, and how far round from the back, in radians.
    fn draped(&self, place: Vec2, lift: f32) -> Vec3 {
        let radius = self.radius_at(place.x) * 1.04;
        let (out, up) = place.y.sin_cos();
        self.trunk.at(vec3(
            place.x,
            up * (radius + lift),
            out * (radius * self.width + lift),
        ))
    }

    pub fn add_wings(&self, animal: &Animal, sculpture: &mut Sculpture) {
        const SPOT_SIZE: f32 = 0.075;
        const EVERYWHERE: f32 = 20.0;

        let wings = &animal.wings;
        for side in SIDES {
            self.add_folded(wings, side, sculpture);
            self.add_spread(wings, side, sculpture);
        }
        let spots = Mark::ball(Vec3::ZERO, EVERYWHERE, wings.spot_colour).on_wings();
        sculpture.paint(
            wings.spots,
            spots.patterned(Pattern::Spots, SPOT_SIZE, wings.spots),
        );
    }

    fn add_folded(&self, wings: &Wings, side: Vec3, sculpture: &mut Sculpture) {
        /// How far round from the back its upper and lower edges are: at the bend, and at the tip.
        const EDGES: [Vec2; 2] = [vec2(0.3, 2.0), vec2(0.35, 1.0)];
        const LIFT_A_ROW: f32 = 0.007;

        let bend = self.stations[0].0 + self.stations[0].1 * 0.4;
        let tip = bend - (wings.length * 0.72).clamp(0.75, 1.2);
        let rows = [
            Row {
                span: [0.4, 1.0],
                depth: [0.3, 0.9],
                feathers: 4,
                colour: wings.tip_colour,
            },
            Row {
                span: [0.3, 0.8],
                depth: [0.05, 0.75],
                feathers: 5,
                colour: wings.inner_colour,
            },
            Row {
                span: [0.18, 0.56],
                depth: [0.3, 0.92],
                feathers: 5,
                colour: wings.band_colour,
            },
            Row {
                span: [0.08, 0.55],
                depth: [0.02, 0.25],
                feathers: 2,
                colour: wings.colour,
            },
            Row {
                span: [0.0, 0.37],
                depth: [0.2, 0.8],
                feathers: 4,
                colour: wings.colour,
            },
        ];
        let plumage = *self;
        for (layer, row) in rows.into_iter().enumerate() {
            let half_width = (row.depth[1] - row.depth[0]) / (row.feathers - 1) as f32 * 0.85;
            for feather in 0..row.feathers {
                let share = feather as f32 / (row.feathers - 1) as f32;
                let middle = mix(row.depth[0], row.depth[1], share);
                // The middle of a row is the longest, which rounds it.
                let end = row.span[1] - 0.08 * (2.0 * share - 1.0).powi(2);
                let point = move |along: f32, across: f32| {
                    let along = toward_tip(along);
                    let back = mix(row.span[0], end, along);
                    let depth = middle + (2.0 * across - 1.0) * half_width * outline(along, 0.15);
                    let edges = EDGES[0].lerp(EDGES[1], back * back);
                    let place = vec2(mix(bend, tip, back), mix(edges.x, edges.y, depth));
                    // Its root is tucked into the breast, and its lower edge lies over the next.
                    let lift =
                        LIFT_A_ROW * (layer as f32 + 1.0 + across) * smoothstep(-0.02, 0.12, back);
                    plumage.draped(place, lift - 2.0 * LIFT_A_ROW * smoothstep(0.1, 0.0, back))
                        * side
                };
                let mut trim = Trim::sheet(FOLDED_WINGS, row.colour, point)
                    .coloured(feather_colour(row.colour))
                    .cut(8, 2);
                trim.fewest_steps = [2, 1];
                sculpture.trims.push(trim.on(Layer::Wing));
            }
        }
    }

    fn add_spread(&self, wings: &Wings, side: Vec3, sculpture: &mut Sculpture) {
        /// Against the wing's length: where the wrist is, and where the hand's feathers end.
        const WRIST: Vec3 = vec3(0.07, 0.0, 0.42);
        const HAND: f32 = 0.2;
        const SECONDARIES: u32 = 7;
        const PRIMARIES: u32 = 8;
        /// How far the outermost and the innermost primary point back from straight out, in radians.
        const PRIMARY_SWEEPS: [f32; 2] = [0.08, 1.35];
        /// Feathers overlap by this much height.
        const STACK: f32 = 0.002;

        let (ahead, radius) = self.stations[0];
        let trunk = self.trunk;
        let shoulder = trunk.at(vec3(ahead + radius * 0.2, radius * 0.55, radius * 0.4)) * side;
        let way = move |local: Vec3| trunk.way(local) * side;
        let wrist = shoulder + way(WRIST) * wings.length;
        let knuckle = wrist + way(Vec3::Z) * wings.length * HAND;
        let chord = wings.length * wings.breadth;
        let [arm, hand] = sculpture
            .rig
            .add_wing([shoulder, wrist], trunk.forward, Fold::Away, 0.0);

        let mut add_feather =
            |bone, root: Vec3, sweep: f32, length: f32, half_width: f32, height: f32, colour| {
                let (back, out) = sweep.sin_cos();
                let root = root + trunk.up * height;
                let ends = [root, root + way(vec3(-back, -0.04, out)) * length];
                let across = way(vec3(out, 0.08, back)) * half_width;
                let feather =
                    Trim::blade(bone, colour, ends, across, Vec3::ZERO, wings.point * 0.6);
                sculpture
                    .trims
                    .push(feather.coloured(feather_colour(colour)).on(Layer::Wing));
            };
        let half_width = wings.length * WRIST.z / SECONDARIES as f32;
        for feather in 0..SECONDARIES {
            let root = shoulder.lerp(wrist, (feather as f32 + 0.5) / SECONDARIES as f32);
            add_feather(
                arm,
                root,
                PI / 2.0,
                chord,
                half_width,
                0.0,
                wings.inner_colour,
            );
            for height in [-4.0 * STACK, 4.0 * STACK] {
                add_feather(
                    arm,
                    root,
                    PI / 2.0,
                    chord * 0.62,
                    half_width,
                    height,
                    wings.band_colour,
                );
            }
        }
        for feather in 0..PRIMARIES {
            let share = feather as f32 / (PRIMARIES - 1) as f32;
            let outermost = wings.length * (1.0 - WRIST.z - HAND) * mix(0.95, 1.15, wings.point);
            let length = mix(outermost, chord, share)
                * (1.0 + 0.2 * (1.0 - wings.point) * (PI * share).sin());
            let sweep = mix(PRIMARY_SWEEPS[0], PRIMARY_SWEEPS[1], share);
            add_feather(
                hand,
                knuckle.lerp(wrist, share),
                sweep,
                length,
                half_width * 1.05,
                STACK * share,
                wings.tip_colour,
            );
        }

        // The limb itself is an aerofoil over the feathers' roots.
        for (bone, [root, end], [inner, outer]) in [
            (arm, [shoulder, wrist], [0.24, 0.2]),
            (
                hand,
                [wrist, knuckle + (knuckle - wrist) * 0.4],
                [0.2, 0.02],
            ),
        ] {
            let point = move |along: f32, round: f32| {
                let half_chord = chord * mix(inner, outer, along * along);
                let (rise, ahead) = (2.0 * PI * round).sin_cos();
                root.lerp(end, along) + trunk.way(vec3(ahead - 0.75, rise * 0.22, 0.0)) * half_chord
            };
            sculpture.trims.push(
                Trim::closed(bone, wings.colour, point)
                    .cut(4, 8)
                    .on(Layer::Wing),
            );
        }
    }
}

/// A fan of feathers from the rump, roofed along its middle so that it shows from the side.
pub fn add_tail(animal: &Animal, rump: Vec3, rump_radius: f32, sculpture: &mut Sculpture) {
    const FEATHERS: u32 = 7;
    /// How much shorter than the longest a feather is at a fork of 1.
    const FORK_DEPTH: f32 = 0.55;
    const ROOF: f32 = 0.3;

    let (tail, coat) = (&animal.tail, &animal.coat);
    let axes = Axes::new(rump, -tail.angle.to_radians());
    sculpture.rig.tail = [rump; 3];
    let (plain, tipped, tip_share) = (animal.wings.inner_colour, coat.tail_colour, coat.tail);
    for feather in (0..FEATHERS).filter(|_| tail.length > 0.0) {
        let aside = 2.0 * feather as f32 / (FEATHERS - 1) as f32 - 1.0;
        let shortness = if tail.fork > 0.0 {
            tail.fork * (1.0 - aside.abs())
        } else {
            -tail.fork * aside.abs()
        };
        let length = (tail.length + rump_radius) * (1.0 - FORK_DEPTH * shortness);
        let drop = -aside.abs() * ROOF;
        let root = axes.at(vec3(0.0, 0.55 + drop, aside * 0.5) * rump_radius);
        let tip = axes.at(vec3(
            -length,
            drop * tail.thickness,
            aside * tail.thickness * 0.4,
        ));
        let across = axes.way(vec3(
            0.0,
            -aside.signum() * aside.abs().sqrt() * ROOF * 2.0,
            1.0,
        )) * tail.thickness
            * 0.26;
        let colour = move |along: f32, across| {
            feather_colour(blend(
                plain,
                tipped,
                f32::from(tip_share > 0.0 && toward_tip(along) >= 1.0 - tip_share),
            ))(along, across)
        };
        sculpture.trims.push(
            Trim::blade(TAIL[0], plain, [root, tip], across, Vec3::ZERO, 0.1)
                .coloured(colour)
                .cut(8, 2),
        );
    }
}
