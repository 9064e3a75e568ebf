//! Finds the ground around a village on which a request could be met.

use super::request::Plot;
use crate::dice::Dice;
use crate::ecology::on_spiral;
use crate::land::field::Crop;
use crate::land::village::Village;
use crate::world::World;
use glam::DVec2;

/// Places are tried on a spiral of so many, this far apart.
const PLACES: u32 = 900;
const SPACING_M: f64 = 8.5;

impl Plot {
    /// Some places that are spread evenly over it, from the middle out.
    pub fn samples(self, count: u32) -> impl Iterator<Item = DVec2> + Clone {
        let spacing_m = self.radius_m() / f64::from(count).sqrt();
        (0..count).map(move |number| self.middle() + on_spiral(number) * spacing_m)
    }
}

pub struct Outskirts<'a> {
    pub world: &'a World,
    pub village: &'a Village,
    /// Those of its other requests.
    pub taken: Vec<Plot>,
    pub dice: Dice,
}

impl Outskirts<'_> {
    /// Roughly the nearest first. Each is clear of what is built, and of the other requests.
    pub fn all(&self, radius_m: f32) -> impl Iterator<Item = Plot> {
        /// So many of the places are left until last, so that requests do not all fall on one.
        const SKIPPED: f32 = 0.6;
        const SAMPLES: u32 = 24;

        let land = self.world.land();
        let is_skipped = |number: &u32| self.dice.unit((*number).into()) < SKIPPED;
        let drawn = (0..PLACES)
            .filter(move |number| !is_skipped(number))
            .chain((0..PLACES).filter(is_skipped));
        let plots = drawn.map(move |number| {
            Plot::new(
                self.village.middle + on_spiral(number) * SPACING_M,
                radius_m,
            )
        });
        plots.filter(move |plot| {
            let is_apart = |other: &Plot| {
                other.middle().distance(plot.middle()) > other.radius_m() + plot.radius_m()
            };
            let is_unbuilt = |at: DVec2| {
                let settlement = land.settlement(at);
                !settlement.is_worked()
                    && settlement.crop != Some(Crop::Orchard)
                    && land.severity(at) == 0.0
            };
            self.taken.iter().all(is_apart)
                && plot.middle().distance(self.village.middle)
                    > plot.radius_m() + Village::GREEN_RADIUS_M
                && plot.samples(SAMPLES).all(is_unbuilt)
        })
    }

    /// Those that no wood shades.
    fn unshaded(&self, radius_m: f32) -> impl Iterator<Item = Plot> {
        const MOST_COVER: f32 = 0.2;
        const SAMPLES: u32 = 5;

        let world = self.world;
        let is_open = move |at: DVec2| {
            world
                .wilds()
                .canopy(at, &world.land().site(at), world.year())
                .cover
                < MOST_COVER
        };
        self.all(radius_m)
            .filter(move |plot| plot.samples(SAMPLES).all(is_open))
    }

    /// Those that are dry too.
    pub fn fields(&self, radius_m: f32) -> impl Iterator<Item = Plot> {
        const LEAST_ABOVE_WATER_M: f32 = 1.0;
        const SAMPLES: u32 = 12;

        let is_dry = |at: DVec2| self.world.land().spot(at).depth < -LEAST_ABOVE_WATER_M;
        self.unshaded(radius_m)
            .filter(move |plot| plot.samples(SAMPLES).all(is_dry))
    }

    /// Those whose middles lie on the bank of fresh water.
    pub fn banks(&self, radius_m: f32) -> impl Iterator<Item = Plot> {
        const BANK_DEPTH_M: std::ops::Range<f32> = -1.3..-0.3;
        const SAMPLES: u32 = 16;

        let land = self.world.land();
        self.unshaded(radius_m).filter(move |plot| {
            let spot = land.spot(plot.middle());
            BANK_DEPTH_M.contains(&spot.depth)
                && !spot.is_salt()
                && plot.samples(SAMPLES).any(|at| land.spot(at).depth > 0.0)
        })
    }
}
