//! Paints the skin of a fruit, and the plain colours of all that has no picture.

use super::blade::{toned, toned_edge};
use super::canvas::Canvas;
use super::noise::{Cells, Noise, octaves};
use crate::botany::piece::Swatch;
use crate::botany::ramp::Ramp;
use crate::botany::species::{Fruit, FruitKind, Species};
use crate::curve::{mix, smoothstep};
use glam::{Vec2, Vec3};
use libm::sinf;
use std::f32::consts::{PI, TAU};

/// X runs around the fruit and Y from its stalk to its tip. A cap or a bracket is seen from above.
pub(super) fn fruit(fruit: &Fruit, side: u32) -> Canvas {
    const STREAKS: [Noise; 2] = [
        Noise::new(70, [2, 2]).weighted(0.7),
        Noise::new(71, [30, 3]).weighted(0.3),
    ];
    const FLECKS: Cells = Cells::new(72, [14, 10]);
    const FLECK_RADIUS: f32 = 0.28;
    const BLUSH_EDGE: f32 = 0.15;

    let rgb = fruit.colour.encoded();
    let second = fruit.second_colour.encoded();
    Canvas::shaded(side, |at| {
        let fleck = FLECKS.at(at);
        let is_flecked = fleck.roll < fruit.flecks && fleck.centre_distance < FLECK_RADIUS;
        let streak = octaves(&STREAKS, at);
        let blush = smoothstep(
            -BLUSH_EDGE,
            BLUSH_EDGE,
            mix(-BLUSH_EDGE, 1.0, fruit.blush) - streak,
        );
        let colour = rgb.lerp(second, blush.max(f32::from(is_flecked)));
        (colour * brightness(fruit.kind, at) * mix(0.92, 1.08, streak)).extend(1.0)
    })
}

/// The pattern that each kind of fruit has.
fn brightness(kind: FruitKind, at: Vec2) -> f32 {
    const CALYX_SCAR: Ramp = Ramp::new(0.96, 0.99);
    const POD_SEAMS: f32 = 5.0;
    const WING_VEINS: f32 = 9.0;
    /// Around a cone and along it.
    const SCALES: Vec2 = Vec2::new(6.0, 5.0);
    const BRACKET_BANDS: f32 = 4.0;

    let from_middle = at.distance(Vec2::splat(0.5)) * 2.0;
    match kind {
        FruitKind::Berry => 1.0 - 0.55 * CALYX_SCAR.smoothstep(at.y),
        FruitKind::Pod => 1.0 - 0.25 * sinf(PI * at.x * POD_SEAMS).powi(8),
        FruitKind::Wing => 1.0 - 0.15 * sinf(PI * (at.x + at.y * 0.4) * WING_VEINS).powi(4),
        FruitKind::Cone | FruitKind::Drupelets => {
            // Two sets of spirals cross, and leave diamonds between them.
            let place = at * SCALES;
            let diamond = sinf(PI * (place.x + place.y)) * sinf(PI * (place.x - place.y));
            mix(0.5, 1.1, diamond.abs().sqrt())
        }
        FruitKind::Cap => mix(0.85, 1.12, from_middle * from_middle),
        FruitKind::Bracket => {
            0.85 + 0.15 * sinf(from_middle * BRACKET_BANDS * TAU) + 0.4 * from_middle.powi(10)
        }
        FruitKind::None | FruitKind::Nut | FruitKind::Plume => 1.0,
    }
}

/// An upright stripe for each swatch, from its base at the bottom to its tip.
pub(super) fn palette(species: &Species, side: u32) -> Canvas {
    Canvas::shaded(side, |at| {
        let stripe = ((at.x * Swatch::ALL.len() as f32) as usize).min(Swatch::ALL.len() - 1);
        swatch_colour(species, Swatch::ALL[stripe], at.y).extend(1.0)
    })
}

fn swatch_colour(species: &Species, swatch: Swatch, along: f32) -> Vec3 {
    const STRAW: Vec3 = Vec3::new(0.45, 0.36, 0.22);
    const PALE_GREEN: Vec3 = Vec3::new(0.5, 0.58, 0.3);
    const IVORY: Vec3 = Vec3::new(0.9, 0.9, 0.78);
    /// The part of a bud over which its petals show.
    const BUD_COLOURING: Ramp = Ramp::new(0.5, 0.95);

    let leaf = &species.leaf;
    let petal = species.flower.colour.encoded();
    let young_wood = species.bark.young_colour.encoded();
    let sepal = leaf.colour.encoded().lerp(PALE_GREEN, 0.3);
    match swatch {
        // A flower's stalk is greener than the twig that bears it.
        Swatch::Stalk => young_wood.lerp(sepal, 0.25 + 0.5 * along),
        Swatch::Sepal => sepal * mix(0.9, 1.1, along),
        Swatch::Filament => IVORY
            .lerp(species.flower.stamen_colour.encoded(), 0.6)
            .lerp(petal, 0.25),
        Swatch::Anther => species.flower.stamen_colour.encoded(),
        Swatch::Bud => sepal.lerp(petal, BUD_COLOURING.smoothstep(along)),
        Swatch::Spent => STRAW.lerp(petal, 0.3 * (1.0 - along)),
        Swatch::Corolla => petal * mix(0.88, 1.0, along),
        Swatch::Needle if leaf.is_narrow() && along > 1.0 - leaf.variegation => {
            toned_edge(leaf, 0.0)
        }
        Swatch::Needle => toned(leaf, mix(-1.0, 1.0, along)),
        Swatch::Petiole => toned(leaf, 1.0).lerp(PALE_GREEN, leaf.vein_contrast * 0.6),
        Swatch::Twig => young_wood * mix(0.9, 1.1, along),
        Swatch::Spine => species.spines.colour.encoded(),
        Swatch::Rind => species.fruit.colour.encoded() * mix(0.72, 1.08, along),
        Swatch::Husk => species.fruit.second_colour.encoded(),
    }
}
