//! The faces of a mesh, as a place to start from.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, SharedMemory};
use werkbank_mesh::{Column, CornerId, Mesh, Weighed, memo};
use werkbank_scene::glam::Vec3;
use werkbank_texture::Random;

pub(crate) struct Surface {
    pub key: Key,
    /// The corners of each triangle.
    triangles: Column<[Vec3; 3]>,
    /// The area up to and with each, doubled.
    areas: Column<f64>,
}

impl Surface {
    pub fn of(mesh: &Mesh, context: &Context) -> Result<Arc<Self>, Failure> {
        let key = Key::of((mesh.topology(), mesh.positions()));
        memo(key, context, || {
            let position = |corner: CornerId| mesh.positions()[mesh.topology().vertex(corner)];
            let triangles = mesh.triangulation(context)?;
            let triangles = Column::from_iter(triangles.iter().map(|it| it.map(position)));
            let areas = Column::from_iter(triangles.iter().scan(0.0, |sum, &[a, b, c]| {
                *sum += (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
                Some(*sum)
            }));
            if !areas.last().is_some_and(|&whole| whole > 0.0) {
                return Err(Failure::new("the mesh has no faces for particles to start from"));
            }
            Ok(Self { key, triangles, areas })
        })
    }

    /// A point, evenly spread by area, and the normal there.
    pub fn spot(&self, random: Random) -> (Vec3, Vec3) {
        let (last, share) = (self.areas.len() - 1, f64::from(random.0) / f64::from(u32::MAX));
        let at = self.areas.partition_point(|&sum| sum <= share * self.areas[last]);
        let [a, b, c] = self.triangles[at.min(last)];
        let [u, v] = [0, 1].map(|it| random.at(it).unit());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        (a + (b - a) * u + (c - a) * v, (b - a).cross(c - a).normalize_or(Vec3::Y))
    }
}

impl Weighed for Surface {
    fn bytes(&self) -> usize {
        SharedMemory::total(&self.shared())
    }

    fn shared(&self) -> Vec<SharedMemory> {
        [self.triangles.shared(), self.areas.shared()].concat()
    }
}
