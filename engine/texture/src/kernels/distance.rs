//! The Euclidean distance to the outline of a mask, on a torus and finer than a pixel.
//!
//! The outline crosses the lines between pixel centres where the mask passes its threshold. The
//! nearest crossing of any row is found exactly, by the lower envelope of parabolas (Felzenszwalb
//! and Huttenlocher), and so is that of any column. Close to the outline, where it matters that
//! crossings are only points, the distance is taken to the straight pieces between them.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use super::{Number, PageKernel, PageTask, min};
use crate::page::{Page, Size, filled};

/// The distance in pixels where there is no outline.
const NOWHERE: f32 = 1e9;
/// Up to this many pixels away, the pieces between crossings are measured.
const CLOSE: f32 = 6.0;
/// A pixel this much darker than the next one inwards is taken for part of an anti-aliased edge.
const BLEND: f32 = 0.05;

/// Gives the distance in widths, which is above 0 inside. With `locates`, two more planes hold the
/// column and row of the nearest pixel that is well inside.
#[derive(Hash)]
pub(crate) struct DistanceKernel {
    pub threshold: Number,
    pub locates: bool,
}

impl PageKernel for DistanceKernel {
    fn working_bytes(&self, size: Size) -> usize {
        6 * size.plane_bytes()
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let (size, context, threshold) = (task.size, task.context, self.threshold.0);
        let Size { width, height } = size;
        let mask = Mask { values: &task.sources[0].planes[0], size, threshold };
        let of_rows = nearest_crossings(mask.values, width, threshold, context)?;
        let of_rows = turned(&of_rows, height);
        let of_columns =
            nearest_crossings(&turned(mask.values, width), height, threshold, context)?;

        let mut page = Page::black(size, if self.locates { 3 } else { 1 });
        let mut lines: Vec<Vec<&mut [f32]>> = (0..height).map(|_| Vec::new()).collect();
        for plane in &mut page.planes {
            lines.iter_mut().zip(plane.chunks_mut(width)).for_each(|(it, row)| it.push(row));
        }
        lines.into_par_iter().enumerate().try_for_each(|(y, mut line)| {
            for x in 0..width {
                let (index, pixel) = (y * width + x, [x as i32, y as i32]);
                let (in_row, [down, right]) = (of_rows[index], of_columns[index]);
                let squares = [square(in_row), square([right, down])];
                let axis = usize::from(squares[1] < squares[0]);
                let (offset, mut distance) = ([in_row, [right, down]][axis], squares[axis].sqrt());
                let before = offset.map(floor);
                if distance < CLOSE {
                    distance = min(mask.to_pieces(pixel, before, axis), distance);
                }
                let is_inside = mask.values[index] > threshold;
                line[0][x] = if is_inside { distance } else { -distance } / width as f32;
                if let [_, columns, rows] = &mut line[..] {
                    let stays = is_inside && distance > 1.0 || distance >= NOWHERE / 2.0;
                    let found = if stays { pixel } else { mask.inside(plus(pixel, before), axis) };
                    let found =
                        if is_inside && mask.at(found) <= mask.at(pixel) { pixel } else { found };
                    [columns[x], rows[x]] = mask.wrap(found).map(|it| it as f32);
                }
            }
            context.check()
        })?;
        Ok(page)
    }
}

struct Mask<'a> {
    values: &'a [f32],
    size: Size,
    threshold: f32,
}

impl Mask<'_> {
    #[inline(always)]
    fn wrap(&self, [x, y]: [i32; 2]) -> [usize; 2] {
        let wrap = |at: i32, side: usize| {
            if (at as usize) < side { at as usize } else { at.rem_euclid(side as i32) as usize }
        };
        [wrap(x, self.size.width), wrap(y, self.size.height)]
    }

    /// How far the mask lies above the threshold.
    #[inline(always)]
    fn at(&self, pixel: [i32; 2]) -> f32 {
        let [x, y] = self.wrap(pixel);
        self.values[y * self.size.width + x] - self.threshold
    }

    /// The pixel inside the crossing that follows `before`, or the next if that is less of a blend.
    fn inside(&self, before: [i32; 2], axis: usize) -> [i32; 2] {
        let at = |steps: i32| plus(before, if axis == 0 { [steps, 0] } else { [0, steps] });
        // A crossing right on a pixel may have its inside on either hand.
        let ways = [[0, 1], [1, 2], [-1, -2]];
        let [first, next] =
            ways.into_iter().find(|way| self.at(at(way[0])) > 0.0).unwrap_or([0; 2]);
        let next = if first == 0 && self.at(at(1)) <= 0.0 { -1 } else { next };
        at(if self.at(at(next)) > self.at(at(first)) + BLEND { next } else { first })
    }

    /// The distance to the outline in the two squares of pixel centres that share a crossing.
    fn to_pieces(&self, pixel: [i32; 2], before: [i32; 2], axis: usize) -> f32 {
        const CORNERS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
        let mut nearest = NOWHERE;
        for origin in [before, plus(before, if axis == 0 { [0, -1] } else { [-1, 0] })] {
            let corners = CORNERS.map(|corner| plus(origin, corner));
            let values = corners.map(|corner| self.at(plus(pixel, corner)));
            let (mut ends, mut count) = ([[0.0; 2]; 4], 0);
            for (from, to) in [(0, 1), (1, 2), (3, 2), (0, 3)] {
                if let Some(share) = crossing(values[from], values[to]) {
                    let [from, to] = [corners[from], corners[to]];
                    ends[count] = [0, 1].map(|i| from[i] as f32 + (to[i] - from[i]) as f32 * share);
                    count += 1;
                }
            }
            // Four ends could be joined in two ways, so they stay points.
            if let [from, to] = ends[..count] {
                let along = [to[0] - from[0], to[1] - from[1]];
                let share = -(from[0] * along[0] + from[1] * along[1]) / square(along);
                let foot = [0, 1].map(|i| from[i] + along[i] * super::saturate(share));
                nearest = min(square(foot), nearest);
            }
        }
        nearest.sqrt()
    }
}

#[inline(always)]
fn plus(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
fn square([x, y]: [f32; 2]) -> f32 {
    x * x + y * y
}

/// `f32::floor` is a call into a library on processors without SSE4.
#[inline(always)]
fn floor(value: f32) -> i32 {
    value as i32 - i32::from(value < value as i32 as f32)
}

/// Where a line from one value to the next passes 0, as a share of the way.
#[inline(always)]
fn crossing(from: f32, to: f32) -> Option<f32> {
    ((from > 0.0) != (to > 0.0)).then(|| from / (from - to))
}

/// Swaps the rows and columns of a picture whose rows have `length` values.
fn turned<T: Copy + Default + Send + Sync>(values: &[T], length: usize) -> Vec<T> {
    const BLOCK: usize = 16;
    let rows = values.len() / length;
    let mut out = filled(T::default(), values.len());
    out.par_chunks_mut(BLOCK * rows).enumerate().for_each(|(band, out)| {
        for top in (0..rows).step_by(BLOCK) {
            for (column, out) in out.chunks_mut(rows).enumerate() {
                for (row, out) in out[top..].iter_mut().take(BLOCK).enumerate() {
                    *out = values[(top + row) * length + band * BLOCK + column];
                }
            }
        }
    });
    out
}

/// For each pixel, the way to the nearest crossing of any row: along the rows, then across them.
/// The result is turned.
fn nearest_crossings(
    values: &[f32],
    length: usize,
    threshold: f32,
    context: &Context,
) -> Result<Vec<[f32; 2]>, Failure> {
    let mut along = filled(NOWHERE, values.len());
    along
        .par_chunks_mut(length)
        .zip(values.par_chunks(length))
        .for_each_init(Vec::new, |crossings, (out, row)| {
            nearest_in_row(row, threshold, crossings, out)
        });
    along = turned(&along, length);
    let rows = values.len() / length;
    let mut ways = filled([0.0; 2], values.len());
    ways.par_chunks_mut(rows).zip(along.par_chunks(rows)).try_for_each_init(
        Vec::new,
        |envelope, (out, along)| {
            nearest_across_rows(along, envelope, out);
            context.check()
        },
    )?;
    Ok(ways)
}

fn nearest_in_row(row: &[f32], threshold: f32, crossings: &mut Vec<(i32, f32)>, out: &mut [f32]) {
    let length = row.len() as i32;
    let pairs = row.iter().zip(row[1..].iter().chain(&row[..1]));
    crossings.clear();
    crossings.extend(
        (0..)
            .zip(pairs)
            .filter_map(|(x, (from, to))| Some((x, crossing(from - threshold, to - threshold)?))),
    );
    let (Some(&first), Some(&last)) = (crossings.first(), crossings.last()) else { return };
    crossings.push((first.0 + length, first.1));
    let mut left = (last.0 - length, last.1);
    for &right in &*crossings {
        for x in (left.0 + 1).max(0)..(right.0 + 1).min(length) {
            let [back, on] = [left, right].map(|(pixel, share)| (pixel - x) as f32 + share);
            out[x as usize] = if on < -back { on } else { back };
        }
        left = right;
    }
}

/// A row's nearest crossing, and the place from which it is the nearest of all so far.
struct Parabola {
    row: i32,
    along: f32,
    /// Its squared distance from row 0.
    height: f64,
    /// That place as a fraction, since multiplying is quicker than dividing.
    start: [f64; 2],
}

fn nearest_across_rows(along: &[f32], envelope: &mut Vec<Parabola>, out: &mut [[f32; 2]]) {
    let length = along.len();
    // Beyond an edge, only rows count that are nearer than the crossing of the row at that edge.
    let beyond = |row: usize| (along[row].abs() as usize + 1).min(length.div_ceil(2));
    let (before, after) = (beyond(0), beyond(length - 1));
    let wrapped = along[length - before..].iter().chain(along).chain(&along[..after]);
    envelope.clear();
    for (row, &along) in (-(before as i32)..).zip(wrapped).filter(|it| *it.1 != NOWHERE) {
        let height = f64::from(along) * f64::from(along) + f64::from(row) * f64::from(row);
        let mut start = [-1.0, 0.0];
        while let Some(last) = envelope.last() {
            start = [height - last.height, f64::from(2 * (row - last.row))];
            if start[0] * last.start[1] > last.start[0] * start[1] {
                break;
            }
            envelope.pop();
        }
        envelope.push(Parabola { row, along, height, start });
    }
    let mut rest = &envelope[..];
    for (row, out) in (0..).zip(out) {
        while rest.get(1).is_some_and(|next| next.start[0] < f64::from(row) * next.start[1]) {
            rest = &rest[1..];
        }
        *out = rest.first().map_or([NOWHERE, 0.0], |it| [it.along, (it.row - row) as f32]);
    }
}
