//! Cuts new loops through rings of faces.

use rustc_hash::FxHashSet;
use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{
    CornerId, EdgeId, Element, FaceId, Mesh, Rebuild, Recording, Structure, VertexId, check_size,
};

use super::taking::refuse_lesser;
use crate::rings::rings;

operator! {
    /// Cuts new loops across edges, and on through all faces with four corners in their rings.
    /// The shape stays as it is, and the new loops are selected.
    LoopCut = "mesh.loop_cut", (source: Mesh) -> Mesh {
        /// How many loops cross each ring.
        count: i32 = 1, limit 1..=1000, slider 1..=16;
        /// Moves them to one side: at -1 or 1 the outermost lies on the loop that was there.
        slide: f32 = 0.0, limit -1.0..=1.0;
        /// The edges that are cut across.
        on: Marking = Marking::SELECTED;
    }
}

/// Where a cut meets the side of a face, and how far along that side it is.
type Stop = (VertexId, f32);

impl Operator for LoopCut {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        if !source.structure.edge_marks.iter().any(|mark| mark.matches(self.on)) {
            return refuse_lesser(source, self.on, "Loop cut takes edges");
        }
        let settings = ("loop cut", self.count, self.slide.to_bits(), self.on);
        let recording = source.record(settings, context, |it| self.record(it, context))?;
        recording.replay(&source, Parameters::default(), context)
    }

    fn summary(&self) -> String {
        format!("{} loop{}", self.count, if self.count == 1 { "" } else { "s" })
    }
}

impl LoopCut {
    fn record(&self, old: &Structure, context: &Context) -> Result<Recording, Failure> {
        let topology = &*old.topology;
        let starts = rings(topology, &old.matching(Element::Edges, self.on));
        let pieces = |&edge: &EdgeId| starts[edge].map_or(1, |_| self.count as u64 + 1);
        let sizes = topology.faces().map(|face| match topology.face_edges(face) {
            [a, b, _, _] => [1, 4].map(|each| each * pieces(a) * pieces(b)),
            edges => [1, edges.iter().map(pieces).sum()],
        });
        let wires = topology.wires().map(|edge| [0, pieces(&edge)]);
        let [faces, corners] = sizes.chain(wires).fold([0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        check_size(faces, corners)?;

        let mut rebuild = Rebuild::new(old);
        topology.vertices().for_each(|vertex| _ = rebuild.kept(vertex));
        let share = |cut: i32| (cut as f32 + self.slide) / (self.count + 1) as f32;
        let mut cuts = vec![Vec::new(); topology.edge_count()];
        for edge in topology.edges() {
            let start = starts[edge].unwrap_or(topology.ends(edge)[0]);
            let end = topology.other_end(edge, start);
            // No cut lies quite on an old vertex, where faces would have no area.
            let shares = (1..=self.count).map(|cut| share(cut).clamp(1e-4, 1.0 - 1e-4));
            let stop = |it: f32| (rebuild.vertex([(start, 1.0 - it), (end, it)]), it);
            cuts[edge] = shares.take_while(|_| starts[edge].is_some()).map(stop).collect();
            if topology.is_wire(edge) {
                let inner = cuts[edge].iter().map(|it: &Stop| it.0);
                let row = Vec::from_iter([start].into_iter().chain(inner).chain([end]));
                row.windows(2).for_each(|it| rebuild.edge([it[0], it[1]], Some(edge)));
            }
        }
        let side = |corner: CornerId| {
            let (edge, from) = (topology.edge(corner), topology.vertex(corner));
            let mut stops = vec![(from, 0.0)];
            match starts[edge] == Some(from) {
                true => stops.extend(&cuts[edge]),
                false => stops.extend(cuts[edge].iter().rev().map(|it| (it.0, 1.0 - it.1))),
            }
            stops.push((topology.vertex(topology.next(corner)), 1.0));
            stops
        };
        let mut crossed = FxHashSet::default();
        for face in topology.faces() {
            context.check()?;
            let corners = Vec::from_iter(topology.corners(face));
            let sides = Vec::from_iter(corners.iter().copied().map(side));
            // Two faces between the same two edges would get the same cut, which four faces share.
            let mut is_new = |at: usize| {
                let [a, b] = [at, at + 2].map(|at| topology.edge(corners[at]));
                sides[at].len() == 2
                    || sides[1 - at].len() > 2
                    || crossed.insert([a.min(b), a.max(b)])
            };
            if corners.len() == 4 && is_new(0) && is_new(1) {
                lattice(&mut rebuild, face, &corners, &sides);
                continue;
            }
            for (&corner, stops) in corners.iter().zip(&sides) {
                for &(vertex, share) in &stops[..stops.len() - 1] {
                    rebuild.corner(vertex, [(corner, 1.0 - share), (topology.next(corner), share)]);
                }
            }
            rebuild.end_face(face);
        }
        let (mut recording, origins) = rebuild.finish_with_origins()?;
        let is_loop = Vec::from_iter(origins.edges.iter().map(Option::is_none));
        let structure = &mut recording.structure;
        if is_loop.contains(&true) {
            structure.select(Element::Edges, &is_loop);
        } else {
            let vertices = 0..structure.topology.vertex_count();
            let is_new = Vec::from_iter(vertices.map(|it| it >= topology.vertex_count()));
            structure.select(Element::Vertices, &is_new);
        }
        Ok(recording)
    }
}

/// Fills a face of four sides with the faces between its cuts.
fn lattice(rebuild: &mut Rebuild, face: FaceId, corners: &[CornerId], sides: &[Vec<Stop>]) {
    let (across, up) = (sides[0].len() - 1, sides[1].len() - 1);
    let mut points = Vec::new();
    for (row, column) in (0..=up).flat_map(|row| (0..=across).map(move |column| (row, column))) {
        let (low, high) = (sides[0][column], sides[2][across - column]);
        let (right, left) = (sides[1][row], sides[3][up - row]);
        let (known, u, v) = match (row, column) {
            (0, _) => (Some(low.0), low.1, 0.0),
            (_, 0) => (Some(left.0), 0.0, 1.0 - left.1),
            _ if row == up => (Some(high.0), 1.0 - high.1, 1.0),
            _ if column == across => (Some(right.0), 1.0, right.1),
            _ => (None, low.1, right.1),
        };
        let shares = [(1.0 - u) * (1.0 - v), u * (1.0 - v), u * v, (1.0 - u) * v];
        let inner = || rebuild.vertex(sides.iter().map(|side| side[0].0).zip(shares));
        points.push((known.unwrap_or_else(inner), shares));
    }
    for first in (0..up).flat_map(|row| (0..across).map(move |it| row * (across + 1) + it)) {
        for (vertex, shares) in [0, 1, across + 2, across + 1].map(|step| points[first + step]) {
            rebuild.corner(vertex, corners.iter().copied().zip(shares).filter(|it| it.1 > 0.0));
        }
        rebuild.end_face(face);
    }
}
