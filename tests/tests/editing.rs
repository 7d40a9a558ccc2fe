//! Work in the texture app and on the desktop, through `werkbank drive`.

use werkbank_tests::{Image, Sandbox};

const GREY: &str = "[graph]\nroot = 'grey'\n\n[op.grey] # keep me\nkind = 'texture.flat'\ncolor = [0.5, 0.5, 0.5, 1]";

fn project(body: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write_texture("art/a.frd", 1, body);
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

fn first_pixel(sandbox: &Sandbox, file: &str) -> Vec<u16> {
    let image = Image::decode(&sandbox.read(file));
    image.samples()[..image.channels].to_vec()
}

#[test]
fn an_operator_is_added_changed_exported_and_deleted() {
    let sandbox = project(GREY);
    let original = text(&sandbox, "art/a.frd");
    sandbox.drive(
        "art/a.frd",
        "key Tab; type form; key Enter; key Enter; key Ctrl+A; type '[a.r * 2, 0.2, 0]'; key Ctrl+S; \
         expect Status '1024 × 1024   ·   saved'; click Export; click 256; click '16 bits'; key Enter",
    );
    assert_eq!(first_pixel(&sandbox, "art/export/a.png"), [65535, 13107, 0]);
    assert!(text(&sandbox, "art/a.frd").contains("# keep me"));
    sandbox.run("export art/a.frd -o same.png --size 256x256 --depth 16").succeeded();
    assert!(sandbox.read("same.png") == sandbox.read("art/export/a.png"));

    sandbox.drive(
        "art/a.frd",
        "click Formula; key Delete; expect-no Formula; expect Flat role=item; click Save",
    );
    sandbox.run("export art/a.frd -o grey.png --size 2x2").succeeded();
    assert_eq!(first_pixel(&sandbox, "grey.png")[0], 128);
    let settings = "[export]\ndepth = 16\nsize = 256\n\n[op.grey]";
    let expected = original.replace("[op.grey]", settings);
    assert_eq!(text(&sandbox, "art/a.frd").replace('"', "'"), expected);
}

#[test]
fn a_graph_is_built_by_mouse_with_a_shared_result_and_a_link() {
    let sandbox = project(GREY);
    sandbox.write_texture("art/b.frd", 2, &GREY.replace("0.5, 0.5, 0.5", "1, 0.5, 0"));
    sandbox.drive(
        "art/a.frd",
        "click 'Add operator'; click Blend; expect Problem; click 'Fill layer'; type flat; click Flat nth=2; \
         expect-no Problem; expect Flat '2 uses' role=text; \
         click 'Add operator'; click Blend role=option; click 'Fill layer'; type link; \
         click 'Texture 2'; click Save; \
         double-click 'Texture 2' role=item; expect 'Used by'; click 'Texture 1' role=button; expect stack 'Texture 1'",
    );
    sandbox.run("export art/a.frd -o a.png --size 2x2").succeeded();
    // Both blends multiply: 0.5 × 0.5 × (1, 0.5, 0).
    assert_eq!(first_pixel(&sandbox, "a.png"), [64, 32, 0]);
}

#[test]
fn a_drag_is_one_step_and_undo_shows_what_it_changed() {
    let sandbox = project(GREY);
    sandbox.drive(
        "art/a.frd",
        "key Tab; type blur; key Enter; click Radius; type 0,02; key Enter; drag Radius 100 0; \
         click Flat; click Color; drag Shade 60 20; key Escape; click Blur; \
         key Ctrl+Z; expect parameters Flat; expect Color '#808080'; \
         key Ctrl+Z; expect parameters Blur; expect Radius 0.0200; key Ctrl+Z; key Ctrl+Z; \
         expect Undo disabled; expect Save disabled; click Redo; expect Blur role=item",
    );
}

#[test]
fn unsaved_work_and_undo_survive_restarts_and_leave_the_file_alone() {
    let sandbox = project(GREY);
    let original = text(&sandbox, "art/a.frd");
    sandbox.drive("art/a.frd", "key Tab; type blur; key Enter; click Name; type Soft");
    sandbox.drive("art", "expect '1 document, 1 with unsaved changes'");
    sandbox.drive(
        "art/a.frd",
        "expect Name Soft; key F1; click Discard; key Ctrl+Z; key F1; expect Name Soft",
    );
    sandbox.drive("art/a.frd", "key Ctrl+Z; key Ctrl+Z; expect-no Blur; expect Save disabled");
    assert_eq!(text(&sandbox, "art/a.frd"), original);
}

#[test]
fn documents_are_made_filtered_renamed_and_opened_by_zoom() {
    let sandbox = project(GREY);
    sandbox.drive(
        "art",
        "key Ctrl+N; type ../Moss; key Enter; expect stack ../Moss; key Ctrl+W; \
         type mos; expect-no 'Texture 1'; key F2; type Fern; key Enter; key Escape; key Escape; \
         zoom Fern 9 role=item; zoom Fern 2 role=item; expect stack Fern; click Desktop; key Right; key Enter; \
         expect stack 'Texture 1'",
    );
    assert_eq!(sandbox.names("art"), ["a.frd", "moss.frd", "project.frp"]);
}

#[test]
fn broken_documents_say_why_and_do_not_stop_the_others() {
    let sandbox = project("[graph]\nroot = 'x'\n[op.x]\nkind = 'texture.blurr'\nin.source = 'x'");
    sandbox.write("art/b.frd", "format = 1\nname = ");
    let dump =
        sandbox.drive("art", "click b.frd; dump; double-click 'Texture 1'; dump; key Delete; dump");
    for message in
        ["b.frd:2:", "did you mean “texture.blur”?", "Press Tab to add the first operator"]
    {
        assert!(dump.contains(message), "{message} in {dump}");
    }
    let dump = sandbox.drive(
        "art/a.frd",
        "key Tab; type flat; key Enter; key Ctrl+E; type a.frd/inside; key Enter; dump",
    );
    assert!(dump.contains("Not exported: ") && dump.contains("a.frd/inside"), "{dump}");
}

#[test]
fn without_a_display_the_message_shows_a_command_that_works() {
    let sandbox = project(GREY);
    for (arguments, picture) in [("", "old-bricks.png"), ("art", "a.png"), ("art/a.frd", "a.png")] {
        let outcome = sandbox.run(arguments);
        outcome.failed_saying(&["no display", "werkbank export"]);
        let (_, commands) = outcome.stderr.split_once("without one: ").unwrap();
        for command in commands.split("&&") {
            sandbox.run(command.trim().strip_prefix("werkbank").unwrap()).succeeded();
        }
        std::fs::remove_file(sandbox.path(picture)).unwrap();
    }
    sandbox.run("exprot").failed_saying(&["exprot", "no such project, document or command"]);
}

#[test]
fn an_export_keeps_the_proportions_and_asks_before_replacing_a_file() {
    let sandbox = project(
        &format!("{GREY}\n[op.end]\nkind = 'texture.done'\nin.source = 'grey'\nsize = [1024, 256]")
            .replace("root = 'grey'", "root = 'end'"),
    );
    sandbox.write("art/export/wall.v2.png", "somebody's picture");
    let export = "key S; expect Status '1024 × 256   ·   saved'; key Ctrl+E; click Name; type wall.v2; click 512; key Enter";
    sandbox.drive("art/a.frd", &format!("{export}; expect Replace"));
    assert_eq!(text(&sandbox, "art/export/wall.v2.png"), "somebody's picture");
    sandbox.drive("art/a.frd", "key Ctrl+Shift+E; click Replace");
    assert_eq!(Image::decode(&sandbox.read("art/export/wall.v2.png")).size, [512, 128]);
}

#[test]
fn what_is_added_comes_into_view_and_done_stays_last() {
    project(GREY).drive(
        "art/a.frd",
        "key Tab; type voronoi; key Enter; expect view 'Cells · distance'; key Tab; type blur; key Enter; expect view Blur; \
         key Tab; type done; key Enter; expect view Done; expect 'Input source' Flat; key Tab; type done; expect-no Done; \
         key Ctrl+A; type multiply; key Enter; expect Blend 'needs an input' role=item; key Down; expect parameters Done",
    );
}

#[test]
fn delete_after_a_drag_asks_again() {
    project(GREY).drive(
        "art/a.frd",
        "key Tab; type blur; key Enter; drag Radius 50 0; key Delete; expect Blur role=item; expect Notice; key Delete; expect-no Blur",
    );
}

#[test]
fn wrong_keys_lost_links_and_copied_files_are_mended_in_the_window() {
    let link = format!(
        "[links]\ngone.guid = '{}'\n[graph]\nroot = 'l'\n[op.l]\nkind = 'link'\nto = 'gone'",
        Sandbox::guid(9)
    );
    let sandbox = project(&link);
    sandbox.write_texture("art/b.frd", 2, &format!("{GREY}\ncolour = 1\nin.x = 'grey'"));
    sandbox.write_texture("art/copy.frd", 2, GREY);
    assert_eq!(sandbox.run("check art").status, Some(1));
    sandbox.drive(
        "art/b.frd",
        "click Repair; expect-no Problem; click Save; key F1; click copy.frd; click 'Make unique'",
    );
    sandbox.drive(
        "art/a.frd",
        "expect-no Open; click Document; key Enter; expect-no Problem; click Save",
    );
    sandbox.run("check art").succeeded();
    assert!(!text(&sandbox, "art/a.frd").contains("gone"));
}

#[test]
fn escape_leaves_no_trace_of_a_drag() {
    let sandbox = project("[graph]\nroot = 'noise'\n[op.noise]\nkind = 'texture.perlin'");
    let drag = "press Octaves; hover Stack; expect Octaves 1; expect Undo ''";
    sandbox.drive(
        "art/a.frd",
        &format!("{drag}; key Escape; let-go; expect Undo disabled; expect Save disabled"),
    );
}

#[test]
fn pasting_everything_leaves_one_done() {
    let done = "[op.end]\nkind = 'texture.done'\nin.source = 'grey'\nsize = [8, 4]";
    let sandbox = project(&format!("{GREY}\n{done}").replace("root = 'grey'", "root = 'end'"));
    let dump = sandbox.drive(
        "art/a.frd",
        "click Done role=item; key Ctrl+C; key Ctrl+V; dump; key Ctrl+D; expect Undo disabled; \
         key Ctrl+A; key Ctrl+C; key Escape; key Ctrl+V; key Ctrl+S",
    );
    assert!(dump.contains("has a Done already"), "{dump}");
    let saved = text(&sandbox, "art/a.frd");
    assert_eq!(["texture.done", "texture.flat"].map(|it| saved.matches(it).count()), [1, 2]);
}
