//! The names of a world's places. They follow from its land, and are not stored. `features` finds
//! what is worth a name, and `voice` gives it one.

mod features;
mod voice;

use super::landmarks::Landmark;
use super::scar::Scar;
use super::terrain::Land;
use super::toponym::{Feature, Toponym};
use super::village::Village;
use glam::DVec2;
use std::collections::HashSet;
use voice::Voice;

const NAME_DICE: u64 = 14;

fn name_all(land: &Land) -> Vec<Toponym> {
    /// After so many tries, a name that is taken is told apart by a number.
    const TRIES: u64 = 40;

    let mut taken = HashSet::new();
    let mut all = features::find(land);
    for (index, toponym) in all.iter_mut().enumerate() {
        let voice = Voice::at(land, toponym.at);
        let dice = land
            .dice
            .key(NAME_DICE)
            .cell(toponym.at.x as i32, toponym.at.y as i32);
        let mut names = (0..TRIES).map(|attempt| voice.name(toponym.feature, dice.key(attempt)));
        toponym.name = names
            .find(|name| !taken.contains(name))
            .unwrap_or_else(|| format!("{} {index}", voice.name(toponym.feature, dice)));
        taken.insert(toponym.name.clone());
    }
    all
}

impl Land {
    /// The villages and then the landmarks, each in their own order, and then the rest by kind,
    /// the greatest of each first.
    pub fn toponyms(&self) -> &[Toponym] {
        self.toponyms.get_or_init(|| name_all(self))
    }

    pub fn name_of(&self, village: &Village) -> &str {
        &self.toponyms()[village.number].name
    }

    pub fn name_of_landmark(&self, landmark: &Landmark) -> &str {
        &self.toponyms()[self.atlas.villages.len() + landmark.number].name
    }

    /// Such as "the quarry near Wrenford".
    pub fn name_of_scar(&self, scar: &Scar) -> String {
        let village = self.nearest_village(scar.middle);
        let place = village.map(|village| format!(" near {}", self.name_of(village)));
        format!("the {}{}", scar.kind.name(), place.unwrap_or_default())
    }

    /// How far a place is from the edge of a feature, which is 0 within it.
    pub fn distance_to(&self, toponym: &Toponym, at: DVec2) -> f64 {
        /// One in so many of a river's nodes is measured to.
        const NODE_STEP: usize = 4;

        let from_edge_m = || (toponym.at.distance(at) - f64::from(toponym.radius_m)).max(0.0);
        match toponym.feature {
            Feature::River => {
                let nodes = self.atlas.rivers[toponym.number]
                    .nodes
                    .iter()
                    .step_by(NODE_STEP);
                nodes
                    .map(|node| node.at.as_dvec2().distance(at))
                    .fold(f64::MAX, f64::min)
            }
            Feature::Island if self.islands().at(at) == Some(toponym.number) => 0.0,
            Feature::Island => toponym.at.distance(at),
            _ => from_edge_m(),
        }
    }

    /// The nearest of those that pass a test, if one is within a distance.
    pub fn nearest_toponym(
        &self,
        at: DVec2,
        within_m: f64,
        passes: impl Fn(Feature) -> bool,
    ) -> Option<&Toponym> {
        let passing = self
            .toponyms()
            .iter()
            .filter(|toponym| passes(toponym.feature));
        let measured = passing.map(|toponym| (self.distance_to(toponym, at), toponym));
        let nearest = measured.min_by(|(one, _), (other, _)| one.total_cmp(other));
        nearest
            .filter(|(distance_m, _)| *distance_m < within_m)
            .map(|(_, toponym)| toponym)
    }

    /// Such as "by Loch Morish" or "on Motu Kealea", if anything with a name is near.
    pub fn whereabouts(&self, at: DVec2) -> Option<String> {
        const AT_M: f64 = 400.0;
        const NEAR_M: f64 = 5000.0;

        let nearest = self.nearest_toponym(at, NEAR_M, |feature| feature != Feature::Island);
        let toponym = nearest.or_else(|| self.nearest_toponym(at, NEAR_M, |_| true))?;
        let preposition = match self.distance_to(toponym, at) < AT_M {
            true => toponym.feature.preposition(),
            false => "near",
        };
        Some(format!("{preposition} {}", toponym.name))
    }
}
