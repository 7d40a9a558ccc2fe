//! What each operator took when a picture was computed.

use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::Name;

use crate::planning::Planned;
use crate::{AnyObject, Context, Evaluator, Target};

/// The last time that something was computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// How long it took. `None` if it was fused with its users, of which the last has the time.
    pub time: Option<Duration>,
    /// When it was finished.
    pub finished: Instant,
}

impl Cost {
    /// The cost of this and of `other`.
    pub fn and(self, other: Self) -> Self {
        let time = [self.time, other.time].into_iter().flatten().reduce(|a, b| a + b);
        Self { time, finished: self.finished.max(other.finished) }
    }
}

/// The costs of the operators that went into one picture, whether then or into the cache before.
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    by_operator: FxHashMap<Name, Cost>,
    started: Instant,
}

/// The outputs of its own document that a target is made of, each after its inputs.
pub(super) type Makers = Vec<(Name, Planned)>;

impl Costs {
    /// That of one operator. A link has the cost of all that it brings in.
    pub fn of(&self, operator: &str) -> Option<Cost> {
        self.by_operator.get(operator).copied()
    }

    /// The ids of the operators that were computed for this very picture, in no order.
    pub fn computed(&self) -> impl Iterator<Item = &Name> {
        self.by_operator.iter().filter(|(_, it)| it.finished >= self.started).map(|(id, _)| id)
    }

    /// Asks `shown`, whose picture of `size` was begun at `started`, about each of its makers.
    pub(super) fn gather(
        evaluator: &Evaluator,
        makers: &Makers,
        (shown, size): (&AnyObject, [u32; 2]),
        started: Instant,
        context: &Context,
    ) -> Self {
        let made = |(id, planned): &(Name, Planned)| {
            Some((id.clone(), evaluator.run(*planned, context).ok()?))
        };
        let (ids, objects): (Vec<_>, Vec<_>) = makers.iter().filter_map(made).unzip();
        let mut by_operator = FxHashMap::<Name, Cost>::default();
        for (id, cost) in ids.into_iter().zip(shown.costs(size, &objects, context)) {
            if let Some(cost) = cost {
                by_operator.entry(id).and_modify(|it| *it = it.and(cost)).or_insert(cost);
            }
        }
        Self { by_operator, started }
    }
}

pub(super) fn makers(evaluator: &mut Evaluator, target: &Target, time: f32) -> Makers {
    let Some(graph) = evaluator.graph(target.document) else { return Makers::new() };
    let end = target.output.as_ref().map_or(graph.root(), |output| graph.wire(output).ok());
    let (mut makers, mut seen) = (Makers::new(), FxHashSet::default());
    let mut pending = Vec::from_iter(end.map(|wire| (wire, false)));
    while let Some((wire, has_inputs)) = pending.pop() {
        let node = &graph[wire.node];
        if has_inputs {
            let target = Target { output: Some(graph.wire_text(wire).into()), ..target.clone() };
            makers.extend(evaluator.plan(&target, time).ok().map(|it| (node.id.clone(), it)));
        } else if seen.insert(wire) {
            pending.push((wire, true));
            pending.extend(node.wires().map(|input| (input, false)));
        }
    }
    makers
}
