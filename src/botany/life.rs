//! A plant in time: its size at an age, and its state in a month.

use super::species::{Form, Habit, Inflorescence, Species};
use crate::curve::{mix, smoothstep};
use libm::{expf, logf, powf};

/// Which individual of a species to grow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Individual {
    /// Years. Past the lifespan the plant is a snag, then a log.
    pub age: f32,
    /// 0 when open-grown, 1 in closed forest.
    pub crowding: f32,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Living,
    Snag,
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

// The Chapman-Richards growth curve, scaled to reach 1 at maturity.
const GROWTH_RATE: f32 = 2.2;
const GROWTH_LAG: f32 = 1.25;
/// The size of a plant that has just sprouted, against a full-grown one.
const SPROUT: f32 = 0.004;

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
            seed: 42,
        }
    }

    /// The height at `age` against the full-grown height.
    pub fn growth(&self, age: f32) -> f32 {
        let time = (age / self.full_grown()).clamp(0.0, 1.0);
        powf(
            (1.0 - expf(-GROWTH_RATE * time)) / (1.0 - expf(-GROWTH_RATE)),
            GROWTH_LAG,
        )
        .max(SPROUT)
    }

    /// The age at which [`Self::growth`] reaches `growth`.
    pub fn age_at(&self, growth: f32) -> f32 {
        let share = powf(growth.clamp(0.0, 1.0), 1.0 / GROWTH_LAG) * (1.0 - expf(-GROWTH_RATE));
        -logf(1.0 - share) / GROWTH_RATE * self.full_grown()
    }

    /// 0 until the plant is full-grown, and 1 at the end of its life.
    pub fn senescence(&self, age: f32) -> f32 {
        ((age - self.full_grown()) / (self.life.lifespan - self.full_grown()).max(1e-3))
            .clamp(0.0, 1.0)
    }

    pub fn stage(&self, age: f32) -> Stage {
        match age - self.life.lifespan {
            dead if dead <= 0.0 => Stage::Living,
            dead if dead <= self.life.snag_years => Stage::Snag,
            _ => Stage::Log,
        }
    }

    /// The month that shows the plant best: summer for a tree, and the height of flowering for the rest.
    pub fn portrait_month(&self) -> f32 {
        let is_tree = matches!(self.about.form, Form::Tree | Form::Conifer | Form::Palm);
        let flowering = (self.flower.month + self.flower.months / 2.0 - 1.0).rem_euclid(12.0) + 1.0;
        let shows_flowers =
            self.flower.kind != Inflorescence::None && self.phenology(flowering).leaves == 1.0;
        if shows_flowers && !is_tree {
            flowering
        } else {
            7.3
        }
    }

    /// Whether it lies on the water, where other water plants stand in it.
    pub fn floats(&self) -> bool {
        self.about.height < self.habitat.water_depth
    }

    /// Its state where the yearly mean is `temperature`. Warmer than the middle of its range, spring
    /// comes sooner and autumn later.
    pub fn phenology_at(&self, month: f32, temperature: f32) -> Phenology {
        let warmer =
            temperature - (self.habitat.min_temperature + self.habitat.max_temperature) / 2.0;
        let ahead = (warmer * 0.07).clamp(-0.5, 0.5)
            * libm::sinf(std::f32::consts::TAU * (month - 1.5) / 12.0);
        self.phenology((month + ahead - 1.0).rem_euclid(12.0) + 1.0)
    }

    /// `month` runs from 1 (the first of January) to 13.
    pub fn phenology(&self, month: f32) -> Phenology {
        let (out, fall) = (self.foliage.leaf_out, self.foliage.leaf_fall);
        let opened = smoothstep(out - 0.1, out + 0.6, month);
        let in_leaf = opened * smoothstep(fall, fall - 0.8, month);
        let fresh = opened.ceil() * smoothstep(out + 2.2, out + 0.6, month);
        let turned = smoothstep(fall - 2.3, fall - 0.9, month);
        let window = |start: f32, length: f32| {
            let since = (month - start).rem_euclid(12.0);
            let ramp = (length * 0.2).min(0.3);
            if length >= 12.0 {
                1.0
            } else {
                smoothstep(0.0, ramp, since) * smoothstep(length, length - ramp, since)
            }
        };
        let (leaves, fresh, autumn, stature) = match self.foliage.habit {
            Habit::Deciduous => (in_leaf, fresh, turned, 1.0),
            // Only the new shoots of an evergreen are pale.
            Habit::Evergreen => (1.0, fresh * opened * 0.3, 0.0, 1.0),
            Habit::DiesBack => (
                mix(0.6, 1.0, in_leaf),
                fresh,
                turned.max(1.0 - opened),
                mix(0.55, 1.0, in_leaf),
            ),
        };
        let (flower, fruit) = (&self.flower, &self.fruit);
        Phenology {
            leaves,
            fresh,
            autumn,
            flowers: window(flower.month, flower.months),
            fruit: window(fruit.month, fruit.months),
            stature,
        }
    }
}
