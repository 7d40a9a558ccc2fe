//! Code documents by themselves: their inputs, results and flaws.

use werkbank_code::{ASSEMBLER_TEXT, Body, Code, Flawed, Form, INPUT_LIMIT, Spot};
use werkbank_document::{Document, Guid, Value};
use werkbank_graph::{KnobKind, Object, Overrides};
use werkbank_jit::Builder;

fn document(body: &str) -> Document {
    Document::with_body(Guid::from_random([3; 16]), "Code", "code", "code", body).unwrap()
}

fn compile(form: Form, text: &str, values: &str) -> Result<Code, Flawed> {
    let (form, text) = (form.name(), Value::from(text).spread());
    let body = format!("[code]\nform = '{form}'\ntext = {text}\n[input]\n{values}");
    Code::compile(&Body::read(&document(&body)))
}

fn results(code: &Code) -> Vec<String> {
    code.results().iter().map(|it| format!("{} = {}", it.name, it.text)).collect()
}

const ALL_TYPES: &str = ".def.i n, p\n.def.f f, table[]\n.def.c c\n.def.v v4\n\
    in.i n\nin.f f\nin.c c\nin.v v4\nout.i n\nout.f f\nout.c c\nout.v v4\n";

#[test]
fn values_of_every_type_arrive_exactly_and_an_input_without_one_is_zero() {
    let values = "n = 2147483647\nf = 0.1\nc = '#ff0000'\nv4 = [1, -2, 3.5, 1e20]\nspare = 'kept'";
    let code = compile(Form::Assembler, ALL_TYPES, values).unwrap();
    assert_eq!(results(&code), ["n = 2147483647", "f = 0.1", "c = 1:0:0:1", "v4 = 1:-2:3.5:1e20"]);
    let code = compile(Form::Assembler, ALL_TYPES, "").unwrap();
    assert_eq!(results(&code), ["n = 0", "f = 0", "c = 0:0:0:0", "v4 = 0:0:0:0"]);
    assert_eq!(code.natural_size(), [0, 0]);
}

#[test]
fn by_itself_a_buffer_holds_its_value() {
    let text = ".def.i p\n.def.f a[], f\naddr.i p,a\nload.f f,p\nout.f f";
    assert_eq!(results(&compile(Form::Assembler, text, "a = 7").unwrap()), ["f = 7"]);
}

#[test]
fn every_value_that_does_not_fit_is_a_flaw_and_the_inputs_are_still_known() {
    let values = "n = 3000000000\nf = [1, 2]\nc = '#12 + 1'\nv4 = true";
    let Flawed { flaws, inputs } = compile(Form::Assembler, ALL_TYPES, values).unwrap_err();
    let spots: Vec<_> = flaws.into_iter().map(|flaw| flaw.spot).collect();
    assert_eq!(spots, ["n", "f", "c", "v4"].map(|name| Spot::Input(name.into())));
    assert_eq!(inputs.unwrap().len(), 5);
}

#[test]
fn in_an_expression_the_value_gives_the_type() {
    let code = compile(Form::Expression, "p.y * tint", "p = [1, 2]\ntint = '#ff0033'").unwrap();
    assert_eq!(results(&code), ["result = [2, 0, 0.4]"]);
    assert_eq!(code.knobs()[1].kind, KnobKind::Color);
    assert_eq!(code.knobs()[1].written(), "#ff0033".into());
    let flawed = compile(Form::Expression, "1 + p.y", "").unwrap_err();
    assert!(matches!(flawed.flaws[0].spot, Spot::Text(_)) && flawed.inputs.is_some());
    let flawed = compile(Form::Expression, "sin * 2", "").unwrap_err();
    assert!(flawed.flaws[0].cause.contains("is a function"));
}

#[test]
fn other_values_give_the_same_program() {
    for (form, text) in [(Form::Assembler, ALL_TYPES), (Form::Expression, "n * f")] {
        let text = text.replace(", table[]", "");
        let code = compile(form, &text, "n = 1").unwrap();
        let other = code.with_overrides(&Overrides([("n".into(), vec![5.0])].into())).unwrap();
        let [first, second] = [code, other].map(|code| {
            let builder = Builder::new();
            let result = code.lower(&builder, |_| werkbank_code::Feed::Value);
            (builder.finish(&result), builder.uniforms())
        });
        assert!(first.0 == second.0 && first.1 != second.1);
    }
}

#[test]
fn too_many_inputs_are_refused() {
    let sum = |count| (0..count).map(|n| format!("k{n}")).collect::<Vec<_>>().join(" + ");
    assert!(compile(Form::Expression, &sum(INPUT_LIMIT), "").is_ok());
    let flawed = compile(Form::Expression, &sum(INPUT_LIMIT + 1), "").unwrap_err();
    assert_eq!(flawed.flaws[0].cause, "it has 257 inputs; the limit is 256");
}

#[test]
fn no_damage_to_an_example_makes_anything_panic() {
    let (mut random, mut sound) = (fastrand::Rng::with_seed(11), 0);
    for form in Form::ALL.repeat(300) {
        let mut text = form.example().to_owned();
        let at = random.usize(..text.len() - 4);
        let piece = random.choice(["", "a", "\n", "[]", ".a", "ä", "time", "1e39", "\"\"\""]);
        text.replace_range(at..at + random.usize(..4), piece.unwrap());
        match compile(form, &text, "tint = '#102030'") {
            Ok(code) => {
                sound += usize::from(code.results().len() < 2 && !code.listings().is_empty())
            }
            Err(Flawed { flaws, .. }) => {
                assert!(
                    matches!(&flaws[0].spot, Spot::Text(span) if text.get(span.clone()).is_some())
                );
            }
        }
    }
    assert!((100..500).contains(&sound), "{sound}");
}

#[test]
fn an_import_gives_the_same_document_however_the_file_was_saved() {
    let clean = "; \"\"\" and \\ stay\n.def.i\tx\nin.i x\nout.i x\n";
    let untidy = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    for file in [clean, &untidy] {
        assert_eq!((ASSEMBLER_TEXT.recognise)(file.as_bytes()), Ok(true));
        let imported = ASSEMBLER_TEXT.run(file.into()).unwrap();
        assert_eq!(&*Body::read(&document(&imported.body)).text, clean);
    }
    assert_eq!((ASSEMBLER_TEXT.recognise)(b"; settings\n[core]\n"), Ok(false));
    let refusal = ASSEMBLER_TEXT.run(".def.i x\r\n  out.i x".into()).unwrap_err().to_string();
    assert!(refusal.starts_with("line 2, column 9: "), "{refusal}");
}
