//! Typed bind groups.
//!
//! [`bindings!`] describes one `@group` of a shader as a struct, with a field for each resource.
//! Whatever owns those resources makes a [`BindGroup`] of them, and makes it again only when it
//! replaces one. A pipeline's type lists the structs that it takes, so it cannot be given another.
//!
//! Group 0 is the frame's, group 1 holds what a viewport owns, and group 2 what the renderer owns,
//! or what only some frames have.

use super::device::Gpu;
use std::marker::PhantomData;

/// One `@binding` of a group.
pub struct Slot {
    pub binding: u32,
    /// Of the field, and of the shader's variable.
    pub name: &'static str,
    pub ty: wgpu::BindingType,
}

/// The resources of one group. [`bindings!`] implements this.
pub trait Bindings {
    const LABEL: &'static str;
    const STAGES: wgpu::ShaderStages;
    const SLOTS: &'static [Slot];

    /// In the order of [`Self::SLOTS`].
    fn resources(&self) -> Vec<wgpu::BindingResource<'_>>;

    /// wgpu hands out the same layout each time.
    fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        let entry = |slot: &Slot| wgpu::BindGroupLayoutEntry {
            binding: slot.binding,
            visibility: Self::STAGES,
            ty: slot.ty,
            count: None,
        };
        let entries: Vec<_> = Self::SLOTS.iter().map(entry).collect();
        gpu.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(Self::LABEL),
                entries: &entries,
            })
    }
}

pub struct BindGroup<B> {
    raw: wgpu::BindGroup,
    bindings: PhantomData<B>,
}

impl<B: Bindings> BindGroup<B> {
    pub fn new(gpu: &Gpu, bindings: B) -> Self {
        let entry = |(slot, resource): (&Slot, _)| wgpu::BindGroupEntry {
            binding: slot.binding,
            resource,
        };
        let slots = B::SLOTS.iter();
        let entries: Vec<_> = slots.zip(bindings.resources()).map(entry).collect();
        let raw = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(B::LABEL),
            layout: &B::layout(gpu),
            entries: &entries,
        });
        Self {
            raw,
            bindings: PhantomData,
        }
    }

    pub(super) fn raw(&self) -> &wgpu::BindGroup {
        &self.raw
    }
}

/// Declares the struct for one group. `in` gives the shader stages that see it, and each field has
/// its `@binding` number, the name that it has in the shader, and its [`kind`].
macro_rules! bindings {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident in $($stage:ident)|+ {
        $($binding:literal => $field:ident: $kind:ident,)+
    }) => {
        $(#[$meta])*
        $visibility struct $name {
            $($field: <$crate::render::gpu::kind::$kind
                as $crate::render::gpu::kind::Kind>::Resource,)+
        }

        const _: () = {
            use $crate::render::gpu::kind::{self, Kind, Resource};
            use $crate::render::gpu::{Bindings, Slot};

            impl Bindings for $name {
                const LABEL: &'static str = stringify!($name);
                const STAGES: wgpu::ShaderStages =
                    wgpu::ShaderStages::NONE $(.union(wgpu::ShaderStages::$stage))+;
                const SLOTS: &'static [Slot] = &[
                    $(Slot { binding: $binding, name: stringify!($field), ty: kind::$kind::TYPE },)+
                ];

                fn resources(&self) -> Vec<wgpu::BindingResource<'_>> {
                    vec![$(self.$field.binding()),+]
                }
            }
        };
    };
}
pub(crate) use bindings;

/// What a binding can be.
pub mod kind {
    use wgpu::TextureViewDimension::{D2, D2Array, D3};
    use wgpu::{BindingResource, BindingType, TextureFormat, TextureSampleType};
    use wgpu::{Buffer, BufferBindingType, SamplerBindingType, TextureView};

    pub trait Kind {
        type Resource: Resource;
        const TYPE: BindingType;
    }

    pub trait Resource {
        fn binding(&self) -> BindingResource<'_>;
    }

    macro_rules! kinds {
        ($($(#[$meta:meta])* $name:ident($resource:ty) = $ty:expr;)+) => {$(
            $(#[$meta])*
            pub enum $name {}

            impl Kind for $name {
                type Resource = $resource;
                const TYPE: BindingType = $ty;
            }
        )+};
    }

    const FILTERED: TextureSampleType = TextureSampleType::Float { filterable: true };
    const UNFILTERED: TextureSampleType = TextureSampleType::Float { filterable: false };

    kinds! {
        Uniform(Buffer) = buffer(BufferBindingType::Uniform);
        Storage(Buffer) = buffer(BufferBindingType::Storage { read_only: true });
        WritableStorage(Buffer) = buffer(BufferBindingType::Storage { read_only: false });
        Sampler(wgpu::Sampler) = BindingType::Sampler(SamplerBindingType::Filtering);
        ComparisonSampler(wgpu::Sampler) = BindingType::Sampler(SamplerBindingType::Comparison);
        Texture(TextureView) = texture(FILTERED, D2);
        TextureArray(TextureView) = texture(FILTERED, D2Array);
        SolidTexture(TextureView) = texture(FILTERED, D3);
        /// Of 32-bit floats, which not every GPU can filter.
        UnfilteredTexture(TextureView) = texture(UNFILTERED, D2);
        DepthTexture(TextureView) = texture(TextureSampleType::Depth, D2);
        DepthTextureArray(TextureView) = texture(TextureSampleType::Depth, D2Array);
        WritableR32Float(TextureView) = storage_texture(TextureFormat::R32Float, D2);
        WritableRgba8(TextureView) = storage_texture(TextureFormat::Rgba8Unorm, D2);
        WritableRgba16Float(TextureView) = storage_texture(TextureFormat::Rgba16Float, D2);
        WritableSolid(TextureView) = storage_texture(TextureFormat::Rgba16Float, D3);
    }

    const fn buffer(ty: BufferBindingType) -> BindingType {
        BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: None,
        }
    }

    const fn texture(
        sample_type: TextureSampleType,
        view_dimension: wgpu::TextureViewDimension,
    ) -> BindingType {
        BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        }
    }

    const fn storage_texture(
        format: TextureFormat,
        view_dimension: wgpu::TextureViewDimension,
    ) -> BindingType {
        BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension,
        }
    }

    impl Resource for Buffer {
        fn binding(&self) -> BindingResource<'_> {
            self.as_entire_binding()
        }
    }

    impl Resource for TextureView {
        fn binding(&self) -> BindingResource<'_> {
            BindingResource::TextureView(self)
        }
    }

    impl Resource for wgpu::Sampler {
        fn binding(&self) -> BindingResource<'_> {
            BindingResource::Sampler(self)
        }
    }
}
