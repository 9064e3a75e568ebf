//! Where the florets of one inflorescence stand, in metres, with Y along its stalk.

use super::heart::spiral_way;
use crate::botany::species::{Flower, Inflorescence};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Quat, Vec2, Vec3};
use libm::sinf;
use std::f32::consts::TAU;

/// How far each floret of a cluster is turned by chance.
const FACING_JITTER: f32 = 0.18;
/// The pull to one side of a wholly one-sided cluster. Above 1, no floret faces the other way.
const ONE_SIDED_PULL: f32 = 1.5;

pub(super) struct Floret {
    /// Where its own stalk leaves a larger one.
    pub root: Vec3,
    pub at: Vec3,
    pub facing: Vec3,
    /// Against the size in the species file.
    pub size: f32,
    /// From 0 for the first to open to 1 for the last.
    pub youth: f32,
}

#[derive(Default)]
pub(super) struct Layout {
    pub florets: Vec<Floret>,
    /// The ends of each ray of a compound umbel, or branch of a panicle.
    pub branches: Vec<[Vec3; 2]>,
}

impl Layout {
    pub fn of(flower: &Flower) -> Self {
        let mut layout = Self::default();
        let groups = flower.florets.div_ceil(flower.group);
        for index in 0..flower.florets {
            let group = index / flower.group;
            let slot = Slot {
                flower,
                index,
                place: (index as f32 + 0.5) / flower.florets as f32,
                group,
                group_place: (group as f32 + 0.5) / groups as f32,
                member: index % flower.group,
            };
            let mut floret = match flower.kind {
                Inflorescence::Spike => slot.on_spike(),
                Inflorescence::Catkin => slot.on_catkin(),
                Inflorescence::Panicle => slot.on_panicle(&mut layout.branches),
                Inflorescence::Umbel => slot.on_umbel(&mut layout.branches),
                Inflorescence::Head => slot.on_head(),
                Inflorescence::Single | Inflorescence::None => break,
            };
            let jitter = Dice(index.into()).offset(0) * FACING_JITTER;
            floret.facing = (floret.facing + jitter).normalize_or(Vec3::Y);
            layout.florets.push(floret);
        }
        layout
    }
}

/// A point of the main stalk, which is an arc of a circle bent toward X, and the turn from upright
/// to its direction there.
pub(super) fn on_rachis(flower: &Flower, along: f32) -> (Vec3, Quat) {
    /// Keeps the arc of a straight stalk defined.
    const MIN_BEND_RAD: f32 = 1e-3;

    let bend = flower.arch.to_radians() * along + MIN_BEND_RAD;
    let on_unit_circle = Vec3::new(2.0 * sinf(bend / 2.0).powi(2), sinf(bend), 0.0);
    (
        on_unit_circle * flower.cluster_size * along / bend,
        Quat::from_rotation_z(-bend),
    )
}

/// One floret's place in the order of its cluster. A `place` runs from 0 at the start to 1.
struct Slot<'a> {
    flower: &'a Flower,
    index: u32,
    place: f32,
    group: u32,
    group_place: f32,
    /// Its number within its group.
    member: u32,
}

impl Slot<'_> {
    fn to_one_side(&self, out: Vec3) -> Vec3 {
        (out + Vec3::X * self.flower.one_sided * ONE_SIDED_PULL).normalize_or(Vec3::X)
    }

    /// `facing`, turned down toward `out` by the species' nod.
    fn nodded(&self, facing: Vec3, out: Vec3) -> Vec3 {
        let hinge = Vec3::Y.cross(out).normalize_or(Vec3::X);
        Quat::from_axis_angle(hinge, self.flower.nod.to_radians()) * facing
    }

    /// Chance decides which are in bud, though more of the inner ones are.
    fn mixed_youth(&self) -> f32 {
        Dice(self.index.into()).unit(1)
    }

    /// A spike opens from the bottom, so its tip holds small, upright buds.
    fn on_spike(&self) -> Floret {
        /// How far the buds at the tip of a straight spike point above the level.
        const BUD_TILT_RAD: f32 = 0.9;
        const BUD_SIZE: f32 = 0.45;
        /// The spacing at the base against the mean. It closes up toward the tip.
        const BASE_SPACING: f32 = 1.35;
        /// The length of a floret's own stalk, against its width.
        const PEDICEL_LENGTH: f32 = 0.35;

        let flower = self.flower;
        let place = self.group_place;
        let (root, _) = on_rachis(
            flower,
            place * (BASE_SPACING - (BASE_SPACING - 1.0) * place),
        );
        let turn = self.group as f32 * flower.turn.to_radians()
            + TAU * self.member as f32 / flower.group as f32;
        let out = self.to_one_side(Quat::from_rotation_y(turn) * Vec3::X);
        let size = mix(1.0, BUD_SIZE, place * place * place);
        let bud_tilt = BUD_TILT_RAD - flower.arch.to_radians();
        let tilt = Vec2::from_angle(mix(-flower.nod.to_radians(), bud_tilt, place.powi(5)));
        Floret {
            root,
            at: root + out * flower.size * PEDICEL_LENGTH * size,
            facing: out * tilt.x + Vec3::Y * tilt.y,
            size,
            youth: place,
        }
    }

    /// Florets sit close on a catkin's core, and point toward its tip.
    fn on_catkin(&self) -> Floret {
        const FORWARD_RAD: f32 = 0.5;

        let (middle, bend) = on_rachis(self.flower, self.place);
        let out = spiral_way(self.index);
        let at = middle + bend * out * catkin_radius(self.flower, self.place) * 0.85;
        let tilt = Vec2::from_angle(FORWARD_RAD - self.flower.nod.to_radians());
        Floret {
            root: at,
            at,
            facing: bend * (out * tilt.x + Vec3::Y * tilt.y),
            size: 1.0,
            youth: self.place,
        }
    }

    /// A panicle's branches shorten toward its tip, and bear florets on their outer halves.
    fn on_panicle(&self, branches: &mut Vec<[Vec3; 2]>) -> Floret {
        /// The part of the main stalk that bears branches.
        const BRANCHED: f32 = 0.92;
        const TIP_BRANCH: f32 = 0.12;
        /// How far a branch points toward the tip, where it points out by 1.
        const FORWARD: f32 = 0.75;
        const FIRST_ALONG: f32 = 0.45;
        /// The length of a floret's own stalk, against its branch's.
        const PEDICEL_LENGTH: f32 = 0.2;

        let flower = self.flower;
        let (base, bend) = on_rachis(flower, self.group_place * BRANCHED);
        let out = self.to_one_side(spiral_way(self.group));
        let luck = 1.0 + 0.25 * Dice(self.group.into()).signed(2);
        let reach = flower.cluster_size * flower.cluster_width / 2.0
            * mix(1.0, TIP_BRANCH, self.group_place)
            * luck;
        let span = bend * (out + Vec3::Y * FORWARD) * reach;
        if self.member == 0 {
            branches.push([base, base + span]);
        }
        let along = mix(1.0, FIRST_ALONG, self.member as f32 / flower.group as f32);
        let way =
            (span.normalize_or(Vec3::Y) + Dice(self.index.into()).offset(3)).normalize_or(Vec3::Y);
        let root = base + span * along;
        Floret {
            root,
            at: root + way * reach * PEDICEL_LENGTH,
            facing: self.nodded(way, out),
            size: 1.0,
            youth: self.mixed_youth(),
        }
    }

    /// An umbel is a shallow dome, evenly filled. In a compound one each ray ends in a small umbel.
    fn on_umbel(&self, branches: &mut Vec<[Vec3; 2]>) -> Floret {
        /// The width of a small umbel against the room that it has.
        const UMBELLET_FILL: f32 = 0.7;

        let flower = self.flower;
        let out = self.to_one_side(spiral_way(self.group));
        let (end, facing) = on_dome(flower.cluster_size, self.group_place, out);
        let mut floret = Floret {
            root: Vec3::ZERO,
            at: end,
            facing: self.nodded(facing, out),
            size: 1.0,
            youth: self.mixed_youth(),
        };
        if flower.group > 1 {
            let groups = flower.florets.div_ceil(flower.group) as f32;
            let width = flower.cluster_size * UMBELLET_FILL / groups.sqrt();
            let place = (self.member as f32 + 0.5) / flower.group as f32;
            floret.root = end - facing.normalize() * width * 0.5;
            floret.at = floret.root + on_dome(width, place, spiral_way(self.member)).0;
            if self.member == 0 {
                branches.push([Vec3::ZERO, floret.root]);
            }
        }
        floret
    }

    /// A head is a ball that is bare underneath.
    fn on_head(&self) -> Floret {
        /// How far down from its top the ball is covered, in radii.
        const COVERED_DEPTH: f32 = 1.6;
        /// The ball's radius and the height of its centre, against the width.
        const RADIUS: f32 = 0.4;
        const CENTRE_HEIGHT: f32 = 0.3;

        let width = self.flower.cluster_size;
        let up = 1.0 - COVERED_DEPTH * self.place;
        let out = spiral_way(self.index);
        let facing = out * (1.0 - up * up).sqrt() + Vec3::Y * up;
        let centre = Vec3::Y * CENTRE_HEIGHT * width;
        Floret {
            root: centre * 0.5,
            at: centre + facing * RADIUS * width,
            facing: self.nodded(facing, out),
            size: 1.0,
            youth: self.mixed_youth(),
        }
    }
}

/// The radius of a catkin's core, which is rounded at both ends.
pub(super) fn catkin_radius(flower: &Flower, along: f32) -> f32 {
    let radius = flower.cluster_size * flower.cluster_width / 2.0;
    let end = flower.cluster_width.min(1.0) * 0.6;
    radius
        * (smoothstep(0.0, end, along) * smoothstep(1.0, 1.0 - end, along))
            .sqrt()
            .sqrt()
}

/// A point of an umbel's dome, and the way that it faces.
fn on_dome(width: f32, place: f32, out: Vec3) -> (Vec3, Vec3) {
    /// The height of the middle, and how much lower the rim is, against the width.
    const HEIGHT: f32 = 0.5;
    const RIM_DROP: f32 = 0.16;
    /// How far the florets at the rim face outward.
    const RIM_LEAN: f32 = 0.6;

    let at = (out * place.sqrt() * 0.5 + Vec3::Y * (HEIGHT - RIM_DROP * place)) * width;
    (at, Vec3::Y + out * place * RIM_LEAN)
}
