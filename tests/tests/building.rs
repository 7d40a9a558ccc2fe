//! A texture of twelve operators is built from an empty document by keyboard alone, and by mouse
//! alone.

use werkbank_tests::{Sandbox, compare_with_golden};

/// What both ways have to arrive at.
const WRITTEN: &str = "[graph]\nroot = 'done'\n\
    [op.bricks]\nkind = 'texture.bricks'\n\
    [op.wobble]\nkind = 'texture.perlin'\n\
    [op.warp]\nkind = 'texture.warp'\nin.source = 'bricks'\nin.map = 'wobble'\nmode = 'direction'\n\
    [op.height]\nkind = 'texture.blur'\nin.source = 'warp'\n\
    [op.cells]\nkind = 'texture.cells'\n\
    [op.levels]\nkind = 'texture.levels'\nin.source = 'cells'\n\
    [op.spots]\nkind = 'texture.blend'\nin.base = 'height'\nin.layer = 'levels'\n\
    [op.grain]\nkind = 'texture.perlin'\nmode = 'ridged'\n\
    [op.rough]\nkind = 'texture.blend'\nin.base = 'spots'\nin.layer = 'grain'\n\
    [op.paint]\nkind = 'texture.colorize'\nin.source = 'rough'\n\
    [op.light]\nkind = 'texture.bump'\nin.source = 'paint'\nin.height = 'height'\n\
    [op.done]\nkind = 'texture.done'\nin.source = 'light'\n";

/// `undo` is one step back, which is taken more often than there are steps.
fn build_and_undo(steps: &str, undo: &str, save: &str) {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write_texture("art/a.frd", 1, "");
    sandbox.write_texture("art/written.frd", 2, WRITTEN);
    let empty = sandbox.read("art/a.frd");

    sandbox.drive("art/a.frd", &format!("{steps}; {save}"));
    let text = String::from_utf8(sandbox.read("art/a.frd")).unwrap();
    assert_eq!(text.matches("[op.").count(), 12, "{text}");
    sandbox.run("export art/a.frd -o built.png --size 256x256").succeeded();
    sandbox.run("export art/written.frd -o written.png --size 256x256").succeeded();
    assert!(sandbox.read("built.png") == sandbox.read("written.png"), "{text}");
    compare_with_golden("built.png", &sandbox.read("built.png")).unwrap();

    let back = format!("{undo}; ").repeat(20);
    sandbox
        .drive("art/a.frd", &format!("{back}expect 'Press Tab to add the first operator'; {save}"));
    assert_eq!(String::from_utf8(sandbox.read("art/a.frd")), String::from_utf8(empty));
}

#[test]
fn by_keyboard_alone() {
    let choose = |label: &str, tabs: usize, moves: usize| {
        let (tabs, moves) = ("key Tab; ".repeat(tabs), "key Right; ".repeat(moves));
        format!("key Enter; {tabs}expect-focus {label}; {moves}key Escape")
    };
    let (direction, ridged) = (choose("Mode", 2, 2), choose("Mode", 4, 1));
    let steps = format!(
        "key Shift+K; key Shift+W; {direction}; key Shift+P; key Down; \
         key Tab; type blur; key Enter; key F2; type Height; key Enter; \
         key Shift+A; key Shift+V; key Shift+L; key Down; \
         key Shift+A; key Shift+P; {ridged}; key Down; key Shift+C; key Shift+U; \
         key Up; key Right; key Enter; type Height; key Enter; key Down; key Shift+D"
    );
    build_and_undo(&steps, "key Ctrl+Z", "key Ctrl+S");
}

#[test]
fn by_mouse_alone() {
    let add = |title: &str| format!("click 'Add operator'; click {title} role=option");
    let fill =
        |input: &str, title: &str| format!("click 'Fill {input}'; click {title} role=option");
    let steps = [
        add("Bricks"),
        add("Warp"),
        "click Direction".into(),
        fill("map", "Perlin"),
        "click Warp role=item".into(),
        add("Blur"),
        // Colorize comes too early, and is dragged to its place below.
        add("Colorize"),
        add("Blend"),
        fill("layer", "Cells"),
        add("Levels"),
        "click Blend role=item".into(),
        add("Blend"),
        fill("layer", "Perlin"),
        "click Ridged; click 'Stack zoom'; carry Colorize role=item; hover 'Below Blend'; let-go"
            .into(),
        add("Bump"),
        "drop 'Result of Blur' on 'Use as height of Bump'; click Bump role=item".into(),
        add("Done"),
    ];
    build_and_undo(&steps.join("; "), "click Undo", "click Save");
}
