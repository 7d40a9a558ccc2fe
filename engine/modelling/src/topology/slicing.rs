//! Splits edges and faces where they pass through a plane.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, EdgeId, FaceId, Mesh, Rebuild, VertexId};

use super::cap_surface::{dress, harden_rims};
use super::caps::caps;
use super::cycles::cycles;

/// How near a vertex must be to count as in the plane, as a share of the largest coordinate.
const NEARNESS: f32 = 1e-5;

/// The points whose dot product with `normal` is `offset`.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    /// One long. It points to what is above.
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    /// How far each vertex of `mesh` is above it. This is exactly 0 where a cut through `whole`
    /// would leave only a sliver.
    pub fn heights(self, whole: &Mesh, mesh: &Mesh) -> Vec<f64> {
        let [low, high] = whole.bounds();
        let nearness = f64::from(NEARNESS * low.abs().max(high.abs()).max_element());
        let height = |it: &Vec3| it.as_dvec3().dot(self.normal.as_dvec3()) - f64::from(self.offset);
        let heights = mesh.positions().iter().map(height);
        heights.map(|height| if height.abs() <= nearness { 0.0 } else { height }).collect()
    }
}

/// A mesh of which nothing passes through a plane.
pub(super) struct Sliced {
    pub mesh: Mesh,
    /// For each vertex.
    pub heights: Vec<f64>,
    /// For each face. One that lies in the plane is on the side of the solid behind it.
    pub is_above: Vec<bool>,
    plane: Plane,
}

/// A point of a face's outline: a corner, or a share of the way from one to the next.
#[derive(Clone, Copy)]
struct Stop {
    vertex: VertexId,
    blend: [(CornerId, f32); 2],
    position: DVec3,
    height: f64,
}

impl Sliced {
    pub fn new(source: &Mesh, plane: Plane, context: &Context) -> Result<Self, Failure> {
        let (topology, mut heights) = (source.topology(), plane.heights(source, source));
        let mut rebuild = Rebuild::new(&source.structure);
        topology.vertices().for_each(|vertex| _ = rebuild.kept(vertex));
        let share = |[from, to]: [VertexId; 2]| heights[from] / (heights[from] - heights[to]);
        let crossing = |edge: EdgeId| {
            let ends @ [from, to] = topology.ends(edge);
            let middle = (heights[from] * heights[to] < 0.0).then(|| {
                rebuild.vertex([(from, share([to, from]) as f32), (to, share(ends) as f32)])
            });
            if topology.is_wire(edge) {
                let path = Vec::from_iter([from].into_iter().chain(middle).chain([to]));
                path.windows(2).for_each(|it| rebuild.edge([it[0], it[1]], Some(edge)));
            }
            middle
        };
        let crossings = Vec::from_iter(topology.edges().map(crossing));

        let mut is_above = Vec::with_capacity(topology.face_count());
        for face in topology.faces() {
            let levels = topology.face_vertices(face).iter().map(|&vertex| heights[vertex]);
            let (rises, sinks) =
                (levels.clone().any(|it| it > 0.0), levels.clone().any(|it| it < 0.0));
            if !(rises && sinks) {
                rebuild.keep_face(face);
                is_above.push(rises || (!sinks && source.face_area(face).dot(plane.normal) < 0.0));
                continue;
            }
            context.check()?;
            let mut stops = Vec::new();
            for corner in topology.corners(face) {
                let next = topology.next(corner);
                let ends = [corner, next].map(|it| topology.vertex(it));
                let [from, to] = ends.map(|it| source.positions()[it].as_dvec3());
                let stop = |vertex, share: f64, height| {
                    let blend = [(corner, (1.0 - share) as f32), (next, share as f32)];
                    Stop { vertex, blend, position: from.lerp(to, share), height }
                };
                stops.push(stop(ends[0], 0.0, heights[ends[0]]));
                stops.extend(crossings[topology.edge(corner)].map(|it| stop(it, share(ends), 0.0)));
            }
            let along = plane.normal.as_dvec3().cross(source.face_area(face).as_dvec3());
            for (piece, side) in pieces(&stops, along) {
                for stop in piece {
                    rebuild.corner(stop.vertex, stop.blend.into_iter().filter(|it| it.1 != 0.0));
                }
                rebuild.end_face(face);
                is_above.push(side);
            }
        }
        heights.resize(rebuild.vertex_count(), 0.0);
        let mesh = rebuild.finish()?.replay(source, Parameters::default(), context)?;
        Ok(Self { mesh, heights, is_above, plane })
    }

    /// What is above or below the plane, and the number of the first face that caps it.
    pub fn half(
        &self,
        above: bool,
        is_capped: bool,
        context: &Context,
    ) -> Result<(Mesh, usize), Failure> {
        let (topology, mut rebuild) = (self.mesh.topology(), Rebuild::new(&self.mesh.structure));
        let stays = Vec::from_iter(self.is_above.iter().map(|&side| side == above));
        topology.faces().filter(|&face| stays[face]).for_each(|face| _ = rebuild.keep_face(face));
        let sign = if above { 1.0 } else { -1.0 };
        let is_here = |vertex: VertexId| sign * self.heights[vertex] >= 0.0;
        for edge in topology.wires() {
            if topology.ends(edge).into_iter().all(is_here) {
                let ends = topology.ends(edge).map(|end| rebuild.kept(end));
                rebuild.edge(ends, Some(edge));
            }
        }
        topology.loose_points().filter(|&it| is_here(it)).for_each(|point| _ = rebuild.kept(point));

        let first_cap = rebuild.face_count();
        for cap in if is_capped { caps(&self.mesh, &stays) } else { Vec::new() } {
            let corner = |&it: &CornerId| (rebuild.kept(topology.vertex(it)), it);
            let corners = Vec::from_iter(cap.iter().rev().map(corner));
            rebuild.face(topology.face(cap[0]), corners);
        }
        let mut recording = rebuild.finish()?;
        harden_rims(&mut recording.structure, first_cap);
        let mesh = recording.replay(&self.mesh, Parameters::default(), context)?;
        // A cap that is a sliver has no direction of its own, and that of a solid is known.
        let facing = |_: FaceId| self.plane.normal * -sign as f32;
        Ok((dress(mesh, first_cap, facing), first_cap))
    }
}

/// The polygons that a face falls into, and whether each is above. Those that are run in the
/// direction `along` where they meet the plane.
fn pieces(stops: &[Stop], along: DVec3) -> Vec<(Vec<Stop>, bool)> {
    // The sides of the outline below and above, and how many above end at a stop without going on.
    let (mut sides, mut surplus) = ([Vec::new(), Vec::new()], vec![0_i32; stops.len()]);
    for (from, to) in (0..stops.len()).zip((1..stops.len()).chain([0])) {
        let height = stops[from].height + stops[to].height;
        let is_forward = (stops[to].position - stops[from].position).dot(along) > 0.0;
        let is_above = height > 0.0 || (height == 0.0 && is_forward);
        sides[usize::from(is_above)].push([from, to]);
        surplus[to] += i32::from(is_above);
        surplus[from] -= i32::from(is_above);
    }

    let mut level = Vec::from_iter((0..stops.len()).filter(|&at| stops[at].height == 0.0));
    let key = |at: usize| stops[at].position.dot(along);
    level.sort_by(|&a, &b| key(a).total_cmp(&key(b)));
    let mut open = 0;
    for (&near, &far) in level.iter().zip(&level[1..]) {
        open += surplus[near];
        // More than one is open only in a face that winds over itself.
        for _ in 0..open.abs() {
            sides[usize::from(open > 0)].push([near, far]);
            sides[usize::from(open < 0)].push([far, near]);
        }
    }
    let halves = sides.iter().zip([false, true]).flat_map(|(sides, is_above)| {
        let steps = Vec::from_iter(sides.iter().map(|side| side.map(|at| stops[at].vertex)));
        let piece =
            move |ring: Vec<usize>| ring.into_iter().map(|at| stops[sides[at][0]]).collect();
        cycles(&steps).into_iter().map(move |ring| (piece(ring), is_above))
    });
    halves.collect()
}
