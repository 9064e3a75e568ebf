//! Commissions, requests and scars as one list of things to do, so that there is always a next one.

use super::Game;
use super::commissions::ALL;
use super::journal::Errand;
use super::requests::{Plot, Standing};
use crate::ecology::soil::Builder;
use crate::land::scar::Scar;

/// An errand as the player is shown it.
pub struct Brief {
    pub title: String,
    pub standing: Standing,
    pub plot: Option<Plot>,
}

impl Game {
    /// The one that the player follows, and then what else is worth doing: one of each sort, as far
    /// as there are any.
    pub fn errands(&self) -> Vec<Errand> {
        const SHOWN: usize = 3;

        let distance = |errand: &Errand| {
            self.plot_of(errand)
                .map(|plot| plot.middle().distance(self.camera.ground()) as u32)
        };
        let mut requests: Vec<_> = self
            .open_requests()
            .map(|(village, request)| Errand::Request {
                village,
                serial: request.serial,
            })
            .collect();
        // The requests of one village stay in their order.
        requests.sort_by_key(|errand| match errand {
            Errand::Request { village, .. } => self.villages()[*village]
                .middle
                .distance(self.camera.ground())
                as u32,
            _ => 0,
        });
        let unhealed =
            (0..self.scars().len()).filter(|scar| self.stage_of(*scar) < Builder::ALL.len());
        let scar = unhealed.map(Errand::Scar).min_by_key(distance);
        let open = self
            .commissions()
            .into_iter()
            .filter(|commission| !self.journal.done.contains_key(commission.id));
        let mut commissions = self
            .commission()
            .into_iter()
            .chain(open)
            .map(|commission| Errand::Commission(commission.id.to_owned()));
        let pursued = self
            .journal
            .pursued
            .clone()
            .filter(|errand| self.plot_of(errand).is_some());
        let firsts = [pursued, commissions.next(), requests.first().cloned(), scar];
        let mut errands = Vec::new();
        for errand in firsts
            .into_iter()
            .flatten()
            .chain(commissions)
            .chain(requests)
        {
            if errands.len() < SHOWN && !errands.contains(&errand) {
                errands.push(errand);
            }
        }
        errands
    }

    pub fn follow_errand(&mut self, errand: Errand) {
        self.journal.pursued = None;
        match errand {
            Errand::Commission(id) => self.journal.followed = Some(id),
            other => self.journal.pursued = Some(other),
        }
    }

    /// Where it is to be done, if it has a place and is still open.
    pub fn plot_of(&self, errand: &Errand) -> Option<Plot> {
        match *errand {
            Errand::Commission(_) => None,
            Errand::Request { village, serial } => Some(self.request(village, serial)?.plot),
            Errand::Scar(number) => self
                .scars()
                .get(number)
                .map(|scar| Plot::new(scar.middle, scar.radius_m)),
        }
    }

    /// Nothing, if there is no such errand.
    pub fn brief(&self, errand: &Errand) -> Option<Brief> {
        let land = self.world.land();
        let (title, standing) = match errand {
            Errand::Commission(id) => {
                let commission = ALL.iter().find(|commission| commission.id == id)?;
                (commission.title.to_owned(), Some(commission.standing(self)))
            }
            &Errand::Request { village, serial } => {
                let title = format!(
                    "{}, for {}",
                    self.request(village, serial)?.title,
                    self.journal
                        .place_name(land.name_of(&self.villages()[village]))
                );
                (
                    title,
                    self.dealings.standings.get(&(village, serial)).cloned(),
                )
            }
            &Errand::Scar(number) => {
                let title = format!("Heal {}", self.name_of_scar(self.scars().get(number)?));
                (title, self.dealings.recoveries.get(number).cloned())
            }
        };
        Some(Brief {
            title,
            standing: standing.unwrap_or_default(),
            plot: self.plot_of(errand),
        })
    }

    /// By what the player calls its village.
    pub fn name_of_scar(&self, scar: &Scar) -> String {
        self.journal
            .in_own_names(&self.world.land().name_of_scar(scar))
    }

    /// Follows an errand, and goes to its place: on a scar, to the ground that most wants planting.
    pub fn go_to_errand(&mut self, errand: Errand) {
        let Some(plot) = self.plot_of(&errand) else {
            return;
        };
        let (wilds, tended) = (self.world.wilds(), self.world.tended());
        let scar = wilds
            .land
            .scar_near(plot.middle())
            .filter(|scar| scar.severity(plot.middle()) > 0.0);
        let neediest =
            scar.and_then(|scar| tended.neediest(wilds, scar, tended.recovery(scar).next()?));
        self.travel_short_of(neediest.unwrap_or(plot.middle()), 0.0);
        self.follow_errand(errand);
    }
}
