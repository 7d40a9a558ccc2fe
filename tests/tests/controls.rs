//! Curves, texts, replaced and animated parameters, and the order of the search, through `drive`.

use werkbank_tests::{Image, Sandbox};

const RAMP: &str = "[op.ramp]\nkind = 'texture.formula'\ncode = 'u'";

/// The first channel of the document's result after some steps, 64 pixels wide and high.
fn exported(sandbox: &Sandbox, steps: &str) -> Vec<f64> {
    sandbox.drive("art/a.frd", &format!("{steps}; key Ctrl+S"));
    sandbox.run("export art/a.frd -o a.png --size 64x64").succeeded();
    Image::decode(&sandbox.read("a.png")).plane(0)
}

/// The title and the tag of each row of the search that the steps open.
fn rows(sandbox: &Sandbox, steps: &str) -> Vec<[String; 2]> {
    let dump = sandbox.drive("art/a.frd", &format!("{steps}; dump"));
    let rows = dump.lines().skip_while(|line| !line.starts_with("dialog"));
    let rows = rows.filter(|line| line.starts_with("option"));
    rows.map(|line| [1, 3].map(|at| line.split('"').nth(at).unwrap().into())).collect()
}

#[test]
fn a_point_of_a_curve_is_added_dragged_and_removed() {
    let curves = "kind = 'texture.curves'\nin.source = 'ramp'\ncurve = [[0, 0], [1, 1]]";
    let sandbox = Sandbox::with_texture(&format!("graph.root = 'c'\n{RAMP}\n[op.c]\n{curves}"));
    let raised = exported(&sandbox, "drag Curve 0 -20; expect Curve '3 points'");
    assert!((0.58..0.8).contains(&raised[32]), "{raised:?}");
    assert!(raised[..64].is_sorted() && raised[0] < 0.03 && raised[63] > 0.97, "{raised:?}");

    let straight = exported(&sandbox, "right-click 'Point 2'; expect Curve '2 points'");
    assert!((0..64).all(|x| (straight[x] - (x as f64 + 0.5) / 64.0).abs() < 0.003));
    assert_eq!(exported(&sandbox, "key Ctrl+Z"), raised);
}

#[test]
fn a_text_is_typed_in_lines_and_stays_text() {
    let sandbox = Sandbox::with_texture("graph.root = 't'\nop.t.kind = 'texture.text'");
    let steps = "click Text role=field; type 'H\"B'; key Enter; type H; key Ctrl+Enter";
    let typed = exported(&sandbox, steps);
    let written = "graph.root = 't'\nop.t = { kind = 'texture.text', text = \"H\\\"B\\nH\" }";
    assert_eq!(typed, exported(&Sandbox::with_texture(written), "leave"));
    assert!(typed.iter().any(|&it| it > 0.9));
    sandbox.drive("art/a.frd", "key Ctrl+Z; key Ctrl+Z; expect Text Text role=field");
    // Only the default is replaced by what is typed.
    let steps = "click Text role=field; type A; key Ctrl+Enter; click Text role=field; key End; \
                 type B; key Tab; expect Text AB role=field";
    sandbox.drive("art/a.frd", steps);
}

#[test]
fn a_parameter_gives_way_to_the_input_of_its_name() {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.drive(
        "art",
        "key Ctrl+N; click Material role=option; type Wall; key Enter; click PBR role=item; \
         expect-no Roughness role=slider; expect-no 'Letter of Roughness'; \
         expect Roughness value='from Roughness'; expect-no 'Color code'; expect Metallic 0.000; \
         click Roughness role=option; key Delete; click PBR role=item; \
         expect Roughness 0.600 role=slider; expect 'Letter of Roughness'",
    );
}

#[test]
fn parameters_and_boxes_show_their_values_at_the_time_of_the_view() {
    let blur = "kind = 'texture.blur'\nin.source = 'ramp'\nradius = { expr = 'time / 100' }";
    let sandbox = Sandbox::with_texture(&format!("graph.root = 'b'\n{RAMP}\n[op.b]\n{blur}"));
    sandbox.drive(
        "art/a.frd",
        "expect Radius 0.0000; click Time; type 2; key Enter; expect Radius 0.0200; \
         expect Blur 'radius 0.02' role=item; click 'Animate Radius'; key Ctrl+S",
    );
    assert!(String::from_utf8(sandbox.read("art/a.frd")).unwrap().contains("radius = 0.02\n"));
}

#[test]
fn the_search_opens_with_everyday_operators_and_tells_their_groups() {
    let sandbox = Sandbox::with_texture(&format!("graph.root = 'ramp'\n{RAMP}\nname = 'Height'"));
    let filters = rows(&sandbox, "key Tab");
    assert_eq!(filters[0], ["Levels", "Shift+L · Colour"]);
    assert!(filters[..8].iter().all(|[_, tag]| tag.starts_with("Shift+")), "{filters:?}");

    let generators = rows(&sandbox, "key Shift+A; key Tab; type generators");
    assert_eq!(generators[1], ["Perlin", "Shift+P · Generators"]);
    assert_eq!(rows(&sandbox, "key Tab; type hscb")[0], ["HSCB", "Colour"]);
    let heights = rows(&sandbox, "key Tab; type height");
    assert_eq!(heights[..2], [["Height", "existing"], ["Height blend", "Colour"]]);
}
