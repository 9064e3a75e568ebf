//! Wild herbs. They are not grown year by year, but placed by light and water on a jittered grid.

use super::favours::Favours;
use super::grid::{PATCH_M, patch_at};
use super::neighbourhood::{Neighbourhood, Present, Suited};
use super::niche::{self, SHADE_PLANT_TOLERANCE};
use super::plant::{Plant, SOWN_GENERATION, WILD_GENERATION};
use super::plot::is_waterside;
use super::ranges::Population;
use super::soil::{self, GREENING_SOIL};
use super::traits::least_light;
use super::wild_alleles::HERB_CELLS_A_SIDE as CELLS_A_SIDE;
use super::wilds::Wilds;
use crate::botany::life::Stage;
use crate::botany::species::{Inflorescence, Species};
use crate::botany::storey::Storey;
use crate::curve::{between, mix, ramp};
use crate::dice::Dice;
use crate::genetics::genes::Genes;
use crate::genetics::{Alleles, Look};
use crate::land::Site;
use crate::land::ages::Climate;
use glam::{DVec2, IVec2, Vec2};

const HERB_DICE: u64 = 32;
/// How far a herb strays from the middle of its cell, in cells.
const JITTER: f32 = 0.48;
/// The share of the herbs that are mown in a village's clearing.
const MOWN_SHARE: f32 = 0.8;

/// A place for one herb.
#[derive(Clone, Copy)]
pub(super) struct HerbPlace {
    pub at: DVec2,
    /// The share of the sky that reaches it.
    pub light: f32,
    pub dice: Dice,
}

/// What the player has done for a patch.
#[derive(Clone, Copy)]
pub(super) struct Care<'a> {
    pub healing: f32,
    pub favours: &'a Favours,
}

/// A population that a site allows, with what is the same for every place on that site.
#[derive(Clone, Copy)]
pub(super) struct Contender<'a> {
    present: Present<'a>,
    species: &'a Species,
    fit: f32,
    /// That it takes a place within its drifts, if the light suits it.
    best_chance: f32,
    /// The number of its roll, among a place's dice.
    roll: u64,
}

impl Contender<'_> {
    /// That it takes a place within its drifts.
    #[inline]
    pub fn chance_in(&self, light: f32) -> f32 {
        self.best_chance * niche::light_fit(self.species, light)
    }
}

impl Wilds {
    /// The plants that a herb of a lineage is seen as: itself in the year of its sowing, and later
    /// a drift.
    pub fn drift(&self, plant: Plant) -> impl Iterator<Item = Plant> {
        const DRIFT_PLANTS: u64 = 9;
        /// Each of the others lies in a square around the first, which reaches at least the one
        /// distance and at most the other one farther.
        const LEAST_REACH_M: f64 = 0.5;
        const EXTRA_REACH_M: f64 = 1.5;

        let is_newly_sown = plant.generation == SOWN_GENERATION && plant.age == 0.0;
        let is_alone = is_newly_sown || self.species[plant.species].is_guest();
        let count = if is_alone { 1 } else { DRIFT_PLANTS };
        (0..count).filter_map(move |number| {
            let dice = Dice(plant.id).key(number);
            if number == 0 {
                return Some(Plant {
                    id: dice.0,
                    ..plant
                });
            }
            let reach_m = LEAST_REACH_M + EXTRA_REACH_M * f64::from(dice.unit(1));
            let at = plant.at + dice.offset(0).truncate().as_dvec2() * reach_m;
            let spot = self.land.smooth_spot(at);
            let footing = niche::footing(&self.species[plant.species], spot.depth, spot.is_salt());
            (footing > 0.0).then_some(Plant {
                id: dice.0,
                at,
                ..plant
            })
        })
    }

    /// A patch's wild herbs and garden flowers where the player has done nothing: a pure function
    /// of seed, ranges, place and year.
    pub fn herbs(&self, patch: IVec2, year: i32) -> Vec<Plant> {
        let care = Care {
            healing: 0.0,
            favours: &Favours::default(),
        };
        self.herbs_with(patch, year, care)
    }

    pub(super) fn herbs_with(&self, patch: IVec2, year: i32, care: Care) -> Vec<Plant> {
        let land = &self.land;
        let corner = patch.as_dvec2() * PATCH_M;
        let middle = corner + PATCH_M / 2.0;
        let grid = land.dice.key(HERB_DICE);
        let climate = self.climate(year);
        let site = climate.at(&land.site(middle));
        let around = self.neighbourhood(middle, year);
        let is_waterside = is_waterside(&land.smooth_spot(middle));
        let present: Vec<_> = around.present(Storey::Ground, site.temperature).collect();
        let contenders: Vec<_> = present
            .iter()
            .filter_map(|&present| self.suited(present, &site))
            .map(|suited| self.contender(&suited, &site))
            .collect();
        let corner_lights = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| {
            let at = corner + step * PATCH_M;
            self.canopy(at, &land.site(at), year).floor_light()
        });
        let herb_in = |cell: IVec2| {
            let dice = grid.cell(
                patch.x * CELLS_A_SIDE + cell.x,
                patch.y * CELLS_A_SIDE + cell.y,
            );
            let jitter = dice.offset(0).truncate() * JITTER;
            let within = (cell.as_vec2() + 0.5 + jitter) / CELLS_A_SIDE as f32;
            let at = corner + within.as_dvec2() * PATCH_M;
            let settlement = land.settlement(at);
            let soil = soil::left(land.severity(at), care.healing);
            let left = (1.0 - settlement.clearing * MOWN_SHARE) * ramp(GREENING_SOIL, soil).powi(2);
            if settlement.is_worked() || dice.unit(4) < 1.0 - left {
                return None;
            }
            let light = bilinear(corner_lights, within);
            let place = HerbPlace { at, light, dice };
            if is_waterside {
                around.waterside_herb(&present, place, climate, site.slope)
            } else {
                around.wild_herb(contenders.iter().copied(), place)
            }
        };
        let mut herbs: Vec<_> = (0..CELLS_A_SIDE * CELLS_A_SIDE)
            .filter_map(|index| herb_in(IVec2::new(index % CELLS_A_SIDE, index / CELLS_A_SIDE)))
            .collect();
        if let Some(village) = land.village_near(middle, PATCH_M) {
            let flowers = self.garden_flowers(village, care.favours.of(village));
            herbs.extend(flowers.filter(|plant| patch_at(plant.at) == patch));
        }
        herbs.extend(self.set_plants(patch).filter(|plant| self.is_herb(plant)));
        herbs
    }

    #[inline]
    pub(super) fn contender<'a>(&'a self, suited: &Suited<'a>, site: &Site) -> Contender<'a> {
        /// Plants that are taller than this stand farther apart.
        const CLOSE_SET_HEIGHT_M: f32 = 0.75;
        const MAX_ABUNDANCE: f32 = 1.3;

        let species = &self.species[suited.species];
        let fit = suited.fit() * niche::footing(species, site.depth, site.is_salt);
        let room = (CLOSE_SET_HEIGHT_M / species.about.height).min(1.0);
        Contender {
            present: suited.present,
            species,
            fit,
            best_chance: fit * room * suited.present.abundance.min(MAX_ABUNDANCE),
            roll: self.dice_of(suited.present.population).0,
        }
    }

    /// A species' lot for a place, if it is below `to_beat`.
    #[inline]
    fn lot(&self, contender: &Contender, place: HerbPlace, to_beat: f32) -> Option<f32> {
        /// More than drifts and strays come to together. Most rolls would lose even so, which
        /// spares working out the light and the noise.
        const MAX_DENSITY: f32 = 1.14;

        let roll = place.dice.unit(contender.roll);
        let may_win = |chance: &f32| roll < chance * MAX_DENSITY * to_beat;
        let chance = may_win(&contender.best_chance)
            .then(|| contender.chance_in(place.light))
            .filter(may_win)?;
        let in_drift = self.in_drift(contender.present.population, place.at);
        let lot = roll / (chance * (stray_density(contender.species) + in_drift));
        (lot < to_beat).then_some(lot)
    }

    /// From 0 to 1: how far a place lies within a population's drifts.
    #[inline]
    pub(super) fn in_drift(&self, population: Population, at: DVec2) -> f32 {
        /// Drifts are groves at this finer scale, with their edge over this much of the noise.
        const DRIFT_FREQUENCY: f64 = 1.8;
        const DRIFT_EDGE: [f32; 2] = [0.56, 0.7];
        /// In the shade herbs creep more than they seed, so their colonies are smaller, more and
        /// sharper.
        const COLONY_FREQUENCY: f64 = 3.6;
        const COLONY_EDGE: [f32; 2] = [0.52, 0.58];

        let habitat = &self.species[usize::from(population.species)].habitat;
        let (frequency, edge) = match habitat.shade_tolerance > SHADE_PLANT_TOLERANCE[0] {
            true => (COLONY_FREQUENCY, COLONY_EDGE),
            false => (DRIFT_FREQUENCY, DRIFT_EDGE),
        };
        ramp(edge, self.grove(population, at * frequency))
    }

    /// A full-grown herb that villagers have planted.
    pub(super) fn planted_herb(&self, species: usize, place: HerbPlace, fit: f32) -> Plant {
        let stock = self.as_planted(species);
        self.herb_with(
            &stock,
            self.native_alleles(stock.population, place.at),
            place,
            fit,
        )
    }

    pub(super) fn herb_with(
        &self,
        present: &Present,
        alleles: Alleles,
        place: HerbPlace,
        fit: f32,
    ) -> Plant {
        /// Against the species' height.
        const HEIGHT_BY_FIT: [f32; 2] = [0.55, 1.0];
        const HEIGHT_BY_LUCK: [f32; 2] = [0.65, 1.1];

        let HerbPlace { at, light, dice } = place;
        let species = usize::from(present.population.species);
        let kind = &self.species[species];
        let luck = dice.unit(3);
        Plant {
            id: dice.0,
            species,
            at,
            stage: Stage::Living,
            is_charred: false,
            is_uprooted: false,
            rot: 0.0,
            age: kind.full_grown(),
            height_m: kind.about.height
                * between(HEIGHT_BY_FIT, fit)
                * between(HEIGHT_BY_LUCK, luck)
                * Look::of(alleles).effects().height,
            diameter_m: self.traits[species].diameter_m,
            generation: WILD_GENERATION,
            parent: None,
            genes: Genes::around(present.genes, dice),
            alleles,
            lineage: present.population.lineage_number(),
            crowding: 0.0,
            light: [light; 2],
            fit: fit.min(1.0),
            light_ratio: light / least_light(kind.habitat.shade_tolerance),
        }
    }
}

impl<'a> Neighbourhood<'a> {
    /// Near water the ground changes within a patch, so each place has a site of its own.
    #[inline]
    fn waterside_herb(
        &self,
        present: &[Present<'a>],
        place: HerbPlace,
        climate: Climate,
        slope: f32,
    ) -> Option<Plant> {
        /// Floating plants keep out of a faster current than the one, and all of them out of the
        /// other.
        const STILL_M_PER_S: f32 = 0.75;
        const RAPIDS_M_PER_S: f32 = 1.3;
        /// The depths, up on the bank, over which the shade of trees gives way to open water.
        const OPEN_BANK_DEPTH_M: [f32; 2] = [-1.0, -0.2];

        let wilds = self.wilds;
        let spot = wilds.land.smooth_spot(place.at);
        let site = climate.at(&wilds.land.site_with(place.at, &spot, slope));
        let bears_current = |suited: &Suited| {
            let floats = wilds.species[suited.species].floats();
            let most = if floats {
                STILL_M_PER_S
            } else {
                RAPIDS_M_PER_S
            };
            spot.flow.length() < most || (!floats && spot.depth < 0.0)
        };
        let suited = present
            .iter()
            .filter_map(|&present| wilds.suited(present, &site));
        let light = place.light.max(ramp(OPEN_BANK_DEPTH_M, spot.depth));
        let contenders =
            (suited.filter(bears_current)).map(|suited| wilds.contender(&suited, &site));
        self.wild_herb(contenders, HerbPlace { light, ..place })
    }

    /// Each population draws its own lot, so that a newcomer takes only the places that it wins.
    /// The lowest wins, if it is below 1.
    fn wild_herb(
        &self,
        contenders: impl Iterator<Item = Contender<'a>>,
        place: HerbPlace,
    ) -> Option<Plant> {
        let (mut winner, mut lowest) = (None, 1.0);
        for contender in contenders {
            if let Some(lot) = self.wilds.lot(&contender, place, lowest) {
                (winner, lowest) = (Some(contender), lot);
            }
        }
        winner.map(|winner| self.herb(&winner.present, place, winner.fit))
    }

    /// A full-grown herb of a population.
    pub(super) fn herb(&self, present: &Present, place: HerbPlace, fit: f32) -> Plant {
        let alleles = self.alleles(present.population, place.at, place.dice);
        self.wilds.herb_with(present, alleles, place, fit)
    }
}

/// How dense a species is outside its drifts, against within them. Flowers keep to their drifts;
/// the leafy plants of the forest floor stray more, and so do the desert's.
#[inline]
pub(super) fn stray_density(species: &Species) -> f32 {
    const ANY_SPECIES: f32 = 0.004;
    const FOREST_FLOOR: f32 = 0.07;
    const DESERT: f32 = 0.035;
    /// The most rain that a species bears, over which it becomes one of the desert.
    const DESERT_RAIN_MM: [f32; 2] = [600.0, 450.0];

    let forest_floor = if species.flower.kind == Inflorescence::None {
        FOREST_FLOOR * ramp(SHADE_PLANT_TOLERANCE, species.habitat.shade_tolerance)
    } else {
        0.0
    };
    ANY_SPECIES + forest_floor + DESERT * ramp(DESERT_RAIN_MM, species.habitat.max_rain)
}

/// A blend of the values at a unit square's corners, which are given row by row.
#[inline]
fn bilinear(corners: [f32; 4], at: Vec2) -> f32 {
    let first_row = mix(corners[0], corners[1], at.x);
    let second_row = mix(corners[2], corners[3], at.x);
    mix(first_row, second_row, at.y)
}
