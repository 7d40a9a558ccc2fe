//! The directions in which a normal map lies on a mesh.
//!
//! These are Mikkelsen's tangents, MikkTSpace. His own code searches for neighbours, in time that
//! grows with the square of a vertex's faces. Here the edges tell them.

use glam::{DVec3, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use crate::{Column, CornerId, EdgeKind, FaceId, Handle, Mesh, Unions, memo, triangulate};

const FACES_AT_ONCE: usize = 8192;

impl Mesh {
    /// For each corner, the direction of rising `u` in the first UVs, one long and square to the
    /// normal, and then 1 or -1. That times normal × tangent points up in the texture, as glTF
    /// wants it. Where the UVs tell no direction, it is a neighbour's or any.
    pub fn tangents(&self, context: &Context) -> Result<Column<Vec4>, Failure> {
        let shape = (self.topology(), &self.structure.hard_edges, &self.positions);
        let made = memo(("tangents", shape, &self.given_normals, &self.uvs[0]), context, || {
            let fans = self.fans(context)?;
            let normals = self.fan_normals(&fans, context)?;
            let normal = |corner: CornerId| normals[fans.of_corners[corner] as usize];
            let mut tangents = match &self.uvs[0] {
                Some(uvs) => self.smoothed(&self.corner_pulls(uvs, &normal, context)?, uvs),
                None => vec![Vec4::ZERO; fans.of_corners.len()],
            };
            for (corners, normal) in fans.corners.iter().zip(&normals) {
                let unit = |it: Vec4| Some(flattened(it.truncate().into(), *normal)?.extend(it.w));
                let spare = corners.iter().find_map(|&corner| unit(tangents[corner]));
                let spare = spare.unwrap_or_else(|| normal.any_orthonormal_vector().extend(1.0));
                corners.iter().for_each(|&it| tangents[it] = unit(tangents[it]).unwrap_or(spare));
            }
            Ok(Column::from(tangents))
        })?;
        Ok(Column::clone(&made))
    }

    /// For each corner, the tangents of its triangles times their angles, and the face's sign.
    fn corner_pulls(
        &self,
        uvs: &[Vec2],
        normal: &(impl Fn(CornerId) -> Vec3 + Sync),
        context: &Context,
    ) -> Result<Vec<Vec4>, Failure> {
        let (topology, count) = (self.topology(), self.topology().face_count());
        let (mut pulls, mut shares) = (vec![Vec4::ZERO; topology.corner_count()], Vec::new());
        let mut rest = &mut pulls[..];
        for start in (0..count).step_by(FACES_AT_ONCE) {
            let faces = (start..count.min(start + FACES_AT_ONCE)).map(FaceId::at);
            let corners = faces.clone().map(|face| topology.corner_range(face).len()).sum();
            shares.extend(rest.split_off_mut(..corners).map(|share| (faces, share)));
        }
        shares.into_par_iter().try_for_each(|(faces, share)| {
            let (mut points, mut at) = (Vec::new(), 0);
            for face in faces {
                points.clear();
                points.extend(topology.face_vertices(face).iter().map(|&it| self.positions[it]));
                let corners = topology.corner_range(face);
                let normal = |at| normal(CornerId::at(corners.start + at));
                pull(&points, &uvs[corners.clone()], normal, &mut share[at..][..points.len()]);
                at += points.len();
            }
            context.check()
        })?;
        Ok(pulls)
    }

    /// Sums the pulls of the corners that no hard edge, seam or mirror line parts.
    fn smoothed(&self, pulls: &[Vec4], uvs: &[Vec2]) -> Vec<Vec4> {
        let (topology, mut unions) = (self.topology(), Unions::new(pulls.len()));
        for edge in topology.edges().filter(|&edge| !self.structure.hard_edges[edge]) {
            let EdgeKind::Inner([a, b]) = topology.edge_kind(edge) else { continue };
            let ends = [(a, topology.next(b)), (b, topology.next(a))];
            if pulls[a].w == pulls[b].w && ends.iter().all(|&(a, b)| uvs[a] == uvs[b]) {
                ends.iter().for_each(|(a, b)| unions.join(a.index(), b.index()));
            }
        }
        let (groups, count) = unions.numbered();
        let mut sums = vec![Vec4::ZERO; count];
        for (&group, pull) in groups.iter().zip(pulls) {
            let sum = &mut sums[group as usize];
            *sum = (*sum + *pull).with_w(pull.w);
        }
        groups.iter().map(|&group| sums[group as usize]).collect()
    }
}

/// The unit vector nearest to `direction` that is square to `normal`, unless rounding would choose it.
fn flattened(direction: DVec3, normal: Vec3) -> Option<Vec3> {
    let flat = direction.reject_from(normal.into());
    let is_clear = flat.length_squared() > 1e-14 * direction.length_squared();
    flat.try_normalize().filter(|_| is_clear).map(DVec3::as_vec3)
}

/// Fills `pulls` for one face. Its sign is that of its area in the texture, where `v` runs down.
fn pull(points: &[Vec3], uvs: &[Vec2], normal: impl Fn(usize) -> Vec3, pulls: &mut [Vec4]) {
    let side = |from: usize, to: usize| points[to].as_dvec3() - points[from].as_dvec3();
    let mut face_area = 0.0;
    triangulate(points, |[a, b, c]| {
        let [to_b, to_c] = [b, c].map(|it| uvs[it].as_dvec2() - uvs[a].as_dvec2());
        let area = to_b.perp_dot(to_c);
        if !area.is_normal() {
            return;
        }
        face_area += area;
        let along_u = (side(a, b) * to_c.y - side(a, c) * to_b.y) * area.signum();
        for [at, next, previous] in [[a, b, c], [b, c, a], [c, a, b]] {
            let flat = [along_u, side(at, next), side(at, previous)];
            if let [Some(tangent), Some(out), Some(back)] = flat.map(|it| flattened(it, normal(at)))
            {
                pulls[at] += (tangent * libm::acosf(out.dot(back).clamp(-1.0, 1.0))).extend(0.0);
            }
        }
    });
    pulls.iter_mut().for_each(|pull| pull.w = if face_area > 0.0 { -1.0 } else { 1.0 });
}

#[cfg(test)]
mod tests {
    use werkbank_graph::{Cache, Job};

    use super::*;
    use crate::{Polygons, Subdivision};

    /// Triangles for Mikkelsen's own code: a position, a normal, a UV and then a tangent a corner.
    struct Original(Vec<[(Vec3, Vec3, Vec2, Vec4); 3]>);

    impl bevy_mikktspace::Geometry for Original {
        fn num_faces(&self) -> usize {
            self.0.len()
        }

        fn num_vertices_of_face(&self, _: usize) -> usize {
            3
        }

        fn position(&self, face: usize, at: usize) -> [f32; 3] {
            self.0[face][at].0.into()
        }

        fn normal(&self, face: usize, at: usize) -> [f32; 3] {
            self.0[face][at].1.into()
        }

        fn tex_coord(&self, face: usize, at: usize) -> [f32; 2] {
            let uv = self.0[face][at].2;
            [uv.x, -uv.y]
        }

        fn set_tangent(
            &mut self,
            it: Option<bevy_mikktspace::TangentSpace>,
            face: usize,
            at: usize,
        ) {
            self.0[face][at].3 = it.unwrap().tangent_encoded().into();
        }
    }

    fn with_uvs(mut mesh: Mesh, uv: impl Fn(Vec3, FaceId) -> Vec2) -> Mesh {
        let corners = CornerId::first(mesh.topology().corner_count());
        let at = |it| uv(mesh.positions[mesh.topology().vertex(it)], mesh.topology().face(it));
        mesh.uvs[0] = Some(corners.map(at).collect());
        mesh
    }

    fn pentagon() -> Mesh {
        let points = [[-1., -1., 0.], [1., -1., 0.], [1.5, 1., 0.], [0., 2., 0.], [-1.5, 1., 0.]];
        Mesh::new(Polygons::of([[0, 1, 2, 3, 4]]), points.map(Vec3::from).into()).unwrap()
    }

    #[test]
    fn they_are_those_of_the_original_with_seams_and_mirrored_faces() {
        let (cache, job) = (Cache::default(), Job::default());
        let context = Context::new(&cache, &job);
        let finer = Subdivision { levels: 3, ..Subdivision::default() };
        for seed in 0..20 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mesh =
                if seed < 3 { pentagon() } else { finer.apply(&pentagon(), &context).unwrap() };
            let bumpy = mesh.positions.iter().map(|it| it.with_z(random.f32() * 0.1)).collect();
            let mesh = with_uvs(mesh.with_positions(bumpy).unwrap(), |it, face| {
                let (sign, shift) = [(1.0, 0.0), (-1.0, 0.0), (1.0, 3.0)][face.index() / 50 % 3];
                Vec2::new(sign * it.x + 0.1 * it.y * it.y + shift, 0.3 * it.x - it.y)
            });
            let (normals, uvs) = (mesh.corner_normals(&context).unwrap(), &mesh.uvs[0]);
            let corner = |it| {
                let position = mesh.positions[mesh.topology().vertex(it)];
                (position, normals[it], uvs.as_ref().unwrap()[it], Vec4::ZERO)
            };
            let triangles = mesh.triangulation(&context).unwrap();
            let mut original = Original(triangles.iter().map(|it| it.map(corner)).collect());
            bevy_mikktspace::generate_tangents(&mut original).unwrap();
            let tangents = mesh.tangents(&context).unwrap();
            for (&corner, wanted) in triangles.as_flattened().iter().zip(original.0.as_flattened())
            {
                assert!(tangents[corner].abs_diff_eq(wanted.3, 1e-4), "{seed} {corner:?}");
            }
        }
    }

    #[test]
    fn an_upright_texture_has_its_green_up_and_useless_uvs_give_unit_vectors() {
        let (cache, job) = (Cache::default(), Job::default());
        let tangents = |mesh: Mesh| mesh.tangents(&Context::new(&cache, &job)).unwrap();
        let upright = tangents(with_uvs(pentagon(), |it, _| Vec2::new(it.x, -it.y)));
        assert!(upright.iter().all(|it| it.abs_diff_eq(Vec4::new(1.0, 0.0, 0.0, 1.0), 1e-6)));
        let useless = [Vec2::ZERO, Vec2::NAN].map(|uv| with_uvs(pentagon(), |_, _| uv));
        for mesh in useless.into_iter().chain([pentagon()]) {
            assert!(tangents(mesh).iter().all(|it| it.truncate().is_normalized() && it.z == 0.0));
        }
    }
}
