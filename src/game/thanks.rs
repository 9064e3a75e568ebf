//! What a village gives for a request that is met, and what it takes up from the player.

use super::Game;
use super::boons::Boon;
use super::journal::{Occasion, Rumour};
use super::news::News;
use super::requests::{Gift, Goal, Request};
use super::satchel::Packet;
use crate::botany::species::Inflorescence;
use crate::ecology::favours::Adopted;
use crate::ecology::{Storey, can_be_grown};
use crate::fauna::needs::Provender;
use crate::genetics::{Alleles, Genome, Look};
use crate::land::village::{LANTERN_THANKS, Village};

/// A village plants blossom along its lanes once so many of its requests have been met.
const BLOSSOM_THANKS: u32 = 2;
/// Another village hears of the player after each so many thanks.
const THANKS_A_STRANGER: u32 = 2;

impl Game {
    /// For one request a frame. One that is thanked with a rumour stays on its board until a worker
    /// has found the plant.
    pub(super) fn pay_thanks(&mut self) {
        let sought = self.dealings.seeking.take();
        let is_due = |&(village, request): &(usize, &Request)| {
            request.met.is_some()
                && sought
                    .as_ref()
                    .is_none_or(|(notice, _)| *notice == (village, request.serial))
        };
        let due = self.open_requests().find(is_due);
        let Some((village, request)) = due.filter(|_| !self.dealings.seeking.is_running()) else {
            return;
        };
        let mut request = request.clone();
        let Some(Gift::Rumour { species, locus }) = request.gift.clone() else {
            return self.thank(village, &request);
        };
        match sought {
            Some((_, Some(rumour))) => {
                self.thank(village, &request);
                self.note_rumour(rumour);
            }
            // It has died out since they wrote, but they kept some seed.
            Some((_, None)) => {
                let alleles = Alleles::pure(&[locus]);
                request.gift = Some(Gift::Seed { species, alleles });
                self.thank(village, &request);
            }
            None => {
                let (world, from) = (self.world.clone(), self.villages()[village].middle);
                self.dealings.seeking.start(move || {
                    let seek = |species| Rumour::seek(&world, species, locus, from);
                    (
                        (village, request.serial),
                        world.wilds().find(&species).and_then(seek),
                    )
                });
            }
        }
    }

    fn thank(&mut self, number: usize, request: &Request) {
        self.file_away(number, request);
        // What has been thanked for cannot be taken up again.
        self.strokes.clear();
        let village = self.villages()[number].clone();
        let name = self.world.land().name_of(&village).to_owned();
        let gift = request
            .gift
            .as_ref()
            .and_then(|gift| self.gift_in_words(gift));
        let gift = gift
            .map(|gift| format!(", with {gift}"))
            .unwrap_or_default();
        self.news.push(News::Achieved(format!(
            "Done: {}. {name} thanks you{gift}.",
            request.title
        )));
        if let Some(Gift::Seed { species, alleles }) = &request.gift {
            self.receive_seed(species, *alleles);
        }
        if let Goal::Animal(id) = &request.goal {
            let entry = self.journal.animals.entry(id.clone()).or_default();
            if entry.arrived.is_none() {
                entry.arrived = Some(Occasion::new(self.world.year(), request.plot.middle()));
                entry.came_to = format!("planting at {name}");
            }
            self.keep_arrivals();
        }
        let changes = self.adorn(&village, request);
        self.news.push(News::Told(format!("{name} {changes}.")));

        let thanks = self.world.tended().favours.thanks();
        for (boon, _) in Boon::ALL.into_iter().filter(|(_, due)| thanks >= *due) {
            if !self.journal.has(boon) {
                self.journal.gain(boon);
                self.news.push(News::Achieved(format!(
                    "They also give you {}. {}",
                    boon.name(),
                    boon.purpose()
                )));
            }
        }
        if thanks.is_multiple_of(THANKS_A_STRANGER) {
            self.hear_from_a_stranger();
        }
    }

    /// Such as "seed of weeping Silver birch".
    pub fn gift_in_words(&self, gift: &Gift) -> Option<String> {
        let (what, id, look) = match gift {
            Gift::Seed { species, alleles } => ("seed", species, Look::of(*alleles)),
            Gift::Rumour { species, locus } => ("word", species, Look::as_found(*locus)),
        };
        let species = &self.world.wilds().species[self.world.wilds().find(id)?];
        Some(format!(
            "{what} of {} {}",
            look.in_words(species),
            species.about.name
        ))
    }

    fn receive_seed(&mut self, species: &str, alleles: Alleles) {
        let parent = self
            .journal
            .enter_stock(species, alleles, self.world.year());
        self.journal.note_seen(species, Look::of(alleles));
        self.journal
            .stow(Packet::new(species, parent.into_iter().collect()));
    }

    /// Returns what has changed in the village, as a clause.
    fn adorn(&mut self, village: &Village, request: &Request) -> String {
        let thanks = self.world.tended().favours.of(village).thanks + 1;
        let flower = self.fancied(village, request, |storey| storey == Storey::Ground);
        let is_tree = |storey| storey != Storey::Ground;
        let blossom = (thanks >= BLOSSOM_THANKS)
            .then(|| {
                self.fancied(village, request, is_tree)
                    .or_else(|| self.local_blossom(village))
            })
            .flatten();
        let title = |plant: Adopted| {
            let species = &self.world.wilds().species[plant.species];
            self.journal
                .plant_title(species, plant.lineage, plant.genome.look())
        };
        let mut changes = vec![
            match thanks {
                1 => "has set out hives",
                LANTERN_THANKS.. => "has hung more lanterns",
                _ => "has set out more hives",
            }
            .to_owned(),
        ];
        changes.extend(flower.map(|flower| format!("grows your {} in its gardens", title(flower))));
        changes.extend(blossom.map(|tree| format!("has lined its lanes with {}", title(tree))));
        let touched = self.world.be_thanked(village, flower, blossom);
        self.invalidate(&touched);
        changes.join(", and ")
    }

    /// The player's flowering plant that a village would most like to have, and has not got: a
    /// named variety, or else a sport, or else what met the request, or else the latest.
    fn fancied(
        &self,
        village: &Village,
        request: &Request,
        is_for_it: impl Fn(Storey) -> bool,
    ) -> Option<Adopted> {
        let (wilds, site) = (self.world.wilds(), self.world.site(village.middle));
        let favour = self.world.tended().favours.of(village);
        let living = self
            .journal
            .sowings()
            .filter(|(number, _)| self.is_alive(*number));
        let candidates = living.filter_map(|(number, lineage)| {
            let variety = lineage
                .variety
                .and_then(|variety| self.journal.varieties.get(variety));
            let plant = Adopted {
                species: wilds.find(&lineage.species)?,
                genome: variety.map_or(lineage.count.genome(), |variety| variety.genome()),
                lineage: Some(number),
            };
            let species = &wilds.species[plant.species];
            let is_like_it = |own: &Adopted| {
                (own.species, own.genome.look()) == (plant.species, plant.genome.look())
            };
            let will_do = is_for_it(Storey::of(species))
                && Provender::is_showy(species)
                && !species.is_guest()
                && can_be_grown(species, &site)
                && !favour.flowers.iter().chain(&favour.blossom).any(is_like_it);
            let is_there =
                lineage.place().distance(request.plot.middle()) < request.plot.radius_m();
            will_do.then_some((
                (variety.is_some(), !plant.genome.look().is_plain(), is_there),
                plant,
            ))
        });
        candidates
            .max_by_key(|(appeal, _)| *appeal)
            .map(|(_, plant)| plant)
    }

    /// For lanes that have none, where the player has no blossom to give: the tree with most petal
    /// on a shoot.
    fn local_blossom(&self, village: &Village) -> Option<Adopted> {
        const LEAST_FIT: f32 = 0.5;

        let (wilds, site) = (self.world.wilds(), self.world.site(village.middle));
        let will_do = |&species: &usize| {
            let kind = &wilds.species[species];
            Storey::of(kind) != Storey::Ground
                && Provender::is_showy(kind)
                && crate::ecology::niche::fit(kind, &site) > LEAST_FIT
        };
        let trees = (0..wilds.natives)
            .filter(will_do)
            .filter(|_| self.world.tended().favours.of(village).blossom.is_none());
        let show = |&species: &usize| {
            let flower = &wilds.species[species].flower;
            let florets = match flower.kind {
                Inflorescence::Single => 1,
                _ => flower.florets,
            };
            (flower.count * florets as f32 * flower.size.powi(2)).to_bits()
        };
        trees.max_by_key(show).map(|species| Adopted {
            species,
            genome: Genome::default(),
            lineage: None,
        })
    }
}
