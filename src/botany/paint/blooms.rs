//! Paints a floret from the front, a whole cluster from the side, and the skin of a fruit.

use super::budget::Marks;
use super::canvas::{Canvas, colour, paint, path};
use crate::botany::cluster;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{Flower, Fruit, FruitKind, Inflorescence, Species};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::{PI, TAU};
use tiny_skia::{GradientStop, LinearGradient, Paint, Point, SpreadMode, Transform};

/// A floret whose face spans `across` and `along` from `at`.
fn draw_floret(
    canvas: &mut Canvas,
    flower: &Flower,
    at: Vec2,
    across: Vec2,
    along: Vec2,
    light: f32,
) {
    let width = (flower.petal_width * 0.66 * sinf(PI / flower.petals.max(3) as f32)).min(0.7);
    let margin = |step: i32| {
        let t = step.abs() as f32 / 12.0;
        let t = 1.0 - t * t;
        let half = powf(
            sinf(PI * powf(t, mix(1.6, 0.9, flower.petal_point))).max(0.0),
            mix(0.5, 1.2, flower.petal_point),
        );
        Vec2::new(step.signum() as f32 * half * width, t).clamp_length_max(1.0)
    };
    let petal = path((-12..=12).map(margin));
    let rgb = flower.colour.encoded() * light;
    if flower.cup > 0.6 {
        // The petals of a bell are joined.
        canvas.disc(
            at,
            Vec2::new(across.length(), along.length()) * 0.78,
            rgb * 0.85,
        );
    }
    for index in 0..flower.petals {
        let turn = Vec2::from_angle(TAU * index as f32 / flower.petals as f32);
        let placed = canvas.placed(
            at,
            across * turn.x + along * turn.y,
            along * turn.x - across * turn.y,
        );
        let rgb = rgb * mix(0.9, 1.04, Dice(index.into()).unit(0));
        let stops = vec![
            GradientStop::new(0.1, colour(rgb * rgb.lerp(Vec3::ONE, 0.4) * 0.85)),
            GradientStop::new(0.75, colour(rgb)),
        ];
        let shader = LinearGradient::new(
            Point::zero(),
            Point::from_xy(0.0, 1.0),
            stops,
            SpreadMode::Pad,
            Transform::identity(),
        );
        canvas.fill(
            petal.as_ref(),
            &shader.map_or_else(
                || paint(rgb),
                |shader| Paint {
                    shader,
                    ..Paint::default()
                },
            ),
            placed,
        );
    }
    canvas.disc(
        at,
        Vec2::new(across.length(), along.length()) * flower.centre,
        flower.centre_colour.encoded() * light * 0.9,
    );
}

pub fn floret(flower: &Flower, side: u32) -> Canvas {
    let mut canvas = Canvas::new(side, Vec2::NEG_ONE, Vec2::ONE);
    if flower.kind != Inflorescence::None {
        draw_floret(&mut canvas, flower, Vec2::ZERO, Vec2::X, Vec2::Y, 1.0);
        for index in 0..60 {
            let at = Vec2::from_angle(index as f32 * GOLDEN_ANGLE)
                * (index as f32 / 60.0).sqrt()
                * flower.centre;
            canvas.disc(
                at,
                Vec2::splat(flower.centre * 0.08),
                flower.centre_colour.encoded() * 1.1,
            );
        }
    }
    canvas
}

pub fn cluster(species: &Species, side: u32) -> Marks<impl Fn(&mut Canvas, usize)> {
    let flower = &species.flower;
    let mut florets = cluster::florets(flower);
    let (low, high) = cluster::bounds(flower, &florets);
    let mut canvas = Canvas::new(side, low, high);
    let rachis = path(
        [Vec2::ZERO]
            .into_iter()
            .chain(florets.iter().map(|floret| floret.root.truncate())),
    );
    canvas.stroke(
        rachis.as_ref(),
        species.bark.young_colour.encoded(),
        flower.cluster_size * 0.014,
        canvas.pixel_from_organ,
    );
    florets.sort_by(|a, b| a.mouth(flower).z.total_cmp(&b.mouth(flower).z));
    let count = florets.len();
    let draw = move |canvas: &mut Canvas, index: usize| {
        let floret = &florets[index];
        let (mouth, radius) = (floret.mouth(flower), flower.size * floret.size / 2.0);
        let light = mix(0.86, 1.0, index as f32 / florets.len() as f32)
            + 0.06 * Dice(index as u64).signed(0);
        let stalk = species.bark.young_colour.encoded();
        canvas.line(
            floret.root.truncate(),
            floret.at.truncate(),
            flower.cluster_size * 0.012,
            1.0,
            stalk,
        );

        canvas.line(
            mouth.truncate(),
            floret.at.truncate(),
            radius * 1.5,
            0.4,
            flower.colour.encoded() * light * 0.9,
        );
        let along = floret.facing.truncate().normalize_or(Vec2::Y) * radius;
        draw_floret(
            canvas,
            flower,
            mouth.truncate(),
            along.perp(),
            along * floret.facing.z.abs().max(0.55),
            light,
        );
    };
    Marks {
        canvas,
        count,
        draw,
    }
}

/// X runs around the fruit and Y from its stalk to its tip.
pub fn fruit(fruit: &Fruit, side: u32) -> Canvas {
    let rgb = fruit.colour.encoded();
    let mut canvas = Canvas::filled(side, rgb);
    match fruit.kind {
        FruitKind::None => {}
        FruitKind::Berry => canvas.disc(Vec2::new(0.5, 1.0), Vec2::new(2.0, 0.05), rgb * 0.5),
        FruitKind::Nut => canvas.disc(
            Vec2::new(0.5, 0.0),
            Vec2::new(4.0, 0.35),
            rgb.lerp(Vec3::new(0.36, 0.34, 0.2), 0.7),
        ),
        FruitKind::Pod => {
            for seam in 0..=4 {
                canvas.line(
                    Vec2::new(seam as f32 / 4.0, 0.0),
                    Vec2::new(seam as f32 / 4.0, 1.0),
                    0.03,
                    1.0,
                    rgb * 0.75,
                );
            }
        }
        FruitKind::Cone => {
            for (row, column) in (0..10)
                .rev()
                .flat_map(|row| (0..7).map(move |column| (row, column)))
            {
                let at = Vec2::new(
                    (column as f32 + 0.5 * (row % 2) as f32) / 6.0,
                    row as f32 / 9.0,
                );
                canvas.disc(at + Vec2::Y * 0.025, Vec2::splat(0.1), rgb * 0.45);
                canvas.disc(
                    at,
                    Vec2::splat(0.088),
                    rgb * mix(0.9, 1.15, Dice(row).unit(column % 6)),
                );
            }
        }
    }
    canvas
}
