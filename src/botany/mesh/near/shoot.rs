//! A spray in full: its twigs and their buds, and every leaf or needle.

use super::leaf::LeafMaker;
use crate::botany::piece::{Grain, Piece, Point, Swatch, Tissue, placing};
use crate::botany::shoot::{LeafPose, Shoot};
use crate::botany::sketch::{Lamina, needle_ways, needle_width};
use crate::botany::species::Species;
use crate::dice::Dice;
use glam::{Vec2, Vec3};

pub(super) fn piece(species: &Species, shoot: &Shoot, grain: Grain) -> Piece {
    let mut piece = Piece::default();
    add_twigs(&mut piece, shoot, grain);
    if species.leaf.is_narrow() && species.pictures.leaf.is_none() {
        for pose in &shoot.leaves {
            add_needles(&mut piece, species, pose, grain);
        }
    } else {
        add_leaves(&mut piece, species, shoot, grain);
    }
    piece
}

fn add_twigs(piece: &mut Piece, shoot: &Shoot, grain: Grain) {
    /// In radii of the twig's tip.
    const BUD: [Vec2; 3] = [
        Vec2::new(0.9, 0.0),
        Vec2::new(1.6, 0.35),
        Vec2::new(0.0, 1.0),
    ];
    const BUD_LENGTH: f32 = 7.0;

    for twig in &shoot.twigs {
        let path = twig.path(grain.pick([4, 5, 10]));
        piece.add_cord(&path, twig.radii, grain.pick([3, 3, 5]), Swatch::Twig);
        if grain == Grain::Fine {
            let radius = twig.radii[1];
            let outline = BUD.map(|point| point * Vec2::new(radius, 1.0));
            let span = twig.heading(1.0) * radius * BUD_LENGTH;
            piece.add_lathe(twig.at(1.0), span, &outline, 4, Tissue::Plain(Swatch::Twig));
        }
    }
}

fn add_leaves(piece: &mut Piece, species: &Species, shoot: &Shoot, grain: Grain) {
    /// The leaves of a shoot are copies of so many different ones.
    const VARIANTS: u64 = 6;
    /// A leaf of this length flutters as far as any.
    const FULL_FLUTTER_M: f32 = 0.3;
    const MIN_CURL_RAD: f32 = 1e-3;

    let leaf = &species.leaf;
    let lamina = Lamina::of(species);
    let maker = LeafMaker {
        species,
        lamina: &lamina,
        grain,
        rows: grain.pick([1, 3, 5]),
        size: 1.0,
    };
    let stalk = leaf.length * leaf.stalk;
    let variants: Vec<Piece> = (0..VARIANTS)
        .map(|variant| {
            let dice = Dice(variant);
            let curl = leaf.curl.to_radians() * (1.0 + 0.6 * dice.signed(0));
            let radius = leaf.length / curl.abs().max(MIN_CURL_RAD).copysign(curl);
            // The stalk rises, and the blade bends over from it along a circle.
            let surface = |flat: Vec2| {
                let (sin, cos) = libm::sincosf((flat.y - stalk).max(0.0) / radius);
                let at = Vec3::new(
                    flat.x,
                    flat.y.min(stalk) + radius * sin,
                    radius * (cos - 1.0),
                );
                let lift = glam::Quat::from_rotation_x(curl * 0.25);
                (lift * at, lift * Vec3::new(0.0, sin, cos))
            };
            maker.make(&surface, dice)
        })
        .collect();

    let flutter = (leaf.length / FULL_FLUTTER_M).min(1.0);
    for pose in &shoot.leaves {
        let variant = &variants[(pose.dice.0 % VARIANTS) as usize];
        for point in piece.add_copy(
            variant,
            placing(pose.at, pose.heading, pose.face, pose.size),
        ) {
            point.flutter *= flutter;
            point.roll = pose.dice.unit(7);
        }
    }
}

/// A fine needle is a blunt strip, whose normals fan out as if it were round. A lighter one is a
/// sliver of the same area, and at the coarsest a third of them stand for all.
fn add_needles(piece: &mut Piece, species: &Species, pose: &LeafPose, grain: Grain) {
    /// Across in half widths, and along.
    const STRIP: [Vec2; 5] = [
        Vec2::new(-0.85, 0.0),
        Vec2::new(0.85, 0.0),
        Vec2::new(-1.0, 0.86),
        Vec2::new(1.0, 0.86),
        Vec2::new(0.0, 1.0),
    ];
    const STRIP_INDICES: [u32; 9] = [0, 1, 2, 1, 3, 2, 2, 3, 4];
    const ROUNDNESS: f32 = 0.7;
    const SLIVER_WIDENING: f32 = 1.7;
    const COARSE_SHARE: f32 = 1.0 / 3.0;
    /// From a needle's base, among the others, to its tip.
    const BASE_SKY: f32 = 0.55;

    let kept = grain.pick([COARSE_SHARE, 1.0, 1.0]);
    if pose.dice.unit(8) >= kept {
        return;
    }
    let leaf = &species.leaf;
    let frame = placing(pose.at, pose.heading, pose.face, pose.size);
    let first = piece.points.len();
    for (index, way) in (0..).zip(needle_ways(leaf)) {
        let span = frame.transform_vector3(way) * leaf.length;
        let face = pose.face + pose.dice.offset(index) * 0.6;
        let across = span.cross(face).normalize_or(Vec3::X);
        let half_width = across * needle_width(leaf) / 2.0;
        if grain < Grain::Fine {
            piece.add_sliver(
                pose.at,
                span,
                half_width * SLIVER_WIDENING / kept,
                Swatch::Needle,
            );
            continue;
        }
        let normal = across.cross(span).normalize_or(Vec3::Z);
        let start = piece.points.len() as u32;
        piece
            .indices
            .extend(STRIP_INDICES.map(|corner| start + corner));
        piece.points.extend(STRIP.map(|corner| {
            let at = pose.at + half_width * corner.x + span * corner.y;
            Point::new(
                at,
                normal + across * corner.x * ROUNDNESS,
                corner,
                Tissue::Plain(Swatch::Needle),
            )
        }));
    }
    for point in &mut piece.points[first..] {
        point.sky = crate::curve::mix(BASE_SKY, 1.0, point.uv.y);
        // The swatch runs from the darkest tone to the lightest.
        point.uv.y = 0.4 + 0.5 * pose.tone + 0.2 * point.uv.y;
        point.roll = pose.dice.unit(7);
    }
}
