//! Keeps the satchel, and which of its packets is in hand.

use super::Journal;
use crate::dice::Dice;
use crate::game::satchel::{MOST_PACKETS, Packet, Seed};
use crate::genetics::Loci;

impl Journal {
    /// The one that is sown next.
    pub fn packet(&self) -> Option<&Packet> {
        self.satchel.get(self.hands.packet)
    }

    /// Adds a packet, and returns its index.
    pub fn stow(&mut self, packet: Packet) -> usize {
        self.satchel.push(packet);
        self.satchel.len() - 1
    }

    pub fn discard(&mut self, index: usize) {
        self.satchel.remove(index);
        let held = self.hands.packet - usize::from(self.hands.packet > index);
        self.hands.packet = held.min(self.satchel.len().saturating_sub(1));
    }

    pub(in crate::game) fn check_room_in_satchel(&self) -> Result<(), String> {
        if self.satchel.len() >= MOST_PACKETS {
            return Err("Your satchel is full".to_owned());
        }
        Ok(())
    }

    /// Pours one packet into another of its kind, which keeps its name if it has one.
    pub fn merge(&mut self, from: usize, into: usize) {
        if from == into || !self.satchel[from].can_merge_with(&self.satchel[into]) {
            return;
        }
        let poured = self.satchel[from].clone();
        let packet = &mut self.satchel[into];
        packet.set_lots([packet.lots(), poured.lots()].concat());
        if packet.name.is_empty() {
            packet.name = poured.name;
        }
        if self.hands.packet == from {
            self.hands.packet = into;
        }
        self.discard(from);
    }

    /// Takes up to `count` seeds out of a packet, which goes once it is empty. Creative packets
    /// never run out.
    pub(in crate::game) fn take_seeds(
        &mut self,
        index: usize,
        count: u32,
        suited: Loci,
        dice: Dice,
    ) -> Vec<Seed> {
        let packet = &mut self.satchel[index];
        let count = if self.is_creative {
            count
        } else {
            count.min(packet.seeds)
        };
        let take = |number: u32| {
            let seed = packet.draw(suited, dice.key(number.into()));
            if !self.is_creative {
                packet.remove(&seed.parents);
            }
            seed
        };
        let seeds = (0..count).map(take).collect();
        if packet.seeds == 0 {
            self.discard(index);
        }
        seeds
    }

    /// Puts seed back where it came from, or in a packet like that, and takes it in hand.
    pub(in crate::game) fn put_back(&mut self, returned: Packet) {
        let is_its_own = |packet: &Packet| {
            let shares_a_lot = packet
                .lots()
                .iter()
                .any(|lot| lot.parents == returned.parents);
            packet.can_merge_with(&returned) && packet.name == returned.name && shares_a_lot
        };
        let own = self
            .packet()
            .filter(|held| is_its_own(held))
            .map(|_| self.hands.packet);
        let own = own.or(self.satchel.iter().position(is_its_own));
        self.hands.packet = self.stow(returned);
        if let Some(own) = own {
            self.merge(self.hands.packet, own);
        }
    }

    pub fn next_packet(&mut self) {
        self.hands.packet = (self.hands.packet + 1) % self.satchel.len().max(1);
    }
}
