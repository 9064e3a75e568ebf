//! The flowers in villagers' gardens, and the blossom along their lanes. Like wild herbs, they are
//! placed and not grown.

use super::favours::{Adopted, Favour, Favours};
use super::grid::{PATCH_M, middle_of, patch_at};
use super::herbs::HerbPlace;
use super::niche;
use super::plant::Plant;
use super::wilds::Wilds;
use crate::botany::species::{Form, Inflorescence, Species};
use crate::botany::storey::Storey;
use crate::dice::Dice;
use crate::land::Site;
use crate::land::village::Village;
use glam::{DVec2, IVec2, Vec2};

/// The columns and the rows for each metre from a garden's middle to its edge.
const PLANTS_PER_HALF_M: Vec2 = Vec2::new(3.2, 1.8);
/// The share of a garden's width and depth that is planted.
const PLANTED_SHARE: f32 = 0.85;
/// A bed is this many rows of one species.
const ROWS_A_BED: i32 = 2;
/// So many beds keep the village's own flowers, for one of each that it has had from the player.
const USUAL_BEDS: u64 = 1;
/// Garden flowers grow larger than any wild one.
const GARDEN_FIT: f32 = 1.22;
/// The water that villagers give a flower, against the least rain that it needs.
const WATERING: f32 = 1.3;
const LEAST_CLIMATE_FIT: f32 = 0.3;

impl Wilds {
    /// Rows of flowers, in all the gardens of a village.
    pub(super) fn garden_flowers(
        &self,
        village: &Village,
        favour: &Favour,
    ) -> impl Iterator<Item = Plant> {
        let site = self.land.site(village.middle);
        village.gardens.iter().flat_map(move |garden| {
            let [columns, rows] = (garden.half * PLANTS_PER_HALF_M).as_ivec2().to_array();
            let garden_dice = self.land.dice.key(garden.middle.x.to_bits().into());
            (0..rows * columns).filter_map(move |index| {
                let column = index % columns;
                let row = index / columns;
                let bed_dice = garden_dice.key((row / ROWS_A_BED) as u64);
                let along = centred(column, columns) * PLANTED_SHARE;
                let out = centred(row, rows) * PLANTED_SHARE;
                let place = HerbPlace {
                    at: village.middle + garden.point(along, out).as_dvec2(),
                    light: 1.0,
                    dice: bed_dice.key(index as u64),
                };
                let beds = favour.flowers.len() as u64 + USUAL_BEDS;
                if let Some(adopted) = favour.flowers.get((bed_dice.0 % beds) as usize) {
                    return Some(adopted.placed(self, place, GARDEN_FIT));
                }
                let species = self
                    .wild_species(Storey::Ground)
                    .iter()
                    .copied()
                    .filter(|&species| is_garden_flower(&self.species[species], &site))
                    .max_by_key(|&species| bed_dice.key(self.dice[species].0).0)?;
                Some(self.planted_herb(species, place, GARDEN_FIT))
            })
        })
    }
}

fn is_garden_flower(species: &Species, site: &Site) -> bool {
    species.flower.kind != Inflorescence::None
        && matches!(species.about.form, Form::Herb | Form::Shrub)
        && can_be_grown(species, site)
}

/// Whatever bears the village's warmth; the villagers see to the water.
pub fn can_be_grown(species: &Species, site: &Site) -> bool {
    let watered = Site {
        rain_mm: species.habitat.min_rain * WATERING,
        ..*site
    };
    species.habitat.water_depth == 0.0
        && niche::climate_fit(species, &watered, 0.0, 0.0) > LEAST_CLIMATE_FIT
}

/// The middle of one of `steps` equal parts of the range from -1 to 1.
fn centred(step: i32, steps: i32) -> f32 {
    (step * 2 + 1 - steps) as f32 / steps as f32
}

impl Favours {
    /// The trees and shrubs of a patch that are placed and not grown.
    pub fn set_trees(&self, wilds: &Wilds, patch: IVec2) -> Vec<Plant> {
        let mut trees = self.blossom_trees(wilds, patch);
        trees.extend(
            wilds
                .set_plants(patch)
                .filter(|plant| !wilds.is_herb(plant)),
        );
        trees
    }

    /// Those that villagers have set out along their lanes.
    fn blossom_trees(&self, wilds: &Wilds, patch: IVec2) -> Vec<Plant> {
        /// They are pruned to this height.
        const TALLEST_M: f32 = 6.5;

        let village = wilds.land.village_near(middle_of(patch), PATCH_M);
        let Some((village, tree)) =
            village.and_then(|village| Some((village, self.of(village).blossom?)))
        else {
            return Vec::new();
        };
        let places = village.avenue().map(|at| village.middle + at.as_dvec2());
        let plant = |at: DVec2| {
            let place = HerbPlace {
                at,
                light: 1.0,
                dice: Dice(at.x.to_bits()).key(at.y.to_bits()),
            };
            let grown = tree.placed(wilds, place, 1.0);
            Plant {
                height_m: grown.height_m.min(TALLEST_M),
                ..grown
            }
        };
        let is_here =
            |at: &DVec2| patch_at(*at) == patch && wilds.land.smooth_spot(*at).depth < 0.0;
        places.filter(is_here).map(plant).collect()
    }
}

impl Adopted {
    /// A full-grown copy.
    fn placed(&self, wilds: &Wilds, place: HerbPlace, fit: f32) -> Plant {
        Plant {
            genes: self.genome.genes,
            lineage: self.lineage,
            ..wilds.herb_with(
                &wilds.as_planted(self.species),
                self.genome.alleles,
                place,
                fit,
            )
        }
    }
}
