//! The editor's trial plot: a species sown on cleared land of any climate, against that climate's natives.

use super::genes::Genes;
use super::member::least_light;
use super::plot::Plot;
use super::{PATCH_M, Patch, Storey, Wilds, niche};
use crate::botany::Kind;
use crate::curve::{mix, smoothstep};
use crate::land::Site;
use crate::words::counted;
use glam::{DVec2, IVec2};
use std::sync::Arc;

pub const YEARS: usize = 100;
/// Patches a side. Seed that leaves on one side comes back on the other.
const SIDE: i32 = 8;
const CORNER: IVec2 = IVec2::splat(2048);
const SOWN_EACH: u64 = 3;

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

pub fn run(natives: &Wilds, kind: Arc<Kind>, temperature: f32, rain_mm: f32) -> Trial {
    let mut wilds = natives.clone();
    let (species, habitat) = (wilds.introduce(kind.clone()), &kind.habitat);
    // All but the climate is as the species likes it.
    let wetness = 0.3f32.clamp(
        habitat.min_wetness,
        habitat.max_wetness.max(habitat.min_wetness),
    );
    let depth = if habitat.water_depth > 0.0 {
        habitat.water_depth / 2.0
    } else {
        -30.0
    };
    let site = Site {
        height_m: 100.0,
        temperature,
        rain_mm,
        wetness,
        depth,
        coast: habitat.coastal.ceil(),
        ..Site::default()
    };
    let needs_a_meadow = Storey::of(&kind) != Storey::Canopy && habitat.shade_tolerance < 0.5;
    let wooded = if needs_a_meadow {
        0.02
    } else {
        mix(0.05, 1.0, smoothstep(0.55, 1.25, site.moisture()).powi(2))
    };
    let begin = |index: IVec2| {
        let mut patch = Patch::on(
            &wilds,
            Arc::new(Plot::with(&wilds, index, site, wooded, false)),
            0,
        );
        for dice in (0..SOWN_EACH)
            .map(|seed| patch.plot.dice.key(seed))
            .collect::<Vec<_>>()
        {
            let at =
                (index.as_dvec2() + DVec2::new(dice.unit(0).into(), dice.unit(1).into())) * PATCH_M;
            patch.sow(&wilds, species, at, Genes::ordinary(dice));
        }
        patch
    };
    let mut patches: Vec<_> = (0..SIDE * SIDE)
        .map(|index| begin(CORNER + IVec2::new(index % SIDE, index / SIDE)))
        .collect();

    let hectares = (f64::from(SIDE) * PATCH_M / 100.0).powi(2) as f32;
    let (mut counts, mut generations, mut floor_light) = (Vec::new(), 1, 1.0);
    for _ in 0..=YEARS {
        let all = || patches.iter().flat_map(|patch| &patch.living);
        let own = all().filter(|member| member.generation > 0).count();
        counts.push([own, all().count() - own].map(|count| count as f32 / hectares));
        generations = all()
            .map(|member| member.generation)
            .fold(generations, u16::max);
        if own > 0 {
            floor_light =
                patches.iter().map(|patch| patch.floor_light).sum::<f32>() / patches.len() as f32;
        }
        let mut seeds = Vec::new();
        patches
            .iter()
            .for_each(|patch| patch.shed(&wilds, |_| None, f32::INFINITY, &mut seeds));
        patches.iter_mut().for_each(|patch| patch.step(&wilds));
        for seed in &seeds {
            let wrapped = (seed.patch - CORNER).rem_euclid(IVec2::splat(SIDE));
            patches[(wrapped.y * SIDE + wrapped.x) as usize].receive(&wilds, seed);
        }
    }

    let (sown, left) = (counts[0][0], counts[YEARS][0]);
    let fate = match left {
        0.0 => Fate::DiesOut,
        _ if left >= sown * 0.8 && generations > 1 => Fate::Thrives,
        _ => Fate::HoldsOn,
    };
    let mut rivals = vec![0.0; species];
    for member in patches
        .iter()
        .flat_map(|patch| &patch.living)
        .filter(|member| member.generation == 0)
    {
        rivals[usize::from(member.species)] += member.diameter_m() * member.diameter_m();
    }
    let rival = (0..species)
        .filter(|&index| rivals[index] > 0.0)
        .max_by(|&a, &b| rivals[a].total_cmp(&rivals[b]));
    let rival = rival.map_or("the natives", |index| &wilds.species[index].about.name);
    let why = match (fate, niche::complaint(&kind, &site)) {
        (Fate::Thrives, None) => {
            format!(
                "The climate suits it, and it has seeded itself for {}.",
                counted(generations, "generation", "generations")
            )
        }
        (Fate::Thrives, Some(fault)) => {
            format!(
                "It is {fault}. Yet it has seeded itself for {}.",
                counted(generations, "generation", "generations")
            )
        }
        (_, Some(fault)) => format!("It is {fault}."),
        _ if kind.life.seed_age > kind.life.lifespan.max(1.0) => {
            "It dies before it is old enough to seed. Lower its seed age.".to_owned()
        }
        _ if floor_light < least_light(habitat.shade_tolerance) * 1.6 => format!(
            "The climate suits it, but only {:.0}% of the light reaches the ground under {rival} and the rest, and its seedlings need more. \
             It lives on in gaps, unless it is taller or bears more shade.",
            floor_light * 100.0
        ),
        _ if generations == 1 => {
            "It has left no offspring in these years. Lower its seed age, or give it more seeds.".to_owned()
        }
        _ => {
            "The climate suits it, but too few of its seeds take root. Give it more seeds or a longer life.".to_owned()
        }
    };
    Trial { counts, fate, why }
}
