//! Finds the connected parts of a mask, also across the edges, and gives each a random id.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_graph::{Context, Failure};

use super::{PageKernel, PageTask, random::Random};
use crate::page::{Page, Size};

/// What is brighter than this is land.
pub(crate) const SHORE: f32 = 0.5;
/// The longer side of the picture in which islands get their ids.
const NAMING_SIDE: usize = 1024;
/// An island of at most this many pixels may be the torn-off tip of another.
const SPECK: u32 = 4;

/// Pixels of one row that are all land.
struct Run {
    row: u32,
    columns: Range<u32>,
    island: u32,
}

struct Island {
    /// The first column and row, and those after the last. They may lie beyond the edges.
    bounds: [[i32; 2]; 2],
    area: u32,
}

struct Islands {
    size: Size,
    runs: Vec<Run>,
    /// Where the runs of each row start, and where the last ones end.
    rows: Vec<usize>,
    islands: Vec<Island>,
}

impl Islands {
    const UNSEEN: u32 = u32::MAX;

    fn find(mask: &Page, context: &Context) -> Result<Self, Failure> {
        let size = mask.size;
        let runs_of = |row: usize| {
            let (mut runs, mut end) = (Vec::new(), 0);
            for part in mask.row(0, row).chunk_by(|a, b| (*a > SHORE) == (*b > SHORE)) {
                let columns = end..end + part.len() as u32;
                end = columns.end;
                if part[0] > SHORE {
                    runs.push(Run { row: row as u32, columns, island: Self::UNSEEN });
                }
            }
            runs
        };
        let mut found = Self { size, runs: Vec::new(), rows: vec![0], islands: Vec::new() };
        for runs in (0..size.height).into_par_iter().map(runs_of).collect::<Vec<_>>() {
            found.runs.extend(runs);
            found.rows.push(found.runs.len());
        }
        for first in 0..found.runs.len() {
            if found.runs[first].island == Self::UNSEEN {
                found.flood(first, context)?;
            }
        }
        found.join_specks();
        Ok(found)
    }

    /// Gives specks to a larger island that they touch at a corner, as happens along a sharp tip.
    fn join_specks(&mut self) {
        let (count, height) = (self.runs.len(), self.size.height);
        let mut owners = Vec::from_iter(0..self.islands.len() as u32);
        // Down and then up, to follow a chain of them either way.
        for Run { row, columns, island } in
            (0..count).chain((0..count).rev()).map(|it| &self.runs[it])
        {
            let is_large = |island: &u32| self.islands[*island as usize].area > SPECK;
            if !is_large(&owners[*island as usize]) {
                let wider = columns.start.saturating_sub(1)..columns.end + 1;
                let rows = [height - 1, 1].map(|down| (*row as usize + down) % height);
                let beside = rows.into_iter().flat_map(|row| self.touching(row, wider.clone()));
                let large = beside.map(|it| owners[self.runs[it].island as usize]).find(is_large);
                owners[*island as usize] = large.unwrap_or(*island);
            }
        }
        self.runs.iter_mut().for_each(|run| run.island = owners[run.island as usize]);
    }

    /// Collects the island of a run. Each run is reached with the shift that unwraps it.
    fn flood(&mut self, first: usize, context: &Context) -> Result<(), Failure> {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        let mut island = Island { bounds: [[i32::MAX; 2], [i32::MIN; 2]], area: 0 };
        let number = self.islands.len() as u32;
        self.runs[first].island = number;
        let mut open = vec![(first, [0, 0])];
        while let Some((index, [right, down])) = open.pop() {
            context.check()?;
            let (row, Range { start, end }) =
                (self.runs[index].row, self.runs[index].columns.clone());
            let [low, high] = island.bounds;
            let y = row as i32 + down;
            island.bounds = [
                [low[0].min(start as i32 + right), low[1].min(y)],
                [high[0].max(end as i32 + right), high[1].max(y + 1)],
            ];
            island.area += end - start;

            let last = width as u32;
            let neighbours = [
                (y - 1, start..end, right),
                (y + 1, start..end, right),
                (y, if start == 0 { last - 1..last } else { 0..0 }, right - width),
                (y, if end == last { 0..1 } else { 0..0 }, right + width),
            ];
            for (y, columns, right) in neighbours {
                let row = y.rem_euclid(height);
                for index in self.touching(row as usize, columns) {
                    if self.runs[index].island == Self::UNSEEN {
                        self.runs[index].island = number;
                        // One lap each way tells as much as many, which could overflow.
                        let shift = [(right, width), (y - row, height)];
                        open.push((index, shift.map(|(by, side)| by.clamp(-2 * side, 2 * side))));
                    }
                }
            }
        }
        self.islands.push(island);
        Ok(())
    }

    fn touching(&self, row: usize, columns: Range<u32>) -> Range<usize> {
        let (first, runs) = (self.rows[row], self.of_row(row));
        first + runs.partition_point(|run| run.columns.end <= columns.start)
            ..first + runs.partition_point(|run| run.columns.start < columns.end)
    }

    fn of_row(&self, row: usize) -> &[Run] {
        &self.runs[self.rows[row]..self.rows[row + 1]]
    }

    /// The middle and the extent of an island along each axis, as fractions of the picture. One
    /// that goes all the way round has the picture's own.
    fn frame(&self, island: &Island) -> [[f32; 2]; 2] {
        let [low, high] = island.bounds;
        [(0, self.size.width as i32), (1, self.size.height as i32)].map(|(axis, side)| {
            let (middle, extent) = (low[axis] + high[axis], high[axis] - low[axis]);
            if extent >= side {
                return [0.5, 1.0];
            }
            [middle.rem_euclid(2 * side) as f32 / (2 * side) as f32, extent as f32 / side as f32]
        })
    }

    /// An id above 0 from roughly where an island lies, so that a small change of the mask keeps it.
    fn id_by_place(&self, island: &Island, taken: &mut FxHashSet<u32>) -> f32 {
        let mut random = Random::new(0, 0x0151_a4d5);
        for [middle, extent] in self.frame(island) {
            // The odd numbers keep regular patterns away from where the cells change.
            let cells = ((1.37 / extent) as u32).next_power_of_two();
            random = random.at(((middle * cells as f32 + 0.31) as u32 % cells + cells) as usize);
        }
        let id = |random: Random| 1.0 - random.unit();
        // There are only so many ids, so this gives up in the end.
        for attempt in 0..16 {
            if taken.insert(id(random).to_bits()) {
                break;
            }
            random = random.at(attempt + taken.len());
        }
        id(random)
    }

    /// A page in which each island has its values, and all else is 0.
    fn paint<const N: usize>(&self, values: &[[f32; N]]) -> Page {
        let mut page = Page::black(self.size, N);
        for (index, plane) in page.planes.iter_mut().enumerate() {
            plane.par_chunks_mut(self.size.width).enumerate().for_each(|(row, out)| {
                for Run { columns, island, .. } in self.of_row(row) {
                    let value = values[*island as usize][index];
                    out[columns.start as usize..columns.end as usize].fill(value);
                }
            });
        }
        page
    }
}

/// The ids of the islands as they are at one fixed size, stretched to the size asked for.
#[derive(Hash)]
pub(crate) struct NameIslands;

impl PageKernel for NameIslands {
    fn input_size(&self, _: usize, size: Size) -> Size {
        size.with_longer_side(NAMING_SIDE)
    }

    fn working_bytes(&self, size: Size) -> usize {
        8 * self.input_size(0, size).plane_bytes()
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (found, mut taken) =
            (Islands::find(task.sources[0], task.context)?, FxHashSet::default());
        let ids =
            Vec::from_iter(found.islands.iter().map(|it| [found.id_by_place(it, &mut taken)]));
        let (named, Size { width, height }) = (found.paint(&ids), task.size);
        let nearest = |at: usize, side: usize, other: usize| (2 * at + 1) * other / (2 * side);
        let columns = Vec::from_iter((0..width).map(|x| nearest(x, width, named.size.width)));
        let mut page = Page::black(task.size, 1);
        page.planes[0].par_chunks_mut(width).enumerate().for_each(|(y, out)| {
            let row = named.row(0, nearest(y, height, named.size.height));
            out.iter_mut().zip(&columns).for_each(|(out, &x)| *out = row[x]);
        });
        Ok(page)
    }
}

/// From a mask and its [`NameIslands`], five planes: each island's id, its middle and extent
/// across, and its middle and extent down.
#[derive(Hash)]
pub(crate) struct DescribeIslands;

impl PageKernel for DescribeIslands {
    /// Enough for a mask of white noise.
    fn working_bytes(&self, size: Size) -> usize {
        4 * size.plane_bytes()
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let found = Islands::find(task.sources[0], task.context)?;
        // Each island asks for the id that most of it lies on (Boyer and Moore's vote).
        let mut votes = vec![(0.0, 0_i64); found.islands.len()];
        for Run { row, columns, island } in &found.runs {
            let id =
                task.sources[1].row(0, *row as usize)[columns.start.midpoint(columns.end) as usize];
            let (leader, lead) = &mut votes[*island as usize];
            if id != 0.0 {
                *lead += columns.len() as i64 * if id == *leader { 1 } else { -1 };
                if *lead < 0 {
                    (*leader, *lead) = (id, -*lead);
                }
            }
        }
        // Of islands that were one at the fixed size, the largest keeps the id.
        let mut owners = FxHashMap::default();
        for (index, (id, _)) in votes.iter().enumerate().filter(|(_, vote)| vote.0 != 0.0) {
            let owner = owners.entry(id.to_bits()).or_insert(index);
            if found.islands[index].area > found.islands[*owner].area {
                *owner = index;
            }
        }
        let mut taken = owners.keys().copied().collect();
        let describe = |(index, island): (usize, &Island)| {
            let (wanted, [across, down]) = (votes[index].0, found.frame(island));
            let is_owner = owners.get(&wanted.to_bits()) == Some(&index);
            let id = if is_owner { wanted } else { found.id_by_place(island, &mut taken) };
            [id, across[0], across[1], down[0], down[1]]
        };
        Ok(found.paint(&Vec::from_iter(found.islands.iter().enumerate().map(describe))))
    }
}
