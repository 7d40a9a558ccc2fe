//! What is drawn into, and how its pixels come back.

use std::sync::{Mutex, PoisonError, mpsc};

use werkbank_graph::Failure;
use wgpu::{TextureFormat, TextureUsages};

use crate::device::{Device, failed};

/// Shaders write sRGB, so that edges blend as those of the GUI do.
pub(crate) const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const SAMPLES: u32 = 4;

/// How many targets wait for the next picture of their size.
const SPARES: usize = 3;

struct Target {
    samples: wgpu::TextureView,
    depths: wgpu::TextureView,
    resolved: wgpu::Texture,
    read_back: wgpu::Buffer,
}

/// The targets that are not in use, from the oldest.
#[derive(Default)]
pub(crate) struct Targets(Mutex<Vec<([u32; 2], Target)>>);

fn row_bytes(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// A texture to draw into, by its format and its number of samples.
pub(crate) fn attachment(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    (format, sample_count): (TextureFormat, u32),
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

impl Target {
    fn new(device: &wgpu::Device, size @ [width, height]: [u32; 2]) -> Self {
        let texture = |format, samples, usage| attachment(device, size, (format, samples), usage);
        let [samples, depths] = [COLOR, DEPTH].map(|it| {
            texture(it, SAMPLES, TextureUsages::empty()).create_view(&Default::default())
        });
        let read_back = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes(width) * height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Self { samples, depths, resolved: texture(COLOR, 1, TextureUsages::COPY_SRC), read_back }
    }

    fn record(&self, encoder: &mut wgpu::CommandEncoder, draw: impl FnOnce(&mut wgpu::RenderPass)) {
        let (resolved, store) =
            (self.resolved.create_view(&Default::default()), wgpu::StoreOp::Discard);
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                depth_slice: None,
                resolve_target: Some(&resolved),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depths,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        let bytes_per_row = Some(row_bytes(self.resolved.width()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let copy = wgpu::TexelCopyBufferInfo { buffer: &self.read_back, layout };
        encoder.copy_texture_to_buffer(self.resolved.as_image_copy(), copy, self.resolved.size());
    }
}

impl Device {
    /// Runs one pass on nothing, and gives `take` each row of the result with straight alpha.
    pub(crate) fn capture(
        &self,
        size: [u32; 2],
        draw: impl FnOnce(&mut wgpu::RenderPass),
        mut take: impl FnMut(usize, &mut dyn Iterator<Item = [u8; 4]>),
    ) -> Result<(), Failure> {
        let spares = || self.targets.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = spares().extract_if(.., |it| it.0 == size).next();
        let target = spare.map_or_else(|| Target::new(&self.handle, size), |it| it.1);
        let mut encoder = self.handle.create_command_encoder(&Default::default());
        target.record(&mut encoder, draw);
        self.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        target.read_back.map_async(wgpu::MapMode::Read, .., move |it| _ = sender.send(it));
        self.handle.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let bytes = target.read_back.get_mapped_range(..).map_err(failed)?;
        for (y, row) in bytes.chunks(row_bytes(size[0]) as usize).enumerate() {
            take(y, &mut row.as_chunks().0[..size[0] as usize].iter().copied().map(straight));
        }
        drop(bytes);
        target.read_back.unmap();

        let mut spares = spares();
        if spares.len() >= SPARES {
            spares.remove(0);
        }
        spares.push((size, target));
        Ok(())
    }
}

fn straight(pixel: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, alpha @ 1..=254] = pixel else { return pixel };
    let share = u32::from(alpha);
    let whole = |band: u8| ((u32::from(band) * 255 + share / 2) / share).min(255) as u8;
    [whole(red), whole(green), whole(blue), alpha]
}
