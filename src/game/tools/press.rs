//! Press: opens a species' page in the herbarium. Seeing its organs completes the page.

use crate::botany::life::Stage;
use crate::ecology::Plant;
use crate::game::Game;
use crate::game::journal::{Pressing, organs_of};
use crate::game::news::News;
use crate::land::biome::Biome;

/// An organ can be seen once more than this share of it is out.
const VISIBLE_SHARE: f32 = 0.15;

impl Game {
    pub(super) fn press(&mut self, plant: &Plant) -> String {
        let species = &self.world.wilds().species[plant.species];
        let journal = &mut self.journal;
        let biome = Biome::of(&self.world.site(plant.at)).name().to_owned();
        let is_new_biome = journal.deeds.biomes.insert(biome.clone());
        let is_new_species = journal.found.insert(species.id.clone());
        if !is_new_species {
            let first = if is_new_biome {
                format!(", though this is your first specimen from {biome}")
            } else {
                String::new()
            };
            return format!("You have a page of {} already{first}.", species.about.name);
        }
        let page = journal.pages.entry(species.id.clone()).or_default();
        page.specimen = Some(Pressing {
            year: self.world.calendar().year(),
            at: plant.at.as_vec2().into(),
            height_m: plant.height_m,
            biome,
        });
        let unseen = journal.unseen(species).join(" and ").to_lowercase();
        let state = if unseen.is_empty() {
            "Its page is complete.".to_owned()
        } else {
            format!("See its {unseen} to complete the page.")
        };
        format!("{} is in your herbarium. {state}", species.about.name)
    }

    /// Notes which sports and organs the plant under the cursor shows, whatever the tool in hand.
    pub(in crate::game) fn observe(&mut self) {
        let Some((plant, _)) = self.aim.plant else {
            return;
        };
        if plant.stage != Stage::Living {
            return;
        }
        self.notice_sports(&plant);
        let species = &self.world.wilds().species[plant.species];
        let has = organs_of(species);
        let shown = self.organs_shown(&plant);
        let was_complete = self.journal.has_completed(species);
        let page = self.journal.pages.entry(species.id.clone()).or_default();
        for (organ, seen) in page.seen.iter_mut().enumerate() {
            *seen |= has[organ] && shown[organ] > VISIBLE_SHARE;
        }
        if !was_complete && self.journal.has_completed(species) {
            let message = format!("The page of {} is complete.", species.about.name);
            self.news.push(News::Achieved(message));
        }
    }

    /// The share of its leaves, flowers and fruit that a plant has out.
    fn organs_shown(&self, plant: &Plant) -> [f32; 3] {
        let species = &self.world.wilds().species[plant.species];
        let sea_level_c = self.world.land().climate.temperature(self.camera.at.x, 0.0);
        let altitude_m = self.world.land().height(plant.at);
        let now = species.phenology_at(self.world.calendar().month(), sea_level_c, altitude_m);
        let mature_age = species.life.seed_age.min(species.full_grown());
        let bears = f32::from(self.is_herb(plant) || plant.age >= mature_age);
        [now.leaves, now.flowers * bears, now.fruit * bears]
    }
}
