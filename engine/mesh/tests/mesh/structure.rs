//! Topology, marks, rebuilding and joining.

use std::sync::Arc;

use werkbank_graph::{Cache, Key, Marking, Object};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{
    Column, CornerId, Element, FaceId, Mark, Mesh, Polygons, Rebuild, VertexId, Weights,
};

use crate::{cube, grid, with_context};

#[test]
fn bad_faces_and_positions_are_refused_with_their_place() {
    let error = |face: &[u32], last| {
        let faces = Polygons::of([vec![0, 1, 2], face.to_vec()]);
        Mesh::new(faces, vec![Vec3::X, Vec3::Y, last]).unwrap_err().to_string()
    };
    assert_eq!(error(&[0, 1, 3], Vec3::Z), "face 1 names vertex 3, and there are 3");
    assert_eq!(error(&[0, 1], Vec3::Z), "face 1 has 2 corners, and needs 3");
    assert_eq!(error(&[1, 2, 1], Vec3::Z), "face 1 names vertex 1 twice in a row");
    assert_eq!(error(&[2, 1, 0], Vec3::NAN), "the position of vertex 2 is not a number");
}

#[test]
fn a_non_manifold_mesh_opens_and_says_where_its_fault_is() {
    let positions = vec![Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::Z, -Vec3::X];
    let fins = Mesh::new(Polygons::of([[0, 1, 2], [1, 0, 3], [0, 1, 4]]), positions).unwrap();
    assert_eq!(
        fins.check_manifold(fins.topology().edges(), false).unwrap_err().to_string(),
        "3 faces meet at edge 0, which runs from [0.000, 0.000, 0.000] to [0.000, 1.000, 0.000]"
    );
}

#[test]
fn a_mark_matches_by_its_number_and_all_wanted_switches() {
    let mark = Mark { number: 7, switches: 0b0110 };
    let matching = ["all", "7", "A", "A B", "7 B"].map(|it| (it, true));
    for (text, is_match) in
        matching.into_iter().chain(["8", "selected", "A C", "6 A"].map(|it| (it, false)))
    {
        assert_eq!(mark.matches(text.parse().unwrap()), is_match, "{text}");
    }
}

#[test]
fn a_selection_reaches_all_three_kinds_of_element() {
    let mut structure = cube().structure;
    let tops = Vec::from_iter(cube().positions().iter().map(|it| it.y > 0.0));
    let sides = [true, true, true, true, false, false];
    for (element, chosen, expected) in
        [(Element::Vertices, &tops[..], [4, 4, 1]), (Element::Faces, &sides, [8, 12, 4])]
    {
        structure.select(element, chosen);
        let count = |it| structure.marks(it).iter().filter(|mark| mark.is_selected()).count();
        assert_eq!([Element::Vertices, Element::Edges, Element::Faces].map(count), expected);
    }
}

#[test]
fn splines_end_at_forks_and_rings_close() {
    let mut sheet = grid(2);
    let mut lengths =
        Vec::from_iter(sheet.structure.splines(Marking::ALL).iter().map(|it| it.vertices.len()));
    lengths.sort_unstable();
    assert_eq!(lengths, [2, 2, 2, 2, 3, 3, 3, 3]);
    let rim = Vec::from_iter((0..9).map(|vertex| vertex != 4));
    sheet.structure.select(Element::Vertices, &rim);
    let [ring] = &sheet.structure.splines(Marking::SELECTED)[..] else { panic!("not one ring") };
    assert!(ring.is_closed && ring.vertices.len() == 8);
}

#[test]
fn the_halves_of_an_edge_keep_its_record_and_corners_are_blended() {
    let mut square = grid(1);
    square.uvs[0] = Some(vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into());
    square.structure.creases = Column::from(vec![3.0, 0.0, 0.0, 0.0]);
    let mut rebuild = Rebuild::new(&square.structure);
    let [a, b, c] = [0, 1, 3].map(|it| rebuild.kept(VertexId(it)));
    let between = rebuild.vertex([(VertexId(0), 0.75), (VertexId(1), 0.25)]);
    rebuild.corner(between, [(CornerId(0), 0.75), (CornerId(1), 0.25)]);
    rebuild.face(FaceId(0), [(b, CornerId(1)), (c, CornerId(2)), (a, CornerId(0))]);
    let recording = rebuild.finish().unwrap();
    let mesh = with_context(|it| recording.replay(&square, Parameters::default(), it)).unwrap();
    assert_eq!(mesh.positions()[between], Vec3::X * 0.25);
    assert_eq!(mesh.uvs[0].as_ref().unwrap()[0], Vec2::X * 0.25);
    let creases =
        mesh.topology().face_edges(FaceId(0)).iter().map(|&it| mesh.structure.creases[it]);
    assert_eq!(Vec::from_iter(creases), [3.0, 0.0, 0.0, 3.0]);
}

#[test]
fn joined_meshes_keep_their_values_and_fill_in_what_they_lack() {
    let both = with_context(|context| Mesh::join(&[grid(1), cube()], context)).unwrap();
    let (topology, uvs) = (both.topology(), both.uvs[0].as_ref().unwrap());
    assert_eq!(
        [topology.vertex_count(), topology.edge_count(), topology.face_count()],
        [12, 16, 7]
    );
    assert_eq!(uvs[..], [&[Vec2::ZERO; 4], &cube().uvs[0].as_ref().unwrap()[..]].concat());
    assert_eq!((both.volume(), both.surfaces.len(), both.parts.len()), (8.0, 1, 1));
}

#[test]
fn the_four_strongest_joints_are_kept() {
    let weights = Weights::strongest([(5, 1.0), (2, 3.0), (9, 0.5), (5, 3.0), (1, 2.0), (7, 1.0)]);
    assert_eq!((weights.joints, weights.shares), ([5, 2, 1, 7], [0.4, 0.3, 0.2, 0.1]));
}

#[test]
fn the_cache_counts_shared_columns_once_and_as_long_as_any_mesh_holds_them() {
    let (sheet, cache) = (grid(100), Cache::new(64 << 20));
    let keep = |name: u32, mesh: Mesh| {
        let (bytes, shared) = (mesh.bytes(), mesh.shared());
        cache.insert_sharing(Key::of(name), Arc::new(mesh), bytes, shared);
        cache.used()
    };
    let whole = keep(0, sheet.clone());
    assert!(whole > 40_000 * 8);
    let both = keep(1, sheet.with_positions(sheet.positions().to_vec()).unwrap());
    assert!((0..1000).contains(&(both - whole - 101 * 101 * 12)));
    assert!(keep(0, cube()) >= whole);
    assert!(keep(1, cube()) < 10_000);
}

#[test]
fn a_mirrored_face_is_bent_the_same_way() {
    let bent = grid(1).with_positions(vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::ONE]).unwrap();
    let diagonal = |mesh: &Mesh| {
        let triangles = with_context(|context| mesh.triangulation(context)).unwrap();
        let both = triangles[0].into_iter().filter(|it| triangles[1].contains(it));
        Vec::from_iter(both.map(|corner| mesh.topology().vertex(corner)))
    };
    assert_eq!(diagonal(&with_context(|context| bent.rewound(context)).unwrap()), diagonal(&bent));
}

#[test]
fn given_normals_stay_where_no_face_changes() {
    let (sheet, given) = (grid(3), Vec3::new(0.6, 0.0, 0.8));
    let mut positions = sheet.positions().to_vec();
    positions[0].x -= 1.0;
    let sheet = sheet.with_normals(vec![given; 36]);
    let moved = with_context(|context| sheet.with_some_moved(positions, context)).unwrap();
    let normals = moved.given_normals().unwrap();
    assert_eq!((&normals[..4], &normals[32..]), (&[Vec3::Z; 4][..], &[given; 4][..]));
}
