//! A shader on the device.

use super::bindings::Slot;
use super::device::Gpu;
use super::shader_file::{CompiledShader, ShaderFile};
use std::sync::Arc;

#[derive(Clone)]
pub struct Shader<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) module: wgpu::ShaderModule,
    compiled: Arc<CompiledShader>,
    overrides: Vec<(&'static str, f64)>,
}

impl<'a> Shader<'a> {
    /// Panics with the file and line of an error, which a test finds without a GPU.
    pub fn new(gpu: &'a Gpu, file: &ShaderFile) -> Self {
        let compiled = file.compile().unwrap_or_else(|error| panic!("{error}"));
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(file.path),
            source: wgpu::ShaderSource::Wgsl(compiled.source.text.as_str().into()),
        };
        Self {
            gpu,
            module: gpu.device.create_shader_module(descriptor),
            compiled: Arc::new(compiled),
            overrides: Vec::new(),
        }
    }

    /// Sets one of the shader's `override`s, for the pipelines that are made from the result.
    pub fn with_override(mut self, name: &'static str, value: u32) -> Self {
        self.overrides.push((name, value.into()));
        self
    }

    pub(super) fn options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions {
            constants: &self.overrides,
            zero_initialize_workgroup_memory: false,
        }
    }

    /// wgpu checks the kind of each binding. This also catches two of one kind that are mixed up.
    pub(super) fn assert_names_agree(&self, entry_point: &str, groups: &[&[Slot]]) {
        let CompiledShader {
            source,
            module,
            info,
        } = &*self.compiled;
        let mut entries = module.entry_points.iter();
        let index = entries.position(|entry| entry.name == entry_point);
        let uses = info.get_entry_point(index.expect("a pipeline's entry point is in its shader"));
        for (handle, variable) in module.global_variables.iter() {
            let Some(at) = variable.binding.filter(|_| !uses[handle].is_empty()) else {
                continue;
            };
            let slots = groups.get(at.group as usize).copied().unwrap_or_default();
            let slot = slots.iter().find(|slot| slot.binding == at.binding);
            if slot.map(|slot| slot.name) != variable.name.as_deref() {
                let message = format!("the pipeline of `{entry_point}` has no such binding");
                let place = (module.global_variables.get_span(handle), "used here");
                panic!("{}", source.describe(&message, [place]));
            }
        }
    }
}
