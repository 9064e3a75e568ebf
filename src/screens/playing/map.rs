//! The world map: layers, ranges, pins and travel.

use super::chart::{Chart, Frame, Request};
use super::{Sheet, Turn, hud};
use crate::curve::byte;
use crate::game::Game;
use crate::game::lineages::VARIETY_DRIFT;
use crate::game::map::{Area, Layer, range_legend};
use crate::intents::Intents;
use crate::land::WORLD_M;
use crate::scene::compass_point;
use crate::ui::sheet;
use crate::ui::theme;
use egui::{Align2, Button, Color32, Key, Sense, vec2};
use glam::DVec2;

/// Metres to a point.
const SCALES: std::ops::RangeInclusive<f64> = 0.6..=180.0;
const SEA: Color32 = Color32::from_rgb(0x88, 0xb0, 0xc2);
/// A click within this many points of a mark means that mark.
const SNAP: f64 = 9.0;

/// What outlasts one look at the map.
#[derive(Default)]
pub struct Charts {
    whole: Chart,
    near: Chart,
    layer: Layer,
    range_of: Option<usize>,
}

pub struct View {
    middle: DVec2,
    metres: f64,
    chosen: DVec2,
}

fn distance(metres: f64) -> String {
    if metres < 1000.0 {
        format!("{metres:.0} m")
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}

impl View {
    pub fn around(game: &Game) -> Self {
        Self {
            middle: Area::WORLD.middle,
            metres: 0.0,
            chosen: game.camera.ground(),
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut egui::Ui,
        game: &mut Game,
        charts: &mut Charts,
        intents: &Intents,
        dt: f64,
    ) -> Turn {
        let side = egui::Panel::right("map notes")
            .frame(theme::page(16))
            .resizable(false)
            .exact_size(300.0);
        let notes =
            |ui: &mut egui::Ui| sheet::keeping_focus_in_view(ui, |ui| self.notes(ui, game, charts));
        let turn = side
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, notes)
                    .inner
            })
            .inner;
        egui::CentralPanel::no_frame()
            .frame(theme::page(0).fill(SEA))
            .show(ui, |ui| self.map(ui, game, charts, intents, dt));
        turn
    }

    fn map(
        &mut self,
        ui: &mut egui::Ui,
        game: &Game,
        charts: &mut Charts,
        intents: &Intents,
        dt: f64,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        if self.metres == 0.0 {
            self.metres = WORLD_M / f64::from(rect.size().min_elem().max(1.0));
        }
        let frame = Frame {
            rect,
            middle: self.middle,
            metres: self.metres,
        };
        let by_keys = ui.input(|input| {
            f32::from(input.key_pressed(Key::Plus) || input.key_pressed(Key::Equals))
                - f32::from(input.key_pressed(Key::Minus))
        });
        let by_wheel = crate::ui::sheet::wheel(ui) / 160.0;
        let under_pointer = response
            .hover_pos()
            .filter(|_| by_keys == 0.0)
            .map(|point| frame.in_world(point));
        let zoom = f64::from(by_keys * 0.7 + by_wheel * f32::from(response.hovered()));
        let (anchor, metres) = (
            under_pointer.unwrap_or(self.chosen),
            (self.metres / zoom.exp()).clamp(*SCALES.start(), *SCALES.end()),
        );
        self.middle = anchor
            + (frame.in_world(rect.center() - response.drag_delta()) - anchor) * metres
                / self.metres;
        self.metres = metres;
        if intents.thrust.x != 0.0 || intents.thrust.z != 0.0 {
            self.chosen += DVec2::new(intents.thrust.x, intents.thrust.z)
                * metres
                * dt
                * if intents.boost { 600.0 } else { 160.0 };
            let slack = f64::from(rect.size().min_elem()) * 0.35 * metres;
            self.middle = self.middle.clamp(self.chosen - slack, self.chosen + slack);
        }
        if let Some(at) = under_pointer.filter(|_| response.clicked()) {
            let pins = game
                .journal
                .pins
                .iter()
                .map(|&pin| glam::Vec2::from(pin).as_dvec2());
            let villages = game
                .world()
                .land()
                .atlas
                .villages
                .iter()
                .map(|village| village.middle);
            let mut marks = pins
                .chain(game.journal.lineages.iter().map(|lineage| lineage.place()))
                .chain(villages);
            self.chosen = marks
                .find(|mark| mark.distance(at) < SNAP * metres)
                .unwrap_or(at);
        }
        [self.middle, self.chosen] =
            [self.middle, self.chosen].map(|at| at.clamp(DVec2::ZERO, DVec2::splat(WORLD_M)));

        let frame = Frame {
            rect,
            middle: self.middle,
            metres,
        };
        let whole = Request {
            area: Area::WORLD,
            layer: charts.layer,
            range_of: charts.range_of,
            side: 768,
        };
        charts.whole.show(ui, game, &frame, whole);
        if frame.area().size_m < WORLD_M * 0.8 {
            charts.near.show(
                ui,
                game,
                &frame,
                Request {
                    area: frame.area(),
                    ..whole
                },
            );
        }
        frame.mark(ui, game);
        let painter = ui.painter_at(rect);
        painter.circle_stroke(frame.on_screen(self.chosen), 12.0, (4.0, theme::PAPER));
        painter.circle_stroke(frame.on_screen(self.chosen), 13.0, (2.0, theme::INK));
        let (bar_m, foot) = (
            10f64.powf((metres * 240.0).log10().floor()),
            rect.left_bottom() + vec2(18.0, -18.0),
        );
        painter.hline(
            foot.x..=foot.x + (bar_m / metres) as f32,
            foot.y,
            (2.5, theme::INK),
        );
        painter.text(
            foot - vec2(0.0, 4.0),
            Align2::LEFT_BOTTOM,
            distance(bar_m),
            theme::italic(16.0),
            theme::INK,
        );
    }

    fn notes(&mut self, ui: &mut egui::Ui, game: &mut Game, charts: &mut Charts) -> Turn {
        let closes = ui
            .horizontal(|ui| {
                (
                    ui.button("Back").clicked(),
                    ui.label(theme::title("Map", 30.0)),
                )
            })
            .inner
            .0;
        ui.label(hud::small(
            "Click to choose a place, drag to move and turn the wheel to zoom. Or use the walking keys, + and -.",
        ));
        let (site, way) = (
            game.world().land().site(self.chosen),
            self.chosen - game.camera.ground(),
        );
        ui.label(match way.length() {
            ..20.0 => "You are here".to_owned(),
            metres => format!(
                "{} to the {}, at {:.0} m",
                distance(metres),
                compass_point(way),
                site.height_m.max(0.0)
            ),
        });
        ui.label(theme::aside(hud::climate(&site)).size(16.0));
        let (pins, chosen) = (&mut game.journal.pins, self.chosen.as_vec2().to_array());
        let travels = ui.horizontal(|ui| {
            let travels = sheet::lead(ui.add(theme::main_button("Travel Here"))).clicked();
            match (pins.iter().position(|pin| *pin == chosen), pins) {
                (Some(pin), pins) if ui.button("Unpin").clicked() => drop(pins.remove(pin)),
                (None, pins) if ui.button("Pin").clicked() => pins.push(chosen),
                _ => {}
            }
            travels
        });
        ui.separator();
        layers(ui, game, charts);
        self.sowings(ui, game);
        if travels.inner {
            game.travel(self.chosen);
            return Turn::To(Sheet::Arriving);
        }
        Turn::closing_if(closes)
    }

    fn sowings(&mut self, ui: &mut egui::Ui, game: &Game) {
        let (journal, wilds) = (&game.journal, game.world().wilds());
        let sowings = journal
            .lineages
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(number, lineage)| {
                let name =
                    journal.title(&wilds.species[wilds.find(&lineage.species)?], Some(number));
                let fate = match (lineage.count.living, lineage.count.self_sown) {
                    (0, _) => "died out".to_owned(),
                    (living, 0) => format!("{living} living"),
                    (living, _) => format!(
                        "{living} living, drifted {:.0} of {:.0}",
                        journal.drift(lineage) * 100.0,
                        VARIETY_DRIFT * 100.0
                    ),
                };
                Some((
                    lineage.place(),
                    format!("{name}, year {}: {fate}", lineage.founded),
                ))
            });
        let pins = journal
            .pins
            .iter()
            .zip(1..)
            .map(|(&pin, number)| (glam::Vec2::from(pin).as_dvec2(), format!("Pin {number}")));
        ui.spacing_mut().item_spacing.y = 2.0;
        for (number, (at, words)) in sowings.chain(pins).enumerate() {
            if number == 0 {
                ui.label(theme::title("Sowings and pins", 20.0));
            }
            if ui
                .add(
                    Button::selectable(at == self.chosen, egui::RichText::new(words).size(16.0))
                        .wrap(),
                )
                .clicked()
            {
                (self.middle, self.chosen, self.metres) = (at, at, self.metres.min(4.0));
            }
        }
    }
}

fn layers(ui: &mut egui::Ui, game: &Game, charts: &mut Charts) {
    ui.horizontal(|ui| {
        (
            ui.spacing_mut().item_spacing.x,
            ui.spacing_mut().button_padding.x,
        ) = (1.0, 6.0);
        for (layer, name) in Layer::ALL
            .into_iter()
            .zip(["Land", "Biomes", "Warmth", "Rain"])
        {
            ui.selectable_value(&mut charts.layer, layer, name);
        }
    });
    let (all, journal) = (&game.world().wilds().species, &game.journal);
    let is_held = |id: &String| journal.satchel.iter().any(|packet| packet.species == *id);
    let shown = charts
        .range_of
        .map_or("Where a species can live…", |species| {
            &all[species].about.name
        });
    egui::ComboBox::from_id_salt("range")
        .width(240.0)
        .height(380.0)
        .selected_text(shown)
        .truncate()
        .show_ui(ui, |ui| {
            let known = all
                .iter()
                .enumerate()
                .filter(|(_, kind)| journal.knows(&kind.id) || is_held(&kind.id));
            let choices = [(None, "None")]
                .into_iter()
                .chain(known.map(|(index, kind)| (Some(index), kind.about.name.as_str())));
            sheet::keeping_focus_in_view(ui, |ui| {
                for (species, name) in choices {
                    if ui
                        .selectable_value(&mut charts.range_of, species, name)
                        .clicked()
                    {
                        ui.close();
                    }
                }
            });
        });
    let of_layer = (charts.layer != Layer::Relief).then(|| charts.layer.legend().1);
    for (name, colour) in charts
        .range_of
        .map(|_| range_legend())
        .into_iter()
        .chain(of_layer)
        .flatten()
    {
        let ((row, _), [red, green, blue]) = (
            ui.allocate_exact_size(vec2(240.0, 11.0), Sense::hover()),
            colour.to_array().map(byte),
        );
        ui.painter().rect_filled(
            row.with_max_x(row.left() + 22.0).expand(1.5),
            2,
            Color32::from_rgb(red, green, blue),
        );
        ui.painter().text(
            row.left_center() + vec2(32.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            theme::italic(16.0),
            theme::INK,
        );
    }
}
