//! Textures of several layers: cubes and shadow maps.

use werkbank_graph::{Failure, Key};
use wgpu::{TextureFormat, TextureUsages, TextureViewDimension};

use super::Drawing;
use crate::device::Bytes;

/// The shape of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Layered {
    pub dimension: TextureViewDimension,
    pub format: TextureFormat,
    pub side: u32,
    pub layers: u32,
    pub levels: u32,
}

impl Layered {
    pub fn create(self, device: &wgpu::Device) -> wgpu::TextureView {
        let (width, height) = (self.side, self.side);
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: self.layers },
            mip_level_count: self.levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: Some(self.dimension),
        });
        let dimension = Some(self.dimension);
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    fn bytes(self) -> usize {
        let texels: usize = (0..self.levels).map(|it| (self.side as usize >> it).pow(2)).sum();
        texels * (self.layers * self.format.block_copy_size(None).unwrap_or(4)) as usize
    }
}

/// One level of one layer, to be drawn into.
pub(super) fn layer_of(whole: &wgpu::TextureView, layer: u32, level: u32) -> wgpu::TextureView {
    whole.texture().create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(TextureViewDimension::D2),
        base_mip_level: level,
        mip_level_count: Some(1),
        base_array_layer: layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

impl Drawing<'_> {
    /// What the device keeps under a key, or else what `draw` makes. That has an encoder of its own,
    /// so nothing is kept that a cancelled frame never drew.
    pub(super) fn layered(
        &mut self,
        (key, family): (Key, Key),
        shape: Layered,
        draw: impl FnOnce(&mut Self, &wgpu::TextureView) -> Result<(), Failure>,
    ) -> Result<wgpu::TextureView, Failure> {
        let (key, device) = (key.with(shape), self.device);
        let whole = device.keep((key, family), || {
            let (whole, outer) = (shape.create(&device.handle), self.take_encoder());
            let drawn = draw(self, &whole);
            let own = std::mem::replace(&mut self.encoder, outer);
            drawn?;
            device.queue.submit([own.finish()]);
            Ok((whole, Bytes { sent: 0, held: shape.bytes() }))
        })?;
        Ok(wgpu::TextureView::clone(&whole))
    }

    /// What a binding holds that no shader reads.
    pub(super) fn blank(&mut self, shape: Layered) -> Result<wgpu::TextureView, Failure> {
        let key = Key::of(("blank", shape));
        self.layered((key, key), shape, |_, _| Ok(()))
    }
}
