//! Which way to look from a site.

use super::{Place, near};
use crate::curve::smoothstep;
use crate::ecology::Wilds;
use glam::DVec2;

/// What lies along one bearing.
struct Sight<'a> {
    wilds: &'a Wilds,
    at: DVec2,
    heading: DVec2,
    eye: f32,
}

impl Sight<'_> {
    fn turned(&self, angle: f64) -> Self {
        Self {
            heading: DVec2::from_angle(angle).rotate(self.heading),
            ..*self
        }
    }

    fn ground(&self, metres: f64) -> f32 {
        let (land, at) = (&self.wilds.land, self.at + self.heading * metres);
        if metres < 250.0 {
            land.height(at)
        } else {
            land.atlas.height.linear(at)
        }
    }

    fn mean(&self, samples: &[f64], value: impl Fn(DVec2) -> f32) -> f32 {
        samples
            .iter()
            .map(|&metres| value(self.at + self.heading * metres))
            .sum::<f32>()
            / samples.len() as f32
    }

    fn canopy(&self, at: DVec2) -> crate::ecology::Canopy {
        let land = &self.wilds.land;
        self.wilds.canopy(
            at,
            &land.site_with(at, &land.spot(at), land.atlas.height.gradient(at).length()),
            0,
        )
    }

    fn wood(&self, samples: &[f64]) -> f32 {
        self.mean(samples, |at| self.canopy(at).cover)
    }

    fn old_wood(&self, samples: &[f64]) -> f32 {
        self.mean(samples, |at| {
            let canopy = self.canopy(at);
            canopy.cover * smoothstep(20.0, 110.0, canopy.age)
        })
    }

    fn water(&self, samples: &[f64]) -> f32 {
        self.mean(samples, |at| {
            f32::from(self.wilds.land.spot(at).depth > 0.0)
        })
    }

    /// The steepest rise from the eye to the ground.
    fn rise(&self, samples: &[f64]) -> f32 {
        samples
            .iter()
            .map(|&metres| (self.ground(metres) - self.eye) / metres as f32)
            .fold(f32::MIN, f32::max)
    }

    fn peaks(&self) -> f32 {
        smoothstep(
            -0.03,
            0.16,
            self.rise(&[3500.0, 5000.0, 7000.0, 9000.0, 12_000.0, 16_000.0]),
        )
    }

    fn unblocked(&self, limit: f32) -> f32 {
        0.01 + smoothstep(
            limit + 0.12,
            limit,
            self.rise(&[40.0, 100.0, 300.0, 600.0, 1000.0, 1500.0]),
        )
    }

    /// How many ridges show, one behind another.
    fn ridges(&self) -> f32 {
        let (mut skyline, mut hidden, mut count) = (-1.0, false, 0.0);
        for metres in std::iter::successors(Some(600.0), |metres| Some(metres * 1.07)).take(54) {
            let rise = self.rise(&[metres]);
            if rise > skyline + 0.004 {
                count += f32::from(hidden && self.ground(metres) > 0.0);
                (skyline, hidden) = (rise, false);
            } else {
                hidden |= rise < skyline - 0.004;
            }
        }
        count
    }

    /// The mean over the left, the middle and the right of the picture.
    fn across(&self, value: impl Fn(&Self) -> f32) -> f32 {
        [-0.5, 0.0, 0.5]
            .map(|angle| value(&self.turned(angle)))
            .iter()
            .sum::<f32>()
            / 3.0
    }
}

impl Place {
    pub(super) fn view_score(self, wilds: &Wilds, at: DVec2, heading: DVec2) -> f32 {
        let sight = Sight {
            wilds,
            at,
            heading,
            eye: wilds.land.spot(at).surface() + self.stance().0 as f32,
        };
        // The morning sun is in the south-east. Side light shows form best, and back light makes leaves glow.
        let sunward = heading.dot(DVec2::new(-0.55, 0.83)) as f32;
        let is_wood = matches!(self, Self::Forest | Self::Conifers | Self::Rainforest);
        let lit = near(sunward, if is_wood { 0.65 } else { -0.15 }, 0.9);
        let view = match self {
            // The benchmark flies on from here, and must stay over wooded land.
            Self::Forest | Self::Conifers | Self::Rainforest => {
                sight.old_wood(&[15.0, 30.0, 45.0, 60.0, 100.0]).powi(3)
                    * sight
                        .wood(&[200.0, 400.0, 700.0, 1200.0, 1900.0, 3000.0])
                        .powi(2)
                    * smoothstep(0.0, 10.0, sight.ground(2500.0).min(sight.ground(5000.0)))
            }
            Self::Spawn => {
                (1.01 - sight.wood(&[25.0, 50.0, 80.0]))
                    * (0.02 + sight.water(&[14.0, 18.0, 22.0, 27.0, 33.0, 40.0, 48.0]))
                    * (0.3 + sight.peaks())
                    * sight.unblocked(0.06)
            }
            Self::Meadow => {
                (1.0 - sight.wood(&[15.0, 40.0, 80.0]))
                    * (0.05 + sight.wood(&[160.0, 250.0]))
                    * (0.4 + sight.peaks())
                    * sight.unblocked(0.04)
            }
            Self::Desert | Self::Savanna => {
                (0.3 + sight.peaks())
                    * sight.unblocked(0.03)
                    * smoothstep(-5.0, 5.0, sight.ground(1500.0))
            }
            Self::River => {
                sight.water(&[10.0, 20.0, 32.0, 45.0, 60.0, 80.0]).powi(3)
                    * near(sight.across(|sight| sight.wood(&[40.0, 110.0])), 0.45, 0.4)
                    * (0.3 + sight.peaks())
                    * sight.unblocked(0.06)
            }
            Self::Lake => {
                sight
                    .across(|sight| sight.water(&[40.0, 120.0, 250.0]))
                    .powi(2)
                    * (0.1 + sight.wood(&[450.0, 700.0, 1000.0]))
                    * (0.1 + sight.peaks())
                    * sight.unblocked(0.1)
            }
            Self::Coast => {
                let sea = |angle| sight.turned(angle).water(&[50.0, 150.0, 400.0]);
                let shore = sight.turned(0.5).wood(&[60.0, 150.0])
                    + sight.turned(-0.5).wood(&[60.0, 150.0]);
                (sea(0.5) - sea(-0.5)).abs()
                    * (0.3 + sight.water(&[100.0, 250.0]))
                    * (0.2 + sight.peaks())
                    * (0.2 + shore)
            }
            Self::Village => wilds.land.village_near(at, 0.0).map_or(0.0, |village| {
                let ahead = |house: glam::Vec2| {
                    (village.middle + house.as_dvec2() - at)
                        .normalize()
                        .dot(heading) as f32
                };
                let houses: f32 = village
                    .houses
                    .iter()
                    .map(|house| smoothstep(0.7, 0.85, ahead(house.middle)))
                    .sum();
                let stand = (at - village.middle).as_vec2();
                let blocking = village
                    .houses
                    .iter()
                    .filter(|house| house.distance(stand) < 17.0 && ahead(house.middle) > 0.3);
                houses / (1.0 + 3.0 * blocking.count() as f32)
                    * near(stand.length(), 45.0, 45.0)
                    * smoothstep(0.8, 1.0, ahead(glam::Vec2::ZERO))
                    * (0.6 + sight.peaks())
            }),
            Self::Mountain => {
                // Turf and the last trees lie in front, with no wall at either hand.
                let foreground = |angle| {
                    near(
                        sight
                            .turned(angle)
                            .rise(&[25.0, 50.0, 90.0, 150.0, 250.0, 400.0]),
                        -0.16,
                        0.14,
                    )
                };
                near(
                    sight.across(|sight| {
                        sight.rise(&[900.0, 1200.0, 1700.0, 2300.0, 3000.0, 4000.0])
                    }),
                    0.27,
                    0.05,
                )
                .powi(2)
                    * [-0.65, 0.0, 0.65].map(foreground).iter().product::<f32>()
            }
            Self::Vista => {
                [-0.75, -0.35, 0.0, 0.35, 0.75]
                    .map(|angle| sight.turned(angle).unblocked(-0.16))
                    .iter()
                    .product::<f32>()
                    * sight.across(Sight::ridges).powi(2)
                    * (0.15 + sight.across(Sight::peaks))
                    * (0.05 + sight.wood(&[800.0, 1600.0, 3000.0, 5000.0]))
            }
        };
        1e-12 + lit * view
    }
}
