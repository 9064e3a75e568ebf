//! Keeps each open request's standing up to date, in the frame or on a worker.

use super::Game;
use super::dealings::Notice;
use super::news::News;
use super::requests::{Request, Standing};

impl Game {
    /// For when the tended land has changed. A request that is met stays so, though the player
    /// sleeps on.
    pub(super) fn judge_requests(&mut self) {
        let mut standings = std::mem::take(&mut self.dealings.standings);
        standings.retain(|&(village, serial), _| self.request(village, serial).is_some());
        self.dealings.standings = standings;
        let unmet = self
            .open_requests()
            .filter(|(_, request)| request.met.is_none());
        let (slow, quick): (Vec<_>, Vec<_>) =
            unmet.partition(|(_, request)| request.is_slow_to_judge(&self.world));
        let needs_survey = !slow.is_empty();
        let judge = |(village, request): (usize, &Request)| {
            ((village, request.serial), request.standing(&self.world))
        };
        let judged: Vec<_> = quick.into_iter().map(judge).collect();
        self.dealings.needs_survey |= needs_survey;
        for (notice, standing) in judged {
            self.record_standing(notice, standing);
        }
    }

    fn record_standing(&mut self, (village, serial): Notice, standing: Standing) {
        let name = self.world.land().name_of(&self.villages()[village]);
        let open = &mut self.journal.boards.entry(village).or_default().open;
        let Some(request) = open
            .iter_mut()
            .find(|request| request.serial == serial && request.met.is_none())
        else {
            return;
        };
        request.met = standing.is_met().then_some(self.world.year());
        if standing.has_lapsed {
            self.news.push(News::Told(format!(
                "{name} has taken down a notice, since the land has changed: {}.",
                request.title
            )));
            self.decline(village, serial);
        }
        self.dealings.standings.insert((village, serial), standing);
    }

    /// Has a worker judge the requests that are too slow for a frame.
    pub(super) fn survey_requests(&mut self) {
        /// Farther off than this, the player has changed nothing since the year's first survey.
        const NEAR_M: f64 = 250.0;

        for (notice, standing) in self.dealings.surveying.take().into_iter().flatten() {
            self.record_standing(notice, standing);
        }
        if self.dealings.surveying.is_running() || !std::mem::take(&mut self.dealings.needs_survey)
        {
            return;
        }
        let is_due = |&(village, request): &(usize, &Request)| {
            request.is_slow_to_judge(&self.world)
                && (request.plot.middle().distance(self.camera.ground()) < NEAR_M
                    || !self.dealings.surveyed.contains(&(village, request.serial)))
        };
        let due = self.open_requests().filter(is_due);
        let due: Vec<_> = due
            .map(|(village, request)| ((village, request.serial), request.clone()))
            .collect();
        self.dealings
            .surveyed
            .extend(due.iter().map(|(notice, _)| notice));
        let world = self.world.clone();
        self.dealings.surveying.start(move || {
            let judge = |(notice, request): (Notice, Request)| (notice, request.standing(&world));
            due.into_iter().map(judge).collect()
        });
    }
}
