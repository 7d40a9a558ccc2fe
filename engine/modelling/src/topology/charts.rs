//! How a texture lies on a face, so that it can stay there while corners move.

use werkbank_mesh::glam::{DVec3, Vec2, Vec3};
use werkbank_mesh::{CornerId, FaceId};

use super::offsets::Survey;

/// One set of UVs of a mesh.
pub(super) struct Charts<'a> {
    survey: &'a Survey<'a>,
    uvs: &'a [Vec2],
    /// The gradients of `u` and `v` over each face.
    slopes: Vec<[Vec3; 2]>,
}

impl<'a> Charts<'a> {
    pub fn new(survey: &'a Survey, uvs: &'a [Vec2]) -> Self {
        let topology = survey.mesh.topology();
        let mut charts = Self { survey, uvs, slopes: Vec::new() };
        let slopes = topology.faces().map(|face| charts.slopes_within(topology.corners(face)));
        charts.slopes = slopes.collect();
        charts
    }

    /// The UV at an offset from a corner, in the plane of its face.
    pub fn beside(&self, corner: CornerId, offset: Vec3) -> Vec2 {
        if offset == Vec3::ZERO {
            return self.uvs[corner];
        }
        let (survey, topology) = (self.survey, self.survey.mesh.topology());
        let before = topology.previous(corner);
        // Going by the corner's own sides makes neighbours agree along the edge that they share.
        let is_bent = survey.along(before).cross(survey.along(corner)).length() > 0.2;
        let slopes = match is_bent {
            true => self.slopes_within([before, corner, topology.next(corner)].into_iter()),
            false => self.slopes[topology.face(corner)],
        };
        self.uvs[corner] + Vec2::from(slopes.map(|slope| slope.dot(offset)))
    }

    /// How many UV units there are to a metre, or 1 where the UVs have no area.
    pub fn density(&self, faces: &[FaceId]) -> f32 {
        let areas = faces.iter().map(|&face| {
            let [u, v] = self.slopes[face];
            Vec2::new(u.cross(v).length(), 1.0) * self.survey.mesh.face_area(face).length()
        });
        let areas: Vec2 = areas.sum();
        Some((areas.x / areas.y).sqrt()).filter(|it| it.is_normal()).unwrap_or(1.0)
    }

    /// The mean gradients within a polygon, from the values along its outline.
    fn slopes_within(&self, outline: impl Iterator<Item = CornerId> + Clone) -> [Vec3; 2] {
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
