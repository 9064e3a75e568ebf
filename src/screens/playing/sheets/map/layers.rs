//! Which layer the map shows, what lies over it, and in which year, with their pictures.

use super::choices;
use crate::ecology::ranges::SPELL_YEARS;
use crate::game::Game;
use crate::game::map::{Area, Layer, Overlay};
use crate::game::tidings::Tiding;
use crate::land::WORLD_M;
use crate::panels::projection::Projection;
use crate::screens::playing::map_image::{MapContent, MapImage, Subject};
use crate::ui::theme;
use glam::DVec2;

/// While the year is changing, pictures are smaller, so that they keep up.
const IMAGE_SIDE_PX: usize = 768;
const HASTY_SIDE_PX: usize = 384;
/// A view of less than this share of the world gets a sharper picture of its own.
const DETAIL_BELOW_SHARE: f64 = 0.8;
const YEAR_WIDTH: f32 = 190.0;
const MIN_SLIDER_WIDTH: f32 = 150.0;
/// The least time for which each spell is shown, when the past is played.
const SPELL_S: f64 = 0.2;

/// It outlasts one look at the map.
#[derive(Default)]
pub struct MapLayers {
    layer: Layer,
    overlay: Option<Overlay>,
    /// Nothing, for the present.
    year: Option<i32>,
    /// While the past is played, how long this year has been shown.
    playing_s: Option<f64>,
    is_dragged: bool,
    /// Whether any of the pictures that are shown has yet to catch up.
    is_drawing: bool,
    whole: MapImage,
    detail: MapImage,
    over: MapImage,
}

impl MapLayers {
    pub fn show_present(&mut self) {
        (self.year, self.playing_s) = (None, None);
    }

    /// The map of an event, as it was then.
    pub fn show_tiding(&mut self, tiding: &Tiding, game: &Game) {
        (self.layer, self.overlay) = (tiding.layer, tiding.overlay);
        self.year = Some(tiding.year_seen(game.world()));
        self.playing_s = None;
    }

    /// Follows the player's plants, or the forest if they have none, unless they have chosen.
    pub fn follow_a_rest(&mut self, game: &Game) {
        self.show_present();
        if (self.layer, self.overlay) == (Layer::Relief, None) {
            match game
                .journal
                .sowings()
                .any(|(number, _)| game.is_alive(number))
            {
                true => self.overlay = Some(Overlay::Own),
                false => self.layer = Layer::Forest,
            }
        }
    }

    fn year(&self, game: &Game) -> i32 {
        self.year.unwrap_or(i32::MAX).min(game.world().year())
    }

    /// What the layer shows at a place, in the year that is shown.
    pub fn in_words(&self, game: &Game, at: DVec2) -> Option<String> {
        self.layer
            .in_words(game.world().wilds(), self.year(game), at)
    }

    pub fn paint(&mut self, ui: &egui::Ui, game: &Game, projection: &Projection) {
        let is_hasty = self.is_dragged || self.playing_s.is_some() || game.rest.is_some();
        let content = |subject, area| {
            let is_timeless =
                matches!(subject, Subject::Layer(layer) if layer.is_timeless(area, IMAGE_SIDE_PX));
            MapContent {
                area,
                subject,
                year: self.year(game),
                is_veiled: game.rest.is_none(),
                side_px: if is_hasty && !is_timeless {
                    HASTY_SIDE_PX
                } else {
                    IMAGE_SIDE_PX
                },
            }
        };
        let near = Some(projection.covering_area())
            .filter(|area| area.size_m < WORLD_M * DETAIL_BELOW_SHARE);
        let layer = Subject::Layer(self.layer);
        let whole = content(layer, Area::WORLD);
        let detail = near.map(|area| content(layer, area));
        let over = (self.overlay)
            .map(|overlay| content(Subject::Overlay(overlay), near.unwrap_or(Area::WORLD)));
        self.whole.show(ui, game, projection, whole);
        self.is_drawing = self.whole.is_drawing();
        for (image, content) in [(&mut self.detail, detail), (&mut self.over, over)] {
            if let Some(content) = content {
                image.show(ui, game, projection, content);
                self.is_drawing |= image.is_drawing();
            }
        }
    }

    pub fn show_choices(&mut self, ui: &mut egui::Ui, game: &Game) {
        choices::layer(ui, &mut self.layer);
        choices::overlay(ui, game, &mut self.overlay);
        choices::legend(ui, game, self.layer, self.overlay);
    }

    /// The slider of years, once there is a past.
    pub fn show_years(&mut self, ui: &mut egui::Ui, game: &Game, dt: f64) {
        let world = game.world();
        let (first, now) = (world.wilds().ranges.first_known_year(), world.year());
        self.play_on(now, dt);
        let mut year = self.year(game).max(first);
        ui.horizontal_wrapped(|ui| {
            let label = if self.playing_s.is_some() {
                "Pause"
            } else {
                "Play"
            };
            if ui.button(label).clicked() {
                self.playing_s = self.playing_s.is_none().then_some(0.0);
                self.year = Some(if year == now { first } else { year });
            }
            let climate = world.wilds().ages.climate(year);
            let words = format!("Year {year}, {:+.1} °C", climate.warming_c);
            ui.add_sized(
                [YEAR_WIDTH, ui.spacing().interact_size.y],
                egui::Label::new(theme::title(&words, 20.0)),
            );
            if ui.available_size_before_wrap().x < MIN_SLIDER_WIDTH {
                ui.end_row();
            }
            ui.spacing_mut().slider_width = ui.available_size_before_wrap().x;
            let slider = ui.add(egui::Slider::new(&mut year, first..=now).show_value(false));
            slider.widget_info(|| egui::WidgetInfo::slider(true, year.into(), "Year"));
            self.is_dragged = slider.dragged();
            if slider.changed() {
                (self.year, self.playing_s) = ((year < now).then_some(year), None);
            }
        });
    }

    /// Each picture is waited for.
    fn play_on(&mut self, now: i32, dt: f64) {
        let (Some(year), Some(shown_s)) = (&mut self.year, &mut self.playing_s) else {
            return;
        };
        *shown_s += dt;
        if *shown_s >= SPELL_S && !self.is_drawing {
            (*year, *shown_s) = (*year + SPELL_YEARS, 0.0);
            if *year >= now {
                self.show_present();
            }
        }
    }
}
