//! Saplings that a script sets out in front of its camera, and lets grow before it begins.

use super::fields::Fields;
use crate::ecology::{LAST_YEAR, Stock};
use crate::game::snapshot::Snapshot;
use crate::genetics::{Genome, notation};
use anyhow::{Context, Result};
use glam::DVec2;

/// The garden has so many places a side, and its first row is so many spacings off.
const PLACES_A_SIDE: usize = 11;
const FIRST_ROW: f64 = 2.0;
const DEFAULT_SPACING_M: f64 = 14.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Garden {
    /// Each a species' id with any alleles. They take the places in turn.
    plants: Vec<String>,
    spacing_m: f64,
    years: i32,
}

impl Garden {
    pub(super) fn read(mut fields: Fields) -> Result<Self> {
        let plants = fields.take("plants", "a list of texts", |value| {
            serde_json::from_value(value).ok()
        })?;
        let garden = Self {
            plants: plants.unwrap_or_default(),
            spacing_m: fields
                .number("spacing", 0.5..=30.0)?
                .unwrap_or(DEFAULT_SPACING_M),
            years: fields.number("years", 0.0..=500.0)?.unwrap_or(0.0) as i32,
        };
        fields.warn_of_unread();
        Ok(garden)
    }

    /// Nothing is cached from the world yet, so what is touched does not matter.
    pub fn plant(&self, snapshot: &mut Snapshot) -> Result<()> {
        if self.plants.is_empty() {
            return Ok(());
        }
        let Snapshot { world, camera, .. } = snapshot;
        let stock_of = |text: &String| {
            let (id, alleles) = text.split_once(':').unwrap_or((text, ""));
            let species = world
                .wilds()
                .find(id.trim())
                .with_context(|| format!("there is no built-in species called `{id}`"))?;
            let genome = Genome::with_alleles(notation::read_for(
                &world.wilds().species[species],
                alleles,
            )?);
            Ok(Stock {
                genome,
                is_sapling: true,
                ..species.into()
            })
        };
        let stocks: Vec<_> = self
            .plants
            .iter()
            .map(stock_of)
            .collect::<Result<_>>()
            .context("garden.plants")?;

        let half = (PLACES_A_SIDE - 1) as f64 / 2.0;
        let place = |row: f64, column: f64| {
            camera.ground()
                + camera
                    .heading()
                    .rotate(DVec2::new(FIRST_ROW + row, column - half))
                    * self.spacing_m
        };
        let _ = world.clear(
            place(half, half),
            (half + FIRST_ROW) * std::f64::consts::SQRT_2 * self.spacing_m,
        );
        for (number, stock) in (0..PLACES_A_SIDE * PLACES_A_SIDE).zip(stocks.iter().cycle()) {
            let _ = world.sow(
                *stock,
                place(
                    (number / PLACES_A_SIDE) as f64,
                    (number % PLACES_A_SIDE) as f64,
                ),
            );
        }
        let _ = world.grow_to((world.year() + self.years).min(LAST_YEAR));
        Ok(())
    }
}
