//! Which making of a stand is wanted. A stand is made again for a new year, a new lens, or the player's work in it.

use super::lens::Lens;
use super::stand::StandKey;
use crate::ecology::Storey;
use glam::DVec2;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edition {
    pub year: i32,
    /// The number of the last change by hand that bears on it.
    pub change: u32,
    pub lens: Lens,
}

/// A change by hand shows in its own stands this year. From next year on, its seed may be in any.
#[derive(Default)]
pub struct Editions {
    pub lens: Lens,
    changes: u32,
    /// The year of the last change, the number of changes before that year, and the stands changed in it.
    year: i32,
    earlier: u32,
    changed: HashMap<StandKey, u32>,
}

impl Editions {
    pub fn of(&self, stand: StandKey, year: i32) -> Edition {
        let change = match stand.storey {
            Storey::Ground => 0,
            _ if year > self.year => self.changes,
            _ => self.changed.get(&stand).copied().unwrap_or(self.earlier),
        };
        Edition {
            year: stand.storey.year_for(year),
            change,
            lens: self.lens,
        }
    }

    pub fn note_change(&mut self, at: DVec2, year: i32) {
        if std::mem::replace(&mut self.year, year) != year {
            (self.earlier, self.changed) = (self.changes, HashMap::new());
        }
        self.changes += 1;
        self.changed.extend(
            [Storey::Canopy, Storey::Under]
                .map(|storey| (StandKey::around(at, storey), self.changes)),
        );
    }
}
