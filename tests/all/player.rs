//! Drives the whole game with the key, mouse and pointer events that a window sends, and finds widgets by what they say.

use crate::support::Sandbox;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use wildseed::app::App;
use wildseed::app::Screen;
use wildseed::app::input::Input;
use wildseed::game::Game;
use wildseed::render::gpu::{CANVAS_FORMAT, Gpu};
use wildseed::screens::herbarium::Herbarium;
use wildseed::services::Services;
use wildseed::store::DataDir;
use wildseed::store::settings::Settings;
use winit::keyboard::KeyCode;

pub struct Player {
    pub app: App,
    pub input: Input,
    pub widgets: Vec<(String, Rect)>,
    pub window: egui::Vec2,
    time: f64,
}

impl Player {
    pub fn start<S: Into<Screen>>(sandbox: &Sandbox, screen: impl FnOnce(&Services) -> S) -> Self {
        let data = DataDir(sandbox.0.path().to_owned());
        let settings = Settings::for_adapter(GpuClass::Software)
            .load(&data)
            .unwrap();
        let services = Services::new(&Gpu::headless().unwrap(), CANVAS_FORMAT, data, settings);
        let screen = screen(&services);
        let app = App::new(services, screen);
        app.context.enable_accesskit();
        Self {
            app,
            input: Input::default(),
            widgets: Vec::new(),
            window: vec2(1280.0, 720.0),
            time: 0.0,
        }
    }

    pub fn in_herbarium(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, Herbarium::new)
    }

    pub fn game(&self) -> &Game {
        &self.app.services.open.as_ref().unwrap().game
    }

    /// A tenth of a second of play, and half a second by the wall clock. Returns whether the game goes on.
    pub fn frame(&mut self, events: Vec<Event>) -> bool {
        self.time += 0.5;
        let screen_rect = Some(Rect::from_min_size(
            Pos2::ZERO,
            self.window / self.app.context.zoom_factor(),
        ));
        let raw = egui::RawInput {
            events,
            screen_rect,
            time: Some(self.time),
            ..Default::default()
        };
        let intents = self.input.take(&self.app.services.settings.keys);
        let Some(output) = self.app.update(raw, &intents, 0.1) else {
            return false;
        };
        let widget = |(_, node): (_, egui::accesskit::Node)| {
            let bounds = node.bounds()?;
            let rect = Rect::from_min_max(
                pos2(bounds.x0 as f32, bounds.y0 as f32),
                pos2(bounds.x1 as f32, bounds.y1 as f32),
            );
            Some((node.label().or(node.value())?.to_owned(), rect))
        };
        self.widgets = output
            .accesskit_update
            .unwrap()
            .nodes
            .into_iter()
            .filter_map(widget)
            .collect();
        self.app.services.renderer.gpu.finish().unwrap();
        true
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| assert!(self.frame(Vec::new())));
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        for lap in 0..25_000 {
            assert!(self.frame(Vec::new()), "the game has ended");
            if lap >= 2 && is_so(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("it never happened; the screen says {:?}", self.widgets);
    }

    #[track_caller]
    pub fn until_screen(&mut self, name: &str) {
        self.until(|player| player.app.screen().name() == name);
    }

    pub fn sees(&self, text: &str) -> Option<Rect> {
        self.widgets
            .iter()
            .find(|(said, _)| said == text || text.len() > 12 && said.contains(text))
            .map(|(_, rect)| *rect)
    }

    #[track_caller]
    pub fn find(&mut self, text: &str) -> Rect {
        self.until(|player| player.sees(text).is_some());
        self.sees(text).unwrap()
    }

    pub fn drag(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = path[1..].iter().map(|&pos| Event::PointerMoved(pos));
        let events = [Event::PointerMoved(path[0]), button(path[0], true)]
            .into_iter()
            .chain(moves);
        for event in events.chain([button(path[path.len() - 1], false)]) {
            self.frame(vec![event]);
        }
        self.until(|_| true);
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let at = self.find(text).center();
        self.drag(&[at]);
    }

    pub fn tap(&mut self, code: KeyCode) {
        let name = format!("{code:?}");
        let key = egui::Key::from_name(name.trim_start_matches("Key")).unwrap();
        let event = |pressed| Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.input.key(code, true);
        self.input.key(code, false);
        self.frame(vec![event(true), event(false)]);
        self.until(|_| true);
    }

    pub fn hold(&mut self, code: KeyCode, frames: u32) {
        self.input.key(code, true);
        self.wait(frames);
        self.input.key(code, false);
    }
}
