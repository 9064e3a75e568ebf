//! Arbaro's files come in with the size and habit that they have there, or say what they lost.

use crate::support::{Sandbox, assert_mentions};
use glam::Vec3;
use std::path::Path;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::Model;
use wildseed::botany::skeleton::{self, Axis, Skeleton};
use wildseed::botany::species::{Phyllotaxis, Species};
use wildseed::exchange::{self, Imported};

/// One of the files that once came in wrong.
fn imported_fixture(name: &str) -> Imported {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/faults")
        .join(name);
    exchange::read(&path).unwrap().remove(0)
}

fn imported_xml(xml: &str) -> Imported {
    let sandbox = Sandbox::new();
    sandbox.write("tree.xml", xml);
    exchange::read(&sandbox.path("tree.xml")).unwrap().remove(0)
}

/// `params` is a list such as `Levels=2 Scale=8`.
fn imported(params: &str) -> Imported {
    let tag = |param: &str| {
        let (name, value) = param.split_once('=').unwrap();
        format!("<param name='{name}' value='{value}'/>")
    };
    let tags: Vec<String> = params.split_whitespace().map(tag).collect();
    let tags = tags.join("\n");
    imported_xml(&format!(
        "<arbaro><species name='tree'>{tags}</species></arbaro>"
    ))
}

#[track_caller]
fn assert_grows_to(species: &Species, height_m: f32, width_m: f32) {
    let prime = species.prime();
    let models: Vec<Model> = (100..110)
        .map(|seed| Model::grow(species, Individual { seed, ..prime }))
        .collect();
    let mean =
        |measure: fn(&Model) -> f32| models.iter().map(measure).sum::<f32>() / models.len() as f32;
    let mean_height = mean(Model::height);
    let mean_width = mean(Model::width);
    assert!(
        (mean_height / height_m - 1.0).abs() < 0.06,
        "{mean_height} m tall, not {height_m}"
    );
    assert!(
        (mean_width / width_m - 1.0).abs() < 0.15,
        "{mean_width} m wide, not {width_m}"
    );
}

fn grown(species: &Species) -> Skeleton {
    skeleton::grow(species, species.prime())
}

/// Where each stem of an order starts, and which way.
fn starts(skeleton: &Skeleton, order: usize) -> Vec<(Vec3, Vec3)> {
    let stems = skeleton.axes.iter().filter(|axis| axis.order == order);
    let starts: Vec<_> = stems
        .map(|axis| skeleton.nodes_of(axis)[0])
        .map(|node| (node.at, node.frame * Vec3::Y))
        .collect();
    assert!(!starts.is_empty());
    starts
}

/// Which way a stem runs at a point, if it passes through it.
fn heading_at(skeleton: &Skeleton, axis: &Axis, point: Vec3) -> Option<Vec3> {
    skeleton.nodes_of(axis).windows(2).find_map(|pair| {
        let from = pair[0].at;
        let to = pair[1].at;
        let detour = from.distance(point) + point.distance(to) - from.distance(to);
        (detour < 1e-3).then(|| (to - from).normalize())
    })
}

/// The sizes are those of Arbaro's model, as means over many seeds.
#[test]
fn a_plant_has_the_size_that_arbaro_grows() {
    let more_levels_than_ours = "Shape=3 Levels=6 Ratio=0.02 BaseSize=0.7 Leaves=4 0Length=0.4 \
        1Branches=4 1Length=0.9 1DownAngle=40 2Branches=3 2Length=1.1 3Branches=3 3Length=1.1";
    let short_trunk = "Ratio=0.02 BaseSize=0.35 Leaves=20 0Length=0.5 \
        1Branches=20 1DownAngle=50 1Rotate=140 2Branches=12";
    let half_pruned = "Shape=3 Ratio=0.02 PruneRatio=0.5 PruneWidth=0.25 PruneWidthPeak=0.7 \
        Leaves=20 0CurveRes=6 1Branches=40 1Length=0.7 1DownAngle=60 1CurveRes=6 1Rotate=140 \
        2Branches=15 2CurveRes=3 2DownAngle=45";
    let corkscrew = "Levels=1 Scale=3 Ratio=0.01 0CurveRes=1 0CurveV=-50";
    for (params, height_m, width_m) in [
        (more_levels_than_ours, 9.9, 9.5),
        (short_trunk, 6.2, 8.4),
        (half_pruned, 10.2, 7.1),
        (corkscrew, 3.0, 1.13),
    ] {
        assert_grows_to(&imported(params).species, height_m, width_m);
    }
}

#[test]
fn coiled_forks_curve_back_upright() {
    let plant = imported_fixture("arbaro-helix-forks.xml");
    assert_grows_to(&plant.species, 8.4, 6.9);
    assert_mentions(&plant.lost.join("\n"), &["0CurveV"]);
}

#[test]
fn every_fork_has_limbs_all_round() {
    let skeleton = grown(&imported_fixture("arbaro-bare-fork.xml").species);
    let forks: Vec<_> = skeleton
        .axes
        .iter()
        .filter(|axis| axis.order == 0)
        .collect();
    assert_eq!(forks.len(), 4);
    for fork in forks {
        let side = |(at, heading): (Vec3, Vec3)| {
            heading_at(&skeleton, fork, at)
                .map(|along| heading.reject_from_normalized(along).normalize())
        };
        let sides: Vec<Vec3> = starts(&skeleton, 1).into_iter().filter_map(side).collect();
        let bias = sides.iter().sum::<Vec3>().length() / sides.len() as f32;
        assert!(sides.len() >= 15, "{} limbs", sides.len());
        assert!(bias < 0.5, "a bias of {bias} to one side");
    }
}

#[test]
fn an_unnamed_species_takes_its_files_name() {
    assert_eq!(
        imported_fixture("garden_maple.xml").species.about.name,
        "Garden maple"
    );
}

#[test]
fn alternating_twigs_start_on_the_side_that_their_rotation_names() {
    for (rotate, rise) in [(-120, -0.5_f32), (-90, 0.0), (-60, 0.5)] {
        let plant = imported(&format!(
            "Shape=3 1DownAngle=90 2DownAngle=90 2Rotate={rotate}"
        ));
        for (_, heading) in starts(&grown(&plant.species), 2) {
            assert!((heading.y - rise).abs() < 0.01, "{heading} at {rotate}");
        }
    }
}

#[test]
fn limbs_close_up_over_the_whole_range_of_their_angle() {
    let plant = imported(
        "Levels=2 Shape=3 BaseSize=0.4 1Branches=40 1Length=0.2 1DownAngle=60 1DownAngleV=-50",
    );
    let skeleton = grown(&plant.species);
    let top = skeleton.axes[0].length;
    for (at, heading) in starts(&skeleton, 1) {
        let depth = (top - at.y) / (top * 0.6);
        let angle = heading.y.acos().to_degrees();
        // Our limbs stray by up to 5 degrees.
        assert!(
            (angle - (10.0 + 100.0 * depth)).abs() < 5.5,
            "{angle} degrees at a depth of {depth}"
        );
    }
}

#[test]
fn the_envelope_is_widest_where_the_file_says() {
    let crown = imported("PruneRatio=1 PruneWidthPeak=0.6 PrunePowerLow=0.1 PrunePowerHigh=0.7")
        .species
        .crown;
    assert_eq!(
        [crown.envelope_peak, crown.envelope_low, crown.envelope_high],
        [0.6, 0.1, 0.7]
    );
}

#[test]
fn a_fan_of_leaves_spreads_from_its_stems_tip() {
    let foliage = imported("Levels=2 Leaves=-20 LeafDistrib=3 2Rotate=160")
        .species
        .foliage;
    assert_eq!(foliage.arrangement, Phyllotaxis::Fan);
    assert_eq!(foliage.count, 20);
    assert_eq!(foliage.start, 1.0);
    assert_eq!(foliage.angle, 80.0);
}

#[test]
fn a_plain_file_loses_only_what_arbaro_does_not_have() {
    let lost = imported("Levels=2 Leaves=10 Smooth=0.3 1Branches=30 1Rotate=140").lost;
    assert_eq!(lost.len(), 1, "{lost:?}");
    assert_mentions(&lost[0], &["colours"]);
}

#[test]
fn whatever_is_not_carried_over_is_named() {
    for (params, part) in [
        ("Hieght=3", "\"Hieght\""),
        ("4Length=0.2", "\"4Length\""),
        ("0ScaleV=0.2", "0ScaleV"),
        ("Flare=-0.5", "trunk.flare"),
        ("Scale=900", "scaled to 120 m"),
        ("1LengthV=0.3", "1LengthV"),
        ("1BranchDist=0", "1BranchDist"),
        ("0Branches=9 0DownAngle=30", "0Rotate"),
        ("Shape=3 BaseSize=0 1DownAngle=170", "below the ground"),
        ("Levels=1 Leaves=9", "its leaves"),
        ("Leaves=9 LeafDistrib=0", "LeafDistrib"),
        ("Leaves=9 LeafStemLen=-2", "LeafStemLen"),
        ("Leaves=9 LeafShape=maple", "\"maple\""),
        ("Levels=1 Ratio=0.01 0DownAngle=130", "its size"),
    ] {
        assert_mentions(&imported(params).lost.join("\n"), &[part]);
    }
}

#[test]
fn a_file_that_asks_for_endless_stems_is_thinned() {
    let each_level =
        |level: u32| format!("{level}Branches=900000 {level}CurveRes=900000 {level}SegSplits=9");
    let plant = imported(&format!(
        "Levels=9 {}",
        [0, 1, 2, 3].map(each_level).join(" ")
    ));
    assert_mentions(&plant.lost.join("\n"), &["thinned"]);
}

#[test]
fn what_is_not_read_or_is_out_of_range_is_named() {
    assert_mentions(
        &imported("Shape=12 BaseSize=5").lost.join("\n"),
        &["Shape of 12", "BaseSize of 5"],
    );
    assert_mentions(&imported("").lost.join("\n"), &["default tree"]);
    let plant = imported_xml(
        "<arbaro><species><Param name='Scale' value='25'/><Levels>2</Levels></species></arbaro>",
    );
    assert!(plant.species.about.height > 20.0);
    assert_mentions(&plant.lost.join("\n"), &["<Levels>"]);
}
