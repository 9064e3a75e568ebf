//! The cards for picking a plant: any from the library, or one of six offspring.

use crate::botany::Kind;
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::services::Services;
use crate::store::library::Entry;
use crate::ui::dialog;
use crate::ui::theme;
use egui::{Sense, vec2};
use std::sync::Arc;

const OFFSPRING: u64 = 6;

pub enum Choosing {
    /// A plant to start from, or with `to_cross` a mate.
    Plant { to_cross: bool, search: String },
    Offspring {
        mate: Option<Arc<Kind>>,
        round: Dice,
        brood: Vec<Arc<Kind>>,
    },
}

pub enum Choice {
    Open,
    Cancelled,
    Mutant(Box<Species>),
    /// A cross or a fresh start, which must not take the place of the species that was opened.
    NewSpecies(Box<Species>),
}

/// The library, without the species that are still silhouettes in the open world.
fn known_kinds(services: &Services) -> Vec<Arc<Kind>> {
    let is_known = |entry: &&Entry| {
        entry.path.is_some()
            || services
                .open
                .as_ref()
                .is_none_or(|open| open.game.journal.knows(&entry.kind.id))
    };
    services
        .library
        .entries
        .iter()
        .filter(is_known)
        .map(|entry| entry.kind.clone())
        .collect()
}

/// Returns the one that was clicked.
fn gallery<'a>(
    ui: &mut egui::Ui,
    services: &mut Services,
    kinds: &'a [Arc<Kind>],
    side: f32,
    name: impl Fn(usize) -> String,
) -> Option<&'a Arc<Kind>> {
    let (screen, mut chosen) = (ui.ctx().content_rect().size(), None);
    let columns = if kinds.len() == OFFSPRING as usize && side > 150.0 {
        3
    } else {
        6
    };
    let side = side
        .min((screen.x - 140.0) / columns as f32 - 10.0)
        .max(30.0);
    let height =
        (screen.y - 230.0).clamp(60.0, (side + 34.0) * if columns == 3 { 2.0 } else { 3.2 });
    ui.set_width((side + 10.0) * columns as f32 + 8.0);
    let list = egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    list.show_rows(
        ui,
        side + 26.0,
        kinds.len().div_ceil(columns),
        |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for (index, kind) in kinds.iter().enumerate().skip(row * columns).take(columns)
                    {
                        let (rect, response) =
                            ui.allocate_exact_size(vec2(side, side + 26.0), Sense::click());
                        let frame = rect.with_max_y(rect.top() + side);
                        if let Some(portrait) = services.portraits.get(kind) {
                            egui::Image::new((portrait, frame.size())).paint_at(ui, frame);
                        }
                        theme::caption(ui.painter(), frame, &name(index), "");
                        let edge = if response.hovered() || response.has_focus() {
                            theme::ACCENT
                        } else {
                            theme::SHADED_PAPER
                        };
                        ui.painter()
                            .rect_stroke(rect, 3, (1.5, edge), egui::StrokeKind::Inside);
                        response.widget_info(|| {
                            egui::WidgetInfo::labeled(egui::Role::Button, true, name(index))
                        });
                        chosen = chosen.or(response.clicked().then_some(kind));
                    }
                });
            }
        },
    );
    chosen
}

impl Choosing {
    pub fn offspring(parent: &Species, mate: Option<Arc<Kind>>, round: Dice) -> Self {
        let child = |dice| {
            Kind::new(
                mate.as_ref()
                    .map_or_else(|| parent.mutated(dice), |mate| parent.crossed(mate, dice)),
            )
        };
        Self::Offspring {
            brood: (0..OFFSPRING)
                .map(|index| child(round.key(index)))
                .collect(),
            mate,
            round,
        }
    }

    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services, parent: &Kind) -> Choice {
        match self {
            Self::Plant { to_cross, search } => {
                let (chosen, cancelled) = dialog::modal(
                    ui,
                    if *to_cross {
                        "Cross it with"
                    } else {
                        "Start from"
                    },
                    |ui| {
                        ui.add(egui::TextEdit::singleline(search).hint_text("Search"));
                        let mut kinds = known_kinds(services);
                        kinds.retain(|kind| {
                            kind.about
                                .name
                                .to_lowercase()
                                .contains(&search.trim().to_lowercase())
                        });
                        let chosen = gallery(ui, services, &kinds, 140.0, |index| {
                            kinds[index].about.name.clone()
                        })
                        .cloned();
                        (chosen, ui.button("Cancel").clicked())
                    },
                );
                match chosen {
                    Some(mate) if *to_cross => {
                        *self = Self::offspring(parent, Some(mate), Dice(parent.shape_hash))
                    }
                    Some(start) => {
                        let mut species = Species {
                            id: parent.id.clone(),
                            ..Species::clone(&start)
                        };
                        (species.about.name, species.about.latin, species.about.notes) = (
                            parent.about.name.clone(),
                            parent.about.latin.clone(),
                            parent.about.notes.clone(),
                        );
                        return Choice::NewSpecies(Box::new(species));
                    }
                    None if cancelled => return Choice::Cancelled,
                    None => {}
                }
            }
            Self::Offspring { mate, round, brood } => {
                let choice = if mate.is_some() {
                    Choice::NewSpecies
                } else {
                    Choice::Mutant
                };
                let made = |kind: &Arc<Kind>| {
                    choice(Box::new(Species {
                        id: parent.id.clone(),
                        ..Species::clone(kind)
                    }))
                };
                let (chosen, [again, cancelled]) = dialog::modal(ui, "Pick one", |ui| {
                    let chosen = gallery(ui, services, brood, 205.0, |index| {
                        format!("Number {}", index + 1)
                    })
                    .map(made);
                    (chosen, dialog::answers(ui, "Six more"))
                });
                if again {
                    *self = Self::offspring(parent, mate.take(), round.key(OFFSPRING));
                } else if chosen.is_some() || cancelled {
                    return chosen.unwrap_or(Choice::Cancelled);
                }
            }
        }
        Choice::Open
    }
}
