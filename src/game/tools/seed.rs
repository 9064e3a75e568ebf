//! Gather, Cross and Cutting: the ways to breed from a plant that stands in the ground.

use super::Offer;
use crate::ecology::Plant;
use crate::game::Game;
use crate::game::boons::Boon;
use crate::game::pedigree::Record;
use crate::game::satchel::{Packet, Parent};

/// A plant that seeds in its first year does so this long after its sowing.
const RIPENING_YEARS: f64 = 0.2;

impl Game {
    /// The plant under the cursor, if it has seed and the satchel has room.
    fn ripe_target(&self) -> Result<Plant, String> {
        let plant = self.living_target()?;
        self.journal.check_room_in_satchel()?;
        self.check_mates(plant.species, plant.species)?;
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
        let last_sown = plant
            .lineage
            .and_then(|number| self.journal.lineages.get(number))
            .map_or(0.0, |lineage| f64::from(lineage.last_sown));
        plant.generation == 1
            && plant.age == 0.0
            && self.world.calendar().years < last_sown + RIPENING_YEARS
    }

    /// A sport that has no seed to give still gives a cutting.
    pub(super) fn offer_to_gather(&self) -> Result<Offer, String> {
        let plant = self.living_target()?;
        match self.ripe_target() {
            Err(_) if self.is_worth_a_cutting(&plant) => Ok(Offer::TakeCutting(plant)),
            ripe => ripe.map(Offer::Gather),
        }
    }

    fn is_worth_a_cutting(&self, plant: &Plant) -> bool {
        let species = &self.world.wilds().species[plant.species];
        let is_like_it = |pot: &Record| pot.species == species.id && pot.look() == plant.look();
        !plant.look().is_plain() && !self.journal.potted().any(is_like_it)
    }

    pub(super) fn offer_to_cross(&self) -> Result<Offer, String> {
        let plant = self.ripe_target()?;
        let Some((pollen, father)) = self.pollen() else {
            return Ok(Offer::TakePollen(plant));
        };
        self.check_mates(father, plant.species)?;
        if pollen.plant == plant.id {
            return Err("Now find another of its kind".to_owned());
        }
        Ok(Offer::Pollinate(plant))
    }

    /// That in hand, with its species.
    fn pollen(&self) -> Option<(&Parent, usize)> {
        let pollen = self.journal.hands.pollen.as_ref()?;
        Some((pollen, self.world.wilds().find(&pollen.species)?))
    }

    pub(super) fn gather(&mut self, plant: &Plant) -> String {
        self.journal.deeds.gathered += 1;
        let title = self.take_seed(plant.species, plant, None);
        if self.is_worth_a_cutting(plant) && self.take_cutting(plant).is_ok() {
            return format!(
                "A packet of {title} is in your satchel, and a cutting is on your bench ({{bench}})."
            );
        }
        format!("A packet of {title} is in your satchel.")
    }

    pub(super) fn take_cutting(&mut self, plant: &Plant) -> Result<String, String> {
        let genet = self.as_parent(plant).genet();
        if self.journal.pots.contains(&genet) {
            return Err("You have this plant on your bench ({bench}) already".to_owned());
        }
        self.journal.pot(genet)?;
        let species = &self.world.wilds().species[plant.species];
        let title = self
            .journal
            .plant_title(species, plant.lineage, plant.look());
        Ok(format!(
            "A cutting of {title} is on your bench ({{bench}})."
        ))
    }

    pub(super) fn take_pollen(&mut self, plant: &Plant) -> String {
        self.journal.hands.pollen = Some(self.as_parent(plant));
        "Pollen taken. Now choose another plant of its kind, or of its kin.".to_owned()
    }

    pub(super) fn pollinate(&mut self, plant: &Plant) -> Result<String, String> {
        let father = self.pollen().map_or(plant.species, |(_, species)| species);
        let species = self.species_of_seed(plant.species, father)?;
        let pollen = self.journal.hands.pollen.take();
        let title = self.take_seed(species, plant, pollen);
        Ok(format!("A packet of crossed {title} is in your satchel."))
    }

    /// Puts seed of a species in the satchel, ready to sow, and returns what it is called.
    fn take_seed(&mut self, species: usize, mother: &Plant, father: Option<Parent>) -> String {
        let parents = [self.as_parent(mother)].into_iter().chain(father).collect();
        let species = &self.world.wilds().species[species];
        let mut packet = Packet::new(&species.id, parents);
        packet.seeds *= 1 + u32::from(self.journal.has(Boon::Sieve));
        let title = self.journal.packet_title(species, &packet);
        self.journal.hands.packet = self.journal.stow(packet);
        title
    }

    fn as_parent(&mut self, plant: &Plant) -> Parent {
        self.settle_rumour(plant);
        let wilds = self.world.wilds();
        let species = &wilds.species[plant.species].id;
        self.journal
            .enter(species, wilds.loci(plant.species), plant, self.world.year())
    }
}
