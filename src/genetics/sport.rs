//! What the variant at each locus is and does, as the files in `assets/sports` say.
//! `docs/breeding.md` has their format.

use super::edit::{Change, Tests, passes};
use super::locus::{LOCI, Loci, Locus};
use crate::botany::species::Species;
use crate::fields::Table;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/sports");

/// In the order of their loci.
static ALL: LazyLock<Vec<Sport>> = LazyLock::new(|| {
    let read = |file: &include_dir::File| {
        let name = crate::botany::file::id_of(file.path());
        let sport = toml_edit::de::from_slice(file.contents())
            .unwrap_or_else(|error| panic!("the sport {name}: {error}"));
        Sport { name, ..sport }
    };
    let mut all: Vec<Sport> = FILES.files().map(read).collect();
    all.sort_by_key(|sport| sport.locus);
    assert!(
        all.iter().map(|sport| sport.locus).eq(0..LOCI),
        "each locus has one file"
    );
    all
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dominance {
    /// It takes two copies.
    Recessive,
    /// One does.
    Dominant,
    /// One goes half of the way.
    Partial,
}

impl Dominance {
    pub fn word(self) -> &'static str {
        match self {
            Self::Recessive => "recessive",
            Self::Dominant => "dominant",
            Self::Partial => "partial",
        }
    }
}

/// What a sport costs or gains in the wild.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    /// These three multiply.
    pub height: f32,
    pub growth: f32,
    pub seed: f32,
    /// These add to the genes of the same names.
    pub cold_tolerance: f32,
    pub drought_tolerance: f32,
    pub shade_tolerance: f32,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            height: 1.0,
            growth: 1.0,
            seed: 1.0,
            cold_tolerance: 0.0,
            drought_tolerance: 0.0,
            shade_tolerance: 0.0,
        }
    }
}

impl Effects {
    /// These, and `strength` of some more.
    pub(super) fn and(self, more: Self, strength: f32) -> Self {
        let times = |factor: f32| 1.0 + (factor - 1.0) * strength;
        Self {
            height: self.height * times(more.height),
            growth: self.growth * times(more.growth),
            seed: self.seed * times(more.seed),
            cold_tolerance: self.cold_tolerance + more.cold_tolerance * strength,
            drought_tolerance: self.drought_tolerance + more.drought_tolerance * strength,
            shade_tolerance: self.shade_tolerance + more.shade_tolerance * strength,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sport {
    /// That of its file.
    #[serde(skip)]
    pub name: String,
    locus: usize,
    /// What a plant that shows it is called, and one that shows half of it.
    pub adjective: String,
    #[serde(default)]
    pub half_adjective: String,
    pub dominance: Dominance,
    pub notes: String,
    #[serde(default)]
    pub effects: Effects,
    /// A species must pass one of these.
    #[serde(default)]
    suits: Vec<Tests>,
    #[serde(default, rename = "step")]
    steps: Vec<Step>,
}

/// Some changes, for the plants that pass some tests.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    #[serde(default)]
    when: Tests,
    /// Another sport that the plant must show, and one that it must not.
    with: Option<String>,
    without: Option<String>,
    change: BTreeMap<String, Change>,
}

impl Locus {
    #[inline]
    pub fn sport(self) -> &'static Sport {
        &ALL[self.index()]
    }

    pub fn name(self) -> &'static str {
        &self.sport().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|locus| locus.name() == name)
    }
}

impl Loci {
    /// Those whose variants a species can have. The pigments go together, by the white one's file.
    pub fn of(species: &Species) -> Self {
        let mut species = species.clone();
        let mut tables = species.tables();
        let suits = |locus: &Locus| {
            let judge = if locus.is_pigment() {
                Locus::WHITE
            } else {
                *locus
            };
            judge
                .sport()
                .suits
                .iter()
                .any(|tests| passes(tests, &mut tables))
        };
        Locus::all().filter(suits).collect()
    }
}

impl Sport {
    /// Its changes to the fields of a plant that shows the sports `shown`. `plain` are the tables
    /// of that plant without them.
    pub(super) fn changes(&self, plain: &mut [Table], shown: Loci) -> Vec<(&str, &Change)> {
        let is_shown = |name: &String| {
            shown.contains(Locus::named(name).expect("a sport names only other sports"))
        };
        let applies = |step: &&Step| {
            step.with.as_ref().is_none_or(is_shown)
                && !step.without.as_ref().is_some_and(is_shown)
                && passes(&step.when, plain)
        };
        let changes = self
            .steps
            .iter()
            .filter(applies)
            .flat_map(|step| &step.change);
        changes
            .map(|(path, change)| (path.as_str(), change))
            .collect()
    }
}
