//! A program made ready to run, on one of the back ends.

use std::fmt;
use std::sync::LazyLock;

use crate::grid::Grid;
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

impl Convention {
    /// That of the system this is built for.
    pub const NATIVE: Convention =
        if cfg!(windows) { Convention::Windows } else { Convention::SystemV };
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

const UNFIT: &str = "the arguments do not fit the program";

/// The slices of one run.
pub(crate) struct Run<'a, 'output> {
    /// The length of every input and output.
    pub length: usize,
    pub inputs: &'a [&'a [f32]],
    pub buffers: &'a [&'a [f32]],
    pub outputs: &'a mut [&'output mut [f32]],
}

impl Run<'_, '_> {
    fn check(&self, signature: Signature) {
        let Run { length, inputs, buffers, outputs } = self;
        let given = (inputs.len(), buffers.len(), outputs.len());
        assert_eq!(given, (signature.inputs, signature.buffers, signature.outputs), "{UNFIT}");
        assert!(
            inputs.iter().all(|input| input.len() == *length)
                && outputs.iter().all(|output| output.len() == *length),
            "inputs and outputs differ in length"
        );
    }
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
            Backend::Native => Some(Convention::NATIVE),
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

/// A program without rows or columns, ready to run.
pub(crate) struct Loop {
    pub signature: Signature,
    setup: Setup,
    body: Body,
}

impl Loop {
    pub fn new(simplified: &[Node], signature: Signature, backend: Backend) -> Loop {
        let Plan { setup, body } = passes::plan(simplified);
        // Nothing is not worth a page.
        let backend = if body.is_empty() { Backend::Interpreter } else { backend };
        Loop { signature, setup, body: Body::new(&body, signature, backend) }
    }

    pub fn pool(&self, uniforms: &[u32], buffers: &[&[f32]]) -> Vec<u32> {
        self.setup.pool(uniforms, buffers)
    }

    /// Machine code trusts the slices to fit, so that is checked on every way to it.
    pub fn run(&self, pool: &[u32], run: Run<'_, '_>) {
        run.check(self.signature);
        match &self.body {
            Body::Interpreted(interpreter) => interpreter.run(pool, run),
            #[cfg(target_arch = "x86_64")]
            Body::Compiled(code) => code.run(pool, run),
        }
    }
}

enum Work {
    Flat(Loop),
    Grid(Box<Grid>),
}

/// A compiled program. Any number of threads may run it at once.
pub struct Kernel {
    signature: Signature,
    work: Work,
}

impl Kernel {
    /// Optimises and compiles. [`Kernel::cached`] does so only once for equal programs.
    pub fn new(program: &Program, backend: Backend) -> Kernel {
        let (nodes, signature) = (passes::simplify(&program.nodes), program.signature);
        let work = match passes::rows::split(&nodes, signature) {
            Some(split) => Work::Grid(Box::new(Grid::new(split, signature, backend))),
            None => Work::Flat(Loop::new(&nodes, signature, backend)),
        };
        Kernel { signature, work }
    }

    /// Whether the interpreter runs this kernel, rather than machine code.
    pub fn is_interpreted(&self) -> bool {
        let main = match &self.work {
            Work::Flat(flat) => flat,
            Work::Grid(grid) => &grid.rest,
        };
        matches!(main.body, Body::Interpreted(_))
    }

    /// Computes every element of the outputs, as one row. Slices come in the order of their
    /// declaration.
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
        let width = outputs.first().map_or(0, |output| output.len());
        self.run_rows(width, uniforms, inputs, buffers, outputs);
    }

    /// [`Kernel::run`] for slices that hold row after row of `width` elements.
    ///
    /// # Panics
    ///
    /// Also if the last row is not whole.
    pub fn run_rows(
        &self,
        width: usize,
        uniforms: &Uniforms,
        inputs: &[&[f32]],
        buffers: &[&[f32]],
        outputs: &mut [&mut [f32]],
    ) {
        let Some(length) = outputs.first().map(|output| output.len()) else {
            return assert_eq!(self.signature.outputs, 0, "{UNFIT}");
        };
        let run = Run { length, inputs, buffers, outputs };
        run.check(self.signature);
        assert_eq!(uniforms.words.len(), self.signature.uniforms, "{UNFIT}");
        assert!(length.is_multiple_of(width), "the last row is not whole");
        match &self.work {
            _ if length == 0 => {}
            Work::Flat(flat) => flat.run(&flat.pool(&uniforms.words, buffers), run),
            Work::Grid(grid) => grid.run(width, &uniforms.words, run),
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
