//! The world that ranges are drawn on and trials are run in: the open one, or else that of the usual seed.

use crate::botany::species::{Habitat, Species};
use crate::curve::smoothstep;
use crate::ecology::niche;
use crate::game::map::{Area, Layer, survey};
use crate::land::{Seed, Site};
use crate::loader::{OpenWorld, Origin};
use crate::store::library::Library;
use crate::task::Task;
use crate::ui::theme;
use crate::world::World;
use egui::{Color32, vec2};
use rayon::prelude::*;
use std::sync::Arc;

const SIDE: usize = 256;

pub struct Country {
    pub world: World,
    /// For each pixel of the map.
    pub sites: Vec<Site>,
    relief: Vec<[u8; 4]>,
}

#[derive(Default)]
pub struct Surveyor {
    country: Option<Arc<Country>>,
    task: Task<Option<Arc<Country>>>,
    /// The last range that was drawn: its habitat, its picture, and its share of the land.
    range: Option<(Habitat, egui::TextureHandle, f32)>,
}

impl Surveyor {
    pub fn is_idle(&self) -> bool {
        !self.task.is_running()
    }

    /// Nothing, until it has been surveyed.
    pub fn country(&mut self, open: Option<&OpenWorld>) -> Option<Arc<Country>> {
        if let Some(country) = self.task.take() {
            (self.country, self.range) = (country, None);
        }
        let is_stale = |country: &mut Arc<Country>| {
            open.is_some_and(|open| !Arc::ptr_eq(&open.game.world().land(), country.world.land()))
        };
        self.country.take_if(is_stale);
        if self.country.is_none() && self.is_idle() {
            let origin = open.map_or_else(
                || Origin::seed(Seed::default(), Library::builtin().kinds()),
                |open| Origin::Made(Box::new(open.game.snapshot())),
            );
            self.task.start(move || {
                let opened = origin.open(|_, _| true).ok()?.world;
                // The tended land is not kept alive for the sake of a map.
                let world = World::new(opened.seed().clone(), opened.wilds().clone());
                let sites = survey(world.wilds(), Area::WORLD, SIDE)
                    .map(|(.., site)| site)
                    .collect();
                Some(Arc::new(Country {
                    sites,
                    relief: Layer::Relief.draw(world.wilds(), None, SIDE),
                    world,
                }))
            });
        }
        self.country.clone()
    }

    /// The map, `side` wide, with the species' range on it.
    pub fn range(
        &mut self,
        ui: &mut egui::Ui,
        open: Option<&OpenWorld>,
        species: &Species,
        side: f32,
    ) {
        let Some(country) = self.country(open) else {
            ui.allocate_ui(vec2(side, side), |ui| {
                ui.centered_and_justified(|ui| ui.label(theme::aside("Drawing the map…")))
            });
            return;
        };
        self.range
            .take_if(|(habitat, ..)| *habitat != species.habitat);
        let (_, picture, share) = self.range.get_or_insert_with(|| {
            let fits: Vec<_> = country
                .sites
                .iter()
                .map(|site| niche::fit(species, site))
                .collect();
            let pixel = |(&[red, green, blue, _], &fit): (&[u8; 4], &f32)| {
                let plain = Color32::from_rgb(red, green, blue).lerp_to_gamma(theme::PAPER, 0.35);
                plain.lerp_to_gamma(theme::RANGE, 0.85 * smoothstep(0.0, 0.8, fit))
            };
            let picture = egui::ColorImage::new(
                [SIDE; 2],
                country.relief.iter().zip(&fits).map(pixel).collect(),
            );
            let land = country.sites.iter().filter(|site| site.depth < 0.0).count();
            let share = fits.iter().filter(|&&fit| fit > 0.3).count() as f32 / land.max(1) as f32;
            (
                species.habitat.clone(),
                ui.load_texture("range", picture, egui::TextureOptions::LINEAR),
                share,
            )
        });
        ui.add(egui::Image::new((picture.id(), vec2(side, side))).corner_radius(3));
        let world = if open.is_some() {
            "this world".to_owned()
        } else {
            format!("world {}", country.world.seed().text())
        };
        ui.label(theme::aside(match *share * 100.0 {
            0.0 => format!("It can live hardly anywhere in {world}."),
            ..1.0 => format!("It can live on under 1% of {world}."),
            percent => format!("It can live on {percent:.0}% of {world}."),
        }));
    }
}
