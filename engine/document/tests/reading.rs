//! Files as people save them, and files that are broken.

use werkbank_document::{Document, Error, Guid, Patch, Place, ProjectFile, TEXT_LIMIT, Value};

const HEADER: &str = r#"format = 1
guid = "7cc89bc9-483d-42b2-a131-ece4ff4a1b48"
name = "石"
app = "texture"
object = "bitmap"
"#;

const BODY: &str = r#"
[op.soft]
kind = "texture.blur"
in.source = "noise"
code = '''
a
b'''
"#;

fn parse(body: &str) -> Result<Document, Error> {
    Document::parse(format!("{HEADER}{body}").as_bytes())
}

#[test]
fn every_way_of_writing_gives_the_same_values_and_keeps_its_bytes() {
    let plain = format!("{HEADER}{BODY}");
    let expected = Document::parse(plain.as_bytes()).unwrap();
    assert_eq!(expected.root().at(&["op", "soft", "code"]), Some(&"a\nb".into()));
    let inline =
        r#"op = { soft = { kind = "texture.blur", in = { source = "noise" }, code = "a\nb" } }"#;
    let dotted =
        "op.soft.kind = 'texture.blur'\nop.soft.code = \"a\\nb\"\n op . soft.'in'.source='noise'";
    for text in [
        plain.replace('\n', "\r\n"),
        format!("\u{feff}{plain}"),
        plain.trim_end().to_owned(),
        plain.replace("format = 1", "format = 1.0"),
        format!("{HEADER}{inline}"),
        format!("{HEADER}{dotted}"),
    ] {
        let document = Document::parse(text.as_bytes()).unwrap();
        assert_eq!(document, expected, "{text}");
        assert_eq!(document.to_text(), text);
    }
}

#[test]
fn keys_know_their_line_and_column() {
    let document = parse(&format!("{BODY}size = {{ '幅' = 1, height = 2 }}\n")).unwrap();
    let place = |path: &[&str]| document.place(path).to_string();
    assert_eq!(place(&["name"]), "3:1");
    assert_eq!(place(&["op", "soft"]), "7:5");
    assert_eq!(place(&["op", "soft", "in", "source"]), "9:4");
    assert_eq!(place(&["op", "soft", "size", "height"]), "13:19");
    assert_eq!(place(&["op", "soft", "absent"]), "7:5");
}

#[test]
fn broken_text_is_explained_at_its_line() {
    let line_of = |body: &str| parse(body).unwrap_err().place().unwrap().line;
    assert_eq!(line_of("\n[op.a]\nradius = 0,5\n"), 8);
    assert_eq!(line_of("[op.a]\n[op.a]\n"), 7);
    assert_eq!(line_of("[links]\nclouds = { guid = \"7cc8\" }\n"), 7);
    assert_eq!(line_of(&format!("deep = {}", "[".repeat(100_000))), 6);
    assert_eq!(line_of(&format!("{}a = 1", "a.".repeat(100_000))), 6);

    let conflict = "[op.a]\n<<<<<<< HEAD\nseed = 1\n=======\nseed = 2\n>>>>>>> theirs\n";
    assert_eq!(parse(conflict), Err(Error::ConflictMarkers(Place { line: 7, column: 1 })));
    assert_eq!(
        Document::parse(b"a = 1\nb = '\xe9'"),
        Err(Error::NotUtf8(Place { line: 2, column: 6 }))
    );
    assert_eq!(Document::parse(b"").unwrap_err().to_string(), "the header lacks `format`");
    assert_eq!(Document::parse(&vec![b'\n'; TEXT_LIMIT + 1]), Err(Error::TooLarge));
}

#[test]
fn pasted_characters_that_look_right_are_named() {
    for (line, named) in [
        ("a\u{a0}= 1", "a special space (U+00A0)"),
        ("a = “b”", "a typographic quote (U+201C)"),
        ("a = −1", "a typographic minus (U+2212)"),
    ] {
        assert!(parse(line).unwrap_err().to_string().ends_with(named), "{line}");
    }
}

#[test]
fn a_newer_format_is_read_but_never_changed() {
    let text = HEADER.replace("format = 1", "format = 2");
    let mut document = Document::parse(text.as_bytes()).unwrap();
    assert_eq!(document.apply(&Patch::default().set(&["name"], "x")), Err(Error::NewerFormat(2)));
    assert_eq!(document.to_text(), text);
}

#[test]
fn a_patch_that_fails_changes_nothing() {
    let mut document = parse(BODY).unwrap();
    let first = Patch::default().set(&["op", "new", "kind"], "link");
    assert!(document.apply(&first.clone().set(&["name", "first"], 1)).is_err());
    assert!(document.apply(&first.remove(&["guid"])).is_err());
    assert_eq!(document, parse(BODY).unwrap());
}

#[test]
fn a_project_file_keeps_any_name() {
    let name = "\"Quoted\"\r\n[links]\\ ورق".into();
    let project = ProjectFile { format: 1, guid: Guid::from_random([7; 16]), name };
    assert_eq!(ProjectFile::parse(project.to_text().as_bytes()), Ok(project));
}

#[test]
fn floats_are_written_short_and_read_back_exactly() {
    let written = [0.1, 1.0, -0.25, 1e-9, 3e20].map(|number: f32| Value::from(number).to_string());
    assert_eq!(written, ["0.1", "1", "-0.25", "1e-9", "3e20"]);
    for number in (0..0x7f80_0000).step_by(100_003).map(f32::from_bits) {
        let reread: Value = Value::from(number).to_string().parse().unwrap();
        assert_eq!(reread.as_number().unwrap() as f32, number);
    }
}

#[test]
fn a_text_whose_tree_would_not_fit_is_refused() {
    let tables = format!("a = [{}]", "{a.a.a.a.a={}},".repeat(300_000));
    assert_eq!(parse(&tables), Err(Error::TooManyValues));
    let numbers = parse(&format!("a = [{}]", "1,".repeat(1_000_000))).unwrap();
    assert_eq!(numbers.root().get("a").unwrap().as_list().unwrap().len(), 1_000_000);
}
