//! How many there are, and when they are born.

use werkbank_particles::System;
use werkbank_tests::context;

use crate::{EXACT, RISING, all_at, assert_near, billboards, gun, system};

#[test]
fn the_count_is_the_rate_times_the_lifetime() {
    let particles = gun([0.0; 3], [0.0; 3], 1.0);
    let count = |system: &System, time| all_at(&particles, system, time).len();
    let steady = system(100.0, 2.0);
    assert_eq!(
        [-5.0, 0.505, 1.995, 7.005, 3600.005].map(|it| count(&steady, it)),
        [0, 51, 200, 200, 200]
    );
    assert_eq!(count(&System { warm_up: 1.0, ..steady.clone() }, 0.005), 200);
    assert_eq!(count(&System { warm_up: 1.0, ..steady }, -1.495), 51);
    assert_eq!(count(&system(0.0, 2.0), 1.0), 0);
    assert_eq!([0.5, 2.0, 1000.5].map(|it| count(&system(0.001, 1.0), it)), [1, 0, 1]);
    // Lives from a half to the whole are three quarters on average.
    let varied = count(&System { life_random: 0.5, ..system(10_000.0, 1.0) }, 3.0);
    assert!((7400..7600).contains(&varied), "{varied}");
}

#[test]
fn births_between_steps_are_exact() {
    for steps in [10, 60, 144] {
        let all =
            all_at(&gun([0.0; 3], [0.0; 3], 3.0), &System { steps, ..system(37.0, 5.0) }, 2.01);
        assert_eq!(all.len(), 75);
        for (number, particle) in all.iter().enumerate() {
            let age = 2.01 - number as f32 / 37.0;
            assert!((particle.age - age).abs() < 1e-6);
            assert_near(particle.position, [0.0, 3.0 * age, 0.0], 2e-4);
        }
    }
}

#[test]
fn a_random_rate_shifts_places_along_the_way_and_no_times() {
    let system = System { rate_random: 1.0, ..system(100.0, 5.0) };
    let all = all_at(&gun([0.0; 3], [0.0; 3], 1.0), &system, 4.005);
    let shifts = Vec::from_iter(all.iter().map(|it| 100.0 * (it.position.y - it.age)));
    assert!(all.windows(2).all(|it| (it[0].age - it[1].age - 0.01).abs() < 1e-5));
    assert!(shifts.iter().all(|it| (-0.01..1.01).contains(it)));
    assert!((shifts.iter().sum::<f32>() / shifts.len() as f32 - 0.5).abs() < 0.05);
}

#[test]
fn a_huge_rate_gives_a_burst_each_lifetime() {
    let bursts = System { max: 300, ..system(1e9, 2.0) };
    for (time, age) in [(0.25, 0.25), (1.99, 1.99), (2.01, 0.01), (1001.5, 1.5)] {
        let all = all_at(&gun([0.0; 3], [0.0; 3], 1.0), &bursts, time);
        assert_eq!(all.len(), 300);
        assert!(all.iter().all(|it| (it.position.y - age).abs() < 1e-4), "at {time}");
    }
}

#[test]
fn an_animated_rate_is_summed() {
    // The sum of 200 t is 100 t², so particle n is born at the root of n / 100.
    let keys = format!("{EXACT}\nlifetime = 9\nrate = {{ expr = '200 * time' }}");
    let all = billboards(&[("source", RISING), ("system", &keys)], 3.001, &context());
    assert_eq!(all.len(), 901);
    for (number, it) in all.iter().enumerate() {
        assert_near(it.position, [0.0, 3.001 - (number as f32 / 100.0).sqrt(), 0.0], 4e-4);
    }
}

#[test]
fn an_animated_rate_starts_a_burst_and_keeps_to_the_most() {
    let keys = format!("{EXACT}\nlifetime = 1\nmax = 50\nrate = {{ expr = 'time < 2 ? 0 : 1e8' }}");
    let at = |time| billboards(&[("source", RISING), ("system", &keys)], time, &context());
    assert_eq!([1.9, 2.5, 3.5].map(|time| at(time).len()), [0, 50, 50]);
    assert!(at(2.5).iter().all(|it| (it.position.y - 0.5).abs() < 1e-4));
    assert!((0..60).all(|frame| at(2.9 + frame as f32 * 0.003).len() <= 50));
}

#[test]
fn a_time_past_the_limit_is_refused() {
    let simulation = system(1.0, 1.0).simulation(gun([0.0; 3], [0.0; 3], 1.0));
    for time in [2e6, f64::NAN, f64::NEG_INFINITY] {
        let failure = simulation.at(time, &context()).err().unwrap();
        assert!(failure.to_string().contains("a million seconds"));
    }
}
