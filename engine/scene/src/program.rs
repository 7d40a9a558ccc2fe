//! WGSL that a pass or an effect brings along.

use std::sync::Arc;

use werkbank_graph::Key;

/// Shader text with the values of its uniform. The renderer's `shaders/` say what it may call.
///
/// - For a pass it has `fn paint(spot: Spot, is_front: bool) -> Painted`, unless it
///   [has its own stages](Self::has_own_stages). Its uniform is at `@group(2) @binding(1)`.
///   Where `IS_WHOLE` is false it is drawn again for one light, and gives only what that adds.
/// - For an effect it has `fn effect(uv: vec2f) -> vec4f`, and its uniform is at the same place.
#[derive(Clone, Debug)]
pub struct Program {
    text: Arc<str>,
    text_key: Key,
    /// The words of its uniform. Changing them compiles nothing.
    pub values: Vec<u32>,
    /// Whether `paint` moves its point, whose depth is then written. It draws polygons only, and
    /// finds their matrix in `placement`.
    pub writes_depth: bool,
    /// How far it moves vertices, if it has
    /// `fn moved(position: vec3f, normal: vec3f, uv: vec2f) -> mat2x3f`, which gives the first two anew.
    pub reach: Option<f32>,
    /// Whether it has `@vertex fn place` and `@fragment fn fragment` itself. It then writes
    /// colours for the screen and not light, through `finish_shown`, and casts no shadow.
    pub has_own_stages: bool,
}

impl Program {
    /// One without values.
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        let text = text.into();
        let (text_key, values) = (Key::of(&text), Vec::new());
        Self { text, text_key, values, writes_depth: false, reach: None, has_own_stages: false }
    }

    /// The same with a uniform of these numbers.
    #[must_use]
    pub fn with_values(self, values: &[f32]) -> Self {
        Self { values: bytemuck::cast_slice(values).into(), ..self }
    }

    /// The same for a pass that has another `paint`, and only calls its `moved`.
    pub(crate) fn without_paint(&self) -> Self {
        let Self { text, text_key, .. } =
            Self::new(self.text.replacen("fn paint(", "fn unused_paint(", 1));
        Self { text, text_key, ..self.clone() }
    }

    /// Its text.
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// Equal for equal texts.
    pub fn text_key(&self) -> Key {
        self.text_key
    }

    /// Equal for equal programs.
    pub fn key(&self) -> Key {
        let reach = self.reach.map(f32::to_bits);
        self.text_key.with((&self.values, self.writes_depth, reach, self.has_own_stages))
    }
}
