//! Arbaro's stems as ours. Both follow Weber and Penn, but they read the paper differently in
//! places.

use super::params::{Level, MIN_PEAK, Params, TINY};
use crate::botany::species::{Arrangement, Branching, ForkSides, Shape, Species, Stem};
use crate::fields::Choice;
use libm::{cosf, powf};

/// The most orders of stem that a species has.
const MAX_ORDERS: usize = 4;
/// The longest that one of our stems can be against its parent.
pub const MAX_LENGTH: f32 = 4.0;
const MIN_THINNING: f32 = 0.3;
/// A trunk of ours with fewer segments than this has them divided until it has as many.
const FEWEST_TRUNK_SEGMENTS: u32 = 5;
/// How many segments draw one turn of a helix.
const HELIX_SEGMENTS: u32 = 12;
/// The kink that stands in for a coil of many turns, against its pitch.
const KINK_PER_PITCH: f32 = 0.3;
/// How far along a limb or a branch its side stems begin, which is about its parent's radius.
const SHOOT_START: f32 = 0.03;
/// At a right angle, the two ranks of our side stems change over from above the parent to below it.
const MAX_TILT: f32 = 89.9;
/// Side stems on no more than this share of each segment stand as a whorl.
const WHORLED_SPACING: f32 = 0.25;
/// Side stems on at least this share of each segment pass for evenly spaced.
const EVEN_SPACING: f32 = 0.5;
const MIN_WHORL: f32 = 2.0;
const MAX_WHORL: f32 = 12.0;
/// Our whorls stand half a segment later than Arbaro's, which shows on a stem with fewer segments
/// than this.
const FEWEST_WHORLS: u32 = 4;
/// The share of the limbs' variation in length that is kept on a single trunk. Arbaro rolls it once
/// for the whole crown and we for each limb, so all of it would make every crown the widest.
const LIMB_VARIATION_KEPT: f32 = 0.15;
/// A variation of more than this share of the length is missed.
const NOTABLE_VARIATION: f32 = 0.25;
/// A lean or a turn of less than this many degrees does not show.
const NOTABLE_ANGLE: f32 = 15.0;
/// The share of the variation in lean that the outermost trunks of a clump take.
const OUTERMOST_LEAN: f32 = 0.8;
/// At how many steps up the crown its widest point is looked for.
const OUTLINE_STEPS: u32 = 20;

/// `species.about.height` must be set, since the trunk's length is measured against it.
pub fn carry_over(params: &Params, species: &mut Species, lost: &mut Vec<String>) {
    let orders = params.levels().min(MAX_ORDERS);
    if params.levels() > orders {
        let levels = params.levels();
        lost.push(format!(
            "the last {} of its {levels} levels; there are four at most",
            levels - orders
        ));
    }
    species.crown.levels = orders as u32;
    for order in 0..orders {
        species.stems[order] = stem(params, order, lost);
        if order > 0 {
            species.branching[order - 1] = branching(params, order, lost);
        }
    }
    trunks(params, species, lost);
    crown(params, species);
    hold_lengths(species, orders);
    set_girths(params, species, orders);
}

/// A tiny stem that bears far longer ones is a way to bunch them. It lends them some of its
/// shortness.
fn hold_lengths(species: &mut Species, orders: usize) {
    for order in (2..orders).rev() {
        let excess = (species.stems[order].length / MAX_LENGTH).max(1.0);
        lengthen(&mut species.stems[order], 1.0 / excess);
        lengthen(&mut species.stems[order - 1], excess);
    }
}

fn set_girths(params: &Params, species: &mut Species, orders: usize) {
    // Below our least thinning, girth makes up the difference for a full-sized stem.
    let unmet_thinning = params.get("ratiopower") - species.crown.thinning;
    for (branching, stem) in species.branching.iter_mut().zip(&species.stems[1..orders]) {
        branching.girth = powf(stem.length.max(TINY), unmet_thinning);
    }
    // `0Scale` thickens the trunk alone.
    species.branching[0].girth /= params.get("0scale").max(TINY);
}

pub fn lengthen(stem: &mut Stem, factor: f32) {
    stem.length *= factor;
    stem.length_variation *= factor;
}

fn stem(params: &Params, order: usize, lost: &mut Vec<String>) -> Stem {
    let level = params.level(order);
    // Arbaro bends a stem only at the joints between its segments.
    let joints = |segments: u32| (segments - 1) as f32 / segments as f32;
    let divisions = if order == 0 {
        FEWEST_TRUNK_SEGMENTS.div_ceil(level.segments)
    } else {
        1
    };
    let has_joints = level.segments > 1;
    let bend = if has_joints {
        joints(level.segments) / joints(level.segments * divisions)
    } else {
        0.0
    };
    // A stem that opens to the far side of its parent curves the other way.
    let signed_bend = if order > 0 && level.down < 0.0 {
        -bend
    } else {
        bend
    };
    let mut stem = Stem {
        length: level.length,
        length_variation: level.length_variation,
        taper: level.taper,
        segments: level.segments,
        curve: level.curve * signed_bend,
        curve_back: level.curve_back * signed_bend,
        curve_variation: level.curve_variation * bend,
        gnarl: 0.0,
        splits: level.splits,
        split_angle: level.split_angle,
        split_angle_variation: level.split_angle_variation,
        rise: if order > 1 && has_joints {
            params.get("attractionup")
        } else {
            0.0
        },
        droop: 0.0,
    };
    if order == 1 && params.level(0).branches <= 1.0 {
        stem.length_variation *= LIMB_VARIATION_KEPT;
        if level.length_variation > level.length * NOTABLE_VARIATION {
            lost.push(
                "crowns that differ in width (1LengthV); each plant has a middling one".to_owned(),
            );
        }
    }
    // Our helix makes one turn in all and cannot curve or close a fork, where Arbaro's turns about
    // each segment.
    if level.coil > 0.0 && has_joints {
        stem.gnarl = level.coil * KINK_PER_PITCH;
        lost.push(format!(
            "coiled stems ({order}CurveV below 0); they are kinked instead"
        ));
    } else if level.coil > 0.0 {
        stem.segments = HELIX_SEGMENTS;
        stem.curve_variation = -level.coil;
        // Arbaro measures along the helix's axis.
        lengthen(&mut stem, 1.0 / cosf(level.coil.to_radians()));
    }
    stem
}

fn branching(params: &Params, order: usize, lost: &mut Vec<String>) -> Branching {
    let level = params.level(order);
    let mut branching = Branching {
        count: level.branches as u32,
        start: if order == 1 {
            params.bare_share()
        } else {
            SHOOT_START
        },
        angle: level.down.abs(),
        angle_variation: level.down_variation,
        // Arbaro adds each random turn to the last, so that stems work their way round even with no
        // steady turn.
        turn: level.rotate.max(level.rotate_variation / 2.0),
        turn_variation: level.rotate_variation,
        scatter: 0.5,
        ..Branching::default()
    };
    if level.down_variation < 0.0 && level.down < 0.0 {
        branching.angle_variation = 0.0;
        lost.push(format!(
            "angles that widen toward the tip ({order}DownAngle and {order}DownAngleV below 0)"
        ));
    } else if level.down_variation < 0.0 {
        match_graded_angle(&level, &mut branching);
    }
    if level.rotate < 0.0 {
        branching.arrangement = Arrangement::TwoRanked;
        branching.turn = tilt(&level);
    }
    if level.spacing < EVEN_SPACING {
        let parent_segments = params.level(order - 1).segments;
        let is_alike = bunch_into_whorls(&level, parent_segments, &mut branching);
        if !is_alike {
            lost.push(format!(
                "stems bunched at their parent's joints ({order}BranchDist); they are more spread \
                 out"
            ));
        }
    }
    branching
}

/// Arbaro's angle is `down + variation * (1 - 2 * depth)`. Ours has `0.2 + 0.8 * depth` in place of
/// the depth, and these two make the lines meet.
fn match_graded_angle(level: &Level, branching: &mut Branching) {
    branching.angle = level.down + level.down_variation * 0.25;
    branching.angle_variation = level.down_variation / 0.8;
}

/// Makes whorls of stems that stand close enough together. Returns whether they will then look as
/// they do in Arbaro.
fn bunch_into_whorls(level: &Level, parent_segments: u32, branching: &mut Branching) -> bool {
    let bearing_segments = parent_segments as f32 * (1.0 - branching.start);
    let per_segment = (level.branches / bearing_segments).round();
    let is_whorled =
        level.spacing <= WHORLED_SPACING && level.rotate > 0.0 && per_segment >= MIN_WHORL;
    if is_whorled {
        branching.arrangement = Arrangement::Whorled;
        branching.whorl = per_segment.min(MAX_WHORL) as u32;
        branching.scatter = 0.0;
    }
    parent_segments >= FEWEST_WHORLS
        && (per_segment < MIN_WHORL || (is_whorled && per_segment <= MAX_WHORL))
}

/// How far alternating stems are raised out of their parent's level plane, in degrees.
fn tilt(level: &Level) -> f32 {
    let from_above = ((level.rotate + 180.0).rem_euclid(360.0) - 180.0).abs();
    let tilt = if level.down < 0.0 {
        from_above - 90.0
    } else {
        90.0 - from_above
    };
    tilt.clamp(-MAX_TILT, MAX_TILT)
}

fn trunks(params: &Params, species: &mut Species, lost: &mut Vec<String>) {
    let level = params.level(0);
    let height = species.about.height;
    lengthen(&mut species.stems[0], params.scale() / height);
    let bole = &mut species.bole;
    bole.thickness = params.get("ratio") * params.get("0scale");
    bole.flare = params.get("flare");
    bole.lobes = params.get("lobes") as u32;
    bole.lobe_depth = params.get("lobedepth");
    bole.buttress = 0.0;
    bole.base_splits = if level.segments > 1 {
        params.get("0basesplits") as u32
    } else {
        0
    };
    bole.clump = level.branches as u32;
    bole.clump_radius = level.spacing / height;
    // One trunk takes a middling lean, and the outermost of a clump nearly the greatest.
    bole.lean = if bole.clump > 1 {
        level.down.abs() + level.down_variation.abs() * OUTERMOST_LEAN
    } else {
        level.down.abs().max(level.down_variation.abs() / 2.0)
    };
    let keeps_to_a_plane =
        level.rotate < 0.0 || level.rotate % 180.0 + level.rotate_variation < NOTABLE_ANGLE;
    if bole.clump > 1 && bole.lean > NOTABLE_ANGLE && keeps_to_a_plane {
        lost.push("trunks that lean to one or two sides (0Rotate); they lean all round".to_owned());
    }
    if params.get("0scalev") != 0.0 {
        lost.push("the trunk's uneven girth (0ScaleV)".to_owned());
    }
}

fn crown(params: &Params, species: &mut Species) {
    let envelope = params.envelope();
    let crown = &mut species.crown;
    crown
        .shape
        .choose((params.get("shape") as usize).min(Shape::Envelope as usize));
    crown.thinning = params.get("ratiopower").max(MIN_THINNING);
    crown.hollow = 0.2;
    crown.fork_sides = ForkSides::All;
    crown.prune = if params.is_pruned() { 1.0 } else { 0.0 };
    crown.envelope_width = envelope.width;
    crown.envelope_peak = envelope.peak;
    crown.envelope_low = envelope.low;
    crown.envelope_high = envelope.high;
    if crown.shape == Shape::Conical && !params.is_pruned() {
        // Our cone is blunt, but an envelope that nothing is pruned to can draw Arbaro's pointed
        // one.
        crown.shape = Shape::Envelope;
        crown.envelope_peak = MIN_PEAK;
        crown.envelope_low = 0.0;
        crown.envelope_high = 1.0;
    }
    if crown.levels > 1 {
        lengthen(&mut species.stems[1], longest_limb_share(params));
    }
}

/// Our outlines reach 1 at their widest. Arbaro's reach more or less than that if the trunk's
/// length is not 1.
fn longest_limb_share(params: &Params) -> f32 {
    let trunk_m = params.scale() * params.level(0).length;
    let bare = params.bare_share();
    (0..=OUTLINE_STEPS)
        .map(|step| bare + (1.0 - bare) * step as f32 / OUTLINE_STEPS as f32)
        .map(|along| params.limb_share(trunk_m, along))
        .fold(0.0, f32::max)
}
