//! Where particles start, and which way.

use werkbank_graph::Operator;
use werkbank_mesh::{Mesh, Polygons};
use werkbank_particles::{Particle, Source, System};
use werkbank_scene::glam::Vec3;
use werkbank_tests::{context, run};

use crate::{EXACT, RISING, all_at, assert_near, billboards, system};

const COUNT: usize = 4000;

/// Particles as they are born.
fn emitted(source: Source, mesh: Option<Mesh>) -> Vec<Particle> {
    all_at(&run(source, mesh), &System { max: COUNT as i32, ..system(1e9, 1.0) }, 1e-5)
}

fn share(all: &[Particle], holds: impl Fn(&Particle) -> bool) -> f32 {
    all.iter().filter(|it| holds(it)).count() as f32 / COUNT as f32
}

fn ball() -> Source {
    Source { radius: 1.0, speed_random: 0.0, ..Source::default() }
}

#[test]
fn a_ball_is_filled_evenly_or_on_its_surface_or_above_its_middle() {
    let filled = emitted(ball(), None);
    assert_eq!(share(&filled, |it| it.position.length() < 1.001), 1.0);
    assert!((share(&filled, |it| it.position.length() < 0.5) - 0.125).abs() < 0.02);
    assert!((share(&filled, |it| it.position.y > 0.0) - 0.5).abs() < 0.03);
    let dome = emitted(Source { surface: 1.0, hemisphere: true, ..ball() }, None);
    assert_eq!(
        share(&dome, |it| (it.position.length() - 1.0).abs() < 1e-3 && it.position.y > -1e-3),
        1.0
    );
    assert!((share(&dome, |it| it.position.y > 0.75) - 0.25).abs() < 0.03);
}

#[test]
fn scatter_goes_from_outwards_over_random_to_upwards() {
    let with = |scatter| emitted(Source { scatter, surface: 1.0, ..ball() }, None);
    with(-1.0).iter().for_each(|it| assert_near(it.speed, it.position * 2.0, 1e-3));
    with(1.0).iter().for_each(|it| assert_near(it.speed, [0.0, 2.0, 0.0], 1e-5));
    let random = with(0.0);
    assert_eq!(share(&random, |it| (it.speed.length() - 2.0).abs() < 1e-5), 1.0);
    assert!((share(&random, |it| it.speed.dot(it.position) > 0.0) - 0.5).abs() < 0.03);
    assert!((share(&random, |it| it.speed.y > 1.0) - 0.25).abs() < 0.03);
}

#[test]
fn a_flat_source_is_turned_and_moved_and_keeps_its_speed() {
    let (scale, rotate, translate) = ([3.0, 0.0, 3.0], [90.0, 0.0, 0.0], [0.0, 0.0, 5.0]);
    let disc = Source { scale, rotate, translate, scatter: 0.0, ..ball() };
    let all = emitted(disc.clone(), None);
    assert_eq!(
        share(&all, |it| (it.position.z - 5.0).abs() < 1e-4 && it.speed.z.abs() < 1e-4),
        1.0
    );
    assert_eq!(share(&all, |it| (it.speed.length() - 2.0).abs() < 1e-5), 1.0);
    assert!(share(&all, |it| it.position.y > 2.5) > 0.0);
    assert_near(emitted(Source { scatter: 1.0, ..disc }, None)[0].speed, [0.0, 0.0, 2.0], 1e-5);
}

#[test]
fn a_mesh_is_covered_by_area_and_sends_along_its_normals() {
    let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X * 3.0];
    let mesh = Mesh::new(Polygons::of([[0, 1, 2], [0, 2, 3]]), corners).unwrap();
    let all = emitted(Source { scatter: -1.0, ..ball() }, Some(mesh));
    let is_inside = |Vec3 { x, y, .. }| y >= 0.0 && y + x.max(-x / 3.0) < 1.0001;
    assert_eq!(share(&all, |it| is_inside(it.position) && it.speed == Vec3::Z * 2.0), 1.0);
    assert!((share(&all, |it| it.position.x > 0.0) - 0.25).abs() < 0.03);

    let line = Mesh::new(Polygons::of([[0, 1, 2]]), vec![Vec3::ZERO, Vec3::X, Vec3::NEG_X]);
    assert!(ball().evaluate(line.ok(), &context()).err().unwrap().to_string().contains("no faces"));
}

#[test]
fn a_moving_source_leaves_a_trail_unless_its_motion_is_inherited() {
    let system = format!("{EXACT}\nrate = 173\nlifetime = 9");
    let at_two = |inherit: f32| {
        let source =
            format!("{RISING}\ninherit = {inherit}\ntranslate = {{ expr = '[3 * time, 0, 0]' }}");
        billboards(&[("source", &source), ("system", &system)], 2.001, &context())
    };
    assert_eq!(at_two(0.0).len(), 347);
    for (number, (left, taken)) in at_two(0.0).iter().zip(at_two(1.0)).enumerate() {
        let born = number as f32 / 173.0;
        assert_near(left.position, [3.0 * born, 2.001 - born, 0.0], 1e-4);
        assert_near(taken.position, [6.003, 2.001 - born, 0.0], 1e-3);
    }
}
