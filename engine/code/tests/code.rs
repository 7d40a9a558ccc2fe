//! Code documents by themselves: their inputs, results and flaws.

use werkbank_code::{ASSEMBLER_TEXT, Body, Code, Flawed, Form, INPUT_LIMIT, Spot};
use werkbank_document::{Document, Guid, Value};
use werkbank_graph::{Knob, KnobKind, Object, Overrides};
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
    let flawed = compile(Form::Expression, "1 + p.y", "p = 1").unwrap_err();
    assert!(matches!(flawed.flaws[0].spot, Spot::Text(_)) && flawed.inputs.is_some());
    let flawed = compile(Form::Expression, "sin * 2", "").unwrap_err();
    assert!(flawed.flaws[0].cause.contains("is a function"));
}

#[test]
fn other_values_give_the_same_program() {
    let overrides = Overrides { values: [("n".into(), vec![5.0])].into(), ..Overrides::default() };
    for (form, text) in [(Form::Assembler, ALL_TYPES), (Form::Expression, "n * f")] {
        let text = text.replace(", table[]", "");
        let code = compile(form, &text, "n = 1").unwrap();
        let other = code.with_overrides(&overrides).unwrap();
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
        let imported = ASSEMBLER_TEXT.run(file.into(), &()).unwrap();
        assert_eq!(&*Body::read(&document(&imported.body)).text, clean);
    }
    assert_eq!((ASSEMBLER_TEXT.recognise)(b"; settings\n[core]\n"), Ok(false));
    let refusal = ASSEMBLER_TEXT.run(".def.i x\r\n  out.i x".into(), &()).unwrap_err().to_string();
    assert!(refusal.starts_with("line 2, column 9: "), "{refusal}");
}

#[test]
fn a_name_without_a_value_that_is_nearly_a_known_one_is_a_flaw() {
    for (text, slip, meant) in [
        ("radius = 2; 1 + raduis", "raduis", "radius"),
        ("2 * PI", "PI", "pi"),
        ("u + lengt", "lengt", "length"),
        ("x / widht", "widht", "width"),
        ("gain + gian", "gian", "gain"),
    ] {
        let flaw = compile(Form::Expression, text, "gain = 1").unwrap_err().flaws.remove(0);
        assert_eq!(flaw.spot, Spot::Text(text.len() - slip.len()..text.len()));
        assert!(flaw.cause.contains(&format!("did you mean `{meant}`?")), "{flaw:?}");
        assert!(compile(Form::Expression, text, &format!("gain = 1\n{slip} = 0")).is_ok());
    }
    let honest = "dx = 1; size = size * 2; dx + dy + pos + count + power + tint1 + tint2 + size";
    assert!(compile(Form::Expression, honest, "tint1 = 1").is_ok());
}

#[test]
fn a_swizzle_gives_a_new_input_its_size() {
    let code = compile(Form::Expression, "centre.xy.x + glow.rgb + mist.a + k.x", "").unwrap();
    let shapes = Vec::from_iter(code.knobs().into_iter().map(|it| (it.kind, it.value.len())));
    let (numbers, color) = (KnobKind::Numbers, KnobKind::Color);
    assert_eq!(shapes, [(numbers, 2), (color, 3), (color, 4), (numbers, 1)]);
}

#[test]
fn assembler_that_is_read_as_an_expression_is_recognised() {
    let flawed = compile(Form::Expression, Form::Assembler.example(), "").unwrap_err();
    assert!(flawed.flaws[0].cause.contains("looks like assembler"), "{flawed:?}");
}

#[test]
fn a_program_counts_its_operations_and_not_its_letters() {
    let text = format!(".def.f p\nin.f p\n{}out.f p", "sin.f p,p\n".repeat(100));
    let code = compile(Form::Assembler, &text, "").unwrap();
    assert!(code.bytes() >= code.assembly().unwrap().program().bytes());
    assert!(code.bytes() > 16 * text.len());
}

#[test]
fn a_colour_is_written_so_that_nothing_is_lost() {
    let color = |value: Vec<f64>| Knob::new("c", KnobKind::Color, value);
    for byte in 0..=255 {
        let hex = Value::from(format!("#{byte:02x}00ff"));
        assert_eq!(color(Knob::read(&hex).unwrap().1).written(), hex);
    }
    for channel in [0.5, -0.25, 2.0] {
        let knob = color(vec![channel, 0.0, 1.0, 1.0]);
        assert_eq!(Knob::read(&knob.written()).unwrap().1, knob.value);
    }
}
