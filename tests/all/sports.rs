//! What sports, colours and hybrids make of a species, and that it is the same wherever it goes.

use crate::heredity::alleles;
use crate::support::{BUILT_IN, Sandbox, assert_mentions, kind, png};
use std::collections::BTreeSet;
use std::sync::Arc;
use wildseed::botany::mesh::Model;
use wildseed::botany::picture::Picture;
use wildseed::botany::species::Species;
use wildseed::botany::{Kind, file, paint};
use wildseed::exchange::{self, bundle};
use wildseed::game::lineages::Variety;
use wildseed::genetics::genes::Genes;
use wildseed::genetics::hybrid::{are_kin, hybrid};
use wildseed::genetics::{Effects, Genome, Hue, Loci, Locus, Look, Palette};

fn with_sports(species: &str, sports: &str) -> Species {
    Genome::with_alleles(alleles(species, sports)).expressed(&kind(species))
}

#[test]
fn every_sport_changes_each_plant_that_it_suits_and_has_its_price() {
    assert!(Locus::all().filter(|locus| !locus.is_pigment()).count() >= 12);
    for locus in Locus::all() {
        let name = locus.name();
        assert_eq!(
            locus.sport().effects == Effects::default(),
            locus.is_pigment(),
            "{name}"
        );
        let kinds = BUILT_IN.kinds().into_iter();
        let suited: Vec<_> = kinds
            .filter(|kind| Loci::of(kind).contains(locus))
            .collect();
        assert!(suited.len() >= 5, "{name}");
        for kind in suited {
            for look in [Look::only(locus), Look::as_found(locus)] {
                assert!(!look.in_words(&kind).is_empty());
                assert_ne!(
                    look.given_to(&kind).shape_hash(),
                    kind.shape_hash,
                    "{name} on {}",
                    kind.id
                );
            }
        }
    }
}

#[test]
fn all_of_a_species_sports_together_make_a_valid_file() {
    for kind in BUILT_IN.kinds() {
        let every = Loci::of(&kind)
            .iter()
            .fold(Genome::default().alleles, |all, locus| all.with(locus, 2));
        let shown = Genome::with_alleles(every).expressed(&kind);
        let read = file::parse(&file::commented(&shown), &kind.id, None).unwrap();
        assert_eq!(read.shape_hash(), shown.shape_hash(), "{}", kind.id);
    }
}

#[test]
fn a_dwarf_weeping_purple_beech_is_all_three() {
    let grown = |sports: &str| {
        let species = with_sports("european-beech", sports);
        let model = Model::grow(&species, species.prime());
        (species, model.height())
    };
    let (plain, plain_m) = grown("");
    let (all, all_m) = grown("dwarf,weeping,purple-leaf");
    assert!(all_m < plain_m * 0.4);
    assert!(all.stems[2].droop > plain.stems[2].droop + 1.0);
    assert_eq!(
        all.leaf.colour,
        with_sports("european-beech", "purple-leaf").leaf.colour
    );
    assert!(all.leaf.colour.0[0] > all.leaf.colour.0[1]);
}

#[test]
fn plants_that_differ_only_in_colour_have_one_mesh() {
    for (species, sports) in [
        ("hazel", "purple-leaf,variegated"),
        ("common-poppy", "third-hue"),
    ] {
        let (plain, coloured) = (kind(species), with_sports(species, sports));
        assert_eq!(coloured.mesh_hash(), plain.mesh_hash);
        let vertices = |species: &Species| {
            bytemuck::cast_slice::<_, u8>(&Model::grow(species, species.prime()).vertices).to_vec()
        };
        assert!(vertices(&coloured) == vertices(&plain));
        assert!(paint::skin(&coloured) != paint::skin(&plain));
    }
    assert_ne!(
        with_sports("hazel", "weeping").mesh_hash(),
        kind("hazel").mesh_hash
    );
}

#[test]
fn a_palette_has_eight_colours_that_can_be_told_apart_and_may_be_stated() {
    const LEAST_DISTANCE: f32 = 0.12;

    for kind in BUILT_IN
        .kinds()
        .iter()
        .filter(|kind| Loci::of(kind).contains(Locus::WHITE))
    {
        let palette = Palette::of(kind);
        assert_eq!(
            BTreeSet::from(Hue::ALL.map(|hue| palette.name(hue))).len(),
            Hue::ALL.len()
        );
        for (index, one) in Hue::ALL.into_iter().enumerate() {
            for other in Hue::ALL.into_iter().take(index) {
                let distance = palette
                    .colour(one)
                    .encoded()
                    .distance(palette.colour(other).encoded());
                assert!(
                    distance > LEAST_DISTANCE,
                    "{}: {one:?} and {other:?}",
                    kind.id
                );
            }
        }
    }
    let text = "name = 'Own'\n[flower]\nkind = 'single'\n[palette]\nrarest = '#00c0a0'";
    let own = file::parse(text, "own", None).unwrap();
    assert_eq!(
        Look::of_hue(Hue::Rarest)
            .given_to(&own)
            .flower
            .colour
            .to_string(),
        "#00c0a0"
    );
}

#[test]
fn a_hybrid_lies_between_its_parents_and_some_are_sterile() {
    let kinds = BUILT_IN.kinds();
    let pairs = kinds
        .iter()
        .flat_map(|one| kinds.iter().map(move |other| (one, other)));
    let mut sterile = Vec::new();
    for (one, other) in pairs.filter(|(one, other)| one.id < other.id && are_kin(one, other)) {
        let child = hybrid(one, other);
        assert!(
            child == hybrid(other, one) && are_kin(&child, one),
            "{}",
            child.id
        );
        let figures: [fn(&Species) -> f32; 3] = [
            |species| species.about.height,
            |species| species.habitat.min_temperature,
            |species| species.habitat.max_rain,
        ];
        for figure in figures {
            let (own, first, second) = (figure(&child), figure(one), figure(other));
            assert!(
                first == second || (own - first) * (own - second) < 0.0,
                "{}",
                child.id
            );
        }
        assert!(!Model::grow(&child, child.prime()).thinned, "{}", child.id);
        sterile.push(child.is_sterile());
    }
    let count = sterile.iter().filter(|&&is_sterile| is_sterile).count();
    assert!(
        (2..sterile.len() / 2).contains(&count),
        "{count} of {}",
        sterile.len()
    );
}

#[test]
fn the_command_line_lists_sports_and_gives_them_to_any_plant() {
    let sandbox = Sandbox::new();
    let all = sandbox.json("plant sports --json");
    let dominance = |name: &str| {
        all.as_array()
            .unwrap()
            .iter()
            .find(|sport| sport["name"] == name)
            .unwrap()["dominance"]
            .clone()
    };
    assert_eq!(["weeping", "cut-leaf"].map(dominance), ["recessive"; 2]);
    assert_eq!(
        ["purple-leaf", "giant-fruit"].map(dominance),
        ["dominant", "partial"]
    );
    assert!(
        !sandbox
            .ok("plant sports european-beech")
            .contains("double-flower")
    );

    sandbox.write(
        "maple.xml",
        include_bytes!("../fixtures/faults/garden_maple.xml"),
    );
    sandbox.ok("plant import maple.xml in");
    let imported = std::fs::read_dir(sandbox.path("in"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    for plant in ["european-beech".to_owned(), imported.display().to_string()] {
        let info = |flags: &str| sandbox.json(&format!("plant info {plant} --json {flags}"));
        let [plain, weeping, dwarf] = ["", "--sport weeping", "--sport dwarf,weeping"].map(info);
        assert_ne!(plain["mesh_hash"], weeping["mesh_hash"]);
        assert!(dwarf["height_m"].as_f64().unwrap() < weeping["height_m"].as_f64().unwrap() / 2.0);
    }

    let seedlings = sandbox.ok("plant cross english-oak:dwarf=2 sessile-oak --hybrid oak.toml");
    assert_mentions(&seedlings, &["english-oak-x-sessile-oak,,dwarf=1,"]);
    assert_mentions(&sandbox.read("oak.toml"), &["English × Sessile oak"]);
}

#[test]
fn a_variety_reaches_a_friend_as_one_file_and_looks_the_same() {
    let mut pictured = Species::clone(&kind("hazel"));
    pictured.leaf.image = "leaf.png".to_owned();
    pictured.pictures.leaf = Some(Arc::new(
        Picture::from_png(png([8, 16], [60, 120, 40])).unwrap(),
    ));
    let variety = Variety {
        name: "Ærø/“dusk”".to_owned(),
        genes: Genes([40, -20, 30, 0, 5, 0, 0, 0]),
        alleles: alleles("hazel", "purple-leaf=1,contorted=2"),
        ..Variety::default()
    };
    for (species, ending) in [(kind("hazel"), "toml"), (Kind::new(pictured), "zip")] {
        let bred = variety.bred(&species);
        assert_eq!(bundle::ending(&bred), ending);
        let friend = Sandbox::new();
        friend.write(&format!("gift.{ending}"), bundle::bytes(&bred).unwrap());
        friend.ok(&format!("plant import gift.{ending} species"));
        let library = wildseed::store::library::Library::open(&friend.data());
        let got = &library
            .entries
            .iter()
            .find(|entry| entry.path.is_some())
            .unwrap()
            .kind;
        assert_eq!(got.about.name, "Hazel ‘Ærø/“dusk”’");
        assert!(
            paint::skin(got) == paint::skin(&bred) && paint::skin(got) != paint::skin(&species)
        );
        let mesh = |species: &Species| {
            Model::grow(species, species.prime()).hash(0, species.phenology(7.0))
        };
        assert_eq!(mesh(got), mesh(&bred));
    }

    let sandbox = Sandbox::new();
    sandbox.write("text.zip", "name = 'Not a ZIP'");
    let error = exchange::read(&sandbox.path("text.zip")).err().unwrap();
    assert_mentions(&error.to_string(), &["text.zip", "not a ZIP file"]);
}
