//! The player among animals: how they mind the player, and what the player hears of them.

use super::Game;
use super::news::{Heard, News};
use super::walking::WALK_M_S;
use crate::fauna::AnimalKind;
use crate::stream::wildlife::Watcher;
use glam::{DVec3, Vec3Swizzles};
use std::sync::Arc;

impl Game {
    /// In place of the built-in ones.
    pub fn set_animals(&mut self, kinds: &[Arc<AnimalKind>]) {
        self.world.set_animals(kinds);
        self.stream.wildlife = Default::default();
    }

    /// Blocks until all that is near has come, for a picture that will not wait.
    pub fn wait_for_view(&mut self) {
        self.stream.wait_for_animals(&self.world, &self.camera);
    }

    /// The player, who was at `before` a frame ago.
    pub(super) fn watcher(&self, before: DVec3, dt: f64) -> Watcher {
        /// A slower drift than this is standing still.
        const STILL_M_S: f64 = 0.1;

        let speed = before.xz().distance(self.camera.ground()) / dt.max(f64::EPSILON);
        Watcher {
            at: self.camera.at,
            haste: (speed / WALK_M_S) as f32 * f32::from(speed > STILL_M_S),
        }
    }

    pub(super) fn heed_animals(&mut self, _dt: f64) {
        const WIDEST_PAN: f64 = 0.85;

        for cry in self.stream.wildlife.take_cries() {
            let (way, distance) = (cry.at - self.camera.at).normalize_and_length();
            let nearness = 1.0 - distance as f32 / cry.kind.call.carries;
            if nearness > 0.0 {
                self.news.push(News::Call(Heard {
                    call: cry.kind.call.clone(),
                    loudness: nearness.powi(3),
                    pan: (way.xz().dot(self.camera.heading().perp()) * WIDEST_PAN) as f32,
                }));
            }
        }
    }
}
