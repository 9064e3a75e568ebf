//! Notices what has happened to the land in a decade: the turns of the climate, and great fires
//! and storms.

use super::chronicle::{Age, Event, Happening};
use super::flora::Flora;
use super::grid::{DEME_CELLS, DEMES, cell_of, middle_of};
use super::habitat::Weathered;
use super::history::Frame;
use super::summary::tree_line;
use crate::ecology::calamities::{self, Calamity, Cause};
use glam::DVec2;

/// A calamity within this of the player's sowings is told of. Of the rest, only a century's greatest.
const NEAR_HOME_M: f64 = 2500.0;
const CENTURY_YEARS: i32 = 100;

/// Of the years after `before`, up to that of `now`.
pub(super) fn events(
    flora: Flora,
    land: &Weathered,
    before: i32,
    now: &Frame,
    homes: &[DVec2],
) -> Vec<Event> {
    let mut events = Vec::new();
    for year in before + 1..=now.year {
        for (age, amount) in peaks(flora, year) {
            let at = match age {
                Age::Warm | Age::Cold => tree_line(flora, land, now).at,
                Age::Wet | Age::Dry => desert_edge(land),
            };
            let what = Happening::Age(age, amount);
            events.push(Event { year, at, what });
        }
    }

    let first_year = before.div_euclid(CENTURY_YEARS) * CENTURY_YEARS + 1;
    let century = calamities::during(
        flora.land,
        flora.ages,
        first_year..first_year + CENTURY_YEARS,
    );
    let greatest = century.iter().map(Calamity::hectares).fold(0.0, f32::max);
    let is_told = |calamity: &&Calamity| {
        let is_near = homes
            .iter()
            .any(|home| home.distance(calamity.middle) < NEAR_HOME_M);
        (before + 1..=now.year).contains(&calamity.year)
            && (is_near || calamity.hectares() == greatest)
    };
    events.extend(century.iter().filter(is_told).map(|calamity| {
        let hectares = calamity.hectares();
        Event {
            year: calamity.year,
            at: calamity.middle,
            what: match calamity.cause {
                Cause::Storm => Happening::Storm { hectares },
                Cause::Fire | Cause::Flood => Happening::Fire { hectares },
            },
        }
    }));
    events
}

/// The ages that are at their height in a year, and how far each is from the usual.
fn peaks(flora: Flora, year: i32) -> impl Iterator<Item = (Age, f32)> {
    let climates = [year - 1, year, year + 1].map(|year| flora.ages.climate(year));
    let warmth = climates.map(|climate| climate.warming_c);
    let rain = climates.map(|climate| libm::expf(climate.wetting) - 1.0);
    let peak = |[before, now, after]: [f32; 3], high: Age, low: Age| {
        let is_peak = now.abs() > before.abs() && now.abs() >= after.abs();
        is_peak.then_some((if now > 0.0 { high } else { low }, now.abs()))
    };
    [
        peak(warmth, Age::Warm, Age::Cold),
        peak(rain, Age::Wet, Age::Dry),
    ]
    .into_iter()
    .flatten()
}

/// Where desert usually gives way to grass, which is where a change of rain shows most.
fn desert_edge(land: &Weathered) -> DVec2 {
    const EDGE_MM: f32 = 260.0;

    let cells = (0..DEMES).flat_map(|deme| (0..DEME_CELLS).map(move |slot| (deme, slot)));
    let miss_mm = |&(deme, slot): &(usize, usize)| {
        let district = &land.country.districts[deme];
        let is_inland = district.land[slot] == 1.0;
        (
            !is_inland,
            (district.rain_mm[slot] - EDGE_MM).abs().to_bits(),
        )
    };
    let (deme, slot) = cells.min_by_key(miss_mm).expect("there are cells");
    middle_of(cell_of(deme, slot))
}
