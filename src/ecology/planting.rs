//! Sowing and planting by hand. Many plants at once go on a sunflower's spiral, which fills a disc
//! evenly.

use super::genes::Genes;
use super::grid::{is_in_world, patch_at};
use super::member::Member;
use super::patch::Patch;
use super::plant::SOWN_GENERATION;
use super::tended::Tended;
use super::wilds::Wilds;
use crate::botany::storey::Storey;
use crate::land::WORLD_M;
use glam::DVec2;

/// In radians.
const GOLDEN_ANGLE: f64 = 2.399_963;

impl Tended {
    /// Sows one seed, and returns whether it found ground.
    pub fn sow_one(&mut self, wilds: &Wilds, species: usize, at: DVec2, genes: Genes) -> bool {
        is_in_world(at)
            && self.touch(wilds, patch_at(at), |patch| {
                patch.sow(wilds, species, at, genes)
            })
    }

    /// Sows `count` ordinary seeds in a disc around a place, and returns how many found ground.
    pub fn sow(&mut self, wilds: &Wilds, species: usize, at: DVec2, count: u32) -> u32 {
        const TREE_SPACING_M: f64 = 1.45;
        const LOW_PLANT_SPACING_M: f64 = 0.9;
        /// How far a seed strays from the spiral, in spacings. The first does not stray.
        const JITTER: f64 = 0.55;

        let spacing_m = if wilds.traits[species].storey == Storey::Canopy {
            TREE_SPACING_M
        } else {
            LOW_PLANT_SPACING_M
        };
        let dice = wilds.dice[species]
            .cell(at.x as i32, at.y as i32)
            .key(self.year as u64);
        let mut sown = 0;
        for seed in 0..count {
            let dice = dice.key(seed.into());
            let number = f64::from(seed);
            let on_spiral = DVec2::from_angle(number * GOLDEN_ANGLE) * number.sqrt();
            let jitter = dice.offset(0).truncate().as_dvec2() * JITTER * number.min(1.0);
            let place = at + (on_spiral + jitter) * spacing_m;
            if self.sow_one(wilds, species, place, Genes::ordinary(dice)) {
                sown += 1;
            }
        }
        sown
    }

    /// Clears a circle and fills it with plants of every age up to full-grown, and returns how many
    /// found ground.
    pub fn plant_stand(&mut self, wilds: &Wilds, species: usize, at: DVec2, radius: f64) -> u32 {
        /// The clearing's radius against the stand's.
        const CLEARING_RADII: f64 = 1.6;
        const SPACING_PER_HEIGHT: f64 = 0.45;
        const MIN_SPACING_M: f64 = 3.6;
        const MAX_SPACING_M: f64 = 14.0;
        /// How many plants stand within one spacing of the middle.
        const DENSITY: f64 = 3.0;
        const MIN_PLANTS: f64 = 7.0;
        const MAX_PLANTS: f64 = 200.0;
        /// Against the full-grown height. The plants take these in turn.
        const HEIGHTS: [f32; 6] = [1.0, 0.5, 0.85, 0.2, 0.7, 0.35];
        /// Keeps a plant within the world's last patch.
        const EDGE_MARGIN_M: f64 = 0.1;

        let kind = &wilds.species[species];
        let dice = wilds.dice[species].key(self.year as u64);
        self.clear(wilds, at, radius * CLEARING_RADII);
        let spacing_m =
            (f64::from(kind.about.height) * SPACING_PER_HEIGHT).clamp(MIN_SPACING_M, MAX_SPACING_M);
        let count = ((radius / spacing_m).powi(2) * DENSITY).clamp(MIN_PLANTS, MAX_PLANTS) as u64;
        let mut planted = 0;
        for number in 0..count {
            let way = DVec2::from_angle(number as f64 * GOLDEN_ANGLE);
            let place = at + way * (number as f64 / DENSITY).sqrt() * spacing_m;
            let place = place.clamp(DVec2::ZERO, DVec2::splat(WORLD_M - EDGE_MARGIN_M));
            let age = kind
                .age_at(HEIGHTS[number as usize % HEIGHTS.len()])
                .min(kind.life.lifespan - 1.0)
                .max(0.0);
            let genes = Genes::ordinary(dice.key(number));
            let plant = |patch: &mut Patch| patch.plant_grown(wilds, species, place, genes, age);
            if self.touch(wilds, patch_at(place), plant) {
                planted += 1;
            }
        }
        planted
    }
}

impl Patch {
    /// Sows one seed. It always comes up, if it has ground to stand on and the patch has room.
    pub(super) fn sow(&mut self, wilds: &Wilds, species: usize, at: DVec2, genes: Genes) -> bool {
        let species = species as u16;
        let offset = self.plot.offset_of(at);
        let Some(serial) = self.free_serial() else {
            return false;
        };
        if !self.plot.has_footing(wilds, species, offset) {
            return false;
        }
        let seed = Member {
            genes,
            species,
            offset,
            serial,
            generation: SOWN_GENERATION,
            ..Member::default()
        };
        let seedling = self.with_phenotype(wilds, self.sprouted(wilds, seed));
        self.living.push(seedling);
        self.update_occupied(wilds);
        self.mark_touched();
        true
    }

    /// Sets out a plant that is already `age` years old.
    fn plant_grown(
        &mut self,
        wilds: &Wilds,
        species: usize,
        at: DVec2,
        genes: Genes,
        age: f32,
    ) -> bool {
        /// It is born in the past, so its serial must be above those that plants had then.
        const SERIALS_ABOVE: u8 = 128;

        let serials = self.living.iter().map(|member| member.serial);
        let Some(serial) = serials.fold(SERIALS_ABOVE, u8::max).checked_add(1) else {
            return false;
        };
        if !self.sow(wilds, species, at, genes) {
            return false;
        }
        let traits = &wilds.traits[species];
        let growth = wilds.species[species].growth(age.max(1.0));
        let member = self.living.last_mut().expect("sowing adds a plant");
        member.born = self.year - age as i32;
        member.serial = serial;
        member.light = u8::MAX;
        let height_m = traits.height_m * growth * member.stature();
        member.set_size(height_m, traits.diameter_m * growth * growth.sqrt());
        self.living
            .sort_by_key(|member| std::cmp::Reverse(member.height));
        true
    }
}
