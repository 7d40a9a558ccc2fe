//! Has naga check a translation without the renderer, and so without a graphics adapter.

use std::error::Error;
use std::fmt::Write;
use std::ops::Range;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Span, TypeInner};
use werkbank_scene::SLOTS;

use crate::Flaw;
use crate::interface::GIVEN;
use crate::limits::VALUE_LIMIT;
use crate::outline::Outline;
use crate::role::{DISPLACE, Hook};
use crate::spelling::suggestion;
use crate::translation::{OWN, Translation};
use crate::wording::plain;

/// naga may list every form of a function.
const MOST_NOTES: usize = 6;

/// What naga objects to, with the places that it names. The most telling is first.
struct Objection {
    cause: String,
    spans: Vec<Span>,
}

fn examine(text: &str) -> Result<(), Objection> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| {
        let notes = Vec::from_iter(error.notes().take(MOST_NOTES)).join(" ");
        let cause = [error.message(), &notes].join(if notes.is_empty() { "" } else { ". " });
        Objection { cause, spans: error.labels().map(|it| it.0).collect() }
    })?;
    // It asks for nothing that an adapter may lack.
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(
        |error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn Error), |&it| it.source());
            let mut spans = Vec::from_iter(error.spans().map(|it| it.0));
            spans.reverse();
            Objection { cause: causes.last().map(ToString::to_string).unwrap_or_default(), spans }
        },
    )?;
    let is_too_large = |inner: &TypeInner| inner.size(module.to_ctx()) > VALUE_LIMIT;
    match module.types.iter().find(|it| is_too_large(&it.1.inner)) {
        Some((handle, _)) => Err(Objection {
            cause: "an array or a struct is past the limit of 16,384 bytes".into(),
            spans: vec![module.types.get_span(handle)],
        }),
        None => Ok(()),
    }
}

/// The user's text comes last, where one that is unfinished can take in nothing else.
pub(crate) fn check(
    (outline, translation): (&Outline, &Translation),
    interface: &str,
    hooks: &[&Hook],
) -> Result<(), Flaw> {
    let mut text = String::new();
    for slot in 0..SLOTS {
        _ = writeln!(text, "@group(0) @binding({slot}) var slot{slot}: texture_2d<f32>;");
        _ = writeln!(text, "@group(1) @binding({slot}) var sampler{slot}: sampler;");
    }
    let typed = |name: &str| {
        if name.starts_with(char::is_uppercase) { [GIVEN, name].concat() } else { name.into() }
    };
    for &hook in hooks {
        let (name, argument, result) = (hook.name, typed(hook.argument.1), typed(hook.result));
        let call = format!("let it: {result} = {OWN}{name}({argument}());");
        _ = match *hook == DISPLACE {
            true => writeln!(
                text,
                "@vertex fn places() -> @builtin(position) vec4f {{ {call} return vec4f(); }}"
            ),
            false => writeln!(text, "@fragment fn calls_{name}() {{ {call} }}"),
        };
    }
    text += interface;
    let start = text.len();
    text += &translation.text;
    let Err(Objection { cause, spans }) = examine(&text) else { return Ok(()) };

    let spans = Vec::from_iter(spans.iter().filter_map(|it| it.to_range()));
    let is_called_at = |hook: &Hook, byte: usize| {
        let line = text[..byte].rfind('\n').map_or(0, |it| it + 1);
        let line = text[line..].lines().next().unwrap_or_default();
        byte < start && line.contains(&format!("{OWN}{}(", hook.name))
    };
    let misfit = hooks.iter().find(|hook| spans.iter().any(|it| is_called_at(hook, it.start)));
    if let Some((hook, declared)) = misfit.and_then(|it| Some((it, outline.find("fn", it.name)?))) {
        return Err(Flaw::new(
            declared.name.span(),
            format!("this must be `{}`", hook.signature()),
        ));
    }
    let span = spans.iter().find(|it| it.start >= start);
    if let Some(declared) = outline.find("fn", DISPLACE.name).filter(|_| cause.contains("stage")) {
        let cause =
            "vertices are moved without pixels, so `discard` and derivatives cannot be used";
        return Err(Flaw::new(declared.name.span(), cause));
    }
    let span =
        span.map_or(0..0, |it| translation.origin(outline, it.start - start..it.end - start));
    let fails_alike = |shorter: &str| {
        let objection = examine(&[&text[..start], shorter].concat()).err();
        objection.is_some_and(|it| it.cause == cause)
    };
    let is_misfit =
        cause.starts_with("expected `") && cause.contains("found `") || cause.contains("convert");
    let used =
        is_misfit.then(|| statement_to_blame((outline, translation), span.start, fails_alike));
    let hint = suggestion(outline, &cause, span.start).unwrap_or_default();
    Err(Flaw::new(used.flatten().unwrap_or(span), plain(&cause) + &hint))
}

/// naga marks a value of the wrong type where it was named, at `byte`. This finds the later statement
/// that uses it: the first with which its function, cut off there, still fails.
fn statement_to_blame(
    (outline, translation): (&Outline, &Translation),
    byte: usize,
    fails_alike: impl Fn(&str) -> bool,
) -> Option<Range<usize>> {
    let function = outline.declarations.iter().rfind(|it| it.name.start <= byte)?;
    let (mut cuts, mut blocks, mut brackets) = (Vec::new(), 0_usize, 0);
    for at in function.body.clone() {
        let text = outline.text_at(at);
        blocks = (blocks + usize::from(text == "{")).saturating_sub(usize::from(text == "}"));
        brackets += i32::from(text == "(") - i32::from(text == ")");
        if brackets == 0 && matches!(text, ";" | "{" | "}") && outline.tokens[at].start >= byte {
            cuts.push((at, blocks));
        }
    }
    let passes =
        |&(at, blocks): &_| !fails_alike(&translation.without(at + 1..function.body.end, blocks));
    let first = cuts.partition_point(passes);
    let (before, last) = (cuts[first.checked_sub(1)?].0, cuts.get(first)?.0);
    Some(outline.tokens[before + 1].start..outline.tokens[last].span().end)
}
