//! Pruning and bending. The first of either makes the individual on show a plant of its own, which
//! is saved apart from its species.

use super::stems::Grip;
use crate::botany::life::Individual;
use crate::botany::shaping::{Bend, Place, Shaping, StemName};
use crate::botany::species::{Fertility, Species};
use crate::panels::turntable::View;
use crate::screens::plant_editor::document::Document;
use egui::Pos2;
use glam::Quat;

const MOST_BEND_DEG: f32 = 110.0;

/// Goes on with `before`, with one more cut or bend. Returns whether there was room for that.
fn shape(
    document: &mut Document,
    before: &Species,
    individual: Individual,
    add: impl FnOnce(&mut Shaping) -> bool,
) -> bool {
    let mut species = before.clone();
    if species.shaping.is_empty() {
        species.shaping.seed = individual.seed as u32;
        species.shaping.crowding = individual.crowding;
        species.shaping.age = individual.age * f32::from(individual.age != species.full_grown());
        // It is planted from cuttings, and never comes up by itself.
        species.habitat.abundance = 0.0;
        species.life.fertility = Fertility::Sterile;
    }
    let has_room = add(&mut species.shaping);
    if document.now().shaping.is_empty() {
        document.history_mut().branch_off(species);
    } else {
        document.history_mut().change(species);
    }
    has_room
}

/// Returns whether there was room for the cut.
pub fn prune(document: &mut Document, individual: Individual, place: Place) -> bool {
    let before = document.now().clone();
    shape(document, &before, individual, |shaping| {
        shaping.add_cut(place)
    })
}

/// A stem that is being dragged.
pub struct Bending {
    before: Species,
    grip: Grip,
}

impl Bending {
    pub fn new(before: &Species, grip: Grip) -> Self {
        Self {
            before: before.clone(),
            grip,
        }
    }

    pub fn stem(&self) -> StemName {
        self.grip.place.stem
    }

    /// Turns the stem toward the pointer. Returns whether there was room for the bend.
    pub fn follow(
        &self,
        document: &mut Document,
        individual: Individual,
        view: &View,
        pointer: Pos2,
    ) -> bool {
        let Grip {
            place, at, base, ..
        } = self.grip;
        let target = view.in_plane(pointer, at, view.camera.forward().as_vec3());
        let ways = (at - base)
            .try_normalize()
            .zip((target - base).try_normalize());
        let turn = ways.map_or(Quat::IDENTITY, |(from, to)| {
            Quat::from_rotation_arc(from, to)
        });
        let bend = Bend {
            held: place,
            turn_deg: turn
                .to_scaled_axis()
                .map(f32::to_degrees)
                .clamp_length_max(MOST_BEND_DEG),
        };
        shape(document, &self.before, individual, |shaping| {
            shaping.add_bend(bend)
        })
    }
}
