//! What holds for every operator of scenes, passes, effects and particles, alone and in random chains.

use std::fmt::Write;
use std::sync::LazyLock;

use fastrand::Rng;
use werkbank_graph::{Context, Declaration, Evaluator, Registry, Snapshot, Source, Target};

use crate::document;
use crate::meshes::{extremes, random_settings, with_context_that_caches};
use crate::operators::is_tried;

/// One source for each type of input, under that type's name.
const SOURCES: &str = r#"
[op]
bitmap = { kind = "texture.done", in.source = "noise", size = [32, 32] }
noise = { kind = "texture.perlin", octaves = 2 }
texture = { kind = "texture.upload", in.source = "bitmap" }
material = { kind = "material.pbr", in.height = "bitmap", resolution = [32, 32] }
mesh = { kind = "mesh.cube" }
particles = { kind = "particles.source" }
scene = { kind = "scene.mesh", in.mesh = "mesh" }
"#;

/// Whether an operator belongs to scenes, so that only a graphics adapter shows what it does.
pub fn is_staged(declaration: &Declaration) -> bool {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(werkbank_catalog::registry);
    REGISTRY.groups().iter().skip_while(|it| **it != "Scene").any(|it| *it == declaration.group)
}

fn operators() -> Vec<Declaration> {
    let registry = werkbank_catalog::registry();
    registry.declarations().filter(|it| is_staged(it) && is_tried(it)).cloned().collect()
}

/// The table of an operator. `source` feeds its first input, and the others get what they need.
fn table(id: &str, declaration: &Declaration, source: Option<&str>, settings: &str) -> String {
    let mut text = format!("[op.{id}]\nkind = '{}'\n{settings}\n", declaration.kind);
    for (at, port) in declaration.inputs.iter().enumerate().filter(|it| it.0 < 2 || !it.1.optional)
    {
        let feed = source.filter(|_| at == 0).unwrap_or(port.object);
        writeln!(text, "in.{} = '{feed}'", port.name).unwrap();
    }
    text
}

/// A refusal is an answer, but a panic or a complaint of the adapter is not.
fn draw(tables: &str, id: &str, context: &Context) -> Option<Vec<u8>> {
    let (document, registry) =
        (document(&format!("{SOURCES}{tables}")), werkbank_catalog::registry());
    let target = Target::output(document.header().guid, id);
    let snapshot = Snapshot::default().with(Source::new("chain.frd", document));
    let object = Evaluator::new(&registry, &snapshot).evaluate(&target, 0.5, context);
    let picture =
        |it| registry.portrait_of(it).preview([24, 16], context).map_err(|it| it.to_string());
    let pixels = object.map_err(|it| it.to_string()).and_then(picture);
    if let Err(error) = &pixels {
        assert!(
            !error.contains("internal error") && !error.contains("adapter failed"),
            "{error}\n{tables}"
        );
    }
    pixels.ok()
}

#[test]
fn every_operator_is_drawn_with_its_defaults_and_survives_its_limits() {
    with_context_that_caches(|context| {
        for declaration in operators() {
            let plain = draw(&table("it", &declaration, None, ""), "it", context);
            assert!(
                plain.is_some_and(|it| it.iter().any(|&level| level > 0)),
                "{}",
                declaration.kind
            );
            for parameter in &declaration.parameters {
                for value in extremes(parameter) {
                    let setting = format!("{} = {value}", parameter.name);
                    draw(&table("it", &declaration, None, &setting), "it", context);
                }
            }
        }
    });
}

#[test]
fn random_chains_give_the_same_picture_twice() {
    let count = std::env::var("CHAINS").map_or(20, |it| it.parse().unwrap());
    let (operators, mut drawn) = (operators(), 0);
    for seed in 0..count {
        let (mut random, mut tables) = (Rng::with_seed(seed), String::new());
        // The latest object of each type is what the next operator of that type gets.
        let mut latest = std::collections::HashMap::from([("scene", "scene".to_owned())]);
        for step in 0..8 {
            let declaration = &operators[random.usize(..operators.len())];
            let source = declaration.inputs.first().and_then(|it| latest.get(it.object));
            let (id, settings) =
                (format!("s{step}"), random_settings(declaration, &mut random, 0.0));
            tables += &table(&id, declaration, source.map(String::as_str), &settings);
            latest.insert(declaration.outputs[0].object, id);
        }
        let material = latest.get("material").map_or("material", String::as_str);
        writeln!(
            tables,
            "[op.covered]\nkind = 'scene.mesh'\nin = {{ mesh = 'mesh', material = '{material}' }}"
        )
        .unwrap();
        writeln!(
            tables,
            "[op.all]\nkind = 'scene.add'\nin = {{ source = '{}', second = 'covered' }}",
            latest["scene"]
        )
        .unwrap();
        let [first, second] =
            [(); 2].map(|()| with_context_that_caches(|it| draw(&tables, "all", it)));
        assert_eq!(first, second, "{tables}");
        drawn += u64::from(first.is_some());
    }
    assert!(2 * drawn > count, "{drawn}");
}
