//! Shaping by hand, the fields that do nothing, and the warnings for a species with no future.

use crate::botany::{hosted_fingerprint, mesh_fingerprint, near_fingerprint, nudged};
use crate::glb::Glb;
use crate::support::{BUILT_IN, COARSE_SIDE, Sandbox, assert_mentions, kind, wilds};
use glam::{DVec2, Vec3};
use rayon::prelude::*;
use std::collections::HashSet;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::Model;
use wildseed::botany::mesh::anatomy::{Anatomy, StemLine};
use wildseed::botany::paint::{self, Region};
use wildseed::botany::shaping::{Bend, Outline, Place};
use wildseed::botany::species::Species;
use wildseed::botany::{Kind, file};
use wildseed::ecology::prospects;
use wildseed::land::{LandKind, Seed, WORLD_M};
use wildseed::stream::shape::Shapes;

fn stems(species: &Species, seed: u64) -> Vec<StemLine> {
    let mut stems = Anatomy::of(
        species,
        Individual {
            seed,
            ..species.prime()
        },
        1.0,
    )
    .stems;
    stems.retain(|stem| !stem.points.is_empty());
    stems
}

fn tip(stem: &StemLine) -> Vec3 {
    stem.points[stem.points.len() - 1].at
}

/// A species whose individual `seed` is about to be shaped, and the longest limb of that.
fn with_a_limb(id: &str, seed: u32) -> (Species, StemLine) {
    let mut species = Species::clone(&kind(id));
    species.shaping.seed = seed;
    let length = |stem: &StemLine| stem.points[0].at.distance(tip(stem));
    let limbs = stems(&species, seed.into())
        .into_iter()
        .filter(|stem| stem.order == 1 && stem.points[0].along == 0.0);
    let limb = limbs.max_by(|first, second| length(first).total_cmp(&length(second)));
    (species, limb.unwrap())
}

const SHAPED: [(&str, u32); 3] = [("english-oak", 42), ("scots-pine", 7), ("hazel", 3)];

#[test]
fn a_cut_takes_off_one_limb_of_one_plant_and_moves_nothing() {
    for (id, seed) in SHAPED {
        let (plain, limb) = with_a_limb(id, seed);
        let mut pruned = plain.clone();
        assert!(pruned.shaping.add_cut(Place {
            stem: limb.name,
            along: 0.1
        }));
        let [before, after] = [&plain, &pruned].map(|species| stems(species, seed.into()));
        assert!(after.len() < before.len() && after.len() > before.len() / 2);
        for stem in &after {
            let same = before.iter().find(|other| other.name == stem.name).unwrap();
            assert_eq!(tip(stem) == tip(same), stem.name != limb.name, "{id}");
        }
        let leaves = |species: &Species, seed: u32| {
            Model::grow(
                species,
                Individual {
                    seed: seed.into(),
                    ..plain.prime()
                },
            )
            .leaves
        };
        assert!(leaves(&pruned, seed) < leaves(&plain, seed));
        assert_eq!(leaves(&pruned, seed + 1), leaves(&plain, seed + 1));
    }
}

#[test]
fn a_bend_turns_a_limb_by_its_angle_and_keeps_its_length() {
    for (id, seed) in SHAPED {
        let (mut species, limb) = with_a_limb(id, seed);
        let way = tip(&limb) - limb.points[0].at;
        let turn_deg = way.cross(Vec3::Y).normalize() * 30.0;
        let held = Place {
            stem: limb.name,
            along: 1.0,
        };
        assert!(species.shaping.add_bend(Bend { held, turn_deg }));
        let all = stems(&species, seed.into());
        let bent = all.iter().find(|stem| stem.name == limb.name).unwrap();
        let new_way = tip(bent) - bent.points[0].at;
        assert!(
            (new_way.angle_between(way).to_degrees() - 30.0).abs() < 5.0,
            "{id}"
        );
        assert!(new_way.y > way.y && bent.points[0].at == limb.points[0].at);
        let length = |stem: &StemLine| -> f32 {
            stem.points
                .array_windows()
                .map(|[from, to]| from.at.distance(to.at))
                .sum()
        };
        assert!((length(bent) / length(&limb) - 1.0).abs() < 0.01);
    }
}

#[test]
fn every_plant_of_a_species_fills_its_outline() {
    for text in [
        "0 0 0.45 0.37 0.3 0.22 0.15 0.08 0",
        "0, 0, 0, 0, 0.05, 0.3, 0.55, 0.6, 0.2",
    ] {
        let drawn = Outline::read(text).unwrap();
        for (id, seed) in SHAPED.into_iter().chain([("silver-birch", 9)]) {
            let mut species = Species::clone(&kind(id));
            species.crown.outline = text.to_owned();
            let model = Model::grow(
                &species,
                Individual {
                    seed: seed.into(),
                    ..species.prime()
                },
            );
            let points = model
                .shown(0, species.phenology(7.0))
                .map(|[corner, ..]| Vec3::from(corner.position) / model.height());
            let grown = Outline::around(points.map(|at| (at.with_y(0.0).length(), at.y)));
            let misses = Outline::heights()
                .map(|height| (grown.radius_at(height) - drawn.radius_at(height)).abs());
            let mean_miss = misses.sum::<f32>() / Outline::STEPS as f32;
            assert!(mean_miss < 0.09, "{id} misses {text} by {mean_miss}");
        }
    }
}

#[test]
fn a_shaped_plant_is_saved_exported_and_planted_as_it_is() {
    let (mut species, limb) = with_a_limb("english-oak", 45);
    assert!(species.shaping.add_cut(Place {
        stem: limb.name,
        along: 0.1
    }));
    let sandbox = Sandbox::new();
    sandbox.write("shaped.toml", file::commented(&species));
    let (read, _) = file::load(&sandbox.path("shaped.toml")).unwrap();
    assert_eq!(read.shaping, species.shaping);

    sandbox.ok("plant export shaped.toml shaped.glb --variants 2");
    sandbox.ok("plant export english-oak plain.glb --variants 2 --seed 45");
    let [shaped, plain] = ["shaped.glb", "plain.glb"].map(|name| Glb::read(&sandbox.path(name)));
    assert!(shaped.triangles("shaped_1") < plain.triangles("english-oak_1"));
    assert_eq!(
        shaped.positions("shaped_2"),
        plain.positions("english-oak_2")
    );

    let in_a_world = Shapes::new(&[Kind::new(read)]).all();
    assert!(
        in_a_world
            .iter()
            .all(|shape| shape.individual.seed == 45 && shape.variants == 1)
    );
}

#[test]
fn shaping_that_cannot_be_read_is_named() {
    for (text, causes) in [
        (
            "[crown]\noutline = \"0,1 0,4 0\"",
            &["crown.outline", "decimal points"][..],
        ),
        ("[crown]\noutline = \"0 nan 0\"", &["crown.outline"]),
        (
            "[shaping]\ncuts = \"3fa2c1 0.4; limb 2\"",
            &["shaping.cuts", "limb 2"],
        ),
        (
            "[shaping]\nbends = \"3fa2c1 0.4 10\"",
            &["shaping.bends", "three"],
        ),
    ] {
        assert_mentions(
            &format!("{:#}", file::parse(text, "file", None).unwrap_err()),
            causes,
        );
    }
}

/// The pictures that its finest mesh uses. The palette has swatches for what it lacks.
fn pictures(species: &Species) -> Vec<Vec<[u8; 4]>> {
    let model = Model::grow(species, species.prime());
    let organs = model.vertices.iter().filter(|vertex| !vertex.is_wood());
    let used: Vec<_> = organs
        .filter_map(|vertex| Region::around(glam::Vec2::from(vertex.uv.map(f32::from)) / 65535.0))
        .collect();
    let regions = Region::ALL
        .into_iter()
        .filter(|region| *region != Region::PALETTE && used.contains(region));
    let bark = paint::bark_mips(species, paint::BARK_SIDE).swap_remove(0);
    regions
        .map(|region| paint::picture(species, region, region.side()))
        .chain([bark])
        .collect()
}

#[test]
fn a_field_that_is_said_to_do_nothing_does_nothing() {
    let mut kinds = BUILT_IN.kinds();
    kinds.sort_by_key(|kind| Model::grow(kind, kind.prime()).vertices.len());
    // Each claim is tried on the smallest plant of each build that it is made for.
    let mut tried = HashSet::new();
    let mut trials = Vec::new();
    for kind in &kinds {
        let mut paths = Vec::new();
        for table in Species::default().tables() {
            let build = match table.name {
                "flower" => (kind.flower.kind as u8, kind.flower.built_as() as u8),
                "fruit" => (kind.fruit.kind as u8, 0),
                "leaf" | "foliage" => (kind.leaf.kind as u8, u8::from(kind.foliage.spray > 0.0)),
                _ => (kind.about.form as u8, 0),
            };
            for (field, _) in &table.fields {
                let reason = kind.why_idle(table.name, field.name);
                if reason.is_some() && tried.insert((table.name, field.name, reason, build)) {
                    paths.push(format!("{}.{}", table.name, field.name));
                }
            }
        }
        trials.extend((!paths.is_empty()).then_some((kind, paths)));
    }
    assert!(tried.len() > 500);
    let looks = |species: &Species| {
        let hosted = species.is_guest().then(|| hosted_fingerprint(species));
        (
            mesh_fingerprint(species),
            near_fingerprint(species),
            hosted,
            pictures(species),
        )
    };
    let wrong_claims = |(kind, paths): &(&std::sync::Arc<Kind>, Vec<String>)| {
        let own = looks(kind);
        let all_nudged = paths
            .iter()
            .fold(Species::clone(kind), |species, path| nudged(&species, path));
        let suspects = if looks(&all_nudged) == own {
            &[][..]
        } else {
            paths
        };
        let wrong = suspects
            .iter()
            .filter(|path| looks(&nudged(kind, path)) != own);
        wrong
            .map(|path| format!("{path} of {}", kind.id))
            .collect::<Vec<_>>()
    };
    let wrong: Vec<String> = trials.par_iter().flat_map(wrong_claims).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_plant_with_no_future_is_warned_of_and_no_built_in_is() {
    for kind in BUILT_IN.kinds() {
        assert_eq!(prospects::warnings(&kind), [""; 0], "{}", kind.id);
    }
    let sandbox = Sandbox::new();
    for (text, warning) in [
        (
            "[habitat]\nmin_temperature = -15\nmax_temperature = -12",
            "can live nowhere",
        ),
        (
            "[habitat]\nmin_temperature = 0\nmax_temperature = 5\nmin_rain = 0\nmax_rain = 100",
            "0 to 100 mm",
        ),
        ("height = 0.1\n[habitat]\nwater_depth = 0.2", "too shallow"),
        (
            "[life]\nlifespan = 10\nseed_age = 40",
            "dies before it seeds",
        ),
    ] {
        sandbox.write("plant.toml", text);
        let said = sandbox.ok("plant check plant.toml");
        assert_mentions(&said, &["warning", warning]);
        assert!(!said.contains(": ok"));
    }
}

#[test]
fn a_plant_that_suits_any_real_place_is_not_said_to_live_nowhere() {
    const SIDE: u32 = 24;

    for (land, seed) in LandKind::ALL
        .into_iter()
        .zip(["11", "12", "13", "14", "15"])
    {
        let wilds = wilds(
            &Seed::new(seed).with_land(land),
            COARSE_SIDE,
            vec![kind("hazel")],
        );
        let place = |index: u32| {
            (DVec2::new((index % SIDE).into(), (index / SIDE).into()) + 0.5) / f64::from(SIDE)
        };
        for site in (0..SIDE * SIDE)
            .map(|index| wilds.land.site(place(index) * WORLD_M))
            .filter(|site| site.depth < 0.0)
        {
            let mut species = Species::default();
            let habitat = &mut species.habitat;
            [habitat.min_temperature, habitat.max_temperature] =
                [site.temperature - 1.0, site.temperature + 1.0];
            [habitat.min_rain, habitat.max_rain] = [site.rain_mm * 0.9, site.rain_mm * 1.1];
            assert_eq!(prospects::warnings(&species), [""; 0], "{site:?}");
        }
    }
}
