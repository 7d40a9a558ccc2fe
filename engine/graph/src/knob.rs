//! Values that an object leaves open, and what one use of it sets them to.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use werkbank_document::{Name, Table, Value};
use werkbank_jit::{Expression, assembler};

use crate::problem::suggestion;

/// What the numbers of a [`Knob`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnobKind {
    /// Whole numbers of 32 bits.
    Whole,
    /// One to four numbers.
    Numbers,
    /// Red, green, blue and perhaps alpha.
    Color,
}

/// A named value of an object that each user of the object may set for itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    /// Its key in files.
    pub name: Name,
    /// What its numbers are.
    pub kind: KnobKind,
    /// Its one to four numbers.
    pub value: Vec<f64>,
    /// What its slider spans. Values outside can be typed.
    pub slider: Option<RangeInclusive<f64>>,
    /// What it does.
    pub help: String,
}

impl Knob {
    /// A knob without a slider's span or help.
    pub fn new(name: &str, kind: KnobKind, value: Vec<f64>) -> Self {
        Self { name: name.into(), kind, value, slider: None, help: String::new() }
    }

    /// Reads a number, a list of two to four, or a colour such as `"#ff8000"`.
    pub fn read(value: &Value) -> Option<(KnobKind, Vec<f64>)> {
        let number = |value: &Value| value.as_number().filter(|&it| (it as f32).is_finite());
        Some(match value {
            Value::Text(text) => {
                let digits = text.strip_prefix('#')?;
                let code =
                    Some(text).filter(|_| digits.chars().all(|it| it.is_ascii_hexdigit()))?;
                let channels = Expression::parse(code).ok()?.evaluate(&[]).ok()?;
                (KnobKind::Color, channels.into_iter().map(f64::from).collect())
            }
            Value::List(items) if (2..=4).contains(&items.len()) => {
                (KnobKind::Numbers, items.iter().map(number).collect::<Option<_>>()?)
            }
            _ => (KnobKind::Numbers, vec![number(value)?]),
        })
    }

    /// Reads a value as people type it, wherever they do: `7`, `0xff00`, `#ff8000`, `1:0.5:0:1`, or
    /// an expression such as `1/3` or `[1, 0.5, 0]`.
    pub fn parse(name: &str, text: &str) -> Result<Self, String> {
        let text = text.trim().trim_matches(['"', '\'']);
        let parts = if text.contains('?') { vec![text] } else { text.split(':').collect() };
        let value = parts.into_iter().map(typed_numbers).collect::<Result<Vec<_>, _>>()?.concat();
        if value.len() > 4 {
            return Err(format!("a value has 1 to 4 numbers, not {}", value.len()));
        }
        let is_color = text.starts_with('#') && value.len() > 2;
        let kind = if is_color { KnobKind::Color } else { KnobKind::Numbers };
        Ok(Self::new(name, kind, value))
    }

    /// Takes other numbers, if they fit. One stands for all, and three where four are needed get
    /// a 1, as an opaque colour does. The error says what is needed.
    pub fn set(&mut self, numbers: &[f64]) -> Result<(), String> {
        let whole = |number: f64| f64::from(number as i32) == number;
        let needed = match (self.kind, self.value.len(), numbers) {
            (KnobKind::Whole, 1, &[number]) if whole(number) => None,
            (KnobKind::Whole, 1, _) => Some("a whole number of 32 bits".into()),
            (KnobKind::Whole, ..) if !numbers.iter().copied().all(whole) => {
                Some("whole numbers of 32 bits".into())
            }
            (_, count, _) if count == numbers.len() => None,
            (_, _, [_]) | (_, 4, [_, _, _]) => None,
            (_, 1, _) => Some("one number".into()),
            (KnobKind::Color, count, _) => Some(format!("a colour of {count} channels")),
            (_, count, _) => Some(format!("a list of {count} numbers")),
        };
        if let Some(needed) = needed {
            return Err(format!("`{}` must be {needed}", self.name));
        }
        let rest = std::iter::repeat(if let &[all] = numbers { all } else { 1.0 });
        self.value = numbers.iter().copied().chain(rest).take(self.value.len()).collect();
        Ok(())
    }

    /// Its value as a file holds it. A colour is a list unless `#rrggbb` loses nothing.
    pub fn written(&self) -> Value {
        let is_exact = |&channel: &f64| channel as f32 == fraction(byte(channel));
        if self.kind != KnobKind::Color || !self.value.iter().all(is_exact) {
            return written(&self.value);
        }
        let digits = self.value.iter().map(|&channel| format!("{:02x}", byte(channel)));
        format!("#{}", digits.collect::<String>()).into()
    }

    /// A colour rounded to the nearest that is written as `#rrggbb`. Other values stay.
    #[must_use]
    pub fn with_hex_channels(mut self) -> Self {
        if self.kind == KnobKind::Color {
            self.value.iter_mut().for_each(|channel| *channel = fraction(byte(*channel)).into());
        }
        self
    }
}

fn byte(channel: f64) -> u8 {
    (channel * 255.0).round() as u8
}

fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// Literals come first, since an expression would round a large whole number.
fn typed_numbers(text: &str) -> Result<Vec<f64>, String> {
    if let Some(number) = text.trim().parse().ok().filter(|&it: &f64| (it as f32).is_finite()) {
        return Ok(vec![number]);
    }
    if let Ok(assembler::Value::Int(whole)) = assembler::Value::parse(assembler::Type::Int, text) {
        return Ok(vec![whole.into()]);
    }
    // `0,5` is more likely a fraction, of which the parser tells.
    let is_list = |it: &Vec<f64>| text.contains(", ") || text.contains(',') && it.len() > 2;
    if let Some(numbers) = loose_numbers(text).filter(is_list) {
        return Err(format!("write a list as {}", written(&numbers)));
    }
    let numbers = Expression::parse(text).and_then(|expression| expression.evaluate(&[]));
    Ok(numbers.map_err(|error| error.to_string())?.into_iter().map(f64::from).collect())
}

/// The two or more numbers of what was meant as a list, but lacks its brackets.
fn loose_numbers(text: &str) -> Option<Vec<f64>> {
    let parts = text.split([',', ':', ' ']).filter(|part| !part.is_empty());
    let number = |part: &str| part.parse().ok().filter(|&it: &f64| (it as f32).is_finite());
    parts.map(number).collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() > 1)
}

/// A list of `count` numbers as it is written, made of those in `found` if they fit.
pub(crate) fn list_like(found: &Value, count: usize) -> Value {
    let meant = found.as_text().and_then(loose_numbers).filter(|it| it.len() == count);
    written(&meant.unwrap_or_else(|| vec![found.as_number().unwrap_or(1.0); count]))
}

fn written(numbers: &[f64]) -> Value {
    let number = |&number: &f64| match number as i32 {
        whole if f64::from(whole) == number => Value::from(whole),
        _ => Value::from(number as f32),
    };
    if let [only] = numbers { number(only) } else { numbers.iter().map(number).collect() }
}

/// A parameter that sets knobs of a linked object by name: `set.NAME = VALUE`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    /// The numbers for each knob at one moment.
    pub values: BTreeMap<Name, Vec<f64>>,
    /// Those that change with time. A whole number is rounded between its keys.
    pub animated: BTreeSet<Name>,
}

impl Overrides {
    /// Turns those of `knobs` that it names. The error tells of a name or value that does not fit.
    pub fn apply(&self, knobs: &mut [&mut Knob]) -> Result<(), String> {
        self.values.iter().try_for_each(|(name, numbers)| {
            let Some(knob) = knobs.iter_mut().find(|knob| knob.name == *name) else {
                return Err(Self::refusal(name, None, knobs.iter().map(|knob| &*knob.name)));
            };
            match numbers[..] {
                [number] if knob.kind == KnobKind::Whole && self.animated.contains(name) => {
                    knob.set(&[f64::from(number.round() as i32)])
                }
                _ => knob.set(numbers),
            }
        })
    }

    /// Says that `name` cannot be set, for a `reason` or because it is unknown, and what can be.
    pub fn refusal<'a>(
        name: &str,
        reason: Option<&str>,
        settable: impl Iterator<Item = &'a str> + Clone,
    ) -> String {
        let cause = match reason {
            Some(reason) => format!("`{name}` cannot be set: {reason}"),
            None => {
                format!("there is no input `{name}` to set{}", suggestion(name, settable.clone()))
            }
        };
        let names: Vec<_> = settable.map(|name| format!("`{name}`")).collect();
        if names.is_empty() { cause } else { format!("{cause} (inputs: {})", names.join(", ")) }
    }
}

impl From<&Overrides> for Value {
    fn from(overrides: &Overrides) -> Self {
        let entries =
            overrides.values.iter().map(|(name, numbers)| (name.clone(), written(numbers)));
        entries.collect::<Table>().into()
    }
}

impl Hash for Overrides {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |numbers: &[f64]| numbers.iter().map(|it| it.to_bits()).collect::<Vec<_>>();
        let values = self.values.iter().map(|(name, numbers)| (name, bits(numbers)));
        (values.collect::<Vec<_>>(), &self.animated).hash(state);
    }
}
