//! A frame of play. Scripts and benchmarks only fly, and use [`Game::step`] instead.

use super::Game;
use super::census::Census;
use super::flight::{self, Controls, EYE_M, surface};
use super::journal::Survey;
use super::news::News;
use super::satchel::{Packet, first_packets};
use super::tidings::{Tiding, Weight};
use super::walking::{solids_around, underfoot};
use crate::botany::species::Species;
use crate::ecology::AT_THE_CAP;
use crate::stream::lens::Lens;
use glam::{DVec2, DVec3};

const REGROWN: &str = "This version has grown the wild anew, with ranges that move. All that you \
    have sown and felled is as it was, and the old file is kept beside the new.";
/// A shorter hop is no journey.
const JOURNEY_M: f64 = 100.0;
/// A traveller arrives this far short of the place, looking a little down at it.
const ARRIVAL_GAP_M: f64 = 4.0;
const ARRIVAL_PITCH_RAD: f64 = -0.05;

impl Game {
    /// Makes a world ready for its player.
    pub fn welcome(&mut self) {
        if !std::mem::replace(&mut self.journal.has_begun, true) {
            let packets = first_packets(&self.world, self.camera.ground());
            self.journal.satchel.extend(packets);
            self.journal.survey = (!self.journal.is_creative).then(Survey::default);
        }
        if std::mem::take(&mut self.journal.has_regrown) {
            self.news.push(News::Achieved(REGROWN.to_owned()));
        }
        self.set_lens(self.journal.hands.lens);
        self.take_stock();
    }

    pub fn play(&mut self, controls: &Controls, dt: f64) {
        if self.rest.is_some() {
            self.step_resting(dt);
        } else {
            self.step_as_player(controls, dt);
            self.explore();
            self.deal_with_villages();
            self.hear_of_returns();
        }
        self.check_year();
        self.hear_rumour();
        self.check_commissions();
    }

    pub(super) fn step_as_player(&mut self, controls: &Controls, dt: f64) {
        let before = self.camera.at;
        self.nearby.follow(&self.world, self.camera.at);
        if self.journal.hands.is_flying {
            flight::fly(&mut self.camera, self.world.land(), controls, dt);
            let above = self.camera.at.y - surface(self.world.land(), self.camera.ground());
            self.journal.deeds.highest_m = self.journal.deeds.highest_m.max(above as f32);
            self.body = Default::default();
        } else {
            self.walk(controls, dt);
        }
        self.step_watched(&Controls::default(), Some(self.watcher(before, dt)), dt);
        self.heed_animals(dt);
        self.look();
    }

    fn walk(&mut self, controls: &Controls, dt: f64) {
        let wilds = self.world.wilds();
        let solids = solids_around(
            &self.world,
            &self.nearby,
            &self.stream,
            self.camera.ground(),
            dt,
        );
        let walked = self
            .body
            .walk(&mut self.camera, &wilds.land, &solids, controls, dt);
        self.journal.deeds.walked_m += walked.distance_m as f32;
        if walked.has_footfall {
            let ground = underfoot(wilds, self.world.calendar(), &self.camera);
            self.news.push(News::Footstep(ground));
        }
    }

    /// Finds what is under the cursor.
    pub fn look(&mut self) {
        self.nearby.follow(&self.world, self.camera.at);
        self.aim = self.nearby.aim(self.world.wilds(), &self.camera, |plant| {
            self.is_tool_for(plant)
        });
        self.observe();
        self.keep_patches_under_stroke();
    }

    /// Takes stock if the year has turned.
    pub(super) fn check_year(&mut self) {
        if self.census_year != self.world.year() {
            self.take_stock();
            self.record_year();
            self.hear_tidings();
        }
    }

    /// The player hears at once of their own lineages, and of the turns of the climate.
    fn hear_tidings(&mut self) {
        let wilds = self.world.wilds();
        let heard = std::mem::replace(&mut self.chronicled, wilds.ranges.now.year);
        for tiding in Tiding::since(wilds, &self.journal, heard) {
            if tiding.weight > Weight::Weather {
                self.news.push(News::Told(tiding.text));
            }
        }
    }

    /// Takes the census anew, for when the tended land has changed.
    pub(super) fn take_stock(&mut self) {
        let tended = self.world.tended();
        let was_full = self.census.is_full;
        self.census = Census::take(self.world.wilds(), tended, &mut self.journal);
        self.census_year = tended.year;
        self.judge_requests();
        self.judge_scars();
        if self.census.is_full && !was_full {
            self.news.push(News::Told(AT_THE_CAP.to_owned()));
        }
    }

    pub fn set_lens(&mut self, lens: Lens) {
        self.journal.hands.lens = lens;
        self.stream.set_lens(lens);
    }

    /// Sets the player down on foot, a few steps short of a place and facing it.
    pub fn travel(&mut self, to: DVec2) {
        self.journal.deeds.journeys += u32::from(to.distance(self.camera.ground()) > JOURNEY_M);
        let at = to - self.camera.heading() * ARRIVAL_GAP_M;
        self.camera.at = DVec3::new(at.x, surface(self.world.land(), at) + EYE_M, at.y);
        self.camera.pitch = ARRIVAL_PITCH_RAD;
        self.body = Default::default();
        self.journal.hands.is_flying = false;
        self.follow();
    }

    /// Whether seed of a species is to be had for the asking: any in a creative world, and
    /// elsewhere that of a garden plant, which grows wild nowhere.
    pub fn has_seed_of(&self, species: &Species) -> bool {
        self.journal.is_creative || species.habitat.abundance == 0.0
    }

    /// Puts ordinary seed of such a species in the player's hand, or saplings if it is sterile.
    pub fn give_seed(&mut self, species: &Species) {
        if !self.has_seed_of(species) {
            return;
        }
        if let Err(why) = self.journal.check_room_in_satchel() {
            return self.news.push(News::Refused(why));
        }
        match self.world.introduce(species) {
            Ok((index, touched)) => {
                self.invalidate(&touched);
                let packet = Packet {
                    are_saplings: species.is_sterile(),
                    ..Packet::new(&self.world.wilds().species[index].id, Vec::new())
                };
                let held = self.journal.satchel.iter().position(|held| *held == packet);
                self.journal.hands.packet = held.unwrap_or_else(|| self.journal.stow(packet));
            }
            Err(error) => self.news.push(News::Refused(format!("{error:#}"))),
        }
    }
}
