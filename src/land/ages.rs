//! How the climate turns over centuries: a pure function of the seed and the year.
//!
//! Warm and cold ages take turns, and so do wet and dry ones, each at a pace of its own.

use super::site::Site;
use crate::curve::{between, mix, ramp, smoothstep};
use crate::dice::Dice;

const AGES_DICE: u64 = 70;

/// No age is warmer or colder than the land's own climate by more than this.
pub const MOST_WARMING_C: f32 = 2.8;

/// A quantity that swings from one peak to the next, with the opposite sign each time.
struct Swing {
    key: u64,
    /// From one peak to the next, on average.
    years: i32,
    /// The least and the greatest size of a peak.
    size: [f32; 2],
}

const WARMTH: Swing = Swing {
    key: 0,
    years: 450,
    size: [1.7, MOST_WARMING_C],
};
const RAIN: Swing = Swing {
    key: 1,
    years: 330,
    size: [0.08, 0.24],
};
/// How far a peak is early or late, as a share of the years between two.
const PEAK_JITTER: f32 = 0.2;

/// How a year differs from the land's own climate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Climate {
    pub warming_c: f32,
    /// The logarithm of the rain against the usual, where rain is plenty.
    pub wetting: f32,
}

impl Climate {
    /// What falls where `usual_mm` is usual. Dry lands swing the most.
    #[inline]
    pub fn rain_mm(self, usual_mm: f32) -> f32 {
        const HUMID_TO_ARID_MM: [f32; 2] = [800.0, 150.0];
        const SWING_BY_ARIDITY: [f32; 2] = [1.0, 3.0];

        if self.wetting == 0.0 {
            return usual_mm;
        }
        let swing = between(SWING_BY_ARIDITY, ramp(HUMID_TO_ARID_MM, usual_mm));
        usual_mm * libm::expf(self.wetting * swing)
    }

    /// Such as "+1.2 °C, 90% of the usual rain".
    pub fn in_words(self) -> String {
        let rain = libm::expf(self.wetting) * 100.0;
        format!("{:+.1} °C, {rain:.0}% of the usual rain", self.warming_c)
    }

    #[inline]
    pub fn at(self, usual: &Site) -> Site {
        Site {
            temperature: usual.temperature + self.warming_c,
            rain_mm: self.rain_mm(usual.rain_mm),
            ..*usual
        }
    }
}

/// One world's climate through time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ages {
    dice: Dice,
    /// The year until which the climate is the land's own. A steady one has none.
    pub turning_since: Option<i32>,
}

impl Ages {
    pub fn new(land_dice: Dice, turning_since: Option<i32>) -> Self {
        Self {
            dice: land_dice.key(AGES_DICE),
            turning_since,
        }
    }

    /// Whether a year is from before a world had ages, or the great fires and storms that come with
    /// them. Only one that was begun in version 0.1 has such years.
    pub fn is_before_them(self, year: i32) -> bool {
        self.turning_since
            .is_some_and(|since| since > 0 && year <= since)
    }

    pub fn climate(self, year: i32) -> Climate {
        let Some(since) = self.turning_since.filter(|&since| since < year) else {
            return Climate::default();
        };
        // Every world warms first, and half of them dry first.
        let first_rain = 1.0f32.copysign(self.dice.signed(2));
        Climate {
            warming_c: WARMTH.after(year - since, self.dice),
            wetting: RAIN.after(year - since, self.dice) * first_rain,
        }
    }
}

impl Swing {
    /// It sets out from 0, and rises first.
    fn after(&self, years: i32, dice: Dice) -> f32 {
        let nearest = (years + self.years / 2) / self.years;
        let is_past_it = self.peak(nearest, dice).0 <= years;
        let last = nearest - i32::from(!is_past_it);
        let (from_year, from) = self.peak(last, dice);
        let (to_year, to) = self.peak(last + 1, dice);
        let span = (to_year - from_year) as f32;
        mix(from, to, smoothstep(0.0, span, (years - from_year) as f32))
    }

    /// When one comes, and its value.
    fn peak(&self, number: i32, dice: Dice) -> (i32, f32) {
        if number == 0 {
            return (0, 0.0);
        }
        let dice = dice.key(self.key).key(number as u64);
        let late = dice.signed(0) * PEAK_JITTER * self.years as f32;
        let size = between(self.size, dice.unit(1));
        let value = if number % 2 == 1 { size } else { -size };
        (number * self.years + late as i32, value)
    }
}
