//! Runs the steps in `screens/`, and compares what they capture with `screenshots/`.

use werkbank_tests::{Sandbox, compare_with_golden};

fn compare(steps: &str) {
    let sandbox = Sandbox::default();
    sandbox.drive("", steps);
    let names: Vec<&str> = steps.lines().filter_map(|it| it.strip_prefix("screenshot ")).collect();
    assert!(!names.is_empty());
    let outcomes = names.iter().map(|name| compare_with_golden(name, &sandbox.read(name)));
    let faults: Vec<String> = outcomes.filter_map(Result::err).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_desktop() {
    compare(include_str!("../screens/desktop.drive"));
}

#[test]
fn the_editor() {
    compare(include_str!("../screens/editor.drive"));
}

#[test]
fn the_material_app() {
    compare(include_str!("../screens/material.drive"));
}

#[test]
fn a_large_material() {
    compare(include_str!("../screens/bricks.drive"));
}

#[test]
fn the_mesh_app() {
    compare(include_str!("../screens/mesh.drive"));
}

#[test]
fn the_scene_app() {
    compare(include_str!("../screens/scene.drive"));
}

#[test]
fn the_code_app() {
    compare(include_str!("../screens/code.drive"));
}

#[test]
fn the_shader_app() {
    compare(include_str!("../screens/shader.drive"));
}

#[test]
fn the_particles_app() {
    compare(include_str!("../screens/particles.drive"));
}

#[test]
fn the_painter() {
    compare(include_str!("../screens/painter.drive"));
}

#[test]
fn popups_and_problems() {
    compare(include_str!("../screens/popups.drive"));
}

#[test]
fn the_calculator() {
    compare(include_str!("../screens/calculator.drive"));
}

#[test]
fn projects_and_tools() {
    compare(include_str!("../screens/views.drive"));
}

#[test]
fn the_export_dialog() {
    compare(include_str!("../screens/export.drive"));
}
