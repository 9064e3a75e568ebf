//! The start menu's list of saved worlds.

use crate::screens::Next;
use crate::services::Services;
use crate::services::autosave::THUMBNAIL;
use crate::store::DataDir;
use crate::store::saves::{MAX_NAME, Save};
use crate::ui::theme;
use egui::{Button, Label, RichText, vec2};
use std::collections::HashMap;

const WIDTH: f32 = 620.0;
const ROW: f32 = 104.0;

/// What the player is in the middle of, for one world.
enum Asking {
    Name(String),
    Delete,
    GoBack,
}

pub struct Worlds {
    pub is_shown: bool,
    saves: Vec<Save>,
    /// Made as their rows come into view.
    thumbnails: HashMap<usize, Option<egui::TextureHandle>>,
    asking: Option<(usize, Asking)>,
}

fn date(save: &Save) -> String {
    let moment = jiff::Timestamp::from_second(save.label.saved_at).unwrap_or_default();
    moment
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%-d %B %Y, %H:%M")
        .to_string()
}

impl Worlds {
    pub fn new(data: &DataDir) -> Self {
        Self {
            is_shown: false,
            saves: Save::all(data),
            thumbnails: HashMap::new(),
            asking: None,
        }
    }

    /// Shows the list, as the folder is now.
    pub fn show_anew(&mut self, data: &DataDir) {
        *self = Self {
            is_shown: true,
            ..Self::new(data)
        };
    }

    pub fn last(&self) -> Option<&Save> {
        self.saves.first()
    }

    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let screen = ui.ctx().content_rect();
        ui.set_width(WIDTH.min(screen.width() - 140.0).max(200.0));
        ui.label(theme::title("Your worlds", 38.0));
        ui.separator();
        let (mut next, height) = (Next::Stay, (screen.height() - 250.0).max(ROW));
        let list = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        list.show_rows(ui, ROW, self.saves.len(), |ui, rows| {
            for row in rows {
                if row < self.saves.len() && matches!(next, Next::Stay) {
                    next = ui.horizontal_top(|ui| self.row(ui, services, row)).inner;
                }
            }
        });
        ui.separator();
        let escapes =
            ui.input(|input| input.key_pressed(egui::Key::Escape)) && self.asking.take().is_none();
        self.is_shown &= !(ui.button("Back").clicked() || escapes || self.saves.is_empty());
        next
    }

    fn row(&mut self, ui: &mut egui::Ui, services: &mut Services, row: usize) -> Next {
        let save = self.saves[row].clone();
        let thumbnail = self.thumbnails.entry(row).or_insert_with(|| {
            let picture = image::load_from_memory(&save.label.thumbnail)
                .ok()?
                .into_rgb8();
            let size = [picture.width() as usize, picture.height() as usize];
            Some(ui.load_texture(
                "world",
                egui::ColorImage::from_rgb(size, &picture),
                egui::TextureOptions::LINEAR,
            ))
        });
        let (frame, _) = ui.allocate_exact_size(
            vec2(ROW * THUMBNAIL[0] as f32 / THUMBNAIL[1] as f32, ROW),
            egui::Sense::hover(),
        );
        ui.painter().rect_filled(frame, 3, theme::SHADED_PAPER);
        if let Some(thumbnail) = thumbnail {
            egui::Image::new(&*thumbnail)
                .corner_radius(3)
                .paint_at(ui, frame);
        }
        let words = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.add(Label::new(theme::title(&save.title(), 22.0)).truncate());
            let note = match (&self.asking, &save.problem) {
                (Some((asked, Asking::Delete)), _) if *asked == row => {
                    RichText::new("Delete this world for good?").color(theme::WARNING)
                }
                (Some((asked, Asking::GoBack)), _) if *asked == row => {
                    RichText::new("Return to the save before this one?")
                }
                (_, Some(problem)) => RichText::new(problem).color(theme::WARNING),
                _ => theme::aside(format!(
                    "Year {}  ·  {}  ·  seed {}",
                    save.label.year,
                    date(&save),
                    save.label.seed
                )),
            };
            ui.add(Label::new(note).truncate());
            ui.horizontal(|ui| self.choices(ui, services, row, save))
                .inner
        });
        words.inner
    }

    fn choices(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        row: usize,
        save: Save,
    ) -> Next {
        let Some((_, asking)) = self.asking.as_mut().filter(|(asked, _)| *asked == row) else {
            if crate::ui::sheet::lead(ui.add(theme::main_button("Open"))).clicked() {
                return Next::SavedWorld(save.into());
            }
            for (text, is_offered, asking) in [
                (
                    "Rename",
                    save.problem.is_none(),
                    Asking::Name(save.label.name.clone()),
                ),
                ("Go Back", save.previous().exists(), Asking::GoBack),
                ("Delete", true, Asking::Delete),
            ] {
                if ui.add_enabled(is_offered, Button::new(text)).clicked() {
                    self.asking = Some((row, asking));
                }
            }
            return Next::Stay;
        };
        let outcome = match asking {
            Asking::Name(name) => {
                ui.add(
                    egui::TextEdit::singleline(name)
                        .char_limit(MAX_NAME)
                        .desired_width(210.0),
                )
                .request_focus();
                let is_entered = ui.add(theme::main_button("Rename")).clicked()
                    || ui.input(|input| input.key_pressed(egui::Key::Enter));
                is_entered.then(|| save.rename(&services.data, name))
            }
            Asking::Delete => ui
                .add(theme::main_button("Delete").fill(theme::WARNING))
                .clicked()
                .then(|| save.delete()),
            Asking::GoBack => ui
                .add(theme::main_button("Go Back"))
                .clicked()
                .then(|| save.go_back()),
        };
        match outcome {
            Some(Ok(())) => self.show_anew(&services.data),
            Some(Err(error)) => services.report(&error),
            None if ui.button("Cancel").clicked() => self.asking = None,
            None => {}
        }
        Next::Stay
    }
}
