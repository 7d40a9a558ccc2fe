//! The cube, and what moves and rounds it.

use werkbank_mesh::glam::Vec3;
use werkbank_modelling::{Subdivide, Transform};

use crate::{assert_solid, attempt, counts, cube, run};

#[test]
fn a_mirrored_cube_looks_outward() {
    let mirrored = run(Transform { scale: [-1.0, 2.0, 3.0], ..Transform::default() }, cube());
    assert_solid(&mirrored, 6.0, 1e-6);
    for face in mirrored.topology().faces() {
        assert!(mirrored.face_area(face).dot(mirrored.face_center(face)) > 0.0);
    }
}

#[test]
fn turns_are_about_x_then_y_then_z() {
    let bar = run(Transform { scale: [1.0, 2.0, 3.0], ..Transform::default() }, cube());
    let turned = run(Transform { rotate: [90.0, 90.0, 0.0], ..Transform::default() }, bar);
    assert!(turned.bounds()[1].abs_diff_eq(Vec3::new(1.0, 1.5, 0.5), 1e-5));
}

#[test]
fn each_level_makes_four_faces_of_one() {
    assert_eq!(
        counts(&run(Subdivide { levels: 3, ..Subdivide::default() }, cube())),
        [386, 768, 384]
    );
    let flat = run(Subdivide { levels: 2, smoothness: 0.0, ..Subdivide::default() }, cube());
    assert_solid(&flat, 1.0, 1e-6);
}

#[test]
fn too_many_levels_are_refused_before_any_is_made() {
    let error = attempt(Subdivide { levels: 12, ..Subdivide::default() }, cube()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "this would make 100663296 faces, and a mesh may have 50 million"
    );
}
