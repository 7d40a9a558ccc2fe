//! A user's expression, computed for every element of a mesh.

use bytemuck::Pod;
use werkbank_graph::{Code, Context, Failure};
use werkbank_jit::{Expression, Float};
use werkbank_mesh::glam::Vec3;

pub(crate) use crate::lanes::Lanes;
use crate::lanes::{Lane, compute};

/// The variables whose numbers have names of their own.
const SPELT_OUT: [(&str, &[&str]); 2] = [("position", &["x", "y", "z"]), ("uv", &["u", "v"])];

/// An expression that reads the variables of its operator, `index`, `count`, `time` and the
/// parameters of the document. `position` is also `x`, `y` and `z`, and `uv` is also `u` and `v`.
pub(crate) struct ElementFormula<'a> {
    code: &'a Code,
    parameter: &'static str,
    expression: Expression,
}

impl<'a> ElementFormula<'a> {
    /// Every error is reported at `parameter`.
    pub fn parse(code: &'a Code, parameter: &'static str) -> Result<Self, Failure> {
        Ok(Self { code, parameter, expression: code.parse(parameter)? })
    }

    /// Whether it reads this variable, whole or in part.
    pub fn reads(&self, name: &str) -> bool {
        [name].iter().chain(parts_of(name)).any(|name| self.expression.reads(name))
    }

    /// Whether the document has a parameter of this name.
    pub fn is_parameter(&self, name: &str) -> bool {
        self.code.variables().has(name)
    }

    /// What `make` gives if the formula reads this variable, and otherwise no values.
    pub fn if_read<T>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<T>, Failure>,
    ) -> Result<Vec<T>, Failure> {
        if self.reads(name) { make() } else { Ok(Vec::new()) }
    }

    /// Its value for each of `count` elements, which may be NaN or infinite. A `T` is `N` floats.
    ///
    /// `fit` makes those of the one to four numbers that the formula gives, or says what is wanted,
    /// as in "a position has three".
    pub fn evaluate<T: Pod + Send, const N: usize>(
        &self,
        count: usize,
        variables: &[(&str, Lanes)],
        context: &Context,
        fit: impl for<'b> FnOnce(&[Float<'b>]) -> Result<[Float<'b>; N], &'static str>,
    ) -> Result<Vec<T>, Failure> {
        let columns = Vec::from_iter(variables.iter().map(|it| it.1));
        compute(count, &columns, context, |Lane { builder, index, values }| {
            let mut named = vec![("index", vec![index.to_float()])];
            for (&(name, _), numbers) in variables.iter().zip(values) {
                named.push((name, numbers.clone()));
                named.extend(
                    parts_of(name).iter().zip(numbers).map(|(&part, &it)| (part, vec![it])),
                );
            }
            named.extend(self.code.uniforms(builder));
            // Many a document has a parameter of this name.
            if !self.is_parameter("count") {
                named.push(("count", vec![builder.uniform(count as f32)]));
            }
            let named = Vec::from_iter(named.iter().map(|(name, numbers)| (*name, &numbers[..])));
            let lowered = self.expression.lower(builder, &named);
            let numbers = lowered.map_err(|error| self.code.failure(self.parameter, &error))?;
            fit(&numbers).map_err(|wanted| {
                let given = ["one number", "two numbers", "three numbers", "four numbers"];
                let cause = format!("it gives {}: {wanted}", given[numbers.len() - 1]);
                Failure::parameter(self.parameter, cause)
            })
        })
    }
}

/// Three finite numbers for each element of some lists of one length, which a formula reads by
/// their names. It also reads `t`, the share of the elements that come before.
pub fn for_each_index(
    (code, parameter): (&Code, &'static str),
    lists: &[(&str, &[Vec3])],
    context: &Context,
) -> Result<Vec<Vec3>, Failure> {
    let (formula, count) =
        (ElementFormula::parse(code, parameter)?, lists.first().map_or(0, |it| it.1.len()));
    let shares = Vec::from_iter((0..count).map(|at| at as f32 / count as f32));
    let lists = lists.iter().map(|&(name, values)| (name, Lanes::of(values)));
    let variables = Vec::from_iter(lists.chain([("t", Lanes::of(&shares))]));
    let values: Vec<Vec3> =
        formula.evaluate(count, &variables, context, |numbers| match *numbers {
            [all] => Ok([all; 3]),
            [x, y, z] | [x, y, z, _] => Ok([x, y, z]),
            _ => Err("it needs one or three"),
        })?;
    match values.iter().position(|it| !it.is_finite()) {
        Some(at) => Err(Failure::parameter(
            parameter,
            format!("it gives {} for the index {at}", values[at]),
        )),
        None => Ok(values),
    }
}

fn parts_of(name: &str) -> &'static [&'static str] {
    SPELT_OUT.iter().find(|it| it.0 == name).map_or(&[], |it| it.1)
}
