//! The stack window, through `werkbank drive`: its cursor, roots, folds, zoom and dragging.

use werkbank_document::{Document, Value};
use werkbank_tests::{Image, Sandbox};

/// `(0.2 + 0.1) × 0.5`, blended with the shared 0.2 once more. Each formula has its text to tell it by.
const SHARED: &str = "[graph]\nroot = 'sum'\n\
    [op.base]\nkind = 'texture.formula'\nname = 'Base'\ncode = '0.2'\n\
    [op.half]\nkind = 'texture.formula'\nin.a = 'plus'\ncode = 'a * 0.5'\n\
    [op.plus]\nkind = 'texture.formula'\nin.a = 'base'\ncode = 'a + 0.1'\ncomment = 'lifts it'\n\
    [op.sum]\nkind = 'texture.formula'\nin.a = 'half'\nin.b = 'base'\ncode = 'a + 2 * b'\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write_texture("art/a.frd", 1, SHARED);
    sandbox
}

/// The grey that the document gives after these steps, in hundredths.
fn grey_after(steps: &str) -> u32 {
    let sandbox = project();
    sandbox.drive("art/a.frd", &format!("{steps}; key Ctrl+S"));
    sandbox.run("export art/a.frd -o a.png --size 2x2 --depth 16").succeeded();
    (f64::from(Image::decode(&sandbox.read("a.png")).samples()[0]) / 655.35).round() as u32
}

/// The lines of each `dump` that contain a text.
fn dumped(steps: &str, text: &str) -> Vec<String> {
    let dump = project().drive("art/a.frd", steps);
    dump.lines().filter(|line| line.contains(text)).map(Into::into).collect()
}

#[test]
fn the_arrows_walk_the_graph_and_lead_back_the_way_they_came() {
    project().drive(
        "art/a.frd",
        "expect Code 'a + 2 * b'; key Up; expect Code 'a * 0.5'; key Right; expect Code 0.2; \
         expect Connectors 2; key Enter; key Down; key Down; expect Code 'a + 2 * b'; \
         key Up; key Left; key Up; key Up; key Up; expect Code 0.2; \
         key Down; key Down; expect Code 'a + 0.1'; expect-no Connectors",
    );
}

#[test]
fn inserting_below_a_source_affects_every_use_and_below_a_chip_only_that_one() {
    let double =
        "key Tab; type formula; key Enter; key Enter; key Ctrl+A; type 'a * 1.5'; key Enter";
    assert_eq!(grey_after("key Up"), 55);
    assert_eq!(grey_after(&format!("key Up; key Right; {double}")), 75);
    assert_eq!(grey_after(&format!("key Up; key Right; key Enter; {double}")), 80);
}

#[test]
fn the_keys_bypass_swap_delete_and_make_unique() {
    assert_eq!(grey_after("key Up; key B"), 70);
    assert_eq!(grey_after("key X"), 50);
    assert_eq!(grey_after("key Up; key Ctrl+B; key Delete"), 60);
    let change = "key Enter; key Ctrl+A; type 0.4; key Enter";
    assert_eq!(grey_after(&format!("key Up; key Right; key U; {change}")), 95);
}

#[test]
fn dragging_reorders_wraps_swaps_moves_and_reuses() {
    let (half, plus) = ("Formula value='a * 0.5'", "Formula value='a + 0.1'");
    let drag = |from: &str, onto: &str| format!("carry {from}; hover {onto}; let-go");
    let named = "click Formula value='a + 2 * b'; key F2; type Sum; key Enter";
    assert_eq!(grey_after(&drag(half, "'Below Base' nth=3")), 60);
    assert_eq!(grey_after(&format!("{named}; {}", drag(plus, "'Below Sum'"))), 60);
    assert_eq!(grey_after(&format!("{named}; {}", drag(half, "'Swap with b of Sum'"))), 50);
    assert_eq!(
        grey_after(&format!("{named}; {}", drag("'Result of Base'", "'Use as a of Sum'"))),
        60
    );
    project().drive(
        "art/a.frd",
        &format!(
            "{named}; carry 'Result of Sum'; expect-no 'Use as a of Formula'; expect-no 'Use as a of Base'; \
             key Escape; let-go; {}; expect Formula value=spare; expect 'Fill a'",
            drag(half, "'Set aside'")
        ),
    );
}

#[test]
fn the_selected_box_stays_still_while_the_others_move() {
    let places =
        dumped("key Up; key Up; dump; key Tab; type blur; key Enter; key Up; dump", "a + 0.1");
    let boxes: Vec<_> = places.iter().filter(|line| line.starts_with("item")).collect();
    assert_eq!(boxes.len(), 2);
    assert_eq!(boxes[0], boxes[1]);
}

#[test]
fn any_operator_or_search_is_a_root_with_a_way_back() {
    project().drive(
        "art/a.frd",
        "key Up; key Up; key O; expect-no Formula value='a * 0.5'; expect 'Used by'; \
         click Formula role=button; expect Formula value='a * 0.5'; expect-no Formula value='a + 2 * b'; \
         key Alt+Left; expect-no Formula value='a * 0.5'; key Alt+Left; expect Formula value='a + 2 * b'; \
         key Alt+Right; key Down; expect Formula value='a * 0.5'; \
         key Ctrl+F; type LIFTS; key Enter; expect Formula value='a + 0.1'; expect-no Base; \
         key Ctrl+F; type nowhere; key Enter; expect-no Formula role=item; key Home; expect Base",
    );
}

#[test]
fn branches_and_types_fold_and_a_chip_unfolds_in_place() {
    project().drive(
        "art/a.frd",
        "key Up; key Space; expect-no Formula value='a + 0.1'; key Up; expect Formula value='a + 0.1'; \
         click Root; click 'Fold every bitmap'; expect-no Formula value='a * 0.5'; expect Code 'a + 2 * b'; \
         click 'Unfold Formula'; expect Formula value='a * 0.5'; expect-no Formula value='a + 0.1'",
    );
    let boxes = |steps| dumped(steps, "0.2").iter().filter(|line| line.starts_with("item")).count();
    assert_eq!([boxes("dump"), boxes("key Up; key Right; key Space; dump")], [1, 2]);
}

#[test]
fn detail_follows_the_zoom() {
    let sandbox = project();
    sandbox.drive(
        "art/a.frd",
        "zoom Stack 0.1; expect \"Bird's eye\"; expect-no Formula role=item; \
         double-click \"Bird's eye\"; expect Formula role=item; expect-no \"Bird's eye\"",
    );
    assert_eq!(
        grey_after("zoom Formula 4 value=0.2; click Code nth=1; key Ctrl+A; type 0.3; key Enter"),
        80
    );
}

#[test]
fn operators_are_named_commented_and_pasted_into_another_document() {
    let sandbox = project();
    sandbox.write_texture("art/b.frd", 2, "");
    sandbox.drive(
        "art/a.frd",
        "key Up; key F2; type Half; key Enter; expect Half '1 use' role=text; \
         key C; type 'not kept'; key Escape; key C; type 'it = \"kept\"'; key Enter; \
         key Ctrl+A; key Ctrl+C; key F1; double-click 'Texture 2'; key Ctrl+V; key Ctrl+Shift+S",
    );
    let text = String::from_utf8(sandbox.read("art/b.frd")).unwrap();
    assert!(text.contains("kept") && !text.contains("not kept") && text.contains("Half"), "{text}");
    sandbox.run("export art/b.frd -o b.png --size 2x2").succeeded();
    assert_eq!(Image::decode(&sandbox.read("b.png")).samples()[0], 140);
}

#[test]
fn the_context_menu_offers_what_applies_to_the_part_under_the_pointer() {
    project().drive(
        "art/a.frd",
        "right-click Base role=option; expect 'Make unique'; expect-no Bypass role=menu-item; key Escape; \
         right-click Formula value='a * 0.5'; expect-no 'Make unique'; click Bypass role=menu-item; expect Formula value=bypassed",
    );
}

#[test]
fn the_cursor_is_never_lost_and_a_key_that_does_not_apply_says_so() {
    project().drive(
        "art/a.frd",
        "key Up; key Right; key B; expect Notice value='“Bypass” does not apply to what is selected.'; \
         key Ctrl+F; type nowhere; key Enter; key Delete; expect Notice value='What is selected is not in the stack.'",
    );
    let sandbox = project();
    sandbox.write_texture("art/a.frd", 1, &SHARED.replace("in.b", "in.c").replace("* b", "* c"));
    sandbox.drive(
        "art/a.frd",
        "key Up; key Right; key Right; key Delete; key Enter; expect-focus Code",
    );
}

/// Here the places are found by types and cycles alone.
#[test]
fn in_a_large_document_too_only_valid_places_light_up() {
    let sandbox = project();
    let loose = (0..5000).map(|n| format!("[op.z{n}]\nkind = 'texture.flat'\n"));
    sandbox.write_texture("art/a.frd", 1, &(SHARED.to_owned() + &loose.collect::<String>()));
    sandbox.drive(
        "art/a.frd",
        "key F2; type Sum; key Enter; carry Formula value='a + 0.1'; expect 'Move to c of Sum'; \
         expect-no 'Move to a of Base'; hover 'Below Sum'; let-go; expect Code 'a + 0.1'; key Up; \
         expect Code 'a + 2 * b'",
    );
}

fn gallery() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art --gallery").succeeded();
    sandbox
}

/// Runs steps on each operator of the gallery whose kind `applies`. They must leave its document
/// as it was.
fn on_every_operator(applies: impl Fn(&str) -> bool, steps: &str) {
    let (sandbox, mut count) = (gallery(), 0);
    for file in sandbox.names("art").into_iter().filter(|it| it.ends_with(".frd")) {
        let file = format!("art/{file}");
        let read = || Document::parse(&sandbox.read(&file)).unwrap();
        let before = read();
        // One material, mesh and scene stand for all, which would take many minutes.
        let is_sample = ["Tartan", "Braided knot", "Smoke"].contains(&&*before.header().name);
        if ["material", "mesh", "scene"].contains(&&*before.header().object) && !is_sample {
            continue;
        }
        let Some(operators) = before.root().get("op").and_then(Value::as_table) else { continue };
        let each = operators.iter().filter_map(|(id, _)| {
            let kind = operators.at(&[id, "kind"])?.as_text()?;
            let title = kind.rsplit('.').next()?.replace('_', " ");
            let words = format!("{title} {id} {}", before.header().name);
            count += 1;
            applies(kind).then(|| format!("key Ctrl+K; type '{words}'; key Enter; {steps}; "))
        });
        sandbox.drive(&file, &format!("size 760x560; {}key Ctrl+S", String::from_iter(each)));
        assert_eq!(read().root(), before.root(), "{file}");
    }
    assert!(count > 100);
}

#[test]
fn pasting_straight_after_a_cut_gives_the_same_graph() {
    let round = "key Ctrl+X; key Ctrl+V";
    on_every_operator(|_| true, &format!("{round}; key Ctrl+B; {round}"));
}

#[test]
fn every_operator_of_the_gallery_can_be_extracted() {
    let steps = "key Ctrl+G; key Enter; expect Document role=button; key Ctrl+Z";
    // No document ends in particles that lack their system.
    let is_unfinished = |kind: &str| kind.starts_with("particles.") && kind != "particles.system";
    let is_typeless = |kind: &str| ["input", "mark", "library"].contains(&kind);
    on_every_operator(|kind| !is_typeless(kind) && !is_unfinished(kind), steps);
}

#[test]
fn a_cut_leaves_the_cursor_in_its_gap() {
    let sandbox = gallery();
    let read = || Document::parse(&sandbox.read("art/old-bricks.frd")).unwrap();
    let before = read();
    sandbox.drive(
        "art/old-bricks.frd",
        "click Warp role=item; key Ctrl+B; key Ctrl+X; expect parameters Bricks; \
         key Ctrl+V; expect parameters Warp; key Ctrl+S",
    );
    assert_eq!(read().root(), before.root());
}

#[test]
fn the_users_of_the_root_are_under_its_box() {
    let dump = gallery().drive("art/old-bricks.frd", "click Warp role=item; key O; dump");
    let [root, users] = ["item \"Warp\"", "text \"Used by\""].map(|start| {
        let line = dump.lines().find(|line| line.starts_with(start)).expect(&dump);
        line.rsplit([' ', ',']).nth(2).unwrap().parse::<f64>().unwrap()
    });
    assert!((root - users).abs() <= 1.0, "{dump}");
}
