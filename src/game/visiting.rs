//! Takes the player to what the chronicle, a report or a notice tells of.

use super::Game;
use super::flight::surface;
use super::hands::Tool;
use super::map::Overlay;
use super::news::News;
use super::tidings::Tiding;
use crate::botany::storey::Storey;
use crate::ecology::{PATCH_M, Plant, patches_within};
use glam::DVec2;

/// Plants are sought in circles of these radii in turn. Herbs are too many to seek so far.
const TREE_SEARCHES_M: [f64; 2] = [150.0, 450.0];
const HERB_SEARCHES_M: [f64; 2] = [50.0, 160.0];
const GENTLE_SLOPE: f32 = 0.45;
/// A plant is seen from this many times its height, within limits.
const VIEWING_HEIGHTS: f64 = 0.6;
const VIEWING_M: [f64; 2] = [0.0, 9.0];
/// What is not a plant is seen from the air: from so high, so far short of it, and looking down.
const OVERLOOK_HEIGHT_M: f64 = 420.0;
const OVERLOOK_BACK_M: f64 = 900.0;
const OVERLOOK_PITCH_RAD: f64 = -0.36;

impl Game {
    /// To one of the plants that it tells of, if one still grows there, and else over the place.
    pub fn visit(&mut self, tiding: &Tiding) {
        match tiding
            .overlay
            .and_then(|overlay| self.finest_near(overlay, tiding.at))
        {
            Some(plant) => self.go_and_see(&plant),
            None => self.overlook(tiding.at),
        }
    }

    /// To the finest of a lineage near where it was sown, or else to that place.
    pub fn visit_sowing(&mut self, number: usize) {
        let at = self.journal.lineages[number].place();
        match self.finest_near(Overlay::Lineage(number), at) {
            Some(plant) => self.go_and_see(&plant),
            None => self.travel(at),
        }
    }

    fn go_and_see(&mut self, plant: &Plant) {
        let back_m =
            (f64::from(plant.height_m) * VIEWING_HEIGHTS).clamp(VIEWING_M[0], VIEWING_M[1]);
        self.travel_short_of(plant.at, back_m);
        let rise_m =
            f64::from(self.world.land().height(plant.at) + plant.height_m / 2.0) - self.camera.at.y;
        self.camera.pitch = rise_m.atan2(plant.at.distance(self.camera.ground()));
    }

    /// From the nearest side that is dry.
    pub(super) fn travel_short_of(&mut self, at: DVec2, back_m: f64) {
        const BEARINGS: u32 = 6;

        for _ in 0..BEARINGS {
            self.travel(at - self.camera.heading() * back_m);
            if self.world.land().spot(self.camera.ground()).depth < 0.0 {
                break;
            }
            self.camera.turn(1.0, 0.0);
        }
    }

    /// To the front of its notice board.
    pub fn visit_village(&mut self, number: usize) {
        let village = &self.villages()[number];
        let (at, yaw) = (
            village.middle + village.board().middle.as_dvec2(),
            (-village.board().facing).to_angle(),
        );
        self.camera.yaw = yaw.into();
        self.travel(at);
    }

    /// Puts seed of a species in the player's hand if it is to be had for the asking, and else takes
    /// them to a wild plant that bears some. Returns whether they have travelled.
    pub fn fetch_seed(&mut self, species: usize) -> bool {
        let wilds = self.world.wilds().clone();
        let kind = &wilds.species[species];
        if self.has_seed_of(kind) {
            self.give_seed(kind);
            self.journal.hands.tool = Tool::Sow;
            return false;
        }
        let found = self
            .world
            .tended()
            .find_seed_bearer(&wilds, species, self.camera.ground());
        match &found {
            Some(plant) => {
                self.go_and_see(plant);
                self.journal.hands.tool = Tool::Gather;
                self.news.push(News::Told(format!(
                    "{} grows here. Gather as much as you need.",
                    kind.about.name
                )));
            }
            None => self.news.push(News::Refused(format!(
                "Nobody knows where {} still grows",
                kind.about.name
            ))),
        }
        found.is_some()
    }

    fn overlook(&mut self, at: DVec2) {
        self.travel(at - self.camera.heading() * OVERLOOK_BACK_M);
        self.camera.at.y = self.camera.at.y.max(surface(self.world.land(), at)) + OVERLOOK_HEIGHT_M;
        self.camera.pitch = OVERLOOK_PITCH_RAD;
        self.journal.hands.is_flying = true;
    }

    /// From the patch that has the most of them on ground that can be walked. One that shows a sport
    /// comes before any that does not, and then the tallest.
    fn finest_near(&self, overlay: Overlay, at: DVec2) -> Option<Plant> {
        let wilds = self.world.wilds();
        let species = match overlay {
            Overlay::Lineage(number) => wilds.find(&self.journal.lineages.get(number)?.species)?,
            _ => overlay.species()?,
        };
        let is_wanted = |plant: &Plant| match overlay {
            Overlay::Lineage(number) => plant.lineage == Some(number),
            Overlay::Sport(_, locus) => {
                plant.species == species
                    && plant.is_native()
                    && plant.look().shows().contains(locus)
            }
            _ => plant.species == species,
        };
        let is_herb = Storey::of(&wilds.species[species]) == Storey::Ground;
        let searches_m = if is_herb {
            HERB_SEARCHES_M
        } else {
            TREE_SEARCHES_M
        };
        searches_m.into_iter().find_map(|radius_m| {
            let mut plants = self.world.tended().census(wilds, at, radius_m);
            if is_herb {
                let herbs = |patch| self.world.tended().herbs(wilds, patch);
                plants.extend(patches_within(at, radius_m).flat_map(herbs));
            }
            plants.retain(is_wanted);
            let patch_of = |plant: &Plant| (plant.at / PATCH_M).as_ivec2().to_array();
            plants.sort_by_key(patch_of);
            // Positive floats are in the order of their bits.
            let display = |group: &&[Plant]| {
                let is_gentle = wilds.land.gradient(group[0].at).length() < GENTLE_SLOPE;
                let heights_m: f32 = group.iter().map(|plant| plant.height_m).sum();
                (is_gentle, heights_m.to_bits())
            };
            let groups = plants.chunk_by(|one, other| patch_of(one) == patch_of(other));
            let fineness = |plant: &&Plant| (!plant.look().is_plain(), plant.height_m.to_bits());
            groups
                .max_by_key(display)?
                .iter()
                .max_by_key(fineness)
                .copied()
        })
    }
}
