//! Checks the mesh operators against formulas and brute force.

mod attributes;
mod baking;
mod basics;
mod belonging;
mod bevelling;
mod bones;
mod csg;
mod cutting;
mod decimating;
mod inheriting;
mod joining;
mod loops;
mod moving;
mod overlaying;
mod picked;
mod refining;
mod repeating;
mod selecting;
mod shapes;
mod slabs;
mod solids;
mod unwrapping;

use werkbank_graph::{Cache, Context, Failure, Job, Operator};
use werkbank_mesh::{EdgeKind, Mesh};
use werkbank_modelling::Cube;

/// What an operator gives with an empty cache.
fn attempt<T: Operator>(operator: T, inputs: T::Inputs) -> Result<T::Outputs, Failure> {
    operator.evaluate(inputs, &Context::new(&Cache::default(), &Job::default()))
}

#[track_caller]
fn run<T: Operator>(operator: T, inputs: T::Inputs) -> T::Outputs {
    attempt(operator, inputs).unwrap()
}

fn cube() -> Mesh {
    run(Cube::default(), ())
}

/// Vertices, edges and faces.
fn counts(mesh: &Mesh) -> [usize; 3] {
    let topology = mesh.topology();
    [topology.vertex_count(), topology.edge_count(), topology.face_count()]
}

/// Every edge has two faces that agree, and together they enclose `volume`, within a share of it.
#[track_caller]
fn assert_solid(mesh: &Mesh, volume: f64, within: f64) {
    for edge in mesh.topology().edges() {
        let kind = mesh.topology().edge_kind(edge);
        assert!(matches!(kind, EdgeKind::Inner(_)), "{edge:?} is {kind:?}");
    }
    assert!((mesh.volume() - volume).abs() <= within * volume, "{} is not {volume}", mesh.volume());
}
