//! Tells image files apart, and decodes them. Gamma and colour profiles change no number.

mod bmp_tga_webp;
mod dds;
mod exr;
mod hdr;
mod jpeg;
mod jpeg_scans;
mod png;

use werkbank_graph::Failure;

pub(crate) use self::dds::blue_of_normal;
use crate::{MAX_SIDE, Meaning, Raster, Shape};

/// A format of image files that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// Every colour type and depth.
    Png,
    /// Baseline and progressive, in grey or colour.
    Jpeg,
    /// Windows bitmaps.
    Bmp,
    /// Lossy and lossless.
    WebP,
    /// OpenEXR, in lines or tiles.
    Exr,
    /// Radiance RGBE.
    Hdr,
    /// Direct3D textures, plain or in blocks.
    Dds,
    /// Truevision Targa.
    Tga,
}

/// Formats that cannot be read, each with where its signature lies.
const UNREAD: [(&str, usize, &[u8]); 10] = [
    ("a TIFF", 0, b"II*\0"),
    ("a TIFF", 0, b"MM\0*"),
    ("a TIFF", 0, b"II+\0"),
    ("a TIFF", 0, b"MM\0+"),
    ("a GIF", 0, b"GIF87a"),
    ("a GIF", 0, b"GIF89a"),
    ("a Photoshop file", 0, b"8BPS"),
    ("a GIMP file", 0, b"gimp xcf"),
    ("an AVIF", 4, b"ftypavif"),
    ("a HEIC", 4, b"ftypheic"),
];

/// Why a file cannot be read.
enum Fault {
    Truncated,
    TooLarge([u64; 2]),
    Damaged(String),
    /// It is sound, but holds this.
    Unsupported(String),
}

impl InputFormat {
    /// All, in the order in which to try them. TGA has no signature, so it comes last.
    pub const ALL: [Self; 8] =
        [Self::Png, Self::Jpeg, Self::Bmp, Self::WebP, Self::Exr, Self::Hdr, Self::Dds, Self::Tga];

    /// Its name for people.
    pub const fn title(self) -> &'static str {
        ["PNG", "JPEG", "BMP", "WebP", "EXR", "HDR", "DDS", "TGA"][self as usize]
    }

    /// The usual extension of its files.
    pub const fn extension(self) -> &'static str {
        ["png", "jpg", "bmp", "webp", "exr", "hdr", "dds", "tga"][self as usize]
    }

    /// The format of a file, by its content.
    pub fn of(file: &[u8]) -> Result<Self, Failure> {
        refuse_unread(file)?;
        let format = Self::ALL.into_iter().find(|format| format.begins(file));
        format.ok_or_else(|| Failure::new("the file is no picture"))
    }

    /// Whether a file that starts so has this format. It fails if that much of the header already
    /// claims a size past the limit, or is that of a well-known format that cannot be read.
    pub fn recognise(self, start: &[u8]) -> Result<bool, Failure> {
        refuse_unread(start)?;
        if !self.begins(start) {
            return Ok(false);
        }
        match self.read_shape(start) {
            Err(fault @ Fault::TooLarge(_)) => Err(self.explain(fault)),
            _ => Ok(true),
        }
    }

    /// Reads only the header.
    pub fn shape(self, file: &[u8]) -> Result<Shape, Failure> {
        self.read_shape(file).map_err(|fault| self.explain(fault))
    }

    /// Fails unless all of a file can be decoded.
    pub fn check(self, file: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Png => png::check(file).map_err(|fault| self.explain(fault)),
            Self::Jpeg => jpeg::check(file).map_err(|fault| self.explain(fault)),
            _ => self.decode(file, Meaning::Data).map(drop),
        }
    }

    /// Decodes a file whose numbers stand for `meaning`. Linear colour becomes sRGB with straight
    /// alpha, and normals of two channels get their third.
    pub fn decode(self, file: &[u8], meaning: Meaning) -> Result<Raster, Failure> {
        let shape = self.shape(file)?;
        let samples = match self {
            Self::Png => png::samples(file),
            Self::Jpeg => jpeg::samples(file),
            Self::Exr => exr::samples(file, meaning),
            Self::Hdr => hdr::samples(file, meaning),
            Self::Dds => dds::samples(file, meaning),
            Self::Bmp | Self::Tga | Self::WebP => bmp_tga_webp::samples(self, file),
        };
        samples.map(|samples| Raster::new(shape, samples)).map_err(|fault| self.explain(fault))
    }

    fn read_shape(self, file: &[u8]) -> Result<Shape, Fault> {
        match self {
            Self::Png => png::shape(file),
            Self::Jpeg => jpeg::shape(file),
            Self::Exr => exr::shape(file),
            Self::Hdr => hdr::shape(file),
            Self::Dds => dds::shape(file),
            Self::Bmp | Self::Tga | Self::WebP => bmp_tga_webp::shape(self, file),
        }
    }

    fn begins(self, file: &[u8]) -> bool {
        match self {
            Self::Png => file.starts_with(png::SIGNATURE),
            Self::Jpeg => file.starts_with(b"\xff\xd8\xff"),
            Self::Bmp => bmp_tga_webp::begins_bmp(file),
            Self::WebP => file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WEBP"),
            Self::Exr => file.starts_with(b"\x76\x2f\x31\x01"),
            Self::Hdr => hdr::begins(file),
            Self::Dds => file.starts_with(b"DDS \x7c") || file.starts_with(b"DDS \x18"),
            Self::Tga => bmp_tga_webp::begins_tga(file),
        }
    }

    fn explain(self, fault: Fault) -> Failure {
        let title = self.title();
        Failure::new(match fault {
            Fault::Truncated => {
                format!("the {title} file is truncated: it ends before the picture does")
            }
            Fault::TooLarge([width, height]) => format!(
                "the picture is {width} × {height} pixels, and the limit is {MAX_SIDE} a side"
            ),
            Fault::Damaged(cause) => format!("the {title} file is damaged: {cause}"),
            Fault::Unsupported(what) => format!("the {title} file cannot be imported: {what}"),
        })
    }
}

fn refuse_unread(file: &[u8]) -> Result<(), Failure> {
    let has = |at, signature| file.get(at..).is_some_and(|it: &[u8]| it.starts_with(signature));
    match UNREAD.into_iter().find(|&(_, at, signature)| has(at, signature)) {
        Some((what, ..)) => Err(Failure::new(format!("this is {what}; save it as PNG or EXR"))),
        None => Ok(()),
    }
}

/// Checks a size that a header claims.
fn checked_size(width: impl Into<u64>, height: impl Into<u64>) -> Result<[usize; 2], Fault> {
    let size = [width.into(), height.into()];
    if size.iter().any(|&side| side > MAX_SIDE.into()) {
        Err(Fault::TooLarge(size))
    } else if size.contains(&0) {
        Err(Fault::Damaged("the picture has no pixels".into()))
    } else {
        Ok(size.map(|side| side as usize))
    }
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}
