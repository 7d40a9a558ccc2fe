//! The Shader document: its text, its compiler, and its import.

use std::sync::Arc;

use werkbank_document::{Document, Patch, Value};
use werkbank_graph::{
    Compiler, Failure, Fault, Imported, Importer, Nearby, Object, Overrides, Problem, Section,
    Source,
};

use crate::outline::Outline;
use crate::{APP, Flaw, Parameter, Shader, TokenKind, tokens};

const SECTIONS: &[Section] = &[Section { name: "shader", keys: Some(&["text"]) }];
const TEXT: [&str; 2] = ["shader", "text"];

/// What follows the header in a new document.
pub const NEW_BODY: &str =
    concat!("[shader]\ntext = \"\"\"\n", include_str!("templates/ray_marcher.wgsl"), "\"\"\"\n");

/// Takes a text that starts as WGSL does.
pub const WGSL_TEXT: Importer = Importer { title: "WGSL", recognise, convert };

/// The text of a document. It is empty if that has none.
pub fn text_of(document: &Document) -> Arc<str> {
    match document.root().at(&TEXT) {
        Some(Value::Text(text)) => text.clone(),
        _ => Arc::default(),
    }
}

/// Changes the text of a document.
pub fn set_text(old: &str, new: &str) -> Patch {
    if old.is_empty() {
        Patch::default().set(&TEXT, new)
    } else {
        Patch::default().edit_text(&TEXT, old, new)
    }
}

/// Writes another value for a parameter into a text. The error tells why that does not fit.
pub fn set_value(text: &str, name: &str, value: &[f64]) -> Result<Patch, String> {
    let all =
        Parameter::all_in(text).map_err(|it| format!("{}: {}", it.place_in(text), it.cause))?;
    let unknown = || Overrides::refusal(name, None, all.iter().map(|it| &*it.knob.name));
    let parameter = all.iter().find(|it| *it.knob.name == *name).ok_or_else(unknown)?;
    Ok(set_text(text, &parameter.written_into(text, value)?))
}

/// The compiler of Shader documents.
pub fn compiler() -> Compiler {
    let is_animated = |document: &Document| {
        let text = text_of(document);
        text.contains("time") && Outline::of(&text).is_ok_and(|it| it.reads("time"))
    };
    Compiler::new(SECTIONS, is_animated, |source, time, context| {
        if source.document.root().at(&TEXT).is_some_and(|it| it.as_text().is_none()) {
            return Err(vec![source.problem(&TEXT, Fault::Value, "`text` must be WGSL in quotes")]);
        }
        let text = text_of(&source.document);
        let mut shader = Shader::compile_with(&text, context.cache())
            .map_err(|it| vec![in_file(&it, source, &text)])?;
        shader.time = time;
        Ok(shader)
    })
}

fn in_file(flaw: &Flaw, source: &Source, text: &str) -> Problem {
    let in_app = format!("{}, {}", source.document.header().name, flaw.place_in(text));
    Problem {
        place: source.document.place_in_text(&TEXT, flaw.span.start),
        place_in_app: Some(in_app.into()),
        ..source.problem(&TEXT, Fault::Value, &flaw.cause)
    }
}

fn recognise(start: &[u8]) -> Result<bool, Failure> {
    let text = String::from_utf8_lossy(start);
    let is_comment = |kind| matches!(kind, TokenKind::Comment | TokenKind::OpenComment);
    Ok(match tokens(&text).find(|it| !is_comment(it.kind)) {
        Some(first) => {
            let starts = ["fn", "struct", "const", "alias", "var", "override", "enable", "@"];
            starts.contains(&first.text)
                && tokens(&text).any(|it| matches!(it.text, ":" | "fn" | "="))
        }
        None => start.len() == Importer::START_BYTES && text.contains('/'),
    })
}

fn convert(file: Vec<u8>, _: &dyn Nearby) -> Result<Imported, Failure> {
    let text = str::from_utf8(&file)
        .map_err(|_| Failure::new("this is not UTF-8 text; save the file as UTF-8"))?;
    let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Shader::compile(&text)
        .map_err(|it| Failure::new(format!("{}: {}", it.place_in(&text), it.cause)))?;
    let body = format!("[shader]\ntext = {}\n", Value::from(text).spread());
    Ok(Imported { app: APP, object: Shader::TYPE, body, ..Imported::default() })
}
