//! A plant's vertex, as `plants/vertex.wgsl` reads it.

use crate::botany::life::Phenology;
use bytemuck::{Pod, Zeroable};

/// How many times bark may repeat along a stem; the shader scales its coordinates back.
pub const BARK_REPEATS: f32 = 128.0;
/// How many values the roll in [`Vertex::part`] has.
pub const ROLL_STEPS: u8 = 32;

/// In a closed stand a tree gives up these shares of its limbs' foliage, and of its sprays here and
/// there. It begins to at the first of these heights, and does so fully at the second.
pub const LIMBS_SHED: f32 = 0.48;
pub const SPRAYS_SHED: f32 = 0.3;
pub const LOWEST_SHEDDING_M: [f32; 2] = [4.0, 12.0];

/// What a vertex belongs to. The shaders rely on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Bark,
    DeadWood,
    Leaf,
    Spray,
    Flower,
    Fruit,
    /// Also a twig of the nearest level: what is there all year, in its own colour.
    Spine,
    /// All of a flower but its petals.
    Calyx,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    /// Metres from the foot of the plant.
    pub position: [f32; 3],
    pub normal: [i8; 3],
    /// The share of the sky that it sees, to 127.
    pub sky: i8,
    pub uv: [u16; 2],
    /// How far it moves with its limb, and that limb's phase.
    pub limb: [u8; 2],
    /// On bark, how young the wood is. Elsewhere, how far it flutters.
    pub tip: u8,
    /// The [`Part`] times 32, plus a roll that orders the organ's coming and going. On bark,
    /// the roll is how far the surface has faded into the one under it.
    pub part: u8,
}

impl Vertex {
    pub fn is(&self, part: Part) -> bool {
        self.part / ROLL_STEPS == part as u8
    }

    pub fn is_wood(&self) -> bool {
        self.is(Part::Bark) || self.is(Part::DeadWood)
    }

    /// Whether its organ is out in a season, as `organ_uv` in `plants/organs.wgsl` decides.
    pub fn is_out(&self, now: Phenology) -> bool {
        let share_out = if self.is(Part::Leaf) || self.is(Part::Spray) {
            now.leaves
        } else if self.is(Part::Flower) || self.is(Part::Calyx) {
            now.flowers
        } else if self.is(Part::Fruit) {
            now.fruit
        } else {
            1.0
        };
        self.roll() < share_out
    }

    /// Whether a tree that sheds from 0 to 1 has given its organ up, as `standing_uv` there decides.
    pub fn is_shed(&self, shedding: f32) -> bool {
        const GOLDEN_TURN: f32 = 0.618;
        const REROLL: f32 = 7.0;

        (f32::from(self.limb[1]) * GOLDEN_TURN).fract() < shedding * LIMBS_SHED
            || (self.roll() * REROLL).fract() < shedding * SPRAYS_SHED
    }

    fn roll(&self) -> f32 {
        (f32::from(self.part % ROLL_STEPS) + 0.5) / f32::from(ROLL_STEPS)
    }
}
