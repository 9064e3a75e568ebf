//! The start menu's list of saved worlds.

use crate::screens::Next;
use crate::services::Services;
use crate::services::autosave::THUMBNAIL_SIZE;
use crate::store::DataDir;
use crate::store::saves::{MAX_NAME_CHARS, Save};
use crate::ui::{lists, sheet, theme};
use egui::{Button, ColorImage, Key, Label, RichText, TextEdit, TextureHandle, Vec2, vec2};
use std::collections::HashMap;

const MAX_WIDTH: f32 = 620.0;
const MIN_WIDTH: f32 = 200.0;
/// In a narrower list the buttons need all the room.
const WIDTH_FOR_THUMBNAILS: f32 = 590.0;
/// What the margins, the title and the Back button take of the screen.
const SPARE_ROOM: Vec2 = vec2(140.0, 250.0);
const ROW_HEIGHT: f32 = 104.0;
const THUMBNAIL_RADIUS: u8 = 3;

/// A change to a saved world, which the player has yet to confirm.
enum Change {
    /// With the name so far.
    Rename(String),
    Delete,
    GoBack,
}

pub struct Worlds {
    is_shown: bool,
    saves: Vec<Save>,
    /// By row. They are decoded as their rows come into view.
    thumbnails: HashMap<usize, Option<TextureHandle>>,
    /// With its row.
    pending: Option<(usize, Change)>,
}

impl Worlds {
    pub fn new(data: &DataDir) -> Self {
        Self {
            is_shown: false,
            saves: Save::all(data),
            thumbnails: HashMap::new(),
            pending: None,
        }
    }

    /// Shows the list, as the folder is now.
    pub fn show_anew(&mut self, data: &DataDir) {
        *self = Self {
            is_shown: true,
            ..Self::new(data)
        };
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn last_played(&self) -> Option<&Save> {
        self.saves.first()
    }

    pub fn show(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let room = ui.ctx().content_rect().size() - SPARE_ROOM;
        ui.set_width(room.x.clamp(MIN_WIDTH, MAX_WIDTH));
        ui.label(theme::title("Your worlds", 38.0));
        ui.separator();
        let height = room.y.max(ROW_HEIGHT);
        let list = egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        let mut next = Next::Stay;
        lists::rows(ui, list, (ROW_HEIGHT, self.saves.len()), |ui, rows| {
            for row in rows {
                // Deleting a world shortens the list while it is being shown.
                if row < self.saves.len() && matches!(next, Next::Stay) {
                    next = ui.horizontal_top(|ui| self.row(ui, services, row)).inner;
                }
            }
        });
        ui.separator();
        // Esc cancels a pending change first.
        let escapes =
            ui.input(|input| input.key_pressed(Key::Escape)) && self.pending.take().is_none();
        if ui.button("Back").clicked() || escapes || self.saves.is_empty() {
            self.is_shown = false;
        }
        next
    }

    fn row(&mut self, ui: &mut egui::Ui, services: &mut Services, row: usize) -> Next {
        let save = self.saves[row].clone();
        let thumbnail = self
            .thumbnails
            .entry(row)
            .or_insert_with(|| load_thumbnail(ui, &save));
        ui.set_min_height(ROW_HEIGHT);
        if ui.available_width() >= WIDTH_FOR_THUMBNAILS {
            show_thumbnail(ui, thumbnail.as_ref());
        }
        let mut next = Next::Stay;
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            ui.add(Label::new(theme::title(&save.title(), 22.0)).truncate());
            ui.add(Label::new(note(&save, self.pending_in(row).as_deref())).truncate());
            next = ui
                .horizontal(|ui| self.buttons(ui, services, row, save))
                .inner;
        });
        next
    }

    fn pending_in(&mut self, row: usize) -> Option<&mut Change> {
        let (pending_row, change) = self.pending.as_mut()?;
        (*pending_row == row).then_some(change)
    }

    fn buttons(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        row: usize,
        save: Save,
    ) -> Next {
        let Some(change) = self.pending_in(row) else {
            let mut open = ui.add(theme::main_button("Open"));
            if self.pending.is_none() {
                open = sheet::focus_first(open);
            }
            if open.clicked() {
                return Next::SavedWorld(save.into());
            }
            if let Some(change) = offer_changes(ui, &save) {
                self.pending = Some((row, change));
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            return Next::Stay;
        };
        match confirm(ui, change, &save, &services.data) {
            Some(Ok(())) => self.show_anew(&services.data),
            Some(Err(error)) => services.report(&error),
            None if sheet::focus_first(ui.button("Cancel")).clicked() => self.pending = None,
            None => {}
        }
        Next::Stay
    }
}

fn load_thumbnail(ui: &egui::Ui, save: &Save) -> Option<TextureHandle> {
    let decoded = image::load_from_memory(&save.label.thumbnail)
        .ok()?
        .into_rgb8();
    let size = [decoded.width() as usize, decoded.height() as usize];
    let picture = ColorImage::from_rgb(size, &decoded);
    Some(ui.load_texture("world", picture, egui::TextureOptions::LINEAR))
}

fn show_thumbnail(ui: &mut egui::Ui, thumbnail: Option<&TextureHandle>) {
    let width = ROW_HEIGHT * THUMBNAIL_SIZE[0] as f32 / THUMBNAIL_SIZE[1] as f32;
    let (rect, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), egui::Sense::hover());
    ui.painter()
        .rect_filled(rect, THUMBNAIL_RADIUS, theme::SHADED_PAPER);
    if let Some(thumbnail) = thumbnail {
        egui::Image::new(thumbnail)
            .corner_radius(THUMBNAIL_RADIUS)
            .paint_at(ui, rect);
    }
}

/// The line under a world's name.
fn note(save: &Save, pending: Option<&Change>) -> RichText {
    match (pending, &save.problem) {
        (Some(Change::Delete), _) => {
            RichText::new("Delete this world for good?").color(theme::WARNING)
        }
        (Some(Change::GoBack), _) => RichText::new("Return to the save before this one?"),
        (_, Some(problem)) => RichText::new(problem).color(theme::WARNING),
        (_, None) => theme::aside(format!(
            "Year {}  ·  {}  ·  seed {}",
            save.label.year,
            local_date(save),
            save.label.seed
        )),
    }
}

fn local_date(save: &Save) -> String {
    let moment = jiff::Timestamp::from_second(save.label.saved_at).unwrap_or_default();
    moment
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%-d %B %Y, %H:%M")
        .to_string()
}

fn offer_changes(ui: &mut egui::Ui, save: &Save) -> Option<Change> {
    let rename = Change::Rename(save.label.name.clone());
    let mut chosen = None;
    for (caption, is_enabled, change) in [
        ("Rename", save.problem.is_none(), rename),
        ("Go Back", save.previous().exists(), Change::GoBack),
        ("Delete", true, Change::Delete),
    ] {
        if ui.add_enabled(is_enabled, Button::new(caption)).clicked() {
            chosen = Some(change);
        }
    }
    chosen
}

/// Makes the change once the player confirms it, and returns how that went.
fn confirm(
    ui: &mut egui::Ui,
    change: &mut Change,
    save: &Save,
    data: &DataDir,
) -> Option<anyhow::Result<()>> {
    match change {
        Change::Rename(name) => {
            let field = TextEdit::singleline(name)
                .char_limit(MAX_NAME_CHARS)
                .desired_width(210.0);
            ui.add(field).accessible_name("World name").request_focus();
            let is_entered = ui.add(theme::main_button("Rename")).clicked()
                || ui.input(|input| input.key_pressed(Key::Enter));
            is_entered.then(|| save.rename(data, name))
        }
        Change::Delete => {
            let button = ui.add(theme::main_button("Delete").fill(theme::WARNING));
            button.clicked().then(|| save.delete())
        }
        Change::GoBack => {
            let button = ui.add(theme::main_button("Go Back"));
            button.clicked().then(|| save.go_back())
        }
    }
}
