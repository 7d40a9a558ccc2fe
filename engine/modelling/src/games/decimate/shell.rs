//! A mesh of triangles while it is being decimated.

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::DVec3;
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{CornerId, EdgeId, EdgeKind, Element, FaceId, Handle, Mesh, Rebuild, VertexId};

use super::Decimate;
use super::quadric::Quadric;

/// How much more it costs to move a border than a face.
const BORDER_WEIGHT: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub vertices: [VertexId; 3],
    /// The source's corners whose values it has.
    pub corners: [CornerId; 3],
}

/// An edge across which something changes abruptly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Border {
    /// Whether it must stay. One that is only hard gives way where several meet.
    pub is_firm: bool,
    /// An edge of the source that it stands for.
    pub origin: EdgeId,
}

pub(super) struct Shell<'a> {
    pub source: &'a Mesh,
    /// Around the origin, and at most 1 across.
    pub positions: Vec<DVec3>,
    pub quadrics: Vec<Quadric>,
    pub may_go: Vec<bool>,
    /// What is left of each face.
    pub triangles: Vec<Option<Triangle>>,
    pub triangle_count: usize,
    /// The faces at each vertex, among which some may be gone.
    pub faces: Vec<Vec<FaceId>>,
    /// How many of them are left.
    pub valences: Vec<u32>,
    /// By their ends in order.
    pub borders: FxHashMap<[VertexId; 2], Border>,
    /// The vertices onto which one went where hard edges met. Given normals no longer fit there.
    pub is_reshaded: Vec<bool>,
    pub is_on_border: Vec<bool>,
}

pub(super) fn ordered(a: VertexId, b: VertexId) -> [VertexId; 2] {
    [a.min(b), a.max(b)]
}

impl<'a> Shell<'a> {
    pub fn new(source: &'a Mesh, settings: &Decimate, context: &Context) -> Result<Self, Failure> {
        let (topology, [low, high]) = (source.topology(), source.bounds().map(|it| it.as_dvec3()));
        let (middle, size) = (low.midpoint(high), low.distance(high).max(1e-30));
        let faces_at =
            |it| topology.vertex_corners(it).iter().map(|&it| topology.face(it)).collect();
        let faces: Vec<Vec<_>> = topology.vertices().map(faces_at).collect();
        let triangle = |face| {
            let first = topology.corner_range(face).start as u32;
            let corners = [0, 1, 2].map(|at| CornerId(first + at));
            Some(Triangle { vertices: corners.map(|corner| topology.vertex(corner)), corners })
        };
        let mut shell = Self {
            source,
            positions: source
                .positions()
                .iter()
                .map(|it| (it.as_dvec3() - middle) / size)
                .collect(),
            quadrics: vec![Quadric::default(); faces.len()],
            may_go: source.structure.matching(Element::Vertices, settings.on),
            triangles: topology.faces().map(triangle).collect(),
            triangle_count: topology.face_count(),
            valences: faces.iter().map(|faces| faces.len() as u32).collect(),
            borders: FxHashMap::default(),
            is_reshaded: vec![false; faces.len()],
            is_on_border: vec![false; faces.len()],
            faces,
        };
        for face in topology.faces() {
            let (area, vertices) = (shell.first_area(face), topology.face_vertices(face));
            let point = shell.positions[vertices[0]];
            let plane = Quadric::plane(area.normalize_or_zero(), point, area.length());
            vertices.iter().for_each(|&vertex| shell.quadrics[vertex] += plane);
        }
        context.check()?;
        for edge in topology.edges() {
            match topology.edge_kind(edge) {
                EdgeKind::Inner(sides) if !is_firm(source, edge, sides) => {
                    if settings.keep_hard_edges && source.structure.hard_edges[edge] {
                        let [a, b] =
                            sides.map(|it| shell.first_area(topology.face(it)).normalize_or_zero());
                        shell.add_border(
                            Border { is_firm: false, origin: edge },
                            (1.0 - a.dot(b)).clamp(0.0, 1.0),
                        );
                    }
                    continue;
                }
                EdgeKind::Inner(_) | EdgeKind::Rim(_) => {}
                _ => topology.ends(edge).into_iter().for_each(|end| shell.may_go[end] = false),
            }
            shell.add_border(Border { is_firm: true, origin: edge }, 1.0);
        }
        Ok(shell)
    }

    /// Planes that stand on the edge keep it from moving sideways.
    fn add_border(&mut self, border: Border, sharpness: f64) {
        let (topology, edge) = (self.source.topology(), border.origin);
        let [a, b] = topology.ends(edge);
        let (start, along) = (self.positions[a], self.positions[b] - self.positions[a]);
        for &corner in topology.edge_corners(edge) {
            let normal = self.first_area(topology.face(corner)).cross(along).normalize_or_zero();
            let plane =
                Quadric::plane(normal, start, BORDER_WEIGHT * sharpness * along.length_squared());
            [a, b].into_iter().for_each(|end| self.quadrics[end] += plane);
        }
        (self.is_on_border[a], self.is_on_border[b]) = (true, true);
        self.borders.insert(ordered(a, b), border);
    }

    /// The direction that a triangle looks in, twice as long as its area.
    pub fn area(&self, vertices: [VertexId; 3]) -> DVec3 {
        let [a, b, c] = vertices.map(|vertex| self.positions[vertex]);
        (b - a).cross(c - a)
    }

    /// The same for a face as it is in the source.
    pub fn first_area(&self, face: FaceId) -> DVec3 {
        let vertices = self.source.topology().face_vertices(face);
        self.area([vertices[0], vertices[1], vertices[2]])
    }

    pub fn is_border(&self, a: VertexId, b: VertexId) -> bool {
        self.is_on_border[a] && self.is_on_border[b] && self.borders.contains_key(&ordered(a, b))
    }

    pub fn is_firm(&self, a: VertexId, b: VertexId) -> bool {
        self.is_border(a, b) && self.borders[&ordered(a, b)].is_firm
    }

    /// Whether any triangle has all these vertices.
    pub fn joins(&self, vertices: &[VertexId]) -> bool {
        let fewest = vertices.iter().map(|&it| &self.faces[it]).min_by_key(|faces| faces.len());
        let mut triangles = fewest.into_iter().flatten().filter_map(|&face| self.triangles[face]);
        triangles.any(|triangle| vertices.iter().all(|it| triangle.vertices.contains(it)))
    }

    pub fn finish(self, is_faceted: &[bool], context: &Context) -> Result<Mesh, Failure> {
        let mut rebuild = Rebuild::new(&self.source.structure);
        for (face, triangle) in self.source.topology().faces().zip(&self.triangles) {
            if let Some(Triangle { vertices, corners }) = *triangle {
                let vertices = vertices.map(|vertex| rebuild.kept(vertex));
                rebuild.face(face, vertices.into_iter().zip(corners));
            }
        }
        rebuild.keep_loose();
        let mut borders = Vec::from_iter(self.borders);
        borders.sort_unstable();
        for (ends, Border { origin, .. }) in borders {
            let ends = ends.map(|end| rebuild.kept(end));
            rebuild.edge(ends, Some(origin));
        }
        let (recording, origins) = rebuild.finish_with_origins()?;
        let mut mesh = recording.replay(self.source, Parameters::default(), context)?;
        let topology = mesh.structure.topology.clone();
        let old = |vertex: VertexId| origins.vertices.get(vertex.index())[0].0 as usize;
        let normal = |corner| mesh.face_area(topology.face(corner)).normalize_or_zero();
        let is_hard = |edge: EdgeId| {
            mesh.structure.hard_edges[edge]
                || topology.ends(edge).into_iter().all(|end| is_faceted[old(end)])
                    && matches!(topology.edge_kind(edge), EdgeKind::Inner([a, b]) if normal(a).distance(normal(b)) > 1e-3)
        };
        mesh.structure.hard_edges = topology.edges().map(is_hard).collect();
        let Some(given) = mesh.given_normals().filter(|_| self.is_reshaded.contains(&true)) else {
            return Ok(mesh);
        };
        let mut normals = mesh.without_given_normals().corner_normals(context)?;
        for face in topology.faces() {
            if !topology.face_vertices(face).iter().any(|&it| self.is_reshaded[old(it)]) {
                normals[topology.corner_range(face)]
                    .copy_from_slice(&given[topology.corner_range(face)]);
            }
        }
        Ok(mesh.with_normals(normals))
    }
}

/// For each vertex, whether it is shaded flat all around, and shall stay so.
pub(super) fn faceted(mesh: &Mesh, settings: &Decimate) -> Vec<bool> {
    let is_hard = |&edge: &EdgeId| settings.keep_hard_edges && mesh.structure.hard_edges[edge];
    let topology = mesh.topology();
    topology.vertices().map(|it| topology.vertex_edges(it).iter().all(is_hard)).collect()
}

/// Whether more than the shading changes abruptly across an inner edge.
fn is_firm(mesh: &Mesh, edge: EdgeId, [a, b]: [CornerId; 2]) -> bool {
    let (structure, topology) = (&mesh.structure, mesh.topology());
    let group = |corner| {
        let face = topology.face(corner);
        (structure.face_surfaces[face], structure.face_parts[face])
    };
    let differ = |a: CornerId, b: CornerId| {
        mesh.colors.iter().flatten().any(|colors| !colors[a].abs_diff_eq(colors[b], 1e-4))
    };
    structure.creases[edge] > 0.0
        || group(a) != group(b)
        || mesh.uvs.iter().flatten().any(|uvs| !topology.joins_uvs(uvs, [a, b]))
        || differ(a, topology.next(b))
        || differ(b, topology.next(a))
}
