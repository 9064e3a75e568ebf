//! Wishes for plants of some sort: flowers, a windbreak, an orchard, weeping trees, pasture for
//! bees, and a sport.

use super::wisher::{BANK_SHARE, EXAMPLES, FIELD_SHARE, MOST_SOUGHT, Way, Wish, Wisher};
use crate::ecology::Storey;
use crate::fauna::needs::{Provender, Resource};
use crate::game::requests::request::{Goal, Plot};
use crate::game::requests::tint::Tint;
use crate::game::requests::want::{Sort, Want};
use crate::genetics::{Alleles, Hue, Locus, Look};
use crate::land::toponym::Feature;
use crate::scene::compass_point;
use crate::words::capitalised;

impl Wisher<'_> {
    /// As many as this level asks for: the first, and then one of the others.
    fn sports(&self, first: &str, others: &[&str]) -> Vec<Locus> {
        let names = [first, self.one_of(others)]
            .into_iter()
            .take(self.variants_wanted());
        names.filter_map(Locus::named).collect()
    }

    fn planting(
        &self,
        [title, text]: [&str; 2],
        plot: Plot,
        want: Want,
        (examples, variants): Way,
    ) -> Wish {
        let fancy = match want.adjectives() {
            none if none.is_empty() => none,
            adjectives => format!(" We have set our hearts on {adjectives} ones."),
        };
        Wish {
            title: title.to_owned(),
            text: format!("{text}{fancy}"),
            plot,
            goal: Goal::Plants(vec![want]),
            examples,
            variants,
        }
    }

    pub(super) fn flowers(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 11.0;
        /// By the number of variants: hues, each with the name of a sport or none.
        const FANCIES: [&[(Hue, &str)]; 3] = [
            &[(Hue::Own, "")],
            &[(Hue::White, ""), (Hue::Second, ""), (Hue::Third, "")],
            &[
                (Hue::Dusky, ""),
                (Hue::Darkest, ""),
                (Hue::White, "giant-flower"),
                (Hue::Second, "striped-petals"),
                (Hue::Second, "double-flower"),
                (Hue::Third, "giant-flower"),
                (Hue::Third, "striped-petals"),
            ],
        ];
        const PROCESSION_M: f64 = 12_000.0;
        const OCCASIONS: [&str; 6] = [
            "the yearly walk to {place}",
            "the garlands that we leave at {place}",
            "the midsummer wedding",
            "the harvest table",
            "the dyer's vats",
            "the school's windows",
        ];

        let wilds = self.outskirts.world.wilds();
        let plot = self.outskirts.fields(RADIUS_M).next()?;
        let (hue, sport) = self.one_of(FANCIES[self.variants_wanted()]);
        let (sport, pigments) = (Locus::named(sport), Look::of_hue(hue).alleles());
        let variants = sport.map_or(pigments, |sport| pigments.with(sport, 2));
        let flowers = self.thriving(plot, FIELD_SHARE, |species| {
            let kind = &wilds.species[species];
            Storey::of(kind) == Storey::Ground && Provender::is_showy(kind)
        });
        let tinted = flowers
            .iter()
            .filter_map(|&species| Some((species, Tint::of(&wilds.species[species], hue)?)));
        let (species, tint) = tinted
            .take(MOST_SOUGHT)
            .find(|(species, _)| self.can_be_had(*species, variants))?;
        let mut want = Want {
            sports: sport.into_iter().collect(),
            ..Want::of(Sort::Flower(tint), self.amount(6, 1))
        };
        let is_plainly_so = |other: &usize| want.takes(wilds, *other, Look::default());
        let mut examples = vec![species];
        if hue == Hue::Own {
            let others = flowers
                .iter()
                .copied()
                .filter(|other| *other != species)
                .filter(is_plainly_so);
            examples.extend(
                others
                    .take(EXAMPLES - 1)
                    .filter(|other| self.can_be_had(*other, variants)),
            );
        } else if flowers.iter().any(is_plainly_so) {
            want.species = Some(wilds.species[species].id.clone());
        }
        let what = match want.species {
            Some(_) => format!(
                "{} with {} flowers",
                wilds.species[species].about.name,
                tint.name()
            ),
            None => format!("{} flowers", tint.name()),
        };
        let shrine = self.neighbour(PROCESSION_M, |feature| {
            matches!(feature, Feature::Landmark(_) | Feature::Peak)
        });
        let text = format!(
            "We should like a bed of {what}, for {}.",
            self.one_of(&OCCASIONS).replace(
                "{place}",
                shrine.map_or("the old cairn", |shrine| &shrine.name)
            )
        );
        Some(self.planting(
            [&capitalised(&what), &text],
            plot,
            want,
            (examples, variants),
        ))
    }

    pub(super) fn windbreak(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 24.0;
        const TEXTS: [&str; 3] = [
            "The {quarter} wind lifts our roofs. Plant a line of something tall across it, {across}.",
            "Every gale lays our barley flat. A hedge or a row of trees, {across}, would save it.",
            "The washing blows into the next parish. Set something across the {quarter} wind for us.",
        ];

        let middle = self.outskirts.village.middle;
        let downwind = self.outskirts.world.land().climate.wind.toward().as_dvec2();
        let quarter = compass_point(-downwind);
        let across = if downwind.x == 0.0 {
            "from north to south"
        } else {
            "from east to west"
        };
        let is_to_windward = |plot: &Plot| compass_point(plot.middle() - middle).contains(quarter);
        let plot = self.outskirts.fields(RADIUS_M).find(is_to_windward)?;
        let sort = Sort::Shelter {
            height_m: self.amount(3, 1) as f32,
            is_evergreen: self.level % 2 == 1,
        };
        let want = Want {
            sports: self.sports("columnar", &["purple-leaf", "golden-leaf"]),
            ..Want::of(sort, self.amount(28, 2))
        };
        let way = self.way_to(&want, plot, FIELD_SHARE)?;
        let text = self
            .one_of(&TEXTS)
            .replace("{quarter}", quarter)
            .replace("{across}", across);
        Some(self.planting(["A windbreak", &text], plot, want, way))
    }

    pub(super) fn orchard(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 20.0;
        const TEXTS: [&str; 3] = [
            "We have a field, a press and nothing to put in it. Plant us trees or bushes that will fruit here.",
            "The children have never picked anything off a tree. Would you find what fruits here?",
            "By midwinter we are sick of turnips. We want fruit, or nuts, that will bear this ground.",
        ];

        let plot = self.outskirts.fields(RADIUS_M).next()?;
        let sports = self.sports("giant-fruit", &["dwarf", "purple-leaf"]);
        let want = Want {
            kinds: if sports.is_empty() {
                self.amount(1, 1)
            } else {
                1
            },
            sports,
            ..Want::of(Sort::Fruit, self.amount(6, 1))
        };
        let way = self.way_to(&want, plot, FIELD_SHARE)?;
        Some(self.planting(["An orchard", self.one_of(&TEXTS)], plot, want, way))
    }

    pub(super) fn pond(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 14.0;
        const WATERSIDE_M: f64 = 300.0;
        const TEXTS: [&str; 3] = [
            "There is no shade where we do the washing. We should like trees that hang over {water}.",
            "Couples walk out by {water}, and want something to hide under. A weeping tree would do.",
            "The old tree on the bank came down in the flood. Give us some that trail in {water}.",
        ];

        let plot = self.outskirts.banks(RADIUS_M).next()?;
        let want = Want {
            sports: self.sports("weeping", &["purple-leaf", "cut-leaf", "golden-leaf"]),
            ..Want::of(Sort::Weeping, self.amount(2, 1) / 2 + 1)
        };
        let way = self.way_to(&want, plot, BANK_SHARE)?;
        let water = self.neighbour(WATERSIDE_M, |feature| {
            matches!(feature, Feature::River | Feature::Lake)
        });
        let text = self
            .one_of(&TEXTS)
            .replace("{water}", water.map_or("the water", |water| &water.name));
        Some(self.planting(["Weeping trees by the water", &text], plot, want, way))
    }

    pub(super) fn hives(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 16.0;
        const TEXTS: [&str; 2] = [
            "Our bees go hungry between one flower and the next. Give them some from spring to autumn.",
            "There was no honey again this year. Sow a field that is never out of flower.",
        ];

        let plot = self.outskirts.fields(RADIUS_M).next()?;
        let wants =
            Resource::NECTAR.map(|(season, _)| Want::of(Sort::Giving(season), self.amount(5, 2)));
        let mut examples = Vec::new();
        for want in &wants {
            let (species, _) = self.way_to(want, plot, FIELD_SHARE)?;
            let quickest = species.into_iter().min_by_key(|&species| {
                self.outskirts.world.wilds().species[species].life.seed_age as u32
            });
            examples.extend(quickest.filter(|species| !examples.contains(species)));
        }
        Some(Wish {
            title: "Pasture for the bees".to_owned(),
            text: self.one_of(&TEXTS).to_owned(),
            plot,
            goal: Goal::Plants(wants.into()),
            examples,
            variants: Alleles::default(),
        })
    }

    pub(super) fn sport(&self) -> Option<Wish> {
        const RADIUS_M: f32 = 11.0;

        let wilds = self.outskirts.world.wilds();
        let plot = self.outskirts.fields(RADIUS_M).next()?;
        let villages = &wilds.land.atlas.villages;
        let home = &villages[self.outskirts.dice.0 as usize % villages.len()];
        let from = match home.number == self.outskirts.village.number {
            true => String::new(),
            false => format!(" from {}", wilds.land.name_of(home)),
        };
        let mut sought = self
            .thriving(plot, FIELD_SHARE, |_| true)
            .into_iter()
            .take(MOST_SOUGHT);
        sought.find_map(|species| {
            let mut sports: Vec<_> = wilds.loci(species).iter().filter(|locus| !locus.is_pigment()).collect();
            sports.sort_by_key(|locus| self.outskirts.dice.key(locus.index() as u64).0);
            sports.truncate(self.variants_wanted().max(1));
            let kind = &wilds.species[species];
            let variants = Alleles::pure(&sports);
            let want = Want {
                species: Some(kind.id.clone()),
                sports,
                ..Want::of(Sort::Any, self.amount(1, 1))
            };
            let what = format!("{} {}", want.adjectives(), kind.about.name);
            (!variants.is_plain() && self.can_be_had(species, variants)).then(|| Wish {
                title: format!("The {what}"),
                text: format!("A pedlar{from} swears that there is such a thing as {what}. Prove it, and grow some here."),
                plot,
                goal: Goal::Plants(vec![want]),
                examples: vec![species],
                variants,
            })
        })
    }
}
