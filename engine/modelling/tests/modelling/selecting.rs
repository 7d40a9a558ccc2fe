//! Selections and marks, counted on cubes and grids.

use werkbank_graph::{Code, Marking};
use werkbank_mesh::Element::{self, Edges, Faces, Vertices};
use werkbank_mesh::Mesh;
use werkbank_modelling::{
    Crease, Cube, Grid, Pick, Picked, PutMark, Ring, RingFill, SelectAll, SelectAngle,
    SelectBorder, SelectBox, SelectFormula, SelectGrow, SelectInvert, SelectMode, SelectRandom,
    SelectSphere, SolidPath, Subdivide, Transform, fingerprint,
};

use crate::{assert_solid, attempt, cube, run};

fn matching(mesh: &Mesh, on: &str) -> [usize; 3] {
    let count =
        |it| mesh.structure.matching(it, on.parse().unwrap()).iter().filter(|it| **it).count();
    [Vertices, Edges, Faces].map(count)
}

/// How many vertices, edges and faces are selected.
fn selected(mesh: &Mesh) -> [usize; 3] {
    matching(mesh, "selected")
}

/// Nine by nine faces of one metre.
fn board() -> Mesh {
    run(Grid { size: [9.0; 2], divisions: [9; 2] }, ())
}

fn by_formula(mesh: Mesh, element: Element, code: &str) -> Mesh {
    run(SelectFormula { element, code: Code::new(code), mode: SelectMode::Replace }, mesh)
}

#[test]
fn the_defaults_take_the_top_of_a_cube() {
    let tops = [
        run(SelectBox::default(), cube()),
        run(SelectBox { element: Vertices, ..SelectBox::default() }, cube()),
        run(SelectSphere::default(), cube()),
        run(SelectSphere { element: Edges, ..SelectSphere::default() }, cube()),
        run(SelectAngle::default(), cube()),
    ];
    for top in tops {
        assert_eq!(selected(&top), [4, 4, 1]);
        let mut vertices = top.structure.vertex_marks.iter().zip(top.positions().iter());
        assert!(vertices.all(|(mark, at)| mark.is_selected() == (at.y > 0.0)));
    }
}

#[test]
fn a_turned_box_takes_a_diagonal() {
    let bar =
        SelectBox { size: [20.0, 2.0, 0.5], rotate: [0.0, 45.0, 0.0], ..SelectBox::default() };
    let diagonal = by_formula(board(), Faces, "abs(x + z) < 0.1");
    assert_eq!(run(bar, board()).structure.face_marks[..], diagonal.structure.face_marks[..]);
    assert_eq!(selected(&diagonal)[2], 9);
}

#[test]
fn modes_are_the_operations_on_sets() {
    use SelectMode::{Add, Intersect, Replace, Subtract};
    for (mode, count) in [(Replace, 18), (Add, 46), (Subtract, 28), (Intersect, 8)] {
        let rows = SelectFormula { element: Faces, code: Code::new("z > 2.5"), mode };
        assert_eq!(selected(&run(rows, by_formula(board(), Faces, "x > 0.5")))[2], count);
    }
}

#[test]
fn formulas_read_each_measure() {
    let corner =
        || run(SolidPath { path: "M 0 0 H 1 V 1 H 2 V 2 H 0".into(), ..SolidPath::default() }, ());
    for (mesh, element, code, count) in [
        (board(), Vertices, "valence == 3", 32),
        (board(), Edges, "valence == 1", 36),
        (board(), Faces, "u < 0.2 && v > 0.9", 2),
        (board(), Faces, "index < count / 3", 27),
        (cube(), Edges, "normal.y > 0.7", 4),
        (corner(), Faces, "area > 0.7", 2),
        (corner(), Edges, "span > 0.9", 4),
        (corner(), Edges, "bend < -89", 1),
    ] {
        let mesh = by_formula(mesh, element, code);
        let marks = mesh.structure.marks(element);
        assert_eq!(marks.iter().filter(|mark| mark.is_selected()).count(), count, "{code}");
    }
}

#[test]
fn sharp_edges_and_rims_are_found() {
    let sharp = |angle, rims| SelectAngle { element: Edges, angle, rims, ..SelectAngle::default() };
    let divided = || run(Cube { divisions: [3; 3], ..Cube::default() }, ());
    assert_eq!(selected(&run(sharp(89.0, true), divided())), [32, 36, 0]);
    assert_eq!(selected(&run(sharp(90.0, true), divided())), [0; 3]);
    assert_eq!(selected(&run(sharp(0.0, false), board())), [0; 3]);
    assert_eq!(selected(&run(sharp(180.0, true), board())), [36, 36, 0]);
}

#[test]
fn a_selection_grows_and_shrinks_by_rows() {
    let middle = by_formula(board(), Faces, "abs(x) + abs(z) < 0.1");
    let grow = |element, steps, whole, mesh: &Mesh| {
        run(SelectGrow { element, steps, whole }, mesh.clone())
    };
    let wide = grow(Faces, 2, false, &middle);
    assert_eq!(selected(&wide), [36, 60, 25]);
    assert_eq!(selected(&grow(Faces, -1, false, &wide))[2], 9);
    assert_eq!(selected(&grow(Vertices, 1, false, &middle))[0], 12);
    assert_eq!(selected(&grow(Edges, 1, false, &middle))[1], 12);
    assert_eq!(selected(&run(SelectInvert::default(), wide.clone()))[2], 56);
    assert_eq!(selected(&run(SelectBorder::default(), wide)), [20, 20, 0]);
    let two = run(
        SolidPath { path: "M 0 0 h 1 v 1 Z M 5 0 h 1 v 1 Z".into(), ..SolidPath::default() },
        (),
    );
    assert_eq!(selected(&grow(Faces, 1, true, &by_formula(two, Faces, "index == 0"))), [6, 9, 5]);
}

#[test]
fn chance_takes_its_share_and_keeps_what_less_took() {
    let grid = run(Grid { divisions: [100; 2], ..Grid::default() }, ());
    let draw = |share, seed, mode, mesh: &Mesh| {
        run(SelectRandom { element: Faces, share, seed, mode }, mesh.clone())
    };
    let few = draw(0.2, 1, SelectMode::Replace, &grid);
    assert!(selected(&few)[2].abs_diff(2000) < 150);
    assert_eq!(selected(&draw(0.3, 1, SelectMode::Subtract, &few)), [0; 3]);
    assert!(selected(&draw(0.5, 2, SelectMode::Intersect, &few))[2].abs_diff(1000) < 120);
}

#[test]
fn everything_includes_wires() {
    let wire = run(Ring { fill: RingFill::Wire, ..Ring::default() }, ());
    let none = run(SelectAll { mode: SelectMode::Subtract, ..SelectAll::default() }, wire);
    assert_eq!(selected(&none), [0; 3]);
    assert_eq!(selected(&run(SelectAll::default(), none)), [8, 8, 0]);
}

#[test]
fn a_mark_outlasts_the_selection_until_it_is_cleared() {
    let put = |mark: &str, clear, mesh| {
        run(PutMark { mark: mark.parse().unwrap(), clear, on: Marking::SELECTED }, mesh)
    };
    let marked = run(SelectAll::default(), put("7 B", false, run(SelectBox::default(), cube())));
    let recall = SelectAll { on: "7 B".parse().unwrap(), ..SelectAll::default() };
    assert_eq!(selected(&run(recall, put("A", false, marked.clone()))), [4, 4, 1]);
    let unswitched = put("B", true, marked.clone());
    assert_eq!([matching(&unswitched, "7"), matching(&unswitched, "B")], [[4, 4, 1], [0; 3]]);
    let blank = put("all", true, marked);
    assert_eq!([matching(&blank, "7"), selected(&blank)], [[0; 3], [8, 12, 6]]);
}

#[test]
fn a_creased_cube_stays_a_cube() {
    let creased = run(Crease::default(), cube());
    assert_solid(&run(Subdivide { levels: 3, ..Subdivide::default() }, creased), 1.0, 1e-5);
    let top =
        run(Crease { sharpness: 2.0, ..Crease::default() }, run(SelectBox::default(), cube()));
    assert_eq!(top.structure.creases.iter().sum::<f32>(), 8.0);
}

#[test]
fn picked_faces_survive_a_move_but_not_another_topology() {
    let topology = fingerprint(cube().topology());
    assert_eq!(topology, "3f0e83d6fd11");
    let pick = Pick { picked: "0, 2-3".into(), topology: topology.into(), ..Pick::default() };
    let moved = run(Transform { scale: [2.0; 3], ..Transform::default() }, cube());
    let faces = run(pick.clone(), moved).structure.matching(Faces, Marking::SELECTED);
    assert_eq!(faces, [true, false, true, true, false, false]);
    let error = attempt(pick, run(Subdivide::default(), cube())).unwrap_err();
    assert!(error.to_string().ends_with("pick them again"));
    for picked in ["6", "0-4294967295", "1-", "top"] {
        assert!(attempt(Pick { picked: picked.into(), ..Pick::default() }, cube()).is_err());
    }
}

#[test]
fn a_list_of_picks_is_a_set() {
    let mut random = fastrand::Rng::with_seed(8);
    for count in 0..100 {
        let numbers = Vec::from_iter((0..count).map(|_| random.u32(..30)));
        let truth = std::collections::BTreeSet::from_iter(numbers.iter().copied());
        let picked = Picked::from_iter(numbers);
        assert!((0..31).all(|number| picked.contains(number) == truth.contains(&number)));
        assert!(picked.iter().eq(truth.iter().copied()) && picked.len() == truth.len());
        assert_eq!(picked.to_string().parse(), Ok(picked.clone()));
    }
    assert_eq!(Picked::from_iter([14, 3, 7, 10, 11, 12, 13, 3]).to_string(), "3 7 10-14");
}
