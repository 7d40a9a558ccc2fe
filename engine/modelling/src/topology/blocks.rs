//! Work on all threads whose result does not depend on how many there are.

use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

const BLOCK: usize = 1024;

/// One value for each number below `count`.
pub(super) fn for_each_of<T: Send>(
    count: usize,
    value: impl Fn(usize) -> T + Sync + Send,
) -> Vec<T> {
    (0..count).into_par_iter().with_min_len(BLOCK).map(value).collect()
}

/// One value for each block of the numbers below `count`, in order.
pub(super) fn for_blocks<T: Send>(
    count: usize,
    value: impl Fn(Range<usize>) -> T + Sync,
) -> Vec<T> {
    if count <= BLOCK {
        return vec![value(0..count)];
    }
    let starts = (0..count).into_par_iter().step_by(BLOCK);
    starts.map(|start| value(start..count.min(start + BLOCK))).collect()
}

/// All that `add` adds for the numbers below `count`, in order.
pub(super) fn gathered<T: Send>(
    count: usize,
    context: &Context,
    add: impl Fn(usize, &mut Vec<T>) + Sync,
) -> Result<impl Iterator<Item = T>, Failure> {
    let blocks = for_blocks(count, |block| {
        let mut items = Vec::new();
        block.take_while(|_| context.check().is_ok()).for_each(|at| add(at, &mut items));
        items
    });
    context.check().map(|()| blocks.into_iter().flatten())
}
