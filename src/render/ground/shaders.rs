//! The ground's shaders, with what each imports and takes from Rust.

use super::canopy_cover;
use super::selection::{GRASS_SQUARE_M, SQUARE_SPANS};
use crate::land::climate;
use crate::land::scar::ScarKind;
use crate::render::frame::{CAMERA_WRAP_M, COMMON};
use crate::render::gpu::{ShaderFile, shader_file};
use crate::render::vicinity;
use crate::scene::ground::{
    BLOOM_SPECIES, COLDEST_C, COVER_SIDE, DEPTH_STEPS_PER_M, HEIGHTS_SIDE, SPANS,
    TEMPERATURE_SPAN_C, WETTEST_MM,
};

/// One more than the spans, and a skirt all round.
pub const SQUARE_SIDE_VERTICES: u32 = SQUARE_SPANS + 3;
/// Two at the foot, two pairs on the way up, and the tip.
pub const BLADE_VERTICES: u32 = 7;
/// Each of two vertices. The last three are the seed head's.
pub const CULM_ROWS: u32 = 5;
/// Round the margin, from the base.
pub const LEAF_VERTICES: u32 = 6;
pub const TUBE_RINGS: u32 = 4;
pub const TUBE_SIDES: u32 = 4;
pub const STONE_SIDES: u32 = 7;
pub const LEDGE_RINGS: u32 = 13;
pub const LEDGE_SIDES: u32 = 24;
/// Past this distance, what is scattered thins out by this power of it.
pub const DENSE_M: f32 = 6.0;
pub const THINNING_POWER: f32 = 1.5;
/// The places that one workgroup tries.
pub const CHOICE_GROUP_SIZE: u32 = 128;

/// What is scattered, in the order in which one hides another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Blades,
    Sward,
    Culms,
    Herbs,
    FallenLeaves,
    Sticks,
    Stones,
    Ledges,
}

pub static TILES: ShaderFile = shader_file!(
    "ground/tiles.wgsl",
    imports: [SOIL],
    constants: {
        TILE_SPANS: SPANS,
        HEIGHTS_SIDE: HEIGHTS_SIDE as i32,
        COVER_SIDE: COVER_SIDE as i32,
        PACKED_DEPTH_RANGE_M: -f32::from(i16::MIN) / DEPTH_STEPS_PER_M,
        PACKED_COLDEST_C: COLDEST_C,
        PACKED_TEMPERATURE_RANGE_C: TEMPERATURE_SPAN_C,
        PACKED_MOST_RAIN_MM: WETTEST_MM,
    },
);

pub static SURVEY: ShaderFile = shader_file!("ground/survey.wgsl", imports: [TILES]);

static SOIL: ShaderFile = shader_file!(
    "ground/soil.wgsl",
    imports: [SCARS],
    constants: {
        RIDGE_RAIN_SHARE: climate::RIDGE_RAIN_SHARE,
        SEEPAGE_RAIN_SHARE: climate::SEEPAGE_RAIN_SHARE,
        COLD_EVAPORATION_MM: climate::COLD_EVAPORATION_MM,
        EVAPORATION_MM_PER_C: climate::EVAPORATION_MM_PER_C,
    },
);

static SCARS: ShaderFile = shader_file!(
    "ground/scars.wgsl",
    imports: [COMMON],
    constants: {
        BURN: ScarKind::Burn as u32,
        QUARRY: ScarKind::Quarry as u32,
        SALT_FLAT: ScarKind::SaltFlat as u32,
        DUNES: ScarKind::Dunes as u32,
        HILL: ScarKind::Hill as u32,
    },
);

static SQUARES: ShaderFile = shader_file!(
    "ground/squares.wgsl",
    imports: [vicinity::LAYOUT],
    constants: { CANOPY_COVER_MAP_M: canopy_cover::WIDTH_M, BLOOM_SPECIES: BLOOM_SPECIES },
);

pub static ROCK: ShaderFile = shader_file!("ground/rock.wgsl", imports: [COMMON]);
static FLOOR: ShaderFile = shader_file!("ground/forest_floor.wgsl", imports: [SQUARES]);
static MEADOW: ShaderFile = shader_file!(
    "ground/meadow.wgsl",
    imports: [SQUARES],
    constants: { TILE_CELL_TEXELS: super::tile_cache::CELL_TEXELS as f32 },
);
static LAYERS: ShaderFile = shader_file!("ground/layers.wgsl", imports: [FLOOR, MEADOW, ROCK]);
static CARPET: ShaderFile = shader_file!("ground/carpet.wgsl", imports: [SQUARES]);

pub static TERRAIN: ShaderFile = shader_file!(
    "ground/terrain.wgsl",
    imports: [LAYERS, CARPET],
    constants: { SQUARE_SPANS: SQUARE_SPANS as f32, SQUARE_SIDE_VERTICES: SQUARE_SIDE_VERTICES },
);

static SCATTER: ShaderFile = shader_file!(
    "ground/scatter.wgsl",
    imports: [FLOOR, MEADOW],
    constants: {
        DENSE_M: DENSE_M,
        THINNING_POWER: THINNING_POWER,
        GRASS_SQUARES_PER_WRAP: (CAMERA_WRAP_M / GRASS_SQUARE_M) as u32,
    },
);

static CHOICE: ShaderFile = shader_file!(
    "ground/choice.wgsl",
    imports: [SCATTER],
    constants: { CHOICE_GROUP_SIZE: CHOICE_GROUP_SIZE },
);

pub static GRASS: ShaderFile = shader_file!(
    "ground/grass.wgsl",
    imports: [CHOICE],
    constants: {
        BLADE_VERTICES: BLADE_VERTICES,
        CULM_ROWS: CULM_ROWS,
        BLADES: Kind::Blades as u32,
        SWARD: Kind::Sward as u32,
    },
);

pub static LITTER: ShaderFile = shader_file!(
    "ground/litter.wgsl",
    imports: [CHOICE],
    constants: {
        LEAF_VERTICES: LEAF_VERTICES,
        TUBE_RINGS: TUBE_RINGS,
        TUBE_SIDES: TUBE_SIDES,
        HERBS: Kind::Herbs as u32,
        FALLEN_LEAVES: Kind::FallenLeaves as u32,
    },
);

pub static STONES: ShaderFile = shader_file!(
    "ground/stones.wgsl",
    imports: [CHOICE, ROCK],
    constants: { TUBE_RINGS: TUBE_RINGS, STONE_SIDES: STONE_SIDES },
);

pub static LEDGES: ShaderFile = shader_file!(
    "ground/ledges.wgsl",
    imports: [CHOICE, ROCK],
    constants: { LEDGE_RINGS: LEDGE_RINGS, LEDGE_SIDES: LEDGE_SIDES },
);
