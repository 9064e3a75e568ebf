//! The fields that shape an animal.

use crate::fields::{Colour, choice, fields};

choice! {
    /// What grows on a head.
    HornKind {
        None = "none",
        Horns = "horns",
        Antlers = "antlers",
        Knobs = "knobs",
    }
}

choice! {
    /// What a leg ends in.
    Foot {
        Hoof = "hoof",
        Paw = "paw",
        Webbed = "webbed",
    }
}

fields! {
    /// The trunk.
    Body {
        /// From the chest to the rump, without head or tail; a fish's is from its snout.
        length: f32 = 1.0, 0.005 to 6 "m";
        /// From the back to the breast.
        depth: f32 = 0.45, 0.06 to 0.9 "of length";
        /// From side to side.
        width: f32 = 0.8, 0.3 to 1.5 "of depth";
        /// How deep the hindquarters are, or an insect's abdomen.
        rear: f32 = 0.9, 0.25 to 1.5 "of depth";
        /// How deep the belly is.
        belly: f32 = 1.0, 0.6 to 1.3 "of depth";
        /// How steeply the body rises from the rump to the chest.
        slope: f32 = 0.0, -20 to 75 "degrees";
        /// The height of a hump on the back, or of a fish's dorsal fin.
        hump: f32 = 0.0, 0 to 1 "of depth";
        /// Where that is, from 0 at the shoulders to 1 at the hips.
        hump_place: f32 = 0.0, 0 to 1 "share";
    }
}

fields! {
    /// The neck.
    Neck {
        /// From the chest to the skull.
        length: f32 = 0.35, 0.05 to 2 "of length";
        /// Its thickness under the head.
        thickness: f32 = 0.17, 0.06 to 0.8 "of length";
        /// How steeply it rises.
        angle: f32 = 45.0, -20 to 100 "degrees";
        /// How far it is bent into an S, as a heron's is.
        curve: f32 = 0.0, 0 to 1 "share";
        /// The height of a mane along it.
        mane: f32 = 0.0, 0 to 0.2 "of length";
        /// The colour of the mane.
        mane_colour: Colour = Colour::hex(0x30261e);
    }
}

fields! {
    /// The head.
    Head {
        /// The depth of the skull.
        size: f32 = 0.18, 0.05 to 0.8 "of length";
        /// From side to side.
        width: f32 = 0.9, 0.5 to 1.6 "of size";
        /// How far a muzzle or a beak stands out from the skull.
        muzzle: f32 = 0.9, 0 to 4 "of size";
        /// The thickness of a muzzle at its tip, or of a beak at its root.
        muzzle_depth: f32 = 0.42, 0.1 to 1.1 "of size";
        /// How broad it is; a duck's bill is 2.
        muzzle_width: f32 = 0.95, 0.3 to 2.5 "of its depth";
        /// How far the tip of a beak is hooked down.
        hook: f32 = 0.1, 0 to 1 "share";
        /// How far the head points down.
        droop: f32 = 20.0, -20 to 80 "degrees";
        /// How much of the muzzle's tip is a bare nose.
        nose: f32 = 0.6, 0 to 1.2 "share";
        /// The colour of the nose or the beak.
        nose_colour: Colour = Colour::hex(0x1c1815);
        /// The colour of a beak's tip.
        tip_colour: Colour = Colour::hex(0x1c1815);
        /// How much of the beak has that colour.
        tip: f32 = 0.0, 0 to 1 "share";
        /// The width of an eye.
        eye: f32 = 0.17, 0.04 to 1 "of size";
        /// How far round to the front the eyes look; an owl's are near 1.
        eye_forward: f32 = 0.35, 0 to 1 "share";
        /// The colour of the iris.
        eye_colour: Colour = Colour::hex(0x2a1a10);
        /// The length of a trunk.
        trunk: f32 = 0.0, 0 to 1.2 "of length";
        /// The length of tusks.
        tusks: f32 = 0.0, 0 to 2 "of size";
        /// The length of a bird's crest, which has the colour of its cap.
        crest: f32 = 0.0, 0 to 2.5 "of size";
    }
}

fields! {
    /// Ears, tufts or feelers.
    Ears {
        /// Their length.
        length: f32 = 0.0, 0 to 4 "of head";
        /// Their width, or the thickness of a feeler's club.
        width: f32 = 0.5, 0.1 to 1.3 "of their length";
        /// The tip: 0 is round and 1 is pointed.
        point: f32 = 0.5, 0 to 1 "share";
        /// How far they lean outward.
        splay: f32 = 30.0, 0 to 130 "degrees";
        /// How far they lean back.
        lean: f32 = 15.0, -40 to 80 "degrees";
        /// The colour inside them.
        inner_colour: Colour = Colour::hex(0xb8a090);
        /// How much of them has the colour of the tips.
        tip: f32 = 0.0, 0 to 1 "share";
        /// The colour of the tips.
        tip_colour: Colour = Colour::hex(0x1c1815);
    }
}

fields! {
    /// Horns or antlers.
    Horns {
        /// What they are; knobs are a giraffe's.
        kind: HornKind = HornKind::None;
        /// Their length, along the curve.
        length: f32 = 0.5, 0.03 to 1.3 "of length";
        /// Their thickness at the root.
        thickness: f32 = 0.2, 0.06 to 0.6 "of head";
        /// How far they lean back at the root.
        lean: f32 = 20.0, -40 to 90 "degrees";
        /// How far a horn curves back from root to tip.
        curl: f32 = 40.0, -120 to 400 "degrees";
        /// How far they lean outward.
        splay: f32 = 20.0, 0 to 80 "degrees";
        /// How many points an antler has beside its tip, or rings a horn.
        points: u32 = 4, 0 to 12 "count";
        /// How many of the grown animals have them.
        bearers: f32 = 1.0, 0.05 to 1 "share";
        /// Their colour.
        colour: Colour = Colour::hex(0x6b5a44);
    }
}

fields! {
    /// The legs.
    Legs {
        /// From the ground to the breast.
        length: f32 = 0.55, 0.05 to 1.6 "of length";
        /// Their thickness low down.
        thickness: f32 = 0.05, 0.012 to 0.25 "of length";
        /// How heavy the thighs are.
        haunch: f32 = 1.0, 0.5 to 1.6 "times";
        /// How far a quadruped sits back on its heels, as a hare does.
        crouch: f32 = 0.0, 0 to 1 "share";
        /// What they end in; a bird's paw is a foot with toes.
        foot: Foot = Foot::Paw;
        /// The colour of hooves, and of a bird's or an insect's legs.
        colour: Colour = Colour::hex(0x2a2420);
    }
}

fields! {
    /// The tail.
    Tail {
        /// Its length.
        length: f32 = 0.2, 0 to 2 "of length";
        /// Its thickness at the root, or the width of a bird's tail or a tail fin.
        thickness: f32 = 0.06, 0.015 to 0.6 "of length";
        /// How many times as thick it is where it is bushiest.
        bush: f32 = 1.0, 0.3 to 5 "times";
        /// Where that is, from the root to the tip.
        bush_place: f32 = 0.55, 0.2 to 0.95 "share";
        /// How far it is raised from level; negative lets it hang.
        angle: f32 = -50.0, -90 to 130 "degrees";
        /// How far it curls up from root to tip.
        curl: f32 = 0.0, -200 to 200 "degrees";
        /// How forked a bird's tail or a tail fin is; negative makes a wedge.
        fork: f32 = 0.0, -1 to 1 "share";
    }
}

fields! {
    /// Wings or fins.
    Wings {
        /// From the shoulder to the tip, when spread.
        length: f32 = 1.2, 0.1 to 3 "of length";
        /// From the front edge to the back.
        breadth: f32 = 0.45, 0.08 to 1.2 "of their length";
        /// The tip: 0 is round and 1 is pointed.
        point: f32 = 0.3, 0 to 1 "share";
        /// The size of an insect's hind wings against its forewings.
        hind: f32 = 0.8, 0.3 to 1.2 "times";
        /// How clear an insect's wings are.
        clear: f32 = 0.0, 0 to 0.9 "share";
        /// Their main colour.
        colour: Colour = Colour::hex(0x6b5a44);
        /// The colour of a band across a bird's wing, or of the root of an insect's.
        band_colour: Colour = Colour::hex(0x6b5a44);
        /// The colour of a bird's inner flight feathers, or of an insect's spots.
        inner_colour: Colour = Colour::hex(0x4a3c2c);
        /// The colour of a bird's outer flight feathers, or of the border of an insect's wing.
        tip_colour: Colour = Colour::hex(0x2a2420);
        /// The width of that border.
        border: f32 = 0.0, 0 to 0.6 "share";
        /// The size of the eyespot on each of an insect's wings.
        eyespot: f32 = 0.0, 0 to 0.5 "of their length";
        /// The colour of the eyespot's ring.
        ring_colour: Colour = Colour::hex(0xe8d890);
        /// How much of them is spotted or barred.
        spots: f32 = 0.0, 0 to 1 "share";
        /// The colour of the spots.
        spot_colour: Colour = Colour::hex(0xf0ece0);
    }
}
