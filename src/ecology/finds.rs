//! Searches the wild for a plant that shows a sport, which is what a rumour tells of, or that bears seed.

use super::grid::{PATCH_M, is_in_world, middle_of, patch_at};
use super::niche;
use super::patch::Patch;
use super::plant::Plant;
use super::planting::on_spiral;
use super::tended::Tended;
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::genetics::{Locus, Look, REGION_M};
use crate::land::WORLD_M;
use glam::{DVec2, IVec2};
use rayon::prelude::*;

const REGIONS_A_SIDE: i32 = (WORLD_M / REGION_M) as i32;
const PATCHES_A_REGION: i32 = (REGION_M / PATCH_M) as i32;
/// So many of the likeliest regions are searched, before it is given up.
const REGIONS_SEARCHED: usize = 48;
/// A region's fit is judged on a grid of this many places a side.
const SAMPLES_A_SIDE: i32 = 3;
/// A region that is this far off counts for half.
const FAR_M: f64 = 6000.0;
/// A smaller plant is too easily missed.
const LEAST_GROWTH: f32 = 0.45;

fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side * side).map(move |index| IVec2::new(index % side, index / side))
}

impl Tended {
    /// A well-grown wild plant of a species that shows the variant of a locus. It is more likely
    /// to be near `from` than far.
    pub fn find_sport(
        &self,
        wilds: &Wilds,
        species: usize,
        locus: Locus,
        from: DVec2,
    ) -> Option<Plant> {
        let shows = |look: Look| look.shows().contains(locus);
        let is_wanted = |plant: &Plant| {
            plant.species == species
                && plant.is_native()
                && shows(plant.look())
                && plant.growth(&wilds.species[species]) >= LEAST_GROWTH
        };
        let side = wilds.places_a_side(species);
        // Alleles go by place, so most patches can be ruled out without growing them.
        let may_hold = |patch: &IVec2| {
            let draw =
                |place| wilds.pools[species].draw(patch * side + place, PATCH_M / f64::from(side));
            square(side).any(|place| shows(Look::of(draw(place))))
        };
        likely_regions(wilds, species, locus, from, self.year)
            .into_iter()
            .find_map(|region| {
                let patches: Vec<_> = square(PATCHES_A_REGION)
                    .map(|patch| region * PATCHES_A_REGION + patch)
                    .collect();
                patches
                    .into_par_iter()
                    .filter(may_hold)
                    .find_map_first(|patch| {
                        self.wild_plants_like(wilds, species, patch)
                            .into_iter()
                            .find(is_wanted)
                    })
            })
    }

    /// A plain, well-grown wild plant of a species that is old enough to give seed, about the nearest to `from`.
    pub fn find_seed_bearer(&self, wilds: &Wilds, species: usize, from: DVec2) -> Option<Plant> {
        /// Places are tried on a spiral that widens ever faster, until it spans the world.
        const PLACES: u32 = 16_000;
        const FIRST_SPACING_M: f64 = 9.0;
        const WIDENING: f64 = 0.003;
        const LEAST_FIT: f32 = 0.5;
        const MOST_PATCHES: usize = 700;

        let kind = &wilds.species[species];
        let places = (0..PLACES).map(|number| {
            from + on_spiral(number) * FIRST_SPACING_M * (1.0 + WIDENING * f64::from(number))
        });
        let is_likely = |at: &DVec2| {
            is_in_world(*at)
                && niche::fit(kind, &wilds.site(*at, self.year)) > LEAST_FIT
                && wilds
                    .neighbourhood(*at, self.year)
                    .native(species)
                    .is_some()
        };
        let bears_seed = |plant: &Plant| {
            plant.species == species
                && plant.is_native()
                && plant.look().is_plain()
                && plant.growth(kind) >= LEAST_GROWTH
                && (Storey::of(kind) == Storey::Ground || plant.age >= kind.life.seed_age)
        };
        let patches = places.filter(is_likely).take(MOST_PATCHES).map(patch_at);
        patches
            .flat_map(|patch| self.wild_plants_like(wilds, species, patch))
            .find(bears_seed)
    }

    /// Those of a patch that live as a species does: rooted, as herbs, or on others.
    fn wild_plants_like(&self, wilds: &Wilds, species: usize, index: IVec2) -> Vec<Plant> {
        let kind = &wilds.species[species];
        if niche::climate_fit(kind, &wilds.site(middle_of(index), self.year), 0.0, 0.0) == 0.0 {
            return Vec::new();
        }
        if kind.is_guest() {
            let wild = || Patch::wild(wilds, index, self.year, true);
            let patch = self.get(index).map_or_else(wild, Patch::clone);
            let guests = patch.wild_guests(wilds);
            let hosts = patch.plants().chain(patch.snags_and_logs());
            hosts
                .flat_map(|host| guests.on(&host).collect::<Vec<_>>())
                .collect()
        } else if Storey::of(kind) == Storey::Ground {
            self.herbs(wilds, index)
        } else {
            self.patch(wilds, index).plants().collect()
        }
    }
}

/// Where the variant is a local one and the species can live, the likeliest first.
fn likely_regions(
    wilds: &Wilds,
    species: usize,
    locus: Locus,
    from: DVec2,
    year: i32,
) -> Vec<IVec2> {
    let kind = &wilds.species[species];
    let promise = |region: IVec2| {
        let variants = wilds.pools[species].local_variants(region);
        let showing: f32 = variants
            .filter(|(local, _)| *local == locus)
            .map(|(_, share)| share)
            .sum();
        if showing == 0.0 {
            return None;
        }
        let place = |within: DVec2| (region.as_dvec2() + within) * REGION_M;
        let fit_at = |sample: IVec2| {
            let site = wilds.site(
                place((sample.as_dvec2() + 0.5) / f64::from(SAMPLES_A_SIDE)),
                year,
            );
            // Water and its banks are too small for the samples to meet.
            let is_waterside = kind.habitat.water_depth > 0.0 || kind.habitat.min_wetness > 0.0;
            let climate = niche::climate_fit(kind, &site, 0.0, 0.0)
                * f32::from(!site.is_salt || site.depth < 0.0);
            climate * (niche::ground_fit(kind, &site) + site.wetness * f32::from(is_waterside))
        };
        let fit: f32 = square(SAMPLES_A_SIDE).map(fit_at).sum();
        let farness = 1.0 + place(DVec2::splat(0.5)).distance(from) / FAR_M;
        (fit > 0.0).then_some((f64::from(showing * fit) / farness, region))
    };
    let mut regions: Vec<_> = square(REGIONS_A_SIDE).filter_map(promise).collect();
    regions.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    regions
        .into_iter()
        .take(REGIONS_SEARCHED)
        .map(|(_, region)| region)
        .collect()
}
