//! The fruiting bodies of fungi, in metres: toadstools, and brackets on wood.

use super::heart::{ovoid, spiral_way};
use crate::botany::piece::{Grain, Piece, Swatch, Tissue, placing};
use crate::botany::ramp::Ramp;
use crate::botany::species::{Fruit, Seat};
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use libm::sinf;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const FLESH: Tissue = Tissue::Plain(Swatch::Husk);
/// The share of the sky that is seen from under a cap.
const UNDERSIDE_SKY: f32 = 0.55;

/// A bunch of them leans apart, and each is younger than the last: smaller, and less open.
/// On wood they are a tuft, whose stalks curve up from one foot.
pub(super) fn toadstool(fruit: &Fruit, grain: Grain) -> Piece {
    const SIZE_BY_YOUTH: Ramp = Ramp::new(1.0, 0.4);
    const LEAN: f32 = 0.3;
    /// From the first, against its cap's width.
    const APART: f32 = 0.6;
    const APART_IN_A_TUFT: f32 = 0.33;

    let is_tuft = fruit.seat == Seat::Trunk && fruit.stalk > 0.0;
    let apart = if is_tuft { APART_IN_A_TUFT } else { APART };
    let mut piece = Piece::default();
    for index in 0..fruit.bunch {
        let youth = index as f32 / fruit.bunch as f32;
        let out = spiral_way(index) * (index as f32).sqrt();
        let heading = (Vec3::Y + out.normalize_or_zero() * LEAN).normalize();
        let at = out * fruit.length * apart;
        let mut one = one_toadstool(fruit, youth, grain);
        let placed = placing(at, heading, Vec3::Z, SIZE_BY_YOUTH.mix(youth));
        if is_tuft {
            let foot = placed.inverse().transform_point3(Vec3::ZERO);
            for point in &mut one.points {
                let below_cap = (1.0 - point.at.y / fruit.stalk).clamp(0.0, 1.0);
                point.at += foot * below_cap * below_cap;
            }
        }
        piece.add_copy(&one, placed);
    }
    piece
}

fn one_toadstool(fruit: &Fruit, youth: f32, grain: Grain) -> Piece {
    /// Against the stalk's radius, from below the ground up.
    const STIPE: [Vec2; 5] = [
        Vec2::new(0.9, -0.1),
        Vec2::new(1.4, 0.06),
        Vec2::new(1.15, 0.25),
        Vec2::new(0.95, 0.6),
        Vec2::new(0.85, 1.0),
    ];
    /// A button is as tall as this against its width.
    const BUTTON_HEIGHT: f32 = 0.7;
    /// How far the underside is hollowed, against the cap's height.
    const HOLLOW: f32 = 0.25;
    const RIM_WAVE: f32 = 0.025;

    let mut piece = Piece::default();
    let sides = grain.pick([6, 12, 32]);
    let radius = fruit.length / 2.0;
    let height = fruit.length * mix(fruit.width, BUTTON_HEIGHT.max(fruit.width), youth);
    let stipe_radius = radius * fruit.stalk_width;
    let rim = Vec3::Y * fruit.stalk;
    let stipe = STIPE.map(|point| point * Vec2::new(stipe_radius, 1.0));
    let stipe_span = rim + Vec3::Y * height * HOLLOW * 2.0;
    piece.add_lathe(Vec3::ZERO, stipe_span, &stipe, sides.min(14), FLESH);

    let first = piece.points.len();
    let steps = grain.pick([2, 4, 10]);
    let dome: Vec<Vec2> = (0..=steps)
        .map(|step| {
            Vec2::from_angle(FRAC_PI_2 * step as f32 / steps as f32) * Vec2::new(radius, 1.0)
        })
        .collect();
    for point in piece.add_lathe(rim, Vec3::Y * height, &dome, sides, Tissue::Fruit) {
        point.uv = Vec2::new(point.at.x, point.at.z) / fruit.length + 0.5;
    }
    let underside = [
        Vec2::new(0.0, 1.0),
        Vec2::new(radius * 0.7, 0.6),
        Vec2::new(radius, 0.0),
    ];
    for point in piece.add_lathe(rim, Vec3::Y * height * HOLLOW, &underside, sides, FLESH) {
        point.sky = UNDERSIDE_SKY;
    }
    if grain == Grain::Fine {
        add_gills_and_warts(&mut piece, fruit, rim, height);
    }
    for point in &mut piece.points[first..] {
        let from_axis = Vec2::new(point.at.x, point.at.z);
        let wave = sinf(from_axis.to_angle() * 3.0) + sinf(from_axis.to_angle() * 5.0 + 1.0) * 0.5;
        point.at.y += wave * RIM_WAVE * from_axis.length_squared() / radius;
    }
    piece
}

/// A slender toadstool has gills and a ring; a stout one has pores, which are too fine to model.
/// Flecks stand out as warts.
fn add_gills_and_warts(piece: &mut Piece, fruit: &Fruit, rim: Vec3, height: f32) {
    const STOUT_FROM: f32 = 0.3;
    const GILLS: u32 = 64;
    /// Against the cap's radius.
    const GILL_DEPTH: f32 = 0.1;
    const MOST_WARTS: f32 = 90.0;
    const WART_RADIUS: Ramp = Ramp::new(0.03, 0.075);
    /// Against the stalk's radius, from its hem up.
    const RING: [Vec2; 3] = [
        Vec2::new(1.7, 0.0),
        Vec2::new(1.25, 0.55),
        Vec2::new(0.85, 1.0),
    ];

    let radius = fruit.length / 2.0;
    if fruit.stalk_width < STOUT_FROM {
        for gill in 0..GILLS {
            let around = Vec2::from_angle(TAU * gill as f32 / GILLS as f32);
            let out = Vec3::new(around.x, 0.0, around.y) * radius;
            let depth = Vec3::Y * radius * GILL_DEPTH;
            let base = rim + out * fruit.stalk_width + depth * 0.5;
            piece.add_sliver(base, rim + out * 0.98 - base, depth, Swatch::Husk);
        }
        let ring = RING.map(|point| point * Vec2::new(radius * fruit.stalk_width, 1.0));
        piece.add_lathe(rim * 0.68, rim * 0.12, &ring, 14, FLESH);
    }
    let warts = (fruit.flecks * MOST_WARTS) as u32;
    for index in 0..warts {
        let dice = Dice(index.into());
        let from_top = ((index as f32 + 0.5) / warts as f32).sqrt() * 0.97;
        let out = (spiral_way(index) + dice.offset(0).with_y(0.0) * 0.15).normalize() * from_top;
        let up = Vec3::Y * (1.0 - from_top * from_top).sqrt();
        let own_radius = radius * WART_RADIUS.mix(dice.unit(1));
        let span = (out * height + up * radius).normalize_or(Vec3::Y) * own_radius;
        let at = rim + out * radius + up * height - span * 0.4;
        piece.add_lathe(at, span, &ovoid(own_radius, 3), 5, FLESH);
    }
}

/// Shelves in tiers. They stand out along Y, and their tops face Z.
pub(super) fn brackets(fruit: &Fruit, grain: Grain) -> Piece {
    const SIZE: Ramp = Ramp::new(0.5, 1.0);
    /// From one to the next, against its width.
    const TIER: f32 = 0.22;
    const STAGGER: f32 = 0.3;

    let mut piece = Piece::default();
    for index in 0..fruit.bunch {
        let dice = Dice(index.into());
        let one = one_bracket(fruit, grain, dice.unit(2) * TAU);
        let down = index as f32 * (TIER + fruit.width * 0.6);
        let at = Vec3::new(STAGGER * dice.signed(0), 0.0, -down) * fruit.length;
        let size = if index == 0 {
            1.0
        } else {
            SIZE.mix(dice.unit(1))
        };
        piece.add_copy(&one, placing(at, Vec3::Y, Vec3::Z, size * fruit.length));
    }
    piece
}

/// Half of a ridged dome, 1 wide, which runs back into the wood. A thin one has a lobed and wavy
/// rim, and `phase` says where the lobes fall.
fn one_bracket(fruit: &Fruit, grain: Grain, phase: f32) -> Piece {
    const SWEEP_RAD: f32 = PI * 1.5;
    const RIDGES: f32 = 5.0;
    const RIDGE_DEPTH: f32 = 0.045;
    /// A shelf as thick as this against its width is a hoof, with an even rim.
    const HOOF_FROM: f32 = 0.4;
    const LOBES: f32 = 3.5;
    const LOBE_DEPTH: f32 = 0.13;
    const WAVE_HEIGHT: f32 = 0.06;
    const UNDERSIDE_DEPTH: f32 = 0.08;

    let thinness = (1.0 - fruit.width / HOOF_FROM).max(0.0);
    let way = |around: f32| Vec2::from_angle(FRAC_PI_2 + SWEEP_RAD * (around - 0.5));
    // `around` the rim, and `out` from the middle to it.
    let plan = |around: f32, out: f32| {
        let turn = around * LOBES * TAU + phase;
        let ripple = thinness * out * out;
        let reach = 1.0 + LOBE_DEPTH * ripple * (sinf(turn) + sinf(turn * 2.3) / 2.0);
        (way(around) * out * reach / 2.0).extend(WAVE_HEIGHT * ripple * sinf(turn * 1.4 + phase))
    };
    let mut piece = Piece::default();
    let quads = grain.pick([[4, 2], [14, 4], [56, 30]]);
    piece.add_sheet(quads, Tissue::Fruit, |share| {
        let dome = Vec2::from_angle(FRAC_PI_2 * share.y);
        let ridge = 1.0 + RIDGE_DEPTH * sinf(share.y * RIDGES * TAU);
        let at = plan(share.x, dome.x * ridge) + Vec3::Z * dome.y * fruit.width;
        (at, way(share.x) * dome.x / 2.0 + 0.5)
    });
    let underside = piece.add_sheet([quads[0], grain.pick([1, 2, 5])], FLESH, |share| {
        let sag = Vec3::Z * (share.y - 1.0) * UNDERSIDE_DEPTH;
        (plan(share.x, share.y) + sag, share)
    });
    underside
        .iter_mut()
        .for_each(|point| point.sky = UNDERSIDE_SKY);
    piece
}
