//! Finds where rays hit a mesh.

use std::sync::Arc;
use std::time::Duration;

use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use obvhs::ray::{Ray, RayHit};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec3, Vec3A};
use werkbank_mesh::{CornerId, Mesh, Weighed, memo};

use super::atlas::Spot;

/// By what share triangles overlap, so that no ray slips between two.
const OVERLAP: f32 = 1e-4;

struct Target {
    start: Vec3A,
    sides: [Vec3A; 2],
    corners: [CornerId; 3],
}

impl Target {
    /// How far along the ray it is, or infinity, and the shares of its second and third corner.
    /// With `only_front`, it is not seen from behind.
    #[inline(always)]
    fn hit(&self, ray: &Ray, only_front: bool) -> (f32, [f32; 2]) {
        let (offset, across) = (ray.origin - self.start, ray.direction.cross(self.sides[1]));
        let (scale, up) = (self.sides[0].dot(across).recip(), offset.cross(self.sides[0]));
        let (u, v) = (offset.dot(across) * scale, ray.direction.dot(up) * scale);
        let distance = self.sides[1].dot(up) * scale;
        let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
        let is_hit = is_inside && distance >= 0.0 && (scale > 0.0 || !only_front);
        (if is_hit { distance } else { f32::INFINITY }, [u, v])
    }
}

pub(super) struct Scene {
    tree: Bvh2,
    /// In the order of the tree's leaves.
    targets: Vec<Target>,
    /// A distance that is safely above the rounding of its coordinates.
    pub clearance: f32,
}

impl Weighed for Scene {
    fn bytes(&self) -> usize {
        self.targets.bytes() + self.tree.nodes.bytes() + self.tree.primitive_indices.bytes()
    }
}

impl Scene {
    pub fn of(mesh: &Mesh, context: &Context) -> Result<Arc<Self>, Failure> {
        memo((mesh.topology(), mesh.positions()), context, || {
            let [low, high] = mesh.bounds();
            let clearance =
                2e-5 * low.distance(high) + 1e-6 * low.abs().max(high.abs()).max_element();
            let points = |corners: &[CornerId; 3]| {
                corners.map(|it| Vec3A::from(mesh.positions()[mesh.topology().vertex(it)]))
            };
            let mut triangles = mesh.triangulation(context)?;
            triangles.retain(
                |it| matches!(points(it), [a, b, c] if (b - a).cross(c - a) != Vec3A::ZERO),
            );
            let boxes = Vec::from_iter(triangles.iter().map(|corners| {
                let tight = Aabb::from_points(&points(corners));
                Aabb::new(tight.min - clearance / 4.0, tight.max + clearance / 4.0)
            }));
            // This build uses one thread and no fused arithmetic, so the tree is the same everywhere.
            let tree = match boxes.is_empty() {
                true => Bvh2::default(),
                false => build_bvh2(&boxes, BvhBuildParams::fast_build(), &mut Duration::default()),
            };
            let targets = tree.primitive_indices.iter().map(|&at| {
                let corners = triangles[at as usize];
                let [start, b, c] = points(&corners);
                Target { start, sides: [b - start, c - start], corners }
            });
            Ok(Self { targets: targets.collect(), tree, clearance })
        })
    }

    /// Whether nothing lies within `length` along a unit direction.
    pub fn is_clear(&self, start: Vec3, direction: Vec3, length: f32) -> bool {
        let ray = Ray::new(start.into(), direction.into(), 0.0, length);
        self.tree.ray_traverse_miss(ray, |ray, at| self.targets[at].hit(ray, false).0)
    }

    /// The first front of a face within `length` along a unit direction.
    pub fn first(&self, start: Vec3, direction: Vec3, length: f32) -> Option<Spot> {
        let (ray, mut hit) =
            (Ray::new(start.into(), direction.into(), 0.0, length), RayHit::none());
        self.tree.ray_traverse(ray, &mut hit, |ray, at| self.targets[at].hit(ray, true).0);
        let target = self.targets.get(hit.primitive_id as usize)?;
        let (_, [u, v]) = target.hit(&ray, true);
        Some(Spot { corners: target.corners, shares: Vec3::new(1.0 - u - v, u, v) })
    }
}
