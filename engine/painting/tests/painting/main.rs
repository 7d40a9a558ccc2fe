//! The tools against formulas, and the files against the pixels that went into them.

mod files;
mod tools;

fn positions([width, height]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}
