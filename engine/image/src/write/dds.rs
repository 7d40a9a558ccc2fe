//! Writes DDS files, whose mip-maps are made from the bands as they pass.

use std::io::Write;

use dds::header::{AlphaMode, Dx10Header, DxgiFormat, Header};
use werkbank_graph::{Depth, ExportOptions, Failure};

use super::{spool, unspool};
use crate::band::{Band, Meaning, Source, quantise, to_u8, to_u16};
use crate::blocks::{BLOCK_SIDE, BlockFormat};
use crate::mips::{MipMaps, level_sizes};

/// How the pixels are stored.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Grey(Depth),
    Rgba(Depth),
    /// Five bits of red and of blue, and six of green.
    HighColor,
    Blocks(BlockFormat),
}

impl Layout {
    pub fn of(source: &Source, options: &ExportOptions) -> Self {
        match options.compression.and_then(BlockFormat::of) {
            Some(format) => Self::Blocks(format),
            // One channel has no sRGB format.
            None if source.planes == 1 && source.meaning != Meaning::Color => {
                Self::Grey(options.depth)
            }
            None => Self::Rgba(options.depth),
        }
    }

    fn format(self) -> DxgiFormat {
        match self {
            Self::Grey(Depth::Eight) => DxgiFormat::R8_UNORM,
            Self::Grey(Depth::Sixteen) => DxgiFormat::R16_UNORM,
            Self::Rgba(Depth::Eight) => DxgiFormat::R8G8B8A8_UNORM,
            Self::Rgba(Depth::Sixteen) => DxgiFormat::R16G16B16A16_UNORM,
            Self::HighColor => DxgiFormat::B5G6R5_UNORM,
            Self::Blocks(BlockFormat::Bc1) => DxgiFormat::BC1_UNORM,
            Self::Blocks(BlockFormat::Bc3) => DxgiFormat::BC3_UNORM,
            Self::Blocks(BlockFormat::Bc5) => DxgiFormat::BC5_UNORM,
            Self::Blocks(BlockFormat::Bc7) => DxgiFormat::BC7_UNORM,
        }
    }

    fn encode(self, band: &Band, source: &Source) -> Result<Vec<u8>, Failure> {
        let wide = |value| to_u16(value).to_le_bytes();
        Ok(match self {
            Self::Grey(Depth::Eight) => band.interleave(&[0], |value| [to_u8(value)]),
            Self::Grey(Depth::Sixteen) => band.interleave(&[0], wide),
            Self::Rgba(Depth::Eight) => band.pack(|pixel| pixel.map(to_u8)),
            Self::Rgba(Depth::Sixteen) => band.pack::<8>(|pixel| bytemuck::cast(pixel.map(wide))),
            Self::HighColor => band.pack(|[red, green, blue, _]| {
                let bits =
                    quantise(red, 31.0) << 11 | quantise(green, 63.0) << 5 | quantise(blue, 31.0);
                (bits as u16).to_le_bytes()
            }),
            Self::Blocks(format) => format.encode(band, source.meaning, source.context)?,
        })
    }
}

/// A smaller level, whose rows come in any number and are stored in whole blocks.
struct Level {
    waiting: Band,
    rows_to_come: usize,
}

impl Level {
    fn ready(&mut self, rows: &Band) -> Band {
        self.waiting.append(rows);
        self.rows_to_come -= rows.height();
        let height = self.waiting.height();
        self.waiting.take(if self.rows_to_come == 0 {
            height
        } else {
            height - height % BLOCK_SIDE
        })
    }
}

pub(super) fn write(
    source: &Source,
    layout: Layout,
    with_mip_maps: bool,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let smaller = if with_mip_maps { level_sizes(source.size) } else { Vec::new() };
    header(source, layout).with_mipmap_count(1 + smaller.len() as u32).write(&mut &mut *out)?;

    let mut mip_maps = with_mip_maps.then(|| MipMaps::new(source));
    let mut levels = Vec::from_iter(smaller.iter().map(|&[width, height]| Level {
        waiting: Band::empty(width, source.planes),
        rows_to_come: height,
    }));
    let mut spools = Vec::from_iter(smaller.iter().map(|_| spool()));
    source.stream(
        |_, band| {
            let rows = mip_maps.as_mut().map(|it| it.push(&band)).unwrap_or_default();
            let ready = levels.iter_mut().zip(&rows).map(|(level, rows)| level.ready(rows));
            let smaller: Result<Vec<_>, _> = ready.map(|it| layout.encode(&it, source)).collect();
            Ok((layout.encode(&band, source)?, smaller?))
        },
        |(largest, smaller)| {
            spools
                .iter_mut()
                .zip(smaller)
                .try_for_each(|(spool, bytes)| spool.write_all(&bytes))?;
            Ok(out.write_all(&largest)?)
        },
    )?;
    spools.into_iter().try_for_each(|spool| unspool(spool, out))
}

fn header(source: &Source, layout: Layout) -> Header {
    let is_color = source.meaning == Meaning::Color;
    let format = if is_color { layout.format().to_srgb() } else { layout.format() };
    let alpha = match (source.planes, layout) {
        (..4, _) | (_, Layout::Blocks(BlockFormat::Bc5)) => AlphaMode::Opaque,
        _ if is_color => AlphaMode::Straight,
        (_, Layout::Blocks(BlockFormat::Bc1)) => AlphaMode::Opaque,
        _ => AlphaMode::Custom,
    };
    let [width, height] = source.size.map(|side| side as u32);
    Header::Dx10(Dx10Header::new_image(width, height, format).with_alpha_mode(alpha))
}
