//! Values in square tiles, which copies share until they change them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The side of a tile in pixels.
pub const TILE: usize = 128;

#[derive(Clone)]
struct Tile<T> {
    stamp: u64,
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
    /// The value where there is no tile, and in the part of a tile that is past the edge.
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
    pub(crate) fn locate(&self, [x, y]: [usize; 2]) -> (usize, usize) {
        (y / TILE * self.size[0].div_ceil(TILE) + x / TILE, y % TILE * TILE + x % TILE)
    }

    pub(crate) fn values(&self, tile: usize) -> Option<&[T]> {
        self.tiles[tile].as_ref().map(|tile| &tile.values[..])
    }

    /// Gives the value at each offset of one tile.
    pub(crate) fn reader(&self, tile: usize) -> impl Fn(usize) -> T {
        let (values, ground) = (self.values(tile), self.ground);
        move |offset| values.map_or(ground, |values| values[offset])
    }

    pub(crate) fn values_mut(&mut self, tile: usize) -> &mut [T] {
        let blank = || Arc::new(Tile { stamp: 0, values: vec![self.ground; TILE * TILE] });
        let tile = Arc::make_mut(self.tiles[tile].get_or_insert_with(blank));
        tile.stamp = new_stamp();
        &mut tile.values
    }

    /// Computes a tile from each pixel's offset and position. One that comes out the same is kept.
    pub(crate) fn redo(&mut self, tile: usize, value: impl Fn(usize, [usize; 2]) -> T) {
        let ([columns, rows], mut values) = (self.span(tile), vec![self.ground; TILE * TILE]);
        for (y, start) in rows.zip((0..).step_by(TILE)) {
            for (x, offset) in columns.clone().zip(start..) {
                values[offset] = value(offset, [x, y]);
            }
        }
        if self.values(tile) != Some(&values) {
            let is_needed = values.iter().any(|&value| value != self.ground);
            self.tiles[tile] = is_needed.then(|| Arc::new(Tile { stamp: new_stamp(), values }));
        }
    }

    /// Takes a tile of another grid of the same size and ground.
    pub(crate) fn share(&mut self, tile: usize, other: &Self) {
        self.tiles[tile].clone_from(&other.tiles[tile]);
    }

    /// The same values, kept as what differs from another ground.
    pub fn on_ground(self, ground: T) -> Self {
        if self.ground() == ground {
            self
        } else {
            Self::from_fn(self.size(), ground, |at| self.at(at))
        }
    }

    /// Combines each value with that of another grid of the same size.
    pub fn zip<U: Copy + PartialEq>(&self, other: &Grid<U>, combine: impl Fn(T, U) -> T) -> Self {
        let mut result = Self::new(self.size, combine(self.ground, other.ground));
        for tile in self.tiles().filter(|&tile| self.stamp(tile) | other.stamp(tile) != 0) {
            let (own, theirs) = (self.reader(tile), other.reader(tile));
            result.redo(tile, |offset, _| combine(own(offset), theirs(offset)));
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
            let is_bare = |corner: &Option<[usize; 2]>| {
                corner.is_some_and(|corner| self.stamp(self.locate(corner).0) == 0)
            };
            // The corners tell of all tiles between them, unless a short one lies at the seam.
            let is_even = self.size.iter().all(|side| side.is_multiple_of(TILE));
            if !(is_even && corners.as_flattened().iter().all(is_bare)) {
                result.redo(tile, |_, at| source(at).map_or(self.ground, |at| self.at(at)));
            }
        }
        result
    }
}
