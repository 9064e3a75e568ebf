//! The numbers in an Arbaro file, and what those that are left out stand at.

use libm::{powf, sinf};
use std::collections::HashMap;
use std::f32::consts::PI;

/// The numbers for the whole plant.
const GENERAL: [(&str, f32); 27] = [
    ("shape", 0.0),
    ("levels", 3.0),
    ("scale", 10.0),
    ("scalev", 0.0),
    ("basesize", 0.25),
    ("ratio", 0.05),
    ("ratiopower", 1.0),
    ("flare", 0.5),
    ("lobes", 0.0),
    ("lobedepth", 0.0),
    ("smooth", 0.5),
    ("leaves", 0.0),
    ("leafscale", 0.2),
    ("leafscalex", 0.5),
    ("leafbend", 0.3),
    ("leafstemlen", 0.5),
    ("leafdistrib", 4.0),
    ("leafquality", 1.0),
    ("attractionup", 0.0),
    ("pruneratio", 0.0),
    ("prunewidth", 0.5),
    ("prunewidthpeak", 0.5),
    ("prunepowerlow", 0.5),
    ("prunepowerhigh", 0.5),
    ("0scale", 1.0),
    ("0scalev", 0.0),
    ("0basesplits", 0.0),
];
/// The numbers whose names follow the digit of a level.
const BY_LEVEL: [(&str, [f32; 4]); 16] = [
    ("length", [1.0, 0.5, 0.5, 0.5]),
    ("lengthv", [0.0; 4]),
    ("taper", [1.0; 4]),
    ("curveres", [3.0, 3.0, 1.0, 1.0]),
    ("curve", [0.0; 4]),
    ("curveback", [0.0; 4]),
    ("curvev", [0.0; 4]),
    ("segsplits", [0.0; 4]),
    ("splitangle", [0.0; 4]),
    ("splitanglev", [0.0; 4]),
    ("downangle", [0.0, 30.0, 30.0, 30.0]),
    ("downanglev", [0.0; 4]),
    ("rotate", [0.0, 120.0, 120.0, 120.0]),
    ("rotatev", [0.0; 4]),
    ("branches", [1.0, 10.0, 5.0, 5.0]),
    ("branchdist", [0.0, 1.0, 1.0, 1.0]),
];
/// The numbers that mean something only between two limits, with the least and the most.
const BOUNDED: [(&str, f32, f32); 7] = [
    ("Shape", 0.0, 8.0),
    ("Levels", 1.0, MAX_LEVELS as f32),
    ("BaseSize", 0.0, 1.0),
    ("LeafDistrib", 0.0, 8.0),
    ("LeafQuality", 0.0, 1.0),
    ("PruneRatio", 0.0, 1.0),
    ("PruneWidthPeak", 0.0, 1.0),
];
/// The numbers that are in metres.
const LENGTHS: [&str; 4] = ["scale", "scalev", "leafscale", "0branchdist"];

/// Deeper levels take this one's numbers.
const LAST_LEVEL: usize = 3;
/// The most that Arbaro allows.
const MAX_LEVELS: usize = 9;
/// The most that one of our stems has.
const MAX_SEGMENTS: f32 = 24.0;
/// In degrees. A coil's radius grows without bound toward a right angle.
const MAX_COIL: f32 = 80.0;
const MAX_BARE_SHARE: f32 = 0.99;
/// The lowest and the highest that the widest point of an envelope can be in the crown.
pub const MIN_PEAK: f32 = 0.01;
const MAX_PEAK: f32 = 0.99;
/// Keeps what is divided by above zero.
pub const TINY: f32 = 1e-6;

#[derive(PartialEq)]
pub struct Params {
    /// By name in lower case.
    numbers: HashMap<String, f32>,
    pub leaf_shape: String,
}

/// The stems of one level, or the leaves that follow the last. Angles are in degrees.
pub struct Level {
    pub length: f32,
    pub length_variation: f32,
    pub taper: f32,
    pub segments: u32,
    pub curve: f32,
    pub curve_back: f32,
    pub curve_variation: f32,
    /// The pitch of a helix that makes one turn about each segment.
    pub coil: f32,
    pub splits: f32,
    pub split_angle: f32,
    pub split_angle_variation: f32,
    pub down: f32,
    /// If negative, `down` runs from this much more at the parent's base to this much less at its
    /// tip.
    pub down_variation: f32,
    /// If negative, stems alternate, each this far round from the parent's upper side.
    pub rotate: f32,
    pub rotate_variation: f32,
    pub branches: f32,
    /// The share of each of the parent's segments that bears them. For trunks, metres from the
    /// middle.
    pub spacing: f32,
}

/// The outline that stems are pruned to.
pub struct Envelope {
    /// The radius, against the plant's scale.
    pub width: f32,
    /// How far up the crown it has that radius.
    pub peak: f32,
    /// The exponents of the outline below and above the peak.
    pub low: f32,
    pub high: f32,
}

impl Default for Params {
    fn default() -> Self {
        let mut numbers: HashMap<_, _> = GENERAL
            .iter()
            .map(|&(name, usual)| (name.to_owned(), usual))
            .collect();
        for (name, usual) in BY_LEVEL {
            for (level, value) in usual.into_iter().enumerate() {
                numbers.insert(format!("{level}{name}"), value);
            }
        }
        Self {
            numbers,
            leaf_shape: String::new(),
        }
    }
}

impl Params {
    /// `None` if Arbaro has no number of that name.
    pub fn number_mut(&mut self, name: &str) -> Option<&mut f32> {
        self.numbers.get_mut(name)
    }

    /// `name` must be one of those in the tables above.
    pub fn get(&self, name: &str) -> f32 {
        self.numbers[name]
    }

    /// In words, each number that is taken as the nearer of its limits.
    pub fn out_of_range(&self) -> impl Iterator<Item = String> {
        BOUNDED.into_iter().filter_map(|(name, least, most)| {
            let given = self.get(&name.to_lowercase());
            let held = given.clamp(least, most);
            (held != given).then(|| format!("{name} of {given}, which is taken as {held}"))
        })
    }

    /// Makes the whole plant `factor` times as large.
    pub fn enlarge(&mut self, factor: f32) {
        for name in LENGTHS {
            if let Some(length) = self.numbers.get_mut(name) {
                *length *= factor;
            }
        }
    }

    pub fn levels(&self) -> usize {
        (self.get("levels") as usize).clamp(1, MAX_LEVELS)
    }

    /// The scale of a middling plant. Where the scale varies to below zero, only what is above zero
    /// grows.
    pub fn scale(&self) -> f32 {
        let scale = self.get("scale");
        scale
            .max((scale + self.get("scalev").abs()) / 2.0)
            .max(TINY)
    }

    /// The share of the trunk that has no limbs.
    pub fn bare_share(&self) -> f32 {
        self.get("basesize").clamp(0.0, MAX_BARE_SHARE)
    }

    /// Arbaro cuts stems right back at any ratio. A lower one only leaves them longer and more side
    /// stems.
    pub fn is_pruned(&self) -> bool {
        self.get("pruneratio") > 0.0 && self.levels() > 1
    }

    pub fn envelope(&self) -> Envelope {
        Envelope {
            width: self.get("prunewidth"),
            peak: self.get("prunewidthpeak").clamp(MIN_PEAK, MAX_PEAK),
            low: self.get("prunepowerlow").max(0.0),
            high: self.get("prunepowerhigh").max(0.0),
        }
    }

    /// The length of one leaf. At a lower quality there are fewer, which cover as much.
    pub fn leaf_length(&self) -> f32 {
        self.get("leafscale").abs() / self.leaf_quality().sqrt()
    }

    pub fn leaf_quality(&self) -> f32 {
        self.get("leafquality").clamp(TINY, 1.0)
    }

    /// A stem with more segments than ours can have gets fewer, with as many forks and as much
    /// wander.
    pub fn level(&self, level: usize) -> Level {
        let at = |name: &str| self.get(&format!("{}{name}", level.min(LAST_LEVEL)));
        let given = at("curveres").floor().max(1.0);
        let segments = given.min(MAX_SEGMENTS);
        Level {
            length: at("length"),
            length_variation: at("lengthv").abs(),
            taper: at("taper"),
            segments: segments as u32,
            curve: at("curve"),
            curve_back: at("curveback"),
            curve_variation: at("curvev").max(0.0) * (segments / given).sqrt(),
            coil: (-at("curvev")).clamp(0.0, MAX_COIL),
            splits: at("segsplits").max(0.0) * (given - 1.0) / (segments - 1.0).max(1.0),
            split_angle: at("splitangle"),
            split_angle_variation: at("splitanglev").abs(),
            down: at("downangle"),
            down_variation: at("downanglev"),
            rotate: at("rotate"),
            rotate_variation: at("rotatev").abs(),
            branches: at("branches").max(0.0).floor(),
            spacing: at("branchdist").abs(),
        }
    }

    /// The length of a limb against the full length, `along` a trunk that is `trunk_m` long.
    pub fn limb_share(&self, trunk_m: f32, along: f32) -> f32 {
        // The bare part counts against the scale here, so on a short trunk the depth runs past 1.
        let crown_m = trunk_m - self.bare_share() * self.scale();
        let crown_m = if crown_m.abs() < TINY { TINY } else { crown_m };
        let depth = trunk_m * (1.0 - along) / crown_m;
        self.outline(self.get("shape"), depth)
    }

    /// One of Weber and Penn's numbered shapes; `depth` is 0 at the top of the crown and 1 at its
    /// base.
    pub fn outline(&self, shape: f32, depth: f32) -> f32 {
        const CONICAL: u32 = 0;
        const SPHERICAL: u32 = 1;
        const HEMISPHERICAL: u32 = 2;
        const CYLINDRICAL: u32 = 3;
        const TAPERED_CYLINDRICAL: u32 = 4;
        const FLAME: u32 = 5;
        const INVERSE_CONICAL: u32 = 6;
        const TEND_FLAME: u32 = 7;

        let flame = (depth / 0.7).min((1.0 - depth) / 0.3);
        match shape as u32 {
            // The paper's cone is blunt, but Arbaro's comes to a point.
            CONICAL => depth,
            SPHERICAL => 0.2 + 0.8 * sinf(PI * depth),
            HEMISPHERICAL => 0.2 + 0.8 * sinf(0.5 * PI * depth),
            CYLINDRICAL => 1.0,
            TAPERED_CYLINDRICAL => 0.5 + 0.5 * depth,
            FLAME => flame,
            INVERSE_CONICAL => 1.0 - 0.8 * depth,
            TEND_FLAME => 0.5 + 0.5 * flame,
            _ => self.envelope().at(depth),
        }
    }
}

impl Envelope {
    /// The radius against `width`. Both halves are measured by the upper one's depth, so they may
    /// not meet.
    pub fn at(&self, depth: f32) -> f32 {
        let upper = 1.0 - self.peak;
        if !(0.0..=1.0).contains(&depth) {
            0.0
        } else if depth < upper {
            powf(depth / upper, self.high)
        } else {
            powf((1.0 - depth) / upper, self.low)
        }
    }
}
