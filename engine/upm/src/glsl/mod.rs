//! Turns one shader of WebGL 1 into functions and globals of WGSL.

mod blame;
mod condition;
mod functions;
mod mending;
mod nesting;
mod preprocess;
mod rewrite;
mod tokens;

use std::collections::BTreeMap;
use std::error::Error;

use naga::back::wgsl::WriterFlags;
use naga::compact::KeepUnused;
use naga::front::glsl::{ErrorKind, Frontend};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{ArraySize, Module, ScalarKind, ShaderStage, Span, TypeInner};
use werkbank_mesh::Weighed;
use werkbank_scene::SLOTS;

use self::rewrite::Rewritten;
use self::tokens::Token;
use crate::fault::{Fault, text_of};

/// The most bytes of a shader's file, and of one of its variables.
const TEXT_LIMIT: usize = 1 << 20;
const VARIABLE_LIMIT: u32 = 16 << 10;

/// The line of a fault that naga gives no place.
const UNPLACED: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}

impl Stage {
    pub const BOTH: [Self; 2] = [Self::Vertex, Self::Fragment];

    /// What all of its names begin with.
    pub fn prefix(self) -> &'static str {
        ["vs_", "fs_"][self as usize]
    }
}

/// What a shader asks for. Names come with their lines.
#[derive(Debug, Default)]
pub struct Declared {
    pub varyings: Vec<(String, usize)>,
    /// The uniforms and attributes that UPM has no values for. They are 0.
    pub unset: Vec<(String, usize)>,
    /// Whether it reads each texture.
    pub reads: [bool; SLOTS],
}

#[derive(Debug)]
pub struct Global {
    /// In the WGSL.
    pub name: String,
    /// What follows that name for each of its floats, such as `[1][2]`.
    pub floats: Vec<String>,
}

#[derive(Debug)]
pub struct Shader {
    /// It has `fn gl_Run`, and lacks `fn gl_Read`, both with the prefix of its stage.
    pub wgsl: String,
    /// Those that it uses, by their names in GLSL.
    pub globals: BTreeMap<String, Global>,
    pub declared: Declared,
}

impl Weighed for Shader {
    fn bytes(&self) -> usize {
        2 * self.wgsl.len()
    }
}

impl Shader {
    pub fn compile(file: &[u8], stage: Stage) -> Result<Self, Fault> {
        if file.len() > TEXT_LIMIT {
            return Err(Fault::at(1, "the shader is past the limit of 1 MiB"));
        }
        let text = text_of(file);
        let tokens = preprocess::run(&text)?;
        nesting::check(&tokens)?;
        let tokens = rewrite::without_precision(&tokens);
        Self::translate(&tokens, stage).map_err(|fault| {
            if fault.line != UNPLACED {
                return fault;
            }
            // Handles are numbered, and a shorter text has other numbers.
            let words = |it: &Fault| it.cause.replace(|it: char| it.is_ascii_digit(), "");
            let fails_alike = |shorter: &[Token]| {
                Self::translate(shorter, stage).is_err_and(|it| words(&it) == words(&fault))
            };
            Fault::at(blame::line_to_blame(&tokens, fails_alike), fault.cause.clone())
        })
    }

    fn translate(tokens: &[Token], stage: Stage) -> Result<Self, Fault> {
        let rewritten = rewrite::rewrite(tokens, stage)?;
        let translation = Translation { rewritten: &rewritten, stage };
        // naga asserts some things that a wrong shader does not hold to.
        let outcome = std::panic::catch_unwind(|| translation.run());
        let (wgsl, globals) =
            outcome.map_err(|_| Fault::at(UNPLACED, "the shader cannot be compiled"))??;
        Ok(Self { wgsl, globals, declared: rewritten.declared })
    }
}

struct Translation<'a> {
    rewritten: &'a Rewritten,
    stage: Stage,
}

impl Translation<'_> {
    fn run(&self) -> Result<(String, BTreeMap<String, Global>), Fault> {
        let (mut module, prefix) = (self.parse()?, self.stage.prefix());
        self.validate(&module)?;
        naga::compact::compact(&mut module, KeepUnused::No);
        let is_large = |it: &naga::Type| it.inner.size(module.to_ctx()) > VARIABLE_LIMIT;
        if let Some((large, _)) = module.types.iter().find(|it| is_large(it.1)) {
            return Err(self.fault([module.types.get_span(large)], "a variable is past 16 KiB"));
        }
        // The entry point calls a function of its own name, which the other stage has too.
        let mains = module.functions.iter_mut().filter(|it| it.1.name.as_deref() == Some("main"));
        mains.for_each(|(_, it)| it.name = Some(format!("{prefix}gl_Main")));
        for mut entry in std::mem::take(&mut module.entry_points) {
            entry.function.name = Some(format!("{prefix}gl_Run"));
            module.functions.append(entry.function, Span::UNDEFINED);
        }
        let mut globals = BTreeMap::new();
        for (handle, global) in module.global_variables.iter_mut() {
            // The writer would change a name that a local has too, or that ends in a digit.
            let name = format!("{prefix}gl_{}th", handle.index());
            let before = global.name.replace(name.clone()).unwrap_or_default();
            let floats = floats(&module.types, global.ty);
            globals
                .extend(before.strip_prefix(prefix).map(|it| (it.into(), Global { name, floats })));
        }
        let unplaced = |error: &dyn Error| self.fault([], &innermost(error));
        let wgsl =
            naga::back::wgsl::write_string(&module, &self.validate(&module)?, WriterFlags::empty());
        let wgsl = wgsl.map_err(|it| unplaced(&it))?;
        // WGSL refuses some constants that GLSL lets pass.
        let again = naga::front::wgsl::parse_str(&wgsl).map_err(|it| unplaced(&it))?;
        validator().validate(&again).map_err(|it| unplaced(&it))?;
        let [stand_in, aside] = ["gl_Read", "gl_Unread"].map(|it| format!("fn {prefix}{it}("));
        Ok((wgsl.replace(&stand_in, &aside), globals))
    }

    fn parse(&self) -> Result<Module, Fault> {
        let stage = [ShaderStage::Vertex, ShaderStage::Fragment][self.stage as usize];
        let text = &self.rewritten.text;
        Frontend::default().parse(&stage.into(), text).map_err(|errors| {
            let Some(error) = errors.errors.first() else { return self.fault([], "it is wrong") };
            let found = error.meta.to_range().and_then(|it| text.get(it)).unwrap_or_default();
            let cause = match &error.kind {
                ErrorKind::InvalidToken(..) => format!("`{found:.40}` is not expected here"),
                ErrorKind::UnknownVariable(name) => format!("`{name}` is not declared"),
                ErrorKind::PreprocessorError(_) => format!("`{found:.40}` is no number"),
                other => other.to_string(),
            };
            self.fault([error.meta], &cause)
        })
    }

    fn validate(&self, module: &Module) -> Result<ModuleInfo, Fault> {
        validator().validate(module).map_err(|error| {
            let mut spans = Vec::from_iter(error.spans().map(|it| it.0));
            spans.reverse();
            self.fault(spans, &innermost(&error))
        })
    }

    /// At the first of `spans` that the user wrote.
    fn fault(&self, spans: impl IntoIterator<Item = Span>, cause: &str) -> Fault {
        let Rewritten { text, lines, .. } = self.rewritten;
        let starts = spans.into_iter().filter_map(|it| text.get(..it.to_range()?.start));
        let mut own = starts.filter_map(|it| lines.get(it.matches('\n').count()));
        let line = own.find(|&&it| it > 0).copied().unwrap_or(UNPLACED);
        let cause = cause.replace(self.stage.prefix(), "").replace('\n', " ");
        Fault::at(line, format!("{cause:.200}"))
    }
}

fn validator() -> Validator {
    Validator::new(ValidationFlags::all(), Capabilities::empty())
}

fn innermost(error: &dyn Error) -> String {
    let causes = std::iter::successors(error.source(), |&it| it.source());
    causes.last().map_or_else(|| error.to_string(), ToString::to_string)
}

/// There are none unless it is a float, or vectors, matrices or an array of floats.
fn floats(types: &naga::UniqueArena<naga::Type>, of: naga::Handle<naga::Type>) -> Vec<String> {
    let (mut counts, mut inner) = (Vec::new(), &types[of].inner);
    while let &TypeInner::Array { base, size: ArraySize::Constant(count), .. } = inner {
        counts.push(count.get());
        inner = &types[base].inner;
    }
    match *inner {
        _ if inner.scalar_kind() != Some(ScalarKind::Float) => return Vec::new(),
        TypeInner::Vector { size, .. } => counts.push(size as u32),
        TypeInner::Matrix { columns, rows, .. } => counts.extend([columns as u32, rows as u32]),
        _ => {}
    }
    counts.into_iter().fold(vec![String::new()], |paths, count| {
        paths.iter().flat_map(|path| (0..count).map(move |at| format!("{path}[{at}]"))).collect()
    })
}
