//! The maps of a material on the device.

use std::borrow::Cow;
use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Object};
use werkbank_texture::{Bitmap, Channel, Material, Size};

use crate::device::Bytes;
use crate::drawing::Drawing;
use crate::texels::Level;
use crate::{Detail, Device};

const DRAFT_SIDE: u32 = 384;
/// Those that a full picture chooses from.
const FULL_SIDES: [u32; 3] = [512, 1024, 2048];

/// The channel and plane that each band of the three textures holds.
const BANDS: [[(Channel, usize); 4]; 3] = {
    use Channel::*;
    [
        [(Color, 0), (Color, 1), (Color, 2), (Opacity, 0)],
        [(Normal, 0), (Normal, 1), (Roughness, 0), (Metallic, 0)],
        [(Emission, 0), (Emission, 1), (Emission, 2), (Occlusion, 0)],
    ]
};

impl Detail {
    /// That of a preview. A small one needs no finer materials than a draft has.
    pub(crate) fn of_preview([width, height]: [u32; 2]) -> Self {
        const SMALL: u32 = 256;
        if width.max(height) <= SMALL { Self::Draft } else { Self::Full }
    }

    /// The greatest size at which a material's maps are computed for it.
    pub fn size_of(self, material: &Material) -> [u32; 2] {
        self.size_in(material, [u32::MAX; 2])
    }

    /// Their size for a picture in which no repeat of them is longer than the picture.
    pub fn size_in(self, material: &Material, [width, height]: [u32; 2]) -> [u32; 2] {
        let [least, .., most] = FULL_SIDES;
        let full = width.max(height).clamp(least, most).next_power_of_two();
        let side = if self == Self::Full { full } else { DRAFT_SIDE };
        werkbank_graph::Size::AtMost([side; 2]).resolve(material.natural_size())
    }
}

/// The textures of [`BANDS`], with mip-maps.
pub(crate) struct Maps {
    pub views: Vec<wgpu::TextureView>,
}

impl Maps {
    /// Those of a material, in the detail of a frame.
    pub fn of_material(
        drawing: &mut Drawing,
        material: &Material,
        wearer: Option<Key>,
    ) -> Result<Arc<Self>, Failure> {
        let (device, context, look) = (drawing.device, drawing.context, material.look());
        let kept = |side| device.kept(look.with(Detail::Full.size_in(material, [side; 2])));
        if drawing.detail == Detail::AtHand
            && let Some(kept) = FULL_SIDES.into_iter().rev().find_map(kept)
        {
            return Ok(kept);
        }
        let size = drawing.size_of(material);
        let family = drawing.next_family((wearer, size));
        drawing.keep((look.with(size), family), || {
            let (maps, sent) = Self::upload(device, material, size, context)?;
            Ok((maps, Bytes::sent(sent)))
        })
    }

    fn upload(
        device: &Device,
        material: &Material,
        size: [u32; 2],
        context: &Context,
    ) -> Result<(Self, usize), Failure> {
        let is_read = |it: &Channel| *it != Channel::Height && material.even(*it).is_none();
        let channels = Vec::from_iter(Channel::ALL.into_iter().filter(is_read));
        let bitmaps = Vec::from_iter(channels.iter().map(|&it| material.map_or_default(it)));
        let pages = Bitmap::sample_together(&Vec::from_iter(&bitmaps), Size::new(size)?, context)?;
        let (mut maps, mut sent) = (Self { views: Vec::new() }, 0);
        for bands in BANDS {
            context.check()?;
            let size = if bands.iter().any(|it| is_read(&it.0)) { size } else { [1; 2] };
            let planes = bands.map(|(channel, plane)| {
                let even = material.even(channel).unwrap_or_default()[plane];
                match channels.iter().position(|&it| it == channel) {
                    Some(at) => Cow::from(&pages[at].planes()[plane]),
                    None => vec![even; (size[0] * size[1]) as usize].into(),
                }
            });
            sent += maps.add(device, size, planes);
        }
        Ok((maps, sent))
    }

    /// Uploads the next of the three textures, and says how many bytes that took.
    fn add(&mut self, device: &Device, size: [u32; 2], planes: [Cow<[f32]>; 4]) -> usize {
        let (first, _) = BANDS[self.views.len()][0];
        let (is_srgb, is_covering) = (first != Channel::Normal, first == Channel::Color);
        let (mut data, mut count) = (Vec::new(), 0);
        let mut next = Some(Level { size, planes: planes.into(), is_srgb, is_covering });
        while let Some(level) = next {
            level.store_bytes(&mut data);
            (next, count) = (level.halved(), count + 1);
        }
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let format = if is_srgb { format.add_srgb_suffix() } else { format };
        self.views.push(device.upload((size, count), format, &data));
        data.len()
    }
}
