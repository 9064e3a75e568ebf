//! One plant of a patch: what its species, its genes and its site make of it.

use super::genes::{Gene, Genes, HEIGHT_GENE_SHARE, SHADE_GENE};
use super::plot::Plot;
use super::{PATCH_M, Storey, Wilds, niche};
use crate::botany::species::{Dispersal, Species};
use crate::curve::{byte, mix, smoothstep};
use glam::IVec2;
use libm::powf;

/// Heights and diameters are whole numbers of these, so that a stored plant is exactly the living one.
pub const HEIGHT_STEP_M: f32 = 0.0025;
pub const DIAMETER_STEP_M: f32 = 0.0002;
/// Ids count years from this long before the world began.
const FIRST_YEAR: i32 = -16_384;

/// What the model takes from a species file.
#[derive(Clone)]
pub(super) struct Traits {
    pub height_m: f32,
    /// Of the trunk, when full-grown in a stand.
    pub diameter_m: f32,
    pub mature_years: f32,
    pub lifespan: f32,
    pub seed_age: i32,
    pub storey: Storey,
    /// How much of a patch's light the full-grown crown takes, as an optical depth.
    pub shade: f32,
    pub tolerance: f32,
    /// Its weight in the wild seed rain, and the seeds of one plant that could take root in a year.
    pub seed_rain: f32,
    pub fecundity: f32,
    /// How far half of its seeds go, from a full-grown plant.
    pub travel_m: f32,
}

impl Traits {
    pub fn of(species: &Species) -> Self {
        let (height_m, tolerance, storey) = (
            species.about.height,
            species.habitat.shade_tolerance,
            Storey::of(species),
        );
        let drawn_m = 2.0 * height_m * species.stems[0].length * species.bole.thickness;
        let crown_m2 = if storey == Storey::Canopy { 0.5 } else { 1.1 } * powf(height_m, 1.5);
        let seed_rain = powf(species.life.seeds, 0.24);
        let (flight, carried) = match species.life.dispersal {
            Dispersal::Wind => (1.3, 5.0),
            Dispersal::Animals => (0.3, 16.0),
            Dispersal::Falling => (0.25, 2.0),
        };
        Self {
            height_m,
            diameter_m: (drawn_m * height_m * 0.009).sqrt().max(0.004),
            mature_years: species.full_grown().max(1.0),
            lifespan: species.life.lifespan,
            seed_age: species.life.seed_age.ceil() as i32,
            storey,
            // Trees that bear shade also cast it.
            shade: crown_m2 * mix(0.8, 1.45, tolerance) / (PATCH_M * PATCH_M) as f32,
            tolerance,
            seed_rain,
            // The short-lived put more of each year into seed.
            fecundity: (0.25 + 0.035 * seed_rain) * (1.0 + 9.0 / species.life.lifespan.max(1.0)),
            travel_m: flight * height_m + carried,
        }
    }
}

/// What follows from genes and site, each in 255ths of its range. It is worked out once, and not stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Build {
    /// How well the site suits it.
    pub fit: u8,
    pub pace: u8,
    /// The height that it can reach here, and its crown, each up to 1.5 of the species'.
    pub stature: u8,
    pub crown: u8,
    /// The light in which it only just lives.
    pub least_light: u8,
    /// How many of the sites around its own are better.
    pub rank: u8,
    /// The bit of its site.
    pub site: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Member {
    pub born: i32,
    /// An id, or 0.
    pub parent: u64,
    pub genes: Genes,
    pub species: u16,
    pub generation: u16,
    pub height: u16,
    pub diameter: u16,
    /// From the patch's corner, in 256ths of its side.
    pub offset: [u8; 2],
    /// Tells apart those born in one patch in one year.
    pub serial: u8,
    /// At its top, last year.
    pub light: u8,
    pub(super) build: Build,
}

fn share(byte: u8) -> f32 {
    f32::from(byte) * (1.0 / 255.0)
}

impl Member {
    pub fn id(&self, patch: IVec2) -> u64 {
        let place = (patch.y as u64 & 0xfff) << 12 | patch.x as u64 & 0xfff;
        (place << 20 | (self.born - FIRST_YEAR) as u64) << 8 | u64::from(self.serial)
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

    /// Works out its build. `ground_fit` is that of its species on this plot.
    pub(super) fn settled(mut self, wilds: &Wilds, plot: &Plot, ground_fit: f32) -> Self {
        let (species, traits) = (
            &wilds.species[usize::from(self.species)],
            &wilds.traits[usize::from(self.species)],
        );
        let genes = if wilds.selection {
            self.genes
        } else {
            Genes::default()
        };
        let [height, crown, cold, drought, shade] = [
            Gene::Height,
            Gene::CrownWidth,
            Gene::ColdTolerance,
            Gene::DroughtTolerance,
            Gene::ShadeTolerance,
        ]
        .map(|gene| genes.get(gene));
        let fit = ground_fit * niche::climate_fit(species, &plot.site, cold, genes.thrift());
        // Hardiness and a wide crown are paid for in growth, and any extreme more than in proportion.
        let extremes =
            height * height + crown * crown + cold * cold + drought * drought + shade * shade;
        let pace = (1.0 - 0.1 * (cold + drought + crown) - 0.2 * shade - 0.2 * extremes).max(0.2);
        // Toward the cold end of its range the summers are too short to build much height.
        let summer = smoothstep(
            -3.5,
            2.5,
            plot.site.temperature - species.habitat.min_temperature,
        );
        let site = plot.site_of(self.offset);
        self.build = Build {
            fit: byte(fit),
            pace: byte(pace * mix(0.35, 1.0, fit) / 1.5),
            stature: byte(
                mix(0.3, 1.0, fit) * mix(0.3, 1.0, summer) * (1.0 + HEIGHT_GENE_SHARE * height)
                    / 1.5,
            ),
            crown: byte((1.0 + 0.4 * crown) / 1.5),
            least_light: byte(least_light(traits.tolerance + SHADE_GENE * shade)),
            rank: plot.ranks[usize::from(site)],
            site,
        };
        self
    }

    pub(super) fn fit(&self) -> f32 {
        share(self.build.fit)
    }

    /// The light at its top, against that in which it only just lives.
    pub(super) fn ease(&self) -> f32 {
        f32::from(self.light) / f32::from(self.build.least_light.max(1))
    }

    /// The height that it can reach, against the species'.
    pub(super) fn stature(&self) -> f32 {
        share(self.build.stature) * 1.5
    }

    /// Its gene for that, as far as genes count.
    pub(super) fn seed_size(&self, wilds: &Wilds) -> f32 {
        self.genes.get(Gene::SeedSize) * f32::from(wilds.selection)
    }

    /// How many seeds it sheds this year that could take root. Large seeds are fewer.
    pub(super) fn seeds(&self, traits: &Traits, seed_size: f32) -> f32 {
        let thriving = self.fit()
            * share(self.build.pace)
            * share(self.build.crown)
            * 2.25
            * share(self.light).sqrt();
        traits.fecundity * thriving * (1.0 - 0.5 * seed_size)
    }

    /// The chance that it takes root in `light`. A large seed carries it further in shade.
    pub(super) fn rooting(&self, light: f32, seed_size: f32) -> f32 {
        let least = share(self.build.least_light) * (1.0 - 0.3 * seed_size);
        smoothstep(least, least * 1.6, light) * self.fit() * (0.66 + 0.3 * seed_size)
    }
}

pub(super) fn least_light(tolerance: f32) -> f32 {
    let intolerance = (1.0 - tolerance).clamp(0.0, 1.1);
    0.05 + 0.2 * intolerance + 0.22 * intolerance * intolerance
}
