//! How the evaluator makes the object of a Code document.

use std::sync::Arc;

use werkbank_graph::{Compiler, Context, Fault, Key, Problem, Source};

use crate::body::{SECTIONS, TEXT, VALUES};
use crate::code::BYTES_PER_LETTER;
use crate::routine::Routine;
use crate::{Body, Code, Flaw, Portrait, Spot};

/// The compiler of Code documents, whose pictures `portrait` makes.
pub fn compiler(portrait: Portrait) -> Compiler {
    Compiler::new(
        SECTIONS,
        |document| Body::read(document).text.contains("time"),
        move |source, time, context| {
            let body = Body::read(&source.document);
            match Code::compile_with(&body, || parse_once(&body, context)) {
                Ok(mut code) => {
                    (code.time, code.portrait) = (time, Some(portrait));
                    Ok(code)
                }
                Err(flawed) => {
                    Err(flawed.flaws.into_iter().map(|it| problem(source, it)).collect())
                }
            }
        },
    )
}

/// Another value or time is another object, but needs no second reading of the text.
fn parse_once(body: &Body, context: &Context) -> Result<Arc<Routine>, Flaw> {
    let key = Key::of(("routine", body.form, &body.text));
    if let Some(routine) = context.cache().get(key) {
        return Ok(routine);
    }
    let routine = Arc::new(Routine::parse(body.form, &body.text)?);
    context.cache().insert(key, routine.clone(), body.text.len() * BYTES_PER_LETTER);
    Ok(routine)
}

fn problem(source: &Source, Flaw { spot, cause }: Flaw) -> Problem {
    match spot {
        Spot::Text(span) => Problem {
            place: source.document.place_in_text(&TEXT, span.start),
            ..source.problem(&TEXT, Fault::Value, cause)
        },
        Spot::Key(key) => source.problem(&["code", key], Fault::Value, cause),
        Spot::Input(name) => source.problem(&[VALUES, &name], Fault::Value, cause),
    }
}
