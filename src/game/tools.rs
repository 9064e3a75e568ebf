//! What a click does. [`Game::offer`] says it beforehand and [`Game::use_tool`] does it, so the two cannot differ.

use super::Game;
use super::journal::{Pressing, organs_of};
use super::news::News;
use super::satchel::{MOST_PACKETS, Packet, Parent};
use crate::botany::life::Stage;
use crate::ecology::condition::Prospect;
use crate::ecology::{Plant, Storey};
use crate::land::biome::Biome;
use crate::land::climate;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// How far off a plant can be worked on, and seed can be cast.
const REACH_M: f64 = 10.0;
const CAST_M: f64 = 14.0;
/// A plant that seeds in its first year does so this long after its sowing.
const RIPENING_YEARS: f64 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    #[default]
    Press,
    Gather,
    Sow,
    Cross,
    Fell,
}

impl Tool {
    pub const ALL: [Self; 5] = [
        Self::Press,
        Self::Gather,
        Self::Sow,
        Self::Cross,
        Self::Fell,
    ];

    pub fn name(self) -> &'static str {
        ["Press", "Gather", "Sow", "Cross", "Fell"][self as usize]
    }
}

/// What the tool in hand would do now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Press(Plant),
    Gather(Plant),
    Sow {
        species: usize,
        at: DVec2,
        prospect: Prospect,
    },
    TakePollen(Plant),
    Pollinate(Plant),
    Fell(Plant),
}

impl Game {
    pub fn lineage_of(&self, plant: &Plant) -> Option<usize> {
        let species = &self.world.wilds().species[plant.species];
        self.journal
            .lineage_at(&species.id, plant.at)
            .filter(|_| plant.generation > 0)
    }

    /// Why a plant has no seed, if it has none.
    fn unripe(&self, plant: &Plant) -> Option<String> {
        let seed_age = self.world.wilds().species[plant.species]
            .life
            .seed_age
            .ceil();
        let last_sown = self.lineage_of(plant).map_or(0.0, |lineage| {
            self.journal.lineages[lineage].last_sown.into()
        });
        let is_new = plant.generation == 1
            && plant.age == 0.0
            && self.world.calendar().years < last_sown + RIPENING_YEARS;
        let is_wild_herb = plant.generation == 0 && self.is_herb(plant);
        match plant.age + 1.0 < seed_age && !is_wild_herb {
            true => Some(format!("Too young: it seeds from age {}", seed_age - 1.0)),
            false => is_new.then(|| "Just sown: rest a season, and it will have seed".to_owned()),
        }
    }

    fn is_herb(&self, plant: &Plant) -> bool {
        Storey::of(&self.world.wilds().species[plant.species]) == Storey::Ground
    }

    /// Whether the tool in hand is for such a plant. The cursor looks past the others.
    pub(super) fn is_for(&self, plant: &Plant) -> bool {
        self.journal.hands.tool != Tool::Fell || plant.generation > 0 || !self.is_herb(plant)
    }

    /// Or else why it would do nothing.
    pub fn offer(&self) -> Result<Offer, String> {
        let hands = &self.journal.hands;
        if hands.tool == Tool::Sow {
            return self.offer_to_sow();
        }
        let wanted = if hands.tool == Tool::Fell {
            "a tree"
        } else {
            "a plant"
        };
        let (plant, aimed_m) = self.aim.plant.ok_or(format!("Look at {wanted} close by"))?;
        let species = &self.world.wilds().species[plant.species];
        let distance_m = if plant.stage == Stage::Log {
            aimed_m
        } else {
            plant.at.distance(self.camera.ground())
        };
        let fault = match hands.tool {
            _ if distance_m > REACH_M => Some("Go closer".to_owned()),
            Tool::Fell => None,
            _ if plant.stage != Stage::Living => Some("It is dead".to_owned()),
            Tool::Press => None,
            _ if self.journal.satchel.len() >= MOST_PACKETS => {
                Some("Your satchel is full".to_owned())
            }
            _ => self.unripe(&plant),
        };
        fault.map_or(Ok(()), Err)?;
        match (hands.tool, &hands.pollen) {
            (Tool::Press, _) => Ok(Offer::Press(plant)),
            (Tool::Gather, _) => Ok(Offer::Gather(plant)),
            (Tool::Cross, Some(pollen)) if pollen.species != species.id => {
                Err("The pollen in your hand is of another species".to_owned())
            }
            (Tool::Cross, Some(pollen)) if pollen.plant == plant.id => {
                Err("Now find another of its kind".to_owned())
            }
            (Tool::Cross, Some(_)) => Ok(Offer::Pollinate(plant)),
            (Tool::Cross, None) => Ok(Offer::TakePollen(plant)),
            _ => Ok(Offer::Fell(plant)),
        }
    }

    fn offer_to_sow(&self) -> Result<Offer, String> {
        let (wilds, packet) = (self.world.wilds(), self.journal.packet());
        let (packet, species) = packet
            .and_then(|packet| Some((packet, wilds.find(&packet.species)?)))
            .ok_or("No seed: gather some from a grown plant")?;
        let near = self.aim.ground.filter(|&(_, distance)| distance < CAST_M);
        let (at, patch) = near
            .and_then(|(at, _)| Some((at, self.nearby.patch_at(at)?)))
            .ok_or("Look at the ground close by")?;
        match patch.prospect(wilds, species, packet.genes(), at) {
            Prospect::NoGround(why) => Err(format!("Not here: {why}")),
            prospect => Ok(Offer::Sow {
                species,
                at,
                prospect,
            }),
        }
    }

    pub fn use_tool(&mut self) {
        let done = self.offer().and_then(|offer| self.carry_out(offer));
        self.news.push(done.map_or_else(News::Refused, |said| {
            News::Used(self.journal.hands.tool, said)
        }));
    }

    fn parent(&self, plant: &Plant) -> Parent {
        let species = self.world.wilds().species[plant.species].id.clone();
        Parent {
            species,
            plant: plant.id,
            genes: plant.genes,
            lineage: self.lineage_of(plant),
        }
    }

    /// Puts seed in the satchel, ready to sow, and returns what it is of.
    fn take_seed(&mut self, plant: &Plant, father: Option<Parent>) -> String {
        let mother = self.parent(plant);
        let title = self
            .journal
            .title(&self.world.wilds().species[plant.species], mother.lineage);
        let packet = Packet::new(
            &mother.species.clone(),
            [mother].into_iter().chain(father).collect(),
        );
        self.journal.hands.packet = self.journal.stow(packet);
        title
    }

    fn carry_out(&mut self, offer: Offer) -> Result<String, String> {
        match offer {
            Offer::Press(plant) => Ok(self.press(&plant)),
            Offer::Gather(plant) => {
                self.journal.deeds.gathered += 1;
                Ok(format!(
                    "A packet of {} is in your satchel.",
                    self.take_seed(&plant, None)
                ))
            }
            Offer::TakePollen(plant) => {
                self.journal.hands.pollen = Some(self.parent(&plant));
                Ok("Pollen taken. Now choose another plant of its kind.".to_owned())
            }
            Offer::Pollinate(plant) => {
                let father = self.journal.hands.pollen.take();
                Ok(format!(
                    "A packet of crossed {} is in your satchel.",
                    self.take_seed(&plant, father)
                ))
            }
            Offer::Sow {
                species,
                at,
                prospect,
            } => self.sow(species, at, prospect),
            Offer::Fell(plant) => {
                let touched = self.world.fell(&plant);
                self.invalidate(&touched);
                if touched.has_changed_plants() {
                    self.journal.deeds.felled +=
                        u32::from(plant.stage == Stage::Living && !self.is_herb(&plant));
                    self.take_stock();
                }
                Ok(String::new())
            }
        }
    }

    fn sow(&mut self, species: usize, at: DVec2, prospect: Prospect) -> Result<String, String> {
        let held = self.journal.hands.packet;
        let packet = self.journal.satchel[held].clone();
        let genes = packet.seed(
            self.world
                .land()
                .dice
                .key(70)
                .key(self.journal.deeds.sown.into()),
        );
        let touched = self.world.sow(species, at, genes);
        self.invalidate(&touched);
        if touched.plants == 0 {
            return Err("There is no room for more seed here this year".to_owned());
        }
        let journal = &mut self.journal;
        journal.deeds.sown += 1;
        journal.deeds.sown_well += u32::from(prospect == Prospect::Good);
        journal.note_sowing(
            &packet.species,
            at,
            self.world.calendar().years,
            1,
            &packet.parents,
        );
        journal.satchel[held].seeds = packet.seeds.saturating_sub((!journal.is_creative).into());
        let is_empty = journal.satchel[held].seeds == 0;
        if is_empty {
            journal.discard(held);
        }
        self.take_stock();
        Ok(if is_empty {
            "That was the last seed in the packet.".to_owned()
        } else {
            String::new()
        })
    }

    fn press(&mut self, plant: &Plant) -> String {
        let (species, journal) = (
            &self.world.wilds().species[plant.species],
            &mut self.journal,
        );
        let biome = Biome::of(&self.world.land().site(plant.at))
            .name()
            .to_owned();
        let is_new_country = journal.deeds.biomes.insert(biome.clone());
        if !journal.found.insert(species.id.clone()) {
            let first = if is_new_country {
                format!(", though this is your first specimen from {biome}")
            } else {
                String::new()
            };
            return format!("You have a page of {} already{first}.", species.about.name);
        }
        let specimen = Pressing {
            year: self.world.calendar().year(),
            at: plant.at.as_vec2().into(),
            height_m: plant.height_m,
            biome,
        };
        journal
            .pages
            .entry(species.id.clone())
            .or_default()
            .specimen = Some(specimen);
        let state = match journal.unseen(species).join(" and ").to_lowercase() {
            unseen if unseen.is_empty() => "Its page is complete.".to_owned(),
            unseen => format!("See its {unseen} to complete the page."),
        };
        format!("{} is in your herbarium. {state}", species.about.name)
    }

    /// Notes which organs the plant under the cursor shows.
    pub(super) fn observe(&mut self) {
        let Some((plant, _)) = self
            .aim
            .plant
            .filter(|(plant, _)| plant.stage == Stage::Living)
        else {
            return;
        };
        let species = &self.world.wilds().species[plant.species];
        let now = species.phenology_at(
            self.world.calendar().month(),
            climate::temperature(self.camera.at.x, 0.0),
        );
        let bears = f32::from(
            self.is_herb(&plant) || plant.age >= species.life.seed_age.min(species.full_grown()),
        );
        let (shown, has) = (
            [now.leaves, now.flowers * bears, now.fruit * bears],
            organs_of(species),
        );
        let was_complete = self.journal.has_completed(species);
        let seen = &mut self
            .journal
            .pages
            .entry(species.id.clone())
            .or_default()
            .seen;
        *seen = std::array::from_fn(|organ| seen[organ] || has[organ] && shown[organ] > 0.15);
        if !was_complete && self.journal.has_completed(species) {
            self.news.push(News::Achieved(format!(
                "The page of {} is complete.",
                species.about.name
            )));
        }
    }
}
