//! The editor's trial plot: a species sown on cleared land of any climate, against that climate's
//! natives.

use super::canopy::Woodland;
use super::grid::PATCH_M;
use super::member::{AMPLE_LIGHT_RATIO, Member};
use super::niche;
use super::patch::Patch;
use super::plant::SOWN_GENERATION;
use super::planting::Stock;
use super::plot::Plot;
use super::traits::least_light;
use super::visitors::Visitors;
use super::wilds::Wilds;
use crate::botany::Kind;
use crate::botany::species::Species;
use crate::botany::storey::Storey;
use crate::land::Site;
use crate::words::counted;
use glam::{DVec2, IVec2};
use std::sync::Arc;

/// How long a trial runs.
pub const YEARS: usize = 100;
/// Seed that leaves the field on one side comes back on the other.
const PATCHES_A_SIDE: i32 = 8;
/// The field's first patch. It lies well inside the world, so that no seed is lost over the edge.
const CORNER: IVec2 = IVec2::splat(2048);
const SOWN_A_PATCH: u64 = 3;
const HECTARE_SIDE_M: f64 = 100.0;
/// A species thrives if it has seeded itself, and ends with this share of the number sown.
const THRIVING_SHARE: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Thrives,
    HoldsOn,
    DiesOut,
}

pub struct Trial {
    /// For each year, the plants a hectare of the species and of all natives together.
    pub counts: Vec<[f32; 2]>,
    pub fate: Fate,
    pub why: String,
}

/// What was seen over a trial's years.
struct Record {
    /// As [`Trial::counts`].
    counts: Vec<[f32; 2]>,
    /// The latest generation that came up.
    generations: u16,
    /// The field's mean, in the last year in which the species lived.
    floor_light: f32,
}

pub fn run(natives: &Wilds, kind: Arc<Kind>, temperature: f32, rain_mm: f32) -> Trial {
    let mut wilds = natives.clone().steady();
    wilds.is_boundless = true;
    let species = wilds.introduce(kind.clone());
    let site = site_for(&kind, temperature, rain_mm);
    let mut field = Field::sown(&wilds, species, site);
    let record = field.follow(&wilds);
    let fate = record.fate();
    let rival = match field.dominant_native(&wilds) {
        Some(index) => wilds.species[index].about.name.as_str(),
        None => "the natives",
    };
    let why = explain(&kind, &site, &record, rival);
    Trial {
        counts: record.counts,
        fate,
        why,
    }
}

/// All but the climate is as the species likes it.
fn site_for(species: &Species, temperature: f32, rain_mm: f32) -> Site {
    const USUAL_WETNESS: f32 = 0.3;
    const DRY_LAND_DEPTH_M: f32 = -30.0;

    let habitat = &species.habitat;
    let wettest = habitat.max_wetness.max(habitat.min_wetness);
    let depth = if habitat.water_depth > 0.0 {
        habitat.water_depth / 2.0
    } else {
        DRY_LAND_DEPTH_M
    };
    Site {
        height_m: 100.0,
        temperature,
        rain_mm,
        wetness: USUAL_WETNESS.clamp(habitat.min_wetness, wettest),
        depth,
        coast: habitat.coastal.ceil(),
        ..Site::default()
    }
}

/// A low plant that needs sun is tried in a meadow, and any other in the climate's woodland.
fn woodland_for(species: &Species) -> Woodland {
    const SUN_PLANT_TOLERANCE: f32 = 0.5;

    let needs_sun = species.habitat.shade_tolerance < SUN_PLANT_TOLERANCE;
    if needs_sun && Storey::of(species) != Storey::Canopy {
        Woodland::MEADOW
    } else {
        Woodland::WOOD
    }
}

/// A square of patches that all have the same site.
struct Field {
    /// Row by row.
    patches: Vec<Patch>,
}

impl Field {
    fn sown(wilds: &Wilds, species: usize, site: Site) -> Self {
        let woodland = woodland_for(&wilds.species[species]);
        let sown_patch = |number: i32| {
            let index = CORNER + IVec2::new(number % PATCHES_A_SIDE, number / PATCHES_A_SIDE);
            let plot = Plot::with(wilds, index, site, woodland, true);
            let mut patch = Patch::on(wilds, Arc::new(plot), 0);
            for seed in 0..SOWN_A_PATCH {
                let dice = patch.plot.dice.key(seed);
                let within = DVec2::new(dice.unit(0).into(), dice.unit(1).into());
                let at = (index.as_dvec2() + within) * PATCH_M;
                patch.sow(wilds, Stock::from(species).varied(dice), at);
            }
            patch
        };
        Self {
            patches: (0..PATCHES_A_SIDE * PATCHES_A_SIDE)
                .map(sown_patch)
                .collect(),
        }
    }

    fn living(&self) -> impl Iterator<Item = &Member> {
        self.patches.iter().flat_map(|patch| &patch.living)
    }

    /// Counts and steps, year after year.
    fn follow(&mut self, wilds: &Wilds) -> Record {
        let hectares = (f64::from(PATCHES_A_SIDE) * PATCH_M / HECTARE_SIDE_M).powi(2) as f32;
        let mut record = Record {
            counts: Vec::new(),
            generations: SOWN_GENERATION,
            floor_light: 1.0,
        };
        for _ in 0..=YEARS {
            let own = self
                .living()
                .filter(|member| member.is_of_lineage())
                .count();
            let natives = self.living().count() - own;
            record
                .counts
                .push([own as f32 / hectares, natives as f32 / hectares]);
            let generations = self.living().map(|member| member.generation);
            record.generations = generations.fold(record.generations, u16::max);
            if own > 0 {
                let lights = self.patches.iter().map(|patch| patch.floor_light);
                record.floor_light = lights.sum::<f32>() / self.patches.len() as f32;
            }
            self.step(wilds);
        }
        record
    }

    fn step(&mut self, wilds: &Wilds) {
        let mut seeds = Vec::new();
        for patch in &self.patches {
            patch.shed(wilds, |_| None, &Visitors::USUAL, f32::INFINITY, &mut seeds);
        }
        for patch in &mut self.patches {
            patch.step(wilds);
        }
        for seed in &seeds {
            let wrapped = (seed.patch - CORNER).rem_euclid(IVec2::splat(PATCHES_A_SIDE));
            self.patches[(wrapped.y * PATCHES_A_SIDE + wrapped.x) as usize].receive(
                wilds,
                seed,
                &[],
            );
        }
    }

    /// The wild species with the greatest basal area, if any grows here.
    fn dominant_native(&self, wilds: &Wilds) -> Option<usize> {
        let mut areas = vec![0.0f32; wilds.species.len()];
        for member in self.living().filter(|member| !member.is_of_lineage()) {
            areas[usize::from(member.species)] += member.diameter_m() * member.diameter_m();
        }
        (0..areas.len())
            .filter(|&species| areas[species] > 0.0)
            .max_by(|&one, &other| areas[one].total_cmp(&areas[other]))
    }
}

impl Record {
    fn has_offspring(&self) -> bool {
        self.generations > SOWN_GENERATION
    }

    fn fate(&self) -> Fate {
        let [sown, _] = self.counts[0];
        let [left, _] = self.counts[YEARS];
        if left == 0.0 {
            Fate::DiesOut
        } else if left >= sown * THRIVING_SHARE && self.has_offspring() {
            Fate::Thrives
        } else {
            Fate::HoldsOn
        }
    }
}

/// Why a species fared as it did, and what would help. `rival` names what it grew under.
fn explain(species: &Species, site: &Site, record: &Record, rival: &str) -> String {
    let generations = counted(record.generations, "generation", "generations");
    let ample_light = least_light(species.habitat.shade_tolerance) * AMPLE_LIGHT_RATIO;
    match (record.fate(), niche::complaint(species, site)) {
        (Fate::Thrives, None) => {
            format!("The climate suits it, and it has seeded itself for {generations}.")
        }
        (Fate::Thrives, Some(fault)) => {
            format!("It is {fault}. Yet it has seeded itself for {generations}.")
        }
        (_, Some(fault)) => format!("It is {fault}."),
        _ if species.life.seed_age > species.life.lifespan.max(1.0) => {
            "It dies before it is old enough to seed. Lower its seed age.".to_owned()
        }
        _ if record.floor_light < ample_light => format!(
            "The climate suits it, but only {:.0}% of the light reaches the ground under {rival} \
             and the rest, and its seedlings need more. It lives on in gaps, unless it is taller \
             or bears more shade.",
            record.floor_light * 100.0
        ),
        _ if !record.has_offspring() => String::from(
            "It has left no offspring in these years. Lower its seed age, or give it more seeds.",
        ),
        _ => String::from(
            "The climate suits it, but too few of its seeds take root. Give it more seeds or a \
             longer life.",
        ),
    }
}
