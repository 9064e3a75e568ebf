//! Which version of a stand is wanted. A stand is made again for a new year, a new lens, or the
//! player's work in it.

use super::lens::Lens;
use crate::ecology::Storey;
use crate::scene::plants::StandKey;
use glam::DVec2;
use std::collections::HashMap;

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
}

impl Versions {
    pub fn of(&self, stand: StandKey, year: i32) -> Version {
        let change = match stand.storey {
            Storey::Ground => 0,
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
