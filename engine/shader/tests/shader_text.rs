//! What the check makes of texts, without a graphics adapter.

use werkbank_graph::KnobKind;
use werkbank_shader::{Parameter, Role, Shader, reference};

const PLAIN: &str = "fn effect(uv: vec2f) -> vec4f { return vec4f(uv, 0.0, 1.0); }";

fn effect(body: &str) -> String {
    format!("fn effect(uv: vec2f) -> vec4f {{ {body} return vec4f(1.0); }}")
}

#[test]
fn one_function_decides_the_role() {
    for role in Role::ALL {
        assert_eq!(Shader::compile(role.template()).map(|it| it.role()), Ok(role));
    }
    let helper = format!("fn shape(x: f32) -> f32 {{ return x; }} {PLAIN}");
    assert_eq!(Shader::compile(&helper).map(|it| it.role()), Ok(Role::Effect));
}

#[test]
fn a_flaw_has_its_place_and_the_names_that_the_user_wrote() {
    let beside = |text: &str| format!("{text}\n{PLAIN}");
    let cases = [
        (effect("let a = view.size;"), "view", "`view`"),
        (effect("let a = given_turns;"), "given_turns", "`given_turns`"),
        (effect("let a = params.speed;"), "params", "`params`"),
        (effect("let a = noise(1.0, 2.0);"), "1.0", "vec3<f32>"),
        (effect("for (;;) { let b = 1; } if true { let a = noise(uv); }"), "let a", "vec3<f32>"),
        (effect("let a = uv * 2.0; let b = 1; let c = noise(a);"), "let c", "vec3<f32>"),
        (effect("let a = uv + vec3f();"), "uv +", "with `vec2<f32>` and `vec3<f32>`"),
        ("fn shape(p: vec3f) -> f32 { }".into(), "fn shape", "needs a `return`"),
        (effect("let a = (1.0;"), "(", "never closed"),
        (effect("workgroupBarrier();"), "workgroupBarrier", "cannot use"),
        (effect("var a: array<f32, 1 << 28>;"), "array", "1,024"),
        (effect("var a: array<array<vec4f, 1000>, 1000>;"), "", "16,384 bytes"),
        (beside("fn f() -> f32 { return f(); }"), "f", "uses itself"),
        (beside("@group(0) @binding(9) var t: sampler;"), "@", "attributes"),
        (beside("var<uniform> speed: f32;"), "var", "Params"),
        (beside("override speed: f32;"), "override", "cannot use"),
        (beside("enable f16;"), "enable", "directive"),
        (beside("}"), "}", "closes nothing"),
        (format!("{PLAIN} /* /* */"), "/* /* */", "never closed"),
        (beside("struct Params { on: bool }"), "on: bool", "`i32`"),
        (beside("struct Params {\n a: f32, // = [1, 2]\n}"), "[1, 2]", "one number"),
        (beside("struct Params {\n a: f32, // = 1 in 2..0\n}"), "1 in 2..0", "lesser first"),
        ("fn effect(uv: vec3f) -> vec4f { return vec4f(); }".into(), "effect", "uv: vec2f"),
        ("fn shape(p: vec3f) -> vec2f { return p.xy; }".into(), "shape", "-> f32"),
        ("fn shape(p: vec3f) { }".into(), "shape", "-> f32"),
        ("fn displace(v: Vertex) -> vec3f { return dpdx(v.normal); }".into(), "displace", "pixels"),
        ("fn shape(p: vec3f) -> f32 { return source(p.xy).r; }".into(), "source", "`source`"),
        ("fn other() {}".into(), "", "a shader needs"),
    ];
    let fits = |(text, marked, words): &&(String, &str, &str)| {
        Shader::compile(text)
            .is_err_and(|it| text[it.span].starts_with(marked) && it.cause.contains(words))
    };
    let misfits = cases.iter().filter(|it| !fits(it)).map(|it| (it, Shader::compile(&it.0).err()));
    assert_eq!(Vec::from_iter(misfits), []);
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    let hint = |body: &str| {
        let text = format!("struct Params {{ fat: f32 }} {}", effect(body));
        let cause = Shader::compile(&text).unwrap_err().cause;
        cause.split_once("; did you mean ").map(|it| it.1.replace(['`', '?'], ""))
    };
    for (body, meant) in [
        ("let a = params.fta;", Some("fat")),
        ("let a = fat;", Some("params.fat")),
        ("let a = iTime;", Some("time")),
        ("let a = nosie(vec3f());", Some("noise")),
        ("let a = normalise(uv);", Some("normalize")),
        ("let depth = 1; let a = dpeth;", Some("depth")),
        ("let a = Surface().colour;", Some("color")),
        ("let a = params.color;", None),
        ("let a = elephant;", None),
    ] {
        assert_eq!(hint(body).as_deref(), meant, "{body}");
    }
}

#[test]
fn the_place_is_the_same_however_the_lines_end() {
    let text = "// Größe\nfn effect(uv: vec2f) -> vec4f {\n\tfor (;;) { let t = time + wrong; }\n}";
    for text in
        [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")]
    {
        assert_eq!(Shader::compile(&text).unwrap_err().place_in(&text), "line 3, column 28");
    }
}

#[test]
fn what_is_deep_or_huge_is_refused() {
    let doubling = |n: usize| format!("fn f{}() -> f32 {{ return f{n}() + f{n}(); }}", n + 1);
    let chained = |n: usize| format!("const c{} = c{n};", n + 1);
    let texts = [
        (effect(&format!("let a = {}1{};", "(".repeat(9000), ")".repeat(9000))), "nested"),
        (effect(&format!("let a = uv{};", "+uv".repeat(9000))), "nested"),
        (effect(&format!("let a = uv{};", "[0]".repeat(9000))), "nested"),
        (effect(&format!("{} {{}}", "if true {} else ".repeat(5000))), "nested"),
        (
            format!(
                "fn f0() -> f32 {{ return 1.0; }} {} {PLAIN}",
                String::from_iter((0..30).map(doubling))
            ),
            "written out",
        ),
        (
            format!("const c0 = 1; {} {PLAIN}", String::from_iter((0..4000).map(chained))),
            "in a row",
        ),
        (format!("{PLAIN}{}", " ".repeat(100_000)), "100,000 bytes"),
    ];
    for (text, words) in texts {
        let cause = Shader::compile(&text).unwrap_err().cause;
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn parameters_are_read_from_comments_and_written_back() {
    let members = "a: f32, // = 1.5 in -2..4; How; fast\r\n b: vec3<f32>, // = #ff8000\n\
                   c: i32, // Only help\n d: vec2f, e: vec4f\n";
    let mut text = format!("struct Params {{ {members} }} {PLAIN}");
    let first = Shader::compile(&text).unwrap();
    let [a, b, c, ..] = first.parameters() else { panic!("too few") };
    assert_eq!(
        (&a.knob.value[..], a.knob.slider.clone(), &*a.knob.help),
        (&[1.5][..], Some(-2.0..=4.0), "How; fast")
    );
    assert_eq!(
        (b.knob.kind, c.knob.kind, &*c.knob.help),
        (KnobKind::Color, KnobKind::Whole, "Only help")
    );

    let values: [&[f64]; 5] = [&[-0.25], &[0.0, 1.0, 0.0], &[7.0], &[1.0, 2.0], &[0.5; 4]];
    for (at, value) in values.into_iter().enumerate() {
        text = Parameter::all_in(&text).unwrap()[at].written_into(&text, value).unwrap();
    }
    let second = Shader::compile(&text).unwrap();
    assert_eq!(Vec::from_iter(second.parameters().iter().map(|it| &it.knob.value[..])), values);
    assert!(
        text.contains("// = -0.25 in -2..4; How; fast\r\n") && text.contains("// = 7; Only help")
    );
    assert_eq!(first.shape(), second.shape());
}

#[test]
fn no_damage_to_a_text_is_a_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..400 {
        let mut text = Role::ALL[random.usize(..3)].template().to_owned();
        let [from, to] = [(); 2].map(|()| random.usize(..text.len() - 12));
        let pieces = ["", "{", "}", "fn ", "var", ",", "/*", "ß", "array<", &text[to..to + 12]];
        let piece = pieces[random.usize(..pieces.len())].to_owned();
        text.replace_range(from..from + random.usize(..8), &piece);
        if let Err(flaw) = Shader::compile(&text) {
            assert!(text.get(flaw.span).is_some() && !flaw.cause.contains("given_"), "{text}");
        }
    }
}

#[test]
fn the_manual_has_the_whole_interface_and_its_examples_compile() {
    let manual = include_str!("../../../docs/shaders.md");
    let examples = manual.split("```wgsl").skip(1).filter_map(|it| it.split("```").next());
    let roles = Vec::from_iter(examples.map(|text| Shader::compile(text).expect(text).role()));
    for role in Role::ALL {
        assert!(roles.contains(&role));
        for entry in reference(role) {
            let name = entry.signature.split(['(', ':', '{']).next().unwrap().trim();
            assert!(manual.contains(name.trim_start_matches("surface.")), "{name}");
        }
    }
}
