//! Catmull-Clark against OpenSubdiv's results.

use std::path::Path;
use std::sync::Arc;

use werkbank_graph::Marking;
use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::{
    Element, FULL_CREASE, Mesh, Polygons, Structure, Subdivision, Topology, VertexId,
};

use crate::{cube, with_context};

fn subdivided(mesh: &Mesh, subdivision: Subdivision) -> Mesh {
    with_context(|context| subdivision.apply(mesh, context)).unwrap()
}

fn levels(levels: u32) -> Subdivision {
    Subdivision { levels, ..Subdivision::default() }
}

fn sample(path: &Path) -> Mesh {
    let text = std::fs::read_to_string(path).unwrap();
    let rows =
        |key| text.lines().filter_map(move |it| Some(it.strip_prefix(key)?.split_whitespace()));
    let positions = rows("v ").map(|row| Vec::from_iter(row.map(|it| it.parse().unwrap())));
    let index = |it: &str| it.split('/').next().unwrap().parse::<u32>().unwrap() - 1;
    let faces = Polygons::of(rows("f ").map(|row| row.map(index)));
    Mesh::new(faces, positions.map(|it| Vec3::from_slice(&it)).collect()).unwrap()
}

#[test]
fn one_step_gives_the_next_level_of_each_sample() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/subdivision");
    if !folder.exists() {
        return eprintln!("skipped: there is no {}", folder.display());
    }
    for (shape, level) in [("cube", 0), ("cube", 1), ("pyramid", 0), ("pyramid", 1)] {
        let read = |level| sample(&folder.join(format!("catmark_{shape}_level{level}.obj")));
        let (ours, theirs) = (subdivided(&read(level), levels(1)), read(level + 1));
        assert_eq!(ours.positions().len(), theirs.positions().len());
        for wanted in theirs.positions().iter() {
            assert!(ours.positions().iter().any(|it| it.distance(*wanted) < 1e-5), "{wanted}");
        }
    }
}

/// The truth is the sum of the squares of each coordinate after three levels of OpenSubdiv 3.5.
#[test]
fn creases_rims_and_triangles_follow_opensubdiv() {
    let positions = [
        [0.0, 0.0, 0.0],
        [2.0, 0.0, 0.0],
        [2.0, 0.0, 1.0],
        [0.0, 0.0, 1.5],
        [0.0, 1.0, 0.0],
        [2.0, 1.2, 0.0],
        [2.0, 1.0, 1.0],
        [0.0, 1.0, 1.0],
        [1.0, 2.0, 0.5],
        [3.0, 0.0, 0.5],
    ];
    let walls = [[0, 4, 5, 1], [1, 5, 6, 2], [2, 6, 7, 3], [3, 7, 4, 0]].map(Vec::from);
    let roof = [[4, 8, 5], [5, 8, 6], [6, 8, 7], [7, 8, 4], [1, 2, 9]].map(Vec::from);
    let faces = Polygons::of(walls.into_iter().chain(roof));
    let house = Mesh::new(faces, positions.map(Vec3::from).into()).unwrap();
    let creased = [[4, 5], [5, 6], [5, 8], [7, 8], [3, 7], [6, 7]].map(|it| it.map(VertexId));
    let mixed = [0.4, 1.7, 2.5, 0.8, FULL_CREASE, 1.0];
    for (creases, keeps_corners, truth) in [
        ([0.0; 6], true, [926.8054, 405.3348, 202.3662]),
        ([FULL_CREASE; 6], true, [953.5767, 440.4943, 223.1894]),
        (mixed, true, [945.8663, 433.2906, 222.3496]),
        (mixed, false, [934.4293, 433.2906, 222.3496]),
    ] {
        let mut mesh = house.clone();
        mesh.structure.creases = house.structure.creases.edited(|all| {
            for ([a, b], crease) in creased.into_iter().zip(creases) {
                all[house.topology().edge_between(a, b).unwrap()] = crease;
            }
        });
        let fine = subdivided(&mesh, Subdivision { keeps_corners, ..levels(3) });
        let squares: DVec3 = fine.positions().iter().map(|it| (it * it).as_dvec3()).sum();
        assert!(squares.abs_diff_eq(truth.into(), 5e-4), "{squares} for {creases:?}");
    }
}

#[test]
fn seams_stay_seams() {
    let fine = subdivided(&cube(), levels(2));
    let (topology, uvs) = (fine.topology(), fine.uvs[0].as_ref().unwrap());
    for face in topology.faces() {
        let &[a, b, c, d] = &uvs[topology.corner_range(face)] else { panic!("not a quad") };
        assert_eq!((c - a).perp_dot(d - b) / 2.0, -1.0 / 16.0);
        let side = (face.0 / 16) as f32;
        assert!([a, b, c, d].iter().all(|it| (it - 2.0 * side - 0.5).abs().max_element() <= 0.5));
    }
}

#[test]
fn smoothness_runs_on_a_line_through_flat_and_smooth() {
    let [flat, smooth, extreme] = [0.0, 1.0, 3.0]
        .map(|smoothness| subdivided(&cube(), Subdivision { smoothness, ..levels(1) }));
    assert!(flat.positions().iter().all(|it| it.abs().max_element() == 1.0));
    for vertex in flat.topology().vertices() {
        let expected = flat.positions()[vertex].lerp(smooth.positions()[vertex], 3.0);
        assert!(extreme.positions()[vertex].abs_diff_eq(expected, 1e-6));
    }
}

#[test]
fn any_part_can_be_subdivided_and_the_rest_stays() {
    for seed in 0..50 {
        let (mut random, mut mesh) =
            (fastrand::Rng::with_seed(seed), subdivided(&cube(), levels(1)));
        let chosen = Vec::from_iter((0..24).map(|_| random.bool()));
        mesh.structure.select(Element::Faces, &chosen);
        let fine = subdivided(&mesh, Subdivision { on: Marking::SELECTED, ..levels(2) });
        let (topology, split) = (fine.topology(), chosen.iter().filter(|&&it| it).count());
        assert_eq!(topology.face_count(), 24 + 15 * split);
        assert_eq!(topology.vertex_count() + topology.face_count(), topology.edge_count() + 2);
        fine.check_manifold(topology.edges(), true).unwrap();
        for corner in topology.faces().flat_map(|face| topology.corners(face)) {
            let ends = [corner, topology.next(corner)].map(|it| topology.vertex(it));
            assert_eq!(topology.edge_between(ends[0], ends[1]), Some(topology.edge(corner)));
        }
        let kept = topology.faces().filter(|&face| !fine.structure.face_marks[face].is_selected());
        for (new, old) in kept.zip(mesh.topology().faces().filter(|&face| !chosen[face])) {
            assert!(fine.face_area(new).abs_diff_eq(mesh.face_area(old), 1e-5));
        }
    }
}

#[test]
fn a_wire_becomes_a_cubic_spline() {
    let wires = [[0, 1], [1, 2]].map(|it| it.map(VertexId));
    let structure = Structure::new(Topology::new(3, Polygons::default(), &wires).unwrap());
    let fine =
        subdivided(&Mesh::of(structure, vec![-Vec3::X, Vec3::Y, Vec3::X]).unwrap(), levels(1));
    let [spline] = &fine.structure.splines(Marking::ALL)[..] else { panic!("not one spline") };
    let heights = Vec::from_iter(spline.vertices.iter().map(|&it| fine.positions()[it].y));
    assert_eq!(heights, [0.0, 0.5, 0.75, 0.5, 0.0]);
}

#[test]
fn moved_vertices_are_replayed_and_other_marks_are_recorded_again() {
    let mut moved = cube()
        .with_positions(cube().positions().iter().map(|it| it * it.x + 0.3).collect())
        .unwrap();
    with_context(|context| {
        let [first, second] = [&cube(), &moved].map(|it| levels(3).apply(it, context).unwrap());
        assert!(Arc::ptr_eq(&first.structure.topology, &second.structure.topology));
        assert_eq!(second.positions().key(), subdivided(&moved, levels(3)).positions().key());
        moved.structure.creases = moved.structure.creases.edited(|it| it[0] = 1.0);
        let third = levels(3).apply(&moved, context).unwrap();
        assert_ne!(third.positions().key(), second.positions().key());
    });
}
