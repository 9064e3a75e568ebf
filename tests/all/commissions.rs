//! Every commission, done on the default seed by a player's actions alone.

use crate::gardener::Gardener;
use crate::support::FULL;
use glam::{DVec2, DVec3};
use wildseed::ecology::genes::Gene;
use wildseed::ecology::{Plant, niche};
use wildseed::game::census::{DESERT_MM, TREE_LINE_C};
use wildseed::game::commissions::ALL;
use wildseed::game::rest::Span;
use wildseed::game::tools::Tool;
use wildseed::land::Site;

impl Gardener {
    #[track_caller]
    fn has_done(&mut self, id: &str) {
        self.go(DVec3::ZERO, 0.0, 0.1);
        let steps = ALL
            .iter()
            .find(|commission| commission.id == id)
            .unwrap()
            .steps;
        let reached: Vec<_> = steps.iter().map(|step| step.reached(&self.game)).collect();
        assert!(
            self.game.journal.done.contains_key(id),
            "{id} stands at {reached:?}"
        );
    }

    /// Open, level ground that suits a species.
    fn open_ground(&self, species: &str) -> Vec<DVec2> {
        let wilds = self.wilds();
        let kind = &wilds.species[wilds.find(species).unwrap()];
        self.places(|at, site| match niche::fit(kind, site) {
            fit @ 0.5.. => {
                fit * 5.0 - wilds.canopy(at, site, 0).cover - site.slope - site.wetness * 0.3
            }
            _ => 0.0,
        })
    }

    /// Those of a species around a place, the strongest in a gene first.
    fn best(&self, species: &str, at: &[DVec2], radius: f64, gene: Gene) -> Vec<Plant> {
        let species = self.wilds().find(species).unwrap();
        let mut plants: Vec<_> = at
            .iter()
            .flat_map(|&at| self.plants(at, radius))
            .filter(|plant| plant.species == species)
            .collect();
        plants.sort_by(|a, b| b.genes.get(gene).total_cmp(&a.genes.get(gene)));
        plants
    }

    fn cross(&mut self, plants: &[Plant]) {
        assert_eq!(
            plants
                .iter()
                .filter(|plant| self.use_on(Tool::Cross, plant))
                .take(2)
                .count(),
            2
        );
    }

    /// Crosses the hardiest wild plants at the edge of a species' range, and sows them beyond it.
    fn push_the_edge(
        &mut self,
        species: &str,
        gene: Gene,
        edge: impl Fn(&Site) -> f32 + Sync,
        beyond: impl Fn(&Site) -> f32 + Sync,
    ) {
        let wilds = self.wilds();
        let kind = &wilds.species[wilds.find(species).unwrap()];
        let edges = self.places(|_, site| edge(site) * f32::from(niche::fit(kind, site) > 0.5));
        let parents = self.best(species, &edges[..12], 120.0, gene);
        let places = self.places(|_, site| {
            beyond(site) * niche::ground_fit(kind, site) * f32::from(site.depth < -1.0)
        });
        for &place in &places[..8] {
            self.cross(&parents);
            self.sow(place, 3.0);
        }
    }
}

#[test]
fn none_is_done_at_the_start_and_every_one_can_be() {
    let mut gardener = Gardener::arrive(&FULL);
    let (wilds, home) = (gardener.wilds(), gardener.game.camera.ground());
    assert!(ALL.len() >= 12 && gardener.game.journal.done.is_empty());
    assert!(
        ALL.iter()
            .flat_map(|commission| commission.steps)
            .all(|step| step.reached(&gardener.game) == 0)
    );
    assert!(
        ALL.iter()
            .all(|commission| wilds.find(commission.gift).is_some())
    );

    // Opening the herbarium is the screen's part, which `playing.rs` tests.
    gardener.go(DVec3::NEG_X, 3.0, 8.0);
    gardener.game.journal.deeds.has_opened_herbarium = true;
    let around = gardener.plants(home, 45.0);
    assert!(
        around
            .iter()
            .any(|plant| gardener.use_on(Tool::Press, plant))
    );
    gardener.has_done("first-page");
    assert!(
        around
            .iter()
            .any(|plant| gardener.use_on(Tool::Gather, plant))
    );
    gardener.take_packet("silver-birch");
    gardener.sow(gardener.open_ground("silver-birch")[0], 4.0);
    gardener.has_done("sow");
    assert!(
        around
            .iter()
            .any(|tree| tree.height_m > 8.0 && gardener.use_on(Tool::Fell, tree))
    );
    gardener.rest(Span::Decade);
    gardener.has_done("rest");
    gardener.game.journal.hands.is_flying = true;
    gardener.go(DVec3::Y, 20.0, 3.0);
    gardener.has_done("travel");

    // A tour of the flora, and the same trees again in each month.
    let mut pressed = Vec::new();
    for (index, kind) in wilds.species.iter().enumerate() {
        let range = gardener
            .places(|at, site| niche::fit(kind, site) * (1.0 + (at.x * at.y).sin() as f32 * 0.3));
        pressed.extend(range.iter().take(25).find_map(|&at| {
            let plants = gardener
                .plants(at, 50.0)
                .into_iter()
                .filter(|plant| plant.species == index && plant.age >= kind.life.seed_age.floor());
            plants
                .take(4)
                .find(|plant| gardener.use_on(Tool::Press, plant))
        }));
    }
    ["collector", "countries", "flora"]
        .into_iter()
        .for_each(|id| gardener.has_done(id));
    for _ in 0..12 {
        gardener.rest(Span::Dawn);
        assert!(
            pressed
                .iter()
                .filter(|plant| gardener.use_on(Tool::Press, plant))
                .count()
                > 10
        );
    }
    gardener.has_done("pages");

    // Poppies: sow, wait, and cross the two palest.
    let beds = gardener.open_ground("common-poppy");
    gardener.take_packet("common-poppy");
    for &bed in beds.iter().take(9) {
        gardener.sow(bed, 2.5);
        gardener.rest(Span::Season);
        let mut poppies = gardener.best("common-poppy", &[bed], 30.0, Gene::FlowerColour);
        poppies.retain(|poppy| poppy.generation > 0);
        gardener.cross(&poppies);
    }
    gardener.sow(beds[9], 4.0);
    for flower in ["lupine", "oxeye-daisy", "meadow-buttercup"] {
        let index = wilds.find(flower).unwrap();
        let wild = gardener
            .open_ground(flower)
            .into_iter()
            .flat_map(|at| gardener.plants(at, 20.0))
            .filter(|plant| plant.species == index);
        assert!(
            wild.take(9)
                .collect::<Vec<_>>()
                .iter()
                .any(|plant| gardener.use_on(Tool::Gather, plant))
        );
        gardener.sow(gardener.open_ground(flower)[30 + index], 5.0);
    }
    gardener.rest(Span::Year);
    gardener.rest(Span::Decade);
    ["white-poppy", "cross"]
        .into_iter()
        .for_each(|id| gardener.has_done(id));
    gardener.game.journal.name_variety(0, "Snow");
    gardener.has_done("variety");

    let kapoks = gardener.open_ground("kapok");
    let giants = gardener.best("kapok", &kapoks[1000..1030], 80.0, Gene::Height);
    gardener.cross(&giants);
    gardener.sow(kapoks[0], 8.0);
    let is_between = |value: f32, low: f32, high: f32| f32::from((low..high).contains(&value));
    gardener.push_the_edge(
        "olive",
        Gene::DroughtTolerance,
        |site| 300.0 / niche::water_mm(site),
        |site| {
            is_between(site.rain_mm, 0.0, DESERT_MM - 5.0)
                * is_between(site.temperature, 14.5, 20.0)
                * niche::water_mm(site)
        },
    );
    gardener.push_the_edge(
        "european-larch",
        Gene::ColdTolerance,
        |site| 5.0 - site.temperature,
        |site| {
            is_between(site.temperature, -9.0, TREE_LINE_C - 0.1)
                * is_between(site.rain_mm, 600.0, 1800.0)
                * (site.temperature + 9.0)
        },
    );
    for _ in 0..5 {
        gardener.rest(Span::Decade);
    }
    ["desert", "tree-line", "meadow"]
        .into_iter()
        .for_each(|id| gardener.has_done(id));
    gardener.rest(Span::Century);
    ALL.iter()
        .for_each(|commission| gardener.has_done(commission.id));
}

#[test]
fn the_hard_places_kill_ordinary_seed() {
    let gardener = Gardener::arrive(&FULL);
    let trees = || FULL.species.iter().filter(|kind| kind.about.height > 5.0);
    let best = |site: &Site| {
        trees()
            .map(|kind| niche::fit(kind, site))
            .fold(0.0, f32::max)
    };
    assert!(
        gardener
            .places(|_, site| f32::from(site.temperature <= TREE_LINE_C && best(site) > 0.01))
            .is_empty()
    );
    assert!(
        gardener
            .places(|_, site| f32::from(site.temperature <= TREE_LINE_C && site.depth < 0.0))
            .len()
            > 100
    );
}

#[test]
fn a_lineage_left_to_a_hard_place_becomes_a_variety_within_200_years() {
    let mut gardener = Gardener::arrive(&FULL);
    let poppy = crate::support::kind("common-poppy");
    let edge = gardener.places(|_, site| {
        niche::ground_fit(&poppy, site)
            * f32::from((9.0..17.0).contains(&site.temperature))
            * f32::from((300.0..330.0).contains(&niche::water_mm(site)))
    });
    gardener.take_packet("common-poppy");
    assert_eq!(gardener.sow(edge[0], 4.0), 12);
    gardener.rest(Span::Century);
    gardener.rest(Span::Century);
    let variety = gardener
        .game
        .journal
        .varieties
        .first()
        .expect("a variety")
        .clone();
    assert!(
        !variety.is_named && variety.genes.get(Gene::DroughtTolerance) > 0.15,
        "{variety:?}"
    );
    assert!(variety.bred(&poppy).habitat.min_rain < poppy.habitat.min_rain);
    let text = wildseed::botany::file::commented(&variety.bred(&poppy));
    assert_eq!(
        wildseed::botany::file::parse(&text, "variety", None)
            .unwrap()
            .about
            .name,
        variety.title(&poppy)
    );
}
