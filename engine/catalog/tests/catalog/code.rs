//! Code documents as operators of textures.

use werkbank_code::{Body, Form, NEW_BODY};
use werkbank_document::{Document, Guid, Patch, Value};
use werkbank_graph::{Cache, Context, Job};
use werkbank_texture::{Bitmap, Size};

use crate::{document, evaluate_among, mean_difference, object, sample, with_context};

/// More than one tile each way, and no multiple of one.
const SIZE: [u32; 2] = [150, 37];
const COLORS: &str = "[u, v, u * v, 1 - u]";

fn code_document(body: &str) -> Document {
    Document::with_body(Guid::from_random([2; 16]), "Code", "code", "code", body).unwrap()
}

/// A texture whose root runs `text`, with a formula as `a` and a grey one as `b`, and that code.
fn project(form: &str, text: &str, values: &str, settings: &str) -> [Document; 2] {
    let text = Value::from(text.replace(" | ", "\n") + "\n").spread();
    let code = code_document(&format!("[code]\nform = '{form}'\ntext = {text}\n[input]\n{values}"));
    let texture = document(&format!(
        "links.code.guid = '{}'\ngraph.root = 'run'\n\
         op.a = {{ kind = 'texture.formula', code = '{COLORS}' }}\n\
         op.b = {{ kind = 'texture.formula', code = 'u + v' }}\n\
         [op.run]\nkind = 'texture.code'\nto = 'code'\nin = {{ a = 'a', b = 'b' }}\n{settings}",
        code.header().guid
    ));
    [texture, code]
}

/// Compares every pixel with a function of its column and row.
#[track_caller]
fn assert_pixels<const N: usize>(bitmap: &Bitmap, expected: impl Fn(f32, f32) -> [f32; N]) {
    let page = sample(bitmap, SIZE);
    assert_eq!(page.planes().len(), N);
    for index in 0..(SIZE[0] * SIZE[1]) as usize {
        let (x, y) = (index % SIZE[0] as usize, index / SIZE[0] as usize);
        let found: Vec<_> = page.planes().iter().map(|plane| plane[index]).collect();
        let expected = expected(x as f32, y as f32);
        assert!(mean_difference(&found, &expected) < 1e-4, "{found:?} {expected:?} at {x}, {y}");
    }
}

fn shares(x: f32, y: f32) -> (f32, f32) {
    ((x + 0.5) / SIZE[0] as f32, (y + 0.5) / SIZE[1] as f32)
}

#[test]
fn the_place_the_size_and_the_time_are_supplied_in_both_forms() {
    let assembler = ".def.i x, height | .def.f y, width, u, v, time, t | .def.v r | in.i x | in.f y | \
        in.f width | in.i height | in.f u | in.f v | in.f time | itof t,x | setx r,t | sety r,y | \
        itof t,height | div.f t,width,t | setz r,t | mul.f t,v,time | add.f t,t,u | setw r,t | out.v r";
    for (form, text) in
        [("assembler", assembler), ("expression", "[x, y, width / height, u + v * time]")]
    {
        let bitmap = evaluate_among(&project(form, text, "u = 9\ntime = 9", ""), 2.5);
        assert_pixels(&bitmap, |x, y| [x, y, 150.0 / 37.0, shares(x, y).0 + shares(x, y).1 * 2.5]);
    }
}

#[test]
fn a_picture_is_converted_to_the_type_that_the_code_asks_for() {
    let run = |form, text, values| evaluate_among(&project(form, text, values, ""), 0.0);
    let colors = |x, y| {
        let (u, v) = shares(x, y);
        [u, v, u * v, 1.0 - u]
    };
    let grey = |x, y| {
        let [red, green, blue, _] = colors(x, y);
        [0.2126 * red + 0.7152 * green + 0.0722 * blue]
    };
    assert_pixels(&run("assembler", ".def.c a | in.c a | out.c a", ""), colors);
    assert_pixels(&run("assembler", ".def.f a | in.f a | out.f a", ""), grey);
    assert_pixels(&run("expression", "a", "a = 0"), grey);
    assert_pixels(&run("expression", "a", ""), colors);
    assert_pixels(&run("expression", "0 * b + a", "a = '#ff0000'"), colors);
    assert_pixels(&run("expression", "[0 * a, 1]", ""), |_, _| [0.0, 0.0, 0.0, 1.0]);
    assert_pixels(&run("expression", "0 * a", ""), |x, y| [0.0, 0.0, 0.0, colors(x, y)[3]]);
    assert_pixels(&run("expression", "a.a", ""), |x, y| [colors(x, y)[3]]);
    assert_pixels(&run("expression", "1 - b", ""), |x, y| {
        [1.0 - shares(x, y).0 - shares(x, y).1; 3]
    });
    assert_pixels(&run("expression", "[0 / 0, 1 / 0, 1] * (u > -1)", ""), |_, _| [0.0, 1e12, 1.0]);
}

/// Turns the picture `NAME` by half a circle, through addresses.
const TURN: &str = ".def.T NAME[], pixel | .def.i x, y, width, p, n | in.i x | in.i y | in.i width | \
    count.i n,NAME | mul.i y,y,width | sub.i n,n,y | sub.i n,n,x | sub.i n,n,1 | mul.i n,n,BYTES | \
    addr.i p,NAME | add.i p,p,n | load.T pixel,p | out.T pixel";

#[test]
fn a_buffer_is_the_whole_picture_in_any_type() {
    let turn = |name, kind, bytes| {
        let text = TURN.replace("NAME", name).replace("BYTES", bytes).replace(".T", kind);
        evaluate_among(&project("assembler", &text, "", ""), 0.0)
    };
    let turned = |x: f32, y: f32| shares(149.0 - x, 36.0 - y);
    let sum = |x, y| turned(x, y).0 + turned(x, y).1;
    for (kind, bytes) in [(".v", "16"), (".c", "8")] {
        assert_pixels(&turn("a", kind, bytes), |x, y| {
            let (u, v) = turned(x, y);
            [u, v, u * v, 1.0 - u]
        });
    }
    assert_pixels(&turn("b", ".v", "16"), |x, y| [sum(x, y), sum(x, y), sum(x, y), 1.0]);
    assert_pixels(&turn("b", ".f", "4"), |x, y| [sum(x, y)]);
    assert_pixels(&turn("b", ".i", "4"), |x, y| [sum(x, y).round_ties_even()]);
}

#[test]
fn a_run_of_code_with_buffers_is_the_same_fused_and_one_by_one() {
    let text = TURN.replace("NAME", "a").replace("BYTES", "16").replace(".T", ".v");
    let text = text.replace("out.v", ".def.v b | in.v b | mul.v pixel,pixel,b | out.v");
    let more = "[op.same]\nkind = 'texture.code'\nto = 'code'\nin = { a = 'b', b = 'run' }\n\
                [op.last]\nkind = 'texture.code'\nto = 'code'\nin = { a = 'a', b = 'same' }";
    let mut documents = project("assembler", &text, "", more);
    let (cache, job) = (Cache::default(), Job::default());
    let mut pages = Vec::new();
    for root in ["run", "same", "last"] {
        documents[0].apply(&Patch::default().set(&["graph", "root"], root)).unwrap();
        let bitmap = evaluate_among(&documents, 0.0);
        pages.push(bitmap.sample(Size::new(SIZE).unwrap(), &Context::new(&cache, &job)).unwrap());
    }
    assert!(pages[2] == sample(&evaluate_among(&documents, 0.0), SIZE) && pages[2] != pages[1]);
}

#[test]
fn an_override_replaces_the_value_of_the_document_and_may_be_animated() {
    let run = |settings, time| {
        let values = "gain = 2\ntint = '#ff3300'";
        evaluate_among(&project("expression", "tint * gain + lift", values, settings), time)
    };
    assert_pixels(&run("", 0.0), |_, _| [2.0, 0.4, 0.0]);
    assert_pixels(&run("set = { tint = [0, 1, 2], lift = 1 }", 0.0), |_, _| [1.0, 3.0, 5.0]);
    let animated = "set.tint = '#0000ff'\nset.gain = { keys = [[0, 0], [4, 8]] }";
    assert_pixels(&run(animated, 1.5), |_, _| [0.0, 0.0, 3.0]);
    assert_eq!(run("", 0.0).key(), run("", 7.0).key());
}

const WHOLE: &str = ".def.i n | .def.f f | in.i n | itof f,n | out.f f";

#[test]
fn an_animated_whole_number_is_rounded_between_its_keys() {
    let documents = project("assembler", WHOLE, "", "set.n = { keys = [[0, 0], [2, 3]] }");
    for (time, rounded) in [(0.2, 0.0), (0.5, 1.0), (1.5, 2.0)] {
        assert_pixels(&evaluate_among(&documents, time), |_, _| [rounded]);
    }
}

#[test]
fn faults_are_told_where_they_are_written() {
    let buffer = ".def.f table[], r | imm.f r,1 | out.f r";
    for (form, text, values, settings, expected) in [
        (
            "expression",
            "gain",
            "",
            "set.gian = 1",
            "Test.frd:14:1: operator `run`: there is no input `gian` to set; did you mean `gain`?",
        ),
        ("expression", "gain", "", "set.gain = [1, 2]", "`gain` must be one number"),
        ("expression", "gain", "", "set.gain = 'red'", "`set` of `gain` must be a colour"),
        ("expression", "u", "", "set.u = 1", "`u` cannot be set: the texture supplies it"),
        ("expression", "gain", "", "set.c = 1", "`a` to `d` are pictures"),
        ("assembler", WHOLE, "", "set.n = 0.5", "`n` must be a whole number"),
        (
            "expression",
            "c",
            "",
            "",
            "Test.frd:12:1: operator `run`: the code reads `c`, but nothing",
        ),
        ("expression", "[u, v]", "", "", "two numbers"),
        ("assembler", ".def.f x", "", "", "no result"),
        ("assembler", buffer, "", "", "the buffer `table` is none of the pictures"),
        ("assembler", ".def.f x |   out.f x", "", "", "Code.frd:11:9: "),
        (
            "assembler",
            ".def.i n | in.i n",
            "n = 0.5",
            "",
            "Code.frd:14:1: `n` must be a whole number",
        ),
        ("basic", "1", "", "", "Code.frd:8:1: `form` must be"),
    ] {
        let error = object(&project(form, text, values, settings), 0.0).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_link_to_what_is_no_code_is_a_problem() {
    let [texture, code] = project("expression", "1", "", "");
    let other = Document::with_body(code.header().guid, "Other", "texture", "bitmap", "").unwrap();
    let error = object(&[texture, other], 0.0).unwrap_err().to_string();
    assert!(error.ends_with("Other.frd gives a bitmap, but code is needed"), "{error}");
}

#[test]
fn a_new_document_has_the_same_picture_in_both_forms() {
    let mut document = code_document(NEW_BODY);
    let picture = |document: &Document| {
        let object = object(std::slice::from_ref(document), 0.0).unwrap();
        with_context(|context| object.preview([64, 64], context)).unwrap()
    };
    let assembler = picture(&document);
    document.apply(&Body::read(&document).set_form(Form::Expression)).unwrap();
    assert!(assembler.iter().zip(picture(&document)).all(|(a, b)| a.abs_diff(b) <= 1));
    let green = || assembler.iter().skip(1).step_by(4);
    assert!(green().any(|&it| it < 70) && green().any(|&it| it > 200));
}
