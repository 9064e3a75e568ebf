//! What a land must have for a commission to be possible on it.

use crate::game::census::{DESERT_MM, TREE_LINE_C};
use crate::land::biome::Biome;
use crate::land::grid::middle;
use crate::land::{LandKind, Spot};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    Nothing,
    Landmarks,
    Biomes(usize),
    Desert,
    TreeLine,
    OneOf(&'static [LandKind]),
}

/// How many of some samples of a land are of each kind of country.
pub(super) struct Countries {
    biomes: [usize; Biome::ALL.len()],
    desert: usize,
    over_the_tree_line: usize,
}

impl Countries {
    /// Fewer than so many are too little ground to count on.
    const ENOUGH: usize = 3;

    pub fn of(world: &World) -> Self {
        const SIDE: usize = 80;

        let land = world.land();
        let dry = (0..SIDE * SIDE)
            .map(|cell| middle(cell, SIDE))
            .filter(|&at| land.atlas.height.linear(at) > 0.0);
        let site = |at| {
            let spot = Spot {
                ground: land.atlas.height.linear(at),
                depth: f32::MIN,
                ..Spot::default()
            };
            land.site_with(at, &spot, land.atlas.height.gradient(at).length())
        };
        let sites: Vec<_> = dry.map(site).collect();
        Self {
            biomes: Biome::ALL
                .map(|biome| sites.iter().filter(|site| Biome::of(site) == biome).count()),
            desert: sites.iter().filter(|site| site.rain_mm < DESERT_MM).count(),
            over_the_tree_line: sites
                .iter()
                .filter(|site| site.temperature < TREE_LINE_C)
                .count(),
        }
    }

    pub fn meet(&self, needs: Needs, world: &World) -> bool {
        let atlas = &world.land().atlas;
        let is_enough = |samples: &usize| *samples >= Self::ENOUGH;
        match needs {
            Needs::Nothing => true,
            Needs::Landmarks => !atlas.landmarks.is_empty(),
            Needs::OneOf(kinds) => kinds.contains(&atlas.kind),
            _ if atlas.kind == LandKind::Continent => true,
            Needs::Biomes(count) => {
                self.biomes
                    .iter()
                    .filter(|samples| is_enough(samples))
                    .count()
                    >= count
            }
            Needs::Desert => is_enough(&self.desert),
            Needs::TreeLine => is_enough(&self.over_the_tree_line),
        }
    }
}
