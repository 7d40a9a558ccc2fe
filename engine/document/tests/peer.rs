//! What is read, and what is refused, compared with `toml_edit`.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use toml_edit::{Item, TableLike};
use werkbank_document::{Document, Table, Value};

const HEADER: &str = "format = 1\nguid = '7cc89bc9-483d-42b2-a131-ece4ff4a1b48'
name = 'a'\napp = 'b'\nobject = 'c'\n";

#[rustfmt::skip]
const LINES: &[&str] = &[
    "[a]", "[a.b]", "[a.b.c]", "[b]", "[[a]]", "[[a.b]]", "[ 'b' . \"a\" ] # c", "", "# [", "\r",
    "a = 1", "b = -0.5e3", "c = 0x1_F", "a.b = true", "b.c = 'x'", "a.b.c = \"\\u00e9\\n\"",
    "a = {}", "b = { a.b = 1, a.c = [2] }", "c = [\n1, # ]\n[{ a = -inf }],\n]", "d = {\na = 1,\n}",
    "d = '''\n[a]\n'''", "e = 1979-05-27 07:32:00Z",
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "b", "1", "0.5", "1e999", "99999999999999999999", "1979-13-01", "'x'", "\"", "=", " = ",
    "a = ", "b = ", ".", ",", "[", "]", "[[", "]]", "{", "}", "\n", " ", "#", "\r", "\u{1}", "é",
];

fn table_of(table: &dyn TableLike) -> Table {
    table.iter().map(|(key, item)| (key.into(), item_of(item))).collect()
}

fn item_of(item: &Item) -> Value {
    match item {
        Item::Value(value) => value_of(value),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| table_of(table)).collect(),
        _ => table_of(item.as_table().unwrap()).into(),
    }
}

fn value_of(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::Array(items) => items.iter().map(value_of).collect(),
        Toml::InlineTable(table) => table_of(table).into(),
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(number) => Value::Int(*number.value()),
        Toml::Float(number) => Value::Float(*number.value()),
        Toml::Boolean(flag) => Value::Bool(*flag.value()),
        Toml::Datetime(date) => Value::Date(date.value().to_string().into()),
    }
}

fn ours_and_theirs(body: &str) -> [Option<Table>; 2] {
    let text = format!("{HEADER}{body}\n");
    let ours = Document::parse(text.as_bytes()).map(|document| document.root().clone());
    let theirs = toml_edit::Document::parse(&*text).map(|document| table_of(document.as_table()));
    [ours.ok(), theirs.ok()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn sound_lines_in_any_order(lines in prop::collection::vec(select(LINES), 0..7)) {
        let [ours, theirs] = ours_and_theirs(&lines.join("\n"));
        prop_assert_eq!(ours, theirs);
    }

    #[test]
    fn jumbled_pieces(pieces in prop::collection::vec(select(PIECES), 0..7)) {
        let text = pieces.concat();
        for body in [text.clone(), format!("c = [{text}]"), format!("c = {{{text}}}")] {
            let [ours, theirs] = ours_and_theirs(&body);
            prop_assert_eq!(ours, theirs, "{:?}", body);
        }
        let theirs = text.parse().ok().map(|value| value_of(&value));
        prop_assert_eq!(text.parse::<Value>().ok(), theirs);
    }
}
