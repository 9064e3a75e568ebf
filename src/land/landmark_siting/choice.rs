//! Gathers the candidates of every kind, and takes the best of them, well apart.

use super::surveyor::{Sited, Surveyor};
use crate::dice::Dice;
use crate::land::grid::middle;
use crate::land::kind::LandKind;
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::rivers::{Node, River};
use crate::land::terrain::Land;
use glam::{DVec2, Vec2};
use rayon::prelude::*;

/// Places are tried on a grid of this many cells a side.
const SEARCH_SIDE: usize = 144;
/// Where some kinds are scarce, the others make the number up to this.
const ENOUGH: usize = 38;
const LEAST_SPACING_M: f64 = 1550.0;
/// Those of a kind keep this far apart, unless that would leave too few.
const KIND_SPACING_M: f64 = 6000.0;
/// From a village's middle or a scar's.
const FROM_WORKS_M: f64 = 800.0;

/// How many of a kind a world would have, the scarcest kinds first.
fn quotas(land: LandKind) -> [(LandmarkKind, usize); LandmarkKind::ALL.len()] {
    use LandKind::{Archipelago, Highlands, Rift, Volcano};
    let more_on = |lands: &[LandKind], more: usize| more * usize::from(lands.contains(&land));
    [
        (LandmarkKind::CraterLake, 1 + more_on(&[Volcano, Rift], 2)),
        (
            LandmarkKind::Waterfall,
            5 + more_on(&[Highlands, Volcano], 3),
        ),
        (LandmarkKind::Gorge, 3 + more_on(&[Rift], 2)),
        (LandmarkKind::SeaArch, 2 + more_on(&[Archipelago], 3)),
        (
            LandmarkKind::SeaStacks,
            3 + more_on(&[Archipelago, Highlands], 2),
        ),
        (LandmarkKind::Oasis, 3 + more_on(&[Rift], 1)),
        (LandmarkKind::HotSpring, 2 + more_on(&[Volcano, Rift], 2)),
        (LandmarkKind::Tor, 4 + more_on(&[Highlands], 2)),
        (LandmarkKind::RuinedGarden, 4),
        (LandmarkKind::StandingStones, 3 + more_on(&[Highlands], 2)),
        (LandmarkKind::AncientTree, 4),
    ]
}

pub(in crate::land) fn place_landmarks(land: &Land, dice: Dice) -> Vec<Sited> {
    let surveyor = Surveyor { land, dice };
    let mut candidates = surveyor.candidates();
    for candidate in &mut candidates {
        candidate.merit += candidate.landmark.dice().unit(0);
    }
    candidates.sort_by(|one, other| other.merit.total_cmp(&one.merit));

    let mut chosen: Vec<Sited> = surveyor.summit_crater().into_iter().collect();
    let mut take = |kind: LandmarkKind, kind_spacing_m: f64, chosen: &mut Vec<Sited>| {
        let is_apart = |new: &Landmark, other: &Landmark| {
            let spacing_m = if other.kind == kind {
                kind_spacing_m
            } else {
                LEAST_SPACING_M
            };
            new.middle.distance(other.middle) > spacing_m
        };
        let best = candidates.iter().position(|Sited { landmark, .. }| {
            landmark.kind == kind
                && chosen
                    .iter()
                    .all(|other| is_apart(landmark, &other.landmark))
                && surveyor.is_sound(landmark)
        });
        chosen.extend(best.map(|index| candidates.remove(index)));
    };
    let quotas = quotas(land.atlas.kind);
    for (kind, quota) in quotas {
        (0..quota).for_each(|_| take(kind, KIND_SPACING_M, &mut chosen));
    }
    for (kind, _) in quotas.into_iter().cycle().take(ENOUGH * quotas.len()) {
        if chosen.len() < ENOUGH {
            take(kind, LEAST_SPACING_M, &mut chosen);
        }
    }
    for (number, sited) in chosen.iter_mut().enumerate() {
        sited.landmark.number = number;
    }
    chosen
}

impl Surveyor<'_> {
    fn candidates(&self) -> Vec<Sited> {
        /// One in so many of a stream's nodes is tried.
        const NODE_STEP: usize = 7;

        let atlas = &self.land.atlas;
        let on_grid = (0..SEARCH_SIDE * SEARCH_SIDE)
            .into_par_iter()
            .flat_map_iter(|cell| {
                let at = middle(cell, SEARCH_SIDE);
                let dice = self.dice.key(cell as u64);
                [
                    self.on_coast(at, dice),
                    self.tor(at, dice),
                    self.on_open_ground(at, dice),
                ]
            });
        let streams = atlas.rivers.par_iter().chain(&atlas.brooks);
        let on_streams = streams.flat_map_iter(|stream| {
            let firsts = (NODE_STEP..stream.nodes.len()).step_by(NODE_STEP);
            firsts.flat_map(|first| {
                [
                    self.waterfall(&stream.nodes[first..]),
                    self.gorge(&stream.nodes, first),
                ]
            })
        });
        let villages = atlas.villages.iter().map(|village| village.middle);
        let works = villages.chain(atlas.scars.iter().map(|scar| scar.middle));
        let is_clear = |sited: &Sited| {
            (works.clone()).all(|at| at.distance(sited.landmark.middle) > FROM_WORKS_M)
        };
        on_grid
            .chain(on_streams)
            .flatten()
            .filter(is_clear)
            .collect()
    }

    /// The tests that are too slow to try on every candidate: that its earthworks leave every
    /// stream in its bed, and that a gorge has two walls.
    fn is_sound(&self, landmark: &Landmark) -> bool {
        const LEAST_WALL_M: f32 = 30.0;
        const WALLS_OUT_M: [f32; 3] = [30.0, 50.0, 70.0];
        const MOST_RISE_M: f32 = 0.02;
        const LONGEST_REACH_M: f64 = 40.0;

        let land = self.land;
        let spot = |at: DVec2| landmark.reshape(at, land.smooth_spot(at));
        let is_near =
            |node: &Node| node.at.as_dvec2().distance(landmark.middle) < landmark.reach_m();
        let may_pass = |stream: &&River| {
            let reach_m = stream.nodes.len() as f64 * LONGEST_REACH_M + landmark.reach_m();
            (stream.nodes.first())
                .is_some_and(|source| source.at.as_dvec2().distance(landmark.middle) < reach_m)
        };
        let streams = land
            .atlas
            .rivers
            .iter()
            .chain(&land.atlas.brooks)
            .filter(may_pass);
        let mut reaches = streams
            .flat_map(|stream| stream.nodes.array_windows())
            .filter(|[upper, _]| is_near(upper));
        let runs_on = |nodes: &[Node; 2]| {
            let [upper, lower] = nodes.map(|node| spot(node.at.as_dvec2()));
            upper.depth > 0.0 && lower.surface() < upper.surface() + MOST_RISE_M
        };
        let is_walled = |side: f32| {
            let ground_m = |out_m: f32| spot(landmark.place(Vec2::Y * side * out_m)).ground;
            WALLS_OUT_M
                .into_iter()
                .any(|out_m| ground_m(out_m) > landmark.level_m + LEAST_WALL_M)
        };
        (landmark.kind != LandmarkKind::Gorge || (is_walled(1.0) && is_walled(-1.0)))
            && reaches.all(runs_on)
    }
}
