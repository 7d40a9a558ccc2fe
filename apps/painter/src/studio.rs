//! The pixels of the layers in memory. Those of recent steps stay, so that undo reads no file.

use std::collections::VecDeque;
use std::rc::Rc;

use werkbank_app::{Latest, Workspace};
use werkbank_document::Name;
use werkbank_graph::{Cache, Context, Job, Key, Problem, Source};
use werkbank_gui::{Image, Rect};
use werkbank_painting::{Body, Coat, Layer, Sheet, Stored};

const THUMBNAIL: usize = 96;
/// Earlier states are kept until they could have this many tiles together. Most share theirs.
const KEPT_TILES: usize = 4096;

/// The pixels of one layer.
pub(crate) struct Held {
    pub key: Key,
    pub stored: Stored,
    pub thumbnail: Image,
}

fn thumbnail(sheet: &Sheet) -> Image {
    let (size, longer) = (sheet.size(), sheet.size().into_iter().fold(1, usize::max));
    let [width, height] = size.map(|side| (side * THUMBNAIL).div_ceil(longer));
    let middle = |at: usize, count: usize, side: usize| (2 * at + 1) * side / (2 * count);
    let pixel =
        |at| sheet.at([middle(at % width, width, size[0]), middle(at / width, height, size[1])]);
    let bytes = Vec::from_iter((0..width * height).flat_map(pixel).map(|level| (level >> 8) as u8));
    Image::from_rgba8(width as u32, height as u32, &bytes)
}

/// A painting with all its pixels.
pub(crate) struct Canvas {
    pub source: Source,
    pub body: Body,
    pub size: [usize; 2],
    /// One for each layer of the body.
    pub held: Vec<Rc<Held>>,
}

impl Canvas {
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0] as f64, self.size[1] as f64)
    }

    pub fn find(&self, id: &str) -> Option<(&Layer, &Rc<Held>)> {
        self.body.find(id).map(|(position, layer)| (layer, &self.held[position]))
    }

    /// The visible layers, with other pixels for the one that is being drawn on.
    pub fn coats(&self, drawn: Option<(&Name, &Sheet)>) -> Vec<Coat> {
        let coat = |(layer, held): (&Layer, &Rc<Held>)| {
            let sheet = drawn.filter(|it| *it.0 == layer.id).map_or(&held.stored.sheet, |it| it.1);
            Coat { sheet: sheet.clone(), mode: layer.mode, opacity: layer.opacity }
        };
        self.body.layers.iter().zip(&self.held).filter(|it| it.0.is_visible).map(coat).collect()
    }
}

type Loaded = (Vec<Key>, Result<([usize; 2], Vec<Stored>), Problem>);

#[derive(Default)]
pub(crate) struct Studio {
    /// What was used last is at the front.
    kept: VecDeque<Rc<Held>>,
    loader: Latest<Vec<Key>, Loaded>,
}

impl Studio {
    pub fn keep(&mut self, key: Key, stored: Stored) {
        if self.held(key).is_none() {
            self.kept.push_front(Rc::new(Held {
                key,
                thumbnail: thumbnail(&stored.sheet),
                stored,
            }));
        }
    }

    fn held(&self, key: Key) -> Option<Rc<Held>> {
        self.kept.iter().find(|held| held.key == key).cloned()
    }

    /// The painting, or `None` while some of it is being read.
    pub fn canvas(
        &mut self,
        (source, body): (&Source, &Body),
        workspace: &Workspace,
    ) -> Result<Option<Canvas>, Problem> {
        let is_blank = |layer: &&Layer| layer.files.is_empty() && layer.picture.is_none();
        if let Some(size) = body.size {
            for layer in body.layers.iter().filter(is_blank) {
                self.keep(body.key_of(layer), Stored::blank(size, layer));
            }
        }
        let missing = body.layers.iter().filter(|layer| self.held(body.key_of(layer)).is_none());
        let missing: Vec<Layer> = missing.cloned().collect();
        if !missing.is_empty() {
            let keys: Vec<Key> = missing.iter().map(|layer| body.key_of(layer)).collect();
            let (source, body, snapshot) =
                (source.clone(), body.clone(), workspace.snapshot.clone());
            let asked = keys.clone();
            let loaded = self.loader.ask(workspace.background, keys.clone(), move || {
                let (cache, job) = (Cache::default(), Job::default());
                (
                    asked,
                    Stored::load(
                        (&source, &body),
                        &missing,
                        &snapshot,
                        &Context::new(&cache, &job),
                    ),
                )
            });
            let Some(loaded) = loaded.filter(|loaded| loaded.0 == keys) else { return Ok(None) };
            let (_, layers) = loaded.1.clone()?;
            keys.into_iter().zip(layers).for_each(|(key, stored)| self.keep(key, stored));
        }
        let held: Vec<_> = body.layers.iter().filter_map(|it| self.held(body.key_of(it))).collect();
        let size = held.first().map(|it| it.stored.sheet.size()).or(body.size).unwrap_or([1024; 2]);
        let tiles = held.first().map_or(1, |it| it.stored.sheet.tiles().len());
        self.kept.retain(|kept| held.iter().all(|it| it.key != kept.key));
        self.kept.truncate((KEPT_TILES / tiles).clamp(2, 64));
        held.iter().for_each(|it| self.kept.push_front(it.clone()));
        Ok(Some(Canvas { source: source.clone(), body: body.clone(), size, held }))
    }
}
