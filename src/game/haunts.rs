//! Where in this world a species is to be looked for.

use super::Game;
use crate::ecology::ranges::{Population, Range};
use crate::land::WORLD_M;
use crate::land::toponym::Feature;
use crate::scene::compass_point;

impl Game {
    fn native_range(&self, id: &str) -> Option<&Range> {
        let wilds = self.world.wilds();
        let population = Population::native(wilds.find(id)?);
        let mut ranges = wilds.ranges.now.ranges.iter();
        ranges
            .find(|range| range.population == population && !range.is_empty())
            .map(AsRef::as_ref)
    }

    pub fn grows_wild(&self, id: &str) -> bool {
        self.native_range(id).is_some()
    }

    /// A sentence, in the land's own names.
    pub fn haunt_in_words(&self, id: &str) -> String {
        let (wilds, land) = (self.world.wilds(), self.world.land());
        let Some(range) = self.native_range(id) else {
            return match wilds.find(id).and_then(|species| wilds.refuge_of(species)) {
                Some(landmark) => format!(
                    "In this land it hangs on only at {}.",
                    land.name_of_landmark(landmark)
                ),
                None => "It does not grow wild in this land.".to_owned(),
            };
        };
        let cells: Vec<_> = range.stocked_cells().collect();
        let Some(&(heart, _)) = cells.iter().max_by_key(|(_, stocking)| *stocking) else {
            return String::new();
        };
        let home = land.islands().at(heart);
        let is_home = |toponym: &&crate::land::toponym::Toponym| {
            toponym.feature == Feature::Island && Some(toponym.number) == home
        };
        let island = land.toponyms().iter().find(is_home);
        if let Some(island) =
            island.filter(|_| cells.iter().all(|(at, _)| land.islands().at(*at) == home))
        {
            return format!("It grows on {}, and on no other island.", island.name);
        }
        let place = land
            .whereabouts(heart)
            .map(|place| format!("{place}, "))
            .unwrap_or_default();
        format!(
            "It thrives {place}in the {}.",
            compass_point(heart - WORLD_M / 2.0)
        )
    }
}
