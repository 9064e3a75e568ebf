//! Finds stations that suit an animal, by probing round a place at random.

use super::perches::PerchCache;
use super::station::{Hold, Station};
use super::surroundings::{Drawn, Surroundings};
use crate::botany::mesh::Perches;
use crate::botany::storey::Storey;
use crate::curve::mix;
use crate::dice::Dice;
use crate::fauna::AnimalKind;
use crate::fauna::animal::{Haunt, Plan};
use crate::fauna::needs::Provender;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use std::f32::consts::{FRAC_PI_2, TAU};

const PROBES: u64 = 6;

pub struct Sites<'a> {
    pub around: &'a Surroundings<'a>,
    pub perches: &'a mut PerchCache,
}

/// Where to look, and by what dice.
#[derive(Clone, Copy)]
pub struct Search {
    pub middle: DVec2,
    pub radius_m: f32,
    pub dice: Dice,
}

impl Search {
    fn probes(self) -> impl Iterator<Item = (DVec2, Dice)> {
        (0..PROBES).map(move |number| {
            let dice = self.dice.key(number);
            let way = DVec2::from_angle(f64::from(dice.unit(0) * TAU));
            (
                self.middle + way * f64::from(self.radius_m * dice.unit(1).sqrt()),
                dice,
            )
        })
    }
}

/// The deepest water that it walks in.
pub fn wading_m(kind: &AnimalKind) -> f32 {
    const SHARE_OF_LEG: f32 = 0.6;

    kind.legs.length * kind.body.length * SHARE_OF_LEG
}

impl Sites<'_> {
    /// One in its own haunt.
    pub fn haunt(&mut self, kind: &AnimalKind, search: Search) -> Option<Station> {
        match (kind.habits.haunt, kind.about.plan) {
            (Haunt::Water, Plan::Insect) => self.over_water(search),
            (Haunt::Water, _) | (_, Plan::Fish) => self.water(kind, search),
            (Haunt::Shore, _) => self.shore(kind, search),
            (Haunt::Boughs, _) if kind.can_fly() => self.bough(search),
            (Haunt::Trunks | Haunt::Boughs, _) => self.trunk(search),
            (Haunt::Flowers, _) if kind.can_fly() => {
                self.flower(kind, search).or_else(|| self.air(search))
            }
            (Haunt::Ground | Haunt::Flowers, _) => self.ground(kind, search),
        }
    }

    pub fn ground(&self, kind: &AnimalKind, search: Search) -> Option<Station> {
        let is_taken = |at: DVec2| {
            let obstacle = self.around.obstacle(at);
            obstacle.is_some_and(|(middle, radius)| {
                middle.distance(at) < f64::from(radius + kind.body.length / 2.0)
            })
        };
        let is_dry = |at: &DVec2| {
            self.around.footing(*at).depth < 0.0 && self.is_passable(kind, *at) && !is_taken(*at)
        };
        search
            .probes()
            .map(|(at, _)| at)
            .find(is_dry)
            .map(|at| Station::Ground(at, None))
    }

    /// Whether it can walk at a place.
    fn is_passable(&self, kind: &AnimalKind, at: DVec2) -> bool {
        /// Rise over run: for most animals, and for one that needs crags.
        const STEEPEST: [f32; 2] = [0.65, 1.1];
        /// Animals keep out of the houses and gardens of a village.
        const SETTLED: f32 = 0.6;

        let footing = self.around.footing(at);
        let rise = |step: DVec2| self.around.footing(at + step).ground() - footing.ground();
        !footing.is_sea()
            && !self.around.is_barred(kind, at)
            && (footing.depth < wading_m(kind) || kind.about.plan == Plan::Frog)
            && rise(DVec2::X).hypot(rise(DVec2::Y)) < STEEPEST[usize::from(kind.needs.crags > 0.0)]
            && self.around.land.settlement(at).clearing < SETTLED
    }

    /// Whether it can walk or swim straight from one place to another.
    pub fn is_clear(&self, kind: &AnimalKind, from: DVec2, to: &Station) -> bool {
        const STEP_M: f64 = 3.0;
        const MOST_STEPS: f64 = 12.0;

        let steps = (from.distance(to.place()) / STEP_M)
            .ceil()
            .clamp(2.0, MOST_STEPS);
        let mut between =
            (1..steps as u32).map(|step| from.lerp(to.place(), f64::from(step) / steps));
        between.all(|at| match to {
            Station::Water(_) if kind.about.plan != Plan::Frog => {
                self.around.footing(at).depth > swimming_m(kind)
            }
            _ => self.is_passable(kind, at),
        })
    }

    pub fn water(&self, kind: &AnimalKind, search: Search) -> Option<Station> {
        let is_deep = |at: &DVec2| self.around.footing(*at).depth > swimming_m(kind) * 1.3;
        search
            .probes()
            .map(|(at, _)| at)
            .find(is_deep)
            .map(Station::Water)
    }

    /// Where the water is as deep as it likes to stand in, between a wet probe and a dry one.
    pub fn shore(&self, kind: &AnimalKind, search: Search) -> Option<Station> {
        const BISECTIONS: usize = 9;
        /// A wader stands in this share of the deepest that it can, and others this far above it.
        const WADER_SHARE: f32 = 0.4;
        const BANK_M: f32 = -0.03;

        let wanted = match kind.about.plan {
            Plan::Bird => wading_m(kind) * WADER_SHARE,
            _ => BANK_M,
        };
        let is_wet = |at: &DVec2| self.around.footing(*at).depth > wanted;
        let mut wet = search.probes().map(|(at, _)| at).find(is_wet)?;
        let mut dry = search.probes().map(|(at, _)| at).find(|at| !is_wet(at))?;
        for _ in 0..BISECTIONS {
            let middle = wet.midpoint(dry);
            *if is_wet(&middle) { &mut wet } else { &mut dry } = middle;
        }
        let deepening = |step: DVec2| {
            self.around.footing(dry + step).depth - self.around.footing(dry - step).depth
        };
        let toward_water = deepening(DVec2::Y).atan2(deepening(DVec2::X));
        (!self.around.is_barred(kind, dry)).then_some(Station::Ground(dry, Some(toward_water)))
    }

    fn over_water(&self, search: Search) -> Option<Station> {
        /// It also hawks over banks that are this low.
        const BANK_M: f32 = -0.4;

        let (at, dice) = search
            .probes()
            .find(|(at, _)| self.around.footing(*at).depth > BANK_M)?;
        Some(self.aloft(at, dice))
    }

    fn air(&self, search: Search) -> Option<Station> {
        search
            .probes()
            .next()
            .map(|(at, dice)| self.aloft(at, dice))
    }

    fn aloft(&self, at: DVec2, dice: Dice) -> Station {
        const HEIGHTS_M: [f32; 2] = [0.5, 1.8];

        let height = self.around.footing(at).surface.max(0.0)
            + mix(HEIGHTS_M[0], HEIGHTS_M[1], dice.unit(2));
        Station::Air(DVec3::new(at.x, height.into(), at.y))
    }

    /// On a flower of a herb. One whose wings whirr hovers there.
    fn flower(&mut self, kind: &AnimalKind, search: Search) -> Option<Station> {
        const PLANTS_TRIED: usize = 48;
        const TALLEST_M: f32 = 2.0;
        const IN_FLOWER: f32 = 0.3;
        const WHIRR_BEATS: f32 = 14.0;

        let around = self.around;
        let mean_c = around.land.climate.temperature(search.middle.x, 0.0);
        let is_in_flower = |herb: &Drawn| {
            let kind = &herb.shape.kind;
            herb.height_m < TALLEST_M
                && Provender::is_showy(kind)
                && herb.is_steady()
                && kind
                    .phenology_at(around.calendar.month(), mean_c, herb.instance.y)
                    .flowers
                    > IN_FLOWER
        };
        let (at, dice) = search.probes().next()?;
        // Sown herbs are in the understorey.
        let herb = [Storey::Under, Storey::Ground]
            .into_iter()
            .find_map(|storey| {
                let all = around.instances(storey, at);
                let (before, after) = all.split_at((dice.unit(2) * all.len() as f32) as usize);
                let near = after
                    .iter()
                    .chain(before)
                    .filter(|herb| herb.at().distance(search.middle) < f64::from(search.radius_m));
                near.take(PLANTS_TRIED)
                    .filter_map(|herb| around.standing(herb))
                    .find(is_in_flower)
            })?;
        let flowers = &self.perches.of(herb.shape, herb.variant())?.flowers;
        let top = herb.place(*flowers.get((dice.unit(4) * flowers.len() as f32) as usize)?);
        Some(match kind.gaits.wingbeats > WHIRR_BEATS {
            true => Station::Air(top + DVec3::Y * f64::from(kind.body.length)),
            false => Station::Seat(top, dice.unit(3) * TAU),
        })
    }

    fn bough(&mut self, search: Search) -> Option<Station> {
        self.on_tree(search, |perches, place, dice| {
            // The lower boughs are liked best, and they are the ones that can be seen.
            let (top, way) = *perches
                .boughs
                .get((dice.unit(3).powi(2) * perches.boughs.len() as f32) as usize)?;
            let across = (place(top + way) - place(top)).xz().to_angle() as f32
                + FRAC_PI_2.copysign(dice.signed(4));
            Some(Station::Seat(place(top), across))
        })
    }

    fn trunk(&mut self, search: Search) -> Option<Station> {
        const HEIGHTS_M: [f32; 2] = [1.4, 5.0];

        self.on_tree(search, |perches, place, dice| {
            let girth = |(middle, radius): (Vec3, f32)| {
                place(middle + Vec3::X * radius).distance(place(middle)) as f32
            };
            let line: std::sync::Arc<[_]> = perches
                .trunk
                .iter()
                .map(|&section| (place(section.0), girth(section)))
                .collect();
            let hold = Hold {
                line,
                height_m: mix(HEIGHTS_M[0], HEIGHTS_M[1], dice.unit(3)),
                side: dice.unit(4) * TAU,
            };
            (hold.line.len() > 1 && hold.top_m() > hold.height_m).then_some(Station::Trunk(hold))
        })
    }

    /// `pick` gets a tree's perches, and what puts a point of its model in the world.
    fn on_tree(
        &mut self,
        search: Search,
        pick: impl Fn(&Perches, &dyn Fn(Vec3) -> DVec3, Dice) -> Option<Station>,
    ) -> Option<Station> {
        /// Lower trees sway too much, and are all leaves.
        const LEAST_HEIGHT_M: f32 = 7.0;

        let around = self.around;

        search.probes().find_map(|(at, dice)| {
            let plants = [Storey::Canopy, Storey::Under]
                .into_iter()
                .flat_map(|storey| around.instances(storey, at));
            let trees = plants.filter_map(|plant| around.standing(plant));
            let tree = trees
                .filter(|tree| tree.height_m > LEAST_HEIGHT_M && tree.is_steady())
                .min_by_key(|tree| (tree.instance.at().distance(at) * 10.0) as u32)?;
            pick(
                self.perches.of(tree.shape, tree.variant())?,
                &|point| tree.place(point),
                dice,
            )
        })
    }
}

/// The least water that it swims in.
fn swimming_m(kind: &AnimalKind) -> f32 {
    const LEAST_M: f32 = 0.08;

    LEAST_M
        + kind.body.length
            * kind.body.depth
            * if kind.about.plan == Plan::Fish {
                1.8
            } else {
                0.5
            }
}
