//! Drives the whole game with the key, mouse and pointer events that a window sends, and finds
//! widgets by label.
//!
//! `App` runs its own egui context, so kittest's `Harness` cannot. Each frame's accessibility tree
//! goes to a kittest [`State`] instead, which answers the same queries.

use crate::support::{Sandbox, WILDS};
use egui::accesskit::Action;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::{By, NodeT, Queryable, State, by};
use egui_kittest::{EventQueue, Node};
use std::time::Duration;
use wildseed::app::input::Input;
use wildseed::app::{App, Screen};
use wildseed::game::Game;
use wildseed::game::places::Place;
use wildseed::game::snapshot::Snapshot;
use wildseed::land::Seed;
use wildseed::quality::GpuClass;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::screens::herbarium::Herbarium;
use wildseed::screens::loading::Loading;
use wildseed::services::Services;
use wildseed::store::saves::Save;
use wildseed::store::settings::Settings;
use wildseed::world::World;
use winit::keyboard::KeyCode;

/// How far a frame advances the game.
const FRAME_PLAY_S: f64 = 0.1;
/// How far a frame advances the wall clock, which times autosaves and notices.
const FRAME_WALL_S: f64 = 0.5;
/// egui takes this many frames to answer an event and lay out what comes of it.
const SETTLING_FRAMES: u32 = 3;
/// Only a hang takes this many frames.
const MOST_FRAMES: u32 = 25_000;
/// Leaves the cores to the workers between frames: more for each frame waited, up to a limit.
const PAUSE_PER_FRAME: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

pub struct Player {
    pub app: App,
    pub input: Input,
    pub window_size: egui::Vec2,
    /// The accessibility tree of the last frame.
    tree: Option<State>,
    /// Where a kittest [`Node`] leaves the events of what is done to it.
    node_events: EventQueue,
    wall_clock_s: f64,
}

/// Starting, and letting time pass.
impl Player {
    pub fn start<S: Into<Screen>>(sandbox: &Sandbox, screen: impl FnOnce(&Services) -> S) -> Self {
        let data = sandbox.data();
        let defaults = Settings::for_adapter(GpuClass::Software);
        let (settings, problem) = defaults.load(&data);
        assert!(problem.is_none(), "{problem:?}");
        let services = Services::new(&Gpu::headless().unwrap(), CANVAS_FORMAT, data, settings);
        let screen = screen(&services);
        let app = App::new(services, screen);
        app.context.enable_accesskit();
        Self {
            app,
            input: Input::default(),
            window_size: vec2(1280.0, 720.0),
            tree: None,
            node_events: EventQueue::default(),
            wall_clock_s: 0.0,
        }
    }

    pub fn in_herbarium(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, Herbarium::new)
    }

    /// Playing, in a saved world.
    pub fn opening(sandbox: &Sandbox, save: &Save) -> Self {
        // Another test may be starting a process, which holds a copy of the lock for a moment.
        let mut player = Self::start(sandbox, |_| {
            std::iter::repeat_with(|| Loading::saved(save.clone()))
                .find_map(Result::ok)
                .unwrap()
        });
        player.until_screen("Playing");
        player
    }

    pub fn game(&self) -> &Game {
        &self.app.services.open.as_ref().unwrap().game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.app.services.open.as_mut().unwrap().game
    }

    /// Returns whether the game goes on.
    pub fn frame(&mut self, events: Vec<Event>) -> bool {
        self.wall_clock_s += FRAME_WALL_S;
        let size = self.window_size / self.app.context.zoom_factor();
        let raw_input = egui::RawInput {
            events,
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(self.wall_clock_s),
            ..Default::default()
        };
        let intents = self.input.take(&self.app.services.settings.keys);
        let Some(output) = self.app.update(raw_input, &intents, FRAME_PLAY_S) else {
            return false;
        };
        // egui sends the whole tree in every frame.
        self.tree = output.accesskit_update.map(State::new);
        self.app.services.renderer.gpu.finish().unwrap();
        true
    }

    pub fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            assert!(self.frame(Vec::new()));
        }
    }

    /// Runs frames until the interface has settled and the condition holds.
    #[track_caller]
    pub fn until(&mut self, condition: impl Fn(&Self) -> bool) {
        for frames in 1..=MOST_FRAMES {
            assert!(self.frame(Vec::new()), "the game has ended");
            if frames >= SETTLING_FRAMES && condition(self) {
                return;
            }
            std::thread::sleep((PAUSE_PER_FRAME * frames).min(LONGEST_PAUSE));
        }
        panic!("it never happened; the screen says {:?}", self.texts());
    }

    #[track_caller]
    pub fn settle(&mut self) {
        self.until(|_| true);
    }

    #[track_caller]
    pub fn until_screen(&mut self, name: &str) {
        self.until(|player| player.app.screen().name() == name);
    }
}

/// Reading the screen.
impl Player {
    /// The widgets that pass the filter, in the order in which they were laid out.
    fn widgets<'a>(&'a self, filter: By<'a>) -> Vec<Node<'a>> {
        let tree = self.tree.as_ref().expect("a frame has been run");
        let pixels_per_point = self.app.context.pixels_per_point();
        let root = Node::new(tree.root(), &self.node_events, pixels_per_point);
        root.query_all(filter).collect()
    }

    /// All that the screen says, and where.
    pub fn texts(&self) -> Vec<(String, Rect)> {
        let is_placed = by().predicate(|node| node.raw_bounds().is_some());
        let text_and_rect = |widget: Node| {
            let label = widget.accesskit_node().label();
            Some((label.or_else(|| widget.value())?, widget.rect()))
        };
        let widgets = self.widgets(is_placed).into_iter();
        widgets.filter_map(text_and_rect).collect()
    }

    /// The labels of all that can be clicked, and where.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        let context = &self.app.context;
        let is_control = by().predicate(|node| {
            node.data().supports_action(Action::Click)
                && !node.is_disabled()
                && node.raw_bounds().is_some()
        });
        // What lies under a dialog is out of reach.
        let dialog = context.memory(|memory| memory.top_modal_layer());
        let in_dialog: Option<Vec<Rect>> = dialog.map(|layer| {
            context.viewport(|viewport| {
                let widgets = viewport.prev_pass.widgets.get_layer(layer);
                widgets.map(|widget| widget.rect).collect()
            })
        });
        let is_in_reach = |rect: &Rect| {
            let is_it = |other: &Rect| other.center().distance(rect.center()) < 0.5;
            in_dialog.as_ref().is_none_or(|all| all.iter().any(is_it))
        };
        let controls = self.widgets(is_control).into_iter();
        controls
            .filter_map(|widget| Some((widget.accesskit_node().label()?, widget.rect())))
            .filter(|(_, rect)| is_in_reach(rect))
            .collect()
    }

    /// The widget that has the keyboard's focus, with its label and its place.
    pub fn focused(&self) -> Option<(egui::Id, String, Rect)> {
        let id = self.app.context.memory(|memory| memory.focused())?;
        let widgets = self.widgets(by().predicate(|node| node.is_focused()));
        let widget = widgets.first()?;
        Some((
            id,
            widget.accesskit_node().label().unwrap_or_default(),
            widget.rect(),
        ))
    }

    pub fn sees_widget(&self, filter: By<'_>) -> bool {
        !self.widgets(filter).is_empty()
    }

    /// Whether any label has these words in it.
    pub fn sees(&self, words: &str) -> bool {
        self.sees_widget(by().label_contains(words))
    }

    /// Whether any widget has just this label.
    pub fn sees_label(&self, label: &str) -> bool {
        self.sees_widget(by().label(label))
    }

    /// Waits for a widget that passes the filter, and returns where the first is.
    #[track_caller]
    pub fn find_widget(&mut self, filter: By<'_>) -> Rect {
        self.until(|player| player.sees_widget(filter.clone()));
        self.widgets(filter)[0].rect()
    }

    /// Waits for a label with these words in it.
    #[track_caller]
    pub fn find(&mut self, words: &str) -> Rect {
        self.find_widget(by().label_contains(words))
    }

    /// Waits for a widget with just this label.
    #[track_caller]
    pub fn find_label(&mut self, label: &str) -> Rect {
        self.find_widget(by().label(label))
    }

    /// The first widget that passes the filter and is in one row with a caption.
    #[track_caller]
    pub fn beside(&self, caption: Rect, filter: By<'_>) -> Rect {
        self.widgets(filter)
            .iter()
            .map(Node::rect)
            .find(|rect| rect.y_range().contains(caption.center().y))
            .expect("the caption has such a widget in its row")
    }
}

/// The pointer and the keys.
impl Player {
    /// Gives each event a frame of its own.
    fn send(&mut self, events: Vec<Event>) {
        for event in events {
            self.frame(vec![event]);
        }
        self.settle();
    }

    /// Presses the button at the first point, and lets it go at the last.
    pub fn drag(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut events = vec![Event::PointerMoved(path[0]), button(path[0], true)];
        events.extend(path[1..].iter().copied().map(Event::PointerMoved));
        events.push(button(path[path.len() - 1], false));
        self.send(events);
    }

    /// Waits for a widget that passes the filter, and clicks the first.
    #[track_caller]
    pub fn click_widget(&mut self, filter: By<'_>) {
        self.until(|player| player.sees_widget(filter.clone()));
        self.widgets(filter)[0].click();
        let events = std::mem::take(&mut *self.node_events.lock());
        self.send(events);
    }

    /// A heading or a caption with the same words is passed over.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let clickable = by().predicate(|node| node.data().supports_action(Action::Click));
        self.click_widget(clickable.label(label));
    }

    /// The game and the interface both get the key, as they do from a window.
    pub fn tap(&mut self, code: KeyCode) {
        let name = format!("{code:?}");
        let key = Key::from_name(name.trim_start_matches("Key")).unwrap();
        self.input.key(code, true);
        self.input.key(code, false);
        self.press_and_release(key, Modifiers::NONE);
    }

    /// For the interface alone.
    pub fn press(&mut self, key: Key) {
        self.press_and_release(key, Modifiers::NONE);
    }

    /// Presses a key with Ctrl, or with Command on a Mac.
    pub fn ctrl(&mut self, key: Key) {
        self.press_and_release(key, Modifiers::COMMAND);
    }

    fn press_and_release(&mut self, key: Key, modifiers: Modifiers) {
        let event = |pressed| Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers,
        };
        self.frame(vec![event(true), event(false)]);
        self.settle();
    }

    pub fn hold(&mut self, code: KeyCode, frames: u32) {
        self.input.key(code, true);
        self.wait(frames);
        self.input.key(code, false);
    }

    pub fn type_text(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.to_owned())]);
    }
}

/// The default world, with a player who has just come to a place in it.
pub fn snapshot_at(place: Place) -> Snapshot {
    Snapshot {
        camera: place.camera(&WILDS),
        ..Snapshot::new(World::new(Seed::default(), WILDS.clone()))
    }
}

pub fn write_save(sandbox: &Sandbox, name: &str, snapshot: &Snapshot) {
    let save = Save::fresh(&sandbox.data(), name).unwrap();
    save.claim().unwrap().write(snapshot, None).unwrap();
}
