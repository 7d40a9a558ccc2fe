//! Flat faces that close a mesh where some of it was taken away.

use manifold_rust::linalg::Vec2 as Point;
use manifold_rust::polygon::triangulate;
use rustc_hash::FxHashMap;
use werkbank_mesh::glam::{DVec2, DVec3};
use werkbank_mesh::{CornerId, Mesh, VertexId, box_around};

use super::boxes::{Bounds, overlaps};
use super::cycles::borders;
use crate::gathering::gather;

/// How far from a plane an outline may stray and still lie in it, as a share of its size.
const FLATNESS: f32 = 1e-3;

/// Polygons that span the borders of the `chosen` faces, as corners of those faces and running as
/// they do. A border that lies within another in one plane is a hole in its cap.
pub(super) fn caps(mesh: &Mesh, chosen: &[bool]) -> Vec<Vec<CornerId>> {
    let borders = borders(mesh.topology(), chosen, false);
    let outlines = Vec::from_iter(borders.into_iter().map(|corners| Outline::of(mesh, corners)));
    let size = |at: usize| outlines[at].area.length_squared();
    let mut parents = vec![None; outlines.len()];
    for [a, b] in overlaps(&Vec::from_iter(outlines.iter().map(|it| it.bounds))) {
        let [inner, outer] = if size(a) < size(b) { [a, b] } else { [b, a] };
        let is_nearer = parents[inner].is_none_or(|parent| size(outer) < size(parent));
        if is_nearer && size(inner) < size(outer) && outlines[outer].surrounds(&outlines[inner]) {
            parents[inner] = Some(outer);
        }
    }

    // What lies in a hole is an island, so the larger outlines are settled first.
    let mut order = Vec::from_iter(0..outlines.len());
    order.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    let mut groups = vec![Vec::new(); outlines.len()];
    for at in order {
        let owner = parents[at].filter(|&parent| !groups[parent].is_empty()).unwrap_or(at);
        groups[owner].push(&outlines[at]);
    }
    let spanned = groups.iter().flat_map(|group| {
        let holed = if group.len() > 1 { span(mesh, group) } else { None };
        holed.unwrap_or_else(|| group.iter().map(|it| it.corners.clone()).collect())
    });
    spanned.collect()
}

struct Outline {
    corners: Vec<CornerId>,
    points: Vec<DVec3>,
    /// The direction that it runs anticlockwise about, twice as long as its area.
    area: DVec3,
    /// A little wider than it is.
    bounds: Bounds,
}

impl Outline {
    fn of(mesh: &Mesh, corners: Vec<CornerId>) -> Self {
        let positions = corners.iter().map(|&it| mesh.positions()[mesh.topology().vertex(it)]);
        let points = Vec::from_iter(positions.clone().map(|it| it.as_dvec3()));
        let area = points.windows(2).map(|it| (it[0] - points[0]).cross(it[1] - points[0])).sum();
        let [low, high] = box_around(positions);
        let margin = FLATNESS * low.distance(high);
        Self { corners, points, area, bounds: [low - margin, high + margin] }
    }

    /// Where a point is in its plane, in which it runs anticlockwise.
    fn flat(&self, point: DVec3) -> DVec2 {
        let (axis, spoke) = (self.area.abs().max_position(), point - self.points[0]);
        DVec2::new(spoke[(axis + 1) % 3] * self.area[axis].signum(), spoke[(axis + 2) % 3])
    }

    fn surrounds(&self, hole: &Self) -> bool {
        let ([low, high], normal) = (self.bounds, self.area.normalize_or_zero());
        let margin = f64::from(FLATNESS * low.distance(high));
        let is_level = |it: &DVec3| {
            normal.dot(*it - self.points[0]).abs() <= margin
                && (it.as_vec3().cmpge(low) & it.as_vec3().cmple(high)).all()
        };
        // The two may share a vertex, but no side.
        let probe = self.flat(hole.points[0].midpoint(hole.points[1]));
        let sides = self.points.iter().zip(self.points.iter().cycle().skip(1));
        let crossings = sides.filter(|(from, to)| {
            let [from, to] = [from, to].map(|it| self.flat(**it) - probe);
            (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0)
        });
        self.area.dot(hole.area) < 0.0
            && hole.points.iter().all(is_level)
            && crossings.count() % 2 == 1
    }
}

/// Polygons between an outline and its holes, unless they are too tangled for that.
fn span(mesh: &Mesh, group: &[&Outline]) -> Option<Vec<Vec<CornerId>>> {
    let point = |it: &DVec3| Point::new(group[0].flat(*it).x, group[0].flat(*it).y);
    let flat = Vec::from_iter(group.iter().map(|it| Vec::from_iter(it.points.iter().map(point))));
    let corners = Vec::from_iter(group.iter().flat_map(|it| &it.corners).copied());
    // Outlines that touch name a vertex twice, and the first mention stands for both.
    let mut firsts = FxHashMap::<VertexId, usize>::default();
    let mut first = |at: usize| *firsts.entry(mesh.topology().vertex(corners[at])).or_insert(at);
    let names = Vec::from_iter((0..corners.len()).map(&mut first));
    let triangles = triangulate(&flat, -1.0, false).into_iter();
    let mut triangles =
        Vec::from_iter(triangles.map(|it| [it.x, it.y, it.z].map(|at| names[at as usize])));
    triangles.retain(|[a, b, c]| a != b && b != c && c != a);

    let mut sides = FxHashMap::default();
    for (at, &[a, b, c]) in triangles.iter().enumerate() {
        sides.extend([([a, b], 3 * at), ([b, c], 3 * at + 1), ([c, a], 3 * at + 2)]);
    }
    let is_rim = |[from, to]: [usize; 2]| {
        sides.contains_key(&[from, to]) && !sides.contains_key(&[to, from])
    };
    let (starts, mut rest) = (triangles.as_flattened(), &names[..]);
    let has_every_rim = group.iter().all(|outline| {
        let ring = rest.split_off(..outline.corners.len()).unwrap_or_default();
        ring.iter().zip(ring.iter().cycle().skip(1)).all(|(&from, &to)| is_rim([from, to]))
    });
    let ends = |side: usize| [starts[side], triangles[side / 3][(side + 1) % 3]];
    let rim_count = (0..starts.len()).filter(|&side| is_rim(ends(side))).count();
    (has_every_rim && rim_count == corners.len() && sides.len() == starts.len()).then(|| {
        let across = |side| sides.get(&[ends(side)[1], ends(side)[0]]).copied();
        let polygons =
            gather(triangles.len(), corners.len(), |side| starts[side], across, |_| true);
        let corner = |side: &u32| corners[starts[*side as usize]];
        polygons.iter().map(|sides| sides.iter().map(corner).collect()).collect()
    })
}
