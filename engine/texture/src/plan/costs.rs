//! Notes in the cache when each node was computed and what its stage took, and adds that up.

use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;
use werkbank_graph::{AnyObject, Context, Cost, Key};

use crate::{
    bitmap::{Bitmap, Node},
    page::Size,
};

fn cost_key(node: &Node, size: Size) -> Key {
    node.key.with(("cost", size))
}

/// Notes that a stage has just ended. Its last node gets all of the time.
pub(super) fn note(stage: &[&Node], size: Size, started: Instant, context: &Context) {
    let finished = Instant::now();
    for (position, node) in (1..).zip(stage) {
        let time = (position == stage.len()).then(|| finished - started);
        let cost = Arc::new(Cost { time, finished });
        context.cache().insert(cost_key(node, size), cost, size_of::<Cost>());
    }
}

/// What a node took when it was last computed at this size, if it ever was.
pub(super) fn last(node: &Node, size: Size, context: &Context) -> Option<Cost> {
    context.cache().get(cost_key(node, size)).map(|cost| *cost)
}

/// Shares the nodes of `whole` out among `makers`, which come after their inputs. Each gets those
/// that no earlier one has.
pub(crate) fn share_out(
    whole: &[&Bitmap],
    makers: &[AnyObject],
    size: Size,
    context: &Context,
) -> Vec<Option<Cost>> {
    let mut unclaimed = FxHashMap::default();
    let mut pending: Vec<&Node> = whole.iter().map(|bitmap| &*bitmap.node).collect();
    while let Some(node) = pending.pop() {
        if unclaimed.insert(node.key, node).is_none() {
            pending.extend(node.inputs.iter().map(Arc::as_ref));
        }
    }
    let claim = |maker: &AnyObject| {
        let (mut costs, mut pending) = (Vec::new(), vec![maker.downcast::<Bitmap>()?.key()]);
        while let Some(key) = pending.pop() {
            if let Some(node) = unclaimed.remove(&key) {
                costs.extend(last(node, size, context));
                pending.extend(node.inputs.iter().map(|input| input.key));
            }
        }
        costs.into_iter().reduce(Cost::and)
    };
    makers.iter().map(claim).collect()
}
