//! The fields that say how an animal moves, sounds and lives.

use crate::fields::{Colour, choice, fields};

choice! {
    /// The order in which feet fall.
    Gait {
        Walk = "walk",
        Pace = "pace",
        Trot = "trot",
        Gallop = "gallop",
        Bound = "bound",
        Hop = "hop",
    }
}

choice! {
    /// When it is about.
    Hours {
        Day = "day",
        Twilight = "twilight",
        Night = "night",
        Always = "always",
    }
}

choice! {
    /// Where it spends its time.
    Haunt {
        Ground = "ground",
        Boughs = "boughs",
        Trunks = "trunks",
        Shore = "shore",
        Water = "water",
        Flowers = "flowers",
    }
}

choice! {
    /// Where a quadruped finds its food.
    Feeding {
        Low = "low",
        High = "high",
    }
}

fields! {
    /// How it moves.
    Gaits {
        /// Its gait at ease. One that paces moves both legs of a side together.
        slow: Gait = Gait::Walk;
        /// Its speed at ease, on land or in water.
        slow_speed: f32 = 0.8, 0.01 to 3 "m/s";
        /// Its gait in a hurry.
        fast: Gait = Gait::Gallop;
        /// Its speed in a hurry.
        fast_speed: f32 = 7.0, 0.02 to 20 "m/s";
        /// The speed of a bird or an insect in the air; at 0 it cannot fly.
        flight_speed: f32 = 0.0, 0 to 25 "m/s";
        /// How fast its wings beat.
        wingbeats: f32 = 5.0, 1 to 30 "a second";
        /// How much of a flight is a glide.
        glide: f32 = 0.0, 0 to 0.8 "share";
    }
}

fields! {
    /// Its voice.
    Call {
        /// How many notes a call has; at 0 it is silent.
        notes: u32 = 0, 0 to 24 "count";
        /// The pitch at which a note begins.
        pitch: f32 = 800.0, 40 to 9000 "Hz";
        /// The pitch at its end, against that.
        slide: f32 = 0.9, 0.3 to 3 "times";
        /// The length of a note.
        length: f32 = 0.2, 0.01 to 3 "s";
        /// The silence between notes.
        gap: f32 = 0.1, 0 to 2 "s";
        /// From 0 for a pure whistle to 1 for a bray.
        harshness: f32 = 0.3, 0 to 1 "share";
        /// How much of it is breath or rasp.
        hiss: f32 = 0.0, 0 to 1 "share";
        /// How fast a note pulses.
        trill: f32 = 0.0, 0 to 120 "Hz";
        /// How far off it can be heard.
        carries: f32 = 120.0, 2 to 400 "m";
        /// The usual time between one animal's calls.
        every: f32 = 40.0, 1 to 600 "s";
    }
}

fields! {
    /// How it lives.
    Habits {
        /// Where it spends its time. A quadruped of the trunks also feeds on the ground, and a bird
        /// of the water swims.
        haunt: Haunt = Haunt::Ground;
        /// Whether a quadruped feeds from the ground or from trees.
        feeding: Feeding = Feeding::Low;
        /// When it is about. At other hours a quadruped lies down, a bird roosts, and an insect
        /// is hidden.
        hours: Hours = Hours::Day;
        /// In a month that is colder than this, it is asleep or away.
        coldest_month: f32 = -40.0, -40 to 25 "°C";
        /// How many keep together.
        group: u32 = 1, 1 to 40 "count";
        /// How near a walker can come before it flees.
        shyness: f32 = 20.0, 0 to 80 "m";
        /// How far from its home it looks for what it needs.
        range: f32 = 60.0, 10 to 130 "m";
        /// How many live where nothing is lacking; at 0 there are none.
        density: f32 = 40.0, 0 to 20_000 "per km²";
    }
}

fields! {
    /// Where it can live.
    Climate {
        /// The coldest yearly mean in which it thrives.
        min_temperature: f32 = 3.0, -15 to 35 "°C";
        /// The warmest yearly mean in which it thrives.
        max_temperature: f32 = 17.0, -15 to 35 "°C";
        /// The least rain in which it thrives.
        min_rain: f32 = 0.0, 0 to 5000 "mm a year";
        /// The most rain in which it thrives.
        max_rain: f32 = 5000.0, 0 to 5000 "mm a year";
    }
}

fields! {
    /// What it eats.
    Food {
        /// The crowns of plants that are old enough to bear nuts.
        mast: f32 = 0.0, 0 to 1 "share of the ground";
        /// The same for berries and other soft fruit.
        berries: f32 = 0.0, 0 to 1 "share of the ground";
        /// The same for cones, pods and winged seed.
        seeds: f32 = 0.0, 0 to 1 "share of the ground";
        /// Showy flowers, in spring, in summer and late in the year. The leanest season counts most.
        nectar: f32 = 0.0, 0 to 1 "share of the ground";
        /// Turf, herbs and grasses.
        grazing: f32 = 0.0, 0 to 1 "share of the ground";
        /// The leaves of shrubs, saplings and low trees.
        browse: f32 = 0.0, 0 to 1 "share of the ground";
        /// Insects and other small game, which live in dead wood, thickets, herbs and shallows.
        prey: f32 = 0.0, 0 to 1 "share of the ground";
    }
}

fields! {
    /// What else it must have.
    Needs {
        /// Shrubs, saplings and tall herbs to hide in.
        cover: f32 = 0.0, 0 to 1 "share of the ground";
        /// The crowns of trees over 5 m.
        trees: f32 = 0.0, 0 to 1 "share of the ground";
        /// The crowns of trees that are thick or old.
        old_trees: f32 = 0.0, 0 to 1 "share of the ground";
        /// The ground that snags and logs shaded when they lived.
        dead_wood: f32 = 0.0, 0 to 1 "share of the ground";
        /// Ground that no tree stands over.
        open_ground: f32 = 0.0, 0 to 1 "share of the ground";
        /// Rivers and lakes.
        water: f32 = 0.0, 0 to 1 "share of the ground";
        /// Plants that stand or float in water, or crowd its banks.
        water_plants: f32 = 0.0, 0 to 1 "share of the ground";
        /// Ground that is steeper than 30 degrees.
        crags: f32 = 0.0, 0 to 1 "share of the ground";
    }
}

fields! {
    /// What it does to the player's plants, where it is as common as it can be.
    Effects {
        /// How hard it browses saplings.
        browsing: f32 = 0.0, 0 to 1 "share";
        /// How much it carries nuts.
        nut_carrying: f32 = 0.0, 0 to 1 "share";
        /// How much it carries the seed of soft fruit.
        fruit_carrying: f32 = 0.0, 0 to 1 "share";
        /// How much it pollinates showy flowers.
        pollinating: f32 = 0.0, 0 to 1 "share";
        /// The colour of the flowers that it visits most.
        favourite_colour: Colour = Colour::hex(0x7050c8);
    }
}

impl Effects {
    pub fn has_any(&self) -> bool {
        self.browsing + self.nut_carrying + self.fruit_carrying + self.pollinating > 0.0
    }
}
