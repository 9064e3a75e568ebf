//! The stems of the plant that is on show, and the place on them that the pointer means.

use crate::botany::Kind;
use crate::botany::life::Individual;
use crate::botany::mesh::anatomy::{Anatomy, StemLine, StemPoint};
use crate::botany::shaping::{Outline, Place};
use crate::curve::mix;
use crate::panels::turntable::{Turntable, View};
use crate::task::Task;
use egui::Pos2;
use glam::Vec3;
use std::sync::Arc;

/// A stem is within reach of the hand if it is this long on the screen, and among so many.
const SHORTEST_POINTS: f32 = 45.0;
const MOST_REACHABLE: usize = 150;
/// The pointer means a stem whose surface is this near.
const NEAR_POINTS: f32 = 10.0;
/// Against each finer order, a stem counts as this much nearer.
const ORDER_POINTS: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Grip {
    /// An index into the stems.
    pub stem: usize,
    pub place: Place,
    pub at: Vec3,
    /// Where that stem begins.
    pub base: Vec3,
}

#[derive(Default)]
pub struct Stems {
    requested: Option<(u64, Individual, f32)>,
    listing: Task<Anatomy>,
    anatomy: Option<Anatomy>,
}

impl Stems {
    /// They are listed on a worker. Until then they are those of the last plant.
    pub fn follow(&mut self, kind: &Arc<Kind>, turntable: &Turntable) {
        self.anatomy = self.listing.take().or(self.anatomy.take());
        let individual = turntable.individual();
        let stature = kind.phenology(turntable.month()).stature;
        let wanted = Some((kind.mesh_hash, individual, stature));
        if self.requested != wanted && self.is_idle() {
            self.requested = wanted;
            let kind = kind.clone();
            self.listing
                .start(move || Anatomy::of(&kind, individual, stature));
        }
    }

    pub fn is_idle(&self) -> bool {
        !self.listing.is_running()
    }

    pub fn all(&self) -> &[StemLine] {
        self.anatomy.as_ref().map_or(&[], |anatomy| &anatomy.stems)
    }

    pub fn outline(&self, height_m: f32) -> Option<Outline> {
        Some(self.anatomy.as_ref()?.outline(height_m))
    }

    /// The thickest in view that are long enough to take hold of, each with its index. Zooming in
    /// brings finer ones within reach.
    pub fn reachable(&self, view: &View) -> Vec<(usize, &StemLine)> {
        let is_reachable = |(_, stem): &(usize, &StemLine)| {
            let [base, .., tip] = &stem.points[..] else {
                return false;
            };
            let is_in_view =
                |point: &StemPoint| view.response.rect.contains(view.on_screen(point.at));
            base.at.distance(tip.at) * view.points_per_m(base.at) > SHORTEST_POINTS
                && (stem.order == 0 || stem.points.iter().any(is_in_view))
        };
        let mut stems: Vec<_> = self.all().iter().enumerate().filter(is_reachable).collect();
        stems.sort_by(|(_, first), (_, second)| {
            second.points[0].radius.total_cmp(&first.points[0].radius)
        });
        stems.truncate(MOST_REACHABLE);
        stems
    }

    pub fn grip_at(&self, view: &View, pointer: Pos2) -> Option<Grip> {
        let mut nearest: Option<(f32, Grip)> = None;
        for (index, stem) in self.reachable(view) {
            for [from, to] in stem.points.array_windows() {
                let start = view.on_screen(from.at);
                let way = view.on_screen(to.at) - start;
                let share = ((pointer - start).dot(way) / way.length_sq().max(f32::EPSILON))
                    .clamp(0.0, 1.0);
                let gap = pointer.distance(start + way * share)
                    - from.radius * view.points_per_m(from.at);
                let score = gap + stem.order as f32 * ORDER_POINTS;
                if gap < NEAR_POINTS && nearest.is_none_or(|(best, _)| score < best) {
                    let grip = Grip {
                        stem: index,
                        place: Place {
                            stem: stem.name,
                            along: mix(from.along, to.along, share),
                        },
                        at: from.at.lerp(to.at, share),
                        base: stem.points[0].at,
                    };
                    nearest = Some((score, grip));
                }
            }
        }
        nearest.map(|(_, grip)| grip)
    }
}
