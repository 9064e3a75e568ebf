//! The plant shaders, with what each imports and takes from Rust.

use super::records::{
    BINS, ELEVATION_STEP, ELEVATIONS, IMPOSTORS_PER_INSTANCE, MESH_BINS, MODELS, MOST_IMPOSTORS,
    NONE, RINGS, RUN,
};
use crate::botany::mesh::{
    BARK_REPEATS, LEVELS, LIMBS_SHED, LOWEST_SHEDDING_M, Part, ROLL_STEPS, SPRAYS_SHED, Vertex,
};
use crate::botany::paint::{ALPHA_CUTOFF, BARK_SIDE, Region, SHEET};
use crate::botany::storey::Storey;
use crate::botany::variation;
use crate::render::frame::{COMMON, VIEWS};
use crate::render::gpu::{ShaderFile, shader_file};
use crate::render::occlusion::HIDDEN;
use crate::scene::plants::{
    FULL_SCALE, LENS_GREY, LENS_SCALE, STANDS, STEPS_PER_M, TURN_STEPS, VARIANTS, YEAR_WRAP,
};
use glam::{UVec2, Vec2, Vec3};

/// More than a vertex loses of its coordinates by packing them.
const UV_ROUNDING: f32 = 1e-4;

/// `Vertex` in `plants/vertex.wgsl`.
pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Snorm8x4, 2 => Unorm16x2, 3 => Uint8x4
    ],
};

static TYPES: ShaderFile = shader_file!(
    "plants/types.wgsl",
    imports: [COMMON],
    constants: {
        NONE: NONE,
        FIRST_SMALL_IMPOSTOR: MOST_IMPOSTORS,
        LEVELS: LEVELS,
        MODELS: MODELS,
        VIEWS: VIEWS,
        ELEVATIONS: ELEVATIONS,
        ELEVATION_STEP: ELEVATION_STEP,
        IMPOSTORS_PER_INSTANCE: IMPOSTORS_PER_INSTANCE,
        PLANT_TURN_STEPS: TURN_STEPS,
        PLANT_VARIANTS: VARIANTS,
    },
);

static COLOURS: ShaderFile = shader_file!(
    "plants/colours.wgsl",
    imports: [TYPES],
    constants: {
        LEAF_GENE_SHIFT: variation::GOLDEN_TINT,
        PETAL_PALING_GENES: Vec2::from(variation::PALING_GENE),
        PETAL_DEEPENING: variation::DEEPENING,
        LENS_GREY: LENS_GREY,
        LENS_LOW_COLOUR: Vec3::from(LENS_SCALE[0]),
        LENS_MIDDLE_COLOUR: Vec3::from(LENS_SCALE[1]),
        LENS_HIGH_COLOUR: Vec3::from(LENS_SCALE[2]),
    },
);

static INSTANCE: ShaderFile = shader_file!(
    "plants/instance.wgsl",
    imports: [TYPES],
    constants: {
        PLANT_STEPS_PER_M: STEPS_PER_M,
        PLANT_FULL_SCALE: f32::from(FULL_SCALE),
        PLANT_YEAR_WRAP: YEAR_WRAP,
        PLANT_STANDS: STANDS,
        CROWN_WIDTH_GENE_SHARE: variation::CROWN_WIDTH_SHARE,
    },
);

static LISTS: ShaderFile = shader_file!(
    "plants/lists.wgsl",
    imports: [INSTANCE],
    constants: { RINGS: RINGS, MESH_BINS: MESH_BINS, BINS: BINS, PLANT_GROUP_SIZE: RUN },
);

pub static CULL: ShaderFile = shader_file!(
    "plants/cull.wgsl",
    imports: [LISTS, HIDDEN],
    constants: { CANOPY_STOREY: Storey::Canopy as u32, GROUND_STOREY: Storey::Ground as u32 },
);

static CARDS: ShaderFile = shader_file!("plants/cards.wgsl", imports: [LISTS, COLOURS]);
pub static SORT: ShaderFile = shader_file!("plants/sort.wgsl", imports: [CARDS]);

static VERTEX: ShaderFile = shader_file!(
    "plants/vertex.wgsl",
    imports: [TYPES],
    constants: {
        DEAD_WOOD: Part::DeadWood as u32,
        SPRAY: Part::Spray as u32,
        FLOWER: Part::Flower as u32,
        FRUIT: Part::Fruit as u32,
        CALYX: Part::Calyx as u32,
        ORGAN_ROLL_BITS: ROLL_STEPS.ilog2(),
    },
);

static WIND: ShaderFile = shader_file!("plants/wind.wgsl", imports: [VERTEX]);

static ZONE: ShaderFile = shader_file!("plants/zone.wgsl", imports: [TYPES]);

static ORGANS: ShaderFile = shader_file!(
    "plants/organs.wgsl",
    imports: [ZONE, WIND, COLOURS],
    constants: {
        SHEET_SIZE: UVec2::from(SHEET).as_vec2(),
        SHEET_ALPHA_CUTOFF: ALPHA_CUTOFF,
        PALETTE_LOW: Region::PALETTE.uv(0.0, 1.0) - Vec2::splat(UV_ROUNDING),
        PALETTE_HIGH: Region::PALETTE.uv(1.0, 0.0) + Vec2::splat(UV_ROUNDING),
        LIMBS_SHED: LIMBS_SHED,
        SPRAYS_SHED: SPRAYS_SHED,
        LOWEST_SHEDDING_M: Vec2::from(LOWEST_SHEDDING_M),
        TWIG_UV_SCALE: Region::TWIG.scale_from(Region::LEAF),
        TWIG_UV_OFFSET: Region::TWIG.offset_from(Region::LEAF),
    },
);

static WOOD: ShaderFile = shader_file!(
    "plants/wood.wgsl",
    imports: [ZONE, WIND, COLOURS],
    constants: { BARK_REPEATS: BARK_REPEATS, BARK_SIDE_TEXELS: BARK_SIDE as f32 },
);

static CASTERS: ShaderFile = shader_file!("plants/casters.wgsl", imports: [ORGANS]);

pub static MESHES: ShaderFile = shader_file!("plants/meshes.wgsl", imports: [CASTERS, WOOD]);
pub static NEAR: ShaderFile = shader_file!("plants/near.wgsl", imports: [INSTANCE, CASTERS, WOOD]);
pub static BAKE: ShaderFile = shader_file!("plants/bake.wgsl", imports: [ORGANS, WOOD]);
pub static HALVE: ShaderFile = shader_file!("plants/halve.wgsl", imports: [COMMON]);
pub static IMPOSTORS: ShaderFile = shader_file!("plants/impostors.wgsl", imports: [COLOURS]);
pub static WIREFRAME: ShaderFile = shader_file!("plants/wireframe.wgsl", imports: [VERTEX]);
