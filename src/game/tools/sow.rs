//! Sow: casts one seed from the packet in hand.

use super::Offer;
use crate::ecology::condition::Prospect;
use crate::game::Game;
use glam::DVec2;

/// How far off seed can be cast.
const CAST_M: f64 = 14.0;
/// Sets the dice for a seed's genes apart from the land's other dice.
const SEED_GENES_KEY: u64 = 70;

impl Game {
    pub(super) fn offer_to_sow(&self) -> Result<Offer, String> {
        let wilds = self.world.wilds();
        let (packet, species) = self
            .journal
            .packet()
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

    pub(super) fn sow(
        &mut self,
        species: usize,
        at: DVec2,
        prospect: Prospect,
    ) -> Result<String, String> {
        let held = self.journal.hands.packet;
        let packet = self.journal.satchel[held].clone();
        let dice = self.world.land().dice.key(SEED_GENES_KEY);
        let genes = packet.seed(dice.key(self.journal.deeds.sown.into()));
        let touched = self.world.sow(species, at, genes);
        self.invalidate(&touched);
        if touched.plants == 0 {
            return Err("There is no room for more seed here this year".to_owned());
        }

        let years = self.world.calendar().years;
        let journal = &mut self.journal;
        journal.deeds.sown += 1;
        journal.deeds.sown_well += u32::from(prospect == Prospect::Good);
        journal.note_sowing(&packet.species, at, years, 1, &packet.parents);
        if !journal.is_creative {
            journal.satchel[held].seeds = packet.seeds.saturating_sub(1);
        }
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
}
