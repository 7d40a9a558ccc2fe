//! What a shader is for, which follows from the functions that it has.

use crate::Flaw;
use crate::outline::Outline;

/// What a shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It colours the faces of meshes.
    Material,
    /// It makes a picture, perhaps of another.
    Effect,
    /// It is a shape of its own, given by distances.
    RayMarcher,
}

/// A function that a text declares for the renderer to call.
#[derive(PartialEq)]
pub(crate) struct Hook {
    pub name: &'static str,
    pub argument: (&'static str, &'static str),
    pub result: &'static str,
}

pub(crate) const EFFECT: Hook = Hook { name: "effect", argument: ("uv", "vec2f"), result: "vec4f" };
pub(crate) const SHAPE: Hook = Hook { name: "shape", argument: ("p", "vec3f"), result: "f32" };
pub(crate) const MATERIAL: Hook =
    Hook { name: "material", argument: ("surface", "Surface"), result: "Surface" };
pub(crate) const UNLIT: Hook =
    Hook { name: "unlit", argument: ("surface", "Surface"), result: "vec4f" };

pub(crate) const DISPLACE: Hook =
    Hook { name: "displace", argument: ("vertex", "Vertex"), result: "vec3f" };

impl Hook {
    pub fn signature(&self) -> String {
        let Self { name, argument: (argument, kind), result } = self;
        format!("fn {name}({argument}: {kind}) -> {result}")
    }
}

impl Role {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Material, Self::Effect, Self::RayMarcher];

    /// What people call it.
    pub fn title(self) -> &'static str {
        ["material", "effect", "ray marcher"][self as usize]
    }

    /// The kind of the operator that uses such a shader.
    pub fn operator(self) -> &'static str {
        ["material.shader", "effect.shader", "scene.ray_marcher"][self as usize]
    }

    /// A text to start from.
    pub fn template(self) -> &'static str {
        match self {
            Self::Material => include_str!("templates/material.wgsl"),
            Self::Effect => include_str!("templates/effect.wgsl"),
            Self::RayMarcher => include_str!("templates/ray_marcher.wgsl"),
        }
    }

    /// That of a text, without checking more of it than its declarations.
    pub fn of_text(text: &str) -> Option<Self> {
        Some(Self::of(&Outline::of(text).ok()?).ok()?.0)
    }

    /// The role of a text, and the functions by which it plays that.
    pub(crate) fn of(outline: &Outline) -> Result<(Self, Vec<&'static Hook>), Flaw> {
        let find = |hook: &Hook| outline.find("fn", hook.name);
        if find(&EFFECT).is_some() {
            return Ok((Self::Effect, vec![&EFFECT]));
        }
        if let Some((_, unlit)) = find(&MATERIAL).zip(find(&UNLIT)) {
            return Err(Flaw::new(
                unlit.name.span(),
                "a shader has `material` or `unlit`, not both",
            ));
        }
        let (role, own) = match find(&SHAPE) {
            Some(_) => (Self::RayMarcher, &SHAPE),
            None => (Self::Material, &DISPLACE),
        };
        let hooks =
            Vec::from_iter([own, &MATERIAL, &UNLIT].into_iter().filter(|it| find(it).is_some()));
        if hooks.is_empty() {
            let [material, effect, shape] = [MATERIAL, EFFECT, SHAPE].map(|it| it.signature());
            return Err(Flaw::new(
                0..0,
                format!("a shader needs `{material}`, `{effect}` or `{shape}`"),
            ));
        }
        Ok((role, hooks))
    }
}
