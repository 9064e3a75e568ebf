//! Puts textures that are made as the game runs into compressed layers.
//! `compression/blocks.wgsl` gives the source, cost and gaps.

use super::frame::{COMMON, FrameBindings, FrameBuffers, SharedTextures, workgroups_over};
use super::gpu::{BindGroup, ComputePipeline, Gpu, Shader, ShaderFile, bindings, shader_file};
use wgpu::{BufferUsages, CommandEncoder, TextureFormat, TextureView};

const BLOCK_SIDE: u32 = 4;
const BLOCK_BYTES: u32 = 16;

pub static BLOCKS: ShaderFile = shader_file!(
    "compression/blocks.wgsl",
    imports: [COMMON],
    constants: { BLOCK_SIDE: BLOCK_SIDE },
);

bindings! {
    struct BlockBindings in COMPUTE {
        0 => source: Texture,
        1 => coverages: Texture,
        2 => blocks: WritableStorage,
    }
}

/// What a source's texels are.
#[derive(Clone, Copy)]
pub enum Texels<'a> {
    /// All matter alike, whatever their alpha.
    Opaque,
    /// Their alpha is their coverage.
    CutOut,
    /// They are multiplied by the coverage in this texture's alpha. Compressed, they are not.
    Premultiplied(&'a TextureView),
}

/// The format that holds one of four bytes a texel, compressed or as it is.
pub fn stored_format(format: TextureFormat, is_compressed: bool) -> TextureFormat {
    match (is_compressed, format.is_srgb()) {
        (true, true) => TextureFormat::Bc3RgbaUnormSrgb,
        (true, false) => TextureFormat::Bc3RgbaUnorm,
        (false, _) => format,
    }
}

/// Compresses whatever one texture holds at the time.
pub struct Compressor {
    pub source: TextureView,
    pipeline: ComputePipeline<(FrameBindings, BlockBindings)>,
    /// Every pipeline has it, though this one reads none of it.
    frame: FrameBuffers,
    group: BindGroup<BlockBindings>,
    blocks: wgpu::Buffer,
}

impl Compressor {
    /// Each mip of `source` must be of whole blocks, and the first a multiple of 64 texels wide.
    pub fn new(gpu: &Gpu, shared: &SharedTextures, source: TextureView, texels: Texels) -> Self {
        let (is_cut_out, coverages) = match texels {
            Texels::Opaque => (false, None),
            Texels::CutOut => (true, None),
            Texels::Premultiplied(coverages) => (true, Some(coverages)),
        };
        let shader = Shader::new(gpu, &BLOCKS)
            .with_override("IS_SRGB", source.texture().format().is_srgb().into())
            .with_override("IS_CUT_OUT", is_cut_out.into())
            .with_override("IS_PREMULTIPLIED", coverages.is_some().into());
        let [across, down] = blocks_in(&source);
        let bytes = (2 * down * across * BLOCK_BYTES) as usize;
        let blocks = gpu.buffer(
            "blocks",
            bytes,
            BufferUsages::STORAGE | BufferUsages::COPY_SRC,
        );
        let bindings = BlockBindings {
            source: source.clone(),
            coverages: coverages.unwrap_or(&source).clone(),
            blocks: blocks.clone(),
        };
        Self {
            source,
            pipeline: ComputePipeline::new(&shader, "compress"),
            frame: FrameBuffers::new(gpu, shared),
            group: BindGroup::new(gpu, bindings),
            blocks,
        }
    }

    /// Fills a layer of `target`. One that is smaller than the source gets its smaller mips.
    pub fn record(&self, encoder: &mut CommandEncoder, target: &TextureView, layer: u32) {
        let [across, down] = blocks_in(&self.source);
        let [x, y, _] = workgroups_over([across, down]);
        let mips = self.source.texture().mip_level_count();
        self.pipeline.dispatch(
            &mut encoder.begin_compute_pass(&Default::default()),
            (self.frame.main_group(), &self.group),
            [x, y, mips],
        );
        let row_bytes = across * BLOCK_BYTES;
        for (source_mip, to, size) in mips_to_fill(&self.source, target, layer) {
            let from = wgpu::TexelCopyBufferInfo {
                buffer: &self.blocks,
                layout: wgpu::TexelCopyBufferLayout {
                    offset: (2 * (down - (down >> source_mip)) * row_bytes).into(),
                    bytes_per_row: Some(row_bytes),
                    rows_per_image: None,
                },
            };
            encoder.copy_buffer_to_texture(from, to, size);
        }
    }
}

/// The same as [`Compressor::record`], for a target that is not compressed.
pub fn copy_into(
    encoder: &mut CommandEncoder,
    source: &TextureView,
    target: &TextureView,
    layer: u32,
) {
    for (mip_level, to, size) in mips_to_fill(source, target, layer) {
        let from = wgpu::TexelCopyTextureInfo {
            mip_level,
            ..source.texture().as_image_copy()
        };
        encoder.copy_texture_to_texture(from, to, size);
    }
}

fn blocks_in(source: &TextureView) -> [u32; 2] {
    [source.texture().width(), source.texture().height()].map(|side| side / BLOCK_SIDE)
}

/// For each mip of a layer: the source's mip of that size, where it goes, and the size.
fn mips_to_fill<'a>(
    source: &TextureView,
    target: &'a TextureView,
    layer: u32,
) -> impl Iterator<Item = (u32, wgpu::TexelCopyTextureInfo<'a>, wgpu::Extent3d)> {
    let target = target.texture();
    let skipped = (source.texture().width() / target.width()).ilog2();
    (0..target.mip_level_count()).map(move |mip_level| {
        let to = wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d {
                z: layer,
                ..wgpu::Origin3d::ZERO
            },
            ..target.as_image_copy()
        };
        let size = wgpu::Extent3d {
            width: target.width() >> mip_level,
            height: target.height() >> mip_level,
            depth_or_array_layers: 1,
        };
        (mip_level + skipped, to, size)
    })
}
