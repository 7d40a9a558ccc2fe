//! A moment is the same however it is reached.

use std::process::Command;

use werkbank_graph::{Cache, Context, Failure, Job, Key};
use werkbank_scene::{Billboard, Stage};

use crate::{billboards, gun, scene_of, system};

const SOURCE: &str = "translate = { expr = '[sin(time), 1, cos(2 * time)]' }\ninherit = 0.3";
const FORCE: &str = "mirror = true\nmirror_height = 0.8\ndamping = 0.4\nattract_1 = 2\n\
                     tangent_2 = { keys = [[0, 1], [3, -2]] }";
const FORMULA: &str = "code = '[sin(time + y), random, -speed.z * age]'";
const SYSTEMS: [&str; 3] = [
    "rate = 2500\nlifetime = 1.3\nrate_random = 1",
    "rate = 1e7\nmax = 1500\nlifetime = 0.7",
    "rate = { expr = '3000 * sin(3 * time)' }\nmax = 1100\nlifetime = { keys = [[0, 1.5], [2, 0.4]] }",
];

fn frame(system: &str, time: f32, cache: &Cache) -> Vec<Billboard> {
    let forces = [("force", FORCE), ("turbulence", ""), ("formula", FORMULA)];
    let stack = [&[("source", SOURCE)], &forces[..], &[("system", system)]].concat();
    billboards(&stack, time, &Context::new(cache, &Job::default()))
}

#[test]
fn jumping_to_a_moment_or_playing_up_to_it_gives_the_same_frame() {
    let mut random = fastrand::Rng::with_seed(9);
    for system in SYSTEMS {
        let jumped = frame(system, 2.71, &Cache::new(0));
        assert!(jumped.len() > 500, "{}", jumped.len());
        let played =
            |rate: f32| Vec::from_iter((0..(2.71 * rate) as u32).map(|it| it as f32 / rate));
        let scrubbed = Vec::from_iter((0..25).map(|_| random.f32() * 7.0 - 3.0));
        for times in [played(7.0), played(24.0), scrubbed, vec![2.701, 2.715]] {
            let cache = Cache::default();
            times.into_iter().for_each(|time| drop(frame(system, time, &cache)));
            assert!(frame(system, 2.71, &cache) == jumped, "{system}");
        }
    }
}

#[test]
fn a_jump_over_thousands_of_steps_gives_the_played_frame() {
    for rate in ["9", "{ expr = '9 + time' }"] {
        let (system, cache) =
            (format!("rate = {rate}\nlifetime = 5\nsteps = 480"), Cache::default());
        let played = (-5..=3).map(|it| frame(&system, it as f32, &cache)).fold(vec![], |_, it| it);
        assert!(played.len() > 25 && played == frame(&system, 3.0, &Cache::new(0)));
    }
}

#[test]
fn too_much_work_is_refused_at_the_line_of_the_system() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = Context::new(&cache, &job);
    for system in ["rate = 1600\nlifetime = 600", "rate = 1\nlifetime = 600\nsteps = 480"] {
        let stack = [("source", ""), ("turbulence", "octaves = 6"), ("system", system)];
        let scene = scene_of(&stack, 0.0, &context).unwrap();
        let told = Stage::of(&scene.tree, &context).err().unwrap().to_string();
        assert!(
            told.starts_with("test.frd:15:") && told.contains("limit is 100 billion"),
            "{told}"
        );
    }
}

#[test]
fn motion_is_smooth_across_the_end_of_a_step() {
    let [before, after] = [0.99999, 1.00001].map(|it| frame(SYSTEMS[1], it, &Cache::new(0)));
    assert_eq!(before.len(), after.len());
    assert!(before.iter().zip(after).all(|(a, b)| a.position.distance(b.position) < 2e-4));
}

#[test]
fn threads_and_the_interpreter_give_the_same_bits() {
    let with_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        let frames = pool.install(|| SYSTEMS.map(|it| frame(it, 2.71, &Cache::new(0))));
        Key::of(bytemuck::cast_slice::<_, u8>(&frames.concat())).to_string()
    };
    let bits = with_threads(1);
    assert_eq!(bits, with_threads(3));
    if std::env::var_os("WERKBANK_JIT").is_some() {
        return println!("{bits}");
    }
    let mut interpreted = Command::new(std::env::current_exe().unwrap());
    interpreted.args(["the_interpreter_give", "--nocapture"]).env("WERKBANK_JIT", "off");
    assert!(String::from_utf8_lossy(&interpreted.output().unwrap().stdout).contains(&bits));
}

#[test]
fn playing_keeps_only_a_few_checkpoints_and_can_be_cancelled() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = Context::new(&cache, &job);
    let simulation = system(1000.0, 1.0).simulation(gun([0.0; 3], [0.0; 3], 1.0));
    (0..600).for_each(|frame| drop(simulation.at(f64::from(frame) / 30.0, &context).unwrap()));
    assert!((1..200_000).contains(&cache.used()), "{}", cache.used());
    job.cancel();
    assert_eq!(simulation.at(50.0, &context).err(), Some(Failure::Cancelled));
}
