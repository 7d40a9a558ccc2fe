//! How large the maps of each material must be for one picture.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::{Mesh, SurfaceId, memo};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Body, Coat, Eye, Finaliser, Placed, Projection, Stage};
use werkbank_texture::Material;

use super::Drawing;
use crate::Detail;

/// Of more copies than this, one is taken to be close to the eye.
const MOST_MEASURED: usize = 20_000;

/// The mean length in a mesh's space of one unit of the UVs of a cluster.
fn stretch_of((mesh, surface): (&Mesh, SurfaceId), context: &Context) -> Result<f32, Failure> {
    let (topology, Some(uvs)) = (mesh.topology(), &mesh.uvs[0]) else { return Ok(0.0) };
    let stretches = memo(("stretch", &mesh.structure, mesh.positions(), uvs), context, || {
        let mut sums = Vec::<[f64; 2]>::new();
        for face in topology.faces() {
            let at = mesh.structure.face_surfaces[face].0 as usize;
            sums.resize(sums.len().max(at + 1), [0.0; 2]);
            let corners = topology.corners(face);
            let ends = corners.map(|it| (mesh.positions()[topology.vertex(it)], uvs[it]));
            _ = ends.reduce(|from, to| {
                sums[at][0] += f64::from(from.0.distance(to.0));
                sums[at][1] += f64::from(from.1.distance(to.1));
                to
            });
        }
        let stretch = |[way, uv]: [f64; 2]| if uv > 0.0 { (way / uv) as f32 } else { 0.0 };
        Ok(Vec::from_iter(sums.into_iter().map(stretch)))
    })?;
    Ok(stretches.get(surface.0 as usize).copied().unwrap_or_default())
}

/// The most pixels that one unit of a coat's own space takes in a viewport.
fn magnification((placed, coat): (&Placed, &Coat), eye: &Eye, [width, height]: [u32; 2]) -> f32 {
    let aspect = width as f32 / height as f32;
    let (frustum, pixels) = (eye.frustum(aspect), eye.projection(aspect).y_axis.y * height as f32);
    if placed.copies.as_ref().is_some_and(|it| it.count() > MOST_MEASURED) {
        return if frustum.meets(placed.bounds) { f32::INFINITY } else { 0.0 };
    }
    let of_copy = placed.instances().map(|it| it.matrix()).filter_map(|matrix| {
        let bounds = coat.bounds.transformed(&matrix);
        let distance = match eye.camera.projection {
            Projection::Perspective { .. } => bounds.distance_to(eye.position()),
            Projection::Orthographic { .. } => 1.0,
        };
        let scale = Vec3::from(Vec3::AXES.map(|it| matrix.transform_vector3(it).length()));
        frustum.meets(bounds).then(|| scale.max_element() * pixels / 2.0 / distance)
    });
    of_copy.fold(0.0, f32::max)
}

impl Drawing<'_> {
    /// Finds the materials that are seen from so near that maps of the picture's size would blur.
    pub(super) fn note_close_ups(&mut self, stage: &Stage, eyes: &[Eye]) -> Result<(), Failure> {
        for placed in &stage.placed {
            for coat in &placed.model.coats {
                for material in [&coat.maps, &coat.heights].into_iter().flatten() {
                    let is_open = self.detail == Detail::Full
                        && self.size_of(material) != Detail::Full.size_of(material);
                    if is_open {
                        let side = self.pixels_of_tile((placed, coat), eyes)?;
                        let most = self.close_ups.entry(material.look()).or_default();
                        *most = side.max(*most);
                    }
                }
            }
        }
        Ok(())
    }

    /// The most pixels that one repeat of a coat's maps is long in the picture.
    fn pixels_of_tile(&self, it: (&Placed, &Coat), eyes: &[Eye]) -> Result<u32, Failure> {
        let coat = it.1;
        let Body::Cluster(mesh, surface) = &coat.body else { return Ok(0) };
        // These read the maps in ways of their own.
        if matches!(coat.pass.finaliser, Finaliser::Landscape { .. })
            || coat.pass.any_program().is_some()
        {
            return Ok(u32::MAX);
        }
        let tile = stretch_of((mesh, *surface), self.context)? / coat.tiling.abs();
        let of_eye = |eye: &Eye| {
            let [_, _, width, height] = eye.pixels(self.picture)?;
            Some((tile * magnification(it, eye, [width, height])) as u32)
        };
        Ok(eyes.iter().filter_map(of_eye).max().unwrap_or_default())
    }

    /// The size at which a material's maps are computed for this frame.
    pub fn size_of(&self, material: &Material) -> [u32; 2] {
        let close_up = self.close_ups.get(&material.look()).copied().unwrap_or_default();
        self.detail.size_in(material, self.picture.map(|side| side.max(close_up)))
    }
}
