//! The painting as images, one for each tile. Only a tile whose layers have changed is mixed again.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use werkbank_app::{Background, Latest};
use werkbank_gui::{Image, Rect};
use werkbank_painting::{Coat, Grid, TILE, flatten_tile};

/// More tiles than these are mixed in the background, and the old ones stay on screen meanwhile.
const AT_ONCE: usize = 320;

/// Each image with its place, in pixels of the painting.
pub(crate) type Mosaic = Rc<[(Rect, Image)]>;

/// Stands for all that goes into a tile's image.
type Look = u64;

#[derive(Default)]
pub(crate) struct Display {
    size: [usize; 2],
    tiles: Vec<Option<(Look, Image)>>,
    mixer: Latest<BTreeMap<Look, usize>, HashMap<Look, Image>>,
}

fn look(coats: &[Coat], frame: &Grid<()>, tile: usize) -> Look {
    let mut hasher = DefaultHasher::new();
    frame.span(tile).map(|span| span.len()).hash(&mut hasher);
    for Coat { sheet, mode, opacity } in coats {
        if sheet.stamp(tile) != 0 || sheet.ground()[3] != 0 {
            (sheet.stamp(tile), sheet.ground(), mode, opacity.to_bits()).hash(&mut hasher);
        }
    }
    hasher.finish()
}

fn mix(coats: &[Coat], frame: &Grid<()>, tiles: &BTreeMap<Look, usize>) -> HashMap<Look, Image> {
    let image = |tile| {
        let ([width, height], colors) =
            (frame.span(tile).map(|it| it.len()), flatten_tile(coats, tile));
        let mut bytes = Vec::with_capacity(4 * width * height);
        for row in colors.chunks(TILE).take(height) {
            bytes.extend(row[..width].as_flattened().iter().map(|it| (it * 255.0 + 0.5) as u8));
        }
        Image::from_rgba8(width as u32, height as u32, &bytes)
    };
    tiles.iter().map(|(&look, &tile)| (look, image(tile))).collect()
}

impl Display {
    pub fn show(&mut self, coats: Vec<Coat>, size: [usize; 2], background: &Background) -> Mosaic {
        let frame = Grid::new(size, ());
        if self.size != size {
            (self.size, self.tiles) = (size, vec![None; frame.tiles().len()]);
        }
        let looks = frame.tiles().map(|tile| (look(&coats, &frame, tile), tile));
        let is_stale =
            |&(look, tile): &(Look, usize)| self.tiles[tile].as_ref().is_none_or(|it| it.0 != look);
        let stale: Vec<(Look, usize)> = looks.filter(is_stale).collect();
        let different: BTreeMap<Look, usize> = stale.iter().copied().collect();
        let images = if different.len() * coats.len().div_ceil(3) <= AT_ONCE {
            mix(&coats, &frame, &different).into()
        } else {
            let (frame, question) = (frame.clone(), different.clone());
            let work = move || mix(&coats, &frame, &different);
            self.mixer.ask(background, question, work).unwrap_or_default()
        };
        for (look, tile) in stale {
            if let Some(image) = images.get(&look) {
                self.tiles[tile] = Some((look, image.clone()));
            }
        }
        let place = |tile: usize| {
            let ([x, y], (_, image)) = (frame.span(tile), self.tiles[tile].as_ref()?);
            Some((
                Rect::new(x.start as f64, y.start as f64, x.end as f64, y.end as f64),
                image.clone(),
            ))
        };
        frame.tiles().filter_map(place).collect()
    }
}
