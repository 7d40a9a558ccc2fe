//! What the text of an expression tells about the inputs that have no value yet.

use werkbank_document::Table;
use werkbank_graph::KnobKind;
use werkbank_jit::Expression;
use werkbank_jit::expression::{Function, Kind, is_built_in};

use crate::input::SUPPLIED_NAMES;
use crate::{Flaw, Input, Role};

/// Longer names are not compared, since that takes the square of their length.
const LONGEST_NAME: usize = 64;

/// The inputs, all 0. A picture has `channels`, and an open input the size that its swizzles need.
pub(crate) fn inputs(
    (expression, text): (&Expression, &str),
    values: &Table,
    channels: usize,
) -> Vec<Input> {
    let mut inputs: Vec<_> =
        expression.variables().map(|name| Input::variable(name, channels)).collect();
    for term in expression.terms() {
        if let Kind::Swizzle(vector, positions) = &term.kind
            && let Kind::Variable(variable) = expression.terms()[vector.position()].kind
            && inputs[variable].role() == Role::Open
        {
            let knob = &mut inputs[variable].knob;
            let mut size = positions.iter().max().map_or(1, |&last| usize::from(last) + 1);
            if text[..term.span.end].ends_with(['r', 'g', 'b', 'a']) {
                (knob.kind, size) = (KnobKind::Color, size.max(3));
            }
            knob.value.resize(size.max(knob.value.len()), 0.0);
        }
    }
    // The name of a function without brackets is a slip, unless it has a value.
    let is_meant = |name: &str| Function::named(name).is_none() || values.get(name).is_some();
    inputs.retain(|input| is_meant(&input.knob.name));
    inputs
}

/// The first input without a value whose name is nearly one that has a meaning.
pub(crate) fn misspelling(expression: &Expression, values: &Table) -> Option<Flaw> {
    let bound = expression.bindings().iter().map(|binding| &*binding.name);
    let valued = expression.variables().filter(|name| values.get(name).is_some());
    let functions = Function::all().map(|function| -> &str { function.name() });
    let known: Vec<&str> = bound.chain(valued).chain(SUPPLIED_NAMES).chain(functions).collect();
    expression.variables().enumerate().find_map(|(variable, name)| {
        if values.get(name).is_some() || Role::of(name) != Role::Open || is_built_in(name) {
            return None;
        }
        let small = name.to_lowercase();
        let near = known.iter().filter_map(|&other| Some((slips(name, other)?, other)));
        let meant = if is_built_in(&small) { &small } else { near.min_by_key(|it| it.0)?.1 };
        let first = expression.terms().iter().find(|it| it.kind == Kind::Variable(variable))?;
        let cause = format!(
            "unknown name `{name}`; did you mean `{meant}`? If it is an input, give it a value"
        );
        Some(Flaw::in_text(first.span.clone(), cause))
    })
}

/// By how many slips of the fingers `name` differs from `other`, if they are few enough.
fn slips(name: &str, other: &str) -> Option<usize> {
    let tolerance = match name.len().max(other.len()) {
        0..=3 => 0,
        4..=7 => 1,
        8..=LONGEST_NAME => 2,
        _ => return None,
    };
    // `tint2` beside `tint1` is a second one of its kind.
    let [stem, other_stem] = [name, other].map(|it| it.trim_end_matches(char::is_numeric));
    if stem == other_stem || name.len().abs_diff(other.len()) > tolerance {
        return None;
    }
    let distance = strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    (distance <= tolerance).then_some(distance)
}
