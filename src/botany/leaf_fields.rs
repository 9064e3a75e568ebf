//! The fields that shape leaves and spines.

use crate::fields::{Colour, choice, fields};

choice! {
    /// How one leaf is built.
    LeafKind {
        Blade = "blade",
        Pinnate = "pinnate",
        Palmate = "palmate",
        Needles = "needles",
        Scales = "scales",
        Feather = "feather",
        Fan = "fan",
        None = "none",
    }
}

choice! {
    /// What the leaves do in the cold season.
    Habit {
        Deciduous = "deciduous",
        Evergreen = "evergreen",
        DiesBack = "dies-back",
    }
}

choice! {
    /// How leaves stand on a stem.
    Phyllotaxis {
        Spiral = "spiral",
        Opposite = "opposite",
        Whorled = "whorled",
        TwoRanked = "two-ranked",
        Rosette = "rosette",
        Fan = "fan",
    }
}

choice! {
    /// How the veins of a blade run.
    Venation {
        Pinnate = "pinnate",
        Palmate = "palmate",
        Parallel = "parallel",
    }
}

choice! {
    /// How the leaves of a spray stand on its twigs.
    SprayPattern {
        Usual = "usual",
        Opposite = "opposite",
        Tufted = "tufted",
        Flat = "flat",
        Whorled = "whorled",
    }
}

fields! {
    /// One leaf.
    Leaf {
        /// How the leaf is built: one blade, leaflets along a stalk or from a point, needles,
        /// scales or a frond.
        kind: LeafKind = LeafKind::Blade;
        /// The length of one leaf, needle or frond, without its stalk.
        length: f32 = 0.1, 0.003 to 8 "m";
        /// The width of the whole leaf or of one needle.
        width: f32 = 0.55, 0.005 to 1.5 "of length";
        /// How far from its base the leaf is widest.
        widest: f32 = 0.42, 0.05 to 0.9 "of length";
        /// The tip of a blade or leaflet: 0 is round and 1 is drawn out to a point.
        point: f32 = 0.5, 0 to 1 "share";
        /// How far the blade reaches back past its stalk, like a heart.
        heart: f32 = 0.0, 0 to 1 "share";
        /// How many lobes each side of a blade or leaflet has.
        lobes: u32 = 0, 0 to 24 "count";
        /// How deep the gaps between lobes are.
        lobe_depth: f32 = 0.4, 0 to 1 "share";
        /// How many teeth each side of a blade or leaflet has.
        teeth: u32 = 0, 0 to 40 "count";
        /// How deep the teeth are.
        tooth_depth: f32 = 0.12, 0 to 0.6 "share";
        /// How many pairs of side veins there are.
        veins: u32 = 6, 0 to 40 "count";
        /// How pale the veins are.
        vein_contrast: f32 = 0.3, 0 to 1 "share";
        /// Whether veins branch from the midrib, fan out from the stalk, or run side by side.
        venation: Venation = Venation::Pinnate;
        /// How far the halves of a blade or leaflet rise from its midrib, seen close; negative
        /// turns them down.
        keel: f32 = 14.0, -60 to 70 "degrees";
        /// How far a leaflet, or a leaf of a spray, bends over from base to tip.
        curl: f32 = 25.0, -60 to 150 "degrees";
        /// How wavy the margin is, seen close.
        wave: f32 = 0.25, 0 to 1 "share";
        /// The length of the leaf's stalk.
        stalk: f32 = 0.15, 0 to 4 "of length";
        /// How many leaflets a divided leaf has, or how many needles stand in one bunch.
        leaflets: u32 = 1, 1 to 160 "count";
        /// The width of a leaflet.
        leaflet_width: f32 = 0.3, 0.005 to 1.2 "of its length";
        /// The angle of leaflets or needles to their axis, or half the spread of a palmate or fan
        /// leaf.
        spread: f32 = 55.0, 5 to 175 "degrees";
        /// How far from the stalk the leaflets of a palmate or fan leaf are joined.
        webbing: f32 = 0.0, 0 to 0.95 "of length";
        /// The colour in summer.
        colour: Colour = Colour::hex(0x4d7a2c);
        /// The colour of new leaves.
        spring_colour: Colour = Colour::hex(0x8db544);
        /// The colour before the leaves fall or wither.
        autumn_colour: Colour = Colour::hex(0xc28f2c);
        /// How much of the leaf, from its edge or a needle's tip inward, has another colour.
        variegation: f32 = 0.0, 0 to 0.9 "share";
        /// That colour.
        variegation_colour: Colour = Colour::hex(0xe4dc94);
        /// How much paler the back is; 1 is white felt.
        underside: f32 = 0.25, 0 to 1 "share";
        /// How much light shines through.
        translucency: f32 = 0.7, 0 to 1 "share";
        /// A PNG file beside this one, stalk at the bottom, to use instead of the drawn leaf.
        image: String = String::new();
        /// How far that picture is dyed with `colour`.
        dye: f32 = 0.0, 0 to 1 "share";
    }
}

fields! {
    /// How leaves are carried.
    Foliage {
        /// How many leaves or sprays a full-sized stem of the last order bears.
        count: u32 = 8, 0 to 400 "count";
        /// How far along that stem they begin.
        start: f32 = 0.15, 0 to 1 "of stem";
        /// How they stand: along the stem, in a rosette around its tip, or in a flat fan at its
        /// tip.
        arrangement: Phyllotaxis = Phyllotaxis::Spiral;
        /// The angle to the stem; in a rosette or fan, that of the outermost.
        angle: f32 = 45.0, 0 to 180 "degrees";
        /// Random change in that angle.
        angle_variation: f32 = 20.0, 0 to 90 "degrees";
        /// How far each turns its face to the light.
        face_light: f32 = 0.5, 0 to 1 "share";
        /// How far each is rolled at random about its own axis.
        roll: f32 = 30.0, 0 to 180 "degrees";
        /// How far each is pulled to hang straight down.
        hang: f32 = 0.0, 0 to 1 "share";
        /// How far each bends over from base to tip.
        arch: f32 = 20.0, -90 to 200 "degrees";
        /// How far the two halves fold up along the midrib; negative folds them down.
        fold: f32 = 15.0, -75 to 75 "degrees";
        /// How thick a fleshy leaf is.
        thickness: f32 = 0.0, 0 to 1 "of width";
        /// How much smaller the leaves are toward the stem's tip.
        dwindle: f32 = 0.0, 0 to 0.95 "share";
        /// The length of a twig of small leaves drawn as one card; at 0 every leaf has its own
        /// geometry.
        spray: f32 = 0.7, 0 to 4 "m";
        /// How many leaves, or bunches of needles, one spray has.
        spray_leaves: u32 = 36, 1 to 8000 "count";
        /// How many side shoots a spray has.
        spray_shoots: u32 = 5, 0 to 24 "count";
        /// The angle of those shoots.
        spray_angle: f32 = 45.0, 5 to 85 "degrees";
        /// The length of the longest of those shoots.
        spray_width: f32 = 0.5, 0.05 to 1 "of spray";
        /// How far those shoots leave the spray's plane: 0 is a flat fan and 1 a bottlebrush.
        spray_depth: f32 = 0.3, 0 to 1 "share";
        /// How much of each twig of a spray is bare, from its base.
        spray_bare: f32 = 0.0, 0 to 0.9 "share";
        /// How a spray's leaves stand: as usual (alternate, or all round for needles), in pairs,
        /// in tufts at the tips, in two flat ranks, or in whorls of three.
        spray_pattern: SprayPattern = SprayPattern::Usual;
        /// How many leaves stand in a rosette on the ground.
        basal_count: u32 = 0, 0 to 400 "count";
        /// The size of those leaves.
        basal_size: f32 = 1.0, 0.2 to 8 "times";
        /// The angle from upright of the outermost of those leaves.
        basal_angle: f32 = 70.0, 0 to 90 "degrees";
        /// Whether the leaves fall, stay green, or wither with the whole plant.
        habit: Habit = Habit::Deciduous;
        /// When new leaves open; 4.5 is the middle of April.
        leaf_out: f32 = 4.3, 1 to 7 "month";
        /// When the leaves have fallen or withered.
        leaf_fall: f32 = 11.5, 8 to 13 "month";
    }
}

fields! {
    /// Spines and thorns.
    Spines {
        /// How many spines a metre of stem bears.
        density: f32 = 0.0, 0 to 1000 "per m";
        /// The length of a spine.
        length: f32 = 0.04, 0.002 to 0.4 "m";
        /// The colour of the spines.
        colour: Colour = Colour::hex(0xd9cfb0);
    }
}

impl Leaf {
    /// Whether it is a needle or a scale, and so has no blade.
    pub fn is_narrow(&self) -> bool {
        matches!(self.kind, LeafKind::Needles | LeafKind::Scales)
    }
}
