//! A path that can be typed, or picked in the system's own file dialog.

use crate::task::Task;
use crate::ui::{sheet, theme};
use crate::{logging, output};
use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf};

/// Of a dialog that has room for the field and its button.
pub const DIALOG_WIDTH: f32 = 520.0;
/// What the field leaves for its button.
const BUTTON_WIDTH: f32 = 120.0;
const NO_DIALOG: &str = "This desktop has no file dialog. Type or paste the path, or install \
    xdg-desktop-portal or zenity.";

#[derive(Clone, Copy)]
pub enum Purpose {
    OpenPlants,
    OpenPicture,
    Save,
    Folder,
}

/// Says how else a file can be given.
pub fn show_other_way(ui: &mut egui::Ui, takes_drops: bool) {
    ui.label(theme::aside(if takes_drops {
        "You can also drop the file on the window."
    } else {
        "You can also copy the file in your file manager, and paste it here."
    }));
}

pub struct PathField {
    text: String,
    picking: Task<Option<PathBuf>>,
    has_no_dialog: bool,
    wants_focus: bool,
}

impl Default for PathField {
    fn default() -> Self {
        Self::new(Path::new(""))
    }
}

impl PathField {
    /// It takes the keyboard when it appears.
    pub fn new(suggestion: &Path) -> Self {
        Self {
            text: suggestion.to_string_lossy().into_owned(),
            picking: Task::default(),
            has_no_dialog: false,
            wants_focus: true,
        }
    }

    pub fn set_ending(&mut self, ending: &str) {
        self.text = self
            .path()
            .with_extension(ending)
            .to_string_lossy()
            .into_owned();
    }

    /// A path that is copied often comes in quotes, and a file that is copied comes as a URL.
    pub fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        match text.strip_prefix("file://") {
            Some(escaped) => percent_decode_str(escaped)
                .decode_utf8_lossy()
                .as_ref()
                .into(),
            None => output::with_home(text.into()),
        }
    }

    /// Returns whether Enter was pressed in it.
    pub fn show(&mut self, ui: &mut egui::Ui, purpose: Purpose) -> bool {
        self.receive_picked();
        let row = ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.text)
                .hint_text("the path")
                .desired_width(ui.available_width().min(DIALOG_WIDTH) - BUTTON_WIDTH);
            let field = ui.add(field).accessible_name("Path");
            sheet::take_focus(&field, &mut self.wants_focus);
            let browse = egui::Button::new("Browse…");
            if ui.add_enabled(!self.picking.is_running(), browse).clicked() {
                self.start_picking(purpose);
            }
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
        });
        if self.has_no_dialog {
            ui.colored_label(theme::WARNING, NO_DIALOG);
        }
        row.inner
    }

    fn start_picking(&mut self, purpose: Purpose) {
        let dialog = rfd::AsyncFileDialog::new();
        match purpose {
            Purpose::OpenPlants => {
                let answer = dialog
                    .add_filter("Plants", &["toml", "zip", "xml", "json"])
                    .pick_file();
                self.await_answer(answer);
            }
            Purpose::OpenPicture => {
                let answer = dialog
                    .add_filter("Pictures", &["png", "jpg", "jpeg"])
                    .pick_file();
                self.await_answer(answer);
            }
            Purpose::Folder => self.await_answer(dialog.pick_folder()),
            Purpose::Save => {
                let path = self.path();
                let name = path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                self.await_answer(dialog.set_file_name(name).save_file());
            }
        }
    }

    fn await_answer(
        &mut self,
        answer: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    ) {
        self.picking
            .start_on_thread(move || pollster::block_on(answer).map(|file| file.path().to_owned()));
    }

    fn receive_picked(&mut self) {
        match self.picking.take() {
            Some(Some(path)) => self.text = path.to_string_lossy().into_owned(),
            // Only the log tells a dialog that was cancelled from one that never opened.
            Some(None) => {
                let error = logging::take_dialog_error()
                    .inspect(|error| tracing::warn!("{NO_DIALOG} ({error})"));
                self.has_no_dialog = error.is_some();
            }
            None => {}
        }
    }
}
