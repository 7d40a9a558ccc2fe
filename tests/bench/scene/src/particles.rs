//! What one particle costs in a frame while it plays, among 100,000 and among a million.

use bench_report::{Goal, Row, race};
use werkbank_graph::{Context, Course, Failure, Operator};
use werkbank_particles::{Force, Life, Simulation, Source, System};
use werkbank_render::Frame;

const COUNTS: [f64; 2] = [1e6, 1e5];
const ROUNDS: usize = 15;
const FRAME: f64 = 1.0 / 60.0;

/// Small sprites under gravity, damping, two centres and a mirror.
pub fn run(context: &Context) -> Result<(), Failure> {
    let force =
        Force { damping: 0.2, mirror: true, attract_1: 1.0, tangent_2: 1.0, ..Force::default() };
    let life = Life { size: [0.004; 2], ..Life::default() };
    let particles = life
        .evaluate(force.evaluate(Source::default().evaluate(None, context)?, context)?, context)?;
    let systems = COUNTS.map(|count| System {
        rate: count as f32,
        lifetime: 1.0,
        life_random: 0.0,
        max: 2_000_000,
        ..System::default()
    });

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let [many, few] = systems.clone().map(|it| it.simulation(particles.clone()));
    let step = |simulation: &Simulation, count: f64, round: usize| {
        let cloud = one_thread
            .install(|| simulation.at(2.0 + round as f64 * FRAME, context))
            .expect("a cloud");
        assert!((cloud.count() as f64 - count).abs() < 3.0);
    };
    print(
        "a step of 1,000,000 particles",
        race(ROUNDS, [&mut |it| step(&many, COUNTS[0], it), &mut |it| step(&few, COUNTS[1], it)]),
    );

    let draw = |system: &System, round: usize| {
        let course = Course::steady(system.clone(), (4.0 + round as f64 * FRAME) as f32);
        let scene = System::scene(course, particles.clone(), context).expect("a scene");
        Frame::of(&scene, [1280, 720]).take(context).expect("a frame");
    };
    print(
        "a frame of 1,000,000 particles",
        race(5, [&mut |it| draw(&systems[0], it), &mut |it| draw(&systems[1], it)]),
    );
    Ok(())
}

/// Linear growth is a ratio of 1. A quarter more allows for memory that no longer fits the caches.
fn print(work: &str, [many, few]: [f64; 2]) {
    let (ours, theirs) = (many / COUNTS[0] * 1e9, few / COUNTS[1] * 1e9);
    Row {
        work,
        unit: "ns",
        ours,
        peer: "100,000",
        theirs,
        ratio: ours / theirs,
        goal: Goal::AtMost(1.25),
    }
    .print();
}
