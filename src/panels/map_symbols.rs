//! What a surveyor draws in ink: footpaths, bridges, fields, houses, and a sign for each landmark.

use super::projection::Projection;
use crate::game::journal::Journal;
use crate::land::Land;
use crate::land::field::Crop;
use crate::land::footprint::Footprint;
use crate::land::landmarks::LandmarkKind;
use crate::land::village::Village;
use crate::ui::theme;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

const PATH_INK: Color32 = Color32::from_rgb(120, 62, 34);
pub const LANDMARK_RADIUS: f32 = 7.5;

/// The strokes of a landmark's sign, each through some points.
fn strokes_of(kind: LandmarkKind) -> &'static [&'static [(i8, i8)]] {
    match kind {
        LandmarkKind::Waterfall => &[
            &[(-4, -3), (4, -3)],
            &[(-2, -3), (-2, 4)],
            &[(0, -3), (0, 4)],
            &[(2, -3), (2, 4)],
        ],
        LandmarkKind::Gorge => &[&[(-5, -3), (-2, -3), (-1, 4)], &[(5, -3), (2, -3), (1, 4)]],
        LandmarkKind::SeaStacks => &[
            &[(-4, 3), (-3, -4), (-1, -4), (0, 3)],
            &[(1, 3), (2, -1), (3, -1), (4, 3)],
        ],
        LandmarkKind::SeaArch => &[&[(-4, 4), (-3, -2), (0, -4), (3, -2), (4, 4)]],
        LandmarkKind::Tor => &[&[(-4, 3), (4, 3)], &[(-3, 0), (3, 0)], &[(-2, -3), (2, -3)]],
        LandmarkKind::HotSpring => &[
            &[(-4, 2), (0, 4), (4, 2)],
            &[(-1, 1), (-2, -2), (-1, -4)],
            &[(2, 1), (1, -2), (2, -4)],
        ],
        LandmarkKind::Oasis => &[
            &[(0, 5), (0, -2)],
            &[(-4, 0), (-2, -3), (0, -2), (2, -3), (4, 0)],
        ],
        LandmarkKind::CraterLake => &[&[(-5, 3), (-3, -3), (0, 0), (3, -3), (5, 3)]],
        LandmarkKind::StandingStones => &[
            &[(-4, -3), (4, -3)],
            &[(-2, -3), (-2, 4)],
            &[(2, -3), (2, 4)],
        ],
        LandmarkKind::AncientTree => &[&[
            (0, 5),
            (0, 1),
            (-4, 0),
            (-3, -3),
            (0, -5),
            (3, -3),
            (4, 0),
            (0, 1),
        ]],
        LandmarkKind::RuinedGarden => &[&[(-1, 3), (-3, 3), (-3, -3), (3, -3), (3, 3), (1, 3)]],
    }
}

/// One that has been reached is filled in.
pub fn landmark(painter: &Painter, at: Pos2, kind: LandmarkKind, is_reached: bool) {
    let (fill, ink) = match is_reached {
        true => (theme::WARNING, theme::PAPER),
        false => (theme::PAPER, theme::WARNING),
    };
    painter.circle(at, LANDMARK_RADIUS, fill, (1.0, ink));
    for stroke in strokes_of(kind) {
        let points = stroke.iter().map(|&(x, y)| at + vec2(x.into(), y.into()));
        painter.line(points.collect(), Stroke::new(1.2, ink));
    }
}

pub fn peak(painter: &Painter, at: Pos2, ink: Color32) {
    let corners = [vec2(0.0, -4.0), vec2(4.0, 3.0), vec2(-4.0, 3.0)];
    painter.add(Shape::convex_polygon(
        corners.map(|corner| at + corner).into(),
        ink,
        Stroke::NONE,
    ));
}

/// The footpaths that have been surveyed, and from near enough, bridges, fields and houses.
pub fn works(painter: &Painter, land: &Land, journal: &Journal, projection: &Projection) {
    const BUILT_METRES_PER_POINT: f64 = 9.0;

    footpaths(painter, land, journal, projection);
    if projection.metres_per_point > BUILT_METRES_PER_POINT {
        return;
    }
    let is_shown = |at, reach_m: f64| {
        let view = projection
            .rect
            .expand((reach_m / projection.metres_per_point) as f32);
        view.contains(projection.on_screen(at)) && journal.has_surveyed(at)
    };
    let bridges = land
        .atlas
        .crossings
        .iter()
        .filter(|crossing| crossing.is_bridge);
    for bridge in bridges.filter(|bridge| is_shown(bridge.middle(), bridge.length_m().into())) {
        let ends = [0.0, 1.0].map(|share| projection.on_screen(bridge.place(share)));
        painter.line_segment(ends, (5.0, theme::INK));
        painter.line_segment(ends, (2.5, theme::PAPER));
    }
    for shown in land
        .atlas
        .villages
        .iter()
        .filter(|village| is_shown(village.middle, 4.0 * Village::RADIUS_M))
    {
        village(painter, shown, projection);
    }
}

/// As dashes. Those that are out of view cost only a look at each point.
fn footpaths(painter: &Painter, land: &Land, journal: &Journal, projection: &Projection) {
    const DASH: [f32; 2] = [4.0, 2.5];
    const STEP_POINTS: f64 = 3.0;
    const POINTS_APART_M: f64 = 9.0;
    const MARGIN_M: f64 = 60.0;

    let step = (STEP_POINTS * projection.metres_per_point / POINTS_APART_M) as usize + 1;
    let view = projection
        .rect
        .expand((MARGIN_M / projection.metres_per_point) as f32 + DASH[0]);
    for path in &land.atlas.footpaths {
        let kept = path.points.iter().step_by(step).chain(path.points.last());
        let shown = kept.map(|at| {
            Some(projection.on_screen(at.as_dvec2()))
                .filter(|point| view.contains(*point) && journal.has_surveyed(at.as_dvec2()))
        });
        for run in shown.collect::<Vec<_>>().split(Option::is_none) {
            let points: Vec<_> = run.iter().flatten().copied().collect();
            painter.extend(Shape::dashed_line(
                &points,
                (1.1, PATH_INK),
                DASH[0],
                DASH[1],
            ));
        }
    }
}

fn village(painter: &Painter, village: &Village, projection: &Projection) {
    const WASH_OPACITY: f32 = 0.3;

    let outline = |footprint: &Footprint, fill: Color32, stroke: Stroke| {
        let corners = footprint
            .corners()
            .map(|corner| projection.on_screen(village.middle + corner.as_dvec2()));
        painter.add(Shape::convex_polygon(corners.into(), fill, stroke));
    };
    for field in &village.fields {
        let wash = match field.crop {
            Crop::Pasture => Color32::TRANSPARENT,
            Crop::Orchard => theme::ACCENT,
            Crop::Grain => theme::GOLD,
            Crop::Fallow => PATH_INK,
            Crop::Rows => theme::RANGE,
        };
        outline(
            &field.bounds,
            wash.gamma_multiply(WASH_OPACITY),
            Stroke::new(0.8, theme::FAINT_INK),
        );
    }
    for house in &village.houses {
        outline(house, theme::INK, Stroke::NONE);
    }
}
