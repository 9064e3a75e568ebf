//! The nearest level of detail, and close-ups.

use crate::botany::random_species;
use crate::support::{BUILT_IN, Sandbox, assert_mentions, kind};
use glam::Vec3;
use std::sync::Arc;
use wildseed::botany::life::Individual;
use wildseed::botany::mesh::{
    CloseUp, Focus, LEVELS, Model, NearModel, Part, Vertex, nearest_triangles,
};
use wildseed::botany::paint::{self, Region, SHEET};
use wildseed::botany::picture::Picture;
use wildseed::botany::species::Species;

fn position(vertex: &Vertex) -> Vec3 {
    vertex.position.into()
}

#[test]
fn any_legal_species_has_a_sound_nearest_level() {
    for case in 0..60 {
        let species = random_species(case);
        let near = NearModel::grow(
            &species,
            Individual {
                seed: case,
                ..species.prime()
            },
        );
        assert!(
            near.vertices.len() < 700_000,
            "case {case}: {}",
            near.vertices.len()
        );
        assert!(
            near.vertices
                .iter()
                .all(|vertex| position(vertex).is_finite()),
            "case {case}"
        );
        assert!(
            near.indices
                .iter()
                .all(|&index| (index as usize) < near.vertices.len()),
            "case {case}"
        );
        assert!(!near.placements.is_empty(), "case {case}");
        for placement in &near.placements {
            assert!(
                placement.placing.is_finite() && placement.radius.is_finite(),
                "case {case}"
            );
            for piece in placement.pieces {
                let indices = &near.pieces[usize::from(piece)].indices;
                assert!(indices.end as usize <= near.indices.len(), "case {case}");
            }
        }
    }
}

#[test]
fn the_nearest_level_has_the_outline_of_the_finest() {
    for id in [
        "hazel",
        "common-poppy",
        "male-fern",
        "common-juniper",
        "lupine",
    ] {
        let species = kind(id);
        let model = Model::grow(&species, species.prime());
        let now = species.phenology(species.portrait_month());
        let near = nearest_triangles(&species, species.prime(), &model, now);
        assert!(near.len() > model.shown(0, now).count() * 2, "{id}");
        let corners = near.as_flattened().iter().map(position);
        let (low, high) = corners.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), at| {
            (low.min(at), high.max(at))
        });
        let size = (model.high - model.low).max_element();
        assert!(
            low.abs_diff_eq(model.low, size * 0.1),
            "{id}: {low} and {}",
            model.low
        );
        assert!(
            high.abs_diff_eq(model.high, size * 0.1),
            "{id}: {high} and {}",
            model.high
        );
    }
}

#[test]
fn every_part_of_every_species_can_be_looked_at() {
    let mut missing = Vec::new();
    for species in BUILT_IN.kinds() {
        let model = Model::grow(&species, species.prime());
        let is_on_it = |focus: Focus| {
            focus
                .middle
                .clamp(model.low, model.high)
                .distance(focus.middle)
                < focus.radius
        };
        for part in CloseUp::ALL.into_iter().filter(|part| part.suits(&species)) {
            if !part.find(&species, species.prime()).is_some_and(is_on_it) {
                missing.push(format!("the {} of {}", part.name(), species.id));
            }
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_close_up_is_filled_by_its_part() {
    let sandbox = Sandbox::new();
    let red_share = |flags: &str| {
        sandbox.ok(&format!(
            "plant shot common-poppy out.png --size 96x96 {flags}"
        ));
        let picture = image::open(sandbox.path("out.png")).unwrap().into_rgb8();
        let is_red = |pixel: &&image::Rgb<u8>| pixel[0] > 100 && pixel[0] / 2 > pixel[1];
        picture.pixels().filter(is_red).count() as f32 / (96 * 96) as f32
    };
    let whole = red_share("");
    let close = red_share("--close flower");
    assert!(close > 0.12 && close > whole * 2.0, "{close} and {whole}");

    let refusal = sandbox.run("plant shot male-fern out.png --close flower");
    assert_eq!(refusal.code, 1);
    assert_mentions(&refusal.err, &["male-fern", "no flower"]);
}

#[test]
fn in_winter_every_spray_hangs_from_wood() {
    let birch = kind("silver-birch");
    let model = Model::grow(&birch, birch.prime());
    for level in 0..LEVELS {
        let triangles: Vec<_> = model.shown(level, birch.phenology(1.5)).collect();
        let of_part = |part| {
            triangles
                .as_flattened()
                .iter()
                .filter(move |vertex| vertex.is(part))
                .map(position)
        };
        let wood: Vec<Vec3> = of_part(Part::Bark).collect();
        let gap = |at: Vec3| {
            wood.iter()
                .map(|other| other.distance(at))
                .fold(f32::MAX, f32::min)
        };
        let cards: Vec<_> = triangles
            .iter()
            .filter(|corners| corners[0].is(Part::Spray))
            .step_by(17)
            .collect();
        assert!(cards.len() > 20, "level {level}");
        for card in cards {
            let corners = card.each_ref().map(position);
            let side = corners[0]
                .distance(corners[1])
                .max(corners[0].distance(corners[2]));
            let nearest = corners.map(gap).into_iter().fold(f32::MAX, f32::min);
            assert!(
                nearest < side.max(birch.foliage.spray),
                "level {level}: {nearest} m"
            );
        }
    }
}

/// A red disc, whose clear surroundings are green.
#[test]
fn a_leaf_picture_stays_sharp_and_has_a_clean_rim() {
    const SIDE: u32 = 700;
    const STRIPE_PX: u32 = 8;
    let pixels = image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let is_inside = (x as f32 - 350.0).hypot(y as f32 - 350.0) < 300.0;
        let red = if (x / STRIPE_PX).is_multiple_of(2) {
            250
        } else {
            120
        };
        image::Rgba(if is_inside {
            [red, 0, 0, 255]
        } else {
            [0, 255, 0, 0]
        })
    });
    let mut png = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut species = Species::clone(&kind("hazel"));
    species.pictures.leaf = Some(Arc::new(Picture::from_png(png.into_inner()).unwrap()));

    let sheet = &paint::skin(&species).sheet[0];
    let row = |y: f32| {
        (0..500).map(move |x| {
            let uv = Region::BLADE.uv(x as f32 / 500.0, y);
            sheet[(uv.y * SHEET[1] as f32) as usize * SHEET[0] as usize
                + (uv.x * SHEET[0] as f32) as usize]
        })
    };
    let mut shown = (0..500)
        .flat_map(|y| row(y as f32 / 500.0))
        .filter(|texel| texel[3] > 60);
    assert!(shown.all(|texel| texel[1] < 8));
    let reds: Vec<u8> = row(0.5)
        .filter(|texel| texel[3] == 255)
        .map(|texel| texel[0])
        .collect();
    let crisp = reds
        .iter()
        .filter(|&&red| !(135..=235).contains(&red))
        .count();
    assert!(crisp * 2 > reds.len(), "{crisp} of {}", reds.len());
}
