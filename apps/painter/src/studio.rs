//! The pixels of the layers in memory. Those of recent steps stay, so that undo reads no file.

use std::collections::VecDeque;
use std::sync::Arc;

use werkbank_app::{Latest, Workspace};
use werkbank_document::Name;
use werkbank_graph::{Cache, Context, Job, Key, Problem, Source};
use werkbank_gui::{Image, Rect};
use werkbank_painting::{Body, Coat, Layer, Loaded, Sheet, Stored};
use werkbank_texture::Content;

use crate::refusal::Refusal;

const THUMBNAIL: usize = 96;
/// Earlier states are kept until they could have this many tiles together. Most share theirs.
const KEPT_TILES: usize = 4096;
/// Work on up to this many tiles takes less than a frame or two.
const FEW_TILES: usize = 64;

/// The pixels of one layer.
pub(crate) struct Held {
    pub key: Key,
    pub stored: Stored,
    pub thumbnail: Image,
    /// What is wrong with its files. It then has no tiles.
    pub problem: Option<Problem>,
}

impl Held {
    fn new(key: Key, stored: Stored, problem: Option<Problem>) -> Arc<Self> {
        Arc::new(Self { key, thumbnail: thumbnail(&stored.sheet), stored, problem })
    }

    pub fn whole(&self) -> Result<&Stored, Refusal> {
        self.problem.clone().map_or(Ok(&self.stored), |problem| Err(Refusal::Broken(problem)))
    }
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
    pub held: Vec<Arc<Held>>,
    /// The first alias of `[data]` that no layer owns.
    stray: Option<Problem>,
}

impl Canvas {
    /// Stands in while the pixels are first read, so that a stroke has a place and can wait its turn.
    pub fn blank(source: &Source, body: &Body) -> Option<Self> {
        let size = body.size?;
        let blank = |layer| Held::new(body.key_of(layer), Stored::blank(size, layer), None);
        let held = body.layers.iter().map(blank).collect();
        Some(Self { source: source.clone(), body: body.clone(), size, held, stray: None })
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0] as f64, self.size[1] as f64)
    }

    pub fn find(&self, id: &str) -> Option<(&Layer, &Arc<Held>)> {
        self.body.find(id).map(|(position, layer)| (layer, &self.held[position]))
    }

    pub fn is_small(&self) -> bool {
        self.held.first().is_none_or(|held| held.stored.sheet.tiles().len() <= FEW_TILES)
    }

    /// Why some paint is missing from the screen.
    pub fn gap(&self) -> Option<&Problem> {
        let mut visible = self.body.layers.iter().zip(&self.held).filter(|it| it.0.is_visible);
        visible.find_map(|(_, held)| held.problem.as_ref()).or(self.stray.as_ref())
    }

    /// That of the lowest picture.
    pub fn imported_content(&self) -> Option<Content> {
        self.held.iter().find_map(|held| held.stored.content())
    }

    pub fn coat(&self, position: usize) -> Coat {
        let content = match self.body.content {
            Content::Auto => self.imported_content().unwrap_or(Content::Color),
            content => content,
        };
        self.held[position].stored.coat(&self.body.layers[position], content)
    }

    /// Whether a layer's alpha is a fourth channel.
    pub fn is_packed(&self, id: &str) -> bool {
        self.body.find(id).is_some_and(|(position, _)| self.coat(position).is_packed)
    }

    /// The visible layers, with other pixels for the one that is being drawn on.
    pub fn coats(&self, drawn: Option<&(Name, Sheet)>) -> Vec<Coat> {
        let coat = |(position, layer): (usize, &Layer)| match drawn {
            Some((id, sheet)) if *id == layer.id => {
                Coat { sheet: sheet.clone(), ..self.coat(position) }
            }
            _ => self.coat(position),
        };
        self.body.layers.iter().enumerate().filter(|it| it.1.is_visible).map(coat).collect()
    }
}

type Answer = (Vec<Key>, Result<([usize; 2], Loaded), Problem>);

#[derive(Default)]
pub(crate) struct Studio {
    /// What was used last is at the front.
    kept: VecDeque<Arc<Held>>,
    loader: Latest<Vec<Key>, Answer>,
}

impl Studio {
    pub fn keep(&mut self, key: Key, stored: Stored, problem: Option<Problem>) {
        if self.held(key).is_none() {
            self.kept.push_front(Held::new(key, stored, problem));
        }
    }

    fn held(&self, key: Key) -> Option<Arc<Held>> {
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
                self.keep(body.key_of(layer), Stored::blank(size, layer), None);
            }
        }
        let missing = body.layers.iter().filter(|layer| self.held(body.key_of(layer)).is_none());
        let missing: Vec<Layer> = missing.cloned().collect();
        if !missing.is_empty() {
            let keys: Vec<Key> = missing.iter().map(|layer| body.key_of(layer)).collect();
            let (source, body, snapshot) =
                (source.clone(), body.clone(), workspace.snapshot.clone());
            let layers = missing.clone();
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
            let (size, loaded) = loaded.1.clone()?;
            for ((key, layer), loaded) in keys.into_iter().zip(&layers).zip(loaded) {
                match loaded {
                    Ok(stored) => self.keep(key, stored, None),
                    Err(problem) => self.keep(key, Stored::blank(size, layer), Some(problem)),
                }
            }
        }
        let held: Vec<_> = body.layers.iter().filter_map(|it| self.held(body.key_of(it))).collect();
        let size = held.first().map(|it| it.stored.sheet.size()).or(body.size).unwrap_or([1024; 2]);
        let tiles = held.first().map_or(1, |it| it.stored.sheet.tiles().len());
        self.kept.retain(|kept| held.iter().all(|it| it.key != kept.key));
        self.kept.truncate((KEPT_TILES / tiles).clamp(2, 64));
        held.iter().for_each(|it| self.kept.push_front(it.clone()));
        let stray = body.strays(source).into_iter().next();
        Ok(Some(Canvas { source: source.clone(), body: body.clone(), size, held, stray }))
    }
}
