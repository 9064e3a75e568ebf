//! Mendel's ratios, on the command line and among plants that seed themselves.

use crate::support::{Sandbox, WILDS, assert_mentions, kind};
use glam::DVec2;
use std::collections::BTreeMap;
use wildseed::dice::Dice;
use wildseed::ecology::{PATCH_M, Plant, Stock, Tended, niche};
use wildseed::genetics::belief::{Belief, Mating};
use wildseed::genetics::genes::{Gene, Genes};
use wildseed::genetics::{Alleles, Genome, Hue, Loci, Locus, Look, Palette, notation};
use wildseed::land::grid::middle;

/// By the degrees of freedom, from 1: chance alone passes it once in a thousand times.
const CHI_SQUARED_LIMITS: [f64; 7] = [10.83, 13.82, 16.27, 18.47, 20.52, 22.46, 24.32];

/// Fails unless the classes that were seen are in the ratio that is `expected`. One in a hundred
/// may be mutants, of no class.
#[track_caller]
fn assert_ratio(seen: impl IntoIterator<Item = String>, expected: &[(&str, u32)]) {
    let mut counts: BTreeMap<String, f64> = BTreeMap::new();
    for class in seen {
        *counts.entry(class).or_default() += 1.0;
    }
    let count = |class: &str| counts.get(class).copied().unwrap_or(0.0);
    let total: f64 = expected.iter().map(|(class, _)| count(class)).sum();
    assert!(
        total > 500.0 && total > 0.99 * counts.values().sum::<f64>(),
        "{counts:?}"
    );
    let parts: u32 = expected.iter().map(|(_, part)| part).sum();
    let term = |&(class, part): &(&str, u32)| {
        let wanted = total * f64::from(part) / f64::from(parts);
        (count(class) - wanted).powi(2) / wanted
    };
    let chi_squared: f64 = expected.iter().map(term).sum();
    assert!(
        chi_squared < CHI_SQUARED_LIMITS[expected.len() - 2],
        "{chi_squared}: {counts:?}"
    );
}

/// One column of `plant cross`.
fn crossed(parents: &str, seed: &str, column: &str) -> Vec<String> {
    let table = Sandbox::new().ok(&format!("plant cross {parents} --count 4000 --seed {seed}"));
    let mut rows = table.lines().map(|line| line.split(','));
    let index = rows
        .next()
        .unwrap()
        .position(|name| name == column)
        .unwrap();
    rows.map(|mut row| row.nth(index).unwrap().to_owned())
        .collect()
}

fn selfed(parent: &str, seed: &str, column: &str) -> Vec<String> {
    crossed(&format!("{parent} {parent}"), seed, column)
}

pub fn alleles(species: &str, text: &str) -> Alleles {
    notation::read_for(&kind(species), text).unwrap()
}

#[test]
fn crosses_give_mendels_ratios() {
    for seed in ["1", "42", "moss"] {
        assert_ratio(
            selfed("european-beech:weeping=1", seed, "shows"),
            &[("", 3), ("weeping", 1)],
        );
        assert_ratio(
            selfed("european-beech:purple-leaf=1", seed, "shows"),
            &[("", 1), ("purple-leaf", 3)],
        );
        assert_ratio(
            selfed("european-beech:weeping=1,cut-leaf=1", seed, "shows"),
            &[
                ("", 9),
                ("weeping", 3),
                ("cut-leaf", 3),
                ("cut-leaf;weeping", 1),
            ],
        );
        assert_ratio(
            crossed(
                "european-beech:weeping=1 european-beech:weeping=2",
                seed,
                "alleles",
            ),
            &[("weeping=1", 1), ("weeping=2", 1)],
        );
    }
}

#[test]
fn white_masks_the_other_pigments() {
    let palette = Palette::of(&kind("common-poppy"));
    let [own, white, blend, second, third, ..] =
        Hue::ALL.map(|hue| palette.colour(hue).to_string());
    for seed in ["1", "42", "moss"] {
        assert_ratio(
            selfed(
                "common-poppy:white-flower=1,third-hue=1",
                seed,
                "flower_colour",
            ),
            &[(&own, 9), (&third, 3), (&white, 4)],
        );
        assert_ratio(
            selfed(
                "common-poppy:white-flower=1,second-hue=1",
                seed,
                "flower_colour",
            ),
            &[(&own, 3), (&blend, 6), (&second, 3), (&white, 4)],
        );
    }
    let names = [Hue::Own, Hue::Second, Hue::Blend].map(|hue| palette.name(hue));
    assert_eq!(names, ["red", "yellow", "orange"]);
}

#[test]
fn the_rarest_colour_takes_three_generations_from_wild_finds() {
    let suited = Loci::PIGMENTS;
    let mut plants: Vec<_> = suited
        .iter()
        .map(|locus| Look::only(locus).alleles())
        .collect();
    for generation in 1..=3 {
        let parents = plants.clone();
        for (mother, father) in parents
            .iter()
            .flat_map(|one| parents.iter().map(move |other| (one, other)))
        {
            // A mutant would be a short cut, so only what comes often counts.
            let mut children: BTreeMap<Alleles, u32> = BTreeMap::new();
            for seed in 0..1000 {
                *children
                    .entry(mother.child(*father, suited, Dice(seed)))
                    .or_default() += 1;
            }
            plants.extend(
                children
                    .into_iter()
                    .filter(|(_, count)| *count > 6)
                    .map(|(child, _)| child),
            );
        }
        plants.sort_unstable();
        plants.dedup();
        assert_eq!(
            plants.iter().any(|plant| Hue::of(*plant) == Hue::Rarest),
            generation == 3
        );
    }
}

#[test]
fn some_seedlings_pass_both_parents_and_a_few_mutate() {
    const SEEDLINGS: u64 = 100_000;

    let [short, tall] = [-30, 50].map(|steps| Genome {
        genes: Genes([steps; 8]),
        ..Genome::default()
    });
    let suited = Loci::of(&kind("hazel"));
    let seedlings: Vec<_> = (0..SEEDLINGS)
        .map(|seed| short.child(tall, suited, Dice(seed)))
        .collect();
    let share = |test: &dyn Fn(&Genome) -> bool| {
        seedlings.iter().filter(|one| test(one)).count() as f32 / SEEDLINGS as f32
    };
    let height = |genome: &Genome| genome.genes.get(Gene::Height);
    assert!((0.03..0.15).contains(&share(&|one| height(one) > height(&tall))));
    assert!((0.03..0.15).contains(&share(&|one| height(one) < height(&short))));
    assert!((0.0005..0.002).contains(&share(&|one| !one.alleles.is_plain())));
    assert_eq!(share(&|one| one.alleles.within(suited) != one.alleles), 0.0);
}

/// Poppies that all have these alleles, two to a patch, over open ground that suits them.
fn poppy_field(text: &str) -> Tended {
    const SEARCH_SIDE: usize = 100;
    const PATCHES_A_SIDE: i32 = 30;

    let species = WILDS.find("common-poppy").unwrap();
    let promise = |at: &DVec2| {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
        let scores = corners.map(|corner| {
            let at = at + corner * f64::from(PATCHES_A_SIDE) * PATCH_M;
            let site = WILDS.land.site(at);
            niche::fit(&WILDS.species[species], &site) * (1.0 - WILDS.canopy(at, &site, 0).cover)
        });
        scores.iter().sum::<f32>().to_bits()
    };
    let places = (0..SEARCH_SIDE * (SEARCH_SIDE - 1)).map(|cell| middle(cell, SEARCH_SIDE));
    let corner = places.max_by_key(promise).unwrap();
    let stock = Stock {
        genome: Genome::with_alleles(alleles("common-poppy", text)),
        ..species.into()
    };
    let mut tended = Tended::new(0);
    for patch in 0..PATCHES_A_SIDE * PATCHES_A_SIDE {
        let step = DVec2::new(
            (patch % PATCHES_A_SIDE).into(),
            (patch / PATCHES_A_SIDE).into(),
        );
        tended.sow(&WILDS, stock, corner + step * PATCH_M, 2);
    }
    tended
}

fn self_sown(tended: &Tended) -> Vec<Plant> {
    let plants = tended.patches().flat_map(|patch| patch.plants());
    plants.filter(|plant| plant.generation > 1).collect()
}

#[test]
fn self_seeding_gives_the_same_ratios() {
    let first_seedlings = |text: &str| {
        let mut field = poppy_field(text);
        field.step(&WILDS);
        self_sown(&field)
            .into_iter()
            .map(|plant| notation::shows(plant.look()))
    };
    assert_ratio(
        first_seedlings("double-flower=1"),
        &[("", 3), ("double-flower", 1)],
    );
    assert_ratio(
        first_seedlings("double-flower=1,third-hue=1"),
        &[
            ("", 9),
            ("double-flower", 3),
            ("third-hue", 3),
            ("double-flower;third-hue", 1),
        ],
    );
    assert_ratio(
        first_seedlings("white-flower=1,third-hue=1"),
        &[("", 9), ("third-hue", 3), ("white-flower", 4)],
    );
}

#[test]
fn a_neutral_allele_holds_its_frequency_and_a_costly_one_declines() {
    let mut field = poppy_field("third-hue=1,double-flower=1,variegated=1");
    // A colour is neutral only where no pollinator has a favourite.
    let mut wilds = wildseed::ecology::Wilds::clone(&WILDS);
    wilds.animals = Default::default();
    field.grow_to(&wilds, 40);
    let plants = self_sown(&field);
    assert!(plants.len() > 2000);
    let [neutral, double, variegated] = ["third-hue", "double-flower", "variegated"].map(|name| {
        let copies = plants
            .iter()
            .map(|plant| plant.alleles.copies(Locus::named(name).unwrap()));
        copies.map(f32::from).sum::<f32>() / (2 * plants.len()) as f32
    });
    assert!((neutral - 0.5).abs() < 0.06, "{neutral}");
    assert!(
        double < 0.25 && variegated < 0.3,
        "{double} and {variegated}"
    );
}

#[test]
fn what_a_plant_carries_is_unknown_until_its_seedlings_show_it() {
    let weeping = Locus::named("weeping").unwrap();
    let (plain, weeps) = (Look::default(), Look::only(weeping));
    let carrying = |belief: &Belief| {
        belief
            .noted()
            .find(|(locus, _)| *locus == weeping)
            .map_or(0.0, |(_, chances)| chances[1])
    };
    let is_about = |chance: f32, expected: f32| (chance - expected).abs() < 0.03;

    let wild = Belief::from_look(plain);
    assert_eq!(Mating::Selfed(&wild).odds(Loci::ALL), [(plain, 1.0)]);
    let lesson = Mating::Selfed(&wild).learn(Loci::ALL, &[plain, weeps, plain]);
    assert!(is_about(carrying(&lesson.mother), 1.0));
    assert!(is_about(carrying(&lesson.seedlings[0]), 2.0 / 3.0));
    let odds = Mating::Selfed(&lesson.mother).odds(Loci::ALL);
    assert!(odds[1].0 == weeps && is_about(odds[1].1, 0.25), "{odds:?}");

    // A test cross that shows nothing clears a plant.
    let tested =
        Mating::Crossed(&lesson.seedlings[0], &lesson.seedlings[1]).learn(Loci::ALL, &[plain; 12]);
    assert_eq!(carrying(&tested.mother), 0.0);
    assert!(is_about(carrying(&tested.seedlings[0]), 1.0));
}

#[test]
fn a_world_sown_with_alleles_lists_them_in_its_census() {
    let sandbox = Sandbox::new();
    let at = crate::ecology::FOREST.at.round();
    let place = format!("{},{}", at.x, at.y);
    sandbox.ok(&format!(
        "world grow --save one --clear {place},40 --years 0 --sow hazel@{place},5 \
         --sow hazel:weeping=1,cut-leaf=2@{place},7"
    ));
    let census = sandbox.ok(&format!("world census --save one --at {place} --radius 20"));
    assert!(
        census
            .lines()
            .next()
            .unwrap()
            .ends_with("gene_seed_size,alleles,shows,lineage")
    );
    let count = |ending: &str| census.lines().filter(|row| row.ends_with(ending)).count();
    assert_eq!(
        [count(",,,1"), count(",weeping=1;cut-leaf=2,cut-leaf,2")],
        [5, 7]
    );

    let refused = sandbox.run(&format!(
        "world grow --save one --years 1 --sow hazel:weeper=1@{place},7"
    ));
    assert_mentions(&refused.err, &["`weeper`", "weeping"]);
}

#[test]
fn bad_parents_and_sports_are_told_what_would_do() {
    let sandbox = Sandbox::new();
    for (arguments, parts) in [
        (
            "info hazel --sport weepy",
            &["`weepy`", "weeping", "cut-leaf"][..],
        ),
        (
            "info european-beech --sport double-flower",
            &["`double-flower` does not suit", "weeping"],
        ),
        ("sheet out.png --sport none", &["`none`"]),
        ("cross hazel:dwarf=3 hazel", &["0, 1 or 2", "dwarf"]),
        ("cross hazel:dwarf=1,dwarf=2 hazel", &["both 1 and 2"]),
        (
            "cross silver-birch english-oak",
            &["not kin", "downy-birch"],
        ),
        ("cross hazel english-oak", &["not kin", "only with hazel"]),
        ("cross hazle hazel", &["`hazel`"]),
    ] {
        let outcome = sandbox.run(&format!("plant {arguments}"));
        assert_eq!((outcome.code, outcome.out.as_str()), (1, ""), "{arguments}");
        assert_mentions(&outcome.err, parts);
    }
    assert_eq!(
        alleles("hazel", " Cut_Leaf ; WEEPING = 1,"),
        alleles("hazel", "weeping=1,cut-leaf=2")
    );
}
