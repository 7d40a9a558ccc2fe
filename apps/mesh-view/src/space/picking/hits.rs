//! Finds the elements that show at a place of the view.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Caster, CornerId, Element, FaceId, Sides, Spot, VertexId, box_around};
use werkbank_space::distance_to;

use crate::space::frames::Scene;

/// How far from an edge or a vertex a click still takes it.
const REACH: f32 = 12.0;
/// A ray can slip through between two triangles, so several pass this closely around a place.
const AROUND: [Vec2; 4] = [
    Vec2::new(0.065, 0.035),
    Vec2::new(-0.035, 0.065),
    Vec2::new(-0.065, -0.035),
    Vec2::new(0.035, -0.065),
];
/// What is less than this many units of the view in front of a point does not hide it.
const LEEWAY: f32 = 2.0;

/// In the units of the view.
#[derive(Clone, Copy)]
pub(crate) enum Region {
    At(Vec2),
    /// A box between two corners.
    Between(Vec2, Vec2),
}

/// The triangles that can show within a part of the view, in the eye's space and with the distance
/// to the target as 1.
struct Occluders<'a> {
    scene: &'a Scene,
    triangles: Vec<[CornerId; 3]>,
    caster: Caster,
}

impl<'a> Occluders<'a> {
    fn new(
        scene: &'a Scene,
        places: &[Option<Vec2>],
        [low, high]: [Vec2; 2],
        context: &Context,
    ) -> Result<Self, Failure> {
        let (mesh, camera) = (&scene.study.mesh, &scene.camera);
        let (topology, mut triangles) = (mesh.topology(), mesh.triangulation(context)?);
        triangles.retain(|corners| {
            let [Some(a), Some(b), Some(c)] = corners.map(|it| places[topology.vertex(it)]) else {
                return true;
            };
            let [least, most] = box_around([a, b, c]);
            !(least.cmpgt(high + 1.0) | most.cmplt(low - 1.0)).any()
        });
        let turn = camera.axes().transpose();
        let seen = |corner| {
            turn * (mesh.positions()[topology.vertex(corner)] - camera.target) / camera.distance
        };
        Ok(Self { scene, caster: Caster::new(triangles.clone(), seen), triangles })
    }

    /// The first face behind a place, with its depth.
    fn front(&self, place: Vec2) -> Option<(FaceId, f32)> {
        let ([_, high], Scene { camera, size, study, .. }) = (self.caster.bounds()?, self.scene);
        let aside =
            (place - *size / 2.0) * Vec2::new(1.0, -1.0) * camera.unit_at(camera.distance, *size);
        let aside = aside / camera.distance;
        // Its length is such that the way along it is the depth.
        let (origin, direction) = match camera.has_perspective {
            true => (Vec3::Z, aside.extend(-1.0)),
            false => (aside.extend(1.0), Vec3::NEG_Z),
        };
        // From far away, the tree would lose the sides of its boxes.
        let start = (camera.nearest() / camera.distance).max(0.99 - high.z);
        let (spot, way) =
            self.caster.first(origin + direction * start, direction, f32::INFINITY, Sides::Both)?;
        Some((study.mesh.topology().face(spot.corners[0]), (start + way) * camera.distance))
    }

    fn shows(&self, point: Vec3) -> bool {
        let Scene { camera, size, .. } = self.scene;
        let (Some(place), depth) = (camera.projector(*size)(point), camera.depth(point)) else {
            return false;
        };
        let limit = depth - LEEWAY * camera.unit_at(depth, *size);
        AROUND.iter().all(|&shift| self.front(place + shift).is_none_or(|hit| hit.1 >= limit))
    }
}

/// The numbers of the elements that a click takes, or that lie within a box. None is hidden.
pub(super) fn find(
    scene: &Scene,
    element: Element,
    region: Region,
    context: &Context,
) -> Result<Vec<u32>, Failure> {
    let (mesh, project) = (&scene.study.mesh, scene.camera.projector(scene.size));
    let (topology, positions) = (mesh.topology(), mesh.positions());
    let places = Vec::from_iter(positions.iter().map(|&point| project(point)));
    let [low, high] = match region {
        Region::At(place) => [place - REACH, place + REACH],
        Region::Between(a, b) => [a.min(b), a.max(b)],
    };
    let occluders = Occluders::new(scene, &places, [low, high], context)?;
    let is_within = |place: Option<Vec2>| place.is_some_and(|it| it.clamp(low, high) == it);
    let ends = |number: u32| match element {
        Element::Vertices => [VertexId(number); 2],
        _ => topology.ends(werkbank_mesh::EdgeId(number)),
    };
    let all = 0..mesh.structure.marks(element).len() as u32;
    Ok(match (element, region) {
        (Element::Faces, Region::At(place)) => Vec::from_iter(
            AROUND.iter().find_map(|&it| occluders.front(place + it)).map(|hit| hit.0.0),
        ),
        (Element::Faces, Region::Between(..)) => {
            let middles = occluders.triangles.iter().map(|&corners| {
                let middle = Spot { corners, shares: Vec3::splat(1.0 / 3.0) }.position(mesh);
                (project(middle), topology.face(corners[0]))
            });
            // A face is taken if its middle is in the box, and any of its triangles shows there.
            let taken = middles.filter(|&(place, face)| {
                let front = || occluders.front(place? + AROUND[0]).map(|hit| hit.0);
                is_within(place)
                    && is_within(project(mesh.face_center(face)))
                    && front() == Some(face)
            });
            taken.map(|(_, face)| face.0).collect()
        }
        (_, Region::Between(..)) => Vec::from_iter(all.filter(|&number| {
            let [from, to] = ends(number);
            is_within(places[from])
                && is_within(places[to])
                && occluders.shows(positions[from].midpoint(positions[to]))
        })),
        (_, Region::At(place)) => {
            let mut near = Vec::from_iter(all.filter_map(|number| {
                let [from, to] = ends(number);
                let distance = distance_to([places[from]?, places[to]?], place);
                (distance <= REACH).then_some((distance, number))
            }));
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            let shows = |&number: &u32| {
                let ends = ends(number).map(|end| (positions[end], places[end].unwrap_or(place)));
                occluders.shows(nearest_between(scene, ends, place))
            };
            Vec::from_iter(near.into_iter().map(|it| it.1).find(shows))
        }
    })
}

/// The point between two, which are given with their places, that shows nearest to a place.
fn nearest_between(scene: &Scene, [from, to]: [(Vec3, Vec2); 2], place: Vec2) -> Vec3 {
    let share = (place - from.1).dot(to.1 - from.1) / from.1.distance_squared(to.1).max(1e-12);
    // Its very ends belong to other edges too, which may show while it is hidden.
    let share = share.clamp(0.02, 0.98);
    let [near, far] =
        [from.0, to.0].map(|it| scene.camera.unit_at(scene.camera.depth(it), scene.size));
    from.0.lerp(to.0, share * near / (share * near + (1.0 - share) * far))
}
