//! Makes one vertex of several.

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{
    Column, CornerId, EdgeId, Groups, Handle, Mesh, Rebuild, Recording, Structure, Unions, VertexId,
};

use super::cycles::cycles;

/// Which vertices become one, and which faces go.
#[derive(Hash)]
pub(super) struct Fusion {
    /// For each vertex, the one that stands for it, and for itself.
    pub targets: Column<VertexId>,
    /// For each face.
    pub is_dropped: Column<bool>,
    /// Whether they meet in their middle, or else at their target.
    pub meets_halfway: bool,
}

impl Fusion {
    /// The fused mesh, and for each of its vertices whether it was several. A closed mesh stays so.
    pub fn apply(&self, source: &Mesh, context: &Context) -> Result<(Mesh, Vec<bool>), Failure> {
        let recorded = source.record(("fuse", self), context, |old| self.record(old, context))?;
        let mesh = recorded.0.replay(source, Parameters::default(), context)?;
        // Corners that were apart may now be in one fan, with normals that differ.
        let reshaded = mesh.given_normals().map(|given| mesh.with_normals(given.to_vec()));
        Ok((reshaded.unwrap_or(mesh), recorded.1.clone()))
    }

    fn record(
        &self,
        old: &Structure,
        context: &Context,
    ) -> Result<(Recording, Vec<bool>), Failure> {
        let (topology, mut rebuild) = (&*old.topology, Rebuild::new(old));
        let target = |corner: CornerId| self.targets[topology.vertex(corner)];
        let members = topology.vertices().map(|it| (self.targets[it].index(), it));
        let members = Groups::sorted(topology.vertex_count(), members);
        let is_joint = |target: VertexId| members.get(target.index()).len() > 1;

        let mut faces = Groups::default();
        for face in topology.faces().filter(|&face| !self.is_dropped[face]) {
            let corners = topology.corners(face);
            if !corners.clone().map(target).any(is_joint) {
                faces.push(corners);
                continue;
            }
            context.check()?;
            // A face that is pinched falls into several, and what has no area goes.
            let steps = Vec::from_iter(corners.map(|it| [it, topology.next(it)].map(target)));
            let first = topology.corner_range(face).start;
            for ring in cycles(&steps) {
                faces.push(ring.into_iter().map(|at| CornerId::at(first + at)));
            }
        }
        let polygons = faces.iter().map(|corners| corners.iter().copied().map(target));
        let stays = without_doubles(&polygons.collect(), topology.vertex_count());

        let (mut made, mut joints) = (vec![None; topology.vertex_count()], Vec::new());
        let mut vertex = |rebuild: &mut Rebuild, old: VertexId| {
            let target = self.targets[old];
            *made[target].get_or_insert_with(|| {
                joints.push(is_joint(target));
                let all = if self.meets_halfway { members.get(target.index()) } else { &[target] };
                rebuild.vertex(all.iter().map(|&it| (it, 1.0 / all.len() as f32)))
            })
        };
        let ends = |edge: EdgeId| topology.ends(edge).map(|end| self.targets[end]);
        let mut edges = Vec::from_iter(topology.wires());
        edges.retain(|&edge| ends(edge)[0] != ends(edge)[1]);
        for (corners, _) in faces.iter().zip(stays).filter(|it| it.1) {
            for &corner in corners {
                let vertex = vertex(&mut rebuild, topology.vertex(corner));
                rebuild.corner(vertex, [(corner, 1.0)]);
                let edge = topology.edge(corner);
                edges.extend(ends(edge).into_iter().any(is_joint).then_some(edge));
            }
            rebuild.end_face(topology.face(corners[0]));
        }
        // Of the edges that become one, the last counts, and that is the sharpest.
        edges.sort_by_key(|&edge| (old.hard_edges[edge], old.creases[edge].to_bits()));
        for edge in edges {
            let ends = ends(edge).map(|end| vertex(&mut rebuild, end));
            rebuild.edge(ends, Some(edge));
        }
        topology.loose_points().for_each(|point| _ = vertex(&mut rebuild, point));
        Ok((rebuild.finish()?, joints))
    }
}

/// Which faces stay, so that walls between solids go and a piece that is there twice is there once.
/// Taking out just any double would leave a hole. A sheet with two sides keeps them.
fn without_doubles(faces: &Groups<VertexId>, vertex_count: usize) -> Vec<bool> {
    // Each face from its least vertex, towards the lesser neighbour.
    let (mut outlines, mut ways) = (Groups::default(), Vec::new());
    let mut pieces = Unions::new(vertex_count);
    for face in faces.iter() {
        let (count, first) = (face.len(), (0..face.len()).min_by_key(|&at| face[at]).unwrap_or(0));
        let is_back = face[(first + count - 1) % count] < face[(first + 1) % count];
        let at = |step| if is_back { first + count - step } else { first + step } % count;
        outlines.push((0..count).map(|step| face[at(step)]));
        ways.push(usize::from(is_back));
        face.iter().for_each(|vertex| pieces.join(face[0].index(), vertex.index()));
    }
    let mut counts = FxHashMap::<&[VertexId], [usize; 2]>::default();
    let mut rank = |(outline, &way): (_, &usize)| {
        let count = &mut counts.entry(outline).or_default()[way];
        std::mem::replace(count, *count + 1)
    };
    let ranks = Vec::from_iter(outlines.iter().zip(&ways).map(&mut rank));

    // How many times over each piece is there: the greatest divisor of all its surpluses.
    let (pieces, piece_count) = pieces.numbered();
    let surplus = |face: usize| {
        let counts = counts[outlines.get(face)];
        counts[ways[face]].saturating_sub(counts[1 - ways[face]])
    };
    let piece = |face: usize| pieces[outlines.get(face)[0]] as usize;
    let mut layers = vec![0; piece_count];
    for face in 0..faces.len() {
        let (layers, mut rest) = (&mut layers[piece(face)], surplus(face));
        while rest != 0 {
            (*layers, rest) = (rest, *layers % rest);
        }
    }
    let kept = |face| surplus(face).checked_div(layers[piece(face)]).unwrap_or(1);
    (0..faces.len()).map(|face| ranks[face] < kept(face)).collect()
}
