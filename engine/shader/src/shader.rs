//! The object of a Shader document.

use std::sync::Arc;

use werkbank_graph::{Cache, Context, Failure, Key, Knob, Object, Overrides};
use werkbank_scene::glam::{Vec3, Vec4};
use werkbank_scene::{Program, Texture};

use crate::check::check;
use crate::interface::TEXTURES;
use crate::limits::{check_arrays, check_weight};
use crate::outline::Outline;
use crate::role::DISPLACE;
use crate::translation::{HEAD_ROWS, Reads, Translation, interface_for, joints};
use crate::{Flaw, Parameter, Role, Showing};

/// What is connected to the inputs `a` to `d` of an operator.
pub(crate) type Inputs = [Option<Texture>; TEXTURES.len()];

/// A checked shader with a value for each parameter. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Shader {
    role: Role,
    program: Program,
    parameters: Vec<Parameter>,
    pub(crate) reads: Reads,
    pub(crate) moves_vertices: bool,
    pub(crate) has_loops: bool,
    /// Whether it only shows where its loops were cut short.
    pub(crate) is_probe: bool,
    /// The moment that it is drawn at, in seconds.
    pub time: f32,
}

impl Shader {
    /// Checks a text. What passes compiles in the renderer.
    pub fn compile(text: &str) -> Result<Self, Flaw> {
        Self::compile_with(text, &Cache::new(0))
    }

    /// The same, unless `cache` knows a text that differs only in values and comments.
    pub fn compile_with(text: &str, cache: &Cache) -> Result<Self, Flaw> {
        let outline = Outline::of(text)?;
        let ((role, hooks), parameters) = (Role::of(&outline)?, Parameter::all_of(&outline)?);
        let (translation, reads) = (Translation::of(&outline), Reads::of(&outline, role));
        let moves_vertices = hooks.contains(&&DISPLACE);
        let key = Key::of(("shader", &translation.text));
        let program = match cache.get::<Program>(key) {
            Some(program) => program,
            None => {
                check_weight(&outline)?;
                check_arrays(&outline)?;
                let interface = interface_for((role, &hooks), &parameters, reads);
                check((&outline, &translation), &interface, &hooks)?;
                let whole =
                    [&joints(role, moves_vertices).join("\n"), &interface, &translation.text];
                let program = Arc::new(Program::new(whole.map(String::as_str).join("\n")));
                cache.insert(key, program.clone(), program.text().len());
                program
            }
        };
        Ok(Self {
            role,
            program: Program::clone(&program),
            parameters,
            reads,
            moves_vertices,
            has_loops: translation.has_loops,
            is_probe: false,
            time: 0.0,
        })
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// In the order of the text.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Equal for shaders that differ in nothing but values, and so share their pipelines.
    pub fn shape(&self) -> Key {
        self.program.text_key()
    }

    /// Equal for shaders that draw the same.
    pub fn key(&self) -> Key {
        self.program(Default::default()).key()
    }

    /// The shader as an operator for `role` uses it.
    pub(crate) fn used_as(&self, role: Role, overrides: &Overrides) -> Result<Self, Failure> {
        if self.role != role {
            let (title, operator) = (self.role.title(), self.role.operator());
            let cause =
                format!("this {title} shader is for `{operator}`, not `{}`", role.operator());
            return Err(Failure::parameter("to", cause));
        }
        let mut shader = self.clone();
        let mut knobs = Vec::from_iter(shader.parameters.iter_mut().map(|it| &mut it.knob));
        overrides.apply(&mut knobs).map_err(|cause| Failure::parameter("set", cause))?;
        Ok(shader)
    }

    /// Those of the inputs that it reads, in the order of their slots.
    pub(crate) fn textures(&self, inputs: Inputs) -> Result<Vec<Texture>, Failure> {
        let read = inputs.into_iter().zip(TEXTURES).zip(self.reads.textures).filter(|it| it.1);
        let missing = |name: &str| {
            let input = name.trim_start_matches("texture_");
            let cause = format!("the shader calls `{name}`, but nothing is connected to `{input}`");
            Failure::parameter("to", cause)
        };
        read.map(|((input, name), _)| input.ok_or_else(|| missing(name))).collect()
    }

    /// With its values. The first rows have the time and whether it is a probe, each before `settings`.
    pub(crate) fn program(&self, settings: [Vec3; HEAD_ROWS]) -> Program {
        let head = [(self.time, settings[0]), (self.is_probe.into(), settings[1])];
        let head = head.map(|it| Vec4::from(it).to_array().map(f32::to_bits));
        let mut program = self.program.clone();
        program.values =
            head.into_iter().chain(self.parameters.iter().map(Parameter::row)).flatten().collect();
        program.writes_depth = self.role == Role::RayMarcher;
        program
    }
}

impl Object for Shader {
    const TYPE: &'static str = "shader";

    fn bytes(&self) -> usize {
        self.program.text().len() + size_of_val(&self.parameters[..])
    }

    fn natural_size(&self) -> [u32; 2] {
        werkbank_scene::Scene::USUAL_SIZE
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        Showing::of(self).preview(size, context)
    }

    fn knobs(&self) -> Vec<Knob> {
        self.parameters.iter().map(|it| it.knob.clone()).collect()
    }
}
