//! The editor's windows, their text, the search for everything, and dragging documents in.

use werkbank_tests::{Image, Sandbox};

const FILE: &str = "home/config/texture-windows.frc";
const WALL: &str = "[graph]\nroot = 'mix'\n\n\
    [op.mix]\nkind = 'texture.blend'\nin.base = 'soft'\nin.layer = 'white'\n\n\
    [op.soft]\nkind = 'texture.blur'\nin.source = 'red'\n\n\
    [op.red]\nkind = 'texture.flat'\nname = 'Paint'\ncolor = [1, 0, 0, 1]\n\n\
    [op.white]\nkind = 'texture.flat'\ncolor = [0.5, 1, 1, 1]";
const BLUE: &str = "[graph]\nroot = 'sky'\n\n[op.sky]\nkind = 'texture.flat'\nname = 'Azure'\ncolor = [0, 0, 1, 1]";

fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write_texture("art/a.frd", 1, WALL);
    sandbox.write_texture("art/b.frd", 2, BLUE);
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

/// The steps that take the best match of the search.
fn find(words: &str) -> String {
    format!("key Ctrl+K; type '{words}'; key Enter")
}

fn pixel(sandbox: &Sandbox, file: &str, (x, y): (usize, usize)) -> Vec<u16> {
    let image = Image::decode(&sandbox.read(file));
    image.samples()[(y * image.size[0] + x) * image.channels..][..3].to_vec()
}

#[test]
fn the_last_active_view_receives_what_is_shown_and_the_other_keeps_its_picture() {
    let sandbox = project();
    sandbox.write(
        FILE,
        "dock.left.tabs = ['stack']\n[dock.right]\ntop.tabs = ['view']\nbottom.tabs = ['view 2']",
    );
    sandbox.drive(
        "art/a.frd",
        "click Blur; key S; expect view Blur; expect 'view 2' Blend; \
         click 'view 2'; click Flat role=item nth=2; key S; expect view Blur; expect 'view 2' Flat; \
         screenshot two.png; click view; key S; expect view Flat; \
         click 'Close view: Flat'; expect-no 'view 2'; expect view Flat",
    );
    assert_eq!(pixel(&sandbox, "two.png", (1200, 290)), [255, 0, 0]);
    assert_eq!(pixel(&sandbox, "two.png", (1200, 750)), [128, 255, 255]);
}

#[test]
fn each_parameter_window_and_each_stack_keeps_what_it_had() {
    let sandbox = project();
    sandbox.write(
        FILE,
        "[dock]\nleft.top.tabs = ['stack']\nleft.bottom.tabs = ['stack 2']\n\
         right.top.tabs = ['parameters']\nright.bottom.tabs = ['parameters 2']",
    );
    sandbox.drive(
        "art/a.frd",
        "click Blur role=item; expect parameters Blur; expect 'parameters 2' Blend; \
         click Opacity role=slider; type 0.25; key Enter; expect parameters Blur; \
         click Flat role=item; expect parameters Blur; expect 'parameters 2' Flat; \
         key O; expect stack Paint; expect 'stack 2' 'Texture 1'; \
         click Blur role=item; expect stack Paint; expect 'parameters 2' Blur; \
         click 'stack: Paint'; expect stack Paint; expect 'parameters 2' Flat; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/a.frd").contains("opacity = 0.25"));
}

#[test]
fn keys_work_with_no_window_and_what_is_to_be_seen_gets_one() {
    let sandbox = project();
    sandbox.write(FILE, "");
    sandbox.drive(
        "art/a.frd",
        "expect 'No window is open.'; key Up; key Tab; type levels; key Enter; expect-no stack; \
         key S; expect view Levels; key O; expect stack Levels; \
         key Enter; expect parameters Levels; key Escape; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/a.frd").contains("texture.levels"));
    assert_eq!(text(&sandbox, FILE).matches("[[floating]]").count(), 3);
}

#[test]
fn the_history_goes_to_steps_and_labels_and_a_hidden_tab_comes_forward() {
    project().drive(
        "art/a.frd",
        "key Tab; type levels; key Enter; key Ctrl+L; type Good; key Enter; \
         key Tab; type normals; key Enter; click 'history: 2 steps'; expect-no parameters; \
         click Start; expect history '0 steps'; expect-no Levels; \
         click 'Label: Good'; expect Levels role=item; expect-no Normals; \
         click Levels role=item; expect history; key Enter; expect parameters Levels",
    );
}

#[test]
fn a_dragged_tab_is_written_between_the_comments_and_holds_for_every_document() {
    let sandbox = project();
    sandbox.write(
        FILE,
        "\u{feff}# Mine\r\n[dock.left] # graph\r\ntabs = ['stack']\r\n[dock.right]\r\ntabs = ['view', 'history']",
    );
    sandbox.drive("art/a.frd", "drop 'history: 0 steps' on 'Bottom of stack: Texture 1'");
    assert_eq!(
        text(&sandbox, FILE),
        "[dock.left]\nshare = 0.5\n\n# Mine\n[dock.left.top] # graph\ntabs = [\"stack\"]\nshare = 0.5\n\n\
         [dock.left.bottom]\ntabs = [\"history\"]\n\n[dock.right]\ntabs = [\"view\"]\n"
    );
    sandbox.drive(
        "art/b.frd",
        "expect history; expect-no parameters; click Windows; click 'Default windows'; \
         expect parameters; click Windows; click 'Previous windows'; expect-no parameters; \
         right-click 'history: 0 steps'; click Close; expect-no history; \
         click Windows; click 'Open another'; click 'Open another view window'; \
         expect 'view 2' Azure",
    );
}

#[test]
fn typed_text_takes_effect_and_a_fault_is_marked_while_the_windows_stay() {
    let sandbox = project();
    let typed = "dock.tabs = [\"view\"]";
    sandbox.drive(
        "art/a.frd",
        &format!(
            "{}; click Arrangement; key Ctrl+A; type '{typed}'; expect view; expect-no stack; \
             expect windows custom; wait 1000; key Enter; type oops; expect windows faulty; \
             expect 'Error in line 2'; expect view",
            find("show the windows")
        ),
    );
    assert_eq!(text(&sandbox, FILE), typed);
}

#[test]
fn a_faulty_text_waits_over_a_restart_until_it_is_mended() {
    let sandbox = project();
    let to_the_end = format!("{}; click 'Arrangement'; key Ctrl+End", find("show the windows"));
    sandbox.drive("art/a.frd", &format!("{to_the_end}; type '# note'; key Enter; type x"));
    sandbox.drive("art/a.frd", &format!("{to_the_end}; key Backspace"));
    assert!(text(&sandbox, FILE).ends_with("# note\n"), "{}", text(&sandbox, FILE));
    assert!(!sandbox.path("home/config/texture-windows.draft.frc").exists());
}

#[test]
fn a_broken_file_gives_the_default_and_is_never_written_over() {
    let sandbox = project();
    let broken = b"# caf\xe9\n[dock]\ntabs = ['stak']";
    sandbox.write(FILE, broken);
    let dump = sandbox.drive("art/a.frd", "expect stack; drag 'Divider 1' 50 0; wait 1000; dump");
    assert!(dump.contains("texture-windows.frc:3: this is no window"), "{dump}");
    assert_eq!(sandbox.read(FILE), broken);
    sandbox.drive("art/a.frd", &find("default windows"));
    assert_eq!(sandbox.read("home/config/texture-windows.1.frc"), broken);
    assert!(text(&sandbox, FILE).contains("[dock.right.top]"));
}

#[test]
fn the_search_finds_commands_with_their_keys_and_operators_to_add() {
    let sandbox = project();
    sandbox.drive(
        "art/a.frd",
        &format!(
            "click 'Find anything'; type 'save a'; expect 'Save all' Ctrl+Shift+S; key Escape; \
             expect-no Search; {}; expect parameters Levels; key F1; {}; expect stack Levels; \
             key Ctrl+K; type 'make uni'; expect 'Make unique' U; key Escape; {}",
            find("add lev"),
            find("show only this"),
            find("save"),
        ),
    );
    assert!(text(&sandbox, "art/a.frd").contains("texture.levels"));
}

#[test]
fn the_search_finds_operators_documents_tools_and_projects_from_every_screen() {
    let sandbox = project();
    let steps = [
        ("paint", "expect 'view: Blend'; key S; expect view Paint"),
        ("blur", "expect parameters Blur"),
        ("hex view", "expect-no stack"),
        ("azure", "expect stack 'Texture 2'; key Ctrl+1"),
        ("texture 1", "expect stack 'Texture 1'; key Ctrl+4"),
        ("art", "expect 'Texture 2' role=item; expect-no stack"),
    ];
    let steps = steps.map(|(words, then)| format!("{}; {then}", find(words)));
    sandbox.drive("art/a.frd", &steps.join("; "));
}

#[test]
fn the_search_has_the_commands_of_the_code_app() {
    let sandbox = project();
    sandbox.drive(
        "art",
        &format!(
            "key Ctrl+N; click Code; click Create; click Source; key Ctrl+End; type ' ?? '; \
             key Escape; key Escape; {}; expect-focus Source; \
             key Ctrl+K; type 'look up'; expect 'Look up an instruction' Ctrl+Space; \
             key Ctrl+A; type 'another view'; expect-no 'Open another view window'",
            find("go to the fault")
        ),
    );
}

#[test]
fn one_operator_among_many_documents_is_found() {
    let sandbox = project();
    for number in 3..300 {
        let body = BLUE.replace("Azure", &format!("Azure {number}"));
        sandbox.write_texture(&format!("art/{number}.frd"), number, &body);
    }
    let (far, exact) = (find("azure 299"), find("azure"));
    sandbox.drive(
        "art/a.frd",
        &format!("{far}; expect stack 'Texture 299'; {exact}; expect stack 'Texture 2'"),
    );
}

#[test]
fn a_document_is_linked_by_dragging_it_from_its_window_its_tab_or_its_tile() {
    let target = "'Link as layer of Blend'";
    for steps in [
        format!("click 'documents: art'; click Filter; type 2; drop 'Texture 2' on {target}"),
        format!("{}; click 'Texture 1' role=tab; drop 'Texture 2' on {target}", find("texture 2")),
        format!(
            "key F1; press 'Texture 2' role=item; hover 'Texture 1' role=item; \
             hover 'Texture 1' role=tab; hover {target}; let-go"
        ),
    ] {
        let sandbox = project();
        sandbox.drive("art/a.frd", &format!("{steps}; click Save"));
        sandbox.run("export art/a.frd -o a.png --size 2x2").succeeded();
        // Red times blue.
        assert_eq!(pixel(&sandbox, "a.png", (0, 0)), [0, 0, 0], "{steps}");
    }
}

#[test]
fn the_search_has_unnamed_operators_of_any_document_and_each_command_once() {
    let sandbox = project();
    sandbox.write_texture("art/c.frd", 3, WALL);
    sandbox.drive(
        "art/b.frd",
        &format!(
            "key Ctrl+K; type 'add blur'; expect 'Add Blur' Shift+B; key Escape; \
             {}; expect stack 'Texture 3'; expect parameters Blur; \
             key Ctrl+K; type 'document:'; expect 'Document: delete'; \
             expect-no 'Document: open'; expect-no 'Document: rename'",
            find("blur texture 3"),
        ),
    );
}

#[test]
fn the_search_has_the_tools_of_the_code_apps_view() {
    let sandbox = Sandbox::default();
    sandbox.run("new art --gallery").succeeded();
    let steps = format!("{}; key Ctrl+K; type tile; expect 'Tile off'", find("tile"));
    sandbox.drive("art/poured-paint.frd", &steps);
}
