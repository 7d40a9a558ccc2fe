//! A program made ready to run, on one of the back ends.

use std::fmt;
use std::sync::LazyLock;

use crate::interpreter::Interpreter;
use crate::passes::{self, Plan, Setup};
use crate::program::{Node, Program, Signature};
use crate::uniforms::Uniforms;
#[cfg(target_arch = "x86_64")]
use crate::x86::MachineCode;

/// How machine code takes its arguments, and which registers it must preserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// That of Linux and macOS.
    SystemV,
    /// That of Windows.
    Windows,
}

/// What runs a kernel. All give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// Machine code on x86-64 with AVX2, where the system allows it; otherwise the interpreter.
    Native,
    /// The same with a given convention. Either works on any system, so both can be tested.
    Calling(Convention),
    /// The block interpreter.
    Interpreter,
}

impl Backend {
    /// [`Backend::Native`], unless the process was started with `WERKBANK_JIT=off`.
    pub fn preferred() -> Backend {
        static OFF: LazyLock<bool> = LazyLock::new(|| {
            std::env::var_os("WERKBANK_JIT").is_some_and(|value| value.eq_ignore_ascii_case("off"))
        });
        if *OFF { Backend::Interpreter } else { Backend::Native }
    }
}

/// The arguments of one run, checked against the signature.
pub(crate) struct Run<'a, 'output> {
    /// The length of every input and output.
    pub length: usize,
    pub pool: &'a [u32],
    pub inputs: &'a [&'a [f32]],
    pub buffers: &'a [&'a [f32]],
    pub outputs: &'a mut [&'output mut [f32]],
}

enum Body {
    Interpreted(Interpreter),
    #[cfg(target_arch = "x86_64")]
    Compiled(MachineCode),
}

impl Body {
    #[cfg(target_arch = "x86_64")]
    fn new(nodes: &[Node], signature: Signature, backend: Backend) -> Body {
        let convention = match backend {
            Backend::Native if cfg!(windows) => Some(Convention::Windows),
            Backend::Native => Some(Convention::SystemV),
            Backend::Calling(convention) => Some(convention),
            Backend::Interpreter => None,
        };
        convention
            .and_then(|convention| MachineCode::new(nodes, signature, convention))
            .map_or_else(|| Body::Interpreted(Interpreter::new(nodes)), Body::Compiled)
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn new(nodes: &[Node], _: Signature, _: Backend) -> Body {
        Body::Interpreted(Interpreter::new(nodes))
    }
}

/// A compiled program. Any number of threads may run it at once.
pub struct Kernel {
    signature: Signature,
    setup: Setup,
    body: Body,
}

impl Kernel {
    /// Optimises and compiles. [`Kernel::cached`] does so only once for equal programs.
    pub fn new(program: &Program, backend: Backend) -> Kernel {
        let Plan { setup, body } = passes::optimise(program);
        let signature = program.signature;
        Kernel { signature, setup, body: Body::new(&body, signature, backend) }
    }

    /// Whether the interpreter runs this kernel, rather than machine code.
    pub fn is_interpreted(&self) -> bool {
        matches!(self.body, Body::Interpreted(_))
    }

    /// Computes every element of the outputs. Slices come in the order of their declaration.
    ///
    /// A run has a small fixed cost, so give it a thousand elements or more where you can.
    ///
    /// # Panics
    ///
    /// If the number of uniforms or slices is not the program's, or if the inputs and outputs are
    /// not all of one length.
    pub fn run(
        &self,
        uniforms: &Uniforms,
        inputs: &[&[f32]],
        buffers: &[&[f32]],
        outputs: &mut [&mut [f32]],
    ) {
        let given = Signature {
            uniforms: uniforms.words.len(),
            inputs: inputs.len(),
            buffers: buffers.len(),
            outputs: outputs.len(),
        };
        assert_eq!(given, self.signature, "the arguments do not fit the program");
        let Some(length) = outputs.first().map(|output| output.len()) else { return };
        assert!(
            inputs.iter().all(|input| input.len() == length)
                && outputs.iter().all(|output| output.len() == length),
            "inputs and outputs differ in length"
        );

        let pool = &self.setup.pool(&uniforms.words, buffers);
        let run = Run { length, pool, inputs, buffers, outputs };
        match &self.body {
            Body::Interpreted(interpreter) => interpreter.run(run),
            #[cfg(target_arch = "x86_64")]
            Body::Compiled(code) => code.run(run),
        }
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Kernel")
            .field("signature", &self.signature)
            .field("interpreted", &self.is_interpreted())
            .finish_non_exhaustive()
    }
}
