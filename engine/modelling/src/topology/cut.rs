//! Cuts at a plane.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, Handle, Mesh};

use super::slicing::{Plane, Sliced};

choice! {
    /// What is left after a cut.
    CutKeep {
        /// Both sides, still joined.
        Both = "both",
        /// The side that the normal points to.
        Above = "above",
        /// The side that the normal points away from.
        Below = "below",
    }
}

choice! {
    /// What is selected after a cut.
    CutSelect {
        /// The caps, or else the edges in the plane.
        Cut = "cut",
        /// The faces above the plane. A cap counts for the side that it replaces.
        Above = "above",
        /// The faces below the plane.
        Below = "below",
    }
}

operator! {
    /// Splits edges and faces at a plane, and can take one side away and close the hole.
    Cut = "mesh.cut", (source: Mesh) -> Mesh {
        /// The direction at right angles to the plane. It may have any length.
        normal: [f32; 3] = [0.0, 1.0, 0.0], limit -1e6..=1e6, slider -1.0..=1.0;
        /// How far the plane is from the origin, along the normal.
        offset: f32 = 0.0, limit -1e6..=1e6, slider -1.0..=1.0, unit Metres;
        /// What is left.
        keep: CutKeep = CutKeep::Both;
        /// Whether flat faces close the hole where a side was taken away. A pipe stays hollow.
        caps: bool = true;
        /// What is selected afterwards.
        select: CutSelect = CutSelect::Cut;
    }
}

impl Operator for Cut {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let normal = Vec3::from(self.normal).as_dvec3().try_normalize();
        let normal =
            normal.ok_or_else(|| Failure::parameter("normal", "`normal` has no length"))?;
        let plane = Plane { normal: normal.as_vec3(), offset: self.offset };
        let sliced = Sliced::new(&source, plane, context)?;
        let (mut mesh, heights, is_above, is_cap) = if self.keep == CutKeep::Both {
            (sliced.mesh, sliced.heights, sliced.is_above, Vec::new())
        } else {
            let above = self.keep == CutKeep::Above;
            let (mesh, first_cap) = sliced.half(above, self.caps, context)?;
            let is_cap = Vec::from_iter(mesh.topology().faces().map(|it| it.index() >= first_cap));
            let heights = plane.heights(&source, &mesh);
            (mesh, heights, is_cap.iter().map(|&is_cap| is_cap != above).collect(), is_cap)
        };
        let topology = mesh.topology();
        let (element, chosen) = match self.select {
            CutSelect::Cut if is_cap.contains(&true) => (Element::Faces, is_cap),
            CutSelect::Cut => {
                let is_level = |edge| topology.ends(edge).iter().all(|&end| heights[end] == 0.0);
                (Element::Edges, topology.edges().map(is_level).collect())
            }
            CutSelect::Above => (Element::Faces, is_above),
            CutSelect::Below => (Element::Faces, is_above.iter().map(|is| !is).collect()),
        };
        mesh.structure.select(element, &chosen);
        Ok(mesh)
    }

    fn summary(&self) -> String {
        format!("keep {}", self.keep.name())
    }
}
