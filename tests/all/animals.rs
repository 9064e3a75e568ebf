//! Animal files, the bodies that are made from them, and their gaits.

use crate::botany::nudge;
use crate::support::{Sandbox, assert_mentions};
use glam::{Affine3A, DVec3, Quat, Vec3};
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::Arc;
use wildseed::dice::Dice;
use wildseed::fauna::AnimalKind;
use wildseed::fauna::animal::{Animal, Plan};
use wildseed::fauna::body::{MOST_MARKS, Posture};
use wildseed::fauna::file::{self, BUILT_IN};
use wildseed::fauna::gait::{Placing, Stride, fly};
use wildseed::fields::Slot;

pub fn animal(id: &str) -> Arc<AnimalKind> {
    BUILT_IN.iter().find(|kind| kind.id == id).unwrap().clone()
}

fn posed(kind: &AnimalKind, posture: &Posture) -> Vec<Affine3A> {
    let mut bones = vec![Affine3A::IDENTITY; kind.rig.bone_count()];
    kind.rig.pose(posture, &mut bones);
    bones
}

#[track_caller]
fn assert_sound(kind: &AnimalKind, name: &str) {
    let model = kind.model();
    for vertex in &model.vertices {
        assert!(
            vertex.position.is_finite() && vertex.along.is_finite(),
            "{name}"
        );
        assert!(
            vertex
                .bones
                .iter()
                .all(|&bone| usize::from(bone) < kind.rig.bone_count()),
            "{name}"
        );
        assert!(
            vertex
                .weights
                .iter()
                .map(|&weight| u32::from(weight))
                .sum::<u32>()
                > 250,
            "{name}"
        );
    }
    assert!(
        model
            .indices
            .iter()
            .all(|&index| (index as usize) < model.vertices.len()),
        "{name}"
    );
    assert!(model.marks.len() < MOST_MARKS, "{name}");
    for mark in &model.marks {
        assert!(
            mark.middle.is_finite() && mark.inverse_radii.is_finite(),
            "{name}"
        );
    }
    let triangles = model.levels.clone().map(|level| level.len() / 3);
    assert!(
        triangles.is_sorted_by(|finer, coarser| finer > coarser) && triangles[3] > 50,
        "{name}: {triangles:?}"
    );
    let mut posture = Posture {
        stoop: 1.0,
        flight: f32::from(kind.can_fly()),
        ..Posture::default()
    };
    let placing = Placing {
        at: DVec3::ZERO,
        turn: Quat::IDENTITY,
        scale: kind.body.length,
    };
    Stride::default().step(
        kind,
        &placing,
        kind.gaits.fast_speed,
        0.1,
        |_| 0.0,
        &mut posture,
    );
    assert!(
        posed(kind, &posture).iter().all(|bone| bone.is_finite()),
        "{name}"
    );
}

#[test]
fn there_are_twenty_animals_over_every_body_plan_and_each_has_a_sound_model() {
    assert!(BUILT_IN.len() >= 20);
    let plans: HashSet<_> = BUILT_IN.iter().map(|kind| kind.about.plan as u8).collect();
    assert_eq!(plans.len(), 5);
    BUILT_IN.par_iter().for_each(|kind| {
        assert_sound(kind, &kind.id);
        let triangles = kind.model().levels.clone().map(|level| level.len() / 3);
        assert!(
            triangles[0] < 18_000 && triangles[3] < 1200,
            "{}: {triangles:?}",
            kind.id
        );
        assert!(
            !kind.about.notes.is_empty() && kind.foods().count() > 0,
            "{}",
            kind.id
        );
    });
}

#[test]
fn any_values_that_a_file_allows_give_a_sound_model() {
    (0..60).into_par_iter().for_each(|seed| {
        let mut animal = Animal::default();
        let fields = animal.tables().into_iter().flat_map(|table| table.fields);
        for (number, (field, slot)) in (0..).zip(fields) {
            let dice = Dice(seed).key(number);
            // Two in three are at a limit.
            let value =
                field.min + (field.max - field.min) * (dice.unit(0) * 3.0 - 1.0).clamp(0.0, 1.0);
            match slot {
                Slot::Number(number) => *number = value,
                Slot::Count(count) => *count = value as u32,
                Slot::Choice(choice) => choice.choose(dice.0 as usize % choice.options().len()),
                Slot::Colour(_) | Slot::Text(_) => {}
            }
        }
        assert_sound(&AnimalKind::new(animal), &format!("seed {seed}"));
    });
}

#[test]
fn every_field_of_a_body_changes_some_model() {
    const OF_THE_BODY: [&str; 9] = [
        "body", "neck", "head", "ears", "horns", "legs", "tail", "wings", "coat",
    ];

    let fingerprint = |kind: &AnimalKind| {
        let model = kind.model();
        let read_by_the_shader = [
            kind.coat.grain,
            kind.wings.clear,
            kind.body.length,
            kind.horns.bearers,
        ];
        let hash = Dice(0)
            .bytes(bytemuck::cast_slice(&model.vertices))
            .bytes(bytemuck::cast_slice(&model.marks));
        hash.bytes(bytemuck::cast_slice(&read_by_the_shader))
    };
    let mut paths = Vec::new();
    for table in Animal::default()
        .tables()
        .iter()
        .filter(|table| OF_THE_BODY.contains(&table.name))
    {
        paths.extend(
            table
                .fields
                .iter()
                .map(|(field, _)| (table.name, field.name)),
        );
    }
    let is_dead = |&(table_name, field_name): &(&str, &str)| {
        // Those whose own files give the field are likeliest to show it.
        let mut kinds = BUILT_IN.clone();
        let value_in = |mut animal: Animal| {
            let table = animal
                .tables()
                .into_iter()
                .find(|table| table.name == table_name)
                .unwrap();
            table
                .fields
                .iter()
                .find(|(field, _)| field.name == field_name)
                .unwrap()
                .1
                .value()
                .to_string()
        };
        kinds.sort_by_cached_key(|kind| {
            value_in(Animal::clone(kind)) == value_in(Animal::default())
        });
        kinds.iter().all(|kind| {
            let mut other = Animal::clone(kind);
            let table = other
                .tables()
                .into_iter()
                .find(|table| table.name == table_name)
                .unwrap();
            let (field, slot) = table
                .fields
                .into_iter()
                .find(|(field, _)| field.name == field_name)
                .unwrap();
            nudge(&field, slot);
            fingerprint(&AnimalKind::new(other)) == fingerprint(kind)
        })
    };
    let dead: Vec<_> = paths.into_par_iter().filter(is_dead).collect();
    assert!(dead.is_empty(), "{dead:?}");
}

#[test]
fn a_foot_that_is_down_stays_where_it_is_on_a_slope() {
    const DT: f32 = 1.0 / 120.0;
    let ground = |at: DVec3| 0.3 * at.x + 0.2 * at.z;

    for kind in BUILT_IN.iter().filter(|kind| !kind.rig.legs.is_empty()) {
        for speed in [kind.gaits.slow_speed, kind.gaits.fast_speed] {
            let mut placing = Placing {
                at: DVec3::ZERO,
                turn: Quat::IDENTITY,
                scale: kind.body.length,
            };
            let (mut stride, mut posture) = (Stride::default(), Posture::default());
            let mut planted = vec![None; kind.rig.legs.len()];
            let (mut footfalls, mut frames_down) = (0, 0);
            for frame in 0..600 {
                // It goes round a bend as it climbs.
                placing.turn = Quat::from_rotation_y(frame as f32 * DT * 0.3);
                placing.at += (placing.turn * Vec3::X * speed * stride.surge() * DT).as_dvec3();
                placing.at.y = ground(placing.at);
                stride.step(
                    kind,
                    &placing,
                    speed,
                    DT,
                    |at| (ground(at) - at.y) as f32,
                    &mut posture,
                );
                let bones = posed(kind, &posture);
                for ((leg, foot), last) in kind.rig.legs.iter().zip(posture.feet).zip(&mut planted)
                {
                    let drawn =
                        placing.to_world(bones[leg.foot_bone()].transform_point3(leg.joints[3]));
                    let sole = drawn - DVec3::Y * f64::from(leg.stance.y * placing.scale);
                    assert!(
                        sole.y > ground(sole) - 1e-3,
                        "{}: under the ground",
                        kind.id
                    );
                    let is_down = foot.w == 0.0 && sole.y < ground(sole) + 1e-3;
                    if let Some(before) = last.filter(|_| is_down) {
                        let slip = drawn.distance(before) / f64::from(placing.scale);
                        frames_down += 1;
                        assert!(slip < 0.01, "{} at {speed} m/s slips by {slip}", kind.id);
                    }
                    footfalls += u32::from(is_down && last.is_none());
                    *last = is_down.then_some(drawn);
                }
            }
            assert!(
                footfalls > 4 && frames_down > 20,
                "{} at {speed} m/s: {footfalls}, {frames_down}",
                kind.id
            );
        }
    }
}

#[test]
fn wings_beat_and_grazers_reach_the_ground() {
    for kind in BUILT_IN.iter().filter(|kind| kind.can_fly()) {
        let farthest = kind
            .model()
            .vertices
            .iter()
            .max_by(|one, other| one.position.z.total_cmp(&other.position.z))
            .unwrap();
        let mut posture = Posture {
            flight: 1.0,
            ..Posture::default()
        };
        let heights = [0; 12].map(|_| {
            fly(
                kind,
                0.0,
                1.0,
                1.0 / 12.0 / kind.gaits.wingbeats,
                &mut posture,
            );
            posed(kind, &posture)[usize::from(farthest.bones[0])]
                .transform_point3(farthest.position)
                .y
        });
        let stroke = heights.into_iter().fold(f32::MIN, f32::max)
            - heights.into_iter().fold(f32::MAX, f32::min);
        assert!(stroke > kind.wings.length * 0.6, "{}: {stroke}", kind.id);
    }
    let grazers = BUILT_IN
        .iter()
        .filter(|kind| kind.about.plan == Plan::Quadruped && kind.food.grazing > 0.0);
    for kind in grazers {
        let mouth = kind.rig.mouth_in(&Posture {
            stoop: 1.0,
            ..Posture::default()
        });
        assert!((-0.06..0.2).contains(&mouth.y), "{}: {}", kind.id, mouth.y);
    }
}

#[test]
fn the_reference_page_is_current_and_a_commented_copy_reads_back() {
    let page = include_str!("../../docs/animal-fields.md").replace("\r\n", "\n");
    assert!(
        page == file::reference(),
        "run: wildseed animal schema --markdown > docs/animal-fields.md"
    );
    for kind in BUILT_IN.iter() {
        let back = file::parse(&file::commented(kind), "copy").unwrap();
        assert_eq!(
            Animal {
                id: kind.id.clone(),
                ..back
            },
            ***kind
        );
    }
}

#[test]
fn a_modder_is_told_of_every_problem_and_a_bad_file_hides_no_other() {
    let sandbox = Sandbox::new();
    sandbox.ok("animal new red-fox mine.toml");
    assert_mentions(
        &sandbox.run("animal new red-fox mine.toml").err,
        &["already exists"],
    );
    assert_mentions(
        &sandbox.run("animal new fox other.toml").err,
        &["did you mean `red-fox`"],
    );
    sandbox.write(
        "animals/wolf.toml",
        sandbox.read("mine.toml").replace("\"Red fox\"", "\"Wolf\""),
    );
    sandbox.write(
        "animals/bad.toml",
        "name = \"Bad\"\nplan = \"snake\"\n[legs]\nlenght = 1\n[body]\ndepth = 9\n[climate]\nmin_rain = 900\nmax_rain = 100\n",
    );
    let checked = sandbox.run("animal check animals/wolf.toml animals/bad.toml");
    assert_eq!(checked.code, 1);
    assert_mentions(
        &checked.out,
        &[
            "wolf.toml: ok",
            "bad.toml:2: plan: \"snake\" is not allowed; expected one of \"quadruped\"",
            "bad.toml:4: legs.lenght: unknown field; did you mean `legs.length`?",
            "bad.toml:6: body.depth: 9 is not allowed; expected a number from 0.06 to 0.9",
            "bad.toml:8: climate.min_rain: 900 is above max_rain",
        ],
    );
    let listed = sandbox.run("animal list --json");
    assert_mentions(&listed.err, &["bad.toml:2"]);
    let listed: serde_json::Value = serde_json::from_str(&listed.out).unwrap();
    assert_eq!(listed.as_array().unwrap().len(), BUILT_IN.len() + 1);
    assert_eq!(listed[BUILT_IN.len()]["id"], "wolf");
    assert_eq!(listed[BUILT_IN.len()]["name"], "Wolf");
    assert_eq!(
        sandbox.json("animal schema")["properties"]["needs"]["properties"]["cover"]["maximum"],
        1
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sheet_shows_an_animal_in_its_own_colours_through_its_gaits() {
    let sandbox = Sandbox::new();
    sandbox.ok("animal sheet macaw.png scarlet-macaw --cell 96");
    let sheet = image::open(sandbox.path("macaw.png")).unwrap().into_rgb8();
    // Studies, two gaits and flight.
    assert_eq!(sheet.dimensions(), (6 * 96, 4 * 146));
    let mut pictures = HashSet::new();
    for (column, row) in (0..24).map(|cell| (cell % 6, cell / 6)) {
        let cell = image::imageops::crop_imm(&sheet, column * 96, row * 146, 96, 96).to_image();
        let red = cell
            .pixels()
            .filter(|pixel| u32::from(pixel[0]) > 2 * u32::from(pixel[1]))
            .count();
        assert!(red > 25, "row {row}, column {column}: {red}");
        pictures.insert(cell.into_raw());
    }
    assert!(pictures.len() > 20);
}
