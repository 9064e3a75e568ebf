//! Where to stand for each place.

use super::{Place, near};
use crate::curve::smoothstep;
use crate::ecology::Wilds;
use crate::land::Land;
use crate::land::grid::middle;
use glam::DVec2;

const SEARCH_SIDE: usize = 128;

/// The points on a grid's lines at which the water has `depth`, wherever `worth_a_look`.
fn shores(
    land: &Land,
    side: usize,
    depth: f32,
    worth_a_look: impl Fn(DVec2) -> bool,
) -> Vec<DVec2> {
    let is_wet = |at: DVec2| land.spot(at).depth > depth;
    let lines = (0..side * side - side - 1).filter(|&cell| worth_a_look(middle(cell, side)));
    let lines = lines
        .flat_map(|cell| [1, side].map(|step| (middle(cell, side), middle(cell + step, side))));
    let crossing = |(from, to): (DVec2, DVec2)| {
        let halve = |(from, to): (DVec2, DVec2), _| {
            let between = from.midpoint(to);
            if is_wet(between) == is_wet(from) {
                (between, to)
            } else {
                (from, between)
            }
        };
        (is_wet(from) != is_wet(to)).then(|| (0..8).fold((from, to), halve).0)
    };
    lines.filter_map(crossing).collect()
}

/// The highest ground a stone's throw from a place.
fn behind_the_beach(land: &Land, at: DVec2) -> f32 {
    (0..6)
        .map(|step| land.height(at + DVec2::from_angle(step.into()) * 60.0))
        .fold(0.0, f32::max)
}

impl Place {
    pub(super) fn candidates(self, land: &Land) -> Vec<DVec2> {
        let atlas = &land.atlas;
        let nodes = || {
            atlas
                .rivers
                .iter()
                .flat_map(|river| river.nodes.iter().step_by(6))
        };
        match self {
            Self::River => nodes()
                .filter(|node| node.half_width > 4.0)
                .map(|node| node.at.as_dvec2())
                .collect(),
            Self::Spawn => {
                let banks = nodes().flat_map(|node| {
                    [(1.0, 0.0), (-0.7, 0.7)]
                        .map(|aside| node.at + glam::Vec2::from(aside) * (node.half_width + 15.0))
                });
                banks.map(|at| at.as_dvec2()).collect()
            }
            Self::Lake => shores(land, 384, 0.35, |at| atlas.lakes.near(at).is_some()),
            Self::Coast => shores(land, SEARCH_SIDE, -0.7, |at| {
                atlas.height.linear(at).abs() < 15.0
            }),
            Self::Village => {
                let lanes = atlas
                    .villages
                    .iter()
                    .flat_map(|village| village.paths.iter().map(move |path| (village, path)));
                let outskirts = lanes
                    .filter(|(_, path)| path.2 > 0.5 && (45.0..85.0).contains(&path.1.length()));
                outskirts
                    .map(|(village, path)| village.middle + path.1.as_dvec2())
                    .collect()
            }
            _ => (0..SEARCH_SIDE * SEARCH_SIDE)
                .map(|cell| middle(cell, SEARCH_SIDE))
                .filter(|&at| atlas.height.linear(at) > 1.0)
                .collect(),
        }
    }

    pub(super) fn site_score(self, wilds: &Wilds, at: DVec2) -> f32 {
        let site = wilds.land.site(at);
        let canopy = wilds.canopy(at, &site, 0);
        let dry = smoothstep(-0.3, -1.5, site.depth) * (1.0 - wilds.land.settlement(at).clearing);
        let (level, open) = (
            dry * near(site.slope, 0.04, 0.12),
            near(canopy.cover, 0.0, 0.15),
        );
        let old_wood = (0.01 + canopy.cover).powi(3) * smoothstep(0.0, 150.0, canopy.age) * level;
        let temperate = near(site.temperature, 10.5, 2.5) * near(site.rain_mm, 1200.0, 500.0);
        let mild = near(site.temperature, 10.5, 4.5) * smoothstep(300.0, 900.0, site.rain_mm);
        match self {
            Self::Spawn => {
                let beside = |step: u32| {
                    let at = at + DVec2::from_angle(step.into()) * 30.0;
                    wilds.canopy(at, &site, 0).cover
                };
                let (width, plain) = (
                    wilds.land.spot(at).river.unwrap_or_default().0,
                    temperate * open * level * smoothstep(0.0, 20.0, site.height_m),
                );
                if plain < 0.1 {
                    plain * 0.01
                } else {
                    plain
                        * near((0..6).map(beside).sum(), 2.0, 1.0)
                        * (0.2 + smoothstep(2.0, 6.0, width))
                }
            }
            Self::Meadow => temperate * open * level * smoothstep(0.0, 20.0, site.height_m),
            Self::Forest => temperate * old_wood * (0.02 + canopy.deciduous).powi(2),
            Self::Conifers => {
                near(site.temperature, 2.5, 3.0) * old_wood * (1.02 - canopy.deciduous)
            }
            Self::Rainforest => {
                near(site.temperature, 27.0, 3.0) * smoothstep(0.0, 2600.0, site.rain_mm) * old_wood
            }
            Self::Desert => {
                near(site.temperature, 21.0, 4.0) * near(site.rain_mm, 150.0, 100.0) * level
            }
            Self::Savanna => {
                near(site.temperature, 23.5, 2.5) * near(site.rain_mm, 650.0, 200.0) * level
            }
            Self::River => {
                let spot = wilds.land.spot(at);
                mild * near(spot.river.unwrap_or_default().0, 8.0, 4.0)
                    * smoothstep(0.2, 0.6, spot.flow.length())
                    * f32::from(!site.is_salt)
            }
            Self::Lake => mild * f32::from(wilds.land.spot(at).river.is_none()),
            Self::Village => mild,
            Self::Coast => {
                near(site.temperature, 25.0, 4.0)
                    * smoothstep(0.0, 1500.0, site.rain_mm)
                    * f32::from(site.is_salt)
                    * near(behind_the_beach(&wilds.land, at), 2.5, 2.0)
            }
            Self::Mountain => {
                dry * open
                    * near(site.temperature, 1.0, 2.5)
                    * smoothstep(700.0, 950.0, site.height_m)
                    * near(site.slope, 0.15, 0.4)
            }
            Self::Vista => {
                near(site.temperature, 6.5, 4.5)
                    * near(site.height_m, 750.0, 450.0)
                    * near(site.wetness, 0.0, 0.25)
            }
        }
    }
}
