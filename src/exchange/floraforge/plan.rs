//! What a FloraForge species says about its shape. Lengths are in metres and angles in degrees.

use crate::exchange::json::Json;
use anyhow::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Tree,
    Shrub,
    Reed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaves {
    None,
    Broad,
    Needles,
    Scales,
    Fronds,
}

/// The shape that branches must end inside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Conical,
    Columnar,
    Dome,
    Oval,
    Vase,
    Umbrella,
    Weeping,
    /// Fronds instead of branches.
    FanTop,
    /// Nothing is cut back.
    Open,
}

/// How the length of limbs varies up the crown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Conical,
    Dome,
    Columnar,
    Vase,
    Layered,
    Even,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Spiral,
    Opposite,
    Whorled,
    Random,
}

/// How blobs of foliage gather at the end of a twig.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clumping {
    Single,
    Clusters,
    DenseMass,
    Ring,
}

const KINDS: [(&str, Kind); 3] = [
    ("tree", Kind::Tree),
    ("shrub", Kind::Shrub),
    ("reed", Kind::Reed),
];
const LEAVES: [(&str, Leaves); 5] = [
    ("none", Leaves::None),
    ("broadleaf", Leaves::Broad),
    ("needle", Leaves::Needles),
    ("scale_leaf", Leaves::Scales),
    ("palm_frond", Leaves::Fronds),
];
const OUTLINES: [(&str, Outline); 9] = [
    ("conical", Outline::Conical),
    ("columnar", Outline::Columnar),
    ("dome", Outline::Dome),
    ("oval", Outline::Oval),
    ("vase", Outline::Vase),
    ("umbrella", Outline::Umbrella),
    ("weeping", Outline::Weeping),
    ("fan_top", Outline::FanTop),
    // Its reed has this word, but FloraForge has no outline of that name.
    ("column", Outline::Open),
];
const PROFILES: [(&str, Profile); 6] = [
    ("conical", Profile::Conical),
    ("dome", Profile::Dome),
    ("columnar", Profile::Columnar),
    ("vase", Profile::Vase),
    ("layered", Profile::Layered),
    ("linear", Profile::Even),
];
const PATTERNS: [(&str, Pattern); 4] = [
    ("spiral", Pattern::Spiral),
    ("opposite", Pattern::Opposite),
    ("whorled", Pattern::Whorled),
    ("random", Pattern::Random),
];
const CLUMPINGS: [(&str, Clumping); 5] = [
    ("none", Clumping::Single),
    ("individual", Clumping::Single),
    ("clusters", Clumping::Clusters),
    ("dense_mass", Clumping::DenseMass),
    ("ring", Clumping::Ring),
];
/// FloraForge itself refuses a species without these.
const NEEDED: [&str; 6] = [
    "body_plan.max_height",
    "trunk",
    "branching",
    "crown",
    "foliage",
    "color",
];

const USUAL_TREE_HEIGHTS_M: [f32; 2] = [8.0, 12.0];
const USUAL_SHRUB_AND_REED_HEIGHTS_M: [f32; 2] = [1.5, 2.5];
const FEWEST_REED_STALKS: u32 = 3;
/// The fronds of a palm whose foliage is not a ring, which alone says how many it has.
const USUAL_FRONDS: u32 = 14;
/// The blobs on each twig of a dense mass, at full density.
const DENSE_MASS_BLOBS: f32 = 4.0;

pub struct Trunk {
    /// The share of its radius that is gone at the top.
    pub taper: f32,
    pub flare: f32,
    pub straightness: f32,
    /// Its radius against the plant's height.
    pub thickness: f32,
}

pub struct Branching {
    pub dominance: f32,
    /// How many orders of branch there are; at least 1.
    pub depth: u32,
    pub pattern: Pattern,
    pub spiral_turn: f32,
    pub per_node: [f32; 2],
    /// The range of a limb's angle at the foot of the trunk.
    pub foot_angle: [f32; 2],
    /// The same at its top.
    pub top_angle: [f32; 2],
    pub profile: Profile,
    pub child_length: f32,
    pub child_thickness: f32,
    pub gravity: f32,
    pub randomness: f32,
}

pub struct Crown {
    pub outline: Outline,
    /// Where it begins, as a share of the height.
    pub base: f32,
    /// Its width against its own depth.
    pub aspect: f32,
    pub density: f32,
}

pub struct Foliage {
    pub leaves: Leaves,
    pub leaf_size: [f32; 2],
    pub clumping: Clumping,
    /// The blobs at the end of a twig, or the fronds of a palm.
    pub count: u32,
    pub droop: f32,
    /// The share of a reed's stalks that have a head. Other plants do not use it.
    pub coverage: f32,
}

pub struct Plan {
    pub kind: Kind,
    pub stems: u32,
    /// The range of the trunk's length. The crown may stand above it.
    pub heights: [f32; 2],
    pub trunk: Trunk,
    pub branching: Branching,
    pub crown: Crown,
    pub foliage: Foliage,
}

pub fn middle([low, high]: [f32; 2]) -> f32 {
    (low + high) / 2.0
}

impl Plan {
    pub fn read(json: &Json) -> Result<Self> {
        let missing: Vec<&str> = NEEDED.into_iter().filter(|path| !json.has(path)).collect();
        if !missing.is_empty() {
            json.note(format!(
                "what the file lacks, which is guessed: {}",
                missing.join(", ")
            ));
        }
        let kind = json.choice("body_plan.kind", &KINDS)?.unwrap_or(Kind::Tree);
        let usual_heights = if kind == Kind::Tree {
            USUAL_TREE_HEIGHTS_M
        } else {
            USUAL_SHRUB_AND_REED_HEIGHTS_M
        };
        let fewest_stems = if kind == Kind::Reed {
            FEWEST_REED_STALKS
        } else {
            1
        };
        let crown = crown(json)?;
        let foliage = foliage(json, &crown)?;
        Ok(Self {
            kind,
            stems: json
                .count("body_plan.stem_count", 1, 0..=120)?
                .max(fewest_stems),
            heights: json.range("body_plan.max_height", usual_heights, 0.05..=1000.0)?,
            trunk: trunk(json, kind)?,
            branching: branching(json)?,
            crown,
            foliage,
        })
    }

    pub fn has_fronds(&self) -> bool {
        self.crown.outline == Outline::FanTop || self.foliage.leaves == Leaves::Fronds
    }
}

fn trunk(json: &Json, kind: Kind) -> Result<Trunk> {
    let is_reed = kind == Kind::Reed;
    let usual_taper = if is_reed { 0.85 } else { 0.5 };
    let usual_thickness = if is_reed { 0.012 } else { 0.03 };
    Ok(Trunk {
        taper: json.share("trunk.taper", usual_taper)?,
        flare: json.within("trunk.base_flare", 0.3, 0.0..=2.5)?,
        straightness: json.share("trunk.straightness", 0.85)?,
        thickness: json.within("trunk.thickness_ratio", usual_thickness, 0.001..=0.3)?,
    })
}

fn branching(json: &Json) -> Result<Branching> {
    // A whorl has `branches_per_node` limbs, whatever this says.
    json.skip(&["branching.arrangement.count"]);
    Ok(Branching {
        dominance: json.share("branching.apical_dominance", 0.5)?,
        depth: json.count("branching.max_depth", 2, 0..=8)?.max(1),
        pattern: json
            .choice("branching.arrangement.type", &PATTERNS)?
            .unwrap_or(Pattern::Spiral),
        spiral_turn: json.number("branching.arrangement.angle", 137.5)? % 360.0,
        per_node: json.range("branching.branches_per_node", [2.0, 3.0], 0.0..=12.0)?,
        foot_angle: json.range("branching.insertion_angle.base", [55.0, 65.0], 0.0..=180.0)?,
        top_angle: json.range("branching.insertion_angle.tip", [35.0, 45.0], 0.0..=180.0)?,
        profile: json
            .choice("branching.length_profile", &PROFILES)?
            .unwrap_or(Profile::Dome),
        child_length: json.within("branching.child_length_ratio", 0.6, 0.0..=2.0)?,
        child_thickness: json.within("branching.child_thickness_ratio", 0.6, 0.0..=2.0)?,
        gravity: json.within("branching.gravity_response", 0.2, -2.5..=2.5)?,
        randomness: json.within("branching.randomness", 0.3, 0.0..=1.5)?,
    })
}

fn crown(json: &Json) -> Result<Crown> {
    // FloraForge cuts nothing back for a word that it does not know.
    let otherwise = if json.has("crown.shape") {
        Outline::Open
    } else {
        Outline::Dome
    };
    Ok(Crown {
        outline: json.choice("crown.shape", &OUTLINES)?.unwrap_or(otherwise),
        base: json.within("crown.crown_base", 0.25, 0.0..=0.95)?,
        aspect: json.within("crown.aspect_ratio", 1.0, 0.01..=10.0)?,
        density: json.share("crown.density", 0.7)?,
    })
}

fn foliage(json: &Json, crown: &Crown) -> Result<Foliage> {
    // Earlier versions call it `style`.
    let style = json.choice("foliage.style", &LEAVES)?;
    let leaves = json
        .choice("foliage.leaf_type", &LEAVES)?
        .or(style)
        .unwrap_or(Leaves::Broad);
    let clumping = json
        .choice("foliage.cluster_strategy.type", &CLUMPINGS)?
        .unwrap_or(Clumping::Single);
    let usual_count = if clumping == Clumping::Ring { 16 } else { 3 };
    let given = json.count("foliage.cluster_strategy.count", usual_count, 0..=200)?;
    let has_fronds = crown.outline == Outline::FanTop || leaves == Leaves::Fronds;
    let count = match (has_fronds, clumping) {
        (true, Clumping::Ring) | (false, Clumping::Clusters) => given,
        (true, _) => USUAL_FRONDS,
        (false, Clumping::DenseMass) => (crown.density * DENSE_MASS_BLOBS).ceil() as u32,
        (false, _) => 1,
    };
    Ok(Foliage {
        leaves,
        leaf_size: json.range("foliage.leaf_size", [0.02, 0.05], 0.0..=10.0)?,
        clumping,
        count,
        droop: json.share("foliage.droop", 0.2)?,
        coverage: json.share("foliage.coverage", 0.65)?,
    })
}
