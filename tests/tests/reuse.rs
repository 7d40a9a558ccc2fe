//! Documents that are used as operators, on the command line and in the editor.

use werkbank_tests::{Image, Sandbox};

const INTERFACE: &str = "[param.radius]\ntype = 'number'\ndefault = 0.01\nrange = [0, 0.2]\n\
    [param.seed]\ntype = 'integer'\ndefault = 1\n\
    [param.tint]\ntype = 'color'\ndefault = '#ff8000'\n\
    [param.lit]\ntype = 'switch'\ndefault = true\n\
    [variant.'Deep sea']\ntint = [0.1, 0.3, 0.7]\nradius = 0.05\n[variant.off]\nlit = false\n";

/// Operators that tint and soften `source`, with these texts for their values.
fn filter([radius, seed, tint, lit]: [&str; 4]) -> String {
    format!(
        "[graph]\nroot = 'out'\n\
         [op.noise]\nkind = 'texture.perlin'\nseed = {seed}\n\
         [op.soft]\nkind = 'texture.blur'\nin.source = 'source'\nradius = {radius}\n\
         [op.out]\nkind = 'texture.formula'\nin.a = 'soft'\nin.b = 'noise'\n\
         code = '{lit} ? mix(a, {tint}, b) : a * {tint}'\n"
    )
}

const CELLS: &str = "kind = 'texture.cells'\ncount = [3, 3]\n";

/// `filter.frd`, and `user.frd` with a link to it that has these further keys.
fn project(link: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    let operators = filter(["{ expr = 'radius' }", "{ expr = 'seed' }", "tint", "lit"]);
    let input = format!("[op.source]\nkind = 'input'\nin.stand_in = 'own'\n[op.own]\n{CELLS}");
    let mark = "[op.m]\nkind = 'mark'\nname = 'Blurred'\nin.source = 'soft'\n";
    sandbox.write_texture("art/filter.frd", 1, &format!("{INTERFACE}{operators}{input}{mark}"));
    let user = format!(
        "[links]\nfilter = {{ guid = '{}' }}\n[graph]\nroot = 'use'\n[op.cells]\n{CELLS}seed = 8\n\
         [op.use]\nkind = 'link'\nto = 'filter'\nin.source = 'cells'\n{link}",
        Sandbox::guid(1)
    );
    sandbox.write_texture("art/user.frd", 2, &user);
    sandbox
}

fn picture(sandbox: &Sandbox, arguments: &str) -> Vec<u8> {
    sandbox.run(&format!("export art/{arguments} -o out.png --size 40x24 --depth 16")).succeeded();
    sandbox.read("out.png")
}

/// The picture of the filter written out with constants, below cells with a seed.
fn flat(sandbox: &Sandbox, cells: u32, values: [&str; 4]) -> Vec<u8> {
    let body = format!("{}[op.source]\n{CELLS}seed = {cells}", filter(values));
    sandbox.write_texture("art/flat.frd", 3, &body);
    picture(sandbox, "flat.frd")
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(&format!("art/{file}"))).unwrap()
}

#[test]
fn a_use_equals_the_same_graph_written_out() {
    for (link, time, values) in [
        ("", 0, ["0.01", "1", "#ff8000", "1"]),
        ("variant = 'Deep sea'", 0, ["0.05", "1", "[0.1, 0.3, 0.7]", "1"]),
        ("variant = 'off'\nset.seed = 123456789", 0, ["0.01", "123456789", "#ff8000", "0"]),
        ("set.seed = 123456789\nset.tint = '#123456'", 0, ["0.01", "123456789", "#123456", "1"]),
        ("set.radius = { expr = 'time / 16' }", 2, ["0.125", "1", "#ff8000", "1"]),
    ] {
        let sandbox = project(link);
        let used = picture(&sandbox, &format!("user.frd --time {time}"));
        assert!(used == flat(&sandbox, 8, values), "{link}");
        sandbox.run("check art").succeeded();
    }
}

#[test]
fn export_sets_parameters_and_writes_variants_and_marks() {
    let sandbox = project("");
    let own = picture(&sandbox, "filter.frd --variant off --set tint=#123456 --set radius=1/8");
    assert!(own == flat(&sandbox, 0, ["0.125", "1", "#123456", "0"]));
    let used =
        picture(&sandbox, "user.frd --set use.variant=off --set use.seed=4 --set use.lit=on");
    assert!(used == flat(&sandbox, 8, ["0.01", "4", "#ff8000", "1"]));

    sandbox.write("set/keep", "");
    let all = "export art/filter.frd -o set/f.png --size 40x24 --depth 16 --variants all";
    sandbox.run(&format!("{all} --marks all")).succeeded();
    let files =
        ["f_Deep_sea.png", "f_Deep_sea_Blurred.png", "f_off.png", "f_off_Blurred.png", "keep"];
    assert_eq!(sandbox.names("set"), files);
    assert!(sandbox.read("set/f_off.png") == flat(&sandbox, 0, ["0.01", "1", "#ff8000", "0"]));
    assert!(
        sandbox.read("set/f_off_Blurred.png") == picture(&sandbox, "filter.frd --mark Blurred")
    );
    assert_eq!(Image::decode(&sandbox.read("out.png")).samples().len(), 40 * 24);

    for (arguments, words) in [
        (
            "filter.frd --set radios=0",
            "--set radios=0: there is no parameter `radios`; did you mean",
        ),
        ("filter.frd --set radius=1", "`radius` must be from 0 to 0.2, not 1"),
        ("filter.frd --set seed=1.5", "`seed` must be a whole number"),
        ("filter.frd --variant on", "--variant on: there is no variant `on`"),
        ("filter.frd --mark Sharp", "there is no mark `Sharp` (marks: `Blurred`)"),
        ("user.frd --variants all", "the document has no variants"),
    ] {
        sandbox.run(&format!("export art/{arguments} -o no.png")).failed_saying(&[words]);
    }
}

#[test]
fn a_fault_in_one_variant_leaves_no_part_of_the_set() {
    let sandbox = project("");
    sandbox.write("art/filter.frd", text(&sandbox, "filter.frd") + "[variant.wrong]\nseed = 0.5\n");
    sandbox.run("export art/filter.frd -o art/f.png --variants all").failed_saying(&["wrong"]);
    assert_eq!(sandbox.names("art"), ["filter.frd", "project.frp", "user.frd"]);
}

#[test]
fn faults_of_spares_and_libraries_fail_the_check_and_not_the_export() {
    let aside = "[op.x]\nkind = 'newer'\nspare = 'use'\n[op.y]\nkind = 'newer'\n\
                 [op.shelf]\nkind = 'library'\nin.y = 'y'\n";
    let sandbox = project(aside);
    assert!(picture(&sandbox, "user.frd") == picture(&project(""), "user.frd"));
    assert_eq!(sandbox.run("check art").stderr.matches("unknown kind `newer`").count(), 2);
}

#[test]
fn a_link_has_controls_for_its_own_values_and_variant() {
    let sandbox = project("");
    let set = "click Radius role=slider; key Ctrl+A; type 0.125; key Enter";
    sandbox.drive("art/user.frd", &format!("click off; {set}; key Ctrl+S"));
    assert!(picture(&sandbox, "user.frd") == flat(&sandbox, 8, ["0.125", "1", "#ff8000", "0"]));
    sandbox.drive("art/user.frd", "click 'Reset Radius'; click Default; key Ctrl+S");
    assert!(!["set", "variant"].iter().any(|key| text(&sandbox, "user.frd").contains(key)));
}

#[test]
fn a_document_with_an_input_is_inserted_below_the_selection() {
    let sandbox = project("");
    sandbox.write_texture(
        "art/new.frd",
        4,
        &format!("[graph]\nroot = 'c'\n[op.c]\n{CELLS}seed = 8"),
    );
    sandbox.drive("art/new.frd", "key Tab; type 'Texture 1'; key Enter; expect Radius; key Ctrl+S");
    assert!(picture(&sandbox, "new.frd") == picture(&sandbox, "user.frd"));
}

#[test]
fn the_document_window_edits_parameters_and_variants() {
    let sandbox = project("set.radius = 0.125");
    let (before, used) = (text(&sandbox, "filter.frd"), picture(&sandbox, "user.frd"));
    let enter =
        |label: &str, text: &str| format!("click '{label}'; key Ctrl+A; type '{text}'; key Enter");
    let steps = [
        "size 1600x1200; click 'document: Texture 1'".into(),
        enter("Name of radius", "softness"),
        enter("Range of softness", "0 to 0.5"),
        "click 'Remove off'; click 'Deep sea'; expect Softness 0.010".into(),
        "click 'Make default'; expect Softness 0.050".into(),
        enter("New variant", "Mine"),
        "click 'Remove tint'; click 'Add a parameter'; click Vector".into(),
        "key Ctrl+S".into(),
    ];
    sandbox.drive("art/filter.frd", &steps.join("; "));
    let after = text(&sandbox, "filter.frd");
    for part in ["range = [0, 0.5]", "was = [\"radius\"]", "[variant.Mine]", "[param.offset]"] {
        assert!(after.contains(part), "{part} in {after}");
    }
    assert!(!after.contains("tint") && !after.contains("variant.off"), "{after}");
    assert!(
        picture(&sandbox, "user.frd") == flat(&sandbox, 8, ["0.125", "1", "[0.1, 0.3, 0.7]", "1"])
    );
    sandbox.drive("art/filter.frd", &("key Ctrl+Z; ".repeat(7) + "key Ctrl+S"));
    assert_eq!(text(&sandbox, "filter.frd").len(), before.len());
    assert!(picture(&sandbox, "user.frd") == used);
}

#[test]
fn exposing_and_extracting_keep_the_picture() {
    let sandbox = project("");
    let before = flat(&sandbox, 8, ["0.125", "7", "#123456", "1"]);
    let expose = "key Up; right-click Radius role=slider; click 'Expose this parameter'";
    let extract =
        "key Escape; key Ctrl+A; key Ctrl+G; key Ctrl+A; type Part; key Enter; key Ctrl+S";
    sandbox.drive("art/flat.frd", &format!("{expose}; {extract}"));
    assert_eq!(text(&sandbox, "flat.frd").matches("kind").count(), 1);
    assert!(picture(&sandbox, "flat.frd") == before && picture(&sandbox, "part.frd") == before);
    let sharp = picture(&sandbox, "flat.frd --set radius=0.01");
    assert!(sharp == flat(&sandbox, 8, ["0.01", "7", "#123456", "1"]));
}

const EXTRACT: &str = "key Ctrl+A; key Ctrl+G; key Ctrl+A; type Part; key Enter";

fn has_part(sandbox: &Sandbox) -> bool {
    sandbox.path("art/part.frd").exists()
}

#[test]
fn one_undo_takes_back_an_extraction_with_its_document() {
    let sandbox = project("");
    let before = flat(&sandbox, 8, ["0.125", "7", "#123456", "1"]);
    let original = text(&sandbox, "flat.frd");
    sandbox.drive("art/flat.frd", EXTRACT);
    let part = text(&sandbox, "part.frd");
    sandbox.drive("art/flat.frd", "key Ctrl+Z; expect Blur role=item; expect Save disabled");
    assert!(!has_part(&sandbox));
    sandbox.drive("art/flat.frd", "click Redo; key Ctrl+S");
    assert!(text(&sandbox, "part.frd") == part && picture(&sandbox, "flat.frd") == before);

    // The saved file links to it, so it has to outlast the undo.
    let dump = sandbox.drive("art/flat.frd", "key Ctrl+Z; dump");
    assert!(dump.contains("“Part” stays until “Texture 3” is saved"), "{dump}");
    assert!(picture(&sandbox, "flat.frd") == before);
    sandbox.drive("art/flat.frd", "key B; key B; key Ctrl+S");
    assert!(!has_part(&sandbox) && text(&sandbox, "flat.frd") == original);
}

#[test]
fn an_extracted_document_that_was_edited_or_is_used_outlasts_the_undo() {
    let edits: [(fn(&Sandbox), _); 3] = [
        (|it| drop(it.drive("art/part.frd", "key Tab; type levels; key Enter")), "been edited"),
        (
            |it| it.write("art/part.frd", text(it, "part.frd").replace("0.125", "0.1")),
            "been edited",
        ),
        (
            |it| drop(it.drive("art/user.frd", "key Tab; type Part; key Enter")),
            "“Texture 2” uses it",
        ),
    ];
    for (edit, reason) in edits {
        let sandbox = project("");
        flat(&sandbox, 8, ["0.125", "7", "#123456", "1"]);
        sandbox.drive("art/flat.frd", EXTRACT);
        edit(&sandbox);
        let dump = sandbox.drive("art/flat.frd", "key Ctrl+Z; expect Save disabled; dump");
        assert!(dump.contains(reason), "{dump}");
        sandbox.drive("art/part.frd", "expect Blur role=item");
    }
}

#[test]
fn inputs_marks_and_libraries_are_added_in_the_editor() {
    let sandbox = project("");
    let before = flat(&sandbox, 8, ["0.125", "7", "#123456", "1"]);
    sandbox.drive(
        "art/flat.frd",
        "key Up; key Tab; type mark; key Enter; key F2; type Soft; key Enter; \
         key Tab; type library; key Enter; \
         click Cells; click 'document: Texture 3'; click 'Add an input'; expect 'Name of source-2'; \
         key Ctrl+S",
    );
    sandbox.run("check art").succeeded();
    let written = text(&sandbox, "flat.frd");
    assert!(["\"mark\"", "\"library\"", "\"input\""].iter().all(|kind| written.contains(kind)));
    assert!(picture(&sandbox, "flat.frd") == before);
    let marked = picture(&sandbox, "flat.frd --mark Soft");
    sandbox.write("art/flat.frd", written.replace("root = 'out'", "root = 'soft'"));
    assert!(marked == picture(&sandbox, "flat.frd"));
}

#[test]
fn the_row_of_an_exposed_parameter_changes_that_of_the_document() {
    let sandbox = project("");
    let set = "key Up; click Radius role=slider; key Ctrl+A; type 0.125; key Enter; key Ctrl+S";
    flat(&sandbox, 8, ["{ expr = '0.01' }", "1", "#ff8000", "1"]);
    let driven = text(&sandbox, "flat.frd").replace("'0.01'", "'radius'");
    sandbox.write("art/flat.frd", format!("{driven}\n{INTERFACE}"));
    sandbox.drive("art/flat.frd", set);
    let after = text(&sandbox, "flat.frd");
    assert!(after.contains("default = 0.125") && after.contains("expr = 'radius'"), "{after}");
    assert!(picture(&sandbox, "flat.frd") == flat(&sandbox, 8, ["0.125", "1", "#ff8000", "1"]));
}

#[test]
fn new_marks_get_free_labels() {
    let sandbox = project("");
    let add = "key Tab; type mark; key Enter";
    sandbox.drive("art/user.frd", &format!("{add}; click Cells; {add}; key Ctrl+S"));
    sandbox.write("set/keep", "");
    sandbox.run("export art/user.frd -o set/u.png --size 8x8 --marks all").succeeded();
    assert_eq!(sandbox.names("set"), ["keep", "u.png", "u_Mark_1.png", "u_Mark_2.png"]);
}
