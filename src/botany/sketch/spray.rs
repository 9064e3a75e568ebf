//! Lays out a spray: a main twig, side shoots on it, twiglets on those, and leaves along them all.

use super::leaf::{self, Placement};
use super::marks::{Line, Mark, alternate_side, turned};
use crate::botany::ramp::Ramp;
use crate::botany::species::{Foliage, Leaf, LeafKind, Phyllotaxis, Species};
use crate::dice::Dice;
use glam::Vec2;
use libm::{powf, sinf};

/// The most marks in one spray: more are too small to see.
const MAX_MARKS: u32 = 6000;
/// The width of the main twig at its base, against the spray's length.
const TWIG_WIDTH: f32 = 0.011;

/// Each side shoot, segment and leaf has a key under these dice. Those of side shoots start at 0.
const SPRAY_DICE: Dice = Dice(7);
const FIRST_SEGMENT_KEY: u64 = 900;
const FIRST_LEAF_KEY: u64 = 1000;

/// The length of a sprig against a spray's.
pub fn sprig_share(species: &Species) -> f32 {
    /// Against the length of a leaf.
    const SPRIG_LENGTH: f32 = 2.6;
    const MIN_SHARE: f32 = 0.3;

    (species.leaf.length * SPRIG_LENGTH / species.foliage.spray).clamp(MIN_SHARE, 1.0)
}

/// The species' foliage, with its spray cut down to a sprig.
pub(super) fn sprig_foliage(species: &Species) -> Foliage {
    /// The number of leaves follows this power of the length: nearly the area.
    const LEAF_COUNT_EXPONENT: f32 = 1.8;
    const MIN_LEAVES: u32 = 5;

    let full = &species.foliage;
    let share = sprig_share(species);
    let leaves = (full.spray_leaves as f32 * powf(share, LEAF_COUNT_EXPONENT)) as u32;
    Foliage {
        spray: full.spray * share,
        spray_leaves: leaves.max(full.spray_leaves.min(MIN_LEAVES)),
        spray_shoots: (full.spray_shoots as f32 * share) as u32,
        ..full.clone()
    }
}

/// Adds the marks of one spray of `foliage`, and returns how many leaves it has.
pub(super) fn lay_out(species: &Species, foliage: &Foliage, marks: &mut Vec<Mark>) -> usize {
    let segments = Twigs::grow(&species.leaf, foliage);
    for segment in &segments {
        marks.push(Mark::Wood(Line {
            from: segment.from,
            to: segment.to,
            width: foliage.spray * TWIG_WIDTH * segment.girth,
            tone: 0.0,
        }));
    }
    add_leaves(species, foliage, &segments, marks)
}

fn is_conifer_leaf(leaf: &Leaf) -> bool {
    matches!(leaf.kind, LeafKind::Needles | LeafKind::Scales)
}

/// A straight piece of twig.
struct Segment {
    from: Vec2,
    to: Vec2,
    /// Against the base of the main twig.
    girth: f32,
    /// Whether its shoot ends with it.
    is_terminal: bool,
}

impl Segment {
    fn length(&self) -> f32 {
        self.from.distance(self.to)
    }
}

/// A side shoot: two segments, with a bend between them.
struct Shoot {
    base: Vec2,
    middle: Vec2,
    tip: Vec2,
    /// At its base.
    heading: Vec2,
    length: f32,
    /// 1 on the left of the main twig and -1 on its right.
    side: f32,
}

impl Shoot {
    fn point(&self, along: f32) -> Vec2 {
        if along < 0.5 {
            self.base.lerp(self.middle, along * 2.0)
        } else {
            self.middle.lerp(self.tip, along * 2.0 - 1.0)
        }
    }
}

/// The wood of a spray, while it is being laid out.
struct Twigs<'a> {
    leaf: &'a Leaf,
    foliage: &'a Foliage,
    main_length: f32,
    segments: Vec<Segment>,
}

impl<'a> Twigs<'a> {
    fn grow(leaf: &'a Leaf, foliage: &'a Foliage) -> Vec<Segment> {
        /// The main twig leaves room at the spray's tip for this much of a leaf.
        const TIP_LEAF_SHARE: f32 = 0.8;
        /// Against the spray's length.
        const MIN_MAIN_LENGTH: f32 = 0.3;

        let room = foliage.spray - leaf.length * TIP_LEAF_SHARE;
        let mut twigs = Self {
            leaf,
            foliage,
            main_length: room.max(foliage.spray * MIN_MAIN_LENGTH),
            segments: Vec::new(),
        };
        twigs.add_main_twig();
        for index in 0..foliage.spray_shoots {
            let shoot = twigs.side_shoot(index);
            twigs.add_shoot(&shoot);
            twigs.add_twiglets(&shoot);
        }
        twigs.segments
    }

    /// A point of the main twig, which winds a little.
    fn on_main_twig(&self, along: f32) -> Vec2 {
        /// How much of a sine wave the twig follows, and how far to the side, against its length.
        const WAVE_RAD: f32 = 5.0;
        const WAVE_AMPLITUDE: f32 = 0.02;

        Vec2::new(sinf(along * WAVE_RAD) * WAVE_AMPLITUDE, along) * self.main_length
    }

    fn add_main_twig(&mut self) {
        const SEGMENTS: u32 = 4;
        const GIRTH_LOST_PER_SEGMENT: f32 = 0.17;

        for index in 0..SEGMENTS {
            let from = self.on_main_twig(index as f32 / SEGMENTS as f32);
            let to = self.on_main_twig((index + 1) as f32 / SEGMENTS as f32);
            self.segments.push(Segment {
                from,
                to,
                girth: 1.0 - index as f32 * GIRTH_LOST_PER_SEGMENT,
                is_terminal: index + 1 == SEGMENTS,
            });
        }
    }

    fn side_shoot(&self, index: u32) -> Shoot {
        /// The part of the main twig that bears shoots.
        const BEARING_PART: Ramp = Ramp::new(0.06, 0.85);
        /// Against the gap between two shoots.
        const PLACE_SCATTER: f32 = 0.5;
        /// Against `foliage.spray_angle`.
        const ANGLE_SCATTER: Ramp = Ramp::new(0.8, 1.15);
        /// The length of a shoot at the base and at the tip of the main twig.
        const LENGTH_PROFILE: Ramp = Ramp::new(1.0, 0.3);
        const LENGTH_SCATTER: Ramp = Ramp::new(0.75, 1.0);
        /// How far the outer half turns back toward the spray's tip.
        const BEND_RAD: f32 = 0.2;

        let foliage = self.foliage;
        let dice = SPRAY_DICE.key(index.into());
        let place = index as f32 + PLACE_SCATTER * dice.unit(0);
        let along = BEARING_PART.mix(place / foliage.spray_shoots as f32);
        let side = alternate_side(index);
        let angle = side * foliage.spray_angle.to_radians() * ANGLE_SCATTER.mix(dice.unit(1));
        let heading = turned(Vec2::Y, angle);
        let length = self.main_length
            * foliage.spray_width
            * LENGTH_PROFILE.mix(along * along)
            * LENGTH_SCATTER.mix(dice.unit(2));
        let base = self.on_main_twig(along);
        let middle = base + heading * length * 0.5;
        let tip = middle + turned(heading, -side * BEND_RAD) * length * 0.5;
        Shoot {
            base,
            middle,
            tip,
            heading,
            length,
            side,
        }
    }

    fn add_shoot(&mut self, shoot: &Shoot) {
        self.segments.push(Segment {
            from: shoot.base,
            to: shoot.middle,
            girth: 0.55,
            is_terminal: false,
        });
        self.segments.push(Segment {
            from: shoot.middle,
            to: shoot.tip,
            girth: 0.4,
            is_terminal: true,
        });
    }

    fn add_twiglets(&mut self, shoot: &Shoot) {
        /// The length of shoot for each twiglet, against the length of a leaf.
        const CONIFER_SPACING: f32 = 2.2;
        const BROADLEAF_SPACING: f32 = 1.6;
        const MAX_CONIFER_TWIGLETS: u32 = 6;
        const MAX_BROADLEAF_TWIGLETS: u32 = 3;
        /// How far out the first stands, against the gap between two.
        const FIRST_GAP: f32 = 0.8;
        /// Against `foliage.spray_angle`.
        const ANGLE: f32 = 0.85;
        /// The length of one at the shoot's base, against the shoot's.
        const LENGTH: f32 = 0.42;
        /// How much shorter one at the shoot's tip is.
        const TIP_SHORTENING: f32 = 0.6;

        let leaf_lengths = shoot.length / self.leaf.length;
        let count = if is_conifer_leaf(self.leaf) {
            ((leaf_lengths / CONIFER_SPACING) as u32).min(MAX_CONIFER_TWIGLETS)
        } else {
            ((leaf_lengths / BROADLEAF_SPACING) as u32).min(MAX_BROADLEAF_TWIGLETS)
        };
        for index in 0..count {
            let along = (index as f32 + FIRST_GAP) / (count + 1) as f32;
            let side = shoot.side * alternate_side(index);
            let angle = side * self.foliage.spray_angle.to_radians() * ANGLE;
            let heading = turned(shoot.heading, angle);
            let from = shoot.point(along);
            self.segments.push(Segment {
                from,
                to: from + heading * shoot.length * LENGTH * (1.0 - along * TIP_SHORTENING),
                girth: 0.3,
                is_terminal: true,
            });
        }
    }
}

/// Shares the leaves among the segments by their lengths, and returns how many there are.
fn add_leaves(
    species: &Species,
    foliage: &Foliage,
    segments: &[Segment],
    marks: &mut Vec<Mark>,
) -> usize {
    let leaf = &species.leaf;
    let marks_per_leaf = if leaf.kind == LeafKind::Blade {
        1
    } else {
        leaf.leaflets
    };
    let wanted = foliage.spray_leaves.min(MAX_MARKS / marks_per_leaf) as f32;
    let total_length: f32 = segments.iter().map(Segment::length).sum();
    let is_paired = foliage.arrangement == Phyllotaxis::Opposite;
    // What is left of a leaf passes to the next segment. Starting at a half rounds the total.
    let mut owed: f32 = 0.5;
    let mut placed: u32 = 0;
    for (index, segment) in segments.iter().enumerate() {
        owed += wanted * segment.length() / total_length;
        let count = owed as u32;
        owed -= count as f32;
        let heading = (segment.to - segment.from).normalize_or(Vec2::Y);
        let segment_tone = SPRAY_DICE.key(FIRST_SEGMENT_KEY + index as u64).signed(0);
        for step in 0..count {
            placed += 1;
            let dice = SPRAY_DICE.key(FIRST_LEAF_KEY + u64::from(placed));
            // Both leaves of a pair stand where the second would.
            let node = if is_paired { step | 1 } else { step };
            let along = (node + 1).min(count) as f32 / count as f32;
            let is_terminal = segment.is_terminal && step + 1 == count;
            let angle = leaf_angle(leaf, is_terminal, alternate_side(placed), dice);
            let placement = Placement {
                at: segment.from.lerp(segment.to, along),
                heading: turned(heading, angle),
                scale: leaf_scale(dice),
                tone: leaf_tone(leaf, segment, segment_tone, along, dice),
                dice,
            };
            leaf::lay_out(species, placement, marks);
        }
    }
    placed as usize
}

/// The angle from a twig to a leaf on it. A terminal leaf points nearly straight on.
fn leaf_angle(leaf: &Leaf, is_terminal: bool, side: f32, dice: Dice) -> f32 {
    const TERMINAL_SCATTER_RAD: f32 = 0.2;
    /// Against `leaf.spread`.
    const NEEDLE_ANGLE: Ramp = Ramp::new(0.3, 1.15);
    const BROADLEAF_ANGLE_RAD: Ramp = Ramp::new(0.55, 1.25);

    if is_terminal {
        TERMINAL_SCATTER_RAD * dice.signed(0)
    } else if is_conifer_leaf(leaf) {
        side * leaf.spread.to_radians() * NEEDLE_ANGLE.mix(dice.unit(0).sqrt())
    } else {
        side * BROADLEAF_ANGLE_RAD.mix(dice.unit(0))
    }
}

fn leaf_scale(dice: Dice) -> Vec2 {
    /// Leaves tilt out of the card, so some are seen narrower.
    const FORESHORTENING: Ramp = Ramp::new(0.65, 1.0);
    const SIZE_SCATTER: Ramp = Ramp::new(0.75, 1.1);

    let width = FORESHORTENING.mix(dice.unit(1).sqrt());
    let size = SIZE_SCATTER.mix(dice.unit(2));
    Vec2::new(width, 1.0) * size
}

/// Broad leaves each have their own tone. Needles share their segment's, and pale toward its tip.
fn leaf_tone(leaf: &Leaf, segment: &Segment, segment_tone: f32, along: f32, dice: Dice) -> f32 {
    const OWN_WEIGHT: f32 = 0.35;
    const SEGMENT_WEIGHT: f32 = 0.3;
    /// Of new growth at the very tip of a shoot, and of older needles further in.
    const TIP_TONE: f32 = 0.7;
    const INNER_TONE: f32 = -0.2;
    const NEEDLE_DARKENING: f32 = 0.2;

    let own_tone = dice.signed(3);
    if !is_conifer_leaf(leaf) {
        return own_tone;
    }
    let age_tone = if segment.is_terminal {
        along * TIP_TONE
    } else {
        INNER_TONE
    };
    OWN_WEIGHT * own_tone + SEGMENT_WEIGHT * segment_tone + age_tone - NEEDLE_DARKENING
}
