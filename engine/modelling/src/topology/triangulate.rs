//! Cuts faces into triangles.

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{
    Column, CornerId, Element, FaceId, Handle, Mesh, Rebuild, VertexId, check_size,
};

use crate::delaunay::{flip_diagonals, laid_flat};

operator! {
    /// Cuts faces into triangles, concave ones too. A flat face gets the least pointed ones, and any
    /// other those that it is drawn as.
    Triangulate = "mesh.triangulate", (source: Mesh) -> Mesh {
        /// The faces that are cut.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Triangulate {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (topology, chosen) =
            (source.topology(), source.structure.matching(Element::Faces, self.on));
        let sizes =
            topology.faces().map(|face| (topology.corners(face).len() as u64, chosen[face]));
        let made = sizes.map(|(n, is_cut)| if is_cut { (n - 2, 3 * (n - 2)) } else { (1, n) });
        let (faces, corners) = made.fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
        check_size(faces, corners)?;

        let share = |face| topology.triangle_range(face);
        let (mut triangles, mut diagonals) = (source.triangulation(context)?, FxHashSet::default());
        for face in topology.faces().filter(|&face| chosen[face] && share(face).len() > 1) {
            context.check()?;
            even_out(&source, face, &mut triangles[share(face)]);
            avoid_edges(&source, face, &mut triangles[share(face)], &mut diagonals);
        }
        let triangles = Column::from(triangles);
        let recording = source.record(("triangulate", self.on, &triangles), context, |old| {
            let mut rebuild = Rebuild::with_vertices(old);
            for face in topology.faces() {
                if !chosen[face] {
                    rebuild.keep_face(face);
                    continue;
                }
                for triangle in &triangles[share(face)] {
                    // A face may come back to one of its vertices.
                    let vertices @ [a, b, c] = triangle.map(|corner| topology.vertex(corner));
                    if a != b && b != c && c != a {
                        rebuild.face(face, vertices.into_iter().zip(*triangle));
                    }
                }
            }
            rebuild.finish()
        })?;
        recording.replay(&source, Parameters::default(), context)
    }
}

/// Turns the diagonals of a flat face with more than four corners, so that it has fewer slivers.
fn even_out(mesh: &Mesh, face: FaceId, triangles: &mut [[CornerId; 3]]) {
    if triangles.len() < 3 {
        return;
    }
    let (topology, area) = (mesh.topology(), mesh.face_area(face));
    let points =
        Vec::from_iter(topology.face_vertices(face).iter().map(|&it| mesh.positions()[it]));
    let (normal, margin) = (area.normalize_or_zero(), 1e-4 * area.length().sqrt());
    if points.iter().all(|&it| normal.dot(it - points[0]).abs() <= margin) {
        let first = CornerId::at(topology.corner_range(face).start).0;
        let mut places = Vec::from_iter(triangles.iter().map(|it| it.map(|it| it.0 - first)));
        flip_diagonals(&laid_flat(&points), &mut places);
        for (triangle, places) in triangles.iter_mut().zip(places) {
            *triangle = places.map(|it| CornerId(first + it));
        }
    }
}

/// Turns the diagonals of a face that are edges already, or `taken` by other faces, wherever that
/// keeps its shape. Four faces would meet at them.
fn avoid_edges(
    mesh: &Mesh,
    face: FaceId,
    triangles: &mut [[CornerId; 3]],
    taken: &mut FxHashSet<[VertexId; 2]>,
) {
    let topology = mesh.topology();
    let sides = |[a, b, c]: [CornerId; 3]| [[a, b], [b, c], [c, a]];
    let diagonals = |triangles: &[[CornerId; 3]]| {
        let all = triangles.iter().copied().flat_map(sides);
        Vec::from_iter(all.filter(|&[from, to]| from < to && topology.next(from) != to))
    };
    let ends = |corners: [CornerId; 2]| {
        let [a, b] = corners.map(|corner| topology.vertex(corner));
        [a.min(b), a.max(b)]
    };
    let is_free = |corners| {
        let ends @ [a, b] = ends(corners);
        a != b && !taken.contains(&ends) && topology.edge_between(a, b).is_none()
    };
    let mut own = diagonals(triangles);
    if !own.iter().copied().all(is_free) {
        let owned = |(at, it): (usize, &[CornerId; 3])| sides(*it).map(|side| (side, at));
        let mut owners = FxHashMap::from_iter(triangles.iter().enumerate().flat_map(owned));
        let normal = mesh.face_area(face).as_dvec3();
        let faces_front = |triangle: &[CornerId; 3]| {
            let [a, b, c] = triangle.map(|it| mesh.positions()[topology.vertex(it)].as_dvec3());
            (b - a).cross(c - a).dot(normal) >= 0.0
        };
        for diagonal in own.iter_mut().filter(|it| !is_free(**it)) {
            let [from, to] = *diagonal;
            let pair = [[from, to], [to, from]].map(|side| owners[&side]);
            let tip = |at: usize| triangles[at].iter().fold(from.0 ^ to.0, |rest, it| rest ^ it.0);
            let tips @ [left, right] = pair.map(|at| CornerId(tip(at)));
            let turned = [[left, from, right], [right, to, left]];
            if is_free(tips) && turned.iter().all(faces_front) {
                *diagonal = tips;
                for (at, triangle) in pair.into_iter().zip(turned) {
                    triangles[at] = triangle;
                    owners.extend(owned((at, &triangle)));
                }
            }
        }
    }
    taken.extend(own.into_iter().map(ends));
}
