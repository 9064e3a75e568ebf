//! What tended land has beside its patches: where the player has sown, their fences, and the
//! animals that come.

use crate::ecology::{Tended, Tract, Visit, Visitors, Visits};
use crate::fauna::needs::Offer;
use crate::land::WORLD_M;
use crate::land::fence::Fence;
use anyhow::{Result, ensure};
use glam::{DVec2, U16Vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct StoredTending {
    /// A patch near each place where the player has sown.
    homes: Vec<[u16; 2]>,
    fences: Vec<StoredFence>,
    visits: Vec<StoredVisit>,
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
        }
    }

    pub fn restore(self, tended: &mut Tended) -> Result<()> {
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
