//! Every species, as a grid of portraits and as a page each.

mod close_ups;
mod clue;
mod family;
mod filter;
mod leaf;
mod page;

use crate::game::journal::Journal;
use crate::intents::Intents;
use crate::panels::transfer::Import;
use crate::render::Renderer;
use crate::screens::Next;
use crate::services::Services;
use crate::services::portraits::Portraits;
use crate::store::drafts::{self, Edit, Slot};
use crate::store::keys::Action;
use crate::store::library::Entry;
use crate::ui::theme;
use anyhow::Context;
use egui::{Align, Layout, Rect, Sense, Stroke, vec2};
use filter::Filter;
use leaf::{Leaf, Source};
use page::Page;

const SMALLEST_CARD: f32 = 190.0;
const LABELS: f32 = 54.0;
const GAP: f32 = 10.0;
/// The height of one unsaved edit in their list, and how many are seen without scrolling.
const DRAFT_ROW: f32 = 42.0;
const DRAFT_ROWS: usize = 3;

#[derive(Default)]
pub struct Herbarium {
    filter: Filter,
    /// Beside those of the library.
    leaves: Vec<Leaf>,
    page: Option<Page>,
    import: Option<Import>,
    /// What the editor had not saved when the game ended.
    drafts: Vec<(Slot, Edit)>,
}

impl Herbarium {
    pub fn new(services: &Services) -> Self {
        let mut herbarium = Self {
            leaves: Leaf::of_the_world(services),
            ..Self::default()
        };
        herbarium.look_for_drafts(services);
        herbarium
    }

    pub fn look_for_drafts(&mut self, services: &Services) {
        self.drafts = drafts::left_over(&services.data, &services.library);
    }

    pub fn open_at(services: &Services, entry: Entry) -> Self {
        Self {
            page: Some(Page::new(services, Leaf::of(entry))),
            ..Self::default()
        }
    }

    pub fn has_page_open(&self) -> bool {
        self.page.is_some()
    }

    pub fn is_ready(&self) -> bool {
        self.page
            .as_ref()
            .is_none_or(|page| page.turntable.is_ready())
    }

    pub fn draw(&mut self, renderer: &mut Renderer) {
        self.page
            .iter_mut()
            .for_each(|page| page.turntable.draw(renderer));
    }

    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        services.watch_library(dt);
        if let Some(page) = &mut self.page {
            let next = page.update(ui, services, intents, dt);
            if !matches!(next, Next::Stay) {
                page.turntable.release(services);
            }
            if self.page.take_if(|_| matches!(next, Next::Back)).is_some() {
                self.leaves = Leaf::of_the_world(services);
            }
            return if self.page.is_none() {
                Next::Stay
            } else {
                next
            };
        }
        let by_key =
            services.open.is_some() && intents.asks(Action::Herbarium) && !ui.text_edit_focused();
        let escapes =
            (intents.escape || by_key) && self.import.is_none() && !egui::Popup::is_any_open(ui);
        let mut next = egui::Panel::top("herbarium")
            .frame(theme::page(16))
            .show(ui, |ui| self.heading(ui, services))
            .inner;
        self.import.take_if(|import| import.show(ui, services));
        let chosen = egui::CentralPanel::no_frame()
            .frame(theme::page(16))
            .show(ui, |ui| self.grid(ui, services))
            .inner;
        self.page = chosen.map(|leaf| Page::new(services, leaf));
        if escapes {
            next = Next::Back;
        }
        next
    }

    fn heading(&mut self, ui: &mut egui::Ui, services: &mut Services) -> Next {
        let mut next = Next::Stay;
        ui.horizontal(|ui| {
            ui.set_height(36.0);
            if ui.button("Back").clicked() {
                next = Next::Back;
            }
            ui.label(theme::title("Herbarium", 30.0));
            if let Some(game) = services
                .open
                .as_ref()
                .map(|open| &open.game)
                .filter(|_| ui.available_width() > 620.0)
            {
                let all = &game.world().wilds().species;
                let complete = all
                    .iter()
                    .filter(|kind| game.journal.has_completed(kind))
                    .count();
                ui.label(theme::aside(format!(
                    "{} of {} pressed, {complete} complete",
                    game.journal.found.len(),
                    all.len()
                )));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui
                    .add(theme::main_button("New"))
                    .on_hover_text("Make a species of your own")
                    .clicked()
                {
                    next = Next::Editor(Entry::blank());
                }
                if ui.button("Import").clicked() {
                    self.import = Some(Import::default());
                }
                if ui.button("Open Species Folder").clicked() {
                    let folder = services.data.species();
                    let opened = std::fs::create_dir_all(&folder)
                        .map_err(Into::into)
                        .and_then(|()| opener::open(&folder).map_err(anyhow::Error::from));
                    if let Err(error) =
                        opened.with_context(|| format!("cannot open {}", folder.display()))
                    {
                        services.report(&error);
                    }
                }
            });
        });
        ui.horizontal_wrapped(|ui| self.filter.show(ui, services.open.is_some()));
        next = self.offer_drafts(ui, services).unwrap_or(next);
        crate::panels::library::problems(ui, services);
        next
    }

    /// Returns the editor, if the player goes on with one.
    fn offer_drafts(&mut self, ui: &mut egui::Ui, services: &Services) -> Option<Next> {
        if self.drafts.is_empty() {
            return None;
        }
        let mut answer = None;
        let height = DRAFT_ROW * self.drafts.len().min(DRAFT_ROWS) as f32;
        let list = egui::ScrollArea::vertical()
            .id_salt("drafts")
            .max_height(height)
            .min_scrolled_height(height);
        list.show(ui, |ui| {
            for (row, (_, edit)) in self.drafts.iter().enumerate() {
                ui.horizontal(|ui| {
                    let goes_on = ui.add(theme::main_button("Go on with them")).clicked();
                    if ui.button("Discard them").clicked() || goes_on {
                        answer = Some((row, goes_on));
                    }
                    ui.label(format!(
                        "Your changes to {:.60} were not saved.",
                        edit.species.about.name
                    ));
                });
            }
        });
        let (row, goes_on) = answer?;
        let (slot, edit) = self.drafts.remove(row);
        if !goes_on {
            slot.forget();
        }
        goes_on.then(|| Next::Draft(slot, edit.into()))
    }

    fn grid(&self, ui: &mut egui::Ui, services: &mut Services) -> Option<Leaf> {
        let journal = services.open.as_ref().map(|open| &open.game.journal);
        let is_found = |leaf: &Leaf| {
            matches!(leaf.source, Source::Variety(_))
                || journal.is_some_and(|journal| journal.found.contains(&leaf.entry.kind.id))
        };
        let leaves = self
            .leaves
            .iter()
            .cloned()
            .chain(services.library.entries.iter().cloned().map(Leaf::of));
        let mut entries: Vec<_> = leaves
            .filter(|leaf| {
                self.filter
                    .lets_through(leaf, is_found(leaf), leaf.is_named(journal))
            })
            .collect();
        // The player's own come first, then what they have found, then like with like.
        entries.sort_by_key(|leaf| {
            (
                !leaf.is_players(),
                !is_found(leaf),
                leaf.entry.kind.about.form as u8,
            )
        });
        if entries.is_empty() {
            ui.label(theme::aside("No species is like that."));
        }
        let width = ui.available_width() - 16.0 + GAP;
        let columns = ((width / (SMALLEST_CARD + GAP)) as usize).max(1);
        let (side, mut chosen) = ((width / columns as f32 - GAP).max(16.0), None);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            side + LABELS,
            entries.len().div_ceil(columns),
            |ui, rows| {
                for row in entries.chunks(columns).skip(rows.start).take(rows.len()) {
                    ui.horizontal(|ui| {
                        for leaf in row {
                            let card = card(ui, leaf, journal, side, &mut services.portraits);
                            if card.gained_focus() {
                                // The next row must be laid out before the keys can reach it.
                                ui.scroll_to_rect(card.rect.expand(GAP * 3.0), None);
                            }
                            if card.clicked() {
                                chosen = Some(leaf.clone());
                            }
                        }
                    });
                }
            },
        );
        services.portraits.work(
            &mut services.renderer,
            &mut services.interface,
            ((side * ui.pixels_per_point()) as u32).clamp(128, 512),
        );
        chosen
    }
}

fn card(
    ui: &mut egui::Ui,
    leaf: &Leaf,
    journal: Option<&Journal>,
    side: f32,
    portraits: &mut Portraits,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + LABELS), Sense::click());
    let (kind, is_hidden) = (&leaf.entry.kind, leaf.is_hidden(journal));
    let (about, painter) = (
        &kind.about,
        ui.painter().with_clip_rect(rect.intersect(ui.clip_rect())),
    );
    let frame = Rect::from_min_size(rect.min, vec2(side, side));
    if let Some(portrait) = portraits.get_as(kind, is_hidden) {
        egui::Image::new((portrait, frame.size())).paint_at(ui, frame);
    }
    let name = if leaf.is_named(journal) {
        about.name.as_str()
    } else {
        clue::kind_of(kind)
    };
    let note = if is_hidden {
        clue::habitat(kind)
    } else {
        about.latin.clone()
    };
    theme::caption(&painter, frame, name, &note);
    let state = match (leaf.source, journal) {
        (Source::Variety(_), _) => "your variety",
        (_, Some(journal)) if journal.has_completed(kind) => "complete",
        (_, Some(journal)) if journal.found.contains(&kind.id) => "pressed",
        _ if leaf.is_players() => "yours",
        _ => "",
    };
    painter.text(
        rect.left_top() + vec2(8.0, 6.0),
        egui::Align2::LEFT_TOP,
        state,
        theme::italic(15.0),
        theme::ACCENT,
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    let edge = if response.hovered() || response.has_focus() {
        Stroke::new(1.5, theme::ACCENT)
    } else {
        Stroke::new(1.0, theme::SHADED_PAPER)
    };
    painter.rect_stroke(rect, 3, edge, egui::StrokeKind::Inside);
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    if about.notes.is_empty() || is_hidden {
        response
    } else {
        response.on_hover_text(about.notes.replace('\n', " "))
    }
}
