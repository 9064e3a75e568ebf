//! The records and lists that Rust and the plant shaders share. The shaders' structs say what each
//! field means.

use crate::botany::life::Stage;
use crate::botany::mesh::{LEVELS, is_bare};
use crate::botany::species::Habit;
use crate::render::frame::{LUMA, SEASON_ALTITUDES_M};
use crate::scene::plants::{Shape, VARIANTS};
use crate::scene::{Bounds, Scene};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

pub const NONE: u32 = u32::MAX;
/// The most models that are on the GPU at once.
pub const MODELS: u32 = 768;
/// As many as a texture may have layers, within wgpu's default limits. The numbers of small
/// impostors start from here.
pub const MOST_IMPOSTORS: u32 = 256;
/// Impostors are baked from this many heights, from level to nearly overhead, and this many
/// radians apart.
pub const ELEVATIONS: usize = 3;
pub const ELEVATION_STEP: f32 = 0.62;
/// One instance draws this many quads, since a GPU is slow with tiny instances.
pub const IMPOSTORS_PER_INSTANCE: u16 = 256;

/// Culling goes over plants in runs of up to this many, each of one stand.
pub const RUN: u32 = 256;
/// Impostors are binned by distance, so that they are drawn front to back.
pub const RINGS: u32 = 128;
/// There is a bin for each level of each model, and then one for each ring.
pub const MESH_BINS: u32 = LEVELS as u32 * MODELS;
pub const BINS: u32 = MESH_BINS + RINGS;
/// The wood of each mesh bin, then the organs of each, then all the impostors.
pub const DRAWS: u32 = 2 * MESH_BINS + 1;

// The sizes of structs that only the shaders read and write.
pub const PENDING_BYTES: usize = 16;
pub const DRAWN_BYTES: usize = 32;
pub const CARD_BYTES: usize = 80;
pub const COUNTER_BYTES: usize = 20 + 4 * LEVELS + 8 * (BINS + MESH_BINS) as usize;

/// `Culling` in `plants/lists.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CullingUniform {
    pub sides: [[f32; 4]; 4],
    pub level_ends_m: [f32; LEVELS],
    pub forced: u32,
    pub size: [f32; 2],
    pub impostor_px: f32,
    pub impostor_azimuths: f32,
    pub bare: ModelBits,
}

/// One bit for each model.
pub type ModelBits = [u32; (MODELS / u32::BITS) as usize];

/// `Mesh` in `plants/sort.wgsl`: where one level of a model is in the pool's buffers.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MeshRecord {
    pub wood_start: u32,
    pub twigs_start: u32,
    pub organs_start: u32,
    pub end: u32,
    pub base_vertex: u32,
}

impl MeshRecord {
    /// While the plant is in leaf.
    pub fn triangles(self) -> u32 {
        (self.twigs_start - self.wood_start + self.end - self.organs_start) / 3
    }
}

/// What a model's impostor covers from one elevation.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Extent {
    pub half_width: f32,
    pub bottom: f32,
    pub top: f32,
    pub spare: f32,
}

pub type Extents = [Extent; ELEVATIONS];

/// `Shape` in `plants/types.wgsl`: what a shape is drawn with, and what the season does to it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ShapeRecord {
    pub models: [u32; VARIANTS as usize],
    pub extents: Extents,
    pub summer: [f32; 4],
    pub spring: [f32; 4],
    pub autumn: [f32; 4],
    pub young: [f32; 4],
    pub season: [f32; 4],
    pub leaves_by_altitude: [f32; 4],
    pub fresh_by_altitude: [f32; 4],
    pub autumn_by_altitude: [f32; 4],
    pub near_m: [f32; VARIANTS as usize],
    pub height: f32,
    pub radius: f32,
    pub sway: f32,
    pub translucency: f32,
    pub skin: u32,
    pub impostor: u32,
    pub underside: f32,
    pub is_mesh_only: u32,
    pub is_log: u32,
    pub shed: f32,
    pub baked_leaves: f32,
    pub spare: u32,
}

impl ShapeRecord {
    /// Of a shape that is not drawn.
    pub fn absent() -> Self {
        Self {
            models: [NONE; VARIANTS as usize],
            impostor: NONE,
            ..Self::zeroed()
        }
    }

    /// Of a living plant in the scene's season, with nothing yet to draw it with.
    pub fn new(scene: &Scene, shape: &Shape) -> Self {
        /// About how much of bark is its marks, and what its furrows leave of its brightness.
        const MARK_SHARE: f32 = 0.25;
        const FURROWED_BRIGHTNESS: f32 = 0.9;
        /// Of a withered stalk, against its autumn leaves.
        const WITHERED_BRIGHTNESS: f32 = 0.7;

        let species = &shape.kind;
        let leaf = &species.leaf;
        let bark = &species.bark;
        let now = scene.phenology(species, scene.outdoors().map_or(0.0, |land| land.surface_m));
        let by_altitude = SEASON_ALTITUDES_M.map(|at_m| scene.phenology(species, at_m));
        let leaves_by_altitude = by_altitude.map(|there| there.leaves);

        let painted = shape.painted().leaf.colour;
        let summer_brightness = brightness(painted.linear());
        let summer = leaf.colour.linear() / summer_brightness;
        let spring = leaf.spring_colour.linear() / summer_brightness;
        let autumn = leaf.autumn_colour.linear() / summer_brightness;

        let mean_bark = bark
            .colour
            .linear()
            .lerp(bark.mark_colour.linear(), MARK_SHARE);
        let bark_brightness = brightness(mean_bark) * FURROWED_BRIGHTNESS;
        let withered = now.autumn * f32::from(species.foliage.habit == Habit::DiesBack);
        let withered_colour = leaf.autumn_colour.linear() * WITHERED_BRIGHTNESS;
        let young = bark.young_colour.linear().lerp(withered_colour, withered);
        Self {
            summer: summer.extend(f32::from(leaf.colour != painted)).into(),
            spring: spring.extend(now.fresh).into(),
            autumn: autumn.extend(now.autumn).into(),
            young: young.extend(bark_brightness).into(),
            season: [now.leaves, now.flowers, now.fruit, now.stature],
            leaves_by_altitude,
            fresh_by_altitude: by_altitude.map(|there| there.fresh),
            autumn_by_altitude: by_altitude.map(|there| there.autumn),
            baked_leaves: leaves_by_altitude.into_iter().fold(0.0, f32::max),
            sway: species.crown.sway,
            translucency: leaf.translucency,
            underside: leaf.underside,
            ..Self::absent()
        }
    }

    /// The same for one of the species' shapes.
    pub fn of_shape(self, shape: &Shape) -> Self {
        let stage = shape.kind.stage(shape.individual.age);
        let is_held = shape.support.is_some();
        let [leaves, flowers, fruit, stature] = self.season;
        Self {
            sway: if stage == Stage::Living && !is_held {
                self.sway
            } else {
                0.0
            },
            season: [leaves, flowers, fruit, if is_held { 1.0 } else { stature }],
            is_mesh_only: u32::from(stage == Stage::Log || is_held),
            is_log: (stage == Stage::Log).into(),
            shed: shape.shedding(),
            ..self
        }
    }

    /// A guest bends with its host, and is not drawn without it.
    pub fn on_host(self, host: &Self) -> Self {
        if host.models[0] == NONE {
            return Self::absent();
        }
        Self {
            height: host.height,
            sway: host.sway,
            ..self
        }
    }

    pub fn is_bare(&self) -> bool {
        is_bare(self.season[0])
    }

    pub fn sized(self, bounds: Bounds, extents: Extents) -> Self {
        Self {
            height: bounds.height,
            radius: bounds.radius,
            extents,
            ..self
        }
    }

    /// With the impostor of another shape, enlarged `scale` times.
    pub fn with_impostor_of(self, other: &Self, scale: f32) -> Self {
        let extents = other.extents.map(|extent| Extent {
            half_width: extent.half_width * scale,
            bottom: extent.bottom * scale,
            top: extent.top * scale,
            spare: 0.0,
        });
        let (height, radius) = match self.models[0] {
            NONE => (other.height * scale, other.radius * scale),
            _ => (self.height, self.radius),
        };
        Self {
            impostor: other.impostor,
            baked_leaves: other.baked_leaves,
            ..self.sized(Bounds { height, radius }, extents)
        }
    }

    /// The shares of leaves, flowers and fruit, as coarsely as an impostor follows them.
    pub fn coarse_season(&self) -> [u8; 3] {
        const STEPS: f32 = 3.0;
        let [leaves, flowers, fruit, _] = self.as_baked().season;
        [leaves, flowers, fruit].map(|share| (share * STEPS).round() as u8)
    }

    /// An impostor has as many leaves as the plant has at any altitude, and loses the rest as it is
    /// drawn.
    pub fn as_baked(mut self) -> Self {
        self.season[0] = self.baked_leaves;
        self
    }
}

/// Never zero, so that it can be divided by.
fn brightness(colour: Vec3) -> f32 {
    const DARKEST: f32 = 1e-3;
    colour.dot(LUMA).max(DARKEST)
}
