//! A layer in memory with the files that hold it, and what a change to it has to write.

use std::collections::BTreeMap;

use werkbank_document::Patch;
use werkbank_graph::{Attachment, Context, Problem, Snapshot, Source};
use werkbank_texture::{Channels, Content, Meaning, Size};

use crate::body::{LAYERS, PAINTING};
use crate::compiler::Easel;
use crate::{Body, Coat, Layer, Sheet, TileFile, quantised};

/// The most files that the app leaves a layer with.
pub const MOST_FILES: usize = 12;

/// The pixels of a layer at the size of the canvas.
#[derive(Clone)]
pub struct Stored {
    /// The pixels.
    pub sheet: Sheet,
    /// The number of the file that has each tile. `None` if the files hold the layer in another
    /// form, as a picture or at another size, so that the first change writes all of it.
    homes: Option<BTreeMap<usize, u32>>,
    /// What the imported file stands for, if these are its pixels, and whether it has alpha.
    picture: Option<(Meaning, bool)>,
}

/// The pixels of each layer, or what is wrong with its files.
pub type Loaded = Vec<Result<Stored, Problem>>;

impl Stored {
    /// A layer that has no file.
    pub fn blank(size: [usize; 2], layer: &Layer) -> Self {
        Self { sheet: Sheet::new(size, layer.ground), homes: Some(BTreeMap::new()), picture: None }
    }

    /// Whether its files hold it as it is, so that a change writes only the tiles that it touches.
    pub fn is_native(&self) -> bool {
        self.homes.is_some()
    }

    /// The content that its imported file has.
    pub fn content(&self) -> Option<Content> {
        self.picture.map(|(meaning, _)| match meaning {
            Meaning::Color => Content::Color,
            Meaning::Data => Content::Data,
            Meaning::Normal => Content::Normal,
        })
    }

    /// These pixels as those of `layer`, in a painting of a `content` that is not automatic.
    pub fn coat(&self, layer: &Layer, content: Content) -> Coat {
        let has_fourth = self.picture.map_or(layer.is_packed, |(_, has_alpha)| has_alpha);
        let is_packed = has_fourth && content != Content::Color;
        Coat { sheet: self.sheet.clone(), mode: layer.mode, opacity: layer.opacity, is_packed }
    }

    /// Reads and unpacks some layers of a painting, and gives its size too. This is slow.
    pub fn load(
        (source, body): (&Source, &Body),
        layers: &[Layer],
        snapshot: &Snapshot,
        context: &Context,
    ) -> Result<([usize; 2], Loaded), Problem> {
        let easel = Easel { source, snapshot, body, context };
        // A picture that cannot be read is the fault of its own layer.
        let (size, meaning) = (easel.size()?, easel.meaning().unwrap_or(Meaning::Color));
        let load = |layer: &Layer| match easel.files(layer)? {
            None if layer.picture.is_none() => Ok(Self::blank(size, layer)),
            Some(files) if files.size == size => Ok(Self {
                sheet: files.sheet(context).map_err(|failure| easel.fault(failure))?,
                homes: Some(files.latest().into_iter().map(|(tile, it)| (tile, it.0)).collect()),
                picture: None,
            }),
            _ => {
                let bitmap = easel.layer(layer, meaning)?;
                let page = Size::new(size.map(|side| side as u32))
                    .and_then(|size| bitmap.sample(size, context))
                    .map_err(|failure| easel.fault(failure))?;
                let sheet = Sheet::from_fn(size, layer.ground, |[x, y]| {
                    let at = y * size[0] + x;
                    quantised(match page.planes() {
                        [red, green, blue, alpha @ ..] => {
                            [red[at], green[at], blue[at], alpha.first().map_or(1.0, |it| it[at])]
                        }
                        grey => [grey[0][at], grey[0][at], grey[0][at], 1.0],
                    })
                });
                let facts = (bitmap.meaning(), bitmap.channels() == Channels::Rgba);
                Ok(Self { sheet, homes: None, picture: layer.picture.as_ref().map(|_| facts) })
            }
        };
        Ok((size, layers.iter().map(load).collect()))
    }

    /// Gives `layer` of `body`, whose pixels these are, those of `sheet`: the patch, the file that it
    /// names, and the new state. `None` if no tile differs.
    pub fn rewrite(
        &self,
        (body, layer): (&Body, &Layer),
        sheet: Sheet,
    ) -> Option<(Patch, Option<Attachment>, Self)> {
        let sheet = sheet.on_ground(layer.ground);
        let is_same_size = sheet.size() == self.sheet.size();
        let differs = |&tile: &usize| sheet.stamp(tile) != self.sheet.stamp(tile);
        if is_same_size && !sheet.tiles().any(|tile| differs(&tile)) {
            return None;
        }
        let number = layer.files.last().map_or(1, |(last, _)| last + 1);
        let mut homes = match self.homes.clone().filter(|_| is_same_size) {
            Some(mut homes) => {
                homes.extend(sheet.tiles().filter(differs).map(|tile| (tile, number)));
                homes
            }
            None => sheet.tiles().map(|tile| (tile, number)).collect(),
        };
        take_in_small_files(&mut homes, number);
        if homes.values().all(|&home| home == number) {
            // No earlier file is left to hide a tile of.
            homes.retain(|&tile, _| sheet.stamp(tile) != 0);
        }

        let mut patch =
            body.release_picture(layer).remove(&[PAINTING, LAYERS, &layer.id, "picture"]);
        // What the picture has told so far has to be written down.
        if let Some(content) = self.content().filter(|_| body.content == Content::Auto) {
            patch = patch.set(&[PAINTING, "content"], content.name());
        }
        if self.picture.is_some_and(|(_, has_alpha)| has_alpha) {
            patch = patch.set(&[PAINTING, LAYERS, &layer.id, "packed"], true);
        }
        for (old, _) in layer.files.iter().filter(|(old, _)| !homes.values().any(|it| it == old)) {
            patch = patch.remove(&["data", &layer.alias(*old)]);
        }
        let tiles = Vec::from_iter(homes.iter().filter(|it| *it.1 == number).map(|it| *it.0));
        let file = (!tiles.is_empty()).then(|| {
            Attachment::new(
                &layer.alias(number),
                TileFile::EXTENSION,
                TileFile::write(&sheet, tiles),
            )
        });
        if let Some(file) = &file {
            patch = patch.set(&["data", &file.alias], &file.name);
        }
        Some((patch, file, Self { sheet, homes: Some(homes), picture: None }))
    }
}

/// Where there are too many files, the `new` one takes the tiles of the smallest. It stops at one
/// that is much larger than itself, so a tile is written again only a few times.
fn take_in_small_files(homes: &mut BTreeMap<usize, u32>, new: u32) {
    let mut counts = BTreeMap::<u32, usize>::new();
    homes.values().for_each(|&home| *counts.entry(home).or_default() += 1);
    let mut taken = counts.remove(&new).unwrap_or(0);
    let mut smallest_first = Vec::from_iter(counts.into_iter().map(|(file, count)| (count, file)));
    smallest_first.sort_unstable();
    let Some(surplus) = smallest_first.len().checked_sub(MOST_FILES) else { return };
    for (position, (count, file)) in smallest_first.into_iter().enumerate() {
        if position > surplus && count > 2 * taken {
            break;
        }
        taken += count;
        homes.values_mut().filter(|home| **home == file).for_each(|home| *home = new);
    }
}
