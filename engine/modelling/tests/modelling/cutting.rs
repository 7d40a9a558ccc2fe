//! Cut, divide, delete, triangulate and flip.

use werkbank_graph::Marking;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, Mesh, Polygons};
use werkbank_modelling::*;

use crate::solids::*;
use crate::{assert_solid, attempt, counts, cube, run};

fn below(mesh: &Mesh, normal: [f32; 3], offset: f32) -> Mesh {
    run(Cut { normal, offset, keep: CutKeep::Below, ..Cut::default() }, mesh.clone())
}

/// Three teeth on a bar. The first gap is square, and the second ends in a point.
fn comb() -> Mesh {
    let xs = [0.0, 5.0, 5.0, 4.0, 3.5, 3.0, 2.0, 2.0, 1.0, 1.0, 0.0];
    let ys = [0.0, 0.0, 3.0, 3.0, 1.0, 3.0, 3.0, 1.0, 1.0, 3.0, 3.0];
    prism(&Vec::from_iter(xs.into_iter().zip(ys).map(<[f32; 2]>::from)))
}

#[test]
fn a_cut_leaves_a_selected_ring_of_edges() {
    let cut = run(Cut::default(), cube());
    assert_eq!((counts(&cut), selected(&cut, Element::Edges)), ([12, 20, 10], 4));
    assert_solid(&cut, 1.0, 1e-6);
    assert_near(uv_areas(&cut).iter().sum(), 6.0);
    let upper = run(Cut { select: CutSelect::Above, ..Cut::default() }, cube());
    assert_eq!(selected(&upper, Element::Faces), 5);
}

#[test]
fn a_cube_cut_across_its_diagonal_shows_a_hexagon() {
    let half = below(&cube(), [1.0; 3], 0.0);
    assert_solid(&half, 0.5, 1e-6);
    assert_eq!((counts(&half), selected(&half, Element::Faces)), ([10, 15, 7], 1));
    assert_near(uv_areas(&half)[6], 3.0 * 3.0_f32.sqrt() / 4.0);
    assert!(half.structure.hard_edges.iter().all(|&is_hard| is_hard));
    let open = Cut { normal: [1.0; 3], keep: CutKeep::Above, caps: false, ..Cut::default() };
    let open = run(open, cube());
    assert_eq!((rims(&open), selected(&open, Element::Edges)), (6, 6));
}

#[test]
fn concave_faces_fall_into_as_many_pieces_as_they_should() {
    let teeth = below(&comb(), [0.0, -1.0, 0.0], -2.0);
    assert_solid(&teeth, 3.25, 1e-6);
    assert_eq!(euler(&teeth), 6);
    // This plane holds the floor of one gap, and touches the point of the other.
    let bar = below(&comb(), [0.0, 1.0, 0.0], 1.0);
    assert_solid(&bar, 5.0, 1e-6);
    assert_near(area(&bar), 22.0);
    let teeth = below(&comb(), [0.0, -1.0, 0.0], -1.0);
    assert!(teeth.topology().is_closed());
    assert_near(teeth.volume() as f32, 7.0);
}

#[test]
fn caps_leave_holes_open_and_close_islands_in_them() {
    let nested =
        added(pipe(), run(Transform { scale: [0.25, 1.0, 0.25], ..Transform::default() }, pipe()));
    let half = below(&nested, [0.0, 1.0, 0.0], 0.0);
    assert_solid(&half, 0.375 * 17.0 / 16.0, 1e-6);
    assert_eq!(euler(&half), 0);
    assert_near(area(&half), 4.5 + 0.75 + 1.5 / 16.0);
}

#[test]
fn a_plane_beside_or_on_a_mesh_takes_all_or_nothing() {
    for (offset, faces) in [(2.0, 6), (0.5, 6), (-0.5, 0), (-2.0, 0)] {
        assert_eq!(counts(&below(&cube(), [0.0, 1.0, 0.0], offset))[2], faces);
    }
    assert!(attempt(Cut { normal: [0.0; 3], ..Cut::default() }, cube()).is_err());
}

#[test]
fn the_two_sides_of_any_cut_add_up() {
    let mut random = fastrand::Rng::with_seed(1);
    for mesh in [moved(comb(), [-2.5, -1.0, -0.5]), pipe(), run(Torus::default(), ())] {
        for _ in 0..60 {
            // Whole numbers lead through vertices and along edges.
            let normal = [random.i8(-2..=2), random.i8(-2..=2), random.i8(1..=2)].map(f32::from);
            let offset = if random.bool() { 0.0 } else { random.f32() - 0.5 };
            let sides = [below(&mesh, normal, offset), below(&mesh, normal.map(|it| -it), -offset)];
            assert!(sides.iter().all(|side| side.topology().is_closed()));
            assert!((sides[0].volume() + sides[1].volume() - mesh.volume()).abs() < 1e-4);
            let both = run(Cut { normal, offset, ..Cut::default() }, mesh.clone());
            assert_solid(&both, mesh.volume(), 1e-4);
            assert_near(area(&both), area(&mesh));
        }
    }
}

#[test]
fn both_pieces_of_a_divided_pipe_are_pipes() {
    let marked = run(Cut { select: CutSelect::Above, ..Cut::default() }, pipe());
    let divided = run(Divide::default(), marked.clone());
    assert_solid(&divided, 0.75, 1e-6);
    assert_near(area(&divided), area(&marked) + 1.5);
    assert_solid(&run(Delete::default(), divided), 0.375, 1e-6);
    let open = run(Divide { caps: false, ..Divide::default() }, marked);
    assert_eq!(rims(&open), 16);
}

#[test]
fn any_selection_divides_into_closed_pieces() {
    let (mut random, ball) =
        (fastrand::Rng::with_seed(2), run(Subdivide { levels: 2, ..Subdivide::default() }, cube()));
    for _ in 0..30 {
        let divided = run(Divide::default(), choosing(ball.clone(), |_| random.bool()));
        assert!(divided.check_manifold(divided.topology().edges(), true).is_ok());
        assert!(run(Delete::default(), divided).topology().is_closed());
    }
}

#[test]
fn deleting_takes_what_depends_on_it() {
    let lid = choosing(cube(), |at| at.y > 0.4);
    for (element, keep_edges, expected) in [
        (Deletion::Faces, false, [8, 12, 5]),
        (Deletion::Edges, false, [4, 4, 1]),
        (Deletion::Edges, true, [8, 8, 1]),
        (Deletion::Vertices, true, [4, 4, 1]),
    ] {
        assert_eq!(
            counts(&run(Delete { element, keep_edges, ..Delete::default() }, lid.clone())),
            expected
        );
    }
    assert_eq!(counts(&run(Delete::default(), cube())), [0; 3]);
    let cage = run(Delete { keep_edges: true, ..Delete::default() }, cube());
    assert_eq!(counts(&cage), [8, 12, 0]);
    assert_eq!(counts(&below(&cage, [0.0, 1.0, 0.0], 0.0)), [8, 8, 0]);
}

#[test]
fn triangles_cover_concave_faces_exactly() {
    let triangles = run(Triangulate::default(), comb());
    assert_eq!(counts(&triangles), [22, 60, 40]);
    assert_near(area(&triangles), area(&comb()));
    let one = run(Triangulate { on: Marking::SELECTED }, choosing(cube(), |at| at.y > 0.4));
    assert_eq!(counts(&one), [8, 13, 7]);
}

#[test]
fn two_faces_back_to_back_get_different_diagonals() {
    for sides in 4..12 {
        let triangles = run(Triangulate::default(), run(Ring { sides, ..Ring::default() }, ()));
        assert!(triangles.check_manifold(triangles.topology().edges(), true).is_ok());
        assert_eq!(euler(&triangles), 2);
    }
}

#[test]
fn flipping_turns_whole_objects_and_their_normals() {
    let two = choosing(added(cube(), block([2.0; 3], [5.0, 0.0, 0.0])), |at| at.x < -0.4);
    assert_solid(&run(Flip { on: Marking::SELECTED, ..Flip::default() }, two), 7.0, 1e-6);
    let room = run(Flip::default(), cube().with_normals(normals(&cube())));
    for (normal, &vertex) in normals(&room).iter().zip(room.topology().polygons().items()) {
        assert_near(normal.dot(room.positions()[vertex]), -0.5);
    }
}

#[test]
fn faces_wound_at_random_are_turned_outward() {
    let (mut random, whole) = (fastrand::Rng::with_seed(3), moved(pipe(), Vec3::splat(9.0).into()));
    for _ in 0..10 {
        let faces = whole.topology().polygons().iter().map(|face| match random.bool() {
            true => face.to_vec(),
            false => face.iter().rev().copied().collect(),
        });
        let mixed = Mesh::new(Polygons::from_iter(faces), whole.positions().to_vec()).unwrap();
        assert_solid(&run(Flip { to: FlipTo::Outward, ..Flip::default() }, mixed), 0.75, 1e-4);
    }
}
