//! Chooses a few colours to stand for many.

use rayon::prelude::*;

/// A colour, and how many pixels have it.
pub(crate) type Tally = ([f32; 3], u32);

const REFINEMENTS: usize = 4;

pub(crate) struct Palette(Vec<[f32; 3]>);

impl Palette {
    /// Splits the most widely spread group until there are `count`, and then moves each entry to
    /// the middle of the colours that are nearest to it. `storable` rounds an entry.
    pub fn of(colors: &[Tally], count: usize, storable: fn([f32; 3]) -> [f32; 3]) -> Self {
        let mut groups = vec![Group::new(colors.to_vec())];
        while groups.len() < count {
            let divisible = (0..groups.len()).filter(|&at| groups[at].colors.len() > 1);
            let widest = divisible.max_by(|&a, &b| groups[a].spread.total_cmp(&groups[b].spread));
            let Some(widest) = widest else { break };
            let halves = groups.swap_remove(widest).split();
            groups.extend(halves);
        }
        let mut palette = Self(groups.iter().map(|group| group.mean).collect());
        for _ in 0..REFINEMENTS {
            let nearest: Vec<_> = colors.par_iter().map(|it| palette.index_of(it.0)).collect();
            let mut members = vec![Vec::new(); palette.0.len()];
            nearest.into_iter().zip(colors).for_each(|(at, &color)| members[at].push(color));
            let members = members.iter().filter(|members| !members.is_empty());
            palette.0 = members.map(|members| mean(members)).collect();
        }
        let mut entries = Vec::from_iter(palette.0.into_iter().map(storable));
        entries.resize(count, entries[0]);
        Self(entries)
    }

    pub fn entries(&self) -> &[[f32; 3]] {
        &self.0
    }

    pub fn nearest(&self, color: [f32; 3]) -> [f32; 3] {
        self.0[self.index_of(color)]
    }

    fn index_of(&self, color: [f32; 3]) -> usize {
        let mut best = (f32::INFINITY, 0);
        for (index, entry) in self.0.iter().enumerate() {
            let [red, green, blue] = [0, 1, 2].map(|axis| entry[axis] - color[axis]);
            let distance = red * red + green * green + blue * blue;
            if distance < best.0 {
                best = (distance, index);
            }
        }
        best.1
    }
}

struct Group {
    colors: Vec<Tally>,
    mean: [f32; 3],
    /// The channel in which the colours differ most, and the sum of their squared errors in it.
    axis: usize,
    spread: f64,
}

impl Group {
    fn new(colors: Vec<Tally>) -> Self {
        let mean = mean(&colors);
        let spread = |axis: usize| {
            let error = |color: [f32; 3]| f64::from(color[axis] - mean[axis]);
            colors.iter().map(|&(it, count)| error(it) * error(it) * f64::from(count)).sum()
        };
        let spreads: [f64; 3] = [0, 1, 2].map(spread);
        let axis = (0..3).max_by(|&a, &b| spreads[a].total_cmp(&spreads[b])).unwrap_or_default();
        Self { colors, mean, axis, spread: spreads[axis] }
    }

    fn split(mut self) -> [Self; 2] {
        let axis = self.axis;
        self.colors.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
        let below = self.colors.partition_point(|(color, _)| color[axis] < self.mean[axis]);
        let upper = self.colors.split_off(below.clamp(1, self.colors.len() - 1));
        [self.colors, upper].map(Self::new)
    }
}

fn mean(colors: &[Tally]) -> [f32; 3] {
    let sum = |value: &dyn Fn([f32; 3]) -> f32| -> f64 {
        colors.iter().map(|&(color, count)| f64::from(value(color)) * f64::from(count)).sum()
    };
    [0, 1, 2].map(|axis| (sum(&|color| color[axis]) / sum(&|_| 1.0)) as f32)
}
