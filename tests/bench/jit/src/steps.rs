//! The operations of a formula as a plain list, from which each peer gets them one for one.

use werkbank_jit::Expression;
use werkbank_jit::expression::{BinaryOperator, Kind, TermId};

/// Operands are the positions of earlier steps.
#[derive(Clone, Copy)]
pub enum Step {
    U,
    V,
    Number(f32),
    Add(usize, usize),
    Sub(usize, usize),
    Mul(usize, usize),
    Min(usize, usize),
    Max(usize, usize),
    Abs(usize),
    Sqrt(usize),
}

/// The last step gives the result.
pub fn steps(formula: &str) -> Vec<Step> {
    let expression = Expression::parse(formula).expect("the formula is well formed");
    let mut steps = vec![Step::U, Step::V];
    let mut of_term: Vec<usize> = Vec::new();
    for term in expression.terms() {
        let at = |term: &TermId| of_term[term.position()];
        let step = match &term.kind {
            &Kind::Variable(variable) => {
                of_term.push(usize::from(expression.variables().nth(variable) == Some("v")));
                continue;
            }
            &Kind::Bound(binding) => {
                of_term.push(at(&expression.bindings()[binding].value));
                continue;
            }
            &Kind::Number(number) => Step::Number(number),
            Kind::Binary(BinaryOperator::Add, [a, b]) => Step::Add(at(a), at(b)),
            Kind::Binary(BinaryOperator::Subtract, [a, b]) => Step::Sub(at(a), at(b)),
            Kind::Binary(BinaryOperator::Multiply, [a, b]) => Step::Mul(at(a), at(b)),
            Kind::Call(function, arguments) => match (function.name(), &arguments[..]) {
                ("abs", [a]) => Step::Abs(at(a)),
                ("sqrt", [a]) => Step::Sqrt(at(a)),
                ("min", [a, b]) => Step::Min(at(a), at(b)),
                ("max", [a, b]) => Step::Max(at(a), at(b)),
                _ => panic!("no formula uses {function:?}"),
            },
            other => panic!("no formula uses {other:?}"),
        };
        of_term.push(steps.len());
        steps.push(step);
    }
    assert_eq!(of_term[expression.result().position()], steps.len() - 1);
    steps
}
