//! Shows the species with one of its sports, which changes nothing in it.

use crate::botany::Kind;
use crate::genetics::{Loci, Locus, Look};
use crate::ui::keyboard::Help;
use crate::ui::lists;
use std::sync::Arc;

const NO_SPORT: &str = "No sport";

pub struct SportPreview {
    sport: Option<Locus>,
    /// What [`Self::shown`] was made of.
    made_of: (Arc<Kind>, Option<Locus>),
    shown: Arc<Kind>,
}

impl SportPreview {
    pub fn new(kind: &Arc<Kind>) -> Self {
        Self {
            sport: None,
            made_of: (kind.clone(), None),
            shown: kind.clone(),
        }
    }

    pub fn shown(&self) -> &Arc<Kind> {
        &self.shown
    }

    pub fn follow(&mut self, kind: &Arc<Kind>) {
        if Arc::ptr_eq(&self.made_of.0, kind) && self.made_of.1 == self.sport {
            return;
        }
        self.sport.take_if(|sport| !Loci::of(kind).contains(*sport));
        self.made_of = (kind.clone(), self.sport);
        let with = |sport| Kind::new(Look::only(sport).given_to(kind));
        self.shown = self.sport.map_or_else(|| kind.clone(), with);
    }

    pub fn menu(&mut self, ui: &mut egui::Ui, kind: &Kind) {
        let caption = |sport: Option<Locus>| sport.map_or(NO_SPORT, |sport| sport.name());
        let button = egui::ComboBox::from_id_salt("sport").selected_text(caption(self.sport));
        lists::drop_down(ui, button, |ui| {
            for sport in [None].into_iter().chain(Loci::of(kind).iter().map(Some)) {
                ui.selectable_value(&mut self.sport, sport, caption(sport));
            }
        })
        .accessible_name("Sport")
        .help("See it with one of the sports that suit it");
    }
}
