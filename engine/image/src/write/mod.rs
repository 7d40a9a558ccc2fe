//! Writes image files in bands, so that the whole picture need never be in memory.

mod dds;
pub(crate) mod exr;
mod jpeg;
mod layers;
mod png;
mod tga;

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;
use werkbank_graph::{ExportOptions, Failure};

use crate::Source;

/// A format of image files that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutputFormat {
    /// 8 or 16 bits.
    Png,
    /// Lossy, and without alpha.
    Jpeg,
    /// 8 bits, not compressed.
    Tga,
    /// Floats, which are not clamped.
    Exr,
    /// Plain or in blocks, with mip-maps.
    Dds,
    /// A zip archive of a colour layer and a detail layer.
    TwoLayers,
}

impl OutputFormat {
    /// Each extension with its format, in the order in which they are offered.
    pub const EXTENSIONS: [(&str, Self); 7] = [
        ("png", Self::Png),
        ("jpg", Self::Jpeg),
        ("jpeg", Self::Jpeg),
        ("tga", Self::Tga),
        ("exr", Self::Exr),
        ("dds", Self::Dds),
        ("zip", Self::TwoLayers),
    ];

    /// Fails for options that it cannot follow. A format with one depth ignores that option.
    pub fn check(self, options: &ExportOptions) -> Result<(), Failure> {
        match options.compression {
            Some(wanted) if !Self::EXTENSIONS.contains(&(wanted.extension(), self)) => {
                let (name, extension) = (wanted.name(), wanted.extension());
                Err(Failure::new(format!("a file compressed as {name} must end in .{extension}")))
            }
            _ if self == Self::Jpeg && !(1..=100).contains(&options.quality) => {
                Err(Failure::new(format!("the quality is {}, not 1 to 100", options.quality)))
            }
            _ => Ok(()),
        }
    }

    /// Writes all of a file. The size is the source's, whatever the options say.
    pub fn write(
        self,
        source: &Source,
        options: &ExportOptions,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        self.check(options)?;
        match self {
            Self::Png => png::write(source, options.depth, out),
            Self::Jpeg => jpeg::write(source, options.quality, out),
            Self::Tga => tga::write(source, out),
            Self::Exr => exr::write(source, out),
            Self::Dds => {
                dds::write(source, dds::Layout::of(source, options), options.mip_maps, out)
            }
            Self::TwoLayers => layers::write(source, options, out),
        }
    }
}

/// A place for bytes that cannot be written in the order in which they are made. Once they are
/// many, it is a temporary file.
fn spool() -> SpooledTempFile {
    SpooledTempFile::new(32 << 20)
}

fn unspool(mut spool: SpooledTempFile, out: &mut dyn Write) -> Result<(), Failure> {
    spool.rewind()?;
    Ok(io::copy(&mut spool, out).map(drop)?)
}
