//! The line along which a leaf or a spray bends. Its card and its nearest level both follow it.

use crate::botany::organs::Organ;
use crate::botany::sketch::Sketch;
use crate::botany::species::Foliage;
use crate::curve::mix;
use glam::{Mat3A, Vec3, Vec3Swizzles};
use std::ops::Range;

/// What a midrib depends on in its plant.
#[derive(Clone, Copy)]
pub(super) struct Bearer<'a> {
    pub foliage: &'a Foliage,
    pub sketch: &'a Sketch,
    /// The longest side of the plant, in metres.
    pub size: f32,
}

/// A point on a card's midrib, with the card's orientation there.
#[derive(Clone, Copy, Default)]
pub(super) struct MidribPoint {
    pub at: Vec3,
    pub across: Vec3,
    pub face: Vec3,
}

/// Fills `midrib` with even steps along the leaf's arch. Its card is enlarged by `scale`.
pub(super) fn trace(midrib: &mut [MidribPoint], bearer: Bearer, leaf: &Organ, scale: f32) {
    /// A leaf bends toward the ground, or back from its face if it stands straight up. This is
    /// the weight of the face in that.
    const FACE_WEIGHT: f32 = 0.2;
    /// How much the arch differs from leaf to leaf.
    const ARCH_VARIATION: Range<f32> = 0.7..1.2;
    /// The arch of an upright leaf, against a level one's.
    const UPRIGHT_ARCH: f32 = 0.55;
    /// The height at which leaves trail along the ground, against the plant's size.
    const TRAILING_HEIGHT: f32 = 0.01;

    let sketch = bearer.sketch;
    let rows = (midrib.len() - 1) as f32;
    let size = leaf.size * scale;
    let length = (sketch.top - sketch.bottom) * size;
    let mut heading = leaf.heading;
    let mut face = leaf.face;

    let hinge = (Vec3::Y + face * FACE_WEIGHT)
        .cross(heading)
        .normalize_or(face.cross(heading));
    let own_arch = mix(ARCH_VARIATION.start, ARCH_VARIATION.end, leaf.dice.unit(22));
    let leverage = mix(UPRIGHT_ARCH, 1.0, heading.xz().length());
    let arch = bearer.foliage.arch.to_radians() * own_arch * leverage;
    let half_bend = Mat3A::from_axis_angle(hinge, arch / rows / 2.0);

    let mut start = sketch.bottom * size;
    // An enlarged spray grows about its middle; a single leaf stays on its stalk.
    if bearer.foliage.spray > 0.0 {
        start -= sketch.top * (size - leaf.size) * 0.5;
    }
    let mut at = leaf.at + heading * start;
    let floor = leaf.at.y.min(bearer.size * TRAILING_HEIGHT);
    for point in midrib {
        *point = MidribPoint {
            at: at.with_y(at.y.max(floor)),
            across: heading.cross(face),
            face,
        };
        // Half of the bend comes before the step and half after, which makes the step a chord.
        heading = half_bend * heading;
        face = half_bend * face;
        at += heading * length / rows;
        heading = half_bend * heading;
        face = half_bend * face;
    }
}

/// The point at a share of a traced midrib. Beyond its ends it runs straight on.
pub(super) fn point_at(midrib: &[MidribPoint], along: f32) -> MidribPoint {
    let place = along * (midrib.len() - 1) as f32;
    let row = (place as usize).min(midrib.len() - 2);
    let blend = place - row as f32;
    let [before, after] = [midrib[row], midrib[row + 1]];
    MidribPoint {
        at: before.at.lerp(after.at, blend),
        across: before.across.lerp(after.across, blend),
        face: before.face.lerp(after.face, blend),
    }
}
