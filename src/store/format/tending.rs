//! What tended land has beside its patches: where the player has sown, their fences, the
//! soil of scars, the animals that come, and what villages have taken up.

use crate::ecology::favours::{Adopted, Favour, Favours};
use crate::ecology::{Tended, Tract, Visit, Visitors, Visits, Wilds};
use crate::fauna::needs::Offer;
use crate::genetics::genes::Genes;
use crate::genetics::{Alleles, Genome};
use crate::land::WORLD_M;
use crate::land::fence::Fence;
use anyhow::{Context, Result, ensure};
use glam::{DVec2, U16Vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct StoredTending {
    /// A patch near each place where the player has sown.
    homes: Vec<[u16; 2]>,
    fences: Vec<StoredFence>,
    visits: Vec<StoredVisit>,
    /// The patches of scars, each with the share of its soil that it has got back.
    healing: Vec<([u16; 2], f32)>,
    favours: Vec<StoredFavour>,
}

#[derive(Serialize, Deserialize)]
struct StoredFavour {
    thanks: u32,
    flowers: Vec<StoredAdopted>,
    blossom: Option<StoredAdopted>,
}

#[derive(Serialize, Deserialize)]
struct StoredAdopted {
    species: usize,
    genes: [i8; 8],
    alleles: [u32; 2],
    lineage: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct StoredFence {
    middle: [f64; 2],
    radius_m: f64,
    gate: f64,
}

#[derive(Serialize, Deserialize)]
struct StoredVisit {
    tract: [i32; 2],
    /// Browsers, nut carriers, fruit carriers and pollinators.
    visitors: [f32; 4],
    favourite_colour: [f32; 3],
    /// Each has the amounts of the resources in their order, the temperature, and the rain.
    wild_plants: [f32; 19],
    floor: [f32; 19],
    sampled: i32,
}

impl StoredTending {
    pub fn of(tended: &Tended) -> Self {
        let fence = |fence: &Fence| StoredFence {
            middle: fence.middle.into(),
            radius_m: fence.radius_m,
            gate: fence.gate,
        };
        Self {
            homes: tended
                .homes()
                .map(|patch| patch.as_u16vec2().into())
                .collect(),
            fences: tended.fences.iter().map(fence).collect(),
            visits: tended.visits.0.iter().map(StoredVisit::of).collect(),
            healing: (tended.patches().filter(|patch| patch.healing > 0.0))
                .map(|patch| (patch.index().as_u16vec2().into(), patch.healing))
                .collect(),
            favours: tended.favours.0.iter().map(StoredFavour::of).collect(),
        }
    }

    pub fn restore(self, wilds: &Wilds, tended: &mut Tended) -> Result<()> {
        for (patch, healing) in self.healing {
            ensure!((0.0..=1.0).contains(&healing), "its soil is out of range");
            tended.set_healing(wilds, U16Vec2::from(patch).as_ivec2(), healing);
        }
        let favours = self.favours.iter().map(|favour| favour.restore(wilds));
        tended.favours = Arc::new(Favours(favours.collect::<Result<_>>()?));
        let [least_m, most_m] = Fence::RADII_M.map(f64::from);
        for patch in self.homes {
            tended.add_home(U16Vec2::from(patch).as_ivec2());
        }
        for StoredFence {
            middle,
            radius_m,
            gate,
        } in self.fences
        {
            let is_placed = middle.iter().all(|along| (0.0..=WORLD_M).contains(along));
            ensure!(
                is_placed && (least_m..=most_m).contains(&radius_m) && gate.is_finite(),
                "one of its fences is out of range"
            );
            tended.fences.push(Fence {
                middle: DVec2::from(middle),
                radius_m,
                gate,
            });
        }
        tended.visits = Arc::new(Visits(
            self.visits.into_iter().map(StoredVisit::restore).collect(),
        ));
        Ok(())
    }
}

impl StoredVisit {
    fn of((tract, visit): (&Tract, &Visit)) -> Self {
        let Visitors {
            browsers,
            nut_carriers,
            fruit_carriers,
            pollinators,
            favourite_colour,
        } = visit.visitors;
        Self {
            tract: [tract.x, tract.z],
            visitors: [browsers, nut_carriers, fruit_carriers, pollinators],
            favourite_colour: favourite_colour.into(),
            wild_plants: bytemuck::cast(visit.wild_plants),
            floor: bytemuck::cast(visit.floor),
            sampled: visit.sampled,
        }
    }

    fn restore(self) -> (Tract, Visit) {
        let [x, z] = self.tract;
        let [browsers, nut_carriers, fruit_carriers, pollinators] =
            self.visitors.map(|share| share.clamp(0.0, 1.0));
        let favourite_colour = self.favourite_colour.into();
        let visit = Visit {
            visitors: Visitors {
                browsers,
                nut_carriers,
                fruit_carriers,
                pollinators,
                favourite_colour,
            },
            wild_plants: bytemuck::cast::<_, Offer>(self.wild_plants),
            floor: bytemuck::cast(self.floor),
            sampled: self.sampled,
        };
        (Tract { x, z }, visit)
    }
}

impl StoredFavour {
    fn of(favour: &Favour) -> Self {
        let store = |plant: &Adopted| StoredAdopted {
            species: plant.species,
            genes: plant.genome.genes.0,
            alleles: plant.genome.alleles.to_bits(),
            lineage: plant.lineage,
        };
        Self {
            thanks: favour.thanks,
            flowers: favour.flowers.iter().map(store).collect(),
            blossom: favour.blossom.as_ref().map(store),
        }
    }

    fn restore(&self, wilds: &Wilds) -> Result<Favour> {
        let restore = |plant: &StoredAdopted| {
            let alleles =
                Alleles::from_bits(plant.alleles).filter(|_| plant.species < wilds.species.len());
            Ok(Adopted {
                species: plant.species,
                genome: Genome {
                    genes: Genes(plant.genes),
                    alleles: alleles.context("a village's plant is out of range")?,
                },
                lineage: plant.lineage,
            })
        };
        Ok(Favour {
            thanks: self.thanks,
            flowers: self.flowers.iter().map(restore).collect::<Result<_>>()?,
            blossom: self.blossom.as_ref().map(restore).transpose()?,
        })
    }
}
