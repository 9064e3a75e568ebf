//! A forest gap model. The unit is a [`Patch`], and one step is one year. A wild patch is replayed
//! from its last disturbance; a tended one is stored. `docs/ecology.md` explains the rules.

mod canopy;
pub mod condition;
mod disturbance;
pub mod genes;
mod growth;
mod herbs;
pub mod member;
pub mod niche;
mod patch;
mod plot;
pub mod proving;
mod seeds;
mod tended;
pub mod trial;

use crate::botany::Kind;
use crate::botany::life::Stage;
use crate::botany::picture::Allowance;
use crate::botany::species::{Form, Species};
use crate::dice::Dice;
use crate::land::Land;
use anyhow::{Context, Result};
pub use canopy::Canopy;
use genes::Genes;
use glam::DVec2;
use member::Traits;
pub use patch::{Dead, Patch};
use std::sync::Arc;
pub use tended::{AT_THE_CAP, TENDED_CAP, Tended, patches_within};

/// The side of a patch.
pub const PATCH_M: f64 = 16.0;
/// The last year that a world can reach.
pub const LAST_YEAR: i32 = 1_000_000;
const HERB_YEARS: i32 = 8;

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

    /// The year whose wild plants stand in `year`. Herbs follow the canopy only now and then.
    pub fn year_for(self, year: i32) -> i32 {
        if self == Self::Ground {
            year - year % HERB_YEARS
        } else {
            year
        }
    }

    /// The highest storey that a species reaches.
    pub fn of(species: &Species) -> Self {
        match (species.about.form, species.about.height) {
            (Form::Herb | Form::Grass | Form::Aquatic | Form::Fern, ..2.0)
            | (Form::Aquatic, _)
            | (_, ..0.9) => Self::Ground,
            (Form::Shrub | Form::Herb | Form::Grass | Form::Fern, _) | (_, ..5.0) => Self::Under,
            _ => Self::Canopy,
        }
    }
}

/// One plant, living or dead, as the rest of the game sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// The same wherever and whenever this plant is met.
    pub id: u64,
    /// An index into [`Wilds::species`].
    pub species: usize,
    pub at: DVec2,
    pub stage: Stage,
    pub age: f32,
    pub height_m: f32,
    pub diameter_m: f32,
    /// 0 for a wild plant, 1 for a sown one, 2 for its offspring, and so on.
    pub generation: u16,
    /// The id of the plant that bore its seed, if that was not a wild one.
    pub parent: Option<u64>,
    pub genes: Genes,
    /// How closely its neighbours stand, from 0 to 1.
    pub crowding: f32,
    /// The share of the sky that reaches its foot and its top.
    pub light: [f32; 2],
    /// How well the site suits it, from 0 to 1.
    pub fit: f32,
    /// The light at its top, against that in which it only just lives.
    pub ease: f32,
}

/// The land together with the species that can grow on it.
#[derive(Clone)]
pub struct Wilds {
    pub land: Arc<Land>,
    pub species: Vec<Arc<Kind>>,
    /// The species that were there when the world was made come first, and only they grow wild.
    pub natives: usize,
    /// Whether genes bear on how a plant fares. Without that they can only drift.
    pub selection: bool,
    traits: Vec<Traits>,
    /// Per species, dice keyed by its id: one more species leaves the others' rolls alone.
    dice: Vec<Dice>,
    /// The wild species of each storey.
    members: [Vec<usize>; 3],
}

impl Wilds {
    pub fn new(land: Land, natives: Vec<Arc<Kind>>) -> Self {
        let is_wild = |index: usize, storey| {
            Storey::of(&natives[index]) == storey && natives[index].habitat.abundance > 0.0
        };
        let members = Storey::ALL.map(|storey| {
            (0..natives.len())
                .filter(|&index| is_wild(index, storey))
                .collect()
        });
        let mut wilds = Self {
            land: Arc::new(land),
            species: Vec::new(),
            natives: natives.len(),
            selection: true,
            traits: Vec::new(),
            dice: Vec::new(),
            members,
        };
        for kind in natives {
            wilds.introduce(kind);
        }
        wilds
    }

    /// Adds a species that grows only where it is sown, and returns its index.
    pub fn introduce(&mut self, kind: Arc<Kind>) -> usize {
        self.dice.push(self.land.dice.bytes(kind.id.as_bytes()));
        self.traits.push(Traits::of(&kind));
        self.species.push(kind);
        self.species.len() - 1
    }

    /// The index of a species, which is added if need be. An edit of one that is here comes in beside it, under a new id.
    pub fn take_in(&mut self, species: &Species) -> Result<usize> {
        let ids = (1..).map(|number| {
            if number == 1 {
                species.id.clone()
            } else {
                format!("{}-{number}", species.id)
            }
        });
        let mut copies = ids.map(|id| Species {
            id,
            ..species.clone()
        });
        let own = copies.find(|own| {
            self.find(&own.id)
                .is_none_or(|known| **self.species[known] == *own)
        });
        let own = own.expect("the numbers do not run out");
        if let Some(known) = self.find(&own.id) {
            return Ok(known);
        }
        let mut allowance = Allowance::after(self.species.iter().map(|kind| &***kind));
        allowance
            .spend_on(&own)
            .with_context(|| format!("this world has no room for {}", own.about.name))?;
        Ok(self.introduce(Kind::new(own)))
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.species.iter().position(|kind| kind.id == id)
    }
}
