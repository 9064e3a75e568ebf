//! A species' sports and flower colours, found and unfound, and asking where one grows wild.

use crate::botany::Kind;
use crate::botany::mesh::CloseUp;
use crate::game::Game;
use crate::genetics::{Genome, Hue, Loci, Locus, Look, Palette};
use crate::panels::picture;
use crate::services::Services;
use crate::services::portraits::{Portraits, View};
use crate::ui::keyboard::Help;
use crate::ui::theme;
use egui::{Align, Align2, Label, Layout, RichText, Role, Sense, WidgetInfo, vec2};
use std::sync::Arc;

const CELL_WIDTH: f32 = 104.0;
const GAP: f32 = 8.0;
const HEADING_SIZE: f32 = 19.0;

struct Cell {
    look: Look,
    caption: String,
    help: String,
    /// The variant that gives it in the wild. The rarer colours have to be bred.
    wild: Option<Locus>,
}

/// What the player has clicked.
enum Click {
    Show(Look),
    Ask(Locus),
}

/// Returns the look that the player wants to see on the turntable.
pub fn show(ui: &mut egui::Ui, services: &mut Services, kind: &Arc<Kind>) -> Option<Look> {
    let game = services.open.as_ref().map(|open| &open.game);
    let species = game.and_then(|game| {
        game.world()
            .wilds()
            .find(&kind.id)
            .filter(|&index| game.can_ask_after(index))
    });
    let mut grid = Grid {
        kind,
        game,
        portraits: &mut services.portraits,
        can_ask: species.is_some(),
        click: None,
    };
    let suited = Loci::of(kind);
    if suited == Loci::default() {
        ui.label(theme::aside("It has no sports."));
    }
    match game {
        Some(game) if game.is_asking() => drop(ui.label(theme::aside("Asking around…"))),
        Some(game) if let Some(rumour) = latest_rumour(game, kind) => {
            ui.colored_label(theme::ACCENT, rumour + ". It is on your map.");
        }
        _ if grid.can_ask => drop(ui.label(theme::aside(
            "Ask after one, and a rumour will mark your map where it grows wild.",
        ))),
        _ => {}
    }
    grid.section(ui, "Sports", &sports(suited));
    if suited.contains(Locus::WHITE) {
        grid.section(ui, "Colours", &colours(kind));
    }
    match grid.click? {
        Click::Show(look) => Some(look),
        Click::Ask(locus) => {
            services.open.as_mut()?.game.ask_after(species?, locus);
            None
        }
    }
}

fn latest_rumour(game: &Game, kind: &Kind) -> Option<String> {
    let mut rumours = game.journal.rumours.iter();
    game.rumour_in_words(rumours.rfind(|rumour| rumour.species == kind.id)?)
}

fn sports(suited: Loci) -> Vec<Cell> {
    let cell = |locus: Locus| {
        let sport = locus.sport();
        Cell {
            look: Look::only(locus),
            caption: sport.adjective.clone(),
            help: format!("{} It is {}.", sport.notes, sport.dominance.word()),
            wild: Some(locus),
        }
    };
    suited
        .iter()
        .filter(|locus| !locus.is_pigment())
        .map(cell)
        .collect()
}

fn colours(kind: &Kind) -> Vec<Cell> {
    let palette = Palette::of(kind);
    let [white, blend, second, third, darkest] = [
        Hue::White,
        Hue::Blend,
        Hue::Second,
        Hue::Third,
        Hue::Darkest,
    ]
    .map(|hue| palette.name(hue));
    let cell = |hue: Hue| {
        let (help, wild) = match hue {
            Hue::Own => ("The wild colour.".to_owned(), None),
            Hue::White => (
                "Recessive. It hides any other colour that the plant has.".to_owned(),
                Some(Locus::WHITE),
            ),
            Hue::Blend => (format!("One copy of {second}."), Some(Locus::SECOND_HUE)),
            Hue::Second => (format!("Two copies. Cross {blend} with {blend}."), None),
            Hue::Third => ("Recessive.".to_owned(), Some(Locus::THIRD_HUE)),
            Hue::Dusky => (format!("Two copies of {third}, and one of {second}."), None),
            Hue::Darkest => (format!("Two copies of {third}, and two of {second}."), None),
            Hue::Rarest => (
                format!("A {darkest} flower that hides one copy of {white}."),
                None,
            ),
        };
        Cell {
            look: Look::of_hue(hue),
            caption: palette.name(hue).to_owned(),
            help,
            wild,
        }
    };
    Hue::ALL.map(cell).into()
}

struct Grid<'a> {
    kind: &'a Arc<Kind>,
    game: Option<&'a Game>,
    portraits: &'a mut Portraits,
    can_ask: bool,
    click: Option<Click>,
}

impl Grid<'_> {
    fn is_found(&self, look: Look) -> bool {
        self.game
            .is_none_or(|game| game.journal.has_seen(&self.kind.id, look))
    }

    fn section(&mut self, ui: &mut egui::Ui, heading: &str, cells: &[Cell]) {
        if cells.is_empty() {
            return;
        }
        let found = cells.iter().filter(|cell| self.is_found(cell.look)).count();
        ui.horizontal(|ui| {
            ui.label(theme::title(heading, HEADING_SIZE));
            if self.game.is_some() {
                ui.label(theme::aside(format!("{found} of {} found", cells.len())));
            }
        });
        let columns = (((ui.available_width() + GAP) / (CELL_WIDTH + GAP)) as usize).max(1);
        for row in cells.chunks(columns) {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
                for cell in row {
                    ui.allocate_ui_with_layout(
                        vec2(CELL_WIDTH, 0.0),
                        Layout::top_down(Align::Center),
                        |ui| self.cell(ui, cell),
                    );
                }
            });
        }
    }

    fn cell(&mut self, ui: &mut egui::Ui, cell: &Cell) {
        let is_found = self.is_found(cell.look);
        let is_open = is_found || self.game.is_some_and(|game| game.journal.is_creative);
        let frame = picture::frame(
            ui,
            CELL_WIDTH,
            if is_open {
                Sense::click()
            } else {
                Sense::focusable_noninteractive()
            },
        );
        frame.widget_info(|| {
            WidgetInfo::labeled(Role::Button, is_open, format!("Show {}", cell.caption))
        });
        if is_open {
            let plant = self
                .portraits
                .plant(self.kind, Genome::with_alleles(cell.look.alleles()));
            let view = match cell.look.sports().next() {
                Some(_) => View::telling(self.kind, &plant),
                None => View::Close(CloseUp::Flower),
            };
            picture::paint(ui, self.portraits, frame.rect, &plant, view);
        } else {
            ui.painter().text(
                frame.rect.center(),
                Align2::CENTER_CENTER,
                "?",
                theme::italic(44.0),
                theme::RULE,
            );
        }
        if frame.help(&cell.help).clicked() {
            self.click = Some(Click::Show(cell.look));
        }
        let colour = if is_found {
            theme::INK
        } else {
            theme::FAINT_INK
        };
        ui.add(Label::new(RichText::new(&cell.caption).size(15.0).color(colour)).truncate());
        if let Some(locus) = cell.wild.filter(|_| self.can_ask) {
            let ask = ui.small_button("Ask");
            ask.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("Ask after {}", cell.caption))
            });
            if ask.clicked() {
                self.click = Some(Click::Ask(locus));
            }
        }
    }
}
