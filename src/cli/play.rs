//! `wildseed` and `wildseed --play`.

use crate::app::desktop::Desktop;
use crate::app::window::{self, WindowMode};
use crate::app::{App, Screen};
use crate::land::Seed;
use crate::render::gpu::Gpu;
use crate::screens::loading::Loading;
use crate::screens::start_menu::StartMenu;
use crate::services::Services;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::placement::Placement;
use crate::store::saves::Save;
use crate::store::settings::Settings;
use anyhow::Result;

pub fn run(data: DataDir, seed: Seed, save: Option<String>, skip_menu: bool) -> Result<()> {
    let saved = save
        .map(|name| Loading::saved(Save::named(&data, &name)?))
        .transpose()?;
    let mut events = window::connect()?;
    window::stop_on_signals(&events)?;
    // The land is raised while the window and the GPU open.
    let loading = saved.or_else(|| {
        skip_menu
            .then(|| Loading::new_world(&Library::open(&data), seed.clone(), Default::default()))
    });
    let placement = Placement::load(&data);
    let desktop = window::run(&mut events, WindowMode::Played(placement), |display| {
        let mut services = start_services(&display.gpu, display.format(), data);
        services.takes_drops = display.takes_drops();
        let screen = loading.map_or_else(|| StartMenu::new(&services, &seed).into(), Screen::from);
        let app = App::new(services, screen);
        Ok(Desktop::new(app, &display.window, placement))
    });
    desktop.map(drop)
}

/// With the player's settings, sound, and a notice of anything that went wrong before.
fn start_services(gpu: &Gpu, format: wgpu::TextureFormat, data: DataDir) -> Services {
    let (settings, problem) = Settings::for_adapter(gpu.class()).load(&data);
    let mut services = Services::new(gpu, format, data, settings);
    services.speaker = crate::audio::Speaker::open();
    tracing::info!(
        "{}: {} at render scale {}",
        gpu.adapter.get_info().name,
        services.settings.quality.name(),
        services.settings.render_scale
    );
    if let Some(words) = crate::crash::take_notice(&services.data) {
        services.report(&anyhow::anyhow!(words).context("The last run ended early"));
    }
    if let Some(problem) = problem {
        services.report(&problem);
    }
    services
}
