//! Particles against what can be worked out.

mod births;
mod drawing;
mod extremes;
mod forces;
mod seeking;
mod sources;

use werkbank_document::Document;
use werkbank_graph::{self as graph, Context, Evaluator, Snapshot, Target};
use werkbank_particles::{Particle, Particles, Source, System};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Billboard, Body, Scene, Stage};
use werkbank_tests::{context, run};

/// Throws all particles alike, from a point and upwards unless it is turned.
fn gun(translate: [f32; 3], rotate: [f32; 3], speed: f32) -> Particles {
    let exact = Source { radius: 0.0, scatter: 1.0, speed_random: 0.0, ..Source::default() };
    run(Source { translate, rotate, speed, ..exact }, None)
}

/// Starts at time 0, and gives all the same lifetime.
fn system(rate: f32, lifetime: f32) -> System {
    System { rate, lifetime, life_random: 0.0, warm_up: 0.0, ..System::default() }
}

fn all_at(particles: &Particles, system: &System, time: f64) -> Vec<Particle> {
    system.clone().simulation(particles.clone()).at(time, &context()).unwrap().iter().collect()
}

#[track_caller]
fn assert_near(actual: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "{actual} is not {expected}");
}

/// The scene of a document that stacks these operators, each a kind with its keys.
fn scene_of(stack: &[(&str, &str)], time: f32, context: &Context) -> Result<Scene, String> {
    let mut text = format!(
        "format = 1\nguid = '5d1f6c0e-2b7a-4c39-9e44-0a8f3b6d7c21'\nname = 'Test'\n\
         app = 'particles'\nobject = 'scene'\n[graph]\nroot = 'n{}'\n",
        stack.len() - 1
    );
    for (at, (kind, keys)) in stack.iter().enumerate() {
        text += &format!("[op.n{at}]\nkind = 'particles.{kind}'\n{keys}\n");
        text.extend(at.checked_sub(1).map(|above| format!("in.source = 'n{above}'\n")));
    }
    let document = Document::parse(text.as_bytes()).unwrap();
    let target = Target::root(document.header().guid);
    let snapshot = Snapshot::from_iter([graph::Source::new("test.frd", document)]);
    let mut evaluator = Evaluator::new(&werkbank_catalog::registry(), &snapshot);
    let object = evaluator.evaluate(&target, time, context).map_err(|it| it.to_string())?;
    Ok(object.downcast::<Scene>().unwrap().clone())
}

/// What is drawn of such a document, from the oldest to the youngest.
fn billboards(stack: &[(&str, &str)], time: f32, context: &Context) -> Vec<Billboard> {
    let stage = Stage::of(&scene_of(stack, time, context).unwrap().tree, context).unwrap();
    match stage.placed.first().map(|it| &it.model.coats[0].body) {
        Some(Body::Billboards(billboards)) => billboards.to_vec(),
        _ => Vec::new(),
    }
}

/// The keys of a source whose particles are as high as they are old.
const RISING: &str = "radius = 0\nscatter = 1\nspeed = 1\nspeed_random = 0";
/// Those of [`system`].
const EXACT: &str = "life_random = 0\nwarm_up = 0";
