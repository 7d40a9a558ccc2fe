//! The members of `struct Params`, with what the comment after each says.

use std::ops::Range;

use werkbank_graph::{Knob, KnobKind};
use werkbank_scene::glam::Vec4;

use crate::outline::Outline;
use crate::tokens::ends_line;
use crate::{Flaw, Token};

/// The most parameters in a shader.
const PARAMETER_LIMIT: usize = 64;

/// A uniform of a shader: `speed: f32, // = 1.5 in 0..4; How fast it turns.`
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// Its name, value, range and help. A colour is sRGB.
    pub knob: Knob,
    /// The bytes of its value in the text, or where one would go.
    place: Range<usize>,
    /// What has to be written before and after a value there.
    lacking: [&'static str; 2],
}

impl Parameter {
    /// Those of a text. It is quick, and does not tell whether the rest of the text is right.
    pub fn all_in(text: &str) -> Result<Vec<Self>, Flaw> {
        Self::all_of(&Outline::of(text)?)
    }

    pub(crate) fn all_of(outline: &Outline) -> Result<Vec<Self>, Flaw> {
        let Some(params) = outline.find("struct", "Params") else { return Ok(Vec::new()) };
        let body = outline.tokens[params.body.clone()].get(1..).unwrap_or_default();
        let body = &body[..body.iter().position(|it| it.text == "}").unwrap_or(0)];
        let members = Vec::from_iter(body.split_inclusive(|it| it.text == ","));
        if members.len() > PARAMETER_LIMIT {
            let cause = format!("it has {} members; the limit is {PARAMETER_LIMIT}", members.len());
            return Err(Flaw::new(params.name.span(), cause));
        }
        members.into_iter().map(|member| Self::read(member, outline.text)).collect()
    }

    fn read(member: &[Token], text: &str) -> Result<Self, Flaw> {
        let (name, end) = (member[0], member[member.len() - 1].span().end);
        let written = String::from_iter(member[1..].iter().map(|it| it.text));
        let (kind, count) = match written.trim_end_matches(',') {
            ":i32" => (KnobKind::Whole, 1),
            ":f32" => (KnobKind::Numbers, 1),
            ":vec2f" | ":vec2<f32>" => (KnobKind::Numbers, 2),
            ":vec3f" | ":vec3<f32>" => (KnobKind::Numbers, 3),
            ":vec4f" | ":vec4<f32>" => (KnobKind::Numbers, 4),
            _ => {
                let cause =
                    "a parameter is `name: f32,`, or else an `i32`, `vec2f`, `vec3f` or `vec4f`";
                return Err(Flaw::new(name.start..end, cause));
            }
        };
        let knob = Knob::new(name.text, kind, vec![0.0; count]);
        let mut parameter = Self { knob, place: end..end, lacking: [" // = ", ""] };
        let line = text[end..].split(ends_line).next().unwrap_or_default();
        match line.trim_start().strip_prefix("//") {
            Some(comment) => parameter.take_comment(comment, end + line.len() - comment.len())?,
            // A new comment must not swallow the rest of the line.
            None if !line.trim().is_empty() => parameter.lacking[1] = "\n",
            None => {}
        }
        Ok(parameter)
    }

    fn take_comment(&mut self, comment: &str, start: usize) -> Result<(), Flaw> {
        let Some(rest) = comment.trim_start().strip_prefix('=').map(str::trim_start) else {
            (self.knob.help, self.place, self.lacking) =
                (comment.trim().into(), start..start, [" = ", ";"]);
            return Ok(());
        };
        let (setting, help) = rest.split_once(';').unwrap_or((rest, ""));
        let (value, range) =
            setting.split_once(" in ").map_or((setting, None), |it| (it.0, Some(it.1)));
        let (start, value) = (start + comment.len() - rest.len(), value.trim_end());
        (self.knob.help, self.place, self.lacking) =
            (help.trim().into(), start..start + value.len(), [""; 2]);

        let misfit = |cause: String| {
            let example = "such as `// = 1 in 0..2; Help`, `// = [1, 0]` or `// = #ff8000`";
            Flaw::new(start..start + setting.len(), format!("{cause}. Write a comment {example}"))
        };
        let typed = Knob::parse("", value).map_err(misfit)?;
        if typed.kind == KnobKind::Color && self.knob.value.len() > 2 {
            self.knob.kind = KnobKind::Color;
        }
        if typed.value.iter().any(|it| !it.is_finite()) {
            return Err(misfit("the value is not finite".into()));
        }
        self.knob.set(&typed.value).map_err(misfit)?;
        let read = |range: &str| {
            let (least, most) = range.split_once("..")?;
            let [least, most] =
                [least, most].map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite()));
            (least? < most?).then_some(least?..=most?)
        };
        let wrong = || misfit("a range is two numbers, the lesser first".into());
        self.knob.slider = range.map(|it| read(it).ok_or_else(wrong)).transpose()?;
        Ok(())
    }

    /// The text that it was read from, with another value for it. A colour is rounded to `#rrggbb`.
    pub fn written_into(&self, text: &str, value: &[f64]) -> Result<String, String> {
        let mut knob = self.knob.clone();
        knob.set(value)?;
        let ([before, after], written) =
            (self.lacking, knob.with_hex_channels().written().to_string());
        let value = written.trim_matches('"');
        Ok([&text[..self.place.start], before, value, after, &text[self.place.end..]].concat())
    }

    /// Its row of the uniform. A colour is light there.
    pub(crate) fn row(&self) -> [u32; 4] {
        let Knob { kind, value, .. } = &self.knob;
        let numbers = std::array::from_fn(|at| value.get(at).map_or(0.0, |&it| it as f32));
        let numbers = match kind {
            KnobKind::Whole => return [(value[0] as i32).cast_unsigned(), 0, 0, 0],
            KnobKind::Numbers => Vec4::from(numbers),
            KnobKind::Color => werkbank_scene::light_of(werkbank_graph::Color(numbers)),
        };
        numbers.to_array().map(f32::to_bits)
    }

    /// The WGSL that reads it from `row`, a `vec4u`.
    pub(crate) fn reading(&self, row: &str) -> String {
        match self.knob.kind {
            KnobKind::Whole => format!("bitcast<i32>({row}.x)"),
            _ => format!("bitcast<vec4f>({row}).{}", &"xyzw"[..self.knob.value.len()]),
        }
    }
}
