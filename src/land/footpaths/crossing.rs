//! Where a path meets water: a ford with stepping stones, or a bridge.

use crate::curve::mix;
use crate::land::settlement::{Pillar, segment_distance};
use crate::land::terrain::Land;
use glam::{DVec2, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Both are on dry ground.
    pub ends: [Vec2; 2],
    pub is_bridge: bool,
}

impl Crossing {
    /// Of a bridge's deck.
    pub const HALF_WIDTH_M: f32 = 0.95;

    /// Each that a path needs. Its points are straightened to go over them.
    pub(super) fn along(land: &Land, points: &mut Vec<Vec2>) -> Vec<Self> {
        const STEP_M: f32 = 1.0;
        /// Water ends this many steps before a crossing does.
        const ABUTMENT_STEPS: usize = 3;
        const DEEPEST_FORD_M: f32 = 0.56;
        const LONGEST_FORD_M: f32 = 13.0;

        let mut steps = Vec::new();
        let mut firsts = Vec::new();
        for &[from, to] in points.array_windows() {
            firsts.push(steps.len());
            let length_m = from.distance(to);
            let spot = land.smooth_spot(from.as_dvec2());
            let may_be_wet = spot.depth > -2.0
                || spot
                    .river
                    .is_some_and(|(_, edge_m)| edge_m < length_m + STEP_M);
            let count = if may_be_wet {
                (length_m / STEP_M).ceil() as u32
            } else {
                1
            };
            steps.push((from, spot.depth));
            steps.extend((1..count).map(|step| {
                let at = from.lerp(to, step as f32 / count as f32);
                (at, land.smooth_spot(at.as_dvec2()).depth)
            }));
        }
        let wet: Vec<_> = (0..steps.len())
            .filter(|&step| steps[step].1 > 0.0)
            .collect();
        let runs = wet.chunk_by(|one, next| next - one <= 2 * ABUTMENT_STEPS);
        // Each point that is kept has the number of its step.
        let mut kept: Vec<_> = firsts
            .into_iter()
            .chain([steps.len()])
            .zip(points.iter().copied())
            .collect();
        let mut crossings = Vec::new();
        for run in runs {
            let (first, last) = (run[0], run[run.len() - 1]);
            let dry = [
                first.saturating_sub(ABUTMENT_STEPS),
                (last + ABUTMENT_STEPS).min(steps.len() - 1),
            ];
            let ends = [(first, dry[0]), (last, dry[1])].map(|(wet, dry)| {
                let reach = ABUTMENT_STEPS as f32 * STEP_M;
                steps[wet].0 + (steps[dry].0 - steps[wet].0).clamp_length_max(reach)
            });
            let is_deep = run.iter().any(|&step| steps[step].1 > DEEPEST_FORD_M);
            crossings.push(Self {
                ends,
                is_bridge: is_deep || ends[0].distance(ends[1]) > LONGEST_FORD_M,
            });
            let is_passed_over = |step: usize, at: Vec2| {
                (first..=last).contains(&step)
                    || (ends[0].distance(at) + ends[1].distance(at)
                        < ends[0].distance(ends[1]) + STEP_M)
            };
            kept.retain(|&(step, at)| {
                step == 0 || step == steps.len() || !is_passed_over(step, at)
            });
            kept.extend([first, last].into_iter().zip(ends));
        }
        kept.sort_by_key(|(step, _)| *step);
        *points = kept.into_iter().map(|(_, at)| at).collect();
        crossings.retain(|crossing| crossing.length_m() > STEP_M);
        crossings
    }

    pub fn middle(&self) -> DVec2 {
        self.place(0.5)
    }

    pub fn length_m(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    /// Some share of the way over.
    pub fn place(&self, share: f32) -> DVec2 {
        self.ends[0]
            .as_dvec2()
            .lerp(self.ends[1].as_dvec2(), share.into())
    }

    pub fn distance_m(&self, at: DVec2) -> f64 {
        segment_distance(self.ends, at.as_vec2()).into()
    }

    /// The height of a bridge's deck, by the share of the way over. It is humped to clear the water.
    pub fn deck(&self, land: &Land) -> impl Fn(f32) -> f32 + use<> {
        const HUMP_PER_M: f32 = 0.085;
        const HIGHEST_HUMP_M: f32 = 1.7;
        /// A long bridge is level but for a ramp of this length at each end.
        const RAMP_M: f32 = 11.0;

        let [from_m, to_m] = [0.0, 1.0].map(|share| land.spot(self.place(share)).surface());
        let length_m = self.length_m();
        let hump_m = (length_m * HUMP_PER_M).min(HIGHEST_HUMP_M);
        move |share| {
            let up = (share.min(1.0 - share) * length_m / RAMP_M.min(length_m / 2.0)).min(1.0);
            mix(from_m, to_m, share) + hump_m * up * (2.0 - up)
        }
    }

    /// A bridge's deck, or a ford's stones.
    pub fn pillars(&self, land: &Land) -> Vec<Pillar> {
        const DECK_APART_M: f32 = 0.5;
        const STONES_APART_M: f32 = 0.85;
        const STONE_RADIUS_M: f32 = 0.36;
        const STONE_OUT_M: f32 = 0.16;
        const STONES_END_DEPTH_M: f32 = -0.15;

        let deck = self.deck(land);
        let apart_m = if self.is_bridge {
            DECK_APART_M
        } else {
            STONES_APART_M
        };
        let count = (self.length_m() / apart_m).ceil() as u32;
        let pillar = |step: u32| {
            let share = step as f32 / count as f32;
            let at = self.place(share);
            if self.is_bridge {
                return Some(Pillar {
                    at,
                    radius_m: Self::HALF_WIDTH_M,
                    top_m: deck(share),
                });
            }
            let spot = land.spot(at);
            (spot.depth > STONES_END_DEPTH_M).then(|| Pillar {
                at,
                radius_m: STONE_RADIUS_M,
                top_m: spot.surface() + STONE_OUT_M,
            })
        };
        (0..=count).filter_map(pillar).collect()
    }
}
