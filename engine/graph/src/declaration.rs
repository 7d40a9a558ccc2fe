//! What is known of an operator without running it.

use std::ops::RangeInclusive;

use crate::context::contain;
use crate::link::ANY;
use crate::{AnyObject, Argument, Context, Failure, Link, ParameterValue, PlaceHandle};

/// The kind of the built-in operator that brings in another document's object.
pub const LINK: &str = "link";

/// The group of the operators that take any type of object.
pub(crate) const STRUCTURE: &str = "Structure";

/// The behaviour of an operator. Its data comes from [`operator!`](crate::operator).
pub trait Operator: Declared {
    /// Its name for people, where the last part of its kind with a capital is not right.
    const TITLE: Option<&'static str> = None;

    /// Whether its result depends on the time and on what its parameters were before. It then
    /// reads both from its [`Course`](crate::Course).
    const FOLLOWS_TIME: bool = false;

    /// Computes the outputs from nothing but `self` and `inputs`.
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Self::Outputs, Failure>;

    /// A few words for the operator's box in the editor, such as "6 octaves".
    fn summary(&self) -> String {
        String::new()
    }
}

/// The part of an operator that [`operator!`](crate::operator) writes.
pub trait Declared: Sized + 'static {
    /// `()` for no input, the value itself for one, a tuple for several.
    type Inputs;
    /// The value itself for one output, a tuple for several.
    type Outputs;
    /// Its name in files.
    const KIND: &'static str;
    /// Its doc comment.
    const HELP: &'static str;
    /// The capital that inserts it.
    const LETTER: Option<char>;
    /// What it does not promise.
    const EXCEPTIONS: &'static [Exception];

    /// The inputs, in order.
    fn inputs() -> Vec<Port>;
    /// The outputs, in order.
    fn outputs() -> Vec<Port>;
    /// The parameters, in order.
    fn parameters() -> Vec<Parameter>;
    /// The operator with one argument for each parameter.
    fn from_arguments(arguments: &[Argument]) -> Option<Self>;
    /// The inputs with their types restored.
    fn typed_inputs(objects: &[Option<AnyObject>]) -> Option<Self::Inputs>;
    /// The outputs with their types hidden.
    fn untyped_outputs(outputs: Self::Outputs) -> Vec<AnyObject>;
}

/// What operators promise unless their declaration makes an exception of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    /// Its picture may have a seam where it repeats.
    Tiling,
    /// Its picture looks different at another size.
    SameLook,
}

/// A named input or output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// Its name in files. The keys of a link's or library's inputs are in [`Node::inputs`](crate::Node::inputs).
    pub name: &'static str,
    /// The type of object. A link's output says `any`; see [`Graph::object_type`](crate::Graph::object_type).
    pub object: &'static str,
    /// Whether an input may be left empty.
    pub optional: bool,
}

impl Port {
    /// Whether an object of this type may feed it.
    pub fn takes(&self, object: &str) -> bool {
        crate::graph::fits(object, self.object)
    }
}

/// What a parameter holds. Each has a variant of the same name in [`Argument`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    /// A number.
    Float,
    /// A whole number.
    Int,
    /// On or off.
    Bool,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// This many numbers.
    Floats(usize),
    /// This many whole numbers.
    Ints(usize),
    /// Red, green, blue and alpha.
    Color,
    /// Positions with colours.
    Gradient,
    /// Points that a smooth curve joins.
    Curve,
    /// Plain text.
    Text,
    /// A number and eight switches, which pick marked elements.
    Marking,
    /// Expression text.
    Code,
    /// An alias of the header's `[links]`, whose document makes this type of object. An operator
    /// has at most one, and it is named `to`.
    Link(&'static str),
    /// Values for the knobs of the linked object. It is named `set`.
    Overrides,
    /// An alias of the header's `[data]`.
    Data,
}

impl std::fmt::Display for ParameterType {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Floats(count) => return write!(f, "float{count}"),
            Self::Ints(count) => return write!(f, "int{count}"),
            Self::Float => "float",
            Self::Int => "int",
            Self::Bool => "bool",
            Self::Choice(_) => "choice",
            Self::Color => "color",
            Self::Gradient => "gradient",
            Self::Curve => "curve",
            Self::Text => "text",
            Self::Marking => "marking",
            Self::Code => "code",
            Self::Link(_) => "link",
            Self::Overrides => "overrides",
            Self::Data => "data",
        })
    }
}

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// An angle.
    Degrees,
    /// A length, as a fraction of the image's width.
    Width,
    /// A size in pixels.
    Pixels,
    /// A length in the world.
    Metres,
}

/// The declaration of one parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its key in files.
    pub name: &'static str,
    /// What it does.
    pub help: String,
    /// What it holds.
    pub value_type: ParameterType,
    /// Its value where a file leaves it out. This never changes.
    pub default: Argument,
    /// What each of its numbers may be. A constant outside is an error; animation is clamped.
    pub limit: Option<RangeInclusive<f64>>,
    /// The useful part of the limit, and all of it unless declared otherwise.
    pub slider: Option<RangeInclusive<f64>>,
    /// What its numbers measure.
    pub unit: Option<Unit>,
    /// The letter that it asks for; see [`Declaration::tuning_letters`].
    pub letter: Option<char>,
    /// Where it can be dragged in the view.
    pub handle: Option<PlaceHandle>,
}

impl Parameter {
    /// A parameter without limits.
    pub fn new<T: ParameterValue>(name: &'static str, help: &str, default: T) -> Self {
        Self {
            name,
            help: one_paragraph(help),
            value_type: T::TYPE,
            default: default.into_argument(),
            limit: None,
            slider: None,
            unit: None,
            letter: None,
            handle: None,
        }
    }

    /// Sets the hard limit, and the slider to all of it.
    pub fn with_limit(self, range: RangeInclusive<impl Into<f64>>) -> Self {
        let parameter = self.with_slider(range);
        Self { limit: parameter.slider.clone(), ..parameter }
    }

    /// Sets the slider's range.
    pub fn with_slider(self, range: RangeInclusive<impl Into<f64>>) -> Self {
        let (low, high) = range.into_inner();
        Self { slider: Some(low.into()..=high.into()), ..self }
    }

    /// Sets the unit.
    pub fn with_unit(self, unit: Unit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Sets the letter that changes it while it is held.
    pub fn with_letter(self, letter: char) -> Self {
        Self { letter: Some(letter), ..self }
    }

    /// Gives it a handle.
    pub fn with_handle(self, handle: PlaceHandle) -> Self {
        Self { handle: Some(handle), ..self }
    }
}

type Run = fn(&[Argument], &[Option<AnyObject>], &Context) -> Result<Vec<AnyObject>, Failure>;

/// One kind of operator: the source of its file keys, parameter window and reference page.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// Its name in files, such as `texture.blur`.
    pub kind: &'static str,
    /// Its name for people, such as `Blur`.
    pub title: String,
    /// What it does.
    pub help: String,
    /// The capital that inserts it, which no other operator for its type of object has.
    pub letter: Option<char>,
    /// The heading under which it is listed, such as `Generators`.
    pub group: &'static str,
    /// Its position in the registry's list, which has the common operators of a group first.
    pub position: usize,
    /// What it does not promise.
    pub exceptions: &'static [Exception],
    /// Its inputs. The first is the one that the editor stacks above it.
    pub inputs: Vec<Port>,
    /// Its outputs, one or more. The first is meant where none is named.
    pub outputs: Vec<Port>,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
    /// See [`Operator::FOLLOWS_TIME`].
    pub follows_time: bool,
    run: Run,
    summary: fn(&[Argument]) -> Option<String>,
}

impl Declaration {
    pub(crate) fn of<T: Operator>() -> Self {
        Self {
            kind: T::KIND,
            title: T::TITLE.map_or_else(|| title(T::KIND), Into::into),
            help: one_paragraph(T::HELP),
            letter: T::LETTER,
            group: STRUCTURE,
            position: 0,
            exceptions: T::EXCEPTIONS,
            inputs: T::inputs(),
            outputs: T::outputs(),
            parameters: T::parameters(),
            follows_time: T::FOLLOWS_TIME,
            run: |arguments, inputs, context| {
                let typed = T::from_arguments(arguments).zip(T::typed_inputs(inputs));
                let (operator, inputs) =
                    typed.ok_or(Failure::new("an input has the wrong type"))?;
                operator.evaluate(inputs, context).map(T::untyped_outputs)
            },
            summary: |arguments| Some(T::from_arguments(arguments)?.summary()),
        }
    }

    /// A link computes nothing: the evaluator puts the linked document's root in its place.
    pub(crate) fn link() -> Self {
        let to = Parameter {
            value_type: ParameterType::Link(ANY),
            default: Argument::Link(Link::default()),
            ..Parameter::new("to", "The alias of a document in `[links]`.", false)
        };
        Self {
            kind: LINK,
            title: title(LINK),
            help: "Brings in the result of another document.".into(),
            letter: None,
            group: STRUCTURE,
            position: 0,
            exceptions: &[],
            inputs: Vec::new(),
            outputs: vec![Port { name: "out", object: ANY, optional: false }],
            parameters: vec![to],
            follows_time: false,
            run: |_, _, _| Err(Failure::parameter("to", "the link leads nowhere")),
            summary: |_| None,
        }
    }

    /// Whether it is of no use without bulk data, so that an import makes it and no editor offers it.
    pub fn needs_data(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.value_type == ParameterType::Data)
    }

    /// The type of object that it takes from a linked document, unless it links to none. That of
    /// `link` itself is `any`.
    pub fn linked_object(&self) -> Option<&'static str> {
        self.parameters.iter().find_map(|parameter| match parameter.value_type {
            ParameterType::Link(object) => Some(object),
            _ => None,
        })
    }

    /// Whether it takes values for the knobs of what it links to.
    pub fn takes_overrides(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.value_type == ParameterType::Overrides)
    }

    pub(crate) fn run(
        &self,
        arguments: &[Argument],
        inputs: &[Option<AnyObject>],
        context: &Context,
    ) -> Result<Vec<AnyObject>, Failure> {
        contain(|| (self.run)(arguments, inputs, context))
    }

    pub(crate) fn summary(&self, arguments: &[Argument]) -> Option<String> {
        (self.summary)(arguments)
    }
}

fn title(kind: &str) -> String {
    let mut title = kind.rsplit('.').next().unwrap_or(kind).replace('_', " ");
    if let Some(initial) = title.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    title
}

/// Joins the lines of a doc comment.
fn one_paragraph(comment: &str) -> String {
    comment.split_whitespace().collect::<Vec<_>>().join(" ")
}
