//! The map itself: panning, zooming and choosing a place on it.

use super::framing::Framing;
use super::layers::MapLayers;
use super::place::Renaming;
use crate::game::Game;
use crate::game::map::Area;
use crate::intents::Intents;
use crate::land::WORLD_M;
use crate::panels::projection::Projection;
use crate::screens::playing::map_marks;
use crate::services::land_export::LandExport;
use crate::ui::{keyboard, sheet, theme};
use egui::{Align2, Painter, Rect, Response, Role, Sense, WidgetInfo, vec2};
use glam::DVec2;

const MIN_METRES_PER_POINT: f64 = 0.03;
const MAX_METRES_PER_POINT: f64 = 180.0;
/// Going to a sowing or a pin zooms in at least this far.
const CLOSE_METRES_PER_POINT: f64 = 4.0;
/// Going to it again zooms in this far, where single plants are drawn.
const PLAN_METRES_PER_POINT: f64 = 0.12;
/// Zoom is the natural logarithm of the change in scale.
const ZOOM_PER_KEY_PRESS: f32 = 0.7;
const WHEEL_POINTS_PER_ZOOM: f32 = 160.0;

/// How fast the walking keys move the chosen place.
const KEY_POINTS_PER_S: f64 = 160.0;
const BOOSTED_KEY_POINTS_PER_S: f64 = 600.0;
/// The map follows once that is this share of its shorter side from the middle.
const FOLLOW_SLACK: f64 = 0.35;
/// A click this near to a mark means that mark.
const SNAP_POINTS: f64 = 9.0;
const LONGEST_SCALE_BAR_POINTS: f64 = 240.0;

pub struct MapView {
    middle: DVec2,
    /// What is fitted to the map when it is first shown.
    first_size_m: f64,
    /// 0 until then.
    metres_per_point: f64,
    chosen: DVec2,
    /// Where that was, while the keys are moving it.
    moved_from: Option<DVec2>,
    pub(super) renaming: Renaming,
    pub(super) framing: Option<Framing>,
}

impl MapView {
    /// Of the whole world.
    pub fn new(chosen: DVec2) -> Self {
        Self {
            middle: Area::WORLD.middle,
            first_size_m: WORLD_M,
            metres_per_point: 0.0,
            chosen,
            moved_from: None,
            renaming: Renaming::default(),
            framing: None,
        }
    }

    /// Of a square, with a place in it chosen.
    pub fn of(area: Area, chosen: DVec2) -> Self {
        Self {
            middle: area.middle,
            first_size_m: area.size_m,
            ..Self::new(chosen)
        }
    }

    pub fn chosen(&self) -> DVec2 {
        self.chosen
    }

    /// Whether Esc ends something in it, and not the map itself.
    pub fn reads_keys(&self) -> bool {
        self.renaming.is_typing() || self.framing.is_some()
    }

    /// Puts a frame around the chosen place, and shows it from close by.
    pub(super) fn start_framing(&mut self, export: &LandExport) {
        self.framing = Some(Framing::new(self.chosen, export));
        self.middle = self.chosen;
        self.metres_per_point = self.metres_per_point.min(CLOSE_METRES_PER_POINT);
    }

    /// Chooses a place, and shows it from close by.
    pub fn go_to(&mut self, at: DVec2) {
        let is_again = self.chosen == at && self.metres_per_point <= CLOSE_METRES_PER_POINT;
        let farthest = if is_again {
            PLAN_METRES_PER_POINT
        } else {
            CLOSE_METRES_PER_POINT
        };
        self.middle = at;
        self.chosen = at;
        self.metres_per_point = self.metres_per_point.min(farthest);
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        game: &Game,
        layers: &mut MapLayers,
        intents: &Intents,
        dt: f64,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "World map"));
        if self.metres_per_point == 0.0 {
            self.metres_per_point = self.first_size_m / f64::from(rect.size().min_elem().max(1.0));
        }

        let before = self.projection(rect);
        let is_framing = (self.framing.as_mut())
            .is_some_and(|framing| framing.follow_drag(ui, &response, &before));
        let panned = response.drag_delta() * f32::from(!is_framing);
        let under_pointer = self.pan_and_zoom(ui, rect, &response, panned);
        self.chosen =
            (self.framing.as_ref()).map_or(self.chosen, |framing| framing.square().middle());
        let was_chosen = self.chosen;
        if !ui.text_edit_focused() {
            self.move_chosen_by_keys(rect, game, intents, dt);
        }
        if let Some(at) = under_pointer.filter(|_| response.clicked()) {
            self.chosen = mark_within(game, at, SNAP_POINTS * self.metres_per_point).unwrap_or(at);
        }
        if let Some(framing) = self.framing.as_mut().filter(|_| self.chosen != was_chosen) {
            framing.move_to(self.chosen);
        }
        self.middle = self.middle.clamp(DVec2::ZERO, DVec2::splat(WORLD_M));
        self.chosen = self.chosen.clamp(DVec2::ZERO, DVec2::splat(WORLD_M));

        let projection = self.projection(rect);
        layers.paint(ui, game, &projection);
        map_marks::paint_works(ui, game, &projection);
        map_marks::paint_names(ui, game, &projection);
        map_marks::paint(ui, game, &projection);
        let painter = ui.painter_at(rect);
        if let Some(framing) = &self.framing {
            framing.paint(&painter, &projection);
        } else {
            let chosen = projection.on_screen(self.chosen);
            painter.circle_stroke(chosen, 12.0, (4.0, theme::PAPER));
            painter.circle_stroke(chosen, 13.0, (2.0, theme::INK));
        }
        paint_scale_bar(&painter, &projection);
    }

    fn projection(&self, rect: Rect) -> Projection {
        Projection {
            rect,
            middle: self.middle,
            metres_per_point: self.metres_per_point,
        }
    }

    /// The wheel zooms about the pointer, and the keys about the chosen place. Returns the place
    /// under the pointer, unless the keys are zooming.
    fn pan_and_zoom(
        &mut self,
        ui: &egui::Ui,
        rect: Rect,
        response: &Response,
        panned: egui::Vec2,
    ) -> Option<DVec2> {
        let before = self.projection(rect);
        let key_presses = ui.input(keyboard::plus_or_minus) * f32::from(!ui.text_edit_focused());
        let by_wheel = sheet::wheel(ui) / WHEEL_POINTS_PER_ZOOM * f32::from(response.hovered());
        let zoom = f64::from(key_presses * ZOOM_PER_KEY_PRESS + by_wheel);
        self.metres_per_point = (before.metres_per_point / zoom.exp())
            .clamp(MIN_METRES_PER_POINT, MAX_METRES_PER_POINT);

        let under_pointer = response
            .hover_pos()
            .filter(|_| key_presses == 0.0)
            .map(|point| before.in_world(point));
        let anchor = under_pointer.unwrap_or(self.chosen);
        let dragged = before.in_world(rect.center() - panned);
        self.middle = anchor + (dragged - anchor) * self.metres_per_point / before.metres_per_point;
        under_pointer
    }

    fn move_chosen_by_keys(&mut self, rect: Rect, game: &Game, intents: &Intents, dt: f64) {
        let way = DVec2::new(intents.thrust.x, intents.thrust.z);
        if way == DVec2::ZERO {
            // It comes to rest on a mark that is near, but not on the one that it has just left.
            let left = self.moved_from.take().filter(|_| self.framing.is_none());
            let reach_m = SNAP_POINTS * self.metres_per_point;
            let mark = left.and_then(|left| {
                mark_within(game, self.chosen, reach_m).filter(|mark| *mark != left)
            });
            self.chosen = mark.unwrap_or(self.chosen);
            return;
        }
        self.moved_from.get_or_insert(self.chosen);
        let speed = if intents.boost {
            BOOSTED_KEY_POINTS_PER_S
        } else {
            KEY_POINTS_PER_S
        };
        self.chosen += way * self.metres_per_point * dt * speed;
        let slack_m = f64::from(rect.size().min_elem()) * FOLLOW_SLACK * self.metres_per_point;
        self.middle = self
            .middle
            .clamp(self.chosen - slack_m, self.chosen + slack_m);
    }
}

/// A pin if there is one so near, or else a sowing, a village, a landmark or a scar.
fn mark_within(game: &Game, at: DVec2, reach_m: f64) -> Option<DVec2> {
    let sowings = game.journal.sowings().map(|(_, lineage)| lineage.place());
    let villages = game.world().land().atlas.villages.iter();
    let landmarks = game
        .landmarks()
        .iter()
        .filter(|landmark| game.has_heard_of(landmark));
    map_marks::pins(&game.journal)
        .chain(game.journal.rumours.iter().map(|rumour| rumour.place()))
        .chain(sowings)
        .chain(villages.map(|village| village.middle))
        .chain(landmarks.map(|landmark| landmark.middle))
        .chain(game.scars().iter().map(|scar| scar.middle))
        .find(|mark| mark.distance(at) < reach_m)
}

/// As long as the greatest power of ten metres that fits.
fn paint_scale_bar(painter: &Painter, projection: &Projection) {
    let longest_m = projection.metres_per_point * LONGEST_SCALE_BAR_POINTS;
    let length_m = 10f64.powf(longest_m.log10().floor());
    let length = (length_m / projection.metres_per_point) as f32;
    let start = projection.rect.left_bottom() + vec2(18.0, -18.0);
    painter.hline(start.x..=start.x + length, start.y, (2.5, theme::INK));
    painter.text(
        start - vec2(0.0, 4.0),
        Align2::LEFT_BOTTOM,
        crate::words::distance(length_m),
        theme::italic(16.0),
        theme::INK,
    );
}
