//! How large a mesh may be.

use glam::Vec3;
use werkbank_graph::{Failure, lacking_memory};

/// The most faces in a mesh.
pub const FACE_LIMIT: u64 = 50_000_000;

/// The most corners, or vertices, in a mesh.
const CORNER_LIMIT: u64 = 8 * FACE_LIMIT;

/// What a corner takes at the peak of an operator, with its share of all else.
const CORNER_BYTES: u64 = 72;

/// How far from the origin a vertex may be along each axis, in metres. Areas and volumes stay finite.
pub const REACH: f32 = 1e9;

/// Refuses a mesh that would be too large, before any of it is made. For loose points and wires,
/// `corners` counts the vertices.
pub fn check_size(faces: u64, corners: u64) -> Result<(), Failure> {
    let over = |count, what, limit: u64| {
        let limit = limit / 1_000_000;
        Err(Failure::new(format!(
            "this would make {count} {what}, and a mesh may have {limit} million"
        )))
    };
    if faces > FACE_LIMIT {
        return over(faces, "faces", FACE_LIMIT);
    }
    if corners > CORNER_LIMIT {
        return over(corners, "corners", CORNER_LIMIT);
    }
    let needed = corners * CORNER_BYTES;
    let Some(available) = lacking_memory(needed) else { return Ok(()) };
    Err(Failure::new(format!(
        "a mesh of {faces} faces needs {} MiB of memory, and {} MiB are available",
        needed >> 20,
        available >> 20
    )))
}

pub(crate) fn check_positions(positions: &[Vec3]) -> Result<(), Failure> {
    let numbers: &[f32] = bytemuck::cast_slice(positions);
    // Without a way out in the middle, this runs on whole vectors.
    if numbers.iter().fold(true, |all, number| all & (number.abs() <= REACH)) {
        return Ok(());
    }
    let is_near = |it: &Vec3| it.abs().cmple(Vec3::splat(REACH)).all();
    let vertex = positions.iter().take_while(|it| is_near(it)).count();
    let position = positions[vertex];
    Err(Failure::new(if position.is_nan() {
        format!("the position of vertex {vertex} is not a number")
    } else {
        format!("vertex {vertex} would be at {position}, and a mesh ends at {REACH:e} m")
    }))
}
