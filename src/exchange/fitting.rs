//! Fills in what other tools' files do not say, and brings a plant to their size.

use crate::botany::builtin;
use crate::botany::life::Individual;
use crate::botany::mesh::Model;
use crate::botany::species::{BarkPattern, Form, Species};
use std::sync::LazyLock;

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

/// Gives a plant the form, life and habitat that go with its height, unless it is a conifer or a palm.
pub fn flesh_out(species: &mut Species) {
    let height = species.about.height;
    match species.about.form {
        Form::Tree if height < 1.2 => {
            species.about.form = Form::Herb;
            (species.bark.pattern, species.bark.young_colour) =
                (BarkPattern::Smooth, species.leaf.colour);
        }
        Form::Tree if height < 5.0 => species.about.form = Form::Shrub,
        form @ (Form::Conifer | Form::Palm) => {
            if let Some(like) = commonest(|other| other.about.form == form) {
                (species.habitat, species.bark.pattern) = (like.habitat.clone(), like.bark.pattern);
                (species.habitat.abundance, species.habitat.coastal) = (1.0, 0.0);
            }
        }
        _ => {}
    }
    let life = &mut species.life;
    life.mature_age = (height * 3.0).clamp(1.0, 120.0).round();
    (life.lifespan, life.seed_age) = (life.mature_age * 4.0, (life.mature_age / 4.0).ceil());
}

/// The median height, and width against height, of a few full-grown plants.
fn measured(species: &Species) -> [f32; 2] {
    let models = [1, 2, 3, 4, 5].map(|seed| {
        Model::grow(
            species,
            Individual {
                seed,
                ..species.prime()
            },
        )
    });
    let median = |mut values: [f32; 5]| *values.select_nth_unstable_by(2, f32::total_cmp).1;
    [
        median(models.each_ref().map(Model::height)),
        median(
            models
                .each_ref()
                .map(|model| model.width() / model.height()),
        ),
    ]
}

/// Changes the reach of the limbs until the plant is `breadth` times as wide as it is tall, and then scales it.
pub fn fit(species: &mut Species, height_m: f32, breadth: f32) {
    for round in 0..6 {
        species.hold_to_ranges();
        let [height, found] = measured(species);
        species.about.height *= (height_m / height).clamp(0.2, 5.0);
        let wider = (breadth / found.max(0.01)).clamp(0.5, 2.0);
        if species.crown.levels == 1 || round == 5 || (wider - 1.0).abs() < 0.04 {
            break;
        }
        // Limbs that already make the plant's top only make it taller by growing, so they open out instead.
        let makes_the_top =
            species.stems[1].length > 0.6 && wider > 1.0 && species.branching[0].angle < 75.0;
        if makes_the_top {
            species.branching[0].angle *= wider.min(1.4);
        } else {
            species.stems[1].length *= wider;
        }
    }
    let tidy = |number: &mut f32| *number = (*number * 1000.0).round() / 1000.0;
    [
        &mut species.about.height,
        &mut species.stems[1].length,
        &mut species.branching[0].angle,
    ]
    .into_iter()
    .for_each(tidy);
}
