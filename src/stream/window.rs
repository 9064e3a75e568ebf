//! Which pieces a camera wants, and how soon.

use super::piece::Key;
use super::version::Versions;
use crate::ecology::Storey;
use crate::land::WORLD_M;
use crate::scene::ground::{TOP_LEVEL, TileKey};
use crate::scene::plants::StandKey;
use crate::scene::{Reach, distance_to};
use glam::{DVec2, IVec2};

/// The window is worked out again each time that the camera has moved this far.
pub(super) const STRIDE_M: f64 = 8.0;

/// What a world is loaded with: no more than must be there before play begins.
pub const LOADING_REACH: Reach = Reach {
    canopy_m: 450.0,
    understorey_m: 110.0,
    ground_layer_m: 30.0,
    terrain_m: 40_000.0,
    ring_tiles: 0.5,
};
/// What counts as near. Play waits for as much of this as is within its reach.
pub(super) const NEAR: Reach = Reach {
    ground_layer_m: 75.0,
    ..LOADING_REACH
};

/// A piece is wanted this much before it is due: a share of its size, within limits, and a share
/// of its reach, up to a limit.
const LEAD_PER_SIZE: f64 = 0.25;
const LEAST_LEAD_M: f64 = 24.0;
const MOST_LEAD_M: f64 = 200.0;
const LEAD_PER_REACH: f64 = 0.04;
const LONGEST_LEADING_REACH_M: f64 = 2500.0;

/// A moving camera also wants what it will be near after so many frames, up to a distance. One that
/// has gone farther in a single frame has jumped.
const FORESIGHT_FRAMES: f64 = 30.0;
const MOST_FORESIGHT_M: f64 = 150.0;
/// A piece that is not due waits by how far the camera must go until it is. Even one that lies
/// aside or behind is taken to come nearer by this share of that way.
const LEAST_CLOSING: f64 = 0.1;

/// A piece that is due waits by its distance, as a share of its reach. These shorten the wait for
/// one that is straight ahead, for one that is near, and for each level of coarser ground, which
/// stands in for all finer ground.
const AHEAD_HASTE: f64 = 0.3;
const NEAR_HASTE: f64 = 2.0;
const LEVEL_HASTE: f64 = 0.2;

/// Where a camera is, and where it is going.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub at: DVec2,
    pub facing: DVec2,
    /// Its way in the last frame.
    pub step: DVec2,
}

impl Outlook {
    fn ahead(self) -> DVec2 {
        let has_jumped = self.step.length() > MOST_FORESIGHT_M;
        let way = self.step * FORESIGHT_FRAMES * f64::from(!has_jumped);
        self.at + way.clamp_length_max(MOST_FORESIGHT_M)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub key: Key,
    pub is_due: bool,
    /// The lower, the more urgent, among those that are due or those that are not.
    pub wait: f64,
}

/// Whether a piece must be there before play begins. The rest comes in the first moments, with
/// coarser ground standing in.
pub(super) fn is_near(key: &Key, at: DVec2) -> bool {
    match key {
        Key::Tile(tile, _) => {
            let near_m = tile.size_m() * f64::from(NEAR.ring_tiles);
            tile.level == TOP_LEVEL || distance_to(at, tile.corner(), tile.size_m()) < near_m
        }
        Key::Stand(stand, _) => stand.distance_from(at) < NEAR.of(stand.storey).into(),
    }
}

/// Each piece that a camera wants in a year, the most urgent first.
pub(super) fn wanted_around(
    outlook: Outlook,
    reach: &Reach,
    versions: &Versions,
    year: i32,
) -> Vec<Wanted> {
    let mut window = Window {
        outlook,
        wanted: Vec::new(),
    };
    for level in (0..=TOP_LEVEL).filter(|_| reach.terrain_m > 0.0) {
        let size_m = TileKey::side_m(level);
        let ring_m = match level {
            TOP_LEVEL => f64::MAX,
            _ => size_m * f64::from(reach.ring_tiles),
        };
        let haste = f64::from(level) * LEVEL_HASTE;
        window.cover(size_m, ring_m.min(reach.terrain_m.into()), haste, |x, z| {
            let tile = TileKey { level, x, z };
            Key::Tile(tile, versions.of_tile(tile, year))
        });
    }
    for storey in Storey::ALL {
        let size_m = StandKey::side_m(storey);
        window.cover(size_m, reach.of(storey).into(), 0.0, |x, z| {
            let stand = StandKey { storey, x, z };
            Key::Stand(stand, versions.of(stand, year))
        });
    }
    let mut wanted = window.wanted;
    // The camera stands still while a world loads, and the plants need the workers.
    wanted.retain(|wanted| wanted.is_due || *reach != LOADING_REACH);
    wanted.sort_by(|a, b| b.is_due.cmp(&a.is_due).then(a.wait.total_cmp(&b.wait)));
    wanted
}

struct Window {
    outlook: Outlook,
    wanted: Vec<Wanted>,
}

impl Window {
    /// Adds the squares of one size.
    fn cover(&mut self, size_m: f64, reach_m: f64, haste: f64, key_of: impl Fn(i32, i32) -> Key) {
        let due_m = reach_m + STRIDE_M;
        let lead_m = (size_m * LEAD_PER_SIZE).clamp(LEAST_LEAD_M, MOST_LEAD_M)
            + due_m.min(LONGEST_LEADING_REACH_M) * LEAD_PER_REACH;
        let wanted_m = due_m + lead_m;
        let square_at = |at: DVec2| (at / size_m).floor().as_ivec2();
        let last = IVec2::splat((WORLD_M / size_m) as i32 - 1);
        let Outlook { at, facing, .. } = self.outlook;
        let ahead = self.outlook.ahead();
        let going = (ahead - at).normalize_or(facing);
        let low = square_at(at.min(ahead) - wanted_m).max(IVec2::ZERO);
        let high = square_at(at.max(ahead) + wanted_m).min(last);
        for z in low.y..=high.y {
            for x in low.x..=high.x {
                let corner = IVec2::new(x, z).as_dvec2() * size_m;
                let distance = distance_to(at, corner, size_m);
                if distance > wanted_m && distance_to(ahead, corner, size_m) > wanted_m {
                    continue;
                }
                let key = key_of(x, z);
                let way = (corner + size_m / 2.0 - at).normalize_or_zero();
                let is_due = distance <= due_m;
                let wait = if is_due {
                    let haste = haste + NEAR_HASTE * f64::from(is_near(&key, at));
                    distance / due_m * (1.0 - AHEAD_HASTE * way.dot(facing)) - haste
                } else {
                    (distance - due_m) / way.dot(going).max(LEAST_CLOSING)
                };
                self.wanted.push(Wanted { key, is_due, wait });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HERE: DVec2 = DVec2::new(30_000.0, 30_000.0);

    fn window(step: DVec2) -> Vec<Wanted> {
        let outlook = Outlook {
            at: HERE,
            facing: DVec2::Y,
            step,
        };
        let reach = Reach {
            canopy_m: 2800.0,
            ..NEAR
        };
        wanted_around(outlook, &reach, &Versions::default(), 0)
    }

    fn turn_of(window: &[Wanted], storey: Storey, away: DVec2) -> Option<usize> {
        let stand = StandKey::around(HERE + away, storey);
        let is_it = |wanted: &Wanted| matches!(wanted.key, Key::Stand(key, _) if key == stand);
        window.iter().position(is_it)
    }

    #[test]
    fn a_fast_camera_wants_first_what_it_will_come_to_first() {
        let (still, fast) = (window(DVec2::ZERO), window(DVec2::X * 5.0));
        let far_ahead = DVec2::X * 200.0;
        assert_eq!(turn_of(&still, Storey::Ground, far_ahead), None);
        let turns = [
            turn_of(&fast, Storey::Ground, DVec2::X * 125.0),
            turn_of(&fast, Storey::Ground, far_ahead),
            turn_of(&fast, Storey::Canopy, DVec2::X * 3100.0),
        ];
        assert!(turns[0].is_some() && turns.is_sorted(), "{turns:?}");
    }

    #[test]
    fn speed_makes_nothing_due_and_a_jump_is_no_speed() {
        let due = |step| {
            let due = window(step).into_iter().filter(|wanted| wanted.is_due);
            due.map(|wanted| wanted.key).collect::<Vec<_>>()
        };
        assert_eq!(due(DVec2::X * 5.0), due(DVec2::ZERO));
        assert_eq!(window(DVec2::X * 900.0).len(), window(DVec2::ZERO).len());
    }
}
