//! Splits faces into smaller ones of the same shape.

mod splitter;
mod web;

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{EdgeId, Element, FaceId, Mesh, Recording, Structure, check_size};

use self::splitter::{Cut, MOST_IN_FAN, Splitter};
use self::web::Web;

operator! {
    /// Splits faces into smaller ones and keeps the shape. A quadrilateral becomes a grid, and any
    /// other face triangles of an even size. Neighbours gain the new corners, so nothing cracks.
    Tessellate = "mesh.tessellate", (source: Mesh) -> Mesh {
        /// Into how many parts each edge is split.
        count: i32 = 3, limit 1..=4096, slider 1..=16;
        /// The faces and wires that are split.
        on: Marking = Marking::ALL;
    }
}

/// A face that cannot be filled well from its centre, with its triangles.
type Webbed = (FaceId, Web);

impl Operator for Tessellate {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        if self.count == 1 {
            return Ok(source);
        }
        let faces = source.topology().faces();
        let taken = faces.filter(|&face| source.structure.face_marks[face].matches(self.on));
        let webbed = Vec::from_iter(taken.filter_map(|face| webbed(&source, face)));
        let record = |structure: &Structure| self.record(structure, &webbed, context);
        let settings = ("tessellate", self.count, self.on, &webbed);
        source.record(settings, context, record)?.replay(&source, Parameters::default(), context)
    }

    fn summary(&self) -> String {
        format!("× {}", self.count)
    }
}

fn webbed(mesh: &Mesh, face: FaceId) -> Option<Webbed> {
    let vertices = mesh.topology().face_vertices(face);
    let (count, area) = (vertices.len(), mesh.face_area(face));
    let point = |at: usize| mesh.positions()[vertices[at % count]];
    let center = mesh.face_center(face);
    // A grid needs every corner to be convex. A fan only needs its centre to see every side.
    let is_dent = |at: usize| {
        let (side, seen) =
            (point(at + 1) - point(at), if count == 4 { point(at + 2) } else { center });
        let turn = side.normalize_or_zero().cross((seen - point(at + 1)).normalize_or_zero());
        turn.dot(area.normalize_or_zero()) < if count == 4 { -1e-3 } else { 1e-3 }
    };
    let is_large = count > MOST_IN_FAN;
    (is_large || (count > 3 && (0..count).any(is_dent)))
        .then(|| (face, Web::of(&Vec::from_iter((0..count).map(point)), is_large)))
}

impl Tessellate {
    fn record(
        &self,
        source: &Structure,
        webbed: &[Webbed],
        context: &Context,
    ) -> Result<Recording, Failure> {
        let (old, is_taken) = (&*source.topology, source.matching(Element::Faces, self.on));
        let is_split = |edge: &EdgeId| match old.edge_corners(*edge) {
            [] => source.edge_marks[*edge].matches(self.on),
            corners => corners.iter().any(|&corner| is_taken[old.face(corner)]),
        };
        let count = self.count as u32;
        let cuts = Vec::from_iter(old.faces().map(|face| match is_taken[face] {
            true => Cut::of(old, face, webbed),
            false => Cut::Whole,
        }));
        let size = |edge| old.edge_corners(edge).len().max(1) as u64 * u64::from(count);
        let mut sizes = [0, old.edges().filter(is_split).map(size).sum()];
        for (face, cut) in old.faces().zip(&cuts) {
            let more = cut.size(old, face, count.into());
            sizes = [0, 1].map(|at| more[at].saturating_add(sizes[at]));
        }
        check_size(sizes[0], sizes[1])?;

        let mut splitter = Splitter::new(source, count);
        for edge in old.edges() {
            splitter.add_edge(edge, is_split(&edge));
        }
        for (face, cut) in old.faces().zip(cuts) {
            context.check()?;
            splitter.add_face(face, cut, context)?;
        }
        splitter.finish()
    }
}
