//! Where one stroke of Sow would put its seeds, and how each would fare.

use super::Pattern;
use crate::botany::species::Species;
use crate::ecology::{Storey, on_spiral};
use crate::game::Game;
use crate::game::satchel::{Packet, SEEDS_A_PACKET};
use crate::game::stroke::Spot;
use crate::land::WORLD_M;
use glam::DVec2;

/// How far off seed can be cast.
const CAST_M: f64 = 14.0;
const DRIFT_SEEDS: u32 = 7;
const BROADCAST_SPACING_M: f64 = 11.0;
/// The most that one stroke sows.
const MOST_SEEDS: u32 = 120;

impl Game {
    /// The packet in hand, with its species.
    pub(super) fn held(&self) -> Result<(&Packet, usize), String> {
        let packet = self.journal.packet();
        let species = packet.and_then(|packet| self.world.wilds().find(&packet.species));
        Ok(packet
            .zip(species)
            .ok_or("No seed: gather some from a grown plant")?)
    }

    fn places_of_stroke(&self) -> Result<Vec<DVec2>, String> {
        let (packet, species) = self.held()?;
        let near = self.aim.ground.filter(|&(_, distance)| distance < CAST_M);
        let ahead = self.camera.heading();
        let pattern = self.journal.hands.pattern;
        // A row is laid out by looking along it.
        let is_long = matches!(pattern, Pattern::Row | Pattern::Avenue | Pattern::Broadcast);
        let is_in_reach =
            self.camera.at.y - f64::from(self.world.land().height(self.camera.ground())) < CAST_M;
        let row_start = (is_long && is_in_reach).then(|| self.camera.ground() + ahead * CAST_M);
        let origin = near
            .map(|(at, _)| at)
            .or(row_start)
            .ok_or("Look at the ground close by")?;
        let stature = packet.usual_genome().look().effects().height;
        let spacing_m = match pattern {
            Pattern::Broadcast => BROADCAST_SPACING_M,
            _ => spacing_m(&self.world.wilds().species[species], stature),
        };
        let count = seeds_of(pattern).min(packet.seeds);
        let places =
            (0..count).map(|number| origin + ahead.rotate(place_in(pattern, number)) * spacing_m);
        Ok(places
            .filter(|at| at.min_element() >= 0.0 && at.max_element() < WORLD_M)
            .collect())
    }

    /// A long row reaches past the patches that are otherwise kept.
    pub(in crate::game) fn keep_patches_under_stroke(&mut self) {
        let is_sowing = self.journal.hands.tool == super::Tool::Sow;
        let places = is_sowing.then(|| self.places_of_stroke().ok()).flatten();
        self.nearby.reach(&self.world, &places.unwrap_or_default());
    }

    /// What a click with Sow would do now.
    pub fn spots(&self) -> Result<Vec<Spot>, String> {
        let (packet, species) = self.held()?;
        let genome = packet.usual_genome();
        let spot = |at: DVec2| {
            let prospect =
                self.nearby
                    .patch_at(at)?
                    .prospect(self.world.wilds(), species, genome, at);
            Some(Spot { at, prospect })
        };
        Ok(self
            .places_of_stroke()?
            .into_iter()
            .filter_map(spot)
            .collect())
    }
}

fn seeds_of(pattern: Pattern) -> u32 {
    match pattern {
        Pattern::One => 1,
        Pattern::Row | Pattern::Avenue | Pattern::Broadcast => SEEDS_A_PACKET,
        Pattern::Drift => DRIFT_SEEDS,
        Pattern::Packet => MOST_SEEDS,
    }
}

/// At which each grown crown stands clear. `stature` is against the species'.
fn spacing_m(species: &Species, stature: f32) -> f64 {
    /// By storey: against the height, and the least and the most in metres.
    const SPACINGS: [[f32; 3]; 3] = [[0.75, 2.5, 17.0], [0.9, 1.2, 4.0], [1.5, 1.0, 1.6]];

    let [share, least_m, most_m] = SPACINGS[Storey::of(species) as usize];
    (species.about.height * stature * share)
        .clamp(least_m, most_m)
        .into()
}

/// In spacings from the cursor: ahead of the player, and to their right.
fn place_in(pattern: Pattern, number: u32) -> DVec2 {
    /// From the middle of an avenue to each row.
    const AVENUE_HALF_WIDTH: f64 = 0.85;
    /// A drift lies across the view.
    const DRIFT_SCALE: DVec2 = DVec2::new(0.35, 0.9);
    const PACKET_SCALE: f64 = 0.5;
    const BROADCAST_AHEAD: f64 = 2.0;

    match pattern {
        Pattern::One | Pattern::Row => DVec2::X * f64::from(number),
        Pattern::Avenue => {
            let side = if number.is_multiple_of(2) { -1.0 } else { 1.0 };
            DVec2::new(f64::from(number / 2) + 1.0, side * AVENUE_HALF_WIDTH)
        }
        Pattern::Drift => on_spiral(number) * DRIFT_SCALE,
        Pattern::Packet => on_spiral(number) * PACKET_SCALE,
        Pattern::Broadcast => on_spiral(number) + DVec2::X * BROADCAST_AHEAD,
    }
}
