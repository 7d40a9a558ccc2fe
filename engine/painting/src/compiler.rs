//! How a painting becomes a bitmap: each layer is a stored picture, and `texture.blend` joins them.

use std::collections::BTreeMap;
use std::sync::Arc;

use werkbank_graph::{
    Color, Compiler, Context, Failure, Fault, Key, Object, Operator, Problem, Snapshot, Source,
};
use werkbank_texture::{
    Bitmap, Blend, BlendMode, Channels, Content, Flat, Meaning, Picture, StoredPixels,
};

use crate::body::{PAINTING, SECTIONS};
use crate::tile_file::Entry;
use crate::{Body, Layer, Pixel, Sheet, TileFile};

/// The size of a painting that has none of its own and no picture.
const DEFAULT_SIZE: [usize; 2] = [1024; 2];

/// The compiler of paintings.
pub fn compiler() -> Compiler {
    Compiler::with_data(SECTIONS, |source, snapshot, context| {
        let body = Body::read(source)?;
        let strays = body.strays(source);
        if !strays.is_empty() {
            return Err(strays);
        }
        Easel { source, snapshot, body: &body, context }.bitmap().map_err(|problem| vec![problem])
    })
}

/// The files of a layer's tiles, which all have one size.
pub(crate) struct Files {
    pub size: [usize; 2],
    ground: Pixel,
    files: Vec<(u32, Arc<TileFile>)>,
}

impl Files {
    /// For each tile that any file has, the last such file with its number.
    pub fn latest(&self) -> BTreeMap<usize, (u32, &TileFile, &Entry)> {
        let entries = self.files.iter().flat_map(|(number, file)| {
            file.entries.iter().map(move |entry| (entry.tile, (*number, &**file, entry)))
        });
        entries.collect()
    }

    pub fn sheet(&self, context: &Context) -> Result<Sheet, Failure> {
        let mut sheet = Sheet::new(self.size, self.ground);
        for (_, file, entry) in self.latest().into_values() {
            context.check()?;
            file.put(entry, &mut sheet)?;
        }
        Ok(sheet)
    }

    /// The one colour of a layer that is filled with it.
    fn even(&self) -> Option<Pixel> {
        let latest = self.latest();
        let mut colors = latest.values().map(|(_, file, entry)| file.even(entry));
        let (first, count) = (colors.next()??, Sheet::new(self.size, self.ground).tiles().len());
        (latest.len() == count && colors.all(|color| color == Some(first))).then_some(first)
    }

    fn is_opaque(&self) -> bool {
        let latest = self.latest();
        Sheet::new(self.size, self.ground).tiles().all(|tile| match latest.get(&tile) {
            Some((.., entry)) if !entry.is_ground() => entry.is_opaque,
            _ => self.ground[3] == u16::MAX,
        })
    }
}

/// A painting together with where its pixels are.
pub(crate) struct Easel<'a> {
    pub source: &'a Source,
    pub snapshot: &'a Snapshot,
    pub body: &'a Body,
    pub context: &'a Context<'a>,
}

impl Easel<'_> {
    pub fn fault(&self, failure: Failure) -> Problem {
        self.source.problem(&[PAINTING], Fault::Evaluation, failure.to_string())
    }

    fn fault_of_data(&self, alias: &str, cause: impl ToString) -> Problem {
        self.source.problem(&["data", alias], Fault::Link, cause.to_string())
    }

    pub fn size(&self) -> Result<[usize; 2], Problem> {
        Ok(match (self.body.size, self.body.lowest_picture()) {
            (Some(size), _) => size,
            (None, Some(layer)) => {
                self.layer(layer, Meaning::Color)?.natural_size().map(|side| side as usize)
            }
            (None, None) => DEFAULT_SIZE,
        })
    }

    /// What the numbers stand for. Unless the text says so, the lowest picture does.
    pub fn meaning(&self) -> Result<Meaning, Problem> {
        Ok(match (self.body.content, self.body.lowest_picture()) {
            (Content::Auto, Some(layer)) => self.layer(layer, Meaning::Color)?.meaning(),
            (Content::Auto | Content::Color, _) => Meaning::Color,
            (Content::Data, _) => Meaning::Data,
            (Content::Normal, _) => Meaning::Normal,
        })
    }

    /// `None` for a layer that has no tiles.
    pub fn files(&self, layer: &Layer) -> Result<Option<Files>, Problem> {
        let (header, cache) = (self.source.document.header(), self.context.cache());
        let mut files: Vec<(u32, Arc<TileFile>)> = Vec::new();
        for (number, name) in &layer.files {
            let (alias, key) = (layer.alias(*number), Key::of(("tiles", name)));
            let blame = |cause| self.fault_of_data(&alias, format!("{name}: {cause}"));
            let file = match cache.get(key) {
                Some(file) => file,
                None => {
                    let bytes = self.snapshot.data(header, &alias).read();
                    let bytes = bytes.map_err(|failure| self.fault_of_data(&alias, failure))?;
                    let file = Arc::new(TileFile::read(bytes).map_err(blame)?);
                    cache.insert(key, file.clone(), file.bytes.len());
                    file
                }
            };
            if files.last().is_some_and(|(_, earlier)| earlier.size != file.size) {
                return Err(blame(Failure::new("its size is not that of the layer's other tiles")));
            }
            files.push((*number, file));
        }
        let size = files.first().map(|(_, file)| file.size);
        Ok(size.map(|size| Files { size, ground: layer.ground, files }))
    }

    fn flat(&self, color: Pixel) -> Result<Bitmap, Problem> {
        let color = Color(color.map(|level| f32::from(level) / 65535.0));
        Flat { color }.evaluate((), self.context).map_err(|failure| self.fault(failure))
    }

    /// One layer alone, at full opacity, in a painting of this `meaning`. A picture finds its own.
    pub fn layer(&self, layer: &Layer, meaning: Meaning) -> Result<Bitmap, Problem> {
        let Body { content, edges, .. } = *self.body;
        if let Some((alias, _)) = &layer.picture {
            let data = self.snapshot.data(self.source.document.header(), alias);
            let bitmap = Picture { data, content, edges }.evaluate((), self.context);
            return bitmap.map_err(|failure| self.fault_of_data(alias, failure));
        }
        let meaning = if layer.is_packed { meaning } else { Meaning::Color };
        let flat = |color| Ok(self.flat(color)?.presented(meaning, [1; 2]));
        let Some(files) = self.files(layer)? else { return flat(layer.ground) };
        if let Some(color) = files.even() {
            return flat(color);
        }
        let pixels = StoredPixels {
            key: Key::of((layer.ground, &layer.files)),
            size: files.size.map(|side| side as u32),
            is_opaque: files.is_opaque(),
            meaning,
            edges,
            bytes: files.files.iter().map(|(_, file)| file.bytes.len()).sum(),
        };
        let bitmap = Bitmap::from_pixels(pixels, move |context| {
            let sheet = files.sheet(context)?;
            Ok(move |position| sheet.at(position))
        });
        bitmap.map_err(|failure| self.fault(failure))
    }

    /// A picture with only empty layers on it is that picture, number for number.
    fn bitmap(&self) -> Result<Bitmap, Problem> {
        let shows = |layer: &&Layer| {
            let is_empty = layer.picture.is_none()
                && layer.files.is_empty()
                && layer.ground[3] == 0
                && !layer.is_packed;
            layer.is_visible && layer.opacity > 0.0 && !is_empty
        };
        let (meaning, size) = (self.meaning()?, self.size()?.map(|side| side as u32));
        let mut layers = self.body.layers.iter().filter(shows).peekable();
        let mut result = match layers.next_if(|bottom| bottom.opacity == 1.0) {
            Some(bottom) => self.layer(bottom, meaning)?,
            None => self.flat([0; 4])?,
        };
        // In packed channels alpha is no coverage, however much is painted on them.
        let has_alpha = result.channels() == Channels::Rgba;
        let of_bottom = if has_alpha { result.meaning() } else { Meaning::Color };
        // Layers mix as they do on the canvas, so a blend must not bring normals to the length 1.
        let plain = |it| if it == Meaning::Normal { Meaning::Data } else { it };
        for layer in layers {
            let blend = Blend { mode: layer.mode, opacity: layer.opacity };
            let base = result.clone().presented(plain(result.meaning()), size);
            let inputs = (base, self.layer(layer, meaning)?, None);
            let mut blended = blend.evaluate(inputs, self.context).map_err(|it| self.fault(it))?;
            if matches!(layer.mode, BlendMode::Add | BlendMode::Subtract) {
                blended = blended.limited_like(&result);
            }
            result = blended.presented(of_bottom, size);
        }
        Ok(result.presented(meaning, size))
    }
}
