//! `werkbank calc` and `werkbank jit`, with generated code and with the interpreter.

use werkbank_tests::{Outcome, Sandbox};

/// Has an input and an output of each type.
const ALL_TYPES: &str = "\
; Größen
.def.i n, rest
.def.f x
.def.c tint
.def.v p
in.i n
in.f x
in.c tint
in.v p
mod.i rest,n,7
sqrt.f x,x
add.c tint,tint,0.5
add.v p,p,p
out.i rest
out.f x
out.c tint
out.v p
end
";
const ALL_SET: &str = "--set n=-9 --set x=2 --set tint=#ff000000 --set p=1:2:-3:0.25";
const ALL_RESULTS: &str = "rest = -2\nx = 1.4142135\ntint = 1:0.5:0.5:0.5\np = 2:4:-6:0.5\n";

/// Both back ends must say the same.
fn run<'a>(sandbox: &Sandbox, arguments: impl IntoIterator<Item = &'a str> + Clone) -> Outcome {
    let [compiled, interpreted] = ["on", "off"]
        .map(|jit| Outcome::of(sandbox.command().args(arguments.clone()).env("WERKBANK_JIT", jit)));
    assert_eq!(format!("{compiled:?}"), format!("{interpreted:?}"));
    compiled
}

fn jit(sandbox: &Sandbox, arguments: &str) -> Outcome {
    run(sandbox, ["jit"].into_iter().chain(arguments.split_whitespace()))
}

fn with_file(name: &str, text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write(name, text);
    sandbox
}

/// The text begins at line 10.
fn with_document(form: &str, text: &str, inputs: &str) -> Sandbox {
    let header = format!(
        "format = 1\nguid = '{}'\nname = 'A'\napp = 'code'\nobject = 'code'",
        Sandbox::guid(1)
    );
    with_file(
        "a.frd",
        format!("{header}\n\n[code]\nform = '{form}'\ntext = '''\n{text}'''\n[input]\n{inputs}"),
    )
}

#[track_caller]
fn assert_fails(outcome: Outcome, stderr: &str) {
    assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (Some(1), "", stderr));
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let manual = include_str!("../../docs/command-line.md");
    let blocks = |tag| manual.split(tag).skip(1).filter_map(|rest| rest.split("```").next());
    let sandbox = with_file("pick.asm", blocks("```asm").next().unwrap());
    let examples: Vec<_> =
        blocks("```console").flat_map(|it| it.split("$ werkbank ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (command, printed) = example.split_once('\n').unwrap();
        let (words, quoted) = command.split_once('\'').unwrap_or((command, ""));
        let outcome = run(&sandbox, words.split_whitespace().chain(quoted.strip_suffix('\'')));
        assert_eq!(outcome.stderr + &outcome.stdout, printed);
    }
}

#[test]
fn calc_takes_signs_options_and_loose_words() {
    let sandbox = Sandbox::default();
    for (arguments, value) in [
        (&["-1"][..], "-1"),
        (&["--1 - -pi * 0"], "1"),
        (&["-(1 + time)", "--threads", "1"], "-1"),
        (&["--threads", "1", "-3 abs"], "3"),
        (&["1", "-", "-2"], "3"),
        (&["a = 1e20;\r\n[a, -1 / 0, 0 / 0] // three"], "[1e20, -inf, nan]"),
    ] {
        let outcome = run(&sandbox, ["calc"].iter().chain(arguments).copied()).succeeded();
        assert_eq!(outcome.stdout, format!("{value}\n"));
    }
}

#[test]
fn calc_refuses_what_nests_too_deep() {
    let outcome = run(&Sandbox::default(), ["calc", &"(".repeat(100_000)]);
    let message = "error: expression:1:257: the expression nests deeper than the limit of 256\n";
    assert!(outcome.status == Some(1) && outcome.stderr.starts_with(message), "{outcome:?}");
    assert!(outcome.stderr.len() < 400);
}

#[test]
fn a_number_field_and_a_parameter_take_postfix() {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    let picture = |value: &str| {
        let operators =
            "[op.a]\nkind = 'texture.perlin'\n[op.b]\nkind = 'texture.blur'\nin.source = 'a'";
        sandbox.write_texture(
            "art/a.frd",
            1,
            &format!("[graph]\nroot = 'b'\n{operators}\nradius = {value}"),
        );
        sandbox.run("export art/a.frd -o a.png --size 32 --time 2").succeeded();
        sandbox.read("a.png")
    };
    assert!(picture("{ expr = 'time 16 /' }") == picture("0.125"));
    sandbox
        .drive("art/a.frd", "click Blur; click Radius; type '1 2 + 12 /'; key Enter; key Ctrl+S");
    assert!(String::from_utf8(sandbox.read("art/a.frd")).unwrap().contains("radius = 0.25"));
}

#[test]
fn jit_prints_each_output_however_the_file_was_saved() {
    let windows =
        format!("\u{feff}{}", ALL_TYPES.trim_end().replace('\n', "\r\n").replace(' ', "\t"));
    for text in [ALL_TYPES, &windows] {
        let outcome =
            jit(&with_file("a.asm", text), &format!("a.asm --set n=1 {ALL_SET}")).succeeded();
        assert_eq!((&*outcome.stdout, &*outcome.stderr), (ALL_RESULTS, ""));
    }
}

#[test]
fn an_input_that_is_not_set_is_zero() {
    let outcome = jit(&with_file("a.asm", ALL_TYPES), "a.asm --set x=9").succeeded();
    assert_eq!(outcome.stdout, "rest = 0\nx = 3\ntint = 0.5:0.5:0.5:0.5\np = 0:0:0:0\n");
    assert_eq!(outcome.stderr, "note: no `--set` for `n`, `tint`, `p`; using 0\n");
    let silent = jit(&with_file("a.asm", ""), "a.asm").succeeded();
    assert!(silent.stdout.is_empty() && silent.stderr.contains("no `out`"), "{silent:?}");
}

#[test]
fn a_buffer_of_vectors_is_read_inside_its_bounds() {
    let text = ".def.v image[], d\n.def.i at, p\nin.i at\naddr.i p,image\nadd.i p,p,at\nload.v d,p\nout.v d";
    let sandbox = with_file("a.asm", text);
    for (image, at, loaded) in
        [("1:2:3:4,#ff0000", 16, "1:0:0:1"), ("1,2", 32, "0:0:0:0"), ("", 0, "0:0:0:0")]
    {
        let outcome = jit(&sandbox, &format!("a.asm --set image={image} --set at={at}"));
        assert_eq!(outcome.succeeded().stdout, format!("d = {loaded}\n"));
    }
}

#[test]
fn a_wrong_setting_or_file_is_named() {
    let sandbox = with_file("a.asm", ALL_TYPES);
    sandbox.write("latin.asm", b".def.i n\n; Gr\xf6\xdfe");
    sandbox.write_texture("texture.frd", 1, "");
    for (arguments, parts) in [
        ("a.asm --set m=1", ["--set m=1", "no input `m` to set (inputs: `n`, `x`, `tint`, `p`)"]),
        ("a.asm --set n=1.5", ["--set n=1.5", "must be a whole number"]),
        ("a.asm --set x=0,5", ["--set x=0,5", "not a comma"]),
        ("a.asm --set tint=2", ["--set tint=2", "out of range"]),
        ("absent.asm", ["absent.asm", ""]),
        ("latin.asm", ["latin.asm:2", "not UTF-8"]),
        ("texture.frd", ["texture.frd", "no Code document"]),
    ] {
        jit(&sandbox, arguments).failed_saying(&parts);
    }
}

#[test]
fn a_fault_is_shown_in_its_line() {
    let text = ".def.i a, b\r\n\tadd.i a,1,b ; sum\r\n";
    let excerpt = "`b` is read before it is set\n  |     add.i a,1,b ; sum\n  |               ^\n";
    assert_fails(jit(&with_file("a.asm", text), "a.asm"), &format!("error: a.asm:2:12: {excerpt}"));
    let document = with_document("assembler", text, "");
    assert_fails(jit(&document, "a.frd"), &format!("error: ./a.frd:11:12: {excerpt}"));
}

#[test]
fn the_listing_shows_the_passes_and_then_the_results() {
    let text = ".def.f x, k\nin.f x\nmul.f k,1.5,3\nsqrt.f x,x\nadd.f x,x,k\nout.f x";
    let listing = jit(&with_file("a.asm", text), "a.asm --listing --set x=4").succeeded().stdout;
    let sections: Vec<_> = listing.split("\n\n").collect();
    let [built, .., last, results] = sections[..] else { panic!("{listing}") };
    assert!(built.contains("1.5") && !built.contains("4.5"), "{built}");
    assert!(sections[1..].iter().any(|it| it.contains("4.5") && !it.contains("1.5")), "{listing}");
    assert_eq!(last.contains("vsqrtps"), cfg!(target_arch = "x86_64"), "{last}");
    assert_eq!(results, "x = 6.5\n");
}

#[test]
fn a_document_runs_with_its_values_unless_they_are_set() {
    let values = "n = -9\nx = 2\ntint = '#ff000000'\np = [1, 2, -3, 0.25]";
    let sandbox = with_document("assembler", ALL_TYPES, values);
    let outcome = jit(&sandbox, "a.frd").succeeded();
    assert_eq!((&*outcome.stdout, &*outcome.stderr), (ALL_RESULTS, ""));
    assert_eq!(
        jit(&sandbox, "a.frd --set n=8").stdout,
        ALL_RESULTS.replace("rest = -2", "rest = 1")
    );
    jit(&with_document("assembler", ALL_TYPES, "n = 0.5"), "a.frd")
        .failed_saying(&["a.frd:30", "whole"]);

    let sandbox = with_document("expression", "p.yx * k + shift", "k = 2");
    let outcome = jit(&sandbox, "a.frd --set p=[1,3/2]").succeeded();
    assert_eq!(outcome.stdout, "result = [3, 2]\n");
    assert_eq!(outcome.stderr, "note: no `--set` for `shift`; using 0\n");
    jit(&sandbox, "a.frd --set p=1").failed_saying(&["--set p=1: this picks component 2"]);
    jit(&sandbox, "a.frd --set k=1+").failed_saying(&["--set k=1+", "expected a value"]);
    assert!(jit(&sandbox, "a.frd --set p=[1,2] --listing").stdout.contains("result.y"));
}
