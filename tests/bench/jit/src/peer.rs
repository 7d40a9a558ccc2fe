//! Gives Fidget the operations of an expression, one for one.

use fidget::context::{Context, Node};
use werkbank_jit::Expression;
use werkbank_jit::expression::{BinaryOperator, Kind};

/// The graph and its root. `u` and `v` become Fidget's `x` and `y`.
pub fn graph(expression: &Expression) -> (Context, Node) {
    let mut context = Context::new();
    let variables: Vec<_> = expression
        .variables()
        .map(|name| if name == "u" { context.x() } else { context.y() })
        .collect();
    let mut nodes: Vec<Node> = Vec::new();
    for term in expression.terms() {
        let node = match &term.kind {
            &Kind::Number(number) => Ok(context.constant(number)),
            &Kind::Variable(variable) => Ok(variables[variable]),
            &Kind::Bound(binding) => Ok(nodes[expression.bindings()[binding].value.position()]),
            Kind::Binary(operator, operands) => {
                match (operator, operands.map(|term| nodes[term.position()])) {
                    (BinaryOperator::Add, [a, b]) => context.add(a, b),
                    (BinaryOperator::Subtract, [a, b]) => context.sub(a, b),
                    (BinaryOperator::Multiply, [a, b]) => context.mul(a, b),
                    _ => panic!("no formula uses {operator:?}"),
                }
            }
            Kind::Call(function, arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|term| nodes[term.position()]).collect();
                match (function.name(), &arguments[..]) {
                    ("abs", &[a]) => context.abs(a),
                    ("sqrt", &[a]) => context.sqrt(a),
                    ("min", &[a, b]) => context.min(a, b),
                    ("max", &[a, b]) => context.max(a, b),
                    _ => panic!("no formula uses {function:?}"),
                }
            }
            other => panic!("no formula uses {other:?}"),
        };
        nodes.push(node.expect("the operands are in this graph"));
    }
    (context, nodes[expression.result().position()])
}
