//! Values in square tiles, which copies share until they change them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The side of a tile in pixels.
pub const TILE: usize = 128;

#[derive(Clone)]
struct Tile<T> {
    stamp: u64,
    /// Just one if all pixels are alike.
    values: Vec<T>,
}

fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// One value for each pixel. Tiles count in rows from the top left, and so do the pixels in a tile.
#[derive(Clone)]
pub struct Grid<T> {
    size: [usize; 2],
    /// The value where there is no tile.
    ground: T,
    tiles: Vec<Option<Arc<Tile<T>>>>,
}

impl<T: Copy + PartialEq> Grid<T> {
    /// One value everywhere, which takes next to no memory.
    pub fn new(size: [usize; 2], ground: T) -> Self {
        Self { size, ground, tiles: vec![None; size[0].div_ceil(TILE) * size[1].div_ceil(TILE)] }
    }

    /// The value of each column and row.
    pub fn from_fn(size: [usize; 2], ground: T, value: impl Fn([usize; 2]) -> T) -> Self {
        let mut grid = Self::new(size, ground);
        grid.tiles().for_each(|tile| grid.redo(tile, |_, position| value(position)));
        grid
    }

    /// The width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The value where there is no tile.
    pub fn ground(&self) -> T {
        self.ground
    }

    /// The numbers of all tiles.
    pub fn tiles(&self) -> Range<usize> {
        0..self.tiles.len()
    }

    /// The columns and the rows of a tile that are inside the picture.
    pub fn span(&self, tile: usize) -> [Range<usize>; 2] {
        let across = self.size[0].div_ceil(TILE);
        let corner = [tile % across * TILE, tile / across * TILE];
        [0, 1].map(|axis| corner[axis]..self.size[axis].min(corner[axis] + TILE))
    }

    /// Changes whenever the tile does. It is 0 where there is only ground.
    pub fn stamp(&self, tile: usize) -> u64 {
        self.tiles[tile].as_ref().map_or(0, |tile| tile.stamp)
    }

    /// The one value of a tile that is kept as such.
    pub fn even(&self, tile: usize) -> Option<T> {
        match self.tiles[tile].as_ref().map(|tile| &tile.values[..]) {
            None => Some(self.ground),
            Some(&[value]) => Some(value),
            Some(_) => None,
        }
    }

    /// Whether it has this value everywhere.
    pub fn is_all(&self, value: T) -> bool {
        self.tiles().all(|tile| self.even(tile) == Some(value))
    }

    /// The value of a column and row.
    pub fn at(&self, position: [usize; 2]) -> T {
        let (tile, offset) = self.locate(position);
        self.reader(tile)(offset)
    }

    /// The pixel of the picture that a position stands for. Outside there is none, unless it wraps.
    pub fn inside(&self, position: [i64; 2], wraps: bool) -> Option<[usize; 2]> {
        let along = |axis: usize| match (position[axis], self.size[axis] as i64) {
            (at, side) if (0..side).contains(&at) => Some(at as usize),
            (at, side) => wraps.then(|| at.rem_euclid(side) as usize),
        };
        Some([along(0)?, along(1)?])
    }

    /// The tile of a pixel, and its offset there.
    pub fn locate(&self, [x, y]: [usize; 2]) -> (usize, usize) {
        (y / TILE * self.size[0].div_ceil(TILE) + x / TILE, y % TILE * TILE + x % TILE)
    }

    /// All values of a tile that is not even.
    pub(crate) fn values(&self, tile: usize) -> Option<&[T]> {
        self.tiles[tile].as_ref().map(|tile| &tile.values[..]).filter(|values| values.len() > 1)
    }

    /// Gives the value at each offset of one tile.
    pub(crate) fn reader(&self, tile: usize) -> impl Fn(usize) -> T {
        let (values, even) = (self.values(tile), self.even(tile).unwrap_or(self.ground));
        move |offset| values.map_or(even, |values| values[offset])
    }

    pub(crate) fn values_mut(&mut self, tile: usize) -> &mut [T] {
        let blank = || Arc::new(Tile { stamp: 0, values: vec![self.ground] });
        let tile = Arc::make_mut(self.tiles[tile].get_or_insert_with(blank));
        tile.stamp = new_stamp();
        tile.values.resize(TILE * TILE, tile.values[0]);
        &mut tile.values
    }

    /// Gives all of a tile one value.
    pub(crate) fn level(&mut self, tile: usize, value: T) {
        if self.even(tile) != Some(value) {
            let even = || Arc::new(Tile { stamp: new_stamp(), values: vec![value] });
            self.tiles[tile] = (value != self.ground).then(even);
        }
    }

    /// Computes a tile from each pixel's offset and position. One that comes out the same is kept.
    pub(crate) fn redo(&mut self, tile: usize, value: impl Fn(usize, [usize; 2]) -> T) {
        let [columns, rows] = self.span(tile);
        // What is past the edge repeats the first value, so it keeps no tile from being even.
        let first = value(0, [columns.start, rows.start]);
        let mut values = vec![first; TILE * TILE];
        for (y, start) in rows.zip((0..).step_by(TILE)) {
            for (x, offset) in columns.clone().zip(start..) {
                values[offset] = value(offset, [x, y]);
            }
        }
        if values.iter().all(|&value| value == first) {
            self.level(tile, first);
        } else if self.values(tile) != Some(&values) {
            self.tiles[tile] = Some(Arc::new(Tile { stamp: new_stamp(), values }));
        }
    }

    /// The same from the offset alone, and just once if all that `value` reads `is_even`.
    pub(crate) fn derive(&mut self, tile: usize, is_even: bool, value: impl Fn(usize) -> T) {
        if is_even { self.level(tile, value(0)) } else { self.redo(tile, |at, _| value(at)) }
    }

    /// Takes a tile of another grid of the same size and ground.
    pub(crate) fn share(&mut self, tile: usize, other: &Self) {
        self.tiles[tile].clone_from(&other.tiles[tile]);
    }

    /// The same values, kept as what differs from another ground.
    pub fn on_ground(self, ground: T) -> Self {
        let mut result = Self { ground, ..self.clone() };
        for tile in self.tiles() {
            if let Some(value) = self.even(tile).filter(|_| ground != self.ground) {
                result.tiles[tile] = None;
                result.level(tile, value);
            }
        }
        result
    }

    /// Combines each value with that of another grid of the same size.
    pub fn zip<U: Copy + PartialEq>(&self, other: &Grid<U>, combine: impl Fn(T, U) -> T) -> Self {
        let mut result = Self::new(self.size, combine(self.ground, other.ground));
        for tile in self.tiles().filter(|&tile| self.stamp(tile) | other.stamp(tile) != 0) {
            let (own, theirs) = (self.reader(tile), other.reader(tile));
            let is_even = self.even(tile).is_some() && other.even(tile).is_some();
            result.derive(tile, is_even, |offset| combine(own(offset), theirs(offset)));
        }
        result
    }

    /// The values moved by `offset`, in a grid of `size`. What comes in from outside is ground.
    pub fn shifted(&self, size: [usize; 2], offset: [i64; 2], wraps: bool) -> Self {
        let mut result = Self::new(size, self.ground);
        let source =
            |[x, y]: [usize; 2]| self.inside([x as i64 - offset[0], y as i64 - offset[1]], wraps);
        for tile in result.tiles() {
            let [columns, rows] = result.span(tile);
            let probes = |span: Range<usize>| [span.start, span.end - 1];
            let corners = probes(rows).map(|y| probes(columns.clone()).map(|x| source([x, y])));
            let even = |corner: &Option<[usize; 2]>| {
                corner.map_or(Some(self.ground), |corner| self.even(self.locate(corner).0))
            };
            // The corners tell of all tiles between them, unless a short one lies at the seam.
            let is_whole = self.size.iter().all(|side| side.is_multiple_of(TILE));
            let is_shared = |value: &T| {
                is_whole && corners.as_flattened().iter().all(|it| even(it) == Some(*value))
            };
            match even(&corners[0][0]).filter(is_shared) {
                Some(value) => result.level(tile, value),
                None => result.redo(tile, |_, at| source(at).map_or(self.ground, |at| self.at(at))),
            }
        }
        result
    }
}
