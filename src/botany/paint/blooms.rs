//! Paints a floret from the front, a whole cluster from the side, and the skin of a fruit.
//!
//! A brightness multiplies the colour that the species gives.

use super::budget::Painting;
use super::canvas::{Canvas, gradient, path, stop};
use crate::botany::cluster::{self, Floret};
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{Flower, Fruit, FruitKind, Inflorescence, Species};
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::{PI, TAU};
use tiny_skia::{Paint, Path};

/// One floret that fills the canvas, with a spiral of stamens on its centre.
pub(super) fn floret(flower: &Flower, side: u32) -> Canvas {
    const STAMENS: u32 = 60;
    /// Against the centre's.
    const STAMEN_RADIUS: f32 = 0.08;
    const STAMEN_BRIGHTNESS: f32 = 1.1;

    let mut canvas = Canvas::new(side, Vec2::NEG_ONE, Vec2::ONE);
    if flower.kind == Inflorescence::None {
        return canvas;
    }
    draw_face(&mut canvas, flower, Vec2::ZERO, Vec2::X, Vec2::Y, 1.0);
    let radii = Vec2::splat(flower.centre * STAMEN_RADIUS);
    let rgb = flower.centre_colour.encoded() * STAMEN_BRIGHTNESS;
    for index in 0..STAMENS {
        let outward = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
        let at = outward * (index as f32 / STAMENS as f32).sqrt() * flower.centre;
        canvas.ellipse(at, radii, rgb);
    }
    canvas
}

/// A whole inflorescence, with its florets from back to front.
pub(super) fn cluster(species: &Species, side: u32) -> Painting<impl Fn(&mut Canvas, usize)> {
    /// Against the cluster's size.
    const RACHIS_WIDTH: f32 = 0.014;
    /// Of the farthest floret and the nearest.
    const BRIGHTNESS: Ramp = Ramp::new(0.86, 1.0);
    const BRIGHTNESS_SCATTER: f32 = 0.06;

    let flower = &species.flower;
    let stalk_rgb = species.bark.young_colour.encoded();
    let mut florets = cluster::florets(flower);
    let (low, high) = cluster::bounds(flower, &florets);
    let mut canvas = Canvas::new(side, low, high);
    let roots = florets.iter().map(|floret| floret.root.truncate());
    let rachis = path(std::iter::once(Vec2::ZERO).chain(roots));
    canvas.stroke(
        rachis.as_ref(),
        stalk_rgb,
        flower.cluster_size * RACHIS_WIDTH,
        canvas.pixel_from_organ(),
    );
    florets.sort_by(|first, second| first.mouth(flower).z.total_cmp(&second.mouth(flower).z));
    let count = florets.len();
    let draw = move |canvas: &mut Canvas, index: usize| {
        let scatter = BRIGHTNESS_SCATTER * Dice(index as u64).signed(0);
        let brightness = BRIGHTNESS.mix(index as f32 / count as f32) + scatter;
        draw_from_side(canvas, flower, &florets[index], stalk_rgb, brightness);
    };
    Painting::new(canvas, count, draw)
}

/// One floret of a cluster: its pedicel, the tube of its corolla, and its face.
fn draw_from_side(
    canvas: &mut Canvas,
    flower: &Flower,
    floret: &Floret,
    stalk_rgb: Vec3,
    brightness: f32,
) {
    /// Against the cluster's size.
    const PEDICEL_WIDTH: f32 = 0.012;
    /// At its mouth, against the floret's radius.
    const TUBE_WIDTH: f32 = 1.5;
    const TUBE_TAPER: f32 = 0.4;
    const TUBE_BRIGHTNESS: f32 = 0.9;
    /// Even a face that is seen edge on is drawn this open.
    const MIN_FORESHORTENING: f32 = 0.55;

    let base = floret.at.truncate();
    let mouth = floret.mouth(flower).truncate();
    let radius = flower.size * floret.size / 2.0;
    let pedicel_width = flower.cluster_size * PEDICEL_WIDTH;
    canvas.line(floret.root.truncate(), base, pedicel_width, 1.0, stalk_rgb);

    let tube_rgb = flower.colour.encoded() * brightness * TUBE_BRIGHTNESS;
    canvas.line(mouth, base, radius * TUBE_WIDTH, TUBE_TAPER, tube_rgb);

    let along = floret.facing.truncate().normalize_or(Vec2::Y) * radius;
    let foreshortened = along * floret.facing.z.abs().max(MIN_FORESHORTENING);
    draw_face(
        canvas,
        flower,
        mouth,
        along.perp(),
        foreshortened,
        brightness,
    );
}

/// The petals and centre of a floret, spanning `across` and `along` from `at`.
fn draw_face(
    canvas: &mut Canvas,
    flower: &Flower,
    at: Vec2,
    across: Vec2,
    along: Vec2,
    brightness: f32,
) {
    /// A floret with a deeper cup is a bell, whose petals are joined for much of their length.
    const BELL_CUP: f32 = 0.6;
    const BELL_JOINED_SHARE: f32 = 0.78;
    const BELL_BRIGHTNESS: f32 = 0.85;
    const PETAL_BRIGHTNESS: Ramp = Ramp::new(0.9, 1.04);
    const CENTRE_BRIGHTNESS: f32 = 0.9;

    let radii = Vec2::new(across.length(), along.length());
    let rgb = flower.colour.encoded() * brightness;
    if flower.cup > BELL_CUP {
        canvas.ellipse(at, radii * BELL_JOINED_SHARE, rgb * BELL_BRIGHTNESS);
    }
    let petal = petal_shape(flower);
    for index in 0..flower.petals {
        let turn = Vec2::from_angle(TAU * index as f32 / flower.petals as f32);
        let placed = canvas.placed(
            at,
            across * turn.x + along * turn.y,
            along * turn.x - across * turn.y,
        );
        let petal_rgb = rgb * PETAL_BRIGHTNESS.mix(Dice(index.into()).unit(0));
        canvas.fill(petal.as_ref(), &petal_paint(petal_rgb), placed);
    }
    let centre_rgb = flower.centre_colour.encoded() * brightness * CENTRE_BRIGHTNESS;
    canvas.ellipse(at, radii * flower.centre, centre_rgb);
}

/// A petal of length 1 along Y.
fn petal_shape(flower: &Flower) -> Option<Path> {
    /// At about this share of their length, petals whose `petal_width` is 1 touch.
    const TOUCHING_RADIUS: f32 = 0.66;
    /// Fewer petals are no wider than these.
    const MIN_PETALS: u32 = 3;
    const MAX_HALF_WIDTH: f32 = 0.7;
    const STEPS_PER_SIDE: i32 = 12;
    /// Powers, by `flower.petal_point`. A round petal is widest nearer its tip, and blunter.
    const WIDEST_SKEW: Ramp = Ramp::new(1.6, 0.9);
    const SHARPNESS: Ramp = Ramp::new(0.5, 1.2);

    let half_sector = PI / flower.petals.max(MIN_PETALS) as f32;
    let half_width = (flower.petal_width * TOUCHING_RADIUS * sinf(half_sector)).min(MAX_HALF_WIDTH);
    let skew = WIDEST_SKEW.mix(flower.petal_point);
    let sharpness = SHARPNESS.mix(flower.petal_point);
    // Step 0 is the tip, and the steps are closest there.
    let margin_point = |step: i32| {
        let from_tip = step.abs() as f32 / STEPS_PER_SIDE as f32;
        let along = 1.0 - from_tip * from_tip;
        let width_share = powf(sinf(PI * powf(along, skew)).max(0.0), sharpness);
        Vec2::new(step.signum() as f32 * width_share * half_width, along).clamp_length_max(1.0)
    };
    path((-STEPS_PER_SIDE..=STEPS_PER_SIDE).map(margin_point))
}

/// A petal is darker and richer in colour toward the throat.
fn petal_paint(rgb: Vec3) -> Paint<'static> {
    /// How far along the petal the throat's colour ends, and the plain colour begins.
    const THROAT_ALONG: f32 = 0.1;
    const PLAIN_ALONG: f32 = 0.75;
    /// The throat's colour is filtered through itself, thinned with this much white.
    const FILTER_WHITENESS: f32 = 0.4;
    const THROAT_BRIGHTNESS: f32 = 0.85;

    let throat = rgb * rgb.lerp(Vec3::ONE, FILTER_WHITENESS) * THROAT_BRIGHTNESS;
    gradient(
        vec![stop(THROAT_ALONG, throat), stop(PLAIN_ALONG, rgb)],
        rgb,
    )
}

/// X runs around the fruit and Y from its stalk to its tip.
pub(super) fn fruit(fruit: &Fruit, side: u32) -> Canvas {
    let rgb = fruit.colour.encoded();
    let mut canvas = Canvas::filled(side, rgb);
    match fruit.kind {
        FruitKind::None => {}
        FruitKind::Berry => draw_calyx_scar(&mut canvas, rgb),
        FruitKind::Nut => draw_cupule(&mut canvas, rgb),
        FruitKind::Pod => draw_seams(&mut canvas, rgb),
        FruitKind::Cone => draw_cone_scales(&mut canvas, rgb),
    }
    canvas
}

/// The dark spot at the tip of a berry.
fn draw_calyx_scar(canvas: &mut Canvas, rgb: Vec3) {
    /// Much wider than the canvas, so that it is a band all round.
    const RADII: Vec2 = Vec2::new(2.0, 0.05);
    const BRIGHTNESS: f32 = 0.5;

    canvas.ellipse(Vec2::new(0.5, 1.0), RADII, rgb * BRIGHTNESS);
}

/// The cup that a nut sits in.
fn draw_cupule(canvas: &mut Canvas, rgb: Vec3) {
    /// Much wider than the canvas, so that it is a band all round.
    const RADII: Vec2 = Vec2::new(4.0, 0.35);
    const OLIVE: Vec3 = Vec3::new(0.36, 0.34, 0.2);
    const OLIVE_SHARE: f32 = 0.7;

    canvas.ellipse(Vec2::new(0.5, 0.0), RADII, rgb.lerp(OLIVE, OLIVE_SHARE));
}

/// The seams along a pod. The first is drawn at both edges, which meet.
fn draw_seams(canvas: &mut Canvas, rgb: Vec3) {
    const SEAMS: u32 = 4;
    const WIDTH: f32 = 0.03;
    const BRIGHTNESS: f32 = 0.75;

    for seam in 0..=SEAMS {
        let x = seam as f32 / SEAMS as f32;
        canvas.line(
            Vec2::new(x, 0.0),
            Vec2::new(x, 1.0),
            WIDTH,
            1.0,
            rgb * BRIGHTNESS,
        );
    }
}

/// Staggered rows of scales, each over the next toward the tip. The first column is drawn at both
/// edges, which meet.
fn draw_cone_scales(canvas: &mut Canvas, rgb: Vec3) {
    const ROWS: u64 = 10;
    const COLUMNS: u64 = 6;
    const SCALE_RADII: Vec2 = Vec2::splat(0.088);
    const SCALE_BRIGHTNESS: Ramp = Ramp::new(0.9, 1.15);
    const SHADOW_RADII: Vec2 = Vec2::splat(0.1);
    const SHADOW_OFFSET: Vec2 = Vec2::new(0.0, 0.025);
    const SHADOW_BRIGHTNESS: f32 = 0.45;

    for row in (0..ROWS).rev() {
        let stagger = 0.5 * (row % 2) as f32;
        for column in 0..=COLUMNS {
            let at = Vec2::new(
                (column as f32 + stagger) / COLUMNS as f32,
                row as f32 / (ROWS - 1) as f32,
            );
            let brightness = SCALE_BRIGHTNESS.mix(Dice(row).unit(column % COLUMNS));
            canvas.ellipse(at + SHADOW_OFFSET, SHADOW_RADII, rgb * SHADOW_BRIGHTNESS);
            canvas.ellipse(at, SCALE_RADII, rgb * brightness);
        }
    }
}
