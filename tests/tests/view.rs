//! The view of pictures and materials, through `werkbank drive`.

use werkbank_tests::{Image, Sandbox};

fn formula(code: &str, more: &str) -> Sandbox {
    let operator = format!("[op.f]\nkind = 'texture.formula'\ncode = '{code}'\n{more}");
    Sandbox::with_texture(&format!("[graph]\nroot = 'f'\n\n{operator}"))
}

fn material(body: &str) -> Sandbox {
    let sandbox = Sandbox::with_texture(&format!("graph.root = 'm'\n{body}"));
    let text = String::from_utf8(sandbox.read("art/a.frd")).unwrap();
    let header = "app = 'material'\nobject = 'material'";
    sandbox.write("art/a.frd", text.replace("app = 'texture'\nobject = 'bitmap'", header));
    sandbox
}

/// Runs steps, and returns the colours on screen at a quarter and three quarters of the picture.
#[track_caller]
fn shown(sandbox: &Sandbox, steps: &str) -> [[u16; 3]; 2] {
    let dump = sandbox.drive("art/a.frd", &format!("{steps}; leave; dump; screenshot s.png"));
    let line = dump.lines().find(|line| line.starts_with("image \"Picture\"")).unwrap();
    let words = line.rsplit([' ', ',', 'x']).take(4).map(|word| word.parse::<f64>().unwrap());
    let [height, width, y, x] = Vec::from_iter(words).try_into().unwrap();
    let image = Image::decode(&sandbox.read("s.png"));
    [0.25, 0.75].map(|share| {
        let at = (y + height * 0.8) as usize * image.size[0] + (x + width * share) as usize;
        image.samples()[at * image.channels..][..3].try_into().unwrap()
    })
}

fn value<'a>(dump: &'a str, label: &str) -> &'a str {
    let start = format!("text \"{label}\"");
    let line = dump.lines().find(|line| line.starts_with(&start) && !line.contains("\"\""));
    line.unwrap_or_else(|| panic!("no {label} in {dump}")).split('"').nth(3).unwrap()
}

#[test]
fn the_probe_gives_the_floats_of_the_export_under_the_pointer() {
    let sandbox = formula("[u, v, -3]", "");
    for steps in ["key Alt+I", "key Alt+T; click Probe", "key Ctrl+K; type probe; key Enter"] {
        let steps = format!("{steps}; hover Picture; move 30 -20; dump");
        let dump = sandbox.drive("art/a.frd", &steps);
        let (x, y) = value(&dump, "Pixel").split_once(", ").unwrap();
        let [x, y] = [x, y].map(|it| it.parse::<f32>().unwrap());
        assert!(x > 540.0 && y < 490.0, "{x}, {y}");
        let numbers = ["R", "G", "B"].map(|it| value(&dump, &format!("Color {it}")).parse());
        assert_eq!(numbers, [(x + 0.5) / 1024.0, (y + 0.5) / 1024.0, -3.0].map(Ok));
    }
}

#[test]
fn the_histogram_tells_the_range_and_what_lies_outside() {
    formula("[u, 2 * v - 0.5, 0.25]", "").drive(
        "art/a.frd",
        "key Alt+H; expect 'Histogram R' '0.000 to 1.000, mean 0.500'; \
         expect 'Histogram G' '-0.499 to 1.499, mean 0.500, 25.0 % below 0, 25.0 % above 1'; \
         expect 'Histogram B' '0.250 to 0.250, mean 0.250'; expect-no 'Histogram A'; \
         click Histogram; expect-no 'Histogram R'",
    );
}

#[test]
fn only_the_alpha_of_colour_lets_the_checker_through() {
    let data = formula("[1, 0.2, 0, 0]", "content = 'data'");
    assert_eq!(shown(&data, "hover Picture"), [[255, 51, 0]; 2]);
    assert_eq!(shown(&data, "key Alt+4"), [[0; 3]; 2]);
    let [[red, _, blue], _] = shown(&formula("[1, 0.2, 0, 0]", ""), "hover Picture");
    assert!(red < blue, "the checker is a bluish grey");
}

#[test]
fn comparing_shows_the_input_or_a_pinned_picture_left_of_a_line() {
    let sandbox = Sandbox::with_texture(
        "graph.root = 'l'\nop.f = { kind = 'texture.formula', code = '0.2' }\n\
         op.l = { kind = 'texture.levels', in.source = 'f', output = [1, 0] }",
    );
    let [input, result] = [[51; 3], [204; 3]];
    assert_eq!(shown(&sandbox, "click Compare; expect Before Formula"), [input, result]);
    assert_eq!(shown(&sandbox, "key Alt+C; drag 'Before and after' 220 0"), [input; 2]);
    assert_eq!(shown(&sandbox, "key Alt+C; key Alt+C; expect-no Before"), [result; 2]);
    // An operator without an input is compared with how it was.
    let of_generator = "double-click Formula role=item; key Alt+C; expect Before Pinned";
    assert_eq!(shown(&sandbox, of_generator), [input; 2]);
    let pinned = "click Pin; click Levels role=item; key B; expect Before Pinned";
    assert_eq!(shown(&sandbox, pinned), [result, input]);
}

#[test]
fn an_animated_document_gets_a_clock_also_through_a_link() {
    formula("u", "").drive("art/a.frd", "expect-no Time");
    let sandbox = formula("time / 10", "");
    assert_eq!(shown(&sandbox, "click Time; type 2; key Enter"), [[51; 3]; 2]);
    let [[played, ..], _] =
        shown(&sandbox, &format!("click Play{}; key Alt+K", "; wait 40".repeat(20)));
    assert!((12..60).contains(&played), "{played}");

    let link = format!("links.a.guid = '{}'", Sandbox::guid(1));
    let body = format!("{link}\ngraph.root = 'l'\nop.l = {{ kind = 'link', to = 'a' }}");
    sandbox.write_texture("art/b.frd", 2, &body);
    sandbox.drive("art/b.frd", "expect Time");
}

#[test]
fn a_material_is_shown_lit_or_map_by_map_and_a_texture_in_it_plainly() {
    let sandbox = material(
        "op.f = { kind = 'texture.flat', color = [0.2, 0.4, 0.6, 1] }\n\
         op.m = { kind = 'material.pbr', in.color = 'f', roughness = 0.8 }",
    );
    let color = [[51, 102, 153]; 2];
    assert_eq!(shown(&sandbox, "click 'Color map'; expect-no 'Light handle'"), color);
    assert_eq!(shown(&sandbox, "key Alt+M; key Alt+M; key Alt+M; key Alt+M"), [[204; 3]; 2]);
    assert_eq!(shown(&sandbox, "key Ctrl+K; type 'view normal'; key Enter"), [[128, 128, 255]; 2]);
    assert_eq!(shown(&sandbox, "double-click Flat role=item; expect-no Sphere"), color);

    let lit = shown(&sandbox, "click 'Lit flat'; expect 'Light handle' 'from 130°, 45° high'");
    let low = shown(&sandbox, "click 'Lit flat'; drag 'Light handle' -90 -90; expect-no unsaved");
    assert!(lit != color && low[0][2] + 20 < lit[0][2], "{lit:?} and {low:?}");

    let dump = sandbox.drive("art/a.frd", "key Alt+I; hover Picture; dump");
    assert_eq!(["Color G", "Roughness"].map(|it| value(&dump, it)), ["0.4", "0.8"]);
}

#[test]
fn a_material_exports_the_picture_that_its_tiled_view_shows() {
    let sandbox = material("op.m = { kind = 'material.pbr', color = [0.8, 0.4, 0.2, 1] }");
    sandbox.run("export art/a.frd -o a.png --size 4x4").succeeded();
    let file = Image::decode(&sandbox.read("a.png"));
    assert_eq!(shown(&sandbox, "click 'Lit flat'; click Tile")[0], file.samples()[..3]);
}

#[test]
fn every_map_of_a_material_can_be_connected_at_once() {
    material("op.m = { kind = 'material.pbr' }").drive(
        "art/a.frd",
        "click PBR role=item; click 'Fill emission'; type perlin; key Enter; expect Perlin",
    );
}

#[test]
fn a_problem_leaves_the_list_of_maps_free() {
    let broken = "op.f = { kind = 'texture.formula', code = '1 +' }
        op.m = { kind = 'material.pbr', in.color = 'f' }";
    let dump = material(broken).drive("art/a.frd", "dump");
    // A line ends in the item's place and size, as `907,105 80x24`.
    let span = |start| {
        let line = dump.lines().find(|it| it.trim_start().starts_with(start)).unwrap();
        let numbers =
            Vec::from_iter(line.rsplit([' ', ',', 'x']).take(4).flat_map(str::parse::<u32>));
        numbers[3]..numbers[3] + numbers[1]
    };
    assert!(span("button \"Lit flat\"").end <= span("alert").start, "{dump}");
}

#[test]
fn two_materials_and_their_blend_fit_into_the_window() {
    let sandbox = material(
        "op.m = { kind = 'material.blend', in.base = 'a', in.layer = 'b' }
         op.a = { kind = 'material.pbr', in.height = 'bricks' }
         op.b = { kind = 'material.pbr', in.color = 'text', in.roughness = 'noise' }
         op.bricks.kind = 'texture.bricks'
         op.noise.kind = 'texture.perlin'
         op.text.kind = 'texture.text'",
    );
    // A dump has only what is in view. The mask is the rightmost part.
    let dump = sandbox.drive("art/a.frd", "size 1600x1000; dump");
    let count = |label: &str| dump.lines().filter(|line| line.contains(label)).count();
    assert_eq!(
        ["Fill emission", "Fill mask", "Result of PBR · emission"].map(count),
        [2, 1, 2],
        "{dump}"
    );
}
