//! Multiply and scatter.

use werkbank_graph::{Cache, Context, Job, Marking, Operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Mesh, Polygons};
use werkbank_modelling::*;
use werkbank_texture::Bitmap;

use crate::solids::*;
use crate::{assert_solid, attempt, counts, cube, run};

/// The origin, X axis and Y axis of each copy.
fn frames(scatter: Scatter, source: Mesh, density: Option<Bitmap>) -> Vec<[Vec3; 3]> {
    let item = Mesh::new(Polygons::of([[0, 1, 2]]), vec![Vec3::ZERO, Vec3::X, Vec3::Y]).unwrap();
    let copies = run(Scatter { keep_source: false, ..scatter }, (source, item, density));
    copies.positions().chunks(3).map(|it| [it[0], it[1] - it[0], it[2] - it[0]]).collect()
}

#[test]
fn each_copy_is_one_step_further() {
    let spiral = Multiply {
        count: 5,
        rotate: [0.0, 90.0, 0.0],
        translate: [0.0, 1.0, 0.0],
        ..Multiply::default()
    };
    let spiral = run(spiral, Mesh::new(Polygons::default(), vec![Vec3::X]).unwrap());
    let expected = [Vec3::X, -Vec3::Z, -Vec3::X, Vec3::Z, Vec3::X];
    for (at, expected) in expected.into_iter().enumerate() {
        assert!(spiral.positions()[at].abs_diff_eq(expected + Vec3::Y * at as f32, 1e-5));
    }
}

#[test]
fn mirrored_copies_look_outward() {
    let row = Multiply {
        count: 4,
        scale: [-0.5, 1.0, 1.0],
        translate: [0.0, 2.0, 0.0],
        ..Multiply::default()
    };
    let row = run(row, cube().with_normals(normals(&cube())));
    assert_solid(&row, 1.875, 1e-6);
    let normals = normals(&row);
    for face in row.topology().faces() {
        let first = row.topology().corner_range(face).start;
        assert!(normals[first].abs_diff_eq(row.face_area(face).normalize(), 1e-6));
    }
}

#[test]
fn moving_the_copies_records_nothing() {
    let (cache, job, source) = (Cache::default(), Job::default(), cube());
    let [near, far] = [2.0, 3.0].map(|x| {
        let row = Multiply { translate: [x, 0.0, 0.0], ..Multiply::default() };
        row.evaluate(source.clone(), &Context::new(&cache, &job)).unwrap()
    });
    assert!(std::ptr::eq(near.topology(), far.topology()));
    assert_eq!(far.bounds()[1].x, 6.5);
}

#[test]
fn too_many_or_too_large_copies_are_refused() {
    let many =
        attempt(Multiply { count: 100_000, ..Multiply::default() }, run(Torus::default(), ()));
    assert!(many.unwrap_err().to_string().contains("76800000 faces"));
    let huge = attempt(Multiply { count: 99, scale: [100.0; 3], ..Multiply::default() }, cube());
    assert!(huge.unwrap_err().to_string().contains("copy 20 would grow"));
}

#[test]
fn copies_are_spread_by_area_and_stand_on_the_normal() {
    let bar = block([4.0, 1.0, 1.0], [0.0; 3]);
    let all = frames(Scatter { count: 9000, ..Scatter::default() }, bar.clone(), None);
    // The ends are 2 of 18 square metres, and the standard deviation is 30.
    assert!(all.iter().filter(|it| it[0].x.abs() > 1.99999).count().abs_diff(1000) < 120);
    for &[origin, _, up] in &all {
        assert!((0.0799..0.1601).contains(&up.length()));
        assert_near((origin / Vec3::new(4.0, 1.0, 1.0)).dot(up.normalize()), 0.5);
    }
    assert_eq!(frames(Scatter::default(), bar.clone(), None), all[..60]);
    let upright = frames(Scatter { align: 0.0, seed: 1, ..Scatter::default() }, bar, None);
    assert!(upright.iter().all(|it| it[2].normalize().y > 0.9999) && upright[0][0] != all[0][0]);
}

#[test]
fn the_density_thins_copies_out_and_moves_none() {
    let (scatter, ground) =
        (Scatter { count: 4000, ..Scatter::default() }, run(Grid::default(), ()));
    let all = frames(scatter.clone(), ground.clone(), None);
    let grey = werkbank_texture::Flat { color: werkbank_graph::Color([0.25, 0.25, 0.25, 1.0]) };
    let few = frames(scatter, ground, Some(run(grey, ())));
    assert!(few.len().abs_diff(1000) < 110 && few.iter().all(|it| all.contains(it)));
}

#[test]
fn vertices_and_faces_get_one_copy_each() {
    let lid = choosing(cube(), |at| at.y > 0.4);
    let on = |place| Scatter { place, on: Marking::SELECTED, ..Scatter::default() };
    let corners = frames(on(ScatterPlace::Vertices), lid.clone(), None);
    assert!(corners.len() == 4 && corners.iter().all(|it| it[0].abs() == Vec3::splat(0.5)));
    assert_eq!(frames(on(ScatterPlace::Faces), lid.clone(), None)[0][0], Vec3::Y / 2.0);
    assert_eq!(counts(&run(on(ScatterPlace::Faces), (lid, cube(), None))), [16, 24, 12]);
}

#[test]
fn copies_follow_a_ring_of_edges_evenly() {
    let ring = run(
        Delete { keep_edges: true, ..Delete::default() },
        run(Ring { sides: 720, ..Ring::default() }, ()),
    );
    let along = Scatter { place: ScatterPlace::Edges, count: 6, turn: 0.0, ..Scatter::default() };
    let all = frames(along, ring, None);
    for (at, [origin, x, _]) in all.iter().enumerate() {
        assert_near(origin.distance(all[(at + 1) % 6][0]), 0.5);
        assert!(origin.dot(x.normalize()).abs() < 0.01);
    }
}

#[test]
fn spaced_copies_are_those_that_keep_clear_of_earlier_ones_and_lift_raises_them() {
    let origins = |spacing, lift| {
        let scatter = Scatter { count: 500, spacing, lift, ..Scatter::default() };
        Vec::from_iter(frames(scatter, run(Grid::default(), ()), None).iter().map(|it| it[0]))
    };
    let mut expected: Vec<Vec3> = Vec::new();
    for point in origins(0.0, 0.0).into_iter().map(|it| it.with_y(0.25)) {
        if expected.iter().all(|it| it.distance(point) >= 0.1) {
            expected.push(point);
        }
    }
    assert!((30..400).contains(&expected.len()));
    assert_eq!(origins(0.1, 0.25), expected);
}
