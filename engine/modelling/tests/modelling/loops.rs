//! Loops and rings of edges.

use werkbank_mesh::{Element, Mesh};
use werkbank_modelling::*;

use crate::picked::{picking, sheet};
use crate::solids::*;
use crate::{assert_solid, counts, cube, run};

fn from_edge(edge: usize, mesh: &Mesh) -> Mesh {
    picking(Element::Edges, &edge.to_string(), mesh.clone())
}

#[test]
fn loops_and_rings_go_once_round_a_torus_and_across_a_sheet() {
    let torus = run(Torus { segments: 7, sides: 5, ..Torus::default() }, ());
    for (mesh, expected) in [(torus, [[7, 5, 5], [5, 7, 7]]), (sheet(4), [[4, 5, 4]; 2])] {
        for edge in 0..counts(&mesh)[1] {
            let found = [LoopForm::Loop, LoopForm::Ring, LoopForm::Faces].map(|form| {
                let grown =
                    run(SelectLoop { form, ..SelectLoop::default() }, from_edge(edge, &mesh));
                selected(
                    &grown,
                    if form == LoopForm::Faces { Element::Faces } else { Element::Edges },
                )
            });
            assert!(expected.contains(&found), "{found:?}");
        }
    }
}

#[test]
fn a_slid_loop_lies_in_one_plane() {
    for edge in 0..12 {
        let mesh = run(LoopCut { slide: 0.5, ..LoopCut::default() }, from_edge(edge, &cube()));
        assert_eq!((counts(&mesh), selected(&mesh, Element::Edges)), ([12, 20, 10], 4));
        assert_solid(&mesh, 1.0, 1e-6);
        let middle = mesh.positions()[8..].iter().sum::<werkbank_mesh::glam::Vec3>() / 4.0;
        assert_near(middle.length(), 0.25);
        assert_near(uv_areas(&mesh).iter().sum(), uv_areas(&cube()).iter().sum());
    }
}

#[test]
fn rings_cross_and_end_at_other_faces() {
    let all = run(LoopCut { count: 2, ..LoopCut::default() }, cube());
    assert_eq!(counts(&all), [56, 108, 54]);
    assert_solid(&all, 1.0, 1e-6);
    let wedge = prism(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    for edge in 0..9 {
        let mesh = run(LoopCut { count: 3, ..LoopCut::default() }, from_edge(edge, &wedge));
        assert!([[15, 27, 14], [12, 18, 8]].contains(&counts(&mesh)));
        assert_solid(&mesh, wedge.volume(), 1e-6);
    }
}
