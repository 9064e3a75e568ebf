//! Fence: rings the ground round the player against browsers, or takes such a ring down.

use super::Offer;
use crate::game::Game;
use crate::land::WORLD_M;
use crate::land::fence::Fence;

impl Game {
    pub(super) fn offer_to_fence(&self) -> Result<Offer, String> {
        /// The cursor is on a fence within this distance of its rails, and in reach within that.
        const ON_IT_M: f64 = 1.5;
        const REACH_M: f64 = 8.0;
        const BESIDE_IT_M: f64 = 3.0;

        let here = self.camera.ground();
        let aimed = self.aim.ground.filter(|(_, distance)| *distance < REACH_M);
        let ahead = here + self.camera.heading() * BESIDE_IT_M / 2.0;
        let radius_m = self.journal.hands.ring.radius_m();
        let is_the_same =
            |fence: &Fence| fence.radius_m == radius_m && fence.middle.distance(here) < BESIDE_IT_M;
        let is_meant = |fence: &&Fence| {
            aimed.is_some_and(|(at, _)| fence.distance(at) < ON_IT_M)
                || fence.distance(ahead) < ON_IT_M
                || is_the_same(fence)
        };
        if let Some(fence) = self.world.tended().fences.iter().find(is_meant) {
            return Ok(Offer::Unfence(*fence));
        }
        let spot = self.world.land().spot(here);
        let is_in_the_world = here.min_element() >= 0.0 && here.max_element() <= WORLD_M;
        if spot.depth > 0.0
            || !is_in_the_world
            || self.camera.at.y - f64::from(spot.floor()) > REACH_M
        {
            return Err("Stand on the ground that is to be fenced".to_owned());
        }
        let fence = Fence {
            middle: here,
            radius_m,
            gate: self.camera.yaw,
        };
        if self
            .world
            .land()
            .village_near(here, fence.radius_m)
            .is_some_and(|_| {
                fence
                    .spans()
                    .any(|span| self.world.land().settlement(span.ends[0]).trodden > 0.0)
            })
        {
            return Err("That would bar a village path".to_owned());
        }
        Ok(Offer::Fence(fence))
    }

    pub(super) fn fence(&mut self, fence: Fence) -> Result<String, String> {
        let touched = self
            .world
            .put_up_fence(fence)
            .map_err(|error| crate::words::capitalised(&error.to_string()))?;
        self.invalidate(&touched);
        self.follow();
        Ok("Fenced. Nothing will browse here, and the gate is ahead of you.".to_owned())
    }

    pub(super) fn unfence(&mut self, fence: &Fence) {
        let touched = self.world.take_down_fence(fence);
        self.invalidate(&touched);
        self.follow();
    }
}
