//! Which version of a piece is wanted. A stand is made again for a new year, a new lens, or the
//! player's work in it. A tile is for a new spell of the ranges, after a great fire or storm, and
//! while a scar heals on it.

use super::lens::Lens;
use crate::dice::Dice;
use crate::ecology::Storey;
use crate::ecology::calamities::{self, Calamity};
use crate::ecology::ranges::{SPELL_YEARS, spell_of};
use crate::land::scar::Scar;
use crate::scene::distance_to;
use crate::scene::ground::TileKey;
use crate::scene::plants::StandKey;
use crate::world::World;
use glam::DVec2;
use std::collections::HashMap;

/// What a calamity leaves changes fast for this long, and its tiles are made again at this interval meanwhile.
const CALAMITY_YEARS: i32 = 24;
const CALAMITY_STAGE_YEARS: i32 = 4;
/// The ground and the herbs of a scar that is healing are made again at this interval.
const HEALING_YEARS: i32 = 2;
/// Above this level of tile, that interval doubles with each.
const FINE_LEVELS: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Version {
    pub year: i32,
    /// The number of the last change by hand that bears on it.
    change: u32,
    pub lens: Lens,
}

/// A change by hand shows in its own stands this year. From next year on, its seed may be in any.
#[derive(Default)]
pub(super) struct Versions {
    pub lens: Lens,
    changes: u32,
    /// Of the last change.
    year: i32,
    changes_before_that_year: u32,
    /// The stands that changed in that year, each with its last change.
    changed: HashMap<StandKey, u32>,
    /// Those that have been healing lately, or will be next year, and the year for which they are.
    calamities: (Vec<Calamity>, Option<i32>),
    /// The scars that the player has worked on.
    scars: Vec<Scar>,
    /// Counts the changes to villages' gardens.
    garden_changes: u32,
}

impl Versions {
    pub fn of(&self, stand: StandKey, year: i32) -> Version {
        let change = match stand.storey {
            Storey::Ground if self.is_healing(stand.corner(), stand.size_m()) => {
                self.garden_changes + (year / HEALING_YEARS) as u32 + 1
            }
            Storey::Ground => self.garden_changes,
            _ if year > self.year => self.changes,
            _ => *self
                .changed
                .get(&stand)
                .unwrap_or(&self.changes_before_that_year),
        };
        Version {
            year: stand.storey.year_for(year),
            change,
            lens: self.lens,
        }
    }

    /// The year whose cover a tile has in `year`.
    pub fn of_tile(&self, tile: TileKey, year: i32) -> i32 {
        let (calamities, _) = &self.calamities;
        let is_on_it = |calamity: &&Calamity| {
            calamity.year <= year
                && distance_to(calamity.middle, tile.corner(), tile.size_m()) < calamity.radius_m()
        };
        // Coarse ground holds many, and is made again for all of them at once.
        let stage_years = CALAMITY_STAGE_YEARS << tile.level.saturating_sub(FINE_LEVELS);
        let stages = calamities.iter().filter(is_on_it).map(|calamity| {
            let last = year.min(calamity.year + CALAMITY_YEARS);
            let since = if tile.level > FINE_LEVELS {
                0
            } else {
                calamity.year
            };
            last - (last - since).rem_euclid(stage_years)
        });
        // A spell changes little, so tiles can take it up in turn with no seam.
        let turn = (Dice(tile.level.into()).cell(tile.x, tile.z).0 % SPELL_YEARS as u64) as i32;
        let renewed = year - (year - turn).rem_euclid(SPELL_YEARS);
        let has_changed = spell_of(renewed) > 0;
        let is_healing = tile.level <= FINE_LEVELS && self.is_healing(tile.corner(), tile.size_m());
        let healed = is_healing.then(|| year - year % (HEALING_YEARS << (tile.level / 2)));
        stages
            .chain(healed)
            .fold(if has_changed { renewed } else { 0 }, i32::max)
    }

    /// Whether a square lies on a scar that the player has worked on.
    fn is_healing(&self, corner: DVec2, size_m: f64) -> bool {
        self.scars
            .iter()
            .any(|scar| distance_to(scar.middle, corner, size_m) < scar.reach_m())
    }

    pub fn note_new_gardens(&mut self) {
        self.garden_changes += 1;
    }

    /// To be called before the tiles of a year or the next are asked for.
    pub fn follow(&mut self, world: &World) {
        let (wilds, year) = (world.wilds(), world.year());
        if self.calamities.1 != Some(year) {
            let recent = year - CALAMITY_YEARS - 2 * SPELL_YEARS..year + 2;
            self.calamities = (
                calamities::during(&wilds.land, wilds.ages, recent),
                Some(year),
            );
            self.scars = wilds.land.atlas.scars.clone();
            self.scars.retain(|scar| world.tended().has_worked_on(scar));
        }
    }

    pub fn note_change(&mut self, at: DVec2, year: i32) {
        if self.year != year {
            self.year = year;
            self.changes_before_that_year = self.changes;
            self.changed.clear();
        }
        self.changes += 1;
        for storey in [Storey::Canopy, Storey::Under] {
            self.changed
                .insert(StandKey::around(at, storey), self.changes);
        }
    }
}
