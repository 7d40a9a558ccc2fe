//! Solves sparse, symmetric, positive definite equations over the points of a surface.

use werkbank_mesh::glam::{DVec2, DVec3};
use werkbank_mesh::{Groups, box_around};

/// A surface's factor has about 40 entries for each point. With far more, it is no sheet.
const MOST_FILL: usize = 150;

/// Off the diagonal: for each row, its columns with their values. These may repeat, and add up.
pub(super) type Rows = Groups<(u32, f64)>;

/// The matrix as L·D·Lᵀ, with its rows in an order that keeps L sparse.
pub(super) struct Factors {
    order: Vec<u32>,
    columns: Vec<Vec<(u32, f64)>>,
    diagonal: Vec<f64>,
}

impl Factors {
    /// None if the matrix is not positive definite, or too dense.
    pub fn new(rows: &Rows, diagonal: &[f64], positions: &[DVec3]) -> Option<Self> {
        let (order, count) = (dissected(rows, positions), rows.len());
        let mut ranks = vec![0; count];
        order.iter().enumerate().for_each(|(rank, &row)| ranks[row as usize] = rank);
        let mut factors = Self { columns: vec![Vec::new(); count], diagonal: Vec::new(), order };
        let (mut values, mut seen_in) = (vec![0.0; count], vec![usize::MAX; count]);
        let (mut pattern, mut fill) = (Vec::new(), 0);
        for (row, &original) in factors.order.iter().enumerate() {
            // A row of L has entries on the ways up the elimination tree, in which a column's
            // parent is its first entry.
            seen_in[row] = row;
            for &(column, value) in rows.get(original as usize) {
                let (mut at, start) = (ranks[column as usize], pattern.len());
                if at < row {
                    values[at] += value;
                    while std::mem::replace(&mut seen_in[at], row) != row {
                        pattern.push(at);
                        at = factors.columns[at].first().map_or(row, |it| it.0 as usize);
                    }
                    pattern[start..].reverse();
                }
            }
            fill += pattern.len();
            let mut pivot = diagonal[original as usize];
            while let Some(column) = pattern.pop() {
                let value = std::mem::take(&mut values[column]);
                for &(below, entry) in &factors.columns[column] {
                    values[below as usize] -= entry * value;
                }
                let entry = value / factors.diagonal[column];
                pivot -= entry * value;
                factors.columns[column].push((row as u32, entry));
            }
            if !pivot.is_normal() || pivot < 0.0 || fill > MOST_FILL * count {
                return None;
            }
            factors.diagonal.push(pivot);
        }
        Some(factors)
    }

    /// Replaces two right sides by their solutions.
    pub fn solve(&self, sides: &mut [DVec2]) {
        let mut values = Vec::from_iter(self.order.iter().map(|&row| sides[row as usize]));
        for (at, column) in self.columns.iter().enumerate() {
            let value = values[at];
            column.iter().for_each(|&(row, entry)| values[row as usize] -= value * entry);
        }
        for (at, column) in self.columns.iter().enumerate().rev() {
            let known: DVec2 = column.iter().map(|&(row, it)| values[row as usize] * it).sum();
            values[at] = values[at] / self.diagonal[at] - known;
            sides[self.order[at] as usize] = values[at];
        }
    }
}

/// Nested dissection: two halves, each in such an order, and then the points that part them.
fn dissected(rows: &Rows, positions: &[DVec3]) -> Vec<u32> {
    let (mut order, mut halves) = (Vec::from_iter(0..rows.len() as u32), vec![0; rows.len()]);
    let (mut waiting, mut label) = (vec![&mut order[..]], 1);
    while let Some(points) = waiting.pop() {
        if points.len() <= 8 {
            continue;
        }
        let place = |point: &u32| positions[*point as usize];
        let [low, high] = box_around(points.iter().map(place));
        let axis = (high - low).max_position();
        points.sort_by(|a, b| place(a)[axis].total_cmp(&place(b)[axis]));
        let (middle, labels) = (points.len() / 2, [label, label + 1]);
        label += 2;
        for (at, &point) in points.iter().enumerate() {
            halves[point as usize] = labels[usize::from(at >= middle)];
        }
        let touches = |point: u32, half: usize| {
            rows.get(point as usize).iter().any(|it| halves[it.0 as usize] == labels[half])
        };
        let border = |all: &[u32], other| all.iter().filter(|&&it| touches(it, other)).count();
        let borders = [border(&points[..middle], 1), border(&points[middle..], 0)];
        let thinner = usize::from(borders[1] < borders[0]);
        points.sort_by_cached_key(|&point| {
            let half = halves[point as usize] - labels[0];
            if half == thinner && touches(point, 1 - half) { 2 } else { half }
        });
        let mut lengths = [middle, points.len() - middle];
        lengths[thinner] -= borders[thinner];
        let (first, rest) = points.split_at_mut(lengths[0]);
        waiting.extend([first, &mut rest[..lengths[1]]]);
    }
    order
}
