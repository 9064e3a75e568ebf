//! The charts in `docs/ecology.md`, as SVG.

use glam::DVec2;
use std::fmt::Write;
use std::path::Path;
use wildseed::ecology::genes::Gene;
use wildseed::ecology::trial::{self, Area, follow};
use wildseed::ecology::{Tended, Wilds};

const INKS: [&str; 6] = [
    "#3e6836", "#b5651d", "#2f6690", "#8a3b7a", "#8d8a2a", "#5f5a50",
];

/// An axis: its title, its marks from least to most, and whether it is logarithmic.
type Axis<'a> = (&'a str, &'a [f32], bool);

fn chart(path: &Path, x: Axis, y: Axis, lines: &[(String, Vec<[f32; 2]>)]) {
    let share = |(_, marks, is_log): Axis, value: f32| {
        let [low, high, value] = [marks[0], marks[marks.len() - 1], value]
            .map(|value| if is_log { value.ln() } else { value });
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    };
    let (across, down) = (
        |value| 60.0 + 440.0 * share(x, value),
        |value| 270.0 - 240.0 * share(y, value),
    );
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 320" font-family="serif" font-size="14"><rect width="700" height="320" fill="#f0eadb"/>"##,
    );
    let mut add = |part: String| writeln!(svg, "{part}").expect("a string takes any text");
    for &mark in x.1 {
        add(format!(
            r##"<path d="M{0:.0} 30V270" stroke="#ddd3bb"/><text x="{0:.0}" y="288" text-anchor="middle">{mark}</text>"##,
            across(mark)
        ));
    }
    for &mark in y.1 {
        add(format!(
            r##"<path d="M60 {0:.0}H500" stroke="#ddd3bb"/><text x="54" y="{0:.0}" dy="4" text-anchor="end">{mark}</text>"##,
            down(mark)
        ));
    }
    add(format!(
        r#"<text x="280" y="310" text-anchor="middle">{}</text><text x="20" y="18">{}</text>"#,
        x.0, y.0
    ));
    for (row, ((name, points), ink)) in lines.iter().zip(INKS).enumerate() {
        let points: Vec<_> = points
            .iter()
            .map(|point| format!("{:.0},{:.0}", across(point[0]), down(point[1])))
            .collect();
        add(format!(
            r#"<polyline points="{}" fill="none" stroke="{ink}" stroke-width="2"/>"#,
            points.join(" ")
        ));
        add(format!(
            r#"<text x="512" y="{}" fill="{ink}">{name}</text>"#,
            44 + row * 22
        ));
    }
    std::fs::write(path, svg + "</svg>\n").expect("the folder can be written");
}

pub fn draw(wilds: &Wilds, forest: Area, folder: &Path) {
    let years = || (0..=300).step_by(5);
    let over_time = |values: &mut dyn Iterator<Item = f32>| {
        years()
            .zip(values)
            .map(|(year, value)| [year as f32, value])
            .collect::<Vec<_>>()
    };
    let time: Axis = (
        "Years",
        &[0.0, 50.0, 100.0, 150.0, 200.0, 250.0, 300.0],
        false,
    );
    let name = |species: usize| wilds.species[species].about.name.clone();
    let [felled, wild] = [forest.cleared(wilds), Tended::new(0)].map(|start| {
        follow(wilds, start, years(), |tended| {
            forest.basal_areas(wilds, tended)
        })
    });

    let mut species: Vec<_> = (0..wilds.species.len()).collect();
    species.sort_by_key(|&species| {
        std::cmp::Reverse(felled.iter().map(|areas| areas[species].to_bits()).max())
    });
    let lines: Vec<_> = species[..6]
        .iter()
        .map(|&species| {
            (
                name(species),
                over_time(&mut felled.iter().map(|areas| areas[species])),
            )
        })
        .collect();
    chart(
        &folder.join("succession.svg"),
        time,
        (
            "Basal area, m² a hectare",
            &[0.0, 5.0, 10.0, 15.0, 20.0, 25.0],
            false,
        ),
        &lines,
    );

    let total = |name: &str, areas: &[Vec<f32>]| {
        (
            name.to_owned(),
            over_time(&mut areas.iter().map(|areas| areas.iter().sum())),
        )
    };
    let lines = [
        total("Felled in year 0", &felled),
        total("Left wild", &wild),
    ];
    chart(
        &folder.join("recovery.svg"),
        time,
        (
            "Basal area, m² a hectare",
            &[0.0, 10.0, 20.0, 30.0, 40.0, 50.0],
            false,
        ),
        &lines,
    );

    let stand = |id: &str| {
        let species = wilds.find(id).expect("a built-in");
        let points = trial::thinning(wilds, species, forest.at, (10..=120).step_by(5));
        (
            format!("{}, {:.2}", name(species), trial::power_law(&points[8..])),
            points,
        )
    };
    let reineke = (
        "Reineke's slope, -1.605".to_owned(),
        [25.0f32, 80.0]
            .map(|cm| [cm, 1400.0 * (cm / 25.0).powf(-1.605)])
            .to_vec(),
    );
    let (diameter, stems) = (
        [5.0, 10.0, 20.0, 40.0, 80.0],
        [50.0, 100.0, 200.0, 400.0, 800.0, 1600.0],
    );
    chart(
        &folder.join("thinning.svg"),
        ("Mean diameter, cm", &diameter, true),
        ("Stems a hectare", &stems, true),
        &[stand("european-beech"), stand("english-oak"), reineke],
    );

    let birch = wilds.find("silver-birch").expect("a built-in");
    let lineage = |name: &str, at: DVec2| {
        let means = follow(wilds, trial::grove(wilds, birch, at), years(), |tended| {
            trial::lineage_mean(tended, Gene::DroughtTolerance).0
        });
        (name.to_owned(), over_time(&mut means.into_iter()))
    };
    let lines = [
        lineage("Birch on a dry site", trial::dry_edge(wilds, birch)),
        lineage("Birch in moist forest", forest.at),
    ];
    chart(
        &folder.join("adaptation.svg"),
        time,
        (
            "Mean gene for drought tolerance",
            &[-0.25, 0.0, 0.25, 0.5, 0.75],
            false,
        ),
        &lines,
    );
}
