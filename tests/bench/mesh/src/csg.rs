//! One sphere of 99,856 triangles less another, as an operator and by the bare library.

use bench_report::{Goal, Row, race};
use manifold_rust::manifold::Manifold;
use manifold_rust::types::MeshGL;
use werkbank_graph::{Cache, Context, Job, Operator};
use werkbank_mesh::Mesh;
use werkbank_modelling::{Csg, Sphere, Transform};

use crate::ROUNDS;

fn cold<R>(work: impl FnOnce(&Context) -> R) -> R {
    work(&Context::new(&Cache::new(0), &Job::default()))
}

/// Each is new, and so has not worked out its neighbours yet.
fn spheres() -> [Mesh; 2] {
    [[0.0; 3], [0.3, 0.2, 0.1]].map(|translate| {
        let sphere =
            cold(|it| Sphere { sides: 316, rings: 159, ..Sphere::default() }.evaluate((), it));
        let moved = Transform { translate, ..Transform::default() };
        cold(|context| moved.evaluate(sphere?, context)).expect("a sphere")
    })
}

/// The library's arrays, with positions, or with normals and UVs too.
fn arrays(mesh: &Mesh, numbers: usize) -> MeshGL {
    let mut mesh = mesh.clone();
    if numbers == 3 {
        mesh.uvs[0] = None;
    }
    let triangles = cold(|context| mesh.triangles(None, context)).expect("triangles");
    let normals = cold(|context| mesh.corner_normals(context)).expect("normals");
    let tri_verts = triangles.indices.concat();
    let mut arrays = MeshGL { num_prop: numbers as u32, tri_verts, ..MeshGL::default() };
    let mut first_of = vec![None; mesh.positions().len()];
    for (&corner, split) in triangles.corners.iter().zip(0..) {
        let vertex = mesh.topology().vertex(corner);
        arrays.vert_properties.extend(mesh.positions()[vertex].to_array());
        if let Some(uvs) = &mesh.uvs[0] {
            arrays.vert_properties.extend(normals[corner].to_array());
            arrays.vert_properties.extend(uvs[corner].to_array());
        }
        let first = *first_of[vertex].get_or_insert(split);
        if first != split {
            arrays.merge_from_vert.push(split);
            arrays.merge_to_vert.push(first);
        }
    }
    arrays
}

pub fn run() {
    let bare = |numbers| {
        let inputs = spheres().map(|mesh| arrays(&mesh, numbers));
        move |_| {
            let [source, tool] = inputs.each_ref().map(Manifold::from_mesh_gl);
            assert!(source.difference(&tool).get_mesh_gl(-1).tri_verts.len() > 100_000);
        }
    };
    let mut pairs = Vec::from_iter((0..=ROUNDS).map(|_| spheres()));
    let mut operator = |_| {
        let pair = pairs.pop().expect("a pair for each round");
        let rest = cold(|context| Csg::default().evaluate(pair.into(), context)).expect("a solid");
        assert!(rest.topology().triangle_count() > 100_000 / 3);
    };
    let [ours, theirs, positions] =
        race(ROUNDS, [&mut operator, &mut bare(8), &mut bare(3)]).map(|it| it * 1e3);
    println!("With positions alone, the library takes {positions:.0} ms.");
    let (ratio, goal) = (ours / theirs, Goal::AtMost(1.25));
    Row {
        work: "CSG with normals and UVs",
        unit: "ms",
        ours,
        peer: "manifold",
        theirs,
        ratio,
        goal,
    }
    .print();
}
