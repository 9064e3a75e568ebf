//! What lies around the edges of the world: compass, clock, commission, tools, minimap and news.

use super::chart::{Chart, Frame, Request};
use super::{TOOL_KEYS, cursor, notebook};
use crate::game::Game;
use crate::game::map::Layer;
use crate::game::tools::Tool;
use crate::land::biome::Biome;
use crate::land::calendar::Season;
use crate::store::settings::Settings;
use crate::stream::lens::Lens;
use crate::ui::charts::MONTHS;
use crate::ui::theme;
use egui::{Align2, Color32, Label, Rect, RichText, Sense, pos2, vec2};
use std::f64::consts::{PI, TAU};

const EDGE: f32 = 12.0;
/// The compass shows this much to each side.
const COMPASS_SPAN: f64 = 1.3;
const MINIMAP_M: f64 = 700.0;
/// As `lens_colour` in `plant_types.wgsl`.
const LENS_SCALE: [[f32; 3]; 3] = [[0.02, 0.012, 0.25], [0.5, 0.06, 0.17], [0.9, 0.8, 0.07]];

#[derive(Default)]
pub struct Hud {
    /// Each with the seconds that it has left.
    news: Vec<(String, Color32, f64)>,
    minimap: Chart,
}

/// A slip of paper at a corner or an edge of the screen, `inset` farther in than usual.
pub fn slip(
    ui: &egui::Ui,
    name: &str,
    anchor: Align2,
    inset: f32,
    contents: impl FnOnce(&mut egui::Ui),
) {
    let offset = -anchor.to_sign() * vec2(EDGE, EDGE + inset);
    egui::Area::new(egui::Id::unique(name))
        .anchor(anchor, offset)
        .interactable(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            theme::slip().show(ui, contents)
        });
}

/// Covers the world with paper.
pub fn veil(ui: &egui::Ui, words: &str) {
    ui.painter().rect_filled(ui.max_rect(), 0, theme::PAPER);
    ui.painter().text(
        ui.max_rect().center(),
        Align2::CENTER_CENTER,
        words,
        theme::italic(28.0),
        theme::FAINT_INK,
    );
}

pub fn small(text: impl Into<String>) -> RichText {
    theme::aside(text).size(15.0)
}

impl Hud {
    pub fn say(&mut self, words: String, colour: Color32) {
        // Only what has been achieved is not pushed out by the next remark.
        self.news
            .retain(|(said, shown, _)| *said != words && *shown == theme::ACCENT);
        if !words.is_empty() {
            tracing::info!("{words}");
            self.news
                .push((words.clone(), colour, 2.5 + words.len() as f64 / 16.0));
        }
    }

    pub fn show(&mut self, ui: &egui::Ui, game: &Game, settings: &Settings, dt: f64) {
        let is_wide = ui.max_rect().width() > 1000.0;
        if let Some(rest) = &game.rest {
            slip(ui, "resting", Align2::CENTER_BOTTOM, 0.0, |ui| {
                ui.label(format!(
                    "Resting: {}   ·   Esc to wake",
                    rest.span.name().to_lowercase()
                ));
                let (bar, _) =
                    ui.allocate_exact_size(vec2(ui.min_rect().width(), 5.0), Sense::hover());
                ui.painter().rect_filled(bar, 2, theme::RULE);
                ui.painter().rect_filled(
                    bar.with_max_x(egui::lerp(
                        bar.x_range(),
                        rest.progress(game.calendar().years),
                    )),
                    2,
                    theme::ACCENT,
                );
            });
        } else {
            cursor::show(ui, game, &settings.keys);
            tools(ui, game, settings);
            slip(ui, "commission", Align2::LEFT_TOP, 0.0, |ui| {
                commission(ui, game, settings, is_wide)
            });
        }
        if is_wide {
            slip(ui, "compass", Align2::CENTER_TOP, 0.0, |ui| {
                compass(ui, game)
            });
        }
        slip(ui, "clock", Align2::RIGHT_TOP, 0.0, |ui| {
            clock(ui, game, is_wide)
        });
        let lift = if is_wide { 0.0 } else { 62.0 };
        if game.stream.lens() != Lens::Off {
            slip(ui, "lens", Align2::LEFT_BOTTOM, lift, |ui| {
                legend(ui, game.stream.lens())
            });
        }
        if settings.minimap {
            slip(ui, "minimap", Align2::RIGHT_BOTTOM, lift, |ui| {
                self.minimap(ui, game, if is_wide { 160.0 } else { 100.0 })
            });
        }
        if let Some(way) = game.way_back().filter(|_| self.news.is_empty()) {
            self.say(
                format!("There is only sea out here. The land lies to the {way}."),
                theme::INK,
            );
        }
        self.news.retain_mut(|(.., left_s)| {
            *left_s -= dt;
            *left_s > 0.0
        });
        if !self.news.is_empty() {
            slip(
                ui,
                "news",
                Align2::CENTER_TOP,
                if is_wide { 48.0 } else { 110.0 },
                |ui| {
                    ui.set_max_width(470.0);
                    for (words, colour, _) in self.news.iter().rev().take(4).rev() {
                        ui.add(Label::new(RichText::new(words).color(*colour)).wrap());
                    }
                },
            );
        }
    }

    fn minimap(&mut self, ui: &mut egui::Ui, game: &Game, side: f32) {
        let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
        let above = game.camera.at.y
            - crate::game::flight::surface(game.world().land(), game.camera.ground());
        let frame = Frame {
            rect,
            middle: game.camera.ground(),
            metres: (MINIMAP_M + above.max(0.0) * 4.0) / f64::from(side),
        };
        self.minimap.show(
            ui,
            game,
            &frame,
            Request {
                area: frame.area(),
                layer: Layer::Relief,
                range_of: None,
                side: 256,
            },
        );
        frame.mark(ui, game);
    }
}

fn compass(ui: &mut egui::Ui, game: &Game) {
    let (strip, _) = ui.allocate_exact_size(vec2(280.0, 20.0), Sense::hover());
    let along = |bearing: f64| {
        let aside = ((bearing - game.camera.yaw + PI).rem_euclid(TAU) - PI) / COMPASS_SPAN;
        (aside.abs() < 1.0).then_some(strip.center().x + aside as f32 * strip.width() / 2.0)
    };
    for (tick, x) in (0..24).filter_map(|tick| Some((tick, along(f64::from(tick) * TAU / 24.0)?))) {
        if tick % 3 == 0 {
            let name = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"][tick as usize / 3];
            let font = if name.len() == 1 {
                theme::semibold(18.0)
            } else {
                theme::italic(14.0)
            };
            ui.painter().text(
                pos2(x, strip.center().y),
                Align2::CENTER_CENTER,
                name,
                font,
                theme::INK,
            );
        } else {
            ui.painter()
                .vline(x, strip.y_range().shrink(7.0), (1.0, theme::FAINT_INK));
        }
    }
    let sowings = game
        .journal
        .lineages
        .iter()
        .filter(|lineage| lineage.count.living > 0)
        .map(|lineage| (lineage.place(), theme::ACCENT));
    let pins = game
        .journal
        .pins
        .iter()
        .map(|&pin| (glam::Vec2::from(pin).as_dvec2(), theme::WARNING));
    for (at, colour) in sowings.chain(pins) {
        if let Some(x) = along((at - game.camera.ground()).to_angle()) {
            ui.painter()
                .circle_filled(pos2(x, strip.bottom() + 3.0), 3.0, colour);
        }
    }
    ui.painter().vline(
        strip.center().x,
        strip.top() - 7.0..=strip.top() - 1.0,
        (2.0, theme::INK),
    );
}

fn clock(ui: &mut egui::Ui, game: &Game, is_wide: bool) {
    let (calendar, site) = (
        &game.calendar(),
        game.world().land().site(game.camera.ground()),
    );
    let (month, minutes) = (calendar.month(), (calendar.hour * 6.0) as u32 * 10);
    let season = Season::of(month).name();
    ui.label(format!(
        "{:02}:{:02}  ·  {season} ({})  ·  year {}",
        minutes / 60,
        minutes % 60,
        MONTHS[(month as usize - 1).min(11)],
        calendar.year()
    ));
    let facing = if is_wide {
        String::new()
    } else {
        format!(
            "\nfacing {}",
            crate::scene::compass_point(game.camera.heading())
        )
    };
    ui.label(small(climate(&site) + &facing));
}

/// A place's biome, its yearly mean and its rain.
pub fn climate(site: &crate::land::Site) -> String {
    let name = if site.depth > 0.0 {
        ["fresh water", "sea"][usize::from(site.is_salt)]
    } else {
        Biome::of(site).name()
    };
    format!(
        "{name}, {:.1} °C, {:.0} mm of rain",
        site.temperature,
        (site.rain_mm / 10.0).round() * 10.0
    )
}

fn commission(ui: &mut egui::Ui, game: &Game, settings: &Settings, is_wide: bool) {
    ui.set_max_width(if is_wide { 330.0 } else { 280.0 });
    if game.journal.is_trial {
        ui.label(theme::title("A trial", 18.0));
        ui.label(small("Nothing that you do here is kept."));
        ui.label(small(
            settings.keys.fill("{herbarium} goes back to the editor."),
        ));
        return;
    }
    if let Some(commission) = game.commission() {
        ui.label(theme::title(commission.title, 18.0));
        let next = commission.steps.iter().position(|step| !step.is_done(game));
        for (_, step) in commission
            .steps
            .iter()
            .enumerate()
            .filter(|(number, _)| is_wide || Some(*number) == next)
        {
            notebook::step(ui, game, step, &settings.keys, 16.0);
        }
    }
    ui.label(small(
        settings
            .keys
            .fill("{commissions} commissions  ·  {help} help"),
    ));
}

fn tools(ui: &egui::Ui, game: &Game, settings: &Settings) {
    let (journal, keys) = (&game.journal, &settings.keys);
    let named = |id: &str, lineage| {
        game.world()
            .wilds()
            .find(id)
            .map(|index| journal.title(&game.world().wilds().species[index], lineage))
    };
    let packet = journal
        .packet()
        .filter(|_| journal.hands.tool == Tool::Sow)
        .and_then(|packet| {
            let name = named(
                &packet.species,
                packet.parents.first().and_then(|parent| parent.lineage),
            )?;
            let count = if journal.is_creative {
                String::new()
            } else {
                format!(" × {}", packet.seeds)
            };
            Some(format!(
                "{name}{count}  ·  {}",
                keys.fill("{next_packet} next packet  ·  {satchel} satchel")
            ))
        });
    let pollen = journal
        .hands
        .pollen
        .as_ref()
        .filter(|_| journal.hands.tool == Tool::Cross);
    let pollen = pollen
        .and_then(|pollen| named(&pollen.species, pollen.lineage))
        .map(|name| {
            format!(
                "Holding pollen of {name}  ·  {}",
                keys.fill("{next_packet} puts it away")
            )
        });
    let flight = journal.hands.is_flying.then(|| {
        format!(
            "Flying at {:.0} m/s (wheel)  ·  {}",
            journal.hands.flight_speed,
            keys.fill("{jump} up  ·  {down} down  ·  {fly} land")
        )
    });
    slip(ui, "tools", Align2::CENTER_BOTTOM, 0.0, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            for (tool, key) in Tool::ALL.into_iter().zip(TOOL_KEYS) {
                let (text, is_held) = (
                    RichText::new(format!("{} {}", keys.of(key).label(), tool.name())),
                    tool == journal.hands.tool,
                );
                let rect = ui
                    .label(text.color(if is_held {
                        theme::ACCENT
                    } else {
                        theme::FAINT_INK
                    }))
                    .rect;
                if is_held {
                    ui.painter()
                        .hline(rect.x_range(), rect.bottom(), (2.0, theme::ACCENT));
                }
            }
        });
        if let Some(note) = packet.or(pollen).or(flight) {
            ui.add_space(2.0);
            ui.label(small(note));
        }
    });
}

/// The scale grows lighter all the way, so it can be read without its colours.
fn legend(ui: &mut egui::Ui, lens: Lens) {
    let (names, grey) = lens.legend();
    ui.label(theme::title(lens.title(), 18.0));
    let (all, _) = ui.allocate_exact_size(vec2(250.0, 54.0), Sense::hover());
    let stops = LENS_SCALE.map(|[red, green, blue]| egui::Rgba::from_rgb(red, green, blue));
    for step in 0..50 {
        let (at, half) = (step as f32 / 25.0, step / 25);
        let slice = Rect::from_min_size(all.min + vec2(step as f32 * 5.0, 2.0), vec2(5.5, 12.0));
        ui.painter().rect_filled(
            slice,
            0,
            egui::lerp(stops[half]..=stops[half + 1], at.fract()),
        );
    }
    for (name, anchor) in
        names
            .into_iter()
            .zip([Align2::LEFT_TOP, Align2::CENTER_TOP, Align2::RIGHT_TOP])
    {
        ui.painter().text(
            anchor.pos_in_rect(&all) + vec2(0.0, 16.0),
            anchor,
            name,
            theme::italic(15.0),
            theme::INK,
        );
    }
    ui.painter().rect_filled(
        Rect::from_min_size(all.min + vec2(0.0, 39.0), vec2(18.0, 12.0)),
        0,
        egui::Rgba::from_gray(0.16),
    );
    ui.painter().text(
        all.min + vec2(24.0, 45.0),
        Align2::LEFT_CENTER,
        grey,
        theme::italic(15.0),
        theme::INK,
    );
}
