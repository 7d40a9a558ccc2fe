//! A mesh with its seams.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::DVec3;
use werkbank_mesh::{CornerId, EdgeId, EdgeKind, FaceId, Handle, Mesh, Unions};

use super::Unwrap;

/// What all charts read of a mesh.
pub(super) struct Surface<'a> {
    pub mesh: &'a Mesh,
    /// The direction that each face looks in, as long as its area.
    pub areas: Vec<DVec3>,
    pub centers: Vec<DVec3>,
    /// The corner across each corner's edge, unless that is a seam.
    pub across: Vec<Option<CornerId>>,
    triangles: Vec<[CornerId; 3]>,
}

impl<'a> Surface<'a> {
    /// The surface, and the pieces into which its seams cut it.
    pub fn cut(
        mesh: &'a Mesh,
        settings: &Unwrap,
        context: &Context,
    ) -> Result<(Self, Vec<Vec<FaceId>>), Failure> {
        let (structure, topology) = (&mesh.structure, mesh.topology());
        let areas = Vec::from_iter(topology.faces().map(|it| mesh.face_area(it).as_dvec3()));
        let is_seam = |edge: EdgeId| {
            let is_marked = structure.edge_marks[edge].matches(settings.seams);
            settings.cut_hard_edges && structure.hard_edges[edge]
                || !settings.seams.is_blank() && is_marked
        };
        let joints = topology.edges().filter(|&edge| !is_seam(edge));
        let joints = joints.filter_map(|edge| match topology.edge_kind(edge) {
            EdgeKind::Inner(corners) => Some((corners, corners.map(|it| topology.face(it)))),
            _ => None,
        });
        let least_cosine = libm::cos(f64::from(settings.angle).to_radians()) - 1e-6;
        let mut pieces = Unions::new(topology.face_count());
        for (_, [a, b]) in joints.clone() {
            if areas[a].dot(areas[b]) >= least_cosine * areas[a].length() * areas[b].length() {
                pieces.join(a.index(), b.index());
            }
        }
        context.check()?;
        let (piece_of, count) = pieces.numbered();
        // A sharp bend within a chart would only be a slit.
        let mut across = vec![None; topology.corner_count()];
        for ([a, b], _) in joints.filter(|&(_, [a, b])| a != b) {
            (across[a], across[b]) = (Some(b), Some(a));
        }
        let mut pieces = vec![Vec::new(); count];
        topology.faces().for_each(|face| pieces[piece_of[face] as usize].push(face));
        let centers = topology.faces().map(|face| mesh.face_center(face).as_dvec3()).collect();
        Ok((Self { mesh, areas, centers, across, triangles: mesh.triangulation(context)? }, pieces))
    }

    /// The triangles that a face is drawn as.
    pub fn triangles(&self, face: FaceId) -> &[[CornerId; 3]] {
        &self.triangles[self.mesh.topology().triangle_range(face)]
    }

    /// The normal of faces that all look the same way.
    pub fn plane(&self, faces: &[FaceId]) -> Option<DVec3> {
        let facing: DVec3 = faces.iter().map(|&face| self.areas[face]).sum();
        let area: f64 = faces.iter().map(|&face| self.areas[face].length()).sum();
        (facing.length() >= 0.9999 * area).then(|| facing.normalize_or(DVec3::Z))
    }

    pub fn position(&self, corner: CornerId) -> DVec3 {
        self.mesh.positions()[self.mesh.topology().vertex(corner)].as_dvec3()
    }
}
