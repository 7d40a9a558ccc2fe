//! Writes a syntax tree into a builder, and checks the sizes of its vectors on the way.

use super::error::{Cause, ExpressionError};
use super::parse::CONSTANTS;
use super::tree::{BinaryOperator, Kind, TermId, UnaryOperator};
use super::{Expression, Function, MOST_COMPONENTS, habits};
use crate::spelling::{closest, excerpt};
use crate::{Builder, Float, IntoFloat, Mask};

/// A truth value stays a mask until a number is wanted, so that `a < b ? c : d` is two operations.
#[derive(Clone, Copy)]
enum Component<'b> {
    Number(Float<'b>),
    Truth(Mask<'b>),
}

impl<'b> Component<'b> {
    fn number(self) -> Float<'b> {
        match self {
            Component::Number(number) => number,
            Component::Truth(truth) => truth.to_float(),
        }
    }

    fn truth(self) -> Mask<'b> {
        match self {
            Component::Number(number) => number.ne(0.0),
            Component::Truth(truth) => truth,
        }
    }
}

pub(super) fn lower<'b>(
    expression: &Expression,
    builder: &'b Builder,
    variables: &[(&str, &[impl IntoFloat<'b>])],
) -> Result<Vec<Float<'b>>, ExpressionError> {
    for ambiguity in &expression.ambiguities {
        ambiguity.check(|name| variables.iter().any(|&(given, _)| given == name))?;
    }
    let size_before = builder.size();
    let mut values = Values { components: Vec::new(), starts: vec![0] };
    let mut value = Vec::new();
    for term in &expression.terms {
        let located = |cause: Cause| cause.at(term.span.clone());
        match &term.kind {
            &Kind::Number(number) => value.push(Component::Number(builder.float(number))),
            &Kind::Variable(variable) => {
                let given = look_up(expression, variable, variables).map_err(located)?;
                value.extend(given.iter().map(|part| Component::Number(part.into_float(builder))));
            }
            &Kind::Bound(binding) => value.extend(values.of(expression.bindings[binding].value)),
            Kind::Vector(parts) => value.extend(parts.iter().flat_map(|&part| values.of(part))),
            Kind::Swizzle(vector, positions) => {
                swizzle(values.of(*vector), positions, &mut value).map_err(located)?;
            }
            &Kind::Unary(operator, operand) => {
                value.extend(values.of(operand).iter().map(|&part| unary(operator, part)));
            }
            &Kind::Binary(operator, operands) => {
                let pairs = values.side_by_side(operands).map_err(located)?;
                value.extend(pairs.map(|[left, right]| binary(operator, left, right)));
            }
            &Kind::Conditional(operands) => {
                value.extend(values.side_by_side(operands).map_err(located)?.map(choose));
            }
            Kind::Call(function, arguments) => {
                let numbers: Vec<_> = arguments.iter().map(|&term| values.numbers(term)).collect();
                let result = function.lower(&numbers).map_err(located)?;
                value.extend(result.into_iter().map(Component::Number));
            }
        }
        if !(1..=MOST_COMPONENTS).contains(&value.len()) {
            return Err(located(Cause::Components(value.len())));
        }
        if builder.size() - size_before > expression.most_operations {
            return Err(located(Cause::TooManyOperations(expression.most_operations)));
        }
        values.components.append(&mut value);
        values.starts.push(values.components.len());
    }
    Ok(values.numbers(expression.result))
}

/// The components of the terms so far, one term after another.
struct Values<'b> {
    components: Vec<Component<'b>>,
    starts: Vec<usize>,
}

impl<'b> Values<'b> {
    fn of(&self, term: TermId) -> &[Component<'b>] {
        &self.components[self.starts[term.position()]..self.starts[term.position() + 1]]
    }

    fn numbers(&self, term: TermId) -> Vec<Float<'b>> {
        self.of(term).iter().map(|component| component.number()).collect()
    }

    fn side_by_side<const N: usize>(
        &self,
        terms: [TermId; N],
    ) -> Result<impl Iterator<Item = [Component<'b>; N]>, Cause> {
        let values = terms.map(|term| self.of(term));
        let size = common_size(values.map(<[_]>::len))?;
        Ok((0..size).map(move |position| values.map(|value| spread(value, position))))
    }
}

/// The size of the vectors among some values, which must agree. A number fits any.
pub(super) fn common_size(sizes: impl IntoIterator<Item = usize>) -> Result<usize, Cause> {
    sizes.into_iter().try_fold(1, |common, size| match (common, size) {
        (1, other) | (other, 1) => Ok(other),
        _ if common == size => Ok(size),
        _ => Err(Cause::Mismatch(common, size)),
    })
}

/// A vector's component. A number stands for all of them.
pub(super) fn spread<T: Copy>(value: &[T], position: usize) -> T {
    value[position.min(value.len() - 1)]
}

fn look_up<'v, T>(
    expression: &Expression,
    variable: usize,
    given: &[(&str, &'v [T])],
) -> Result<&'v [T], Cause> {
    let name = expression.variables[variable].as_str();
    if let Some((_, value)) = given.iter().find(|(given, _)| *given == name) {
        return Ok(value);
    }
    if let Some(function) = Function::named(name) {
        return Err(Cause::NotCalled(function.name().into()));
    }
    if let Some(cause) = habits::keyword(name) {
        return Err(cause);
    }
    let bound = expression.bindings.iter().map(|binding| binding.name.as_str());
    let known =
        given.iter().map(|&(name, _)| name).chain(bound).chain(CONSTANTS.map(|(name, _)| name));
    let meant = habits::constant_meant(name).or(habits::function_meant(name)).map(String::from);
    let suggestion = meant.or_else(|| closest(name, known.filter(|&known| known != name)));
    Err(Cause::UnknownVariable { name: excerpt(name), suggestion })
}

fn swizzle<T: Copy>(vector: &[T], positions: &[u8], picked: &mut Vec<T>) -> Result<(), Cause> {
    for position in positions.iter().copied().map(usize::from) {
        let found = vector.len();
        picked.push(*vector.get(position).ok_or(Cause::MissingComponent { position, found })?);
    }
    Ok(())
}

fn unary(operator: UnaryOperator, operand: Component<'_>) -> Component<'_> {
    match operator {
        UnaryOperator::Negate => Component::Number(-operand.number()),
        UnaryOperator::Not => Component::Truth(!operand.truth()),
    }
}

fn binary<'b>(operator: BinaryOperator, a: Component<'b>, b: Component<'b>) -> Component<'b> {
    use Component::{Number, Truth};
    match operator {
        BinaryOperator::Or => Truth(a.truth() | b.truth()),
        BinaryOperator::And => Truth(a.truth() & b.truth()),
        BinaryOperator::Equal => Truth(a.number().eq(b.number())),
        BinaryOperator::NotEqual => Truth(a.number().ne(b.number())),
        BinaryOperator::Less => Truth(a.number().lt(b.number())),
        BinaryOperator::LessEqual => Truth(a.number().le(b.number())),
        BinaryOperator::Greater => Truth(a.number().gt(b.number())),
        BinaryOperator::GreaterEqual => Truth(a.number().ge(b.number())),
        BinaryOperator::Add => Number(a.number() + b.number()),
        BinaryOperator::Subtract => Number(a.number() - b.number()),
        BinaryOperator::Multiply => Number(a.number() * b.number()),
        BinaryOperator::Divide => Number(a.number() / b.number()),
        BinaryOperator::Modulo => Number(a.number().modulo(b.number())),
    }
}

fn choose([condition, yes, no]: [Component<'_>; 3]) -> Component<'_> {
    Component::Number(condition.truth().select(yes.number(), no.number()))
}
