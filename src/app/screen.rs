//! The five screens as one type, and what the app asks of whichever is shown.

use crate::intents::Intents;
use crate::loader::SOWING_PHASE;
use crate::screens::Next;
use crate::screens::herbarium::Herbarium;
use crate::screens::loading::Loading;
use crate::screens::plant_editor::PlantEditor;
use crate::screens::playing::Playing;
use crate::screens::start_menu::StartMenu;
use crate::services::Services;

/// The least room that each layout fits in, in points.
const EDITOR_MIN_SIZE: egui::Vec2 = egui::vec2(1130.0, 630.0);
const HERBARIUM_MIN_SIZE: egui::Vec2 = egui::vec2(800.0, 450.0);
const USUAL_MIN_SIZE: egui::Vec2 = egui::vec2(640.0, 360.0);

pub enum Screen {
    StartMenu(Box<StartMenu>),
    Loading(Box<Loading>),
    Playing(Box<Playing>),
    Herbarium(Box<Herbarium>),
    PlantEditor(Box<PlantEditor>),
}

impl From<StartMenu> for Screen {
    fn from(screen: StartMenu) -> Self {
        Self::StartMenu(Box::new(screen))
    }
}

impl From<Loading> for Screen {
    fn from(screen: Loading) -> Self {
        Self::Loading(Box::new(screen))
    }
}

impl From<Playing> for Screen {
    fn from(screen: Playing) -> Self {
        Self::Playing(Box::new(screen))
    }
}

impl From<Herbarium> for Screen {
    fn from(screen: Herbarium) -> Self {
        Self::Herbarium(Box::new(screen))
    }
}

impl From<PlantEditor> for Screen {
    fn from(screen: PlantEditor) -> Self {
        Self::PlantEditor(Box::new(screen))
    }
}

impl Screen {
    pub fn update(
        &mut self,
        ui: &mut egui::Ui,
        services: &mut Services,
        intents: &Intents,
        dt: f64,
    ) -> Next {
        match self {
            // The editor asks about unsaved changes first.
            Self::PlantEditor(editor) => editor.update(ui, services, intents, dt),
            _ if intents.close => Next::Quit,
            Self::StartMenu(menu) => menu.update(ui, services, intents, dt),
            Self::Loading(loading) => loading.update(ui, services, intents),
            Self::Playing(playing) => playing.update(ui, services, intents, dt),
            Self::Herbarium(herbarium) => herbarium.update(ui, services, intents, dt),
        }
    }

    /// For when the player has come back to it from `left`.
    pub fn resume(&mut self, services: &mut Services, left: &Self) {
        let Self::Herbarium(herbarium) = self else {
            return;
        };
        herbarium.look_for_drafts(services);
        if let Self::PlantEditor(editor) = left
            && let Some(saved) = editor.saved()
        {
            herbarium.turn_to(services, saved.clone());
        }
    }

    /// For when the renderer has been replaced, or sees another distance.
    pub fn refit(&mut self, services: &mut Services) {
        match self {
            Self::StartMenu(menu) => menu.refit(services),
            Self::Loading(loading) => loading.refit(services),
            Self::Playing(playing) => playing.refit(services),
            Self::Herbarium(herbarium) => herbarium.refit(services),
            Self::PlantEditor(editor) => editor.turntable.refit(services),
        }
    }

    pub fn is_a_trial(&self) -> bool {
        matches!(self, Self::Playing(playing) if playing.is_a_trial)
    }

    /// Draws what lies under the interface, and returns whether that filled the target.
    pub fn draw(&mut self, services: &mut Services, target: &wgpu::TextureView) -> bool {
        let is_photograph = matches!(self, Self::Playing(playing) if playing.is_developing());
        let scale = services.render_scale([target.texture().width(), target.texture().height()]);
        let open = match self {
            Self::StartMenu(menu) => menu.backdrop.as_mut(),
            Self::Playing(playing) => services.open.as_mut().filter(|_| !playing.hides_the_world),
            Self::PlantEditor(editor) => {
                editor.turntable.draw(&mut services.renderer);
                None
            }
            Self::Herbarium(herbarium) => {
                herbarium.draw(&mut services.renderer);
                None
            }
            Self::Loading(_) => None,
        };
        let Some(open) = open else {
            return false;
        };
        // A photograph is drawn at its own size, as it develops.
        if is_photograph {
            services.renderer.show_again(&open.viewport, target);
        } else {
            open.draw(&mut services.renderer, target, scale);
        }
        true
    }

    /// Whether all that the screen shows has arrived.
    pub fn is_ready(&self, services: &Services) -> bool {
        let has_pictures = services.portraits.is_idle()
            && services.animal_portraits.is_idle()
            && services.surveyor.is_idle();
        match self {
            Self::StartMenu(menu) => menu.is_ready(),
            Self::Loading(loading) => loading.phase() >= SOWING_PHASE,
            Self::Playing(_) => true,
            Self::Herbarium(herbarium) => herbarium.is_ready() && has_pictures,
            Self::PlantEditor(editor) => editor.is_ready() && has_pictures,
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

    /// In points.
    pub fn min_size(&self) -> egui::Vec2 {
        match self {
            Self::PlantEditor(_) => EDITOR_MIN_SIZE,
            Self::Herbarium(_) => HERBARIUM_MIN_SIZE,
            _ => USUAL_MIN_SIZE,
        }
    }

    /// Whether the open world is being played, even if it is paused.
    pub fn is_playing(&self) -> bool {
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
