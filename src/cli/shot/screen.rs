//! `wildseed shot --screen`: runs the game with no input until a screen is ready to be drawn.

use crate::app::{App, Screen};
use crate::intents::Intents;
use crate::land::Seed;
use crate::screens::herbarium::Herbarium;
use crate::screens::loading::Loading;
use crate::screens::plant_editor::PlantEditor;
use crate::screens::playing::Playing;
use crate::screens::start_menu::StartMenu;
use crate::services::Services;
use crate::store::library::{Entry, Library};
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Duration;

/// The interface keeps the proportions that it has in a picture of this size.
const REFERENCE_SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);
const MIN_INTERFACE_SCALE: f32 = 0.25;
/// egui takes this many updates to measure and place its widgets.
const LAYOUT_UPDATES: u32 = 2;
/// The world is settled already, and only the interface over it is still to come.
const PLAYING_FRAMES: u32 = 3;
/// While a screen is not ready, each update passes this much of the game's time.
const WAITING_STEP_S: f64 = 0.25;
const WAITING_SLEEP: Duration = Duration::from_millis(3);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Page {
    Menu,
    NewWorld,
    Loading,
    Playing,
    Herbarium,
    Editor,
}

impl Page {
    pub fn open(self, services: &mut Services, seed: Seed, plant: Option<&Path>) -> Result<Screen> {
        Ok(match self {
            Self::Menu => StartMenu::new(services, &seed).into(),
            Self::NewWorld => {
                let mut menu = StartMenu::new(services, &seed);
                menu.show_new_world();
                menu.into()
            }
            Self::Loading => Loading::new(services, seed, Default::default()).into(),
            Self::Playing => Playing::still(services).into(),
            Self::Herbarium => match plant {
                Some(plant) => {
                    Herbarium::open_at(services, services.library.resolve(plant)?).into()
                }
                None => Herbarium::new(services).into(),
            },
            Self::Editor => {
                let entry = match plant {
                    Some(plant) => services.library.resolve(plant)?,
                    None => default_species(&services.library)?,
                };
                PlantEditor::new(services, entry).into()
            }
        })
    }

    /// Runs the game until the screen has all that it shows, and then holds time still while it
    /// settles.
    pub fn draw(self, app: &mut App, canvas: &wgpu::TextureView) -> Result<()> {
        let gpu = app.services.renderer.gpu.clone();
        let mut input = input_for(canvas.texture().size());
        let mut frames_left = match self {
            Self::Menu | Self::NewWorld | Self::Editor | Self::Herbarium => {
                app.services.renderer.settling_frames()
            }
            Self::Playing => PLAYING_FRAMES,
            Self::Loading => 1,
        };
        let mut updates = 0;
        while frames_left > 0 {
            let is_ready = updates >= LAYOUT_UPDATES && app.screen().is_ready(&app.services);
            let is_time_held = is_ready || self == Self::Playing;
            let step_s = if is_time_held { 0.0 } else { WAITING_STEP_S };
            input.time = Some(f64::from(updates));
            app.update(input.clone(), &Intents::default(), step_s);
            updates += 1;
            if is_ready {
                app.render(canvas);
                frames_left -= 1;
            } else {
                std::thread::sleep(WAITING_SLEEP);
            }
            gpu.finish()?;
        }
        Ok(())
    }
}

/// One more frame of a screen that has been drawn, `seconds` into a film and `dt` after the last.
pub fn draw_on(app: &mut App, canvas: &wgpu::TextureView, seconds: f64, dt: f64) {
    /// Later than any update that went to making the screen ready.
    const FILM_BEGINS_S: f64 = 1e6;

    let mut input = input_for(canvas.texture().size());
    input.time = Some(FILM_BEGINS_S + seconds);
    app.update(input, &Intents::default(), dt);
    app.render(canvas);
}

/// The most abundant species of the first growth form.
fn default_species(library: &Library) -> Result<Entry> {
    let first = library.entries.iter().min_by_key(|entry| {
        let abundance = entry.kind.habitat.abundance.to_bits();
        (entry.kind.about.form as u8, std::cmp::Reverse(abundance))
    });
    first.cloned().context("there are no species")
}

/// No events, and a screen of this size.
fn input_for(size: wgpu::Extent3d) -> egui::RawInput {
    let size = egui::vec2(size.width as f32, size.height as f32);
    let scale = (size / REFERENCE_SIZE).min_elem().max(MIN_INTERFACE_SCALE);
    let mut input = egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size / scale)),
        ..Default::default()
    };
    let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.native_pixels_per_point = Some(scale);
    input
}
