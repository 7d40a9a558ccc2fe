//! The operator whose positions are an expression.

use werkbank_graph::{Code, Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::Vec2;
use werkbank_mesh::{Element, Mesh, VertexId};

use super::movers::Movers;
use crate::belonging::Belonging;
use crate::formula::{ElementFormula, Lanes};

operator! {
    /// Computes a new position for each vertex.
    ///
    /// The formula reads `position` (or `x`, `y`, `z`), `normal`, `uv` (or `u`, `v`), `index`,
    /// `count`, `time` and the document's parameters. On a seam, `uv` is that of one side.
    /// `piece` numbers the connected pieces from 0, and `mark` is the number of the vertex's mark.
    Formula = "mesh.formula" key 'F', (source: Mesh) -> Mesh {
        /// Three numbers, in metres.
        code: Code = Code::new("position + normal * 0.04 * sin(y * 25 + time)");
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Formula {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (formula, topology) = (ElementFormula::parse(&self.code, "code")?, source.topology());
        let normals = formula.if_read("normal", || source.vertex_normals(context))?;
        let uvs = formula.if_read("uv", || {
            let Some(uvs) = &source.uvs[0] else { return Ok(Vec::new()) };
            let first =
                |vertex: VertexId| topology.vertex_corners(vertex).first().map(|&it| uvs[it]);
            Ok(topology.vertices().map(|vertex| first(vertex).unwrap_or(Vec2::ZERO)).collect())
        })?;
        let belonging = Belonging::of(&formula, &source, Element::Vertices);
        let mut variables = vec![
            ("position", Lanes::of(source.positions())),
            ("normal", Lanes::of(&normals)),
            ("uv", Lanes::of(&uvs)),
        ];
        variables.extend(belonging.variables());
        let moved = formula.evaluate(topology.vertex_count(), &variables, context, |numbers| {
            <[_; 3]>::try_from(numbers).map_err(|_| "a position has three, as in `[x, y * 2, z]`")
        })?;
        let mesh = Movers::new(&source, self.on, context).put(moved);
        mesh.map_err(|fault| Failure::parameter("code", fault.to_string()))
    }

    fn summary(&self) -> String {
        self.code.summary()
    }
}
