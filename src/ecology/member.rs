//! One plant of a patch: what its species, its genes and its site make of it.

use super::niche;
use super::plant::{SOWN_GENERATION, WILD_GENERATION};
use super::plot::{Plot, SQUARES};
use super::ranges::Population;
use super::traits::{Traits, least_light};
use super::wilds::Wilds;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::curve::{between, byte, ramp, smoothstep};
use crate::genetics::genes::{Gene, Genes, HEIGHT_GENE_SHARE, SEED_GENE_COST, SHADE_GENE};
use crate::genetics::{Alleles, Genome};
use crate::land::Site;
use glam::IVec2;

/// Heights and diameters are whole numbers of these, so that a stored plant is exactly the living
/// one.
pub(super) const HEIGHT_STEP_M: f32 = 0.0025;
pub(super) const DIAMETER_STEP_M: f32 = 0.0002;
/// The most that a plant's growth rate, stature or crown can be, against its species'.
pub(super) const MAX_SCALE: f32 = 1.5;
/// Seedlings are sure of their light from this many times the least in which they live.
pub(super) const AMPLE_LIGHT_RATIO: f32 = 1.6;
/// A plant that seeded itself onto a square's first microsite has that square's number for its
/// serial. After those come a veteran's, the seed bank's, the second microsites', and the free ones.
pub(super) const VETERAN_SERIAL: u8 = SQUARES as u8;
/// How many seedlings of lineages come up from the soil after a disturbance.
pub(super) const SEED_BANK: usize = 4;
const FIRST_THICKET_SERIAL: u8 = VETERAN_SERIAL + 1 + SEED_BANK as u8;
pub(super) const FIRST_FREE_SERIAL: u8 = FIRST_THICKET_SERIAL + SQUARES as u8;

/// Of a plant that seeds itself onto a microsite.
#[inline]
pub(super) fn serial_on(microsite: usize) -> u8 {
    match microsite.checked_sub(SQUARES) {
        Some(square) => FIRST_THICKET_SERIAL + square as u8,
        None => microsite as u8,
    }
}

/// What follows from genes and site. It is worked out once in each spell, and not stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Phenotype {
    /// How well the site suits it, in 255ths.
    pub fit: u8,
    /// Its growth rate, the height that it can reach here, and its crown, each in 255ths of
    /// [`MAX_SCALE`].
    pub growth_rate: u8,
    pub stature: u8,
    pub crown: u8,
    /// The light in which it only just lives, in 255ths.
    pub least_light: u8,
    /// How many of the microsites around its own are better.
    pub rank: u8,
    pub microsite: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Member {
    pub born: i32,
    /// An id, or 0.
    pub parent: u64,
    pub genes: Genes,
    pub alleles: Alleles,
    /// Its lineage's number and one, or 0. It comes from its mother.
    pub lineage: u16,
    pub species: u16,
    pub generation: u16,
    /// In steps of `HEIGHT_STEP_M`.
    pub height: u16,
    /// In steps of `DIAMETER_STEP_M`.
    pub diameter: u16,
    /// From the patch's corner, in 256ths of its side.
    pub offset: [u8; 2],
    /// Tells apart those born in one patch in one year.
    pub serial: u8,
    /// At its top, last year, in 255ths of the sky.
    pub light: u8,
    pub(super) phenotype: Phenotype,
}

/// The inverse of [`byte`].
#[inline]
fn share(byte: u8) -> f32 {
    f32::from(byte) * (1.0 / 255.0)
}

impl Member {
    /// From the highest bit down: the patch's row and column, the year of birth, and the serial.
    pub fn id(&self, patch: IVec2) -> u64 {
        const AXIS_BITS: u32 = 12;
        const AXIS_MASK: u64 = (1 << AXIS_BITS) - 1;
        const YEAR_BITS: u32 = 20;
        /// Ids count years from this long before the world began.
        const FIRST_YEAR: i32 = -16_384;

        let place = (patch.y as u64 & AXIS_MASK) << AXIS_BITS | patch.x as u64 & AXIS_MASK;
        let birth = (self.born - FIRST_YEAR) as u64;
        (place << YEAR_BITS | birth) << u8::BITS | u64::from(self.serial)
    }

    #[inline]
    pub(super) fn genome(&self) -> Genome {
        Genome {
            genes: self.genes,
            alleles: self.alleles,
        }
    }

    #[inline]
    pub(super) fn with_genome(self, Genome { genes, alleles }: Genome) -> Self {
        Self {
            genes,
            alleles,
            ..self
        }
    }

    pub fn height_m(&self) -> f32 {
        f32::from(self.height) * HEIGHT_STEP_M
    }

    pub fn diameter_m(&self) -> f32 {
        f32::from(self.diameter) * DIAMETER_STEP_M
    }

    pub(super) fn set_size(&mut self, height_m: f32, diameter_m: f32) {
        self.height = (height_m * (1.0 / HEIGHT_STEP_M) + 0.5) as u16;
        self.diameter = (diameter_m * (1.0 / DIAMETER_STEP_M) + 0.5) as u16;
    }

    #[inline]
    pub(super) fn species_in<'a>(&self, wilds: &'a Wilds) -> &'a Species {
        &wilds.species[usize::from(self.species)]
    }

    #[inline]
    pub(super) fn traits_in<'a>(&self, wilds: &'a Wilds) -> &'a Traits {
        &wilds.traits[usize::from(self.species)]
    }

    /// Whether it belongs to the ground layer, and so takes up no microsite.
    #[inline]
    pub(super) fn is_herb(&self, wilds: &Wilds) -> bool {
        self.traits_in(wilds).storey == Storey::Ground
    }

    #[inline]
    pub(super) fn is_veteran(&self) -> bool {
        self.serial == VETERAN_SERIAL
    }

    #[inline]
    pub(super) fn is_sown(&self) -> bool {
        self.generation == SOWN_GENERATION
    }

    /// Whether it was sown, or descends from a plant that was.
    #[inline]
    pub(super) fn is_of_lineage(&self) -> bool {
        self.generation > WILD_GENERATION
    }

    #[inline]
    pub fn population(&self) -> Population {
        Population {
            lineage: self.lineage,
            species: self.species,
        }
    }

    /// Whether it seeded itself onto a second microsite.
    #[inline]
    fn is_of_a_thicket(&self, wilds: &Wilds) -> bool {
        (FIRST_THICKET_SERIAL..FIRST_FREE_SERIAL).contains(&self.serial)
            && !self.is_sown()
            && !self.is_herb(wilds)
    }

    /// Works out its phenotype. `site` is the plot's in some climate, and `ground_fit` is that of
    /// its species there.
    pub(super) fn with_phenotype(
        mut self,
        wilds: &Wilds,
        plot: &Plot,
        site: &Site,
        ground_fit: f32,
    ) -> Self {
        /// From the worst site to the best.
        const GROWTH_BY_FIT: [f32; 2] = [0.35, 1.0];
        const STATURE_BY_FIT: [f32; 2] = [0.3, 1.0];
        /// Toward the cold end of its range the summers are too short to build much height. They
        /// lengthen over these degrees above the species' least temperature.
        const SUMMER_C: [f32; 2] = [-3.5, 2.5];
        const STATURE_BY_SUMMER: [f32; 2] = [0.3, 1.0];
        /// How much more shade and seed a gene of 1 gives.
        const CROWN_GENE_SHARE: f32 = 0.4;

        let species = self.species_in(wilds);
        let genome = if wilds.selection {
            self.genome()
        } else {
            Genome::default()
        };
        let genes = genome.acting_genes();
        let sports = genome.look().effects();
        let cold = genes.get(Gene::ColdTolerance);
        let fit = ground_fit * niche::climate_fit(species, site, cold, genes.drought_hardiness());
        let growth_rate =
            genetic_growth_rate(genome.genes) * sports.growth * between(GROWTH_BY_FIT, fit);
        let summer = ramp(SUMMER_C, site.temperature - species.habitat.min_temperature);
        let stature = between(STATURE_BY_FIT, fit)
            * between(STATURE_BY_SUMMER, summer)
            * (1.0 + HEIGHT_GENE_SHARE * genes.get(Gene::Height))
            * sports.height
            * self.drawn_up(wilds, plot);
        // A crown's area goes as the height to the power 1.5.
        let crown = (1.0 + CROWN_GENE_SHARE * genes.get(Gene::CrownWidth))
            * sports.height
            * sports.height.sqrt();
        let shade_tolerance =
            self.traits_in(wilds).shade_tolerance + SHADE_GENE * genes.get(Gene::ShadeTolerance);
        let microsite =
            plot.microsite_of(self.offset) + SQUARES as u8 * u8::from(self.is_of_a_thicket(wilds));
        self.phenotype = Phenotype {
            fit: byte(fit),
            growth_rate: byte(growth_rate / MAX_SCALE),
            stature: byte(stature / MAX_SCALE),
            crown: byte(crown / MAX_SCALE),
            least_light: byte(least_light(shade_tolerance)),
            rank: plot.ranks[usize::from(microsite)],
            microsite,
        };
        self
    }

    /// A species' height is that of a tree in the open. In a closed wood it grows taller.
    #[inline]
    fn drawn_up(&self, wilds: &Wilds, plot: &Plot) -> f32 {
        const STATURE_BY_WOODED: [f32; 2] = [1.0, 1.15];

        let is_drawn = self.traits_in(wilds).storey == Storey::Canopy && !self.is_veteran();
        between(STATURE_BY_WOODED, plot.wooded * f32::from(is_drawn))
    }

    pub(super) fn fit(&self) -> f32 {
        share(self.phenotype.fit)
    }

    /// The light at its top, against that in which it only just lives.
    pub(super) fn light_ratio(&self) -> f32 {
        f32::from(self.light) / f32::from(self.phenotype.least_light.max(1))
    }

    /// The height that it can reach, against the species'.
    pub(super) fn stature(&self) -> f32 {
        share(self.phenotype.stature) * MAX_SCALE
    }

    /// Its gene for that, as far as genes count.
    #[inline]
    pub(super) fn seed_size(&self, wilds: &Wilds) -> f32 {
        if wilds.selection {
            self.genes.get(Gene::SeedSize)
        } else {
            0.0
        }
    }

    /// How many seeds it sheds this year that could take root. Large seeds are fewer.
    pub(super) fn seed_crop(&self, wilds: &Wilds) -> f32 {
        let for_sports = match wilds.selection {
            true => self.genome().look().effects().seed,
            false => 1.0,
        };
        let thriving = self.fit()
            * share(self.phenotype.growth_rate)
            * share(self.phenotype.crown)
            * (MAX_SCALE * MAX_SCALE)
            * share(self.light).sqrt();
        self.traits_in(wilds).fecundity
            * thriving
            * for_sports
            * (1.0 - SEED_GENE_COST * self.seed_size(wilds))
    }

    /// The chance that it takes root in `light`. A large seed carries it further in shade.
    pub(super) fn establishment_chance(&self, light: f32, seed_size: f32) -> f32 {
        /// Of an ordinary seed with all that it needs.
        const USUAL_CHANCE: f32 = 0.66;
        /// What a gene of 1 adds to the chance, and the share that it takes off the light needed.
        const LARGE_SEED_CHANCE: f32 = 0.3;
        const LARGE_SEED_LIGHT_SAVING: f32 = 0.3;

        let least = share(self.phenotype.least_light) * (1.0 - LARGE_SEED_LIGHT_SAVING * seed_size);
        let light_fit = smoothstep(least, least * AMPLE_LIGHT_RATIO, light);
        light_fit * self.fit() * (USUAL_CHANCE + LARGE_SEED_CHANCE * seed_size)
    }
}

/// Against the species'. Hardiness and a wide crown are paid for in growth, and any extreme more
/// than in proportion.
#[inline]
fn genetic_growth_rate(genes: Genes) -> f32 {
    const HARDINESS_AND_CROWN_COST: f32 = 0.1;
    const SHADE_TOLERANCE_COST: f32 = 0.2;
    const EXTREMES_COST: f32 = 0.2;
    const SLOWEST: f32 = 0.2;

    let height = genes.get(Gene::Height);
    let crown = genes.get(Gene::CrownWidth);
    let cold = genes.get(Gene::ColdTolerance);
    let drought = genes.get(Gene::DroughtTolerance);
    let shade = genes.get(Gene::ShadeTolerance);
    let extremes =
        height * height + crown * crown + cold * cold + drought * drought + shade * shade;
    let rate = 1.0
        - HARDINESS_AND_CROWN_COST * (cold + drought + crown)
        - SHADE_TOLERANCE_COST * shade
        - EXTREMES_COST * extremes;
    rate.max(SLOWEST)
}
