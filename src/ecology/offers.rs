//! What the land and its real plants offer animals, by the tract: a square of four patches a side.
//!
//! Every tended patch is counted. Of the wild ones, one in four is replayed and stands for the rest.

use super::grid::{PATCH_M, middle_of};
use super::herbs::HerbPlace;
use super::patch::Patch;
use super::plant::Plant;
use super::soil::GREENING_SOIL;
use super::traits::crown_m2;
use super::wilds::Wilds;
use crate::botany::life::Stage;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::curve::ramp;
use crate::fauna::needs::{Offer, Resource};
use crate::genetics::Alleles;
use crate::land::Spot;
use glam::{DVec2, IVec2, Vec2};

const PATCHES_A_SIDE: i32 = 4;
pub const TRACT_M: f64 = PATCH_M * PATCHES_A_SIDE as f64;
const PATCH_M2: f32 = (PATCH_M * PATCH_M) as f32;
const QUARTERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
/// The ground that a wild herb stands for, and a drift of a lineage's.
const HERB_M2: f32 = 0.5;
const DRIFT_M2: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tract {
    pub x: i32,
    pub z: i32,
}

impl Tract {
    /// How much of one a patch is.
    pub(super) const PATCH_SHARE: f32 = 1.0 / (PATCHES_A_SIDE * PATCHES_A_SIDE) as f32;

    pub fn at(place: DVec2) -> Self {
        let IVec2 { x, y: z } = (place / TRACT_M).floor().as_ivec2();
        Self { x, z }
    }

    pub fn of_patch(patch: IVec2) -> Self {
        Self::at(middle_of(patch))
    }

    pub fn middle(self) -> DVec2 {
        (IVec2::new(self.x, self.z).as_dvec2() + 0.5) * TRACT_M
    }

    /// Those that lie within a circle, each with how much of it does, roughly.
    pub fn within(middle: DVec2, radius_m: f64) -> impl Iterator<Item = (Self, f32)> + Clone {
        // However small the circle, it reaches the middle of some tract.
        let reach = radius_m.max(TRACT_M / 3.0) + TRACT_M / 2.0;
        let [first, last] = [middle - reach, middle + reach].map(Self::at);
        let all =
            (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| Self { x, z }));
        let share = move |tract: Self| {
            ((reach - tract.middle().distance(middle)) / TRACT_M).min(1.0) as f32
        };
        all.map(move |tract| (tract, share(tract)))
            .filter(|(_, share)| *share > 0.0)
    }

    /// Itself and the eight that touch it.
    pub(super) fn with_neighbours(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |step| Self {
            x: self.x + step % 3 - 1,
            z: self.z + step / 3 - 1,
        })
    }

    /// `tended` gives a patch, if it is tended.
    pub(super) fn survey<'a>(
        self,
        wilds: &Wilds,
        year: i32,
        tended: impl Fn(IVec2) -> Option<&'a Patch>,
        herbs_of: impl Fn(IVec2) -> Vec<Plant>,
    ) -> Offer {
        let mut offer = Offer::default();
        for quarter in QUARTERS {
            let sample = IVec2::new(self.x, self.z) * PATCHES_A_SIDE + quarter * 2;
            let mut wild = None;
            let herbs = of_herbs(wilds, herbs_of(sample));
            for index in QUARTERS.map(|step| sample + step) {
                let plants = match tended(index) {
                    Some(patch) => of_plants(wilds, patch),
                    None => *wild.get_or_insert_with(|| {
                        of_plants(wilds, &Patch::wild(wilds, sample, year, true))
                    }),
                };
                let mut floor = of_ground(wilds, index);
                floor.add(&herbs, 1.0);
                offer.add(&of_both(plants, &floor), Self::PATCH_SHARE);
            }
        }
        offer
    }
}

/// The mean of what lies within `range_m` of a place. `survey` gives a tract's offer, if it is known.
pub fn offer_around(
    at: DVec2,
    range_m: f32,
    survey: impl Fn(Tract) -> Option<Offer>,
) -> Option<Offer> {
    let tracts = Tract::within(at, range_m.into());
    let total: f32 = tracts.clone().map(|(_, share)| share).sum();
    let mut offer = Offer::default();
    for (tract, share) in tracts {
        offer.add(&survey(tract)?, share / total);
    }
    Some(offer)
}

/// Of a patch's trees, shrubs and sown herbs, living and dead, and of the turf under them.
pub(super) fn of_plants(wilds: &Wilds, patch: &Patch) -> Offer {
    /// Turf needs this much light, and this much moisture.
    const TURF_LIGHT: [f32; 2] = [0.15, 0.8];
    const TURF_MOISTURE: [f32; 2] = [0.1, 0.9];
    const TURF_C: [f32; 2] = [-9.0, 0.0];

    let site = patch.site();
    let mut offer = Offer::default();
    (offer.temperature, offer.rain_mm) = (site.temperature, site.rain_mm);
    for plant in patch.plants().chain(patch.snags_and_logs()) {
        let species = &wilds.species[plant.species];
        add_plant(
            wilds,
            &plant,
            plant_area_m2(species, &plant) / PATCH_M2,
            &mut offer,
        );
    }
    offer[Resource::Grazing] += ramp(TURF_LIGHT, patch.floor_light)
        * ramp(TURF_MOISTURE, site.moisture())
        * ramp(TURF_C, site.temperature)
        * ramp(GREENING_SOIL, patch.soil())
        * f32::from(site.depth <= 0.0);
    offer
}

impl Wilds {
    /// What ground offers that is covered by full-grown plants of one species, in no climate.
    pub fn offer_of(&self, species: usize) -> Offer {
        let place = HerbPlace {
            at: DVec2::ZERO,
            light: 1.0,
            dice: self.dice[species],
        };
        let plant = Plant {
            height_m: self.species[species].about.height,
            ..self.herb_with(&self.as_planted(species), Alleles::default(), place, 1.0)
        };
        let mut offer = Offer::default();
        add_plant(self, &plant, 1.0, &mut offer);
        offer
    }
}

/// The ground that a plant of a patch stands over.
pub fn plant_area_m2(species: &Species, plant: &Plant) -> f32 {
    match Storey::of(species) {
        Storey::Ground => DRIFT_M2 * plant.growth(species).min(1.0),
        _ => crown_m2(species, plant.height_m),
    }
}

pub(super) fn of_herbs(wilds: &Wilds, herbs: Vec<Plant>) -> Offer {
    let mut offer = Offer::default();
    for herb in herbs {
        add_plant(wilds, &herb, HERB_M2 / PATCH_M2, &mut offer);
    }
    offer
}

/// `cover` is the share of the patch that it stands over.
fn add_plant(wilds: &Wilds, plant: &Plant, cover: f32, offer: &mut Offer) {
    /// A crown in less light than this flowers less.
    const FLOWERING_LIGHT: [f32; 2] = [0.0, 0.5];
    /// The heights over which a plant becomes a tree, and a herb comes to hide anything.
    const TREE_M: [f32; 2] = [4.0, 6.0];
    const HIDING_M: [f32; 2] = [0.4, 1.0];
    /// A tree that is lower than this can still be browsed.
    const OUT_OF_REACH_M: [f32; 2] = [9.0, 3.0];
    const OLD_DIAMETER_M: [f32; 2] = [0.4, 0.6];
    /// Or it is old at so many times the age at which it is full-grown.
    const OLD_AGES: [f32; 2] = [1.2, 1.8];

    if plant.stage != Stage::Living {
        offer[Resource::DeadWood] += cover;
        return;
    }
    let species = &wilds.species[plant.species];
    if plant.age >= species.life.seed_age.min(species.full_grown()) {
        wilds.traits[plant.species]
            .provender
            .add_to(offer, cover * ramp(FLOWERING_LIGHT, plant.light[1]));
    }
    if is_of_the_water(species) {
        offer[Resource::WaterPlants] += cover;
    }
    if species.is_guest() {
        return;
    }
    let as_tree = ramp(TREE_M, plant.height_m);
    let oldness = ramp(OLD_DIAMETER_M, plant.diameter_m)
        .max(ramp(OLD_AGES, plant.age / species.full_grown()));
    offer[Resource::Trees] += cover * as_tree;
    offer[Resource::OldTrees] += cover * as_tree * oldness;
    offer[Resource::Cover] += cover * (1.0 - as_tree) * ramp(HIDING_M, plant.height_m);
    match Storey::of(species) {
        Storey::Ground => offer[Resource::Grazing] += cover,
        _ => offer[Resource::Browse] += cover * ramp(OUT_OF_REACH_M, plant.height_m),
    }
}

fn is_of_the_water(species: &Species) -> bool {
    /// A plant that needs ground as wet as this grows only on a bank.
    const BANK_WETNESS: f32 = 0.6;

    species.habitat.water_depth > 0.0 || species.habitat.min_wetness >= BANK_WETNESS
}

/// Its water and its crags. All its dry land is open, until trees are counted.
pub(super) fn of_ground(wilds: &Wilds, patch: IVec2) -> Offer {
    /// Rise over run.
    const CRAG_SLOPE: [f32; 2] = [0.45, 0.7];

    let spots = QUARTERS.map(|quarter| {
        wilds
            .land
            .spot((patch.as_dvec2() + 0.25 + quarter.as_dvec2() / 2.0) * PATCH_M)
    });
    let share = |is_so: fn(&Spot) -> bool| {
        spots.iter().filter(|spot| is_so(spot)).count() as f32 / spots.len() as f32
    };
    let dry = share(|spot| spot.depth <= 0.0);
    let rises = Vec2::new(spots[1].ground, spots[2].ground) - spots[0].ground;
    let mut offer = Offer::default();
    offer[Resource::Water] = share(|spot| spot.depth > 0.0 && !spot.is_salt());
    offer[Resource::OpenGround] = dry;
    offer[Resource::Crags] = dry * ramp(CRAG_SLOPE, rises.length() / (PATCH_M / 2.0) as f32);
    offer
}

/// A whole patch's, from that of its plants and that of its herbs and ground.
pub(super) fn of_both(mut offer: Offer, floor: &Offer) -> Offer {
    /// How much small game each of these holds.
    const PREY: [(Resource, f32); 4] = [
        (Resource::Grazing, 0.25),
        (Resource::Cover, 0.6),
        (Resource::DeadWood, 0.6),
        (Resource::Water, 0.5),
    ];

    offer.add(floor, 1.0);
    offer.cap();
    offer[Resource::OpenGround] *= 1.0 - offer[Resource::Trees];
    offer[Resource::Prey] = PREY
        .iter()
        .map(|&(holder, share)| offer[holder] * share)
        .sum();
    offer
}
