//! The index part of an extrusion.
//!
//! The result has the old faces and corners under their old numbers, then the sides, outline by
//! outline and each from the bottom up, and then the backs.

use werkbank_graph::{Context, Failure, Marking};
use werkbank_mesh::program::Program;
use werkbank_mesh::{
    CornerId, EdgeId, Element, FaceId, Groups, Handle, Rebuild, Recording, Structure, Topology,
    Unions, VertexId, Weighed, check_size,
};

use crate::topology::new_faces::mark_faces;

/// All that a recording depends on, beside the structure.
#[derive(Clone, Copy, Hash)]
pub(super) struct Settings {
    pub joins_faces: bool,
    pub steps: u32,
    pub is_solid: bool,
    /// Whether the sides lie in the surface that they come from.
    pub is_inset: bool,
    pub mark_sides: Marking,
    pub mark_caps: Marking,
    pub on: Marking,
}

/// The corners around a vertex that move as one. Regions that only touch there have one each.
#[derive(Clone, Copy, Default)]
pub(super) struct Wedge {
    /// The sides of the outline that arrive and leave here. Within a region there are none.
    pub outline: Option<[CornerId; 2]>,
    /// The vertex that stays behind, if a side or a back needs one.
    pub base: Option<VertexId>,
    /// The vertex of the cap. On an outline those of the lower steps come just before it.
    pub top: VertexId,
}

/// What lies behind a region.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backing {
    /// The rest of the mesh, or nothing.
    Mesh,
    /// A back of its own.
    Solid,
    /// The other face of a two-faced polygon.
    Twin,
}

/// What the vertex part needs to know.
#[derive(Default)]
pub(super) struct Layout {
    pub steps: u32,
    pub regions: Groups<FaceId>,
    pub backings: Vec<Backing>,
    pub region_of_faces: Vec<u32>,
    pub wedges: Vec<Wedge>,
    pub wedge_corners: Groups<CornerId>,
    pub wedge_of_corners: Vec<u32>,
    /// The closed runs of old sides from which new faces rise.
    pub outlines: Groups<CornerId>,
    /// For each side of the outlines, the edges that rise from its start.
    pub rising: Groups<EdgeId>,
    /// Puts every new vertex where the one was that it comes from.
    pub copies: Program,
}

impl Weighed for Layout {
    fn bytes(&self) -> usize {
        (self.regions.bytes() + self.region_of_faces.bytes())
            + (self.wedges.bytes() + self.wedge_corners.bytes() + self.wedge_of_corners.bytes())
            + (self.outlines.bytes() + self.rising.bytes() + self.copies.bytes())
    }
}

impl Layout {
    pub fn wedge(&self, corner: CornerId) -> Wedge {
        self.wedges[self.wedge_of_corners[corner] as usize]
    }

    /// The vertex over a corner after so many steps.
    pub fn vertex(&self, corner: CornerId, level: u32) -> VertexId {
        match self.wedge(corner) {
            Wedge { base: Some(base), .. } if level == 0 => base,
            Wedge { top, .. } => VertexId(top.0 + level - self.steps),
        }
    }

    fn backing(&self, face: FaceId) -> Backing {
        self.backings[self.region_of_faces[face] as usize]
    }

    fn find_outlines(&mut self, topology: &Topology) {
        let mut is_seen = vec![false; topology.corner_count()];
        let mut outlines = Groups::default();
        for [_, first] in self.wedges.iter().filter_map(|wedge| wedge.outline) {
            if !is_seen[first] {
                let after = |side: &CornerId| Some(self.wedge(topology.next(*side)).outline?[1]);
                let sides = std::iter::successors(Some(first), after);
                outlines.push(sides.take_while(|&it| !std::mem::replace(&mut is_seen[it], true)));
            }
        }
        self.outlines = outlines;
    }
}

impl Settings {
    pub fn record(
        self,
        source: &Structure,
        context: &Context,
    ) -> Result<(Recording, Layout), Failure> {
        let (old, is_taken) = (&*source.topology, source.matching(Element::Faces, self.on));
        let mut layout = self.group(old, &is_taken);
        let sides = layout.outlines.items().len() as u64 * u64::from(self.steps);
        let copies = 1 + u64::from(self.is_solid);
        let (faces, corners) = (old.face_count() as u64, old.corner_count() as u64);
        check_size(copies * faces + sides, copies * corners + 4 * sides)?;

        let mut rebuild = Rebuild::new(source);
        rebuild.keep_loose();
        for at in 0..layout.wedges.len() {
            let corner = layout.wedge_corners.get(at)[0];
            let (vertex, backing) = (old.vertex(corner), layout.backing(old.face(corner)));
            let wedge = &mut layout.wedges[at];
            wedge.base = match backing {
                Backing::Solid => Some(rebuild.copy(vertex)),
                _ => wedge.outline.map(|_| rebuild.kept(vertex)),
            };
            for _ in 0..if wedge.outline.is_some() { self.steps } else { 1 } {
                wedge.top = rebuild.copy(vertex);
            }
        }
        let at = |corner, level| (layout.vertex(corner, level), corner);
        for face in old.faces() {
            match is_taken[face] {
                true => rebuild.face(face, old.corners(face).map(|it| at(it, self.steps))),
                false => rebuild.keep_face(face),
            };
        }
        for &from in layout.outlines.items() {
            context.check()?;
            let to = old.next(from);
            for low in 0..self.steps {
                let corners = [at(from, low), at(to, low), at(to, low + 1), at(from, low + 1)];
                rebuild.face(old.face(from), corners);
            }
        }
        let sides = old.face_count()..rebuild.face_count();
        for face in old.faces().filter(|&it| is_taken[it] && layout.backing(it) == Backing::Solid) {
            rebuild.face(face, old.reversed_corners(face).map(|it| at(it, 0)));
        }

        let (mut recording, origins) = rebuild.finish_with_origins()?;
        layout.copies = Program::summing(origins.vertices);
        let structure = &mut recording.structure;
        layout.rising = self.finish_sides(structure, source, &layout, &is_taken);
        let selects_sides = self.mark_sides.switches & Marking::SELECTED.switches != 0;
        let mut selection = is_taken.clone();
        selection.resize(sides.end, selects_sides);
        selection.resize(structure.topology.face_count(), false);
        structure.select(Element::Faces, &selection);
        mark_faces(structure, sides, self.mark_sides);
        mark_faces(structure, (0..is_taken.len()).filter(|&it| is_taken[it]), self.mark_caps);
        Ok((recording, layout))
    }

    /// Finds the regions, wedges and outlines.
    fn group(self, old: &Topology, is_taken: &[bool]) -> Layout {
        let is_twin = Vec::from_iter(old.faces().map(|face| has_twin(old, face)));
        let joined = |side: CornerId| {
            let goes_along = |it: CornerId| is_taken[old.face(it)] && !is_twin[old.face(it)];
            old.opposite(side).filter(|&it| self.joins_faces && goes_along(side) && goes_along(it))
        };
        let taken = old.faces().filter(|&face| is_taken[face]);
        let corners = taken.clone().flat_map(|face| old.corners(face));
        let (mut regions, mut wedges) =
            (Unions::new(old.face_count()), Unions::new(old.corner_count()));
        for (side, other) in corners.clone().filter_map(|it| Some((it, joined(it)?))) {
            regions.join(old.face(side).index(), old.face(other).index());
            wedges.join(side.index(), old.next(other).index());
        }
        let (regions, region_of_faces) = sets_of(regions, taken);
        let (wedge_corners, wedge_of_corners) = sets_of(wedges, corners);

        let wedge = |corners: &[CornerId]| {
            let arriving =
                corners.iter().map(|&it| old.previous(it)).find(|&it| joined(it).is_none());
            let leaving = corners.iter().copied().find(|&it| joined(it).is_none());
            Wedge { outline: arriving.zip(leaving).map(Into::into), ..Wedge::default() }
        };
        let is_whole = if self.is_solid { in_whole_pieces(old, is_taken) } else { Vec::new() };
        let backing = |faces: &[FaceId]| match faces[0] {
            face if is_twin[face] => Backing::Twin,
            face if self.is_solid && is_whole[face] => Backing::Solid,
            _ => Backing::Mesh,
        };
        let mut layout = Layout {
            steps: self.steps,
            backings: regions.iter().map(backing).collect(),
            wedges: wedge_corners.iter().map(wedge).collect(),
            regions,
            region_of_faces,
            wedge_corners,
            wedge_of_corners,
            ..Layout::default()
        };
        layout.find_outlines(old);
        layout
    }

    /// Makes the sides hard at the bottom and the top and smooth between, and gives the rising edges.
    /// An inset is shaded as the surface was.
    fn finish_sides(
        self,
        structure: &mut Structure,
        source: &Structure,
        layout: &Layout,
        is_taken: &[bool],
    ) -> Groups<EdgeId> {
        let old = &*source.topology;
        let (mut hard, mut creases) = (structure.hard_edges.to_vec(), structure.creases.to_vec());
        let (mut rising, steps) = (Groups::default(), self.steps as usize);
        for (at, &side) in layout.outlines.items().iter().enumerate() {
            let first = old.face_count() + at * steps;
            let edges = |step: usize| structure.topology.face_edges(FaceId::at(first + step));
            for step in 1..steps {
                (hard[edges(step)[0]], creases[edges(step)[0]]) = (false, 0.0);
            }
            let is_waist = layout.backing(old.face(side)) == Backing::Twin
                && old.opposite(side).is_some_and(|it| is_taken[old.face(it)]);
            (hard[edges(0)[0]], hard[edges(steps - 1)[2]]) = match self.is_inset {
                true => (source.hard_edges[old.edge(side)], false),
                false => (!is_waist, true),
            };
            rising.push((0..steps).map(|step| edges(step)[3]));
        }
        (structure.hard_edges, structure.creases) = (hard.into(), creases.into());
        rising
    }
}

/// Whether one other face lies across every edge of a face.
fn has_twin(topology: &Topology, face: FaceId) -> bool {
    let mut others = topology.corners(face).map(|it| Some(topology.face(topology.opposite(it)?)));
    let Some(twin) = others.next().flatten() else { return false };
    topology.corners(twin).len() == topology.corners(face).len()
        && others.all(|it| it == Some(twin))
}

/// For each face, whether it is taken, as are all that can be reached from it across edges.
fn in_whole_pieces(topology: &Topology, is_taken: &[bool]) -> Vec<bool> {
    let mut pieces = Unions::new(topology.face_count());
    for pair in topology.edges().flat_map(|edge| topology.edge_corners(edge).windows(2)) {
        pieces.join(topology.face(pair[0]).index(), topology.face(pair[1]).index());
    }
    let (pieces, count) = pieces.numbered();
    let mut is_whole = vec![true; count];
    pieces.iter().zip(is_taken).for_each(|(&piece, is_taken)| is_whole[piece as usize] &= is_taken);
    pieces.iter().map(|&piece| is_whole[piece as usize]).collect()
}

/// The sets that `members` are in, and the number of each member's set.
fn sets_of<T: Handle + Default>(
    unions: Unions,
    members: impl Iterator<Item = T> + Clone,
) -> (Groups<T>, Vec<u32>) {
    let (mut sets, all) = unions.numbered();
    let (mut numbers, mut count) = (vec![None; all], 0);
    for member in members.clone() {
        let set = &mut sets[member.index()];
        *set = *numbers[*set as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    (Groups::sorted(count as usize, members.map(|it| (sets[it.index()] as usize, it))), sets)
}
