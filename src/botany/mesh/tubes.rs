//! A stem as a closed tube. A side stem starts inside its parent, so a joint cannot show a gap.

use super::builder::{Attributes, MeshBuilder};
use super::cross_section::{MIN_SIDES, relief};
use super::plant::GrownPlant;
use super::rings::Ring;
use super::vertex::{BARK_REPEATS, Part};
use crate::botany::skeleton::{Axis, TRUNK};
use crate::botany::species::Bark;
use crate::curve::smoothstep;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// A length or radius below this is none.
const NEGLIGIBLE_M: f32 = 1e-6;

/// Adds a tube through `rings`. `circle` has a point for each side, and the first again.
pub(super) fn add(
    mesh: &mut MeshBuilder,
    plant: &GrownPlant,
    axis: &Axis,
    rings: &[Ring],
    circle: &[Vec2],
) {
    let sides = circle.len() - 1;
    let tube = Tube {
        plant,
        axis,
        rings,
        circle,
        sides,
        tiling: BarkTiling::new(&plant.species.bark, axis),
        has_relief: sides > MIN_SIDES && (axis.order == TRUNK || plant.species.bole.ribs > 0),
    };

    let base = tube.section(0, plant.skeleton.first_node(axis).frame * Vec3::X);
    let base_ring = mesh.next_vertex();
    tube.push_ring(mesh, &base);
    let mut tip = base;
    let mut tip_ring = base_ring;
    for index in 1..rings.len() {
        tip = tube.section(index, tip.across);
        tip_ring = mesh.next_vertex();
        tube.push_ring(mesh, &tip);
    }
    let sides = sides as u32;
    mesh.triangulate_grid(rings.len() as u32, sides + 1);

    // Caps. A side stem's base is inside its parent, and a stem that tapers to nothing needs none.
    if axis.order == TRUNK && base.ring.radius > NEGLIGIBLE_M {
        let centre = tube.push_cap_centre(mesh, &base, -base.heading);
        for vertex in base_ring..base_ring + sides {
            mesh.indices.extend([vertex + 1, vertex, centre]);
        }
    }
    if rings.len() > 1 && tip.ring.radius > NEGLIGIBLE_M {
        let centre = tube.push_cap_centre(mesh, &tip, tip.heading);
        for vertex in tip_ring..tip_ring + sides {
            mesh.indices.extend([vertex, vertex + 1, centre]);
        }
    }
}

/// How the bark's texture is laid on one stem.
struct BarkTiling {
    /// How many tiles go around the stem: a whole number, so that there is no seam.
    around: f32,
    /// One tile's length along the stem, in metres.
    length: f32,
    /// How many tiles into the texture the stem's base is.
    offset: f32,
}

impl BarkTiling {
    fn new(bark: &Bark, axis: &Axis) -> Self {
        /// The girth that the tiles are fitted to, against that at the base.
        const TYPICAL_GIRTH: f32 = 0.8;
        const MAX_AROUND: f32 = 32.0;
        /// The shortest tile of a thin stem, against the bark's scale.
        const MIN_LENGTH: f32 = 0.6;
        /// The least offset, which keeps a trunk's foot at positive coordinates.
        const MIN_OFFSET: f32 = 1.5;
        /// The repeats that are set aside for the offset and the caps.
        const SPARE_REPEATS: f32 = 4.0;

        let girth = TAU * axis.radius;
        let around = (girth * TYPICAL_GIRTH / bark.scale)
            .round()
            .clamp(1.0, MAX_AROUND);
        let length = (girth / around)
            .clamp(bark.scale * MIN_LENGTH, bark.scale)
            .max(axis.length / (BARK_REPEATS - SPARE_REPEATS));
        Self {
            around,
            length,
            offset: MIN_OFFSET + axis.dice.unit(31),
        }
    }
}

/// A ring with its orientation, and what its vertices share.
#[derive(Clone, Copy)]
struct Section {
    /// Which of the tube's rings it is.
    index: usize,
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

struct Tube<'a> {
    plant: &'a GrownPlant<'a>,
    axis: &'a Axis,
    rings: &'a [Ring],
    circle: &'a [Vec2],
    sides: usize,
    tiling: BarkTiling,
    /// Whether lobes, buttresses or ribs may move its surface.
    has_relief: bool,
}

impl Tube<'_> {
    fn section(&self, index: usize, last_across: Vec3) -> Section {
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
        let tiles_along = ring.along * self.axis.length / self.tiling.length;
        Section {
            index,
            ring,
            heading,
            across,
            slope: (before.radius - after.radius) / before.at.distance(after.at).max(NEGLIGIBLE_M),
            attributes: self.attributes(&ring),
            v: (tiles_along + self.tiling.offset) / BARK_REPEATS,
        }
    }

    fn attributes(&self, ring: &Ring) -> Attributes {
        /// The radii over which bark loses its young colour, against `bark.young_radius`.
        const AGEING_RADIUS: Range<f32> = 0.6..1.6;

        let young_radius = self.plant.species.bark.young_radius;
        let wholly_young = young_radius * AGEING_RADIUS.start;
        let wholly_old = young_radius * AGEING_RADIUS.end + NEGLIGIBLE_M;
        let part = if self.axis.is_dead {
            Part::DeadWood
        } else {
            Part::Bark
        };
        Attributes {
            part,
            season_roll: 0.0,
            sky: self.plant.shade.light_at(ring.at).sky,
            lever_arm: self.axis.lever_arm_at(ring.along),
            sway_phase: self.axis.sway_phase,
            youth_or_flutter: smoothstep(wholly_old, wholly_young, ring.radius),
        }
    }

    fn push_ring(&self, mesh: &mut MeshBuilder, section: &Section) {
        /// Keeps the normals in the deepest grooves from lying flat.
        const MIN_RELIEF: f32 = 0.2;
        /// The share of the sky that a groove loses per radius of depth, up to this depth.
        const GROOVE_OCCLUSION: f32 = 3.0;
        const MAX_GROOVE_DEPTH: f32 = 0.2;
        /// The splinters at a log's butt, against those at a broken tip.
        const BUTT_SPLINTERS: f32 = 0.6;

        let Section { ring, heading, .. } = *section;
        let axis = self.axis;
        let sides = self.sides;
        let step = 1.0 / sides as f32;
        let sideways = heading.cross(section.across);
        let is_broken_tip = section.index + 1 == self.rings.len() && axis.broken_at < 1.0;
        let is_butt = section.index == 0 && axis.order == TRUNK && !axis.has_foot;
        let reliefs: Vec<f32> = if self.has_relief {
            (0..sides)
                .map(|side| relief(self.plant, axis, ring.along, side as f32 * step, sides))
                .collect()
        } else {
            Vec::new()
        };

        for (side, point) in self.circle.iter().enumerate() {
            let out = section.across * point.x + sideways * point.y;
            let mut offset = out * ring.radius;
            let mut normal = out + heading * section.slope;
            let mut attributes = section.attributes;
            if self.has_relief {
                let left = reliefs[(side + sides - 1) % sides];
                let here = reliefs[side % sides];
                let right = reliefs[(side + 1) % sides];
                offset *= here;
                let left_to_right = 2.0 * TAU * step * here.max(MIN_RELIEF);
                normal -= heading.cross(out) * (right - left) / left_to_right;
                let groove_depth = ((left + right) / 2.0 - here).clamp(0.0, MAX_GROOVE_DEPTH);
                attributes.sky *= 1.0 - groove_depth * GROOVE_OCCLUSION;
            }
            let mut at = ring.at + offset;
            if is_broken_tip {
                at += self.splinter(section, side);
            } else if is_butt {
                at -= self.splinter(section, side) * BUTT_SPLINTERS;
            }
            let u = side as f32 * step * self.tiling.around / BARK_REPEATS;
            mesh.push_vertex(attributes, at, normal, Vec2::new(u, section.v));
        }
    }

    /// How far one vertex of a broken end juts out along the stem.
    fn splinter(&self, section: &Section, side: usize) -> Vec3 {
        /// In radii.
        const MAX_LENGTH: f32 = 2.0;
        /// The roll of the first side. The others count up from it.
        const FIRST_ROLL: u64 = 40;

        let roll = self.axis.dice.unit(FIRST_ROLL + (side % self.sides) as u64);
        section.heading * section.ring.radius * MAX_LENGTH * roll
    }

    /// Adds the point of a low cone over one end, and returns its index.
    fn push_cap_centre(&self, mesh: &mut MeshBuilder, end: &Section, outward: Vec3) -> u32 {
        /// In radii.
        const CAP_HEIGHT: f32 = 0.3;

        let centre = mesh.next_vertex();
        let at = end.ring.at + outward * end.ring.radius * CAP_HEIGHT;
        // Half way round, and half a tile on.
        let in_tiles = Vec2::new(0.5 * self.tiling.around, end.v * BARK_REPEATS + 0.5);
        mesh.push_vertex(end.attributes, at, outward, in_tiles / BARK_REPEATS);
        centre
    }
}
