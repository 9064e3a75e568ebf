//! What age and crowding have made of one plant as a whole. Every stem's growth reads it.

use super::axis::LIMB;
use crate::botany::life::{Individual, Stage};
use crate::botany::profile::shape_ratio;
use crate::botany::shaping::Outline;
use crate::botany::species::{Species, Stem};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use std::ops::Range;

/// Where a seedling's crown begins, against where an adult's does.
const SEEDLING_CROWN_BASE: f32 = 0.55;
/// The growth over which a plant in forest comes to shed its low limbs.
const SELF_PRUNING_GROWTH: Range<f32> = 0.1..0.8;
/// The most that the individual which stands for its species differs from its height.
const PRIME_LUCK: f32 = 0.08;
/// About how far down the crown its top limb stands.
const TOP_LIMB_DEPTH: f32 = 0.05;
/// The least that chance can leave of a stem's length.
const MIN_LENGTH_SHARE: f32 = 0.1;

pub(super) struct PlantState<'a> {
    pub species: &'a Species,
    pub stage: Stage,
    /// The size against a full-grown plant's.
    pub growth: f32,
    /// 0 until the plant is full-grown, and 1 at the end of its life.
    pub senescence: f32,
    /// 0 when open-grown, 1 in closed forest.
    pub crowding: f32,
    /// The plant's nominal height at this age, in metres.
    pub height: f32,
    /// Where the crown begins, as a share of the trunk.
    pub crown_base: f32,
    /// Where it will begin when the plant is full-grown.
    pub adult_crown_base: f32,
    /// The growth at which the trunk has all its joints and limbs.
    pub maturity: f32,
    /// The share of its lifelong path that the trunk has grown.
    pub grown: f32,
    /// The one that its species has been drawn with, if it can follow one.
    pub outline: Option<Outline>,
}

impl<'a> PlantState<'a> {
    pub fn new(species: &'a Species, individual: Individual, dice: Dice) -> Self {
        let growth = species.growth(individual.age);
        let mut luck = species.about.height_variation * dice.signed(0);
        if individual.seed == species.prime().seed {
            luck = luck.clamp(-PRIME_LUCK, PRIME_LUCK);
        }
        let own_stature = 1.0 + luck;
        let maturity = maturity(species);
        let grown = (growth / maturity).min(1.0);
        Self {
            species,
            stage: species.stage(individual.age),
            growth,
            senescence: species.senescence(individual.age),
            crowding: individual.crowding,
            height: species.about.height * growth * own_stature,
            crown_base: crown_base(species, grown, individual.crowding),
            adult_crown_base: crown_base(species, 1.0, individual.crowding),
            maturity,
            grown,
            outline: species.outline(),
        }
    }
}

/// A plant whose crown is made by its last limbs bears them early, so that they have time to grow.
fn maturity(species: &Species) -> f32 {
    const EARLIEST: f32 = 0.6;
    /// The length of the top limb, against the trunk's, over which it comes to shape the crown.
    const TOP_LIMB_LENGTH: Range<f32> = 0.03..0.25;

    let crown = &species.crown;
    if crown.levels == 1 {
        return 1.0;
    }
    let top_limb = species.stems[LIMB].length * shape_ratio(crown.shape, crown, TOP_LIMB_DEPTH);
    let by_length = smoothstep(TOP_LIMB_LENGTH.start, TOP_LIMB_LENGTH.end, top_limb);
    mix(1.0, EARLIEST, by_length.max(1.0 - crown.juvenile_limbs))
}

fn crown_base(species: &Species, growth: f32, crowding: f32) -> f32 {
    let crown = &species.crown;
    let adult_base = species.branching[0].start;
    let juvenile_share = mix(SEEDLING_CROWN_BASE, 1.0, growth);
    let open_base = adult_base * mix(1.0, juvenile_share, crown.juvenile_limbs);
    let self_pruning = smoothstep(SELF_PRUNING_GROWTH.start, SELF_PRUNING_GROWTH.end, growth);
    let lift = crown.forest_lift * crowding * self_pruning;
    // Without juvenile limbs, the trunk is bare until it reaches the height of its first adult one.
    let bare_trunk = (1.0 - crown.juvenile_limbs) * adult_base / growth;
    mix(open_base, 1.0, lift).max(bare_trunk)
}

/// One stem's length against its parent's, for a `roll` from -1 to 1.
pub(super) fn varied_length(stem: &Stem, roll: f32) -> f32 {
    (stem.length + stem.length_variation * roll).max(stem.length * MIN_LENGTH_SHARE)
}
