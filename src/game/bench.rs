//! The potting bench. Seedlings are grafted onto rootstocks there, which brings them to flower at
//! once, and that is what the work costs: seed of their kind.

use super::Game;
use super::boons::Boon;
use super::news::News;
use super::pedigree::{Genet, Origin, Record};
use super::satchel::{Packet, Parent, SEEDS_A_PACKET, Seed};
use crate::botany::species::Species;
use crate::dice::Dice;
use crate::genetics::hybrid::{are_kin, hybrid};
use crate::genetics::{Dominance, Loci, Locus, Look};

pub const TRAY_SEEDLINGS: u32 = 12;
/// Sets the dice for a tray apart from the land's other dice.
const TRAY_DICE: u64 = 71;

/// Work that costs seed. A plant may be both parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Tray([Genet; 2]),
    /// A packet of the same seed, to sow.
    Seed([Genet; 2]),
    Saplings(Genet),
}

impl Job {
    /// The mother, and the father if he is another plant.
    fn plants(self) -> Vec<Genet> {
        match self {
            Self::Tray([mother, father]) | Self::Seed([mother, father]) if mother != father => {
                vec![mother, father]
            }
            Self::Tray([plant, _]) | Self::Seed([plant, _]) | Self::Saplings(plant) => vec![plant],
        }
    }
}

impl Game {
    /// In seeds. Seed is traded one for one, so that the bench makes none.
    pub fn cost_of(&self, job: Job) -> u32 {
        const ROOTSTOCKS: u32 = 6;
        const ROOTSTOCKS_IN_A_FRAME: u32 = 2;

        match job {
            Job::Seed(_) => SEEDS_A_PACKET,
            _ if self.journal.has(Boon::ColdFrame) => ROOTSTOCKS_IN_A_FRAME,
            _ => ROOTSTOCKS,
        }
    }

    /// Some plants of the pedigree, and the species of the first and of the last.
    fn parents_of(&self, job: Job) -> Result<(Vec<Parent>, [usize; 2]), String> {
        let with_species = |genet: Genet| {
            let record = self.journal.pedigree.get(&genet)?;
            Some((
                Parent::potted(record),
                self.world.wilds().find(&record.species)?,
            ))
        };
        let found: Option<(Vec<_>, Vec<_>)> = job.plants().into_iter().map(with_species).collect();
        let (parents, species) = found.ok_or("This world has no such plant")?;
        Ok((parents, [species[0], species[species.len() - 1]]))
    }

    /// What the seedlings of two plants may look like, as far as the player can know, and the
    /// species that they would be.
    pub fn odds(&self, pair: [Genet; 2]) -> Result<Odds, String> {
        let (_, [mother, father]) = self.parents_of(Job::Tray(pair))?;
        self.check_mates(mother, father)?;
        let kinds = &self.world.wilds().species;
        let species = if mother == father {
            Species::clone(&kinds[mother])
        } else {
            hybrid(&kinds[mother], &kinds[father])
        };
        let looks = self
            .journal
            .mating(&pair, |mating| mating.odds(Loci::of(&species)));
        Ok(Odds { species, looks })
    }

    /// The packets that a job would take its seed from, the least precious first, or else why it
    /// cannot be done.
    pub fn rootstock_for(&self, job: Job) -> Result<Vec<usize>, String> {
        let (_, [mother, father]) = self.parents_of(job)?;
        if !matches!(job, Job::Saplings(_)) {
            self.check_mates(mother, father)?;
        }
        if !matches!(job, Job::Tray(_)) {
            self.journal.check_room_in_satchel()?;
        }
        if self.journal.is_creative {
            return Ok(Vec::new());
        }
        let wilds = self.world.wilds();
        let kind = &wilds.species[mother];
        let satchel = &self.journal.satchel;
        let will_do = |&index: &usize| {
            let packet = &satchel[index];
            let is_kin = wilds
                .find(&packet.species)
                .is_some_and(|other| other == mother || are_kin(kind, &wilds.species[other]));
            is_kin && !packet.are_saplings && packet.name.is_empty()
        };
        let mut packets: Vec<usize> = (0..satchel.len()).filter(will_do).collect();
        packets.sort_by_key(|&index| self.preciousness(&satchel[index]));
        let mut seeds = 0;
        packets.retain(|&index| {
            let is_needed = seeds < self.cost_of(job);
            seeds += satchel[index].seeds;
            is_needed
        });
        if seeds < self.cost_of(job) {
            return Err(format!(
                "It takes {} seeds of {} as rootstock, and you have {seeds} to spare. Gather from any grown one",
                self.cost_of(job),
                kind.about.name
            ));
        }
        Ok(packets)
    }

    /// The more of these hold, and the earlier, the later a packet is used as rootstock.
    fn preciousness(&self, packet: &Packet) -> [bool; 3] {
        [
            packet.lots().iter().any(|lot| lot.parents.len() == 2),
            packet
                .all_parents()
                .any(|parent| self.journal.variety_of([parent]).is_some()),
            packet
                .all_parents()
                .any(|parent| !parent.genome().look().is_plain()),
        ]
    }

    pub fn do_job(&mut self, job: Job) -> Result<(), String> {
        let rootstock = self.rootstock_for(job)?;
        let (parents, [mother, father]) = self.parents_of(job)?;
        let species = match job {
            Job::Saplings(_) => mother,
            Job::Tray(_) | Job::Seed(_) => self.species_of_seed(mother, father)?,
        };
        self.spend(rootstock, self.cost_of(job));
        let packet = Packet {
            are_saplings: matches!(job, Job::Saplings(_)),
            ..Packet::new(&self.world.wilds().species[species].id, parents)
        };
        if let Job::Tray(_) = job {
            let suited = self.world.wilds().loci(species);
            let dice = self.tray_dice();
            let seeds =
                (0..TRAY_SEEDLINGS).map(|number| packet.draw(suited, dice.key(number.into())));
            self.fill_tray(species, seeds.collect());
        } else {
            self.journal.hands.packet = self.journal.stow(packet);
        }
        Ok(())
    }

    /// Takes `cost` seeds from some packets, in their order.
    fn spend(&mut self, packets: Vec<usize>, mut cost: u32) {
        let mut shares = Vec::new();
        for index in packets {
            let share = cost.min(self.journal.satchel[index].seeds);
            shares.push((index, share));
            cost -= share;
        }
        // From the back, since a packet that is emptied goes.
        shares.sort_unstable();
        for (index, share) in shares.into_iter().rev() {
            self.journal
                .take_seeds(index, share, Loci::default(), self.tray_dice());
        }
    }

    /// Raises a tray from a packet's own seed.
    pub fn raise_packet(&mut self, index: usize) -> Result<(), String> {
        let packet = &self.journal.satchel[index];
        let species = self
            .world
            .wilds()
            .find(&packet.species)
            .ok_or("This world has no such plant")?;
        let suited = self.world.wilds().loci(species);
        let seeds = self
            .journal
            .take_seeds(index, TRAY_SEEDLINGS, suited, self.tray_dice());
        self.fill_tray(species, seeds);
        Ok(())
    }

    fn tray_dice(&self) -> Dice {
        self.world
            .land()
            .dice
            .key(TRAY_DICE)
            .key(self.journal.deeds.trays.into())
    }

    /// In place of the last. What the seedlings show goes into the notebook.
    fn fill_tray(&mut self, species: usize, mut seeds: Vec<Seed>) {
        let wilds = self.world.wilds();
        let kind = &wilds.species[species];
        let journal = &mut self.journal;
        let genets = |seed: &Seed| seed.parents.iter().map(Parent::genet).collect::<Vec<_>>();
        seeds.sort_by_key(genets);
        journal.tray.clear();
        journal.deeds.trays += 1;
        let mut new_looks = Vec::new();
        for siblings in seeds.chunk_by(|one, other| one.parents == other.parents) {
            let parents = &siblings[0].parents;
            let looks: Vec<_> = siblings.iter().map(|seed| seed.genome.look()).collect();
            let beliefs = journal.learn(&genets(&siblings[0]), wilds.loci(species), &looks);
            for (seed, belief) in siblings.iter().zip(beliefs) {
                let look = seed.genome.look();
                journal.deeds.recessives_brought_out += u32::from(is_brought_out(look, parents));
                if journal.note_seen(&kind.id, look) {
                    new_looks.push(look.in_words(kind));
                }
                journal.tray.push(Record {
                    parents: genets(seed),
                    variety: journal.if_true_to(journal.variety_of(parents), look),
                    belief,
                    ..Record::new(&kind.id, seed.genome, Origin::Bench, self.world.year())
                });
            }
        }
        if !new_looks.is_empty() {
            let message = format!(
                "New on the page of {}: {}.",
                kind.about.name,
                new_looks.join("; ")
            );
            self.news.push(News::Achieved(message));
        }
        self.check_commissions();
    }

    /// Pots up one of the tray's seedlings.
    pub fn keep(&mut self, seedling: usize) -> Result<Genet, String> {
        let record = self.journal.tray[seedling].clone();
        let genet = record.genet();
        self.journal.pot(genet)?;
        self.journal.pedigree.entry(genet).or_insert(record);
        self.journal.examine_pots();
        Ok(genet)
    }
}

pub struct Odds {
    pub species: Species,
    /// Each with its chance, the likeliest first.
    pub looks: Vec<(Look, f32)>,
}

/// Whether it has a recessive that none of its parents shows.
fn is_brought_out(look: Look, parents: &[Parent]) -> bool {
    let is_hidden = |locus: Locus| {
        parents
            .iter()
            .all(|parent| !parent.genome().look().shows().contains(locus))
    };
    look.shows()
        .iter()
        .any(|locus| locus.sport().dominance == Dominance::Recessive && is_hidden(locus))
}
