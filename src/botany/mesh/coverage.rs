//! How much of the sky a crown's cards hide, so that fewer can be enlarged to hide as much.

use super::detail::pick_evenly;
use super::plant::GrownPlant;
use crate::botany::organs::Organ;
use glam::Vec3;
use libm::powf;
use std::cell::OnceCell;
use std::ops::Range;

/// Cells along each side of a view of the plant.
const SIDE: usize = 30;
/// The width of a view, against the plant's size.
const VIEW_WIDTH: f32 = 1.3;
/// Where the plant's foot is, in cells.
const FOOT: Vec3 = Vec3::new(SIDE as f32 / 2.0, 3.0, SIDE as f32 / 2.0);
/// How closely a card is sampled along each of its edges.
const SAMPLES_PER_CELL: f32 = 1.0;
const MAX_SAMPLES: f32 = 12.0;

/// The plant seen from two sides. Each cell holds the chance that a ray through it meets no card.
struct Views {
    along_z: [f32; SIDE * SIDE],
    along_x: [f32; SIDE * SIDE],
}

pub(super) struct Coverage<'a> {
    plant: &'a GrownPlant<'a>,
    /// How much all the cards hide, once a level has asked.
    full: OnceCell<f32>,
}

impl<'a> Coverage<'a> {
    pub fn new(plant: &'a GrownPlant<'a>) -> Self {
        Self {
            plant,
            full: OnceCell::new(),
        }
    }

    /// The enlargement at which `share` of the cards hide what all of them did.
    pub fn matching_scale(&self, share: f32) -> f32 {
        /// The first guess is this power of the share, which nearly keeps the cards' area.
        const GUESS_EXPONENT: f32 = -0.45;
        /// It is corrected so many times, by this power of the shortfall, and within these factors.
        const CORRECTIONS: u32 = 2;
        const CORRECTION_EXPONENT: f32 = 0.8;
        const CORRECTION_LIMITS: Range<f32> = 0.7..1.4;
        /// The greatest enlargement, against the one that keeps the cards' area.
        const MAX_OVERSIZE: f32 = 1.2;
        /// A correction of a smaller shortfall is not checked.
        const NEAR_ENOUGH: f32 = 0.1;
        const MIN_HIDDEN_CELLS: f32 = 1e-9;

        let target = *self.full.get_or_init(|| self.hidden_cells(1.0, 1.0));
        let mut scale = powf(share, GUESS_EXPONENT);
        for _ in 0..CORRECTIONS {
            let shortfall = target / self.hidden_cells(share, scale).max(MIN_HIDDEN_CELLS);
            scale *= powf(shortfall, CORRECTION_EXPONENT)
                .clamp(CORRECTION_LIMITS.start, CORRECTION_LIMITS.end);
            if (shortfall - 1.0).abs() < NEAR_ENOUGH {
                break;
            }
        }
        scale.clamp(1.0, MAX_OVERSIZE / share.sqrt())
    }

    /// The sum of the cells' chances of being hidden by `share` of the cards, enlarged by `scale`.
    fn hidden_cells(&self, share: f32, scale: f32) -> f32 {
        let mut views = Views {
            along_z: [1.0; SIDE * SIDE],
            along_x: [1.0; SIDE * SIDE],
        };
        for leaf in pick_evenly(&self.plant.organs.leaves, share) {
            self.splat(&mut views, leaf, scale);
        }
        let cells = views.along_z.iter().chain(&views.along_x);
        cells.map(|clear| 1.0 - clear).sum()
    }

    /// Drops a few points of one card on both views.
    fn splat(&self, views: &mut Views, leaf: &Organ, scale: f32) {
        let sketch = &self.plant.sketch;
        let cell = self.plant.size * VIEW_WIDTH / SIDE as f32;
        let size = leaf.size * scale;
        let along = leaf.heading * sketch.top * size;
        let across = leaf.heading.cross(leaf.face) * sketch.half_width * 2.0 * size;
        // An enlarged spray grows about its middle; a single leaf stays on its stalk.
        let base = if self.plant.species.foliage.spray > 0.0 {
            leaf.at + along * (0.5 / scale - 0.5)
        } else {
            leaf.at
        };
        let corner = base - across / 2.0;

        let samples_on =
            |edge: Vec3| (edge.length() / cell * SAMPLES_PER_CELL + 1.0).min(MAX_SAMPLES) as u32;
        let rows = samples_on(along);
        let columns = samples_on(across);
        // The share of a cell that one sample hides, seen along each axis.
        let hidden =
            along.cross(across).abs() * sketch.opacity / (cell * cell * (rows * columns) as f32);
        let passed = (1.0 - hidden).max(Vec3::ZERO);

        let row_step = along / (cell * rows as f32);
        let column_step = across / (cell * columns as f32);
        let first = corner / cell + (row_step + column_step) / 2.0 + FOOT;
        for row in 0..rows {
            for column in 0..columns {
                let at = (first + row_step * row as f32 + column_step * column as f32)
                    .clamp(Vec3::ZERO, Vec3::splat(SIDE as f32 - 1.0))
                    .as_ivec3();
                views.along_z[at.y as usize * SIDE + at.x as usize] *= passed.z;
                views.along_x[at.y as usize * SIDE + at.z as usize] *= passed.x;
            }
        }
    }
}
