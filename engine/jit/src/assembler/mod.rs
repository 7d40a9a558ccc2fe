//! The text form of programs. `docs/assembler.md` is its manual.
//!
//! Reading a text checks it and writes its [`Program`] in one sweep. Variables become values,
//! branches become selections, and private arrays become values too, so that nothing later in the
//! compiler knows of any of them.

mod arithmetic;
mod error;
mod lanes;
mod line;
mod memory;
mod mnemonic;
mod translate;
mod value;
mod variables;
mod workspace;

pub use error::{AssemblyError, Cause};
pub use lanes::Lanes;
pub use line::lexemes;
pub use mnemonic::{Entry, reference};
pub use value::{Type, Value};

use crate::{Buffer, Builder, Kernel, Listing, Program, Uniforms};

/// The most elements of a private array. Each access by a computed address visits them all.
pub const ARRAY_LIMIT: usize = 256;
/// The most variables of which a program can take the address.
pub const ADDRESS_LIMIT: usize = u64::BITS as usize;
/// The most words in all variables together.
pub const WORKSPACE_LIMIT: usize = 1_000_000;
/// The most primitive operations that the instructions may expand to.
pub const OPERATION_LIMIT: usize = 8_000_000;

/// An input, output or buffer of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// The name of its variable.
    pub name: String,
    /// The type of its value, or of a buffer's elements.
    pub kind: Type,
}

/// A program that has been read and checked.
///
/// ```
/// use werkbank_jit::assembler::{Assembly, Value};
///
/// let assembly = Assembly::parse(".def.i x\nin.i x\nmul.i x,x,7 ; a week\nout.i x")?;
/// assert_eq!(assembly.run(&[Value::Int(6)], &[]), [Value::Int(42)]);
/// # Ok::<(), werkbank_jit::assembler::AssemblyError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Assembly {
    program: Program,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
    buffers: Vec<Port>,
}

impl Assembly {
    /// Reads the text, and reports its first fault.
    pub fn parse(text: &str) -> Result<Assembly, AssemblyError> {
        translate::translate(text)
    }

    /// The variables that `in` names, in the order of their first `in`.
    pub fn inputs(&self) -> &[Port] {
        &self.inputs
    }

    /// The variables that `out` names, in the order of their first `out`.
    pub fn outputs(&self) -> &[Port] {
        &self.outputs
    }

    /// The read-only buffers, in the order of their declaration.
    pub fn buffers(&self) -> &[Port] {
        &self.buffers
    }

    /// The program by itself. Each component of an input or output is a slice of its
    /// [words](Value::words), and each component of a buffer is as for [`Assembly::lower`].
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Writes the program into a larger one, and returns its outputs.
    ///
    /// A buffer has a plane for each component. Colours are fractions there, and integers stand
    /// by their bits.
    ///
    /// # Panics
    ///
    /// If the inputs and buffers do not fit the ports.
    pub fn lower<'b>(
        &self,
        builder: &'b Builder,
        inputs: &[Lanes<'b>],
        buffers: &[Vec<Buffer<'b>>],
    ) -> Vec<Lanes<'b>> {
        assert!(inputs.iter().map(Lanes::kind).eq(kinds(&self.inputs)), "the inputs do not fit");
        let inputs: Vec<_> = inputs.iter().flat_map(Lanes::words).collect();
        let mut words = builder.inline(&self.program, &inputs, &buffers.concat()).into_iter();
        kinds(&self.outputs).map(|kind| Lanes::from_words(kind, &mut words)).collect()
    }

    /// Computes the outputs for one element.
    ///
    /// # Panics
    ///
    /// If the inputs and buffers do not fit the ports.
    pub fn run(&self, inputs: &[Value], buffers: &[&[Value]]) -> Vec<Value> {
        assert!(inputs.iter().map(Value::kind).eq(kinds(&self.inputs)), "the inputs do not fit");
        let inputs: Vec<f32> = inputs.iter().flat_map(Value::words).map(f32::from_bits).collect();
        let mut planes = Vec::new();
        for (buffer, kind) in buffers.iter().zip(kinds(&self.buffers)) {
            assert!(buffer.iter().all(|value| value.kind() == kind), "a buffer does not fit");
            planes.extend((0..kind.components()).map(|component| {
                buffer.iter().map(|value| value.in_buffer(component)).collect::<Vec<f32>>()
            }));
        }
        let mut results = vec![0.0; self.program.signature.outputs];
        Kernel::cached(&self.program).run(
            &Uniforms::default(),
            &inputs.chunks(1).collect::<Vec<_>>(),
            &planes.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            &mut results.chunks_mut(1).collect::<Vec<_>>(),
        );
        let mut words = results.into_iter().map(f32::to_bits);
        kinds(&self.outputs).map(|kind| Value::from_words(kind, &mut words)).collect()
    }

    /// [`Program::listings`] with the names of the inputs and outputs.
    pub fn listings(&self) -> Vec<Listing> {
        let names = |ports: &[Port]| ports.iter().flat_map(Port::component_names).collect();
        let (inputs, outputs): (Vec<_>, Vec<_>) = (names(&self.inputs), names(&self.outputs));
        self.program.listings(&inputs, &outputs)
    }
}

impl Port {
    fn component_names(&self) -> impl Iterator<Item = String> {
        (0..self.kind.components()).map(|component| self.kind.name_of(&self.name, component))
    }
}

fn kinds(ports: &[Port]) -> impl Iterator<Item = Type> {
    ports.iter().map(|port| port.kind)
}
