//! Textures and their samplers on the device.

use half::f16;
use werkbank_graph::{Failure, Key};
use werkbank_image::{linear_of, quantise, srgb_of};
use werkbank_scene::glam::Vec4;
use werkbank_scene::{Filter, Sampling, Texture, TextureFormat, Wrap};
use werkbank_texture::{Bitmap, Meaning, Size};
use wgpu::util::{DeviceExt, TextureDataOrder};

use super::Drawing;
use crate::Device;
use crate::device::Bytes;

/// One level of a texture, with colours as light.
struct Level {
    size: [u32; 2],
    texels: Vec<Vec4>,
}

impl Level {
    /// The next mip-map. Colours are weighted by their alpha.
    fn halved(&self, is_color: bool) -> Option<Self> {
        let [width, height] = self.size;
        let size = self.size.map(|side| (side / 2).max(1));
        let mean = |at: u32| {
            let (x, y) = (at % size[0] * 2, at / size[0] * 2);
            let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                .map(|(x, y)| self.texels[(y.min(height - 1) * width + x.min(width - 1)) as usize]);
            let plain = four.iter().sum::<Vec4>() / 4.0;
            let weighted = || four.iter().map(|it| *it * it.w).sum::<Vec4>() / (4.0 * plain.w);
            if is_color && plain.w > 0.0 { weighted().with_w(plain.w) } else { plain }
        };
        (size != self.size)
            .then(|| Self { size, texels: (0..size[0] * size[1]).map(mean).collect() })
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
    pub(super) fn texture(&mut self, texture: &Texture) -> Result<wgpu::TextureView, Failure> {
        let (key, device, context) = (texture.texels_key(), self.device, self.context);
        let is_color = texture.bitmap.meaning() == Meaning::Color;
        let (format, is_srgb) = match texture.format {
            TextureFormat::Float => (wgpu::TextureFormat::Rgba16Float, is_color),
            TextureFormat::Srgb => (wgpu::TextureFormat::Rgba8UnormSrgb, true),
            TextureFormat::Auto if is_color => (wgpu::TextureFormat::Rgba8UnormSrgb, true),
            TextureFormat::Auto | TextureFormat::Plain => (wgpu::TextureFormat::Rgba8Unorm, false),
        };
        let sample = |bitmap: &Bitmap, size: [u32; 2]| {
            let page = bitmap.sample(Size::new(size)?, context)?;
            let planes = page.planes();
            let texel = |at: usize| {
                let color = [0, 1, 2].map(|band| planes[band.min(planes.len() - 1)][at]);
                let [red, green, blue] = if is_srgb { color.map(linear_of) } else { color };
                Vec4::new(red, green, blue, planes.get(3).map_or(1.0, |it| it[at]))
            };
            Ok::<_, Failure>(Level { size, texels: (0..planes[0].len()).map(texel).collect() })
        };
        let view = self.keep((key, key), || {
            let (mut data, mut count) = (Vec::new(), 0);
            let mut next = Some(sample(&texture.bitmap, texture.size)?);
            while let Some(level) = next {
                context.check()?;
                level.texels.iter().for_each(|&texel| store(texel, format, &mut data));
                next = level.halved(is_color).filter(|_| texture.sampling.mip_maps.is_some());
                if let Some((made, given)) = next.as_mut().zip(texture.smaller.get(count)) {
                    *made = sample(given, made.size)?;
                }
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

fn store(texel: Vec4, format: wgpu::TextureFormat, data: &mut Vec<u8>) {
    if format == wgpu::TextureFormat::Rgba16Float {
        let finite = texel.clamp(Vec4::splat(f16::MIN.into()), Vec4::splat(f16::MAX.into()));
        return data
            .extend(finite.to_array().into_iter().flat_map(|it| f16::from_f32(it).to_le_bytes()));
    }
    let encode =
        |light| if format == wgpu::TextureFormat::Rgba8UnormSrgb { srgb_of(light) } else { light };
    let levels = [encode(texel.x), encode(texel.y), encode(texel.z), texel.w];
    data.extend(levels.map(|it| quantise(it, u8::MAX.into()) as u8));
}
