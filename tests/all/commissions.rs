//! Every commission, done by a player's actions alone.

use crate::gardener::Gardener;
use crate::lands::of_kind;
use crate::support::{FULL, kind};
use glam::{DVec2, DVec3};
use wildseed::botany::file;
use wildseed::ecology::{Plant, niche};
use wildseed::game::bench::Job;
use wildseed::game::census::{DESERT_MM, TREE_LINE_C};
use wildseed::game::commissions::ALL;
use wildseed::game::journal::Namesake;
use wildseed::game::rest::Span;
use wildseed::game::tools::{Pattern, Tool};
use wildseed::genetics::genes::Gene;
use wildseed::genetics::{Hue, Look};
use wildseed::land::{LandKind, Site};

impl Gardener {
    #[track_caller]
    fn assert_done(&mut self, id: &str) {
        self.go(DVec3::ZERO, 0.0, 0.1);
        let commission = ALL.iter().find(|commission| commission.id == id);
        let reached = commission.unwrap().standing(&self.game).tallies;
        assert!(
            self.game.journal.done.contains_key(id),
            "{id} stands at {reached:?}"
        );
    }

    #[track_caller]
    fn assert_all_done(&mut self, ids: &[&str]) {
        for id in ids {
            self.assert_done(id);
        }
    }

    /// Uses a tool on the first of some plants that allows it.
    #[track_caller]
    fn use_on_any<'a>(&mut self, tool: Tool, plants: impl IntoIterator<Item = &'a Plant>) {
        assert!(plants.into_iter().any(|plant| self.use_on(tool, plant)));
    }

    /// Open, level ground that suits a species.
    pub fn open_ground(&self, species: &str) -> Vec<DVec2> {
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
        let parents = plants
            .iter()
            .filter(|plant| self.use_on(Tool::Cross, plant));
        assert_eq!(parents.take(2).count(), 2);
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
            self.fence(place);
        }
    }
}

fn learn_the_controls(gardener: &mut Gardener) {
    let home = gardener.game.camera.ground();
    gardener.go(DVec3::NEG_X, 3.0, 8.0);
    // Opening the herbarium is the screen's part, which `playing.rs` tests.
    gardener.game.journal.deeds.has_opened_herbarium = true;
    let around = gardener.plants(home, 45.0);
    gardener.use_on_any(Tool::Press, &around);
    gardener.assert_done("first-page");
    gardener.watch_an_animal();

    gardener.use_on_any(Tool::Gather, &around);
    gardener.take_packet("silver-birch");
    gardener.sow(gardener.open_ground("silver-birch")[0], 4.0);
    gardener.assert_done("sow");

    gardener.use_on_any(Tool::Fell, around.iter().filter(|tree| tree.height_m > 8.0));
    gardener.rest(Span::Decade);
    gardener.assert_done("rest");

    gardener.game.journal.hands.is_flying = true;
    gardener.go(DVec3::Y, 20.0, 3.0);
    gardener.assert_done("travel");
}

/// A tour of every species, and the same plants again in each month.
fn press_the_flora(gardener: &mut Gardener) {
    let mut pressed = Vec::new();
    for (index, kind) in FULL.species.iter().enumerate() {
        // Keeps the best places from lying all together.
        let scatter = |at: DVec2| 1.0 + (at.x * at.y).sin() as f32 * 0.3;
        let range = gardener.places(|at, site| niche::fit(kind, site) * scatter(at));
        let is_grown =
            |plant: &Plant| plant.species == index && plant.age >= kind.life.seed_age.floor();
        pressed.extend(range.iter().take(25).find_map(|&at| {
            let grown = gardener.plants(at, 50.0).into_iter().filter(is_grown);
            grown
                .take(4)
                .find(|plant| gardener.use_on(Tool::Press, plant))
        }));
    }
    gardener.assert_all_done(&["collector", "countries", "flora"]);
    for _ in 0..12 {
        gardener.rest(Span::Dawn);
        let pressed_again = pressed
            .iter()
            .filter(|plant| gardener.use_on(Tool::Press, plant));
        assert!(pressed_again.count() > 10);
    }
    gardener.assert_done("pages");
}

/// Sows, waits, and crosses the two palest, over and over.
fn breed_white_poppies(gardener: &mut Gardener) {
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
}

fn sow_a_meadow(gardener: &mut Gardener) {
    for (bed, flower) in ["lupine", "oxeye-daisy", "meadow-buttercup"]
        .into_iter()
        .enumerate()
    {
        let index = FULL.find(flower).unwrap();
        let places = gardener.open_ground(flower);
        let wild: Vec<_> = places
            .iter()
            .flat_map(|&at| gardener.plants(at, 20.0))
            .filter(|plant| plant.species == index)
            .take(9)
            .collect();
        for place in [30, 35] {
            gardener.use_on_any(Tool::Gather, &wild);
            gardener.sow(places[place + 10 * bed], 5.0);
        }
    }
}

fn work_at_the_bench(gardener: &mut Gardener) {
    let beech = gardener.breed_a_weeping_purple_beech();
    gardener.game.do_job(Job::Saplings(beech)).unwrap();
    gardener.sow_pattern(Pattern::Avenue, gardener.open_ground("european-beech")[0]);
    gardener.game.journal.hands.pattern = Pattern::One;

    let oaks = ["english-oak", "sessile-oak"].map(|oak| gardener.follow_rumour(oak, "columnar"));
    gardener.gather_rootstock("sessile-oak", 1);
    gardener.game.do_job(Job::Tray(oaks)).unwrap();
    gardener.assert_all_done(&["sport", "recessive", "avenue", "hybrid"]);
}

/// Breeds the darkest colour, crosses that with white, and crosses the child back.
fn breed_the_rarest_poppy(gardener: &mut Gardener) {
    let [white, blend, third] = ["white-flower", "second-hue", "third-hue"]
        .map(|pigment| gardener.follow_rumour("common-poppy", pigment));
    gardener.gather_rootstock("common-poppy", 8);
    let mut breed = |parents, hue| gardener.breed(parents, Look::of_hue(hue));
    let carrier = breed([blend, third], Hue::Blend);
    let darkest = breed([carrier; 2], Hue::Darkest);
    let hiding_white = breed([darkest, white], Hue::Blend);
    breed([hiding_white, darkest], Hue::Rarest);
    gardener.assert_done("rarest-colour");
}

fn sow_giants(gardener: &mut Gardener) {
    let places = gardener.open_ground("kapok");
    let giants = gardener.best("kapok", &places[1000..1030], 80.0, Gene::Height);
    gardener.cross(&giants);
    gardener.sow(places[0], 8.0);
}

/// Olives in the desert, and larches above the tree line.
fn sow_the_hard_places(gardener: &mut Gardener) {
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
}

#[test]
fn none_is_done_at_the_start_and_every_one_can_be() {
    let mut gardener = Gardener::arrive(&FULL);
    assert!(ALL.len() >= 12);
    assert!(gardener.game.journal.done.is_empty());
    for commission in &ALL {
        for tally in commission.standing(&gardener.game).tallies {
            assert_eq!(tally.reached, 0, "{}", commission.id);
        }
        assert!(FULL.find(commission.gift).is_some());
    }

    learn_the_controls(&mut gardener);
    press_the_flora(&mut gardener);
    breed_white_poppies(&mut gardener);
    sow_a_meadow(&mut gardener);
    gardener.rest(Span::Year);
    gardener.rest(Span::Decade);
    gardener.assert_all_done(&["white-poppy", "cross"]);
    let sowing = Namesake::Sowing(gardener.game.journal.lineages.len() - 1);
    gardener.game.journal.name(sowing, "Snow", 0);
    gardener.assert_done("variety");

    work_at_the_bench(&mut gardener);
    breed_the_rarest_poppy(&mut gardener);
    sow_giants(&mut gardener);
    sow_the_hard_places(&mut gardener);
    for _ in 0..5 {
        gardener.rest(Span::Decade);
    }
    gardener.assert_all_done(&["desert", "tree-line", "meadow"]);
    gardener.hear_the_villages();
    let (village, request) = gardener.game.open_requests().next().unwrap();
    gardener.meet(village, request.serial);
    for landmark in 0..5 {
        gardener.game.travel_to_landmark(landmark);
        gardener.go(DVec3::ZERO, 0.0, 2.0);
    }
    gardener.rest(Span::Century);
    let offered: Vec<_> = gardener.game.commissions().iter().map(|it| it.id).collect();
    assert_eq!(offered.len(), 24);
    gardener.assert_all_done(&offered);
}

type Places<'a> = &'a (dyn Fn(DVec2, &Site) -> bool + Sync);

/// Sows poppies, which are among a player's first seed, at the best place of each of some groups.
fn sow_poppies_in(gardener: &mut Gardener, groups: &[Places]) {
    let (poppy, wilds) = (kind("common-poppy"), gardener.wilds());
    gardener.take_packet("common-poppy");
    for is_in_group in groups {
        let places = gardener.places(|at, site| {
            let is_open = is_in_group(at, site) && wilds.canopy(at, site, 0).cover < 0.05;
            f32::from(is_open) * niche::fit(&poppy, site)
        });
        let spots = (0..20).map(|step| places[0] + DVec2::X * f64::from(step));
        assert_eq!(gardener.sow_at(spots, 4), 4);
    }
    gardener.rest(Span::Decade);
}

#[test]
fn seed_can_be_carried_to_three_islands() {
    let wilds = of_kind(LandKind::Archipelago).next().unwrap();
    let mut gardener = Gardener::arrive(wilds);
    let (islands, poppy) = (wilds.land.islands(), kind("common-poppy"));
    let mut suited = Vec::new();
    for at in gardener.places(|_, site| niche::fit(&poppy, site)) {
        suited.extend(islands.at(at).filter(|island| !suited.contains(island)));
    }
    let is_on = |rank: usize| {
        let island = suited[rank];
        move |at: DVec2, _: &Site| islands.at(at) == Some(island)
    };
    sow_poppies_in(&mut gardener, &[&is_on(0), &is_on(1), &is_on(2)]);
    gardener.assert_done("islands");
}

#[test]
fn plants_can_be_settled_high_and_low_on_a_volcano_and_in_a_rift() {
    for land in [LandKind::Volcano, LandKind::Rift] {
        let mut gardener = Gardener::arrive(of_kind(land).next().unwrap());
        let poppy = kind("common-poppy");
        let thrives = |site: &Site| f32::from(niche::fit(&poppy, site) > 0.4);
        let lowest = gardener.places(|_, site| thrives(site) / (1.0 + site.height_m))[0];
        let low_m = gardener.wilds().land.height(lowest) + 50.0;
        let is_low = |_, site: &Site| site.height_m < low_m;
        let is_high = |_, site: &Site| site.height_m > low_m + 1250.0;
        sow_poppies_in(&mut gardener, &[&is_low, &is_high]);
        gardener.assert_done("stair");
    }
}

#[test]
fn a_wood_can_be_raised_on_a_moor() {
    let wilds = of_kind(LandKind::Highlands).next().unwrap();
    let mut gardener = Gardener::arrive(wilds);
    let birch = kind("silver-birch");
    let moor = gardener.places(|at, site| wilds.land.moor(at, site) * niche::fit(&birch, site))[0];
    gardener.fence(moor);
    gardener.take_packet("silver-birch");
    assert_eq!(gardener.sow(moor, 4.0), 12);
    gardener.rest(Span::Century);
    gardener.assert_done("moor");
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
    let is_cold = |site: &Site| site.temperature <= TREE_LINE_C;
    let wooded = gardener.places(|_, site| f32::from(is_cold(site) && best(site) > 0.01));
    let dry_land = gardener.places(|_, site| f32::from(is_cold(site) && site.depth < 0.0));
    assert!(wooded.is_empty());
    assert!(dry_land.len() > 100);
}

#[test]
fn a_lineage_left_to_a_hard_place_adapts_within_200_years_and_can_be_named() {
    let mut gardener = Gardener::arrive(&FULL);
    let poppy = kind("common-poppy");
    let edge = gardener.places(|_, site| {
        niche::ground_fit(&poppy, site)
            * f32::from((9.0..17.0).contains(&site.temperature))
            * f32::from((300.0..330.0).contains(&niche::water_mm(site)))
    });
    gardener.take_packet("common-poppy");
    assert_eq!(gardener.sow(edge[0], 4.0), 12);
    gardener.rest(Span::Century);
    gardener.rest(Span::Century);
    let journal = &mut gardener.game.journal;
    assert_eq!(journal.varieties, []);
    let number = journal.name(Namesake::Sowing(0), "Dry", 200).unwrap();
    let variety = &journal.varieties[number];
    assert!(
        variety.genes.get(Gene::DroughtTolerance) > 0.15,
        "{variety:?}"
    );
    assert!(variety.bred(&poppy).habitat.min_rain < poppy.habitat.min_rain);
    let text = file::commented(&variety.bred(&poppy));
    let read_back = file::parse(&text, "variety", None).unwrap();
    assert_eq!(read_back.about.name, variety.title(&poppy));
}
