//! `wildseed shot`.

use super::which::Which;
use super::{save_picture, values};
use crate::app::{App, Screen};
use crate::ecology::Wilds;
use crate::game::flight::{EYE_M, surface};
use crate::game::places::Place;
use crate::land::calendar::{Calendar, Season};
use crate::land::weather::{Outlook, Weather};
use crate::loader::Loader;
use crate::quality::Quality;
use crate::render::gpu::{CANVAS_FORMAT, Gpu};
use crate::scene::Camera;

use crate::intents::Intents;
use crate::screens::herbarium::Herbarium;
use crate::screens::loading::Loading;
use crate::screens::plant_editor::PlantEditor;
use crate::screens::playing::Playing;
use crate::screens::start_menu::StartMenu;
use crate::services::Services;
use crate::store::DataDir;
use crate::store::settings::Settings;
use anyhow::{Context, Result};
use glam::{DVec2, DVec3};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Shot {
    /// The picture to write: .png or .jpg
    #[arg(value_parser = values::picture())]
    out: PathBuf,
    #[command(flatten)]
    which: Which,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    moment: Moment,
    /// The picture's size
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = values::size)]
    size: [u32; 2],
    /// How much is drawn
    #[arg(long, default_value = "high", ignore_case = true)]
    quality: Quality,
    /// Draw a screen, with its interface
    #[arg(long, ignore_case = true)]
    screen: Option<Page>,
    /// The species that the editor shows, or whose page the herbarium does
    #[arg(long, requires = "screen")]
    plant: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Page {
    Menu,
    Loading,
    Playing,
    Herbarium,
    Editor,
}

#[derive(Clone, Copy, clap::Args)]
struct Moment {
    /// The time of day [default: 9.5, or a save's]
    #[arg(long, value_name = "H", value_parser = values::within::<0, 24>)]
    hour: Option<f64>,
    /// The time of year [default: summer, or a save's]
    #[arg(long, ignore_case = true)]
    season: Option<Season>,
    /// The weather [default: clear, or a save's]
    #[arg(long, ignore_case = true)]
    weather: Option<Outlook>,
}

impl Moment {
    fn set(self, calendar: &mut Calendar) {
        calendar.hour = self.hour.unwrap_or(calendar.hour);
        calendar.years = self.season.map_or(calendar.years, |season| {
            calendar.years.floor() + Calendar::in_month(season.month()).years
        });
        calendar.weather = self.weather.map_or(calendar.weather, Weather::held);
    }
}

#[derive(Clone, Copy, clap::Args)]
struct View {
    /// A kind of country, found in any world [default: spawn, or where a save's player is]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    place: Option<Place>,
    /// Instead of a place: metres north and east of the world's corner
    #[arg(long, conflicts_with = "place", value_name = "X,Z", value_parser = values::position, allow_hyphen_values = true)]
    at: Option<DVec2>,
    /// Metres above the ground or the water; a negative height dives
    #[arg(long, value_name = "M", value_parser = values::within::<-200, 12_000>, allow_hyphen_values = true)]
    height: Option<f64>,
    /// 0 faces north and 90 east
    #[arg(long, value_name = "DEG", value_parser = values::within::<-3600, 3600>, allow_hyphen_values = true)]
    yaw: Option<f64>,
    /// 0 is level, and negative looks down
    #[arg(long, value_name = "DEG", value_parser = values::within::<-90, 90>, allow_hyphen_values = true)]
    pitch: Option<f64>,
}

impl View {
    fn camera(self, wilds: &Wilds, player: Option<Camera>) -> Camera {
        let lowest = |at: DVec2| f64::from(wilds.land.height(at)) + 0.15;
        let above = |at: DVec2, height: f64| {
            DVec3::new(
                at.x,
                (surface(&wilds.land, at) + height).max(lowest(at)),
                at.y,
            )
        };
        let found = match (self.at, self.place, player) {
            (Some(at), ..) => Camera::new(above(at, EYE_M), 0.0, 0.0),
            (None, None, Some(player)) => player,
            (None, place, _) => place.unwrap_or_default().camera(wilds),
        };
        Camera::new(
            self.height
                .map_or(found.at, |height| above(found.ground(), height)),
            self.yaw.map_or(found.yaw, f64::to_radians),
            self.pitch.map_or(found.pitch, f64::to_radians),
        )
    }
}

impl Shot {
    pub fn run(self, data: &DataDir) -> Result<()> {
        crate::output::check(&self.out)?;
        let gpu = Gpu::headless()?;
        let settings = Settings {
            quality: self.quality,
            render_scale: 1.0,
            ..Settings::for_adapter(gpu.class())
        };
        let (mut services, canvas) = (
            Services::new(&gpu, CANVAS_FORMAT, data.clone(), settings),
            gpu.canvas(self.size),
        );
        if matches!(self.screen, None | Some(Page::Playing)) {
            let which = self.which.clone();
            let mut loader = Loader::new(which.origin(data, &services.library)?, move |snapshot| {
                which.grow(snapshot);
                let mut calendar = *snapshot.world.calendar();
                self.moment.set(&mut calendar);
                snapshot.world.set_calendar(calendar);
                snapshot.camera = self
                    .view
                    .camera(snapshot.world.wilds(), which.save.map(|_| snapshot.camera));
                Ok(())
            });
            let open = services.open.insert(loader.wait(&mut services.renderer)?);
            open.game.stream.wait();
            services
                .renderer
                .draw_settled(&mut open.viewport, &open.game.scene(), &canvas)?;
        }
        if let Some(page) = self.screen {
            let screen: Screen = match page {
                Page::Menu => StartMenu::new(&services, &self.which.seed).into(),
                Page::Loading => Loading::new(&mut services, self.which.seed, false).into(),
                Page::Playing => Playing::still(&mut services).into(),
                Page::Herbarium => match &self.plant {
                    Some(plant) => {
                        Herbarium::open_at(&services, services.library.resolve(plant)?).into()
                    }
                    None => Herbarium::new(&services).into(),
                },
                Page::Editor => {
                    let first = || {
                        services.library.entries.iter().min_by_key(|entry| {
                            (
                                entry.kind.about.form as u8,
                                std::cmp::Reverse(entry.kind.habitat.abundance.to_bits()),
                            )
                        })
                    };
                    let entry = self.plant.map_or_else(
                        || first().cloned().context("there are no species"),
                        |plant| services.library.resolve(&plant),
                    )?;
                    PlantEditor::new(&services, entry).into()
                }
            };
            draw_screen(App::new(services, screen), &canvas, page)?;
        }
        save_picture(gpu.picture(&canvas)?, &self.out)
    }
}

/// Runs the game until the screen has all that it shows, and then holds time still while it settles.
fn draw_screen(mut app: App, canvas: &wgpu::TextureView, page: Page) -> Result<()> {
    let (gpu, size) = (app.services.renderer.gpu.clone(), canvas.texture().size());
    // The interface keeps its proportions in pictures of any size.
    let scale = (size.width as f32 / 1280.0)
        .min(size.height as f32 / 720.0)
        .max(0.25);
    let screen = egui::Rect::from_min_size(
        egui::Pos2::ZERO,
        egui::vec2(size.width as f32, size.height as f32) / scale,
    );
    let mut input = egui::RawInput {
        screen_rect: Some(screen),
        ..Default::default()
    };
    input
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .native_pixels_per_point = Some(scale);
    let mut left = match page {
        Page::Menu | Page::Editor | Page::Herbarium => app.services.renderer.settling_frames(),
        Page::Playing => 3,
        Page::Loading => 1,
    };
    for lap in 0.. {
        let is_ready = lap > 1 && app.screen().is_ready(&app.services);
        input.time = Some(f64::from(lap));
        app.update(
            input.clone(),
            &Intents::default(),
            if is_ready || page == Page::Playing {
                0.0
            } else {
                0.25
            },
        );
        left -= u32::from(is_ready);
        if is_ready {
            app.render(canvas);
        } else {
            std::thread::sleep(std::time::Duration::from_millis(3));
        }
        gpu.finish()?;
        if left == 0 {
            break;
        }
    }
    Ok(())
}
