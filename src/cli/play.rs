//! `wildseed` and `wildseed --play`.

use crate::app::desktop::Desktop;
use crate::app::window::{self, Manner};
use crate::app::{App, Screen};
use crate::land::Seed;
use crate::screens::loading::Loading;
use crate::screens::start_menu::StartMenu;
use crate::services::Services;
use crate::store::DataDir;
use crate::store::library::Library;
use crate::store::saves::Save;
use crate::store::settings::Settings;
use anyhow::Result;

pub fn run(data: DataDir, seed: Seed, save: Option<String>, skip_menu: bool) -> Result<()> {
    let saved = save
        .map(|name| Loading::saved(Save::named(&data, &name)?))
        .transpose()?;
    let events = window::connect()?;
    // The land is raised while the window and the GPU open.
    let loading = saved.or_else(|| {
        skip_menu.then(|| Loading::new_world(&Library::open(&data), seed.clone(), false))
    });
    let desktop = window::run(events, Manner::Played, |display| {
        let info = display.gpu.adapter.get_info();
        let suited = Settings::for_adapter(display.gpu.class());
        let loaded = suited.load(&data);
        let mut services = Services::new(
            &display.gpu,
            display.format(),
            data,
            *loaded.as_ref().unwrap_or(&suited),
        );
        services.speaker = crate::audio::Speaker::open();
        tracing::info!(
            "{}: {} at render scale {}",
            info.name,
            services.settings.quality.name(),
            services.settings.render_scale
        );
        if let Some(words) = crate::crash::take_word(&services.data) {
            services.report(&anyhow::anyhow!(words).context("The last run ended early"));
        }
        if let Err(error) = loaded {
            services.report(
                &error.context("the usual settings are used, and your file is left as it is"),
            );
        }
        let screen = loading.map_or_else(|| StartMenu::new(&services, &seed).into(), Screen::from);
        Ok(Desktop::new(App::new(services, screen), &display.window))
    });
    desktop.map(drop)
}
