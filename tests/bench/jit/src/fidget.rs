//! The formulas for Fidget's JIT.

use fidget::context::{Context, Node};

use crate::steps::Step;

/// The graph and its root. `u` and `v` become Fidget's `x` and `y`.
pub fn graph(steps: &[Step]) -> (Context, Node) {
    let mut context = Context::new();
    let mut nodes: Vec<Node> = Vec::new();
    for &step in steps {
        let node = match step {
            Step::U => Ok(context.x()),
            Step::V => Ok(context.y()),
            Step::Number(number) => Ok(context.constant(number)),
            Step::Add(a, b) => context.add(nodes[a], nodes[b]),
            Step::Sub(a, b) => context.sub(nodes[a], nodes[b]),
            Step::Mul(a, b) => context.mul(nodes[a], nodes[b]),
            Step::Min(a, b) => context.min(nodes[a], nodes[b]),
            Step::Max(a, b) => context.max(nodes[a], nodes[b]),
            Step::Abs(a) => context.abs(nodes[a]),
            Step::Sqrt(a) => context.sqrt(nodes[a]),
        };
        nodes.push(node.expect("the operands are in this graph"));
    }
    (context, nodes[steps.len() - 1])
}
