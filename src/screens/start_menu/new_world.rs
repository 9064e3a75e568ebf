//! The page that makes a new world: its kind of land, its seed, a map of what those give, and where
//! on that the player will begin.

use super::preview::Preview;
use crate::dice::Dice;
use crate::land::{LandKind, Seed};
use crate::screens::{Next, WorldOptions};
use crate::ui::keyboard::Help;
use crate::ui::{sheet, theme};
use crate::words::capitalised;
use egui::{Button, TextEdit, vec2};
use std::time::SystemTime;

const CHOICES_WIDTH: f32 = 300.0;
const BUTTON_HEIGHT: f32 = 40.0;
/// The map takes what is left of the screen, within these sides.
const MAP_SIDE: [f32; 2] = [120.0, 560.0];
const SPARE: egui::Vec2 = vec2(CHOICES_WIDTH + 130.0, 130.0);
const MAX_SEED_CHARS: usize = 200;
/// A random seed is short enough to tell to a friend.
const RANDOM_SEEDS: u64 = 1_000_000;

pub enum Outcome {
    Stay,
    Back,
    Begin(Next),
}

pub struct NewWorld {
    seed_text: String,
    land: LandKind,
    options: WorldOptions,
    preview: Preview,
}

impl NewWorld {
    pub fn new(seed: &Seed) -> Self {
        Self {
            seed_text: seed.text().to_owned(),
            land: seed.land(),
            options: WorldOptions::default(),
            preview: Preview::default(),
        }
    }

    pub fn is_drawing(&self) -> bool {
        self.preview.is_drawing()
    }

    fn seed(&self) -> Seed {
        match self.seed_text.trim() {
            "" => Seed::default(),
            text => Seed::new(text),
        }
        .with_land(self.land)
    }

    pub fn show(&mut self, ui: &mut egui::Ui) -> Outcome {
        let screen = ui.ctx().content_rect().size();
        let side = (screen - SPARE).min_elem().clamp(MAP_SIDE[0], MAP_SIDE[1]);
        let height = (screen.y - SPARE.y / 2.0).max(MAP_SIDE[0]);
        let before = self.seed();
        let columns = |ui: &mut egui::Ui| {
            let choices =
                |ui: &mut egui::Ui| sheet::keeping_focus_in_view(ui, |ui| self.choices(ui));
            let scroll = egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height);
            let outcome = ui.vertical(|ui| scroll.show(ui, choices).inner).inner;
            let seed = self.seed();
            self.options.start.take_if(|_| seed != before);
            ui.vertical(|ui| self.preview.show(ui, &seed, side, &mut self.options.start));
            outcome
        };
        ui.horizontal_top(columns).inner
    }

    fn choices(&mut self, ui: &mut egui::Ui) -> Outcome {
        const STORY_HEIGHT: f32 = 84.0;

        ui.set_width(CHOICES_WIDTH);
        ui.label(theme::title("A new world", 36.0));
        ui.horizontal_wrapped(|ui| {
            for kind in LandKind::ALL {
                let button = Button::selectable(self.land == kind, capitalised(kind.name()));
                if ui.add(button.frame_when_inactive(true)).clicked() {
                    self.land = kind;
                }
            }
        });
        ui.scope(|ui| {
            ui.set_min_height(STORY_HEIGHT);
            ui.label(theme::aside(self.land.in_words()).size(16.0));
        });
        let enters_seed = ui.horizontal(|ui| self.seed_row(ui)).inner;
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.options.is_creative, "Creative").help(
                "The whole map and every page of the herbarium are open, and all seed is at hand.",
            );
            ui.checkbox(&mut self.options.has_steady_climate, "Steady climate")
                .help("No warm, cold, wet or dry ages come over the centuries.");
        });
        self.preview.start_row(ui, &mut self.options.start);
        ui.separator();
        let size = vec2(CHOICES_WIDTH, BUTTON_HEIGHT);
        let begins = sheet::focus_first(ui.add_sized(size, theme::main_button("Begin"))).clicked();
        let goes_back = ui.add_sized(size, Button::new("Back")).clicked();
        if begins || enters_seed {
            Outcome::Begin(Next::NewWorld {
                seed: self.seed(),
                options: self.options,
            })
        } else if goes_back {
            Outcome::Back
        } else {
            Outcome::Stay
        }
    }

    /// Returns whether Enter was pressed in the field.
    fn seed_row(&mut self, ui: &mut egui::Ui) -> bool {
        let label = ui.label("Seed");
        let field = TextEdit::singleline(&mut self.seed_text)
            .hint_text("a number or any text")
            .char_limit(MAX_SEED_CHARS)
            .desired_width(148.0);
        let field = ui.add(field).labelled_by(label.id);
        if ui.button("Random").clicked() {
            self.seed_text = random_seed().to_string();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }
}

fn random_seed() -> u64 {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Dice(now.as_secs()).key(now.subsec_nanos().into()).0 % RANDOM_SEEDS
}
