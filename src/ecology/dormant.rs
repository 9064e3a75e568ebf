//! A wild patch put away in a third of its room. Only its plants are kept: its plot, its seed
//! rain and their phenotypes are worked out again when it is wanted.

use super::member::Member;
use super::patch::{Dead, Patch};
use super::wilds::Wilds;
use crate::genetics::Alleles;
use crate::genetics::genes::Genes;
use glam::IVec2;

pub struct DormantPatch {
    year: i32,
    floor_light: f32,
    living: Box<[WildMember]>,
    dead: Box<[Dead]>,
}

/// A [`Member`] that has no known parent.
struct WildMember {
    age: u16,
    genes: Genes,
    alleles: Alleles,
    lineage: u16,
    species: u16,
    height: u16,
    diameter: u16,
    offset: [u8; 2],
    serial: u8,
    light: u8,
}

impl DormantPatch {
    /// `patch` must be wild.
    pub fn of(patch: &Patch) -> Self {
        let wild = |member: &Member| WildMember {
            age: (patch.year - member.born) as u16,
            genes: member.genes,
            alleles: member.alleles,
            lineage: member.lineage,
            species: member.species,
            height: member.height,
            diameter: member.diameter,
            offset: member.offset,
            serial: member.serial,
            light: member.light,
        };
        Self {
            year: patch.year,
            floor_light: patch.floor_light,
            living: patch.living.iter().map(wild).collect(),
            dead: patch.dead.as_slice().into(),
        }
    }

    pub fn year(&self) -> i32 {
        self.year
    }

    /// `index` is where it lies.
    pub fn woken(self, wilds: &Wilds, index: IVec2) -> Patch {
        let member = |wild: &WildMember| Member {
            born: self.year - i32::from(wild.age),
            genes: wild.genes,
            alleles: wild.alleles,
            lineage: wild.lineage,
            species: wild.species,
            height: wild.height,
            diameter: wild.diameter,
            offset: wild.offset,
            serial: wild.serial,
            light: wild.light,
            ..Member::default()
        };
        let mut patch = Patch::bare(wilds, index, self.year);
        patch.restore(wilds, self.living.iter().map(member));
        patch.floor_light = self.floor_light;
        patch.dead = self.dead.into();
        patch
    }
}
