//! How one side stem starts out: its length, radius and direction, and whether it is dead.

use super::axis::{Axis, Bud, Joint, Node, TRUNK};
use super::frames::levelled;
use super::insertions::{Insertion, stems_per_insertion};
use super::state::{PlantState, varied_length};
use crate::botany::life::Stage;
use crate::botany::profile::shape_ratio;
use crate::botany::species::{Arrangement, Branching, Shape};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use glam::{Quat, Vec3};
use libm::powf;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// How far a limb sets out along its trunk before it swings to its own angle.
const LIMB_FLOW: f32 = 0.28;
/// The chance that a dead stem has lost a side stem altogether.
const DEAD_SHED_CHANCE: f32 = 0.45;
/// The chance that a limb has died by the end of the plant's life.
const VETERAN_DIEBACK_CHANCE: f32 = 0.14;

/// A side stem that may grow, and where it stands.
pub(super) struct Lateral<'a> {
    pub plant: &'a PlantState<'a>,
    pub parent: &'a Axis,
    pub parent_index: usize,
    /// The parent at the insertion.
    pub node: &'a Node,
    pub insertion: &'a Insertion,
    /// Which of a pair or a whorl it is.
    pub member: u32,
    pub dice: Dice,
}

/// What a side stem's place on its parent makes of it.
struct Strength {
    /// Multiplies its length.
    length_scale: f32,
    vigour: f32,
}

impl Lateral<'_> {
    /// Its bud, unless it is too short to grow or has fallen off.
    pub fn bud(&self) -> Option<Bud> {
        let parent = self.parent;
        let order = parent.order + 1;
        let strength = if self.is_limb() {
            self.limb_strength()
        } else {
            self.shoot_strength()
        };
        let length_ratio = varied_length(&self.plant.species.stems[order], self.dice.signed(0));
        let length =
            parent.length * strength.length_scale * length_ratio * self.insertion.emergence;
        let is_shed = parent.is_dead && self.dice.unit(2) < DEAD_SHED_CHANCE;
        if length < self.min_length() || is_shed {
            return None;
        }

        let senescence = self.plant.senescence;
        let has_died_back =
            self.is_limb() && self.dice.unit(1) < VETERAN_DIEBACK_CHANCE * senescence * senescence;
        let is_dead = parent.is_dead || has_died_back;
        let sway_phase = if self.is_limb() {
            self.dice.unit(5)
        } else {
            parent.sway_phase
        };
        let axis = Axis {
            order,
            length,
            radius: self.radius(length),
            dice: self.dice,
            lever_arm: parent.lever_arm_at(self.insertion.along),
            sway_phase,
            vigour: strength.vigour * self.insertion.emergence,
            emergence: parent.emergence * self.insertion.emergence,
            parent: Some(Joint {
                axis: self.parent_index,
                along: self.node.along,
            }),
            is_dead,
            broken_at: if is_dead { self.break_along() } else { 1.0 },
            has_side_stems: false,
            has_foot: false,
            ..parent.clone()
        };
        let frame = self.turned_frame() * Quat::from_rotation_x(self.branch_angle());
        let mut start = Node::base(self.node.at, frame);
        if self.is_limb() {
            start.tangent = start
                .tangent
                .lerp(self.node.tangent, LIMB_FLOW)
                .normalize_or(start.tangent);
        }
        Some(Bud {
            axis,
            start,
            grown: 1.0,
        })
    }

    fn is_limb(&self) -> bool {
        self.parent.order == TRUNK
    }

    fn branching(&self) -> &Branching {
        &self.plant.species.branching[self.parent.order]
    }

    /// 0 at the parent's tip, and 1 where its side stems begin.
    fn depth(&self) -> f32 {
        const MIN_BRANCHED_SHARE: f32 = 0.01;

        let base = if self.is_limb() {
            self.plant.crown_base
        } else {
            self.branching().start
        };
        ((1.0 - self.insertion.along) / (1.0 - base).max(MIN_BRANCHED_SHARE)).clamp(0.0, 1.0)
    }

    /// Limbs follow the crown's outline.
    fn limb_strength(&self) -> Strength {
        /// Young crowns are pointed, whatever shape they come to: by so much at first, and less and
        /// less over this growth.
        const YOUNG_SHAPE_WEIGHT: f32 = 0.6;
        const MATURING_GROWTH: Range<f32> = 0.1..0.7;
        /// The young shape is a flame of this width, around a core that blunts its ends.
        const YOUNG_FLAME_WIDTH: f32 = 0.8;
        const YOUNG_CORE_WIDTH: f32 = 0.15;
        /// How much longer the limbs are at the end of the plant's life.
        const VETERAN_SPREAD: f32 = 0.2;
        /// Where a drawn outline comes to nothing, against the longest limb.
        const SHORTEST_DRAWN: f32 = 0.15;
        /// The vigour of the shortest limb, and what the longest has besides.
        const MIN_VIGOUR: f32 = 0.2;
        const VIGOUR_FROM_LENGTH: f32 = 0.8;

        let plant = self.plant;
        let crown = &plant.species.crown;
        let depth = self.depth();
        let adult = match &plant.outline {
            Some(drawn) => {
                let radius = drawn.radius_at(mix(1.0, drawn.base(), depth));
                mix(SHORTEST_DRAWN, 1.0, radius / drawn.widest())
            }
            None => shape_ratio(crown.shape, crown, depth),
        };
        let young = shape_ratio(Shape::Flame, crown, depth) * YOUNG_FLAME_WIDTH + YOUNG_CORE_WIDTH;
        let youth = smoothstep(MATURING_GROWTH.end, MATURING_GROWTH.start, plant.growth);
        let outline = mix(adult, young, youth * YOUNG_SHAPE_WEIGHT);
        let room = 1.0 - crown.forest_narrowing * plant.crowding;
        Strength {
            length_scale: outline * room * (1.0 + VETERAN_SPREAD * plant.senescence),
            vigour: MIN_VIGOUR + VIGOUR_FROM_LENGTH * outline * room,
        }
    }

    /// Branches and twigs weaken toward their parent's tip.
    fn shoot_strength(&self) -> Strength {
        const LENGTH_LOST_AT_TIP: f32 = 0.6;
        const VIGOUR_LOST_AT_TIP: f32 = 0.5;

        let along = self.insertion.along;
        Strength {
            length_scale: 1.0 - LENGTH_LOST_AT_TIP * along,
            vigour: (1.0 - VIGOUR_LOST_AT_TIP * along) * self.parent.vigour.sqrt(),
        }
    }

    /// A stem too young to have branched again leaves its shoots to the leaves.
    fn min_length(&self) -> f32 {
        /// A seedling's shortest stem, per order past the limbs, against the full-grown height.
        const SEEDLING_MIN_LENGTH: f32 = 0.011;
        /// The shortest stem at any age, against the plant's height.
        const MIN_LENGTH: f32 = 1e-3;

        let plant = self.plant;
        let while_young = plant.species.about.height
            * SEEDLING_MIN_LENGTH
            * (1.0 - plant.growth)
            * self.parent.order as f32;
        while_young.max(plant.height * MIN_LENGTH)
    }

    fn radius(&self, length: f32) -> f32 {
        /// Against the parent's radius at the insertion.
        const MAX_RADIUS: f32 = 0.9;
        /// Against the stem's own length.
        const MIN_RADIUS: f32 = 0.002;

        let species = self.plant.species;
        let allometry = powf(length / self.parent.length, species.crown.thinning);
        (self.parent.radius * allometry * self.branching().girth)
            .min(self.parent.core_radius(species, self.node) * MAX_RADIUS)
            .max(length * MIN_RADIUS)
    }

    /// Where it has broken off, if it is dead.
    fn break_along(&self) -> f32 {
        const BREAK_ALONG: Range<f32> = 0.15..0.8;
        /// What the fall of the tree leaves of that.
        const LOG_STUB_SHARE: f32 = 0.3;

        let standing = mix(BREAK_ALONG.start, BREAK_ALONG.end, self.dice.unit(6));
        if self.plant.stage == Stage::Log {
            standing * LOG_STUB_SHARE
        } else {
            standing
        }
    }

    /// The angle to the parent, in radians.
    fn branch_angle(&self) -> f32 {
        /// The chance that is left in an angle which varies along the parent.
        const GRADED_JITTER_DEG: f32 = 5.0;

        let branching = self.branching();
        let roll = self.dice.signed(3);
        let variation = if branching.angle_variation < 0.0 {
            let ratio = shape_ratio(Shape::Conical, &self.plant.species.crown, self.depth());
            branching.angle_variation * (1.0 - 2.0 * ratio) + GRADED_JITTER_DEG * roll
        } else {
            branching.angle_variation * roll
        };
        (branching.angle + variation).to_radians()
    }

    /// The parent's frame, turned about the parent to the side that this stem stands on.
    fn turned_frame(&self) -> Quat {
        let branching = self.branching();
        let jitter = branching.turn_variation.to_radians() * self.dice.signed(4);
        if branching.arrangement == Arrangement::TwoRanked {
            let tilt = (branching.turn.to_radians() + PI / 2.0).rem_euclid(PI) - PI / 2.0;
            let side = if self.insertion.is_odd { 1.0 } else { -1.0 };
            let turn = side * (PI / 2.0 + tilt) + jitter;
            return levelled(self.node.frame) * Quat::from_rotation_y(turn);
        }
        let frame = if self.is_limb() {
            // A fork twists the trunk's frame, which must not bunch the limbs up on one side. All
            // forks of a trunk have the same phase, so it serves as their common bearing.
            Quat::from_rotation_arc(Vec3::Y, self.node.heading())
                * Quat::from_rotation_y(self.parent.sway_phase * TAU)
        } else {
            self.node.frame
        };
        let in_whorl = TAU * self.member as f32 / stems_per_insertion(branching) as f32;
        frame * Quat::from_rotation_y(self.insertion.turn + jitter + in_whorl)
    }
}
