//! Makes the vertices and faces of a bevel.

use werkbank_mesh::{CornerId, FaceId, Handle, Rebuild, Topology, VertexId};

use super::layout::{Filling, Gap, Lay, Layout, Settings};
use super::patch::{Grid, Node};

pub(super) struct Builder<'a> {
    pub settings: Settings<'a>,
    pub old: &'a Topology,
    pub rebuild: Rebuild<'a>,
    pub layout: Layout,
}

impl Builder<'_> {
    /// Adds the gaps and rows of a star. Where a strip ends in a face, that face's corner is told.
    pub fn add_rows(&mut self, star: &[CornerId], row_in_corners: &mut [Option<CornerId>]) {
        let (old, settings) = (self.old, self.settings);
        let mut gaps: Vec<Gap> = Vec::new();
        for &corner in star {
            let [first, last] = settings.anchors_of_corners[corner].unwrap_or_default();
            let before = old.previous(corner);
            let strip = old.opposite(before).filter(|_| settings.is_taken[old.edge(before)]);
            for anchor in [first, last].map(VertexId) {
                gaps.pop_if(|it| it.anchor == anchor);
                gaps.push(Gap { anchor, corner, strip: strip.filter(|_| anchor.0 == last) });
            }
        }
        for (at, gap) in gaps.iter().enumerate() {
            let Some(side) = gap.strip else { continue };
            let row = match gaps[0].strip.filter(|_| at == 1 && gaps.len() == 2) {
                Some(shared) => Vec::from_iter(self.layout.row(shared).iter().rev().copied()),
                None => {
                    let inner = (1..settings.segments).map(|_| self.rebuild.copy(old.vertex(side)));
                    let end = gaps[(at + 1) % gaps.len()].anchor;
                    [gap.anchor].into_iter().chain(inner).chain([end]).collect()
                }
            };
            self.layout.row_of_sides[side] = self.layout.rows.len() as u32;
            self.layout.rows.push(row);
            self.layout.row_sides.push(side);
        }
        if let [Gap { strip: None, corner, .. }, Gap { strip, .. }] = gaps[..] {
            row_in_corners[corner] = strip;
        }
        self.layout.gaps.push(gaps);
    }

    fn add_corner(&mut self, vertex: VertexId, old: CornerId, lay: Lay) {
        self.rebuild.corner(vertex, [(old, 1.0)]);
        self.layout.lays.push((old, lay));
    }

    pub fn add_old_face(&mut self, face: FaceId, row_in_corners: &[Option<CornerId>]) {
        for corner in self.old.corners(face) {
            let vertices = match (row_in_corners[corner], self.settings.anchors_of_corners[corner])
            {
                (Some(side), _) => self.layout.row(side).to_vec(),
                (_, Some([first, last])) if first != last => vec![VertexId(last), VertexId(first)],
                (_, Some([only, _])) => vec![VertexId(only)],
                (_, None) => vec![self.rebuild.kept(self.old.vertex(corner))],
            };
            vertices.into_iter().for_each(|vertex| self.add_corner(vertex, corner, Lay::Flat));
        }
        self.rebuild.end_face(face);
    }

    /// Each half of a strip carries on the face beside it.
    pub fn add_strip(&mut self, sides: [CornerId; 2]) {
        let segments = self.settings.segments;
        let [near, far] = sides.map(|it| self.layout.row_of_sides[it] as usize * (segments + 1));
        for at in 0..segments {
            let is_first = 2 * at >= segments;
            let side = sides[usize::from(!is_first)];
            let (start, end) = (side, self.old.next(side));
            let (near_from, far_from) = match is_first {
                true => ((start, near + segments), (end, far)),
                false => ((end, near), (start, far + segments)),
            };
            let across = far + segments - at;
            let quad = [(near_from, near + at + 1), (near_from, near + at)];
            for ((corner, from), to) in
                quad.into_iter().chain([(far_from, across), (far_from, across - 1)])
            {
                let lay = Lay::Unrolled { side, places: [from as u32, to as u32] };
                self.add_corner(self.layout.rows.items()[to], corner, lay);
            }
            self.rebuild.end_face(self.old.face(side));
        }
    }

    pub fn add_patch(&mut self, star: usize) -> Filling {
        let (gaps, segments) = (self.layout.gaps.get(star).to_vec(), self.settings.segments);
        let ring = Vec::from_iter(self.layout.ring(star).map(|(vertex, gap)| (vertex, *gap)));
        let (center, first) =
            (self.old.vertex(gaps[0].corner), VertexId::at(self.rebuild.vertex_count()));
        if gaps.len() == 2 {
            Filling::Seam
        } else if segments == 1 {
            self.add_patch_face(gaps[0], ring.iter().map(|it| it.0));
            Filling::Polygon
        } else if gaps.iter().any(|gap| gap.strip.is_none()) {
            self.rebuild.copy(center);
            for (at, &(vertex, gap)) in ring.iter().enumerate() {
                self.add_patch_face(gap, [vertex, ring[(at + 1) % ring.len()].0, first]);
            }
            Filling::Fan(first)
        } else {
            let grid = Grid { sides: gaps.len(), segments };
            grid.inner().for_each(|_| _ = self.rebuild.copy(center));
            let vertex = |node| match node {
                Node::Ring(at) => ring[at].0,
                Node::Inner(at) => VertexId::at(first.index() + at),
            };
            for (quarter, quad) in grid.quads() {
                self.add_patch_face(gaps[quarter], quad.map(vertex));
            }
            if let Some(middle) = grid.middle() {
                self.add_patch_face(gaps[0], middle.map(vertex));
            }
            Filling::Grid(first)
        }
    }

    fn add_patch_face(&mut self, gap: Gap, vertices: impl IntoIterator<Item = VertexId>) {
        for vertex in vertices {
            self.add_corner(vertex, gap.corner, Lay::Draped(gap.anchor));
        }
        self.rebuild.end_face(self.old.face(gap.corner));
    }
}
