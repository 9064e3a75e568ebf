//! A path's way over water: stepping stones, a stone arch, or planks on trestles. X runs across the
//! water from the middle, and Y is above the sea.

use super::builder::{Detail, MeshBuilder, Vertex};
use super::finish::{DARK_TIMBER, Finish, STONE, WEATHERED_TIMBER};
use crate::land::footpaths::Crossing;
use crate::land::terrain::Land;
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::TAU;

/// What stands in the water reaches this far under its bed.
const FOOTING_M: f32 = 0.8;

impl Crossing {
    /// Triangles, three vertices each, in metres from its middle and above the sea.
    pub fn mesh(&self, land: &Land) -> Vec<Vertex> {
        const LONGEST_ARCH_M: f32 = 22.0;
        const STONE_CHANCE: f32 = 0.55;

        let mut mesh = MeshBuilder::new(Detail::Near);
        if !self.is_bridge {
            self.stepping_stones(&mut mesh, land);
            return mesh.into_vertices();
        }
        mesh.set_frame(Affine3A::from_rotation_y(
            -(self.ends[1] - self.ends[0]).to_angle(),
        ));
        let dice = land.dice.key(self.ends[0].x.to_bits().into());
        if self.length_m() < LONGEST_ARCH_M && dice.unit(0) < STONE_CHANCE {
            self.stone_arch(&mut mesh, land);
        } else {
            self.trestles(&mut mesh, land);
        }
        mesh.into_vertices()
    }

    fn stepping_stones(&self, mesh: &mut MeshBuilder, land: &Land) {
        const SIDES: u32 = 7;
        const DEPTH_M: f32 = 1.2;
        const STAGGER_M: f32 = 0.14;
        /// Its top against its waist, and how far over that it is.
        const TOP_SHARE: f32 = 0.75;
        const BEVEL_M: f32 = 0.09;

        for stone in self.pillars(land) {
            let dice = land.dice.key(stone.at.x.to_bits());
            let at = (stone.at - self.middle()).as_vec2() + dice.offset(0).truncate() * STAGGER_M;
            let corner = |side: u32, share: f32, under_m: f32| {
                let dice = dice.key((side % SIDES).into());
                let way =
                    Vec2::from_angle(-TAU * (side as f32 + 0.3 * dice.signed(0)) / SIDES as f32);
                let at = at + way * stone.radius_m * share * (1.0 + 0.2 * dice.signed(1));
                Vec3::new(at.x, stone.top_m - under_m, at.y)
            };
            let finish = Finish::rock(1.2, 0.1);
            let top: Vec<_> = (0..SIDES)
                .map(|side| corner(side, TOP_SHARE, 0.0))
                .collect();
            mesh.face(&top, finish);
            let rings = [(TOP_SHARE, 0.0), (1.0, BEVEL_M), (1.3, DEPTH_M)];
            for (side, [upper, lower]) in
                (0..SIDES).flat_map(|side| rings.array_windows().map(move |pair| (side, *pair)))
            {
                let quad = [
                    (side, upper),
                    (side, lower),
                    (side + 1, lower),
                    (side + 1, upper),
                ];
                mesh.face(
                    &quad.map(|(side, (share, under_m))| corner(side, share, under_m)),
                    finish,
                );
            }
        }
    }

    /// On the middle of the deck, by the share of the way over.
    fn on_deck(&self, land: &Land) -> impl Fn(f32) -> Vec3 + use<> {
        let (deck, length_m) = (self.deck(land), self.length_m());
        move |share| Vec3::new((share - 0.5) * length_m, deck(share), 0.0)
    }

    /// A packhorse bridge, with low parapets.
    fn stone_arch(&self, mesh: &mut MeshBuilder, land: &Land) {
        const SLICES: u32 = 28;
        /// The share of its length that the arch spans.
        const SPAN: f32 = 0.62;
        const CROWN_M: f32 = 0.35;
        const PARAPET_M: Vec2 = Vec2::new(0.3, 0.65);

        let on_deck = self.on_deck(land);
        let bed_m = land
            .height(self.middle())
            .min(on_deck(0.0).y)
            .min(on_deck(1.0).y)
            - FOOTING_M;
        let soffit = |share: f32| {
            let out = (2.0 * share - 1.0) / SPAN;
            let crown_m = on_deck(0.5).y - CROWN_M;
            let arch_m = bed_m + (crown_m - bed_m) * (1.0 - out * out).max(0.0).sqrt();
            on_deck(share).with_y(arch_m.min(on_deck(share).y - CROWN_M))
        };
        let half_m = Self::HALF_WIDTH_M;
        for slice in 0..SLICES {
            let [from, to] = [slice, slice + 1].map(|step| step as f32 / SLICES as f32);
            let mut band = |near_m: f32, width_m: f32, rise_m: f32, finish| {
                let top = |share| on_deck(share) + Vec3::Y * rise_m;
                let outline = [soffit(from), soffit(to), top(to), top(from)];
                mesh.prism(
                    &outline.map(|at| at.with_z(near_m)),
                    Vec3::Z * width_m,
                    finish,
                );
            };
            band(-half_m, 2.0 * half_m, 0.0, STONE.shaded(0.9));
            band(half_m, PARAPET_M.x, PARAPET_M.y, STONE);
            band(-half_m - PARAPET_M.x, PARAPET_M.x, PARAPET_M.y, STONE);
        }
    }

    /// Planks on two stringers, with a handrail on each side.
    fn trestles(&self, mesh: &mut MeshBuilder, land: &Land) {
        const PLANK_M: f32 = 0.26;
        const PLANK_HALF_M: Vec3 = Vec3::new(0.115, 0.03, Crossing::HALF_WIDTH_M);
        const BAY_M: f32 = 2.2;
        const POST_M: f32 = 0.14;
        const STRINGER_M: f32 = 0.22;
        const RAIL_M: f32 = 0.08;
        const RAILS_UP_M: [f32; 2] = [0.5, 1.0];

        let on_deck = self.on_deck(land);
        let planks = (self.length_m() / PLANK_M) as u32;
        for plank in 0..=planks {
            let at = on_deck(plank as f32 / planks as f32);
            let finish = WEATHERED_TIMBER.shaded(1.0 + 0.14 * land.dice.signed(plank.into()));
            mesh.block(at - PLANK_HALF_M, at + PLANK_HALF_M, finish);
        }
        let bays = (self.length_m() / BAY_M).ceil() as u32;
        for (bay, side) in (0..=bays).flat_map(|bay| [(bay, -1.0), (bay, 1.0)]) {
            let post =
                |bay: u32| on_deck(bay as f32 / bays as f32).with_z(side * Self::HALF_WIDTH_M);
            let here = post(bay);
            let bed_m = land.height(self.place(bay as f32 / bays as f32)) - FOOTING_M;
            mesh.beam(
                here.with_y(bed_m),
                here + Vec3::Y * (RAILS_UP_M[1] + RAIL_M),
                POST_M,
                DARK_TIMBER,
            );
            if bay < bays {
                let mut span = |up_m: f32, thickness, finish| {
                    mesh.beam(
                        here + Vec3::Y * up_m,
                        post(bay + 1) + Vec3::Y * up_m,
                        thickness,
                        finish,
                    );
                };
                span(-STRINGER_M * 0.65, STRINGER_M, DARK_TIMBER);
                RAILS_UP_M
                    .into_iter()
                    .for_each(|up_m| span(up_m, RAIL_M, WEATHERED_TIMBER));
            }
        }
    }
}
