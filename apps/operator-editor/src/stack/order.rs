//! Which operators end a stack, and in what order the stacks come.

use std::mem::replace;

use werkbank_graph::{Graph, NodeId};

use super::outlook::{Outlook, Root};

/// What is known of each operator before anything is placed.
pub(super) struct Order {
    /// The operators that end the stacks that are shown, each after those that it uses.
    pub heads: Vec<NodeId>,
    pub is_head: Vec<bool>,
    pub is_folded: Vec<bool>,
    /// For each operator, the spares above it.
    pub spares: Vec<Vec<NodeId>>,
}

impl Order {
    pub fn of(graph: &Graph, outlook: &Outlook) -> Order {
        let count = graph.nodes().len();
        let mut order = Order {
            heads: Vec::new(),
            is_head: graph.nodes().map(|(id, _)| graph.ends_stack(id)).collect(),
            is_folded: vec![false; count],
            spares: vec![Vec::new(); count],
        };
        for (id, node) in graph.nodes().filter(|(_, node)| node.users.is_empty()) {
            if let Some(parent) = node.spare_of.as_ref().and_then(|parent| graph.find(parent)) {
                order.spares[parent.index()].push(id);
                order.is_head[id.index()] = false;
            }
        }

        let mut starts = outlook.starts(graph);
        if outlook.root == Root::Document {
            // Only a cycle is left over, and it has to end somewhere.
            let mut seen = vec![false; count];
            starts.iter().for_each(|&start| order.visit(graph, start, &mut seen));
            for (id, _) in graph.nodes() {
                if !seen[id.index()] {
                    order.visit(graph, id, &mut seen);
                    starts.push(id);
                }
            }
            order.heads.clear();
        }
        for (id, _) in graph.nodes() {
            order.is_folded[id.index()] = outlook.is_folded(graph, id, false);
        }
        for &start in &starts {
            order.is_head[start.index()] = true;
            order.is_folded[start.index()] = outlook.is_folded(graph, start, true);
        }
        let mut seen = vec![false; count];
        starts.iter().for_each(|&start| order.visit(graph, start, &mut seen));
        order
    }

    /// Notes the heads that an operator leads to, and then the operator if it is one.
    fn visit(&mut self, graph: &Graph, start: NodeId, seen: &mut [bool]) {
        let Order { heads, is_head, is_folded, spares } = self;
        let above = |node: NodeId| {
            let inputs = graph[node].wires().map(|wire| wire.node);
            let is_open = !is_folded[node.index()];
            inputs.chain(spares[node.index()].iter().copied()).filter(move |_| is_open)
        };
        let mut path = Vec::new();
        path.extend((!replace(&mut seen[start.index()], true)).then(|| (start, above(start))));
        while let Some((node, rest)) = path.last_mut() {
            match rest.find(|next| !replace(&mut seen[next.index()], true)) {
                Some(next) => path.push((next, above(next))),
                None => {
                    heads.extend(is_head[node.index()].then_some(*node));
                    path.pop();
                }
            }
        }
    }
}
