//! The wish for a scar to be healed.

use super::wisher::{Wish, Wisher};
use crate::game::requests::request::{Goal, Plot};
use crate::game::requests::stock::builders_for;
use crate::genetics::Alleles;
use crate::land::scar::ScarKind;
use crate::land::toponym::Feature;
use crate::scene::compass_point;
use crate::words::distance;

impl Wisher<'_> {
    pub(super) fn scar(&self) -> Option<Wish> {
        const FARTHEST_M: f64 = 7000.0;
        const BESIDE_M: f64 = 1500.0;
        const TITLES: [&str; 3] = ["Bind", "Feed", "Heal"];
        const PLEAS: [&str; 3] = [
            "Nothing has grown on the {it} in our lifetime.",
            "You have put a skin on the {it}, but it is thin.",
            "We never thought to see the {it} green. Will you finish it?",
        ];

        let (world, middle) = (self.outskirts.world, self.outskirts.village.middle);
        let scars = world.land().atlas.scars.iter().enumerate();
        let unhealed = scars.filter_map(|(number, scar)| {
            Some((number, scar, world.tended().recovery(scar).next()?))
        });
        let (number, scar, builder) =
            unhealed.min_by_key(|(_, scar, _)| scar.middle.distance(middle) as u32)?;
        let way = Some(scar.middle - middle).filter(|way| way.length() < FARTHEST_M)?;
        let mut examples = builders_for(world, scar, builder);
        examples.retain(|&species| self.can_be_had(species, Alleles::default()));
        let beside = world
            .land()
            .nearest_toponym(scar.middle, BESIDE_M, |feature| {
                !matches!(feature, Feature::Village | Feature::Island)
            });
        let verb = match (scar.kind, builder as usize) {
            (ScarKind::Dunes, 0) => "Hold",
            (_, step) => TITLES[step],
        };
        (!examples.is_empty()).then(|| Wish {
            title: format!("{verb} the {}", scar.kind.name()),
            text: format!(
                "{} It lies {} to the {}{}, and wants {}.",
                PLEAS[builder as usize].replace("{it}", scar.kind.name()),
                distance(way.length()),
                compass_point(way),
                beside
                    .map(|place| format!(", toward {}", place.name))
                    .unwrap_or_default(),
                builder.name(scar.kind)
            ),
            plot: Plot::new(scar.middle, scar.radius_m),
            goal: Goal::Scar {
                number,
                stage: builder as usize + 1,
            },
            examples,
            variants: Alleles::default(),
        })
    }
}
