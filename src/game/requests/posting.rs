//! Fills a notice board: which kind of request comes next, how hard it is, and what it is thanked
//! with.

use super::plots::Outskirts;
use super::request::{Board, Gift, Kind, Plot, Request};
use super::stock::{Seedbed, can_be_had};
use super::wishes::Wisher;
use crate::dice::Dice;
use crate::genetics::Alleles;
use crate::land::folk::Character;
use crate::land::village::Village;
use crate::world::World;

const REQUEST_DICE: u64 = 72;

/// Makes one village's requests. That searches the wild, so it is work for a worker.
pub struct Poster<'a> {
    pub world: &'a World,
    pub village: &'a Village,
    pub player: &'a Repute,
}

/// What is known of the player.
#[derive(Default)]
pub struct Repute {
    /// The ids of the species that they have seed of.
    pub at_hand: Vec<String>,
    /// What any village asks of them, or has just thanked them for.
    pub asked: Vec<Kind>,
}

/// What they ask for most.
fn concerns(character: Character) -> [Kind; 3] {
    match character {
        Character::Fishers => [Kind::Windbreak, Kind::Animal, Kind::Scar],
        Character::Foresters => [Kind::Animal, Kind::Flowers, Kind::Invader],
        Character::Orchardists => [Kind::Orchard, Kind::Hives, Kind::Pond],
        Character::Herders => [Kind::Windbreak, Kind::Invader, Kind::Scar],
        Character::WellKeepers => [Kind::Pond, Kind::Orchard, Kind::Flowers],
        Character::Gardeners => [Kind::Sport, Kind::Flowers, Kind::Hives],
    }
}

impl Poster<'_> {
    /// It rises with the village's own thanks, and more slowly with the player's fame.
    fn level(&self) -> u32 {
        const THANKS_A_LEVEL: u32 = 2;
        const FAME_A_LEVEL: u32 = 5;

        let favours = &self.world.tended().favours;
        favours.of(self.village).thanks / THANKS_A_LEVEL + favours.thanks() / FAME_A_LEVEL
    }

    /// The requests that a board lacks.
    pub fn fill(&self, board: &Board) -> Vec<Request> {
        let mut board = board.clone();
        let before = board.open.len();
        while board.open.len() < Board::NOTICES
            && let Some(request) = self
                .kinds_in_turn(&board)
                .find_map(|kind| self.request(&board, kind, self.level()))
        {
            board.posted += 1;
            board.open.push(request);
        }
        board.open.split_off(before)
    }

    fn dice(&self, board: &Board) -> Dice {
        let dice = self.world.land().dice.key(REQUEST_DICE);
        dice.key(self.village.number as u64)
            .key(board.posted.into())
    }

    /// Those that the board has not got. What it or others have asked lately comes last, and its very
    /// first is one that a few seeds and a year will meet.
    fn kinds_in_turn(&self, board: &Board) -> impl Iterator<Item = Kind> + use<> {
        /// Beside a roll from 0 to 1.
        const CONCERN: f32 = 0.35;
        /// For a kind that is all that other villages ask.
        const STALENESS: f32 = 4.0;

        let concerns = concerns(self.world.land().character_of(self.village));
        let has =
            |requests: &[Request], kind: Kind| requests.iter().any(|request| request.kind == kind);
        let is_a_stranger = self.world.tended().favours.thanks() == 0 && board.posted == 0;
        let share_asked = |kind: Kind| {
            let asked = &self.player.asked;
            asked.iter().filter(|other| **other == kind).count() as f32 / asked.len().max(1) as f32
        };
        let urge = |kind: Kind| match kind {
            Kind::Flowers if is_a_stranger && !self.player.at_hand.is_empty() => f32::MAX,
            _ => {
                self.dice(board).unit(kind as u64) + CONCERN * f32::from(concerns.contains(&kind))
                    - f32::from(has(&board.thanked, kind))
                    - STALENESS * share_asked(kind)
            }
        };
        let mut kinds = Kind::ALL.to_vec();
        kinds.retain(|kind| !has(&board.open, *kind));
        kinds.sort_by(|one, other| urge(*other).total_cmp(&urge(*one)));
        kinds.into_iter()
    }

    /// The board's next, unless the world offers none of that kind, or it would be met already.
    pub fn request(&self, board: &Board, kind: Kind, level: u32) -> Option<Request> {
        const TRIES: u64 = 3;

        let dice = self.dice(board).key(kind as u64);
        let wish = (0..TRIES).find_map(|tried| {
            // Ground that has lately been planted is the last resort.
            let thanked = board.thanked.iter().filter(|_| tried + 1 < TRIES);
            let outskirts = Outskirts {
                world: self.world,
                village: self.village,
                taken: board
                    .open
                    .iter()
                    .chain(thanked)
                    .map(|request| request.plot)
                    .collect(),
                dice: dice.key(tried),
            };
            Wisher {
                outskirts,
                level,
                at_hand: &self.player.at_hand,
            }
            .wish_for(kind)
        })?;
        let id_of = |species: &usize| self.world.wilds().species[*species].id.clone();
        let request = Request {
            serial: board.posted,
            kind,
            title: wish.title,
            text: wish.text,
            plot: wish.plot,
            goal: wish.goal,
            examples: wish.examples.iter().map(id_of).collect(),
            variants: wish.variants,
            gift: None,
            met: None,
        };
        (!request.standing(self.world).is_met()).then(|| Request {
            gift: self.gift(dice.key(u64::MAX), &request.examples),
            ..request
        })
    }

    /// A sport of something that grows around the village: its seed, or word of where it stands.
    fn gift(&self, dice: Dice, asked_for: &[String]) -> Option<Gift> {
        const AROUND_M: f32 = 90.0;
        const THRIVING_SHARE: f32 = 0.3;
        const RUMOUR_CHANCE: f32 = 0.3;

        let (world, at) = (self.world, self.village.middle);
        let wilds = world.wilds();
        let is_other = |species: usize| {
            !asked_for.contains(&wilds.species[species].id) && wilds.loci(species).count() > 0
        };
        let species = *Seedbed::of(world, Plot::new(at, AROUND_M))
            .thriving(THRIVING_SHARE, dice, is_other)
            .first()?;
        let locus = wilds
            .loci(species)
            .iter()
            .max_by_key(|locus| dice.key(locus.index() as u64).0)?;
        let (alleles, id) = (Alleles::pure(&[locus]), wilds.species[species].id.clone());
        Some(
            match dice.unit(0) < RUMOUR_CHANCE && can_be_had(world, species, alleles, at) {
                true => Gift::Rumour { species: id, locus },
                false => Gift::Seed {
                    species: id,
                    alleles,
                },
            },
        )
    }
}
