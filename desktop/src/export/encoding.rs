//! How one file is written: what a document says for all its files, or for those of one map.

use werkbank_catalog::export::{Part, Preset};
use werkbank_graph::{Compression, Depth, ExportOptions, Size};

/// What is `None` is left to a more general encoding, and at last to the default.
#[derive(Clone, Debug, Default)]
pub struct Encoding {
    /// The file's name without its extension, with placeholders.
    pub name: Option<String>,
    pub size: Option<Size>,
    /// The extension.
    pub format: Option<String>,
    pub depth: Option<Depth>,
    pub compression: Option<Compression>,
    pub mip_maps: Option<bool>,
    pub quality: Option<u8>,
    /// Whether there is to be no file.
    pub skip: bool,
}

impl Encoding {
    fn chosen_extension(&self) -> Option<&str> {
        self.format.as_deref().or(self.compression.map(Compression::extension))
    }

    pub fn extension(&self) -> &str {
        self.chosen_extension().unwrap_or("png")
    }

    /// This one, with what it leaves open taken from `general`. A depth or compression is not
    /// taken over into another format.
    pub fn over(&self, general: &Self) -> Self {
        let is_same_format = self.chosen_extension().is_none_or(|own| own == general.extension());
        let alike = Some(general).filter(|_| is_same_format);
        Self {
            name: self.name.clone().or_else(|| general.name.clone()),
            size: self.size.or(general.size),
            format: self.format.clone().or_else(|| alike?.format.clone()),
            depth: self.depth.or_else(|| alike?.depth),
            compression: self.compression.or_else(|| alike?.compression),
            mip_maps: self.mip_maps.or(general.mip_maps),
            quality: self.quality.or(general.quality),
            skip: self.skip,
        }
    }

    /// What of this general encoding a map can take without losing its 16 bits or its alpha.
    pub fn fit_for(&self, map: &str, has_alpha: bool) -> Self {
        let plain = Self { format: None, compression: None, depth: None, ..self.clone() };
        match (self.extension(), self.compression) {
            ("exr", _) => self.clone(),
            _ if map == Preset::HEIGHT => Self { depth: Some(Depth::Sixteen), ..plain },
            ("jpg" | "jpeg", _) if has_alpha => plain,
            (_, Some(Compression::Bc1)) if has_alpha => {
                Self { compression: Some(Compression::Bc3), ..plain }
            }
            _ => self.clone(),
        }
    }

    /// The options for a format, in which the size is always given.
    pub fn options(&self, part: &Part) -> ExportOptions {
        let (usual, natural) = (ExportOptions::default(), part.object.natural_size());
        ExportOptions {
            size: Some(self.size.map_or(natural, |size| size.resolve(natural))),
            depth: self.depth.unwrap_or(usual.depth),
            compression: self.compression,
            mip_maps: self.mip_maps.unwrap_or(usual.mip_maps),
            quality: self.quality.unwrap_or(usual.quality),
        }
    }
}
