//! Fits a bevel into its faces: how wide it is at each star, and where that takes the anchors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, EdgeId, EdgeKind, FaceId, Groups, Handle, Unions, VertexId};

use super::Bevel;
use super::anchors::{Anchors, FOLD, Stars};
use super::borders::{Borders, Line, Mover};
use crate::topology::blocks::{for_each_of, gathered};
use crate::topology::offsets::Survey;

/// How much wider a bevel gets at most, for each metre along its run.
const TAPER: f32 = 0.2;

/// How often the stars of a face that is turned over are narrowed at most.
const MOST_ROUNDS: usize = 8;

/// Twice the area, in square widths, up to which such a face is not worth a dent in the bevel.
const SLIVER: f32 = 0.04;

/// The faces that a bevel cuts into.
pub(super) struct Room<'a> {
    pub survey: &'a Survey<'a>,
    pub stars: &'a Stars,
    pub anchors: &'a Anchors,
    pub is_taken: &'a [bool],
    /// For each edge, whether it lies within a smooth surface, so that a border may pass over it.
    pub is_smooth: Vec<bool>,
}

impl<'a> Room<'a> {
    pub fn new(
        survey: &'a Survey,
        stars: &'a Stars,
        anchors: &'a Anchors,
        is_taken: &'a [bool],
    ) -> Self {
        let topology = survey.mesh.topology();
        let is_smooth =
            for_each_of(is_taken.len(), |at| match topology.edge_kind(EdgeId::at(at)) {
                EdgeKind::Inner([a, b]) => {
                    !is_taken[at] && survey.normal(a).dot(survey.normal(b)) > FOLD
                }
                _ => false,
            });
        Self { survey, stars, anchors, is_taken, is_smooth }
    }

    /// The way from its vertex to each anchor.
    pub fn offsets(&self, bevel: &Bevel, context: &Context) -> Result<Vec<Vec3>, Failure> {
        let mut borders = self.borders();
        borders.collapse(bevel.width, self.survey);
        context.check()?;
        if bevel.clamp {
            let surfaces = self.surfaces(&borders);
            let stops = Vec::from_iter(gathered(surfaces.len(), context, |at, stops| {
                borders.find_stops(surfaces.get(at), bevel.width, self.survey, stops);
            })?);
            for (mover, limit) in stops {
                let mover = &mut borders.movers[mover as usize];
                mover.limit = mover.limit.min(limit);
            }
        }
        let mut limits = borders.limits().into_iter();
        let least = |&count: &u32| limits.by_ref().take(count as usize).fold(bevel.width, f32::min);
        let mut widths = Vec::from_iter(self.anchors.counts.iter().map(least));
        let mut offsets = Vec::new();
        for round in 0.. {
            context.check()?;
            self.taper(&mut widths, bevel.width);
            offsets = borders.offsets(&self.of_anchors(widths.iter().copied()), self);
            if !bevel.clamp || round == MOST_ROUNDS || !self.ease(&offsets, &mut widths) {
                break;
            }
        }
        Ok(offsets)
    }

    /// Narrows the stars of each face that has only anchors and is turned over, as one within a
    /// smooth surface can be though no borders meet. Says whether there was one.
    fn ease(&self, offsets: &[Vec3], widths: &mut [f32]) -> bool {
        let (survey, topology) = (self.survey, self.survey.mesh.topology());
        let is_turned = for_each_of(topology.face_count(), |at| {
            let (face, anchors) = (FaceId::at(at), &self.anchors.of_corners);
            let corners = topology.corners(face);
            if !topology.face_edges(face).iter().any(|&it| self.is_smooth[it])
                || corners.clone().any(|it| anchors[it].is_none())
            {
                return false;
            }
            let origin = survey.mesh.positions()[topology.face_vertices(face)[0]];
            let moves = corners.flat_map(|corner| {
                anchors[corner]
                    .into_iter()
                    .flatten()
                    .rev()
                    .map(move |it| (corner, offsets[it as usize]))
            });
            let points = moves.clone().map(|(corner, by)| survey.position(corner) - origin + by);
            let twice: Vec3 =
                points.clone().zip(points.cycle().skip(1)).map(|(a, b)| a.cross(b)).sum();
            let least = moves.map(|it| it.1.length_squared()).fold(f32::INFINITY, f32::min);
            twice.dot(survey.normals[face]) < -SLIVER * least
        });
        let mut has_eased = false;
        for (star, width) in self.stars.corners.iter().zip(widths) {
            if star.iter().any(|&it| is_turned[topology.face(it)]) {
                (*width, has_eased) = (*width * 0.85, true);
            }
        }
        has_eased
    }

    /// A value of each star, for each of its anchors.
    pub fn of_anchors<T: Clone>(&self, of_stars: impl Iterator<Item = T>) -> Vec<T> {
        let counted = of_stars.zip(&self.anchors.counts);
        counted.flat_map(|(it, &count)| std::iter::repeat_n(it, count as usize)).collect()
    }

    /// The anchors, and the borders, folds and rims between them and the vertices that stay.
    fn borders(&self) -> Borders {
        let (survey, topology) = (self.survey, self.survey.mesh.topology());
        let origins = self.of_anchors(self.stars.corners.iter().map(|it| survey.position(it[0])));
        let movers =
            origins.into_iter().zip(&self.anchors.steps).map(|(at, &step)| Mover::new(at, step));
        let mut borders = Borders { movers: movers.collect(), lines: Vec::new() };
        let mut staying = FxHashMap::<VertexId, u32>::default();
        for side in CornerId::first(topology.corner_count()) {
            if let Some([first, last]) = self.anchors.of_corners[side].filter(|it| it[0] != it[1]) {
                borders.add(Line { ends: [last, first], side, is_border: false }, survey);
            }
            let edge = topology.edge(side);
            if self.is_smooth[edge] {
                continue;
            }
            let ends = [(side, 0), (topology.next(side), 1)].map(|(corner, end)| {
                let stay = || {
                    borders.movers.push(Mover::new(survey.position(corner), Vec3::ZERO));
                    borders.movers.len() as u32 - 1
                };
                match self.anchors.of_corners[corner] {
                    Some(anchors) => anchors[end],
                    None => *staying.entry(topology.vertex(corner)).or_insert_with(stay),
                }
            });
            borders.add(Line { ends, side, is_border: self.is_taken[edge] }, survey);
        }
        borders
    }

    /// The lines around each smooth surface in which something moves.
    fn surfaces(&self, borders: &Borders) -> Groups<u32> {
        let topology = self.survey.mesh.topology();
        let mut surfaces = Unions::new(topology.face_count());
        for edge in topology.edges().filter(|&it| self.is_smooth[it]) {
            let [a, b] = [0, 1].map(|at| topology.face(topology.edge_corners(edge)[at]));
            surfaces.join(a.index(), b.index());
        }
        let (surfaces, count) = surfaces.numbered();
        let surface = |corner: CornerId| surfaces[topology.face(corner)] as usize;
        let mut is_cut = vec![false; count];
        self.stars.corners.items().iter().for_each(|&it| is_cut[surface(it)] = true);
        let lines = borders.lines.iter().map(|it| surface(it.side)).zip(0..);
        Groups::sorted(count, lines.filter(|it| is_cut[it.0]))
    }

    /// Narrows the stars near narrow ones, so that the width changes gently.
    fn taper(&self, widths: &mut [f32], full: f32) {
        let (survey, topology) = (self.survey, self.survey.mesh.topology());
        let narrow = widths.iter().enumerate().filter(|it| *it.1 < full);
        let mut waiting =
            BinaryHeap::from_iter(narrow.map(|(star, it)| Reverse((it.to_bits(), star))));
        if waiting.is_empty() {
            return;
        }
        let star_of_anchors = self.of_anchors(0..widths.len());
        while let Some(Reverse((width, star))) = waiting.pop() {
            if width != widths[star].to_bits() {
                continue;
            }
            for &side in self.stars.corners.get(star) {
                let end = topology.next(side);
                let anchors =
                    self.anchors.of_corners[end].filter(|_| self.is_taken[topology.edge(side)]);
                let Some(next) = anchors.map(|it| star_of_anchors[it[0] as usize]) else {
                    continue;
                };
                let width =
                    widths[star] + TAPER * survey.position(side).distance(survey.position(end));
                if width < widths[next] {
                    widths[next] = width;
                    waiting.push(Reverse((width.to_bits(), next)));
                }
            }
        }
    }
}
