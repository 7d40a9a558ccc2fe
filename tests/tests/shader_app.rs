//! Work with Shader documents in their app and on the command line.

use werkbank_tests::Sandbox;

const GREY: &str = "struct Params {
    level: f32, // = 1 in 0..2; How bright.
}
fn effect(uv: vec2f) -> vec4f {
    return vec4f(vec3f(params.level), 1.0);
}
";

fn header(number: u32, name: &str, app: &str) -> String {
    let guid = Sandbox::guid(number);
    format!("format = 1\nguid = '{guid}'\nname = '{name}'\napp = '{app}'\nobject = '{app}'\n")
}

/// A project with the Shader document `s.frd`, whose text starts in line 8.
fn project(text: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    let file =
        format!("{}[shader] # keep me\ntext = \"\"\"\n{text}\"\"\"\n", header(9, "Mine", "shader"));
    sandbox.write("art/s.frd", file);
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

/// The red level of the first pixel.
fn level(sandbox: &Sandbox, arguments: &str) -> u8 {
    sandbox.run(&format!("render {arguments} -o x.png --size 4x4")).succeeded();
    let file = std::io::Cursor::new(sandbox.read("x.png"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = [0; 128];
    reader.next_frame(&mut pixels).unwrap();
    pixels[0]
}

#[test]
fn a_fault_is_told_as_it_is_typed_and_all_is_undone() {
    let sandbox = project(GREY);
    let original = text(&sandbox, "art/s.frd");
    sandbox.drive(
        "art/s.frd",
        "expect view Effect; expect-no Play; key Ctrl+End; key Up; key Up; key Home; type 'let t = tim;'; \
         expect 'Error in line 5'; expect view 'Last sound text'; key F8; key Right; key Right; \
         key Ctrl+Space; key Enter; expect-no Fault; expect Play; \
         click level; type 0.25; key Enter; key Ctrl+S",
    );
    let saved = text(&sandbox, "art/s.frd");
    assert!(
        saved.contains("let t = time;") && saved.contains("// = 0.25 in 0..2; How bright."),
        "{saved}"
    );
    sandbox.drive(
        "art/s.frd",
        &format!(
            "click Template; click 'Ray marcher'; expect view 'Ray marcher'; expect melt; \
             drag Picture 40 0; click 'Reset view'; expect-no 'Reset view'; {} key Ctrl+S",
            "key Ctrl+Z; ".repeat(12)
        ),
    );
    assert_eq!(text(&sandbox, "art/s.frd"), original);
}

#[test]
fn check_gives_the_place_in_the_file_however_its_lines_end() {
    let sandbox = project(&GREY.replace("params.level", "params.levle"));
    for file in [text(&sandbox, "art/s.frd"), text(&sandbox, "art/s.frd").replace('\n', "\r\n")] {
        sandbox.write("art/s.frd", file);
        let told = sandbox.run("check art").stderr;
        assert!(told.contains("s.frd:12:31: ") && told.contains("`levle`"), "{told}");
    }
}

#[test]
fn parameters_are_set_and_follow_keys() {
    let sandbox = project(GREY);
    let body = "[graph]\nroot = 'e'\n[op.e]\nkind = 'effect.shader'\nto = 'grey'\n\
                set.level = { expr = 'time / 4' }\n";
    let links = format!("[links]\ngrey = {{ guid = '{}' }}\n", Sandbox::guid(9));
    sandbox.write("art/u.frd", header(8, "User", "scene") + &links + body);
    // Light of 0.25 and 0.5 is 137 and 188 on a screen.
    assert_eq!(level(&sandbox, "art/u.frd --time 1"), 137);
    let keyed = text(&sandbox, "art/u.frd").replace("expr = 'time / 4'", "keys = [[0, 0], [2, 1]]");
    sandbox.write("art/u.frd", keyed);
    assert_eq!([0, 2].map(|time| level(&sandbox, &format!("art/u.frd --time {time}"))), [0, 255]);
    assert!(level(&sandbox, "art/u.frd --time 1").abs_diff(188) <= 1);
    assert_eq!(level(&sandbox, "art/s.frd --set level=0.25"), 137);
    sandbox.run("export art/s.frd --set level=0.25 -o y.png --size 4x4").succeeded();
    assert_eq!(sandbox.read("x.png"), sandbox.read("y.png"));
}

#[test]
fn a_wgsl_file_is_imported_unless_it_has_a_fault() {
    let sandbox = project(GREY);
    sandbox.write(
        "grey.wgsl",
        format!("\u{feff}// \\ \"\"\"\r\n{}", GREY.trim_end().replace('\n', "\r\n")),
    );
    sandbox.run("import art grey.wgsl").succeeded();
    assert_eq!(level(&sandbox, "art/grey.frd"), 255);
    sandbox.write("bad.wgsl", GREY.replace("1.0", "one"));
    sandbox.run("import art bad.wgsl").failed_saying(&["line 5, column 39"]);
}

#[test]
fn an_operator_shows_the_slider_of_a_parameter() {
    let dragged = |range: &str| -> f64 {
        let sandbox = project(&GREY.replace("1 in 0..2", &format!("0 in {range}")));
        let body = "[graph]\nroot = 'e'\n[op.e]\nkind = 'effect.shader'\nto = 'grey'\n";
        let links = format!("[links]\ngrey = {{ guid = '{}' }}\n", Sandbox::guid(9));
        sandbox.write("art/u.frd", header(8, "User", "scene") + &links + body);
        sandbox.drive("art/u.frd", "drag Level 40 0; key Ctrl+S");
        let saved = text(&sandbox, "art/u.frd");
        let value = saved.split("level = ").nth(1).expect(&saved);
        value.split([' ', '\n']).next().unwrap().parse().unwrap()
    };
    let ratio = dragged("0..300") / dragged("0..3");
    assert!((90.0..110.0).contains(&ratio), "{ratio}");
}
