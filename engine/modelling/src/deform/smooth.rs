//! Relaxes a mesh.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::Vec4;
use werkbank_mesh::program::{Area, Command, Parameters, Program, Sums, Terms};
use werkbank_mesh::{EdgeId, EdgeKind, Mesh, Structure, VertexId};

use super::movers::Movers;

/// The longest pull that a push back does not turn into ripples.
const LONGEST_PULL: f32 = 0.6;

/// How much further a push goes than the pull before it, for each unit of pull. This is the pass
/// band of Taubin's filter.
const PASS_BAND: f32 = 0.02;

operator! {
    /// Evens out bumps and corners by moving each vertex towards its neighbours. It adds no faces.
    Smooth = "mesh.smooth", (source: Mesh) -> Mesh {
        /// How often.
        steps: i32 = 5, limit 0..=1000, slider 0..=40;
        /// The share of the way that a vertex goes in each step.
        amount: f32 = 0.5, limit 0.0..=1.0;
        /// Whether each step is followed by a push back, so that only the bumps go and little shrinks.
        keep_volume: bool = false;
        /// Whether the rims of holes and the ends of lines stay where they are.
        keep_rims: bool = true;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Smooth {
    /// One step, whose length is the first parameter.
    fn record(&self, structure: &Structure) -> Program {
        let topology = &structure.topology;
        let is_rim = |&edge: &EdgeId| matches!(topology.edge_kind(edge), EdgeKind::Rim(_));
        let way = |vertex: VertexId| {
            let edges = topology.vertex_edges(vertex);
            let is_held = self.keep_rims && (edges.len() == 1 || edges.iter().any(is_rim));
            let edges = if is_held { &[] } else { edges };
            let moves = !edges.is_empty() && structure.vertex_marks[vertex].matches(self.on);
            let share = 1.0 / edges.len() as f32;
            let others = edges.iter().map(move |&it| (topology.other_end(it, vertex).0, share));
            others.chain([(vertex.0, -1.0)]).filter(move |_| moves)
        };
        let ways = Terms::Weighted(Arc::new(Sums::from_iter(topology.vertices().map(way))));
        let [way, start] = [ways, Terms::Run(0)].map(|terms| Command::Load(Area::INPUT, terms));
        let mut program = Program::default();
        program.output(topology.vertex_count(), [way, Command::Scale(0), start, Command::Store]);
        program
    }
}

impl Operator for Smooth {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        if self.steps == 0 {
            return Ok(source);
        }
        let settings = ("smooth", self.keep_rims, self.on);
        let step = source.record(settings, context, |structure| Ok(self.record(structure)))?;
        let pull = self.amount * LONGEST_PULL;
        let pull_and_push = [pull, -pull / (1.0 - PASS_BAND * pull)];
        let lengths = if self.keep_volume { &pull_and_push[..] } else { &[self.amount] };
        let mut positions = source.positions().to_vec();
        for &length in (0..self.steps).flat_map(|_| lengths) {
            context.check()?;
            let parameters = Parameters { vectors: &[Vec4::splat(length)], matrices: &[] };
            positions = step.run(&positions, parameters, context)?;
        }
        Movers::new(&source, self.on, context).put(positions)
    }

    fn summary(&self) -> String {
        format!("{} step{}", self.steps, if self.steps == 1 { "" } else { "s" })
    }
}
