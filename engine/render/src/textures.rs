//! The maps of a material on the device.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Object};
use werkbank_image::{linear_of, quantise, srgb_of};
use werkbank_mesh::Surface;
use werkbank_texture::{Channel, Material, Size};
use wgpu::util::{DeviceExt, TextureDataOrder};

use crate::device::Bytes;
use crate::drawing::Drawing;
use crate::{CHECKER_SIDE, Detail, Device, checker};

const DRAFT_SIDE: u32 = 384;
const FULL_SIDE: u32 = 2048;

/// The channel and plane that each band of the three textures holds.
const BANDS: [[(Channel, usize); 4]; 3] = {
    use Channel::*;
    [
        [(Color, 0), (Color, 1), (Color, 2), (Opacity, 0)],
        [(Normal, 0), (Normal, 1), (Roughness, 0), (Metallic, 0)],
        [(Emission, 0), (Emission, 1), (Emission, 2), (Occlusion, 0)],
    ]
};

/// Whether the first three bands of each texture are sRGB.
const IS_COLOR: [bool; 3] = [true, false, true];

/// Rows of texels, with their width and height.
type Texels = (Vec<[u8; 4]>, [u32; 2]);

/// The textures of [`BANDS`], with mip-maps.
pub(crate) struct Maps {
    pub views: Vec<wgpu::TextureView>,
    pub emission_strength: f32,
}

impl Maps {
    /// Clay has none.
    pub fn of(
        device: &Device,
        surface: &Surface,
        detail: Detail,
        context: &Context,
    ) -> Result<Option<Arc<Self>>, Failure> {
        let Some(material) = &surface.material else { return Ok(None) };
        let look = surface.look();
        let at = |side: u32| {
            let size = werkbank_graph::Size::AtMost([side; 2]).resolve(material.natural_size());
            (look.with(size), size)
        };
        if let Some(kept) = device.kept(at(FULL_SIDE).0).filter(|_| detail != Detail::Draft) {
            return Ok(Some(kept));
        }
        let (key, size) = at(if detail == Detail::Full { FULL_SIDE } else { DRAFT_SIDE });
        let upload = || {
            let textures = packed(material, size, context)?;
            Ok(Self::upload(device, textures, material.emission_strength))
        };
        device.keep(key, upload).map(Some)
    }

    /// The size of a material's textures.
    pub fn size(material: &Material, detail: Detail) -> [u32; 2] {
        let side = if detail == Detail::Full { FULL_SIDE } else { DRAFT_SIDE };
        werkbank_graph::Size::AtMost([side; 2]).resolve(material.natural_size())
    }

    /// Those of a material, in the detail of a frame.
    pub fn of_material(drawing: &mut Drawing, material: &Material) -> Result<Arc<Self>, Failure> {
        let (device, context, look) = (drawing.device, drawing.context, material.look());
        let full = device.kept(look.with(Self::size(material, Detail::Full)));
        if let Some(kept) = full.filter(|_| drawing.detail != Detail::Draft) {
            return Ok(kept);
        }
        let size = Self::size(material, drawing.detail);
        drawing.keep((look.with(size), look.with(size)), || {
            let (maps, sent) =
                Self::upload(device, packed(material, size, context)?, material.emission_strength);
            Ok((maps, Bytes::sent(sent)))
        })
    }

    /// Those of a matte [`checker`].
    pub fn checker(device: &Device) -> Result<Arc<Self>, Failure> {
        device.keep(Key::of("checker"), || {
            let colors = (checker().as_chunks().0.to_vec(), [CHECKER_SIDE; 2]);
            let even = |texel| (vec![texel], [1; 2]);
            Ok(Self::upload(device, [colors, even([128, 128, 170, 0]), even([0, 0, 0, 255])], 0.0))
        })
    }

    fn upload(device: &Device, textures: [Texels; 3], emission_strength: f32) -> (Self, usize) {
        let (mut views, mut bytes) = (Vec::new(), 0);
        for (texels, is_color) in textures.into_iter().zip(IS_COLOR) {
            let [width, height] = texels.1;
            let levels =
                Vec::from_iter(std::iter::successors(Some(texels), |it| halved(it, is_color)));
            let format = wgpu::TextureFormat::Rgba8Unorm;
            let description = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: levels.len() as u32,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: if is_color { format.add_srgb_suffix() } else { format },
                usage: wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
                texture_binding_view_dimension: None,
            };
            let data = Vec::from_iter(levels.iter().map(|it| it.0.as_flattened())).concat();
            let (queue, order) = (&device.queue, TextureDataOrder::MipMajor);
            let texture = device.handle.create_texture_with_data(queue, &description, order, &data);
            views.push(texture.create_view(&Default::default()));
            bytes += data.len();
        }
        (Self { views, emission_strength }, bytes)
    }
}

fn packed(material: &Material, size: [u32; 2], context: &Context) -> Result<[Texels; 3], Failure> {
    let channels = Vec::from_iter(Channel::ALL.into_iter().filter(|&it| it != Channel::Height));
    let maps = Vec::from_iter(channels.iter().map(|&it| material.map_or_default(it)));
    let maps = Vec::from_iter(&maps);
    let pages = werkbank_texture::Bitmap::sample_together(&maps, Size::new(size)?, context)?;
    Ok(BANDS.map(|bands| {
        let mut texels = vec![[0; 4]; size[0] as usize * size[1] as usize];
        for (band, (channel, plane)) in bands.into_iter().enumerate() {
            let page = channels.iter().zip(&pages).filter(|(it, _)| **it == channel);
            let values = page.flat_map(|(_, page)| &page.planes()[plane]);
            texels.iter_mut().zip(values).for_each(|(texel, &value)| texel[band] = byte(value));
        }
        (texels, size)
    }))
}

fn byte(value: f32) -> u8 {
    quantise(value, u8::MAX.into()) as u8
}

/// The next mip level. Colours are averaged as light.
fn halved((texels, [width, height]): &Texels, is_color: bool) -> Option<Texels> {
    let [width, height] = [*width, *height];
    if [width, height] == [1, 1] {
        return None;
    }
    let lights: [f32; 256] = std::array::from_fn(|it| linear_of(it as f32 / 255.0));
    let size = [width, height].map(|side| (side / 2).max(1));
    let mean = |at: u32| {
        let (x, y) = (at % size[0] * 2, at / size[0] * 2);
        let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .map(|(x, y)| texels[(y.min(height - 1) * width + x.min(width - 1)) as usize]);
        std::array::from_fn(|band| {
            let values = four.iter().map(|texel| usize::from(texel[band]));
            if is_color && band < 3 {
                byte(srgb_of(values.map(|it| lights[it]).sum::<f32>() / 4.0))
            } else {
                ((values.sum::<usize>() + 2) / 4) as u8
            }
        })
    };
    Some(((0..size[0] * size[1]).map(mean).collect(), size))
}
