//! EZ-Tree's random numbers, so that a seed grows the same tree here as there.

const HIGH_START: f64 = 987_654_321.0;
const LOW_START: f64 = 123_456_789.0;
const HIGH_MULTIPLIER: i32 = 36_969;
const LOW_MULTIPLIER: i32 = 18_000;

/// Marsaglia's pair of multiply-with-carry generators, on signed words as in JavaScript.
pub struct Random {
    high: i32,
    low: i32,
}

impl Random {
    pub fn new(seed: f64) -> Self {
        let wrapped = |number: f64| number as i64 as i32;
        Self {
            high: wrapped(HIGH_START - seed),
            low: wrapped(LOW_START + seed),
        }
    }

    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        let step = |word: i32, factor: i32| {
            (word & 0xffff)
                .wrapping_mul(factor)
                .wrapping_add(word >> 16)
        };
        self.high = step(self.high, HIGH_MULTIPLIER);
        self.low = step(self.low, LOW_MULTIPLIER);
        let bits = ((self.high as u32) << 16) | (self.low as u32 & 0xffff);
        bits as f32 / u32::MAX as f32
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.unit() * 2.0 - 1.0
    }

    pub fn shuffle(&mut self, items: &mut [u32]) {
        for last in (1..items.len()).rev() {
            let other = (self.unit() * (last + 1) as f32) as usize;
            items.swap(last, other.min(last));
        }
    }
}
