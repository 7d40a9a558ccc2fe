//! What shaders draw, against meshes and against what can be worked out.

use werkbank_graph::{Linked, Operator, Overrides};
use werkbank_modelling::{Grid, Sphere};
use werkbank_scene::{Scene, ToneCurve};
use werkbank_shader::{EffectShader, MaterialShader, RayMarcher, Role, Shader};
use werkbank_staging::{Add, Camera, Lens, Multiply, PutMesh, Sun, Tone, Transform};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Bitmap, Content, Formula};

const BALL: &str = "fn shape(p: vec3f) -> f32 { return length(p) - 0.5; }";
const SIZE: [u32; 2] = [128, 96];

fn linked(text: &str) -> Linked<Shader> {
    Linked::to(Shader::compile(text).expect(text))
}

fn marched(text: &str) -> Scene {
    run(
        RayMarcher { to: linked(text), occlusion: 0.0, ..RayMarcher::default() },
        Default::default(),
    )
}

fn ball(material: Option<&str>) -> Scene {
    let shader = |text| MaterialShader { to: linked(text), ..MaterialShader::default() };
    let material = material.map(|text| run(shader(text), Default::default()));
    run(
        PutMesh::default(),
        (run(Sphere { sides: 96, rings: 48, ..Sphere::default() }, ()), material),
    )
}

fn with_effect(scene: Option<Scene>, text: &str) -> Scene {
    run(
        EffectShader { to: linked(text), ..EffectShader::default() },
        (scene, None, None, None, None),
    )
}

/// With a floor that cuts through what stands at the origin.
fn staged(scene: Scene, camera: &Camera) -> Scene {
    let floor = run(Grid { size: [6.0; 2], divisions: [1; 2] }, ());
    let floor = run(PutMesh { translate: [0.0, -0.2, 0.0], ..PutMesh::default() }, (floor, None));
    let scene = run(Add {}, (scene, Some(floor), None, None));
    let sun = Sun { elevation: 30.0, azimuth: -60.0, ..Sun::default() };
    run(camera.clone(), Some(run(sun, Some(scene))))
}

/// The share of the pixels that differ by more than a little.
fn difference(first: &Scene, second: &Scene) -> f32 {
    let [first, second] = [first, second].map(|it| Drawn::of(it, SIZE).pixels);
    let differs =
        |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 16);
    first.iter().zip(&second).filter(differs).count() as f32 / first.len() as f32
}

#[track_caller]
fn assert_light(drawn: &Drawn, [x, y]: [u32; 2], expected: [f32; 3]) {
    let found = drawn.light_at(x, y);
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.012),
        "{found:?} for {expected:?}"
    );
}

#[test]
fn a_marched_ball_has_the_outline_light_and_shadow_of_a_mesh() {
    let near = Camera { position: [0.8, 1.2, 1.8], ..Camera::default() };
    let flat = Camera { lens: Lens::Orthographic, height: 2.0, ..near.clone() };
    let inside = Camera { position: [0.6, 0.6, 0.9], angle: 80.0, ..Camera::default() };
    let bend =
        Transform { scale: [-1.5, 0.7, 1.0], rotate: [20.0, 30.0, 40.0], ..Transform::default() };
    let copy = |it| {
        let small = run(Transform { scale: [0.5, 0.9, 0.3], ..Transform::default() }, it);
        run(
            Multiply {
                translate: [-0.5, 0.0, 0.0],
                rotate: [0.0, 0.0, 20.0],
                ..Multiply::default()
            },
            small,
        )
    };
    let cases: [(&Camera, &dyn Fn(Scene) -> Scene); 5] = [
        (&near, &|it| it),
        (&flat, &|it| it),
        (&inside, &|it| it),
        (&near, &|it| run(bend.clone(), it)),
        (&near, &copy),
    ];
    for (number, (camera, place)) in cases.into_iter().enumerate() {
        let [shape, mesh] = [marched(BALL), ball(None)].map(|it| staged(place(it), camera));
        // Only the mesh's outline has four samples to a pixel.
        let share = difference(&shape, &mesh);
        assert!(share < 0.02, "case {number}: {share}");
    }
    let unshaded = RayMarcher { to: linked(BALL), casts_shadow: false, ..RayMarcher::default() };
    let [shape, mesh] = [run(unshaded, Default::default()), ball(None)].map(|it| staged(it, &near));
    assert!(difference(&shape, &mesh) > 0.04);
}

#[test]
fn an_effect_reads_the_distance_of_a_marched_ball() {
    let camera = Camera {
        position: [0.0, 0.0, 3.0],
        lens: Lens::Orthographic,
        height: 0.96,
        ..Camera::default()
    };
    let scene = run(
        Tone { curve: ToneCurve::Clip, ..Tone::default() },
        Some(run(camera, Some(marched(BALL)))),
    );
    let text =
        "fn effect(uv: vec2f) -> vec4f { return vec4f(vec3f(source_distance(uv) - 2.4), 1.0); }";
    let drawn = Drawn::of(&with_effect(Some(scene), text), SIZE);
    for x in [64, 84, 104] {
        let aside = (x as f32 - 63.5) / 100.0;
        assert_light(&drawn, [x, 48], [0.6 - (0.25 - aside * aside).sqrt(); 3]);
    }
}

#[test]
fn each_parameter_arrives_whatever_lies_before_it() {
    let text = "struct Params {
        a: f32, // = 0.1
        b: vec3f, // = [0.2, 0.3, 0.4]
        c: f32, // = 0.5
        d: vec2f, // = [0.6, 0.7]
        e: vec3f, // = #808080
        f: i32, // = -3
        g: vec4f, // = [0, 0, 0, 0.9]
    }
    fn effect(uv: vec2f) -> vec4f {
        var all = array(params.b, vec3f(params.a, params.d), params.e,
            vec3f(params.c, f32(params.f) / -10.0, params.g.w), vec3f(resolution / 10.0, time));
        return vec4f(all[i32(uv.x * 5.0)], 1.0);
    }";
    let mut shader = Shader::compile(text).unwrap();
    shader.time = 0.25;
    let set = Overrides { values: [("c".into(), vec![0.75])].into(), ..Overrides::default() };
    let effect = EffectShader { to: Linked::to(shader), set, ..EffectShader::default() };
    let drawn = Drawn::of(&run(effect, Default::default()), [5, 2]);
    let expected =
        [[0.2, 0.3, 0.4], [0.1, 0.6, 0.7], [0.216; 3], [0.75, 0.3, 0.9], [0.5, 0.2, 0.25]];
    (0..).zip(expected).for_each(|(x, light)| assert_light(&drawn, [x, 0], light));
}

#[test]
fn a_material_starts_from_the_one_below_and_moves_vertices() {
    let camera = Camera { position: [0.8, 1.2, 1.8], ..Camera::default() };
    let same = ball(Some("fn material(it: Surface) -> Surface { return it; }"));
    let small = run(Transform { scale: [1.0, 1.5, 0.6], ..Transform::default() }, same);
    let moved = ball(Some(
        "fn displace(it: Vertex) -> vec3f { return it.position * vec3f(1.0, 1.5, 0.6); }",
    ));
    assert!(difference(&staged(small, &camera), &staged(moved, &camera)) < 0.003);
}

#[test]
fn textures_come_from_the_inputs_of_their_names() {
    let even = |code: &str| -> Option<Bitmap> {
        Some(run(
            Formula { code: werkbank_graph::Code::new(code), content: Content::Data },
            Default::default(),
        ))
    };
    let to = linked("fn effect(uv: vec2f) -> vec4f { return texture_b(uv); }");
    let effect = EffectShader { to, ..EffectShader::default() };
    let scene = run(effect.clone(), (None, even("[1, 0, 0]"), even("[0.2, 0.4, 0.6]"), None, None));
    assert_light(&Drawn::of(&scene, [4, 4]), [1, 1], [0.2, 0.4, 0.6]);
    let failure = effect.evaluate(Default::default(), &context()).err().unwrap().to_string();
    assert_eq!(failure, "the shader calls `texture_b`, but nothing is connected to `b`");
}

#[test]
fn a_shader_of_another_role_is_refused() {
    let effect = EffectShader { to: linked(BALL), ..EffectShader::default() };
    let failure = effect.evaluate(Default::default(), &context()).err().unwrap().to_string();
    assert_eq!(failure, "this ray marcher shader is for `scene.ray_marcher`, not `effect.shader`");
}

#[test]
fn an_endless_loop_ends_in_magenta() {
    let text = "fn effect(uv: vec2f) -> vec4f {
        var sum = 0.0;
        while uv.x > 0.9 { loop { sum += 1e-9; continuing { for (;;) {} } } }
        return vec4f(sum, 1.0, 0.0, 1.0);
    }";
    let drawn = Drawn::of(&with_effect(None, text), [10, 1]);
    assert_eq!(drawn.pixels[8..], [[0, 255, 0, 255], [255, 0, 255, 255]]);
}

#[test]
fn each_operator_refuses_an_endless_loop() {
    let endless = |body: &str| {
        format!("fn endless() -> f32 {{ var x = 0.0; while x >= 0.0 {{ {body} }} return x; }}")
    };
    let idle = endless(&"while x < 0.0 { x = 0.0; } ".repeat(8));
    let [noisy, plain] = ["x += fbm(vec3f(x), 8);", "x += time;"].map(endless);
    let effect = |endless: &str| {
        let to = linked(&format!(
            "{endless} fn effect(uv: vec2f) -> vec4f {{ return vec4f(endless()); }}"
        ));
        let dark = run(Tone { exposure: -20.0, ..Tone::default() }, None);
        let inputs = (Some(dark), None, None, None, None);
        EffectShader { to, ..Default::default() }.evaluate(inputs, &context()).err()
    };
    let material = |hook: &str| {
        let shader = MaterialShader {
            to: linked(&format!("{plain} {hook}")),
            blend: werkbank_scene::Blend::Multiply,
            ..Default::default()
        };
        shader.evaluate(Default::default(), &context()).err()
    };
    let to = linked(&format!("{plain} fn shape(p: vec3f) -> f32 {{ return endless(); }}"));
    let failures = [
        effect(&noisy),
        effect(&idle),
        material("fn unlit(it: Surface) -> vec4f { return vec4f(endless()); }"),
        material("fn displace(it: Vertex) -> vec3f { return it.position + endless(); }"),
        RayMarcher { to, ..Default::default() }.evaluate(Default::default(), &context()).err(),
    ];
    let refused = failures.map(|it| it.is_some_and(|it| it.to_string().contains("do not end")));
    assert_eq!(refused, [true; 5]);
}

#[test]
fn an_endless_loop_has_no_picture_of_its_own_but_magenta_has() {
    let picture = |turns: u32| {
        let text = format!(
            "fn shape(p: vec3f) -> f32 {{ for (var n = 0; n < {turns}; n++) {{}} return length(p) - 1.0; }}
            fn unlit(it: Surface) -> vec4f {{ return vec4f(1.0, 0.0, 1.0, 1.0); }}"
        );
        werkbank_graph::Object::preview(&Shader::compile(&text).unwrap(), [8, 8], &context())
    };
    assert!(picture(20_000).is_err_and(|it| it.to_string().contains("do not end")));
    assert!(picture(3).is_ok());
}

#[test]
fn the_names_of_the_renderer_and_of_the_interface_are_free() {
    let text = "struct Spot { view: f32, time: f32 }
        const view = 0.25; const user_view = 0.5; alias Point = vec3f; var<private> time = 0.125;
        fn paint() -> f32 { return view; } fn noise() -> f32 { return user_view; }
        fn max(a: f32) -> f32 { return a; } fn lit() {} fn fragment() {}
        fn unlit(surface: Surface) -> vec4f {
            let given_takes_no_turn = Spot(paint(), time);
            loop { break; }
            return vec4f(Point(given_takes_no_turn.view, max(noise()), given_takes_no_turn.time), 1.0);
        }";
    assert_light(&Drawn::of(&ball(Some(text)), [16, 16]), [8, 8], [0.25, 0.5, 0.125]);
}

#[test]
fn the_deepest_texts_that_pass_are_drawn() {
    let nests: [fn(usize) -> String; 4] = [
        |depth| format!("a = {}a{};", "abs(".repeat(depth), ")".repeat(depth)),
        |depth| format!("a = a{};", " * a".repeat(depth)),
        |depth| format!("{} {{}}", "if uv.x < 0.0 { a = 0.0; } else ".repeat(depth)),
        |depth| format!("{}{}", "if a > 0.0 {".repeat(depth), "}".repeat(depth)),
    ];
    for nest in nests {
        let text = |depth| {
            format!(
                "fn effect(uv: vec2f) -> vec4f {{ var a = 1.0; {} return vec4f(a); }}",
                nest(depth)
            )
        };
        let depth = (1..200).rev().find(|&depth| Shader::compile(&text(depth)).is_ok()).unwrap();
        assert!(depth >= 16, "{depth}");
        assert_eq!(Drawn::of(&with_effect(None, &text(depth)), [1, 1]).pixels, [[255; 4]]);
    }
}

#[test]
fn the_templates_and_the_gallery_look_as_they_did() {
    let gallery = [
        include_str!("../../../desktop/gallery/molten-core.frd"),
        include_str!("../../../desktop/gallery/northern-lights.frd"),
        include_str!("../../../desktop/gallery/gyroid-pearl.frd"),
    ];
    let picture = |text: &str| {
        let (shader, size) = (Shader::compile(text).expect(text), [320, 200]);
        let pixels = werkbank_graph::Object::preview(&shader, size, &context()).expect(text);
        Drawn { size, pixels: pixels.as_chunks().0.into(), counts: Default::default() }
    };
    let texts = Role::ALL
        .map(Role::template)
        .into_iter()
        .chain(gallery.map(|it| it.split("\"\"\"").nth(1).unwrap()));
    Drawn::sheet(&Vec::from_iter(texts.map(picture)), 3).assert_golden("shaders");
}
