//! Textures and their samplers on the device.

use std::hash::Hash;

use werkbank_graph::{Failure, Key};
use werkbank_image::BlockFormat;
use werkbank_scene::{Filter, Sampling, Texture, TextureFormat, Wrap};
use werkbank_texture::{Meaning, Size};
use wgpu::util::{DeviceExt, TextureDataOrder};

use super::Drawing;
use crate::Device;
use crate::device::Bytes;
use crate::texels::Level;

/// How the levels of a texture lie on a device.
#[derive(Clone, Copy)]
struct Storage {
    format: wgpu::TextureFormat,
    /// Whether the bitmap's numbers are turned into light.
    is_srgb: bool,
    /// What it is compressed into, even where the device is given the decoded blocks.
    blocks: Option<BlockFormat>,
}

impl Storage {
    fn of(texture: &Texture, device: &wgpu::Device) -> Self {
        use wgpu::TextureFormat::*;
        let (format, blocks) = match texture.format {
            TextureFormat::Auto | TextureFormat::Srgb | TextureFormat::Plain => (Rgba8Unorm, None),
            TextureFormat::Float => (Rgba16Float, None),
            TextureFormat::Bc1 => (Bc1RgbaUnorm, Some(BlockFormat::Bc1)),
            TextureFormat::Bc3 => (Bc3RgbaUnorm, Some(BlockFormat::Bc3)),
            TextureFormat::Bc5 => (Bc5RgUnorm, Some(BlockFormat::Bc5)),
            TextureFormat::Bc7 => (Bc7RgbaUnorm, Some(BlockFormat::Bc7)),
        };
        let is_srgb = match texture.format {
            TextureFormat::Srgb => true,
            TextureFormat::Plain | TextureFormat::Bc5 => false,
            _ => texture.bitmap.meaning() == Meaning::Color,
        };
        let reads_blocks = device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC)
            && texture.size.iter().all(|side| side.is_multiple_of(4));
        let format = if blocks.is_some() && !reads_blocks { Rgba8Unorm } else { format };
        Self { format: if is_srgb { format.add_srgb_suffix() } else { format }, is_srgb, blocks }
    }
}

impl Device {
    /// A texture whose `data` has so many levels, from the largest.
    pub(crate) fn upload(
        &self,
        ([width, height], levels): ([u32; 2], usize),
        format: wgpu::TextureFormat,
        data: &[u8],
    ) -> wgpu::TextureView {
        let description = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: levels as u32,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let texture = self.handle.create_texture_with_data(
            &self.queue,
            &description,
            TextureDataOrder::MipMajor,
            data,
        );
        texture.create_view(&Default::default())
    }
}

impl Drawing<'_> {
    /// The family of the next texture of a kind. The frames of an animated one follow each other
    /// in one place, while those that a picture needs side by side each have their own.
    pub fn next_family(&mut self, kind: impl Hash) -> Key {
        let kind = Key::of(("textures", kind));
        let count = self.textures.entry(kind).or_default();
        *count += 1;
        kind.with(*count)
    }

    /// `wearer` names the mesh that it lies on, if any, however that moves.
    pub(super) fn texture(
        &mut self,
        texture: &Texture,
        wearer: Option<Key>,
    ) -> Result<wgpu::TextureView, Failure> {
        let (key, device, context) = (texture.texels_key(), self.device, self.context);
        let ([width, height], limit) =
            (texture.size, device.handle.limits().max_texture_dimension_2d);
        if width.max(height) > limit {
            return Err(Failure::new(format!(
                "a texture of {width} × {height} is past the graphics adapter's {limit} pixels a side"
            )));
        }
        let Storage { format, is_srgb, blocks } = Storage::of(texture, &device.handle);
        let is_covering = texture.bitmap.meaning() == Meaning::Color;
        let family = self.next_family((wearer, texture.format));
        let view = self.keep((key, family), || {
            let (mut data, mut count) = (Vec::new(), 0);
            let mut bitmaps = [&texture.bitmap].into_iter().chain(&texture.smaller);
            let mut next = Some(Level { size: texture.size, planes: vec![], is_srgb, is_covering });
            while let Some(made) = next {
                context.check()?;
                let given = bitmaps.next().map(|it| it.sample(Size::new(made.size)?, context));
                let given = given.transpose()?;
                let level = match given.as_ref().map(|page| page.planes()) {
                    Some([grey]) => Level { planes: vec![grey.into(); 3], ..made },
                    Some(all) => Level { planes: all.iter().map(Into::into).collect(), ..made },
                    None => made,
                };
                match blocks {
                    Some(it) => {
                        level.store_blocks((it, !format.is_compressed()), &mut data, context)?
                    }
                    None if texture.format == TextureFormat::Float => level.store_floats(&mut data),
                    None => level.store_bytes(&mut data),
                }
                next = texture.sampling.mip_maps.and_then(|_| level.halved());
                count += 1;
            }
            Ok((device.upload((texture.size, count), format, &data), Bytes::sent(data.len())))
        })?;
        Ok(wgpu::TextureView::clone(&view))
    }

    /// What an empty slot holds.
    pub(super) fn white(&mut self) -> Result<wgpu::TextureView, Failure> {
        let (key, device) = (Key::of("white"), self.device);
        let upload = || device.upload(([1; 2], 1), wgpu::TextureFormat::Rgba8Unorm, &[u8::MAX; 4]);
        Ok(wgpu::TextureView::clone(&*self.keep((key, key), || Ok((upload(), Bytes::sent(4))))?))
    }

    pub(super) fn sampler(&mut self, sampling: Sampling) -> Result<wgpu::Sampler, Failure> {
        let (key, device) = (Key::of(("sampler", sampling)), self.device);
        let filter = |it| {
            if it == Filter::Linear { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest }
        };
        let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        });
        let is_smooth = Sampling { wrap: sampling.wrap, ..Sampling::default() } == sampling;
        let description = wgpu::SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            mag_filter: filter(sampling.enlarging),
            min_filter: filter(sampling.shrinking),
            mipmap_filter: match sampling.mip_maps {
                Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
                _ => wgpu::MipmapFilterMode::Nearest,
            },
            anisotropy_clamp: if is_smooth && !device.is_software() { 8 } else { 1 },
            ..Default::default()
        };
        let create = || Ok((device.handle.create_sampler(&description), Bytes::sent(0)));
        Ok(wgpu::Sampler::clone(&*self.keep((key, key), create)?))
    }
}
