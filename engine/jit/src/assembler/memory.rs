//! Addresses, and loading and storing through them.
//!
//! A buffer is read by a gather. The elements of a private array are values like any other, so an
//! access selects among them. Neither can reach anything else.

use super::lanes::to_channel;
use super::line::Piece;
use super::variables::{Shape, Variable, Variables};
use super::workspace::{Content, Origin, Word};
use super::{ADDRESS_LIMIT, AssemblyError, Cause, Type};
use crate::{Int, Mask};

/// The variables whose address was taken. An [`Origin`] counts them.
#[derive(Default)]
pub(super) struct Memory<'t> {
    targets: Vec<Variable<'t>>,
}

/// One variable that an address may be in.
struct Access<'t, 'b> {
    variable: Variable<'t>,
    /// Negative in the elements whose address is in another variable.
    index: Int<'b>,
}

impl<'t> Memory<'t> {
    pub fn address<'b>(
        &mut self,
        variables: &Variables<'t, 'b>,
        name: Piece<'t>,
    ) -> Result<Word<'b>, AssemblyError> {
        let variable = variables.find(name, Type::Float)?;
        let known = self.targets.iter().position(|target| target.name.text == name.text);
        let number = known.unwrap_or(self.targets.len());
        if number == ADDRESS_LIMIT {
            return Err(name.fault(Cause::TooManyAddresses));
        }
        self.targets.extend(known.is_none().then_some(variable));
        let target = variables.builder.int(number as i32);
        let origin = Origin { target, candidates: 1 << number, certain: true };
        Ok(Word { bits: variables.builder.int(0), origin: Some(origin) })
    }

    pub fn load<'b>(
        &self,
        variables: &Variables<'t, 'b>,
        address: Piece<'t>,
        kind: Type,
    ) -> Result<Vec<Int<'b>>, AssemblyError> {
        let mut loaded = vec![variables.builder.int(0); kind.components()];
        for Access { variable, index } in self.accesses(variables, address, kind)? {
            let inside = index.ge(0) & index.lt(count(variables, variable));
            for (component, word) in loaded.iter_mut().enumerate() {
                let element =
                    |at| variables.word(variable, at * kind.components() + component, address);
                let found = match (length(variable), index.constant()) {
                    (None, _) => {
                        let found = variables.planes[variable.first + component].get(index);
                        if kind == Type::Color { to_channel(found) } else { found.raw_bits() }
                    }
                    (Some(length), Some(at)) => element((at as usize).min(length - 1))?.bits,
                    (Some(length), None) => {
                        let elements = (0..length).map(|at| element(at).map(|word| word.bits));
                        pick(index, elements.collect::<Result<_, _>>()?)
                    }
                };
                *word = *word | (found & inside.bits());
            }
        }
        Ok(loaded)
    }

    pub fn store<'b>(
        &self,
        variables: &mut Variables<'t, 'b>,
        address: Piece<'t>,
        kind: Type,
        value: Piece<'t>,
    ) -> Result<(), AssemblyError> {
        let accesses = self.accesses(variables, address, kind)?;
        let value: Vec<_> = variables.read(value, kind)?.words().collect();
        for Access { variable, index } in accesses {
            let read_only = || address.fault(Cause::ReadOnly(variable.name.quote()));
            let length = length(variable).ok_or_else(read_only)?;
            let first_word = |at: usize| variable.first + at * kind.components();
            match index.constant().map(|at| at as usize) {
                Some(at) if at < length => variables.write(first_word(at), value.iter().copied()),
                Some(_) => {}
                None => {
                    for at in 0..length {
                        replace_where(variables, index.eq(at as i32), first_word(at), &value);
                    }
                }
            }
        }
        Ok(())
    }

    fn accesses<'b>(
        &self,
        variables: &Variables<'t, 'b>,
        address: Piece<'t>,
        kind: Type,
    ) -> Result<Vec<Access<'t, 'b>>, AssemblyError> {
        let Word { bits, origin } = variables.words(address, Type::Int)?[0];
        let origin = origin.ok_or_else(|| address.fault(Cause::NoAddress(address.quote())))?;
        let index = bits >> kind.bytes().ilog2() as i32;
        let candidates = (0..).zip(&self.targets).filter(|(n, _)| origin.candidates >> n & 1 == 1);
        let access = |(number, &variable): (i32, &Variable<'t>)| {
            if variable.kind != kind {
                let (name, found) = (variable.name.quote(), variable.kind);
                return Err(address.fault(Cause::WrongElement { name, found }));
            }
            Ok(Access { variable, index: index | origin.target.ne(number).bits() })
        };
        candidates.map(access).collect()
    }
}

pub(super) fn count<'b>(variables: &Variables<'_, 'b>, variable: Variable<'_>) -> Int<'b> {
    match length(variable) {
        Some(length) => variables.builder.int(length as i32),
        None => variables.planes[variable.first].count(),
    }
}

/// The number of elements, unless the host decides it.
fn length(variable: Variable<'_>) -> Option<usize> {
    match variable.shape {
        Shape::Single => Some(1),
        Shape::Array(length) => Some(length),
        Shape::Buffer => None,
    }
}

/// Halves the elements by each bit of the index in turn, until one is left.
fn pick<'b>(index: Int<'b>, mut elements: Vec<Int<'b>>) -> Int<'b> {
    let mut bit = 1;
    while elements.len() > 1 {
        let even = (index & bit).eq(0);
        let choose = |pair: &[Int<'b>]| even.select_int(pair[0], pair[pair.len() - 1]);
        elements = elements.chunks(2).map(choose).collect();
        bit *= 2;
    }
    elements[0]
}

fn replace_where<'b>(
    variables: &mut Variables<'_, 'b>,
    mask: Mask<'b>,
    first: usize,
    words: &[Int<'b>],
) {
    for (place, &word) in (first..).zip(words) {
        let before = variables.workspace.get(place);
        variables.workspace.set(place, Content::select(mask, Content::Set(word.into()), before));
    }
}
