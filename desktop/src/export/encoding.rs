//! How one file is written: what a document says for all its files, or for those of one map.

use werkbank_catalog::export::{ModelFormat, Part, Preset, is_model};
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

/// What a picture needs of its file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub has_alpha: bool,
    /// Whether red and green tell its blue.
    pub is_normal: bool,
    /// Whether 8 bits are too few.
    pub is_deep: bool,
    /// Whether it is a mesh or a scene, and no picture.
    pub is_model: bool,
}

impl Needs {
    /// As far as the name of a map tells.
    pub fn of_map(map: Option<&str>) -> Self {
        let [is_normal, is_deep] = [Preset::NORMAL, Preset::HEIGHT].map(|it| map == Some(it));
        Self { is_normal, is_deep, ..Self::default() }
    }

    pub fn of(part: &Part) -> Self {
        let is_deep = match part.map {
            Some(map) => map == Preset::HEIGHT,
            None => part.bitmap().is_some_and(|bitmap| bitmap.is_deep()),
        };
        let is_model = is_model(part.object.type_name());
        Self { has_alpha: part.has_alpha(), is_normal: part.is_normal(), is_deep, is_model }
    }
}

impl Encoding {
    fn chosen_extension(&self) -> Option<&str> {
        self.format.as_deref().or(self.compression.map(Compression::extension))
    }

    pub fn extension(&self) -> &str {
        self.chosen_extension().unwrap_or("png")
    }

    /// Whether it leaves something that could be either a model, and makes no picture of it.
    pub fn suits_model(&self) -> bool {
        self.chosen_extension().is_none_or(|it| ModelFormat::of_extension(it).is_some())
    }

    /// The same with a format for meshes, unless it has chosen one.
    pub fn for_model(self) -> Self {
        let usual = ModelFormat::Glb.extension();
        Self { format: Some(self.chosen_extension().unwrap_or(usual).into()), ..self }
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

    /// What of an encoding for many pictures one can take without losing a channel.
    pub fn fit_for(&self, needs: Needs) -> Self {
        let with = |compression| Self { compression: Some(compression), ..self.clone() };
        match (self.extension(), self.compression) {
            ("jpg" | "jpeg" | "zip", _) if needs.has_alpha => self.plain(),
            (_, Some(Compression::Bc1)) if needs.has_alpha => with(Compression::Bc3),
            (_, Some(Compression::Bc5)) if needs.has_alpha || !needs.is_normal => {
                with(Compression::Bc7)
            }
            _ => self.clone(),
        }
    }

    /// Without its choice of a format.
    pub fn plain(&self) -> Self {
        Self { format: None, compression: None, depth: None, ..self.clone() }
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
