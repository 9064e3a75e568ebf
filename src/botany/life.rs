//! A plant in time: its size at an age, and its state in a month.

use super::species::{Foliage, Form, Habit, Inflorescence, Species};
use crate::curve::{mix, smoothstep};
use libm::{expf, logf, powf, sinf};
use std::f32::consts::TAU;

// The Chapman-Richards growth curve, scaled to reach 1 at maturity.
const GROWTH_RATE: f32 = 2.2;
const GROWTH_LAG: f32 = 1.25;
/// The size of a plant that has just sprouted, against a full-grown one.
const SPROUT_GROWTH: f32 = 0.004;
/// Keeps senescence defined for a plant that dies as soon as it is full-grown.
const MIN_ADULT_YEARS: f32 = 1e-3;
/// The individual that stands for a species.
const PRIME_SEED: u64 = 42;
const MONTHS_PER_YEAR: f32 = 12.0;

/// Which individual of a species to grow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Individual {
    /// Years. Past the lifespan the plant is a snag, then a log.
    pub age: f32,
    /// 0 when open-grown, 1 in closed forest.
    pub crowding: f32,
    pub seed: u64,
}

impl Individual {
    /// Another of the same age and crowding, by the step to its seed.
    #[must_use]
    pub fn varied(self, step: u64) -> Self {
        Self {
            seed: self.seed.wrapping_add(step),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Living,
    /// Dead, but standing.
    Snag,
    /// Dead and fallen.
    Log,
}

/// What a species shows in one month, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Phenology {
    /// The share of leaves that are out.
    pub leaves: f32,
    /// How far they have their spring colour.
    pub fresh: f32,
    /// How far they have their autumn colour.
    pub autumn: f32,
    pub flowers: f32,
    pub fruit: f32,
    /// Below 1 for a plant that has died back.
    pub stature: f32,
}

impl Species {
    /// The age at which the plant is full-grown.
    pub fn full_grown(&self) -> f32 {
        self.life.mature_age.min(self.life.lifespan)
    }

    /// The open-grown plant in its prime, which stands for the species.
    pub fn prime(&self) -> Individual {
        Individual {
            age: self.full_grown(),
            crowding: 0.0,
            seed: PRIME_SEED,
        }
    }

    /// The plant that is shown first: the one that has been shaped by hand, if any has.
    pub fn featured(&self) -> Individual {
        let shaping = &self.shaping;
        if shaping.is_empty() {
            return self.prime();
        }
        Individual {
            age: if shaping.age > 0.0 {
                shaping.age
            } else {
                self.full_grown()
            },
            crowding: shaping.crowding,
            seed: shaping.seed.into(),
        }
    }

    /// The height at `age` against the full-grown height.
    pub fn growth(&self, age: f32) -> f32 {
        let time = (age / self.full_grown()).clamp(0.0, 1.0);
        let saturation = (1.0 - expf(-GROWTH_RATE * time)) / (1.0 - expf(-GROWTH_RATE));
        powf(saturation, GROWTH_LAG).max(SPROUT_GROWTH)
    }

    /// The age at which [`Self::growth`] reaches `growth`.
    pub fn age_at(&self, growth: f32) -> f32 {
        let saturation = powf(growth.clamp(0.0, 1.0), 1.0 / GROWTH_LAG);
        let time = -logf(1.0 - saturation * (1.0 - expf(-GROWTH_RATE))) / GROWTH_RATE;
        time * self.full_grown()
    }

    /// 0 until the plant is full-grown, and 1 at the end of its life.
    pub fn senescence(&self, age: f32) -> f32 {
        let adult_years = (self.life.lifespan - self.full_grown()).max(MIN_ADULT_YEARS);
        ((age - self.full_grown()) / adult_years).clamp(0.0, 1.0)
    }

    pub fn stage(&self, age: f32) -> Stage {
        let years_dead = age - self.life.lifespan;
        if years_dead <= 0.0 {
            Stage::Living
        } else if years_dead <= self.life.snag_years {
            Stage::Snag
        } else {
            Stage::Log
        }
    }

    /// The month that shows the plant best: summer for a tree, and the height of flowering for the
    /// rest.
    pub fn portrait_month(&self) -> f32 {
        const SUMMER_MONTH: f32 = 7.3;
        const FULL_LEAF: f32 = 0.9;
        const TURNING: f32 = 0.3;

        let is_tree = matches!(self.about.form, Form::Tree | Form::Conifer | Form::Palm);
        let flowering = self.flowering_month();
        let then = self.phenology(flowering);
        let flowers_in_full_leaf = self.flower.kind != Inflorescence::None
            && then.leaves > FULL_LEAF
            && then.autumn < TURNING;
        if matches!(self.about.form, Form::Fungus | Form::WoodFungus) {
            self.fruiting_month()
        } else if flowers_in_full_leaf && !is_tree {
            flowering
        } else {
            SUMMER_MONTH
        }
    }

    /// The middle of its time in flower.
    pub fn flowering_month(&self) -> f32 {
        wrapped_month(self.flower.month + self.flower.months / 2.0)
    }

    /// The middle of its time in fruit.
    pub fn fruiting_month(&self) -> f32 {
        wrapped_month(self.fruit.month + self.fruit.months / 2.0)
    }

    /// Whether it lies on the water, where other water plants stand in it.
    pub fn floats(&self) -> bool {
        self.about.height < self.habitat.water_depth
    }

    /// Its state at an altitude, where the yearly mean at sea level is `temperature`. Warmer than
    /// the middle of its range, spring comes sooner and autumn later.
    pub fn phenology_at(&self, month: f32, temperature: f32, altitude_m: f32) -> Phenology {
        const SHIFT_MONTHS_PER_DEGREE: f32 = 0.07;
        const MAX_SHIFT_MONTHS: f32 = 0.5;

        let mid_range = (self.habitat.min_temperature + self.habitat.max_temperature) / 2.0;
        let earlier_months = ((temperature - mid_range) * SHIFT_MONTHS_PER_DEGREE)
            .clamp(-MAX_SHIFT_MONTHS, MAX_SHIFT_MONTHS);
        self.phenology(with_spring_earlier(
            month_at_altitude(month, altitude_m),
            earlier_months,
        ))
    }

    /// `month` runs from 1 (the first of January) to 13.
    pub fn phenology(&self, month: f32) -> Phenology {
        /// Only the new shoots of an evergreen are pale.
        const EVERGREEN_NEW_SHOOTS: f32 = 0.3;
        /// What a plant that has died back keeps of its leaves and of its height.
        const WITHERED_LEAVES: f32 = 0.6;
        const WITHERED_STATURE: f32 = 0.55;

        let year = LeafYear::at(&self.foliage, month);
        let deciduous = Phenology {
            leaves: year.in_leaf,
            fresh: year.fresh,
            autumn: year.turned,
            flowers: share_in_season(month, self.flower.month, self.flower.months),
            fruit: share_in_season(month, self.fruit.month, self.fruit.months),
            stature: 1.0,
        };
        match self.foliage.habit {
            Habit::Deciduous => deciduous,
            Habit::Evergreen => Phenology {
                leaves: 1.0,
                fresh: year.fresh * year.opened * EVERGREEN_NEW_SHOOTS,
                autumn: 0.0,
                ..deciduous
            },
            Habit::DiesBack => Phenology {
                leaves: mix(WITHERED_LEAVES, 1.0, year.in_leaf),
                // Last year's leaves stay withered until the new ones open.
                autumn: year.turned.max(1.0 - year.opened),
                stature: mix(WITHERED_STATURE, 1.0, year.in_leaf),
                ..deciduous
            },
        }
    }
}

/// The month in which the lowland looks as an altitude does now. Spring climbs a mountain, and
/// autumn comes down it, at about three weeks to the kilometre (Hopkins's bioclimatic law).
pub fn month_at_altitude(month: f32, altitude_m: f32) -> f32 {
    const MONTHS_PER_M: f32 = 0.0007;
    const HIGHEST_M: f32 = 1800.0;

    with_spring_earlier(month, -altitude_m.clamp(0.0, HIGHEST_M) * MONTHS_PER_M)
}

/// What `month` stands for where spring is so many months early, and autumn as many late.
fn with_spring_earlier(month: f32, months: f32) -> f32 {
    /// The calendar is not shifted in this month, nor half a year later.
    const MIDWINTER_MONTH: f32 = 1.5;

    wrapped_month(month + months * sinf(TAU * (month - MIDWINTER_MONTH) / MONTHS_PER_YEAR))
}

/// How far this year's leaves have come, each from 0 to 1.
struct LeafYear {
    opened: f32,
    /// Opened, and not yet fallen.
    in_leaf: f32,
    /// In their spring colour.
    fresh: f32,
    /// In their autumn colour.
    turned: f32,
}

impl LeafYear {
    fn at(foliage: &Foliage, month: f32) -> Self {
        // Before and after the month of leaf-out.
        const BUDBURST_MONTHS_BEFORE: f32 = 0.1;
        const OPEN_MONTHS_AFTER: f32 = 0.6;
        const DARKENED_MONTHS_AFTER: f32 = 2.2;
        // Before the month in which the last leaf has fallen.
        const TURNING_MONTHS_BEFORE: f32 = 2.3;
        const TURNED_MONTHS_BEFORE: f32 = 0.9;
        const FALLING_MONTHS_BEFORE: f32 = 0.8;

        let budburst = foliage.leaf_out - BUDBURST_MONTHS_BEFORE;
        let open = foliage.leaf_out + OPEN_MONTHS_AFTER;
        let darkened = foliage.leaf_out + DARKENED_MONTHS_AFTER;
        let bare = foliage.leaf_fall;
        let turning = bare - TURNING_MONTHS_BEFORE;
        let turned = bare - TURNED_MONTHS_BEFORE;
        let falling = bare - FALLING_MONTHS_BEFORE;

        let opened = smoothstep(budburst, open, month);
        Self {
            opened,
            in_leaf: opened * smoothstep(bare, falling, month),
            // Wholly fresh from the first leaf on.
            fresh: opened.ceil() * smoothstep(darkened, open, month),
            turned: smoothstep(turning, turned, month),
        }
    }
}

/// The share of flowers or fruit that is out, in a season of so many `months` from `start`.
fn share_in_season(month: f32, start: f32, months: f32) -> f32 {
    /// They come and go over this share of the season, but no longer than so many months.
    const RAMP_SHARE: f32 = 0.2;
    const MAX_RAMP_MONTHS: f32 = 0.3;

    if months >= MONTHS_PER_YEAR {
        return 1.0;
    }
    let since = (month - start).rem_euclid(MONTHS_PER_YEAR);
    let ramp = (months * RAMP_SHARE).min(MAX_RAMP_MONTHS);
    smoothstep(0.0, ramp, since) * smoothstep(months, months - ramp, since)
}

/// The same time of year, from 1 up to 13.
fn wrapped_month(month: f32) -> f32 {
    (month - 1.0).rem_euclid(MONTHS_PER_YEAR) + 1.0
}
