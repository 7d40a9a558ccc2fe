//! How the evaluator makes the object of a Code document.

use std::sync::Arc;

use werkbank_graph::{Compiler, Context, Fault, Key, Problem, Source};
use werkbank_jit::expression::line_and_column;

use crate::body::{SECTIONS, TEXT, VALUES};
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
                Err(flawed) => Err(flawed.flaws.iter().map(|flaw| flaw.in_file(source)).collect()),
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
    context.cache().insert(key, routine.clone(), routine.bytes());
    Ok(routine)
}

impl Flaw {
    /// The flaw with its place in the document's file.
    pub fn in_file(&self, source: &Source) -> Problem {
        let at = |path: &[&str]| source.problem(path, Fault::Value, &self.cause);
        let mut in_app = source.document.header().name.clone();
        let problem = match &self.spot {
            Spot::Text(span) => {
                let (line, column) =
                    line_and_column(&Body::read(&source.document).text, span.start);
                in_app += &format!(", line {line}, column {column}");
                Problem { place: source.document.place_in_text(&TEXT, span.start), ..at(&TEXT) }
            }
            Spot::Key(key) => at(&["code", key]),
            Spot::Input(name) => at(&[VALUES, name]),
        };
        Problem { place_in_app: Some(in_app.into()), ..problem }
    }
}
