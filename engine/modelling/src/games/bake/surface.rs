//! Bakes of what lies at each place: its position, and the normal of a finer mesh.

use werkbank_graph::{Context, Failure, Object, Operator, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Caster, Mesh, Sides};
use werkbank_texture::{Bitmap, Meaning};

use super::atlas::Sample;
use super::{lazily, shape_key};

operator! {
    /// Bakes where each place of a mesh is: red, green and blue run from 0 to 1 along X, Y and Z
    /// of the box around it. Patterns made from this cross seams. The mesh must be unwrapped.
    BakePosition = "mesh.bake_position" except [Tiling], (source: Mesh) -> Bitmap {
        /// Whether the box is a cube, so that all three colours have one scale.
        cube: bool = false;
        /// Which UVs lay out the picture, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
    }
}

impl Operator for BakePosition {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Bitmap, Failure> {
        let [low, high] = source.bounds();
        let longest = (high - low).max_element().max(1e-30);
        // A flat mesh lies in the middle of its box.
        let size = (high - low).max(Vec3::splat(longest * if self.cube { 1.0 } else { 1e-3 }));
        let settings = (("position", self.cube), Meaning::Data);
        lazily((source, self.uv_set, 0), settings, context, move |atlas, context| {
            let texels = atlas.shaded(context, |sample| {
                let shares = (sample.spot.position(atlas.mesh) - low.midpoint(high)) / size + 0.5;
                shares.clamp(Vec3::ZERO, Vec3::ONE).into()
            });
            texels?.spread([0.5; 3], context)
        })
    }
}

operator! {
    /// Bakes the normal map that makes a coarse mesh look like the fine one, `high`. It lies on
    /// the first UVs of `source`, which must be unwrapped, and green is up, as glTF reads it.
    BakeNormals = "mesh.bake_normals" except [Tiling], (source: Mesh, high: Mesh) -> Bitmap {
        /// How far above and below the coarse mesh the fine one is looked for. Where there is
        /// none, the map is flat.
        reach: f32 = 0.1, limit 0.0001..=10_000.0, slider 0.005..=0.5, unit Metres;
        /// Whether rays fan out round hard edges and leave no gap there. Without, they are square
        /// to flat faces, and details on those are not skewed.
        cage: bool = true;
    }
}

impl Operator for BakeNormals {
    fn evaluate(&self, (source, high): (Mesh, Mesh), context: &Context) -> Result<Bitmap, Failure> {
        let Self { reach, cage } = *self;
        let settings = ("normals", reach.to_bits(), cage, shape_key(&high));
        lazily(
            (source, 1, high.bytes()),
            (settings, Meaning::Normal),
            context,
            move |atlas, context| {
                let (low, scene) = (atlas.mesh, Caster::of(&high, context)?);
                let (normals, tangents) = (low.corner_normals(context)?, low.tangents(context)?);
                let (outward, fine) = (low.vertex_normals(context)?, high.corner_normals(context)?);
                let seen = |Sample { spot, .. }: &Sample| {
                    let normal = spot.blend(|corner| normals[corner]).try_normalize()?;
                    let fanned = || spot.blend(|corner| outward[low.topology().vertex(corner)]);
                    let up = if cage { fanned().normalize_or(normal) } else { normal };
                    let (hit, _) = scene.first(
                        spot.position(low) + up * reach,
                        -up,
                        2.0 * reach,
                        Sides::Front,
                    )?;
                    let wanted = hit.blend(|corner| fine[corner]);
                    let tangent =
                        spot.blend(|corner| tangents[corner].truncate()).try_normalize()?;
                    let sign = tangents[spot.corners[0]].w;
                    let bitangent = normal.cross(tangent) * sign;
                    // Between corners the three are not square to each other, so this inverts them.
                    let rows =
                        [bitangent.cross(normal), normal.cross(tangent), tangent.cross(bitangent)];
                    (Vec3::from(rows.map(|row| row.dot(wanted))) * sign).try_normalize()
                };
                let mut texels =
                    atlas.shaded(context, |it| seen(it).unwrap_or(Vec3::Z).to_array())?;
                for value in texels.values.iter_mut().flatten() {
                    *value = (Vec3::from(*value).normalize_or(Vec3::Z) * 0.5 + 0.5).into();
                }
                texels.spread([0.5, 0.5, 1.0], context)
            },
        )
    }

    fn summary(&self) -> String {
        format!("{} m", self.reach)
    }
}
