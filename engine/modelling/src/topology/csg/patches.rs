//! The triangles that go into the library, and the way back from a point to their corners.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::{CornerId, FaceId, Mesh};

/// The most triangles in a patch, all of which are tried for each point on it.
const PATCH_SIZE: usize = 256;

/// A share below this is rounding, and the point is on a side.
const LEAST_SHARE: f64 = 1e-6;

/// Some corners of one face, with shares that add up to 1. The first has the greatest.
pub(super) type Blend = [(CornerId, f32); 3];

/// The triangles of a mesh. Those of one face, or of a part of a very large one, are a patch, which
/// has the number of its first triangle.
pub(super) struct Patches<'a> {
    pub mesh: &'a Mesh,
    pub triangles: Vec<[CornerId; 3]>,
}

impl<'a> Patches<'a> {
    pub fn new(mesh: &'a Mesh, context: &Context) -> Result<Self, Failure> {
        Ok(Self { mesh, triangles: mesh.triangulation(context)? })
    }

    /// Each triangle of a face, with its patch.
    pub fn of_face(&self, face: FaceId) -> impl Iterator<Item = (usize, &[CornerId; 3])> {
        let all = self.mesh.topology().triangle_range(face);
        let patch = move |at: usize| all.start + at / PATCH_SIZE * PATCH_SIZE;
        (0..).map(patch).zip(&self.triangles[self.mesh.topology().triangle_range(face)])
    }

    pub fn face(&self, patch: usize) -> FaceId {
        self.mesh.topology().face(self.triangles[patch][0])
    }

    pub fn position(&self, corner: CornerId) -> Vec3 {
        self.mesh.positions()[self.mesh.topology().vertex(corner)]
    }

    /// The corner of a patch that is exactly at a point.
    pub fn corner_at(&self, patch: usize, point: Vec3) -> Option<CornerId> {
        let find =
            |corners: &[CornerId]| corners.iter().copied().find(|&it| self.position(it) == point);
        // Most are in the first triangle, which is there without asking how large the patch is.
        find(&self.triangles[patch]).or_else(|| find(self.members(patch)[1..].as_flattened()))
    }

    /// The corners around the place on a patch that is nearest to a point.
    pub fn blend_at(&self, patch: usize, point: DVec3) -> Blend {
        let tried = self.members(patch).iter().map(|corners| {
            let [a, b, c] = corners.map(|it| self.position(it).as_dvec3() - point);
            let normal = (b - a).cross(c - a);
            let areas = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|it| it.dot(normal)));
            let is_real = areas.cmpgt(DVec3::splat(LEAST_SHARE * normal.length_squared()));
            let areas = DVec3::select(is_real, areas, DVec3::ZERO);
            let shares = if is_real.any() { areas / areas.element_sum() } else { DVec3::X };
            let miss = (a * shares.x + b * shares.y + c * shares.z).length_squared();
            (miss, [0, 1, 2].map(|at| (corners[at], shares[at] as f32)))
        });
        let mut blend = tried.min_by(|a, b| a.0.total_cmp(&b.0)).expect("no patch is empty").1;
        blend.sort_by(|a, b| b.1.total_cmp(&a.1));
        blend
    }

    fn members(&self, patch: usize) -> &[[CornerId; 3]] {
        &self.triangles[patch
            ..self.mesh.topology().triangle_range(self.face(patch)).end.min(patch + PATCH_SIZE)]
    }
}
