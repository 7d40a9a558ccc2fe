//! How a texture lies on a face, so that it can stay there while corners move.

use werkbank_mesh::glam::{DVec3, Mat3, Vec2, Vec3};
use werkbank_mesh::{CornerId, FaceId};

use super::blocks::for_blocks;
use super::offsets::Survey;

/// One set of UVs of a mesh.
pub(super) struct Charts<'a> {
    survey: &'a Survey<'a>,
    uvs: &'a [Vec2],
    /// The slopes of the faces with many corners, sorted. Those of the others are quickly found.
    large: Vec<(FaceId, Slopes)>,
}

/// The gradients of `u` and `v`.
pub(super) type Slopes = [Vec3; 2];

/// How UVs change over an offset.
pub(super) fn shift(slopes: Slopes, offset: Vec3) -> Vec2 {
    Vec2::from(slopes.map(|slope| slope.dot(offset)))
}

impl<'a> Charts<'a> {
    pub fn new(survey: &'a Survey, uvs: &'a [Vec2]) -> Self {
        let topology = survey.mesh.topology();
        let mut charts = Self { survey, uvs, large: Vec::new() };
        let large = topology.faces().filter(|&face| topology.corner_range(face).len() > 8);
        charts.large = large.map(|face| (face, charts.of_face(face))).collect();
        charts
    }

    fn of_face(&self, face: FaceId) -> Slopes {
        match self.large.binary_search_by_key(&face, |it| it.0) {
            Ok(at) => self.large[at].1,
            Err(_) => self.slopes_within(self.survey.mesh.topology().corners(face)),
        }
    }

    /// The slopes beside a corner, in the plane of its face.
    pub fn at(&self, corner: CornerId) -> Slopes {
        let (survey, topology) = (self.survey, self.survey.mesh.topology());
        let before = topology.previous(corner);
        // Going by the corner's own sides makes neighbours agree along the edge that they share.
        match survey.along(before).cross(survey.along(corner)).length() > 0.2 {
            true => self.slopes_within([before, corner, topology.next(corner)].into_iter()),
            false => self.of_face(topology.face(corner)),
        }
    }

    /// The UV at an offset from a corner.
    pub fn beside(&self, corner: CornerId, offset: Vec3) -> Vec2 {
        match offset == Vec3::ZERO {
            true => self.uvs[corner],
            false => self.uvs[corner] + shift(self.at(corner), offset),
        }
    }

    /// The mean slopes of some faces, and how many UV units there are to a metre. That is 1 where
    /// the UVs have no area.
    pub fn mean(&self, faces: &[FaceId]) -> (Slopes, f32) {
        let sums = for_blocks(faces.len(), |block| {
            let parts = faces[block].iter().map(|&face| {
                let [u, v] = self.of_face(face);
                let areas = Vec3::new(u.cross(v).length(), 1.0, 0.0);
                Mat3::from_cols(u, v, areas) * self.survey.mesh.face_area(face).length()
            });
            parts.sum::<Mat3>()
        });
        let Mat3 { x_axis: u, y_axis: v, z_axis: areas } = sums.into_iter().sum();
        let slopes =
            [u, v].map(|it| Some(it / areas.y).filter(|it| it.is_finite()).unwrap_or_default());
        (slopes, Some((areas.x / areas.y).sqrt()).filter(|it| it.is_normal()).unwrap_or(1.0))
    }

    /// The mean gradients within a polygon, from the values along its outline.
    fn slopes_within(&self, outline: impl Iterator<Item = CornerId> + Clone) -> Slopes {
        let Some(first) = outline.clone().next() else { return [Vec3::ZERO; 2] };
        let spoke = |it| (self.survey.position(it) - self.survey.position(first)).as_dvec3();
        let (mut area, mut sums) = (DVec3::ZERO, [DVec3::ZERO; 2]);
        for (from, to) in outline.clone().zip(outline.skip(1).chain([first])) {
            let uv =
                (self.uvs[from] - self.uvs[first] + (self.uvs[to] - self.uvs[first])).as_dvec2();
            let (side, [u, v]) = (spoke(to) - spoke(from), sums);
            sums = [u + side * uv.x, v + side * uv.y];
            area += spoke(from).cross(spoke(to));
        }
        let slopes = sums.map(|sum| (sum.cross(area) / area.length_squared()).as_vec3());
        slopes.map(|slope| if slope.abs().element_sum() < 1e12 { slope } else { Vec3::ZERO })
    }
}
