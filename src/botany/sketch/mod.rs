//! The flat layout of a leaf or a spray, in metres, with its base at the origin and Y along it.
//! The painter draws it, and the mesher sizes cards to its bounds.
//!
//! A spray is a twig of small leaves that is drawn as one card. A sprig is the shorter one that a
//! young plant bears.

mod lamina;
mod leaf;
mod marks;
mod spray;

pub use lamina::Lamina;
pub use leaf::{needle_ways, needle_width, outline};
pub use marks::{Blade, Mark};

use super::shoot::Shoot;
use super::species::{Leaf, Species};
use glam::Vec2;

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
    /// Its marks are only a sample, which is enough to measure it.
    pub fn of(species: &Species, sprig: bool) -> Self {
        const SAMPLE_LEAVES: u32 = 300;

        let one_leaf = leaf::lay_out(species);
        if species.foliage.spray == 0.0 {
            return Self::around(one_leaf, 1.0, species);
        }
        let shoot = Shoot::sample(species, sprig, SAMPLE_LEAVES);
        let marks = spray::from_above(&shoot, &one_leaf);
        let sketch = Self::around(marks, shoot.sampled_share, species);
        Self {
            leaves: (shoot.leaves.len() as f32 / shoot.sampled_share) as usize,
            ..sketch
        }
    }

    /// The same with all its marks, to paint.
    pub fn in_full(species: &Species, sprig: bool) -> Self {
        let mut sketch = Self::of(species, sprig);
        if species.foliage.spray > 0.0 {
            sketch.marks = spray::from_above(&Shoot::of(species, sprig), &leaf::lay_out(species));
        }
        sketch
    }

    /// Of one leaf. The marks are `sampled_share` of all.
    fn around(marks: Vec<Mark>, sampled_share: f32, species: &Species) -> Self {
        let extent = Extent::of(&marks, &species.leaf);
        let half_width = extent.high.x.max(-extent.low.x) * WIDTH_PADDING;
        let bottom = extent.low.y;
        let top = extent.high.y * LENGTH_PADDING;
        let card_area = 2.0 * half_width * (top - bottom);
        Self {
            marks,
            leaves: 1,
            half_width,
            bottom,
            top,
            // As if the marks fell on the card at random.
            opacity: 1.0 - libm::expf(-extent.area / sampled_share / card_area),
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
