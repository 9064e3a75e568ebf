//! The five screens. Each owns its state, and returns what should happen next.

pub mod autosave;
mod charts;
mod country;
pub mod herbarium;
mod kit;
pub mod loading;
mod notices;
pub mod plant_editor;
pub mod playing;
mod portraits;
mod settings;
pub mod sheet;
pub mod start_menu;
mod task;
pub mod theme;
mod transfer;
mod turntable;
mod worlds;

use crate::land::Seed;
use crate::store::keys::{Action, Key};
use glam::{DVec2, DVec3};
use herbarium::Herbarium;
pub use kit::Kit;
use loading::Loading;
use plant_editor::PlantEditor;
use playing::Playing;
use start_menu::StartMenu;

/// What the player has asked for since the last frame, apart from what the interface takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intents {
    /// Forward, up and right.
    pub thrust: DVec3,
    pub boost: bool,
    /// How far the mouse has moved.
    pub look: DVec2,
    /// Right and up, by the keys.
    pub turn: DVec2,
    /// A bit for each [`Action`] that was tapped, and the first key that was.
    pub actions: u64,
    pub key: Option<Key>,
    pub escape: bool,
    pub lost_focus: bool,
    pub close: bool,
}

impl Intents {
    pub fn asks(&self, action: Action) -> bool {
        self.actions >> action as u64 & 1 == 1
    }
}

pub enum Screen {
    StartMenu(Box<StartMenu>),
    Loading(Box<Loading>),
    Playing(Box<Playing>),
    Herbarium(Box<Herbarium>),
    PlantEditor(Box<PlantEditor>),
}

pub enum Next {
    Stay,
    Go(Screen),
    /// Goes to a screen, and keeps this one for [`Next::Back`].
    Visit(Screen),
    /// Goes to a screen in place of this one, and keeps those under it.
    Swap(Screen),
    Back,
    /// Closes the world first, so that the menu lists it as it was left.
    StartMenu(Seed),
    Quit,
}

impl Screen {
    pub fn update(&mut self, ui: &mut egui::Ui, kit: &mut Kit, intents: &Intents, dt: f64) -> Next {
        match self {
            // The editor asks about unsaved changes first.
            Self::PlantEditor(editor) => editor.update(ui, kit, intents, dt),
            _ if intents.close => Next::Quit,
            Self::StartMenu(menu) => menu.update(ui, kit, intents, dt),
            Self::Loading(loading) => loading.update(ui, kit, intents),
            Self::Playing(playing) => playing.update(ui, kit, intents, dt),
            Self::Herbarium(herbarium) => herbarium.update(ui, kit, intents, dt),
        }
    }

    /// For when the player has come back to it.
    pub fn resume(&mut self, kit: &Kit) {
        if let Self::Herbarium(herbarium) = self {
            herbarium.look_for_drafts(kit);
        }
    }

    pub fn is_a_trial(&self) -> bool {
        matches!(self, Self::Playing(playing) if playing.is_a_trial)
    }

    /// Draws what lies under the interface, and returns whether that filled the target.
    pub fn draw(&mut self, kit: &mut Kit, target: &wgpu::TextureView) -> bool {
        let scale = if matches!(self, Self::Playing(playing) if playing.is_developing()) {
            1.0
        } else {
            kit.render_scale()
        };
        let open = match self {
            Self::StartMenu(menu) => menu.backdrop.as_mut(),
            Self::Playing(playing) => kit.open.as_mut().filter(|_| !playing.hides_the_world),
            Self::PlantEditor(editor) => {
                editor.turntable.draw(&mut kit.renderer);
                None
            }
            Self::Herbarium(herbarium) => {
                herbarium.draw(&mut kit.renderer);
                None
            }
            Self::Loading(_) => None,
        };
        open.map(|open| open.draw(&mut kit.renderer, target, scale))
            .is_some()
    }

    /// Whether all that the screen shows has arrived.
    pub fn is_ready(&self, kit: &Kit) -> bool {
        match self {
            Self::StartMenu(menu) => menu.is_ready(),
            Self::Loading(loading) => loading.phase() >= 2,
            Self::Playing(_) => true,
            Self::Herbarium(herbarium) => {
                herbarium.is_ready() && kit.portraits.is_idle() && kit.surveyor.is_idle()
            }
            Self::PlantEditor(editor) => {
                editor.turntable.is_ready() && kit.portraits.is_idle() && kit.surveyor.is_idle()
            }
        }
    }

    /// Whether the mouse turns the view.
    pub fn wants_cursor(&self) -> bool {
        matches!(self, Self::Playing(playing) if playing.is_in_the_world())
    }

    /// Whether it changes by itself, even when nothing is drawn anew.
    pub fn is_running(&self) -> bool {
        match self {
            Self::Loading(_) => true,
            Self::StartMenu(menu) => !menu.is_ready(),
            Self::Playing(playing) => playing.is_running(),
            Self::Herbarium(_) | Self::PlantEditor(_) => false,
        }
    }

    /// The fewest points that it fits in.
    pub fn smallest(&self) -> egui::Vec2 {
        match self {
            Self::PlantEditor(_) => egui::vec2(1130.0, 630.0),
            Self::Herbarium(_) => egui::vec2(800.0, 450.0),
            _ => egui::vec2(640.0, 360.0),
        }
    }

    /// Whether the open world can be heard.
    pub fn is_heard(&self) -> bool {
        matches!(self, Self::Playing(_))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::StartMenu(_) => "Start menu",
            Self::Loading(_) => "Loading",
            Self::Playing(playing) => playing.name(),
            Self::Herbarium(herbarium) if herbarium.has_page_open() => "Species",
            Self::Herbarium(_) => "Herbarium",
            Self::PlantEditor(_) => "Plant editor",
        }
    }
}
