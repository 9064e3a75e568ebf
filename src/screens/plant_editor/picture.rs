//! The dialog that takes a picture for the leaves, for the bark, or to stand behind the plant.

use super::document::Document;
use super::reference::Reference;
use crate::botany::picture::{Picture, photo};
use crate::botany::species::Species;
use crate::panels::transfer::{DIALOG_WIDTH, PathField, Purpose, show_other_way};
use crate::task::Task;
use crate::text_file::id_from;
use crate::ui::keyboard::Help;
use crate::ui::{dialog, theme};
use anyhow::Result;
use image::RgbaImage;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy)]
enum Use {
    Leaf,
    Bark,
    Reference,
}

const USES: [(Use, &str, &str); 3] = [
    (
        Use::Leaf,
        "As Its Leaf",
        "One leaf, with its stalk at the bottom. A plain background is cut away",
    ),
    (
        Use::Bark,
        "As Its Bark",
        "It is repeated around and along the stems",
    ),
    (
        Use::Reference,
        "Behind the Plant",
        "To shape it by. It is not saved",
    ),
];

enum Loaded {
    Leaf(Picture),
    Bark(Picture),
    Reference(RgbaImage),
}

#[derive(Default)]
pub struct PictureDialog {
    source: PathField,
    loading: Task<Result<Loaded>>,
    problem: Option<String>,
}

impl PictureDialog {
    pub fn of(path: &Path) -> Self {
        Self {
            source: PathField::new(path),
            ..Self::default()
        }
    }

    /// Returns whether it is over.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        document: &mut Document,
        reference: &mut Option<Reference>,
        takes_drops: bool,
    ) -> bool {
        let loaded = match self.loading.take() {
            Some(Ok(loaded)) => loaded,
            failed => {
                if let Some(Err(error)) = failed {
                    self.problem = Some(format!("{error:#}"));
                }
                return dialog::modal(ui, "Use a picture", |ui| self.form(ui, takes_drops));
            }
        };
        let path = self.source.path();
        let name = id_from(&path.file_stem().unwrap_or_default().to_string_lossy()) + ".png";
        let mut species = Species::clone(document.now());
        match loaded {
            Loaded::Leaf(picture) => {
                species.leaf.image = name;
                species.leaf.width = picture.width as f32 / picture.height as f32;
                species.pictures.leaf = Some(Arc::new(picture));
                species.hold_to_ranges();
            }
            Loaded::Bark(picture) => {
                species.bark.image = name;
                species.pictures.bark = Some(Arc::new(picture));
            }
            Loaded::Reference(picture) => *reference = Some(Reference::new(ui.ctx(), &picture)),
        }
        document.history_mut().change(species);
        true
    }

    /// Returns whether the player has cancelled.
    fn form(&mut self, ui: &mut egui::Ui, takes_drops: bool) -> bool {
        ui.set_width(DIALOG_WIDTH);
        ui.label("A PNG or a JPEG.");
        show_other_way(ui, takes_drops);
        self.source.show(ui, Purpose::OpenPicture);
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::WARNING, problem);
        }
        ui.add_space(6.0);
        let can_load = !self.loading.is_running() && self.source.path() != Path::new("");
        let buttons = |ui: &mut egui::Ui| {
            for (wanted, caption, help) in USES {
                let button = ui.add_enabled(can_load, theme::main_button(caption));
                if button.help(help).clicked() {
                    let path = self.source.path();
                    self.loading.start(move || load(&path, wanted));
                }
            }
            ui.button("Cancel").clicked()
        };
        ui.horizontal(buttons).inner
    }
}

fn load(path: &Path, wanted: Use) -> Result<Loaded> {
    let photo = photo::open(path)?;
    Ok(match wanted {
        Use::Leaf => Loaded::Leaf(photo::leaf(photo)?),
        Use::Bark => Loaded::Bark(photo::bark(&photo)?),
        Use::Reference => Loaded::Reference(photo),
    })
}
