//! What has happened on the continent, as facts. The game puts them into words. A save holds
//! them as JSON.

use super::range::Population;
use crate::genetics::Locus;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Past this many events the oldest are forgotten, and those of the player's lineages last.
pub const MOST_EVENTS: usize = 600;

/// Something that a lineage does in the wild, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    WentWild,
    CrossedRiver,
    ReachedVillage,
    ReachedSea,
    CrossedSea,
    /// So many metres above where it went wild.
    Climbed(u16),
    /// So many square kilometres.
    Holds(u16),
    /// Its wild kin show a variant that they had from it.
    Leaked(Locus),
    DiedOut,
}

/// The height of an age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Age {
    Warm,
    Cold,
    Wet,
    Dry,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// Of a lineage, or the end of a native.
    Feat(Population, Feat),
    /// With the degrees or the share of rain by which it differs from the usual.
    Age(Age, f32),
    Fire {
        hectares: f32,
    },
    Storm {
        hectares: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub year: i32,
    /// Where it is best seen.
    pub at: DVec2,
    pub what: Happening,
}

impl Event {
    pub fn lineage(&self) -> Option<usize> {
        match self.what {
            Happening::Feat(population, _) => population.lineage_number(),
            _ => None,
        }
    }
}

/// Adds a decade's events.
pub(super) fn write(chronicle: &mut Vec<Event>, mut events: Vec<Event>) {
    events.sort_by_key(|event| event.year);
    chronicle.extend(events);
    while chronicle.len() > MOST_EVENTS {
        let of_the_land = chronicle.iter().position(|event| event.lineage().is_none());
        chronicle.remove(of_the_land.unwrap_or(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_event_too_many_pushes_out_the_lands_oldest() {
        let event = |year, what| Event {
            year,
            at: DVec2::ZERO,
            what,
        };
        let feat = event(
            0,
            Happening::Feat(
                Population {
                    species: 0,
                    lineage: 1,
                },
                Feat::WentWild,
            ),
        );
        let fire = |year| event(year, Happening::Fire { hectares: 1.0 });
        let mut chronicle = vec![feat];
        write(&mut chronicle, (1..MOST_EVENTS as i32).map(fire).collect());
        assert_eq!((chronicle.len(), chronicle[1]), (MOST_EVENTS, fire(1)));
        write(&mut chronicle, vec![fire(1000)]);
        assert_eq!(chronicle.len(), MOST_EVENTS);
        assert_eq!(chronicle[..2], [feat, fire(2)]);
    }
}
