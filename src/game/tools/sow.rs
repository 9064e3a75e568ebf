//! Sow: puts seed or saplings from the packet in hand into the ground, and takes them up again.

use super::{Offer, Tool};
use crate::ecology::Stock;
use crate::ecology::condition::Prospect;
use crate::game::Game;
use crate::game::news::News;
use crate::game::satchel::{Lot, Packet};
use crate::game::stroke::{Sown, Spot, Stroke};
use crate::words::counted;
use glam::DVec2;

/// Sets the dice for a seed's genome apart from the land's other dice.
const SEED_DICE: u64 = 70;
/// So many strokes can be undone.
const MOST_STROKES: usize = 50;

impl Game {
    pub(super) fn offer_to_sow(&self) -> Result<Offer, String> {
        let (_, species) = self.held()?;
        let spots = self.spots()?;
        let first = spots
            .iter()
            .find(|spot| spot.has_ground())
            .or(spots.first());
        match *first.ok_or("Look at the ground close by")? {
            Spot {
                prospect: Prospect::NoGround(why),
                ..
            } => Err(format!("Not here: {why}")),
            Spot { at, prospect } => Ok(Offer::Sow {
                count: spots.iter().filter(|spot| spot.has_ground()).count(),
                species,
                at,
                prospect,
            }),
        }
    }

    /// `origin` is where the sowing is marked on the map.
    pub(super) fn sow(&mut self, species: usize, origin: DVec2) -> Result<String, String> {
        let held = self.journal.hands.packet;
        let packet = self.journal.satchel[held].clone();
        let spots = self.spots()?.into_iter().filter(Spot::has_ground);
        let plants: Vec<_> = spots
            .filter_map(|spot| self.sow_one(species, spot, origin))
            .collect();
        if plants.is_empty() {
            return Err("There is no room for more seed here this year".to_owned());
        }
        let is_empty = self.journal.satchel[held].seeds == 0;
        if is_empty {
            self.journal.discard(held);
            self.go_on_after(&packet);
        }
        let words = match plants.len() {
            1 if is_empty => "That was the last in the packet.".to_owned(),
            1 => String::new(),
            count => {
                in_words(&packet, count, ["Sowed", "Planted"]) + ". {undo} takes them up again."
            }
        };
        if self.strokes.len() == MOST_STROKES {
            self.strokes.remove(0);
        }
        self.strokes.push(Stroke { packet, plants });
        self.take_stock();
        Ok(words)
    }

    /// Takes up another packet like one that has run out. With none, Sow is put away, so that a
    /// click does not sow something else.
    fn go_on_after(&mut self, emptied: &Packet) {
        let journal = &mut self.journal;
        match journal
            .satchel
            .iter()
            .position(|packet| packet.can_merge_with(emptied))
        {
            Some(next) => journal.hands.packet = next,
            None => journal.hands.tool = Tool::default(),
        }
    }

    fn sow_one(&mut self, species: usize, spot: Spot, origin: DVec2) -> Option<Sown> {
        let journal = &mut self.journal;
        let packet = journal.packet()?.clone();
        let dice = self
            .world
            .land()
            .dice
            .key(SEED_DICE)
            .key(journal.deeds.sown.into());
        let seed = packet.draw(self.world.wilds().loci(species), dice);
        let years = self.world.calendar().years;
        let lineage = journal.lineage_for(&packet, &seed.parents, origin, years);
        let stock = Stock {
            species,
            genome: seed.genome,
            lineage,
            is_sapling: packet.are_saplings,
        };
        let (id, touched) = self.world.sow(stock, spot.at);
        self.invalidate(&touched);
        let id = id?;

        let journal = &mut self.journal;
        journal.note_sown(lineage, 1, years);
        journal.deeds.sown += 1;
        journal.deeds.sown_well += u32::from(spot.prospect == Prospect::Good);
        journal.deeds.saplings_planted += u32::from(packet.are_saplings);
        if !journal.is_creative {
            journal.satchel[journal.hands.packet].remove(&seed.parents);
        }
        Some(Sown {
            id,
            spot,
            lineage,
            parents: seed.parents,
        })
    }

    pub fn can_undo(&self) -> bool {
        !self.strokes.is_empty()
    }

    /// Takes up what the last stroke of this year has sown, and puts it back in the satchel.
    pub fn undo(&mut self) {
        let Some(Stroke { mut packet, plants }) = self.strokes.pop() else {
            return self.news.push(News::Refused(
                "There is no sowing of this year to undo".to_owned(),
            ));
        };
        let mut lots = Vec::new();
        for sown in plants {
            let touched = self.world.unsow(sown.spot.at, sown.id);
            self.invalidate(&touched);
            if touched.plants == 0 {
                continue;
            }
            let deeds = &mut self.journal.deeds;
            deeds.sown -= 1;
            deeds.sown_well -= u32::from(sown.spot.prospect == Prospect::Good);
            deeds.saplings_planted -= u32::from(packet.are_saplings);
            if let Some(lineage) = sown.lineage {
                self.journal.lineages[lineage].sown -= 1;
            }
            lots.push(Lot {
                seeds: 1,
                parents: sown.parents,
            });
        }
        self.news.push(News::Told(
            in_words(&packet, lots.len(), ["Took up"; 2]) + ".",
        ));
        packet.set_lots(lots);
        if packet.seeds > 0 && !self.journal.is_creative {
            self.journal.put_back(packet);
            self.journal.hands.tool = Tool::Sow;
        }
        self.take_stock();
    }
}

/// `verbs` are for seeds and for saplings.
fn in_words(packet: &Packet, count: usize, verbs: [&str; 2]) -> String {
    if packet.are_saplings {
        format!("{} {}", verbs[1], counted(count, "sapling", "saplings"))
    } else {
        format!("{} {}", verbs[0], counted(count, "seed", "seeds"))
    }
}
