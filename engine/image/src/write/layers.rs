//! Writes a picture's colour layer and detail layer as two files in a zip archive.

use std::io::{self, Write};

use werkbank_graph::{Depth, ExportOptions, Failure};
use zip::{CompressionMethod, DateTime, ZipWriter, write::SimpleFileOptions};

use super::dds::{self, Layout};
use super::{png, spool, unspool};
use crate::{Band, BlockFormat, DetailFormat, Meaning, Source, TwoLayers};

pub(super) fn write(
    source: &Source,
    options: &ExportOptions,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let kind = options.compression.and_then(DetailFormat::of).unwrap_or(DetailFormat::EightBits);
    let layers = TwoLayers::new(source, kind)?;
    // The layers are multiplied as they are stored, so neither is in an sRGB format.
    let source = Source { meaning: Meaning::Data, ..*source };
    let color = Source {
        size: layers.color.size(),
        planes: 3,
        rows: &|rows| Ok(Band::cut(&layers.color.planes, layers.color.width, rows)),
        ..source
    };
    let detail = Source {
        planes: kind.planes(),
        rows: &|rows| Ok(layers.detail(rows.start, &(source.rows)(rows)?)),
        ..source
    };
    let detail_layout = match kind {
        DetailFormat::Bc1 => Layout::Blocks(BlockFormat::Bc1),
        _ => Layout::Grey(Depth::Eight),
    };

    let mut archive = ZipWriter::new(spool());
    let entry = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .system(zip::System::Unix)
        .last_modified_time(DateTime::default());
    for (name, layer, layout, palette) in [
        ("color", color, Layout::HighColor, &layers.colors),
        ("detail", detail, detail_layout, &layers.greys),
    ] {
        // DDS has no palettes any more.
        let extension = if palette.is_some() { "png" } else { "dds" };
        archive.start_file(format!("{name}.{extension}"), entry).map_err(io::Error::from)?;
        match palette {
            Some(palette) => png::write_indexed(&layer, palette.entries(), &mut archive)?,
            None => dds::write(&layer, layout, options.mip_maps, &mut archive)?,
        }
    }
    unspool(archive.finish().map_err(io::Error::from)?, out)
}
