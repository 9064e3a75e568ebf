//! The nearest level as one ordinary mesh, for export.

use super::kit::Placement;
use super::model::NearModel;
use crate::botany::life::{Individual, Phenology};
use crate::botany::mesh::detail::FINEST_LEVEL;
use crate::botany::mesh::model::Model;
use crate::botany::mesh::vertex::{Part, ROLL_STEPS, Vertex};
use crate::botany::species::Species;
use glam::Vec3;

/// The most triangles of organs, for each kind of them.
const ORGAN_BUDGET: usize = 700_000;

/// The triangles of the nearest level in a season.
///
/// Organs have their fine grain if all of a kind fit in the budget, and else the lighter one. If
/// that is too much too, as with the leaves of a large tree, the lowest are modelled, and the rest
/// are the cards of `model`, which is the same individual.
pub fn nearest_triangles(
    species: &Species,
    individual: Individual,
    model: &Model,
    now: Phenology,
) -> Vec<[Vertex; 3]> {
    let near = NearModel::grow(species, individual);
    let mut triangles = Vec::new();
    let of_part = |part: Option<Part>| {
        let is_wanted = |placement: &&Placement| {
            placement.organ.map(|organ| organ.part) == part
                && placement.is_out([now.flowers, now.fruit])
        };
        near.placements.iter().filter(is_wanted).collect::<Vec<_>>()
    };
    for block in of_part(None) {
        triangles.extend(near.triangles_of(block, 0, now));
    }
    for part in [Part::Leaf, Part::Flower, Part::Fruit] {
        let mut placements = of_part(Some(part));
        placements.sort_by(|lower, upper| lower.middle.y.total_cmp(&upper.middle.y));
        let cost = |placement: &Placement, grain: usize| {
            near.pieces[usize::from(placement.pieces[grain])]
                .indices
                .len()
                / 3
        };
        let fine_cost: usize = placements.iter().map(|placement| cost(placement, 0)).sum();
        let grain = usize::from(fine_cost > ORGAN_BUDGET);
        let mut spent = 0;
        for placement in placements {
            spent += cost(placement, grain);
            if spent > ORGAN_BUDGET {
                triangles.extend(cards_above(model, part, placement.middle.y, now));
                break;
            }
            triangles.extend(near.triangles_of(placement, grain, now));
        }
    }
    triangles
}

/// What the finest whole level has of one kind of organ, from a height up.
fn cards_above(
    model: &Model,
    part: Part,
    height: f32,
    now: Phenology,
) -> impl Iterator<Item = [Vertex; 3]> {
    model.shown(FINEST_LEVEL, now).filter(move |corners| {
        let is_of_part = corners[0].is(part) || (part == Part::Leaf && corners[0].is(Part::Spray));
        is_of_part && corners.iter().any(|corner| corner.position[1] > height)
    })
}

impl NearModel {
    fn triangles_of(
        &self,
        placement: &Placement,
        grain: usize,
        now: Phenology,
    ) -> impl Iterator<Item = [Vertex; 3]> {
        let range = &self.pieces[usize::from(placement.pieces[grain])].indices;
        let (corners, _) = self.indices[range.start as usize..range.end as usize].as_chunks::<3>();
        corners
            .iter()
            .map(move |corners| {
                corners.map(|index| placed(self.vertices[index as usize], placement))
            })
            .filter(move |[first, ..]| first.is_out(now))
    }
}

/// As `placed_vertex` in `plants/near.wgsl`.
fn placed(mut vertex: Vertex, placement: &Placement) -> Vertex {
    let at = Vec3::from(vertex.position);
    vertex.position =
        (placement.placing.transform_point3(at) + placement.bend * at.y * at.y).into();
    if let Some(organ) = placement.organ {
        let normal = placement
            .placing
            .transform_vector3(Vec3::from(vertex.normal.map(f32::from)));
        vertex.normal = (normal.normalize_or(Vec3::Y) * f32::from(i8::MAX))
            .to_array()
            .map(|axis| axis as i8);
        vertex.limb = organ.limb;
        vertex.part = vertex.part / ROLL_STEPS * ROLL_STEPS
            + (organ.season_roll * f32::from(ROLL_STEPS)) as u8;
    }
    vertex
}
