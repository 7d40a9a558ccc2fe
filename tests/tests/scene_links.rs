//! Shaders and finished scenes are brought into a scene through `werkbank drive`.

use werkbank_tests::{Image, Sandbox, numbers};

const SIZE: &str = "size 1100x700";
const RED: &str = "struct Params {\n gain: f32, // = 1 in 0..3\n tint: vec3f, // = #ff0000\n}\n\
                   fn unlit(surface: Surface) -> vec4f { return vec4f(params.gain * params.tint, 1.0); }";
const GREEN_BALL: &str = "fn shape(p: vec3f) -> f32 { return length(p) - 0.9; }\n\
                          fn unlit(surface: Surface) -> vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }";
const BLUE: &str = "fn effect(uv: vec2f) -> vec4f { return vec4f(0.0, 0.0, 1.0, 1.0); }";

/// A cube whose front is at z = -1.5, before a camera that sees 8 m. The documents 2 to 4 are a
/// material shader, a ray marcher and an effect.
fn project() -> Sandbox {
    let body = "graph.root = 'done'\n[op.done]\nkind = 'scene.done'\nin.source = 'camera'\nsize = [16, 16]\n\
                [op.camera]\nkind = 'scene.camera'\nin.source = 'cube'\nposition = [0, 0, 10]\n\
                target = [0, 0, 0]\nlens = 'orthographic'\nheight = 8\n[op.box]\nkind = 'mesh.cube'\n\
                [op.cube]\nkind = 'scene.mesh'\nin.mesh = 'box'\ntranslate = [0, 0, -2]";
    let sandbox = Sandbox::with_document("scene", "scene", body);
    for (number, text) in (2..).zip([RED, GREEN_BALL, BLUE]) {
        let body = format!("[shader]\ntext = \"\"\"\n{text}\n\"\"\"");
        sandbox.write_document(&format!("art/{number}.frd"), (number, "shader", "shader"), &body);
    }
    sandbox
}

/// Which of red, green and blue are bright, in a row of the picture's middle column.
fn bright(sandbox: &Sandbox, row: usize, options: &str) -> [bool; 3] {
    sandbox.run(&format!("render art/a.frd -o a.png {options}")).succeeded();
    let image = Image::decode(&sandbox.read("a.png"));
    let samples = image.samples();
    let first = (16 * row + 8) * (samples.len() / 256);
    [0, 1, 2].map(|channel| samples[first + channel] > 150)
}

fn search(words: &str) -> String {
    format!("key Tab; type '{words}'; key Enter")
}

fn drop(label: &str) -> String {
    format!("{SIZE}; click documents role=tab; drop '{label}' on '3D view'; expect-no Problem")
}

#[test]
fn every_search_inserts_the_operator_for_the_role_of_a_shader() {
    let found = |steps: &str, kind: &str| {
        let sandbox = project();
        let text = sandbox.saved(&format!("{SIZE}; {steps}; expect-no Problem"));
        assert!(text.contains(kind), "{text}");
        bright(&sandbox, 8, "")
    };
    let [red, green, blue] = [[true, false, false], [false, true, false], [false, false, true]];
    let (camera, mesh) = ("click Camera role=item", "click Mesh role=item");
    assert_eq!(found(&format!("{camera}; {}", search("ray march")), "scene.ray_marcher"), green);
    assert_eq!(found(&format!("{mesh}; {}", search("texture 2")), "material.shader"), red);
    let cube = format!("click Cube role=item; {}", search("texture 4"));
    assert_eq!(found(&cube, "effect.shader"), blue);
    let slot = format!("{mesh}; click 'Input material'; type 'texture 2'; key Enter");
    assert_eq!(found(&slot, "material.shader"), red);
    assert_eq!(found("key Ctrl+K; type 'ray march'; key Enter", "scene.ray_marcher"), green);
    let replaced =
        format!("{camera}; {}; key Ctrl+R; type marcher; key Enter", search("texture 4"));
    assert_eq!(found(&replaced, "scene.ray_marcher"), green);
}

#[test]
fn a_dropped_shader_covers_a_mesh_or_stands_on_it() {
    let sandbox = project();
    sandbox.saved(&drop("Texture 2"));
    assert_eq!(bright(&sandbox, 8, ""), [true, false, false]);
    let sandbox = project();
    let text = sandbox.saved(&format!("{}; key Ctrl+Z; key Ctrl+Y", drop("Texture 3")));
    let place = numbers(text.split("scene.ray_marcher").nth(1).unwrap(), "translate");
    assert_eq!(place[1..], [1.0, -1.5]);
    assert_eq!(bright(&sandbox, 5, ""), [false, true, false]);
    let sandbox = project();
    sandbox.saved(&drop("Texture 4"));
    assert_eq!(bright(&sandbox, 5, ""), [false, false, true]);
}

#[test]
fn the_values_of_a_shader_take_expressions_as_parameters_do() {
    let sandbox = project();
    let text = sandbox.saved(&format!(
        "{SIZE}; click Mesh role=item; {}; click 'Animate Gain'; type '1 +'; key Enter; \
         expect 'Error in Gain expression'; click 'Gain expression'; key Ctrl+A; type time; key Enter; \
         expect 'Animate Gain' expression; expect Gain 0.000; \
         right-click Tint; click Expression; type '[0, 1, 0]'; key Enter",
        search("texture 2")
    ));
    assert!(text.contains("expr = \"time\"") || text.contains("expr = 'time'"), "{text}");
    assert_eq!(bright(&sandbox, 8, "--time 0"), [false; 3]);
    assert_eq!(bright(&sandbox, 8, "--time 1"), [false, true, false]);
    let text = sandbox.saved(&format!(
        "{SIZE}; click 'Texture 2' role=item; click 'Animate Tint'; click 'Reset Gain'; \
         key Ctrl+K; type 'constant'; expect-no 'Make set constant'; key Escape"
    ));
    assert!(text.contains("set.tint = \"#00ff00\"") && !text.contains("gain"), "{text}");
}

#[test]
fn a_finished_scene_comes_in_as_its_things_and_lamps() {
    let stage = "graph.root = 'grade'\n[op.grade]\nkind = 'effect.vignette'\nin.source = 'camera'\n\
                 [op.camera]\nkind = 'scene.camera'\nin.source = 'sun'\n\
                 [op.sun]\nkind = 'scene.sun'\nin.source = 'lamp'\n\
                 [op.lamp]\nkind = 'scene.point_light'\nin.source = 'thing'\n\
                 [op.thing]\nkind = 'scene.mesh'\nin.mesh = 'box'\n[op.box]\nkind = 'mesh.cube'";
    // The types of a model file's lights, and how many cameras and meshes it has.
    let exported = |sandbox: &Sandbox| {
        sandbox.run("export art/a.frd -o a.glb").succeeded();
        let file = sandbox.read("a.glb");
        let count = |part: &str| String::from_utf8_lossy(&file).matches(part).count();
        ["\"point\"", "\"directional\"", "\"camera\":", "\"mesh\":"].map(count)
    };
    for steps in [drop("Texture 5"), format!("{SIZE}; {}", search("texture 5"))] {
        let sandbox = project();
        sandbox.write_document("art/5.frd", (5, "scene", "scene"), stage);
        assert!(sandbox.saved(&steps).contains("scene.only"));
        assert_eq!(exported(&sandbox), [1, 0, 1, 2]);
    }
    let fire = include_str!("../../desktop/gallery/fire.frd");
    for (name, text) in
        [("Fire", fire), ("Sparks", include_str!("../../desktop/gallery/sparks.frd"))]
    {
        let sandbox = project();
        sandbox.write("art/5.frd", text);
        let text = sandbox.saved(&drop(name));
        assert!(text.contains(", 0, -1.5]"), "{text}");
        assert_eq!(exported(&sandbox)[2], 1);
        assert!(!String::from_utf8_lossy(&sandbox.read("a.glb")).contains("Ground"));
    }
}
