//! The values that a document's parameters have, as its expressions read them.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use werkbank_document::Name;
use werkbank_jit::expression::Kind;
use werkbank_jit::{Expression, ExpressionError};

/// One to four numbers for each name. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables(Arc<BTreeMap<Name, Vec<f64>>>);

impl Variables {
    /// Each name with its numbers, as programs take them.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Vec<f32>)> {
        self.0
            .iter()
            .map(|(name, numbers)| (&**name, numbers.iter().map(|&it| it as f32).collect()))
    }

    /// The numbers of one, or none if there is no such.
    pub fn get(&self, name: &str) -> &[f64] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether there is one of this name.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Those that have one of these names.
    pub(crate) fn only<'a>(&self, names: impl Iterator<Item = &'a str>) -> Self {
        let entries = names.filter_map(|name| self.0.get_key_value(name));
        entries.map(|(name, numbers)| (name.clone(), numbers.clone())).collect()
    }

    /// The value of an expression that may read these and `time`.
    pub fn evaluate(
        &self,
        expression: &Expression,
        time: f32,
    ) -> Result<Vec<f64>, ExpressionError> {
        if let Some(numbers) = self.passed_on(expression) {
            return Ok(numbers);
        }
        let with = |variables: &Self| {
            let values: Vec<_> = variables.iter().chain([("time", vec![time])]).collect();
            let values: Vec<_> = values.iter().map(|(name, it)| (*name, &it[..])).collect();
            expression.evaluate(&values)
        };
        // The error for a misspelt name suggests from all that there are.
        let numbers = with(&self.only(expression.variables())).or_else(|_| with(self))?;
        Ok(numbers.into_iter().map(f64::from).collect())
    }

    /// The numbers of `seed` or `count.x`. Arithmetic has 24 bits, which would round a large seed.
    fn passed_on(&self, expression: &Expression) -> Option<Vec<f64>> {
        let whole = || self.0.get(expression.variables().next()?);
        match expression.terms() {
            [only] if matches!(only.kind, Kind::Variable(_)) => whole().cloned(),
            [first, last] if expression.bindings().is_empty() => match (&first.kind, &last.kind) {
                (Kind::Variable(_), Kind::Swizzle(_, picked)) => {
                    picked.iter().map(|&at| whole()?.get(usize::from(at)).copied()).collect()
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl FromIterator<(Name, Vec<f64>)> for Variables {
    fn from_iter<I: IntoIterator<Item = (Name, Vec<f64>)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}

impl Hash for Variables {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.len().hash(state);
        for (name, numbers) in self.0.iter() {
            (name, numbers.len()).hash(state);
            numbers.iter().for_each(|number| number.to_bits().hash(state));
        }
    }
}
