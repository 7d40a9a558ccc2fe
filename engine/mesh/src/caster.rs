//! Finds where rays hit a mesh.

use std::sync::Arc;
use std::time::Duration;

use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use obvhs::ray::{Ray, RayHit};
use werkbank_graph::{Context, Failure};

use crate::{CornerId, Mesh, Spot, Weighed, box_around, memo};

/// By what share triangles overlap, so that no ray slips between two.
const OVERLAP: f32 = 1e-4;

struct Target {
    start: Vec3A,
    sides: [Vec3A; 2],
    corners: [CornerId; 3],
}

impl Target {
    /// How far along the ray it is, or infinity, and the shares of its second and third corner.
    #[inline(always)]
    fn hit(&self, ray: &Ray, sides: Sides) -> (f32, [f32; 2]) {
        let (offset, across) = (ray.origin - self.start, ray.direction.cross(self.sides[1]));
        let (scale, up) = (self.sides[0].dot(across).recip(), offset.cross(self.sides[0]));
        let (u, v) = (offset.dot(across) * scale, ray.direction.dot(up) * scale);
        let distance = self.sides[1].dot(up) * scale;
        let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
        let is_hit = is_inside && distance >= 0.0 && (scale > 0.0 || sides == Sides::Both);
        (if is_hit { distance } else { f32::INFINITY }, [u, v])
    }
}

/// The sides of a face that stop a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    /// Only the one that it looks to.
    Front,
    /// Its back too.
    Both,
}

/// Triangles, sorted for casting rays. Lengths along a ray are multiples of its direction.
pub struct Caster {
    tree: Bvh2,
    /// In the order of the tree's leaves.
    targets: Vec<Target>,
    /// A distance that is safely above the rounding of its coordinates.
    pub clearance: f32,
}

impl Weighed for Caster {
    fn bytes(&self) -> usize {
        self.targets.bytes() + self.tree.nodes.bytes() + self.tree.primitive_indices.bytes()
    }
}

impl Caster {
    /// That of a whole mesh, from the cache if it is there.
    pub fn of(mesh: &Mesh, context: &Context) -> Result<Arc<Self>, Failure> {
        memo((mesh.topology(), mesh.positions()), context, || {
            let place = |corner| mesh.positions()[mesh.topology().vertex(corner)];
            Ok(Self::new(mesh.triangulation(context)?, place))
        })
    }

    /// That of some triangles, with each corner where `place` puts it.
    pub fn new(mut triangles: Vec<[CornerId; 3]>, place: impl Fn(CornerId) -> Vec3) -> Self {
        let points = |corners: &[CornerId; 3]| corners.map(|it| Vec3A::from(place(it)));
        triangles
            .retain(|it| matches!(points(it), [a, b, c] if (b - a).cross(c - a) != Vec3A::ZERO));
        if triangles.is_empty() {
            return Self { tree: Bvh2::default(), targets: Vec::new(), clearance: 0.0 };
        }
        let [low, high] = box_around(triangles.as_flattened().iter().map(|&it| place(it)));
        let clearance = 2e-5 * low.distance(high) + 1e-6 * low.abs().max(high.abs()).max_element();
        let boxes = Vec::from_iter(triangles.iter().map(|corners| {
            let tight = Aabb::from_points(&points(corners));
            Aabb::new(tight.min - clearance / 4.0, tight.max + clearance / 4.0)
        }));
        // This build uses one thread and no fused arithmetic, so the tree is the same everywhere.
        let tree = build_bvh2(&boxes, BvhBuildParams::fast_build(), &mut Duration::default());
        let targets = tree.primitive_indices.iter().map(|&at| {
            let corners = triangles[at as usize];
            let [start, b, c] = points(&corners);
            Target { start, sides: [b - start, c - start], corners }
        });
        Self { targets: targets.collect(), tree, clearance }
    }

    /// The least and the greatest corner of a box around all that a ray can hit, if there is any.
    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        self.tree.nodes.first().map(|root| [root.aabb().min.into(), root.aabb().max.into()])
    }

    /// Whether nothing lies within `length` along a ray.
    pub fn is_clear(&self, start: Vec3, direction: Vec3, length: f32) -> bool {
        let ray = Ray::new(start.into(), direction.into(), 0.0, length);
        self.tree.ray_traverse_miss(ray, |ray, at| self.targets[at].hit(ray, Sides::Both).0)
    }

    /// The first face within `length` along a ray, and how far that is.
    pub fn first(
        &self,
        start: Vec3,
        direction: Vec3,
        length: f32,
        sides: Sides,
    ) -> Option<(Spot, f32)> {
        let (ray, mut hit) =
            (Ray::new(start.into(), direction.into(), 0.0, length), RayHit::none());
        self.tree.ray_traverse(ray, &mut hit, |ray, at| self.targets[at].hit(ray, sides).0);
        let target = self.targets.get(hit.primitive_id as usize)?;
        let (distance, [u, v]) = target.hit(&ray, sides);
        Some((Spot { corners: target.corners, shares: Vec3::new(1.0 - u - v, u, v) }, distance))
    }
}
