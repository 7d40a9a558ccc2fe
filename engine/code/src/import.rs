//! Makes Code documents of assembler text.

use werkbank_document::{TEXT_LIMIT, Value};
use werkbank_graph::{Failure, Imported, Importer, Nearby, Object};
use werkbank_jit::assembler::Assembly;
use werkbank_jit::expression::line_and_column;

use crate::{APP, Code};

/// Takes a text whose first instruction declares a variable.
pub const ASSEMBLER_TEXT: Importer = Importer { title: "assembler text", recognise, convert };

/// Whether the first instruction declares a variable; `None` if there are only comments.
pub(crate) fn starts_as_assembler(text: &str) -> Option<bool> {
    let mut lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(';'))?;
    Some(first.get(..5).is_some_and(|it| it.eq_ignore_ascii_case(".def.")))
}

fn recognise(start: &[u8]) -> Result<bool, Failure> {
    let text = String::from_utf8_lossy(start);
    let comments_go_on = start.len() == Importer::START_BYTES && text.contains(';');
    Ok(starts_as_assembler(&text).unwrap_or(comments_go_on))
}

fn convert(file: Vec<u8>, _: &dyn Nearby) -> Result<Imported, Failure> {
    if file.len() > TEXT_LIMIT {
        return Err(Failure::new(werkbank_document::Error::TooLarge.to_string()));
    }
    let text = str::from_utf8(&file)
        .map_err(|_| Failure::new("this is not UTF-8 text; save the file as UTF-8"))?;
    let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    if let Err(error) = Assembly::parse(&text) {
        let (line, column) = line_and_column(&text, error.span.start);
        return Err(Failure::new(format!("line {line}, column {column}: {error}")));
    }
    let body = format!("[code]\nform = \"assembler\"\ntext = {}\n", Value::from(text).spread());
    Ok(Imported { app: APP, object: Code::TYPE, body, ..Imported::default() })
}
