//! A stem as a closed tube. A side stem starts inside its parent, so a joint cannot show a gap.

use super::bark_tiling::BarkTiling;
use super::builder::{Attributes, MeshBuilder};
use super::collar::Collar;
use super::cross_section::{MIN_SIDES, is_lumpy, relief};
use super::hollow::Hollow;
use super::plant::GrownPlant;
use super::rings::Ring;
use super::vertex::{BARK_REPEATS, Part};
use crate::botany::skeleton::{Axis, Role, TRUNK};
use crate::curve::{mix, smoothstep};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// A length or radius below this is none.
const NEGLIGIBLE_M: f32 = 1e-6;

/// A ring with its orientation, and what its vertices share.
#[derive(Clone, Copy)]
struct Section {
    ring: Ring,
    heading: Vec3,
    /// Toward the first vertex. It is carried from ring to ring, so that the tube does not twist.
    across: Vec3,
    /// The radius that is lost per metre, which tilts the normals toward the tip.
    slope: f32,
    attributes: Attributes,
    /// The texture's coordinate along the stem.
    v: f32,
}

/// One point of a tube's surface.
#[derive(Clone, Copy)]
struct Spot {
    at: Vec3,
    normal: Vec3,
    attributes: Attributes,
}

pub(super) struct Tube<'a> {
    pub plant: &'a GrownPlant<'a>,
    pub axis: &'a Axis,
    pub rings: &'a [Ring],
    /// A point for each side.
    pub circle: &'a [Vec2],
    pub collar: Option<Collar<'a>>,
    pub hollow: Option<Hollow>,
}

impl Tube<'_> {
    pub fn add(&self, mesh: &mut MeshBuilder) {
        let sides = self.circle.len();
        let nodes = self.plant.skeleton.nodes_of(self.axis);
        let fork_scale = nodes[usize::from(nodes[0].along > 0.0)].radius_scale;
        let tiling = BarkTiling::new(&self.plant.species.bark, self.axis, fork_scale);
        let mut across = self.plant.skeleton.first_node(self.axis).frame * Vec3::X;
        let sections: Vec<Section> = (0..self.rings.len())
            .map(|index| {
                let section = self.section(index, across, &tiling);
                across = section.across;
                section
            })
            .collect();
        let spots = self.surface(&sections);

        let base_ring = mesh.next_vertex();
        for (section, ring) in sections.iter().zip(spots.chunks(sides)) {
            // The first vertex comes again at the end, for the texture's seam.
            for (side, spot) in ring.iter().chain(&ring[..1]).enumerate() {
                let u = side as f32 / sides as f32 * tiling.around / BARK_REPEATS;
                mesh.push_vertex(
                    spot.attributes,
                    spot.at,
                    spot.normal,
                    Vec2::new(u, section.v),
                );
            }
        }
        let sides = sides as u32;
        let tip_ring = mesh.next_vertex() - sides - 1;
        mesh.triangulate_grid(sections.len() as u32, sides + 1);

        // A side stem's base is inside its parent, and a stem that tapers to nothing needs no cap.
        let base = &sections[0];
        let tip = &sections[sections.len() - 1];
        if self.axis.order == TRUNK && base.ring.radius > NEGLIGIBLE_M {
            let centre = push_cap_centre(mesh, base, -base.heading, &tiling);
            for vertex in base_ring..base_ring + sides {
                mesh.indices.extend([vertex + 1, vertex, centre]);
            }
        }
        if sections.len() > 1 && tip.ring.radius > NEGLIGIBLE_M {
            let centre = push_cap_centre(mesh, tip, tip.heading, &tiling);
            for vertex in tip_ring..tip_ring + sides {
                mesh.indices.extend([vertex, vertex + 1, centre]);
            }
        }
    }

    fn section(&self, index: usize, last_across: Vec3, tiling: &BarkTiling) -> Section {
        let ring = self.rings[index];
        let before = self.rings[index.saturating_sub(1)];
        let after = self.rings[(index + 1).min(self.rings.len() - 1)];
        let leaving = (after.at - ring.at).normalize_or_zero();
        let arriving = (ring.at - before.at).normalize_or_zero();
        let heading = (leaving + arriving).normalize_or(Vec3::Y);
        let across = last_across
            .reject_from_normalized(heading)
            .try_normalize()
            .unwrap_or_else(|| heading.any_orthonormal_vector());
        let tiles_along = ring.along * self.axis.length / tiling.length;
        Section {
            ring,
            heading,
            across,
            slope: (before.radius - after.radius) / before.at.distance(after.at).max(NEGLIGIBLE_M),
            attributes: attributes(self.plant, self.axis, &ring),
            v: (tiles_along + tiling.offset) / BARK_REPEATS,
        }
    }

    /// Ring by ring.
    fn surface(&self, sections: &[Section]) -> Vec<Spot> {
        /// The splinters at a log's butt, against those at a broken tip.
        const BUTT_SPLINTERS: f32 = 0.6;

        let axis = self.axis;
        let sides = self.circle.len();
        let has_relief = sides > MIN_SIDES
            && (axis.order == TRUNK
                || self.plant.species.bole.ribs > 0
                || is_lumpy(self.plant, axis, sides));
        let mut spots = Vec::with_capacity(sections.len() * sides);
        for section in sections {
            let sideways = section.heading.cross(section.across);
            spots.extend(self.circle.iter().map(|point| {
                let out = section.across * point.x + sideways * point.y;
                Spot {
                    at: section.ring.at + out * section.ring.radius,
                    normal: out + section.heading * section.slope,
                    attributes: section.attributes,
                }
            }));
            if has_relief {
                let first = spots.len() - sides;
                self.carve(&mut spots[first..], section);
            }
        }
        if has_relief {
            smooth_normals(&mut spots, sides);
        }
        if let Some(collar) = &self.collar {
            for (section, ring) in sections.iter().zip(spots.chunks_mut(sides)) {
                if collar.reaches(section.ring.along) {
                    ring.iter_mut()
                        .for_each(|spot| self.flow_into(collar, spot));
                }
            }
        }

        let last = sections.len() - 1;
        if axis.broken_at < 1.0 {
            self.splinter(&mut spots[last * sides..], &sections[last], 1.0);
        }
        if axis.order == TRUNK && !axis.has_foot {
            self.splinter(&mut spots[..sides], &sections[0], -BUTT_SPLINTERS);
        }
        spots
    }

    /// Gives one ring its lobes, ribs and lumps, and cuts the hollow into it.
    fn carve(&self, ring: &mut [Spot], section: &Section) {
        /// The share of the sky that a groove loses per radius of depth, up to this depth.
        const GROOVE_OCCLUSION: f32 = 2.2;
        const MAX_GROOVE_DEPTH: f32 = 0.25;

        let sides = ring.len();
        let turn = |side: usize| side as f32 / sides as f32;
        let Ring { at, along, .. } = section.ring;
        let reliefs: Vec<f32> = (0..sides)
            .map(|side| relief(self.plant, self.axis, along, turn(side), sides))
            .collect();
        let mean = reliefs.iter().sum::<f32>() / sides as f32;
        for (side, (spot, mut relief)) in ring.iter_mut().zip(reliefs).enumerate() {
            let groove_depth = (1.0 - relief / mean).clamp(0.0, MAX_GROOVE_DEPTH);
            spot.attributes.sky *= 1.0 - groove_depth * GROOVE_OCCLUSION;
            if let Some(hollow) = &self.hollow {
                let cut = hollow.cut(along, turn(side));
                relief *= cut.radius;
                spot.attributes.sky *= cut.sky;
            }
            spot.at = at + (spot.at - at) * relief;
        }
    }

    /// Draws a point near the stem's base into the collar, where it takes on its parent's look.
    fn flow_into(&self, collar: &Collar, spot: &mut Spot) {
        /// The part of the collar over which its bark fades into the parent's.
        const FADE: Range<f32> = 0.62..0.9;
        /// Keeps the roll below 1.
        const MOST_FADED: f32 = 0.99;

        let flow = collar.flow(spot.at, spot.normal.normalize_or(Vec3::Y));
        spot.at = flow.at;
        spot.normal = flow.normal;
        let own = &mut spot.attributes;
        own.season_roll = smoothstep(FADE.start, FADE.end, flow.share) * MOST_FADED;
        own.youth_or_flutter = mix(
            own.youth_or_flutter,
            youth(self.plant, collar.parent_radius),
            flow.share,
        );
        own.sky *= flow.sky;
    }

    /// Makes the vertices of a broken end jut out along the stem, by up to `reach` of the most.
    fn splinter(&self, ring: &mut [Spot], section: &Section, reach: f32) {
        /// In radii.
        const MAX_LENGTH: f32 = 2.0;
        /// Splinters are as many at every level, so that they keep their shape.
        const SPLINTERS: i32 = 9;

        let sides = ring.len() as f32;
        for (side, spot) in ring.iter_mut().enumerate() {
            let around = side as f32 / sides * SPLINTERS as f32;
            let roll = self.axis.dice.tiling(around, 0.0, [SPLINTERS, 1]);
            spot.at += section.heading * section.ring.radius * MAX_LENGTH * roll * roll * reach;
        }
    }
}

/// What the vertices of one ring share.
pub(super) fn attributes(plant: &GrownPlant, axis: &Axis, ring: &Ring) -> Attributes {
    let is_young = matches!(axis.role, Role::Stem | Role::PropRoot);
    Attributes {
        part: if axis.is_dead {
            Part::DeadWood
        } else {
            Part::Bark
        },
        season_roll: 0.0,
        sky: plant.shade.light_at(ring.at).sky,
        lever_arm: axis.lever_arm_at(ring.along),
        sway_phase: axis.sway_phase,
        youth_or_flutter: youth(plant, ring.radius) * f32::from(is_young),
    }
}

/// How far wood of this radius has its young colour.
fn youth(plant: &GrownPlant, radius: f32) -> f32 {
    /// The radii over which bark loses it, against `bark.young_radius`.
    const AGEING_RADIUS: Range<f32> = 0.6..1.6;

    let young_radius = plant.species.bark.young_radius;
    let wholly_old = young_radius * AGEING_RADIUS.end + NEGLIGIBLE_M;
    smoothstep(wholly_old, young_radius * AGEING_RADIUS.start, radius)
}

/// Gives each spot the normal of the surface through its four neighbours.
fn smooth_normals(spots: &mut [Spot], sides: usize) {
    let rings = spots.len() / sides;
    for ring in 0..rings {
        for side in 0..sides {
            let at = |ring: usize, side: usize| spots[ring * sides + side % sides].at;
            let around = at(ring, side + 1) - at(ring, side + sides - 1);
            let along = at((ring + 1).min(rings - 1), side) - at(ring.saturating_sub(1), side);
            if let Some(normal) = around.cross(along).try_normalize() {
                spots[ring * sides + side].normal = normal;
            }
        }
    }
}

/// Adds the point of a low cone over one end, and returns its index.
fn push_cap_centre(
    mesh: &mut MeshBuilder,
    end: &Section,
    outward: Vec3,
    tiling: &BarkTiling,
) -> u32 {
    /// In radii.
    const CAP_HEIGHT: f32 = 0.3;

    let centre = mesh.next_vertex();
    let at = end.ring.at + outward * end.ring.radius * CAP_HEIGHT;
    // Half way round, and a radius on.
    let on = (end.ring.radius / tiling.length).min(1.0);
    let in_tiles = Vec2::new(0.5 * tiling.around, end.v * BARK_REPEATS + on);
    mesh.push_vertex(end.attributes, at, outward, in_tiles / BARK_REPEATS);
    centre
}
