//! Whether a species could last in any world, judged from its file alone.

use super::niche;
use crate::botany::species::Species;
use crate::curve::mix;
use crate::land::Site;

/// The climates that the five kinds of land have: a yearly mean in °C, and the least and the most
/// rain there in mm. Under a hundredth of the land lies outside them.
#[rustfmt::skip]
pub const CLIMATES: [(f32, [f32; 2]); 14] = [
    (-8.0, [650.0, 2900.0]), (-5.0, [650.0, 3000.0]), (-2.0, [600.0, 3200.0]),
    ( 1.0, [520.0, 3200.0]), ( 4.0, [420.0, 3100.0]), ( 7.0, [420.0, 2900.0]),
    (10.0, [480.0, 2700.0]), (13.0, [300.0, 3200.0]), (16.0, [115.0, 4000.0]),
    (19.0, [110.0, 4250.0]), (22.0, [115.0, 4100.0]), (25.0, [125.0, 3500.0]),
    (28.0, [150.0, 3600.0]), (31.0, [1500.0, 3300.0]),
];
/// With less of a fit, no population holds on.
const LEAST_FIT: f32 = 0.3;
const RAIN_STEPS: u32 = 24;
const WETNESS_STEPS: u32 = 10;

/// What a modder should be warned of, each as the end of a sentence that begins "It".
pub fn warnings(species: &Species) -> Vec<String> {
    let life = &species.life;
    let dies_first = !species.is_sterile() && life.seed_age > life.lifespan;
    let barren = dies_first.then(|| {
        format!(
            "dies before it seeds: life.lifespan is {}, and life.seed_age is {}",
            life.lifespan, life.seed_age
        )
    });
    homelessness(species).into_iter().chain(barren).collect()
}

/// Whether a new world would have it from the start, and keep it.
pub fn grows_wild(species: &Species) -> bool {
    species.habitat.abundance > 0.0 && warnings(species).is_empty()
}

fn homelessness(species: &Species) -> Option<String> {
    let habitat = &species.habitat;
    let best_footing = [habitat.water_depth, -1.0]
        .map(|depth| niche::footing(species, depth, false))
        .into_iter()
        .fold(0.0, f32::max);
    if best_footing < LEAST_FIT {
        return Some(format!(
            "can live nowhere: it is lower than its habitat.water_depth of {} m, so it floats, \
             and that is too shallow to float in",
            habitat.water_depth
        ));
    }
    let fit = |site: Site| {
        niche::climate_fit(species, &site, 0.0, 0.0) * niche::ground_fit(species, &site)
    };
    sites().map(fit).all(|fit| fit < LEAST_FIT).then(|| {
        format!(
            "can live nowhere: no land has {} to {} °C together with {} to {} mm of rain",
            habitat.min_temperature, habitat.max_temperature, habitat.min_rain, habitat.max_rain
        )
    })
}

/// Level and by the sea, in every climate, from a ridge to the water's edge.
fn sites() -> impl Iterator<Item = Site> {
    CLIMATES
        .into_iter()
        .flat_map(|(temperature, [driest, wettest])| {
            let rains = (0..=RAIN_STEPS).map(move |step| {
                libm::expf(mix(
                    libm::logf(driest),
                    libm::logf(wettest),
                    step as f32 / RAIN_STEPS as f32,
                ))
            });
            rains.flat_map(move |rain_mm| {
                (0..=WETNESS_STEPS).map(move |step| Site {
                    temperature,
                    rain_mm,
                    wetness: step as f32 / WETNESS_STEPS as f32,
                    coast: 1.0,
                    ..Site::default()
                })
            })
        })
}
