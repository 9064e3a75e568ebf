//! One viewport's lists of what is scattered in view. `ground/choice.wgsl` fills them.

use super::scatter::Scatter;
use super::selection::Selection;
use crate::render::gpu::{BindGroup, Gpu, bindings};
use crate::render::preset::Preset;
use bytemuck::{Pod, Zeroable};
use wgpu::{Buffer, BufferUsages, RenderPass};

bindings! {
    pub struct ChoosingBindings in COMPUTE {
        0 => squares: Storage,
        1 => new_listings: WritableStorage,
        2 => new_entries: WritableStorage,
    }
}

bindings! {
    pub struct ChosenBindings in VERTEX {
        0 => squares: Storage,
        3 => listings: Storage,
        4 => entries: Storage,
    }
}

/// `Listing` in `ground/choice.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Listing {
    pub indices: u32,
    pub instances: u32,
    pub first_index: u32,
    pub base_vertex: u32,
    pub first_instance: u32,
    pub first_square: u32,
    pub first_entry: u32,
    pub room: u32,
    pub count: u32,
}

pub struct ScatterLists {
    pub choosing: BindGroup<ChoosingBindings>,
    pub chosen: BindGroup<ChosenBindings>,
    listings: Buffer,
    /// For each kind, with nothing in it.
    empty: [Listing; Scatter::KINDS],
}

impl ScatterLists {
    pub fn new(gpu: &Gpu, preset: &Preset, squares: &Buffer) -> Self {
        let (mut first_index, mut first_entry) = (0, 0);
        let empty = Scatter::all(preset).map(|scatter| {
            let listing = Listing {
                indices: scatter.indices().count() as u32,
                first_index,
                first_entry,
                room: scatter.most_all_round(),
                ..Listing::zeroed()
            };
            first_index += listing.indices;
            first_entry += listing.room;
            listing
        });
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let listings = gpu.buffer_of("scatter listings", &empty, usage);
        let entries = gpu.buffer_for::<u32>("scatter", first_entry as usize, BufferUsages::STORAGE);
        let choosing = ChoosingBindings {
            squares: squares.clone(),
            new_listings: listings.clone(),
            new_entries: entries.clone(),
        };
        let chosen = ChosenBindings {
            squares: squares.clone(),
            listings: listings.clone(),
            entries,
        };
        Self {
            choosing: BindGroup::new(gpu, choosing),
            chosen: BindGroup::new(gpu, chosen),
            listings,
            empty,
        }
    }

    /// Empties them, for a frame that has these squares.
    pub fn begin<'a>(
        &self,
        gpu: &Gpu,
        scatters: impl Iterator<Item = &'a Scatter>,
        selection: &Selection,
    ) {
        let mut listings = self.empty;
        for (listing, scatter) in listings.iter_mut().zip(scatters) {
            listing.first_square = scatter.squares(selection).start;
        }
        gpu.write(&self.listings, 0, &listings);
    }

    pub fn draw(&self, pass: &mut RenderPass, kind: usize) {
        pass.draw_indexed_indirect(&self.listings, (kind * size_of::<Listing>()) as u64);
    }
}
