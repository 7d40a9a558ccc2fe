//! Decides where the shading breaks.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::{EdgeId, EdgeKind, FaceId, Handle, Mesh};

/// Faces that meet at just the given angle are all smooth, however they were rounded.
const LEEWAY_DEGREES: f32 = 0.01;

choice! {
    /// Which edges become hard.
    Shading {
        /// Those where the surface turns by more than the angle.
        Angle = "angle",
        /// None.
        Smooth = "smooth",
        /// All.
        Flat = "flat",
    }
}

operator! {
    /// Makes edges look hard or smooth, without changing the shape.
    ///
    /// A seam in the UVs never breaks the shading. Normals that came with an import are dropped.
    Normals = "mesh.normals" key 'N', (source: Mesh) -> Mesh {
        /// Which of the edges become hard: those past the angle, none, or all.
        shading: Shading = Shading::Angle;
        /// How far the surface may turn at an edge and still look smooth.
        angle: f32 = 40.0, limit 0.0..=180.0, unit Degrees;
        /// The edges that change. The others stay as they are.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Normals {
    fn evaluate(&self, source: Mesh, _: &Context) -> Result<Mesh, Failure> {
        let (topology, structure) = (source.topology(), &source.structure);
        let measured = if self.shading == Shading::Angle { topology.face_count() } else { 0 };
        let normal = |face| source.face_area(FaceId::at(face)).try_normalize();
        let normals: Vec<_> = (0..measured).into_par_iter().map(normal).collect();
        // Unlike a cosine, the chord between two normals tells small angles apart.
        let longest = 2.0 * libm::sinf((self.angle + LEEWAY_DEGREES).to_radians() / 2.0);
        let is_sharp = |edge| {
            let EdgeKind::Inner(sides) = topology.edge_kind(edge) else { return false };
            let [Some(a), Some(b)] = sides.map(|it| normals[topology.face(it)]) else {
                return false;
            };
            self.angle < 180.0 && a.distance(b) > longest
        };
        let is_hard = |edge: EdgeId| match self.shading {
            _ if !structure.edge_marks[edge].matches(self.on) => structure.hard_edges[edge],
            Shading::Angle => is_sharp(edge),
            shading => shading == Shading::Flat,
        };
        let edges = (0..topology.edge_count()).into_par_iter().map(EdgeId::at);
        let mut mesh = source.without_given_normals();
        mesh.structure.hard_edges = edges.map(is_hard).collect::<Vec<_>>().into();
        Ok(mesh)
    }

    fn summary(&self) -> String {
        match self.shading {
            Shading::Angle => format!("hard past {:.0}°", self.angle),
            shading => shading.name().into(),
        }
    }
}
