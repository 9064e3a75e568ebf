//! The flat layout of a leaf or a spray, in metres, with its base at the origin and Y along it.
//! The painter draws it, and the mesher sizes cards to its bounds.
//!
//! A spray is a twig of small leaves that is drawn as one card. A sprig is the shorter one that a
//! young plant bears.

mod leaf;
mod marks;
mod spray;

pub use leaf::outline;
pub use marks::{Blade, Mark};
pub use spray::sprig_share;

use super::species::{Leaf, Species};
use crate::dice::Dice;
use glam::Vec2;
use leaf::Placement;

/// For a leaf that has a card to itself.
const LONE_LEAF_DICE: Dice = Dice(1);
/// The least size of the bounds, so that even an empty sketch has some area.
const MIN_EXTENT_M: f32 = 1e-5;
/// How much wider and longer the bounds are than the few points that they are measured at.
const WIDTH_PADDING: f32 = 1.04;
const LENGTH_PADDING: f32 = 1.02;
/// How far back past its stalk the fullest heart reaches, against the blade's length.
const HEART_REACH: f32 = 0.36;
/// Where along a blade its width is measured between its widest point and its tip.
const SHOULDER: f32 = 0.8;
/// About the area of a blade, against its length times its half width.
const BLADE_AREA: f32 = 1.3;

pub struct Sketch {
    /// In the order of painting.
    pub marks: Vec<Mark>,
    /// How many leaves it shows.
    pub leaves: usize,
    /// The bounds are `-half_width` to `half_width` across and `bottom` to `top` along.
    pub half_width: f32,
    pub bottom: f32,
    pub top: f32,
    /// About how much of the bounds is covered.
    pub opacity: f32,
}

impl Sketch {
    /// With `sprig`, a spray is only a short shoot, though its leaves are as large.
    pub fn of(species: &Species, sprig: bool) -> Self {
        let mut marks = Vec::new();
        let has_sprays = species.foliage.spray > 0.0;
        let leaves = if has_sprays && sprig {
            spray::lay_out(species, &spray::sprig_foliage(species), &mut marks)
        } else if has_sprays {
            spray::lay_out(species, &species.foliage, &mut marks)
        } else {
            let upright = Placement {
                at: Vec2::ZERO,
                heading: Vec2::Y,
                scale: Vec2::ONE,
                tone: 0.0,
                dice: LONE_LEAF_DICE,
            };
            leaf::lay_out(species, upright, &mut marks);
            1
        };
        let extent = Extent::of(&marks, &species.leaf);
        let half_width = extent.high.x.max(-extent.low.x) * WIDTH_PADDING;
        let bottom = extent.low.y;
        let top = extent.high.y * LENGTH_PADDING;
        let card_area = 2.0 * half_width * (top - bottom);
        Self {
            marks,
            leaves,
            half_width,
            bottom,
            top,
            // As if the marks fell on the card at random.
            opacity: 1.0 - libm::expf(-extent.area / card_area),
        }
    }
}

/// The box around some marks, and the sum of their areas.
struct Extent {
    low: Vec2,
    high: Vec2,
    area: f32,
}

impl Extent {
    fn of(marks: &[Mark], leaf: &Leaf) -> Self {
        let mut extent = Self {
            low: Vec2::ZERO,
            high: Vec2::splat(MIN_EXTENT_M),
            area: 0.0,
        };
        for mark in marks {
            match mark {
                Mark::Blade(blade) => extent.add_blade(blade, leaf),
                Mark::Green(line) | Mark::Wood(line) => {
                    extent.include(line.to, line.width / 2.0);
                    extent.area += line.from.distance(line.to) * line.width;
                }
                Mark::Web { .. } => {}
            }
        }
        extent
    }

    fn add_blade(&mut self, blade: &Blade, leaf: &Leaf) {
        let across = blade.span.perp().normalize_or_zero() * blade.half_width;
        for along in [-HEART_REACH * leaf.heart, leaf.widest, SHOULDER, 1.0] {
            let width = if along < 0.0 {
                leaf.heart
            } else {
                outline(leaf, along)
            };
            let on_midrib = blade.base + blade.span * along;
            self.include(on_midrib + across * width, 0.0);
            self.include(on_midrib - across * width, 0.0);
        }
        self.area += blade.span.length() * blade.half_width * BLADE_AREA;
    }

    fn include(&mut self, at: Vec2, radius: f32) {
        self.low = self.low.min(at - radius);
        self.high = self.high.max(at + radius);
    }
}
