//! Finds the part of the plant that has been clicked, on a worker.

use crate::botany::Kind;
use crate::botany::mesh::anatomy::{Member, member_along};
use crate::panels::turntable::{Turntable, View};
use crate::task::Task;
use egui::{Pos2, Vec2};
use std::f32::consts::TAU;
use std::sync::Arc;

/// A click that misses is tried again in rings of so many, this far out, since a stalk is thin.
const RING_TRIES: u8 = 6;
const RINGS_POINTS: [f32; 3] = [2.0, 4.0, 7.0];

#[derive(Default)]
pub struct Pointing(Task<Option<Member>>);

impl Pointing {
    pub fn start(&mut self, kind: &Arc<Kind>, turntable: &Turntable, view: &View, place: Pos2) {
        let ring = |radius| {
            (0..RING_TRIES).map(move |step| {
                Vec2::angled(TAU * f32::from(step) / f32::from(RING_TRIES)) * radius
            })
        };
        let offsets = [Vec2::ZERO]
            .into_iter()
            .chain(RINGS_POINTS.into_iter().flat_map(ring));
        let rays: Vec<_> = offsets.map(|offset| view.ray(place + offset)).collect();
        let kind = kind.clone();
        let individual = turntable.individual();
        let month = turntable.month();
        self.0
            .start(move || member_along(&kind, individual, month, &rays));
    }

    pub fn take(&mut self) -> Option<Option<Member>> {
        self.0.take()
    }

    pub fn is_idle(&self) -> bool {
        !self.0.is_running()
    }
}
