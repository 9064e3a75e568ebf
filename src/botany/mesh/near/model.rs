//! Gathers the nearest level of one plant.

use super::kit::{Kit, NearPiece, Placement};
use super::leaf::LeafMaker;
use super::{blocks, shoot};
use crate::botany::bloom::bunch;
use crate::botany::life::Individual;
use crate::botany::mesh::builder::MeshBuilder;
use crate::botany::mesh::coverage::Coverage;
use crate::botany::mesh::detail::FINEST_LEVEL;
use crate::botany::mesh::flowers::{self, Pose};
use crate::botany::mesh::levels::Fitted;
use crate::botany::mesh::midrib::{self, MidribPoint};
use crate::botany::mesh::plant::{GrownPlant, leaf_middle};
use crate::botany::mesh::vertex::{Part, Vertex};
use crate::botany::mesh::wood::{self, Fineness};
use crate::botany::mesh::{fruit, leaves, spines};
use crate::botany::organs::Organ;
use crate::botany::piece::{Grain, Piece, placing};
use crate::botany::shoot::Shoot;
use crate::botany::sketch::Lamina;
use crate::botany::species::Species;
use crate::botany::support::Support;
use glam::{Affine3A, Vec2, Vec3};

/// The tolerance of its wood: against the finest level's, and at most.
const TOLERANCE_SHARE: f32 = 0.35;
const MAX_TOLERANCE_M: f32 = 0.004;
const WOOD_VERTEX_BUDGET: usize = 110_000;
/// The most triangles in one piece, fine and light, and in all the leaves that are made in place.
const PIECE_BUDGETS: [usize; 2] = [26_000, 4000];
const LEAF_BUDGET: usize = 120_000;
const GRAINS: [Grain; 2] = [Grain::Fine, Grain::Medium];

pub struct NearModel {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub pieces: Vec<NearPiece>,
    pub placements: Vec<Placement>,
    /// Whether it has wood that is stout enough for its bark to be looked at.
    pub has_bark: bool,
}

impl NearModel {
    pub fn grow(species: &Species, individual: Individual) -> Self {
        Self::grow_on(species, individual, None)
    }

    /// On a support, if it is given one.
    pub fn grow_on(species: &Species, individual: Individual, support: Option<&Support>) -> Self {
        const STOUT_RADIUS_M: f32 = 0.025;

        let fitted = Fitted::on(species, individual, support);
        let plant = &fitted.plant;
        let mesh = MeshBuilder::new(plant.size, plant.skeleton.nodes.len() * 2, 0);
        let mut kit = Kit {
            mesh,
            pieces: Vec::new(),
            placements: Vec::new(),
        };
        add_in_place(&mut kit, plant);
        add_shoots(&mut kit, plant);
        add_blooms(&mut kit, plant);

        let scale = fitted.measured_scale();
        for placement in &mut kit.placements {
            placement.placing = Affine3A::from_scale(Vec3::splat(scale)) * placement.placing;
            placement.bend *= scale;
            placement.middle *= scale;
            placement.radius *= scale;
        }
        Self {
            vertices: kit.mesh.vertices,
            indices: kit.mesh.indices,
            pieces: kit.pieces,
            placements: kit.placements,
            has_bark: plant.skeleton.axes[0].radius * scale > STOUT_RADIUS_M,
        }
    }
}

/// Wood, stalks, spines, and the leaves of a plant that has no sprays.
fn add_in_place(kit: &mut Kit, plant: &GrownPlant) {
    let tolerance = (plant.tolerance(FINEST_LEVEL) * TOLERANCE_SHARE).min(MAX_TOLERANCE_M);
    let fineness = Fineness {
        tolerance,
        budget: WOOD_VERTEX_BUDGET,
        min_diameter: 0.0,
    };
    wood::add(&mut kit.mesh, plant, &fineness);
    blocks::cut(kit, 0, plant.size, true);

    let start = kit.mesh.next_index();
    if plant.species.foliage.spray == 0.0 {
        add_single_leaves(&mut kit.mesh, plant);
    }
    for organ in &plant.organs.flowers {
        Pose::of(plant, organ).add_stalk(&mut kit.mesh, tolerance);
    }
    spines::add(&mut kit.mesh, plant);
    blocks::cut(kit, start, plant.size, false);
}

/// Where there are too many for even the coarsest grain, they stay cards.
fn add_single_leaves(mesh: &mut MeshBuilder, plant: &GrownPlant) {
    /// The flutter that a fleshy leaf loses per unit of thickness, as its card does.
    const STIFFENING: f32 = 4.0;
    const BASE_SKY: f32 = 0.75;

    let organs = &plant.organs.leaves;
    let Some(first) = organs.first() else { return };
    let lamina = Lamina::of(plant.species);
    let fits = |grain: &Grain| {
        single_leaf(plant, &lamina, first, *grain).triangles() * organs.len() <= LEAF_BUDGET
    };
    let Some(grain) = [Grain::Fine, Grain::Medium, Grain::Coarse]
        .into_iter()
        .find(fits)
    else {
        return leaves::add(mesh, plant, &Coverage::new(plant), FINEST_LEVEL);
    };

    let suppleness = (1.0 - plant.species.foliage.thickness * STIFFENING).max(0.0);
    for organ in organs {
        let (attributes, _) = plant.lit_organ(organ, Part::Leaf, leaf_middle(organ, &plant.sketch));
        let mut piece = single_leaf(plant, &lamina, organ, grain);
        for point in &mut piece.points {
            point.sky = crate::curve::mix(BASE_SKY, 1.0, point.flutter.min(1.0));
            point.flutter *= suppleness;
        }
        mesh.push_piece(attributes, &piece, Affine3A::IDENTITY);
    }
}

/// It is laid on the surface that its card has.
fn single_leaf(plant: &GrownPlant, lamina: &Lamina, organ: &Organ, grain: Grain) -> Piece {
    const MIDRIB_POINTS: usize = 25;

    let sketch = &plant.sketch;
    let mut points = [MidribPoint::default(); MIDRIB_POINTS];
    midrib::trace(&mut points, plant.bearer(), organ, 1.0);
    let fold = Vec2::from_angle(plant.species.foliage.fold.to_radians());
    let surface = |flat: Vec2| {
        let point = midrib::point_at(
            &points,
            (flat.y - sketch.bottom) / (sketch.top - sketch.bottom),
        );
        let offset = point.across * flat.x * fold.x + point.face * flat.x.abs() * fold.y;
        (point.at + offset * organ.size, point.face)
    };
    let maker = LeafMaker {
        species: plant.species,
        lamina,
        grain,
        rows: grain.pick([3, 6, 14]),
        size: organ.size,
    };
    maker.make(&surface, organ.dice)
}

/// A shoot for each spray, bent to the parabola through the ends and the middle of its card.
fn add_shoots(kit: &mut Kit, plant: &GrownPlant) {
    let species = plant.species;
    if species.foliage.spray == 0.0 || plant.organs.leaves.is_empty() {
        return;
    }
    let layout = Shoot::of(species, plant.organs.has_sprigs);
    let [fine, light] = [0, 1].map(|index| {
        GRAINS[index].within(PIECE_BUDGETS[index], |grain| {
            shoot::piece(species, &layout, grain)
        })
    });
    let stock = kit.add_stock(Part::Leaf, &fine, &light);

    let sketch = &plant.sketch;
    let base = -sketch.bottom / (sketch.top - sketch.bottom);
    for organ in &plant.organs.leaves {
        let mut points = [MidribPoint::default(); 5];
        midrib::trace(&mut points, plant.bearer(), organ, 1.0);
        let [middle, tip] = [(base + 1.0) / 2.0, 1.0].map(|along| midrib::point_at(&points, along));
        let along = (middle.at * 4.0 - tip.at - organ.at * 3.0) / sketch.top;
        let bend = (tip.at + organ.at - middle.at * 2.0) * 2.0 / (sketch.top * sketch.top);
        let mut placed = placing(organ.at, organ.heading, organ.face, organ.size);
        placed.matrix3.y_axis = along.into();
        placed.matrix3.z_axis = (middle.face * organ.size).into();
        kit.place(
            stock,
            placed,
            bend,
            plant
                .lit_organ(organ, Part::Leaf, leaf_middle(organ, sketch))
                .0,
        );
    }
}

fn add_blooms(kit: &mut Kit, plant: &GrownPlant) {
    let organs = &plant.organs;
    if !organs.flowers.is_empty() {
        let [fine, light] =
            [0, 1].map(|index| flowers::pieces(plant, GRAINS[index], PIECE_BUDGETS[index]));
        let stocks: Vec<_> = fine
            .iter()
            .zip(&light)
            .map(|(fine, light)| kit.add_stock(Part::Flower, fine, light))
            .collect();
        for organ in &organs.flowers {
            let pose = Pose::of(plant, organ);
            kit.place(
                stocks[pose.piece],
                pose.placing,
                Vec3::ZERO,
                pose.attributes,
            );
        }
    }
    if !organs.fruit.is_empty() {
        let [fine, light] = [0, 1].map(|index| {
            GRAINS[index].within(PIECE_BUDGETS[index], |grain| {
                bunch(&plant.species.fruit, grain)
            })
        });
        let stock = kit.add_stock(Part::Fruit, &fine, &light);
        for organ in &organs.fruit {
            let (attributes, placed) = fruit::pose(plant, organ);
            kit.place(stock, placed, Vec3::ZERO, attributes);
        }
    }
}
