//! How many leaves or sprays each stem bears, where, and how large.

use super::organ::Organ;
use super::orientation::{self, Attachment};
use crate::botany::shoot::sprig_share;
use crate::botany::skeleton::{Axis, GOLDEN_ANGLE, LIMB, Node, Skeleton, levelled};
use crate::botany::species::{Foliage, LeafKind, Phyllotaxis, Species};
use crate::curve::{mix, smoothstep};
use glam::Quat;
use libm::powf;
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// The most leaves or sprays on one plant. Beyond it, fewer and larger ones are drawn.
pub const LEAF_BUDGET: usize = 8000;
/// Thinning aims at this share of the budget, since each stem's count is rounded by chance.
const TARGET_FILL: f32 = 0.95;
/// A plant bears sprigs while its sprays would be smaller than this many sprigs, and than this
/// share of their full size.
const SPRIGS_BELOW_SPRIG_LENGTHS: f32 = 1.35;
const SPRIGS_BELOW_SIZE: f32 = 0.58;
/// How many places from the middle of a rosette its first leaf stands, so that none is upright.
const ROSETTE_START: f32 = 0.7;

const STEM_LEAVES_KEY: u64 = 500;
const BASAL_LEAVES_KEY: u64 = 550;

pub(super) struct Leaves {
    pub organs: Vec<Organ>,
    /// Whether the plant is too small for sprays, and bears sprigs.
    pub are_sprigs: bool,
    /// Whether the budget left some out.
    pub thinned: bool,
}

pub(super) fn place(species: &Species, skeleton: &Skeleton) -> Leaves {
    let placer = LeafPlacer::new(species, skeleton);
    let mut organs = Vec::new();
    let mut thinned = false;
    if species.leaf.kind != LeafKind::None {
        let kept = placer.share_within_budget();
        thinned = kept < 1.0;
        placer.push_basal_leaves(&mut organs);
        for (index, _) in skeleton.living_stems() {
            placer.push_stem_leaves(&mut organs, index, kept);
        }
        organs.truncate(LEAF_BUDGET);
    }

    let sprig_size = sprig_share(species);
    let smallest_spray = (sprig_size * SPRIGS_BELOW_SPRIG_LENGTHS).min(SPRIGS_BELOW_SIZE);
    let are_sprigs = placer.has_sprays() && placer.leaf_size < smallest_spray;
    if are_sprigs {
        for sprig in &mut organs {
            sprig.size /= sprig_size;
        }
    }
    Leaves {
        organs,
        are_sprigs,
        thinned,
    }
}

/// The length of a full-sized stem of the last order, in metres.
fn full_shoot_length(species: &Species) -> f32 {
    /// What its place on its parent leaves of a typical side stem's length.
    const TYPICAL_LENGTH_SCALE: f32 = 0.75;

    let last_order = species.crown.levels as usize - 1;
    let ratios: f32 = species.stems[..=last_order]
        .iter()
        .map(|stem| stem.length)
        .product();
    species.about.height * ratios * powf(TYPICAL_LENGTH_SCALE, last_order as f32)
}

/// The size of leaves or sprays against a full-grown plant's. A young plant's are smaller, though
/// larger for its height.
fn leaf_size(species: &Species, growth: f32) -> f32 {
    /// The power of growth that a leaf's length for the plant's height may follow.
    const YOUTH_EXPONENT: f32 = -0.4;
    /// A leaf may always be this long, against the plant's height.
    const ALLOWED_LENGTH: f32 = 0.2;
    /// The largest that a seedling's leaves are.
    const SEEDLING_SIZE: f32 = 0.6;

    let height = species.about.height;
    let full_length = if species.foliage.spray > 0.0 {
        species.foliage.spray
    } else {
        species.leaf.length
    };
    let proportion = (full_length / height * powf(growth, YOUTH_EXPONENT)).max(ALLOWED_LENGTH);
    let longest = proportion * height * growth;
    (longest / full_length).min(mix(SEEDLING_SIZE, 1.0, growth.sqrt()))
}

/// The part of an axis that is in leaf, which runs to its tip.
struct LeafyPart {
    from: f32,
    /// How many leaves it bears on average, without a budget.
    leaves: f32,
}

struct LeafPlacer<'a> {
    species: &'a Species,
    foliage: &'a Foliage,
    skeleton: &'a Skeleton,
    full_shoot_length: f32,
    leaf_size: f32,
}

impl<'a> LeafPlacer<'a> {
    fn new(species: &'a Species, skeleton: &'a Skeleton) -> Self {
        Self {
            species,
            foliage: &species.foliage,
            skeleton,
            full_shoot_length: full_shoot_length(species),
            leaf_size: leaf_size(species, skeleton.growth),
        }
    }

    fn has_sprays(&self) -> bool {
        self.foliage.spray > 0.0
    }

    /// Whether the leaves are gathered at the tips of the stems.
    fn is_terminal(&self) -> bool {
        matches!(
            self.foliage.arrangement,
            Phyllotaxis::Rosette | Phyllotaxis::Fan
        )
    }

    /// The share of the stems' leaves that there is room for.
    fn share_within_budget(&self) -> f32 {
        let wanted: f32 = self
            .skeleton
            .living_stems()
            .map(|(_, axis)| self.leafy_part(axis).leaves)
            .sum();
        let room = (LEAF_BUDGET - self.foliage.basal_count as usize) as f32;
        (room * TARGET_FILL / wanted.max(1.0)).min(1.0)
    }

    fn leafy_part(&self, axis: &Axis) -> LeafyPart {
        /// The power of growth that the number of leaves in a rosette or fan follows.
        const TERMINAL_COUNT_EXPONENT: f32 = 0.3;
        /// A stem with side stems is in leaf only near its tip, for this share of a shoot's length.
        const LEAFY_TIP: f32 = 0.6;
        /// Keeps the share in leaf defined where leaves begin at the very tip.
        const MIN_LEAFY_SHARE: f32 = 1e-3;
        /// A long stem bears no more than this times the root of its length, both in shoots.
        const LONG_STEM_LIMIT: f32 = 1.5;
        const MIN_LEAVES: f32 = 2.0;

        let foliage = self.foliage;
        let full_count = foliage.count as f32;
        if self.is_terminal() {
            return LeafyPart {
                from: foliage.start,
                leaves: full_count * powf(self.skeleton.growth, TERMINAL_COUNT_EXPONENT),
            };
        }
        let shoot_length = self.full_shoot_length * self.leaf_size;
        let longest_in_leaf = if axis.has_side_stems {
            shoot_length * LEAFY_TIP
        } else {
            f32::MAX
        };
        let from = foliage
            .start
            .max(1.0 - longest_in_leaf / axis.length)
            .max(self.skeleton.first_node(axis).along);
        let share = (1.0 - from + MIN_LEAFY_SHARE) / (1.0 - foliage.start + MIN_LEAFY_SHARE);
        let shoots = axis.length / shoot_length;
        let leaves = full_count * share * shoots.min(shoots.sqrt() * LONG_STEM_LIMIT);
        LeafyPart {
            from,
            leaves: leaves.max(full_count.min(MIN_LEAVES)),
        }
    }

    /// Adds the share `kept` of one axis's leaves, enlarged to make up for the rest.
    fn push_stem_leaves(&self, leaves: &mut Vec<Organ>, axis_index: usize, kept: f32) {
        /// A rosette or fan that is not thinned has its count rounded up, and not by chance.
        const ROUND_UP: f32 = 0.99;
        /// How far a single leaf may slip toward the next, against the gap between them.
        const SPACING_JITTER: f32 = 0.4;
        /// Thinned leaves are enlarged by no more than the inverse of this.
        const MIN_THINNED_SCALE: f32 = 0.4;

        let foliage = self.foliage;
        let axis = &self.skeleton.axes[axis_index];
        let part = self.leafy_part(axis);
        let rounding = if self.is_terminal() && kept == 1.0 {
            ROUND_UP
        } else {
            axis.dice.unit(10)
        };
        let count = (part.leaves * kept + rounding) as u32;
        let per_node = leaves_per_node(foliage.arrangement);
        let short_limb_scale = self.short_limb_scale(axis);
        let first_turn = axis.dice.unit(11) * TAU;
        // Counted from the tip, so that the tip always has a leaf.
        for index in 0..count {
            let dice = axis.dice.key(STEM_LEAVES_KEY).key(index.into());
            let mut nodes_from_tip = (index / per_node) as f32;
            if per_node == 1 && index > 0 {
                nodes_from_tip += SPACING_JITTER * dice.unit(0);
            }
            let from_tip = nodes_from_tip / count.div_ceil(per_node) as f32;
            let along = mix(1.0, part.from, from_tip);
            if along > axis.broken_at {
                continue;
            }
            let attachment = self.attachment(index, count, first_turn);
            let mut node = self.skeleton.node_at(axis, along);
            if attachment.is_planar {
                node.frame = levelled(node.frame);
            }
            let dwindled = 1.0 - foliage.dwindle * (1.0 - from_tip);
            let size = self.leaf_size * dwindled * short_limb_scale * axis.emergence.sqrt()
                / kept.sqrt().max(MIN_THINNED_SCALE);
            leaves.push(Organ {
                lever_arm: axis.lever_arm_at(along),
                sway_phase: axis.sway_phase,
                axis: axis_index,
                ..orientation::leaf(foliage, &node, attachment, size, dice)
            });
        }
    }

    /// The short limbs of a pointed top bear small sprays.
    fn short_limb_scale(&self, axis: &Axis) -> f32 {
        /// The longest spray, against its limb's length.
        const MAX_SPRAY_LENGTH: f32 = 1.6;
        const MIN_SCALE: f32 = 0.45;

        if axis.order == LIMB && self.has_sprays() {
            let spray_length = self.foliage.spray * self.leaf_size;
            (MAX_SPRAY_LENGTH * axis.length / spray_length).clamp(MIN_SCALE, 1.0)
        } else {
            1.0
        }
    }

    /// How leaf number `index` from the tip stands, of the `count` on its stem.
    fn attachment(&self, index: u32, count: u32, first_turn: f32) -> Attachment {
        /// Below 1, the leaves of a rosette crowd toward its outside.
        const ROSETTE_OPENING_EXPONENT: f32 = 0.7;
        /// A spray at the tip carries the stem on, at this share of the others' angle.
        const LEADING_SPRAY_OPENING: f32 = 0.15;

        let arrangement = self.foliage.arrangement;
        let per_node = leaves_per_node(arrangement);
        let node_index = (index / per_node) as f32;
        let turn = match arrangement {
            Phyllotaxis::Spiral | Phyllotaxis::Rosette => first_turn + node_index * GOLDEN_ANGLE,
            Phyllotaxis::TwoRanked | Phyllotaxis::Fan => {
                let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
                side * PI / 2.0
            }
            Phyllotaxis::Opposite | Phyllotaxis::Whorled => {
                // Each pair or whorl stands over the gaps of the last.
                let member = (index % per_node) as f32;
                first_turn + (member + node_index * 0.5) * TAU / per_node as f32
            }
        };
        let opening = match arrangement {
            Phyllotaxis::Rosette => powf(
                (node_index + ROSETTE_START) / count as f32,
                ROSETTE_OPENING_EXPONENT,
            ),
            Phyllotaxis::Fan => (node_index + 0.5) / count as f32,
            _ if index == 0 && self.has_sprays() => LEADING_SPRAY_OPENING,
            _ => 1.0,
        };
        Attachment {
            turn,
            angle_deg: self.foliage.angle * opening,
            is_planar: matches!(arrangement, Phyllotaxis::TwoRanked | Phyllotaxis::Fan),
        }
    }

    /// Adds the rosette on the ground, whose leaves are dealt out among the trunks.
    fn push_basal_leaves(&self, leaves: &mut Vec<Organ>) {
        /// The power of growth that their number follows.
        const COUNT_EXPONENT: f32 = 0.4;
        /// Below 1, they crowd toward the rosette's outside.
        const OPENING_EXPONENT: f32 = 0.6;
        /// Over these angles the rosette flattens, until all of it lies on the ground or the water.
        const FLATTENING_DEG: Range<f32> = 80.0..90.0;
        const TURN_JITTER_RAD: f32 = 0.4;
        /// The mean height of a leaf's base, against its length. It varies, so that flat leaves do
        /// not lie in one plane.
        const LIFT: f32 = 0.04;

        let foliage = self.foliage;
        let skeleton = self.skeleton;
        let trunks: Vec<&Axis> = skeleton
            .living_stems()
            .map(|(_, axis)| axis)
            .filter(|axis| skeleton.rises_from_ground(axis))
            .collect();
        let grown_share = powf(skeleton.growth, COUNT_EXPONENT);
        let count = (foliage.basal_count as f32 * grown_share).ceil() as usize;
        let size = self.leaf_size * foliage.basal_size;
        let flatness = smoothstep(
            FLATTENING_DEG.start,
            FLATTENING_DEG.end,
            foliage.basal_angle,
        );
        for (index, trunk) in trunks.iter().cycle().take(count).enumerate() {
            let dice = trunk.dice.key(BASAL_LEAVES_KEY).key(index as u64);
            let upright = Node {
                frame: Quat::IDENTITY,
                ..*skeleton.first_node(trunk)
            };
            let place = (index as f32 + ROSETTE_START) / count as f32;
            let opening = mix(powf(place, OPENING_EXPONENT), 1.0, flatness);
            let index_on_trunk = (index / trunks.len()) as f32;
            let first_turn = trunk.sway_phase * TAU;
            let jitter = dice.signed(0) * TURN_JITTER_RAD;
            let attachment = Attachment {
                turn: index_on_trunk * GOLDEN_ANGLE + first_turn + jitter,
                angle_deg: foliage.basal_angle * opening,
                is_planar: false,
            };
            let mut leaf = orientation::leaf(foliage, &upright, attachment, size, dice);
            let own_lift = 0.5 + dice.unit(5);
            leaf.at.y += self.species.leaf.length * size * LIFT * own_lift;
            leaves.push(leaf);
        }
    }
}

fn leaves_per_node(arrangement: Phyllotaxis) -> u32 {
    match arrangement {
        Phyllotaxis::Opposite => 2,
        Phyllotaxis::Whorled => 5,
        _ => 1,
    }
}
