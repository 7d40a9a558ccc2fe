//! How much of each pixel a tool or a selection covers.

use kurbo::{Line, PathEl, Point, Shape};

use crate::{Grid, TILE};

/// From 0 to 1 for each pixel.
pub type Coverage = Grid<f32>;

/// A row of pixels is measured along so many lines, and along each exactly.
const LINES_PER_ROW: usize = 32;
/// How far the polygon that stands for a curve may be from it, in pixels.
const FLATNESS: f64 = 0.01;

fn edges_of(shape: &impl Shape) -> Vec<Line> {
    let (mut edges, mut start, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
    kurbo::flatten(shape.path_elements(FLATNESS), FLATNESS, |element| {
        let to = if let PathEl::LineTo(point) = element { point } else { start };
        edges.push(Line::new(last, to));
        last = to;
        if let PathEl::MoveTo(point) = element {
            (start, last) = (point, point);
        }
    });
    edges.push(Line::new(last, start));
    edges.retain(|edge| edge.p0.y != edge.p1.y);
    edges
}

/// Adds to `steps`, whose running sum is a row's coverage, what lies inside along the line at `y`.
fn measure_line(edges: &[&Line], y: f64, left: f64, steps: &mut [f64]) {
    let crossing = |Line { p0, p1 }: &Line| {
        let x = p0.x + (p1.x - p0.x) * (y - p0.y) / (p1.y - p0.y);
        ((p0.y <= y) != (p1.y <= y)).then_some((x, if p0.y < p1.y { 1 } else { -1 }))
    };
    let mut crossings: Vec<(f64, i32)> = edges.iter().copied().filter_map(crossing).collect();
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut winding = 0;
    for (x, turn) in crossings {
        let change = f64::from(i8::from(winding + turn != 0) - i8::from(winding != 0));
        let x = (x - left).clamp(0.0, (steps.len() - 2) as f64);
        steps[x as usize] += change * (1.0 - x.fract());
        steps[x as usize + 1] += change * x.fract();
        winding += turn;
    }
}

impl Coverage {
    /// The inside of a shape, with each pixel covered by its share of it. An open path is closed.
    pub fn of_shape(size: [usize; 2], shape: &impl Shape, wraps: bool) -> Self {
        let (mut coverage, edges) = (Self::new(size, 0.0), edges_of(shape));
        let canvas = kurbo::Rect::new(0.0, 0.0, size[0] as f64, size[1] as f64);
        // What reaches further than the copies around the picture has covered it several times.
        let reach = if wraps { canvas.inflate(2.0 * canvas.x1, 2.0 * canvas.y1) } else { canvas };
        let bounds = shape.bounding_box().expand().intersect(reach);
        for y in bounds.y0 as i64..bounds.y1 as i64 {
            let top = y as f64;
            let is_near = |edge: &&Line| {
                edge.p0.y.max(edge.p1.y) > top && edge.p0.y.min(edge.p1.y) < top + 1.0
            };
            let near: Vec<&Line> = edges.iter().filter(is_near).collect();
            let mut steps = vec![0.0; bounds.width() as usize + 2];
            for line in 0..LINES_PER_ROW {
                let y = top + (line as f64 + 0.5) / LINES_PER_ROW as f64;
                measure_line(&near, y, bounds.x0, &mut steps);
            }
            let add_up = |sum: &mut f64, step: &f64| {
                *sum += step / LINES_PER_ROW as f64;
                Some(if *sum < 1e-9 { 0.0 } else { *sum as f32 })
            };
            let row: Vec<f32> = steps.iter().scan(0.0, add_up).collect();
            coverage.add_row([bounds.x0 as i64, y], &row, wraps, |old, new| (old + new).min(1.0));
        }
        for tile in coverage.tiles() {
            if coverage.values(tile).is_some_and(|all| all.iter().all(|&it| it == 1.0)) {
                coverage.level(tile, 1.0);
            }
        }
        coverage
    }

    /// Combines the pixels from `start` rightwards with `amounts`. Where those are 0 nothing changes.
    pub(crate) fn add_row(
        &mut self,
        [mut x, y]: [i64; 2],
        mut amounts: &[f32],
        wraps: bool,
        combine: impl Fn(f32, f32) -> f32,
    ) {
        while !amounts.is_empty() {
            let start = self.inside([x, y], wraps);
            let room = match start {
                Some([x, _]) => (TILE - x % TILE).min(self.size()[0] - x),
                None if x < 0 => -x as usize,
                None => return,
            };
            let (run, rest) = amounts.split_at(room.min(amounts.len()));
            if let Some(start) = start.filter(|_| run.iter().any(|&amount| amount > 0.0)) {
                let (tile, offset) = self.locate(start);
                for (old, &new) in self.values_mut(tile)[offset..].iter_mut().zip(run) {
                    *old = combine(*old, new);
                }
            }
            (x, amounts) = (x + run.len() as i64, rest);
        }
    }

    /// Whether it may cover any of a tile.
    pub(crate) fn reaches(&self, tile: usize) -> bool {
        self.even(tile) != Some(0.0)
    }

    /// What it leaves uncovered.
    pub fn inverted(&self) -> Self {
        self.zip(self, |amount, _| 1.0 - amount)
    }

    /// The borders between the pixels that are at least half covered and the others.
    pub fn outline(&self) -> Vec<Line> {
        let is_in = |at: [i64; 2]| self.inside(at, false).is_some_and(|at| self.at(at) >= 0.5);
        let mut lines = Vec::new();
        for tile in self.tiles().filter(|&tile| self.reaches(tile)) {
            let span = self.span(tile).map(|span| span.start as i64..span.end as i64);
            // A covered pixel draws those of its four sides that face an uncovered one.
            for (along, step) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
                let place =
                    |run: i64, line: i64| if along == 0 { [run, line] } else { [line, run] };
                let lines_across = span[1 - along].clone();
                let rim = if step < 0 { lines_across.start } else { lines_across.end - 1 };
                for line in lines_across.filter(|&line| self.even(tile).is_none() || line == rim) {
                    let corner = |run| {
                        let [x, y] = place(run, line + step.max(0));
                        Point::new(x as f64, y as f64)
                    };
                    let mut start = None;
                    for run in span[along].start..=span[along].end {
                        let is_side = run < span[along].end
                            && is_in(place(run, line))
                            && !is_in(place(run, line + step));
                        if is_side {
                            start.get_or_insert(run);
                        } else if let Some(start) = start.take() {
                            lines.push(Line::new(corner(start), corner(run)));
                        }
                    }
                }
            }
        }
        lines
    }
}
