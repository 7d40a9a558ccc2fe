//! The index part of a tessellation.

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::{
    CornerId, EdgeId, FaceId, Handle, Rebuild, Recording, Structure, Topology, VertexId,
};

use super::Webbed;
use super::web::WHOLE;

/// With more sides, the triangles of a fan would be slivers.
pub(super) const MOST_IN_FAN: usize = 8;

/// How a face is split.
#[derive(Clone, Copy)]
pub(super) enum Cut<'a> {
    Whole,
    Grid,
    /// Into a triangle from each side to the centre, and those again.
    Fan,
    /// Into these triangles, between its corners and these inner points, and those again.
    Triangles(&'a [[u32; 3]], &'a [[(u32, u32); 3]]),
}

impl<'a> Cut<'a> {
    pub fn of(old: &Topology, face: FaceId, webbed: &'a [Webbed]) -> Self {
        match (webbed.binary_search_by_key(&face, |it| it.0), old.corners(face).len()) {
            (Ok(at), _) => Self::Triangles(&webbed[at].1.triangles, &webbed[at].1.inner),
            (_, 3) => Self::Triangles(&[[0, 1, 2]], &[]),
            (_, 4) => Self::Grid,
            _ => Self::Fan,
        }
    }

    /// The faces and corners that it makes.
    pub fn size(self, old: &Topology, face: FaceId, count: u64) -> [u64; 2] {
        let (sides, squared) = (old.corners(face).len() as u64, count * count);
        let triangles = match self {
            Self::Whole => return [1, sides],
            Self::Grid => return [squared, 4 * squared],
            Self::Fan => sides,
            Self::Triangles(all, _) => {
                all.iter().map(|&it| if is_shared_ear(old, face, it) { 3 } else { 1 }).sum()
            }
        };
        [triangles * squared, 3 * triangles * squared]
    }
}

/// Whether two sides of a triangle are edges with the same face across. That face might cut the
/// corner off along the very same edge, which would then have four faces.
fn is_shared_ear(old: &Topology, face: FaceId, triangle: [u32; 3]) -> bool {
    let all = old.corner_range(face);
    let corners = triangle.map(|at| CornerId::at(all.start + at as usize));
    if corners.iter().any(|it| it.index() >= all.end) {
        return false;
    }
    let across = |at: usize| {
        let side = Some(corners[at % 3]).filter(|&it| old.next(it) == corners[(at + 1) % 3]);
        Some(old.face(old.opposite(side?)?))
    };
    (0..3).any(|at| across(at).is_some() && across(at) == across(at + 1))
}

/// A point of a face, as a sum of its corners.
type Blend = Vec<(CornerId, f32)>;

pub(super) struct Splitter<'a> {
    old: &'a Topology,
    rebuild: Rebuild<'a>,
    count: u32,
    /// The first of the new vertices on each edge that is split.
    on_edges: Vec<Option<VertexId>>,
}

impl<'a> Splitter<'a> {
    pub fn new(source: &'a Structure, count: u32) -> Self {
        let (old, mut rebuild) = (&*source.topology, Rebuild::new(source));
        old.vertices().for_each(|vertex| _ = rebuild.kept(vertex));
        Self { old, rebuild, count, on_edges: vec![None; old.edge_count()] }
    }

    pub fn finish(self) -> Result<Recording, Failure> {
        self.rebuild.finish()
    }

    pub fn add_edge(&mut self, edge: EdgeId, is_split: bool) {
        let [from, to] = self.old.ends(edge);
        let mut last = from;
        let is_wire = self.old.is_wire(edge);
        for step in if is_split { 1..self.count } else { 0..0 } {
            let share = step as f32 / self.count as f32;
            let vertex = self.rebuild.vertex([(from, 1.0 - share), (to, share)]);
            self.on_edges[edge].get_or_insert(vertex);
            if is_wire {
                self.rebuild.edge([std::mem::replace(&mut last, vertex), vertex], Some(edge));
            }
        }
        if is_wire {
            self.rebuild.edge([last, to], Some(edge));
        }
    }

    /// The vertex so many steps along a side, short of the next corner.
    fn on_side(&self, side: CornerId, step: u32) -> VertexId {
        let (edge, start) = (self.old.edge(side), self.old.vertex(side));
        match self.on_edges[edge].filter(|_| step > 0) {
            Some(first) if self.old.ends(edge)[0] == start => VertexId(first.0 + step - 1),
            Some(first) => VertexId(first.0 + self.count - 1 - step),
            None => start,
        }
    }

    pub fn add_face(&mut self, face: FaceId, cut: Cut, context: &Context) -> Result<(), Failure> {
        let (old, count) = (self.old, self.count);
        let sides = old.corners(face).len();
        let mut patch = Patch {
            face,
            nodes: old.corners(face).map(|it| vec![(it, 1.0)]).collect(),
            vertices: FxHashMap::default(),
        };
        match cut {
            Cut::Whole => {
                for side in old.corners(face) {
                    for step in 0..self.on_edges[old.edge(side)].map_or(1, |_| count) {
                        let share = step as f32 / count as f32;
                        let blend = [(side, 1.0 - share), (old.next(side), share)];
                        let blend = blend.into_iter().filter(|it| it.1 != 0.0);
                        self.rebuild.corner(self.on_side(side, step), blend);
                    }
                }
                self.rebuild.end_face(face);
            }
            Cut::Grid => {
                let point = |[x, y]: [u32; 2]| {
                    let (left, low) = (count - x, count - y);
                    [(0, left * low), (1, x * low), (2, x * y), (3, left * y)]
                };
                for y in 0..count {
                    context.check()?;
                    for x in 0..count {
                        let quad = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
                        self.add_piece(&mut patch, quad.map(point));
                    }
                }
            }
            Cut::Fan => {
                let center = patch.add_center(0..sides);
                for at in 0..sides {
                    self.fill(&mut patch, [at, (at + 1) % sides, center], context)?;
                }
            }
            Cut::Triangles(triangles, inner) => {
                let first = old.corner_range(face).start;
                let term = |&(at, share): &(u32, u32)| {
                    (CornerId::at(first + at as usize), share as f32 / WHOLE as f32)
                };
                patch.nodes.extend(inner.iter().map(|it| it.iter().map(term).collect()));
                for &nodes in triangles {
                    let triangle @ [a, b, c] = nodes.map(|it| it as usize);
                    if is_shared_ear(old, face, nodes) {
                        let center = patch.add_center(triangle.into_iter());
                        for third in [[a, b, center], [b, c, center], [c, a, center]] {
                            self.fill(&mut patch, third, context)?;
                        }
                    } else {
                        self.fill(&mut patch, triangle, context)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn fill(
        &mut self,
        patch: &mut Patch,
        nodes: [usize; 3],
        context: &Context,
    ) -> Result<(), Failure> {
        let (count, [a, b, c]) = (self.count, nodes.map(|it| it as u32));
        let point = |[x, y]: [u32; 2]| {
            [(a, (count - x - y) * count), (b, x * count), (c, y * count), (0, 0)]
        };
        for y in 0..count {
            context.check()?;
            for x in 0..count - y {
                self.add_piece(patch, [[x, y], [x + 1, y], [x, y + 1]].map(point));
                if x + y + 1 < count {
                    self.add_piece(patch, [[x + 1, y], [x + 1, y + 1], [x, y + 1]].map(point));
                }
            }
        }
        Ok(())
    }

    fn add_piece<const CORNERS: usize>(&mut self, patch: &mut Patch, points: [Point; CORNERS]) {
        let (old, whole) = (self.old, (self.count * self.count) as f32);
        for point in points {
            let mut point = point.map(|it| if it.1 == 0 { (u32::MAX, 0) } else { it });
            point.sort_unstable();
            let blend = point.iter().filter(|it| it.1 > 0).flat_map(|&(node, share)| {
                let terms = patch.nodes[node as usize].iter();
                terms.map(move |&(corner, weight)| (corner, weight * (share as f32 / whole)))
            });
            let vertex = self.on_outline(patch.face, point).unwrap_or_else(|| {
                let of_vertices = blend.clone().map(|(corner, by)| (old.vertex(corner), by));
                *patch.vertices.entry(point).or_insert_with(|| self.rebuild.vertex(of_vertices))
            });
            self.rebuild.corner(vertex, blend);
        }
        self.rebuild.end_face(patch.face);
    }

    /// The vertex at a sorted point, if that lies on the outline of its face.
    fn on_outline(&self, face: FaceId, point: Point) -> Option<VertexId> {
        let corners = self.old.corner_range(face);
        let side = |node: u32| CornerId::at(corners.start + node as usize);
        let last = corners.len() as u32 - 1;
        let (node, share) = match point {
            [(a, _), (_, 0), ..] if a <= last => (a, 0),
            [(a, _), (b, share), (_, 0), _] if b <= last && a + 1 == b => (a, share),
            [(0, share), (b, _), (_, 0), _] if b == last => (b, share),
            _ => return None,
        };
        Some(self.on_side(side(node), share / self.count))
    }
}

/// Up to four nodes, with shares that add up to the square of the count.
type Point = [(u32, u32); 4];

/// A face that is being split.
struct Patch {
    face: FaceId,
    /// Its corners, and then the centres that were added.
    nodes: Vec<Blend>,
    /// The vertices within it so far.
    vertices: FxHashMap<Point, VertexId>,
}

impl Patch {
    fn add_center(&mut self, corners: impl ExactSizeIterator<Item = usize>) -> usize {
        let share = 1.0 / corners.len() as f32;
        let center = corners.map(|at| (self.nodes[at][0].0, share)).collect();
        self.nodes.push(center);
        self.nodes.len() - 1
    }
}
