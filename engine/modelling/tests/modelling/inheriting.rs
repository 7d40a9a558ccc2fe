//! What the faces of a tool take over from the solid that they cut.

use werkbank_mesh::Mesh;
use werkbank_modelling::*;

use crate::solids::*;
use crate::{cube, run};

fn named(label: &str, mesh: Mesh) -> Mesh {
    run(MakePart { label: label.into(), ..MakePart::default() }, mesh)
}

#[test]
fn walls_and_cavities_join_the_part_that_they_are_in() {
    let pair = added(
        named("left", moved(cube(), [-1.0, 0.0, 0.0])),
        named("right", moved(cube(), [1.0, 0.0, 0.0])),
    );
    let (rod, pip) = (block([4.0, 0.2, 0.2], [0.0; 3]), block([0.2; 3], [1.0, 0.0, 0.0]));
    for (mode, tool) in
        [(CsgMode::Difference, &rod), (CsgMode::Intersection, &rod), (CsgMode::Difference, &pip)]
    {
        let mesh = csg(mode, &pair, tool);
        for face in mesh.topology().faces() {
            let expected = if mesh.face_center(face).x < 0.0 { "left" } else { "right" };
            assert_eq!(&*mesh.parts[mesh.structure.face_parts[face]].name, expected);
        }
    }
    let mesh = csg(CsgMode::Difference, &pair, &named("rod", rod));
    let walls = mesh.structure.face_parts.iter().filter(|&&it| &*mesh.parts[it].name == "rod");
    assert_eq!(walls.count(), 8);
}

#[test]
fn new_vertices_follow_the_bones_at_their_height() {
    let bar = run(Cube { size: [0.4, 2.0, 0.4], divisions: [1, 16, 1] }, ());
    let arm = run(Bones { bend: [0.0; 3], ..Bones::default() }, bar);
    let mean_joint = |mesh: &Mesh, vertex: usize| {
        let weights = mesh.skin.as_ref().unwrap().weights[vertex];
        assert_near(weights.shares.iter().sum(), 1.0);
        weights.iter().map(|(joint, share)| f32::from(joint) * share).sum::<f32>()
    };
    for mode in [CsgMode::Difference, CsgMode::Union] {
        let mesh = csg(mode, &arm, &block([0.3, 0.5, 0.2], [0.2, 0.25, 0.0]));
        for (vertex, point) in mesh.positions().iter().enumerate() {
            let level =
                arm.positions().iter().position(|it| (it.y - point.y).abs() < 1e-5).unwrap();
            assert!((mean_joint(&mesh, vertex) - mean_joint(&arm, level)).abs() < 0.15, "{point}");
        }
    }
}
