//! One viewport's maps of its vicinity, and when they are made again.

use super::trees::{COLUMNS_PER_BIN, Tree, Trees, stands_in};
use super::window::Window;
use crate::dice::Dice;
use crate::render::frame::LIGHT_FORMAT;
use crate::render::gpu::{BindGroup, Gpu, bindings};
use crate::render::plants::ShapeRecord;
use crate::render::preset::Preset;
use crate::scene::Scene;
use wgpu::{Buffer, BufferUsages, TextureView};

/// Of the two volumes, from the ground up.
pub const LAYERS: u32 = 12;
pub const FLOOR_TEXELS_PER_COLUMN: u32 = 8;
const MOST_TREES_PER_COLUMN: usize = 12;
/// While ground or trees are late, the maps are made again every so many frames.
const RETRY_FRAMES: u32 = 16;
/// They follow the season and the trees' growth in so many steps a year.
const STEPS_A_YEAR: f64 = 48.0;
/// From higher than this above its reach, the camera has no vicinity.
const TALLEST_TREE_M: f32 = 50.0;

bindings! {
    pub struct LeafBindings in COMPUTE {
        0 => heights: Storage,
        1 => trees: Storage,
        2 => bin_starts: Storage,
        3 => new_leaves: WritableSolid,
        4 => new_litter: WritableRgba16Float,
        5 => new_floor: WritableRgba16Float,
    }
}

bindings! {
    pub struct SkylightBindings in COMPUTE {
        6 => leaves: SolidTexture,
        7 => new_skylight: WritableSolid,
    }
}

/// `vicinity/layout.wgsl` says what the maps hold.
pub struct Vicinity {
    pub litter: TextureView,
    pub floor: TextureView,
    pub skylight: TextureView,
    pub(super) columns: u32,
    /// Whether the maps must be made in this frame.
    pub(super) is_stale: bool,
    pub(super) leaf_group: BindGroup<LeafBindings>,
    pub(super) skylight_group: BindGroup<SkylightBindings>,
    heights: Buffer,
    trees: Buffer,
    bin_starts: Buffer,
    /// What they were last made from: the window, and a hash of its stands and the time of year.
    source: Option<(Window, Dice)>,
    lacks_some: bool,
}

impl Vicinity {
    /// A studio has none, but lighting needs something to bind.
    pub fn new(gpu: &Gpu, preset: &Preset, is_outdoors: bool) -> Self {
        let columns = if is_outdoors {
            preset.vicinity_columns
        } else {
            1
        };
        let count = (columns * columns) as usize;
        let bins = (columns / COLUMNS_PER_BIN).pow(2) as usize;
        let usage = BufferUsages::STORAGE;
        let volume = |label| gpu.solid_storage_texture(label, [columns, columns, LAYERS]);
        let map = |label, side| gpu.storage_texture(label, [side; 2], LIGHT_FORMAT);
        let for_leaves = LeafBindings {
            heights: gpu.buffer_for::<f32>("vicinity's heights", count, usage),
            trees: gpu.buffer_for::<Tree>("trees", count * MOST_TREES_PER_COLUMN, usage),
            bin_starts: gpu.buffer_for::<u32>("bins of trees", bins + 1, usage),
            new_leaves: volume("leaves"),
            new_litter: map("litter", columns),
            new_floor: map("floor", columns * FLOOR_TEXELS_PER_COLUMN),
        };
        let for_skylight = SkylightBindings {
            leaves: for_leaves.new_leaves.clone(),
            new_skylight: volume("skylight"),
        };
        Self {
            litter: for_leaves.new_litter.clone(),
            floor: for_leaves.new_floor.clone(),
            skylight: for_skylight.new_skylight.clone(),
            columns,
            is_stale: false,
            heights: for_leaves.heights.clone(),
            trees: for_leaves.trees.clone(),
            bin_starts: for_leaves.bin_starts.clone(),
            leaf_group: BindGroup::new(gpu, for_leaves),
            skylight_group: BindGroup::new(gpu, for_skylight),
            source: None,
            lacks_some: false,
        }
    }

    /// Where the maps lie for a scene, if it has any.
    pub fn window_for(&self, scene: &Scene) -> Option<Window> {
        let window = Window::around(scene.camera.ground(), self.columns, scene.outdoors()?)?;
        let ceiling_m = window.level_m + window.reach_m() + TALLEST_TREE_M;
        (scene.camera.at.y as f32 <= ceiling_m).then_some(window)
    }

    /// Uploads what the maps are made from, if that has changed.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, records: &[ShapeRecord], frame_index: u32) {
        self.is_stale = false;
        let Some((window, outdoors)) = self.window_for(scene).zip(scene.outdoors()) else {
            return;
        };
        let time = Dice((scene.calendar.years * STEPS_A_YEAR) as u64)
            .key((f64::from(scene.calendar.month()) * STEPS_A_YEAR / 12.0) as u64);
        let contents = stands_in(scene, &window).fold(time, |hash, stand| hash.key(stand.hash()));
        let is_retry = self.lacks_some && frame_index.is_multiple_of(RETRY_FRAMES);
        self.is_stale = self.source != Some((window, contents)) || is_retry;
        if self.is_stale {
            self.source = Some((window, contents));
            let most = self.trees.size() as usize / size_of::<Tree>();
            let trees = Trees::of(scene, &window, records, most);
            self.lacks_some = trees.lacks_some;
            let or_level = |height: Option<f32>| {
                self.lacks_some |= height.is_none();
                height.unwrap_or(0.0)
            };
            let heights: Vec<_> = window.heights(outdoors).map(or_level).collect();
            gpu.write(&self.heights, 0, &heights);
            gpu.write(&self.trees, 0, &trees.binned);
            gpu.write(&self.bin_starts, 0, &trees.starts);
        }
    }
}
