//! Tiles of the screen are sorted by what they hold, so that most are lit without the code for
//! water or sky.

use crate::render::gpu::{ShaderFile, shader_file};
use crate::scene::Scene;
use bytemuck::{Pod, Zeroable};

const TILE_SIDE_PX: u32 = 8;
/// A list is dispatched in rows, since one dimension may not hold all of it.
const TILES_IN_A_ROW: u32 = 16;

pub static TILES: ShaderFile = shader_file!(
    "lighting/tiles.wgsl",
    constants: {
        LAND: TileKind::Land as u32,
        SKY: TileKind::Sky as u32,
        WET: TileKind::Wet as u32,
        SUBMERGED: TileKind::Submerged as u32,
        SPECIMEN: TileKind::Specimen as u32,
        TILE_KINDS: TileKind::ALL.len(),
        SCREEN_TILE_SIDE: TILE_SIDE_PX,
        TILES_IN_A_ROW: TILES_IN_A_ROW,
    },
);

/// Of the first three, each can do all that the one before can. The others hold for a whole frame.
#[derive(Clone, Copy)]
pub enum TileKind {
    Land,
    /// With sky, cloud or snow.
    Sky,
    Wet,
    Submerged,
    Specimen,
}

impl TileKind {
    pub const ALL: [Self; 5] = [
        Self::Land,
        Self::Sky,
        Self::Wet,
        Self::Submerged,
        Self::Specimen,
    ];

    pub fn possible_in(scene: &Scene) -> &'static [Self] {
        if scene.outdoors().is_none() {
            &[Self::Specimen]
        } else if scene.submerged_m() > 0.0 {
            &[Self::Submerged]
        } else {
            &[Self::Land, Self::Sky, Self::Wet]
        }
    }
}

/// `Dispatch` in `lighting/tiles.wgsl`: the workgroups for one kind's list, and its length.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Dispatch {
    workgroups: [u32; 3],
    tiles: u32,
}

impl Dispatch {
    pub const EMPTY: Self = Self {
        workgroups: [TILES_IN_A_ROW, 0, 1],
        tiles: 0,
    };
}

/// Across and down.
pub fn screen_tiles(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side.div_ceil(TILE_SIDE_PX))
}
