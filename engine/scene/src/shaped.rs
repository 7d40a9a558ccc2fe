//! A mesh as the effects of a pass leave it. It is remembered, so moving the mesh or changing its
//! materials does none of their work again.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Object, SharedMemory};
use werkbank_mesh::{Mesh, SurfaceId, Weighed, memo};

use crate::{Bounds, MeshEffect};

/// What an effect has made.
struct Changed(Mesh);

impl Weighed for Changed {
    fn bytes(&self) -> usize {
        Object::bytes(&self.0)
    }

    fn shared(&self) -> Vec<SharedMemory> {
        Object::shared(&self.0)
    }
}

/// A mesh that is ready to be drawn.
pub(crate) struct Shaped {
    pub mesh: Arc<Mesh>,
    /// Names all of it that is drawn, but for its materials.
    pub key: Key,
    bounds: Arc<Vec<Bounds>>,
}

impl Shaped {
    pub fn of(given: &Mesh, effects: &[MeshEffect], context: &Context) -> Result<Self, Failure> {
        let (mut mesh, mut history) = (given.clone(), None);
        for effect in effects {
            let key = history.unwrap_or_else(|| key_for_effects(given)).with(effect.key);
            let change = || (effect.apply)(mesh, context).map(Changed);
            (mesh, history) = (memo(key, context, change)?.0.clone(), Some(key));
            mesh.surfaces = given.surfaces.clone();
        }
        let key = key_for_drawing(&mesh);
        let bounds = memo((key, mesh.surfaces.len()), context, || Ok(bounds_of_clusters(&mesh)))?;
        Ok(Self { mesh: Arc::new(mesh), key, bounds })
    }

    /// Around one cluster.
    pub fn bounds(&self, surface: SurfaceId) -> Bounds {
        self.bounds[surface]
    }
}

/// For each surface. Wires and loose points belong to the first that has faces.
fn bounds_of_clusters(mesh: &Mesh) -> Vec<Bounds> {
    let (topology, surfaces) = (mesh.topology(), &mesh.structure.face_surfaces);
    let mut all = vec![Bounds::EMPTY; mesh.surfaces.len()];
    for face in topology.faces() {
        let corners = topology.face_vertices(face).iter().map(|&it| mesh.positions()[it]);
        all[surfaces[face]] = all[surfaces[face]].union(Bounds::around(corners));
    }
    let loose = topology.wires().flat_map(|it| topology.ends(it)).chain(topology.loose_points());
    let first = surfaces.iter().copied().min().unwrap_or_default();
    all[first] = all[first].union(Bounds::around(loose.map(|it| mesh.positions()[it])));
    all
}

fn key_for_drawing(mesh: &Mesh) -> Key {
    let structure = &mesh.structure;
    let faces = (&structure.face_surfaces, &structure.face_parts, &structure.hard_edges);
    let corners = (mesh.given_normals(), &mesh.uvs, &mesh.colors);
    Key::of((mesh.topology(), faces, mesh.positions(), corners))
}

/// Names all that an effect may read.
fn key_for_effects(mesh: &Mesh) -> Key {
    let it = &mesh.structure;
    let marks = (&it.vertex_marks, &it.edge_marks, &it.face_marks, &it.creases);
    let skin = mesh.skin.as_ref().map(|it| (&it.skeleton, &it.weights));
    let parts = mesh.parts.iter().map(|it| (&it.name, it.pivot.to_array().map(f32::to_bits)));
    key_for_drawing(mesh).with((marks, skin, Vec::from_iter(parts)))
}
