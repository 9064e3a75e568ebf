//! Finds where a path meets water, and whether that takes a ford or a bridge.

use crate::land::footpaths::Crossing;
use crate::land::terrain::Land;
use glam::Vec2;

impl Crossing {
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
}
