//! Finds where the land would make each kind of landmark, and takes the best of them, well apart.

use super::earthworks::OASIS_POOL_M;
use super::{GARDEN_HALF_M, Landmark, LandmarkKind, terraces};
use crate::dice::Dice;
use crate::land::grid::middle;
use crate::land::kind::LandKind;
use crate::land::ramp::between;
use crate::land::rivers::{Node, River};
use crate::land::site::Site;
use crate::land::terrain::Land;
use glam::{DVec2, Vec2};
use rayon::prelude::*;
use std::f32::consts::TAU;

/// Places are tried on a grid of this many cells a side.
const SEARCH_SIDE: usize = 144;
/// Where some kinds are scarce, the others make the number up to this.
const ENOUGH: usize = 38;
const LEAST_SPACING_M: f64 = 1550.0;
/// Those of a kind keep this far apart, unless that would leave too few.
const KIND_SPACING_M: f64 = 6000.0;
/// From a village's middle or a scar's.
const FROM_WORKS_M: f64 = 800.0;

/// A landmark, with the way out from its viewpoint to where a path can set off in any direction.
pub(in crate::land) struct Sited {
    pub landmark: Landmark,
    pub way_out: Vec<DVec2>,
    /// Beside a roll from 0 to 1. The highest is taken first.
    merit: f32,
}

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

/// Directions all round.
fn compass(points: u32) -> impl Iterator<Item = Vec2> + Clone {
    (0..points).map(move |point| {
        let (sine, cosine) = libm::sincosf(TAU * point as f32 / points as f32);
        Vec2::new(cosine, sine)
    })
}

fn off(at: DVec2, offset: Vec2) -> DVec2 {
    at + offset.as_dvec2()
}

/// The way down the bank of a stream, from some distance below its first node.
fn along_bank(nodes: &[Node], from_m: f32) -> Vec<DVec2> {
    const BANK_M: f32 = 3.4;

    let bank = nodes.array_windows().map(|[node, next]| {
        node.at + (next.at - node.at).normalize_or_zero().perp() * (node.half_width + BANK_M)
    });
    bank.skip_while(|at| at.distance(nodes[0].at) < from_m)
        .map(|at| at.as_dvec2())
        .collect()
}

struct Surveyor<'a> {
    land: &'a Land,
    dice: Dice,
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

    /// One that is seen from `seen_from`, in its own frame, and left by the same line.
    fn sited(&self, landmark: Landmark, seen_from: Vec2, merit: f32) -> Option<Sited> {
        const WAY_OUT_M: f32 = 30.0;

        let onward = seen_from + seen_from.normalize() * WAY_OUT_M;
        let way_out = [seen_from, onward].map(|local| landmark.place(local));
        self.with_way_out(landmark, way_out.into(), merit)
    }

    /// Nothing, unless one could stand at the way's first place, which becomes the viewpoint.
    fn with_way_out(&self, landmark: Landmark, way_out: Vec<DVec2>, merit: f32) -> Option<Sited> {
        const LEAST_ABOVE_WATER_M: f32 = 0.25;
        const STEEPEST_SLOPE: f32 = 0.5;
        const STEP_M: f32 = 1.5;

        let viewpoint = *way_out.first()?;
        let spot = |offset: Vec2| {
            let at = off(viewpoint, offset);
            landmark.reshape(at, self.land.smooth_spot(at))
        };
        let here = spot(Vec2::ZERO);
        let is_level =
            |way| (spot(way * STEP_M).ground - here.ground).abs() < STEEPEST_SLOPE * STEP_M;
        (here.depth < -LEAST_ABOVE_WATER_M && compass(4).all(is_level)).then_some(Sited {
            landmark: Landmark {
                viewpoint,
                ..landmark
            },
            way_out,
            merit,
        })
    }

    /// The tests that are too slow to try on every candidate: that its earthworks leave every stream
    /// in its bed, and that a gorge has two walls.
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

    /// The lowest ground and the highest on a ring, unless water or a stream comes near it.
    fn dry_ring(&self, at: DVec2, radius_m: f32) -> Option<[f32; 2]> {
        const LEAST_ABOVE_WATER_M: f32 = 2.5;
        const APART_M: f32 = 70.0;
        const LEAST_POINTS: u32 = 6;

        let mut ways = compass(((TAU * radius_m / APART_M) as u32).max(LEAST_POINTS));
        ways.try_fold([f32::MAX, f32::MIN], |[lowest, highest], way| {
            let spot = self.land.smooth_spot(off(at, way * radius_m));
            (spot.river.is_none() && spot.depth < -LEAST_ABOVE_WATER_M)
                .then(|| [lowest.min(spot.ground), highest.max(spot.ground)])
        })
    }

    /// How far a place stands over the land some way off.
    fn prominence_m(&self, at: DVec2, radius_m: f32) -> f32 {
        const POINTS: u32 = 8;

        let height = &self.land.atlas.height;
        let around = compass(POINTS).map(|way| height.linear(off(at, way * radius_m)).max(0.0));
        height.linear(at) - around.sum::<f32>() / POINTS as f32
    }

    /// Where a stream falls steeply and runs straight. `nodes` begin at the lip.
    fn waterfall(&self, nodes: &[Node]) -> Option<Sited> {
        const DROP_M: [f32; 2] = [22.0, 46.0];
        const LENGTH_M: std::ops::Range<f32> = 60.0..210.0;
        const STRAIGHT_M: f32 = 11.0;
        const LOWEST_POOL_M: f32 = 4.0;
        const LEAST_C: f32 = 1.0;
        /// It is seen from this many drops away, but from within this share of its length.
        const SEEN_FROM_DROPS: f32 = 1.4;
        const FARTHEST_SHARE: f32 = 0.7;
        const ONWARD_NODES: usize = 6;
        const MERIT_PER_HALF_WIDTH_M: f32 = 1.5;

        let lip = nodes[0];
        let wanted_m = between(DROP_M, self.dice.unit(lip.at.x.to_bits().into()));
        let is_near = |node: &&Node| node.at.distance(lip.at) < LENGTH_M.end;
        let last = (nodes.iter().take_while(is_near))
            .position(|node| lip.level - node.level > wanted_m)?;
        let (end, course) = (nodes[last], nodes.get(..last + ONWARD_NODES)?);
        let (facing, length_m) = (end.at - lip.at).normalize_and_length();
        let is_straight = |node: &Node| (node.at - lip.at).perp_dot(facing).abs() < STRAIGHT_M;
        let middle = lip.at.as_dvec2();
        let suits = LENGTH_M.contains(&length_m)
            && end.level > LOWEST_POOL_M
            && self.land.climate.temperature(middle.x, end.level) > LEAST_C
            && nodes[..last].iter().all(is_straight)
            && [lip, end]
                .iter()
                .all(|node| self.land.atlas.lakes.near(node.at.as_dvec2()).is_none());
        let landmark = suits.then_some(Landmark {
            facing,
            size_m: lip.level - end.level,
            length_m,
            ..Landmark::new(LandmarkKind::Waterfall, middle, end.level)
        })?;
        let seen_from_m = (landmark.size_m * SEEN_FROM_DROPS).min(length_m * FARTHEST_SHARE);
        let way_out = along_bank(course, seen_from_m);
        self.with_way_out(landmark, way_out, lip.half_width * MERIT_PER_HALF_WIDTH_M)
    }

    /// Where a river runs gently between high sides, about one of its nodes.
    fn gorge(&self, nodes: &[Node], node: usize) -> Option<Sited> {
        const HALF_LENGTH_M: f32 = 270.0;
        const LEAST_HALF_WIDTH_M: f32 = 1.9;
        const MOST_FALL_M: f32 = 34.0;
        const LOWEST_M: f32 = 4.0;
        const SIDES_M: f32 = 260.0;
        const DEPTH_M: [f32; 2] = [38.0, 62.0];
        const SEEN_FROM_M: f32 = 60.0;

        let here = Some(nodes[node]).filter(|here| here.half_width > LEAST_HALF_WIDTH_M)?;
        let is_beyond = |other: &Node| other.at.distance(here.at) > HALF_LENGTH_M;
        let above = nodes[..node].iter().rfind(|other| is_beyond(other))?;
        let below = node + nodes[node..].iter().position(is_beyond)?;
        let (middle, facing) = (here.at.as_dvec2(), (nodes[below].at - above.at).normalize());
        let atlas = &self.land.atlas;
        let side_m = |side: f32| {
            atlas
                .height
                .linear(off(middle, facing.perp() * side * SIDES_M))
        };
        let depth_m = side_m(1.0).min(side_m(-1.0)) - here.level;
        let is_in_lake = |node: &Node| atlas.lakes.near(node.at.as_dvec2()).is_some();
        if depth_m < DEPTH_M[0]
            || above.level - nodes[below].level > MOST_FALL_M
            || nodes[below].level < LOWEST_M
            || [above, &here, &nodes[below]].into_iter().any(is_in_lake)
        {
            return None;
        }
        let landmark = Landmark {
            facing,
            size_m: depth_m.min(DEPTH_M[1]),
            ..Landmark::new(LandmarkKind::Gorge, middle, here.level)
        };
        let merit = here.half_width.sqrt() + landmark.size_m / DEPTH_M[1];
        self.with_way_out(
            landmark,
            along_bank(&nodes[node..=below], SEEN_FROM_M),
            merit,
        )
    }

    /// Stacks or an arch, off a cliff that faces the open sea.
    fn on_coast(&self, near: DVec2, dice: Dice) -> Option<Sited> {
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

    /// On the broad top of a hill that commands the country.
    fn tor(&self, near: DVec2, dice: Dice) -> Option<Sited> {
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
    fn on_open_ground(&self, at: DVec2, dice: Dice) -> Option<Sited> {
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
            terraces::OLD_MOUND * BROW,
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
                (temperature > 6.5 && moisture > 1.1, 36.0, Vec2::X * 46.0)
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
    fn summit_crater(&self) -> Option<Sited> {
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

impl Landmark {
    fn new(kind: LandmarkKind, middle: DVec2, level_m: f32) -> Self {
        Self {
            number: 0,
            kind,
            middle,
            facing: Vec2::X,
            level_m,
            size_m: 0.0,
            length_m: 0.0,
            viewpoint: middle,
        }
    }
}
