//! A species: everything that one file says.
//!
//! # Adding a field
//!
//! 1. Add it to the `fields!` block of its table. Stems and bark are in `stem_fields.rs`; leaves
//!    and spines in `leaf_fields.rs`; flowers and fruit in `bloom_fields.rs`; what guests have
//!    in `host_fields.rs`; the rest are here.
//!
//!    ```text
//!    /// How much light shines through.
//!    translucency: f32 = 0.7, 0 to 1 "share";
//!    ```
//!
//!    The doc comment is the help that players read. An `f32` or a `u32` needs its range and unit.
//!    A `Colour`, a `String` or an enum from `choice!` has neither. A file that leaves the field
//!    out gets the default, so choose one that keeps existing plants as they are.
//! 2. Use it, as `species.leaf.translucency`. The test `no_field_is_dead` fails for a field that
//!    changes no mesh, texture or rule. One that only a shader reads goes into `ShapeRecord` in
//!    `render/plants/records.rs`, `Shape` in `shaders/plants/types.wgsl` and their layout test in
//!    `render/shader_tests.rs`; list it in `SHADER_FIELDS` in `tests/all/botany.rs`, in the order
//!    of the fields. To reach lighting, it needs room in `frame/gbuffer.wgsl`, which has no channel
//!    to spare.
//! 3. Run `wildseed plant schema --markdown > docs/species-fields.md`.
//!
//! Reading, checking, writing, merging, breeding, the editor's controls and the JSON Schema all
//! walk [`Species::tables`], and need no change. A saved world spells out every field, and an older
//! Wildseed refuses one that it does not know, so the first new field after a release raises
//! `FORMAT` in `file/read.rs`.
//!
//! A whole new table also needs a place in [`Species`] and in [`Species::tables`] and, if meshes or
//! textures depend on it, in [`Species::shape_hash`] or [`Species::skin_hash`].

pub use super::bloom_fields::*;
pub use super::host_fields::*;
pub use super::leaf_fields::*;
use super::picture::Pictures;
use super::shaping::{Outline, Shaping};
pub use super::stem_fields::*;
use crate::dice::Dice;
use crate::fields::{Slot, Table, choice, fields};

choice! {
    /// The kind of plant, which decides the storey that it lives in.
    Form {
        Tree = "tree",
        Conifer = "conifer",
        Palm = "palm",
        Shrub = "shrub",
        Succulent = "succulent",
        Fern = "fern",
        Herb = "herb",
        Grass = "grass",
        Aquatic = "aquatic",
        Moss = "moss",
        Fungus = "fungus",
        Climber = "climber",
        Epiphyte = "epiphyte",
        WoodFungus = "wood-fungus",
    }
}

choice! {
    /// How seed travels.
    Dispersal {
        Wind = "wind",
        Animals = "animals",
        Falling = "falling",
    }
}

choice! {
    /// Whether a plant sets seed.
    Fertility {
        Fertile = "fertile",
        Sterile = "sterile",
    }
}

fields! {
    /// The top of the file.
    About {
        /// The common name.
        name: String = "Unnamed plant".to_owned();
        /// The scientific name.
        latin: String = String::new();
        /// Field notes for the herbarium.
        notes: String = String::new();
        /// The group within which it can hybridise, such as "oak"; empty for none.
        kin: String = String::new();
        /// The kind of plant; ferns under 2 m, herbs, grasses, aquatics, mosses and fungi make the
        /// ground layer, while climbers, epiphytes and wood fungi live on trees.
        form: Form = Form::Tree;
        /// The height when full-grown, to which the plant is scaled whatever its other fields.
        height: f32 = 15.0, 0.03 to 120 "m";
        /// How much the height differs from plant to plant.
        height_variation: f32 = 0.08, 0 to 0.8 "share";
    }
}

fields! {
    /// Where the species can live.
    Habitat {
        /// The coldest yearly mean in which it thrives.
        min_temperature: f32 = 6.0, -15 to 35 "°C";
        /// The warmest yearly mean in which it thrives.
        max_temperature: f32 = 15.0, -15 to 35 "°C";
        /// The least rain in which it thrives.
        min_rain: f32 = 600.0, 0 to 5000 "mm a year";
        /// The most rain in which it thrives.
        max_rain: f32 = 2000.0, 0 to 5000 "mm a year";
        /// The driest ground that it takes, from 0 on a ridge to 1 at the water's edge.
        min_wetness: f32 = 0.0, 0 to 1 "share";
        /// The wettest ground that it takes.
        max_wetness: f32 = 0.9, 0 to 1 "share";
        /// The steepest ground that it holds on to.
        max_slope: f32 = 38.0, 0 to 70 "degrees";
        /// The deepest water that it stands or floats in; 0 keeps it on land.
        water_depth: f32 = 0.0, 0 to 4 "m";
        /// How strongly it keeps to the coast.
        coastal: f32 = 0.0, 0 to 1 "share";
        /// How well it bears salt: a land plant comes down onto the beach, and a water plant stands
        /// in the sea.
        salt_tolerance: f32 = 0.0, 0 to 1 "share";
        /// How well it lives under other plants; pioneers are near 0.
        shade_tolerance: f32 = 0.4, 0 to 1 "share";
        /// How much nitrogen its roots fix; from 0.5 on, it feeds a scar's soil in proportion.
        nitrogen_fixing: f32 = 0.0, 0 to 1 "share";
        /// How common it is where it thrives; at 0 it never grows wild.
        abundance: f32 = 1.0, 0 to 5 "times";
    }
}

fields! {
    /// The course of a life.
    Life {
        /// The age at which it is full-grown.
        mature_age: f32 = 60.0, 0.2 to 1000 "years";
        /// The age that a veteran reaches.
        lifespan: f32 = 250.0, 0.5 to 5000 "years";
        /// The age at which it first flowers and fruits.
        seed_age: f32 = 15.0, 0 to 300 "years";
        /// How long it stands dead before it falls.
        snag_years: f32 = 15.0, 0.1 to 200 "years";
        /// How its seed travels.
        dispersal: Dispersal = Dispersal::Wind;
        /// How many seeds a full-grown plant sheds.
        seeds: f32 = 5000.0, 1 to 10_000_000 "a year";
        /// Whether a plant that is sown sets seed and pollen, or can only be raised from cuttings.
        fertility: Fertility = Fertility::Fertile;
    }
}

/// The tables of a species file, and the pictures that it names.
#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    /// The file's name without its ending.
    pub id: String,
    pub about: About,
    pub crown: Crown,
    pub bole: Bole,
    /// Trunk, limb, branch and twig.
    pub stems: [Stem; 4],
    /// How limbs, branches and twigs sit on the order before.
    pub branching: [Branching; 3],
    pub bark: Bark,
    pub leaf: Leaf,
    pub foliage: Foliage,
    pub flower: Flower,
    pub palette: PaletteColours,
    pub fruit: Fruit,
    pub spines: Spines,
    pub hosting: Hosting,
    pub habitat: Habitat,
    pub life: Life,
    pub shaping: Shaping,
    pub pictures: Pictures,
}

impl Default for Species {
    fn default() -> Self {
        let trunk = Stem {
            length: 0.92,
            length_variation: 0.0,
            segments: 10,
            gnarl: 3.0,
            ..Stem::default()
        };
        let limb = Stem {
            segments: 6,
            ..Stem::default()
        };
        let branch = Stem {
            segments: 3,
            ..Stem::default()
        };
        let twig = Stem {
            segments: 2,
            ..Stem::default()
        };
        let limbs = Branching {
            count: 28,
            start: 0.25,
            angle: 60.0,
            angle_variation: -30.0,
            ..Branching::default()
        };
        let branches = Branching {
            count: 12,
            ..Branching::default()
        };
        let twigs = Branching {
            count: 5,
            ..Branching::default()
        };
        Self {
            id: String::new(),
            about: About::default(),
            crown: Crown::default(),
            bole: Bole::default(),
            stems: [trunk, limb, branch, twig],
            branching: [limbs, branches, twigs],
            bark: Bark::default(),
            leaf: Leaf::default(),
            foliage: Foliage::default(),
            flower: Flower::default(),
            palette: PaletteColours::default(),
            fruit: Fruit::default(),
            spines: Spines::default(),
            hosting: Hosting::default(),
            habitat: Habitat::default(),
            life: Life::default(),
            shaping: Shaping::default(),
            pictures: Pictures::default(),
        }
    }
}

impl Species {
    /// Every field, grouped as in the file. The first table is the top of the file.
    pub fn tables(&mut self) -> Vec<Table<'_>> {
        let [trunk, limb, branch, twig] = &mut self.stems;
        let [limbs, branches, twigs] = &mut self.branching;
        let table = |name, help, fields| Table { name, help, fields };
        let both = |first: Vec<_>, second| first.into_iter().chain(second).collect();
        vec![
            table("", "Name and size.", self.about.fields()),
            table("crown", "The plant as a whole.", self.crown.fields()),
            table(
                "trunk",
                "Stems that rise from the ground.",
                both(self.bole.fields(), trunk.fields()),
            ),
            table(
                "limb",
                "Stems on the trunk.",
                both(limbs.fields(), limb.fields()),
            ),
            table(
                "branch",
                "Stems on limbs.",
                both(branches.fields(), branch.fields()),
            ),
            table(
                "twig",
                "Stems on branches.",
                both(twigs.fields(), twig.fields()),
            ),
            table("bark", "The surface of stems.", self.bark.fields()),
            table("leaf", "One leaf.", self.leaf.fields()),
            table(
                "foliage",
                "How the leaves are carried, and when.",
                self.foliage.fields(),
            ),
            table("flower", "Flowers.", self.flower.fields()),
            table(
                "palette",
                "The other colours that the flowers can be bred to.",
                self.palette.fields(),
            ),
            table("fruit", "Fruit and cones.", self.fruit.fields()),
            table("spines", "Spines and thorns.", self.spines.fields()),
            table(
                "host",
                "How a climber, an epiphyte or a wood fungus sits on its host.",
                self.hosting.fields(),
            ),
            table("habitat", "Where it grows wild.", self.habitat.fields()),
            table("life", "The course of its life.", self.life.fields()),
            table(
                "shaping",
                "One individual that has been pruned and bent by hand.",
                self.shaping.fields(),
            ),
        ]
    }

    /// Whether it has stems to fill an outline with. A guest takes the shape of its host.
    pub fn takes_an_outline(&self) -> bool {
        let forks = self.bole.boughs + self.bole.base_splits > 0 || self.stems[0].splits > 0.0;
        !self.is_guest() && (self.crown.levels > 1 || self.bole.clump > 1 || forks)
    }

    pub fn outline(&self) -> Option<Outline> {
        Outline::read(&self.crown.outline).filter(|_| self.takes_an_outline())
    }

    pub fn is_sterile(&self) -> bool {
        self.life.fertility == Fertility::Sterile
    }

    /// A hash of all that the meshes depend on. Plants that differ only in colour share it.
    pub fn mesh_hash(&self) -> u64 {
        let mut colourless = self.clone();
        for (_, slot) in colourless
            .tables()
            .into_iter()
            .flat_map(|table| table.fields)
        {
            if let Slot::Colour(colour) = slot {
                colour.0 = [0; 3];
            }
        }
        let leaf = &mut colourless.leaf;
        [
            leaf.variegation,
            leaf.dye,
            leaf.underside,
            leaf.translucency,
        ] = [0.0; 4];
        colourless.shape_hash()
    }

    /// A hash of all that a picture of the plant depends on.
    pub fn shape_hash(&self) -> u64 {
        // The hashes are of `Debug` text, so that a new field cannot be forgotten.
        let stems = (
            &self.crown,
            &self.bole,
            &self.stems,
            &self.branching,
            &self.life,
            &self.hosting,
            &self.shaping,
        );
        let size = (
            self.about.height,
            self.about.height_variation,
            self.about.form,
        );
        Dice(self.skin_hash())
            .bytes(format!("{stems:?}{size:?}").as_bytes())
            .0
    }

    /// A hash of all that the bark's texture depends on.
    pub fn bark_hash(&self) -> u64 {
        let picture = self
            .pictures
            .bark
            .as_ref()
            .map_or(0, |picture| picture.hash);
        Dice(picture).bytes(format!("{:?}", self.bark).as_bytes()).0
    }

    /// A hash of all that the textures depend on.
    pub fn skin_hash(&self) -> u64 {
        let organs = (
            &self.bark,
            &self.leaf,
            &self.foliage,
            &self.flower,
            &self.fruit,
            &self.spines,
        );
        let fields = Dice(0).bytes(format!("{organs:?}").as_bytes());
        self.pictures
            .all()
            .fold(fields, |dice, picture| dice.key(picture.hash))
            .0
    }
}
