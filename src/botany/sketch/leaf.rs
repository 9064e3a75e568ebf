//! Lays out one leaf: its stalk, and then a blade, leaflets or a bunch of needles.

use super::marks::{Blade, Line, Mark, alternate_side, turned};
use crate::botany::ramp::Ramp;
use crate::botany::skeleton::GOLDEN_ANGLE;
use crate::botany::species::{Leaf, LeafKind, Species};
use crate::dice::Dice;
use glam::{Quat, Vec2, Vec3};
use libm::{logf, powf, sinf};
use std::f32::consts::PI;

const LEAF_DICE: Dice = Dice(1);
/// How far a leaflet strays from its leaf's tone.
const LEAFLET_TONE_SCATTER: f32 = 0.3;
/// The rolls of the first leaflet or needle. The others' follow.
const FIRST_TONE_ROLL: u64 = 20;
const FIRST_ANGLE_ROLL: u64 = 200;

/// The half width of a plain blade at `along`, against its greatest.
pub fn outline(leaf: &Leaf, along: f32) -> f32 {
    /// Powers of a sine's arch, by `leaf.heart` and by `leaf.point`. A smaller one is blunter.
    const BASE_SHARPNESS: Ramp = Ramp::new(0.75, 0.4);
    const TIP_SHARPNESS: Ramp = Ramp::new(0.45, 1.7);

    // This is one half where the blade is widest.
    let warped = powf(along.clamp(0.0, 1.0), logf(0.5) / logf(leaf.widest));
    let sharpness = if warped < 0.5 {
        BASE_SHARPNESS.mix(leaf.heart)
    } else {
        TIP_SHARPNESS.mix(leaf.point)
    };
    powf(sinf(PI * warped).max(0.0), sharpness)
}

/// The marks of one upright leaf, with the foot of its stalk at the origin.
pub(super) fn lay_out(species: &Species) -> Vec<Mark> {
    let leaf = &species.leaf;
    if let Some(picture) = &species.pictures.leaf {
        return vec![Mark::Blade(Blade {
            base: Vec2::ZERO,
            span: Vec2::Y * leaf.length,
            half_width: leaf.length * picture.width as f32 / picture.height as f32 / 2.0,
            tone: 0.0,
        })];
    }

    let placed = FlatLeaf {
        leaf,
        base: Vec2::Y * leaf.length * leaf.stalk,
        length: leaf.length,
        half_width: leaf.length * leaf.width / 2.0,
    };
    let mut all = Vec::new();
    let marks = &mut all;
    placed.add_stalk(marks);
    match leaf.kind {
        LeafKind::None => {}
        LeafKind::Blade => placed.add_blade(marks),
        LeafKind::Needles | LeafKind::Scales => placed.add_needles(marks),
        LeafKind::Pinnate | LeafKind::Feather => placed.add_pinnate_leaflets(marks),
        LeafKind::Palmate | LeafKind::Fan => placed.add_palmate_leaflets(marks),
    }
    all
}

/// The way of each needle in a bunch that points along Y. The more there are, the wider they open.
pub fn needle_ways(leaf: &Leaf) -> impl Iterator<Item = Vec3> {
    const OPENING_PER_NEEDLE_RAD: f32 = 0.05;

    let count = leaf.leaflets;
    let opening = (OPENING_PER_NEEDLE_RAD * count as f32).min(leaf.spread.to_radians());
    (0..count).map(move |index| {
        let from_middle = if count > 1 {
            ((index + 1) as f32 / count as f32).sqrt()
        } else {
            0.0
        };
        Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE)
            * Quat::from_rotation_z(opening * from_middle)
            * Vec3::Y
    })
}

/// The width of a needle or a scale. Scales overlap, so they are drawn twice as wide as they are.
pub fn needle_width(leaf: &Leaf) -> f32 {
    let overlap = if leaf.kind == LeafKind::Scales {
        2.0
    } else {
        1.0
    };
    leaf.length * leaf.width * overlap
}

struct FlatLeaf<'a> {
    leaf: &'a Leaf,
    /// Where the stalk meets the blade or the first leaflets.
    base: Vec2,
    length: f32,
    half_width: f32,
}

impl FlatLeaf<'_> {
    /// The stalk and, in a pinnate leaf, the rachis that it runs on into.
    fn add_stalk(&self, marks: &mut Vec<Mark>) {
        /// Against the leaf's length.
        const FEATHER_RACHIS_LENGTH: f32 = 0.97;
        const PINNATE_RACHIS_LENGTH: f32 = 0.85;
        const MIDRIB_WIDTH: f32 = 0.014;
        /// Against the leaf's half width.
        const MAX_MIDRIB_WIDTH: f32 = 0.5;
        /// Against the midrib's.
        const STALK_WIDTH: f32 = 1.3;

        let span = Vec2::Y * self.length;
        let end = match self.leaf.kind {
            LeafKind::Feather => self.base + span * FEATHER_RACHIS_LENGTH,
            LeafKind::Pinnate => self.base + span * PINNATE_RACHIS_LENGTH,
            LeafKind::Blade | LeafKind::Palmate | LeafKind::Fan => self.base,
            LeafKind::Needles | LeafKind::Scales | LeafKind::None => return,
        };
        let midrib_width = (self.length * MIDRIB_WIDTH).min(self.half_width * MAX_MIDRIB_WIDTH);
        marks.push(Mark::Green(Line {
            from: Vec2::ZERO,
            to: end,
            width: midrib_width * STALK_WIDTH,
            tone: 1.0,
        }));
    }

    fn add_blade(&self, marks: &mut Vec<Mark>) {
        marks.push(Mark::Blade(Blade {
            base: self.base,
            span: Vec2::Y * self.length,
            half_width: self.half_width,
            tone: 0.0,
        }));
    }

    /// A bunch of needles or scales.
    fn add_needles(&self, marks: &mut Vec<Mark>) {
        marks.extend(needle_ways(self.leaf).map(|way| {
            Mark::Green(Line {
                from: Vec2::ZERO,
                to: way.truncate() * self.length,
                width: needle_width(self.leaf),
                tone: 0.0,
            })
        }));
    }

    /// Pairs of leaflets along a rachis, and one at its end.
    fn add_pinnate_leaflets(&self, marks: &mut Vec<Mark>) {
        /// Keeps leaflets that lie close to the rachis from growing long to fill the leaf's width.
        const MIN_SPREAD_SINE: f32 = 0.3;
        /// How far short of the leaf's tip the pairs end, against the longest leaflet.
        const FEATHER_TIP_LENGTH: f32 = 0.25;
        const PINNATE_TIP_LENGTH: f32 = 0.8;
        /// The shortest and the longest leaflet.
        const FEATHER_LEAFLET_LENGTH: Ramp = Ramp::new(0.14, 1.0);
        const PINNATE_LEAFLET_LENGTH: Ramp = Ramp::new(0.8, 1.0);
        /// The share of their angle to the rachis that leaflets have lost at its end.
        const TIP_CLOSING: f32 = 0.35;
        const ANGLE_SCATTER_RAD: f32 = 0.06;
        /// How far along the rachis the terminal leaflet stands.
        const TERMINAL_ALONG: f32 = 0.97;

        let leaf = self.leaf;
        let is_feather = leaf.kind == LeafKind::Feather;
        let spread = leaf.spread.to_radians();
        let pairs = (leaf.leaflets / 2).max(1);
        let longest = (self.half_width / sinf(spread).max(MIN_SPREAD_SINE)).min(self.length);
        let tip_length = if is_feather {
            FEATHER_TIP_LENGTH
        } else {
            PINNATE_TIP_LENGTH
        };
        let rachis_length = self.length - longest * tip_length;
        let rachis = Vec2::Y * rachis_length;
        for index in 0..pairs * 2 {
            let along = ((index / 2) as f32 + 0.5) / pairs as f32;
            let length_share = if is_feather {
                FEATHER_LEAFLET_LENGTH.mix(outline(leaf, along))
            } else {
                PINNATE_LEAFLET_LENGTH.mix(sinf(PI * along))
            };
            let scatter = ANGLE_SCATTER_RAD * LEAF_DICE.signed(FIRST_ANGLE_ROLL + u64::from(index));
            let angle = spread * (1.0 - TIP_CLOSING * along * along) + scatter;
            let span = turned(Vec2::Y, alternate_side(index) * angle) * longest * length_share;
            marks.push(self.leaflet(self.base + rachis * along, span, index));
        }
        let terminal_span = Vec2::Y * (self.length - rachis_length * TERMINAL_ALONG);
        marks.push(self.leaflet(self.base + rachis * TERMINAL_ALONG, terminal_span, 0));
    }

    /// Leaflets from one point, over the web that joins them.
    fn add_palmate_leaflets(&self, marks: &mut Vec<Mark>) {
        /// How much shorter the outermost leaflets are than the middle one.
        const FAN_SHORTENING: f32 = 0.1;
        const PALMATE_SHORTENING: f32 = 0.38;

        let leaf = self.leaf;
        let spread = leaf.spread.to_radians();
        let shortening = if leaf.kind == LeafKind::Fan {
            FAN_SHORTENING
        } else {
            PALMATE_SHORTENING
        };
        let span = |index: u32| {
            let place = self.place_in_fan(index);
            turned(Vec2::Y, place * spread) * self.length * (1.0 - shortening * place * place)
        };
        let web_edge = (0..leaf.leaflets).map(|index| self.base + span(index) * leaf.webbing);
        marks.push(Mark::Web {
            corners: web_edge.chain([self.base]).collect(),
            tone: 0.0,
        });
        marks.extend((0..leaf.leaflets).map(|index| self.leaflet(self.base, span(index), index)));
    }

    fn leaflet(&self, base: Vec2, span: Vec2, index: u32) -> Mark {
        Mark::Blade(Blade {
            base,
            span,
            half_width: span.length() * self.leaf.leaflet_width / 2.0,
            tone: LEAFLET_TONE_SCATTER * self.tone_roll(index),
        })
    }

    fn tone_roll(&self, index: u32) -> f32 {
        LEAF_DICE.signed(FIRST_TONE_ROLL + u64::from(index))
    }

    /// From -1 for the first leaflet or needle to 1 for the last.
    fn place_in_fan(&self, index: u32) -> f32 {
        if self.leaf.leaflets == 1 {
            0.0
        } else {
            index as f32 / (self.leaf.leaflets - 1) as f32 * 2.0 - 1.0
        }
    }
}
