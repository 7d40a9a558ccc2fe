//! Materials in space, through `werkbank drive` and `werkbank render`.

use werkbank_tests::{Image, Outcome, Sandbox};

const SMALL: &str = "size 1000x700";

fn write(sandbox: &Sandbox, (file, number): (&str, u32), kind: &str, body: &str) {
    sandbox.write_texture(file, number, &format!("graph.root = 'm'\n{body}"));
    let text = String::from_utf8(sandbox.read(file)).unwrap();
    let header = format!("app = '{kind}'\nobject = '{kind}'");
    sandbox.write(file, text.replace("app = 'texture'\nobject = 'bitmap'", &header));
}

fn material(body: &str) -> Sandbox {
    let sandbox = Sandbox::with_texture("");
    write(&sandbox, ("art/a.frd", 1), "material", body);
    sandbox
}

/// After each run of steps: the colours in the middle of the view, and to its left and right.
#[track_caller]
fn shown<const RUNS: usize>(sandbox: &Sandbox, runs: [&str; RUNS]) -> [[[u16; 3]; 3]; RUNS] {
    let steps = runs.iter().enumerate().map(|(at, it)| format!("{it}; leave; screenshot {at}.png"));
    let steps = format!("{SMALL}; {}; expect-no unsaved; dump", Vec::from_iter(steps).join("; "));
    let dump = sandbox.drive("art/a.frd", &steps);
    let line = dump.lines().find(|line| line.contains("image \"3D view\"")).unwrap();
    let words = line.rsplit([' ', ',', 'x']).take(4).map(|word| word.parse::<f64>().unwrap());
    let [height, width, y, x] = Vec::from_iter(words).try_into().unwrap();
    std::array::from_fn(|at| {
        let image = Image::decode(&sandbox.read(&format!("{at}.png")));
        [0.0, -0.33, 0.33].map(|aside| {
            let column = x + width / 2.0 + aside * width.min(height);
            let at = (y + height / 2.0) as usize * image.size[0] + column as usize;
            image.samples()[at * image.channels..][..3].try_into().unwrap()
        })
    })
}

#[test]
fn the_light_turns_and_a_picture_of_the_project_can_be_the_environment() {
    let sandbox = material("op.m = { kind = 'material.pbr', color = [0.7, 0.7, 0.7, 1] }");
    let green = "graph.root = 'f'\nop.f = { kind = 'texture.flat', color = [0, 1, 0, 1] }";
    sandbox.write_texture("art/sky.frd", 2, green);
    let [first, turned, orbited, lit] = shown(
        &sandbox,
        [
            "expect Sphere",
            "hold Alt; drag '3D view' 200 0; release; expect \"Environment's turn\" 120°",
            "drag '3D view' -300 0",
            "click Studio; click Panorama; click 'Texture 2'",
        ],
    );
    let is_lit_from_the_left = |[_, left, right]: [[u16; 3]; 3]| left[1] > right[1];
    assert_eq!([first, turned].map(is_lit_from_the_left), [true, false]);
    // The camera has followed the light by the same 120°.
    assert!(first[1][1].abs_diff(orbited[1][1]) <= 3, "{first:?} and {orbited:?}");
    assert!(lit[0][0] < 20 && lit[0][1] > 150, "{lit:?}");
}

#[test]
fn a_material_shows_its_passes_on_a_shape_or_a_mesh_of_the_project() {
    let sandbox = material(
        "op.p.kind = 'material.pbr'
         op.m = { kind = 'material.pass', in.source = 'p', shading = 'plain', blend = 'opaque', \
                  tint = [0.6, 0, 0, 1] }",
    );
    write(&sandbox, ("art/hoop.frd", 2), "mesh", "op.m.kind = 'mesh.torus'");
    let is_red = |[red, green, _]: [u16; 3]| red > 120 && green < 10;
    let steps = [
        "expect Sphere",
        "zoom '3D view' 0.4",
        "click 'Mesh…'; click 'Texture 2'; drag '3D view' 0 200",
    ];
    let [ball, distant, hoop] = shown(&sandbox, steps).map(|it| it.map(is_red));
    assert_eq!([ball, distant, hoop], [[true; 3], [true, false, false], [false, true, true]]);

    sandbox.run("render art/a.frd -o ball.png --size 16x16").succeeded();
    let ball = Image::decode(&sandbox.read("ball.png"));
    let pixel = |at: usize| ball.samples()[at * ball.channels..][..3].try_into().unwrap();
    assert_eq!([0, 8 * 16 + 8].map(pixel).map(is_red), [false, true]);
}

#[test]
fn a_texture_operator_is_offered_and_shown() {
    let sandbox = material(
        "op.p.kind = 'material.pbr'
         op.m = { kind = 'material.pass_texture', in.source = 'p' }",
    );
    let steps = "click 'Fill texture'; type texture; key Enter; \
                 type checker; key Enter; double-click Texture role=item; expect Picture; dump";
    let dump = sandbox.drive("art/a.frd", &format!("{SMALL}; {steps}"));
    assert!(!dump.contains("alert"), "{dump}");
}

#[test]
fn without_an_adapter_the_processor_draws_a_sphere() {
    let sandbox = material("op.m = { kind = 'material.pbr', color = [0.1, 0.2, 0.9, 1] }");
    let run = |arguments: &[&str]| {
        Outcome::of(sandbox.command().env("WGPU_BACKEND", "none").args(arguments)).succeeded()
    };
    let said = run(&["render", "art/a.frd", "-o", "ball.png", "--size", "16x16"]).stderr;
    assert!(said.contains("a sketch without passes, because there is no graphics adapter"));
    let ball = Image::decode(&sandbox.read("ball.png"));
    assert!(ball.plane(2)[8 * 16 + 8] > 2.0 * ball.plane(0)[8 * 16 + 8]);
    sandbox.write("steps", "expect '3D view'\ndump");
    assert!(run(&["drive", "steps", "art/a.frd"]).stdout.contains("no graphics adapter"));
}

#[test]
fn the_view_follows_an_unsaved_edit_of_a_linked_texture() {
    let sandbox = material(&format!(
        "links.paint.guid = '{}'\nop.l = {{ kind = 'link', to = 'paint' }}
         op.m = {{ kind = 'material.pbr', in.color = 'l' }}",
        Sandbox::guid(2)
    ));
    let cyan = "graph.root = 'i'\nop.f = { kind = 'texture.flat', color = [1, 0, 0, 1] }
                op.i = { kind = 'texture.invert', in.source = 'f' }";
    sandbox.write_texture("art/paint.frd", 2, cyan);
    let edit = "double-click 'Texture 2' role=item; click Invert role=item; key B; \
                click 'Texture 1' role=tab";
    let undo = "click 'Texture 2' role=tab; key Ctrl+Z; click 'Texture 1' role=tab";
    let colors = shown(&sandbox, ["expect Sphere", edit, undo]);
    assert_eq!(colors.map(|[[red, green, _], ..]| red > green), [false, true, false]);
}
