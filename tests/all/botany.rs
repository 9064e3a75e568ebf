use crate::support::{BUILT_IN, kind, png};
use glam::Vec3;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use wildseed::botany::field::{Field, Slot};
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::{LEVELS, Model, Part};
use wildseed::botany::picture::Picture;
use wildseed::botany::skeleton::{self, STEM_BUDGET};
use wildseed::botany::species::{Arrangement, Form, Species};
use wildseed::botany::{Kind, file, paint};
use wildseed::dice::Dice;
use wildseed::ecology::{Storey, niche};
use wildseed::land::Site;
use wildseed::land::calendar::Season;

/// The fields that only a shader reads. A test in `rendering` sees each of them change the picture.
pub const SHADER_FIELDS: [&str; 3] = ["crown.sway", "leaf.autumn_colour", "leaf.translucency"];

fn roll(field: &Field, slot: &mut Slot, dice: Dice) {
    // The ends of a range are where things break.
    let share = if dice.unit(0) < 0.3 {
        dice.unit(1).round()
    } else {
        dice.unit(1).powi(2)
    };
    let number = (field.min + (field.max - field.min) * share).clamp(field.min, field.max);
    match slot {
        Slot::Number(value) => **value = number,
        Slot::Count(value) => **value = number.round() as u32,
        Slot::Choice(choice) => {
            choice.choose((dice.unit(2) * choice.options().len() as f32) as usize)
        }
        Slot::Colour(colour) => colour.0 = [3, 4, 5].map(|key| (dice.unit(key) * 256.0) as u8),
        Slot::Text(_) => {}
    }
}

/// Anything from a built-in species with a few wild values to one with nothing else.
fn wild_species(case: u64) -> Species {
    let dice = Dice(0).key(case);
    let mut species =
        Species::clone(&BUILT_IN.entries[case as usize % BUILT_IN.entries.len()].kind);
    let wildness = [0.05, 0.3, 1.0][case as usize % 3];
    for (index, (field, mut slot)) in
        (0..).zip(species.tables().into_iter().flat_map(|table| table.fields))
    {
        if dice.key(index).unit(9) < wildness {
            roll(&field, &mut slot, dice.key(index));
        }
    }
    species
}

#[test]
fn any_legal_species_gives_a_sound_mesh() {
    for case in 0..240 {
        let (species, dice) = (wild_species(case), Dice(case));
        let lifetime = species.life.lifespan + species.life.snag_years;
        let age = [
            species.full_grown(),
            species.full_grown() * dice.unit(0),
            lifetime * 1.3 * dice.unit(0),
            0.0,
        ][case as usize % 4];
        let model = Model::grow(
            &species,
            Individual {
                age,
                crowding: dice.unit(1),
                seed: case,
            },
        );
        assert!(
            model.stems <= STEM_BUDGET && model.vertices.len() < 400_000,
            "case {case}: {} vertices",
            model.vertices.len()
        );
        assert!(
            model.indices.len().is_multiple_of(3)
                && model
                    .indices
                    .iter()
                    .all(|&index| (index as usize) < model.vertices.len()),
            "case {case}"
        );
        assert!(
            model.levels.iter().all(|level| !level.wood.is_empty()),
            "case {case}"
        );
        // Each order may be five times as long as the last, and a clump ten heights wide.
        let reach = species.about.height * 1.8 * (11.0 + 5.0 + 30.0 + 150.0 + 750.0) + 2000.0;
        for vertex in &model.vertices {
            let normal = Vec3::from(vertex.normal.map(f32::from)) / 127.0;
            assert!(
                Vec3::from(vertex.position).length() < reach,
                "case {case}: {vertex:?}"
            );
            assert!(
                (normal.length() - 1.0).abs() < 0.02,
                "case {case}: {vertex:?}"
            );
        }
        let finest = &model.indices[..model.levels[0].organs.end as usize];
        let inside = |&index: &u32| {
            Vec3::from(model.vertices[index as usize].position)
                .clamp(model.low, model.high)
                .to_array()
                == model.vertices[index as usize].position
        };
        assert!(finest.iter().all(inside), "case {case}");
    }
}

#[test]
fn any_legal_species_can_be_painted_and_survives_its_file() {
    for case in 0..24 {
        let mut species = wild_species(case);
        assert_eq!(
            paint::skin(&species).sheet[0].len() as u32,
            paint::SHEET[0] * paint::SHEET[1]
        );
        (species.id, species.habitat) = Default::default();
        assert_eq!(
            file::parse(&file::commented(&species), "copy", None).unwrap(),
            species
        );
    }
}

fn mesh_print(species: &Species) -> Vec<u64> {
    let prime = species.prime();
    let individuals = [
        prime,
        Individual {
            age: prime.age * 0.3,
            crowding: 1.0,
            ..prime
        },
    ];
    individuals
        .map(|individual| {
            Dice(0)
                .bytes(bytemuck::cast_slice(
                    &Model::grow(species, individual).vertices,
                ))
                .0
        })
        .into()
}

/// What the calendar and the ecology make of a species.
fn life_print(species: &Species) -> String {
    let site = |dice: Dice| Site {
        height_m: dice.unit(0) * 8.0 - 2.0,
        slope: dice.unit(1),
        temperature: dice.unit(2) * 50.0 - 15.0,
        rain_mm: dice.unit(3) * 5000.0,
        wetness: dice.unit(4),
        coast: dice.unit(5),
        depth: 2.0 - dice.unit(0) * 8.0,
        is_salt: dice.unit(6) < 0.2,
    };
    let fit: f32 = (0..300)
        .map(|index| niche::fit(species, &site(Dice(index))) * species.habitat.abundance)
        .sum();
    let year: Vec<_> = (4..52)
        .map(|week| species.phenology(week as f32 / 4.0))
        .collect();
    let stages: Vec<_> = (0..40)
        .map(|step| species.stage(1.25f32.powi(step)))
        .collect();
    let competition = [
        niche::light_fit(species, 0.4),
        niche::succession_fit(species, 30.0),
        niche::grove_m(species) as f32,
    ];
    format!(
        "{fit} {year:?} {stages:?} {competition:?} {:?}",
        Storey::of(species)
    )
}

/// The species with one field moved well away from its value.
pub fn nudged(species: &Species, path: &str) -> Species {
    let mut species = species.clone();
    for table in species.tables() {
        for (field, slot) in table
            .fields
            .into_iter()
            .filter(|(field, _)| format!("{}.{}", table.name, field.name) == path)
        {
            let moved = |value: f32| {
                if value > (field.min + field.max) / 2.0 {
                    value - (field.max - field.min) * 0.45
                } else {
                    value + (field.max - field.min) * 0.45
                }
            };
            match slot {
                Slot::Number(value) => *value = moved(*value),
                Slot::Count(value) => *value = moved(*value as f32).round() as u32,
                Slot::Choice(choice) => choice.choose(
                    (choice.index() + 3) % choice.options().len()
                        + usize::from(choice.options().len() == 3 && choice.index() == 0),
                ),
                Slot::Colour(colour) => colour.0 = colour.0.map(|channel| channel ^ 0x80),
                Slot::Text(_) => {}
            }
        }
    }
    species
}

#[test]
fn no_field_is_dead() {
    // A field may need a certain kind of plant, so each is tried on the species until one changes.
    let mut kinds = BUILT_IN.kinds();
    kinds.sort_by_key(|kind| Model::grow(kind, kind.prime()).vertices.len());
    let mut bushy = Species::default();
    (bushy.id, bushy.crown.levels) = ("bushy".to_owned(), 4);
    bushy.stems.iter_mut().for_each(|stem| stem.splits = 0.5);
    bushy
        .branching
        .iter_mut()
        .for_each(|branching| (branching.arrangement, branching.count) = (Arrangement::Whorled, 8));
    kinds.insert(0, Kind::new(bushy));
    let (mut meshes, mut skins) = (HashMap::new(), HashMap::new());
    let mut dead = Vec::new();
    for table in Species::default().tables() {
        for (field, slot) in table
            .fields
            .iter()
            .filter(|(_, slot)| !matches!(slot, Slot::Text(_)))
        {
            let path = format!("{}.{}", table.name, field.name);
            let is_painted = ["bark", "leaf", "flower", "fruit", "spines"].contains(&table.name);
            let changes = kinds.iter().any(|kind| {
                let other = nudged(kind, &path);
                life_print(&other) != life_print(kind)
                    || (!matches!(slot, Slot::Colour(_))
                        && mesh_print(&other)
                            != *meshes.entry(&kind.id).or_insert_with(|| mesh_print(kind)))
                    || (is_painted
                        && paint::skin(&other)
                            != *skins.entry(&kind.id).or_insert_with(|| paint::skin(kind)))
            });
            dead.extend((!changes).then_some(path));
        }
    }
    assert_eq!(dead, SHADER_FIELDS);
}

#[test]
fn a_species_may_bring_its_own_pictures() {
    let plain = Species::clone(&kind("hazel"));
    let picture = Some(Arc::new(
        Picture::from_png(png([8, 16], [200, 10, 10])).unwrap(),
    ));
    let (mut leafy, mut barky) = (plain.clone(), plain.clone());
    (leafy.pictures.leaf, barky.pictures.bark) = (picture.clone(), picture);
    let is_red = |texel: &[u8; 4]| texel[..3] == [200, 10, 10];
    assert!(!paint::skin(&plain).sheet[0].iter().any(is_red));
    assert!(paint::skin(&leafy).sheet[0].iter().any(is_red));
    assert!(paint::skin(&barky).bark[0].iter().all(is_red));
}

#[test]
fn a_young_oak_has_fewer_orders_than_an_old_one() {
    let oak = kind("english-oak");
    let [young, old] = [5.0, 100.0].map(|age| Model::grow(&oak, Individual { age, ..oak.prime() }));
    assert!(
        young.orders < old.orders,
        "{} and {}",
        young.orders,
        old.orders
    );
    assert!(young.height() < old.height() / 5.0);
}

#[test]
fn in_winter_an_oak_is_bare_and_a_spruce_is_not() {
    let leaves = |id: &str, season: Season| {
        kind(id).phenology(season.month()).leaves
            * Model::grow(&kind(id), kind(id).prime()).leaves as f32
    };
    assert_eq!(leaves("english-oak", Season::Winter), 0.0);
    assert!(leaves("english-oak", Season::Summer) > 10_000.0);
    assert_eq!(
        leaves("norway-spruce", Season::Winter),
        leaves("norway-spruce", Season::Summer)
    );
}

#[test]
fn a_tree_dies_standing_and_then_falls() {
    let oak = kind("english-oak");
    let [snag, log] = [0.5, 1.5].map(|share| {
        Model::grow(
            &oak,
            Individual {
                age: oak.life.lifespan + oak.life.snag_years * share,
                ..oak.prime()
            },
        )
    });
    assert!(snag.height() > 8.0 && log.height() < log.radius * 2.0 && log.height() < snag.height());
    assert!(
        snag.vertices
            .iter()
            .chain(&log.vertices)
            .all(|vertex| vertex.is(Part::DeadWood))
    );
}

#[test]
fn a_forest_tree_has_a_longer_bole_and_a_narrower_crown() {
    let beech = kind("european-beech");
    let [open, forest] = [0.0, 1.0].map(|crowding| {
        Model::grow(
            &beech,
            Individual {
                crowding,
                ..beech.prime()
            },
        )
    });
    let lowest_leaf = |model: &Model| {
        model
            .vertices
            .iter()
            .filter(|vertex| vertex.is(Part::Spray))
            .map(|vertex| vertex.position[1])
            .fold(f32::MAX, f32::min)
    };
    assert!(lowest_leaf(&forest) > lowest_leaf(&open) + 4.0 && forest.width() < open.width());
}

#[test]
fn changing_the_twigs_does_not_reshuffle_the_limbs() {
    let oak = kind("english-oak");
    let limbs = |species: &Species| {
        let skeleton = skeleton::grow(species, species.prime());
        skeleton
            .axes
            .iter()
            .filter(|axis| axis.order < 3)
            .flat_map(|axis| skeleton.nodes_of(axis))
            .map(|node| node.at)
            .collect::<Vec<_>>()
    };
    assert_eq!(limbs(&oak), limbs(&nudged(&oak, "twig.angle")));
    assert_eq!(limbs(&oak), limbs(&nudged(&oak, "twig.count")));
}

#[test]
fn millions_of_stems_are_thinned_to_the_budget() {
    let mut species = Species::default();
    (
        species.crown.levels,
        species.bole.clump,
        species.foliage.count,
    ) = (4, 120, 400);
    species
        .branching
        .iter_mut()
        .for_each(|branching| branching.count = 400);
    species
        .stems
        .iter_mut()
        .for_each(|stem| (stem.splits, stem.segments) = (4.0, 24));
    let model = Model::grow(&species, species.prime());
    assert!(
        model.thinned && (STEM_BUDGET / 4..=STEM_BUDGET).contains(&model.stems),
        "{}",
        model.stems
    );
    assert_eq!(model.orders, 4);
}

#[test]
fn the_built_in_species_are_whole_and_true_to_size() {
    assert!(BUILT_IN.entries.len() >= 40);
    assert_eq!(
        BUILT_IN
            .kinds()
            .iter()
            .map(|kind| &kind.about.latin)
            .collect::<HashSet<_>>()
            .len(),
        BUILT_IN.entries.len()
    );
    for kind in BUILT_IN.kinds() {
        let (id, about, model) = (&kind.id, &kind.about, Model::grow(&kind, kind.prime()));
        assert!(
            about.latin.contains(' ') && (2..=3).contains(&about.notes.lines().count()),
            "{id}"
        );
        assert!(
            kind.leaf.image.is_empty() && kind.bark.image.is_empty() && !model.thinned,
            "{id}"
        );
        assert!(
            (model.height() / about.height - 1.0).abs() < 0.2,
            "{id} is {} m",
            model.height()
        );
        let triangles: [_; LEVELS] = std::array::from_fn(|level| {
            model
                .shown(level, kind.phenology(kind.portrait_month()))
                .count()
        });
        assert!(
            triangles.is_sorted_by(|finer, coarser| finer >= coarser),
            "{id}: {triangles:?}"
        );
        assert!(
            about.form != Form::Tree || triangles[0] > triangles[2] * 4,
            "{id}: {triangles:?}"
        );
    }
}
