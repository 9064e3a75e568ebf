//! A leaf, a flower and a fruit, each as a species of its own: one short stalk that bears nothing else.

use crate::botany::Kind;
use crate::botany::species::{
    Bole, Crown, Form, FruitKind, Habit, Inflorescence, LeafKind, Phyllotaxis, Seat, Species, Stem,
};
use std::sync::Arc;

fn stalk(species: &Species, height: f32, dress: impl FnOnce(&mut Species)) -> Arc<Kind> {
    let mut part = species.clone();
    (
        part.about.height,
        part.about.height_variation,
        part.about.form,
    ) = (height, 0.0, Form::Herb);
    part.crown = Crown {
        levels: 1,
        hollow: 0.0,
        ..Crown::default()
    };
    part.bole = Bole {
        thickness: 0.02,
        flare: 0.0,
        lobes: 0,
        lean: 0.0,
        ..Bole::default()
    };
    part.stems[0] = Stem {
        length: 0.3,
        length_variation: 0.0,
        taper: 0.3,
        segments: 1,
        gnarl: 0.0,
        curve_variation: 0.0,
        ..Stem::default()
    };
    (
        part.bark.young_radius,
        part.spines.density,
        part.life.seed_age,
    ) = (2.0, 0.0, 0.0);
    (part.leaf.kind, part.flower.kind, part.fruit.kind) =
        (LeafKind::None, Inflorescence::None, FruitKind::None);
    (part.foliage.habit, part.foliage.basal_count) = (Habit::Evergreen, 0);
    dress(&mut part);
    Kind::new(part)
}

/// Those of the three that the species has.
pub fn of(species: &Species) -> Vec<(&'static str, Arc<Kind>)> {
    let (leaf, flower, fruit) = (&species.leaf, &species.flower, &species.fruit);
    let is_tiny =
        matches!(leaf.kind, LeafKind::Needles | LeafKind::Scales) && species.foliage.spray > 0.0;
    let leafy = stalk(
        species,
        if is_tiny {
            species.foliage.spray
        } else {
            leaf.length
        } * 0.5,
        |part| {
            part.leaf.kind = leaf.kind;
            let foliage = &mut part.foliage;
            (foliage.count, foliage.arrangement, foliage.spray) =
                (3, Phyllotaxis::Spiral, foliage.spray * f32::from(is_tiny));
            (foliage.angle, foliage.angle_variation, foliage.start) = (32.0, 0.0, 0.6);
            (
                foliage.hang,
                foliage.roll,
                foliage.face_light,
                foliage.dwindle,
            ) = (0.0, 0.0, 0.0, 0.0);
            foliage.arch = foliage.arch.min(25.0);
        },
    );
    let bloom_m = if flower.kind == Inflorescence::Single {
        flower.size * 2.0
    } else {
        flower.cluster_size
    };
    let flowering = stalk(species, bloom_m, |part| {
        let own = &mut part.flower;
        (own.kind, own.seat, own.stalk, own.months) = (flower.kind, Seat::Top, bloom_m * 0.4, 12.0);
        (own.count, own.hang) = if flower.kind == Inflorescence::Spike {
            (1.0, -0.9)
        } else {
            (3.0, -0.1)
        };
    });
    let fruiting = stalk(species, fruit.length * 2.0, |part| {
        let own = &mut part.fruit;
        (own.kind, own.seat, own.count, own.months) = (fruit.kind, Seat::Top, 1.0, 12.0);
        (own.hang, own.stalk, own.bunch) = (-0.8, fruit.length * 0.3, fruit.bunch.min(12));
    });
    let all = [
        ("Leaf", leaf.kind != LeafKind::None, leafy),
        ("Flower", flower.kind != Inflorescence::None, flowering),
        ("Fruit", fruit.kind != FruitKind::None, fruiting),
    ];
    all.into_iter()
        .filter(|(_, has, _)| *has)
        .map(|(name, _, part)| (name, part))
        .collect()
}
