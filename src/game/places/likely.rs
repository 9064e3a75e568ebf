//! What a world's first view is likely to hold, which can be told before any stand is made.

use super::sites::{TEMPERATE_C, TEMPERATE_RAIN_MM};
use crate::botany::Kind;
use crate::ecology::{Storey, niche};
use crate::land::Site;
use crate::stream::LOADING_REACH;
use crate::world::World;
use glam::{DVec2, IVec2};
use std::sync::Arc;

const MOST_SPECIES: usize = 68;

/// The likeliest first, before there is a land.
pub fn likely_at_spawn(kinds: &[Arc<Kind>]) -> Vec<Arc<Kind>> {
    /// The wetness and the depth of water in metres of a meadow, a river's bank and its shallows.
    const GROUNDS: [(f32, f32); 3] = [(0.35, -30.0), (0.8, -0.5), (1.0, 0.5)];

    let sites = GROUNDS.map(|(wetness, depth)| Site {
        temperature: TEMPERATE_C,
        rain_mm: TEMPERATE_RAIN_MM,
        wetness,
        depth,
        ..Site::default()
    });
    let chance = |kind: &Arc<Kind>| {
        let fits = sites.iter().map(|site| niche::fit(kind, site));
        // A tall plant is seen from farther off.
        fits.fold(0.0, f32::max) * kind.habitat.abundance * kind.about.height.sqrt()
    };
    likeliest_first(kinds, kinds.iter().map(chance).collect())
}

/// The same for a place that is known, from what its ranges hold.
pub fn likely_around(world: &World, middle: DVec2) -> Vec<Arc<Kind>> {
    /// In each storey's reach.
    const SAMPLES: i32 = 7;

    let wilds = world.wilds();
    let mut chances = vec![0.0; wilds.species.len()];
    for storey in Storey::ALL {
        let step_m = f64::from(LOADING_REACH.of(storey)) / f64::from(SAMPLES / 2);
        for sample in 0..SAMPLES * SAMPLES {
            let steps = IVec2::new(sample % SAMPLES, sample / SAMPLES) - SAMPLES / 2;
            let at = middle + steps.as_dvec2() * step_m;
            let (site, around) = (world.site(at), wilds.neighbourhood(at, world.year()));
            let guests = (storey == Storey::Under).then(|| around.guests(&site));
            for found in around
                .suited(storey, &site)
                .chain(guests.into_iter().flatten())
            {
                let footing =
                    niche::footing(&wilds.species[found.species], site.depth, site.is_salt);
                chances[found.species] += found.fit() * footing * found.present.abundance;
            }
        }
    }
    likeliest_first(&wilds.species, chances)
}

fn likeliest_first(kinds: &[Arc<Kind>], chances: Vec<f32>) -> Vec<Arc<Kind>> {
    let mut ranked: Vec<_> = kinds.iter().zip(chances).collect();
    ranked.retain(|&(_, chance)| chance > 0.0);
    ranked.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let likeliest = ranked.into_iter().take(MOST_SPECIES);
    likeliest.map(|(kind, _)| kind.clone()).collect()
}
