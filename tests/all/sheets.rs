//! Walks through every sheet, tab and dialog by keys alone, in a window of 1280 by 720 at the
//! largest interface scale, where there is least room.

use crate::mishaps::in_a_meadow;
use crate::player::Player;
use crate::potting_bench::stock_the_bench;
use crate::support::Sandbox;
use egui::{Event, ImeEvent, Key, Rect};
use std::collections::BTreeSet;
use wildseed::game::news::{Heard, News};
use winit::keyboard::KeyCode::*;

/// Only a list of species is longer, and that is not gone through to its end.
const MOST_STOPS: usize = 90;
/// The walking keys do what a pointer does on the first two, and a list on the third.
const POINTER_SURFACES: [&str; 3] = ["World map", "Viewfinder", "Preview"];

impl Player {
    fn screen_rect(&self) -> Rect {
        self.app.context.viewport_rect().expand(1.0)
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str) {
        self.tab_to(label);
        self.press(Key::Enter);
    }

    /// Presses Tab until the focus is on a widget whose label begins so.
    #[track_caller]
    pub fn tab_to(&mut self, label: &str) {
        self.find(label);
        for _ in 0..3 * MOST_STOPS {
            if self
                .focused()
                .is_some_and(|(_, text, _)| text.starts_with(label))
            {
                return;
            }
            self.press(Key::Tab);
        }
        panic!("Tab never comes to `{label}`");
    }

    /// What is wrong with what is shown: Tab must come to every control and bring it into view,
    /// and nothing may stand out at a side.
    pub fn faults(&mut self) -> Vec<String> {
        self.settle();
        let mut faults = Vec::new();
        let screen = self.screen_rect();
        for (text, rect) in self.texts() {
            if rect.left() < screen.left() || rect.right() > screen.right() {
                faults.push(format!("`{text}` stands out, at {rect:?}"));
            }
        }
        let mut unreached: BTreeSet<_> =
            self.controls().into_iter().map(|(text, _)| text).collect();
        unreached.retain(|text| !POINTER_SURFACES.contains(&text.as_str()));
        let mut stops = Vec::new();
        while stops.len() < MOST_STOPS {
            self.press(Key::Tab);
            if !self.shows_the_focus() {
                // It may still be scrolling.
                self.settle();
            }
            let Some((id, text, rect)) = self.focused() else {
                stops.push(None);
                continue;
            };
            if stops.contains(&Some(id)) {
                faults.extend(
                    unreached
                        .iter()
                        .map(|text| format!("Tab never comes to `{text}`")),
                );
                break;
            }
            stops.push(Some(id));
            if !screen.contains(rect.center()) || !self.shows_the_focus() {
                faults.push(format!("`{text}` has the focus out of sight, at {rect:?}"));
            }
            unreached.remove(&text);
        }
        faults
    }

    fn shows_the_focus(&self) -> bool {
        let context = &self.app.context;
        let focused = context.memory(|memory| memory.focused());
        let widget = focused.and_then(|id| context.read_response(id));
        widget.is_some_and(|widget| widget.interact_rect.is_positive())
    }
}

/// Gathers the faults of many sheets, to tell them all at once.
struct Tour {
    player: Player,
    faults: Vec<String>,
}

impl Tour {
    fn of(player: Player) -> Self {
        let faults = Vec::new();
        Self { player, faults }
    }

    fn check(&mut self, name: &str) {
        let faults = self.player.faults().into_iter();
        self.faults
            .extend(faults.map(|fault| format!("{name}: {fault}")));
    }

    /// Chooses each in turn, and checks what it brings up.
    #[track_caller]
    fn visit(&mut self, labels: &[&str]) {
        for label in labels {
            self.player.choose(label);
            self.check(label);
        }
    }

    /// The same for things that Esc closes.
    #[track_caller]
    fn peek(&mut self, labels: &[&str]) {
        for label in labels {
            self.visit(&[label]);
            self.player.tap(Escape);
        }
    }

    fn end(self) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
    }
}

fn assert_a_call_has_a_caption(player: &mut Player) {
    let animals = player.game().world().animals();
    let owl = animals.iter().find(|kind| kind.id == "tawny-owl").unwrap();
    let hoot = News::Call(Heard {
        id: owl.id.clone(),
        name: owl.about.name.clone(),
        call: owl.call.clone(),
        loudness: 0.1,
        pan: -0.8,
        is_behind: false,
    });
    for has_captions in [false, true] {
        player.app.services.settings.captions = has_captions;
        player.game_mut().news.push(hoot.clone());
        player.settle();
        assert_eq!(
            player.sees("Tawny owl hoots, far to the left"),
            has_captions
        );
    }
}

pub fn at_the_largest_scale() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", "interface_scale = 2");
    sandbox
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_sheets_of_a_world_and_the_menu_fit_and_work_by_keys() {
    let sandbox = at_the_largest_scale();
    let mut tour = Tour::of(in_a_meadow(&sandbox).0);
    tour.player.game_mut().journal.is_creative = true;
    stock_the_bench(&mut tour.player.game_mut().journal);
    assert_a_call_has_a_caption(&mut tour.player);
    tour.player.tap(KeyB);
    tour.player.choose("Common poppy");
    tour.player.tap(KeyT);
    tour.visit(&["Raise a Tray"]);
    tour.peek(&["Seedling 1", "Name"]);
    let sheets: [(_, &[&str]); 9] = [
        (F1, &[]),
        (KeyL, &[]),
        (KeyN, &[]),
        (KeyB, &[]),
        (KeyT, &[]),
        (KeyJ, &["Commissions", "Villages", "Scars"]),
        (KeyM, &["Forest", "Soil", "Export"]),
        (KeyP, &[]),
        (Escape, &["Settings", "Comfort", "Sound", "Keys"]),
    ];
    for (key, tabs) in sheets {
        while tour.player.app.screen().name() != "Playing" {
            tour.player.tap(Escape);
        }
        tour.player.tap(key);
        tour.check(&format!("{key:?}"));
        tour.visit(tabs);
    }
    tour.player.tap(Escape);
    tour.peek(&["Chronicle"]);
    tour.player.tap(KeyR);
    tour.check("Rest");
    tour.player.choose("10 years");
    tour.player.until_screen("Report");
    tour.check("Report");
    tour.player.tap(Escape);
    tour.player.tap(Escape);
    tour.visit(&["Start Menu"]);
    tour.peek(&["New World"]);
    tour.visit(&["Load", "Delete"]);
    tour.end();
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_herbarium_and_the_editor_fit_and_work_by_keys_and_take_any_script() {
    let sandbox = at_the_largest_scale();
    let mut tour = Tour::of(Player::in_herbarium(&sandbox));
    tour.player.settle();
    tour.player.type_text("hazel");
    tour.check("Herbarium");
    tour.peek(&["Import"]);
    tour.visit(&["Hazel", "Sports and colours"]);
    tour.peek(&["Export"]);
    tour.visit(&["Edit", "Every field", "Habitat", "Trial plot"]);
    tour.peek(&[
        "Start from",
        "Cross",
        "Mutate",
        "Picture",
        "Export",
        "Save As",
    ]);

    // A drop-down closes on a choice, and gives the focus back.
    tour.player.choose("Level of detail");
    tour.player.choose("Impostor");
    assert!(!egui::Popup::is_any_open(&tour.player.app.context));
    assert_eq!(tour.player.focused().unwrap().1, "Level of detail");

    tour.player.choose("Save As");
    tour.player.ctrl(Key::A);
    let name = "桜の木";
    tour.player
        .frame(vec![Event::Ime(ImeEvent::Commit(name.to_owned()))]);
    tour.player.press(Key::Enter);
    assert!(sandbox.read("species/桜の木.toml").contains(name));
    let font = egui::FontId::proportional(18.0);
    let context = &tour.player.app.context;
    assert!(context.fonts_mut(|fonts| fonts.has_glyphs(&font, name)));
    tour.end();
}
