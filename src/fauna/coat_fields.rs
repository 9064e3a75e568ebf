//! The fields that colour an animal.

use crate::fields::{Colour, choice, fields};

choice! {
    /// What is repeated over a coat.
    Pattern {
        None = "none",
        Spots = "spots",
        Stripes = "stripes",
        Patches = "patches",
        Streaks = "streaks",
    }
}

fields! {
    /// Fur, feathers or skin.
    Coat {
        /// The main colour.
        colour: Colour = Colour::hex(0x8a6a48);
        /// How mottled it is by hairs or feathers.
        grain: f32 = 0.4, 0 to 1 "share";
        /// What is repeated over it; patches are a giraffe's.
        pattern: Pattern = Pattern::None;
        /// From one spot or stripe to the next.
        pattern_size: f32 = 0.1, 0.02 to 0.6 "of length";
        /// How much of the coat the pattern takes.
        pattern_cover: f32 = 0.4, 0.05 to 0.95 "share";
        /// How far it reaches from the back, where 1 takes in the legs and the head.
        pattern_reach: f32 = 1.0, 0.1 to 1 "share";
        /// The colour of the pattern.
        pattern_colour: Colour = Colour::hex(0x2a2420);
        /// How far down the sides a saddle reaches.
        back: f32 = 0.0, 0 to 1 "share";
        /// The colour of the saddle.
        back_colour: Colour = Colour::hex(0x4a3828);
        /// How far up the sides the belly's colour reaches.
        belly: f32 = 0.0, 0 to 1 "share";
        /// The colour of the belly.
        belly_colour: Colour = Colour::hex(0xe0d6c2);
        /// How far up the legs socks reach.
        socks: f32 = 0.0, 0 to 1 "share";
        /// The colour of the socks.
        socks_colour: Colour = Colour::hex(0x2a2420);
        /// The size of a patch on the rump.
        rump: f32 = 0.0, 0 to 1 "share";
        /// The colour of the rump.
        rump_colour: Colour = Colour::hex(0xe8dfcc);
        /// How much of the tail has a colour of its own, from the tip.
        tail: f32 = 0.0, 0 to 1 "share";
        /// The colour of the tail.
        tail_colour: Colour = Colour::hex(0x2a2420);
        /// The size of a bib on the throat and breast.
        bib: f32 = 0.0, 0 to 1 "share";
        /// The colour of the bib.
        bib_colour: Colour = Colour::hex(0xece6d8);
        /// How far down the neck the head has a colour of its own; 1 takes in the shoulders.
        hood: f32 = 0.0, 0 to 1 "share";
        /// The colour of the hood.
        hood_colour: Colour = Colour::hex(0x2a2420);
        /// The width of a collar where the hood ends.
        collar: f32 = 0.0, 0 to 1 "share";
        /// The colour of the collar.
        collar_colour: Colour = Colour::hex(0xece6d8);
        /// The size of a patch on each cheek, or round eyes that look forward.
        cheeks: f32 = 0.0, 0 to 1 "share";
        /// The colour of the cheeks.
        cheeks_colour: Colour = Colour::hex(0xece6d8);
        /// How much of the muzzle or the chin has a colour of its own.
        muzzle: f32 = 0.0, 0 to 1 "share";
        /// The colour of the muzzle.
        muzzle_colour: Colour = Colour::hex(0xe0d6c2);
        /// The size of a cap.
        cap: f32 = 0.0, 0 to 1 "share";
        /// The colour of the cap.
        cap_colour: Colour = Colour::hex(0x2a2420);
        /// The width of a stripe along the face.
        stripe: f32 = 0.0, 0 to 1 "share";
        /// The colour of the stripe.
        stripe_colour: Colour = Colour::hex(0x1c1815);
        /// Where the stripe runs: 0 is through the eye, and -1 is down from the mouth.
        stripe_place: f32 = 0.0, -1 to 0.5 "share";
    }
}
