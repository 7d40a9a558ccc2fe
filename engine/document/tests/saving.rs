//! Saving changes only the bytes that it must.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use werkbank_document::{Document, Guid, Patch, Table, Value};

const TIDY: &str = r#"format = 1
guid = "aff7d5fe-ec73-46d8-801d-db94dc3f84f5"
name = "Soft"
app = "texture"
object = "bitmap"

[graph]
root = "d"

# The noise.
[op.b]
kind = "noise"
future = { x = 1979-05-27 }
# seed = 4

# The blur.
[op.d]
kind = "blur"
in.a = "b"
a = [
  1, # first
  2,
]
radius = 0.01 # of the width
"#;

const UNTIDY: &str = r#"# Top.
format = 1
guid = "aff7d5fe-ec73-46d8-801d-db94dc3f84f5"
graph.a = 1
name = "Soft"
graph.b.c = '''
x'''
app = "texture"
object = "bitmap"
[op.c.in]
a = "b"
[[a]]
b = 1
[op]
  a = { kind = "x", in.a = "b", in.b = "c" }
  d.kind = "y"
[[a]]
[a.c]
[op.b] # Empty.
[b.c.d]
a = nan"#;

fn changed(text: &str, patch: Patch) -> String {
    let mut document = Document::parse(text.as_bytes()).unwrap();
    document.apply(&patch).unwrap();
    document.to_text()
}

fn operator(kind: &str) -> Table {
    Table::default().with("kind", kind)
}

#[test]
fn one_parameter_changes_one_line_and_keeps_comments() {
    let patch = Patch::default().set(&["op", "d", "radius"], 0.1);
    assert_eq!(changed(TIDY, patch), TIDY.replace("0.01 #", "0.1 #"));
    let patch = Patch::default().set(&["op", "d", "a"], Value::from_iter([5, 2]));
    assert_eq!(changed(TIDY, patch), TIDY.replace("1, # first", "5, # first"));
}

#[test]
fn new_lines_and_tables_go_where_they_sort() {
    let inputs = Table::default().with("source", "b").with("mask", "d");
    let link = Table::default().with("file", "x.frd").with("guid", Guid::from_random([0; 16]));
    let patch = Patch::default()
        .set(&["op", "e"], operator("last"))
        .set(&["op", "c"], operator("middle").with("angle", 0.5).with("in", inputs))
        .set(&["op", "a"], operator("first"))
        .set(&["op", "d", "in", "b"], "c")
        .set(&["op", "d", "name"], "Soft")
        .set(&["op", "d", "z"], true)
        .set(&["links", "x"], link);
    let links =
        "[links]\nx = { guid = \"00000000-0000-4000-8000-000000000000\", file = \"x.frd\" }\n\n";
    let middle = "[op.c]\nkind = \"middle\"\nin.mask = \"d\"\nin.source = \"b\"\nangle = 0.5\n\n";
    let expected = TIDY
        .replace("[graph]", &format!("{links}[graph]"))
        .replace("# The noise", "[op.a]\nkind = \"first\"\n\n# The noise")
        .replace("# The blur", &format!("{middle}# The blur"))
        .replace("in.a = \"b\"\n", "name = \"Soft\"\nin.a = \"b\"\nin.b = \"c\"\n")
        + "z = true\n\n[op.e]\nkind = \"last\"\n";
    assert_eq!(changed(TIDY, patch.clone()), expected);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(changed(&windows(TIDY), patch), windows(&expected));
}

#[test]
fn a_deleted_table_takes_only_its_own_comments() {
    let (start, end) = (TIDY.find("# The noise").unwrap(), TIDY.find("# The blur").unwrap());
    let expected = [&TIDY[..start], &TIDY[end..]].concat();
    assert_eq!(changed(TIDY, Patch::default().remove(&["op", "b"])), expected);
}

#[test]
fn a_drag_of_any_length_is_one_change() {
    let set = |radius: i32| Patch::default().set(&["op", "d", "radius"], radius);
    assert_eq!((0..100).map(set).fold(Patch::default(), Patch::then), set(99));
}

fn key() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["a", "b", "c", "d", "in", "kind", "two words", ""][..])
}

fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        any::<i32>().prop_map(Value::from),
        any::<f32>().prop_map(Value::from),
        "[a\"'\\\\\n\r#\u{0}石\\[]{0,6}".prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 8, 3, |inner| {
        let table = |entries: Vec<(&str, Value)>| {
            Value::Table(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
        };
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from_iter),
            prop::collection::vec((key(), inner), 0..3).prop_map(table),
        ]
    })
}

fn change() -> impl Strategy<Value = Patch> {
    let top = prop::sample::select(&["op", "op", "op", "graph", "a", "b"][..]);
    (top, prop::collection::vec(key(), 0..4), prop::option::weighted(0.7, value())).prop_map(
        |(top, rest, value)| {
            let path = [&[top], &rest[..]].concat();
            match value {
                Some(value) => Patch::default().set(&path, value),
                None => Patch::default().remove(&path),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_changes_read_back_merge_and_undo(
        text in prop::sample::select(&[TIDY, UNTIDY][..]),
        is_crlf: bool,
        changes in prop::collection::vec(change(), 1..10),
    ) {
        let text = if is_crlf { text.replace('\n', "\r\n") } else { text.into() };
        let original = Document::parse(text.as_bytes()).unwrap();
        let mut document = original.clone();
        let (mut merged, mut undo) = (Patch::default(), Patch::default());
        for patch in changes {
            let Ok(inverse) = document.apply(&patch) else { continue };
            (merged, undo) = (merged.then(patch), inverse.then(undo));
            let saved = document.to_text();
            prop_assert_eq!(&Document::parse(saved.as_bytes()), &Ok(document.clone()), "{}", saved);
        }
        let journalled = Patch::from_value(&merged.to_value().to_string().parse().unwrap()).unwrap();
        for patch in [journalled, Patch::between(original.root(), document.root())] {
            let mut replayed = original.clone();
            replayed.apply(&patch).unwrap();
            prop_assert_eq!(&replayed, &document);
        }
        document.apply(&undo).unwrap();
        prop_assert_eq!(document.to_text(), text);
    }
}
