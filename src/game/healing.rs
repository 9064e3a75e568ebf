//! The player among scars: being told of each stage, and of the animals that come back.

use super::news::News;
use super::requests::Standing;
use super::{Game, arrivals};
use crate::ecology::healing::Recovery;
use crate::ecology::soil::Builder;
use crate::game::journal::Errand;
use crate::land::scar::Scar;
use crate::scene::Camera;
use crate::words::capitalised;
use glam::DVec3;

impl Game {
    pub fn scars(&self) -> &[Scar] {
        &self.world.land().atlas.scars
    }

    /// How many steps of a scar's healing are done.
    pub fn stage_of(&self, scar: usize) -> usize {
        self.journal.scars.get(&scar).map_or(0, |note| note.stage)
    }

    /// What the animals that have come back to a scar are called.
    pub fn returned_to(&self, scar: usize) -> Vec<String> {
        let has_returned = |id: &String| {
            self.journal
                .scars
                .get(&scar)
                .is_some_and(|note| note.animals.contains(id))
        };
        let kinds = self
            .world
            .animals()
            .iter()
            .filter(|kind| has_returned(&kind.id));
        kinds.map(|kind| kind.plural()).collect()
    }

    /// For when the tended land has changed.
    pub(super) fn judge_scars(&mut self) {
        let land = self.world.land().clone();
        self.dealings
            .recoveries
            .resize(land.atlas.scars.len(), Standing::default());
        for (number, scar) in land.atlas.scars.iter().enumerate() {
            let is_judged = !self.dealings.recoveries[number].tallies.is_empty();
            if is_judged && !self.world.tended().has_worked_on(scar) {
                continue;
            }
            let stage = self.world.tended().recovery(scar).stage();
            self.dealings.recoveries[number] =
                Standing::of_scar(&self.world, number, Builder::ALL.len());
            if stage > self.stage_of(number) {
                let note = self.journal.scars.entry(number).or_default();
                (note.stage, note.year) = (stage, self.world.year());
                let next = Builder::ALL
                    .get(stage)
                    .map(|next| format!(" Now it is ready for {}.", next.name(scar.kind)));
                let name = capitalised(&land.name_of_scar(scar));
                self.news.push(News::Achieved(format!(
                    "{name}: {}.{}",
                    Recovery::STAGES[stage],
                    next.unwrap_or_default()
                )));
            }
            if stage == Builder::ALL.len() {
                self.journal
                    .pursued
                    .take_if(|pursued| *pursued == Errand::Scar(number));
            }
        }
    }

    /// A scar that has healed, and whose picture the player has yet to see. It is given once,
    /// when its animals are known.
    pub fn take_healed_scar(&mut self) -> Option<usize> {
        let mut notes = self.journal.scars.iter_mut();
        let is_ready = !self.dealings.returning.is_running()
            && self.dealings.returning_year == Some(self.world.year());
        let (number, note) = notes
            .find(|(_, note)| is_ready && note.stage == Builder::ALL.len() && !note.is_pictured)?;
        note.is_pictured = true;
        Some(*number)
    }

    /// From the air, to the south, with the whole of it in view.
    pub fn view_of(&self, scar: &Scar) -> Camera {
        /// In radii.
        const BACK: f64 = 1.45;
        const HEIGHT: f64 = 0.75;
        const PITCH_RAD: f64 = -0.43;
        const YAW_RAD: f64 = 0.3;

        let radius_m = f64::from(scar.radius_m);
        let at = scar.middle - glam::DVec2::from_angle(YAW_RAD) * radius_m * BACK;
        let ground_m = self.world.land().height(at).max(scar.level_m);
        Camera::new(
            DVec3::new(at.x, f64::from(ground_m) + radius_m * HEIGHT, at.y),
            YAW_RAD,
            PITCH_RAD,
        )
    }

    /// Once in each year that the player is awake in, a worker looks at the scars that are healing.
    pub(super) fn hear_of_returns(&mut self) {
        let mut returned: Vec<(usize, Vec<String>)> = Vec::new();
        for (kind, scar) in self.dealings.returning.take().into_iter().flatten() {
            if self
                .journal
                .scars
                .entry(scar)
                .or_default()
                .animals
                .insert(kind.id.clone())
            {
                match returned.last_mut().filter(|(last, _)| *last == scar) {
                    Some((_, names)) => names.push(kind.plural()),
                    None => returned.push((scar, vec![kind.plural()])),
                }
            }
        }
        for (scar, names) in returned {
            let place = self.world.land().name_of_scar(&self.scars()[scar]);

            let names = capitalised(&crate::words::listed(&names, "and"));
            self.news.push(News::Achieved(format!(
                "{names} have come back to {place}."
            )));
            self.keep_arrivals();
        }
        if self.dealings.returning.is_running()
            || self.dealings.returning_year == Some(self.world.year())
        {
            return;
        }
        self.dealings.returning_year = Some(self.world.year());
        let healing: Vec<_> = (self.scars().iter().enumerate())
            .filter(|(number, _)| self.stage_of(*number) > 0)
            .map(|(number, scar)| (number, scar.middle))
            .collect();
        if !healing.is_empty() {
            let world = self.world.clone();
            self.dealings.returning.start(move || {
                let find = |&scar| arrivals::find(&world, world.animals().to_vec(), &[scar]);
                healing.iter().flat_map(find).collect()
            });
        }
    }
}
