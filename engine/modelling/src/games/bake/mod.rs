//! Bitmaps that show something about a mesh's surface, laid out by its UVs.

mod atlas;
mod footprint;
mod occlusion;
mod spread;
mod surface;

use std::hash::Hash;

use werkbank_graph::{Context, Failure, Key, Object};
use werkbank_mesh::Mesh;
use werkbank_texture::{Bitmap, Meaning};

use self::atlas::Atlas;
pub(crate) use self::footprint::Footprint;
pub use self::occlusion::{BakeCurvature, BakeOcclusion};
pub use self::surface::{BakeNormals, BakePosition};
use crate::sampling::uv_set;

/// All of a mesh's shape and shading.
fn shape_key(mesh: &Mesh) -> Key {
    Key::of((mesh.topology(), &mesh.structure.hard_edges, mesh.positions(), mesh.given_normals()))
}

/// A bitmap that `bake` computes when it is wanted, once the UVs are known to be fit for that.
/// `settings` must name all that `bake` reads besides the mesh, and `other_bytes` is what it holds.
fn lazily<const PLANES: usize>(
    (mesh, set, other_bytes): (Mesh, i32, usize),
    (settings, meaning): (impl Hash, Meaning),
    context: &Context,
    bake: impl Fn(&Atlas, &Context) -> Result<[Vec<f32>; PLANES], Failure> + Send + Sync + 'static,
) -> Result<Bitmap, Failure> {
    let uvs = uv_set(&mesh, set, "uv_set").map_err(|it| Failure::new(it.to_string()))?.clone();
    let footprint = Footprint::of(&mesh, (set, &uvs), context)?;
    let bytes = mesh.bytes() + other_bytes + Footprint::SIDE.pow(2);
    let key = Key::of((settings, shape_key(&mesh), &uvs));
    Ok(Bitmap::computed(key, meaning, bytes, footprint, move |size, context| {
        bake(&Atlas::new(&mesh, &uvs, size, context)?, context)
    }))
}
