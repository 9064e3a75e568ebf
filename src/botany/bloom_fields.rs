//! The fields that shape flowers and fruit.

use crate::fields::{Colour, choice, fields};

choice! {
    /// How florets are gathered.
    Inflorescence {
        None = "none",
        Single = "single",
        Spike = "spike",
        Umbel = "umbel",
        Head = "head",
        Catkin = "catkin",
        Panicle = "panicle",
    }
}

choice! {
    /// How one floret is built.
    FloretForm {
        Plain = "plain",
        Daisy = "daisy",
        Bell = "bell",
        Trumpet = "trumpet",
        Pea = "pea",
        Lipped = "lipped",
        Spurred = "spurred",
        Iris = "iris",
        Crowned = "crowned",
        Spathe = "spathe",
        Spikelet = "spikelet",
        Tuft = "tuft",
    }
}

choice! {
    /// The pattern on petals.
    Marking {
        None = "none",
        Blotch = "blotch",
        Spots = "spots",
        Veins = "veins",
        Tips = "tips",
        Stripe = "stripe",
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
        Wing = "wing",
        Drupelets = "drupelets",
        Plume = "plume",
        Cap = "cap",
        Bracket = "bracket",
    }
}

choice! {
    /// Where flowers or fruit are borne.
    Seat {
        Shoots = "shoots",
        Tips = "tips",
        Top = "top",
        Trunk = "trunk",
    }
}

fields! {
    /// Flowers.
    Flower {
        /// Whether flowers stand alone, or are gathered in a spike, a flat umbel, a round head, a
        /// dense catkin or ear, or a branching panicle.
        kind: Inflorescence = Inflorescence::None;
        /// Where they are borne: along the last stems, at their tips, at the top of each trunk, or
        /// along the trunk.
        seat: Seat = Seat::Tips;
        /// How many flowers or clusters each such place bears, on average.
        count: f32 = 1.0, 0 to 20 "count";
        /// The length of the stalk under each.
        stalk: f32 = 0.0, 0 to 8 "m";
        /// How far each is pulled to hang down; negative stands it upright.
        hang: f32 = -0.5, -1 to 1 "share";
        /// The length of a spike, catkin or panicle, or the width of an umbel or head.
        cluster_size: f32 = 0.12, 0.005 to 4 "m";
        /// The width of a catkin's core, or of a whole panicle.
        cluster_width: f32 = 0.3, 0.01 to 1.5 "of length";
        /// How many florets a cluster has.
        florets: u32 = 20, 2 to 400 "count";
        /// How many of them stand together: in a whorl of a spike, on a ray of an umbel, or on a
        /// branch of a panicle.
        group: u32 = 1, 1 to 24 "count";
        /// The turn around a spike from one floret to the next; 180 makes two ranks.
        turn: f32 = 137.5, 0 to 180 "degrees";
        /// How far florets nod down: from level in a spike, and from their stalk elsewhere.
        nod: f32 = 0.0, -80 to 170 "degrees";
        /// How far a spike, catkin or panicle bends over from base to tip.
        arch: f32 = 0.0, 0 to 170 "degrees";
        /// How far the florets of a spike, umbel or panicle gather on one side.
        one_sided: f32 = 0.0, 0 to 1 "share";
        /// How many are still in bud.
        buds: f32 = 0.18, 0 to 0.7 "share";
        /// How much further a single flower nods while it is in bud.
        bud_nod: f32 = 0.0, 0 to 170 "degrees";
        /// How many are over.
        spent: f32 = 0.08, 0 to 0.3 "share";
        /// How a floret is built: a plain one has free petals, a crowned one is a daffodil's, a
        /// spathe an arum's, a spikelet a grass's, and a tuft is all stamens.
        form: FloretForm = FloretForm::Plain;
        /// The width of one floret.
        size: f32 = 0.04, 0.002 to 0.6 "m";
        /// How deep a floret is: 0 is flat, 0.5 a cup and 2 a long bell.
        cup: f32 = 0.2, 0 to 3 "of width";
        /// How many petals a floret has in each row.
        petals: u32 = 5, 2 to 40 "count";
        /// How many rows of free petals there are, as in a rose or a dahlia.
        rows: u32 = 1, 1 to 9 "count";
        /// How broad the petals are; above 1 they overlap.
        petal_width: f32 = 1.0, 0.2 to 2.5 "ratio";
        /// The tip of a petal: 0 is round and 1 is pointed.
        petal_point: f32 = 0.1, 0 to 1 "share";
        /// How deeply the tip of a petal is notched.
        petal_notch: f32 = 0.0, 0 to 1 "share";
        /// How far the tips of the petals bend back; negative bends them in.
        petal_curl: f32 = 10.0, -90 to 180 "degrees";
        /// How far the sides of a free petal roll in.
        petal_roll: f32 = 0.15, 0 to 1 "share";
        /// How crumpled or frilled the petals are.
        ruffle: f32 = 0.15, 0 to 1 "share";
        /// How far out the lobes of a bell or trumpet are joined.
        joined: f32 = 0.3, 0 to 1 "share";
        /// How much longer the lowest lobe of a bell or trumpet is; above 0 it is the lip.
        lip: f32 = 0.0, 0 to 1.5 "share";
        /// The length of spurs, of a crown, of a spathe's spadix, or of a spikelet's awn.
        spur: f32 = 0.5, 0 to 60 "of width";
        /// The length of the green sepals.
        sepals: f32 = 0.25, 0 to 1.5 "of width";
        /// The width of the floret's centre, throat or crown.
        centre: f32 = 0.2, 0 to 0.9 "of width";
        /// The height of the centre.
        centre_height: f32 = 0.3, 0 to 2 "of its width";
        /// How many stamens there are.
        stamens: u32 = 10, 0 to 120 "count";
        /// The length of a stamen.
        stamen_length: f32 = 0.22, 0.02 to 3 "of width";
        /// The colour of the petals.
        colour: Colour = Colour::hex(0xf2eee6);
        /// The colour of the centre.
        centre_colour: Colour = Colour::hex(0xe0b62c);
        /// The colour of the anthers.
        stamen_colour: Colour = Colour::hex(0xe6c040);
        /// The second colour: of a lip, a pea's banner, an iris's falls, a crown, or the inner
        /// petals of a spurred floret.
        lip_colour: Colour = Colour::hex(0xf0e0a0);
        /// How far those parts have the second colour.
        lip_tint: f32 = 0.0, 0 to 1 "share";
        /// The pattern on those parts or, if there are none, on every petal.
        marking: Marking = Marking::None;
        /// How much of the petal the pattern takes.
        mark_size: f32 = 0.3, 0.05 to 1 "share";
        /// The colour of the pattern.
        mark_colour: Colour = Colour::hex(0x40182c);
        /// When flowering begins; 4.5 is the middle of April.
        month: f32 = 4.5, 1 to 13 "month";
        /// How long flowering lasts.
        months: f32 = 1.5, 0.3 to 12 "months";
    }
}

/// Stands for a colour of the palette that is worked out from the petals' own.
pub const DERIVED: Colour = Colour::hex(0x000000);

fields! {
    /// The other colours that the flowers can be bred to.
    PaletteColours {
        /// The colour that two copies of `second-hue` give; black derives it from the petals' own.
        second: Colour = DERIVED;
        /// The colour that two copies of `third-hue` give; black derives it.
        third: Colour = DERIVED;
        /// The colour that takes all three pigment loci; black derives it.
        rarest: Colour = DERIVED;
    }
}

fields! {
    /// Fruit and cones.
    Fruit {
        /// The body of the fruit: a wing is a maple's or an ash's, drupelets make a blackberry, a
        /// plume is a ball of hairs, and caps and brackets are those of fungi.
        kind: FruitKind = FruitKind::None;
        /// Where it is borne: along the last stems, at their tips, at the top of each trunk, or
        /// along the trunk.
        seat: Seat = Seat::Tips;
        /// How many bunches each such place bears, on average.
        count: f32 = 0.3, 0 to 20 "count";
        /// How many are in a bunch.
        bunch: u32 = 1, 1 to 60 "count";
        /// The length of the stalk under a bunch, or under a cap.
        stalk: f32 = 0.0, 0 to 3 "m";
        /// How thick the stalk of a cap is.
        stalk_width: f32 = 0.2, 0.03 to 0.8 "of width";
        /// How far each is pulled to hang down; negative stands it upright.
        hang: f32 = 0.8, -1 to 1 "share";
        /// The length of one fruit, or the width of a cap or bracket.
        length: f32 = 0.03, 0.003 to 1 "m";
        /// The width of one fruit, or the height of a cap or bracket.
        width: f32 = 0.8, 0.05 to 1.5 "of length";
        /// How much of a nut its cup or husk covers.
        cup: f32 = 0.35, 0 to 1 "share";
        /// The colour when ripe.
        colour: Colour = Colour::hex(0x8a5a2b);
        /// The colour of a nut's cup, of flecks and of blush, and of a fungus's stalk and gills.
        second_colour: Colour = Colour::hex(0x77703f);
        /// How much of the skin is flecked with the second colour.
        flecks: f32 = 0.0, 0 to 1 "share";
        /// How much of the skin is flushed with the second colour.
        blush: f32 = 0.0, 0 to 1 "share";
        /// When the fruit appears; 8.5 is the middle of August.
        month: f32 = 8.0, 1 to 13 "month";
        /// How long it stays.
        months: f32 = 3.0, 0.3 to 12 "months";
    }
}

impl Flower {
    /// Its form, where a plain floret that is deeper than it is wide counts as a bell.
    pub fn built_as(&self) -> FloretForm {
        match self.form {
            FloretForm::Plain if self.cup > 1.0 && self.rows == 1 => FloretForm::Bell,
            form => form,
        }
    }

    /// Whether some of its petals differ from the rest.
    pub fn has_lip(&self) -> bool {
        match self.built_as() {
            FloretForm::Bell | FloretForm::Trumpet => self.lip > 0.0,
            FloretForm::Pea
            | FloretForm::Lipped
            | FloretForm::Spurred
            | FloretForm::Iris
            | FloretForm::Crowned => true,
            _ => false,
        }
    }
}
