//! Guesses what an unknown name in a text stands for.

use crate::interface::{self, LIBRARY, PARAMS};
use crate::outline::Outline;
use crate::{Token, TokenKind, tokens};

/// What Shadertoy, GLSL and HLSL call things.
const FOREIGN: [(&str, &str); 19] = [
    ("iTime", "time"),
    ("iGlobalTime", "time"),
    ("u_time", "time"),
    ("iResolution", "resolution"),
    ("u_resolution", "resolution"),
    ("iChannel0", "texture_a"),
    ("iChannel1", "texture_b"),
    ("iChannel2", "texture_c"),
    ("iChannel3", "texture_d"),
    ("float", "f32"),
    ("int", "i32"),
    ("uint", "u32"),
    ("float2", "vec2f"),
    ("float3", "vec3f"),
    ("float4", "vec4f"),
    ("lerp", "mix"),
    ("dFdx", "dpdx"),
    ("dFdy", "dpdy"),
    ("rsqrt", "inverseSqrt"),
];

/// The words of WGSL that shaders use most.
const BUILT_IN: &str = "abs acos all any asin atan atan2 ceil clamp cos cross degrees distance dot \
    dpdx dpdy exp exp2 floor fract fwidth inverseSqrt length log log2 max min mix normalize pow \
    radians reflect refract round saturate select sign sin smoothstep sqrt step tan tanh transpose \
    trunc f32 i32 u32 bool vec2f vec3f vec4f mat2x2f mat3x3f mat4x4f array";

/// "; did you mean `x`?" if naga's `cause` is that it does not know the word at `byte`, and that
/// is near a known one.
pub(crate) fn suggestion(outline: &Outline, cause: &str, byte: usize) -> Option<String> {
    let at = outline.tokens.iter().position(|it| it.start == byte)?;
    let unknown = outline.text_at(at);
    let meant = if cause.starts_with("invalid field accessor") {
        nearest(unknown, members(outline, outline.text_at(at.wrapping_sub(2))))
    } else if cause.starts_with("no definition in scope") {
        let foreign = FOREIGN.iter().find(|it| it.0 == unknown).map(|it| it.1.into());
        let is_parameter = members(outline, PARAMS).contains(&unknown);
        (is_parameter.then(|| format!("{PARAMS}.{unknown}")))
            .or(foreign)
            .or_else(|| nearest(unknown, names_before(outline, at)))
    } else {
        None
    };
    Some(format!("; did you mean `{}`?", meant?))
}

/// The words that a type follows.
fn typed<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    let is_typed = |pair: &&[Token]| pair[0].kind == TokenKind::Word && pair[1].text == ":";
    tokens.windows(2).filter(is_typed).map(|pair| pair[0].text)
}

/// The members that the value of this name may have.
fn members<'a>(outline: &Outline<'a>, owner: &str) -> Vec<&'a str> {
    let structs = outline.declarations.iter().filter(|it| it.keyword == "struct");
    let structs = structs.filter(|it| (it.name.text == "Params") == (owner == PARAMS));
    let mut all = Vec::from_iter(structs.flat_map(|it| typed(&outline.tokens[it.body.clone()])));
    if owner != PARAMS {
        let given = LIBRARY.split("\nstruct ").skip(1).filter_map(|it| it.split('}').next());
        given.for_each(|it| all.extend(typed(&Vec::from_iter(tokens(it)))));
    }
    all
}

/// Those of its function so far, then the text's own, the interface's and WGSL's.
fn names_before<'a>(outline: &Outline<'a>, at: usize) -> Vec<&'a str> {
    let function = outline.declarations.iter().find(|it| it.body.contains(&at));
    let before = &outline.tokens[function.map_or(at, |it| it.body.start)..at];
    let declared = before.windows(2).filter(|it| matches!(it[0].text, "let" | "var" | "const"));
    (declared.map(|it| it[1].text).chain(typed(before)))
        .chain(outline.declarations.iter().map(|it| it.name.text))
        .chain(interface::names().map(|it| -> &'a str { it }))
        .chain(BUILT_IN.split(' '))
        .collect()
}

/// The first of those that are the fewest slips of the fingers away, unless that is far.
fn nearest(unknown: &str, known: Vec<&str>) -> Option<String> {
    let folded = |name: &str| String::from_iter(name.to_lowercase().chars().take(64));
    let typed = folded(unknown);
    let others = known.into_iter().filter(|&it| it != unknown && !it.contains('.'));
    let ranked = others.map(|it| (strsim::osa_distance(&typed, &folded(it)), it));
    let (slips, name) = ranked.min_by_key(|it| it.0)?;
    (slips <= (typed.len() + 1) / 3).then(|| name.into())
}
