//! The small things of a village: its notice board, and the hives and lanterns of its thanks.

use super::builder::MeshBuilder;
use super::finish::{DARK_TIMBER, Finish, Material, NEW_THATCH, SLATES, WEATHERED_TIMBER};
use super::roof;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// How far a post goes into the ground.
const SUNK_M: f32 = 0.4;

/// Planks between two posts under a small roof, with papers on both sides.
pub(super) fn notice_board(mesh: &mut MeshBuilder) {
    const POST_OFFSET_M: f32 = 0.85;
    const POST_HALF_M: Vec2 = Vec2::splat(0.06);
    const PLANKS_HALF_M: Vec2 = Vec2::new(0.8, 0.025);
    const PLANKS_M: [f32; 2] = [0.95, 1.95];
    const ROOF_HALF_M: Vec2 = Vec2::new(1.05, 0.36);
    const RIDGE_M: f32 = 2.25;
    const PITCH: f32 = 0.6;
    const PAPER: Finish = Finish::new(Material::Plaster, Vec3::new(0.93, 0.9, 0.8));
    const INK: Finish = Finish::new(Material::Plaster, Vec3::new(0.36, 0.32, 0.27));
    const PAPER_TOPS: [Vec2; 3] = [
        Vec2::new(-0.5, 1.8),
        Vec2::new(0.02, 1.68),
        Vec2::new(0.5, 1.84),
    ];
    const PAPER_HALF_M: Vec2 = Vec2::new(0.17, 0.029);
    const PAPER_HEIGHT_M: f32 = 0.48;
    /// The lengths of a notice's lines, against the paper's width.
    const LINES: [f32; 6] = [0.45, 0.8, 0.74, 0.82, 0.7, 0.4];
    const LINE_HEIGHT_M: f32 = 0.012;
    const INK_HALF_M: f32 = 0.031;

    for x in [-POST_OFFSET_M, POST_OFFSET_M] {
        mesh.upright(
            x,
            POST_HALF_M,
            -SUNK_M,
            RIDGE_M - POST_HALF_M.x,
            DARK_TIMBER,
        );
    }
    mesh.upright(
        0.0,
        PLANKS_HALF_M,
        PLANKS_M[0],
        PLANKS_M[1],
        WEATHERED_TIMBER,
    );
    for top in PAPER_TOPS {
        mesh.upright(top.x, PAPER_HALF_M, top.y - PAPER_HEIGHT_M, top.y, PAPER);
        for (number, length) in (1u8..).zip(LINES) {
            let y = top.y - PAPER_HEIGHT_M * f32::from(number) / (LINES.len() + 1) as f32;
            let half = Vec2::new(PAPER_HALF_M.x * length, INK_HALF_M);
            mesh.upright(top.x, half, y - LINE_HEIGHT_M, y, INK);
        }
    }
    roof::build(mesh, ROOF_HALF_M, RIDGE_M, PITCH, SLATES);
}

/// A straw skep on a stool.
pub(super) fn hive(mesh: &mut MeshBuilder) {
    const LEG_OFFSET_M: f32 = 0.24;
    const LEG_HALF_M: Vec2 = Vec2::new(0.03, 0.26);
    const SEAT_HALF_M: Vec2 = Vec2::splat(0.36);
    const SEAT_M: [f32; 2] = [0.4, 0.45];
    const RADIUS_M: f32 = 0.29;
    const HEIGHT_M: f32 = 0.55;
    const COILS: u8 = 9;
    /// How far each coil of straw bulges.
    const BULGE_M: f32 = 0.018;
    const DOOR: [Vec3; 2] = [Vec3::new(-0.05, 0.45, 0.2), Vec3::new(0.05, 0.51, 0.315)];

    for x in [-LEG_OFFSET_M, LEG_OFFSET_M] {
        mesh.upright(x, LEG_HALF_M, -SUNK_M, SEAT_M[0], WEATHERED_TIMBER);
    }
    mesh.upright(0.0, SEAT_HALF_M, SEAT_M[0], SEAT_M[1], WEATHERED_TIMBER);
    let outline: Vec<_> = (0..=2 * COILS)
        .map(|step| {
            let up = f32::from(step) / f32::from(2 * COILS);
            let radius = RADIUS_M * (1.0 - up.powi(3)).sqrt() + BULGE_M * f32::from(step % 2);
            Vec2::new(radius, SEAT_M[1] + HEIGHT_M * up)
        })
        .collect();
    turn(mesh, &outline, NEW_THATCH.shaded(1.25));
    mesh.block(DOOR[0], DOOR[1], DARK_TIMBER.shaded(0.4));
}

/// The round solid of an outline, whose points are radii and heights from the bottom up.
fn turn(mesh: &mut MeshBuilder, outline: &[Vec2], finish: Finish) {
    const SIDES: u8 = 14;

    let point = |at: Vec2, side: u8| {
        let way = Vec2::from_angle(TAU * f32::from(side) / f32::from(SIDES)) * at.x;
        Vec3::new(way.y, at.y, way.x)
    };
    for pair in outline.windows(2) {
        for side in 0..SIDES {
            let corners = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
            mesh.face(&corners.map(|(end, side)| point(pair[end], side)), finish);
        }
    }
}

/// A lamp in a frame, on a post.
pub(super) fn lantern(mesh: &mut MeshBuilder) {
    const POST_HALF_M: Vec2 = Vec2::splat(0.05);
    const GLASS_M: [f32; 2] = [2.15, 2.47];
    const GLASS_HALF_M: f32 = 0.11;
    const LAMP: Finish = Finish::new(Material::Glass, Vec3::new(1.0, 0.8, 0.5));
    const BAR_M: f32 = 0.025;
    const TRAY_HALF_M: Vec2 = Vec2::splat(0.135);
    /// Radii, and heights above the glass.
    const CAP: [Vec2; 4] = [
        Vec2::ZERO,
        Vec2::new(0.2, 0.0),
        Vec2::new(0.05, 0.13),
        Vec2::new(0.0, 0.22),
    ];

    let [bottom, top] = GLASS_M;
    mesh.upright(0.0, POST_HALF_M, -SUNK_M, bottom, DARK_TIMBER);
    mesh.upright(0.0, TRAY_HALF_M, bottom - BAR_M, bottom, DARK_TIMBER);
    mesh.upright(0.0, Vec2::splat(GLASS_HALF_M), bottom, top, LAMP);
    let corner = Vec3::new(GLASS_HALF_M, bottom, GLASS_HALF_M);
    for quarters in 0..4 {
        mesh.within(Vec3::ZERO, quarters, |mesh| {
            mesh.beam(corner, corner.with_y(top), BAR_M, DARK_TIMBER)
        });
    }
    turn(mesh, &CAP.map(|point| point + Vec2::Y * top), SLATES);
}
