//! Which stems a level shows, and how finely, to stay within its budget of vertices.

use super::builder::MeshBuilder;
use super::collar::Collar;
use super::cross_section;
use super::detail::LEVELS;
use super::hollow::Hollow;
use super::plant::GrownPlant;
use super::rings::{self, Ring};
use super::tubes::Tube;
use crate::botany::skeleton::{Axis, Role, TRUNK};
use glam::Vec2;
use std::cell::OnceCell;
use std::f32::consts::TAU;

/// Each attempt to fit the budget doubles the tolerance.
const MAX_ATTEMPTS: u32 = 4;
/// More than any species can ask for.
const MAX_SIDES: usize = 192;

/// How finely the wood of one level is meshed.
pub(super) struct Fineness {
    pub tolerance: f32,
    /// About the most vertices. A plant with more is meshed more coarsely.
    pub budget: usize,
    /// Stems thinner than this share of the tolerance cannot be seen, and are left out.
    pub min_diameter: f32,
}

impl Fineness {
    pub fn of_level(plant: &GrownPlant, level: usize) -> Self {
        const BUDGET: [usize; LEVELS] = [60_000, 9000, 2500];
        const MIN_DIAMETER: [f32; LEVELS] = [0.7, 0.42, 0.42];
        /// Against the level's. Within some metres there is the nearest level.
        const TOLERANCE: [f32; LEVELS] = [1.7, 1.15, 1.1];

        Self {
            tolerance: plant.tolerance(level) * TOLERANCE[level],
            budget: BUDGET[level],
            min_diameter: MIN_DIAMETER[level],
        }
    }
}

/// Returns which axes it has drawn.
pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant, fineness: &Fineness) -> Vec<bool> {
    /// Roots and stubs lie against a trunk, so they are missed only from this many tolerances
    /// thick.
    const MIN_ROOT_DIAMETER: f32 = 4.0;

    let first_vertex = mesh.vertices.len();
    let first_index = mesh.indices.len();
    let is_over_budget = |mesh: &MeshBuilder| mesh.vertices.len() - first_vertex > fineness.budget;
    let mut mesher = StemMesher {
        plant,
        tolerance: fineness.tolerance,
        circles: vec![OnceCell::new(); MAX_SIDES + 1],
        rings: Vec::new(),
    };
    let mut drawn = vec![false; plant.skeleton.axes.len()];
    for attempt in 1..=MAX_ATTEMPTS {
        drawn.fill(false);
        for (index, (axis, is_drawn)) in plant.skeleton.axes.iter().zip(&mut drawn).enumerate() {
            if is_over_budget(mesh) {
                break;
            }
            let min_diameter = match axis.role {
                Role::Root | Role::Stub => MIN_ROOT_DIAMETER,
                Role::Stem | Role::PropRoot | Role::Stake | Role::Mound => fineness.min_diameter,
            };
            let is_visible = axis.radius * 2.0 > mesher.tolerance * min_diameter;
            // Trunks are kept however thin they are, though fewer with each attempt.
            let is_kept_trunk = axis.order == TRUNK && axis.dice.unit(0) < 1.0 / attempt as f32;
            *is_drawn = is_visible || is_kept_trunk || index == 0;
            if *is_drawn {
                mesher.add(mesh, axis);
            }
        }
        // The last attempt keeps what fitted, which is the lower orders.
        if !is_over_budget(mesh) || attempt == MAX_ATTEMPTS {
            break;
        }
        mesh.vertices.truncate(first_vertex);
        mesh.indices.truncate(first_index);
        mesher.tolerance *= 2.0;
    }
    drawn
}

struct StemMesher<'a> {
    plant: &'a GrownPlant<'a>,
    tolerance: f32,
    /// Points around the unit circle, by their number.
    circles: Vec<OnceCell<Vec<Vec2>>>,
    rings: Vec<Ring>,
}

impl StemMesher<'_> {
    fn add(&mut self, mesh: &mut MeshBuilder, axis: &Axis) {
        /// The rings of a lumpy stem are this many of its sides apart.
        const LUMP_SPACING: f32 = 5.0;
        const MAX_LUMP_RINGS: f32 = 120.0;

        let plant = self.plant;
        let collar = Collar::of(plant, axis, self.tolerance);
        let hollow = Hollow::of(plant, axis, self.tolerance);
        let mut sides = cross_section::sides(plant, axis, self.tolerance);
        let mut sculpted = Vec::new();
        if cross_section::is_lumpy(plant, axis, sides) {
            let spacing = LUMP_SPACING * TAU * axis.radius / sides as f32;
            let count = (axis.length / spacing).min(MAX_LUMP_RINGS) as u32;
            sculpted.extend((1..count).map(|ring| ring as f32 / count as f32));
        }
        if let Some(collar) = &collar {
            sculpted.extend(collar.places(self.tolerance));
        }
        if let Some(hollow) = &hollow {
            sides = (sides * 3 / 2).clamp(Hollow::SIDES, MAX_SIDES);
            sculpted.extend(hollow.places(sides));
        }
        rings::place(&mut self.rings, plant, axis, self.tolerance, &sculpted);
        let circle = self.circles[sides].get_or_init(|| {
            (0..sides)
                .map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32))
                .collect()
        });
        Tube {
            plant,
            axis,
            rings: &self.rings,
            circle,
            collar,
            hollow,
        }
        .add(mesh);
    }
}
