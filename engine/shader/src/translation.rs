//! Turns a user's text into WGSL that can stand beside the renderer's.
//!
//! All that it declares gets a prefix, and so does all that it uses of the interface. Each loop
//! gets a way out. Comments are dropped, so that a change to one compiles nothing.

use std::fmt::Write;
use std::ops::Range;

use crate::interface::{self, DISTANCES, GIVEN, LIBRARY, SOURCE, TEXTURES};
use crate::limits::TURN_LIMIT;
use crate::outline::Outline;
use crate::role::{DISPLACE, Hook, MATERIAL, UNLIT};
use crate::{Parameter, Role};

/// What the user's names start with in the renderer.
pub(crate) const OWN: &str = "user_";
const LOOPS: [&str; 3] = ["for", "while", "loop"];
/// The rows of the uniform before those of the parameters.
pub(crate) const HEAD_ROWS: usize = 2;

/// The inputs that a shader reads. They fill the renderer's slots in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reads {
    pub source: bool,
    pub distances: bool,
    pub textures: [bool; TEXTURES.len()],
}

impl Reads {
    pub fn of(outline: &Outline, role: Role) -> Self {
        let [source, distances] =
            [SOURCE, DISTANCES].map(|it| role == Role::Effect && outline.calls(it));
        Self { source, distances, textures: TEXTURES.map(|it| outline.calls(it)) }
    }
}

/// The user's text, and where each of its tokens has gone.
pub(crate) struct Translation {
    pub text: String,
    pub has_loops: bool,
    starts: Vec<usize>,
}

impl Translation {
    pub fn of(outline: &Outline) -> Self {
        let (mut text, mut starts, mut end, mut opens_loop) = (String::new(), vec![], 0, false);
        for (at, token) in outline.tokens.iter().enumerate() {
            if std::mem::replace(&mut end, token.span().end) != token.start {
                text.push(' ');
            }
            starts.push(text.len());
            let starts_statement = matches!(outline.text_at(at.wrapping_sub(1)), "{" | "}" | ";");
            if starts_statement && LOOPS.contains(&token.text) {
                text += "given_turns += 1u; ";
            }
            text += match outline.name_at(at) {
                Some(name) if outline.names.contains_key(name) => OWN,
                Some(name) if name.starts_with(OWN) || name.starts_with(GIVEN) => OWN,
                Some(name) if interface::has(name) => GIVEN,
                _ => "",
            };
            text += token.text;
            opens_loop |= LOOPS.contains(&token.text);
            if token.text == "{" && std::mem::take(&mut opens_loop) {
                text += " if given_takes_no_turn() { break; } ";
            }
        }
        Self { text, starts, has_loops: outline.tokens.iter().any(|it| LOOPS.contains(&it.text)) }
    }

    /// Without the tokens of these numbers, in whose place so many blocks are closed.
    pub fn without(&self, tokens: Range<usize>, blocks: usize) -> String {
        let byte = |token| self.starts.get(token).copied().unwrap_or(self.text.len());
        [&self.text[..byte(tokens.start)], &"}".repeat(blocks), &self.text[byte(tokens.end)..]]
            .concat()
    }

    /// The bytes of the user's text that these of the translation came from.
    pub fn origin(&self, outline: &Outline, span: Range<usize>) -> Range<usize> {
        let token = |byte| outline.tokens[self.starts.partition_point(|&it| it <= byte).max(1) - 1];
        token(span.start).start..token(span.end.max(span.start + 1) - 1).span().end
    }
}

/// The interface as one shader has it. Of the renderer it needs only slots and samplers.
pub(crate) fn interface_for(
    (role, hooks): (Role, &[&Hook]),
    parameters: &[Parameter],
    reads: Reads,
) -> String {
    let has = |hook: Hook| hooks.contains(&&hook);
    let rows = HEAD_ROWS + parameters.len();
    let mut text = format!(
        "{LIBRARY}\nconst given_TURN_LIMIT = {TURN_LIMIT}u;
        @group(2) @binding(1) var<uniform> given_rows: array<vec4u, {rows}>;
        fn given_begin(size: vec2f) {{ given_resolution = size; given_time = given_row(0u).x;\n"
    );
    for (row, parameter) in (HEAD_ROWS..).zip(parameters) {
        let value = parameter.reading(&format!("given_rows[{row}]"));
        _ = writeln!(text, "given_params.{} = {value};", parameter.knob.name);
    }
    // Mesa's software adapter compiles a shader whose loops or branches depend on uniforms alone
    // again at every use, and never frees it. No texture is empty, but it cannot know that.
    text += "if textureDimensions(slot7).x == 0u { given_time = 0.0;";
    text += match parameters.is_empty() {
        true => "} }\n",
        false => "given_params = user_Params(); } }\nvar<private> given_params: user_Params;\n",
    };

    let inputs = [(SOURCE, reads.source), (DISTANCES, reads.distances)].into_iter();
    let inputs = inputs.chain(TEXTURES.into_iter().zip(reads.textures)).filter(|it| it.1);
    for (slot, (name, _)) in inputs.enumerate() {
        // Only neighbouring pixels of one face tell which mip-map fits.
        let sample = match role == Role::RayMarcher || has(DISPLACE) || !TEXTURES.contains(&name) {
            true => format!("textureSampleLevel(slot{slot}, sampler{slot}, uv, 0.0)"),
            false => format!("textureSample(slot{slot}, sampler{slot}, uv)"),
        };
        let (result, part) = if name == DISTANCES { ("f32", ".r") } else { ("vec4f", "") };
        _ = writeln!(text, "fn {GIVEN}{name}(uv: vec2f) -> {result} {{ return {sample}{part}; }}");
    }
    let (material, unlit) = (
        if has(MATERIAL) { "user_material(it)" } else { "it" },
        if has(UNLIT) { "user_unlit(it)" } else { "vec4f()" },
    );
    _ = writeln!(
        text,
        "const given_IS_UNLIT = {};
        fn given_material(it: given_Surface) -> given_Surface {{ return {material}; }}
        fn given_unlit(it: given_Surface) -> vec4f {{ return {unlit}; }}",
        has(UNLIT)
    );
    text
}

/// What joins a shader of a role to the renderer.
pub(crate) fn joints(role: Role, moves_vertices: bool) -> &'static [&'static str] {
    const SURFACE: &str = include_str!("wgsl/surface.wgsl");
    match role {
        Role::Material if moves_vertices => &[SURFACE, include_str!("wgsl/displace.wgsl")],
        Role::Material => &[SURFACE, include_str!("wgsl/material.wgsl")],
        Role::Effect => &[include_str!("wgsl/effect.wgsl")],
        Role::RayMarcher => &[SURFACE, include_str!("wgsl/ray_marcher.wgsl")],
    }
}
