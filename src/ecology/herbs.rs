//! Wild herbs and garden flowers. They are not grown year by year, but placed by light and water.

use super::genes::Genes;
use super::member::least_light;
use super::plot::is_waterside;
use super::{PATCH_M, Plant, Storey, Wilds, niche};
use crate::botany::life::Stage;
use crate::botany::species::{Form, Inflorescence};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::land::Site;
use crate::land::village::Village;
use glam::{DVec2, IVec2};

/// Places a side, in a patch.
const SIDE: i32 = 16;
/// Floating plants keep out of a faster current.
const STILL: f32 = 0.75;
/// Garden flowers grow larger than any wild one.
const GARDEN_FIT: f32 = 1.22;
/// A herb of a lineage stands for this many.
const DRIFT: u64 = 9;

impl Wilds {
    /// The plants that a herb of a lineage is seen as: itself in the year of its sowing, and later a drift.
    pub fn drift(&self, plant: Plant) -> impl Iterator<Item = Plant> {
        let count = if plant.generation == 1 && plant.age == 0.0 {
            1
        } else {
            DRIFT
        };
        (0..count).filter_map(move |number| {
            let dice = Dice(plant.id).key(number);
            let away = dice.offset(0).truncate().as_dvec2() * (0.5 + 1.5 * f64::from(dice.unit(1)));
            let at = plant.at + away * f64::from(number > 0);
            let spot = self.land.spot(at);
            let has_footing = number == 0
                || niche::footing(&self.species[plant.species], spot.depth, spot.is_salt()) > 0.0;
            has_footing.then_some(Plant {
                id: dice.0,
                at,
                ..plant
            })
        })
    }

    /// A pure function of seed, species, place and year.
    pub fn herbs(&self, patch: IVec2, year: i32) -> Vec<Plant> {
        let (land, corner) = (&self.land, patch.as_dvec2() * PATCH_M);
        let (middle, grid) = (corner + PATCH_M / 2.0, land.dice.key(32));
        let (site, is_waterside) = (land.site(middle), is_waterside(&land.spot(middle)));
        let suited: Vec<_> = self.suited(Storey::Ground, &site).collect();
        let lights = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| {
            let at = corner + step * PATCH_M;
            self.canopy(at, &land.site(at), year).floor_light()
        });
        let herb = |cell: IVec2| {
            let dice = grid.cell(patch.x * SIDE + cell.x, patch.y * SIDE + cell.y);
            let within = (cell.as_vec2() + 0.5 + dice.offset(0).truncate() * 0.48) / SIDE as f32;
            let at = corner + within.as_dvec2() * PATCH_M;
            let light = mix(
                mix(lights[0], lights[1], within.x),
                mix(lights[2], lights[3], within.x),
                within.y,
            );
            let settled = land.settlement(at);
            if settled.trodden + settled.tilled > 0.0 || dice.unit(4) < settled.clearing * 0.8 {
                return None;
            }
            if !is_waterside {
                return self.wild_herb(suited.iter().copied(), at, &site, light, dice);
            }
            let spot = land.spot(at);
            let site = land.site_with(at, &spot, site.slope);
            let holds = |&(index, ..): &(usize, f32, f32)| {
                !self.species[index].floats() || spot.flow.length() < STILL
            };
            self.wild_herb(
                self.suited(Storey::Ground, &site).filter(holds),
                at,
                &site,
                light.max(smoothstep(-1.0, -0.2, spot.depth)),
                dice,
            )
        };
        let mut herbs: Vec<_> = (0..SIDE * SIDE)
            .filter_map(|index| herb(IVec2::new(index % SIDE, index / SIDE)))
            .collect();
        if let Some(village) = land.village_near(middle, PATCH_M) {
            herbs.extend(
                self.gardens(village)
                    .filter(|plant| (plant.at / PATCH_M).as_ivec2() == patch),
            );
        }
        herbs
    }

    /// Each species draws its own lot, so that a newcomer takes only the places that it wins.
    fn wild_herb(
        &self,
        suited: impl Iterator<Item = (usize, f32, f32)>,
        at: DVec2,
        site: &Site,
        light: f32,
        dice: Dice,
    ) -> Option<Plant> {
        let draw = |(index, climate, ground): (usize, f32, f32)| {
            let species = &self.species[index];
            let fit = climate * ground * niche::footing(species, site.depth, site.is_salt);
            // Large plants stand farther apart.
            let room = (0.75 / species.about.height).min(1.0);
            let most =
                fit * room * species.habitat.abundance.min(1.3) * niche::light_fit(species, light);
            let lot = dice.unit(self.dice[index].0);
            // Flowers keep to their drifts; the leafy plants of the forest floor are more even, and so are the desert's.
            let scattered = 0.004
                + 0.18
                    * smoothstep(0.5, 0.9, species.habitat.shade_tolerance)
                    * f32::from(species.flower.kind == Inflorescence::None)
                + 0.035 * smoothstep(600.0, 450.0, species.habitat.max_rain);
            let weight = || most * (scattered + smoothstep(0.56, 0.7, self.grove(index, at * 1.8)));
            (lot < most * 1.14)
                .then(|| (lot / weight(), index, fit))
                .filter(|drawn| drawn.0 < 1.0)
        };
        let (_, species, fit) = suited.filter_map(draw).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.herb(species, at, site, fit, light, dice))
    }

    fn herb(
        &self,
        species: usize,
        at: DVec2,
        site: &Site,
        fit: f32,
        light: f32,
        dice: Dice,
    ) -> Plant {
        let kind = &self.species[species];
        Plant {
            id: dice.0,
            species,
            at,
            stage: Stage::Living,
            age: kind.full_grown(),
            height_m: kind.about.height * mix(0.55, 1.0, fit) * mix(0.65, 1.1, dice.unit(3)),
            diameter_m: self.traits[species].diameter_m,
            generation: 0,
            parent: None,
            genes: Genes::wild(kind, site, dice),
            crowding: 0.0,
            light: [light; 2],
            fit: fit.min(1.0),
            ease: light / least_light(kind.habitat.shade_tolerance),
        }
    }

    /// Rows of whatever flowers bear the village's warmth; the villagers see to the water.
    fn gardens(&self, village: &Village) -> impl Iterator<Item = Plant> {
        let site = self.land.site(village.middle);
        let is_grown = move |&index: &usize| {
            let species = &self.species[index];
            let watered = Site {
                rain_mm: species.habitat.min_rain * 1.3,
                ..site
            };
            species.flower.kind != Inflorescence::None
                && matches!(species.about.form, Form::Herb | Form::Shrub)
                && species.habitat.water_depth == 0.0
                && niche::climate_fit(species, &watered, 0.0, 0.0) > 0.3
        };
        village.gardens.iter().flat_map(move |garden| {
            let [columns, rows] = (garden.half * glam::Vec2::new(3.2, 1.8))
                .as_ivec2()
                .to_array();
            (0..rows * columns).filter_map(move |index| {
                let [along, out] = [(index % columns, columns), (index / columns, rows)]
                    .map(|(step, steps)| (step * 2 + 1 - steps) as f32 / steps as f32);
                let row = self
                    .land
                    .dice
                    .key(garden.middle.x.to_bits().into())
                    .key((index / columns / 2) as u64);
                let grown = self.members[Storey::Ground as usize]
                    .iter()
                    .copied()
                    .filter(is_grown);
                let species = grown.max_by_key(|&index| row.key(self.dice[index].0).0)?;
                let at = village.middle + garden.point(along * 0.85, out * 0.85).as_dvec2();
                Some(self.herb(species, at, &site, GARDEN_FIT, 1.0, row.key(index as u64)))
            })
        })
    }
}
