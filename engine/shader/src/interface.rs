//! All that the text of a shader can use beside WGSL itself.

use std::sync::LazyLock;

use crate::Role;
use crate::role::{DISPLACE, EFFECT, MATERIAL, SHAPE, UNLIT};

/// What the names of the interface start with in the renderer.
pub(crate) const GIVEN: &str = "given_";
/// Its documented lines are the reference.
pub(crate) const LIBRARY: &str = include_str!("wgsl/library.wgsl");
/// The functions that read the inputs of an operator.
pub(crate) const TEXTURES: [&str; 4] = ["texture_a", "texture_b", "texture_c", "texture_d"];
pub(crate) const SOURCE: &str = "source";
pub(crate) const DISTANCES: &str = "source_distance";
pub(crate) const PARAMS: &str = "params";

/// One line of the reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// How it is declared.
    pub signature: String,
    /// What it is.
    pub help: &'static str,
    /// What to write in order to use it.
    pub word: String,
}

impl Entry {
    fn new(signature: &str, help: &'static str) -> Self {
        let end = signature.find(['(', ':']).unwrap_or(signature.len());
        let word = &signature[..end + usize::from(signature[end..].starts_with('('))];
        Self { signature: signature.into(), help, word: word.into() }
    }
}

/// What each documented line of the library declares. Members of `Surface` are indented.
fn library() -> impl Iterator<Item = Entry> {
    LIBRARY.lines().zip(LIBRARY.lines().skip(1)).filter_map(|(comment, line)| {
        let help = comment.trim_start().strip_prefix("/// ")?;
        let line = line.split(['{', '=', ';']).next()?.trim_end_matches([' ', ',']);
        Some(match line.split_once(GIVEN) {
            Some((_, signature)) => Entry::new(signature, help),
            None => Entry::new(&format!("surface.{}", line.trim_start()), help),
        })
    })
}

/// The names of the interface, in any role.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| library().map(|it| it.word.replace('(', "")).collect());
    let others = [SOURCE, DISTANCES, PARAMS, "Surface", "Vertex"].into_iter().chain(TEXTURES);
    others.chain(NAMES.iter().map(String::as_str))
}

pub(crate) fn has(name: &str) -> bool {
    names().any(|it| it == name)
}

/// All that a shader of one role may declare for the renderer, and use.
pub fn reference(role: Role) -> Vec<Entry> {
    let hooks = [
        (
            SHAPE,
            "How far a point is from the shape. It is negative inside.",
            role == Role::RayMarcher,
        ),
        (MATERIAL, "Changes a point before light falls on it.", role != Role::Effect),
        (
            UNLIT,
            "In place of `material`: the light and the opacity of a point.",
            role != Role::Effect,
        ),
        (
            DISPLACE,
            "Where a vertex goes. It has `position`, `normal` and `uv`, in its mesh.",
            role == Role::Material,
        ),
        (
            EFFECT,
            "The light and the alpha of a pixel. `uv` runs from the top left.",
            role == Role::Effect,
        ),
    ];
    let hooks = hooks.into_iter().filter(|it| it.2).map(|(hook, help, _)| {
        let signature = hook.signature();
        Entry { word: format!("{signature} {{"), signature, help }
    });
    let params = Entry {
        signature: "struct Params { size: f32, // = 1 in 0..2; Help".into(),
        help: "Each member is a parameter, read as `params.size`. `// = #ff8000` makes a colour.",
        word: "struct Params {\n    size: f32, // = 1 in 0..2; How large it is.\n}\n".into(),
    };
    let below = [
        Entry::new("source(uv: vec2f) -> vec4f", "The picture below, as light times its alpha."),
        Entry::new(
            "source_distance(uv: vec2f) -> f32",
            "The metres from the eye to what that shows.",
        ),
    ];
    let texture = "The operator's input `a`. There are `texture_b` to `texture_d` too.";
    (hooks.chain([params]))
        .chain(below.into_iter().filter(|_| role == Role::Effect))
        .chain(library().filter(|it| role != Role::Effect || !it.word.starts_with("surface.")))
        .chain([Entry::new("texture_a(uv: vec2f) -> vec4f", texture)])
        .collect()
}
