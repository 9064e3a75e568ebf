//! The fields that shape what stems bear: leaves, flowers, fruit and spines.

use super::field::{Colour, choice, fields};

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
    /// How florets are gathered.
    Inflorescence {
        None = "none",
        Single = "single",
        Spike = "spike",
        Umbel = "umbel",
        Head = "head",
    }
}

choice! {
    /// The body of a fruit.
    FruitKind {
        None = "none",
        Berry = "berry",
        Nut = "nut",
        Cone = "cone",
        Pod = "pod",
    }
}

choice! {
    /// Where flowers or fruit are borne.
    Seat {
        Shoots = "shoots",
        Tips = "tips",
        Top = "top",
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
        /// How much light shines through.
        translucency: f32 = 0.7, 0 to 1 "share";
        /// A PNG file beside this one, stalk at the bottom, to use instead of the drawn leaf.
        image: String = String::new();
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
        spray_leaves: u32 = 36, 1 to 2500 "count";
        /// How many side shoots a spray has.
        spray_shoots: u32 = 5, 0 to 24 "count";
        /// The angle of those shoots.
        spray_angle: f32 = 45.0, 5 to 85 "degrees";
        /// The length of the longest of those shoots.
        spray_width: f32 = 0.5, 0.05 to 1 "of spray";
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
    /// Flowers.
    Flower {
        /// Whether flowers stand alone or gathered in a spike, a flat umbel or a round head.
        kind: Inflorescence = Inflorescence::None;
        /// Where they are borne: along the last stems, at their tips, or at the top of each trunk.
        seat: Seat = Seat::Tips;
        /// How many flowers or clusters each such place bears, on average.
        count: f32 = 1.0, 0 to 20 "count";
        /// The length of the stalk under each.
        stalk: f32 = 0.0, 0 to 8 "m";
        /// How far each is pulled to hang down; negative stands it upright.
        hang: f32 = -0.5, -1 to 1 "share";
        /// The length of a spike or the width of an umbel or head.
        cluster_size: f32 = 0.12, 0.005 to 4 "m";
        /// How many florets a cluster has.
        florets: u32 = 20, 2 to 160 "count";
        /// How far the florets of a spike nod down; negative tips them up.
        nod: f32 = 0.0, -80 to 80 "degrees";
        /// How far a spike bends over from base to tip.
        arch: f32 = 0.0, 0 to 170 "degrees";
        /// How far the florets of a spike gather on one side.
        one_sided: f32 = 0.0, 0 to 1 "share";
        /// The width of one floret.
        size: f32 = 0.04, 0.002 to 0.6 "m";
        /// How deep a floret is: 0 is flat, 0.5 a cup and 2 a long bell.
        cup: f32 = 0.2, 0 to 3 "of width";
        /// How many petals a floret has.
        petals: u32 = 5, 2 to 40 "count";
        /// How broad the petals are; above 1 they overlap.
        petal_width: f32 = 1.0, 0.2 to 2.5 "ratio";
        /// The tip of a petal: 0 is round and 1 is pointed.
        petal_point: f32 = 0.1, 0 to 1 "share";
        /// The width of the floret's centre.
        centre: f32 = 0.2, 0 to 0.9 "of width";
        /// The colour of the petals.
        colour: Colour = Colour::hex(0xf2eee6);
        /// The colour of the centre.
        centre_colour: Colour = Colour::hex(0xe0b62c);
        /// When flowering begins; 4.5 is the middle of April.
        month: f32 = 4.5, 1 to 13 "month";
        /// How long flowering lasts.
        months: f32 = 1.5, 0.3 to 12 "months";
    }
}

fields! {
    /// Fruit and cones.
    Fruit {
        /// The body of the fruit.
        kind: FruitKind = FruitKind::None;
        /// Where it is borne: along the last stems, at their tips, or at the top of each trunk.
        seat: Seat = Seat::Tips;
        /// How many bunches each such place bears, on average.
        count: f32 = 0.3, 0 to 20 "count";
        /// How many are in a bunch.
        bunch: u32 = 1, 1 to 60 "count";
        /// The length of the stalk under a bunch.
        stalk: f32 = 0.0, 0 to 3 "m";
        /// How far each is pulled to hang down; negative stands it upright.
        hang: f32 = 0.8, -1 to 1 "share";
        /// The length of one fruit.
        length: f32 = 0.03, 0.003 to 1 "m";
        /// The width of one fruit.
        width: f32 = 0.8, 0.05 to 1.5 "of length";
        /// The colour when ripe.
        colour: Colour = Colour::hex(0x8a5a2b);
        /// When the fruit appears; 8.5 is the middle of August.
        month: f32 = 8.0, 1 to 13 "month";
        /// How long it stays.
        months: f32 = 3.0, 0.3 to 12 "months";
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
