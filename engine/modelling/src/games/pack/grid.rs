//! Packs islands by their shapes on a grid, so that small ones fill the bays and holes of large ones.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DAffine2, DVec2};

use super::Packing;
use super::island::{Island, turned};

/// How many cells the square has along a side.
const SIDE: usize = 512;

/// What takes each island to its place, if they fit at more than the scale `to_beat`.
pub(super) fn arranged(
    islands: &[Island],
    packing: Packing,
    to_beat: f64,
    context: &Context,
) -> Result<Option<Vec<DAffine2>>, Failure> {
    let mut order = Vec::from_iter(0..islands.len());
    let bulk =
        |at: usize| islands[at].size.element_product() + 0.1 * islands[at].size.length_squared();
    order.sort_by(|&a, &b| bulk(b).total_cmp(&bulk(a)));
    let area: f64 = islands.iter().map(|island| island.area).sum();
    let (mut scale, mut too_large, mut best) =
        (to_beat, (2.0 * to_beat).min(area.sqrt().recip()), None);
    while too_large > 1.006 * scale {
        let middle = scale.midpoint(too_large);
        match attempt(islands, &order, packing, middle, context)? {
            Some(places) => (scale, best) = (middle, Some(places)),
            None => too_large = middle,
        }
    }
    Ok(best)
}

/// Puts each island as high as it goes, and then as far left.
fn attempt(
    islands: &[Island],
    order: &[usize],
    Packing { margin, may_turn }: Packing,
    scale: f64,
    context: &Context,
) -> Result<Option<Vec<DAffine2>>, Failure> {
    let turns = &[DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y][..if may_turn { 4 } else { 1 }];
    let (mut grid, mut places) = (Grid::new(), vec![DAffine2::IDENTITY; islands.len()]);
    let cells = SIDE as f64;
    for &at in order {
        context.check()?;
        let fitted = turns.par_iter().filter_map(|&turn| {
            let stamp = Stamp::new(&islands[at], turn * scale * cells, margin * cells / 2.0)?;
            Some((grid.room_for(&stamp)?, stamp))
        });
        let fitted: Vec<_> = fitted.collect();
        let lowest = |([x, y], stamp): &([usize; 2], Stamp)| (2 * y + stamp.size[1], *x);
        let Some(([x, y], stamp)) = fitted.into_iter().min_by_key(lowest) else { return Ok(None) };
        stamp.spans.iter().for_each(|(row, span)| grid.take(y + row, x + span.start..x + span.end));
        let shift = DAffine2::from_translation(DVec2::new(x as f64, y as f64));
        places[at] = DAffine2::from_scale(DVec2::splat(1.0 / cells)) * shift * stamp.matrix;
    }
    Ok(Some(places))
}

/// All cells that an island with a border around it touches.
struct Stamp {
    /// From the island to cells.
    matrix: DAffine2,
    size: [usize; 2],
    /// Rows and columns, the longest first.
    spans: Vec<(usize, Range<usize>)>,
}

impl Stamp {
    /// None if it is larger than the grid.
    fn new(island: &Island, factor: DVec2, border: f64) -> Option<Self> {
        let (mut matrix, size) = turned([DVec2::ZERO, island.size].into_iter(), factor);
        matrix.translation += border;
        let size = (size + 2.0 * border).to_array().map(|side| side as usize + 1);
        if size[0].max(size[1]) > SIDE {
            return None;
        }
        let cells = |from: f64, to: f64, count: usize| {
            (from as usize).min(count - 1)..(to as usize + 1).min(count)
        };
        // Each row has, for each cell, how the count of sides and the winding change there.
        let mut changes = vec![[0_i32; 2]; (size[0] + 1) * size[1]];
        for side in &island.outline {
            let [a, b] = side.map(|end| matrix.transform_point2(end));
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            let x_at = |y: f64| {
                let share = (y - top.y) / (bottom.y - top.y).max(1e-12);
                top.x + (bottom.x - top.x) * share.clamp(0.0, 1.0)
            };
            for row in cells(top.y - border, bottom.y + border, size[1]) {
                let (changes, y) = (&mut changes[row * (size[0] + 1)..], row as f64);
                let (from, to) = (x_at(y - border - 1e-9), x_at(y + 1.0 + border + 1e-9));
                let span = cells(from.min(to) - border, from.max(to) + border, size[0]);
                changes[span.start][0] += 1;
                changes[span.end][0] -= 1;
                if (top.y..bottom.y).contains(&(y + 0.5)) {
                    changes[(x_at(y + 0.5) as usize).min(size[0])][1] +=
                        if a.y < b.y { 1 } else { -1 };
                }
            }
        }
        let mut spans: Vec<(usize, Range<usize>)> = Vec::new();
        for (row, changes) in changes.chunks(size[0] + 1).enumerate() {
            let mut counts = [0; 2];
            for (x, change) in changes[..size[0]].iter().enumerate() {
                counts = [counts[0] + change[0], counts[1] + change[1]];
                match spans.last_mut() {
                    _ if counts == [0; 2] => {}
                    Some((last, span)) if *last == row && span.end == x => span.end += 1,
                    _ => spans.push((row, x..x + 1)),
                }
            }
        }
        spans.sort_by_key(|(_, span)| Reverse(span.len()));
        Some(Self { matrix, size, spans })
    }
}

/// The free stretches of each row, from the left.
struct Grid(Vec<Vec<Range<usize>>>);

impl Grid {
    fn new() -> Self {
        Self(vec![Vec::from_iter(std::iter::once(0..SIDE)); SIDE])
    }

    fn room_for(&self, Stamp { size, spans, .. }: &Stamp) -> Option<[usize; 2]> {
        (0..=SIDE - size[1]).find_map(|y| {
            // Each span pushes the stamp to the right, until all in a row are content.
            let (mut x, mut content) = (0, 0);
            for (row, span) in spans.iter().cycle() {
                let holds =
                    |free: &&Range<usize>| free.end >= x + span.end && free.len() >= span.len();
                let least = self.0[y + row].iter().find(holds)?.start.saturating_sub(span.start);
                (x, content) = if least > x { (least, 1) } else { (x, content + 1) };
                if content == spans.len() {
                    break;
                }
            }
            (x + size[0] <= SIDE).then_some([x, y])
        })
    }

    fn take(&mut self, row: usize, span: Range<usize>) {
        let row = &mut self.0[row];
        let at = row.partition_point(|free| free.end < span.end);
        let rests = [row[at].start..span.start, span.end..row[at].end];
        row.splice(at..=at, rests.into_iter().filter(|rest| !rest.is_empty()));
    }
}
