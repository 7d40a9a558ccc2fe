//! What is drawn into, and how its pixels come back.

use std::collections::HashMap;
use std::sync::mpsc;

use werkbank_graph::Failure;
use wgpu::{TextureFormat, TextureUsages};

use super::Drawing;
use super::parts::Part;
use super::shadow_arrays::ShadowArray;
use crate::device::failed;

/// What was not used for this many frames is let go. A few views of other sizes may take turns.
const PATIENCE: u64 = 4;

/// All that tells one target from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sheet {
    pub size: [u32; 2],
    pub format: TextureFormat,
    pub samples: u32,
    /// Which of several alike it is.
    pub number: usize,
}

/// Targets and buffers for reading them, each with the frame that last used it.
#[derive(Default)]
pub(super) struct Pool {
    pub frame: u64,
    pub shadow_arrays: Vec<ShadowArray>,
    targets: HashMap<Sheet, (wgpu::TextureView, u64)>,
    readers: HashMap<u64, (wgpu::Buffer, u64)>,
}

impl Pool {
    pub fn begin(&mut self) {
        self.frame += 1;
    }

    pub fn trim(&mut self) {
        self.targets.retain(|_, it| it.1 + PATIENCE > self.frame);
        self.shadow_arrays.retain(|it| it.last_use + PATIENCE > self.frame);
        self.readers.retain(|_, it| it.1 + PATIENCE > self.frame);
    }
}

impl Drawing<'_> {
    /// It holds whatever was last drawn into it.
    pub(super) fn target(&mut self, sheet: Sheet) -> wgpu::TextureView {
        let Sheet { size: [width, height], format, samples, .. } = sheet;
        let reading = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        let is_read = samples == 1 && !format.has_stencil_aspect();
        let has_light = format == TextureFormat::Rgba16Float && self.device.reads_samples;
        let resolving =
            if has_light { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
        let description = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | if is_read { reading } else { resolving },
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let create = || {
            (self.device.handle.create_texture(&description).create_view(&Default::default()), 0)
        };
        let (view, last_use) = self.pool.targets.entry(sheet).or_insert_with(create);
        *last_use = self.pool.frame;
        view.clone()
    }

    /// The commands so far.
    pub(super) fn take_encoder(&mut self) -> wgpu::CommandEncoder {
        let fresh = self.device.handle.create_command_encoder(&Default::default());
        std::mem::replace(&mut self.encoder, fresh)
    }

    /// Waits for the 8-bit target of a part, and puts its pixels among those of the whole picture.
    pub(super) fn read_back(
        &mut self,
        (target, part): (&wgpu::TextureView, Part),
        pixels: &mut [[u8; 4]],
    ) -> Result<(), Failure> {
        let (texture, device) = (target.texture(), self.device);
        let row_bytes = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(row_bytes) * u64::from(texture.height());
        let reader = match self.pool.readers.remove(&bytes) {
            Some((reader, _)) => reader,
            None => device.empty_buffer(bytes, wgpu::BufferUsages::MAP_READ)?,
        };
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let copy = wgpu::TexelCopyBufferInfo { buffer: &reader, layout };
        self.encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        let submission = device.queue.submit([self.take_encoder().finish()]);

        let (sender, mapped) = mpsc::channel();
        reader.map_async(wgpu::MapMode::Read, .., move |it| _ = sender.send(it));
        device.wait_for(&submission, self.context)?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let ([left, top], width) = (part.corner.map(|it| it as usize), part.size[0] as usize);
        let rows = pixels.chunks_mut(part.whole[0] as usize).skip(top);
        for (to, row) in
            rows.zip(reader.get_mapped_range(..).map_err(failed)?.chunks(row_bytes as usize))
        {
            let pairs = to[left..left + width].iter_mut().zip(row.as_chunks().0);
            pairs.for_each(|(to, &pixel)| *to = straight(pixel));
        }
        reader.unmap();
        self.pool.readers.insert(bytes, (reader, self.pool.frame));
        Ok(())
    }
}

/// Light that was added to nothing covers as much as it is bright.
fn straight(pixel: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, alpha @ ..=254] = pixel else { return pixel };
    let alpha @ 1.. = alpha.max(red).max(green).max(blue) else { return pixel };
    let share = u32::from(alpha);
    let whole = |band: u8| ((u32::from(band) * 255 + share / 2) / share) as u8;
    [whole(red), whole(green), whole(blue), alpha]
}
