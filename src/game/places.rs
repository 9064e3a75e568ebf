//! Finds a good view of each kind of country in any world.

use super::camera::Camera;
use super::flight::{EYE_M, surface};
use crate::curve::smoothstep;
use crate::ecology::{PATCH_M, Storey, Wilds};
use crate::land::WORLD_M;
use glam::{DVec2, DVec3, IVec2};
use rayon::prelude::*;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Place {
    #[default]
    Spawn,
    Forest,
    Conifers,
    Meadow,
    Coast,
    Mountain,
    Desert,
    Savanna,
    Rainforest,
    Vista,
}

/// Candidates a side.
const SEARCH_SIDE: u32 = 128;
/// How many of the best sites are then judged by what can be seen from them.
const SHORTLIST: usize = 40;
const BEARINGS: u32 = 12;

fn near(value: f32, ideal: f32, width: f32) -> f32 {
    1.0 / (1.0 + ((value - ideal) / width).powi(2))
}

fn cover(wilds: &Wilds, at: DVec2) -> f32 {
    wilds.canopy(at, &wilds.land.site(at)).cover
}

impl Place {
    pub fn camera(self, wilds: &Wilds) -> Camera {
        let spot = |index: u32| {
            (DVec2::new((index % SEARCH_SIDE).into(), (index / SEARCH_SIDE).into()) + 0.5) * WORLD_M
                / f64::from(SEARCH_SIDE)
        };
        let mut sites: Vec<_> = (0..SEARCH_SIDE * SEARCH_SIDE)
            .into_par_iter()
            .map(|index| (self.site_score(wilds, spot(index)), spot(index)))
            .collect();
        sites.sort_by(|a, b| b.0.total_cmp(&a.0));
        let views = sites[..SHORTLIST].iter().flat_map(|&(score, at)| {
            (0..BEARINGS).map(move |bearing| {
                let yaw = TAU * f64::from(bearing) / f64::from(BEARINGS);
                (score * self.view_score(wilds, at, DVec2::from_angle(yaw)), at, yaw)
            })
        });
        let (_, at, yaw) = views.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the shortlist is not empty");
        let at = clear_of_plants(wilds, at, DVec2::from_angle(yaw));
        let (height, pitch) = self.stance();
        Camera::new(DVec3::new(at.x, surface(&wilds.land, at) + height, at.y), yaw, pitch)
    }

    /// The camera's height above the ground, and its pitch.
    fn stance(self) -> (f64, f64) {
        match self {
            Self::Vista => (110.0, -0.1),
            Self::Mountain => (25.0, 0.06),
            Self::Coast => (14.0, -0.08),
            Self::Forest | Self::Conifers | Self::Rainforest => (EYE_M, 0.12),
            _ => (EYE_M, 0.04),
        }
    }

    fn site_score(self, wilds: &Wilds, at: DVec2) -> f32 {
        if wilds.land.atlas.height.linear(at) < 1.0 {
            return 0.0;
        }
        let site = wilds.land.site(at);
        let canopy = wilds.canopy(at, &site);
        let (level, open) = (near(site.slope, 0.04, 0.12), near(canopy.cover, 0.0, 0.15));
        let old_wood = (0.01 + canopy.cover).powi(3) * smoothstep(0.0, 150.0, wilds.stand_age(at)) * level;
        let temperate = near(site.temperature, 10.5, 2.5) * near(site.rain_mm, 1200.0, 500.0);
        smoothstep(0.0, 4.0, site.height_m)
            * match self {
                Self::Spawn | Self::Meadow => temperate * open * level * smoothstep(0.0, 30.0, site.height_m),
                Self::Forest => temperate * old_wood * (0.02 + canopy.deciduous).powi(2),
                Self::Conifers => near(site.temperature, 2.5, 3.0) * old_wood * (1.02 - canopy.deciduous),
                Self::Rainforest => {
                    near(site.temperature, 27.0, 3.0) * smoothstep(0.0, 2600.0, site.rain_mm) * old_wood
                }
                Self::Desert => near(site.temperature, 21.0, 4.0) * near(site.rain_mm, 150.0, 100.0) * level,
                Self::Savanna => near(site.temperature, 23.5, 2.5) * near(site.rain_mm, 650.0, 200.0) * level,
                Self::Coast => {
                    near(site.height_m, 5.0, 5.0)
                        * (0.01 + site.coast)
                        * near(site.temperature, 25.0, 6.0)
                        * (0.2 + open)
                }
                Self::Mountain => near(site.temperature, -1.5, 2.0) * smoothstep(0.0, 1500.0, site.height_m) * open,
                Self::Vista => {
                    near(site.temperature, 6.0, 4.0) * near(site.height_m, 650.0, 350.0) * (0.1 + canopy.cover)
                }
            }
    }

    fn view_score(self, wilds: &Wilds, at: DVec2, heading: DVec2) -> f32 {
        let ground = |metres: f64| wilds.land.height(at + heading * metres);
        let wood = |metres: f64| cover(wilds, at + heading * metres);
        let mean = |samples: &[f64], value: &dyn Fn(f64) -> f32| {
            samples.iter().map(|&metres| value(metres)).sum::<f32>() / samples.len() as f32
        };
        let eye = ground(0.0) + self.stance().0 as f32;
        let rise = |samples: &[f64]| {
            samples.iter().map(|&metres| (ground(metres) - eye) / metres as f32).fold(f32::MIN, f32::max)
        };
        let peaks = smoothstep(-0.03, 0.14, rise(&[3500.0, 5000.0, 7000.0, 9000.0, 12_000.0, 16_000.0]));
        let unblocked =
            |limit: f32| smoothstep(limit + 0.1, limit, rise(&[100.0, 300.0, 600.0, 1000.0, 1500.0, 2200.0]));
        // The morning sun is in the south-east: side light shows form best.
        let side_lit = 1.0 - 0.3 * heading.dot(DVec2::new(-0.55, 0.83)).abs() as f32;
        1e-4 + side_lit
            * match self {
                // The benchmark flies on from here, and must stay over wooded land.
                Self::Forest | Self::Conifers | Self::Rainforest => {
                    mean(&[15.0, 30.0, 60.0, 100.0], &wood).powi(3)
                        * mean(&[200.0, 350.0, 500.0, 700.0, 1000.0, 1400.0, 1900.0, 2500.0, 3500.0], &wood).powi(2)
                        * smoothstep(0.0, 10.0, ground(2500.0).min(ground(5000.0)))
                }
                Self::Spawn => {
                    (1.0 - mean(&[10.0, 25.0], &wood))
                        * (0.05 + mean(&[70.0, 110.0], &wood))
                        * (0.3 + peaks)
                        * unblocked(0.06)
                }
                Self::Meadow => {
                    (1.0 - mean(&[15.0, 40.0, 80.0], &wood))
                        * (0.05 + mean(&[160.0, 250.0], &wood))
                        * (0.5 + peaks)
                        * unblocked(0.04)
                }
                Self::Desert | Self::Savanna => (0.3 + peaks) * unblocked(0.03) * smoothstep(-5.0, 5.0, ground(1500.0)),
                Self::Coast => {
                    near(
                        mean(&[80.0, 150.0, 300.0, 600.0, 1200.0], &|metres| f32::from(ground(metres) < 0.0)),
                        0.8,
                        0.2,
                    ) * (0.3 + peaks)
                }
                Self::Mountain => {
                    smoothstep(0.0, 0.3, rise(&[1200.0, 2000.0, 3000.0]))
                        * smoothstep(0.15, -0.1, rise(&[60.0, 200.0, 500.0]))
                }
                Self::Vista => unblocked(-0.14) * (0.1 + peaks) * (0.1 + mean(&[800.0, 1600.0, 3000.0, 5000.0], &wood)),
            }
    }
}

/// The spot near `at` that has the fewest stems in its face.
fn clear_of_plants(wilds: &Wilds, at: DVec2, heading: DVec2) -> DVec2 {
    let home = (at / PATCH_M).as_ivec2();
    let patches = (0..16).map(|index| home + IVec2::new(index % 4 - 2, index / 4 - 2));
    let plants: Vec<_> = patches
        .flat_map(|patch| [Storey::Canopy, Storey::Under].map(|storey| wilds.patch(patch, storey)))
        .flatten()
        .collect();
    let clutter = |spot: &DVec2| -> f64 {
        let in_the_way = |plant: &crate::ecology::Plant| {
            let (offset, low) = (plant.at - *spot, if plant.height_m < 9.0 { 3.0 } else { 1.0 });
            low * (1.3 + offset.normalize_or_zero().dot(heading)) / (offset.length_squared() + 0.1).powf(1.5)
        };
        plants.iter().map(in_the_way).sum()
    };
    let spots = (0..225).map(|index| at + DVec2::new(f64::from(index % 15 - 7), f64::from(index / 15 - 7)) * 1.5);
    spots.min_by(|a, b| clutter(a).total_cmp(&clutter(b))).unwrap_or(at)
}
