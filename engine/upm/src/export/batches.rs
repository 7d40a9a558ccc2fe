//! UPM has no matrices and no copies, so vertices are put in their places one by one.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::{Mesh, SurfaceId};
use werkbank_scene::Instance;
use werkbank_scene::glam::{Vec3, Vec4};
use werkbank_texture::srgb_of;

use crate::file::{List, Shape};

/// Viewers hold indices in 16 bits.
const VERTEX_LIMIT: usize = u16::MAX as usize;

/// The faces of a mesh that have one surface. Its colours are still linear.
pub fn shape_of(
    (mesh, surface): (&Mesh, SurfaceId),
    tiling: f32,
    context: &Context,
) -> Result<Shape, Failure> {
    let (triangles, normals) = (mesh.triangles(None, context)?, mesh.corner_normals(context)?);
    let mut lists = <[Vec<f32>; 4]>::default();
    for &corner in &triangles.corners {
        let uv = mesh.uvs[0].as_ref().map(|it| it[corner] * tiling).filter(|it| it.is_finite());
        lists[0].extend(mesh.positions()[mesh.topology().vertex(corner)].to_array());
        lists[1].extend(uv.unwrap_or_default().to_array());
        lists[2].extend(mesh.colors[0].as_ref().map_or(Vec4::ONE, |it| it[corner]).to_array());
        lists[3].extend(normals[corner].extend(0.0).to_array());
    }
    let own = triangles.clusters.iter().filter(|it| it.surface == surface);
    let indices = own.flat_map(|it| &triangles.indices[it.triangles.clone()]).copied();
    Ok(Shape { lists: lists.map(|it| Some(it.into())), triangles: Some(indices.collect()) })
}

/// Hands all copies of a shape to `write`, in as few batches as viewers can hold. With a `color`,
/// those of the vertices are light, which is multiplied by it and by each copy's tint.
pub fn place(
    shape: &Shape,
    copies: impl Iterator<Item = Instance>,
    color: Option<Vec4>,
    mut write: impl FnMut(Shape) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut batch, triangles) = (Batch::default(), shape.indices());
    // Where each vertex is in the batch, if it was put there in the present round.
    let (mut places, mut round) = (vec![(0_u64, 0); shape.vertex_count()], 0);
    for copy in copies {
        let matrix = copy.matrix();
        let ([x, y, z], hand) =
            ([0, 1, 2].map(|it| matrix.matrix3.col(it)), matrix.matrix3.determinant());
        let turn = [y.cross(z), z.cross(x), x.cross(y)].map(|it| Vec3::from(it) * hand.signum());
        round += 1;
        for &[a, b, c] in triangles.iter() {
            if batch.count() + 3 > VERTEX_LIMIT {
                write(std::mem::take(&mut batch).finish(shape))?;
                round += 1;
            }
            let triangle = if hand < 0.0 { [a, c, b] } else { [a, b, c] }.map(|vertex| {
                if places[vertex as usize].0 != round {
                    places[vertex as usize] = (round, batch.count() as u32);
                    for (list, out) in List::ALL.into_iter().zip(&mut batch.lists) {
                        let Some(own) = shape.numbers(list, vertex) else { continue };
                        match (list, color) {
                            (List::Positions, _) => {
                                out.extend(
                                    matrix.transform_point3(Vec3::from_slice(own)).to_array(),
                                );
                            }
                            (List::Normals, _) => {
                                let normal = turn[0] * own[0] + turn[1] * own[1] + turn[2] * own[2];
                                out.extend(normal.normalize_or_zero().extend(own[3]).to_array());
                            }
                            (List::Colors, Some(color)) => {
                                let light = Vec4::from_slice(own) * color * copy.tint;
                                let light = light.max(Vec4::ZERO).min(Vec4::ONE);
                                out.extend(
                                    light.truncate().map(srgb_of).extend(light.w).to_array(),
                                );
                            }
                            _ => out.extend(own),
                        }
                    }
                }
                places[vertex as usize].1
            });
            batch.triangles.push(triangle);
        }
    }
    if batch.triangles.is_empty() { Ok(()) } else { write(batch.finish(shape)) }
}

#[derive(Default)]
struct Batch {
    lists: [Vec<f32>; 4],
    triangles: Vec<[u32; 3]>,
}

impl Batch {
    fn count(&self) -> usize {
        self.lists[List::Positions as usize].len() / 3
    }

    /// It has the lists that its source has.
    fn finish(mut self, source: &Shape) -> Shape {
        let list = |at: usize| {
            source.lists[at].as_ref().map(|_| std::mem::take(&mut self.lists[at]).into())
        };
        Shape { lists: std::array::from_fn(list), triangles: Some(self.triangles.into()) }
    }
}
