//! Where the boxes go. Operators have no position: this follows from the graph alone.
//!
//! An operator with one use stands on its user. Any other ends a stack of its own, and its uses
//! are chips. Stacks come before those that use them, and wrap into rows.

use werkbank_graph::{Graph, Node, NodeId, Wire};
use werkbank_gui::{GAP, Rect, Vec2};

/// The room that a box takes at least, and that a chip takes, with the gap beside it.
const COLUMN: f64 = 196.0;
const CHIP_COLUMN: f64 = 148.0;
pub(crate) const BOX_HEIGHT: f64 = 72.0;
const CHIP_HEIGHT: f64 = 32.0;
const TITLE_HEIGHT: f64 = 26.0;
const STACK_GAP: f64 = 24.0;
/// Rows of stacks are at least this wide before they wrap.
const ROW_WIDTH: f64 = 852.0;

/// One input of one operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inlet {
    pub node: NodeId,
    pub input: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// An operator, with the output that its picture shows.
    Box(Wire),
    /// The use of a result from another stack.
    Chip(Wire, Inlet),
    /// A required input that is empty.
    Slot(Inlet),
    /// The line under a stack that is not the root's.
    Title(NodeId),
}

pub(crate) struct Arrangement {
    pub parts: Vec<(Part, Rect)>,
    /// Around all parts.
    pub extent: Rect,
    /// For each operator, its box's position in `parts`.
    boxes: Vec<usize>,
}

/// What stands on an input.
enum Above {
    Operator(Wire),
    Small(Part),
}

pub(crate) fn is_required(node: &Node, input: usize) -> bool {
    let port = node.declaration.as_ref().and_then(|declaration| declaration.inputs.get(input));
    port.is_some_and(|port| !port.optional)
}

/// The output that stands for an operator: the root's, or the first that is used.
pub(crate) fn main_output(graph: &Graph, node: NodeId) -> Wire {
    let used = graph[node].users.iter().map(|used| used.output).min().unwrap_or(0);
    graph.root().filter(|root| root.node == node).unwrap_or(Wire { node, output: used })
}

/// All operators, each after its inputs, and which of them end a stack.
fn order(graph: &Graph) -> (Vec<NodeId>, Vec<bool>) {
    let root = graph.root().map(|root| root.node);
    let mut is_head: Vec<bool> = (graph.nodes())
        .map(|(id, node)| Some(id) == root || node.name.is_some() || node.users.len() != 1)
        .collect();
    let unused = graph.nodes().filter(|(_, node)| node.users.is_empty());
    let starts = root.into_iter().chain(unused.chain(graph.nodes()).map(|(id, _)| id));
    let (mut sorted, mut seen) = (Vec::new(), vec![false; is_head.len()]);
    for start in starts {
        if std::mem::replace(&mut seen[start.index()], true) {
            continue;
        }
        // Only in a cycle is this not a head already.
        is_head[start.index()] = true;
        let mut path = vec![(start, graph[start].wires())];
        while let Some((node, inputs)) = path.last_mut() {
            match inputs.find(|wire| !std::mem::replace(&mut seen[wire.node.index()], true)) {
                Some(wire) => path.push((wire.node, graph[wire.node].wires())),
                None => {
                    sorted.push(*node);
                    path.pop();
                }
            }
        }
    }
    (sorted, is_head)
}

struct Arranger<'a> {
    graph: &'a Graph,
    is_head: Vec<bool>,
    /// For each operator, the room that it and all that stands on it take.
    spans: Vec<f64>,
    parts: Vec<(Part, Rect)>,
}

impl Arranger<'_> {
    fn above(&self, node: NodeId) -> impl Iterator<Item = Above> {
        let inputs = self.graph[node].inputs.iter().enumerate();
        inputs.filter_map(move |(input, (_, wire))| match *wire {
            Some(wire) if self.is_head[wire.node.index()] => {
                Some(Above::Small(Part::Chip(wire, Inlet { node, input })))
            }
            Some(wire) => Some(Above::Operator(wire)),
            None => is_required(&self.graph[node], input)
                .then_some(Above::Small(Part::Slot(Inlet { node, input }))),
        })
    }

    fn span_of(&self, above: &Above) -> f64 {
        match above {
            Above::Operator(wire) => self.spans[wire.node.index()],
            Above::Small(_) => CHIP_COLUMN,
        }
    }

    fn width(&self, node: NodeId) -> f64 {
        self.spans[node.index()] - GAP
    }

    /// Builds a stack upwards from the line y = 0.
    fn stack(&mut self, head: NodeId, left: f64) {
        let mut pending = vec![(main_output(self.graph, head), left, 0.0)];
        while let Some((wire, mut x, bottom)) = pending.pop() {
            let top = bottom - BOX_HEIGHT;
            self.parts
                .push((Part::Box(wire), Rect::new(x, top, x + self.width(wire.node), bottom)));
            let inputs: Vec<Above> = self.above(wire.node).collect();
            let chip_span = if inputs.len() == 1 { COLUMN } else { CHIP_COLUMN };
            for above in inputs {
                match above {
                    Above::Operator(input) => pending.push((input, x, top - GAP)),
                    Above::Small(part) => {
                        let (x1, y1) = (x + chip_span - GAP, top - GAP);
                        self.parts.push((part, Rect::new(x, y1 - CHIP_HEIGHT, x1, y1)));
                    }
                }
                x += self.span_of(&above);
            }
        }
        if self.graph.root().is_none_or(|root| root.node != head) {
            let line = Rect::new(left, 0.0, left + self.width(head), TITLE_HEIGHT);
            self.parts.push((Part::Title(head), line));
        }
    }

    /// Moves the parts from `first` on down to start at `top`, and returns their lower edge.
    fn settle_row(&mut self, first: usize, top: f64) -> f64 {
        let row = &mut self.parts[first..];
        let extent = row.iter().fold(Rect::ZERO, |extent, (_, bounds)| extent.union(*bounds));
        row.iter_mut().for_each(|(_, bounds)| *bounds = *bounds + Vec2::new(0.0, top - extent.y0));
        top + extent.height()
    }
}

impl Arrangement {
    pub fn of(graph: &Graph) -> Self {
        let (sorted, is_head) = order(graph);
        let heads: Vec<NodeId> = sorted.iter().copied().filter(|it| is_head[it.index()]).collect();
        let spans = vec![COLUMN; sorted.len()];
        let mut arranger = Arranger { graph, is_head, spans, parts: Vec::new() };
        for &node in &sorted {
            let span = arranger.above(node).map(|above| arranger.span_of(&above)).sum();
            arranger.spans[node.index()] = COLUMN.max(span);
        }
        // Many stacks make a square rather than a tower.
        let square = (sorted.len() as f64 * COLUMN * BOX_HEIGHT * 2.0).sqrt();
        let widths = heads.iter().map(|&head| arranger.width(head));
        let row_width = widths.fold(ROW_WIDTH.max(square), f64::max);
        let (mut first, mut x, mut top) = (0, 0.0, 0.0);
        for head in heads {
            if x + arranger.width(head) > row_width {
                top = arranger.settle_row(first, top) + STACK_GAP;
                (first, x) = (arranger.parts.len(), 0.0);
            }
            arranger.stack(head, x);
            x += arranger.width(head) + STACK_GAP;
        }
        arranger.settle_row(first, top);
        let extent =
            arranger.parts.iter().fold(Rect::ZERO, |extent, (_, bounds)| extent.union(*bounds));
        let mut boxes = vec![0; sorted.len()];
        for (position, (part, _)) in arranger.parts.iter().enumerate() {
            if let Part::Box(wire) = part {
                boxes[wire.node.index()] = position;
            }
        }
        Self { parts: arranger.parts, extent, boxes }
    }

    /// The nearest operator on the left (`direction` −1) or on the right (1).
    pub fn beside(&self, node: NodeId, direction: f64) -> Option<NodeId> {
        let from = self.parts[self.boxes[node.index()]].1;
        let candidates = self.parts.iter().filter_map(|(part, bounds)| {
            let Part::Box(wire) = part else { return None };
            let gap = if direction > 0.0 { bounds.x0 - from.x1 } else { from.x0 - bounds.x1 };
            (gap > 0.0).then(|| (gap + 3.0 * (bounds.y0 - from.y0).abs(), wire.node))
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use werkbank_document::{Document, Guid};
    use werkbank_graph::{Snapshot, Source};

    use super::*;

    /// Operator `n` has the given inputs; the last is the root.
    fn graph(inputs: impl ExactSizeIterator<Item = Vec<usize>>) -> Graph {
        let guid = Guid::from_random([7; 16]);
        let mut text = Document::new(guid, "Test", "texture", "bitmap").unwrap().to_text();
        text += &format!("[graph]\nroot = \"n{}\"\n", inputs.len() - 1);
        for (node, inputs) in inputs.enumerate() {
            text += &format!("[op.n{node}]\nkind = \"texture.formula\"\n");
            for (name, input) in "abcd".chars().zip(inputs) {
                text += &format!("in.{name} = \"n{input}\"\n");
            }
        }
        let source = Source::new("test.frd", Document::parse(text.as_bytes()).unwrap());
        Graph::read(&werkbank_catalog::registry(), &Snapshot::from_iter([source]), guid).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(2),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_graph_even_with_cycles_shows_each_operator_once_and_each_input_on_its_user(
            inputs in prop::collection::vec(prop::collection::vec(0..12_usize, 0..3), 12),
        ) {
            let graph = graph(inputs.into_iter());
            let arrangement = Arrangement::of(&graph);
            let parts = &arrangement.parts;
            prop_assert_eq!(parts.iter().filter(|(part, _)| matches!(part, Part::Box(_))).count(), 12);
            for (position, (_, bounds)) in parts.iter().enumerate() {
                prop_assert!(parts[..position].iter().all(|(_, it)| it.intersect(*bounds).is_zero_area()));
            }
            for (id, node) in graph.nodes() {
                let user = parts[arrangement.boxes[id.index()]].1;
                let standing = parts.iter().filter_map(|(part, bounds)| {
                    let (Part::Box(wire) | Part::Chip(wire, _)) = part else { return None };
                    let on_top = bounds.y1 == user.y0 - GAP && bounds.x0 >= user.x0 && bounds.x1 <= user.x1;
                    on_top.then_some((bounds.x0 as i64, *wire))
                });
                let mut standing: Vec<_> = standing.collect();
                standing.sort();
                prop_assert!(standing.iter().map(|(_, wire)| *wire).eq(node.wires()));
            }
        }
    }

    #[test]
    fn a_long_chain_is_one_stack() {
        let chain = graph((0..20_000_usize).map(|node| Vec::from_iter(node.checked_sub(1))));
        assert_eq!(Arrangement::of(&chain).extent.height(), 20_000.0 * (BOX_HEIGHT + GAP) - GAP);
    }
}
