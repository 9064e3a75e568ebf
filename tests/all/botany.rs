//! The plant generator: any legal species grows soundly, every field counts, and real species
//! look the part.

use crate::support::{BUILT_IN, kind, png};
use glam::Vec3;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::{LEVELS, Model, NearModel, Part};
use wildseed::botany::picture::Picture;
use wildseed::botany::skeleton::{self, STEM_BUDGET};
use wildseed::botany::species::{Arrangement, Form, Species};
use wildseed::botany::support::Support;
use wildseed::botany::{Kind, file, paint};
use wildseed::dice::Dice;
use wildseed::ecology::soil::Builder;
use wildseed::ecology::{Storey, niche};
use wildseed::fields::{Field, Slot};
use wildseed::genetics::{Hue, Palette};
use wildseed::land::Site;
use wildseed::land::calendar::Season;
use wildseed::land::scar::ScarKind;

/// The fields that only a shader reads. A test in `rendering` sees each of them change the picture.
pub const SHADER_FIELDS: [&str; 4] = [
    "crown.sway",
    "leaf.autumn_colour",
    "leaf.underside",
    "leaf.translucency",
];

fn randomise(field: &Field, slot: &mut Slot, dice: Dice) {
    /// The ends of a range are where things break.
    const CHANCE_OF_AN_END: f32 = 0.3;

    let share = if dice.unit(0) < CHANCE_OF_AN_END {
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

/// Anything from a built-in species with a few random values to one with nothing else.
pub fn random_species(case: u64) -> Species {
    let dice = Dice(0).key(case);
    let entry = &BUILT_IN.entries[case as usize % BUILT_IN.entries.len()];
    let mut species = Species::clone(&entry.kind);
    let random_share = [0.05, 0.3, 1.0][case as usize % 3];
    let fields = species.tables().into_iter().flat_map(|table| table.fields);
    for (index, (field, mut slot)) in (0..).zip(fields) {
        if dice.key(index).unit(9) < random_share {
            randomise(&field, &mut slot, dice.key(index));
        }
    }
    species
}

fn assert_mesh_is_sound(model: &Model, species: &Species, case: u64) {
    let vertex_count = model.vertices.len();
    assert!(
        model.stems <= STEM_BUDGET,
        "case {case}: {} stems",
        model.stems
    );
    assert!(
        vertex_count < 400_000,
        "case {case}: {vertex_count} vertices"
    );
    assert!(model.indices.len().is_multiple_of(3), "case {case}");
    let is_a_vertex = |&index: &u32| (index as usize) < vertex_count;
    assert!(model.indices.iter().all(is_a_vertex), "case {case}");
    assert!(
        model.levels.iter().all(|level| !level.wood.is_empty()),
        "case {case}"
    );

    // Each order may be five times as long as the last, and a clump ten heights wide.
    let reach_m = species.about.height * 1.8 * (11.0 + 5.0 + 30.0 + 150.0 + 750.0) + 2000.0;
    for vertex in &model.vertices {
        let normal = Vec3::from(vertex.normal.map(f32::from)) / f32::from(i8::MAX);
        assert!(
            Vec3::from(vertex.position).length() < reach_m,
            "case {case}: {vertex:?}"
        );
        assert!(
            (normal.length() - 1.0).abs() < 0.02,
            "case {case}: {vertex:?}"
        );
    }

    let finest = &model.indices[..model.levels[0].organs.end as usize];
    let is_in_bounds = |&index: &u32| {
        let position = Vec3::from(model.vertices[index as usize].position);
        position.clamp(model.low, model.high) == position
    };
    assert!(finest.iter().all(is_in_bounds), "case {case}");
}

#[test]
fn any_legal_species_gives_a_sound_mesh() {
    for case in 0..240 {
        let species = random_species(case);
        let dice = Dice(case);
        let years_standing = species.life.lifespan + species.life.snag_years;
        let ages = [
            species.full_grown(),
            species.full_grown() * dice.unit(0),
            years_standing * 1.3 * dice.unit(0),
            0.0,
        ];
        let individual = Individual {
            age: ages[case as usize % ages.len()],
            crowding: dice.unit(1),
            seed: case,
        };
        assert_mesh_is_sound(&Model::grow(&species, individual), &species, case);
    }
}

#[test]
fn any_legal_species_can_be_painted_and_survives_its_file() {
    for case in 0..24 {
        let mut species = random_species(case);
        assert_eq!(
            paint::skin(&species).sheet[0].len() as u32,
            paint::SHEET[0] * paint::SHEET[1]
        );
        species.id.clear();
        species.habitat = Default::default();
        assert_eq!(
            file::parse(&file::commented(&species), "copy", None).unwrap(),
            species
        );
    }
}

/// Hashes of the meshes of a plant in its prime and of a young, crowded one.
pub fn mesh_fingerprint(species: &Species) -> [u64; 2] {
    let prime = species.prime();
    let young = Individual {
        age: prime.age * 0.3,
        crowding: 1.0,
        ..prime
    };
    [prime, young].map(|individual| {
        let model = Model::grow(species, individual);
        Dice(0).bytes(bytemuck::cast_slice(&model.vertices)).0
    })
}

/// Of a guest on a tree.
pub fn hosted_fingerprint(species: &Species) -> u64 {
    let host = kind("english-oak");
    let support = Support::Tree(host.clone(), host.prime());
    let model = Model::grow_on(species, species.prime(), Some(&support));
    Dice(0).bytes(bytemuck::cast_slice(&model.vertices)).0
}

pub fn near_fingerprint(species: &Species) -> u64 {
    let model = NearModel::grow(species, species.prime());
    Dice(0).bytes(bytemuck::cast_slice(&model.vertices)).0
}

/// What the calendar and the ecology make of a species.
fn life_fingerprint(species: &Species) -> String {
    let random_site = |dice: Dice| Site {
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
        .map(|index| niche::fit(species, &random_site(Dice(index))) * species.habitat.abundance)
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
        "{fit} {year:?} {stages:?} {competition:?} {:?} {:?} {}",
        Builder::ALL.map(|builder| builder.includes(species, ScarKind::Quarry)),
        Storey::of(species),
        species.is_sterile()
    )
}

/// The species with one field moved well away from its value.
pub fn nudged(species: &Species, path: &str) -> Species {
    let mut species = species.clone();
    for table in species.tables() {
        for (field, slot) in table.fields {
            if format!("{}.{}", table.name, field.name) == path {
                nudge(&field, slot);
            }
        }
    }
    species
}

pub fn nudge(field: &Field, slot: Slot) {
    let step = (field.max - field.min) * 0.45;
    let middle = (field.min + field.max) / 2.0;
    let moved = |value: f32| {
        if value > middle {
            value - step
        } else {
            value + step
        }
    };
    match slot {
        Slot::Number(value) => *value = moved(*value),
        Slot::Count(value) => *value = moved(*value as f32).round() as u32,
        Slot::Choice(choice) => {
            let options = choice.options().len();
            let three_on = (choice.index() + 3) % options;
            choice.choose(if options == 3 {
                (three_on + 1) % options
            } else {
                three_on
            });
        }
        Slot::Colour(colour) => colour.0 = colour.0.map(|channel| channel ^ 0x80),
        Slot::Text(_) => {}
    }
}

/// A species in which every order of stems forks and is whorled.
fn bushy_species() -> Species {
    let mut bushy = Species {
        id: "bushy".to_owned(),
        ..Species::default()
    };
    bushy.crown.levels = 4;
    for stem in &mut bushy.stems {
        stem.splits = 0.5;
    }
    for branching in &mut bushy.branching {
        branching.arrangement = Arrangement::Whorled;
        branching.count = 8;
    }
    bushy
}

#[test]
fn no_field_is_dead() {
    // A field may need a certain kind of plant, so each is tried on the species until one changes.
    let mut kinds = BUILT_IN.kinds();
    kinds.sort_by_key(|kind| Model::grow(kind, kind.prime()).vertices.len());
    kinds.insert(0, Kind::new(bushy_species()));
    let picture = Some(Arc::new(
        Picture::from_png(png([8, 16], [200, 10, 10])).unwrap(),
    ));
    let mut pictured = Species {
        id: "pictured".to_owned(),
        ..bushy_species()
    };
    pictured.pictures.leaf.clone_from(&picture);
    pictured.pictures.bark = picture;
    pictured.leaf.variegation = 0.3;
    kinds.insert(1, Kind::new(pictured));
    let mut meshes = HashMap::new();
    let mut near_meshes = HashMap::new();
    let mut skins = HashMap::new();
    let mut dead = Vec::new();
    for table in Species::default().tables() {
        let is_painted = ["bark", "leaf", "flower", "fruit", "spines"].contains(&table.name);
        for (field, slot) in &table.fields {
            if matches!(slot, Slot::Text(_)) {
                continue;
            }
            let path = format!("{}.{}", table.name, field.name);
            let is_colour = matches!(slot, Slot::Colour(_));
            // Those that must have no effect here are tried on the two leafy trees alone.
            let is_for_a_shader = SHADER_FIELDS.contains(&path.as_str());
            let tried = if is_for_a_shader { &kinds[..2] } else { &kinds };
            let has_effect = tried.iter().any(|kind| {
                let other = nudged(kind, &path);
                if table.name == "host" {
                    return kind.is_guest()
                        && hosted_fingerprint(&other) != hosted_fingerprint(kind);
                }
                if table.name == "shaping" {
                    let mut shaped = Species::clone(kind);
                    shaped.shaping.cuts = "0 0.5".to_owned();
                    return nudged(&shaped, &path).featured() != shaped.featured();
                }
                if table.name == "palette" {
                    let colours = |species| Hue::ALL.map(|hue| Palette::of(species).colour(hue));
                    return colours(&other) != colours(kind);
                }
                if life_fingerprint(&other) != life_fingerprint(kind) {
                    return true;
                }
                if !is_colour {
                    let mesh = meshes
                        .entry(&kind.id)
                        .or_insert_with(|| mesh_fingerprint(kind));
                    if mesh_fingerprint(&other) != *mesh {
                        return true;
                    }
                    let near = near_meshes
                        .entry(&kind.id)
                        .or_insert_with(|| near_fingerprint(kind));
                    if near_fingerprint(&other) != *near {
                        return true;
                    }
                }
                is_painted
                    && paint::skin(&other)
                        != *skins.entry(&kind.id).or_insert_with(|| paint::skin(kind))
            });
            if !has_effect {
                dead.push(path);
            }
        }
    }
    assert_eq!(dead, SHADER_FIELDS);
}

#[test]
fn painting_on_many_cores_leaves_no_seams() {
    let cores = rayon::ThreadPoolBuilder::new()
        .num_threads(16)
        .build()
        .unwrap();
    for id in [
        "english-oak",
        "male-fern",
        "scots-pine",
        "aloe",
        "coconut-palm",
        "lupine",
    ] {
        let alone = paint::skin(&kind(id));
        let at_once = cores.install(|| paint::skin_at_once(&kind(id)));
        assert!(alone.bark == at_once.bark, "{id}");
        let texels = alone.sheet[0].iter().zip(&at_once.sheet[0]);
        // Edges that are cut at a band's border are rounded differently.
        let is_unlike = |(one, other): &(&[u8; 4], &[u8; 4])| one[3].abs_diff(other[3]) > 64;
        let unlike = texels.filter(is_unlike).count();
        assert!(unlike < 100, "{id}: {unlike} texels");
    }
}

#[test]
fn a_species_may_bring_its_own_pictures() {
    let plain = Species::clone(&kind("hazel"));
    let red = [200, 10, 10];
    let picture = Arc::new(Picture::from_png(png([8, 16], red)).unwrap());
    let mut own_leaf = plain.clone();
    own_leaf.pictures.leaf = Some(picture.clone());
    let mut own_bark = plain.clone();
    own_bark.pictures.bark = Some(picture);
    let is_red = |texel: &[u8; 4]| texel[..3] == red;
    assert!(!paint::skin(&plain).sheet[0].iter().any(is_red));
    assert!(paint::skin(&own_leaf).sheet[0].iter().any(is_red));
    assert!(paint::skin(&own_bark).bark[0].iter().all(is_red));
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
        let species = kind(id);
        let model = Model::grow(&species, species.prime());
        species.phenology(season.month()).leaves * model.leaves as f32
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
        let age = oak.life.lifespan + oak.life.snag_years * share;
        Model::grow(&oak, Individual { age, ..oak.prime() })
    });
    assert!(snag.height() > 8.0);
    assert!(log.height() < log.radius * 2.0);
    assert!(log.height() < snag.height());
    let mut vertices = snag.vertices.iter().chain(&log.vertices);
    assert!(vertices.all(|vertex| vertex.is(Part::DeadWood)));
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
    assert!(lowest_leaf(&forest) > lowest_leaf(&open) + 4.0);
    assert!(forest.width() < open.width());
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
    species.crown.levels = 4;
    species.bole.clump = 120;
    species.foliage.count = 400;
    for branching in &mut species.branching {
        branching.count = 400;
    }
    for stem in &mut species.stems {
        stem.splits = 4.0;
        stem.segments = 24;
    }
    let model = Model::grow(&species, species.prime());
    assert!(model.thinned);
    assert!(
        (STEM_BUDGET / 4..=STEM_BUDGET).contains(&model.stems),
        "{}",
        model.stems
    );
    assert_eq!(model.orders, 4);
}

#[test]
fn the_built_in_species_are_whole_and_true_to_size() {
    assert!(BUILT_IN.entries.len() >= 90);
    let kinds = BUILT_IN.kinds();
    let latin_names: HashSet<_> = kinds.iter().map(|kind| &kind.about.latin).collect();
    assert_eq!(latin_names.len(), BUILT_IN.entries.len());
    for kind in &kinds {
        let id = &kind.id;
        let about = &kind.about;
        assert!(about.latin.contains(' '), "{id}");
        assert!((2..=3).contains(&about.notes.lines().count()), "{id}");
        assert!(kind.leaf.image.is_empty(), "{id}");
        assert!(kind.bark.image.is_empty(), "{id}");

        let model = Model::grow(kind, kind.prime());
        assert!(!model.thinned, "{id}");
        let height_m = model.height();
        assert!(
            (height_m / about.height - 1.0).abs() < 0.1,
            "{id} is {height_m} m"
        );

        let phenology = kind.phenology(kind.portrait_month());
        let triangles: [_; LEVELS] =
            std::array::from_fn(|level| model.shown(level, phenology).count());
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
