//! The fields of a plant that lives on another, or on a wall.

use crate::fields::fields;

fields! {
    /// How a climber, an epiphyte or a wood fungus sits on its host.
    Hosting {
        /// How often a climber's stems wind round their support; at 0 they cling and run straight
        /// up.
        twining: f32 = 0.0, 0 to 4 "turns a metre";
        /// How many of a climber's stems hang free from the boughs, as a liana's do.
        slack: f32 = 0.0, 0 to 1 "share";
        /// How flat a climber lays its leaves against its support.
        cling: f32 = 0.6, 0 to 1 "share";
        /// How many epiphytes, or tufts of a wood fungus, one host bears.
        plants: u32 = 8, 1 to 40 "count";
        /// How far up the trunk the lowest epiphyte sits.
        lowest: f32 = 2.5, 0.3 to 30 "m";
    }
}
