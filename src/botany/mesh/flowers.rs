//! Flowers. They are modelled while they are few and near; otherwise each flower or cluster is two
//! cards, with pictures of that same model.

use super::builder::{Attributes, MeshBuilder};
use super::detail::{FINEST_LEVEL, LEVELS, pick_evenly};
use super::plant::GrownPlant;
use super::vertex::Part;
use crate::botany::bloom::{FlowerCards, Phase, cluster};
use crate::botany::organs::Organ;
use crate::botany::paint::Region;
use crate::botany::piece::{Grain, Piece, Swatch, bezier_path, placing};
use crate::botany::species::{FloretForm, Inflorescence};
use glam::{Affine3A, Quat, Vec2, Vec3};

/// About the most triangles that are spent on modelled flowers.
const TRIANGLE_BUDGET: [usize; LEVELS] = [4200, 600, 180];
/// The most flowers or clusters in each level.
const CLUSTER_BUDGET: [f32; LEVELS] = [1500.0, 300.0, 110.0];
/// The same for catkins and such, whose radius is under so many of the finest level's tolerances.
const SLIGHT_BUDGET: [f32; LEVELS] = [300.0, 0.0, 0.0];
const SLIGHT_RADIUS: f32 = 3.0;
/// Cards are enlarged by this power of the share that is kept, which nearly keeps their area.
const ENLARGEMENT_EXPONENT: f32 = -0.42;

pub(super) struct Flowers<'a> {
    plant: &'a GrownPlant<'a>,
    /// None if the plant bears no flower.
    cards: Option<FlowerCards<'a>>,
}

impl<'a> Flowers<'a> {
    pub fn new(plant: &'a GrownPlant<'a>) -> Self {
        let has_any = !plant.organs.flowers.is_empty();
        Self {
            plant,
            cards: has_any.then(|| FlowerCards::of(&plant.species.flower)),
        }
    }

    pub fn add(&self, mesh: &mut MeshBuilder, level: usize) {
        let Some(cards) = &self.cards else { return };
        let plant = self.plant;
        let organs = &plant.organs.flowers;
        let triangles_each = TRIANGLE_BUDGET[level] / organs.len();
        let pieces = (cards.coarse.triangles() <= triangles_each)
            .then(|| pieces(plant, Grain::Medium, triangles_each));
        let is_slight = matches!(cards.flower.form, FloretForm::Tuft | FloretForm::Spikelet)
            && cards.radius < plant.tolerance(FINEST_LEVEL) * SLIGHT_RADIUS;
        let budget = if is_slight {
            SLIGHT_BUDGET
        } else {
            CLUSTER_BUDGET
        };
        let share = (budget[level] / organs.len() as f32).min(1.0);
        let scale = if is_slight {
            1.0
        } else {
            libm::powf(share, ENLARGEMENT_EXPONENT)
        };
        for organ in pick_evenly(organs, share) {
            let pose = Pose::of(plant, organ);
            pose.add_stalk(mesh, plant.tolerance(level));
            match &pieces {
                Some(pieces) => mesh.push_piece(pose.attributes, &pieces[pose.piece], pose.placing),
                None if pose.piece == Pose::OPEN => {
                    pose.add_cards(mesh, cards, scale);
                }
                None => {}
            }
        }
    }
}

/// An open flower or a whole cluster, and then a single flower's bud and spent head.
pub(super) fn pieces(plant: &GrownPlant, finest: Grain, triangles: usize) -> Vec<Piece> {
    let flower = &plant.species.flower;
    let count = if flower.kind == Inflorescence::Single {
        PHASES.len()
    } else {
        1
    };
    let piece = |&phase: &Phase| finest.within(triangles, |grain| cluster(flower, phase, grain));
    PHASES[..count].iter().map(piece).collect()
}

const PHASES: [Phase; 3] = [Phase::Open, Phase::Bud, Phase::Spent];

/// One flower or cluster, at the end of its stalk.
pub(super) struct Pose {
    /// Which of the plant's [`pieces`] it is.
    pub piece: usize,
    pub placing: Affine3A,
    pub attributes: Attributes,
    toward_light: Vec3,
    /// The control points of its stalk.
    stalk: [Vec3; 4],
    stalk_radius: f32,
}

impl Pose {
    pub const OPEN: usize = 0;

    pub fn of(plant: &GrownPlant, organ: &Organ) -> Self {
        /// A stalk's usual radius is the greater of these shares: of its own length, and of a
        /// floret's width. It takes that of its stem, if that is within these times of it.
        const RADIUS_OF_LENGTH: f32 = 0.01;
        const RADIUS_OF_FLORET: f32 = 0.028;
        const RADIUS_LIMITS: [f32; 2] = [0.4, 1.4];
        /// How far single flowers turn by chance.
        const FACING_JITTER: f32 = 0.22;
        /// The radius of the crook from which a flower nods, against its width.
        const CROOK: f32 = 0.3;
        /// How far along the stalk its control points are.
        const HANDLE: f32 = 0.4;

        let flower = &plant.species.flower;
        let is_single = flower.kind == Inflorescence::Single;
        // The first of a plant's few flowers is always open.
        let is_first = plant
            .organs
            .flowers
            .first()
            .is_some_and(|first| first.dice == organ.dice);
        let phase = if is_single && !is_first {
            Phase::of(flower, organ.dice.unit(23))
        } else {
            Phase::Open
        };
        let out = (organ.leaving + organ.face * 0.1)
            .with_y(0.0)
            .normalize_or(Vec3::X);
        let length = flower.stalk * organ.size;
        let mut end = organ.at + organ.heading * length;
        let mut facing = organ.heading;
        let mut handle = length * HANDLE;
        let mut up = (out + organ.face * 0.6).cross(facing);
        if is_single {
            let nod = (flower.nod + flower.bud_nod * f32::from(phase == Phase::Bud))
                .min(175.0)
                .to_radians();
            facing = Quat::from_axis_angle(Vec3::Y.cross(out), nod) * facing;
            facing = (facing + organ.dice.offset(24) * FACING_JITTER).normalize_or(Vec3::Y);
            let crook = flower.size * organ.size * CROOK * nod.abs();
            end += out * crook;
            handle = (handle * (1.0 - nod.abs() / 4.0)).max(crook * 1.5);
            up = Vec3::Y - out * 0.1;
        }

        let (mut attributes, toward_light) = plant.lit_organ(organ, Part::Flower, end);
        // Flowers are shaded less than the leaves around them.
        attributes.sky = attributes.sky.sqrt();
        let axis = &plant.skeleton.axes[organ.axis];
        let stem_radius = axis.core_radius(plant.species, &plant.skeleton.node_at(axis, 1.0));
        let usual_radius =
            (flower.stalk * RADIUS_OF_LENGTH).max(flower.size * RADIUS_OF_FLORET) * organ.size;
        let setting_out = organ.leaving * (length * HANDLE).max(handle);
        Self {
            piece: PHASES
                .iter()
                .position(|&known| known == phase)
                .unwrap_or(Self::OPEN),
            placing: placing(end, facing, up, organ.size),
            attributes,
            toward_light,
            stalk: [organ.at, organ.at + setting_out, end - facing * handle, end],
            stalk_radius: stem_radius.clamp(
                usual_radius * RADIUS_LIMITS[0],
                usual_radius * RADIUS_LIMITS[1],
            ),
        }
    }

    /// Adds the stalk, unless it is too short to see.
    pub fn add_stalk(&self, mesh: &mut MeshBuilder, tolerance: f32) {
        /// In tolerances.
        const VISIBLE_LENGTH: f32 = 3.0;
        /// Against the radius at the base.
        const TIP_RADIUS: f32 = 0.75;
        const MAX_STEPS: f32 = 14.0;
        const MAX_SIDES: u32 = 8;

        let [start, first, second, end] = self.stalk;
        if start.distance(end) < tolerance * VISIBLE_LENGTH {
            return;
        }
        let bow = (start + second - first * 2.0)
            .length()
            .max((first + end - second * 2.0).length());
        let steps = (bow / tolerance * 0.3).sqrt().ceil().clamp(1.0, MAX_STEPS) as u32;
        let sides = ((self.stalk_radius / tolerance).sqrt() as u32 * 2).clamp(3, MAX_SIDES);
        let radii = [self.stalk_radius, self.stalk_radius * TIP_RADIUS];
        let mut piece = Piece::default();
        piece.add_cord(&bezier_path(self.stalk, steps), radii, sides, Swatch::Stalk);
        mesh.push_piece(self.attributes, &piece, Affine3A::IDENTITY);
    }

    /// The view from the side, and then the view from above or the first one again, turned.
    fn add_cards(&self, mesh: &mut MeshBuilder, cards: &FlowerCards, scale: f32) {
        const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        /// How far the normals lean toward the sky.
        const SKYWARD_LEAN: f32 = 0.5;
        /// A cluster that arches by more than this has its two cards closer together.
        const ARCHED_DEG: f32 = 30.0;
        const ARCHED_HALF_TURN_RAD: f32 = 0.45;

        let normal = self.toward_light + Vec3::Y * SKYWARD_LEAN;
        let mut add_card = |region: Region, place: &dyn Fn(Vec2) -> Vec3| {
            for corner in CORNERS {
                let at = self.placing.transform_point3(place(corner) * scale);
                mesh.push_vertex(self.attributes, at, normal, region.uv(corner.x, corner.y));
            }
            mesh.triangulate_grid(2, 2);
        };
        let side_view = |turn: f32| {
            move |corner: Vec2| {
                Quat::from_rotation_y(turn)
                    * (cards.low + (cards.high - cards.low) * corner).extend(0.0)
            }
        };
        if let Some(height) = cards.face_height() {
            add_card(Region::FLOWER_SIDE, &side_view(0.0));
            add_card(Region::FLOWER_FACE, &|corner| {
                let at = (corner * 2.0 - 1.0) * cards.radius;
                Vec3::new(at.x, height, at.y)
            });
            return;
        }
        let half_turn = if cards.flower.arch > ARCHED_DEG {
            ARCHED_HALF_TURN_RAD
        } else {
            std::f32::consts::FRAC_PI_4
        };
        add_card(Region::FLOWER_SIDE, &side_view(half_turn));
        add_card(Region::FLOWER_SIDE, &side_view(-half_turn));
    }
}
