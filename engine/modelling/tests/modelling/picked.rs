//! Extrude, Bevel and Delete on edges and vertices.

use werkbank_mesh::{Element, Mesh};
use werkbank_modelling::*;

use crate::solids::*;
use crate::{assert_solid, attempt, counts, cube, run};

pub fn picking(element: Element, picked: &str, mesh: Mesh) -> Mesh {
    run(Pick { element, picked: picked.into(), ..Pick::default() }, mesh)
}

pub fn sheet(side: i32) -> Mesh {
    run(Grid { divisions: [side; 2], ..Grid::default() }, ())
}

#[test]
fn a_rim_carries_its_face_and_its_texture_on() {
    let once =
        run(Extrude { steps: 2, ..Extrude::default() }, picking(Element::Edges, "0", sheet(1)));
    let mesh = run(Extrude::default(), once);
    assert_eq!((counts(&mesh), selected(&mesh, Element::Edges)), ([10, 13, 4], 1));
    assert!(mesh.check_manifold(mesh.topology().edges(), false).is_ok());
    assert_near(mesh.topology().faces().map(|it| mesh.face_area(it).y).sum(), 1.75);
    assert_near(uv_areas(&mesh).iter().sum::<f32>().abs(), 1.75);

    let border = run(SelectBorder::default(), sheet(3));
    assert_near(area(&run(Extrude::default(), border)), 1.5 * 1.5);
}

#[test]
fn a_rim_is_hard_where_its_strip_folds_away() {
    for (distance, rise, expected) in [(0.25, 0.0, 0), (0.25, 0.05, 0), (0.0, 0.3, 8)] {
        let translate = [0.0, rise, 0.0];
        let extrude = Extrude { distance, translate, steps: 2, ..Extrude::default() };
        let mesh = run(extrude, run(SelectBorder::default(), sheet(2)));
        let hard =
            Vec::from_iter(mesh.topology().edges().filter(|&it| mesh.structure.hard_edges[it]));
        assert_eq!(hard.len(), expected);
        let mut ends = hard.into_iter().flat_map(|it| mesh.topology().ends(it));
        assert!(ends.all(|it| mesh.positions()[it].y == 0.0));
    }
}

#[test]
fn a_ring_of_wire_becomes_a_wall() {
    let ring = run(Ring { sides: 6, fill: RingFill::Wire, ..Ring::default() }, ());
    let wall = run(Extrude { distance: 2.0, ..Extrude::default() }, ring);
    assert_eq!((counts(&wall), rims(&wall)), ([12, 18, 6], 12));
    assert!(wall.check_manifold(wall.topology().edges(), false).is_ok());
    assert_near(area(&wall), 6.0);
    assert_near(uv_areas(&wall).iter().sum::<f32>().abs(), 6.0);
}

#[test]
fn a_bevelled_vertex_loses_a_tetrahedron() {
    let mesh =
        run(Bevel { width: 0.3, ..Bevel::default() }, picking(Element::Vertices, "0", cube()));
    assert_eq!((counts(&mesh), selected(&mesh, Element::Faces)), ([10, 15, 7], 1));
    assert_solid(&mesh, 1.0 - 0.027 / 6.0, 1e-6);
}

#[test]
fn delete_takes_the_kind_that_was_picked() {
    for (element, expected) in [(Element::Vertices, [7, 9, 3]), (Element::Edges, [8, 11, 4])] {
        assert_eq!(counts(&run(Delete::default(), picking(element, "0", cube()))), expected);
    }
}

#[test]
fn what_cannot_be_taken_is_an_error_and_nothing_is_none() {
    let [edge, vertex, nothing] =
        [(Element::Edges, "0"), (Element::Vertices, "0"), (Element::Edges, "")]
            .map(|(element, picked)| picking(element, picked, cube()));
    let of_faces = || Delete { element: Deletion::Faces, ..Delete::default() };
    for (outcome, cause) in [
        (attempt(Extrude::default(), edge), "takes faces, rims and wires"),
        (attempt(Bevel::default(), sheet(1)), "has only rims and wires"),
        (attempt(of_faces(), vertex.clone()), "has only vertices"),
        (attempt(LoopCut::default(), vertex), "takes edges"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(cause), "{cause}");
    }
    let mesh = run(Bevel::default(), run(Extrude::default(), nothing));
    assert_eq!(counts(&run(LoopCut::default(), run(of_faces(), mesh))), [8, 12, 6]);
}
