//! The size that a plant grows to in another tool, and how ours is brought to it.

use super::fitting;
use crate::botany::life::Individual;
use crate::botany::mesh::Model;
use crate::botany::species::Species;
use glam::{Vec3, Vec3Swizzles};

/// How far our plant may be from the other tool's, as a share of that, before the import says so.
const HEIGHT_TOLERANCE: f32 = 0.1;
const WIDTH_TOLERANCE: f32 = 0.25;
/// Keeps a plant that grows only downward, or not at all, from dividing by zero.
const SMALLEST_M: f32 = 0.01;
const MOST_FITTINGS: usize = 2;

#[derive(Clone, Copy)]
pub struct Size {
    pub height_m: f32,
    /// The mean of the two sides of the bounding box.
    pub width_m: f32,
}

impl Size {
    /// The middle height and the middle width of `count` plants.
    pub fn median(count: u64, grow: impl FnMut(u64) -> Self) -> Self {
        let sizes: Vec<Self> = (1..=count).map(grow).collect();
        let middle = |mut values: Vec<f32>| {
            values.sort_by(f32::total_cmp);
            values[values.len() / 2]
        };
        Self {
            height_m: middle(sizes.iter().map(|size| size.height_m).collect()),
            width_m: middle(sizes.iter().map(|size| size.width_m).collect()),
        }
    }

    fn of(species: &Species) -> Self {
        Self::median(5, |seed| {
            let model = Model::grow(
                species,
                Individual {
                    seed,
                    ..species.prime()
                },
            );
            Self {
                height_m: model.height(),
                width_m: model.width(),
            }
        })
    }

    fn is_near(self, wanted: Self) -> bool {
        (self.height_m / wanted.height_m - 1.0).abs() <= HEIGHT_TOLERANCE
            && (self.width_m / wanted.width_m - 1.0).abs() <= WIDTH_TOLERANCE
    }
}

/// A box around a plant that stands at the origin.
#[derive(Default)]
pub struct Bounds {
    low: Vec3,
    high: Vec3,
}

impl Bounds {
    /// Widens the box to hold all that is within `reach` of `point` along each axis.
    pub fn include(&mut self, point: Vec3, reach: Vec3) {
        self.low = self.low.min(point - reach);
        self.high = self.high.max(point + reach);
    }

    pub fn size(&self, unit_m: f32) -> Size {
        let width = (self.high - self.low).xz().element_sum() / 2.0;
        Size {
            height_m: (self.high.y * unit_m).max(SMALLEST_M),
            width_m: (width * unit_m).max(SMALLEST_M),
        }
    }
}

/// Brings a species to the size that it has in the other tool, and returns what could not be kept.
pub fn bring_to(species: &mut Species, wanted: Size) -> Vec<String> {
    // Fitting holds every field to its range without a word, so what that changes is gathered first.
    let mut lost = species.hold_to_ranges();
    // The few plants that are measured would otherwise pass their own luck on to the species.
    let variation = std::mem::take(&mut species.about.height_variation);
    let mut found = wanted;
    for _ in 0..MOST_FITTINGS {
        fitting::fit(species, wanted.height_m, wanted.width_m / wanted.height_m);
        species.hold_to_ranges();
        found = Size::of(species);
        if found.is_near(wanted) {
            break;
        }
    }
    species.about.height_variation = variation;
    if !found.is_near(wanted) {
        lost.push(format!(
            "its size: it is {:.1} m tall and {:.1} m wide there, and {:.1} m by {:.1} m here",
            wanted.height_m, wanted.width_m, found.height_m, found.width_m
        ));
    }
    lost
}
