//! How a band takes to being watched: it stares, and then it flees.

use super::{Band, Cry, Watcher, send, spread_m};
use crate::curve::mix;
use crate::dice::Dice;
use crate::fauna::animal::{Haunt, Plan};
use crate::stream::wildlife::bearing::Mood;
use crate::stream::wildlife::beast::Beast;
use crate::stream::wildlife::sites::{Search, Sites};
use crate::stream::wildlife::station::{Hold, Station};
use glam::{DVec2, Vec3Swizzles};

impl Band {
    /// They look up at a watcher, and flee from one who comes too near. Returns whether they have
    /// noticed.
    pub(super) fn mind(
        &mut self,
        watcher: Watcher,
        sites: &mut Sites,
        dice: Dice,
        cries: &mut Vec<Cry>,
    ) -> bool {
        /// Against their shyness: of one who stands still, and of one who runs.
        const STILL: f32 = 0.25;
        const RUNNING: f32 = 1.6;
        /// They notice from so many times as far as they flee.
        const NOTICE: f32 = 1.5;
        const STARE_S: f32 = 1.5;

        let flight_m = self.kind.habits.shyness * mix(STILL, 1.0, watcher.haste).min(RUNNING);
        let calm = self
            .members
            .iter()
            .filter(|member| member.mood != Mood::Fleeing);
        let nearest_m = calm
            .map(|member| member.at().distance(watcher.at) as f32)
            .fold(f32::MAX, f32::min);
        if nearest_m < flight_m
            && self.flee(watcher.at.xz(), sites, dice.key(3))
            && self.kind.call.notes > 0
            && dice.unit(4) < 0.5
        {
            cries.push(self.cry());
        }
        let is_noticed = nearest_m < flight_m * NOTICE;
        let stares =
            |member: &&mut Beast| is_noticed && member.mood != Mood::Fleeing && !member.is_flying();
        // One who keeps still is soon forgotten.
        for member in self
            .members
            .iter_mut()
            .filter(stares)
            .filter(|_| watcher.haste > 0.0)
        {
            member.stop();
            member.mood = Mood::Alert(member.angle_to(watcher.at));
            member.patience_s = STARE_S * (1.0 + member.dice.unit(8));
        }
        is_noticed
    }

    /// Returns whether any has found a way.
    fn flee(&mut self, from: DVec2, sites: &mut Sites, dice: Dice) -> bool {
        /// They go so many times their shyness, or less where the way is barred.
        const DISTANCES: [f32; 2] = [0.8, 2.2];
        const WIDEST_VEER: f32 = 1.2;
        const CALM_S: f32 = 30.0;

        let kind = self.kind.clone();
        let leader = self.members[0].at().xz();
        let away =
            DVec2::from_angle((leader - from).to_angle() + f64::from(WIDEST_VEER * dice.signed(0)));
        let middle = leader
            + away * f64::from(kind.habits.shyness * mix(DISTANCES[0], DISTANCES[1], dice.unit(1)));
        let mut has_fled = false;
        for member in self
            .members
            .iter_mut()
            .filter(|member| member.mood != Mood::Fleeing)
        {
            let search = Search {
                middle,
                radius_m: spread_m(&kind).max(kind.habits.shyness / 3.0),
                dice: dice.key(member.dice.0),
            };
            let refuge = match (kind.about.plan, member.station()) {
                (Plan::Frog, _) => sites
                    .water(&kind, search)
                    .or_else(|| sites.ground(&kind, search)),
                (Plan::Quadruped, Station::Trunk(hold)) => Some(Station::Trunk(Hold {
                    height_m: hold.top_m().min(hold.height_m + kind.habits.shyness),
                    ..hold.clone()
                })),
                (Plan::Quadruped, _) if kind.habits.haunt != Haunt::Ground => sites.haunt(
                    &kind,
                    Search {
                        middle: member.at().xz(),
                        ..search
                    },
                ),
                _ => sites.haunt(&kind, search),
            };
            has_fled |= refuge.is_some_and(|refuge| send(member, refuge, true, sites, search.dice));
        }
        if has_fled {
            (self.stay_s, self.is_drinking) = (CALM_S, false);
            if !sites.around.is_barred(&kind, middle) {
                self.middle = middle;
            }
        }
        has_fled
    }
}
