//! The packets: finding one and taking it in hand, and naming, merging or throwing them away.

use crate::game::Game;
use crate::game::lineages::MAX_NAME_CHARS;
use crate::game::tools::Tool;
use crate::panels::picture;
use crate::screens::playing::overlay::small_print;
use crate::screens::playing::packet_card::PacketCard;
use crate::screens::playing::request::Request;
use crate::services::Services;
use crate::services::portraits::Portraits;
use crate::store::library::{Entry, Library};
use crate::ui::{lists, sheet, theme};
use egui::{Button, ComboBox, Label, TextEdit};
use std::cmp::Reverse;

const WIDTH: f32 = 780.0;
/// What a row keeps for Name and Discard.
const BUTTONS_WIDTH: f32 = 176.0;
const MERGE_WIDTH: f32 = 96.0;
const MERGE_LIST_WIDTH: f32 = 460.0;
const SEARCH_WIDTH: f32 = 200.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    #[default]
    Oldest,
    Newest,
    Name,
    Height,
    Fullest,
}

const ORDERS: [(Order, &str); 5] = [
    (Order::Oldest, "Oldest first"),
    (Order::Newest, "Newest first"),
    (Order::Name, "By name"),
    (Order::Height, "Tallest first"),
    (Order::Fullest, "Fullest first"),
];

/// What has been asked of a packet, by its index.
enum Deed {
    Take(usize),
    Discard(usize),
    Merge { from: usize, into: usize },
    Name(usize, String),
}

#[derive(Default)]
pub struct Satchel {
    search: String,
    order: Order,
    /// A packet, and its name while that is typed.
    naming: Option<(usize, String)>,
}

impl Satchel {
    pub fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub fn show(&mut self, ui: &egui::Ui, services: &mut Services) -> Request {
        let Some(game) = services.open.as_mut().map(|open| &mut open.game) else {
            return Request::Close;
        };
        let mut deed = None;
        let (conjured, closes) = sheet::show(ui, "Satchel", WIDTH, |ui| {
            let all = PacketCard::all(game);
            ui.horizontal(|ui| self.search_and_order(ui));
            if all.is_empty() {
                ui.label(theme::aside("It is empty. Any grown plant gives seed."));
            }
            for card in self.listed(&all) {
                let row = Row {
                    card,
                    all: &all,
                    is_held: card.index == game.journal.hands.packet,
                };
                deed = deed.take().or(ui
                    .horizontal(|ui| row.show(ui, &mut services.portraits, &mut self.naming))
                    .inner);
            }
            free_seed(ui, game, &services.library, &self.search)
        });
        let has_chosen = matches!(deed, Some(Deed::Take(_))) || conjured.is_some();
        if deed.is_some() {
            self.naming = None;
        }
        let journal = &mut game.journal;
        match deed {
            Some(Deed::Take(index)) => journal.hands.packet = index,
            Some(Deed::Discard(index)) => journal.discard(index),
            Some(Deed::Merge { from, into }) => journal.merge(from, into),
            Some(Deed::Name(index, name)) => journal.name_packet(index, &name),
            None => {}
        }
        if let Some(entry) = conjured {
            game.give_seed(&entry.kind);
        }
        if has_chosen {
            game.journal.hands.tool = Tool::Sow;
        }
        picture::work(services);
        Request::close_if(closes || has_chosen)
    }

    fn search_and_order(&mut self, ui: &mut egui::Ui) {
        let search = TextEdit::singleline(&mut self.search)
            .hint_text("Search")
            .desired_width(SEARCH_WIDTH);
        ui.add(search).accessible_name("Search");
        let shown = ORDERS[self.order as usize].1;
        let menu = |ui: &mut egui::Ui| {
            for (order, caption) in ORDERS {
                ui.selectable_value(&mut self.order, order, caption);
            }
        };
        let button = ComboBox::from_id_salt("order").selected_text(shown);
        lists::drop_down(ui, button, menu).accessible_name("Order");
    }

    fn listed<'a>(&self, all: &'a [PacketCard]) -> Vec<&'a PacketCard> {
        let is_wanted = |card: &&PacketCard| {
            [&card.title, &card.note]
                .iter()
                .any(|text| has_words(text, &self.search))
        };
        let mut cards: Vec<_> = all.iter().filter(is_wanted).collect();
        match self.order {
            Order::Oldest => {}
            Order::Newest => cards.reverse(),
            Order::Name => cards.sort_by_key(|card| card.title.to_lowercase()),
            Order::Height => cards
                .sort_by(|one, other| other.kind.about.height.total_cmp(&one.kind.about.height)),
            Order::Fullest => cards.sort_by_key(|card| Reverse(card.packet.seeds)),
        }
        cards
    }
}

fn has_words(text: &str, search: &str) -> bool {
    text.to_lowercase().contains(&search.trim().to_lowercase())
}

struct Row<'a> {
    card: &'a PacketCard,
    all: &'a [PacketCard],
    is_held: bool,
}

impl Row<'_> {
    fn show(
        &self,
        ui: &mut egui::Ui,
        portraits: &mut Portraits,
        naming: &mut Option<(usize, String)>,
    ) -> Option<Deed> {
        let index = self.card.index;
        self.card.show_picture(ui, portraits);
        let others = self.others_alike();
        let merge_width = match others.is_empty() {
            true => 0.0,
            false => MERGE_WIDTH + ui.spacing().item_spacing.x,
        };
        let words_width = ui.available_width() - BUTTONS_WIDTH - merge_width;
        // From left to right, since Tab follows the order in which widgets are laid out.
        let words = |ui: &mut egui::Ui| {
            ui.set_width(words_width);
            ui.spacing_mut().item_spacing.y = 2.0;
            let asked = match naming {
                Some((named, typed)) if *named == index => self.name_field(ui, typed),
                _ => self.take_button(ui, naming.is_none()),
            };
            ui.add(Label::new(small_print(&self.card.note)).truncate());
            asked
        };
        let asked = ui.vertical(words).inner;
        let merged = self.merge_menu(ui, &others);
        if ui.small_button("Name").clicked() {
            *naming = Some((index, self.card.packet.name.clone()));
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let discards = ui.small_button("Discard").clicked();
        asked
            .or(merged)
            .or(discards.then_some(Deed::Discard(index)))
    }

    fn take_button(&self, ui: &mut egui::Ui, may_focus: bool) -> Option<Deed> {
        let mut button = ui.add(Button::new(&self.card.title).selected(self.is_held).wrap());
        if self.is_held && may_focus {
            button = sheet::focus_first(button);
        }
        button.clicked().then_some(Deed::Take(self.card.index))
    }

    /// Esc leaves the name as it was.
    fn name_field(&self, ui: &mut egui::Ui, typed: &mut String) -> Option<Deed> {
        let field = TextEdit::singleline(typed)
            .hint_text(&self.card.title)
            .char_limit(MAX_NAME_CHARS);
        let field = ui.add(field).accessible_name("Packet name");
        if field.lost_focus() {
            let escapes = ui.input(|input| input.key_pressed(egui::Key::Escape));
            let name = if escapes {
                &self.card.packet.name
            } else {
                &*typed
            };
            return Some(Deed::Name(self.card.index, name.clone()));
        }
        sheet::focus_first(field);
        None
    }

    /// The packets that this one can be poured into.
    fn others_alike(&self) -> Vec<&PacketCard> {
        let is_alike = |other: &&PacketCard| {
            other.index != self.card.index && other.packet.can_merge_with(&self.card.packet)
        };
        self.all.iter().filter(is_alike).collect()
    }

    fn merge_menu(&self, ui: &mut egui::Ui, others: &[&PacketCard]) -> Option<Deed> {
        let from = self.card.index;
        if others.is_empty() {
            return None;
        }
        let mut chosen = None;
        let button = ComboBox::from_id_salt(("merge", from))
            .selected_text("Merge")
            .width(MERGE_WIDTH);
        let list = lists::drop_down(ui, button, |ui| {
            ui.set_max_width(MERGE_LIST_WIDTH);
            for other in others {
                let entry = Button::new(format!("Into {}: {}", other.title, other.note));
                if ui.add(entry.frame(false).truncate()).clicked() {
                    let into = other.index;
                    chosen = Some(Deed::Merge { from, into });
                }
            }
        });
        list.accessible_name("Merge");
        chosen
    }
}

/// Returns the species that the player wants seed of, among those whose seed is free.
fn free_seed<'a>(
    ui: &mut egui::Ui,
    game: &Game,
    library: &'a Library,
    search: &str,
) -> Option<&'a Entry> {
    let is_listed =
        |entry: &&Entry| game.has_seed_of(&entry.kind) && has_words(&entry.kind.about.name, search);
    let mut entries = library.entries.iter().filter(is_listed).peekable();
    entries.peek()?;
    let heading = if game.journal.is_creative {
        "Every species"
    } else {
        "Garden plants in your library"
    };
    ui.label(theme::title(heading, 20.0));
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for entry in entries {
            if ui.button(&entry.kind.about.name).clicked() {
                chosen = Some(entry);
            }
        }
    });
    chosen
}
