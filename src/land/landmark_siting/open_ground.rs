//! The kinds that stand away from streams and the sea.

use super::surveyor::{Sited, Surveyor, compass, off};
use crate::curve::between;
use crate::dice::Dice;
use crate::land::kind::LandKind;
use crate::land::landmarks::earthworks::OASIS_POOL_M;
use crate::land::landmarks::plans::OLD_MOUND;
use crate::land::landmarks::{GARDEN_HALF_M, Landmark, LandmarkKind};
use crate::land::site::Site;
use glam::{DVec2, Vec2};

/// A dry place of gentle slope.
struct OpenGround {
    site: Site,
    downhill: Vec2,
    /// From its lowest ground to its highest.
    relief_m: f32,
}

/// Somewhere toward the south, so that what faces that way is in the sun.
fn sunny_side(dice: Dice) -> Vec2 {
    Vec2::new(-1.0, 1.5 * dice.signed(3)).normalize()
}

impl Surveyor<'_> {
    /// On the broad top of a hill that commands the country.
    pub(super) fn tor(&self, near: DVec2, dice: Dice) -> Option<Sited> {
        const CLIMB_STEPS: usize = 5;
        const STEP_M: f32 = 60.0;
        const COUNTRY_M: f32 = 900.0;
        const PROMINENCE_M: [f32; 2] = [18.0, 120.0];
        const TOP_M: f32 = 45.0;
        const TOP_RELIEF_M: f32 = 9.0;
        const LEAST_C: f32 = -1.0;
        const HEIGHT_M: [f32; 2] = [13.0, 20.0];

        let height = &self.land.atlas.height;
        if height.linear(near) < PROMINENCE_M[0] || self.prominence_m(near, COUNTRY_M) < 0.0 {
            return None;
        }
        let uphill = |at: DVec2, _| off(at, height.gradient(at).normalize_or_zero() * STEP_M);
        let top = (0..CLIMB_STEPS).fold(near, uphill);
        let prominence_m = self.prominence_m(top, COUNTRY_M);
        let level_m = self.land.smooth_spot(top).ground;
        if prominence_m < PROMINENCE_M[0] || self.land.climate.temperature(top.x, level_m) < LEAST_C
        {
            return None;
        }
        let [lowest, highest] = self.dry_ring(top, TOP_M)?;
        let is_a_top = level_m - lowest < TOP_RELIEF_M && highest - level_m < TOP_RELIEF_M / 4.0;
        let landmark = is_a_top.then(|| Landmark {
            facing: sunny_side(dice),
            size_m: between(HEIGHT_M, dice.unit(1)),
            ..Landmark::new(LandmarkKind::Tor, top, level_m)
        })?;
        self.sited(
            landmark,
            Vec2::X * TOP_M,
            2.0 * (prominence_m / PROMINENCE_M[1]).min(1.0),
        )
    }

    /// One of the kinds that need only gentle, dry ground, if it suits the place.
    pub(super) fn on_open_ground(&self, at: DVec2, dice: Dice) -> Option<Sited> {
        const KINDS: [LandmarkKind; 6] = [
            LandmarkKind::HotSpring,
            LandmarkKind::Oasis,
            LandmarkKind::CraterLake,
            LandmarkKind::StandingStones,
            LandmarkKind::AncientTree,
            LandmarkKind::RuinedGarden,
        ];
        const LOWEST_M: f32 = 8.0;
        const STEEPEST_SLOPE: f32 = 0.2;
        const ROOM_M: [f32; 2] = [45.0, 100.0];

        let atlas = &self.land.atlas;
        let gradient = atlas.height.gradient(at);
        if atlas.height.linear(at) < LOWEST_M || gradient.length() > STEEPEST_SLOPE {
            return None;
        }
        let [lowest, highest] = self.dry_ring(at, ROOM_M[0])?;
        self.dry_ring(at, ROOM_M[1])?;
        let site = self
            .land
            .site_with(at, &self.land.smooth_spot(at), gradient.length());
        let ground = OpenGround {
            site,
            downhill: -gradient.normalize_or(Vec2::X),
            relief_m: highest - lowest,
        };
        let kind = KINDS[dice.key(2).0 as usize % KINDS.len()];
        let landmark = Landmark {
            facing: sunny_side(dice),
            ..Landmark::new(kind, at, site.height_m)
        };
        match kind {
            LandmarkKind::HotSpring => self.hot_spring(landmark, &ground),
            LandmarkKind::Oasis => self.oasis(landmark, &ground),
            LandmarkKind::CraterLake => self.maar(landmark, &ground),
            _ => self.work_of_people(landmark, &ground),
        }
    }

    /// Hot water rises along faults, at the foot of high ground.
    fn hot_spring(&self, landmark: Landmark, ground: &OpenGround) -> Option<Sited> {
        const SLOPE: std::ops::Range<f32> = 0.07..0.2;
        const MOST_C: f32 = 22.0;
        const BEHIND_M: f32 = 1500.0;
        const HIGH_GROUND_M: f32 = 300.0;
        /// Of the way to the middle of the old mound.
        const BROW: f32 = 0.93;

        let behind = off(landmark.middle, -ground.downhill * BEHIND_M);
        let rise_m = self.land.atlas.height.linear(behind) - ground.site.height_m;
        let suits =
            SLOPE.contains(&ground.site.slope) && (0.0..MOST_C).contains(&ground.site.temperature);
        let landmark = suits.then_some(Landmark {
            facing: ground.downhill,
            ..landmark
        })?;
        self.sited(
            landmark,
            OLD_MOUND * BROW,
            (rise_m / HIGH_GROUND_M).min(2.0),
        )
    }

    fn oasis(&self, landmark: Landmark, ground: &OpenGround) -> Option<Sited> {
        const MOST_MOISTURE: f32 = 0.5;
        const LEAST_C: f32 = 16.0;
        const MOST_RELIEF_M: f32 = 5.0;
        const WATER_UNDER_M: f32 = 4.0;
        const PALMS_M: f32 = 14.0;
        const SEEN_FROM_POOLS: f32 = 1.55;

        let dryness = 1.0 - ground.site.moisture() / MOST_MOISTURE;
        let suits =
            dryness > 0.0 && ground.site.temperature > LEAST_C && ground.relief_m < MOST_RELIEF_M;
        let landmark = suits.then_some(Landmark {
            level_m: landmark.level_m - WATER_UNDER_M,
            size_m: PALMS_M,
            ..landmark
        })?;
        self.sited(
            landmark,
            Vec2::X * OASIS_POOL_M * SEEN_FROM_POOLS,
            3.0 * dryness,
        )
    }

    /// A crater that one blast has left in a plain.
    fn maar(&self, landmark: Landmark, ground: &OpenGround) -> Option<Sited> {
        const RADIUS_M: [f32; 2] = [135.0, 190.0];
        /// In radii.
        const ROOM: [f32; 3] = [1.0, 1.4, 1.8];
        const MOST_RELIEF_M: f32 = 40.0;
        const LEAST_C: f32 = 2.0;

        let size_m = between(RADIUS_M, landmark.dice().unit(1));
        let mut relief_m = 0.0;
        for radii in ROOM {
            let [lowest, highest] = self.dry_ring(landmark.middle, size_m * radii)?;
            relief_m = highest - lowest;
        }
        let suits = relief_m < MOST_RELIEF_M && ground.site.temperature > LEAST_C;
        let landmark = suits.then_some(Landmark { size_m, ..landmark })?;
        let way_out = [self.overlook_m(&landmark, size_m)?, size_m * ROOM[2]]
            .map(|out_m| landmark.place(Vec2::X * out_m));
        self.with_way_out(landmark, way_out.into(), 1.0 - relief_m / MOST_RELIEF_M)
    }

    /// How far from the middle of a crater the nearer half of its lake comes into sight, going down
    /// from its rim the way that it faces.
    fn overlook_m(&self, crater: &Landmark, rim_m: f32) -> Option<f32> {
        const STEP_M: f32 = 2.0;
        /// The eye is this far over the grass.
        const EYE_M: f32 = 1.1;
        const AHEAD_M: [f32; 6] = [3.0, 6.0, 12.0, 24.0, 48.0, 96.0];
        /// In distances of the rim from the middle.
        const SEEN: f32 = 0.15;

        let over_lake_m = |out_m: f32| {
            let at = crater.place(Vec2::X * out_m);
            crater.reshape(at, self.land.smooth_spot(at)).ground - crater.level_m
        };
        let sees_in = |&out_m: &f32| {
            let fall = (over_lake_m(out_m) + EYE_M) / (out_m - SEEN * rim_m);
            let is_under = |ahead_m: f32| {
                over_lake_m(out_m - ahead_m) < over_lake_m(out_m) + EYE_M - fall * ahead_m
            };
            AHEAD_M
                .into_iter()
                .filter(|ahead_m| *ahead_m < out_m / 2.0)
                .all(is_under)
        };
        let mut steps =
            (0..(rim_m / STEP_M / 3.0) as u16).map(|step| rim_m - STEP_M * f32::from(step));
        steps.find(sees_in)
    }

    /// Stones, a tree that has been spared, or a garden. Each stands on a rise, to be seen.
    fn work_of_people(&self, landmark: Landmark, ground: &OpenGround) -> Option<Sited> {
        const MOST_RELIEF_M: f32 = 7.0;
        const RISE_RADIUS_M: f32 = 400.0;
        const GOOD_RISE_M: f32 = 10.0;
        /// Merit falls by 1 at this distance from the climate that people like best.
        const MILD_C: f32 = 11.0;
        const MILDNESS_C: f32 = 14.0;

        let Site { temperature, .. } = ground.site;
        let moisture = ground.site.moisture();
        let (suits, size_m, seen_from) = match landmark.kind {
            LandmarkKind::StandingStones => (
                temperature > 1.0 && moisture > 0.8,
                5.0,
                Vec2::new(26.0, 1.0),
            ),
            LandmarkKind::AncientTree => {
                (temperature > 6.5 && moisture > 1.1, 36.0, Vec2::X * 56.0)
            }
            _ => (
                temperature > 6.0 && moisture > 0.9,
                10.0,
                Vec2::new(GARDEN_HALF_M.x + 7.5, -0.5),
            ),
        };
        let rise = self.prominence_m(landmark.middle, RISE_RADIUS_M) / GOOD_RISE_M;
        let landmark = (suits && ground.relief_m < MOST_RELIEF_M)
            .then_some(Landmark { size_m, ..landmark })?;
        self.sited(
            landmark,
            seen_from,
            rise.min(1.0) - (temperature - MILD_C).abs() / MILDNESS_C,
        )
    }

    /// The lake in a volcano's own crater, seen from the rim.
    pub(super) fn summit_crater(&self) -> Option<Sited> {
        const SEARCH_M: f32 = 600.0;
        const RIM_M: std::ops::Range<u16> = 480..900;
        const RIM_STEP_M: usize = 10;

        let atlas = &self.land.atlas;
        let top = (atlas.kind == LandKind::Volcano).then(|| atlas.height.highest())?;
        let around = compass(24).map(|way| off(top, way * SEARCH_M));
        let depth = |at: &DVec2| self.land.smooth_spot(*at).depth;
        let middle = around.max_by(|one, other| depth(one).total_cmp(&depth(other)))?;
        let water = Some(self.land.smooth_spot(middle)).filter(|spot| spot.depth > 0.0)?;
        compass(12).find_map(|facing| {
            let ground_m = |metres: &f32| self.land.height(off(middle, facing * *metres));
            let rim_m = (RIM_M.step_by(RIM_STEP_M).map(f32::from))
                .max_by(|one, other| ground_m(one).total_cmp(&ground_m(other)))?;
            let landmark = Landmark {
                facing,
                ..Landmark::new(LandmarkKind::CraterLake, middle, water.surface())
            };
            self.sited(landmark, Vec2::X * self.overlook_m(&landmark, rim_m)?, 0.0)
        })
    }
}
