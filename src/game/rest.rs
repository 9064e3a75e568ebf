//! Resting, which lets time race by, and the report of what it did.

use super::Game;
use super::flight::Controls;
use super::lineages::Count;
use crate::ecology::{LAST_YEAR, Storey, patches_within};
use std::collections::BTreeMap;

/// Wild plants are counted this far around the player.
pub const AROUND_M: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Dawn,
    Season,
    Year,
    Decade,
    Century,
}

impl Span {
    pub const ALL: [Self; 5] = [
        Self::Dawn,
        Self::Season,
        Self::Year,
        Self::Decade,
        Self::Century,
    ];

    pub fn name(self) -> &'static str {
        ["Until dawn", "A season", "A year", "10 years", "100 years"][self as usize]
    }

    /// A long rest holds the sun and the season still, and leaves a restore point.
    pub fn is_long(self) -> bool {
        matches!(self, Self::Decade | Self::Century)
    }

    /// How long it takes to watch, if the workers keep up.
    fn seconds(self) -> f64 {
        [4.0, 4.0, 9.0, 10.0, 30.0][self as usize]
    }
}

pub struct Rest {
    pub span: Span,
    /// In years, with their fractions.
    from: f64,
    until: f64,
    years_a_second: f64,
    report: Report,
}

/// One lineage or wild species through a rest.
pub struct Series {
    pub name: String,
    /// The living in each year.
    pub counts: Vec<u32>,
    /// Of a lineage, as it was at the start and at the end.
    pub ends: Option<[Count; 2]>,
}

#[derive(Default)]
pub struct Report {
    pub is_long: bool,
    pub first_year: i32,
    pub years: usize,
    /// By the lineage's number.
    pub own: BTreeMap<usize, Series>,
    /// By species: the trees and shrubs around the player.
    pub wild: BTreeMap<usize, Series>,
}

impl Rest {
    /// The share that has passed.
    pub fn progress(&self, years: f64) -> f32 {
        ((years - self.from) / (self.until - self.from).max(1e-9)) as f32
    }
}

impl Series {
    pub fn first_and_last(&self) -> (u32, u32) {
        (
            self.counts.first().copied().unwrap_or(0),
            self.counts.last().copied().unwrap_or(0),
        )
    }
}

impl Game {
    pub fn begin_rest(&mut self, span: Span) {
        let years = [
            self.world.calendar().hours_to_dawn() / (24.0 * 12.0),
            0.25,
            1.0,
            10.0,
            100.0,
        ][span as usize];
        let (from, report) = (
            self.world.calendar().years,
            Report {
                is_long: span.is_long(),
                first_year: self.world.year(),
                ..Report::default()
            },
        );
        let until = from + years.min(f64::from(LAST_YEAR - self.world.calendar().year()));
        self.rest = Some(Rest {
            span,
            from,
            until,
            years_a_second: years / span.seconds(),
            report,
        });
        self.aim = Default::default();
        self.record_year();
    }

    /// A long rest runs on to the season in which it began.
    pub fn wake(&mut self) {
        if let Some(rest) = &mut self.rest {
            let passed = self.world.calendar().years - rest.from;
            rest.until = rest.until.min(
                rest.from
                    + if rest.span.is_long() {
                        passed.ceil()
                    } else {
                        passed
                    },
            );
        }
    }

    /// Takes the place of [`Self::step`] during a rest.
    pub(super) fn doze(&mut self, dt: f64) {
        let Some(&Rest {
            span,
            from,
            until,
            years_a_second,
            ..
        }) = self.rest.as_ref()
        else {
            return;
        };
        let before = self.world.calendar().years;
        let years = (years_a_second * dt)
            .min(until - self.world.calendar().years)
            .max(0.0);
        if span == Span::Dawn {
            self.world.pass_hours(dt, years * 24.0 * 12.0);
        } else {
            self.world.lapse(dt, years);
            if !span.is_long() {
                self.world.release_season();
            }
        }

        self.catch_up(years_a_second, dt);
        self.journal.deeds.rested_years += (self.world.calendar().years - before) as f32;
        if self.world.calendar().years >= until - 1e-9 {
            self.check_year();
            self.world.release_season();

            self.report = self
                .rest
                .take()
                .map(|rest| rest.report)
                .filter(|_| until - from > 0.99);
            // The player may be standing where a tree has grown.
            self.step_as_player(&Controls::default(), 0.02);
        }
    }

    /// Adds this year's counts to the report of the rest, if one is going on.
    pub(super) fn record_year(&mut self) {
        let Some(Rest { report, .. }) = &mut self.rest else {
            return;
        };
        let (wilds, at) = (self.world.wilds(), self.camera.ground());
        let begun = |name: String, ends| Series {
            name,
            counts: vec![0; report.years],
            ends,
        };
        for (number, lineage) in self.journal.lineages.iter().enumerate() {
            let Some(species) = wilds.find(&lineage.species) else {
                continue;
            };
            if lineage.count.living > 0 || report.own.contains_key(&number) {
                let series = report
                    .own
                    .entry(number)
                    .or_insert_with(|| begun(String::new(), Some([lineage.count; 2])));
                series.name = self.journal.title(&wilds.species[species], Some(number));
                series.counts.push(lineage.count.living);
                series.ends = series.ends.map(|[first, _]| [first, lineage.count]);
            }
        }
        report
            .wild
            .values_mut()
            .for_each(|series| series.counts.push(0));
        for patch in
            patches_within(at, AROUND_M).map(|index| self.world.tended().patch(wilds, index))
        {
            for plant in patch
                .plants()
                .filter(|plant| plant.generation == 0 && plant.at.distance(at) < AROUND_M)
            {
                let kind = &wilds.species[plant.species];
                if Storey::of(kind) != Storey::Ground {
                    let series = report
                        .wild
                        .entry(plant.species)
                        .or_insert_with(|| begun(kind.about.name.clone(), None));
                    series.counts.resize(report.years + 1, 0);
                    series.counts[report.years] += 1;
                }
            }
        }
        report.years += 1;
    }
}
