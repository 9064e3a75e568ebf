//! The fields that shape a plant's stems: Weber and Penn (1995), "Creation and Rendering of
//! Realistic Trees", with whorls, droop, clumps, ribs and buttresses added.

use crate::fields::{Colour, choice, fields};

choice! {
    /// How the length of limbs varies up the trunk, in Weber and Penn's order.
    Shape {
        Conical = "conical",
        Spherical = "spherical",
        Hemispherical = "hemispherical",
        Cylindrical = "cylindrical",
        TaperedCylindrical = "tapered-cylindrical",
        Flame = "flame",
        InverseConical = "inverse-conical",
        TendFlame = "tend-flame",
        Envelope = "envelope",
    }
}

choice! {
    /// How side stems stand around their parent.
    Arrangement {
        Spiral = "spiral",
        Opposite = "opposite",
        Whorled = "whorled",
        TwoRanked = "two-ranked",
    }
}

choice! {
    /// Which sides of a fork bear side stems.
    ForkSides {
        Outer = "outer",
        All = "all",
    }
}

choice! {
    /// The pattern drawn on stems.
    BarkPattern {
        Furrowed = "furrowed",
        Plated = "plated",
        Smooth = "smooth",
        Birch = "birch",
        Ringed = "ringed",
        Fibrous = "fibrous",
        Scaly = "scaly",
        Mottled = "mottled",
    }
}

fields! {
    /// The plant as a whole.
    Crown {
        /// How many orders of stem there are: trunk, limb, branch, twig.
        levels: u32 = 3, 1 to 4 "count";
        /// The outline that the lengths of the limbs follow.
        shape: Shape = Shape::Spherical;
        /// A drawn outline in its place: the crown's radii against the plant's height, at even
        /// steps from the ground to the top, such as "0 0.4 0.3 0".
        outline: String = String::new();
        /// How much thinner a short stem is than its parent; 1 keeps their proportions equal.
        thinning: f32 = 1.25, 0.3 to 3 "exponent";
        /// Whether each fork of a trunk bears limbs only on its outer side, or every fork bears
        /// side stems all round.
        fork_sides: ForkSides = ForkSides::Outer;
        /// How readily a young plant bears low limbs that it sheds later; at 0 it waits for its
        /// adult limbs.
        juvenile_limbs: f32 = 1.0, 0 to 1 "share";
        /// How much of the crown's depth is lost to a clear bole in closed forest.
        forest_lift: f32 = 0.4, 0 to 0.9 "share";
        /// How much shorter the limbs are in closed forest.
        forest_narrowing: f32 = 0.3, 0 to 0.8 "share";
        /// How strongly side stems turn away from the middle of the crown, toward the light.
        seek_light: f32 = 0.0, 0 to 4 "strength";
        /// How much of the foliage deep inside the crown is shed.
        hollow: f32 = 0.5, 0 to 1 "share";
        /// How strictly stems are cut back to the envelope.
        prune: f32 = 0.0, 0 to 1 "share";
        /// The envelope's greatest radius.
        envelope_width: f32 = 0.5, 0.02 to 2 "of height";
        /// How far up the crown the envelope is widest.
        envelope_peak: f32 = 0.5, 0.01 to 0.99 "of crown";
        /// The envelope's outline below its widest point: under 1 bulges, over 1 is hollow.
        envelope_low: f32 = 0.5, 0 to 10 "exponent";
        /// The envelope's outline above its widest point: under 1 bulges, over 1 is hollow.
        envelope_high: f32 = 0.5, 0 to 10 "exponent";
        /// How far the plant bends in the wind.
        sway: f32 = 1.0, 0 to 3 "times";
    }
}

fields! {
    /// The path of a stem of any order.
    Stem {
        /// The stem's length, against the plant's height for a trunk and against its parent
        /// otherwise.
        length: f32 = 0.4, 0.001 to 4 "ratio";
        /// How much the length differs from stem to stem, in the same measure.
        length_variation: f32 = 0.05, 0 to 1 "ratio";
        /// How the stem narrows: 0 is a cylinder, 1 a cone, 2 has a round end, 3 is a string of
        /// beads.
        taper: f32 = 1.0, 0 to 3 "mode";
        /// How many straight pieces the stem bends and forks between.
        segments: u32 = 5, 1 to 24 "count";
        /// How far the stem bends along its length; negative bends toward the parent's tip.
        curve: f32 = 0.0, -360 to 360 "degrees";
        /// If not 0, the bend of the outer half, which leaves `curve` to the inner half.
        curve_back: f32 = 0.0, -360 to 360 "degrees";
        /// Random bend added to the curve; a negative value winds the stem into a helix of that
        /// pitch.
        curve_variation: f32 = 30.0, -90 to 720 "degrees";
        /// How sharply the stem kinks in any direction at each joint.
        gnarl: f32 = 6.0, 0 to 60 "degrees";
        /// How many forks each joint makes; 0.25 is one at every fourth joint.
        splits: f32 = 0.0, 0 to 4 "per joint";
        /// How far a fork opens from upright.
        split_angle: f32 = 25.0, 0 to 120 "degrees";
        /// How much that angle differs from fork to fork.
        split_angle_variation: f32 = 8.0, 0 to 90 "degrees";
        /// How strongly the stem turns up toward the light; negative turns it down.
        rise: f32 = 0.0, -10 to 10 "strength";
        /// How strongly the stem's outer part hangs under its own weight.
        droop: f32 = 0.0, 0 to 10 "strength";
    }
}

fields! {
    /// What only trunks have.
    Bole {
        /// The trunk's radius above its flare when the plant is full-grown.
        thickness: f32 = 0.018, 0.0005 to 0.5 "of length";
        /// How much wider the trunk is at the ground.
        flare: f32 = 0.6, 0 to 5 "of radius";
        /// How much the lower trunk swells, like a bottle.
        swell: f32 = 0.0, 0 to 3 "of radius";
        /// How many lobes or buttresses stand around the trunk.
        lobes: u32 = 5, 0 to 12 "count";
        /// How deep the lobes are, all the way up.
        lobe_depth: f32 = 0.05, 0 to 0.6 "of radius";
        /// How far the lobes run out at the ground as roots or buttresses.
        buttress: f32 = 0.4, 0 to 8 "of radius";
        /// How far up the trunk the buttresses reach.
        buttress_height: f32 = 0.05, 0.01 to 0.5 "of length";
        /// How many ribs run along every stem, as on a cactus.
        ribs: u32 = 0, 0 to 32 "count";
        /// How deep the grooves between the ribs are.
        rib_depth: f32 = 0.15, 0 to 0.6 "of radius";
        /// How many extra leaders the trunk forks into at its first joint.
        base_splits: u32 = 0, 0 to 8 "count";
        /// How many boughs the trunk dissolves into where its crown begins; they spread by
        /// `split_angle` in the open, and stay close and high in forest.
        boughs: u32 = 0, 0 to 8 "count";
        /// How many trunks rise from the ground as a clump.
        clump: u32 = 1, 1 to 120 "count";
        /// How far from the middle the trunks of a clump stand.
        clump_radius: f32 = 0.04, 0 to 10 "of height";
        /// How much shorter the outer trunks of a clump are; 1 makes a cushion.
        dome: f32 = 0.0, 0 to 1 "share";
        /// How much of the way to the tips of a clump's trunks is a solid mound, as in a moss.
        mound: f32 = 0.0, 0 to 1 "share";
        /// How far a single trunk leans, or the outermost trunks of a clump.
        lean: f32 = 2.0, 0 to 89 "degrees";
        /// How many roots drop from the limbs to the ground.
        prop_roots: u32 = 0, 0 to 80 "count";
        /// How many roots arch out from the trunk, as on a mangrove.
        stilt_roots: u32 = 0, 0 to 60 "count";
        /// How far up the trunk the highest of those leaves it.
        stilt_height: f32 = 0.15, 0.01 to 0.6 "of length";
        /// How far the lobes of a stout trunk run on over the ground as roots.
        root_spread: f32 = 1.0, 0 to 2.5 "times";
        /// How many knots and dead stubs shed limbs leave on a stout trunk.
        knots: u32 = 5, 0 to 40 "count";
    }
}

fields! {
    /// How stems of one order sit on their parent.
    Branching {
        /// How many of these stems a full-sized parent bears.
        count: u32 = 10, 0 to 400 "count";
        /// How far along the parent the first one stands.
        start: f32 = 0.2, 0 to 0.99 "of parent";
        /// How they stand around the parent.
        arrangement: Arrangement = Arrangement::Spiral;
        /// How many stand in one whorl.
        whorl: u32 = 5, 2 to 12 "count";
        /// The angle to the parent; 0 runs along it and 90 stands straight out.
        angle: f32 = 50.0, 0 to 180 "degrees";
        /// Random change in that angle; a negative value opens the low stems and closes the high
        /// ones instead.
        angle_variation: f32 = 10.0, -120 to 120 "degrees";
        /// The turn around the parent from one node to the next, or the tilt out of the plane if
        /// two-ranked.
        turn: f32 = 137.5, -360 to 360 "degrees";
        /// Random change in that turn.
        turn_variation: f32 = 20.0, 0 to 360 "degrees";
        /// How unevenly they are spaced along the parent.
        scatter: f32 = 0.6, 0 to 1 "share";
        /// How much thicker they are than their length suggests; never thicker than the parent.
        girth: f32 = 1.0, 0.1 to 10 "times";
    }
}

fields! {
    /// The surface of stems.
    Bark {
        /// The pattern of the surface.
        pattern: BarkPattern = BarkPattern::Furrowed;
        /// The colour of the ridges, plates or plain surface.
        colour: Colour = Colour::hex(0x6f6253);
        /// The colour of cracks, rings and marks.
        mark_colour: Colour = Colour::hex(0x30281f);
        /// The colour of thin, young stems.
        young_colour: Colour = Colour::hex(0x574838);
        /// The radius below which a stem has its young colour.
        young_radius: f32 = 0.02, 0 to 2 "m";
        /// The size of the pattern: about eight ridges or four rings.
        scale: f32 = 0.6, 0.02 to 4 "m";
        /// How deep the pattern looks.
        relief: f32 = 0.7, 0 to 1 "share";
        /// How much of the surface has pale lichen on it.
        lichen: f32 = 0.15, 0 to 1 "share";
        /// A PNG file beside this one to use instead of the pattern.
        image: String = String::new();
        /// How far that picture is dyed with `colour`.
        dye: f32 = 0.0, 0 to 1 "share";
    }
}
