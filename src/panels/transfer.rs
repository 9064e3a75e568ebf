//! The cards that ask where to import from and export to.

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::mesh::LEVELS;
use crate::botany::paint;
use crate::exchange::gltf;
use crate::services::Services;
use crate::task::Task;
use crate::text_file::id_from;
use crate::ui::charts::MONTHS;
use crate::ui::dialog;
use crate::ui::theme;
use crate::{logging, output};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const NO_DIALOG: &str = "This desktop has no file dialog. Type or paste the path, or install xdg-desktop-portal or zenity.";

/// A path that can be typed, or picked in the system's own dialog.
#[derive(Default)]
struct PathField {
    text: String,
    picking: Task<Option<PathBuf>>,
    has_no_dialog: bool,
}

impl PathField {
    /// Returns whether Enter was pressed in it.
    fn show(&mut self, ui: &mut egui::Ui, is_for_saving: bool) -> bool {
        match self.picking.take() {
            Some(Some(path)) => self.text = path.to_string_lossy().into_owned(),
            Some(None) => {
                let error = logging::take_dialog_error()
                    .inspect(|error| tracing::warn!("{NO_DIALOG} ({error})"));
                self.has_no_dialog = error.is_some();
            }
            None => {}
        }
        let row = ui.horizontal(|ui| {
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.text)
                    .hint_text("the file's path")
                    .desired_width(400.0),
            );
            if ui
                .add_enabled(!self.picking.is_running(), egui::Button::new("Browse…"))
                .clicked()
            {
                let dialog = rfd::AsyncFileDialog::new();
                if is_for_saving {
                    let answer = dialog
                        .set_file_name(
                            self.path()
                                .file_name()
                                .unwrap_or_default()
                                .to_string_lossy(),
                        )
                        .save_file();
                    self.picking.start_apart(move || {
                        pollster::block_on(answer).map(|file| file.path().to_owned())
                    });
                } else {
                    let answer = dialog
                        .add_filter("Plants", &["toml", "xml", "json"])
                        .pick_file();
                    self.picking.start_apart(move || {
                        pollster::block_on(answer).map(|file| file.path().to_owned())
                    });
                }
            }
            field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
        });
        if self.has_no_dialog {
            ui.colored_label(theme::WARNING, NO_DIALOG);
        }
        row.inner
    }

    /// A path that is copied often comes in quotes.
    fn path(&self) -> PathBuf {
        output::with_home(self.text.trim().trim_matches(['"', '\'']).into())
    }
}

#[derive(Default)]
pub struct Import(PathField);

impl Import {
    /// Returns whether it is over.
    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services) -> bool {
        dialog::modal(ui, "Import", |ui| {
            ui.set_width(520.0);
            ui.label("A Wildseed species, an Arbaro XML file, an EZ-Tree preset, or a FloraForge species or herbarium. You can also drop the file on the window.");
            let is_entered = self.0.show(ui, false);
            let [import, cancel] = dialog::answers(ui, "Import plants");
            if import || is_entered {
                services.import(self.0.path());
            }
            // A path with a slip in it stays, to be put right.
            cancel || (import || is_entered) && self.0.path().is_file()
        })
    }
}

pub struct Export {
    kind: Arc<Kind>,
    individual: Individual,
    month: f32,
    /// The last stands for all.
    level: usize,
    path: PathField,
    /// The file that the player has been told is in the way.
    replacing: Option<PathBuf>,
    writing: Task<Result<String>>,
}

/// A folder that is not there is most likely a slip, so only the game's own is made.
fn check_destination(path: &Path, exports: &Path) -> Result<()> {
    ensure!(
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("glb")),
        "the name must end in .glb"
    );
    let folder = path.parent().unwrap_or(exports);
    ensure!(
        folder == exports || folder.is_dir(),
        "there is no folder {}",
        folder.display()
    );
    Ok(())
}

impl Export {
    pub fn new(services: &Services, kind: Arc<Kind>, individual: Individual, month: f32) -> Self {
        let text = services
            .data
            .exports()
            .join(id_from(&kind.about.name) + ".glb")
            .to_string_lossy()
            .into_owned();
        Self {
            kind,
            individual,
            month,
            level: 0,
            path: PathField {
                text,
                ..Default::default()
            },
            replacing: None,
            writing: Task::default(),
        }
    }

    /// Returns whether it is over.
    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services) -> bool {
        match self.writing.take() {
            Some(Ok(account)) => {
                services.tell(account);
                return true;
            }
            Some(Err(error)) => services.report(&error),
            None => {}
        }
        dialog::modal(ui, "Export as glTF", |ui| {
            ui.set_width(520.0);
            let month = MONTHS[(self.month as usize).clamp(1, 12) - 1];
            ui.label(format!(
                "This plant as it is shown: {:.1} years old, in {month}. Textures and wind weights are in the file.",
                self.individual.age
            ));
            ui.horizontal(|ui| {
                for (level, name) in ["Finest", "Middle", "Coarsest", "All three"]
                    .into_iter()
                    .enumerate()
                {
                    ui.selectable_value(&mut self.level, level, name);
                }
            });
            let (is_entered, path) = (
                self.path.show(ui, true),
                services.data.exports().join(self.path.path()),
            );
            let is_replacing = self.replacing.as_ref() == Some(&path);
            if is_replacing {
                ui.colored_label(theme::WARNING, "There is already a file of that name.");
            }
            let [export, cancel] = dialog::answers(
                ui,
                if is_replacing {
                    "Replace it"
                } else {
                    "Write the file"
                },
            );
            if (export || is_entered) && path.exists() && !is_replacing {
                self.replacing = Some(path);
            } else if (export || is_entered) && !self.writing.is_running() {
                let (kind, individual, month) = (self.kind.clone(), self.individual, self.month);
                let levels = if self.level == LEVELS {
                    0..LEVELS
                } else {
                    self.level..self.level + 1
                };
                let exports = services.data.exports();
                self.writing.start(move || {
                    check_destination(&path, &exports)?;
                    let exported = gltf::export(&kind, individual, month, levels)?;
                    output::write(&path, exported.bytes)?;
                    let is_thinned = exported.is_thinned || paint::is_thinned(&kind);
                    let remark = if is_thinned {
                        ". The plant was thinned to the budget."
                    } else {
                        ""
                    };
                    Ok(format!("Wrote {}{remark}", path.display()))
                });
            }
            cancel
        })
    }
}
