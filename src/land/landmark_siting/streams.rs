//! Where streams make waterfalls and gorges.

use super::surveyor::{Sited, Surveyor, off};
use crate::curve::between;
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::rivers::Node;
use glam::DVec2;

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

impl Surveyor<'_> {
    /// Where a stream falls steeply and runs straight. `nodes` begin at the lip.
    pub(super) fn waterfall(&self, nodes: &[Node]) -> Option<Sited> {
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
    pub(super) fn gorge(&self, nodes: &[Node], node: usize) -> Option<Sited> {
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
}
