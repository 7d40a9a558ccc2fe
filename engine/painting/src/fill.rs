//! Finds the area of like colour around a pixel.

use std::collections::HashMap;

use crate::mixing::weighted;
use crate::{Coverage, Pixel, Sheet, fractions};

/// How many pixels a fill reaches into a soft edge.
const DEEPEST: usize = 128;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unlike,
    Alike,
    Reached,
}

/// How a fill spreads.
#[derive(Clone, Copy)]
pub struct Flood<'a> {
    /// The column and row where it starts.
    pub seed: [usize; 2],
    /// How far a channel may differ from that of the seed.
    pub tolerance: f32,
    /// Whether it goes on at the opposite edge.
    pub wraps: bool,
    /// It does not spread through what this leaves out.
    pub selection: Option<&'a Coverage>,
    /// Its colour, if that is to take the place of the seed's in the soft edges around the area too.
    pub edge_color: Option<[f32; 4]>,
}

impl Flood<'_> {
    fn may_enter(&self, position: [usize; 2]) -> bool {
        self.selection.is_none_or(|selection| selection.at(position) > 0.0)
    }
}

fn seen(pixel: Pixel) -> [f32; 4] {
    weighted(fractions(pixel))
}

fn distance(pixel: Pixel, wanted: [f32; 4]) -> f32 {
    seen(pixel).into_iter().zip(wanted).fold(0.0, |most, (a, b)| most.max((a - b).abs()))
}

impl Sheet {
    /// The pixels that join the seed by their sides, and are like it.
    pub fn area_around(&self, flood: Flood) -> Coverage {
        let Flood { seed, tolerance, wraps, .. } = flood;
        let (wanted, [width, height]) = (seen(self.at(seed)), self.size());
        let mut marks = vec![Mark::Unlike; width * height];
        let mut last = (self.at(seed), true);
        for (y, row) in marks.chunks_mut(width).enumerate() {
            for (x, mark) in row.iter_mut().enumerate() {
                let pixel = self.at([x, y]);
                if pixel != last.0 {
                    last = (pixel, distance(pixel, wanted) <= tolerance);
                }
                if last.1 && flood.may_enter([x, y]) {
                    *mark = Mark::Alike;
                }
            }
        }

        // Each seed fills its run of the row, and sows one in every run that touches that.
        let mut seeds = vec![seed];
        while let Some([x, y]) = seeds.pop() {
            let (row, ends) =
                (&mut marks[y * width..][..width], |mark: &Mark| *mark != Mark::Alike);
            if ends(&row[x]) {
                continue;
            }
            let start = row[..x].iter().rposition(ends).map_or(0, |end| end + 1);
            let end = row[x..].iter().position(ends).map_or(width, |length| x + length);
            row[start..end].fill(Mark::Reached);
            let beyond = [start as i64 - 1, end as i64].map(|x| self.inside([x, y as i64], wraps));
            seeds.extend(beyond.into_iter().flatten());
            for [_, y] in
                [-1, 1].into_iter().filter_map(|dy| self.inside([0, y as i64 + dy], wraps))
            {
                let row = &marks[y * width..][..width];
                let begins_run = |&x: &usize| !ends(&row[x]) && (x == start || ends(&row[x - 1]));
                seeds.extend((start..end).filter(begins_run).map(|x| [x, y]));
            }
        }
        let is_reached = |[x, y]: [usize; 2]| marks[y * width + x] == Mark::Reached;
        let mut area = Coverage::from_fn(self.size(), 0.0, |at| is_reached(at).into());
        let Some(color) = flood.edge_color.map(weighted) else { return area };
        for (position, left) in self.slope_around(&area, flood) {
            // The amount of colour that comes nearest to replacing what is left of the seed's.
            let (found, mut along, mut length) = (seen(self.at(position)), 0.0, 1e-12);
            for channel in 0..4 {
                let way = color[channel] - found[channel];
                along += way * left * (color[channel] - wanted[channel]);
                length += way * way;
            }
            let (tile, offset) = area.locate(position);
            area.values_mut(tile)[offset] = (along / length).clamp(0.0, 1.0);
        }
        area
    }

    /// The pixels that rise from an area to the crest of its outline, each with the share that the
    /// seed's colour has in it.
    fn slope_around(&self, area: &Coverage, flood: Flood) -> Vec<([usize; 2], f32)> {
        let wanted = seen(self.at(flood.seed));
        let height = |at| distance(self.at(at), wanted);
        let neighbours = |[x, y]: [usize; 2]| {
            let beside = move |[dx, dy]: [i64; 2]| [x as i64 + dx, y as i64 + dy];
            let sides = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(beside).into_iter();
            sides.filter_map(|at| self.inside(at, flood.wraps))
        };
        let mut front = Vec::new();
        for tile in area.tiles().filter(|&tile| area.reaches(tile)) {
            let ([columns, rows], is_even) = (area.span(tile), area.even(tile).is_some());
            for y in rows.clone() {
                let is_inner = is_even && y != rows.start && y + 1 != rows.end;
                let step = if is_inner { (columns.len() - 1).max(1) } else { 1 };
                let is_shore = |&at: &[usize; 2]| {
                    area.at(at) > 0.0 && neighbours(at).any(|next| area.at(next) == 0.0)
                };
                front.extend(columns.clone().step_by(step).map(|x| [x, y]).filter(is_shore));
            }
        }
        let (mut crests, mut slope) = (HashMap::new(), Vec::new());
        for _ in 0..DEEPEST {
            for from in std::mem::take(&mut front) {
                for to in neighbours(from).filter(|&to| area.at(to) == 0.0 && flood.may_enter(to)) {
                    let level = height(to);
                    if level > height(from) && crests.insert(to, level).is_none() {
                        front.push(to);
                        slope.push((to, level));
                    }
                }
            }
        }
        // From the top down, each pixel learns the crest from its highest neighbour.
        slope.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (position, level) in &mut slope {
            let higher = neighbours(*position).filter(|&at| height(at) > *level);
            let highest = higher.max_by(|&a, &b| height(a).total_cmp(&height(b)));
            let crest = highest.and_then(|at| crests.get(&at).copied()).unwrap_or(*level);
            crests.insert(*position, crest);
            *level = 1.0 - *level / crest;
        }
        slope
    }
}
