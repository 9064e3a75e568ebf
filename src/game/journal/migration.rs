//! Brings a journal of save format 1 up to date. There, a plant belonged to the nearest sowing of
//! its species, and nothing was in a pedigree.

use super::Journal;
use crate::game::pedigree::{Origin, Record};
use crate::game::satchel::{Packet, Parent};
use glam::DVec2;

impl Journal {
    /// The lineage that a plant of the player's counted toward. If its species has none, one is
    /// founded.
    pub fn nearest_lineage(&mut self, species: &str, at: DVec2, year: i32) -> Option<usize> {
        let own = self
            .lineages
            .iter()
            .enumerate()
            .filter(|(_, lineage)| lineage.species == species);
        let nearest = own.min_by_key(|(_, lineage)| lineage.place().distance_squared(at) as u64);
        match nearest {
            Some((number, _)) => Some(number),
            None => self.lineage_for(&Packet::new(species, Vec::new()), &[], at, year.into()),
        }
    }

    /// Enters each variety, and the parents of each packet, which so keeps its name.
    pub fn begin_pedigree(&mut self, year: i32) {
        for (number, variety) in self.varieties.iter().enumerate() {
            let parent = variety.parent.and_then(|parent| self.varieties.get(parent));
            let record = Record {
                variety: Some(number),
                parents: parent.map(|parent| parent.genet()).into_iter().collect(),
                ..Record::new(
                    &variety.species,
                    variety.genome(),
                    Origin::Garden,
                    variety.year,
                )
            };
            self.pedigree.insert(variety.genet(), record);
        }
        let in_packets = self.satchel.iter().flat_map(|packet| &packet.parents);
        let parents: Vec<Parent> = in_packets.chain(&self.hands.pollen).cloned().collect();
        for parent in parents {
            let lineage = parent.lineage.and_then(|number| self.lineages.get(number));
            let origin = lineage.map_or(Origin::Wild, |_| Origin::Garden);
            let record = Record {
                variety: lineage.and_then(|lineage| lineage.variety),
                ..Record::new(&parent.species, parent.genome(), origin, year)
            };
            self.pedigree.entry(parent.genet()).or_insert(record);
        }
    }
}
