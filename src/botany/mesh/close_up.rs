//! Finds the place on a plant that shows one of its parts best, and the side to see it from.

use super::flowers::Pose;
use super::fruit;
use super::levels::Fitted;
use super::midrib::{self, MidribPoint};
use super::plant::GrownPlant;
use super::sightline::hidden_share;
use crate::botany::bloom::{FlowerCards, bunch};
use crate::botany::life::Individual;
use crate::botany::organs::Organ;
use crate::botany::piece::Grain;
use crate::botany::skeleton::{Axis, Role};
use crate::botany::species::{FruitKind, Inflorescence, LeafKind, Species};
use glam::{Quat, Vec3};

/// The way to the viewer of a portrait, a little toward its light.
const FRONT: Vec3 = Vec3::new(-0.92, 0.0, -0.39);

/// A part that can be looked at closely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum CloseUp {
    Flower,
    Leaf,
    Bark,
    Fork,
    Fruit,
}

/// A sphere to fill a picture with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub middle: Vec3,
    pub radius: f32,
    pub toward_eye: Vec3,
}

impl CloseUp {
    pub const ALL: [Self; 5] = [
        Self::Leaf,
        Self::Flower,
        Self::Fruit,
        Self::Bark,
        Self::Fork,
    ];

    /// Whether a full-grown plant of the species can have this part.
    pub fn suits(self, species: &Species) -> bool {
        match self {
            Self::Flower => species.flower.kind != Inflorescence::None,
            Self::Leaf => species.leaf.kind != LeafKind::None,
            Self::Fruit => species.fruit.kind != FruitKind::None,
            Self::Bark => true,
            Self::Fork => species.crown.levels > 1,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Flower => "flower",
            Self::Leaf => "leaf",
            Self::Bark => "bark",
            Self::Fork => "fork",
            Self::Fruit => "fruit",
        }
    }

    /// When the part is at its best.
    pub fn month(self, species: &Species) -> f32 {
        match self {
            Self::Flower => species.flowering_month(),
            Self::Fruit => species.fruiting_month(),
            Self::Leaf | Self::Bark | Self::Fork => species.portrait_month(),
        }
    }

    /// None if this plant has no such part.
    pub fn find(self, species: &Species, individual: Individual) -> Option<Focus> {
        let fitted = Fitted::new(species, individual);
        let plant = &fitted.plant;
        let focus = match self {
            Self::Flower => on_flower(plant),
            Self::Leaf => on_leaf(plant),
            Self::Bark => Some(on_bark(plant)),
            Self::Fork => on_fork(plant),
            Self::Fruit => on_fruit(plant),
        }?;
        let scale = fitted.measured_scale();
        Some(Focus {
            middle: focus.middle * scale,
            radius: focus.radius * scale,
            toward_eye: focus.toward_eye.normalize_or(FRONT),
        })
    }
}

/// The one that stands farthest out toward the viewer and the light, with least in front of it.
/// Each comes with its organ's size.
fn clearest(
    plant: &GrownPlant,
    part: CloseUp,
    candidates: impl Iterator<Item = (Focus, f32)>,
) -> Option<Focus> {
    /// So many of the best are tried for what hides them, each from these turns about the upright.
    const SHORTLIST: usize = 40;
    const TURNS_RAD: [f32; 3] = [0.0, 0.6, -0.6];
    const HIDDEN_WEIGHT: f32 = 1.5;
    const TURN_WEIGHT: f32 = 0.25;
    const SKY_WEIGHT: f32 = 0.5;
    const FACING_WEIGHT: f32 = 0.25;
    const SIZE_WEIGHT: f32 = 0.3;

    let scored = candidates.map(|(focus, size)| {
        let toward_eye = focus.toward_eye.normalize_or(FRONT);
        let lit_front = (FRONT + Vec3::Y * 0.7).normalize();
        let score = focus.middle.dot(lit_front) / plant.size
            + SKY_WEIGHT * plant.shade.light_at(focus.middle).sky
            + FACING_WEIGHT * toward_eye.dot(lit_front)
            + SIZE_WEIGHT * size;
        (focus, score)
    });
    let mut scored: Vec<(Focus, f32)> = scored.collect();
    scored.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    scored.truncate(SHORTLIST);

    let now = plant.species.phenology(part.month(plant.species));
    let from_each_side = |(focus, score): (Focus, f32)| {
        TURNS_RAD.map(|turn| {
            let toward_eye = Quat::from_rotation_y(turn) * focus.toward_eye.normalize_or(FRONT);
            let hidden = hidden_share(plant, now, (focus.middle, focus.radius), toward_eye);
            (
                Focus {
                    toward_eye,
                    ..focus
                },
                score - HIDDEN_WEIGHT * hidden - TURN_WEIGHT * turn.abs(),
            )
        })
    };
    scored
        .into_iter()
        .flat_map(from_each_side)
        .max_by(|(_, one), (_, other)| one.total_cmp(other))
        .map(|(focus, _)| focus)
}

fn on_flower(plant: &GrownPlant) -> Option<Focus> {
    /// Of a long cluster, no more than so many florets' widths are shown each way.
    const MOST_FLORETS: f32 = 4.5;
    /// How far the eye is drawn round to the face of a deep flower, and of a flat one.
    const DEEP_PULL: f32 = 0.45;
    const FLAT_PULL: f32 = 1.2;
    const LEAST_OF_CLUSTER: f32 = 0.4;
    const MARGIN: f32 = 1.5;
    /// A tiny flower is shown with its stalk, to the lesser of these.
    const LEAST_OF_PLANT: f32 = 0.17;
    const LEAST_RADIUS_M: f32 = 0.03;

    let flower = &plant.species.flower;
    plant.organs.flowers.first()?;
    let piece = FlowerCards::of(flower).coarse;
    let (low, high) = piece.bounds();
    let mean =
        piece.points.iter().map(|point| point.at).sum::<Vec3>() / piece.points.len().max(1) as f32;
    let whole = (high - low).max_element() / 2.0 * MARGIN;
    let is_long = matches!(
        flower.kind,
        Inflorescence::Spike | Inflorescence::Catkin | Inflorescence::Panicle
    );
    let part = whole.min((flower.size * MOST_FLORETS).max(whole * LEAST_OF_CLUSTER));
    let radius = if flower.kind == Inflorescence::Catkin {
        whole
    } else {
        part
    };
    let radius = radius.max((plant.size * LEAST_OF_PLANT).min(LEAST_RADIUS_M));
    let poses = plant
        .organs
        .flowers
        .iter()
        .map(|organ| (organ, Pose::of(plant, organ)));
    let candidates = poses
        .filter(|(_, pose)| pose.piece == Pose::OPEN)
        .map(|(organ, pose)| {
            let facing = pose
                .placing
                .transform_vector3(Vec3::Y)
                .normalize_or(Vec3::Y);
            let open_side = pose.placing.transform_vector3(Vec3::X).normalize_or(FRONT);
            let is_deep = high.y - low.y > (high.x - low.x) * 0.7;
            let toward_eye = if is_long {
                (FRONT + open_side * flower.one_sided).with_y(0.1)
            } else {
                // One that faces away is gone round to.
                let pull = if is_deep {
                    DEEP_PULL
                } else {
                    FLAT_PULL - 2.0 * facing.dot(FRONT).min(0.0)
                };
                FRONT + facing * pull
            };
            let middle =
                pose.placing
                    .transform_point3(if is_long { mean } else { low.midpoint(high) });
            let toward_eye = toward_eye.with_y(toward_eye.y.max(-0.1));
            (
                Focus {
                    middle,
                    radius: radius * organ.size,
                    toward_eye,
                },
                organ.size,
            )
        });
    clearest(plant, CloseUp::Flower, candidates)
}

fn on_fruit(plant: &GrownPlant) -> Option<Focus> {
    const MARGIN: f32 = 1.7;

    let species = &plant.species.fruit;
    let (low, high) = bunch(species, Grain::Coarse).bounds();
    // A long stalk is left out.
    let low = low.with_y(low.y.max(species.stalk - species.length));
    let candidates = plant.organs.fruit.iter().map(|organ| {
        let (_, placing) = fruit::pose(plant, organ);
        let focus = Focus {
            middle: placing.transform_point3(low.midpoint(high)),
            radius: (high - low).max_element() / 2.0 * MARGIN * organ.size,
            toward_eye: FRONT.with_y(0.15),
        };
        (focus, organ.size)
    });
    clearest(plant, CloseUp::Fruit, candidates)
}

/// One large leaf, or the end of a spray.
fn on_leaf(plant: &GrownPlant) -> Option<Focus> {
    /// Against the length of a leaf.
    const SINGLE_RADIUS: f32 = 0.7;
    const SPRAY_RADIUS: f32 = 1.7;
    const MIN_SPRAY_RADIUS_M: f32 = 0.12;
    /// A frond or a grass blade, which is over this share of the plant and narrow, is seen from no
    /// higher than this.
    const LONG_LEAF: f32 = 0.15;
    const LONG_LEAF_RISE: f32 = 0.45;

    let leaf = &plant.species.leaf;
    let sketch = &plant.sketch;
    let is_spray = plant.species.foliage.spray > 0.0;
    let (radius, from_base) = if is_spray {
        let radius = (leaf.length * SPRAY_RADIUS)
            .max(MIN_SPRAY_RADIUS_M)
            .min(sketch.top * SINGLE_RADIUS);
        (radius, sketch.top - radius)
    } else {
        let blade = leaf.length * leaf.stalk;
        (
            (leaf.length * SINGLE_RADIUS).max(sketch.half_width * 1.3),
            (blade + sketch.top) / 2.0 - leaf.length * 0.1,
        )
    };
    let steepest = if sketch.top > plant.size * LONG_LEAF
        && sketch.half_width < sketch.top * LONG_LEAF * 2.0
    {
        LONG_LEAF_RISE
    } else {
        f32::MAX
    };
    let focus_on = |organ: &Organ| {
        let mut points = [MidribPoint::default(); 5];
        midrib::trace(&mut points, plant.bearer(), organ, 1.0);
        let point = midrib::point_at(
            &points,
            (from_base - sketch.bottom) / (sketch.top - sketch.bottom),
        );
        let toward_eye = point.face + FRONT * 0.5 + Vec3::Y * 0.1;
        let toward_eye = toward_eye.with_y(toward_eye.y.clamp(0.0, steepest));
        (
            Focus {
                middle: point.at,
                radius: radius * organ.size,
                toward_eye,
            },
            organ.size,
        )
    };
    clearest(
        plant,
        CloseUp::Leaf,
        plant.organs.leaves.iter().map(focus_on),
    )
}

/// The front of the foremost trunk, at breast height.
fn on_bark(plant: &GrownPlant) -> Focus {
    const BREAST_HEIGHT_M: f32 = 1.3;
    const HIGHEST_ALONG: f32 = 0.3;
    const RADIUS_M: f32 = 0.22;
    const RADII_SHOWN: f32 = 3.5;

    let skeleton = &plant.skeleton;
    let forwardness = |axis: &&Axis| skeleton.first_node(axis).at.dot(FRONT);
    let trunk = skeleton
        .axes
        .iter()
        .filter(|axis| skeleton.rises_from_ground(axis))
        .max_by(|one, other| forwardness(one).total_cmp(&forwardness(other)))
        .unwrap_or(&skeleton.axes[0]);
    let node = skeleton.node_at(trunk, (BREAST_HEIGHT_M / trunk.length).min(HIGHEST_ALONG));
    let radius = trunk.radius_at(plant.species, &node);
    Focus {
        middle: node.at + FRONT * radius,
        radius: RADIUS_M.min(radius * RADII_SHOWN),
        toward_eye: FRONT.with_y(0.05),
    }
}

/// Where the stoutest limb or fork leaves its stem, seen from the side.
fn on_fork(plant: &GrownPlant) -> Option<Focus> {
    /// In radii of the stem that forks.
    const RADII_SHOWN: f32 = 3.6;

    let skeleton = &plant.skeleton;
    let girth = |axis: &&Axis| axis.core_radius(plant.species, &skeleton.nodes_of(axis)[1]);
    let limb = skeleton
        .axes
        .iter()
        .filter(|axis| axis.role == Role::Stem && axis.parent.is_some())
        .max_by(|one, other| girth(one).total_cmp(&girth(other)))?;
    let joint = limb.parent?;
    let parent = &skeleton.axes[joint.axis];
    let node = skeleton.node_at(parent, joint.along);
    let radius = parent.radius_at(plant.species, &node);
    let way = skeleton.nodes_of(limb)[1].heading();
    let aside = way.cross(node.tangent).with_y(0.0).normalize_or(FRONT);
    Some(Focus {
        middle: node.at + (way + node.tangent) * radius * 0.6,
        radius: radius * RADII_SHOWN,
        toward_eye: aside * aside.dot(FRONT).signum(),
    })
}
