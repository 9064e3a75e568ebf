//! Lays out one leaf: its stalk, and then a blade, leaflets or a bunch of needles.

use super::marks::{Blade, Line, Mark, alternate_side, turned};
use crate::botany::ramp::Ramp;
use crate::botany::species::{Leaf, LeafKind, Species};
use crate::dice::Dice;
use glam::Vec2;
use libm::{logf, powf, sinf};
use std::f32::consts::PI;

/// How much of its leaf's tone a leaflet has, and how far it strays from that.
const LEAFLET_TONE_SHARE: f32 = 0.8;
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

/// Where a leaf stands in a sketch, and how it differs from the others.
pub(super) struct Placement {
    /// The foot of its stalk.
    pub at: Vec2,
    pub heading: Vec2,
    /// Of its width (X) and its length (Y).
    pub scale: Vec2,
    pub tone: f32,
    pub dice: Dice,
}

/// Adds the marks of one leaf.
pub(super) fn lay_out(species: &Species, placement: Placement, marks: &mut Vec<Mark>) {
    let Placement {
        at,
        heading,
        scale,
        tone,
        dice,
    } = placement;
    let leaf = &species.leaf;
    let length = leaf.length * scale.y;
    if let Some(picture) = &species.pictures.leaf {
        marks.push(Mark::Blade(Blade {
            base: at,
            span: heading * length,
            half_width: length * picture.width as f32 / picture.height as f32 / 2.0,
            tone,
        }));
        return;
    }
    let placed = PlacedLeaf {
        leaf,
        foot: at,
        base: at + heading * length * leaf.stalk,
        heading,
        length,
        half_width: leaf.length * leaf.width * scale.x / 2.0,
        tone,
        dice,
    };
    placed.add_stalk(marks);
    match leaf.kind {
        LeafKind::None => {}
        LeafKind::Blade => placed.add_blade(marks),
        LeafKind::Needles | LeafKind::Scales => placed.add_needles(marks),
        LeafKind::Pinnate | LeafKind::Feather => placed.add_pinnate_leaflets(marks),
        LeafKind::Palmate | LeafKind::Fan => placed.add_palmate_leaflets(marks),
    }
}

/// One leaf at its place and size.
struct PlacedLeaf<'a> {
    leaf: &'a Leaf,
    /// Where the stalk leaves the twig.
    foot: Vec2,
    /// Where the stalk meets the blade or the first leaflets.
    base: Vec2,
    heading: Vec2,
    length: f32,
    half_width: f32,
    tone: f32,
    dice: Dice,
}

impl PlacedLeaf<'_> {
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

        let span = self.heading * self.length;
        let end = match self.leaf.kind {
            LeafKind::Feather => self.base + span * FEATHER_RACHIS_LENGTH,
            LeafKind::Pinnate => self.base + span * PINNATE_RACHIS_LENGTH,
            LeafKind::Blade | LeafKind::Palmate | LeafKind::Fan => self.base,
            LeafKind::Needles | LeafKind::Scales | LeafKind::None => return,
        };
        let midrib_width = (self.length * MIDRIB_WIDTH).min(self.half_width * MAX_MIDRIB_WIDTH);
        marks.push(Mark::Green(Line {
            from: self.foot,
            to: end,
            width: midrib_width * STALK_WIDTH,
            tone: 1.0,
        }));
    }

    fn add_blade(&self, marks: &mut Vec<Mark>) {
        marks.push(Mark::Blade(Blade {
            base: self.base,
            span: self.heading * self.length,
            half_width: self.half_width,
            tone: self.tone,
        }));
    }

    /// A bunch of needles or scales.
    fn add_needles(&self, marks: &mut Vec<Mark>) {
        /// Scales are drawn twice as wide as they are. This is against their half width.
        const SCALE_WIDTH: f32 = 4.0;
        /// How far the bunch opens to each side, against `leaf.spread`.
        const BUNCH_SPREAD: f32 = 0.6;
        const TONE_SCATTER: f32 = 0.2;

        let width = if self.leaf.kind == LeafKind::Scales {
            self.half_width * SCALE_WIDTH
        } else {
            self.half_width * 2.0
        };
        let spread = self.leaf.spread.to_radians();
        marks.extend((0..self.leaf.leaflets).map(|index| {
            let angle = self.place_in_fan(index) * spread * BUNCH_SPREAD;
            Mark::Green(Line {
                from: self.foot,
                to: self.foot + turned(self.heading, angle) * self.length,
                width,
                tone: self.tone + TONE_SCATTER * self.tone_roll(index),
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
        let rachis = self.heading * rachis_length;
        for index in 0..pairs * 2 {
            let along = ((index / 2) as f32 + 0.5) / pairs as f32;
            let length_share = if is_feather {
                FEATHER_LEAFLET_LENGTH.mix(outline(leaf, along))
            } else {
                PINNATE_LEAFLET_LENGTH.mix(sinf(PI * along))
            };
            let scatter = ANGLE_SCATTER_RAD * self.dice.signed(FIRST_ANGLE_ROLL + u64::from(index));
            let angle = spread * (1.0 - TIP_CLOSING * along * along) + scatter;
            let span = turned(self.heading, alternate_side(index) * angle) * longest * length_share;
            marks.push(self.leaflet(self.base + rachis * along, span, index));
        }
        let terminal_span = self.heading * (self.length - rachis_length * TERMINAL_ALONG);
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
            turned(self.heading, place * spread) * self.length * (1.0 - shortening * place * place)
        };
        let web_edge = (0..leaf.leaflets).map(|index| self.base + span(index) * leaf.webbing);
        marks.push(Mark::Web {
            corners: web_edge.chain([self.base]).collect(),
            tone: self.tone * LEAFLET_TONE_SHARE,
        });
        marks.extend((0..leaf.leaflets).map(|index| self.leaflet(self.base, span(index), index)));
    }

    fn leaflet(&self, base: Vec2, span: Vec2, index: u32) -> Mark {
        Mark::Blade(Blade {
            base,
            span,
            half_width: span.length() * self.leaf.leaflet_width / 2.0,
            tone: self.tone * LEAFLET_TONE_SHARE + LEAFLET_TONE_SCATTER * self.tone_roll(index),
        })
    }

    fn tone_roll(&self, index: u32) -> f32 {
        self.dice.signed(FIRST_TONE_ROLL + u64::from(index))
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
