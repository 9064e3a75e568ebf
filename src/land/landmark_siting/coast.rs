//! Where the sea leaves stacks and arches.

use super::surveyor::{Sited, Surveyor, compass, off};
use crate::curve::between;
use crate::dice::Dice;
use crate::land::landmarks::{Landmark, LandmarkKind};
use glam::{DVec2, Vec2};

impl Surveyor<'_> {
    /// Stacks or an arch, off a cliff that faces the open sea.
    pub(super) fn on_coast(&self, near: DVec2, dice: Dice) -> Option<Sited> {
        const SEARCH_M: f32 = 330.0;
        const BISECTIONS: u32 = 8;
        const OFFSHORE_M: f32 = 85.0;
        const OPEN_SEA_M: [f32; 3] = [OFFSHORE_M, 400.0, 1500.0];
        const BEHIND_M: [f32; 3] = [40.0, 80.0, 130.0];
        const CLIFF_M: [f32; 2] = [9.0, 35.0];
        const HEIGHT_M: [f32; 2] = [27.0, 46.0];
        const BEACH_DEPTH_M: f32 = -0.45;

        let (land, height) = (self.land, &self.land.atlas.height);
        if land.atlas.coast.linear(near) < 0.5 {
            return None;
        }
        let ways = compass(8).filter(|&way| height.linear(off(near, -way * SEARCH_M)) > 0.0);
        let depth_off = |way: &Vec2| -height.linear(off(near, *way * SEARCH_M));
        let facing = ways.max_by(|one, other| depth_off(one).total_cmp(&depth_off(other)))?;
        let [mut dry, mut wet] = [-SEARCH_M, SEARCH_M].map(|out_m| off(near, facing * out_m));
        if height.linear(wet) > 0.0 {
            return None;
        }
        for _ in 0..BISECTIONS {
            let between = dry.midpoint(wet);
            let is_wet = land.smooth_spot(between).depth > BEACH_DEPTH_M;
            *(if is_wet { &mut wet } else { &mut dry }) = between;
        }
        let out = |metres: f32| land.smooth_spot(off(dry, facing * metres));
        let cliff_m = BEHIND_M
            .map(|metres| out(-metres).ground)
            .into_iter()
            .fold(0.0, f32::max);
        let is_sea = |metres| out(metres).ground < -0.3;
        if cliff_m < CLIFF_M[0] || out(0.0).river.is_some() || !OPEN_SEA_M.into_iter().all(is_sea) {
            return None;
        }
        let kind = [LandmarkKind::SeaStacks, LandmarkKind::SeaArch][dice.key(0).0 as usize % 2];
        let landmark = Landmark {
            facing,
            size_m: between(HEIGHT_M, dice.unit(1)),
            ..Landmark::new(kind, off(dry, facing * OFFSHORE_M), 0.0)
        };
        let merit = (cliff_m / CLIFF_M[1]).min(1.0);
        let from_the_brow = self
            .brow_before(&landmark, OFFSHORE_M)
            .and_then(|brow| self.sited(landmark, brow, 1.0 + merit));
        from_the_brow.or_else(|| self.sited(landmark, Vec2::NEG_X * OFFSHORE_M, merit))
    }

    /// A place on top of the cliff, to one side, from which the foot of a sea rock can be seen.
    fn brow_before(&self, landmark: &Landmark, shore_m: f32) -> Option<Vec2> {
        const ASIDE: f32 = 0.3;
        const STEP_M: f32 = 2.5;
        const STEPS: u16 = 30;
        const LEAST_HEIGHT_M: f32 = 8.0;
        const LEVEL_RISE_M: f32 = 0.9;
        const EYE_M: f32 = 1.5;

        let way = Vec2::new(-1.0, ASIDE * landmark.dice().signed(4).signum()).normalize();
        let out_m = |step: u16| shore_m + STEP_M * f32::from(step);
        let ground: Vec<_> = (0..=STEPS)
            .map(|step| {
                self.land
                    .smooth_spot(landmark.place(way * out_m(step)))
                    .ground
            })
            .collect();
        let is_a_brow = |&step: &u16| {
            let [before_m, here_m] = [step - 1, step].map(|step| ground[usize::from(step)]);
            let is_under_sight = |nearer: u16| {
                ground[usize::from(nearer)] < (here_m + EYE_M) * out_m(nearer) / out_m(step)
            };
            here_m > LEAST_HEIGHT_M
                && here_m - before_m < LEVEL_RISE_M
                && (0..step).all(is_under_sight)
        };
        (1..STEPS).find(is_a_brow).map(|step| way * out_m(step))
    }
}
