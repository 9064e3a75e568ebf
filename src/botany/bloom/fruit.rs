//! A bunch of fruit or cones. One fruit is modelled 1 long, from its stalk along Y.

use super::fungus;
use super::heart::{ovoid, spiral_way};
use super::petal::Petal;
use crate::botany::piece::{Grain, Piece, Swatch, Tissue, placing};
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{Fruit, FruitKind};
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::{powf, sinf};
use std::f32::consts::PI;

/// A stalk's radius is the greater of these shares: of its own length, and of the fruit's radius.
const STALK_RADIUS_OF_LENGTH: f32 = 0.015;
const STALK_RADIUS_OF_FRUIT: f32 = 0.1;

/// A stalk, and fruit in a spiral that runs on from its end.
pub fn bunch(fruit: &Fruit, grain: Grain) -> Piece {
    /// How much further along each fruit is than the last, and how far out, in its own radii.
    const SPIRAL_STEP: f32 = 0.4;
    const SPIRAL_RADIUS: f32 = 0.6;
    /// How far a fruit points along the bunch, where it points out from it by 1.
    const FORWARD_LEAN: f32 = 0.8;
    /// A bunch of so many berries is a ball, on stalks of this many radii for the root of its size.
    const MANY: u32 = 8;
    const BALL_RADIUS: f32 = 0.75;

    let mut piece = Piece::default();
    match fruit.kind {
        FruitKind::None => return piece,
        FruitKind::Cap => return fungus::toadstool(fruit, grain),
        FruitKind::Bracket => return fungus::brackets(fruit, grain),
        _ => {}
    }
    let radius = fruit.length * fruit.width / 2.0;
    let stalk_radius = (fruit.stalk * STALK_RADIUS_OF_LENGTH).max(radius * STALK_RADIUS_OF_FRUIT);
    let stalk_end = Vec3::Y * fruit.stalk;
    if fruit.stalk > 0.0 {
        let radii = [stalk_radius, stalk_radius * 0.7];
        piece.add_cord(
            &[Vec3::ZERO, stalk_end],
            radii,
            grain.pick([3, 3, 6]),
            Swatch::Stalk,
        );
    }

    let body = body(fruit, grain);
    for index in 0..fruit.bunch {
        let out = if fruit.bunch > 1 {
            spiral_way(index)
        } else {
            Vec3::ZERO
        };
        let mut heading = (Vec3::Y * FORWARD_LEAN + out).normalize();
        let mut base = stalk_end
            + Vec3::Y * radius * SPIRAL_STEP * index as f32
            + out * radius * SPIRAL_RADIUS;
        if fruit.kind == FruitKind::Berry && fruit.bunch >= MANY {
            let up = 1.0 - (index as f32 + 0.5) / fruit.bunch as f32;
            heading = out * (1.0 - up * up).sqrt() + Vec3::Y * up;
            base = stalk_end + heading * radius * BALL_RADIUS * (fruit.bunch as f32).sqrt();
            if grain > Grain::Coarse {
                piece.add_cord(
                    &[stalk_end, base],
                    [stalk_radius * 0.4; 2],
                    3,
                    Swatch::Stalk,
                );
            }
        }
        piece.add_copy(
            &body,
            placing(base, heading, Vec3::Y.cross(out), fruit.length),
        );
    }
    piece
}

fn body(fruit: &Fruit, grain: Grain) -> Piece {
    let mut piece = Piece::default();
    let radius = fruit.width / 2.0;
    let sides = grain.pick([4, 8, 16]);
    let steps = grain.pick([3, 5, 12]);
    let mut add_skin = |outline: &[Vec2]| {
        piece.add_lathe(Vec3::ZERO, Vec3::Y, outline, sides, Tissue::Fruit);
    };
    match fruit.kind {
        FruitKind::Pod => add_skin(&reshaped(radius, steps, |width, _| powf(width, 0.35))),
        FruitKind::Cone => {
            let core = if grain == Grain::Fine { 0.7 } else { 1.0 };
            add_skin(&reshaped(radius * core, steps, |_, along| {
                cone_width(along)
            }));
        }
        FruitKind::Berry if grain == Grain::Fine => add_skin(&dimpled(radius, steps)),
        FruitKind::Wing => add_wing(&mut piece, radius, grain),
        FruitKind::Plume => add_plume(&mut piece, radius, grain),
        FruitKind::Drupelets if grain > Grain::Coarse => add_drupelets(&mut piece, radius, grain),
        _ => add_skin(&ovoid(radius, steps)),
    }
    match fruit.kind {
        FruitKind::Cone if grain == Grain::Fine => add_scales(&mut piece, fruit),
        FruitKind::Nut if grain > Grain::Coarse && fruit.cup > 0.0 => {
            add_cup(&mut piece, fruit, grain)
        }
        _ => {}
    }
    piece
}

/// An egg's outline, with each radius given by its share of the greatest and its place.
fn reshaped(radius: f32, steps: u32, width: impl Fn(f32, f32) -> f32) -> Vec<Vec2> {
    let unit = ovoid(1.0, steps).into_iter();
    unit.map(|point| Vec2::new(width(point.x, point.y) * radius, point.y))
        .collect()
}

/// A cone is widest near its stalk.
fn cone_width(along: f32) -> f32 {
    powf(sinf(PI * powf(along, 0.62)).max(0.0), 0.6)
}

/// Sunk at both ends, as an apple is.
fn dimpled(radius: f32, steps: u32) -> Vec<Vec2> {
    const DEPTH: f32 = 0.09;

    let mut outline = ovoid(radius, steps);
    outline[0].y += DEPTH;
    outline[steps as usize].y -= DEPTH;
    outline
}

/// Woody scales in a golden spiral, which stand out from the core.
fn add_scales(piece: &mut Piece, fruit: &Fruit) {
    /// For a cone as wide as it is long. A slender one has more.
    const SCALES: f32 = 45.0;
    const MAX_SCALES: f32 = 150.0;
    const BASE_SKY: f32 = 0.15;

    let radius = fruit.width / 2.0;
    let count = (SCALES / fruit.width).min(MAX_SCALES) as u32;
    let side = (fruit.width * PI / count as f32).sqrt();
    for index in 0..count {
        let along = (index as f32 + 0.5) / count as f32;
        let width = radius * cone_width(along);
        let scale = Petal {
            turn: index as f32 * GOLDEN_ANGLE,
            base: Vec2::new(width * 0.5, along - side * 0.7),
            tip: Vec2::new(width * 1.08, along + side * 0.5),
            base_bow: 0.6,
            tip_bow: 0.4,
            half_width: side * 0.62,
            roll: 0.6,
            tissue: Tissue::Plain(Swatch::Rind),
            base_sky: BASE_SKY,
            ..Petal::FLAT
        };
        scale.add(piece, Grain::Medium, Dice(0));
    }
}

/// The cup of an acorn, or the husk of another nut.
fn add_cup(piece: &mut Piece, fruit: &Fruit, grain: Grain) {
    const THICKNESS: f32 = 1.14;
    const BELOW_NUT: f32 = 0.04;

    let steps = grain.pick([2, 2, 5]);
    let mut outline: Vec<Vec2> = (0..=steps)
        .map(|step| {
            let along = fruit.cup * (step as f32 / steps as f32).powi(2);
            Vec2::new(
                (along * (1.0 - along)).sqrt() * fruit.width * THICKNESS,
                along,
            )
        })
        .collect();
    let rim = outline[steps];
    outline.push(rim.with_x(rim.x / THICKNESS / THICKNESS));
    let span = Vec3::Y * (1.0 + BELOW_NUT);
    piece.add_lathe(
        Vec3::NEG_Y * BELOW_NUT,
        span,
        &outline,
        grain.pick([4, 8, 16]),
        Tissue::Plain(Swatch::Husk),
    );
}

/// A seed at the stalk, and a blade beyond it.
fn add_wing(piece: &mut Piece, radius: f32, grain: Grain) {
    const SEED_LENGTH: f32 = 0.3;
    const TWIST_RAD: f32 = 0.5;

    piece.add_sheet(
        grain.pick([[1, 2], [1, 4], [2, 8]]),
        Tissue::Fruit,
        |share| {
            let width = radius * (0.25 + powf(sinf(PI * share.y * share.y).max(0.0), 0.5)) / 1.25;
            let across = Vec2::from_angle(share.y * TWIST_RAD) * (share.x * 2.0 - 1.0) * width;
            (Vec3::new(across.x, share.y, across.y), share)
        },
    );
    if grain > Grain::Coarse {
        let seed = ovoid(radius * 0.45, grain.pick([2, 3, 5]));
        piece.add_lathe(
            Vec3::ZERO,
            Vec3::Y * SEED_LENGTH,
            &seed,
            6,
            Tissue::Plain(Swatch::Husk),
        );
    }
}

/// The way to item number `index` of `count`, evenly over a sphere.
fn on_sphere(index: u32, count: u32) -> Vec3 {
    let up = 1.0 - 2.0 * (index as f32 + 0.5) / count as f32;
    spiral_way(index) * (1.0 - up * up).sqrt() + Vec3::Y * up
}

fn add_drupelets(piece: &mut Piece, radius: f32, grain: Grain) {
    const COUNT: u32 = 26;
    const DRUPELET_RADIUS: f32 = 0.36;

    let own_radius = radius * DRUPELET_RADIUS;
    let outline = ovoid(own_radius, grain.pick([2, 2, 5]));
    let reach = Vec3::new(radius, 0.5, radius) - own_radius;
    for index in 0..COUNT {
        let way = on_sphere(index, COUNT);
        let base = Vec3::Y * 0.5 + way * (reach - own_radius);
        let sides = grain.pick([4, 4, 7]);
        piece.add_lathe(
            base,
            way * own_radius * 2.0,
            &outline,
            sides,
            Tissue::Plain(Swatch::Rind),
        );
    }
}

/// Hairs from a small core, as on cotton grass or a pasqueflower.
fn add_plume(piece: &mut Piece, radius: f32, grain: Grain) {
    /// A hair's half width, when there is only one.
    const LONE_HALF_WIDTH: f32 = 0.42;
    /// Hairs stream toward the tip by this much of their length.
    const SWEEP: f32 = 0.35;

    let count = grain.pick([14, 70, 420]);
    let half_width = LONE_HALF_WIDTH / (count as f32).sqrt();
    for index in 0..count {
        let dice = Dice(index.into());
        let way = on_sphere(index, count) + dice.offset(0) * 0.15;
        let span = (way + Vec3::Y * SWEEP) * Vec3::new(radius, 0.5, radius);
        let across = span.cross(dice.offset(1)).normalize_or(Vec3::X) * half_width;
        let first = piece.points.len();
        piece.add_sliver(Vec3::Y * 0.5 * (1.0 - SWEEP), span, across, Swatch::Rind);
        // It is lit as one soft ball.
        for point in &mut piece.points[first..] {
            point.normal = (way + Vec3::Y).normalize_or(Vec3::Y);
        }
    }
}
