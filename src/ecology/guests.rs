//! Climbers, epiphytes and wood fungi. Like wild herbs they are placed and not grown: each is a
//! pure function of its host. One that is sown takes the nearest tree that suits it.

use super::gardens::can_be_grown;
use super::grid::{PATCH_M, middle_of, patch_at};
use super::herbs::HerbPlace;
use super::neighbourhood::{Neighbourhood, Suited};
use super::patch::Patch;
use super::plant::Plant;
use super::wilds::Wilds;
use crate::botany::life::Stage;
use crate::botany::species::{Form, Species};
use crate::botany::storey::Storey;
use crate::curve::ramp;
use crate::dice::Dice;
use glam::{IVec2, Vec2};

/// A living tree bears guests from this share of its species' height.
pub const HOST_GROWTH: f32 = 0.48;
/// A sown climber has a stake, and takes to a tree once it has outgrown that.
pub const STAKE_M: f32 = 2.2;
/// A species that grows no taller bears none.
const HOST_HEIGHT_M: f32 = 8.0;
/// How far a sown guest can be from its host.
const REACH_M: f64 = 3.0;

const GUEST_DICE: u64 = 33;

/// A climber on a house.
pub struct WallClimber {
    pub plant: Plant,
    /// The way that its wall faces.
    pub facing: Vec2,
}

/// Whether some tree of the one species could bear the other, anywhere.
pub fn can_host(host: &Species, guest: &Species) -> bool {
    let (own, other) = (&host.habitat, &guest.habitat);
    guest.is_guest()
        && Storey::of(host) == Storey::Canopy
        && host.about.height >= HOST_HEIGHT_M
        && own.min_temperature <= other.max_temperature
        && other.min_temperature <= own.max_temperature
}

impl Wilds {
    /// Whether a plant is of the kind, the size and the state that a guest needs.
    fn bears(&self, host: &Plant, guest: &Species) -> bool {
        let kind = &self.species[host.species];
        let is_ready = match host.stage {
            Stage::Living => host.growth(kind) >= HOST_GROWTH,
            Stage::Snag | Stage::Log => true,
        };
        let wants_dead_wood = guest.about.form == Form::WoodFungus;
        is_ready && wants_dead_wood == (host.stage != Stage::Living) && can_host(kind, guest)
    }

    /// A wild guest takes to only one of the variants in which a species is drawn. That leaves
    /// trees free of it, and needs a quarter of the models. It keeps off sports for the same reason.
    fn takes_to(&self, guest: usize, host: &Plant) -> bool {
        host.is_variant(self.dice[guest].key(self.dice[host.species].0).0) && host.look().is_plain()
    }

    /// Those that villagers have set against the corners of their houses.
    pub fn wall_climbers(&self, patch: IVec2) -> Vec<WallClimber> {
        const PLANTED_CHANCE: f32 = 0.45;
        const FROM_CORNER_M: f32 = 0.75;
        /// A taller climber is not let near a house.
        const TALLEST_M: f32 = 15.0;

        let middle = middle_of(patch);
        let Some(village) = self.land.village_near(middle, PATCH_M) else {
            return Vec::new();
        };
        let site = self.land.site(village.middle);
        let is_grown = |&guest: &usize| {
            let species = &self.species[guest];
            species.about.form == Form::Climber
                && species.about.height <= TALLEST_M
                && can_be_grown(species, &site)
        };
        let choice: Vec<usize> = self.wild_guests.iter().copied().filter(is_grown).collect();

        let mut climbers = Vec::new();
        for house in &village.houses {
            let house_dice = self
                .land
                .dice
                .key(GUEST_DICE)
                .key(house.middle.x.to_bits().into());
            let favourite = |&&guest: &&usize| house_dice.key(self.dice[guest].0).0;
            let Some(&species) = choice.iter().max_by_key(favourite) else {
                break;
            };
            let inset = 1.0 - FROM_CORNER_M / house.half;
            // Both ends of the front and of the back, and the front end of each gable.
            let places = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
                [
                    (house.point(side * inset.x, 1.0), house.facing),
                    (house.point(side * inset.x, -1.0), -house.facing),
                    (house.point(side, inset.y), house.facing.perp() * side),
                ]
            });
            for (number, (point, facing)) in (0..).zip(places) {
                let dice = house_dice.key(number);
                let at = village.middle + point.as_dvec2();
                if patch_at(at) == patch && dice.unit(GUEST_DICE) < PLANTED_CHANCE {
                    let plant = self.planted_herb(
                        species,
                        HerbPlace {
                            at,
                            light: 1.0,
                            dice,
                        },
                        1.0,
                    );
                    climbers.push(WallClimber { plant, facing });
                }
            }
        }
        climbers
    }
}

/// The wild guests that one patch suits.
pub struct Guests<'a> {
    around: Neighbourhood<'a>,
    suited: Vec<Suited<'a>>,
}

impl Guests<'_> {
    /// Whether a plant could bear any this year or the next. It is quick to tell.
    pub fn may_be_on(&self, host: &Plant) -> bool {
        /// Below the least for a host, by more than any tree grows in a year.
        const GROWTH: f32 = HOST_GROWTH * 0.8;

        let wilds = self.around.wilds;
        let kind = &wilds.species[host.species];
        let is_grown = host.growth(kind) >= GROWTH || host.stage != Stage::Living;
        is_grown
            && kind.about.height >= HOST_HEIGHT_M
            && self
                .suited
                .iter()
                .any(|guest| wilds.takes_to(guest.species, host))
    }

    /// Those that a plant bears.
    pub fn on(&self, host: &Plant) -> impl Iterator<Item = Plant> {
        /// The grove noise over which it goes from a stray to common.
        const COLONY_EDGE: [f32; 2] = [0.25, 0.6];
        const STRAYS: f32 = 0.15;

        let wilds = self.around.wilds;
        self.suited.iter().filter_map(move |guest| {
            if !wilds.takes_to(guest.species, host)
                || !wilds.bears(host, &wilds.species[guest.species])
            {
                return None;
            }
            let population = guest.present.population;
            let dice = Dice(host.id).key(wilds.dice_of(population).0);
            let density = STRAYS + ramp(COLONY_EDGE, wilds.grove(population, host.at));
            let place = HerbPlace {
                at: host.at,
                light: host.light[0],
                dice,
            };
            (dice.unit(GUEST_DICE) < guest.fit() * guest.present.abundance * density)
                .then(|| self.around.herb(&guest.present, place, guest.fit()))
        })
    }
}

impl Patch {
    pub fn wild_guests<'a>(&self, wilds: &'a Wilds) -> Guests<'a> {
        let around = self.neighbourhood(wilds);
        Guests {
            suited: around.guests(self.site()),
            around,
        }
    }

    /// The tree, snag or log that one of its sown guests has taken to.
    pub fn host_of(&self, wilds: &Wilds, guest: &Plant) -> Option<Plant> {
        let species = &wilds.species[guest.species];
        let is_on_its_stake = species.about.form == Form::Climber
            && guest.height_m < STAKE_M.min(species.about.height * HOST_GROWTH);
        if !species.is_guest() || is_on_its_stake {
            return None;
        }
        let distance = |host: &Plant| host.at.distance(guest.at);
        self.plants()
            .chain(self.snags_and_logs())
            .filter(|host| distance(host) < REACH_M && wilds.bears(host, species))
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}
