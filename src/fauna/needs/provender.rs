//! What a species of plant gives animals, once it is old enough to flower.

use super::offer::{Offer, Resource};
use crate::botany::species::{FloretForm, FruitKind, Inflorescence, Species};

#[derive(Clone, Copy, Debug)]
pub struct Provender {
    pub fruit: Option<Resource>,
    /// For each season of [`Resource::NECTAR`], from 0 to 1.
    pub nectar: [f32; 3],
}

impl Provender {
    pub fn of(species: &Species) -> Self {
        /// A plant that flowers for this long within a season gives all that the season needs.
        const FULL_MONTHS: f32 = 1.0;
        const YEAR_MONTHS: f32 = 12.0;

        let flower = &species.flower;
        let fruit = match species.fruit.kind {
            _ if species.is_sterile() || species.fruit.count == 0.0 => None,
            FruitKind::Nut => Some(Resource::Mast),
            FruitKind::Berry | FruitKind::Drupelets => Some(Resource::Berries),
            FruitKind::Cone | FruitKind::Pod | FruitKind::Wing => Some(Resource::Seeds),
            FruitKind::None | FruitKind::Plume | FruitKind::Cap | FruitKind::Bracket => None,
        };
        let nectar = Resource::NECTAR.map(|(_, [from, to])| {
            let overlap = |start: f32| ((start + flower.months).min(to) - start.max(from)).max(0.0);
            let months = overlap(flower.month) + overlap(flower.month - YEAR_MONTHS);
            (months / FULL_MONTHS).min(1.0) * f32::from(Self::is_showy(species))
        });
        Self { fruit, nectar }
    }

    /// Whether it has flowers that draw insects. Catkins and grasses use the wind.
    pub fn is_showy(species: &Species) -> bool {
        let flower = &species.flower;
        !matches!(flower.kind, Inflorescence::None | Inflorescence::Catkin)
            && flower.form != FloretForm::Spikelet
            && flower.count > 0.0
    }

    /// Adds that of plants whose crowns cover a share of the ground.
    pub fn add_to(&self, offer: &mut Offer, cover: f32) {
        if let Some(fruit) = self.fruit {
            offer[fruit] += cover;
        }
        for ((season, _), share) in Resource::NECTAR.into_iter().zip(self.nectar) {
            offer[season] += cover * share;
        }
    }
}
