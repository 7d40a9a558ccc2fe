//! What holds for every texture operator. `OPERATORS=blur,warp` tries only those.

use std::{fmt::Write, process::Command};

use werkbank_graph::{
    Argument, Cache, Context, Declaration, Exception, Job, Object, Parameter, ParameterType, Port,
};
use werkbank_texture::{Bitmap, Channel, Material, Size};

use crate::scenes::is_staged;
use crate::{document, evaluate, mean_difference, sample, shrink, tiles};

/// Smooth pictures that tile, as grey, RGB and RGBA. They use only exactly defined arithmetic.
const SOURCES: [&str; 3] = ["x * y", "[x, y, 1 - x * y]", "[y, x * y, x, 0.25 + 0.75 * x]"];

/// Materials of those pictures: one with derived maps, one with all maps given, and an even one.
const MATERIALS: [&str; 3] = [
    "in = { color = 's1', height = 's0' }",
    "size = 0.5\nin = { color = 's2', normal = 's1', roughness = 's0', metallic = 's1', \
     occlusion = 's0', height = 's2', emission = 's1' }",
    "metallic = 1",
];

/// One operator with its inputs connected and some parameters set.
#[derive(Clone, Copy)]
struct Case<'a> {
    declaration: &'a Declaration,
    output: &'a str,
    /// Which map is tested, where the output is a material.
    map: Option<Channel>,
    /// Which of the sources the first input gets; the other inputs get the next ones.
    source: usize,
    setting: &'a str,
}

impl Case<'_> {
    fn inputs(&self) -> impl Iterator<Item = String> {
        (0..self.declaration.inputs.len())
            .map(|n| format!("s{}", (self.source + n) % SOURCES.len()))
    }

    fn evaluate(&self, root: &str) -> Bitmap {
        let mut body = String::from("[graph]\nroot = \"end\"\n[op.end]\nkind = \"texture.done\"\n");
        writeln!(body, "in.source = \"{root}\"").unwrap();
        for (index, result) in SOURCES.iter().enumerate() {
            let wave = |of| format!("smoothstep(0, 1, abs(2 * fract({of} + 0.{index}7) - 1))");
            let code = format!("x = {}; y = {}; {result}", wave("u"), wave("2 * v"));
            writeln!(body, "[op.f{index}]\nkind = \"texture.formula\"\ncode = \"{code}\"").unwrap();
            // Some operators measure their input at its own size.
            let small = format!("size = [64, 64]\nin.source = 'f{index}'");
            writeln!(body, "[op.s{index}]\nkind = 'texture.done'\n{small}").unwrap();
        }
        for (index, keys) in MATERIALS.iter().enumerate() {
            writeln!(body, "[op.m{index}]\nkind = \"material.pbr\"\n{keys}").unwrap();
        }
        if self.map.is_some() {
            let source = format!("in.source = \"it.{}\"", self.output);
            writeln!(body, "[op.maps]\nkind = \"material.channels\"\n{source}").unwrap();
        }
        writeln!(body, "[op.it]\nkind = \"{}\"\n{}", self.declaration.kind, self.setting).unwrap();
        for (port, source) in self.declaration.inputs.iter().zip(self.inputs()) {
            let source =
                if port.object == Material::TYPE { source.replace('s', "m") } else { source };
            writeln!(body, "in.{} = \"{source}\"", port.name).unwrap();
        }
        evaluate(&document(&body))
    }

    fn bitmap(&self) -> Bitmap {
        match self.map {
            Some(map) => self.evaluate(&format!("maps.{}", map.name())),
            None => self.evaluate(&format!("it.{}", self.output)),
        }
    }

    fn name(&self) -> String {
        let map = self.map.map(|map| format!(".{}", map.name())).unwrap_or_default();
        format!("{}.{}{map} {}", self.declaration.kind, self.output, self.setting).trim().into()
    }
}

fn chosen() -> Option<String> {
    std::env::var("OPERATORS").ok()
}

/// The outputs of an operator. A material stands for those of its maps that are not among them.
fn pictures_of(declaration: &Declaration) -> Vec<(&'static str, Option<Channel>)> {
    let (materials, bitmaps): (Vec<&Port>, _) =
        declaration.outputs.iter().partition(|output| output.object == Material::TYPE);
    let maps =
        Channel::ALL.into_iter().filter(|map| bitmaps.iter().all(|it| it.name != map.name()));
    let maps = materials.iter().flat_map(|it| maps.clone().map(|map| (it.name, Some(map))));
    maps.chain(bitmaps.iter().map(|it| (it.name, None))).collect()
}

/// Those that need data or another document have tests of their own.
pub fn is_tried(it: &Declaration) -> bool {
    let is_named = |name: &str| it.kind.ends_with(&format!(".{name}"));
    let is_computed = !it.needs_data() && !it.is_typeless() && it.linked_object().is_none();
    is_computed && chosen().is_none_or(|names| names.split(',').any(is_named))
}

/// Calls `check` for each output of each operator: with its defaults, then with each setting.
fn for_each_case(settings: fn(&Parameter) -> Vec<String>, mut check: impl FnMut(Case)) {
    let registry = werkbank_catalog::registry();
    let is_flat = |it: &&Declaration| !it.kind.starts_with("mesh.") && !is_staged(it);
    for declaration in registry.declarations().filter(is_flat).filter(|it| is_tried(it)) {
        let assign =
            |it| settings(it).into_iter().map(move |value| format!("{} = {value}", it.name));
        let settings: Vec<_> = declaration.parameters.iter().flat_map(assign).collect();
        for (output, map) in pictures_of(declaration) {
            for setting in [""].into_iter().chain(settings.iter().map(String::as_str)) {
                check(Case { declaration, output, map, source: 0, setting });
            }
        }
    }
}

/// The case with each kind of picture as its first input.
fn with_each_source(case: Case) -> impl Iterator<Item = Case> {
    let sources = if case.declaration.inputs.is_empty() { 1 } else { SOURCES.len() };
    (0..sources).map(move |source| Case { source, ..case })
}

fn defaults(_: &Parameter) -> Vec<String> {
    Vec::new()
}

pub fn choices(parameter: &Parameter) -> Vec<String> {
    if let Argument::Bool(default) = parameter.default {
        return vec![(!default).to_string()];
    }
    let ParameterType::Choice(names) = parameter.value_type else { return Vec::new() };
    let others = names.iter().filter(|&name| Argument::Choice(name) != parameter.default);
    others.map(|name| format!("\"{name}\"")).collect()
}

/// Every choice, and a value well inside each slider.
pub fn typical(parameter: &Parameter) -> Vec<String> {
    let Some(slider) = &parameter.slider else { return choices(parameter) };
    let at = |share: f64| slider.start() + (slider.end() - slider.start()) * share;
    vec![match parameter.value_type {
        ParameterType::Int => format!("{:.0}", at(0.3)),
        ParameterType::Ints(2) => format!("[{:.0}, {:.0}]", at(0.1), at(0.2)),
        ParameterType::Floats(2) => format!("[{:.3}, {:.3}]", at(0.2), at(0.7)),
        ParameterType::Floats(count) => {
            format!("{:.3?}", Vec::from_iter((0..count).map(|n| at(0.2 + 0.15 * (n % 5) as f64))))
        }
        _ => format!("{:.3}", at(0.3)),
    }]
}

fn extremes(parameter: &Parameter) -> Vec<String> {
    let (low, high) = parameter.limit.clone().unwrap_or(-2e9..=2e9).into_inner();
    let zero = 0.0_f64.clamp(low, high);
    match parameter.value_type {
        ParameterType::Int => [low, zero, high].map(|it| it.to_string()).into(),
        ParameterType::Float => [low, zero, zero + 1e-30, high].map(|it| format!("{it:e}")).into(),
        ParameterType::Ints(2) | ParameterType::Floats(2) => {
            [[low, low], [low, high], [high, low], [high, high]]
                .map(|[a, b]| format!("[{a}, {b}]"))
                .into()
        }
        ParameterType::Floats(count) => {
            [low, high].map(|it| format!("{:?}", vec![it; count])).into()
        }
        ParameterType::Curve => {
            let zigzag =
                Vec::from_iter((0..32).map(|n| [f64::from(n / 2) / 15.0, f64::from(n % 2)]));
            vec!["[[0.5, 0], [0.5, 1]]".into(), format!("{zigzag:?}")]
        }
        ParameterType::Text => vec!["''".into()],
        ParameterType::Color => vec!["[0, 0, 0, 0]".into(), "[1, 1, 1, 1]".into()],
        ParameterType::Gradient => {
            let stops: Vec<_> =
                (0..64).map(|n| format!("[0.{}, [1, 0, 0.{n}, 0.5]]", n / 8)).collect();
            vec!["[[0.5, [1, 0, 0, 0]]]".into(), format!("[{}]", stops.join(", "))]
        }
        ParameterType::Code => vec!["\"a * b.r / (c.a - d.a) + 0 / 0\"".into()],
        _ => choices(parameter),
    }
}

fn assert_sound(case: Case, size: [u32; 2]) {
    for plane in sample(&case.bitmap(), size).planes() {
        assert_eq!(plane.len() as u32, size[0] * size[1]);
        assert!(plane.iter().all(|value| value.is_finite()), "{} at {size:?}", case.name());
    }
}

#[test]
fn extreme_parameters_give_finite_pixels() {
    for_each_case(extremes, |case| {
        for case in with_each_source(case) {
            [[1, 1], [2, 4], [140, 35]].into_iter().for_each(|size| assert_sound(case, size));
        }
    });
}

#[test]
fn odd_sizes_give_finite_pixels() {
    for_each_case(defaults, |case| {
        for size in [[1, 1], [4, 2], [2, 4], [1000, 333], [16_384, 1], [1, 16_384]] {
            assert_sound(case, size);
        }
    });
}

#[test]
fn everything_tiles_unless_asked_not_to() {
    for_each_case(typical, |case| {
        let is_exempt = case.declaration.exceptions.contains(&Exception::Tiling);
        if !is_exempt && !case.setting.starts_with("edges") {
            let page = sample(&case.bitmap(), [120, 120]);
            assert!(page.planes().iter().all(|plane| tiles(plane)), "{}", case.name());
        }
    });
}

#[test]
fn the_look_is_the_same_at_two_sizes() {
    for_each_case(defaults, |case| {
        if case.declaration.exceptions.contains(&Exception::SameLook) {
            return;
        }
        let [small, large] = [256, 2048].map(|side| sample(&case.bitmap(), [side; 2]));
        for (small, large) in small.planes().iter().zip(large.planes()) {
            let difference = mean_difference(&shrink(small, 64), &shrink(large, 64));
            assert!(difference < 0.01, "{} differs by {difference}", case.name());
        }
    });
}

#[test]
fn fused_equals_unfused() {
    let size = Size::new([140, 35]).unwrap();
    for_each_case(choices, |case| {
        for case in with_each_source(case) {
            // Inputs whose pages are cached are read, not fused.
            let (cache, job) = (Cache::default(), Job::default());
            let context = Context::new(&cache, &job);
            for input in case.inputs() {
                case.evaluate(&input).sample(size, &context).unwrap();
            }
            let unfused = case.bitmap().sample(size, &context).unwrap();
            assert!(unfused == sample(&case.bitmap(), [140, 35]), "{}", case.name());
        }
    });
}

/// A line per case with a hash of its exact pixels.
fn fingerprints() -> String {
    let mut lines = String::new();
    for_each_case(typical, |case| {
        let mut hasher = blake3::Hasher::new();
        for case in with_each_source(case) {
            let pixels = sample(&case.bitmap(), [160, 100]).planes().concat();
            hasher.update(&pixels.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        }
        writeln!(lines, "{} {}", &hasher.finalize().to_hex()[..16], case.name()).unwrap();
    });
    lines
}

/// Lines are added to a list of frozen cases, never changed.
pub fn assert_frozen(fingerprints: fn() -> String, frozen: &str) {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let actual = pool.install(fingerprints);
        let new: Vec<_> = actual.lines().filter(|line| !frozen.contains(line)).collect();
        assert!(new.is_empty(), "not frozen:\n{}\n", new.join("\n"));
        let is_whole = chosen().is_some() || actual.lines().count() == frozen.lines().count();
        assert!(is_whole, "a frozen case is gone");
    }
}

/// Users' documents depend on these pixels.
#[test]
fn pixels_and_defaults_are_frozen() {
    assert_frozen(fingerprints, include_str!("frozen.txt"));
}

#[test]
fn the_interpreter_gives_the_frozen_pixels_and_meshes_too() {
    let output = Command::new(std::env::current_exe().unwrap())
        .arg("_and_defaults_are_frozen")
        .env("WERKBANK_JIT", "off")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 2 passed"), "{report}");
}

#[test]
fn no_parameter_is_named_like_a_key_that_every_operator_has() {
    for declaration in werkbank_catalog::registry().declarations() {
        for Parameter { name, .. } in &declaration.parameters {
            assert!(!werkbank_graph::OPERATOR_KEYS.contains(name), "{}: {name}", declaration.kind);
        }
    }
}
