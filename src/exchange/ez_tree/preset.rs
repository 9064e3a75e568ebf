//! What an EZ-Tree file says, in one form for all its versions. Lengths are in its own units.

use crate::exchange::json::Json;
use crate::fields::Colour;
use anyhow::Result;
use glam::Vec3;
use std::f32::consts::FRAC_PI_3;
use std::ops::RangeInclusive;

// These limits are far beyond the sliders of its editor.
const LENGTHS: RangeInclusive<f32> = 0.01..=10_000.0;
const RADII: RangeInclusive<f32> = 0.001..=100.0;
const BENDS: RangeInclusive<f32> = -10.0..=10.0;
const COUNTS: RangeInclusive<u32> = 0..=400;
const SECTIONS: RangeInclusive<u32> = 1..=64;
const LEAF_SIZES: RangeInclusive<f32> = 0.0..=100.0;
const MOST_LEVELS: usize = 4;
const MOST_OLD_LEVELS: u32 = 8;

const WHITE: Colour = Colour::hex(0xffffff);
/// The tint that leaves our own colours as they are. White makes them a little brighter.
const PLAIN_TINT: Colour = Colour::hex(0xebebeb);
/// The old format's textures are made for these tints.
const OLD_BARK_TINT: Colour = Colour::hex(0xd59d63);
const OLD_LEAF_TINT: Colour = Colour::hex(0x8b8f68);

/// Keys that say only how it is drawn.
const DRAWING_KEYS: [&str; 10] = [
    "bark.flatShading",
    "bark.maps",
    "bark.textureScale",
    "branch.segments",
    "leaves.alphaTest",
    "leaves.map",
    "leaves.roundedNormals",
    "trellis.color",
    "trellis.cylinderRadius",
    "trellis.visible",
];

/// The same numbers and seed grow a different tree in each of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// It has a `trunk`, and one number under `branch` for all levels.
    Old,
    /// Its bark is named for a tree, such as `oak`.
    NamedBark,
    /// Its bark is numbered, such as `Bark001`.
    NumberedBark,
}

#[derive(Clone, Copy)]
pub struct Level {
    /// To the parent, in radians.
    pub angle: f32,
    /// How many side branches a branch of this level bears.
    pub children: u32,
    pub gnarliness: f32,
    pub length: f32,
    /// The trunk's own; a side branch's is a factor on its parent's.
    pub radius: f32,
    pub sections: u32,
    /// How far along the parent these branches begin.
    pub start: f32,
    pub taper: f32,
    pub twist: f32,
}

pub struct Leaves {
    /// To the branch, in radians.
    pub angle: f32,
    pub count: u32,
    pub start: f32,
    pub size: f32,
    pub size_variance: f32,
    /// Whether each is two cards at right angles.
    pub is_crossed: bool,
}

/// A colour that multiplies a texture.
#[derive(Clone, Copy)]
pub struct Tint {
    pub colour: Colour,
    /// The tint at which the texture looks natural.
    pub plain: Colour,
}

/// An upright grid in the X-Y plane that draws branches to its bars.
pub struct Trellis {
    /// The middle of its lower edge.
    pub foot: Vec3,
    pub width: f32,
    pub height: f32,
    pub spacing: f32,
    pub strength: f32,
    pub reach: f32,
    pub falloff: f32,
}

pub struct Preset {
    pub version: Version,
    pub seed: f64,
    pub is_evergreen: bool,
    /// From the trunk outward; never empty.
    pub levels: Vec<Level>,
    /// Not of unit length.
    pub force_direction: Vec3,
    pub force_strength: f32,
    pub leaves: Leaves,
    pub leaf_tint: Tint,
    pub bark_tint: Tint,
    pub is_bark_textured: bool,
    pub trellis: Option<Trellis>,
}

impl Preset {
    pub fn read(json: &Json) -> Result<Self> {
        json.skip(&DRAWING_KEYS);
        let version = version(json);
        let is_old = version == Version::Old;
        let levels = if is_old {
            old_levels(json)?
        } else {
            levels(json)?
        };
        let leaves = leaves(json, is_old.then_some(levels[0].angle))?;
        let tint = |path: &str, otherwise: Colour, plain: Colour| {
            json.colour(path, otherwise)
                .map(|colour| Tint { colour, plain })
        };
        let leaf_tint = if is_old {
            tint("leaves.color", OLD_LEAF_TINT, OLD_LEAF_TINT)?
        } else {
            tint("leaves.tint", WHITE, PLAIN_TINT)?
        };
        let bark_tint = if is_old {
            tint("trunk.color", OLD_BARK_TINT, OLD_BARK_TINT)?
        } else {
            tint("bark.tint", WHITE, PLAIN_TINT)?
        };
        let usual_force = if is_old { 0.02 } else { 0.01 };
        let textured_path = if is_old {
            "trunk.textured"
        } else {
            "bark.textured"
        };
        Ok(Self {
            version,
            seed: json.exact("seed", 0.0)?,
            is_evergreen: json
                .choice("type", &[("deciduous", false), ("evergreen", true)])?
                .unwrap_or(false),
            levels,
            force_direction: point(json, "branch.force.direction", Vec3::Y)?,
            force_strength: json.within("branch.force.strength", usual_force, BENDS)?,
            leaves,
            leaf_tint,
            bark_tint,
            is_bark_textured: json.flag(textured_path, true)?,
            trellis: trellis(json)?,
        })
    }
}

/// A file does not state its version, so its keys have to tell.
fn version(json: &Json) -> Version {
    let bark = json
        .peek("bark.type")
        .as_str()
        .unwrap_or_default()
        .to_lowercase();
    if (json.has("trunk") || json.has("branch.lengthMultiplier")) && !json.has("branch.length") {
        Version::Old
    } else if bark.starts_with("bark") || json.has("leaves.roundedNormals") {
        Version::NumberedBark
    } else {
        Version::NamedBark
    }
}

/// What a file leaves out is as in a new tree in its editor.
fn levels(json: &Json) -> Result<Vec<Level>> {
    let mut levels = Vec::new();
    for level in 0..MOST_LEVELS {
        let path = |name: &str| format!("branch.{name}.{level}");
        let usual = |values: [f32; MOST_LEVELS]| values[level];
        let usual_count = |values: [u32; MOST_LEVELS]| values[level];
        levels.push(Level {
            angle: json
                .number(&path("angle"), usual([0.0, 70.0, 60.0, 60.0]))?
                .to_radians(),
            children: json.count(&path("children"), usual_count([7, 7, 5, 0]), COUNTS)?,
            gnarliness: json.within(&path("gnarliness"), usual([0.15, 0.2, 0.3, 0.02]), BENDS)?,
            length: json.within(&path("length"), usual([20.0, 20.0, 10.0, 1.0]), LENGTHS)?,
            radius: json.within(&path("radius"), usual([1.5, 0.7, 0.7, 0.7]), RADII)?,
            sections: json.count(&path("sections"), usual_count([12, 10, 8, 6]), SECTIONS)?,
            start: json.share(&path("start"), usual([0.0, 0.4, 0.3, 0.3]))?,
            taper: json.share(&path("taper"), 0.7)?,
            twist: json.within(&path("twist"), 0.0, BENDS)?,
        });
    }
    // The count leaves the trunk out.
    let past_the_trunk = json.count("branch.levels", 3, 0..=3)?;
    levels.truncate(past_the_trunk as usize + 1);
    Ok(levels)
}

fn old_levels(json: &Json) -> Result<Vec<Level>> {
    json.skip(&["trunk.flatShading"]);
    if json.number("branch.stop", 1.0)? < 1.0 {
        json.note_value(
            "branch.stop",
            "since side branches stand all the way to the tip",
        );
    }
    let shortening = json.within("branch.lengthMultiplier", 0.7, 0.01..=2.0)?;
    let thinning = json.within("branch.radiusMultiplier", 0.5, RADII)?;
    let sections = old_sections(json)?;
    let trunk = Level {
        angle: json.number("branch.angle", FRAC_PI_3)?,
        // One of its children is the branch that runs on at the tip, even where there is none.
        children: json.count("branch.children", 5, COUNTS)?.saturating_sub(1),
        gnarliness: json.within("branch.gnarliness", 0.2, BENDS)?,
        length: json.within("trunk.length", 25.0, LENGTHS)?,
        radius: json.within("trunk.radius", 1.0, RADII)?,
        sections: sections[0],
        start: json.share("branch.start", 0.3)?,
        taper: json.share("branch.taper", 0.6)?,
        twist: json.within("branch.twist", 0.2, BENDS)?,
    };
    // The count takes the trunk in.
    let count = json.count("branch.levels", 3, 1..=MOST_OLD_LEVELS)? as usize;
    let mut levels = vec![trunk];
    let mut length = trunk.length;
    for &own_sections in &sections[1..count] {
        length *= shortening;
        levels.push(Level {
            length,
            radius: thinning,
            sections: own_sections,
            ..trunk
        });
    }
    Ok(levels)
}

/// They are one number for all levels, or numbered from 1.
fn old_sections(json: &Json) -> Result<Vec<u32>> {
    let given = json.peek("branch.sections");
    if given.is_number() || given.is_string() {
        let sections = json.count("branch.sections", 8, SECTIONS)?;
        return Ok(vec![sections; MOST_OLD_LEVELS as usize]);
    }
    let usual = |level: u32| 10_u32.saturating_sub(2 * level).max(2);
    (1..=MOST_OLD_LEVELS)
        .map(|level| json.count(&format!("branch.sections.{level}"), usual(level), SECTIONS))
        .collect()
}

/// In the old format they stand at the same angle as the branches, which is `old_angle`.
fn leaves(json: &Json, old_angle: Option<f32>) -> Result<Leaves> {
    let angle = match old_angle {
        Some(angle) => angle,
        None => json.number("leaves.angle", 10.0)?.to_radians(),
    };
    let is_old = old_angle.is_some();
    let usual_count = if is_old { 30 } else { 1 };
    let usual_size = if is_old { 1.75 } else { 2.5 };
    Ok(Leaves {
        angle,
        count: json.count("leaves.count", usual_count, COUNTS)?,
        start: json.share("leaves.start", 0.0)?,
        size: json.within("leaves.size", usual_size, LEAF_SIZES)?,
        size_variance: json.share("leaves.sizeVariance", 0.7)?,
        is_crossed: json
            .choice("leaves.billboard", &[("single", false), ("double", true)])?
            .unwrap_or(true),
    })
}

fn trellis(json: &Json) -> Result<Option<Trellis>> {
    if !json.flag("trellis.enabled", false)? {
        json.skip(&["trellis"]);
        return Ok(None);
    }
    Ok(Some(Trellis {
        foot: point(json, "trellis.position", Vec3::new(0.0, 0.0, -2.0))?,
        width: json.within("trellis.width", 10.0, LENGTHS)?,
        height: json.within("trellis.height", 20.0, LENGTHS)?,
        spacing: json.within("trellis.spacing", 2.0, LENGTHS)?,
        strength: json.within("trellis.force.strength", 0.02, BENDS)?,
        reach: json.within("trellis.force.maxDistance", 3.0, LENGTHS)?,
        falloff: json.within("trellis.force.falloff", 1.0, 0.0..=10.0)?,
    }))
}

fn point(json: &Json, path: &str, otherwise: Vec3) -> Result<Vec3> {
    let along = |axis: &str, otherwise: f32| json.number(&format!("{path}.{axis}"), otherwise);
    Ok(Vec3::new(
        along("x", otherwise.x)?,
        along("y", otherwise.y)?,
        along("z", otherwise.z)?,
    ))
}
