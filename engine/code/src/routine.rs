//! A program of either form that has been read. All that differs between the forms is here.

use werkbank_jit::assembler::{Assembly, Lanes, Type, Value};
use werkbank_jit::expression::format_value;
use werkbank_jit::{Buffer, Builder, Expression, Float, Listing};

use crate::import::starts_as_assembler;
use crate::{Body, Flaw, Form, Input, variables};

/// What an operator gives to one input.
pub enum Feed<'b> {
    /// The input's own value, as a uniform, so that changing it compiles nothing.
    Value,
    /// As many of these as the input has numbers, converted to its type.
    Floats([Float<'b>; 4]),
    /// For a buffer, a plane for each number. Colours are fractions, and integers their bits.
    Planes(Vec<Buffer<'b>>),
}

/// One result of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The variable that `out` names, or `result` for an expression.
    pub name: String,
    /// The value as its language writes it.
    pub text: String,
    /// The value as a colour, if it has three or four numbers.
    pub color: Option<[f32; 4]>,
}

#[derive(Debug)]
pub(crate) enum Routine {
    Assembly(Assembly),
    Expression(Expression),
}

impl Routine {
    pub fn parse(form: Form, text: &str) -> Result<Self, Flaw> {
        match form {
            Form::Assembler => (Assembly::parse(text).map(Self::Assembly))
                .map_err(|error| Flaw::in_text(error.span.clone(), error)),
            Form::Expression => Expression::parse(text).map(Self::Expression).map_err(|error| {
                let cause = match starts_as_assembler(text) {
                    Some(true) => "this looks like assembler, but its form is expression".into(),
                    _ => error.to_string(),
                };
                Flaw::in_text(error.span, cause)
            }),
        }
    }

    /// About how much memory it takes. One line of assembler may be thousands of operations.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Assembly(assembly) => assembly.program().bytes(),
            // Calls, vectors and bindings keep lists and names of their own.
            Self::Expression(expression) => 2 * size_of_val(expression.terms()),
        }
    }

    /// A name that would silently be a new input, but is more likely a slip.
    pub fn misspelling(&self, body: &Body) -> Option<Flaw> {
        let Self::Expression(expression) = self else { return None };
        variables::misspelling(expression, &body.values)
    }

    /// The inputs and then the buffers, all 0. `channels` is that of a picture in an expression.
    pub fn inputs(&self, body: &Body, channels: usize) -> Vec<Input> {
        match self {
            Self::Assembly(assembly) => {
                let inputs = assembly.inputs().iter().map(|port| Input::declared(port, false));
                inputs
                    .chain(assembly.buffers().iter().map(|port| Input::declared(port, true)))
                    .collect()
            }
            Self::Expression(expression) => {
                variables::inputs((expression, &body.text), &body.values, channels)
            }
        }
    }

    /// How many numbers the first result has with these inputs; 0 if there is none.
    pub fn measure(&self, inputs: &[Input]) -> Result<usize, Flaw> {
        match self {
            Self::Assembly(assembly) => {
                Ok(assembly.outputs().first().map_or(0, |port| port.kind.components()))
            }
            Self::Expression(_) => Ok(self.lower(&Builder::new(), inputs, |_| Feed::Value)?.len()),
        }
    }

    pub fn gives_an_integer(&self) -> bool {
        let Self::Assembly(assembly) = self else { return false };
        assembly.outputs().first().is_some_and(|port| port.kind == Type::Int)
    }

    /// Writes the program into a larger one, and returns its first result.
    pub fn lower<'b>(
        &self,
        builder: &'b Builder,
        inputs: &[Input],
        mut feed: impl FnMut(&Input) -> Feed<'b>,
    ) -> Result<Vec<Float<'b>>, Flaw> {
        match self {
            Self::Assembly(assembly) => {
                let (mut lanes, mut buffers) = (Vec::new(), Vec::new());
                for (input, kind) in with_types(inputs) {
                    match feed(input) {
                        Feed::Value => lanes.push(Lanes::uniform(builder, input.typed(kind))),
                        Feed::Floats(floats) => lanes.push(Lanes::from_floats(kind, floats)),
                        Feed::Planes(planes) => buffers.push(planes),
                    }
                }
                let results = assembly.lower(builder, &lanes, &buffers);
                Ok(results.first().map(Lanes::to_floats).unwrap_or_default())
            }
            Self::Expression(expression) => {
                let numbers = |input: &Input| match feed(input) {
                    Feed::Floats(floats) => floats[..input.knob.value.len()].to_vec(),
                    _ => input.floats().into_iter().map(|it| builder.uniform(it)).collect(),
                };
                let numbers: Vec<_> = inputs.iter().map(numbers).collect();
                (expression.lower(builder, &by_name(inputs, &numbers)))
                    .map_err(|error| Flaw::in_text(error.span.clone(), error))
            }
        }
    }

    /// Runs it once, with inputs that [`Self::measure`] has accepted.
    pub fn run(&self, inputs: &[Input]) -> Vec<Outcome> {
        match self {
            Self::Assembly(assembly) => {
                let values: Vec<_> = with_types(inputs).map(|(it, kind)| it.typed(kind)).collect();
                let (values, elements) = values.split_at(assembly.inputs().len());
                let results = assembly.run(values, &Vec::from_iter(elements.chunks(1)));
                let outcome = |(name, value): (&String, Value)| Outcome {
                    name: name.clone(),
                    text: value.to_string(),
                    color: (value.kind().components() == 4)
                        .then(|| std::array::from_fn(|at| value.in_buffer(at))),
                };
                assembly.outputs().iter().map(|port| &port.name).zip(results).map(outcome).collect()
            }
            Self::Expression(expression) => {
                let numbers: Vec<_> = inputs.iter().map(Input::floats).collect();
                let outcome = |result: Vec<f32>| Outcome {
                    name: "result".into(),
                    text: format_value(&result),
                    color: (result.len() > 2)
                        .then(|| std::array::from_fn(|at| result.get(at).copied().unwrap_or(1.0))),
                };
                expression.evaluate(&by_name(inputs, &numbers)).map(outcome).into_iter().collect()
            }
        }
    }

    /// The program after each pass, with every input differing from element to element.
    pub fn listings(&self, inputs: &[Input]) -> Vec<Listing> {
        if let Self::Assembly(assembly) = self {
            return assembly.listings();
        }
        let (builder, mut names) = (Builder::new(), Vec::new());
        let result = self.lower(&builder, inputs, |Input { knob, .. }| {
            let slices: Vec<_> = knob.value.iter().map(|_| builder.input()).collect();
            names.extend(component_names(&knob.name, slices.len()));
            Feed::Floats(std::array::from_fn(|at| slices[at % slices.len()]))
        });
        let result = result.unwrap_or_default();
        builder.finish(&result).listings(&names, &component_names("result", result.len()))
    }
}

fn with_types(inputs: &[Input]) -> impl Iterator<Item = (&Input, Type)> {
    inputs.iter().filter_map(|input| Some((input, input.declared?)))
}

fn by_name<'a, T>(inputs: &'a [Input], numbers: &'a [Vec<T>]) -> Vec<(&'a str, &'a [T])> {
    inputs.iter().zip(numbers).map(|(input, numbers)| (&*input.knob.name, &numbers[..])).collect()
}

fn component_names(name: &str, count: usize) -> Vec<String> {
    match count {
        1 => vec![name.into()],
        _ => "xyzw".chars().take(count).map(|axis| format!("{name}.{axis}")).collect(),
    }
}
