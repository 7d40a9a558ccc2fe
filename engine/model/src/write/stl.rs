//! Binary STL.

use std::io::Write;

use werkbank_graph::{Context, Failure};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec3;

/// Readers take a file for text if it begins with "solid".
const HEADER: &str = "Werkbank, in metres with Y up";

const TRIANGLES_AT_ONCE: usize = 4096;

pub(super) fn check(mesh: &Mesh) -> Result<(), Failure> {
    if mesh.topology().face_count() == 0 && !mesh.positions().is_empty() {
        return Err(Failure::new("STL holds only faces, and this mesh has only wires or points"));
    }
    Ok(())
}

pub(super) fn write(mesh: &Mesh, context: &Context, out: &mut dyn Write) -> Result<(), Failure> {
    let (triangles, mut bytes) = (mesh.triangulation(context)?, Vec::new());
    write!(out, "{HEADER:80}")?;
    out.write_all(&(triangles.len() as u32).to_le_bytes())?;
    for (done, some) in triangles.chunks(TRIANGLES_AT_ONCE).enumerate() {
        bytes.clear();
        for corners in some {
            let [a, b, c] = corners.map(|it| mesh.positions()[mesh.topology().vertex(it)]);
            let normal = (b - a).as_dvec3().cross((c - a).into()).try_normalize();
            let normal = normal.map_or(Vec3::Y, |it| it.as_vec3());
            bytes.extend_from_slice(bytemuck::bytes_of(&[normal, a, b, c]));
            bytes.extend([0; 2]);
        }
        out.write_all(&bytes)?;
        context.report((done * TRIANGLES_AT_ONCE) as f32 / triangles.len() as f32);
        context.check()?;
    }
    Ok(())
}
