//! The least wgpu program that gives the same picture: one mesh at fixed places, under one sun.

use werkbank_mesh::glam::{Mat4, Vec3};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

const SHADER: &str = include_str!("bare.wgsl");

pub struct Bare {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    /// Vertices, indices, places, the camera, and the pixels.
    buffers: [wgpu::Buffer; 5],
    bindings: wgpu::BindGroup,
    /// Samples, depths, and the resolved picture.
    targets: [wgpu::TextureView; 3],
}

impl Bare {
    /// Each vertex has a position and a normal. The width must be a multiple of 64.
    pub fn new(
        vertices: &[[Vec3; 2]],
        indices: &[[u32; 3]],
        places: &[Vec3],
        [width, height]: [u32; 2],
    ) -> Self {
        let mut wish = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        wish.flags = wgpu::InstanceFlags::empty();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            force_fallback_adapter: std::env::var("WERKBANK_ADAPTER")
                .is_ok_and(|it| it == "software"),
            ..Default::default()
        };
        let adapter = pollster::block_on(wgpu::Instance::new(wish).request_adapter(&options))
            .expect("an adapter");
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).expect("a device");
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let buffers = [
            buffer(bytemuck::cast_slice(vertices), BufferUsages::VERTEX),
            buffer(bytemuck::cast_slice(indices), BufferUsages::INDEX),
            buffer(bytemuck::cast_slice(places), BufferUsages::VERTEX),
            buffer(&[0; 80], BufferUsages::UNIFORM | BufferUsages::COPY_DST),
            buffer(
                &vec![0; (4 * width * height) as usize],
                BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            ),
        ];
        let target = |(format, sample_count, usage)| {
            let description = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            device.create_texture(&description).create_view(&Default::default())
        };
        let (color, depth, none) =
            (TextureFormat::Rgba8Unorm, TextureFormat::Depth32Float, TextureUsages::empty());
        let targets =
            [(color, 4, none), (depth, 4, none), (color, 1, TextureUsages::COPY_SRC)].map(target);
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = |array_stride, step_mode, attributes| {
            Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
        };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[
                    layout(
                        24,
                        wgpu::VertexStepMode::Vertex,
                        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3][..],
                    ),
                    layout(
                        12,
                        wgpu::VertexStepMode::Instance,
                        &wgpu::vertex_attr_array![2 => Float32x3][..],
                    ),
                ],
            },
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: depth,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: 4, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(color.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: buffers[3].as_entire_binding(),
            }],
        });
        Self { device, queue, pipeline, buffers, bindings, targets }
    }

    /// Draws all places in one call, and reads the pixels back.
    pub fn draw(&self, to_device: Mat4, eye: Vec3) -> Vec<u8> {
        let ([vertices, indices, places, camera, pixels], [samples, depths, resolved]) =
            (&self.buffers, &self.targets);
        let uniform = [&to_device.to_cols_array()[..], &eye.extend(1.0).to_array()].concat();
        self.queue.write_buffer(camera, 0, bytemuck::cast_slice(&uniform));
        let (mut encoder, store) =
            (self.device.create_command_encoder(&Default::default()), wgpu::StoreOp::Discard);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: samples,
                depth_slice: None,
                resolve_target: Some(resolved),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depths,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, places.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..(indices.size() / 4) as u32, 0, 0..(places.size() / 12) as u32);
        drop(pass);
        let texture = resolved.texture();
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * texture.width()),
            ..Default::default()
        };
        let copy = wgpu::TexelCopyBufferInfo { buffer: pixels, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        self.queue.submit([encoder.finish()]);
        pixels.map_async(wgpu::MapMode::Read, .., |it| it.expect("the pixels"));
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the frame");
        let bytes = pixels.get_mapped_range(..).expect("the pixels").to_vec();
        pixels.unmap();
        bytes
    }
}
