//! How a request stands: how much of it is met, and what is lacking.

use super::request::{Goal, Plot, Request};
use super::stock::Seedbed;
use super::want::{Sort, Want};
use crate::dice::Dice;
use crate::ecology::healing::ENOUGH_GROUND;
use crate::ecology::soil::Builder;
use crate::ecology::{Patch, Plant, patches_within};
use crate::game::residents::{SETTLED, Surroundings};
use crate::land::climate::Wind;
use crate::words::capitalised;
use crate::world::World;
use std::collections::BTreeSet;

/// A sicklier plant does not count.
const LEAST_HEALTH: f32 = 0.4;

/// One thing that is counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub text: String,
    pub reached: u32,
    pub needed: u32,
    /// Whether its text only names what is counted, and leaves the number to be said.
    pub is_a_count: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub tallies: Vec<Tally>,
    /// What holds it back most, as a sentence.
    pub lack: Option<String>,
    /// Whether the need has passed with no help from the player, or can no longer be met.
    pub has_lapsed: bool,
}

impl Tally {
    pub fn new(text: impl Into<String>, reached: u32, needed: u32) -> Self {
        Self {
            text: text.into(),
            reached: reached.min(needed),
            needed,
            is_a_count: true,
        }
    }

    pub fn is_met(&self) -> bool {
        self.reached == self.needed
    }
}

fn percent(share: f32) -> u32 {
    (share * 100.0) as u32
}

impl Standing {
    /// One with nothing to count is never met.
    pub fn is_met(&self) -> bool {
        !self.tallies.is_empty() && self.tallies.iter().all(Tally::is_met)
    }

    fn lapsed() -> Self {
        Self {
            has_lapsed: true,
            ..Self::default()
        }
    }

    /// Of a scar, toward some stage.
    pub fn of_scar(world: &World, number: usize, stage: usize) -> Self {
        const DEEDS: [&str; 3] = ["bound", "fed", "deepened"];

        let Some(scar) = world.land().atlas.scars.get(number) else {
            return Self::default();
        };
        let recovery = world.tended().recovery(scar);
        let tally = |builder: Builder| {
            let text = format!(
                "Per cent {} by {}",
                DEEDS[builder as usize],
                builder.name(scar.kind)
            );
            let share = recovery.shares[builder as usize];
            Tally::new(text, percent(share), percent(ENOUGH_GROUND))
        };
        let lack =
            |builder: Builder| format!("Sow {} all over it, and rest.", builder.name(scar.kind));
        Self {
            tallies: Builder::ALL.into_iter().take(stage).map(tally).collect(),
            lack: recovery
                .next()
                .filter(|_| recovery.stage() < stage)
                .map(lack),
            has_lapsed: false,
        }
    }
}

impl Plot {
    fn tended_patches(self, world: &World) -> impl Iterator<Item = &Patch> {
        patches_within(self.middle(), self.radius_m()).filter_map(|patch| world.tended().get(patch))
    }

    fn is_tended(self, world: &World) -> bool {
        self.tended_patches(world).next().is_some()
    }

    fn holds(self, plant: &Plant) -> bool {
        plant.at.distance(self.middle()) <= self.radius_m()
    }

    /// The player's plants in it, each with its patch.
    pub fn own_plants(self, world: &World) -> impl Iterator<Item = (&Patch, Plant)> {
        self.tended_patches(world).flat_map(move |patch| {
            let own = patch
                .plants()
                .filter(move |plant| plant.generation > 0 && self.holds(plant));
            own.map(move |plant| (patch, plant))
        })
    }

    /// The plants in it that a villager would notice, wild or not. Wild herbs are left out.
    pub(super) fn noticed(self, world: &World) -> Vec<Plant> {
        const LEAST_GROWTH: f32 = 0.12;

        let wilds = world.wilds();
        let patches = patches_within(self.middle(), self.radius_m());
        let plants_of = |patch| {
            world
                .tended()
                .patch(wilds, patch)
                .plants()
                .collect::<Vec<_>>()
        };
        let is_noticed = |plant: &Plant| {
            self.holds(plant) && plant.growth(&wilds.species[plant.species]) >= LEAST_GROWTH
        };
        patches.flat_map(plants_of).filter(is_noticed).collect()
    }
}

impl Request {
    /// Whether [`Self::standing`] must survey the wild, which is too slow for a frame.
    pub fn is_slow_to_judge(&self, world: &World) -> bool {
        match self.goal {
            Goal::Animal(_) => true,
            Goal::Fewer { .. } => !self.plot.is_tended(world),
            Goal::Plants(_) => self.plot.own_plants(world).next().is_none(),
            Goal::Scar { .. } => false,
        }
    }

    /// Whether the climate or the wild has turned its plot against what was asked for, before the
    /// player has anything there.
    fn has_become_hopeless(&self, world: &World) -> bool {
        const LEAST_SHARE: f32 = 0.05;

        let is_example =
            |species: usize| self.examples.contains(&world.wilds().species[species].id);
        self.plot.own_plants(world).next().is_none()
            && Seedbed::of(world, self.plot)
                .thriving(LEAST_SHARE, Dice(0), is_example)
                .is_empty()
    }

    pub fn standing(&self, world: &World) -> Standing {
        match &self.goal {
            Goal::Plants(_) if self.has_become_hopeless(world) => Standing::lapsed(),
            Goal::Plants(wants) => of_plants(world, self.plot, wants),
            Goal::Animal(id) => of_animal(world, self.plot, id),
            Goal::Scar { number, stage } => Standing::of_scar(world, *number, *stage),
            Goal::Fewer {
                species,
                stood,
                to_go,
            } => of_invader(world, self.plot, species, [*stood, *to_go]),
        }
    }
}

fn of_plants(world: &World, plot: Plot, wants: &[Want]) -> Standing {
    let wilds = world.wilds();
    let own: Vec<_> = plot.own_plants(world).collect();
    let mut standing = Standing::default();
    for want in wants {
        let of_sort = own
            .iter()
            .filter(|(_, plant)| want.takes(wilds, plant.species, plant.look()));
        let (ready, unready): (Vec<_>, Vec<_>) = of_sort.partition(|(_, plant)| {
            want.awaits(wilds, plant).is_none()
                && plant.health(&wilds.species[plant.species]) >= LEAST_HEALTH
        });
        let ready: Vec<_> = ready.into_iter().map(|(_, plant)| plant).collect();
        let reached = match want.sort {
            Sort::Shelter { .. } => sheltered_m(&ready, wilds.land.climate.wind),
            _ => ready.len() as u32,
        };
        let kinds: BTreeSet<_> = ready.iter().map(|plant| plant.species).collect();
        let tally = Tally::new(want.in_words(wilds), reached, want.count);
        let variety = (want.kinds > 1)
            .then(|| Tally::new("Species among them", kinds.len() as u32, want.kinds));
        let lack = match unready.first() {
            _ if tally.is_met() => (variety.as_ref().is_some_and(|variety| !variety.is_met()))
                .then(|| "It wants another species.".to_owned()),
            Some((patch, plant)) => Some(why_unready(world, want, patch, plant)),
            None if own.is_empty() => {
                Some("Nothing of yours grows between the pegs yet.".to_owned())
            }
            None if ready.is_empty() => {
                Some("None of your plants there is of that sort.".to_owned())
            }
            None => Some("It wants more of them.".to_owned()),
        };
        standing.lack = standing.lack.or(lack);
        standing.tallies.extend([tally].into_iter().chain(variety));
    }
    standing
}

fn why_unready(world: &World, want: &Want, patch: &Patch, plant: &Plant) -> String {
    let (wilds, tended) = (world.wilds(), world.tended());
    let species = &wilds.species[plant.species];
    let name = &species.about.name;
    let is_browsed = tended.visits.to(patch.index()).browsers > 0.0
        && patch.is_browsed(wilds, plant, &tended.fences);
    match want.awaits(wilds, plant) {
        Some(deed) if plant.health(species) >= LEAST_HEALTH => {
            let advice = if is_browsed {
                "Fence it, and rest"
            } else {
                "Rest"
            };
            format!("Your {name} has yet to {deed}. {advice}.")
        }
        _ => format!(
            "Your {name} is ailing: {}.",
            patch
                .hindrance(wilds, plant)
                .unwrap_or("the place does not suit it")
        ),
    }
}

/// The whole metres across the wind that have a crown somewhere along it.
fn sheltered_m(plants: &[Plant], wind: Wind) -> u32 {
    const CROWN_IN_HEIGHTS: f32 = 0.35;
    const LEAST_CROWN_M: f32 = 2.0;

    let metres = plants.iter().flat_map(|plant| {
        let crown_m = f64::from((plant.height_m * CROWN_IN_HEIGHTS).max(LEAST_CROWN_M));
        let across_m = plant.at.dot(wind.toward().perp().abs().as_dvec2());
        (across_m - crown_m).round() as i32..(across_m + crown_m).round() as i32
    });
    metres.collect::<BTreeSet<_>>().len() as u32
}

fn of_animal(world: &World, plot: Plot, id: &str) -> Standing {
    let Some(kind) = world.animals().iter().find(|kind| kind.id == id) else {
        return Standing::lapsed();
    };
    let offer = Surroundings::survey(world, plot.middle(), kind.habits.range).offer_to(kind);
    let verdict = kind.judge(&offer.expect("its range has been surveyed"));
    let has_planted = plot
        .own_plants(world)
        .any(|(_, plant)| plant.age >= 1.0 || plant.generation > 1);
    let they = kind.plural();
    Standing {
        tallies: vec![
            Tally::new(
                "A planting there that has seen a new year in",
                has_planted.into(),
                1,
            ),
            Tally::new(
                format!("{}, in per cent of a colony", capitalised(&they)),
                percent(verdict.share / SETTLED),
                100,
            ),
        ],
        lack: match verdict.share < SETTLED {
            true => Some(verdict.in_words(&they)),
            false => {
                (!has_planted).then(|| "It will suit them. Rest, and let them find it.".to_owned())
            }
        },
        has_lapsed: false,
    }
}

fn of_invader(world: &World, plot: Plot, id: &str, [stood, to_go]: [u32; 2]) -> Standing {
    let wilds = world.wilds();
    let Some(species) = wilds.find(id) else {
        return Standing::lapsed();
    };
    let plants = plot.noticed(world);
    let standing = plants
        .iter()
        .filter(|plant| plant.species == species)
        .count() as u32;
    // The weed may have spread since it was counted.
    let (stood, spared) = (stood.max(standing), stood.saturating_sub(to_go));
    // What a storm does while the player is elsewhere is not theirs to be thanked for.
    if standing <= spared && !plot.is_tended(world) {
        return Standing::lapsed();
    }
    let name = &wilds.species[species].about.name;
    let tally = Tally::new(
        format!("{name} gone from between the pegs"),
        stood - standing,
        stood - spared,
    );
    let lack = format!("There are {standing}. Fell them, or plant what will shade them out.");
    Standing {
        lack: (!tally.is_met()).then_some(lack),
        tallies: vec![tally],
        has_lapsed: false,
    }
}
