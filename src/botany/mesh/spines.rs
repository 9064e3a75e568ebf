//! Spines and thorns, each one thin triangle.

use super::builder::{Attributes, MeshBuilder};
use super::plant::GrownPlant;
use super::vertex::Part;
use crate::botany::paint::Region;
use crate::botany::piece::{Swatch, Tissue};
use crate::botany::skeleton::Axis;
use crate::curve::mix;
use crate::dice::Dice;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::TAU;

/// About the most spines on one plant.
const SPINE_BUDGET: f32 = 4000.0;
/// The longest spine, against the plant's size.
const MAX_LENGTH: f32 = 0.15;
/// Against the spine's length.
const HALF_WIDTH: f32 = 0.06;
/// A spine starts just inside its stem, at this share of the radius.
const BASE_RADIUS: f32 = 0.95;
/// How far a spine strays from pointing straight out.
const HEADING_JITTER: f32 = 0.7;
const SPINES_KEY: u64 = 800;

pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant) {
    let spines = &plant.species.spines;
    if spines.density <= 0.0 {
        return;
    }
    let living = || plant.skeleton.living_stems().map(|(_, axis)| axis);
    let wanted = spines.density * living().map(|axis| axis.length).sum::<f32>();
    let density = spines.density * (SPINE_BUDGET / wanted.max(1.0)).min(1.0);
    let length = spines.length.min(plant.size * MAX_LENGTH);
    for axis in living() {
        let rounding = axis.dice.unit(50);
        let count = (density * axis.length + rounding) as u64;
        for index in 0..count {
            add_spine(
                mesh,
                plant,
                axis,
                length,
                axis.dice.key(SPINES_KEY).key(index),
            );
        }
    }
}

fn add_spine(mesh: &mut MeshBuilder, plant: &GrownPlant, axis: &Axis, length: f32, dice: Dice) {
    let along = mix(plant.skeleton.first_node(axis).along, 1.0, dice.unit(0));
    let node = plant.skeleton.node_at(axis, along);
    let mut turn = dice.unit(1);
    // On a ribbed stem they stand in as many rows as there are ribs.
    let ribs = plant.species.bole.ribs;
    if ribs > 0 {
        turn = (turn * ribs as f32).floor() / ribs as f32;
    }
    let out = node.frame * Quat::from_rotation_y(turn * TAU) * Vec3::X;
    let base = node.at + out * axis.radius_at(plant.species, &node) * BASE_RADIUS;
    let heading = (out + dice.offset(2) * HEADING_JITTER).normalize_or(out);
    let side = heading.cross(dice.offset(3)).normalize_or_zero() * length * HALF_WIDTH;

    let attributes = Attributes {
        part: Part::Spine,
        season_roll: 0.0,
        sky: 1.0,
        lever_arm: axis.lever_arm_at(node.along),
        sway_phase: axis.sway_phase,
        youth_or_flutter: 0.0,
    };
    let first = mesh.next_vertex();
    for at in [base - side, base + side, base + heading * length] {
        mesh.push_vertex(
            attributes,
            at,
            out,
            Region::uv_of(Tissue::Plain(Swatch::Spine), Vec2::ZERO),
        );
    }
    mesh.indices.extend(first..first + 3);
}
