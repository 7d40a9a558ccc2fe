//! Work in the Code app and with its documents in textures, through `werkbank drive`.

use werkbank_tests::{Image, Sandbox};

const DOUBLE: &str = ".def.i n\nin.i n\nadd.i n,n,n\nout.i n\n";

/// A project with the Code document `c.frd`, called "Mine".
fn project(form: &str, program: &str, values: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    let header = format!("format = 1\nguid = '{}'\nname = 'Mine'", Sandbox::guid(9));
    let code = format!("[code] # keep me\nform = \"{form}\"\ntext = \"\"\"\n{program}\"\"\"");
    let file = format!("{header}\napp = 'code'\nobject = 'code'\n\n{code}\n\n[input]\n{values}\n");
    sandbox.write("art/c.frd", file);
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

#[test]
fn typing_is_compiled_at_once_undone_by_words_and_saved_as_one_line() {
    let sandbox = project("assembler", DOUBLE, "n = 4");
    let original = text(&sandbox, "art/c.frd");
    sandbox.drive(
        "art/c.frd",
        "expect 'Result n' 8; key Down; key Down; key End; key Enter; type 'mul.i n,n,k'; \
         expect 'Error in line 4'; expect results 'out of date'; key Ctrl+Home; key F8; \
         expect Status 'line 4, column 11   ·   all changes journaled'; \
         key Delete; type 10; expect-no Fault; expect 'Result n' 80",
    );
    // The history outlives the program, and the caret follows what is undone.
    sandbox.drive(
        "art/c.frd",
        "expect 'Result n' 80; key Ctrl+Z; key Ctrl+Z; key Ctrl+Z; type n,n,3; expect 'Result n' 24; \
         key Ctrl+Z; expect Fault; key Ctrl+Y; key Ctrl+S; expect-focus Source",
    );
    assert_eq!(text(&sandbox, "art/c.frd"), original.replace("out.i", "mul.i n,n,3\nout.i"));
}

#[test]
fn all_text_can_be_deleted_and_written_anew() {
    let sandbox = project("assembler", DOUBLE, "n = 4");
    sandbox.drive(
        "art/c.frd",
        "key Ctrl+A; key Delete; expect results 0; click Expression; expect Fault; click Source; \
         type 'n n *'; expect 'Result result' 16; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/c.frd").contains("form = \"expression\"\ntext = \"n n *\"\n"));
}

#[test]
fn inputs_are_set_and_values_that_nothing_reads_can_be_removed() {
    let sandbox = project("assembler", DOUBLE, "n = 4\nspare = 1");
    sandbox.drive(
        "art/c.frd",
        "click n; type '3 * 7'; key Enter; expect 'Result n' 42; click Remove; expect-no Remove; \
         expect-no Picture; click Save",
    );
    assert!(text(&sandbox, "art/c.frd").ends_with("[input]\nn = 21\n"));
}

#[test]
fn an_input_of_an_expression_gets_its_type_from_the_user() {
    let sandbox = project("expression", "tint.g * 5\n", "tint = 0");
    sandbox.drive(
        "art/c.frd",
        "expect Fault; click 'Type of tint'; click RGB; expect-no Fault; \
         click 'tint code'; key Ctrl+A; type '#003300'; key Enter; expect 'Result result' 1; click Save",
    );
    assert!(text(&sandbox, "art/c.frd").contains("\ntint = \"#003300\"\n"));
}

#[test]
fn a_switch_of_form_keeps_all_that_was_typed() {
    let sandbox = project("assembler", DOUBLE, "n = 4");
    let dump = sandbox.drive(
        "art/c.frd",
        "click Expression; expect Fault; click Assembler; expect 'Result n' 8; \
         key Ctrl+N; click Code; type Fresh; key Enter; expect Picture; expect 'Result color'; \
         click Expression; expect-no Fault; expect 'Result result'; dump",
    );
    assert!(dump.contains("tint.rgb * wave"), "{dump}");
    assert!(text(&sandbox, "art/fresh.frd").contains("app = \"code\""));
}

#[test]
fn the_reference_inserts_at_the_caret_and_every_pass_can_be_seen() {
    let sandbox = project("assembler", DOUBLE, "n = 4");
    let dump = sandbox.drive(
        "art/c.frd",
        "key Down; key Down; key Ctrl+Space; type neg.i; key Enter; type n,n; key Enter; \
         expect 'Result n' -8; click Pass; click Translated; expect 'Previous pass' disabled; \
         click 'Next pass'; dump",
    );
    assert!(dump.contains("2 of ") && dump.contains("out n = "), "{dump}");
    assert_eq!(dump.contains("vpsubd"), cfg!(target_arch = "x86_64"), "{dump}");
}

#[test]
fn an_operator_takes_its_code_and_its_values_along_into_another_document() {
    let sandbox = Sandbox::default();
    sandbox.run("new art --gallery").succeeded();
    let exported = || {
        sandbox.run("export art/worn-mosaic.frd -o out.png --size 64").succeeded();
        sandbox.read("out.png")
    };
    let before = exported();
    sandbox.drive(
        "art/worn-mosaic.frd",
        "click 'Key colour' role=item; click Move; key Enter; type Glass; key Enter; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/glass.frd").contains("\nset.tolerance = 0.3\n"));
    assert!(!text(&sandbox, "art/worn-mosaic.frd").contains("key-color.frd"));
    assert!(exported() == before);
}

#[test]
fn a_letter_typed_into_a_long_program_costs_the_journal_little() {
    let program = DOUBLE.replace("add.i n,n,n\n", &"add.i n,n,3\n".repeat(10_000));
    let sandbox = project("assembler", &program, "n = 4");
    sandbox.drive(
        "art/c.frd",
        "expect 'Result n' 30004; key Ctrl+End; key Up; type 'sub.i n,n,4'; key Enter; \
         expect 'Result n' 30000; type x; expect 'Error in line 10004'",
    );
    let journal =
        sandbox.names("home/state/journals").into_iter().find(|it| it.ends_with(".journal"));
    let journal = sandbox.read(&format!("home/state/journals/{}", journal.unwrap()));
    assert!(journal.len() < 2 * program.len(), "{}", journal.len());
}

#[test]
fn a_texture_finds_code_by_name_sets_its_inputs_and_follows_its_edits() {
    let sandbox = project("expression", "a * gain\n", "gain = 0.5");
    let grey = "graph.root = 'grey'\n[op.grey]\nkind = 'texture.flat'\ncolor = [0.8, 0.8, 0.8]";
    sandbox.write_texture("art/a.frd", 1, grey);
    let exported = |steps: &str| {
        sandbox.drive("art/a.frd", &format!("{steps}; key Ctrl+Shift+S"));
        sandbox.run("export art/a.frd -o a.png --size 2").succeeded();
        Image::decode(&sandbox.read("a.png")).samples()[0]
    };
    assert_eq!(exported("key Tab; type mine; key Enter; expect Mine code role=item"), 102);
    assert_eq!(
        exported("click Gain; type 0.25; key Enter; expect Mine 'code, own gain' role=item"),
        51
    );
    assert!(text(&sandbox, "art/a.frd").contains("\nset.gain = 0.25\n"));
    let dump = sandbox.drive(
        "art/a.frd",
        "click Open; key End; type ' + )'; click 'Texture 1' role=tab; expect Problem; dump",
    );
    let on_the_box =
        |line: &str| line.starts_with("item") && line.contains("Mine, line 1, column 12: ");
    assert!(dump.lines().any(on_the_box), "{dump}");
    let mend = "click Open; key End; key Backspace; type 0.2; click 'Texture 1' role=tab";
    assert_eq!(
        exported(&format!("{mend}; expect-no Problem; click 'Reset Gain'; expect-no 'Reset Gain'")),
        153
    );
    assert!(!text(&sandbox, "art/a.frd").contains("set"));
    assert_eq!(exported("key Delete; expect-no Mine role=item"), 204);
    assert!(!text(&sandbox, "art/a.frd").contains("links"));
}

#[test]
fn the_caret_and_the_view_are_as_they_were_left() {
    let program = DOUBLE.replace("add.i n,n,n\n", &"add.i n,n,3\n".repeat(200));
    let sandbox = project("assembler", &program, "n = 4");
    sandbox.write_texture("art/a.frd", 1, "");
    let other_tab = "key F1; double-click 'Texture 1'; click Mine role=tab";
    let mut steps = "key Ctrl+End; key Up; key Up; key End; screenshot 0.png".to_owned();
    for (number, away) in [(1, "key F1; key F1"), (2, other_tab)] {
        steps += &format!("; {away}; screenshot {number}.png; type 0; key Backspace");
    }
    sandbox.drive("art/c.frd", &format!("{steps}; type 0; expect 'Result n' 631"));
    let source = |file: &str| {
        let image = Image::decode(&sandbox.read(file));
        let (samples, channels) = (image.samples(), image.channels);
        let rows = samples.chunks(image.size[0] * channels).skip(100).take(700);
        rows.flat_map(|row| row[..400 * channels].to_vec()).collect::<Vec<_>>()
    };
    assert!(source("0.png") == source("1.png") && source("0.png") == source("2.png"));
}

#[test]
fn a_begun_word_is_completed_and_lines_are_commented() {
    let sandbox = project("assembler", ".def.f f\nin.f f\nout.f f\n", "f = 9");
    sandbox.drive(
        "art/c.frd",
        "key Down; key End; key Enter; type sq; key Ctrl+Space; key Enter; type f,f; \
         expect 'Result f' 3; key Ctrl+/; expect 'Result f' 9; key Ctrl+S; key Ctrl+/; \
         expect 'Result f' 3",
    );
    assert!(text(&sandbox, "art/c.frd").contains("\n; sqrt.f f,f\n"));
}

#[test]
fn a_slip_leaves_the_panes_as_they_were_until_it_is_kept_as_an_input() {
    let sandbox = project("expression", "u * gain + 1\n", "gain = 1\nu = 0.5\nold = 1\nolder = 2");
    sandbox.drive(
        "art/c.frd",
        "click 'Remove all'; expect-no Remove; click Source; key Ctrl+Home; key End; type ' + leng'; expect leng; type t; \
         expect Fault; expect-no leng; expect Picture; expect 'Result result' 1.5; click 'Keep as inputs'; \
         expect-no Fault; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/c.frd").ends_with("[input]\ngain = 1\nlengt = 0\nu = 0.5\n"));
}

#[test]
fn code_without_a_picture_offers_no_export_and_takes_hexadecimal_numbers() {
    project("assembler", DOUBLE, "n = 4").drive(
        "art/c.frd",
        "expect Export disabled; key Ctrl+E; expect-no Into; \
         click n; type 0xff00; key Enter; expect 'Result n' 130560",
    );
}
