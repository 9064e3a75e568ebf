//! Fills in what other tools' files do not say, partly by borrowing from the built-in species.

use crate::botany::builtin;
use crate::botany::species::{BarkPattern, Form, Species};
use std::sync::LazyLock;

/// A tree that is shorter than these is taken for a herb or a shrub.
const TALLEST_HERB_M: f32 = 1.2;
const TALLEST_SHRUB_M: f32 = 5.0;
/// How long a plant takes to grow up, for each metre of its height.
const YEARS_PER_M: f32 = 3.0;
const MAX_MATURE_YEARS: f32 = 120.0;
const LIFESPAN_PER_MATURE_AGE: f32 = 4.0;
const MATURE_AGE_PER_SEED_AGE: f32 = 4.0;

static BUILT_IN: LazyLock<Vec<Species>> = LazyLock::new(|| {
    builtin::all()
        .into_iter()
        .map(|(species, _)| species)
        .collect()
});

/// The commonest built-in species of some kind, to borrow from.
pub fn commonest(is_wanted: impl Fn(&Species) -> bool) -> Option<&'static Species> {
    BUILT_IN
        .iter()
        .filter(|species| is_wanted(species))
        .max_by(|a, b| a.habitat.abundance.total_cmp(&b.habitat.abundance))
}

/// Gives a plant the form and life that go with its height. A conifer or a palm keeps its form,
/// and borrows its habitat and the pattern of its bark.
pub fn fill_in(species: &mut Species) {
    let height_m = species.about.height;
    match species.about.form {
        Form::Tree if height_m < TALLEST_HERB_M => {
            species.about.form = Form::Herb;
            species.bark.pattern = BarkPattern::Smooth;
            species.bark.young_colour = species.leaf.colour;
        }
        Form::Tree if height_m < TALLEST_SHRUB_M => species.about.form = Form::Shrub,
        form @ (Form::Conifer | Form::Palm) => {
            if let Some(like) = commonest(|other| other.about.form == form) {
                species.bark.pattern = like.bark.pattern;
                species.habitat = like.habitat.clone();
                species.habitat.abundance = 1.0;
                species.habitat.coastal = 0.0;
            }
        }
        _ => {}
    }
    let life = &mut species.life;
    life.mature_age = (height_m * YEARS_PER_M)
        .clamp(1.0, MAX_MATURE_YEARS)
        .round();
    life.lifespan = life.mature_age * LIFESPAN_PER_MATURE_AGE;
    life.seed_age = (life.mature_age / MATURE_AGE_PER_SEED_AGE).ceil();
}
