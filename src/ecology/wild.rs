//! Wild patches, as a stand of a hashed age would look on its site.
//!
//! Plant sites are a jittered grid across the whole world. A site's rank among its eight
//! neighbours decides its storey, which keeps big trees apart across patch borders.

use super::niche;
use super::{PATCH_M, Plant, Storey, Wilds};
use crate::botany::species::{Habit, Species};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::land::Site;
use glam::{DVec2, IVec2, Vec3};

const WOODY_SITES: i32 = 4;
const HERB_SITES: i32 = 14;
/// Sites with fewer better neighbours than this hold canopy trees.
const CANOPY_RANKS: usize = 3;
/// The share of the sky that reaches the floor of a closed stand.
const FLOOR_LIGHT: f32 = 0.3;

/// The top of the vegetation at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Canopy {
    /// The share of the ground under crowns.
    pub cover: f32,
    /// The mean summer colour of the leaves, as amounts of light.
    pub colour: Vec3,
    /// The share of the crowns that turn and fall.
    pub deciduous: f32,
}

impl Canopy {
    /// The share of the sky that reaches the ground.
    pub fn floor_light(&self) -> f32 {
        mix(1.0, FLOOR_LIGHT, self.cover)
    }
}

impl Wilds {
    /// The years since the last disturbance.
    pub fn stand_age(&self, at: DVec2) -> f32 {
        let dice = self.land.dice.key(20);
        let roll = dice.smooth(at.x / 310.0, at.y / 310.0) * 0.7 + dice.key(1).smooth(at.x / 70.0, at.y / 70.0) * 0.3;
        mix(18.0, 190.0, smoothstep(0.12, 0.72, roll))
    }

    /// How far grazing, fire and drought leave the ground to trees.
    fn woodedness(&self, at: DVec2, site: &Site) -> f32 {
        let wave = |key, metres: f64| {
            self.land.dice.key(key).smooth((at.x + at.y * 0.4) / metres, (at.y - at.x * 0.4) / metres)
        };
        let glades = wave(21, 900.0) * 0.55 + wave(22, 260.0) * 0.3 + wave(23, 55.0) * 0.15 + site.slope.min(0.3) * 0.3;
        let moisture = site.moisture();
        let closure = smoothstep(0.55, 1.25, moisture);
        let edge = mix(0.62, 0.36, closure) - 0.2 * smoothstep(1.8, 2.6, moisture);
        mix(0.012, mix(0.05, 1.0, closure * closure), smoothstep(edge - 0.03, edge + 0.04, glades))
            * (1.0 - self.land.settlement(at).clearing)
    }

    /// The species of a storey that can live at a site, each with its fit and its claim there.
    fn claims(&self, storey: Storey, at: DVec2, site: &Site) -> impl Iterator<Item = Claim> {
        let (age, site) = (self.stand_age(at), *site);
        self.members[storey as usize].iter().filter_map(move |&index| {
            let species = &self.species[index];
            let fit = niche::fit(species, &site);
            (fit * species.habitat.abundance > 0.0).then(|| {
                let grove = at / niche::grove_m(species);
                let grove = self.dice[index].smooth(grove.x, grove.y);
                let standing = if storey == Storey::Canopy {
                    niche::succession_fit(species, age) * (0.03 + grove * grove * grove)
                } else {
                    1.0
                };
                Claim { species: index, fit, weight: fit * species.habitat.abundance * standing }
            })
        })
    }

    pub fn canopy(&self, at: DVec2, site: &Site) -> Canopy {
        self.canopy_of(self.claims(Storey::Canopy, at, site), at, site)
    }

    fn canopy_of(&self, claims: impl Iterator<Item = Claim>, at: DVec2, site: &Site) -> Canopy {
        let (mut canopy, mut total, mut best) = (Canopy::default(), 1e-12, 0.0f32);
        for claim in claims {
            let species = &self.species[claim.species];
            let encoded = species.leaf.colour.encoded();
            canopy.colour += encoded * encoded * claim.weight;
            canopy.deciduous += claim.weight * f32::from(species.foliage.habit != Habit::Evergreen);
            total += claim.weight;
            best = best.max(claim.fit * (species.habitat.abundance * 2.0).min(1.0));
        }
        let cover = if best > 0.0 { best * self.woodedness(at, site) } else { 0.0 };
        Canopy { cover, colour: canopy.colour / total, deciduous: canopy.deciduous / total }
    }
}

#[derive(Clone, Copy)]
struct Claim {
    species: usize,
    fit: f32,
    weight: f32,
}

pub struct Patch<'a> {
    wilds: &'a Wilds,
    index: IVec2,
    middle: DVec2,
    site: Site,
    trees: Vec<Claim>,
    cover: f32,
    age: f32,
}

impl<'a> Patch<'a> {
    pub fn new(wilds: &'a Wilds, index: IVec2) -> Self {
        let middle = (index.as_dvec2() + 0.5) * PATCH_M;
        let site = wilds.land.site(middle);
        let trees: Vec<_> = wilds.claims(Storey::Canopy, middle, &site).collect();
        let cover = wilds.canopy_of(trees.iter().copied(), middle, &site).cover;
        Self { wilds, index, middle, site, trees, cover, age: wilds.stand_age(middle) }
    }

    pub fn plants(&self, storey: Storey) -> Vec<Plant> {
        let others: Vec<_> = if storey == Storey::Canopy {
            Vec::new()
        } else {
            self.wilds.claims(storey, self.middle, &self.site).collect()
        };
        if self.trees.is_empty() && others.is_empty() {
            return Vec::new();
        }
        let side = if storey == Storey::Ground { HERB_SITES } else { WOODY_SITES };
        let grid = self.wilds.land.dice.key(30 + side as u64);
        let cells = (0..side * side).map(|index| self.index * side + IVec2::new(index % side, index / side));
        let plants = cells.filter_map(|cell| {
            let dice = grid.cell(cell.x, cell.y);
            let at = (cell.as_dvec2() + 0.5 + dice.offset(0).truncate().as_dvec2() * 0.46) * PATCH_M / f64::from(side);
            if storey == Storey::Ground {
                return self.low_plant(&others, at, dice, 1.0);
            }
            let rank = (0..9).filter(|n| grid.cell(cell.x + n % 3 - 1, cell.y + n / 3 - 1).0 > dice.0).count();
            match (storey, rank < CANOPY_RANKS) {
                (Storey::Canopy, true) => self.canopy_tree(at, dice, rank),
                (Storey::Under, false) => {
                    self.young_tree(at, dice, rank).or_else(|| self.low_plant(&others, at, dice, 0.45))
                }
                _ => None,
            }
        });
        plants.filter(|plant| self.has_footing(plant)).collect()
    }

    fn has_footing(&self, plant: &Plant) -> bool {
        let spot = self.wilds.land.spot(plant.at);
        niche::footing(&self.wilds.species[plant.species], spot.depth, spot.is_salt()) > 0.0
            && self.wilds.land.settlement(plant.at).clearing < 0.7
    }

    /// Each species draws its own lot, so that a newcomer takes only the sites that it wins.
    fn winner(&self, claims: &[Claim], dice: Dice, weight: impl Fn(&Claim) -> f32) -> Option<Claim> {
        let lot = |claim: &Claim| -libm::logf(dice.unit(self.wilds.dice[claim.species].0).max(1e-9)) / weight(claim);
        let lots = claims.iter().map(|claim| (lot(claim), *claim)).filter(|(lot, _)| lot.is_finite());
        lots.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, claim)| claim)
    }

    fn floor_light(&self) -> f32 {
        mix(1.0, FLOOR_LIGHT, self.cover)
    }

    fn plant(&self, claim: Claim, at: DVec2, dice: Dice, age: f32, top_light: f32) -> Plant {
        let species: &Species = &self.wilds.species[claim.species];
        let vigour = mix(0.45, 1.0, claim.fit.sqrt()) * mix(0.82, 1.1, dice.unit(1));
        Plant {
            id: dice.0,
            species: claim.species,
            at,
            age,
            height_m: species.about.height * species.growth(age) * vigour,
            crowding: smoothstep(0.3, 0.85, self.cover),
            light: [self.floor_light(), top_light],
        }
    }

    fn canopy_tree(&self, at: DVec2, dice: Dice, rank: usize) -> Option<Plant> {
        // Where trees are few, it is the best sites that hold them.
        if (rank as f32 + dice.unit(2)) / CANOPY_RANKS as f32 >= self.cover {
            return None;
        }
        let claim = self.winner(&self.trees, dice, |claim| claim.weight)?;
        let species = &self.wilds.species[claim.species];
        let (life, grown) = (&species.life, species.full_grown());
        let age = match dice.unit(3) {
            fate if fate < 0.07 && rank == 0 => mix(grown, life.lifespan, mix(0.7, 1.0, dice.unit(4))),
            fate if fate > 0.985 => life.lifespan + life.snag_years * 0.5,
            _ => (self.age * mix(1.15, 0.5, (rank as f32 + dice.unit(4)) / CANOPY_RANKS as f32))
                .min(grown * mix(1.1, 0.45, (rank as f32 + dice.unit(4)) / CANOPY_RANKS as f32)),
        };
        Some(self.plant(claim, at, dice, age, 1.0))
    }

    fn young_tree(&self, at: DVec2, dice: Dice, rank: usize) -> Option<Plant> {
        let is_pole = rank < CANOPY_RANKS + 2;
        if dice.unit(2) >= self.cover * if is_pole { 0.7 } else { 0.45 } {
            return None;
        }
        let light = self.floor_light();
        let claim = self.winner(&self.trees, dice, |claim| {
            claim.weight * (0.1 + niche::light_fit(&self.wilds.species[claim.species], light))
        })?;
        let species = &self.wilds.species[claim.species];
        if !is_pole && dice.unit(3) < 0.16 && self.site.slope < 0.45 {
            let log = self.plant(claim, at, dice, species.life.lifespan + species.life.snag_years + 1.0, light);
            return Some(Plant { height_m: log.height_m.min(26.0) * mix(0.45, 0.8, dice.unit(4)), ..log });
        }
        let roll = dice.unit(4);
        let growth =
            if is_pole { mix(0.24, 0.55, roll) } else { mix(0.035, 0.2, roll * roll) } * species.growth(self.age);
        Some(self.plant(claim, at, dice, species.age_at(growth), mix(light, 1.0, growth)))
    }

    /// A shrub or a herb. Each species grows in its own drifts.
    fn low_plant(&self, claims: &[Claim], at: DVec2, dice: Dice, density: f32) -> Option<Plant> {
        let light = self.floor_light();
        let weight = |claim: &Claim| {
            let species = &self.wilds.species[claim.species];
            let (drift, dice) = (at / niche::grove_m(species) * 2.2, self.wilds.dice[claim.species]);
            let drift = dice.smooth(drift.x, drift.y) * 0.7 + dice.key(1).smooth(drift.x * 3.1, drift.y * 3.1) * 0.3;
            claim.weight * niche::light_fit(species, light) * (0.012 + smoothstep(0.5, 0.72, drift))
        };
        let dice = dice.key(5);
        let claim = self.winner(claims, dice, weight).filter(|claim| dice.unit(2) < weight(claim) * density)?;
        let species = &self.wilds.species[claim.species];
        Some(self.plant(claim, at, dice, species.full_grown() * mix(0.45, 1.0, dice.unit(3).sqrt()), light))
    }
}
