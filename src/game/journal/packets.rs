//! Keeps the satchel, and which of its packets is in hand.

use super::Journal;
use crate::game::satchel::Packet;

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

    pub fn next_packet(&mut self) {
        self.hands.packet = (self.hands.packet + 1) % self.satchel.len().max(1);
    }
}
