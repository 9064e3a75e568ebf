//! Leaves and sprays as bent, folded cards. A coarser level keeps fewer and enlarges them until
//! the crown hides as much of the sky as before.

use super::builder::{Attributes, MeshBuilder};
use super::coverage::Coverage;
use super::detail::{FINEST_LEVEL, LEVELS, pick_evenly};
use super::midrib::{self, MidribPoint};
use super::plant::{GrownPlant, leaf_middle};
use super::vertex::Part;
use crate::botany::organs::Organ;
use crate::botany::paint::Region;
use crate::botany::piece::{Piece, Swatch};
use crate::botany::sketch::Mark;
use crate::botany::sketch::outline;
use crate::botany::species::{Foliage, LeafKind};
use crate::curve::mix;
use glam::{Affine3A, Vec2, Vec3};
use std::ops::Range;

/// The most cards in each level of a tree.
const CARD_BUDGET: [f32; LEVELS] = [f32::MAX, 1100.0, 420.0];
/// About the most triangles that are spent on bending them.
const BEND_BUDGET: [f32; LEVELS] = [9000.0, 1400.0, 450.0];
/// The most rows of quads along one card.
const MAX_ROWS: usize = 10;

pub(super) fn add(mesh: &mut MeshBuilder, plant: &GrownPlant, coverage: &Coverage, level: usize) {
    let share = kept_share(plant, level);
    let scale = if share < 1.0 {
        coverage.matching_scale(share)
    } else {
        1.0
    };
    let cards = Cards::new(plant, level, share, scale);
    for leaf in pick_evenly(&plant.organs.leaves, share) {
        cards.add(mesh, leaf);
    }
}

/// The share of the plant's cards that a level keeps.
pub(super) fn kept_share(plant: &GrownPlant, level: usize) -> f32 {
    /// A plant that is lower than this gets only a share of a tree's budget.
    const TREE_HEIGHT_M: f32 = 8.0;
    const LOW_PLANT_BUDGET_SHARE: f32 = 0.62;
    /// Within its budget too, a level keeps no more than this share, unless that leaves too few.
    const MAX_SHARE: [f32; LEVELS] = [1.0, 0.7, 0.45];
    const MIN_CARDS: f32 = 60.0;

    let count = plant.organs.leaves.len();
    let mut budget = CARD_BUDGET[level];
    if plant.species.about.height < TREE_HEIGHT_M {
        budget *= LOW_PLANT_BUDGET_SHARE;
    }
    let wanted = (MAX_SHARE[level] * count as f32).max(MIN_CARDS);
    (budget.min(wanted) / count.max(1) as f32).min(1.0)
}

/// A thin leaf is one surface, seen from both sides. A fleshy one has a lower surface too.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Upper,
    Lower,
}

/// One card, bent and lit.
struct Card<'a> {
    /// From base to tip.
    midrib: &'a [MidribPoint],
    half_width: f32,
    attributes: Attributes,
    toward_light: Vec3,
}

/// What all the cards of one level have in common.
struct Cards<'a> {
    plant: &'a GrownPlant<'a>,
    foliage: &'a Foliage,
    tolerance: f32,
    /// How much they are enlarged.
    scale: f32,
    /// Quads across a card: two if it is folded along its midrib, and otherwise one.
    columns: u32,
    most_rows: f32,
    /// Where a margin lies from the midrib, across and toward the face, in half widths.
    margin: Vec2,
    is_spray: bool,
    is_fleshy: bool,
}

impl<'a> Cards<'a> {
    fn new(plant: &'a GrownPlant<'a>, level: usize, share: f32, scale: f32) -> Self {
        /// The depth at which a fold is shown, in tolerances.
        const VISIBLE_FOLD_DEPTH: f32 = 0.7;
        /// A coarser level shows folds only if it has so many triangles for each card.
        const MIN_FOLDED_TRIANGLES: f32 = 6.0;
        /// A card whose fold is not shown is narrower instead: by this share at the steepest fold.
        const FLAT_NARROWING: f32 = 0.3;
        const STEEPEST_FOLD_DEG: f32 = 75.0;

        let foliage = &plant.species.foliage;
        let tolerance = plant.tolerance(level);
        let count = (plant.organs.leaves.len() as f32 * share).max(1.0);
        let triangles_each = BEND_BUDGET[level] / count;
        let fold_depth =
            plant.sketch.half_width * (foliage.fold.abs().to_radians() + foliage.thickness);
        let is_folded = fold_depth > tolerance * VISIBLE_FOLD_DEPTH
            && (level == FINEST_LEVEL || triangles_each >= MIN_FOLDED_TRIANGLES);
        let columns: u32 = if is_folded { 2 } else { 1 };
        let margin = if is_folded {
            Vec2::from_angle(foliage.fold.to_radians())
        } else {
            let steepness = (foliage.fold / STEEPEST_FOLD_DEG).abs();
            Vec2::new(1.0 - FLAT_NARROWING * steepness, 0.0)
        };
        let is_spray = foliage.spray > 0.0;
        Self {
            plant,
            foliage,
            tolerance,
            scale,
            columns,
            most_rows: (triangles_each / (2.0 * columns as f32)).clamp(1.0, MAX_ROWS as f32),
            margin,
            is_spray,
            is_fleshy: foliage.thickness > 0.0 && is_folded && !is_spray,
        }
    }

    fn add(&self, mesh: &mut MeshBuilder, leaf: &Organ) {
        let plant = self.plant;
        let mut points = [MidribPoint::default(); MAX_ROWS + 1];
        let midrib = &mut points[..=self.rows(leaf)];
        midrib::trace(midrib, plant.bearer(), leaf, self.scale);

        // A sprig has no picture of its bare twigs, so it comes and goes as a leaf does.
        let part = if self.is_spray && !plant.organs.has_sprigs {
            Part::Spray
        } else {
            Part::Leaf
        };
        let middle = leaf_middle(leaf, &plant.sketch);
        let (attributes, toward_light) = plant.lit_organ(leaf, part, middle);
        let card = Card {
            midrib,
            half_width: plant.sketch.half_width * (leaf.size * self.scale),
            attributes,
            toward_light,
        };
        self.add_surface(mesh, &card, Surface::Upper);
        if self.is_fleshy {
            self.add_surface(mesh, &card, Surface::Lower);
        }
        if !self.is_spray {
            self.add_stalk(mesh, &card, leaf.size * self.scale);
        }
    }

    /// A long stalk is modelled, since in its picture it would thin out with distance and leave
    /// the blade afloat.
    fn add_stalk(&self, mesh: &mut MeshBuilder, card: &Card, size: f32) {
        /// Against the plant's size.
        const LONG: f32 = 0.12;

        let sketch = &self.plant.sketch;
        let leaf = &self.plant.species.leaf;
        let length = leaf.length * leaf.stalk;
        let Some(Mark::Green(stalk)) = sketch.marks.first() else {
            return;
        };
        if length * size < self.plant.size * LONG || leaf.is_narrow() {
            return;
        }
        let end = (length - sketch.bottom) / (sketch.top - sketch.bottom);
        let steps = (end * (card.midrib.len() - 1) as f32).ceil().max(1.0) as u32;
        let path: Vec<Vec3> = (0..=steps)
            .map(|step| midrib::point_at(card.midrib, end * step as f32 / steps as f32).at)
            .collect();
        let radius = stalk.width * size / 2.0;
        let mut piece = Piece::default();
        piece.add_cord(&path, [radius, radius * 0.7], 3, Swatch::Petiole);
        let suppleness = self.attributes_at(card.attributes, end).youth_or_flutter;
        piece
            .points
            .iter_mut()
            .for_each(|point| point.flutter = point.uv.y * suppleness);
        mesh.push_piece(card.attributes, &piece, Affine3A::IDENTITY);
    }

    /// How many rows of quads follow the leaf's arch, or a fleshy leaf's outline.
    fn rows(&self, leaf: &Organ) -> usize {
        /// An arc's error falls with the square of its pieces; this is that square per tolerance of
        /// bow.
        const SQUARED_ROWS_PER_BOW: f32 = 0.3;

        if self.is_fleshy {
            return self.most_rows as usize;
        }
        let length = self.plant.sketch.top * self.scale * leaf.size;
        let bow = length * self.foliage.arch.abs().to_radians();
        let wanted = (bow / self.tolerance * SQUARED_ROWS_PER_BOW).sqrt();
        wanted.clamp(1.0, self.most_rows) as usize
    }

    fn add_surface(&self, mesh: &mut MeshBuilder, card: &Card, surface: Surface) {
        let region = if self.plant.organs.has_sprigs {
            Region::SPRIG
        } else {
            Region::LEAF
        };
        let rows = card.midrib.len() as u32 - 1;
        for (row, point) in card.midrib.iter().enumerate() {
            let along = row as f32 / rows as f32;
            let width = self.width_at(along);
            let attributes = self.attributes_at(card.attributes, along);
            for column in 0..=self.columns {
                // From -1 at one margin to 1 at the other.
                let side = (column * 2) as f32 / self.columns as f32 - 1.0;
                let mut rise = side.abs() * self.margin.y;
                if surface == Surface::Lower {
                    rise -= (1.0 - side.abs()) * self.foliage.thickness * 2.0;
                }
                let offset = point.across * side * self.margin.x + point.face * rise;
                mesh.push_vertex(
                    attributes,
                    point.at + offset * card.half_width * width,
                    self.normal(point, side, surface, card.toward_light),
                    region.uv(0.5 + side * width * 0.5, along),
                );
            }
        }
        mesh.triangulate_grid(rows + 1, self.columns + 1);
    }

    /// The mesh's width against the picture's. A fleshy leaf's two surfaces meet at its margin, so
    /// there the mesh follows the outline.
    fn width_at(&self, along: f32) -> f32 {
        /// The stalk is as wide as the blade is this far up.
        const STALK_AS_BLADE_AT: f32 = 0.08;
        /// Keeps the mesh inside the painted outline.
        const INSET: f32 = 0.94;

        let leaf = &self.plant.species.leaf;
        if self.is_fleshy && leaf.kind == LeafKind::Blade {
            let along_blade = along * (1.0 + leaf.stalk) - leaf.stalk;
            outline(leaf, along_blade.max(STALK_AS_BLADE_AT)) * INSET
        } else {
            1.0
        }
    }

    /// A leaf's tip flutters more than its base, and sees more of the sky.
    fn attributes_at(&self, whole: Attributes, along: f32) -> Attributes {
        /// The flutter that a fleshy leaf loses per unit of thickness.
        const STIFFENING: f32 = 4.0;
        const SKY_BASE_TO_TIP: Range<f32> = 0.75..1.1;

        let suppleness = (1.0 - self.foliage.thickness * STIFFENING).max(0.0);
        let exposure = mix(SKY_BASE_TO_TIP.start, SKY_BASE_TO_TIP.end, along);
        Attributes {
            youth_or_flutter: along * suppleness,
            sky: whole.sky * exposure.min(1.0 / whole.sky),
            ..whole
        }
    }

    fn normal(&self, point: &MidribPoint, side: f32, surface: Surface, toward_light: Vec3) -> Vec3 {
        /// How far a spray's normals lean out at its margins, as if it bulged.
        const SPRAY_BULGE: f32 = 0.15;
        /// How far normals lean toward the open sky, so that a crown is lit as masses of leaves.
        const SPRAY_ROUNDING: f32 = 0.55;
        const LEAF_ROUNDING: f32 = 0.2;

        let bulge = if self.is_spray { SPRAY_BULGE } else { 0.0 };
        let normal = match surface {
            Surface::Upper => point.face - point.across * side * (self.margin.y - bulge),
            Surface::Lower => point.across * side - point.face,
        };
        if !self.is_spray {
            return normal.lerp(toward_light, LEAF_ROUNDING);
        }
        let lit_side = if normal.dot(toward_light) < 0.0 {
            -normal
        } else {
            normal
        };
        lit_side.lerp(toward_light, SPRAY_ROUNDING)
    }
}
