//! A sheet as TOML, one line for each variable, curve, record and step of undo.
//! Values are written as in expressions, which read them back exactly.

mod posture;
mod steps;

use std::ops::Range;
use std::rc::Rc;

use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, Value};
use werkbank_jit::Expression;
use werkbank_jit::expression::{format_value, line_and_column};

use crate::calculator::Steps;
use crate::entry::{MOST_CHARACTERS, MOST_CURVES, MOST_VARIABLES};
use crate::sheet::{Answer, Curve, MOST_RECORDS, Record, Sheet, Variable};

const FORMAT: i64 = 1;
/// An entry, and the value of `ans` that a curve may have put before it.
const LONGEST_TEXT: usize = MOST_CHARACTERS + 100;

/// Why a text is not a sheet. It displays as `LINE: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct FileError {
    line: usize,
    cause: String,
}

/// The bytes at fault, and the cause.
type Read<T> = Result<T, (Option<Range<usize>>, String)>;

/// One line of a list.
struct Row<'d>(&'d Value);

impl Row<'_> {
    fn get(&self, key: &str) -> Option<&Value> {
        self.0.as_inline_table()?.get(key)
    }

    fn text(&self, key: &str) -> Read<String> {
        let text = self.get(key).and_then(Value::as_str);
        let text = text.filter(|text| text.chars().count() <= LONGEST_TEXT).map(String::from);
        text.ok_or_else(|| {
            (self.0.span(), format!("`{key}` must be a text of up to {LONGEST_TEXT} characters"))
        })
    }

    fn value(&self) -> Read<Vec<f32>> {
        let value = Expression::parse(&self.text("value")?).and_then(|it| it.evaluate(&[]));
        value.map_err(|error| (self.0.span(), format!("`value`: {error}")))
    }
}

/// What a sheet has a list of.
trait Listed: Clone + PartialEq {
    const KEY: &str;
    const MOST: usize;

    fn read(row: Row) -> Read<Self>;
    fn row(&self) -> Value;
}

fn table(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    InlineTable::from_iter(fields).into()
}

impl Listed for Variable {
    const KEY: &str = "variables";
    const MOST: usize = MOST_VARIABLES;

    fn read(row: Row) -> Read<Self> {
        Ok(Variable { name: row.text("name")?, value: row.value()? })
    }

    fn row(&self) -> Value {
        table([("name", (&self.name).into()), ("value", format_value(&self.value).into())])
    }
}

impl Listed for Curve {
    const KEY: &str = "curves";
    const MOST: usize = MOST_CURVES;

    fn read(row: Row) -> Read<Self> {
        Ok(Curve {
            name: row.text("name")?,
            parameter: row.text("parameter")?,
            formula: row.text("formula")?,
            is_hidden: row.get("hidden").and_then(Value::as_bool) == Some(true),
        })
    }

    fn row(&self) -> Value {
        table([
            ("name", (&self.name).into()),
            ("parameter", (&self.parameter).into()),
            ("formula", (&self.formula).into()),
            ("hidden", self.is_hidden.into()),
        ])
    }
}

impl Listed for Rc<Record> {
    const KEY: &str = "history";
    const MOST: usize = MOST_RECORDS;

    fn read(row: Row) -> Read<Self> {
        let answer = match row.get("curve") {
            Some(_) => Answer::Curve(row.text("curve")?),
            None => Answer::Value(row.value()?),
        };
        let warning = row.get("warning").and_then(Value::as_str).map(String::from);
        Ok(Rc::new(Record { entry: row.text("entry")?, answer, warning }))
    }

    fn row(&self) -> Value {
        let answer = match &self.answer {
            Answer::Value(value) => ("value", format_value(value).into()),
            Answer::Curve(name) => ("curve", name.into()),
        };
        let warning = self.warning.as_ref().map(|warning| ("warning", warning.into()));
        table([("entry", (&self.entry).into()), answer].into_iter().chain(warning))
    }
}

fn read_list<T: Listed>(root: &Item) -> Read<Vec<T>> {
    let (key, most) = (T::KEY, T::MOST);
    let Some(item) = root.get(key) else { return Ok(Vec::new()) };
    let list = item.as_array().filter(|list| list.len() <= most);
    let list =
        list.ok_or_else(|| (item.span(), format!("`{key}` must be a list of up to {most}")))?;
    list.iter().map(Row).map(T::read).collect()
}

fn read(text: &str) -> Read<(Sheet, Steps)> {
    let document = Document::parse(text).map_err(|it| (it.span(), it.message().trim().into()))?;
    let root = document.as_item();
    if let Some(format) = root.get("format").filter(|it| it.as_integer() != Some(FORMAT)) {
        return Err((format.span(), "a newer Werkbank wrote this".into()));
    }
    let (variables, curves) = (read_list(root)?, read_list(root)?);
    let mut sheet = Sheet { history: read_list(root)?, ..Sheet::default() };
    variables.into_iter().for_each(|variable| sheet.set_variable(variable));
    curves.into_iter().for_each(|curve| _ = sheet.set_curve(curve));
    let [done, undone] = ["undo", "redo"].map(|key| steps::read(root.get(key), &sheet));
    Ok((sheet, Steps { done, undone }))
}

fn lines(rows: impl Iterator<Item = Value>) -> Item {
    let mut list: Array = rows.collect();
    list.iter_mut().for_each(|row| row.decor_mut().set_prefix("\n    "));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    toml_edit::value(list)
}

fn write_list<T: Listed>(document: &mut DocumentMut, list: &[T]) {
    document[T::KEY] = lines(list.iter().map(T::row));
}

/// Reads what [`to_text`] wrote. No bytes are an empty sheet.
pub(crate) fn from_bytes(bytes: &[u8]) -> Result<(Sheet, Steps), FileError> {
    let text = str::from_utf8(bytes)
        .map_err(|error| (Some(error.valid_up_to()..bytes.len()), "this is not UTF-8".to_owned()));
    text.and_then(read).map_err(|(span, cause)| {
        let offset = span.unwrap_or_default().start;
        FileError { line: line_and_column(&String::from_utf8_lossy(bytes), offset).0, cause }
    })
}

pub(crate) fn to_text(sheet: &Sheet, Steps { done, undone }: &Steps) -> String {
    let mut document = DocumentMut::new();
    document["format"] = toml_edit::value(FORMAT);
    write_list(&mut document, &sheet.variables);
    write_list(&mut document, &sheet.curves);
    write_list(&mut document, &sheet.history);
    for (key, states) in [("undo", done), ("redo", undone)] {
        if !states.is_empty() {
            document[key] = lines(steps::rows(states, sheet));
        }
    }
    document.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT_1: &str = r#"format = 1
variables = [
    { name = "a", value = "[0.1, -inf, nan]" },
]
curves = [
    { name = "f", parameter = "t", formula = "a * t", hidden = true },
]
history = [
    { entry = "1 / 3", value = "0.33333334" },
    { entry = "f(t) = a * t", curve = "f" },
]
"#;

    #[test]
    fn the_first_format_is_read_however_it_was_saved() {
        for text in [FORMAT_1.into(), format!("\u{feff}{}", FORMAT_1.trim().replace('\n', "\r\n"))]
        {
            let (sheet, steps) = from_bytes(text.as_bytes()).unwrap();
            assert_eq!(sheet.last_value(), [1.0 / 3.0]);
            assert_eq!(to_text(&sheet, &steps), FORMAT_1);
        }
    }

    #[test]
    fn a_fault_has_its_line() {
        for (right, wrong, message) in [
            ("format = 1", "format = 2", "1: a newer Werkbank wrote this"),
            ("-inf", "z", "3: `value`: unknown name `z`"),
            ("\"t\"", "7", "6: `parameter` must be a text of up to 1100 characters"),
            ("\"1 / 3\"", "\"1 / 3", "9: "),
        ] {
            let error = from_bytes(FORMAT_1.replace(right, wrong).as_bytes()).unwrap_err();
            assert!(error.to_string().starts_with(message), "{error}");
        }
        let error = from_bytes(b"format = 1\n\xff").unwrap_err();
        assert_eq!(error.to_string(), "2: this is not UTF-8");
    }
}
