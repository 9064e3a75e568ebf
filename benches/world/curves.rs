//! The charts in `docs/ecology.md`.

use crate::chart::{Axis, Chart, Line, MAX_LINES};
use glam::DVec2;
use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::path::Path;
use wildseed::ecology::trial::{self, Area, follow};
use wildseed::ecology::{Tended, Wilds};
use wildseed::genetics::genes::Gene;

const LAST_YEAR: i32 = 300;
const YEARS_PER_SAMPLE: usize = 5;
const TIME_AXIS: Axis = Axis {
    title: "Years",
    ticks: &[0.0, 50.0, 100.0, 150.0, 200.0, 250.0, 300.0],
    is_logarithmic: false,
};
const BASAL_AREA_TITLE: &str = "Basal area, m² a hectare";

const THINNING_YEARS: RangeInclusive<i32> = 10..=120;
/// A stand's slope is fitted without its first samples, in which it is still young.
const YOUNG_STAND_SAMPLES: usize = 8;
/// Reineke's self-thinning rule: stems a hectare go as the mean diameter to this power.
const REINEKE_SLOPE: f32 = -1.605;
/// The line that shows the rule starts from so many stems a hectare at the reference diameter.
const REINEKE_STEMS: f32 = 1400.0;
const REINEKE_REFERENCE_CM: f32 = 25.0;
const REINEKE_END_CM: f32 = 80.0;

pub fn draw(wilds: &Wilds, forest: Area, folder: &Path) {
    let basal_areas_from = |start: Tended| {
        follow(wilds, start, sampled_years(), |tended| {
            forest.basal_areas(wilds, tended)
        })
    };
    let felled = basal_areas_from(forest.cleared(wilds));
    let wild = basal_areas_from(Tended::new(0));
    succession(wilds, &felled).save(&folder.join("succession.svg"));
    recovery(&felled, &wild).save(&folder.join("recovery.svg"));
    self_thinning(wilds, forest.at).save(&folder.join("thinning.svg"));
    adaptation(wilds, forest.at).save(&folder.join("adaptation.svg"));
}

fn sampled_years() -> impl Iterator<Item = i32> {
    (0..=LAST_YEAR).step_by(YEARS_PER_SAMPLE)
}

/// `values` has one for each of the sampled years.
fn line_over_time(label: &str, values: impl IntoIterator<Item = f32>) -> Line {
    let points = sampled_years()
        .zip(values)
        .map(|(year, value)| [year as f32, value]);
    Line {
        label: label.to_owned(),
        points: points.collect(),
    }
}

/// The species that peak highest after a felling. `felled` has basal areas by year and by species.
fn succession(wilds: &Wilds, felled: &[Vec<f32>]) -> Chart {
    let areas_of = |species: usize| felled.iter().map(move |areas| areas[species]);
    let mut by_peak: Vec<_> = (0..wilds.species.len()).collect();
    // The bits of floats that are not negative sort as the floats do.
    by_peak.sort_by_key(|&species| Reverse(areas_of(species).map(f32::to_bits).max()));
    let lines = by_peak[..MAX_LINES]
        .iter()
        .map(|&species| line_over_time(&wilds.species[species].about.name, areas_of(species)));
    Chart {
        x_axis: TIME_AXIS,
        y_axis: Axis {
            title: BASAL_AREA_TITLE,
            ticks: &[0.0, 5.0, 10.0, 15.0, 20.0, 25.0],
            is_logarithmic: false,
        },
        lines: lines.collect(),
    }
}

/// The basal area of all species together, after a felling and without one.
fn recovery(felled: &[Vec<f32>], wild: &[Vec<f32>]) -> Chart {
    let total = |label: &str, years: &[Vec<f32>]| {
        line_over_time(label, years.iter().map(|areas| areas.iter().sum::<f32>()))
    };
    Chart {
        x_axis: TIME_AXIS,
        y_axis: Axis {
            title: BASAL_AREA_TITLE,
            ticks: &[0.0, 10.0, 20.0, 30.0, 40.0, 50.0],
            is_logarithmic: false,
        },
        lines: vec![total("Felled in year 0", felled), total("Left wild", wild)],
    }
}

/// Two even-aged stands as they thin themselves, beside Reineke's rule.
fn self_thinning(wilds: &Wilds, at: DVec2) -> Chart {
    let stand = |id: &str| {
        let species = wilds.find(id).expect("a built-in");
        let years = THINNING_YEARS.step_by(YEARS_PER_SAMPLE);
        let points = trial::thinning(wilds, species, at, years);
        let slope = trial::power_law(&points[YOUNG_STAND_SAMPLES..]);
        Line {
            label: format!("{}, {slope:.2}", wilds.species[species].about.name),
            points,
        }
    };
    let on_reineke_line = |diameter_cm: f32| {
        let stems = REINEKE_STEMS * (diameter_cm / REINEKE_REFERENCE_CM).powf(REINEKE_SLOPE);
        [diameter_cm, stems]
    };
    let reineke = Line {
        label: format!("Reineke's slope, {REINEKE_SLOPE}"),
        points: vec![
            on_reineke_line(REINEKE_REFERENCE_CM),
            on_reineke_line(REINEKE_END_CM),
        ],
    };
    Chart {
        x_axis: Axis {
            title: "Mean diameter, cm",
            ticks: &[5.0, 10.0, 20.0, 40.0, 80.0],
            is_logarithmic: true,
        },
        y_axis: Axis {
            title: "Stems a hectare",
            ticks: &[50.0, 100.0, 200.0, 400.0, 800.0, 1600.0],
            is_logarithmic: true,
        },
        lines: vec![stand("european-beech"), stand("english-oak"), reineke],
    }
}

/// Selection for drought tolerance in birch, on a dry site and on a moist one.
fn adaptation(wilds: &Wilds, moist_site: DVec2) -> Chart {
    let birch = wilds.find("silver-birch").expect("a built-in");
    let lineage = |label: &str, at: DVec2| {
        let grove = trial::grove(wilds, birch, at);
        let means = follow(wilds, grove, sampled_years(), |tended| {
            trial::lineage_mean(tended, Gene::DroughtTolerance).0
        });
        line_over_time(label, means)
    };
    Chart {
        x_axis: TIME_AXIS,
        y_axis: Axis {
            title: "Mean gene for drought tolerance",
            ticks: &[-0.25, 0.0, 0.25, 0.5, 0.75],
            is_logarithmic: false,
        },
        lines: vec![
            lineage("Birch on a dry site", trial::dry_edge(wilds, birch)),
            lineage("Birch in moist forest", moist_site),
        ],
    }
}
