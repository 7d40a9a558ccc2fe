//! Graphs that trouble other editors, and the edits of whole branches, in the real executable.

use werkbank_tests::{Image, Sandbox};

const QUARTER: &str = "[op.n0]\nkind = 'texture.flat'\ncolor = [0.25, 0.25, 0.25, 1]\n";

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

/// The first value of an export, in hundredths.
fn grey(sandbox: &Sandbox, file: &str) -> u32 {
    sandbox.run(&format!("export art/{file} -o out.png --size 2x2 --depth 16")).succeeded();
    (Image::decode(&sandbox.read("out.png")).plane(0)[0] * 100.0).round() as u32
}

/// `n1` to `n<count>` below a grey of a quarter, each with these keys, where `@` is the one before.
fn chain(count: usize, keys: &str) -> String {
    let operator = |n| format!("[op.n{n}]\n{}\n", keys.replace('@', &format!("n{}", n - 1)));
    format!("[graph]\nroot = 'n{count}'\n{QUARTER}") + &String::from_iter((1..=count).map(operator))
}

const INVERT: &str = "kind = 'texture.levels'\nin.source = '@'\noutput = [1, 0]";

/// The boxes that say that they are on a cycle.
fn marked(dump: &str) -> usize {
    dump.lines().filter(|line| line.starts_with("item") && line.contains("makes a cycle")).count()
}

#[test]
fn an_operator_cannot_be_wired_to_itself() {
    let sandbox =
        Sandbox::with_texture(&chain(1, "kind = 'texture.blend'\nin.base = '@'\nname = 'Own'"));
    let original = sandbox.read("art/a.frd");
    // Neither the search nor a drag offers it, while both offer the operator above.
    sandbox.drive(
        "art/a.frd",
        "click 'Fill layer'; type own; expect-no Own role=option; key Escape; \
         drop 'Result of Own' on 'Fill layer'; expect Undo disabled; key Ctrl+S; \
         drop 'Result of Flat' on 'Fill layer'; expect-no 'Fill layer'",
    );
    assert!(sandbox.read("art/a.frd") == original);
}

#[test]
fn a_saved_cycle_opens_marked_and_can_be_broken() {
    let sandbox =
        Sandbox::with_texture(&chain(3, INVERT).replace("in.source = 'n0'", "in.source = 'n2'"));
    assert_eq!(marked(&sandbox.drive("art/a.frd", "dump")), 2);
    sandbox.run("export art/a.frd -o out.png").failed_saying(&["a.frd:", "cycle"]);
    let dump = sandbox.drive("art/a.frd", "key Up; key Enter; key Delete; dump");
    assert_eq!(marked(&dump), 0, "{dump}");
}

#[test]
fn a_saved_cycle_through_links_opens_marked_in_each_document() {
    let linking = |number| {
        let link = format!("[links]\nother = {{ guid = '{}' }}\n", Sandbox::guid(number));
        link + &chain(1, INVERT).replace(QUARTER, "[op.n0]\nkind = 'link'\nto = 'other'\n")
    };
    let sandbox = Sandbox::with_texture(&linking(2));
    sandbox.write_texture("art/b.frd", 2, &linking(1));
    for file in ["art/a.frd", "art/b.frd"] {
        assert_eq!(marked(&sandbox.drive(file, "dump")), 1);
    }
    sandbox.drive("art/b.frd", "click Link; key Delete; key Tab; type flat; key Enter; key Ctrl+S");
    assert_eq!(marked(&sandbox.drive("art/a.frd", "dump")), 0);
    assert_eq!(grey(&sandbox, "a.frd"), 50);
}

#[test]
fn sixty_blends_that_each_use_the_one_before_twice_open_and_evaluate() {
    // Written out as a tree they would be 2⁶⁰ operators, so finishing at all is the proof.
    let blend =
        "kind = 'texture.blend'\nmode = 'add'\nopacity = 0.01\nin.base = '@'\nin.layer = '@'";
    let sandbox = Sandbox::with_texture(&chain(60, blend));
    sandbox
        .drive("art/a.frd", "expect parameters Blend; expect-no Problem; key Ctrl+A; key Ctrl+D");
    assert_eq!(grey(&sandbox, "a.frd"), (25.0 * 1.01f64.powi(60)).round() as u32);
}

#[test]
fn the_longest_chain_opens_exports_is_edited_and_saves() {
    // The small size at the top keeps every picture cheap.
    let small = "[op.n1]\nkind = 'texture.done'\nin.source = 'n0'\nsize = [2, 2]";
    let first = format!("[op.n1]\n{}", INVERT.replace('@', "n0"));
    let sandbox = Sandbox::with_texture(&chain(99_999, INVERT).replace(&first, small));
    let original = text(&sandbox, "art/a.frd");
    sandbox.drive("art/a.frd", "expect-no Problem; key Delete; key Ctrl+S");
    let saved = text(&sandbox, "art/a.frd");
    assert_eq!(saved.lines().count() + 4, original.lines().count());
    // An odd number of inversions is left.
    assert_eq!(grey(&sandbox, "a.frd"), 75);
}

#[test]
fn operators_are_cut_in_one_document_and_pasted_in_another_with_their_link() {
    let link = format!("[links]\nc = {{ guid = '{}' }}\n", Sandbox::guid(3));
    let blend = "kind = 'texture.blend'\nmode = 'add'\nin.base = '@'\nin.layer = 'l'";
    let sandbox =
        Sandbox::with_texture(&(link + &chain(1, blend) + "[op.l]\nkind = 'link'\nto = 'c'"));
    sandbox.write_texture("art/b.frd", 2, &chain(0, "").replace("0.25", "0.5"));
    sandbox.write_texture("art/c.frd", 3, &chain(0, "").replace("0.25", "0.1"));
    sandbox.drive(
        "art/a.frd",
        "key Ctrl+V; expect Undo disabled; click 'Texture 3' role=item; hold Ctrl; click Blend role=item; release; \
         key Ctrl+X; key Ctrl+S; key F1; double-click 'Texture 2'; key Ctrl+V; key Ctrl+S",
    );
    assert_eq!(["a.frd", "b.frd"].map(|file| grey(&sandbox, file)), [25, 60]);
    assert!(!text(&sandbox, "art/a.frd").contains("links"));
}

#[test]
fn a_shared_generator_that_is_cut_and_pasted_feeds_each_use_as_before() {
    let blend = "kind = 'texture.blend'\nin.base = 'wall.id'\nin.layer = 'wall'";
    let body = chain(1, blend).replace(QUARTER, "[op.wall]\nkind = 'texture.bricks'\n");
    let sandbox = Sandbox::with_texture(&body);
    let export = || {
        sandbox.run("export art/a.frd -o out.png --size 16x16").succeeded();
        sandbox.read("out.png")
    };
    let before = export();
    sandbox.drive(
        "art/a.frd",
        "click Bricks role=item; key Ctrl+X; expect 'Fill layer'; key Ctrl+V; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/a.frd").contains("wall.id"));
    assert!(export() == before);
}

#[test]
fn links_still_feed_an_input_that_was_cut_and_pasted() {
    let link = format!("[links]\na = {{ guid = '{}' }}\n", Sandbox::guid(1));
    for stand_in in ["", "in.stand_in = 'f'\n[op.f]\nkind = 'texture.flat'\n"] {
        let input = format!("[op.n0]\nkind = 'input'\n{stand_in}");
        let sandbox = Sandbox::with_texture(&chain(1, INVERT).replace(QUARTER, &input));
        let user = chain(1, "kind = 'link'\nto = 'a'\nin.n0 = '@'");
        sandbox.write_texture("art/b.frd", 2, &(link.clone() + &user));
        sandbox.drive(
            "art/a.frd",
            "click Input role=item; key Ctrl+X; expect-no Input role=item; key Ctrl+V; key Ctrl+S",
        );
        assert_eq!(grey(&sandbox, "b.frd"), 75);
    }
}

#[test]
fn a_document_is_finished_only_once() {
    let sandbox = Sandbox::with_texture(&chain(1, INVERT));
    sandbox.drive("art/a.frd", "key Shift+D; key Shift+D; key Ctrl+S");
    assert_eq!(text(&sandbox, "art/a.frd").matches("texture.done").count(), 1);
}

#[test]
fn a_generator_with_no_input_to_go_to_becomes_a_spare() {
    let sandbox = Sandbox::with_texture(&chain(1, INVERT));
    sandbox.drive(
        "art/a.frd",
        "key Tab; type perlin; key Enter; expect Perlin spare role=item; key Ctrl+S",
    );
    assert!(text(&sandbox, "art/a.frd").contains("spare = \"n1\""));
    assert_eq!(grey(&sandbox, "a.frd"), 75);
}

#[test]
fn times_are_on_the_boxes_only_when_they_are_asked_for() {
    let sandbox = Sandbox::with_texture(&chain(2, INVERT));
    sandbox.write("steps.drive", "screenshot shot.png");
    let [plain, again, timed] = ["", "", "--times"].map(|option| {
        sandbox.run(&format!("drive steps.drive art/a.frd {option}")).succeeded();
        sandbox.read("shot.png")
    });
    assert!(plain == again && plain != timed);
}
