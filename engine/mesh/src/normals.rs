//! The directions that faces, vertices and corners look in.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use werkbank_graph::{Context, Failure};

use crate::program::{Area, Command, Parameters, Program, Sums, Terms};
use crate::{Column, CornerId, EdgeKind, Groups, Handle, Mesh, Topology, Unions, Weighed, memo};

/// The groups of corners that share a normal: those around a vertex that no hard edge parts.
#[derive(Debug)]
pub struct Fans {
    /// The fan of each corner.
    pub of_corners: Vec<u32>,
    /// The corners of each fan.
    pub corners: Groups<CornerId>,
    normals: Program,
}

impl Weighed for Fans {
    fn bytes(&self) -> usize {
        self.of_corners.bytes() + self.corners.bytes() + self.normals.bytes()
    }
}

impl Program {
    /// Adds loops that leave each face's normal in the scratch area, twice as long as its area.
    /// Gives the number of the first.
    pub fn face_areas(&mut self, topology: &Topology) -> usize {
        // A face is a fan of quadrilaterals, and the area of each follows from its diagonals.
        let (mut ends, mut pieces) = ([const { Vec::new() }; 4], Sums::default());
        let first = self.scratch(0, []);
        for face in topology.polygons().iter() {
            let start = first + ends[0].len();
            for at in (1..face.len() - 1).step_by(2) {
                let corners = [at + 1, 0, (at + 2) % face.len(), at];
                ends.iter_mut().zip(corners).for_each(|(ends, at)| ends.push(face[at].0));
            }
            pieces.push((start..first + ends[0].len()).map(|piece| (piece as u32, 1.0)));
        }
        let load = |indices, sign| Command::Load(Area::INPUT, Terms::even(1, indices, sign));
        let (count, [a, b, c, d]) = (ends[0].len(), ends);
        let diagonals = [load(a, 1.0), load(b, -1.0), Command::Hold, load(c, 1.0), load(d, -1.0)];
        self.scratch(count, diagonals.into_iter().chain([Command::CrossHeld, Command::Store]));
        if count == pieces.len() {
            return first;
        }
        self.scratch(pieces.len(), [Command::Load(Area::Scratch, pieces.into()), Command::Store])
    }

    /// A program that outputs a normal for each group of corners. Large faces count for more.
    fn normals<'a>(topology: &Topology, groups: impl Iterator<Item = &'a [CornerId]>) -> Self {
        let mut program = Self::default();
        let first = program.face_areas(topology) as u32;
        let term = |corner: &CornerId| (first + topology.face(*corner).0, 1.0);
        let sums = Sums::from_iter(groups.map(|corners| corners.iter().map(term)));
        let (count, load) = (sums.len(), Command::Load(Area::Scratch, sums.into()));
        program.output(count, [load, Command::Unit(Vec4::Y), Command::Store]);
        program
    }
}

impl Mesh {
    /// Which corners share a normal.
    pub fn fans(&self, context: &Context) -> Result<Arc<Fans>, Failure> {
        let (topology, hard_edges) = (self.topology(), &self.structure.hard_edges);
        memo((topology, hard_edges), context, || {
            let mut unions = Unions::new(topology.corner_count());
            for edge in topology.edges().filter(|&edge| !hard_edges[edge]) {
                if let EdgeKind::Inner([a, b]) = topology.edge_kind(edge) {
                    unions.join(a.index(), topology.next(b).index());
                    unions.join(b.index(), topology.next(a).index());
                }
            }
            context.check()?;
            let (of_corners, count) = unions.numbered();
            let members = of_corners.iter().zip(0..).map(|(&fan, at)| (fan as usize, CornerId(at)));
            let corners = Groups::sorted(count, members);
            Ok(Fans { normals: Program::normals(topology, corners.iter()), of_corners, corners })
        })
    }

    /// The normal of each of its [fans](Self::fans), one long. Faces without area look up.
    pub fn fan_normals(&self, fans: &Fans, context: &Context) -> Result<Vec<Vec3>, Failure> {
        match &self.given_normals {
            Some(given) => Ok(fans.corners.iter().map(|corners| given[corners[0]]).collect()),
            None => fans.normals.run(&self.positions, Parameters::default(), context),
        }
    }

    /// The normal that each corner is shaded with, one long.
    pub fn corner_normals(&self, context: &Context) -> Result<Vec<Vec3>, Failure> {
        let fans = self.fans(context)?;
        let normals = self.fan_normals(&fans, context)?;
        Ok(fans.of_corners.iter().map(|&fan| normals[fan as usize]).collect())
    }

    /// One normal for each vertex, whatever edges are hard. Moving along these tears nothing.
    pub fn vertex_normals(&self, context: &Context) -> Result<Vec<Vec3>, Failure> {
        let topology = self.topology();
        let corners = topology.vertices().map(|vertex| topology.vertex_corners(vertex));
        let record = || Ok(Program::normals(topology, corners));
        let program = memo(("vertex normals", topology), context, record)?;
        program.run(&self.positions, Parameters::default(), context)
    }

    /// The normal of each corner, if they do not follow from the shape.
    pub fn given_normals(&self) -> Option<&Column<Vec3>> {
        self.given_normals.as_ref()
    }

    /// The mesh with a normal for each corner, and with hard edges exactly where those differ.
    /// A normal without a length is that of its face.
    pub fn with_normals(&self, mut normals: Vec<Vec3>) -> Self {
        let topology = self.topology();
        assert_eq!(normals.len(), topology.corner_count());
        for (normal, corner) in normals.iter_mut().zip((0..).map(CornerId)) {
            let flat = || self.face_area(topology.face(corner)).normalize_or(Vec3::Y);
            *normal = normal.try_normalize().unwrap_or_else(flat);
        }
        // Files round their normals, and so does every blend.
        let differs = |a: CornerId, b| !normals[a].abs_diff_eq(normals[topology.next(b)], 2e-3);
        let is_hard = |edge| match topology.edge_kind(edge) {
            EdgeKind::Inner([a, b]) => differs(a, b) || differs(b, a),
            _ => false,
        };
        let mut mesh = self.clone();
        mesh.structure.hard_edges = topology.edges().map(is_hard).collect();
        Self { given_normals: Some(normals.into()), ..mesh }
    }

    /// The same mesh with some of its vertices elsewhere. Given normals stay wherever no face changes.
    pub fn with_some_moved(
        &self,
        positions: Vec<Vec3>,
        context: &Context,
    ) -> Result<Self, Failure> {
        let (mut mesh, topology) = (self.with_positions(positions)?, self.topology());
        let Some(given) = &self.given_normals else { return Ok(mesh) };
        let mut is_disturbed = vec![false; topology.vertex_count()];
        for face in topology.polygons().iter() {
            if face.iter().any(|&vertex| mesh.positions[vertex] != self.positions[vertex]) {
                face.iter().for_each(|&vertex| is_disturbed[vertex] = true);
            }
        }
        let corners = topology.polygons().items().iter().zip(given.iter());
        let corners = corners.zip(mesh.corner_normals(context)?);
        let normals =
            corners.map(|((&vertex, &old), new)| if is_disturbed[vertex] { new } else { old });
        mesh.given_normals = Some(normals.collect());
        Ok(mesh)
    }

    /// The mesh with a normal for each corner and the hard edges that it has. The normals must be one
    /// long, and agree across the other edges.
    pub fn with_unit_normals(&self, normals: Column<Vec3>) -> Self {
        assert_eq!(normals.len(), self.topology().corner_count());
        Self { given_normals: Some(normals), ..self.clone() }
    }

    /// The mesh with normals that follow from its shape and its hard edges.
    pub fn without_given_normals(&self) -> Self {
        Self { given_normals: None, ..self.clone() }
    }
}
