//! Which plants stand where. Everything else sees the ecology through [`Wilds::patch`] and
//! [`Wilds::canopy`].

pub mod niche;
mod wild;

use crate::botany::Kind;
use crate::botany::species::{Form, Species};
use crate::dice::Dice;
use crate::land::Land;
use glam::{DVec2, IVec2};
use std::sync::Arc;
pub use wild::Canopy;

/// The side of a patch.
pub const PATCH_M: f64 = 16.0;

/// The layers of vegetation. Each is seen to its own distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Storey {
    /// Trees with their crowns in the sun.
    Canopy,
    /// Overtopped trees, saplings, shrubs and logs.
    Under,
    Ground,
}

impl Storey {
    pub const ALL: [Self; 3] = [Self::Canopy, Self::Under, Self::Ground];

    /// The highest storey that a species reaches.
    pub fn of(species: &Species) -> Self {
        match (species.about.form, species.about.height) {
            (Form::Herb | Form::Grass | Form::Aquatic | Form::Fern, ..2.0) | (Form::Aquatic, _) | (_, ..0.9) => {
                Self::Ground
            }
            (Form::Shrub | Form::Herb | Form::Grass | Form::Fern, _) | (_, ..5.0) => Self::Under,
            _ => Self::Canopy,
        }
    }
}

/// One plant, living or dead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// The same wherever and whenever this plant is met.
    pub id: u64,
    /// An index into [`Wilds::species`].
    pub species: usize,
    pub at: DVec2,
    pub age: f32,
    pub height_m: f32,
    /// How closely its neighbours stand, from 0 to 1.
    pub crowding: f32,
    /// The share of the sky that reaches its foot and its top.
    pub light: [f32; 2],
}

/// The land together with the species that grow wild on it.
pub struct Wilds {
    pub land: Land,
    pub species: Vec<Arc<Kind>>,
    /// Per species, dice keyed by its id: one more species leaves the others' rolls alone.
    dice: Vec<Dice>,
    /// The species of each storey.
    members: [Vec<usize>; 3],
}

impl Wilds {
    pub fn new(land: Land, species: Vec<Arc<Kind>>) -> Self {
        let dice = species.iter().map(|kind| land.dice.bytes(kind.id.as_bytes())).collect();
        let members = Storey::ALL
            .map(|storey| (0..species.len()).filter(|&index| Storey::of(&species[index]) == storey).collect());
        Self { land, species, dice, members }
    }

    /// The plants of one storey in one patch: a pure function of seed, species and place.
    pub fn patch(&self, patch: IVec2, storey: Storey) -> Vec<Plant> {
        wild::Patch::new(self, patch).plants(storey)
    }
}
