//! A whole flower or inflorescence: its florets, and the stalks between them.

use super::floret::{Phase, floret};
use super::layout::{Floret, Layout, catkin_radius, on_rachis};
use crate::botany::piece::{Grain, Piece, Swatch, Tissue, bezier_path, placing};
use crate::botany::species::{Flower, Inflorescence};
use crate::dice::Dice;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// The most petals in one cluster. Beyond it, florets lose their inner rows.
const MAX_PETALS: u32 = 3000;
/// The florets of a cluster are copies of so many different ones in each phase.
const VARIANTS: usize = 3;
/// The radius of the main stalk and of a branch, against the cluster's size.
const RACHIS_RADIUS: f32 = 0.009;
const BRANCH_RADIUS: f32 = 0.004;

/// `phase` is that of a single flower. A cluster has florets of all phases.
pub fn cluster(flower: &Flower, phase: Phase, grain: Grain) -> Piece {
    let mut piece = Piece::default();
    if flower.kind == Inflorescence::Single {
        let single = floret(flower, phase, flower.rows, grain, Dice(0));
        piece.add_copy(&single, placing(Vec3::ZERO, Vec3::Y, Vec3::Z, flower.size));
        return piece;
    }

    let layout = Layout::of(flower);
    add_stalks(&mut piece, flower, &layout, grain);
    let rows = flower
        .rows
        .min(MAX_PETALS / (flower.florets * flower.petals))
        .max(1);
    let shapes = Phase::ALL.map(|phase| {
        std::array::from_fn::<_, VARIANTS, _>(|variant| {
            floret(flower, phase, rows, grain, Dice(variant as u64))
        })
    });
    let kept = (MAX_PETALS as f32 / (flower.florets * flower.petals) as f32).min(1.0);
    for (index, placed) in layout.florets.iter().enumerate() {
        if Dice(index as u64).unit(9) > kept {
            continue;
        }
        let shape = &shapes[Phase::of(flower, placed.youth) as usize][index % VARIANTS];
        // One that faces straight up has its upper side toward the middle of the cluster.
        let up = Vec3::Y - placed.at.normalize_or_zero() * 0.1;
        piece.add_copy(
            shape,
            placing(placed.at, placed.facing, up, flower.size * placed.size),
        );
    }
    piece
}

fn add_stalks(piece: &mut Piece, flower: &Flower, layout: &Layout, grain: Grain) {
    /// No stalk of a cluster is thicker than this against a floret.
    const MAX_RADIUS: f32 = 0.2;

    let radius = |share: f32| (flower.cluster_size * share).min(flower.size * MAX_RADIUS);
    match flower.kind {
        Inflorescence::Catkin => add_core(piece, flower, grain),
        Inflorescence::Spike | Inflorescence::Panicle => {
            let steps = if flower.arch > 0.0 {
                grain.pick([3, 6, 12])
            } else {
                1
            };
            let end = if flower.kind == Inflorescence::Spike {
                0.99
            } else {
                0.92
            };
            let path: Vec<Vec3> = (0..=steps)
                .map(|step| on_rachis(flower, end * step as f32 / steps as f32).0)
                .collect();
            let radius = radius(RACHIS_RADIUS);
            piece.add_cord(
                &path,
                [radius, radius * 0.4],
                grain.pick([3, 4, 7]),
                Swatch::Stalk,
            );
        }
        _ => {}
    }
    let radius = radius(BRANCH_RADIUS);
    for ends in &layout.branches {
        piece.add_cord(ends, [radius, radius * 0.6], 3, Swatch::Stalk);
    }
    if flower.kind != Inflorescence::Catkin {
        for floret in &layout.florets {
            add_pedicel(piece, flower, floret, grain);
        }
    }
}

/// It curves round to meet the back of its floret.
fn add_pedicel(piece: &mut Piece, flower: &Flower, floret: &Floret, grain: Grain) {
    /// Against the floret's width.
    const RADIUS: f32 = 0.028;

    let span = floret.at - floret.root;
    let radius = flower.size * RADIUS;
    if grain == Grain::Coarse {
        if flower.kind == Inflorescence::Umbel {
            let across = span.cross(Vec3::Y).normalize_or(Vec3::X) * radius * 2.0;
            piece.add_sliver(floret.root, span, across, Swatch::Stalk);
        }
        return;
    }
    let handle = floret.facing * span.length().min(flower.size) * 0.5;
    let controls = [
        floret.root,
        floret.root + span * 0.4,
        floret.at - handle,
        floret.at,
    ];
    piece.add_cord(
        &bezier_path(controls, grain.pick([1, 2, 5])),
        [radius; 2],
        3,
        Swatch::Stalk,
    );
}

/// The body of a catkin or an ear, in the colour of its florets.
fn add_core(piece: &mut Piece, flower: &Flower, grain: Grain) {
    const SKY: f32 = 0.7;

    let quads = grain.pick([[4, 4], [6, 8], [12, 20]]);
    let points = piece.add_sheet(quads, Tissue::Plain(Swatch::Corolla), |share| {
        // Rings gather at the ends, where the outline turns.
        let along = crate::curve::smoothstep(0.0, 1.0, share.y);
        let (middle, bend) = on_rachis(flower, along);
        let around = Vec2::from_angle(-TAU * share.x) * catkin_radius(flower, along);
        (
            middle + bend * Vec3::new(around.x, 0.0, around.y),
            Vec2::new(0.5, 0.3),
        )
    });
    points.iter_mut().for_each(|point| point.sky = SKY);
}
