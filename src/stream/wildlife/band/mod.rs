//! Animals that keep together: what each does next. `alarm` has how they take to being watched.

mod alarm;

use super::bearing::Mood;
use super::beast::Beast;
use super::sites::{Search, Sites};
use super::station::{Hold, Station};
use crate::curve::{mix, smoothstep};
use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::{Haunt, Hours, Plan};
use crate::land::calendar::Calendar;
use crate::scene::Figure;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;

/// The player, as animals know them.
#[derive(Clone, Copy)]
pub struct Watcher {
    pub at: DVec3,
    /// Their speed against a walk.
    pub haste: f32,
}

/// A call, and where it came from.
pub struct Cry {
    pub kind: Arc<AnimalKind>,
    pub at: DVec3,
}

pub struct Band {
    pub kind: Arc<AnimalKind>,
    /// It shrinks away, and is then gone.
    pub is_leaving: bool,
    home: DVec2,
    /// What they keep near.
    pub middle: DVec2,
    members: Vec<Beast>,
    /// Until the band moves on.
    stay_s: f32,
    is_drinking: bool,
}

/// Whether it is one of an animal's hours.
pub fn is_about(hours: Hours, calendar: &Calendar) -> bool {
    /// Sines of the sun's height.
    const DAWN: f32 = -0.04;
    const BROAD_DAY: f32 = 0.55;

    let sun = calendar.sun().y;
    match hours {
        Hours::Day => sun > DAWN,
        Hours::Twilight => sun < BROAD_DAY,
        Hours::Night => sun < -DAWN,
        Hours::Always => true,
    }
}

/// How far its members spread from the middle of a band.
fn spread_m(kind: &AnimalKind) -> f32 {
    const LEAST_M: f32 = 3.0;
    const LENGTHS_EACH: f32 = 2.2;
    /// Trees are far apart.
    const AMONG_TREES_M: f32 = 12.0;

    match kind.habits.haunt {
        Haunt::Boughs | Haunt::Trunks => AMONG_TREES_M,
        _ => LEAST_M + kind.body.length * LENGTHS_EACH * (kind.habits.group as f32).sqrt(),
    }
}

impl Band {
    /// Of up to `most` animals, unless there is no place for it within `search`.
    pub fn new(
        kind: &Arc<AnimalKind>,
        search: Search,
        most: usize,
        sites: &mut Sites,
    ) -> Option<Self> {
        const SIZES: [f32; 2] = [0.6, 1.4];

        let first = (most > 0).then(|| sites.haunt(kind, search))??;
        let home = first.place();
        let count = (kind.habits.group as f32 * mix(SIZES[0], SIZES[1], search.dice.unit(10)))
            .round() as u64;
        let mut members = vec![Beast::new(kind, first, true, search.dice, sites.around)];
        for dice in (1..count.min(most as u64)).map(|number| search.dice.key(100 + number)) {
            let station = sites.haunt(
                kind,
                Search {
                    middle: home,
                    radius_m: spread_m(kind),
                    dice,
                },
            );
            members.extend(
                station.map(|station| Beast::new(kind, station, false, dice, sites.around)),
            );
        }
        Some(Self {
            kind: kind.clone(),
            is_leaving: false,
            home,
            middle: home,
            members,
            stay_s: search.dice.unit(11) * 40.0,
            is_drinking: false,
        })
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.members.iter().map(|member| &member.figure)
    }

    pub fn appear_at_once(&mut self) {
        self.members.iter_mut().for_each(Beast::appear_at_once);
    }

    pub fn hold_still(&mut self) {
        for Beast { figure, .. } in &mut self.members {
            figure.last_pose = figure.pose;
        }
    }

    pub fn is_gone(&self) -> bool {
        self.is_leaving && self.members.iter().all(Beast::is_gone)
    }

    pub fn step(
        &mut self,
        sites: &mut Sites,
        watcher: Option<Watcher>,
        dice: Dice,
        dt: f32,
        cries: &mut Vec<Cry>,
    ) {
        let dice = dice.key(self.members[0].dice.0);
        let is_noticed = watcher.is_some_and(|watcher| self.mind(watcher, sites, dice, cries));
        // Those that a new fence has shut in would never get out.
        self.is_leaving |= sites.around.is_barred(&self.kind, self.middle);
        self.stay_s -= dt;
        if self.stay_s < 0.0 && !is_noticed {
            self.move_on(sites, dice.key(0));
        }
        for number in 0..self.members.len() {
            if self.members[number].patience_s <= 0.0 && !self.members[number].is_flying() {
                self.choose(number, sites, dice.key(1).key(number as u64));
            }
            let member = &self.members[number];
            let others = self
                .members
                .iter()
                .filter(|other| member.is_on_its_way() && !std::ptr::eq(*other, member));
            let nearness = |other: &DVec3| (other.distance_squared(member.at()) * 100.0) as u64;
            let neighbour = others.map(Beast::at).min_by_key(nearness).map(|at| at.xz());
            self.members[number].step(sites.around, neighbour, self.is_leaving, dt);
        }
        let call = &self.kind.call;
        let calls_now =
            call.notes > 0 && dice.unit(2) < dt * (self.members.len() as f32).sqrt() / call.every;
        if calls_now && is_about(self.kind.habits.hours, &sites.around.calendar) {
            cries.push(self.cry());
        }
    }

    fn cry(&self) -> Cry {
        Cry {
            kind: self.kind.clone(),
            at: self.members[0].at(),
        }
    }

    /// Picks the next place for the whole band, which is sometimes the water's edge.
    fn move_on(&mut self, sites: &mut Sites, dice: Dice) {
        const STAYS_S: [f32; 2] = [25.0, 70.0];
        const THIRST: f32 = 0.35;
        /// They roam over this share of their range.
        const ROAMING: f32 = 0.35;

        let kind = &*self.kind;
        self.stay_s = mix(STAYS_S[0], STAYS_S[1], dice.unit(0));
        let search = Search {
            middle: self.home.midpoint(self.middle),
            radius_m: kind.habits.range * ROAMING,
            dice,
        };
        let is_thirsty =
            kind.habits.haunt == Haunt::Ground && !self.is_drinking && dice.unit(1) < THIRST;
        let water = is_thirsty.then(|| sites.shore(kind, search)).flatten();
        self.is_drinking = water.is_some();
        let next = water.or_else(|| sites.haunt(kind, search));
        match next.filter(|next| kind.can_fly() || sites.is_clear(kind, self.middle, next)) {
            Some(next) if is_about(kind.habits.hours, &sites.around.calendar) => {
                self.middle = next.place()
            }
            _ => self.is_drinking = false,
        }
        // They set off together, but not as one.
        for member in &mut self.members {
            member.patience_s = member.patience_s.min(1.5 * member.dice.unit(9));
        }
    }

    /// Gives one member its next thing to do.
    fn choose(&mut self, number: usize, sites: &mut Sites, dice: Dice) {
        /// How long it keeps to one thing, for a trunk of 1 m.
        const SPELLS_S: [f32; 2] = [3.0, 12.0];
        const REST_S: f32 = 40.0;
        /// The chance that it moves, when it has stayed a while, and that it feeds, when it stays.
        const RESTLESSNESS: f32 = 0.6;
        const HUNGER: f32 = 0.7;
        /// The chance that one that is about at all hours lies down, at the height of the sun.
        const SIESTA: f32 = 0.06;

        let kind = self.kind.clone();
        let calendar = sites.around.calendar;
        let member = &self.members[number];
        let is_astray = member.at().xz().distance(self.middle) as f32 > 1.5 * spread_m(&kind);
        let is_hovering = matches!(member.station(), Station::Air(_));
        let is_drowsy = kind.habits.hours == Hours::Always
            && dice.unit(0) < SIESTA * smoothstep(0.3, 0.8, calendar.sun().y);
        let rests = !is_about(kind.habits.hours, &calendar)
            || (is_drowsy && !is_astray && !self.is_drinking && kind.about.plan == Plan::Quadruped);
        let has_stayed = member.mood != Mood::Idle || member.patience_s < 0.0;
        let moves = !rests
            && (is_astray
                || (is_hovering && kind.habits.haunt == Haunt::Flowers && has_stayed)
                || (has_stayed && dice.unit(1) < RESTLESSNESS));
        let goal = moves
            .then(|| self.next_station(member, is_astray, sites, dice.key(2)))
            .flatten();
        let member = &mut self.members[number];
        member.stop();
        if goal.is_some_and(|goal| send(member, goal, false, sites, dice)) {
            return;
        }
        let can_feed = !matches!(member.station(), Station::Seat(..));
        member.mood = match () {
            () if rests => Mood::Resting,
            () if can_feed && dice.unit(3) < HUNGER => Mood::Feeding,
            () => Mood::Idle,
        };
        let spell_s = mix(SPELLS_S[0], SPELLS_S[1], dice.unit(4)) * kind.body.length.powf(0.25);
        member.patience_s = match () {
            () if rests => REST_S,
            () if is_hovering => spell_s / 4.0,
            () => spell_s,
        };
    }

    fn next_station(
        &self,
        member: &Beast,
        is_astray: bool,
        sites: &mut Sites,
        dice: Dice,
    ) -> Option<Station> {
        /// The chance that one of the trees comes down to feed: a bird, and a quadruped.
        const GROUND_CHANCES: [f32; 2] = [0.35, 0.6];
        /// On the ground it goes this many of its lengths at a time.
        const STROLL: f32 = 5.0;
        const INCH_UP_M: f32 = 0.6;

        let kind = &*self.kind;
        let search = Search {
            middle: self.middle,
            radius_m: spread_m(kind),
            dice,
        };
        let stroll = Search {
            middle: member.at().xz(),
            radius_m: kind.body.length * STROLL + 0.5,
            dice,
        };
        let comes_down = dice.unit(20)
            < GROUND_CHANCES[usize::from(kind.about.plan == Plan::Quadruped)]
            && kind.habits.hours != Hours::Night;
        match (kind.habits.haunt, member.station()) {
            _ if self.is_drinking => sites.shore(kind, search),
            (Haunt::Trunks, Station::Trunk(hold))
                if kind.can_fly()
                    && !is_astray
                    && hold.height_m + INCH_UP_M < hold.top_m()
                    && dice.unit(21) < 0.75 =>
            {
                Some(Station::Trunk(Hold {
                    height_m: hold.height_m + INCH_UP_M,
                    ..hold.clone()
                }))
            }
            (Haunt::Trunks, _) if kind.can_fly() => sites.haunt(kind, search),
            (Haunt::Boughs | Haunt::Trunks, Station::Ground(..)) if comes_down && !is_astray => {
                sites.ground(kind, stroll)
            }
            (Haunt::Boughs | Haunt::Trunks, _) if comes_down => sites.ground(kind, search),
            (Haunt::Ground, _) if !is_astray => sites.ground(kind, stroll),
            _ => sites.haunt(kind, search),
        }
    }
}

/// By wing if it is far or the way is barred, and else on foot. Returns whether it can go.
fn send(member: &mut Beast, goal: Station, is_fleeing: bool, sites: &Sites, dice: Dice) -> bool {
    /// A bird walks or swims up to so many seconds' way.
    const LONGEST_WALK_S: f32 = 25.0;

    let kind = member.figure.kind.clone();
    let from = member.at().xz();
    let is_near = !is_fleeing
        && (from.distance(goal.place()) as f32) < kind.gaits.slow_speed * LONGEST_WALK_S;
    let needs_no_wings = match (member.station(), &goal) {
        (Station::Trunk(here), Station::Trunk(there)) => Arc::ptr_eq(&here.line, &there.line),
        (Station::Ground(..), Station::Ground(..)) | (Station::Water(_), Station::Water(_)) => {
            is_near && sites.is_clear(&kind, from, &goal)
        }
        _ => false,
    };
    if kind.can_fly() && (member.is_flying() || !needs_no_wings || kind.about.plan == Plan::Insect)
    {
        member.fly_to(goal, is_fleeing, dice, sites.around);
    } else if needs_no_wings
        || (!matches!(goal, Station::Air(_) | Station::Seat(..))
            && sites.is_clear(&kind, from, &goal))
    {
        member.go_to(goal, is_fleeing);
    } else {
        return false;
    }
    true
}
