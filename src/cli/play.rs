//! `wildseed` and `wildseed --play`.

use crate::app::App;
use crate::app::desktop::Desktop;
use crate::app::window::{self, Manner};
use crate::land::Seed;
use crate::screens::Kit;
use crate::screens::loading::Loading;
use crate::screens::start_menu::StartMenu;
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
        let suited = Settings::for_adapter(info.device_type);
        let loaded = suited.load(&data);
        let mut kit = Kit::new(
            &display.gpu,
            display.format(),
            data,
            *loaded.as_ref().unwrap_or(&suited),
        );
        kit.speaker = crate::audio::Speaker::open();
        tracing::info!(
            "{}: {} at render scale {}",
            info.name,
            kit.settings.quality.name(),
            kit.settings.render_scale
        );
        if let Some(words) = crate::crash::take_word(&kit.data) {
            kit.report(&anyhow::anyhow!(words).context("The last run ended early"));
        }
        if let Err(error) = loaded {
            kit.report(
                &error.context("the usual settings are used, and your file is left as it is"),
            );
        }
        let screen = loading.unwrap_or_else(|| StartMenu::screen(&kit, &seed));
        Ok(Desktop::new(App::new(kit, screen), &display.window))
    });
    desktop.map(drop)
}
