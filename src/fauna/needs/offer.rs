//! The things that an animal may need, and how much of each some land has.

use std::ops::{Index, IndexMut};

/// A save holds amounts in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Resource {
    Mast,
    Berries,
    Seeds,
    SpringNectar,
    SummerNectar,
    LateNectar,
    Grazing,
    Browse,
    Prey,
    Cover,
    Trees,
    OldTrees,
    DeadWood,
    OpenGround,
    Water,
    WaterPlants,
    Crags,
}

const RESOURCES: usize = Resource::Crags as usize + 1;

impl Resource {
    /// Each with the months that it spans.
    pub const NECTAR: [(Self, [f32; 2]); 3] = [
        (Self::SpringNectar, [3.5, 5.5]),
        (Self::SummerNectar, [5.5, 7.5]),
        (Self::LateNectar, [7.5, 9.5]),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mast => "nuts",
            Self::Berries => "soft fruit",
            Self::Seeds => "seeds",
            Self::SpringNectar | Self::SummerNectar | Self::LateNectar => "nectar",
            Self::Grazing => "grass",
            Self::Browse => "leaves",
            Self::Prey => "small game",
            Self::Cover => "cover",
            Self::Trees => "trees",
            Self::OldTrees => "old trees",
            Self::DeadWood => "dead wood",
            Self::OpenGround => "open ground",
            Self::Water => "fresh water",
            Self::WaterPlants => "water plants",
            Self::Crags => "crags",
        }
    }

    /// As in "it lacks ...".
    pub fn words(self) -> &'static str {
        match self {
            Self::Mast => "trees or shrubs that bear nuts",
            Self::Berries => "berries or soft fruit",
            Self::Seeds => "cones, pods or winged seed",
            Self::SpringNectar => "flowers in spring",
            Self::SummerNectar => "flowers in early summer",
            Self::LateNectar => "flowers in late summer",
            Self::Grazing => "sunlit turf",
            Self::Browse => "shrubs and saplings to browse",
            Self::Prey => "herbs, thickets or dead wood to hunt in",
            Self::Cover => "thickets to hide in",
            Self::Trees => "trees",
            Self::OldTrees => "old trees",
            Self::DeadWood => "dead wood",
            Self::OpenGround => "open ground",
            Self::Water => "fresh water",
            Self::WaterPlants => "plants at the water's edge",
            Self::Crags => "crags",
        }
    }
}

/// Each amount is a share of the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Offer {
    amounts: [f32; RESOURCES],
    /// The yearly mean in °C, and a year's rain.
    pub temperature: f32,
    pub rain_mm: f32,
}

impl Offer {
    /// For summing the parts of some land, whose weights come to 1.
    pub fn add(&mut self, part: &Self, weight: f32) {
        for (sum, amount) in self.amounts.iter_mut().zip(part.amounts) {
            *sum += amount * weight;
        }
        self.temperature += part.temperature * weight;
        self.rain_mm += part.rain_mm * weight;
    }

    /// Crowns overlap, and nothing covers more than all the ground.
    pub fn cap(&mut self) {
        self.amounts = self.amounts.map(|amount| amount.min(1.0));
    }
}

impl Index<Resource> for Offer {
    type Output = f32;

    fn index(&self, resource: Resource) -> &f32 {
        &self.amounts[resource as usize]
    }
}

impl IndexMut<Resource> for Offer {
    fn index_mut(&mut self, resource: Resource) -> &mut f32 {
        &mut self.amounts[resource as usize]
    }
}
