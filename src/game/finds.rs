//! Wild sports: the rumours and the glints that lead to them, and the note that one has been seen.

use super::Game;
use super::journal::Rumour;
use super::news::News;
use super::pedigree::Record;
use crate::dice::Dice;
use crate::ecology::{Plant, Storey};
use crate::genetics::{Locus, Look};
use crate::scene::compass_point;
use crate::stream::Sighting;
use crate::world::World;
use glam::DVec2;

/// By storey: how far off a sport glints, and the radius of a rumour of one.
const GLINT_M: [f64; 3] = [90.0, 55.0, 25.0];
const RUMOUR_M: [f32; 3] = [80.0, 45.0, 20.0];
/// The plant lies within this share of that radius, along each axis.
const RUMOUR_ERROR: f32 = 0.6;
/// Past so many, the oldest is forgotten.
const MOST_RUMOURS: usize = 4;

impl Rumour {
    /// Searches the wild, so it is work for a worker.
    pub(super) fn seek(world: &World, species: usize, locus: Locus, from: DVec2) -> Option<Self> {
        let wilds = world.wilds();
        let kind = &wilds.species[species];
        let plant = world.tended().find_sport(wilds, species, locus, from)?;
        let radius_m = RUMOUR_M[Storey::of(kind) as usize];
        let error = Dice(plant.id).offset(0).truncate() * RUMOUR_ERROR * radius_m;
        Some(Self {
            species: kind.id.clone(),
            locus,
            at: (plant.at.as_vec2() + error).into(),
            radius_m,
        })
    }
}

impl Game {
    /// The wild sports around that the player has asked after, or has never bred from the like of.
    pub fn glints(&self) -> Vec<Sighting> {
        let species = &self.world.wilds().species;
        let at = self.camera.ground();
        let mut sightings = self.stream.sports_near(at, GLINT_M[0]);
        sightings.retain(|sighting| {
            let kind = &species[sighting.species];
            let is_like_it =
                |record: &Record| record.species == kind.id && record.look() == sighting.look;
            sighting.distance_from(at) < GLINT_M[Storey::of(kind) as usize]
                && (self.is_rumoured(&kind.id, sighting.look)
                    || !self.journal.pedigree.values().any(is_like_it))
        });
        sightings
    }

    fn is_rumoured(&self, species: &str, look: Look) -> bool {
        let mut rumours = self.journal.rumours.iter();
        rumours.any(|rumour| rumour.tells_of(species, look))
    }

    /// What a glint is and how far off, once the player has heard of it or seen it.
    pub fn glint_in_words(&self, glint: &Sighting) -> Option<String> {
        let kind = &self.world.wilds().species[glint.species];
        let is_known =
            self.is_rumoured(&kind.id, glint.look) || self.journal.has_seen(&kind.id, glint.look);
        is_known.then(|| {
            let distance = crate::words::distance(glint.distance_from(self.camera.ground()));
            format!(
                "{}, {}: {distance}",
                kind.about.name,
                glint.look.in_words(kind)
            )
        })
    }

    /// Notes the look of a plant that the player is looking at.
    pub(super) fn notice_sports(&mut self, plant: &Plant) {
        let look = plant.look();
        if look.is_plain() {
            return;
        }
        let species = &self.world.wilds().species[plant.species];
        let is_wild = plant.is_native();
        self.journal.deeds.has_met_a_wild_sport |= is_wild;
        if self.journal.note_seen(&species.id, look) {
            let opening = if is_wild {
                "A find"
            } else {
                "Something new among your plants"
            };
            self.news.push(News::Achieved(format!(
                "{opening}: {}, {}. Gather from it ({{gather}}) to breed it at the bench ({{bench}}).",
                species.about.name,
                look.in_words(species)
            )));
        }
    }

    /// A rumour has served once the player has taken something from such a plant.
    pub(super) fn settle_rumour(&mut self, plant: &Plant) {
        let species = &self.world.wilds().species[plant.species].id;
        self.journal
            .rumours
            .retain(|rumour| !rumour.tells_of(species, plant.look()));
    }

    /// Whether a sport of a species could be heard of.
    pub fn can_ask_after(&self, species: usize) -> bool {
        let wilds = self.world.wilds();
        species < wilds.natives && wilds.species[species].habitat.abundance > 0.0
    }

    /// Starts the search for a wild plant that shows a variant.
    pub fn ask_after(&mut self, species: usize, locus: Locus) {
        let world = self.world.clone();
        let from = self.camera.ground();
        self.asking.start(move || {
            Rumour::seek(&world, species, locus, from).ok_or(format!(
                "Nobody has seen such a {}. One that looks plain may still carry it",
                world.wilds().species[species].about.name
            ))
        });
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_running()
    }

    /// Takes in the answer, if it has come.
    pub fn hear_rumour(&mut self) {
        match self.asking.take() {
            Some(Ok(rumour)) => self.note_rumour(rumour),
            Some(Err(why)) => self.news.push(News::Refused(why)),
            None => {}
        }
    }

    pub(super) fn note_rumour(&mut self, rumour: Rumour) {
        let words = self.rumour_in_words(&rumour).unwrap_or_default();
        let rumours = &mut self.journal.rumours;
        rumours.retain(|old| (&old.species, old.locus) != (&rumour.species, rumour.locus));
        if rumours.len() >= MOST_RUMOURS {
            rumours.remove(0);
        }
        rumours.push(rumour);
        self.news
            .push(News::Told(format!("{words}. It is on your map ({{map}}).")));
    }

    pub fn rumour_in_words(&self, rumour: &Rumour) -> Option<String> {
        let wilds = self.world.wilds();
        let species = &wilds.species[wilds.find(&rumour.species)?];
        let way = rumour.place() - self.camera.ground();
        let place = match way.length() {
            near if near < rumour.radius_m.into() => "close by: look for a glint".to_owned(),
            far => format!(
                "{} to the {}{}",
                crate::words::distance(far),
                compass_point(way),
                (wilds.land.whereabouts(rumour.place()))
                    .map(|place| format!(", {}", self.journal.in_own_names(&place)))
                    .unwrap_or_default()
            ),
        };
        let look = Look::as_found(rumour.locus).in_words(species);
        Some(format!("Rumour: {}, {look}, {place}", species.about.name))
    }
}
