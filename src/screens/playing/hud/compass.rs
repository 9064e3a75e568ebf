//! A strip compass, with a mark for the bearing of each living sowing, pin, rumour and glint, and
//! of the errand in hand and the nearest landmark that has not been reached.

use crate::game::Game;
use crate::game::journal::Rumour;
use crate::screens::playing::map_marks;
use crate::ui::markers::Marker;
use crate::ui::theme;
use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, Vec2, pos2, vec2};
use glam::Vec3Swizzles;
use std::f64::consts::{PI, TAU};

const SIZE: Vec2 = vec2(280.0, 20.0);
/// It shows this much to each side.
const HALF_SPAN_RADIANS: f64 = 1.3;
const POINT_NAMES: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const TICKS_PER_POINT: i32 = 3;
const TICKS: i32 = POINT_NAMES.len() as i32 * TICKS_PER_POINT;
const MARK_RADIUS: f32 = 4.0;

#[derive(Clone, Copy)]
enum Sought {
    Sowing,
    Pin,
    Landmark,
    Find,
    Errand,
}

impl Sought {
    fn look(self) -> (Marker, Color32) {
        match self {
            Self::Sowing => (Marker::Dot, theme::ACCENT),
            Self::Pin => (Marker::Triangle, theme::WARNING),
            Self::Landmark => (Marker::Ring, theme::FAINT_INK),
            Self::Find => (Marker::Diamond, theme::GOLD),
            Self::Errand => (Marker::Square, theme::ERRAND),
        }
    }
}

pub fn show(ui: &mut egui::Ui, game: &Game) {
    let (strip, _) = ui.allocate_exact_size(SIZE, Sense::hover());
    let painter = ui.painter();
    let yaw = game.camera.yaw;
    for tick in 0..TICKS {
        let bearing = f64::from(tick) * TAU / f64::from(TICKS);
        if let Some(x) = x_on_strip(strip, bearing - yaw) {
            paint_tick(painter, strip, tick, x);
        }
    }

    let lineages = game.journal.lineages.iter();
    let sowings = lineages
        .filter(|lineage| lineage.count.living > 0)
        .map(|lineage| (lineage.place(), Sought::Sowing));
    let pins = map_marks::pins(&game.journal).map(|pin| (pin, Sought::Pin));
    // Within a rumour's circle, the glint leads on.
    let is_far =
        |rumour: &&Rumour| rumour.place().distance(game.camera.ground()) > rumour.radius_m.into();
    let rumours = game
        .journal
        .rumours
        .iter()
        .filter(is_far)
        .map(Rumour::place);
    let glints = game.glints().into_iter().map(|glint| glint.foot.xz());
    let finds = rumours.chain(glints).map(|at| (at, Sought::Find));
    let plot = game
        .journal
        .pursued
        .as_ref()
        .and_then(|errand| game.plot_of(errand));
    let plot = plot.filter(|plot| plot.middle().distance(game.camera.ground()) > plot.radius_m());
    let errand = plot
        .map(|plot| plot.middle())
        .or(game.first_animal().map(|at| at.xz()));
    for (at, sought) in sowings
        .chain(pins)
        .chain(
            game.beckoning()
                .map(|landmark| (landmark.viewpoint, Sought::Landmark)),
        )
        .chain(finds)
        .chain(errand.map(|at| (at, Sought::Errand)))
    {
        let bearing = (at - game.camera.ground()).to_angle();
        // A find or an errand that is behind the player waits at the end that they should turn
        // toward.
        let end = if aside(bearing - yaw) < 0.0 {
            strip.left()
        } else {
            strip.right()
        };
        let waits = matches!(sought, Sought::Find | Sought::Errand);
        if let Some(x) = x_on_strip(strip, bearing - yaw).or(waits.then_some(end)) {
            let (marker, colour) = sought.look();
            let at = pos2(x, strip.bottom() + MARK_RADIUS);
            marker.paint(painter, at, MARK_RADIUS, colour, Stroke::NONE);
        }
    }

    let heading_mark = strip.top() - 7.0..=strip.top() - 1.0;
    painter.vline(strip.center().x, heading_mark, (2.0, theme::INK));
}

/// From -1 at the strip's left end to 1 at its right.
fn aside(relative_bearing: f64) -> f64 {
    ((relative_bearing + PI).rem_euclid(TAU) - PI) / HALF_SPAN_RADIANS
}

/// Nothing, for a bearing that is too far from straight ahead.
fn x_on_strip(strip: Rect, relative_bearing: f64) -> Option<f32> {
    let aside = aside(relative_bearing);
    (aside.abs() < 1.0).then_some(strip.center().x + aside as f32 * strip.width() / 2.0)
}

fn paint_tick(painter: &Painter, strip: Rect, tick: i32, x: f32) {
    if tick % TICKS_PER_POINT != 0 {
        painter.vline(x, strip.y_range().shrink(7.0), (1.0, theme::FAINT_INK));
        return;
    }
    let point = tick / TICKS_PER_POINT;
    let is_cardinal = point % 2 == 0;
    let font = if is_cardinal {
        theme::semibold(18.0)
    } else {
        theme::italic(14.0)
    };
    let at = pos2(x, strip.center().y);
    let name = POINT_NAMES[point as usize];
    painter.text(at, Align2::CENTER_CENTER, name, font, theme::INK);
}
