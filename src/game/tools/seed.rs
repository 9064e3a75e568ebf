//! Gather and Cross: the two ways to a packet of seed.

use super::Offer;
use crate::ecology::Plant;
use crate::game::Game;
use crate::game::satchel::{MOST_PACKETS, Packet, Parent};

/// A plant that seeds in its first year does so this long after its sowing.
const RIPENING_YEARS: f64 = 0.2;

impl Game {
    /// The plant under the cursor, if it has seed and the satchel has room.
    pub(super) fn ripe_target(&self) -> Result<Plant, String> {
        let plant = self.living_target()?;
        if self.journal.satchel.len() >= MOST_PACKETS {
            return Err("Your satchel is full".to_owned());
        }
        let species = &self.world.wilds().species[plant.species];
        let seed_age = species.life.seed_age.ceil();
        if plant.age + 1.0 < seed_age && !self.is_wild_herb(&plant) {
            return Err(format!("Too young: it seeds from age {}", seed_age - 1.0));
        }
        if self.is_just_sown(&plant) {
            return Err("Just sown: rest a season, and it will have seed".to_owned());
        }
        Ok(plant)
    }

    fn is_just_sown(&self, plant: &Plant) -> bool {
        let last_sown = self.lineage_of(plant).map_or(0.0, |lineage| {
            f64::from(self.journal.lineages[lineage].last_sown)
        });
        plant.generation == 1
            && plant.age == 0.0
            && self.world.calendar().years < last_sown + RIPENING_YEARS
    }

    pub(super) fn offer_to_cross(&self) -> Result<Offer, String> {
        let plant = self.ripe_target()?;
        let species = &self.world.wilds().species[plant.species];
        match &self.journal.hands.pollen {
            None => Ok(Offer::TakePollen(plant)),
            Some(pollen) if pollen.species != species.id => {
                Err("The pollen in your hand is of another species".to_owned())
            }
            Some(pollen) if pollen.plant == plant.id => {
                Err("Now find another of its kind".to_owned())
            }
            Some(_) => Ok(Offer::Pollinate(plant)),
        }
    }

    pub(super) fn gather(&mut self, plant: &Plant) -> String {
        self.journal.deeds.gathered += 1;
        let title = self.take_seed(plant, None);
        format!("A packet of {title} is in your satchel.")
    }

    pub(super) fn take_pollen(&mut self, plant: &Plant) -> String {
        self.journal.hands.pollen = Some(self.as_parent(plant));
        "Pollen taken. Now choose another plant of its kind.".to_owned()
    }

    pub(super) fn pollinate(&mut self, plant: &Plant) -> String {
        let father = self.journal.hands.pollen.take();
        let title = self.take_seed(plant, father);
        format!("A packet of crossed {title} is in your satchel.")
    }

    /// Puts seed in the satchel, ready to sow, and returns what it is of.
    fn take_seed(&mut self, plant: &Plant, father: Option<Parent>) -> String {
        let species = &self.world.wilds().species[plant.species];
        let mother = self.as_parent(plant);
        let title = self.journal.title(species, mother.lineage);
        let parents = [mother].into_iter().chain(father).collect();
        self.journal.hands.packet = self.journal.stow(Packet::new(&species.id, parents));
        title
    }

    fn as_parent(&self, plant: &Plant) -> Parent {
        Parent {
            species: self.world.wilds().species[plant.species].id.clone(),
            plant: plant.id,
            genes: plant.genes,
            lineage: self.lineage_of(plant),
        }
    }
}
