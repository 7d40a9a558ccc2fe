//! The index part of a bevel.
//!
//! The result has the anchors as its first vertices, and the old faces under their old numbers.

use werkbank_graph::{Context, Failure, Marking};
use werkbank_mesh::program::Program;
use werkbank_mesh::{
    CornerId, Element, FaceId, Groups, Handle, Rebuild, Recording, Structure, VertexId, Weighed,
    check_size,
};

use super::BevelProfile;
use super::anchors::Stars;
use super::builder::Builder;
use crate::topology::new_faces::mark_faces;

/// All that a recording depends on, beside the structure.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub segments: usize,
    pub profile: BevelProfile,
    pub mark_faces: Marking,
    pub is_taken: &'a [bool],
    pub anchor_counts: &'a [u32],
    pub anchors_of_corners: &'a [Option<[u32; 2]>],
}

/// What closes a star.
#[derive(Clone, Copy)]
pub(super) enum Filling {
    /// Its one row is shared by two strips, or lies in a face or on the rim.
    Seam,
    /// One face.
    Polygon,
    /// Triangles around this vertex.
    Fan(VertexId),
    /// A grid whose inner vertices start with this one.
    Grid(VertexId),
}

/// The way from one anchor of a star to the next.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub anchor: VertexId,
    /// A corner that has drawn back to that anchor.
    pub corner: CornerId,
    /// The side whose strip ends here. Without one the way is a single edge.
    pub strip: Option<CornerId>,
}

/// Where on an old face a new corner takes its UVs from.
#[derive(Clone, Copy)]
pub(super) enum Lay {
    /// From where it is.
    Flat,
    /// From beyond this side, as far as its row is long between two places in [`Layout::rows`].
    Unrolled { side: CornerId, places: [u32; 2] },
    /// From as far beyond this anchor as it is along an arc.
    Draped(VertexId),
}

/// What the vertex part needs to know.
#[derive(Default)]
pub(super) struct Layout {
    pub segments: usize,
    /// For each star.
    pub gaps: Groups<Gap>,
    pub fillings: Vec<Filling>,
    /// The vertices across each end of each strip, anticlockwise about their star.
    pub rows: Groups<VertexId>,
    pub row_sides: Vec<CornerId>,
    /// For each old corner that leads along a bevelled edge.
    pub row_of_sides: Vec<u32>,
    /// For each new corner, with the old one that it comes from.
    pub lays: Vec<(CornerId, Lay)>,
    /// Puts every new vertex where the one was that it comes from.
    pub copies: Program,
}

impl Layout {
    pub fn row(&self, side: CornerId) -> &[VertexId] {
        self.rows.get(self.row_of_sides[side] as usize)
    }

    /// The vertices around a star's patch, each with the gap that leads on from it.
    pub fn ring(&self, star: usize) -> impl Iterator<Item = (VertexId, &Gap)> + Clone {
        self.gaps.get(star).iter().flat_map(move |gap| {
            let inner = gap.strip.map_or(&[][..], |side| &self.row(side)[1..self.segments]);
            [gap.anchor].into_iter().chain(inner.iter().copied()).map(move |vertex| (vertex, gap))
        })
    }
}

impl Weighed for Layout {
    fn bytes(&self) -> usize {
        (self.gaps.bytes() + self.fillings.bytes() + self.lays.bytes())
            + (self.rows.bytes() + self.row_sides.bytes() + self.row_of_sides.bytes())
            + self.copies.bytes()
    }
}

impl Settings<'_> {
    pub fn record(
        self,
        source: &Structure,
        stars: &Stars,
        context: &Context,
    ) -> Result<(Recording, Layout), Failure> {
        let (old, segments) = (&*source.topology, self.segments as u64);
        let strips = self.is_taken.iter().filter(|&&it| it).count() as u64;
        let patches: u64 =
            self.anchor_counts.iter().filter(|&&it| it > 2).map(|&it| u64::from(it)).sum();
        let faces = strips * segments + patches * segments.div_ceil(2) * (segments / 2).max(1);
        check_size(old.face_count() as u64 + faces, old.corner_count() as u64 + 4 * faces)?;

        let row_of_sides = vec![0; old.corner_count()];
        let layout = Layout { segments: self.segments, row_of_sides, ..Layout::default() };
        let mut builder = Builder { settings: self, old, rebuild: Rebuild::new(source), layout };
        for (star, &count) in stars.corners.iter().zip(self.anchor_counts) {
            (0..count).for_each(|_| _ = builder.rebuild.copy(old.vertex(star[0])));
        }
        let mut row_in_corners = vec![None; old.corner_count()];
        for star in stars.corners.iter() {
            builder.add_rows(star, &mut row_in_corners);
        }
        old.faces().for_each(|face| builder.add_old_face(face, &row_in_corners));
        for edge in old.edges().filter(|&edge| self.is_taken[edge]) {
            context.check()?;
            builder.add_strip([0, 1].map(|at| old.edge_corners(edge)[at]));
        }
        let first_patch = builder.rebuild.face_count();
        for star in 0..stars.corners.len() {
            context.check()?;
            let filling = builder.add_patch(star);
            builder.layout.fillings.push(filling);
        }
        let Builder { mut rebuild, mut layout, .. } = builder;
        rebuild.keep_loose();

        let (mut recording, origins) = rebuild.finish_with_origins()?;
        layout.copies = Program::summing(origins.vertices);
        let structure = &mut recording.structure;
        self.finish_edges(structure, source, stars, &layout, first_patch);
        mark_faces(structure, old.face_count()..structure.topology.face_count(), self.mark_faces);
        Ok((recording, layout))
    }

    /// Says which of the new edges are hard, creased and selected.
    fn finish_edges(
        self,
        structure: &mut Structure,
        source: &Structure,
        stars: &Stars,
        layout: &Layout,
        first_patch: usize,
    ) {
        let (old, new) = (&source.topology, structure.topology.clone());
        let (mut hard, mut creases) = (structure.hard_edges.to_vec(), structure.creases.to_vec());
        let mut selection = vec![false; new.edge_count()];
        let (is_round, is_stairs) =
            (self.profile == BevelProfile::Round, self.profile == BevelProfile::Steps);
        for (at, face) in (old.face_count()..first_patch).map(FaceId::at).enumerate() {
            let (edges, place) = (new.face_edges(face), at % self.segments);
            for (edge, is_border) in
                [(edges[1], place == 0), (edges[3], place + 1 == self.segments)]
            {
                selection[edge] = is_border || is_stairs;
                hard[edge] = selection[edge] && !is_round;
                if !hard[edge] {
                    creases[edge] = 0.0;
                }
            }
        }
        let patches = (first_patch..new.face_count()).flat_map(|it| new.face_edges(FaceId::at(it)));
        patches.for_each(|&edge| hard[edge] = is_stairs);
        for (star, corners) in stars.corners.iter().enumerate() {
            // A hard edge that runs into a bevel goes on across it.
            let spokes = corners.iter().map(|&it| old.edge(it)).filter(|&it| !self.is_taken[it]);
            let has_hard_spoke = spokes.clone().any(|edge| source.hard_edges[edge]);
            let crease = spokes.map(|edge| source.creases[edge]).fold(0.0, f32::max);
            let is_seam = matches!(layout.fillings[star], Filling::Seam);
            let is_outlined = !is_round && !is_seam;
            let ring = layout.ring(star).map(|it| it.0);
            let sides = ring.clone().zip(ring.cycle().skip(1));
            for edge in sides.filter_map(|(from, to)| new.edge_between(from, to)) {
                (hard[edge], selection[edge]) = (has_hard_spoke || is_outlined, is_outlined);
                creases[edge] = if is_seam { crease } else { 0.0 };
            }
        }
        (structure.hard_edges, structure.creases) = (hard.into(), creases.into());
        structure.select(Element::Edges, &selection);
    }
}
