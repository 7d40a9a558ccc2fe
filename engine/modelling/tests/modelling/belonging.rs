//! The pieces and marks that formulas read.

use werkbank_graph::Code;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, Mesh};
use werkbank_modelling::{Formula, Multiply, PutMark, SelectFormula, VertexColor};

use crate::{cube, run};

/// Three cubes, 2 m apart along X, of which the last is marked 7.
fn row() -> Mesh {
    let copies =
        Multiply { count: 3, rotate: [0.0; 3], translate: [2.0, 0.0, 0.0], ..Default::default() };
    let last = SelectFormula { code: Code::new("x > 3"), ..Default::default() };
    run(
        PutMark { mark: "7".parse().unwrap(), ..Default::default() },
        run(last, run(copies, cube())),
    )
}

/// The piece and the mark of the cube that a point is on.
fn expected(point: Vec3) -> [f32; 2] {
    [(point.x / 2.0).round(), if point.x > 3.0 { 7.0 } else { 0.0 }]
}

#[test]
fn vertices_and_corners_know_their_piece_and_mark() {
    let row = row();
    let moved =
        run(Formula { code: Code::new("[x, piece, mark]"), ..Default::default() }, row.clone());
    assert!(moved.positions().iter().all(|&it| [it.y, it.z] == expected(it)));

    let code = Code::new("[piece, mark, 0] / 8");
    let painted = run(VertexColor { code, data: true, ..Default::default() }, (row.clone(), None));
    let colors = painted.colors[0].as_ref().unwrap();
    for (&vertex, color) in row.topology().polygons().items().iter().zip(colors.iter()) {
        assert_eq!([color.x * 8.0, color.y * 8.0], expected(row.positions()[vertex]));
    }
}

#[test]
fn any_kind_of_element_is_selected_by_its_piece_or_mark() {
    for element in [Element::Faces, Element::Edges, Element::Vertices] {
        let selected = |code| {
            let select = SelectFormula { element, code: Code::new(code), ..Default::default() };
            run(select, row()).structure.marks(element).to_vec()
        };
        assert_eq!(selected("piece == 1 || mark == 7"), selected("x > 1"));
    }
}
