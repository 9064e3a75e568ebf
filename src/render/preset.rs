//! What each quality draws.

use super::gpu::Gpu;
use crate::botany::mesh::LEVELS;
use crate::quality::Quality;
use crate::scene::Reach;
use crate::scene::plants::Instance;

/// Shadow maps, each wider than the last.
pub const CASCADES: usize = 4;
/// The height of the tree that [`Preset::level_ends_m`] is for.
pub const LEVEL_ENDS_HEIGHT_M: f32 = 25.0;

/// As many as one storage buffer holds within wgpu's default limits.
const MOST_PLANTS: usize = (128 << 20) / size_of::<Instance>();

pub struct Preset {
    /// Trees thin out over the last sixth of theirs.
    pub reach: Reach,
    pub grass_m: f32,
    /// In the square of grass at the camera's feet.
    pub grass_blades: u32,
    /// Where each mesh level ends, for a tree of 25 m in a picture 1,080 pixels high.
    pub level_ends_m: [f32; LEVELS],
    pub variants: u64,
    /// The room for models, and for so many species' textures, until more is needed.
    pub plant_vertices: usize,
    pub skins: u32,
    /// How far plants have their nearest level, against the usual, and its most triangles.
    pub near_reach: f32,
    pub near_triangles: u32,
    /// The most room for that level's models, and for so many species' bark.
    pub near_vertices: usize,
    pub fine_barks: u32,
    /// Whether species' textures take a quarter of the room, which shows at arm's length, and
    /// whether impostors do, which does not.
    pub compresses_skins: bool,
    pub compresses_impostors: bool,
    /// How many times the side of species' leaf textures is halved.
    pub skipped_sheet_mips: u32,
    /// The side of one view. A plant that is no higher or wider than the second has half of it.
    pub impostor_px: u32,
    pub small_impostor_m: f32,
    pub impostor_azimuths: u32,
    /// The room for large impostors and for small ones, until more is needed.
    pub impostors: [u32; 2],
    /// A wild sport has an impostor of its own only if its stand is nearer than this.
    pub wild_sport_m: f64,
    pub shadow_px: u32,
    /// The radius of each cascade; 0 leaves it out.
    pub shadow_radii_m: [f32; CASCADES],
    pub shadow_taps: u32,
    /// Samples through the clouds, and along a reflection.
    pub marching_steps: u32,
    /// For occlusion, contact shadows and shafts of light.
    pub fine_taps: u32,
    /// The side of the vicinity's maps, and the rays along which each cell looks for the sky.
    pub vicinity_columns: u32,
    pub sky_rays: u32,
    /// The most plants that can be resident.
    pub plants: usize,
}

impl Preset {
    pub fn of(quality: Quality) -> Preset {
        // Each row runs from `low` to `ultra`.
        let column = quality as usize;
        Preset {
            reach: Reach {
                canopy_m: [700.0, 1500.0, 2800.0, 4000.0][column],
                understorey_m: [110.0, 220.0, 320.0, 480.0][column],
                ground_layer_m: [30.0, 55.0, 75.0, 110.0][column],
                terrain_m: [16_000.0, 24_000.0, 40_000.0, 60_000.0][column],
                ring_tiles: [2.4, 2.6, 3.0, 3.4][column],
            },
            grass_m: [22.0, 48.0, 70.0, 100.0][column],
            grass_blades: [768, 2560, 4096, 6144][column],
            level_ends_m: [
                [18.0, 38.0, 75.0],
                [17.0, 38.0, 80.0],
                [22.0, 48.0, 105.0],
                [34.0, 80.0, 170.0],
            ][column],
            variants: [2, 4, 4, 4][column],
            plant_vertices: [1_200_000, 1_800_000, 4_500_000, 8_000_000][column],
            // Temperate country has up to 70 species near enough for meshes, at any quality.
            skins: [56, 64, 72, 84][column],
            near_reach: [0.6, 0.85, 1.0, 1.25][column],
            near_triangles: [250_000, 600_000, 1_000_000, 2_000_000][column],
            near_vertices: [700_000, 1_400_000, 2_000_000, 3_000_000][column],
            fine_barks: [3, 5, 8, 8][column],
            compresses_skins: [true, true, false, false][column],
            compresses_impostors: true,
            skipped_sheet_mips: [1, 1, 0, 0][column],
            impostor_px: [64, 128, 128, 128][column],
            // Up to a quarter of the height, half the side is as sharp where meshes end.
            small_impostor_m: [2.0, LEVEL_ENDS_HEIGHT_M / 4.0, 2.0, 2.0][column],
            impostor_azimuths: [2, 4, 4, 4][column],
            impostors: [[96, 144], [64, 144], [224, 224], [224, 224]][column],
            wild_sport_m: 150.0,
            shadow_px: [512, 1024, 1280, 2048][column],
            shadow_radii_m: [
                [0.0, 0.0, 36.0, 200.0],
                [14.0, 55.0, 200.0, 700.0],
                [15.0, 60.0, 240.0, 950.0],
                [22.0, 85.0, 340.0, 1400.0],
            ][column],
            shadow_taps: [1, 2, 4, 6][column],
            marching_steps: [3, 8, 12, 18][column],
            fine_taps: [1, 2, 4, 6][column],
            vicinity_columns: [32, 56, 72, 88][column],
            sky_rays: [8, 16, 24, 24][column],
            plants: [200_000, 500_000, 1_000_000, 2_200_000][column],
        }
    }

    /// Without what an adapter cannot do, or does slowly.
    pub(super) fn suited_to(mut self, gpu: &Gpu) -> Self {
        self.compresses_skins &= gpu.favours_compression();
        self.compresses_impostors &= gpu.favours_compression();
        // Software has the main memory to spare.
        self.skipped_sheet_mips *= u32::from(!gpu.is_software());
        self
    }

    /// With single trees drawn this many times as far.
    pub fn seeing(mut self, times: f32) -> Self {
        /// How the room for plants is shared. Only the canopy's grows with the area.
        const LOWER_STOREYS_SHARE: f32 = 0.3;
        const CANOPY_SHARE: f32 = 0.7;

        let growth = LOWER_STOREYS_SHARE + CANOPY_SHARE * times * times;
        self.reach.canopy_m *= times;
        self.plants = ((self.plants as f32 * growth) as usize).min(MOST_PLANTS);
        self
    }
}

/// How many times farther out than the preset says a picture keeps its meshes. A sharper picture
/// keeps them farther, though not in full proportion: triangles cost the same at any size.
pub(super) fn detail_factor(height_px: u32, field_of_view: f32) -> f32 {
    /// The picture that the preset is for: its height, and the tangent of half of its 60 degrees.
    const PRESET_HEIGHT_PX: f32 = 1080.0;
    const PRESET_TANGENT: f32 = 0.577;
    const DETAIL_POWER: f32 = 0.7;

    let tangent = (field_of_view / 2.0).tan();
    (height_px as f32 / PRESET_HEIGHT_PX * PRESET_TANGENT / tangent).powf(DETAIL_POWER)
}
