//! Paths against their formulas.

use werkbank_graph::{Code, Operator};
use werkbank_particles::{
    FORCE_LIMIT, Falloff, Force, Formula, Particle, Particles, Source, Turbulence,
};
use werkbank_scene::glam::Vec3;
use werkbank_tests::{context, run};

use crate::{EXACT, RISING, all_at, assert_near, billboards, gun, scene_of, system};

const ALONG_X: [f32; 3] = [0.0, 0.0, -90.0];

fn weightless() -> Force {
    Force { gravity: [0.0; 3], ..Force::default() }
}

/// The one that is born at time 0.
fn first(particles: &Particles, time: f64) -> Particle {
    all_at(particles, &system(0.001, 100.0), time)[0]
}

#[test]
fn a_thrown_particle_follows_its_parabola() {
    let half = Force { gravity: [0.0, -4.9, 0.0], ..Force::default() };
    let thrown = run(half.clone(), run(half, gun([1.0, 2.0, 3.0], [0.0, 0.0, -30.0], 10.0)));
    let start = Vec3::new(5.0, 75.0_f32.sqrt(), 0.0);
    for it in all_at(&thrown, &system(41.0, 3.0), 2.4567) {
        let fall = Vec3::NEG_Y * 9.8 * it.age;
        assert_near(it.speed, start + fall, 2e-4);
        assert_near(it.position, Vec3::new(1.0, 2.0, 3.0) + (start + fall / 2.0) * it.age, 3e-4);
    }
}

#[test]
fn damping_is_exponential_and_has_its_final_speed() {
    let braked = run(Force { damping: 1.5, ..weightless() }, gun([0.0; 3], ALONG_X, 6.0));
    let (it, left) = (first(&braked, 1.01), (-1.5_f32 * 1.01).exp());
    assert_near(it.speed, [6.0 * left, 0.0, 0.0], 1e-4);
    assert_near(it.position, [4.0 * (1.0 - left), 0.0, 0.0], 1e-3);
    for damping in [4.0, 1000.0] {
        let sinking = run(Force { damping, ..Force::default() }, gun([0.0; 3], [0.0; 3], 1.0));
        assert_near(first(&sinking, 5.0).speed * damping, [0.0, -2.0, 0.0], 1e-3);
    }
}

#[test]
fn an_orbit_stays_a_circle_under_each_falloff_and_centre() {
    // At a radius of 2 and a speed of 3, it takes a pull of 4.5.
    let pulls = [(Falloff::None, 4.5), (Falloff::Linear, 9.0), (Falloff::Square, 18.0)];
    for (falloff, pull) in pulls {
        let force = Force { falloff, core: 0.0001, ..weightless() };
        let center = [5.0, 0.0, 0.0];
        let of_first = Force { center_1: center, attract_1: pull, ..force.clone() };
        for force in [of_first, Force { center_2: center, attract_2: pull, ..force }] {
            let it = first(&run(force, gun([7.0, 0.0, 0.0], [0.0; 3], 3.0)), 20.0);
            let (sin, cos) = 30.0_f32.sin_cos();
            assert_near(it.position, [5.0 + 2.0 * cos, 2.0 * sin, 0.0], 0.02);
        }
    }
}

#[test]
fn a_tangent_pushes_anticlockwise_around_the_axis() {
    let force = Force { center_1: [0.0; 3], tangent_1: 2.0, core: 0.0001, ..weightless() };
    let resting = gun([10.0, 0.0, 0.0], [0.0; 3], 0.0);
    assert_near(first(&run(force.clone(), resting.clone()), 0.1).speed, [0.0, 0.0, -0.2], 1e-3);
    let about_z = Force { axis: [0.0, 0.0, 0.5], ..force };
    assert_near(first(&run(about_z, resting), 0.1).speed, [0.0, 0.2, 0.0], 1e-3);
}

#[test]
fn a_mirror_gives_the_bounces_of_a_ball() {
    let floor =
        Force { gravity: [0.0, -10.0, 0.0], mirror: true, mirror_height: -1.0, ..Force::default() };
    let dropped =
        |bounce| run(Force { bounce, ..floor.clone() }, gun([0.0, 3.0, 0.0], [0.0; 3], 0.0));
    let fall = 0.8_f64.sqrt();
    assert_near(first(&dropped(1.0), 20.0 * fall).position, [0.0, 3.0, 0.0], 0.01);
    assert_near(first(&dropped(0.5), 1.5 * fall).position, [0.0; 3], 1e-3);
    assert_eq!(first(&dropped(0.5), 10.0).position.y, -1.0);
    assert!(all_at(&dropped(0.7), &system(500.0, 8.0), 8.0).iter().all(|it| it.position.y >= -1.0));
    // What slides stops after v² / 2μg.
    let sliding = run(Force { friction: 0.2, ..floor }, gun([0.0, -1.0, 0.0], ALONG_X, 4.0));
    assert_near(first(&sliding, 5.0).position, [4.0, -1.0, 0.0], 0.05);
}

#[test]
fn turbulence_has_its_strength_and_no_divergence() {
    let eddies = Turbulence { strength: 3.0, size: 1.0, octaves: 1, ..Turbulence::default() };
    let push_at =
        |at: Vec3| first(&run(eddies.clone(), gun(at.into(), [0.0; 3], 0.0)), 0.01).speed * 100.0;
    for at in [Vec3::ZERO, Vec3::new(0.3, -1.2, 2.0)] {
        let slope = |axis: Vec3| (push_at(at + axis * 0.005) - push_at(at - axis * 0.005)) * 100.0;
        let slopes = Vec3::AXES.map(|axis| slope(axis).dot(axis));
        assert!(
            slopes.iter().sum::<f32>().abs() < 0.02 * Vec3::from(slopes).length(),
            "{slopes:?}"
        );
    }
    let wide = run(Source { radius: 20.0, speed: 0.0, ..Source::default() }, None);
    let all = all_at(&run(eddies, wide), &system(1e5, 1.0), 0.02);
    let squares = all[..1000].iter().map(|it| (it.speed / it.age).length_squared());
    assert!(((squares.sum::<f32>() / 1000.0).sqrt() - 3.0).abs() < 0.2);
}

#[test]
fn a_formula_reads_the_particle() {
    let under = |code| run(Formula { code: Code::new(code) }, gun([1.0, 0.0, 0.0], [0.0; 3], 1.0));
    assert_near(
        first(&under("-position"), 2.0).position,
        [2.0_f32.cos(), 2.0_f32.sin(), 0.0],
        1e-3,
    );
    assert_near(first(&under("-speed"), 1.0).speed, [0.0, (-1.0_f32).exp(), 0.0], 0.01);
    let it = first(&under("[random, lifetime / 100, 2 * age]"), 2.0);
    assert_near(it.speed, [2.0 * it.random, 3.0, 4.0], 1e-3);
}

#[test]
fn animated_forces_act_at_their_time() {
    let system = format!("{EXACT}\nrate = 0.001\nlifetime = 9");
    let wind = ("force", "gravity = [{ expr = 'time < 1 ? 2 : 0' }, 0, 0]");
    let stack =
        [("source", RISING), wind, ("formula", "code = '[0, 0, 6 * time]'"), ("system", &system)];
    assert_near(billboards(&stack, 3.0, &context())[0].position, [5.0, 3.0, 27.0], 2e-3);
}

#[test]
fn bad_formulas_are_errors() {
    let error = |code| {
        scene_of(&[("source", ""), ("formula", code), ("system", "")], 0.0, &context())
            .err()
            .unwrap()
    };
    assert!(error("code = 'positon'").contains("did you mean `position`"));
    let short = error("code = '[x, y]'");
    assert!(short.contains("test.frd:13") && short.contains("this gives 2"), "{short}");
    let lost =
        run(Formula { code: Code::new("[0, sqrt(1 - y), 0]") }, gun([0.0; 3], [0.0; 3], 1.0));
    let failure = system(10.0, 5.0).simulation(lost).at(3.0, &context()).err().unwrap();
    assert!(failure.to_string().contains("NaN"));
}

#[test]
fn a_lost_particle_is_blamed_on_the_line_of_its_force() {
    let error = |code: &str| {
        let forces = [("force", "gravity = [0, 0, 1]"), ("formula", code), ("turbulence", "")];
        let stack = [&[("source", RISING)], &forces[..], &[("system", "rate = 10")]].concat();
        let scene = scene_of(&stack, 3.0, &context()).unwrap();
        werkbank_scene::Stage::of(&scene.tree, &context()).err().unwrap().to_string()
    };
    for (code, cause) in [("[0, sqrt(1 - age), 0]", "is NaN"), ("-1e5 * position", "throws")] {
        let told = error(&format!("code = '{code}'"));
        assert!(told.starts_with("test.frd:20:") && told.contains(cause), "{told}");
        assert!(told.contains("operator `n2`"), "{told}");
    }
}

#[test]
fn forces_may_be_switched_on_and_a_single_step_a_second_is_exact() {
    let pull =
        "gravity = [0, -2, 0]\ncenter_1 = [1e6, 0, 0]\nattract_1 = { expr = 'time < 2 ? 0 : 3' }";
    let system = format!("{EXACT}\nrate = 0.1\nlifetime = 9\nsteps = 1");
    let stack = [("source", RISING), ("force", pull), ("system", &system)];
    assert_near(billboards(&stack, 4.5, &context())[0].position, [9.375, -15.75, 0.0], 1e-3);
}

#[test]
fn too_many_forces_are_refused() {
    let most = (0..FORCE_LIMIT).fold(gun([0.0; 3], [0.0; 3], 0.0), |it, _| run(weightless(), it));
    assert!(
        weightless().evaluate(most, &context()).err().unwrap().to_string().contains("32 forces")
    );
}
