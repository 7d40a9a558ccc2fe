//! Values that an object leaves open, and what one use of it sets them to.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use werkbank_document::{Name, Table, Value};
use werkbank_jit::Expression;

use crate::problem::suggestion;

/// What the numbers of a [`Knob`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnobKind {
    /// One whole number of 32 bits.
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
}

impl Knob {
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

    /// Takes other numbers, if they fit. Three where four are needed get a 1, as an opaque colour
    /// does. The error says what is needed.
    pub fn set(&mut self, numbers: &[f64]) -> Result<(), String> {
        let whole = |number: f64| f64::from(number as i32) == number;
        let needed = match (self.kind, self.value.len(), numbers) {
            (KnobKind::Whole, _, &[number]) if whole(number) => None,
            (KnobKind::Whole, ..) => Some("a whole number of 32 bits".into()),
            (_, count, _) if count == numbers.len() => None,
            (_, 4, [_, _, _]) => None,
            (_, 1, _) => Some("one number".into()),
            (KnobKind::Color, count, _) => Some(format!("a colour of {count} channels")),
            (_, count, _) => Some(format!("a list of {count} numbers")),
        };
        if let Some(needed) = needed {
            return Err(format!("`{}` must be {needed}", self.name));
        }
        self.value = numbers.iter().copied().chain([1.0]).take(self.value.len()).collect();
        Ok(())
    }

    /// Its value as a file holds it.
    pub fn written(&self) -> Value {
        if self.kind != KnobKind::Color {
            return written(&self.value);
        }
        let byte = |channel: &f64| format!("{:02x}", (channel * 255.0).round() as u8);
        format!("#{}", self.value.iter().map(byte).collect::<String>()).into()
    }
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
pub struct Overrides(pub BTreeMap<Name, Vec<f64>>);

impl Overrides {
    /// Turns those of `knobs` that it names. The error tells of a name or value that does not fit.
    pub fn apply(&self, knobs: &mut [&mut Knob]) -> Result<(), String> {
        let places: BTreeMap<Name, usize> =
            knobs.iter().map(|it| it.name.clone()).zip(0..).collect();
        self.0.iter().try_for_each(|(name, numbers)| match places.get(name) {
            Some(&place) => knobs[place].set(numbers),
            None => {
                let hint = suggestion(name, places.keys().map(|name| &**name));
                Err(format!("there is no input `{name}` to set{hint}"))
            }
        })
    }
}

impl From<&Overrides> for Value {
    fn from(overrides: &Overrides) -> Self {
        let entries = overrides.0.iter().map(|(name, numbers)| (name.clone(), written(numbers)));
        entries.collect::<Table>().into()
    }
}

impl Hash for Overrides {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let bits = |numbers: &[f64]| numbers.iter().map(|it| it.to_bits()).collect::<Vec<_>>();
        self.0.iter().map(|(name, numbers)| (name, bits(numbers))).collect::<Vec<_>>().hash(state);
    }
}
