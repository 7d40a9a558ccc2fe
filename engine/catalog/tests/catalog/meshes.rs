//! What holds for every mesh operator, alone and in random chains. `OPERATORS=bevel,cut` tries
//! only those alone.

use std::fmt::Write;
use std::sync::Arc;

use fastrand::Rng;
use werkbank_graph::{
    Cache, Context, Declaration, Evaluator, Job, Key, Object, Parameter, ParameterType, Snapshot,
    Source, Target,
};
use werkbank_mesh::Mesh;

use crate::operators::{choices, is_tried, typical};
use crate::{document, with_context};

/// Meshes that are closed and meshes that are not, and something for each other type of input.
const SOURCES: &str = r#"
[op]
bitmap = { kind = "texture.perlin", octaves = 2 }
material = { kind = "material.pbr" }
cube = { kind = "mesh.cube" }
ball = { kind = "mesh.subdivide", in.source = "cube", levels = 2 }
patchy = { kind = "mesh.select_random", in.source = "ball" }
can = { kind = "mesh.cylinder" }
lid = { kind = "mesh.select_angle", in.source = "can" }
torus = { kind = "mesh.torus" }
tool = { kind = "mesh.transform", in.source = "cube", rotate = [10, 20, 30], translate = [0.4, 0.3, 0.2] }
sheet = { kind = "mesh.grid" }
wire = { kind = "mesh.curve" }
empty = { kind = "mesh.delete", in.source = "cube" }
point = { kind = "mesh.transform", in.source = "patchy", scale = [0, 0, 0] }
pair = { kind = "mesh.multiply", in.source = "cube", count = 2, translate = [1, 1, 0] }
hinge = { kind = "mesh.weld", in.source = "pair" }
"#;
const CLOSED: [&str; 5] = ["patchy", "cube", "lid", "torus", "tool"];
const AWKWARD: [&str; 5] = ["sheet", "wire", "empty", "point", "hinge"];

/// These are there to leave rims, at least with some settings.
const OPENING: [&str; 5] = ["mesh.delete", "mesh.lathe", "mesh.cut", "mesh.divide", "mesh.tube"];

fn operators() -> Vec<Declaration> {
    let registry = werkbank_catalog::registry();
    let makes_meshes = |it: &&Declaration| it.outputs[0].object == Mesh::TYPE;
    registry.declarations().filter(makes_meshes).filter(|it| is_tried(it)).cloned().collect()
}

/// The table of an operator, with every input connected that it needs.
fn table(id: &str, declaration: &Declaration, source: &str, settings: &str) -> String {
    let mut text = format!("[op.{id}]\nkind = '{}'\n{settings}\n", declaration.kind);
    for (at, port) in declaration.inputs.iter().enumerate().filter(|it| it.0 < 2 || !it.1.optional)
    {
        let feed = match (port.object, at) {
            (Mesh::TYPE, 0) => source,
            (Mesh::TYPE, _) => "tool",
            (other, _) => other,
        };
        writeln!(text, "in.{} = '{feed}'", port.name).unwrap();
    }
    text
}

/// A refusal is an answer, but a panic is not.
fn evaluate(tables: &str, id: &str, context: &Context) -> Result<Mesh, String> {
    let document = document(&format!("{SOURCES}{tables}"));
    let target = Target::output(document.header().guid, id);
    let snapshot = Snapshot::default().with(Source::new("chain.frd", document));
    let outcome =
        Evaluator::new(&werkbank_catalog::registry(), &snapshot).evaluate(&target, 0.0, context);
    let outcome =
        outcome.map(|it| it.downcast::<Mesh>().unwrap().clone()).map_err(|it| it.to_string());
    match &outcome {
        Ok(mesh) => assert_whole(mesh, tables, context),
        Err(error) => assert!(!error.contains("internal error"), "{error}\n{tables}"),
    }
    outcome
}

/// Each column has a finite value for each of its elements.
fn assert_whole(mesh: &Mesh, tables: &str, context: &Context) {
    let (topology, it) = (mesh.topology(), &mesh.structure);
    let corners = topology.corner_count();
    let is_whole = mesh.positions().iter().all(|it| it.is_finite())
        && it.vertex_marks.len() == topology.vertex_count()
        && [it.edge_marks.len(), it.creases.len(), it.hard_edges.len()]
            == [topology.edge_count(); 3]
        && [it.face_marks.len(), it.face_parts.len(), it.face_surfaces.len()]
            == [topology.face_count(); 3]
        && it.face_surfaces.iter().all(|id| (id.0 as usize) < mesh.surfaces.len())
        && it.face_parts.iter().all(|id| (id.0 as usize) < mesh.parts.len())
        && mesh
            .uvs
            .iter()
            .flatten()
            .all(|it| it.len() == corners && it.iter().all(|it| it.is_finite()))
        && mesh
            .colors
            .iter()
            .flatten()
            .all(|it| it.len() == corners && it.iter().all(|it| it.is_finite()))
        && mesh.skin.iter().all(|it| it.weights.len() == topology.vertex_count())
        && mesh.corner_normals(context).unwrap().iter().all(|it| it.is_normalized());
    assert!(is_whole, "{tables}");
}

fn content(mesh: &Mesh) -> Key {
    let weights = mesh.skin.as_ref().map(|it| &it.weights);
    Key::of((
        &mesh.structure,
        mesh.positions(),
        mesh.given_normals(),
        &mesh.uvs,
        &mesh.colors,
        weights,
    ))
}

/// Calls `check` with each operator's table: with its defaults, then with each setting.
fn for_each_case(
    settings: fn(&Parameter) -> Vec<String>,
    sources: &[&str],
    mut check: impl FnMut(&Declaration, &str, String),
) {
    for declaration in &operators() {
        let assign =
            |it| settings(it).into_iter().map(move |value| format!("{} = {value}", it.name));
        let sources = if declaration.inputs.is_empty() { &sources[..1] } else { sources };
        for setting in
            [String::new()].into_iter().chain(declaration.parameters.iter().flat_map(assign))
        {
            sources.iter().for_each(|it| {
                check(declaration, &setting, table("it", declaration, it, &setting))
            });
        }
    }
}

/// Counts stop at the end of their sliders, since their limits make millions of faces.
pub fn extremes(parameter: &Parameter) -> Vec<String> {
    let (low, high) = parameter.limit.clone().unwrap_or(-2e9..=2e9).into_inner();
    let (zero, most) =
        (0.0_f64.clamp(low, high), parameter.slider.as_ref().map_or(high, |it| *it.end()));
    match parameter.value_type {
        ParameterType::Int => {
            [low.max(-most), zero, most.min(low.max(0.0) + 3.0)].map(|it| it.to_string()).into()
        }
        ParameterType::Ints(count) => vec![format!("{:?}", vec![low as i32; count])],
        ParameterType::Float => [low, zero, zero + 1e-30, high].map(|it| format!("{it:e}")).into(),
        ParameterType::Floats(count) => {
            [low, zero, high].map(|it| format!("{:?}", vec![it; count])).into()
        }
        ParameterType::Text => vec!["''".into(), "'?'".into()],
        ParameterType::Code => {
            vec!["'0 / 0'".into(), "'[1, 2]'".into(), "'[1e38, 0, 0] * 1e9'".into()]
        }
        ParameterType::Marking => vec!["'all'".into(), "'selected'".into(), "'255 G'".into()],
        _ => choices(parameter),
    }
}

#[test]
fn extreme_parameters_and_awkward_meshes_give_a_whole_mesh_or_an_error() {
    with_context_that_caches(|context| {
        for_each_case(extremes, &[&CLOSED[..2], &AWKWARD].concat(), |_, _, table| {
            _ = evaluate(&table, "it", context)
        });
    });
}

pub fn with_context_that_caches<R>(work: impl FnOnce(&Context) -> R) -> R {
    work(&Context::new(&Cache::new(256 << 20), &Job::default()))
}

/// Some of an operator's parameters at random. `nudge` changes those that are not whole or choices.
pub fn random_settings(declaration: &Declaration, random: &mut Rng, nudge: f64) -> String {
    let mut text = String::new();
    for parameter in &declaration.parameters {
        let (low, high) = parameter.slider.clone().unwrap_or(0.0..=1.0).into_inner();
        let mut pick = |reach: f64, nudge: f64| low + (high - low) * (random.f64() * reach + nudge);
        let value = match parameter.value_type {
            ParameterType::Float => format!("{:?}", pick(0.9, nudge)),
            ParameterType::Floats(count) => {
                format!("{:?}", Vec::from_iter((0..count).map(|_| pick(0.9, nudge))))
            }
            ParameterType::Int => format!("{:.0}", pick(0.4, 0.0).min(low.max(0.0) + 3.0)),
            _ => random
                .choice(if parameter.value_type == ParameterType::Marking {
                    extremes(parameter)
                } else {
                    choices(parameter)
                })
                .unwrap_or_default(),
        };
        if random.bool() && !value.is_empty() {
            writeln!(text, "{} = {value}", parameter.name).unwrap();
        }
    }
    text
}

/// `CHAINS=5000` tries more.
#[test]
fn random_chains_stay_closed_and_replay_to_the_bits_of_a_rebuild() {
    let operators = Vec::from_iter(operators().into_iter().filter(|it| !it.inputs.is_empty()));
    let count = std::env::var("CHAINS").map_or(250, |it| it.parse().unwrap());
    let mut steps = 0;
    for seed in 0..count {
        let mut random = Rng::with_seed(seed);
        let sources = if seed % 5 == 4 { AWKWARD } else { CLOSED };
        let (mut last, mut tables) =
            (random.choice(sources).unwrap().to_owned(), [String::new(), String::new()]);
        with_context_that_caches(|context| {
            let mut before = evaluate("", &last, context).unwrap();
            for id in ["a", "b", "c", "d", "e", "f"] {
                let (declaration, settings) = (random.choice(&operators).unwrap(), random.fork());
                let longer = [0, 1].map(|at| {
                    let settings =
                        random_settings(declaration, &mut settings.clone(), at as f64 * 0.013);
                    tables[at].clone() + &table(id, declaration, &last, &settings)
                });
                let Ok(mesh) = evaluate(&longer[0], id, context) else { continue };
                let stays_closed =
                    before.topology().is_closed() && !OPENING.contains(&declaration.kind);
                assert!(
                    !stays_closed || mesh.topology().is_closed(),
                    "chain {seed} opens:\n{}",
                    longer[0]
                );
                (before, last, tables, steps) = (mesh, id.to_owned(), longer, steps + 1);
                if before.topology().corner_count() > 10_000 {
                    break;
                }
            }
            let replayed = evaluate(&tables[1], &last, context).map(|it| content(&it));
            let rebuilt = with_context(|it| evaluate(&tables[1], &last, it)).map(|it| content(&it));
            assert_eq!(replayed, rebuilt, "chain {seed}:\n{}", tables[1]);
        });
    }
    assert!(steps > 4 * count, "only {steps} operators gave a mesh");
}

/// The second mesh of each pair has its vertices elsewhere.
#[test]
fn moved_vertices_are_replayed_unless_they_decide_the_topology() {
    let pair = |kind: &str, by: f32| {
        let declaration = werkbank_catalog::registry().declaration(kind).unwrap().clone();
        with_context_that_caches(|context| {
            [0.0, by].map(|offset| {
                let moved = format!("kind = 'mesh.transform'\nin.source = 'patchy'\non = 'selected'\ntranslate = [0, {offset}, 0]");
                let smooth = "kind = 'mesh.subdivide'\nin.source = 'it'\non = 'selected'";
                let tables = format!("[op.moved]\n{moved}\n[op.smooth]\n{smooth}\n{}", table("it", &declaration, "moved", if kind == "mesh.weld" { "distance = 0.15" } else { "" }));
                evaluate(&tables, "smooth", context).unwrap().structure
            })
        })
    };
    for kind in [
        "extrude",
        "bevel",
        "tessellate",
        "subdivide",
        "multiply",
        "add",
        "delete",
        "flip",
        "perlin",
        "enlarge",
    ] {
        let [still, moved] = pair(&format!("mesh.{kind}"), 0.01);
        assert!(Arc::ptr_eq(&still.topology, &moved.topology), "{kind} was recorded again");
    }
    for kind in ["select_box", "weld", "csg"] {
        let [still, moved] = pair(&format!("mesh.{kind}"), 0.2);
        assert_ne!(Key::of(still), Key::of(moved), "{kind} was replayed");
    }
}

/// A line per case with a hash of its exact vertices, faces and UVs.
fn fingerprints() -> String {
    let mut lines = String::new();
    with_context_that_caches(|context| {
        for_each_case(typical, &CLOSED[..1], |declaration, setting, table| {
            let Ok(mesh) = evaluate(&table, "it", context) else { return };
            let (mut hasher, topology) = (blake3::Hasher::new(), mesh.topology());
            let uvs =
                mesh.uvs.iter().flatten().flat_map(|it| it.iter().flat_map(|it| it.to_array()));
            let floats = mesh.positions().iter().flat_map(|it| it.to_array()).chain(uvs);
            let faces = topology.polygons().items().iter().map(|it| it.0);
            let selection = mesh.structure.face_marks.iter().map(|it| it.switches.into());
            let words = floats.map(f32::to_bits).chain(faces).chain(selection);
            hasher.update(&Vec::from_iter(words.flat_map(u32::to_le_bytes)));
            let line =
                format!("{} {} {setting}", &hasher.finalize().to_hex()[..16], declaration.kind);
            writeln!(lines, "{}", line.trim_end()).unwrap();
        });
    });
    lines
}

/// Users' documents depend on these meshes, and picked faces on their order.
#[test]
fn meshes_and_defaults_are_frozen() {
    crate::operators::assert_frozen(fingerprints, include_str!("frozen_meshes.txt"));
}
