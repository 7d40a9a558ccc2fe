//! The new vertices of one step: their numbers, and the program that places them.
//!
//! Those of regular faces, edges and vertices come first within each kind, so that their loops need
//! no weights.

use super::{EdgeRole, Level, softened};
use crate::program::{Area, Command, Program, Sums, Terms};
use crate::{EdgeId, FaceId, Groups, Handle, VertexId};

/// The vertex that each old element becomes. Those that are not split have none that means anything.
pub(super) struct Points {
    pub of_faces: Vec<VertexId>,
    pub of_edges: Vec<VertexId>,
    pub of_vertices: Vec<VertexId>,
    /// What each new vertex comes from, in the order of the new vertices.
    pub faces: Vec<FaceId>,
    pub edges: Vec<EdgeId>,
    pub vertices: Vec<VertexId>,
}

/// The terms of one irregular point.
#[derive(Default)]
struct Stencil {
    old_vertices: Vec<(u32, f32)>,
    face_points: Vec<(u32, f32)>,
}

impl Points {
    pub fn of(level: &Level) -> (Self, Program) {
        let (topology, mut program) = (&level.source.topology, Program::default());
        let faces = level.place_faces(&mut program);
        let of_faces = numbers(&faces, 0, topology.face_count());
        let edges = level.place_edges(&of_faces, &mut program);
        let of_edges = numbers(&edges, faces.len(), topology.edge_count());
        let vertices = level.place_vertices(&of_faces, &mut program);
        let of_vertices = numbers(&vertices, faces.len() + edges.len(), topology.vertex_count());
        (Self { of_faces, of_edges, of_vertices, faces, edges, vertices }, program)
    }

    /// Each point as it would be without smoothing.
    pub fn linear_blends(&self, level: &Level) -> Sums {
        let (topology, mut sums) = (&level.source.topology, Sums::default());
        self.faces.iter().for_each(|&face| sums.push(mean(topology.face_vertices(face))));
        self.edges.iter().for_each(|&edge| sums.push(mean(&topology.ends(edge))));
        self.vertices.iter().for_each(|vertex| sums.push([(vertex.0, 1.0)]));
        sums
    }
}

fn numbers(order: &[impl Handle], first: usize, count: usize) -> Vec<VertexId> {
    let mut numbers = vec![VertexId(0); count];
    order.iter().zip(first..).for_each(|(old, new)| numbers[old.index()] = VertexId::at(new));
    numbers
}

fn mean(vertices: &[VertexId]) -> impl Iterator<Item = (u32, f32)> {
    vertices.iter().map(|vertex| (vertex.0, 1.0 / vertices.len() as f32))
}

fn old(terms: Terms) -> Command {
    Command::Load(Area::INPUT, terms)
}

fn new(terms: Terms) -> Command {
    Command::Load(Area::Output, terms)
}

impl Level<'_> {
    fn place_faces(&self, program: &mut Program) -> Vec<FaceId> {
        let topology = &self.source.topology;
        let (mut quads, mut others) = (Vec::with_capacity(topology.face_count()), Vec::new());
        let (mut corners, mut sums) =
            (Vec::with_capacity(topology.corner_count()), Sums::default());
        for face in topology.faces().filter(|&face| self.is_split[face]) {
            if let &[a, b, c, d] = topology.face_vertices(face) {
                quads.push(face);
                corners.extend([a.0, b.0, c.0, d.0]);
            } else {
                others.push(face);
                sums.push(mean(topology.face_vertices(face)));
            }
        }
        program.output(quads.len(), [old(Terms::even(4, corners, 0.25)), Command::Store]);
        program.output(others.len(), [old(sums.into()), Command::Store]);
        quads.append(&mut others);
        quads
    }

    fn place_edges(&self, of_faces: &[VertexId], program: &mut Program) -> Vec<EdgeId> {
        let (topology, count) = (&self.source.topology, self.roles.len());
        let (mut smooth, mut others) = (Vec::with_capacity(count), Vec::new());
        // The points of the last two faces at each edge.
        let mut sides = vec![[0; 2]; count];
        for face in topology.faces() {
            for &edge in topology.face_edges(face) {
                sides[edge] = [sides[edge][1], of_faces[face].0];
            }
        }
        let (mut ends, mut other_sides) = (Vec::with_capacity(2 * count), Vec::new());
        for edge in topology.edges().filter(|&edge| self.roles[edge] != EdgeRole::Kept) {
            if self.sharpness(edge) == 0.0 {
                sides[smooth.len()] = sides[edge];
                smooth.push(edge);
                ends.extend(topology.ends(edge).map(|end| end.0));
            } else {
                others.push(edge);
                other_sides.push(sides[edge]);
            }
        }
        sides.truncate(smooth.len());
        let sides = sides.into_flattened();
        let middles = |edges: &[EdgeId]| {
            let ends = edges.iter().flat_map(|&edge| topology.ends(edge)).map(|end| end.0);
            Terms::even(2, Vec::from_iter(ends), 0.5)
        };
        let loads = [old(Terms::even(2, ends, 0.25)), new(Terms::even(2, sides, 0.25))];
        self.output(program, &smooth, loads, middles);
        let loads = irregular(others.iter().zip(other_sides), |(&edge, sides), stencil| {
            let pull = (1.0 - self.sharpness(edge)).max(0.0) * 0.25;
            stencil.old_vertices.extend(topology.ends(edge).map(|end| (end.0, 0.5 - pull)));
            stencil
                .face_points
                .extend(sides.map(|it| (it, pull)).into_iter().filter(|_| pull > 0.0));
        });
        self.output(program, &others, loads, middles);
        smooth.append(&mut others);
        smooth
    }

    fn place_vertices(&self, of_faces: &[VertexId], program: &mut Program) -> Vec<VertexId> {
        let (topology, count) = (&self.source.topology, self.source.topology.vertex_count());
        let (mut regular, mut others) = (Vec::with_capacity(count), Vec::new());
        let (mut ring, mut sides) = (Vec::with_capacity(4 * count), Vec::with_capacity(4 * count));
        let corners = topology.polygons().iter().zip(of_faces);
        let corners = corners.flat_map(|(face, point)| face.iter().map(|it| (it.index(), point.0)));
        let around = Groups::sorted(count, corners);
        for vertex in topology.vertices() {
            if let Ok(edges) = <[_; 4]>::try_from(topology.vertex_edges(vertex))
                && edges.iter().all(|&edge| self.sharpness(edge) == 0.0)
                && let Ok(faces) = <[_; 4]>::try_from(around.get(vertex.index()))
            {
                regular.push(vertex);
                ring.extend(edges.map(|edge| topology.other_end(edge, vertex).0));
                sides.extend(faces);
            } else {
                others.push(vertex);
            }
        }
        let own = |vertices: &[VertexId], scale| {
            Terms::even(1, bytemuck::cast_slice(vertices).to_vec(), scale)
        };
        let (ring, sides) = (Terms::even(4, ring, 1.0 / 16.0), Terms::even(4, sides, 1.0 / 16.0));
        let loads = [old(own(&regular, 0.5)), old(ring), new(sides)];
        self.output(program, &regular, loads, |vertices| own(vertices, 1.0));
        let loads = irregular(others.iter(), |&vertex, stencil| {
            let faces = around.get(vertex.index());
            // A crease that ends within this step counts with what is left of it.
            let fading = topology.vertex_edges(vertex).iter().map(|&edge| self.sharpness(edge));
            let fading = fading.filter(|&crease| crease > 0.0 && softened(crease) == 0.0);
            let (sum, count) = fading.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
            let share = if count > 0.0 { sum / count } else { 1.0 };
            self.add_vertex_rule(vertex, |crease| crease, share, faces, stencil);
            if share < 1.0 {
                self.add_vertex_rule(vertex, softened, 1.0 - share, faces, stencil);
            }
        });
        self.output(program, &others, loads, |vertices| own(vertices, 1.0));
        regular.append(&mut others);
        regular
    }

    /// Adds `share` of where a vertex goes, if its edges are as sharp as `crease` makes them.
    fn add_vertex_rule(
        &self,
        vertex: VertexId,
        crease: fn(f32) -> f32,
        share: f32,
        face_points: &[u32],
        stencil: &mut Stencil,
    ) {
        let topology = &self.source.topology;
        let edges = topology.vertex_edges(vertex);
        let sharp = edges.iter().filter(|&&edge| crease(self.sharpness(edge)) > 0.0);
        let is_still =
            |&edge: &EdgeId| matches!(self.roles[edge], EdgeRole::Kept | EdgeRole::Frontier);
        let is_pinned =
            edges.iter().any(is_still) || face_points.len() == 1 && self.settings.keeps_corners;
        let toward =
            |weight: f32| move |&edge| (topology.other_end(edge, vertex).0, share * weight);
        let own = match sharp.clone().count() {
            2 if !is_pinned => {
                stencil.old_vertices.extend(sharp.map(toward(0.125)));
                0.75
            }
            0 | 1 if !is_pinned && !edges.is_empty() && edges.len() == face_points.len() => {
                let valence = edges.len() as f32;
                let weight = 1.0 / (valence * valence);
                stencil.old_vertices.extend(edges.iter().map(toward(weight)));
                stencil.face_points.extend(face_points.iter().map(|&it| (it, share * weight)));
                (valence - 2.0) / valence
            }
            _ => 1.0,
        };
        stencil.old_vertices.push((vertex.0, share * own));
    }

    /// Adds a loop for the points of `elements`, which lie between `linear` and `smooth`.
    fn output<Id>(
        &self,
        program: &mut Program,
        elements: &[Id],
        smooth: impl IntoIterator<Item = Command>,
        linear: impl Fn(&[Id]) -> Terms,
    ) {
        let mut commands = Vec::from_iter(smooth);
        if self.settings.blends {
            commands.extend([Command::Scale(0), Command::Hold, old(linear(elements))]);
            commands.extend([Command::Scale(1), Command::AddHeld]);
        }
        commands.push(Command::Store);
        program.output(elements.len(), commands);
    }
}

fn irregular<T>(elements: impl Iterator<Item = T>, fill: impl Fn(T, &mut Stencil)) -> [Command; 2] {
    let (mut stencil, mut old_vertices, mut face_points) = <(Stencil, Sums, Sums)>::default();
    for element in elements {
        fill(element, &mut stencil);
        old_vertices.push(stencil.old_vertices.drain(..));
        face_points.push(stencil.face_points.drain(..));
    }
    [old(old_vertices.into()), new(face_points.into())]
}
