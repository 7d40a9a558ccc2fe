//! Every file of an export, named and checked before any pixel is computed.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use werkbank_catalog::export::{
    Form, ModelFile, ModelOptions, Part, Preset, SpriteSheet, binding, model_of,
};
use werkbank_document::Guid;
use werkbank_graph::{AnyObject, ExportOptions, Format, Key, Registry};

use super::{Error, FRAME_LIMIT, Naming, Needs, Note, Order, Workshop};

/// What the frames of an animation may leave in memory while they are planned.
const PLANNING_BYTES: usize = 16 << 20;

/// The longest name that common file systems take, in bytes.
const NAME_LIMIT: usize = 255;

pub struct Plan {
    /// The folder that the files are relative to.
    pub(super) base: PathBuf,
    pub(super) batches: Vec<Batch>,
}

/// The files that are made together.
pub(super) struct Batch {
    pub order: Arc<Order>,
    pub moment: Moment,
    pub outputs: Vec<Output>,
    /// How its mesh or scene is written, if it has one in place of pictures.
    pub model: Option<ModelOptions>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Moment {
    Still,
    Frame(u32),
    Sheet { frames: Range<u32>, columns: u32 },
}

pub struct Output {
    pub file: PathBuf,
    pub content: Content,
    /// Equal for files with equal bytes, within one build.
    pub(super) recipe: Key,
    pub(super) document: Guid,
}

pub enum Content {
    Part {
        map: Option<&'static str>,
        format: Format,
        options: ExportOptions,
        /// The size of one frame.
        cell: [u32; 2],
    },
    Model(ModelFile),
    Text(String),
}

impl Output {
    pub fn map(&self) -> Option<&'static str> {
        if let Content::Part { map, .. } = self.content { map } else { None }
    }
}

impl Plan {
    /// The plan for files below `base`.
    pub fn new(orders: Vec<Order>, base: &Path, workshop: Workshop) -> Result<Self, Error> {
        let count = |it: &Order| it.settings.frames.as_ref().map_or(1, Range::len);
        let total: usize = orders.iter().map(count).sum();
        if total > FRAME_LIMIT as usize {
            return Err(Error::at(
                base,
                format!("{total} frames are past the limit of {FRAME_LIMIT}"),
            ));
        }
        let mut plan = Self { base: base.into(), batches: Vec::new() };
        for order in orders.into_iter().map(Arc::new) {
            let frames = order.settings.frames.as_ref();
            let small = frames.map(|_| order.cache_for_frames(PLANNING_BYTES, workshop));
            let animating =
                Workshop { cache: small.as_ref().unwrap_or(workshop.cache), ..workshop };
            match order.settings.frames.clone() {
                None => plan.add(&order, Moment::Still, workshop)?,
                Some(frames) if order.settings.sheet => {
                    let columns = order.settings.columns_for(frames.len() as u32);
                    plan.add(&order, Moment::Sheet { frames, columns }, animating)?;
                }
                Some(mut frames) => frames
                    .try_for_each(|frame| plan.add(&order, Moment::Frame(frame), animating))?,
            }
        }
        plan.check_names()?;
        Ok(plan)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.batches.iter().flat_map(|batch| &batch.outputs)
    }

    /// What each output holds, or the first frame of that. They are evaluated as they are asked for.
    pub fn parts<'a>(&'a self, workshop: Workshop<'a>) -> impl Iterator<Item = Option<Part>> + 'a {
        self.batches.iter().flat_map(move |batch| {
            let first = batch.times().next().unwrap_or_default();
            let parts = batch.order.evaluate(first, workshop).map(|it| it.1).unwrap_or_default();
            let model = parts.first().zip(batch.model.as_ref());
            let model = model.and_then(|(part, options)| {
                model_of(&part.object, options, &workshop.context()).ok()
            });
            Vec::from_iter(batch.outputs.iter().map(|output| match &output.content {
                Content::Part { map, .. } => parts.iter().find(|part| part.map == *map).cloned(),
                Content::Model(file) if file.beside.is_none() => parts.first().cloned(),
                Content::Model(file) => {
                    Some(Part::of(None, model.as_ref()?.picture(file)?.clone()))
                }
                Content::Text(_) => None,
            }))
        })
    }

    fn add(&mut self, order: &Arc<Order>, moment: Moment, workshop: Workshop) -> Result<(), Error> {
        let mut batch = Batch { order: order.clone(), moment, outputs: Vec::new(), model: None };
        let mut last = None;
        for (position, time) in Vec::from_iter(batch.times()).into_iter().enumerate() {
            let (object, parts) = order.evaluate(time, workshop)?;
            for part in parts {
                if Needs::of(&part).is_model {
                    batch.add_model(&part, &self.base, workshop)?;
                    continue;
                }
                // A map may be missing from some frames, such as a glow that fades out.
                if batch.outputs.iter().all(|output| output.map() != part.map) {
                    batch.outputs.extend(batch.output_for(&part, &self.base, workshop.registry)?);
                }
                let own = batch.outputs.iter_mut().filter(|output| output.map() == part.map);
                own.for_each(|output| output.recipe = output.recipe.with((position, part.key)));
            }
            last = Some(object);
        }
        batch.outputs.extend(last.and_then(|object| batch.binding_for(&object)));
        self.batches.push(batch);
        Ok(())
    }

    fn check_names(&self) -> Result<(), Error> {
        let mut owners = HashMap::new();
        for Batch { order, outputs, .. } in &self.batches {
            for output @ Output { file, .. } in outputs {
                let refused = |cause| Err(Error::at(&self.base.join(file), cause));
                if file.iter().any(|name| name.len() > NAME_LIMIT) {
                    return refused(format!("the name is longer than {NAME_LIMIT} bytes"));
                }
                // Many file systems do not tell capitals from small letters.
                let name = file.to_string_lossy().to_lowercase();
                if let Some((other, map)) = owners.insert(name, (order, output.map())) {
                    let (first, second) = (other.describe(map), order.describe(output.map()));
                    let remedy = "give one of them its own name or folder in the export settings";
                    return refused(format!(
                        "both `{first}` and `{second}` would go there; {remedy}"
                    ));
                }
            }
        }
        Ok(())
    }
}

impl Batch {
    /// The moments that it shows, in seconds.
    pub fn times(&self) -> impl Iterator<Item = f32> {
        let frames = match self.moment.clone() {
            Moment::Still => 0..1,
            Moment::Frame(frame) => frame..frame + 1,
            Moment::Sheet { frames, .. } => frames,
        };
        frames.map(|frame| self.order.settings.time_of(frame))
    }

    /// All frames have the same number of digits, so that they sort rightly.
    pub fn file(&self, map: Option<&str>, extension: &str) -> PathBuf {
        let last = self.order.settings.frames.as_ref().map_or(0, |frames| frames.end - 1);
        let digits = last.to_string().len().max(4);
        match self.moment {
            Moment::Frame(frame) => self.order.file(map, &format!("{frame:0digits$}"), extension),
            _ => self.order.file(map, "", extension),
        }
    }

    /// `None` for a map that is skipped.
    fn output_for(
        &self,
        part: &Part,
        base: &Path,
        registry: &Registry,
    ) -> Result<Option<Output>, Error> {
        let mut needs = Needs::of(part);
        needs.is_deep &= matches!(self.order.naming, Naming::Stored);
        let encoding = self.order.settings.encoding(part.map, needs);
        if encoding.skip {
            return Ok(None);
        }
        let (file, mut options) =
            (self.file(part.map, encoding.extension()), encoding.options(part));
        let path = base.join(&file);
        let format = format_of(registry, part.object.type_name(), encoding.extension());
        let format = format.map_err(|cause| Error::at(&path, cause))?.clone();
        let cell = options.size.unwrap_or_default();
        let (columns, count) = match &self.moment {
            Moment::Sheet { frames, columns } => (*columns, frames.len() as u32),
            _ => (1, 1),
        };
        if part.bitmap().is_some() {
            let size = SpriteSheet::size_of(cell, columns, count);
            options.size = Some(size.map_err(Error::failed(&path))?);
        } else if matches!(self.moment, Moment::Sheet { .. }) {
            return Err(Error::at(&path, "only pictures can share a sheet"));
        }
        let recipe = Key::of((format.extension, options, cell));
        Ok(Some(Output {
            file,
            recipe,
            document: self.order.target.document,
            content: Content::Part { map: part.map, format, options, cell },
        }))
    }

    /// No engine reads them without a shader of the user's.
    fn has_two_layers(&self) -> bool {
        self.outputs.iter().any(|output| output.file.extension().is_some_and(|it| it == "zip"))
    }

    /// What the user should know of the Godot material of these maps, unless it is among them.
    pub fn note_on_binding(&self, base: &Path) -> Option<Note> {
        let Form::Set(preset) = self.order.form else { return None };
        self.outputs.first()?.map()?;
        let file = base.join(self.file(None, Preset::BINDING));
        if preset == Preset::Godot && self.has_two_layers() {
            return Some(Note::new(file, "was not written, since Godot cannot read two layers"));
        }
        let harm = preset.harm_to_binding().filter(|_| file.exists())?;
        Some(Note::new(file, format!("{harm}; give each engine its own folder")))
    }

    /// The file that makes a material of the others, for an engine that has one.
    fn binding_for(&self, object: &AnyObject) -> Option<Output> {
        if self.has_two_layers() {
            return None;
        }
        let named = self.outputs.iter().map(|it| Some((it.map()?, it.file.file_name()?.to_str()?)));
        let files: Vec<_> = named.collect::<Option<_>>()?;
        let (extension, text) = binding(object, self.order.form, &self.order.title(), &files)?;
        let file = self.file(None, extension);
        Some(Output {
            file,
            recipe: Key::of(&text),
            document: self.order.target.document,
            content: Content::Text(text),
        })
    }
}

pub(super) fn format_of<'a>(
    registry: &'a Registry,
    object: &str,
    extension: &str,
) -> Result<&'a Format, String> {
    let formats = || registry.formats().iter().filter(|format| format.object == object);
    formats().find(|format| format.extension == extension).ok_or_else(|| {
        let known: Vec<_> = formats().map(|format| format.extension).collect();
        format!("the file of a {object} must end in .{}", known.join(" or ."))
    })
}
