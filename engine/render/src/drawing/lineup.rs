//! Which of a job's copies are drawn, and in which order.

use rayon::prelude::*;
use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::{Affine3A, Vec3};
use werkbank_scene::{
    Body, Bounds, Coat, Copies, DepthTest, Duty, Frustum, Instance, PaintJob, Placed, key_of,
};

use super::view::View;
use super::{Drawing, Life, Slice};
use crate::device::Bytes;

/// Blended copies come in up to so many ranks, between which other blended things find their place.
const MOST_RANKS: usize = 1024;
/// Sorting solid copies and sending their list pays for up to so many for each of their faces.
const COPIES_FOR_A_FACE: usize = 256;
/// More of them stay as they are, so that moving them costs the processor nothing.
const MOST_SORTED_SOLIDS: usize = 100_000;

/// Copies that one call draws.
#[derive(Clone)]
pub(super) struct Rank {
    pub copies: Slice,
    pub is_mirrored: bool,
    /// How far ahead of the eye it is, if it is sorted from the back.
    pub depth: Option<f32>,
}

/// All that decides a list apart from the copies themselves.
#[derive(Debug)]
struct Lineup {
    matrices: [Affine3A; 2],
    /// The box of one copy that must be in sight, if those out of sight are left out.
    sight: Option<(Bounds, Frustum)>,
    /// The model's box and how far from a point it must be, if only some are.
    distances: Option<(Bounds, Vec3, [f32; 2])>,
    /// The point of one copy that counts, and the eye's position and direction.
    depth: [Vec3; 3],
    is_from_back: bool,
}

pub(super) fn faces_of(coat: &Coat) -> usize {
    match &coat.body {
        Body::Cluster(mesh, _) => mesh.topology().face_count(),
        Body::Triangles(_, indices) => indices.len(),
        Body::Billboards(billboards) => billboards.len(),
    }
}

impl Lineup {
    /// There is none where the copies are best drawn as they are. Distances count from `viewer`.
    fn of(job: &PaintJob, count: usize, view: &View, viewer: Vec3) -> Option<Self> {
        let (Placed { model, outer, inner, .. }, pass) = (job.placed, &job.coat.pass);
        let is_from_back = !pass.is_solid() && model.coats.iter().any(|it| it.pass.is_sorted());
        let is_in_place = job.duty != Duty::Volume && !pass.is_shown();
        let pays = is_in_place
            && pass.is_solid()
            && pass.states.depth_test == DepthTest::Nearer
            && (2..=MOST_SORTED_SOLIDS.min(COPIES_FOR_A_FACE * faces_of(job.coat)))
                .contains(&count);
        let is_split = job.placed.is_split_by_distance(job.coat, viewer);
        let whole = (is_from_back || pays || is_split).then(|| model.bounds())?;
        let middle = if is_from_back { job.cluster_bounds() } else { whole }.center();
        Some(Self {
            matrices: [*outer, *inner],
            sight: (is_in_place && pass.finaliser.is_surface()).then_some((whole, view.frustum)),
            distances: is_split.then_some((whole, viewer, pass.distances)),
            depth: [middle, view.eye.position(), view.eye.direction()],
            is_from_back,
        })
    }

    /// There is none for a copy that is left out.
    fn depth_of(&self, copy: &Instance) -> Option<f32> {
        let ([outer, inner], [middle, eye, ahead]) = (self.matrices, self.depth);
        let matrix = outer * copy.matrix() * inner;
        let is_seen = self.sight.is_none_or(|(it, frustum)| frustum.meets(it.transformed(&matrix)));
        let is_due = self.distances.is_none_or(|(bounds, viewer, [from, to])| {
            (from..to).contains(&bounds.transformed(&matrix).distance_to(viewer))
        });
        (is_seen && is_due).then(|| (matrix.transform_point3(middle) - eye).dot(ahead))
    }

    /// The depth, the hand and the number of each copy that is drawn, in their order.
    fn chosen(&self, copies: &Copies) -> Vec<(f32, bool, u32)> {
        let mut chosen = Vec::new();
        for (list, is_mirrored) in copies.by_hand.iter().zip([false, true]) {
            let entry = |(at, copy)| Some((self.depth_of(copy)?, is_mirrored, at as u32));
            chosen.par_extend(list.par_iter().with_min_len(4096).enumerate().filter_map(entry));
        }
        // Those at one depth keep their order, so they do not flicker.
        if self.is_from_back {
            chosen.par_sort_by(|a, b| b.0.total_cmp(&a.0));
        } else if chosen.len() <= MOST_SORTED_SOLIDS {
            chosen.par_sort_by(|a, b| a.1.cmp(&b.1).then(a.0.total_cmp(&b.0)));
        }
        chosen
    }
}

impl Drawing<'_> {
    /// The copies of a job, in the order in which they are drawn.
    pub(super) fn ranks(
        &mut self,
        (job, copies): (&PaintJob, &Copies),
        view: &View,
    ) -> Result<Vec<Rank>, Failure> {
        let Some(lineup) = Lineup::of(job, copies.count(), view, self.focus) else {
            let lists = copies.by_hand.iter().zip([false, true]).filter(|it| !it.0.is_empty());
            let ranks = lists.map(|(list, is_mirrored)| {
                let life = Life::Among(Key::of(("copies", list.len())));
                let copies = self.geometry((list, life), || Ok(&list[..]))?;
                Ok(Rank { copies, is_mirrored, depth: None })
            });
            return ranks.collect();
        };
        let (device, family) = (self.device, Key::of(("lineup", copies.count())));
        let ranks = self.keep((key_of(&lineup).with(copies.key()), family), || {
            let chosen = lineup.chosen(copies);
            if chosen.is_empty() {
                return Ok((Vec::new(), Bytes::sent(0)));
            }
            let copy = |it: &(f32, bool, u32)| copies.by_hand[usize::from(it.1)][it.2 as usize];
            let list = Vec::from_iter(chosen.iter().map(copy));
            let buffer = device.buffer(&list, wgpu::BufferUsages::VERTEX)?;
            let most = list.len().div_ceil(if lineup.is_from_back { MOST_RANKS } else { 1 });
            let mut end = 0;
            let rank = |some: &[(f32, bool, u32)]| {
                let (depth, is_mirrored, _) = some[some.len() / 2];
                let (start, bytes) = (end, (some.len() * size_of::<Instance>()) as u64);
                end += bytes;
                let copies = Slice { buffer: buffer.clone(), start, bytes };
                Rank { copies, is_mirrored, depth: lineup.is_from_back.then_some(depth) }
            };
            let runs = chosen.chunk_by(|a, b| a.1 == b.1).flat_map(|it| it.chunks(most));
            Ok((Vec::from_iter(runs.map(rank)), Bytes::sent(size_of_val(&list[..]))))
        })?;
        Ok(Vec::clone(&ranks))
    }
}
