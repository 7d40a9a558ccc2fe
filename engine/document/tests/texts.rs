//! Long texts in a document: edited in parts, saved line by line, and pointed into.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use werkbank_document::{Document, Error, Guid, Patch, Place, Value};

const PATH: [&str; 2] = ["code", "text"];

fn document(written: &str) -> Document {
    let body = format!("[code]\ntext = {written}\n\n[input]\nk = 1\n");
    Document::with_body(Guid::from_random([1; 16]), "A", "code", "code", &body).unwrap()
}

fn text_of(document: &Document) -> &str {
    document.root().at(&PATH).and_then(Value::as_text).unwrap()
}

/// The rest of the line in `file`, from `place` on.
fn from(file: &str, Place { line, column }: Place) -> String {
    file.lines().nth(line - 1).unwrap().chars().skip(column - 1).collect()
}

#[test]
fn a_byte_of_a_text_is_found_behind_any_quotes_and_escapes() {
    for written in [
        r#""a\tb \u00e4 \U0001F600 \"\n@here""#,
        r"'a\n ä @here'",
        "'''\nä\\\n\t@here\n'''",
        "\"\"\"first \\\n\n   \\\\ \"\" \n @here\n\"\"\"",
        "\"\"\"\\\n   @here\n\"\"\"",
    ] {
        let lf = document(written).to_text();
        for file in [lf.clone(), lf.replace('\n', "\r\n")] {
            let document = Document::parse(file.as_bytes()).unwrap();
            let place = document.place_in_text(&PATH, text_of(&document).find('@').unwrap());
            assert!(from(&file, place).starts_with("@here"), "{place} in {file}");
        }
    }
}

#[test]
fn a_place_in_an_unsaved_text_is_where_it_will_be_saved() {
    let mut document = document("'''\none\n'''");
    document.apply(&Patch::default().set(&PATH, "one\ntwo\n  @here\n")).unwrap();
    assert_eq!(from(&document.to_text(), document.place_in_text(&PATH, 10)), "@here");
}

#[test]
fn an_edit_holds_only_what_differs_and_fits_no_shorter_text() {
    let old = "add.i d,a,b\n".repeat(10_000);
    let patch = Patch::default().edit_text(&PATH, &old, &format!("{old}end"));
    assert_eq!(patch.to_value().to_string(), r#"[[["code", "text"], 120000, 120000, "end"]]"#);
    assert_eq!(document("'short'").apply(&patch), Err(Error::OtherText("code.text".into())));
}

fn any_text() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "ä", "Ĥ", "石", "\n", "\r", "\t", " ", "'''", "\"\"\"", "\"", "\\", "# ", "[input]",
        "\0", "<<<<<<<",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..12).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn any_edits_survive_the_journal_the_file_and_undo(
        texts in prop::collection::vec(any_text(), 1..5),
        line_end in prop::sample::select(vec!["\n", "\r\n"]),
    ) {
        let file = document("'start'").to_text().replace('\n', line_end);
        let mut edited = Document::parse(file.as_bytes()).unwrap();
        let (mut all, mut old) = (Patch::default(), "start");
        for new in &texts {
            all = all.then(Patch::default().edit_text(&PATH, old, new));
            old = new;
        }
        let journalled = Patch::from_value(&all.to_value().to_string().parse().unwrap()).unwrap();
        let undo = edited.apply(&journalled).unwrap();
        let saved = Document::parse(edited.to_text().as_bytes()).unwrap();
        prop_assert_eq!(text_of(&saved), old);
        prop_assert_eq!(&saved, &edited);
        edited.apply(&undo).unwrap();
        prop_assert_eq!(edited.to_text(), file);
    }
}

#[test]
fn a_change_of_an_unknown_shape_is_refused() {
    let read = |change: &str| Patch::from_value(&format!("[[['a']{change}]]").parse().unwrap());
    assert!(["", ", 1", ", 1, 2, 'x'"].into_iter().all(|change| read(change).is_some()));
    for change in [", 1, 2", ", 1, 2, 3", ", -1, 2, 'x'", ", 1, 2, 'x', 4"] {
        assert_eq!(read(change), None, "{change}");
    }
}
