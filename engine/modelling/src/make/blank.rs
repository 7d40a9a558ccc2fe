//! A new mesh that lacks only its positions, so that it can be cached by its counts.

use werkbank_graph::Failure;
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Column, Mesh, Polygons, Structure, Topology, VertexId, Weighed};

/// A vertex by its number, and its UV in one face.
pub(super) type Corner = (u32, Vec2);

/// Collects the faces of a [`Blank`].
#[derive(Default)]
pub(super) struct Draft {
    polygons: Polygons,
    uvs: Vec<Vec2>,
    hard_edges: Vec<[VertexId; 2]>,
}

impl Draft {
    pub fn face(&mut self, corners: &[Corner]) {
        self.polygons.push(corners.iter().map(|corner| VertexId(corner.0)));
        self.uvs.extend(corners.iter().map(|corner| corner.1));
    }

    /// The quads of a sheet that shows the whole texture. `vertex` counts from the bottom left.
    pub fn sheet(&mut self, [columns, rows]: [u32; 2], vertex: impl Fn(u32, u32) -> u32) {
        let uv = |x, y| Vec2::new(x as f32 / columns as f32, (rows - y) as f32 / rows as f32);
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let around = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            self.face(&around.map(|(x, y)| (vertex(x, y), uv(x, y))));
        }
    }

    /// Breaks the shading between two vertices, if they turn out to have an edge.
    pub fn harden(&mut self, ends: [u32; 2]) {
        self.hard_edges.push(ends.map(VertexId));
    }

    pub fn finish(self, vertex_count: usize) -> Result<Blank, Failure> {
        let mut structure = Structure::new(Topology::new(vertex_count, self.polygons, &[])?);
        harden(&mut structure, self.hard_edges);
        Ok(Blank { structure, uvs: Some(self.uvs.into()) })
    }
}

/// Breaks the shading between each pair of vertices that has an edge.
pub(super) fn harden(structure: &mut Structure, pairs: impl IntoIterator<Item = [VertexId; 2]>) {
    let mut pairs = pairs.into_iter().peekable();
    if pairs.peek().is_some() {
        let edges = pairs.filter_map(|[a, b]| structure.topology.edge_between(a, b));
        structure.hard_edges =
            structure.hard_edges.edited(|is_hard| edges.for_each(|edge| is_hard[edge] = true));
    }
}

pub(super) struct Blank {
    pub structure: Structure,
    pub uvs: Option<Column<Vec2>>,
}

impl Blank {
    /// A line through so many vertices. It takes three to close it.
    pub fn wire(count: usize, is_closed: bool) -> Result<Self, Failure> {
        let count = count as u32;
        let edges = if is_closed && count > 2 { count } else { count.saturating_sub(1) };
        let wires = Vec::from_iter((0..edges).map(|at| [at, (at + 1) % count].map(VertexId)));
        let topology = Topology::new(count as usize, Polygons::default(), &wires)?;
        Ok(Self { structure: Structure::new(topology), uvs: None })
    }

    pub fn at(&self, positions: Vec<Vec3>) -> Result<Mesh, Failure> {
        let mut mesh = Mesh::of(self.structure.clone(), positions)?;
        mesh.uvs[0] = self.uvs.clone();
        Ok(mesh)
    }
}

impl Weighed for Blank {
    fn bytes(&self) -> usize {
        self.structure.bytes() + self.uvs.as_ref().map_or(0, Weighed::bytes)
    }
}

/// A blank with the positions that it has at a size of 1.
pub(super) struct Pattern {
    pub blank: Blank,
    pub points: Vec<Vec3>,
}

impl Pattern {
    pub fn of(draft: Draft, points: Vec<Vec3>) -> Result<Self, Failure> {
        Ok(Self { blank: draft.finish(points.len())?, points })
    }

    pub fn scaled(&self, size: Vec3) -> Result<Mesh, Failure> {
        self.blank.at(self.points.iter().map(|&point| point * size).collect())
    }
}

impl Weighed for Pattern {
    fn bytes(&self) -> usize {
        self.blank.bytes() + self.points.bytes()
    }
}
