//! Copies of one mesh on another.

mod spacing;
mod spots;

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::{Affine3A, Quat, Vec3};
use werkbank_texture::Bitmap;

use self::spacing::Spacing;
use self::spots::Spot;
use super::copies::{check_copies, copies};
use crate::random::{Random, signed};
use crate::sampling::Lookup;

const STREAM: u32 = 0x5ca7;

choice! {
    /// Where copies are put.
    ScatterPlace {
        /// At random on the faces, by their area.
        Surface = "surface",
        /// One on each vertex, as on a cloud of points.
        Vertices = "vertices",
        /// One in the middle of each face.
        Faces = "faces",
        /// Evenly along the edges, as on a curve, with the item's X pointing along it.
        Edges = "edges",
    }
}

operator! {
    /// Puts copies of `item` on a mesh: over its surface, on its vertices or faces, or along its
    /// edges. Each stands with its origin there and its Y axis up. The darker `density` is, the
    /// fewer of them stay.
    Scatter = "mesh.scatter", (source: Mesh, item: Mesh, density: Option<Bitmap>) -> Mesh {
        /// Where they are put.
        place: ScatterPlace = ScatterPlace::Surface;
        /// How many there are on the surface or along the edges.
        count: i32 = 60, limit 0..=1_000_000, slider 0..=500;
        /// The least distance between two. One that would be nearer to an earlier one is left out.
        spacing: f32 = 0.0, limit 0.0..=1e6, slider 0.0..=0.5, unit Metres;
        /// How far each is moved out along the normal. Less than 0 sinks them in.
        lift: f32 = 0.0, limit -1e6..=1e6, slider -0.2..=0.2, unit Metres;
        /// The least and the greatest factor on the item's size.
        scale: [f32; 2] = [0.08, 0.16], limit 0.0..=10000.0, slider 0.0..=1.0;
        /// 0 stands them upright, and 1 along the normal.
        align: f32 = 1.0, limit 0.0..=1.0;
        /// The most that each is turned about its own Y axis, either way.
        turn: f32 = 180.0, limit 0.0..=180.0, unit Degrees;
        /// Another number gives other places, sizes and turns.
        seed: i32 = 0, slider 0..=100;
        /// Whether the source is part of the result.
        keep_source: bool = true;
        /// The faces, vertices or edges that get copies.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Scatter {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Mesh, Failure> {
        let (source, item, density) = inputs;
        let matrices = self.matrices(&source, density, context)?;
        check_copies(&item, matrices.len())?;
        let copies = copies(&item, &matrices, context)?;
        if self.keep_source { Mesh::join(&[source, copies], context) } else { Ok(copies) }
    }

    fn summary(&self) -> String {
        match self.place {
            ScatterPlace::Surface | ScatterPlace::Edges => {
                format!("{} on {}", self.count, self.place.name())
            }
            ScatterPlace::Vertices | ScatterPlace::Faces => format!("on {}", self.place.name()),
        }
    }
}

impl Scatter {
    /// That of each copy.
    pub fn matrices(
        &self,
        source: &Mesh,
        density: Option<Bitmap>,
        context: &Context,
    ) -> Result<Vec<Affine3A>, Failure> {
        let (random, count) = (Random::new(self.seed, STREAM), self.count as usize);
        let spots = match self.place {
            ScatterPlace::Surface => {
                spots::on_surface(source, self.on, count, random.at(0), context)?
            }
            ScatterPlace::Vertices => spots::on_vertices(source, self.on, context)?,
            ScatterPlace::Faces => spots::on_faces(source, self.on),
            ScatterPlace::Edges => spots::along_edges(source, self.on, count, context)?,
        };
        if density.is_some() && source.uvs[0].is_none() {
            return Err(Failure::new("`density` lies on the UVs of the mesh, which has none"));
        }
        let density = density.map(|it| Lookup::new(&it, spots.len(), context)).transpose()?;
        // A spot has the same numbers whichever others stay, so painting the density moves nothing.
        let mut stays = Vec::from_iter(spots.iter().zip((0..).map(|at| random.at(1).at(at))));
        if let Some(density) = density {
            stays.retain(|(spot, random)| random.at(0).unit() < density.grey(spot.uv));
        }
        if self.spacing > 0.0 {
            let mut taken = Spacing::new(self.spacing);
            stays.retain(|(spot, _)| taken.admits(spot.position));
        }
        Ok(stays.iter().map(|&(spot, random)| self.matrix(spot, random)).collect())
    }

    fn matrix(&self, spot: &Spot, random: Random) -> Affine3A {
        let normal = spot.normal.reject_from_normalized(spot.along).try_normalize();
        let normal =
            normal.unwrap_or_else(|| spot.along.normalize_or(Vec3::X).any_orthonormal_vector());
        let tilt = Quat::IDENTITY.slerp(Quat::from_rotation_arc(Vec3::Y, normal), self.align);
        let along = tilt.inverse() * spot.along;
        let heading = if along.x.abs() + along.z.abs() > 1e-4 {
            libm::atan2f(-along.z, along.x)
        } else {
            0.0
        };
        let turn = Quat::from_rotation_y(heading + signed(random.at(1)) * self.turn.to_radians());
        let scale = self.scale[0] + (self.scale[1] - self.scale[0]) * random.at(2).unit();
        let rotation = (tilt * turn).normalize();
        let position = spot.position + normal * self.lift;
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position)
    }
}
