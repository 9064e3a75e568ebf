//! What stands at a landmark: its mesh, what a body runs into, and where vapour rises.

use super::{falls, ruin};
use crate::land::buildings::{Detail, MeshBuilder, Vertex};
use crate::land::landmarks::plans::{LANDING_M, VENT, fall_m};
use crate::land::landmarks::{Landmark, LandmarkKind};
use crate::land::settlement::Pillar;
use crate::land::terrain::Land;
use glam::{DVec2, DVec3, Vec2};

impl Landmark {
    /// Triangles, three vertices each, in metres from its middle and above the sea.
    pub fn mesh(&self, land: &Land, detail: Detail) -> Vec<Vertex> {
        const FAR_COARSENESS: f32 = 3.5;

        let coarseness = match detail {
            Detail::Near => 1.0,
            Detail::Far => FAR_COARSENESS,
        };
        let mut mesh = MeshBuilder::new(detail);
        for mass in self.masses(land) {
            mass.build(&mut mesh, coarseness);
        }
        match self.kind {
            LandmarkKind::Waterfall => {
                self.build_walls(&mut mesh, land, coarseness);
                falls::build(&mut mesh, self);
            }
            LandmarkKind::Gorge => self.build_walls(&mut mesh, land, coarseness),
            LandmarkKind::HotSpring => self
                .pools()
                .for_each(|pool| pool.build(&mut mesh, self, coarseness)),
            LandmarkKind::RuinedGarden => ruin::build(&mut mesh, self),
            _ => {}
        }
        mesh.into_vertices()
    }

    /// At least those that are within a distance of a place.
    pub(in crate::land) fn pillars(&self, land: &Land, near: DVec2, reach_m: f64) -> Vec<Pillar> {
        match self.kind {
            LandmarkKind::Waterfall | LandmarkKind::Gorge => self.wall_pillars(land, near, reach_m),
            LandmarkKind::HotSpring => self.pools().map(|pool| pool.pillar(self)).collect(),
            LandmarkKind::RuinedGarden => ruin::pillars(self),
            _ => (self.masses(land).iter())
                .flat_map(|mass| mass.pillars(self, land))
                .collect(),
        }
    }

    /// Where a waterfall lands, a hot spring rises, or a volcano breathes.
    pub fn vapour(&self) -> Option<DVec3> {
        const FUMAROLE_M: f32 = 180.0;

        let (local, height_m) = match self.kind {
            LandmarkKind::Waterfall => (Vec2::X * LANDING_M, self.level_m),
            LandmarkKind::HotSpring => (VENT, self.level_m - fall_m(VENT)),
            LandmarkKind::CraterLake if self.size_m == 0.0 => (Vec2::Y * FUMAROLE_M, self.level_m),
            _ => return None,
        };
        let at = self.place(local);
        Some(DVec3::new(at.x, height_m.into(), at.y))
    }
}
