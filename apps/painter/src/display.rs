//! The painting as images, one for each tile. Only a tile whose layers have changed is mixed again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use werkbank_app::{Background, Latest};
use werkbank_gui::{Image, Rect};
use werkbank_painting::{Coat, Grid, Stack, TILE};

/// More tiles than these are mixed in the background, and the old ones stay on screen meanwhile.
const AT_ONCE: usize = 16;

/// Each image with its place, in pixels of the painting.
pub(crate) type Mosaic = Rc<[(Rect, Image)]>;

/// Stands for all that goes into a tile's image.
type Look = u64;

/// Tiles by number, each with the look that it is to get.
type Order = Vec<(usize, Look)>;

type Mixed = HashMap<usize, (Look, Image)>;

#[derive(Default)]
pub(crate) struct Display {
    size: [usize; 2],
    tiles: Vec<Option<(Look, Image)>>,
    mixer: Latest<Order, Mixed>,
    last_mixed: Arc<Mixed>,
}

fn look(coats: &[Coat], frame: &Grid<()>, tile: usize) -> Look {
    let mut hasher = DefaultHasher::new();
    frame.span(tile).map(|span| span.len()).hash(&mut hasher);
    for Coat { sheet, mode, opacity, is_packed } in coats {
        let even = sheet.even(tile);
        let stamp = even.is_none().then(|| sheet.stamp(tile));
        (even, stamp, mode, opacity.to_bits(), is_packed).hash(&mut hasher);
    }
    hasher.finish()
}

/// Tiles that look alike, as those of an empty layer do, share their image.
fn mix(coats: &[Coat], frame: &Grid<()>, order: &Order) -> Mixed {
    let stack = Stack::new(coats);
    let image = |tile| {
        let [width, height] = frame.span(tile).map(|span| span.len());
        let mut bytes = Vec::with_capacity(4 * width * height);
        for row in stack.seen(tile).chunks(TILE).take(height) {
            bytes.extend(row[..width].as_flattened().iter().map(|it| (it * 255.0 + 0.5) as u8));
        }
        Image::from_rgba8(width as u32, height as u32, &bytes)
    };
    let mut images = HashMap::new();
    let mut shared = |tile, look| images.entry(look).or_insert_with(|| image(tile)).clone();
    order.iter().map(|&(tile, look)| (tile, (look, shared(tile, look)))).collect()
}

impl Display {
    pub fn show(&mut self, coats: Vec<Coat>, size: [usize; 2], background: &Background) -> Mosaic {
        let frame = Grid::new(size, ());
        if self.size != size {
            *self = Self { size, tiles: vec![None; frame.tiles().len()], ..Self::default() };
        }
        let is_packed = Look::from(Stack::new(&coats).is_packed());
        let looks = frame.tiles().map(|tile| (tile, look(&coats, &frame, tile) ^ is_packed));
        let mut stale = Order::from_iter(looks);
        stale.retain(|&(tile, look)| self.tiles[tile].as_ref().is_none_or(|it| it.0 != look));
        let mixed = if stale.len() * coats.len().div_ceil(3) <= AT_ONCE {
            mix(&coats, &frame, &stale).into()
        } else {
            let (frame, order) = (frame.clone(), stale.clone());
            let work = move || mix(&coats, &frame, &order);
            self.mixer.ask(background, stale.clone(), work).unwrap_or_default()
        };
        // During a drag every answer is overtaken, and still better than what is on screen.
        let is_news = !Arc::ptr_eq(&mixed, &self.last_mixed);
        for (tile, look) in stale {
            if let Some(new) = mixed.get(&tile).filter(|new| is_news || new.0 == look) {
                self.tiles[tile] = Some(new.clone());
            }
        }
        self.last_mixed = mixed;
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
