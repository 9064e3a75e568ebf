//! The player's dealings with villages: hearing from them, and keeping their boards filled.
//! `judging.rs` judges their requests, and `thanks.rs` pays for those that are met.

use super::Game;
use super::journal::Errand;
use super::news::News;
use super::requests::{Board, Poster, Request};
use crate::land::village::Village;

/// The first village writes once this commission is done, or after so long.
const FIRST_WORD_AFTER: &str = "sow";
const FIRST_WORD_S: f64 = 300.0;

impl Game {
    pub fn villages(&self) -> &[Village] {
        &self.world.land().atlas.villages
    }

    /// An open request.
    pub fn request(&self, village: usize, serial: u32) -> Option<&Request> {
        let board = self.journal.boards.get(&village)?;
        board.open.iter().find(|request| request.serial == serial)
    }

    /// Each with the number of its village.
    pub fn open_requests(&self) -> impl Iterator<Item = (usize, &Request)> {
        let boards = self.journal.boards.iter();
        boards
            .flat_map(|(&village, board)| board.open.iter().map(move |request| (village, request)))
    }

    /// The village whose notice board the player stands before.
    pub fn board_in_view(&self) -> Option<usize> {
        const REACH_M: f64 = 5.0;
        const MIDDLE_HEIGHT_M: f64 = 1.5;
        /// The cursor is on it within this distance of its middle.
        const HALF_SIZE_M: f64 = 0.9;

        let land = self.world.land();
        let village = land
            .village_near(self.camera.ground(), 0.0)
            .filter(|_| !self.journal.is_trial)?;
        let at = village.middle + village.board().middle.as_dvec2();
        let way = glam::DVec3::new(at.x, f64::from(land.height(at)) + MIDDLE_HEIGHT_M, at.y)
            - self.camera.at;
        let ahead_m = way.dot(self.camera.forward());
        let is_aimed_at = (0.0..REACH_M).contains(&ahead_m)
            && way.distance(self.camera.forward() * ahead_m) < HALF_SIZE_M;
        is_aimed_at.then_some(village.number)
    }

    /// So that another is posted. One that is met waits for its thanks.
    pub fn decline(&mut self, village: usize, serial: u32) {
        if self
            .request(village, serial)
            .is_some_and(|request| request.met.is_none())
        {
            self.take_down(village, serial);
        }
    }

    fn take_down(&mut self, village: usize, serial: u32) {
        let board = self.journal.boards.entry(village).or_default();
        board.open.retain(|request| request.serial != serial);
        self.dealings.filled.remove(&village);
        let errand = Errand::Request { village, serial };
        self.journal.pursued.take_if(|pursued| *pursued == errand);
    }

    /// Whether workers are still posting, judging, or seeking a gift.
    pub fn is_dealing(&self) -> bool {
        self.dealings.posting.is_running()
            || self.dealings.surveying.is_running()
            || self.dealings.seeking.is_running()
            || self.dealings.needs_survey
    }

    /// A frame's share, while the player is awake.
    pub fn deal_with_villages(&mut self) {
        if self.journal.is_trial {
            return;
        }
        if self.dealings.year.replace(self.world.year()) != Some(self.world.year()) {
            self.dealings.filled.clear();
            self.dealings.surveyed.clear();
        }
        self.meet_villages();
        self.survey_requests();
        self.pay_thanks();
        self.keep_boards_filled();
    }

    fn meet_villages(&mut self) {
        let land = self.world.land().clone();
        if self.journal.is_creative {
            for village in &land.atlas.villages {
                self.journal.boards.entry(village.number).or_default();
            }
        }
        if let Some(village) = land.village_near(self.camera.ground(), 0.0)
            && !self.journal.boards.contains_key(&village.number)
        {
            self.journal.boards.insert(village.number, Board::default());
            let (name, character) = (land.name_of(village), land.character_of(village).in_words());
            self.news.push(News::Told(format!(
                "{name}. {character} Their notice board is on the green."
            )));
        }
        let is_due = self.journal.done.contains_key(FIRST_WORD_AFTER)
            || self.world.calendar().seconds >= FIRST_WORD_S;
        let has_asked_all_it_can = |village| self.dealings.filled.contains(village);
        let is_unwanted = self.open_requests().next().is_none()
            && !self.dealings.posting.is_running()
            && self.journal.boards.keys().all(has_asked_all_it_can);
        if is_due && is_unwanted {
            self.hear_from_a_stranger();
        }
    }

    /// The nearest village that the player has not heard from begins to write.
    pub(super) fn hear_from_a_stranger(&mut self) {
        let strangers = self
            .villages()
            .iter()
            .filter(|village| !self.journal.boards.contains_key(&village.number));
        let nearest =
            strangers.min_by_key(|village| village.middle.distance(self.camera.ground()) as u32);
        if let Some(number) = nearest.map(|village| village.number) {
            self.journal.boards.insert(number, Board::default());
        }
    }

    /// One board at a time, the nearest first.
    fn keep_boards_filled(&mut self) {
        if let Some((village, requests)) = self.dealings.posting.take() {
            self.post(village, requests);
        }
        if self.dealings.posting.is_running() {
            return;
        }
        let is_wanting = |village: &&Village| {
            let has_room = |board: &Board| board.open.len() < Board::NOTICES;
            self.journal
                .boards
                .get(&village.number)
                .is_some_and(has_room)
                && !self.dealings.filled.contains(&village.number)
        };
        let wanting = self.villages().iter().filter(is_wanting);
        let Some(village) = wanting
            .min_by_key(|village| village.middle.distance(self.camera.ground()) as u32)
            .cloned()
        else {
            return;
        };
        self.dealings.filled.insert(village.number);
        let (world, board) = (
            self.world.clone(),
            self.journal.boards[&village.number].clone(),
        );
        let player = self.journal.repute();
        self.dealings.posting.start(move || {
            let poster = Poster {
                world: &world,
                village: &village,
                player: &player,
            };
            (village.number, poster.fill(&board))
        });
    }

    /// Pins requests to a village's board.
    pub fn post(&mut self, village: usize, requests: Vec<Request>) {
        let name = self.world.land().name_of(&self.villages()[village]);
        let is_one_of_many = self.journal.is_creative
            && self
                .journal
                .boards
                .get(&village)
                .is_none_or(|board| board.posted == 0);
        if let Some(first) = requests.first().filter(|_| !is_one_of_many) {
            self.news.push(News::Told(format!(
                "Word from {name}: “{}” It is among your errands ({{commissions}}).",
                first.text
            )));
        }
        let board = self.journal.boards.entry(village).or_default();
        board.posted += requests.len() as u32;
        board.open.extend(requests);
        self.judge_requests();
    }

    /// Takes down a request that has been met, and keeps it among those that were thanked.
    pub(super) fn file_away(&mut self, village: usize, request: &Request) {
        const MOST_THANKED: usize = 5;

        self.take_down(village, request.serial);
        let thanked = &mut self.journal.boards.entry(village).or_default().thanked;
        thanked.push(request.clone());
        thanked.drain(..thanked.len().saturating_sub(MOST_THANKED));
    }
}
