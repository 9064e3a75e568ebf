//! What a body plan makes of an animal, before there is any mesh.

use super::lump::{self, Lump};
use super::marks::Mark;
use super::rig::Rig;
use super::trim::Trim;
use crate::fauna::animal::{Coat, Pattern};
use crate::fields::Colour;
use glam::Vec3;

/// Left and right: what mirrors a point to each.
pub const SIDES: [Vec3; 2] = [Vec3::new(1.0, 1.0, -1.0), Vec3::ONE];

pub struct Sculpture {
    pub rig: Rig,
    pub(super) lumps: Vec<Lump>,
    pub(super) trims: Vec<Trim>,
    /// The last is on top.
    pub(super) marks: Vec<Mark>,
    pub(super) colour: Colour,
}

/// A place with a forward and an up of its own, such as a skull's or a sloping trunk's.
#[derive(Clone, Copy)]
pub struct Axes {
    pub origin: Vec3,
    pub forward: Vec3,
    pub up: Vec3,
}

/// In the plane of the body, so many radians above forward.
pub fn raised(angle: f32) -> Vec3 {
    Vec3::new(angle.cos(), angle.sin(), 0.0)
}

impl Axes {
    pub fn new(origin: Vec3, up_angle: f32) -> Self {
        let forward = raised(up_angle);
        Self {
            origin,
            forward,
            up: Vec3::Z.cross(forward),
        }
    }

    /// A direction that is given as forward, up and right.
    pub fn way(&self, local: Vec3) -> Vec3 {
        self.forward * local.x + self.up * local.y + Vec3::Z * local.z
    }

    pub fn at(&self, local: Vec3) -> Vec3 {
        self.origin + self.way(local)
    }
}

impl Sculpture {
    pub(super) fn new(coat: &Coat) -> Self {
        Self {
            rig: Rig::default(),
            lumps: Vec::new(),
            trims: Vec::new(),
            marks: Vec::new(),
            colour: coat.colour,
        }
    }

    /// Adds lumps that follow one another, so that stripes run across them all. `direction` is 1
    /// for a limb that leads forward, and -1 for one that leads back.
    pub(super) fn add_limb(&mut self, lumps: impl IntoIterator<Item = Lump>, direction: f32) {
        let mut reached = None;
        for mut lump in lumps {
            let start = reached.unwrap_or(lump.ends[0].x);
            lump.along = [
                start,
                start + direction * lump.ends[0].distance(lump.ends[1]),
            ];
            reached = Some(lump.along[1]);
            self.lumps.push(lump);
        }
    }

    /// Where a ray from inside comes out of the flesh so far.
    pub(super) fn surface_from(&self, inside: Vec3, way: Vec3) -> Vec3 {
        lump::surface_from(&self.lumps, inside, way)
    }

    /// A marking of size 0 is left out.
    pub(super) fn paint(&mut self, size: f32, mark: Mark) {
        if size > 0.0 {
            self.marks.push(mark);
        }
    }

    /// The pattern, the saddle and the belly of a trunk with these radii.
    pub(super) fn paint_trunk(&mut self, coat: &Coat, trunk: Axes, radii: Vec3) {
        /// A mark's length and width against the trunk's, so that its edge runs nearly level.
        const LENGTH: f32 = 1.45;
        const WIDTH: f32 = 2.2;
        const DEPTH: f32 = 2.4;
        const EVERYWHERE: f32 = 20.0;
        const SADDLE_SOFTNESS: f32 = 0.55;
        /// The least and the greatest mark of a belly, which is narrow so as to spare the legs, and
        /// how far down it reaches.
        const BELLY_SIZES: [Vec3; 2] = [Vec3::new(0.8, 0.3, 0.8), Vec3::new(1.3, 1.0, 1.5)];
        const BELLY_FLOOR: f32 = -1.4;
        const BELLY_SOFTNESS: f32 = 0.25;

        let from_above = |reach: f32, colour| {
            let size = radii * Vec3::new(LENGTH, DEPTH * reach, WIDTH);
            Mark::new(trunk.at(Vec3::Y * radii.y), size, colour).along(trunk.forward)
        };
        self.paint(
            coat.back,
            from_above(coat.back, coat.back_colour).soft(SADDLE_SOFTNESS),
        );
        let patterned = match coat.pattern_reach < 1.0 {
            true => from_above(coat.pattern_reach, coat.pattern_colour),
            false => Mark::ball(trunk.origin, EVERYWHERE, coat.pattern_colour),
        };
        if coat.pattern != Pattern::None {
            self.marks.push(patterned.patterned(
                coat.pattern,
                coat.pattern_size,
                coat.pattern_cover,
            ));
        }
        let size = BELLY_SIZES[0].lerp(BELLY_SIZES[1], coat.belly);
        let middle = trunk.at(Vec3::Y * radii.y * (BELLY_FLOOR + size.y));
        let belly = Mark::new(middle, radii * size, coat.belly_colour);
        self.paint(coat.belly, belly.along(trunk.forward).soft(BELLY_SOFTNESS));
    }

    /// Sets the rig's bounds.
    pub(super) fn measure(&mut self) {
        const SAMPLES: [f32; 3] = [0.0, 0.5, 1.0];

        let of_trim =
            |trim: &Trim| SAMPLES.map(|along| SAMPLES.map(|across| (trim.point)(along, across)));
        let of_trims = self.trims.iter().flat_map(of_trim).flatten();
        let points = self.lumps.iter().flat_map(Lump::bounds).chain(of_trims);
        self.rig.bounds = points.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| {
            [low.min(point), high.max(point)]
        });
    }
}
