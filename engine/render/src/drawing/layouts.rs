//! The four groups of bindings that every shader has.

use werkbank_scene::SLOTS;
use wgpu::{
    BindingType, BufferBindingType, SamplerBindingType, TextureSampleType, TextureViewDimension,
};

use super::{Drawing, lighting};

/// The textures of a material: three of packed maps, and the height.
pub(super) const MAPS: usize = 4;

pub(super) const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
pub(super) const STORAGE: BindingType =
    buffer(BufferBindingType::Storage { read_only: true }, false);
pub(super) const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
pub(super) const TEXTURE: BindingType = BindingType::Texture {
    sample_type: TextureSampleType::Float { filterable: true },
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};

const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

/// Each has its bindings numbered from 0.
#[derive(Clone, Copy)]
pub(super) enum Group {
    /// `view.wgsl`, and then those of [`lighting::BINDINGS`].
    View,
    /// `job.wgsl`.
    Job,
    /// `paint.wgsl`.
    Paint,
    /// A list that a shape reads by the numbers of its vertices.
    Elements,
}

pub(super) struct Layouts {
    groups: [wgpu::BindGroupLayout; 4],
    pub pipeline: wgpu::PipelineLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let types: [&[BindingType]; 4] = [
            &[&[UNIFORM], lighting::BINDINGS].concat(),
            &[buffer(BufferBindingType::Uniform, true)],
            &[&[UNIFORM; 2][..], &[TEXTURE; MAPS], &[SAMPLER], &[TEXTURE, SAMPLER].repeat(SLOTS)]
                .concat(),
            &[STORAGE],
        ];
        let groups = types.map(|types| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries = &Vec::from_iter((0..).zip(types).map(entry));
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        });
        let pipeline = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.each_ref().map(Some),
            immediate_size: 0,
        });
        Self { groups, pipeline }
    }
}

impl Drawing<'_> {
    pub(super) fn bind<'r>(
        &self,
        group: Group,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'r>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        self.device.handle.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layouts.groups[group as usize],
            entries: &Vec::from_iter((0..).zip(resources).map(entry)),
        })
    }
}
