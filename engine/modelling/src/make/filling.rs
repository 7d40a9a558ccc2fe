//! The area within contours, as few polygons that meet edge to edge.

use lyon_tessellation::math::point;
use lyon_tessellation::path::Path;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillRule, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, VertexId,
};
use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::DVec2;
use werkbank_mesh::{Groups, Unions, triangulate};

use super::contours::{Contour, Knot, bounds};
use crate::delaunay::flip_diagonals;
use crate::gathering::gather;

/// How often contours that touch may cross. Without a limit, the work grows as their square.
const MOST_CROSSINGS: usize = 20_000;

/// How large a cluster is for lyon, whose tolerances suit pixels.
const SPAN: f64 = 1024.0;

/// An area. Where it touches itself in a point, each side has a knot of its own.
#[derive(Default)]
pub(super) struct Filling {
    pub knots: Vec<Knot>,
    /// Anticlockwise, and without holes.
    pub polygons: Groups<u32>,
    /// Its borders, each with the area on its left.
    pub rims: Groups<u32>,
}

/// Triangles that share their knots.
struct Triangles<'a> {
    knots: Vec<Knot>,
    /// Three for each triangle, anticlockwise.
    corners: Vec<u32>,
    /// Where the contours have no corner, in the bits of lyon's coordinates.
    smooth: FxHashSet<[u32; 2]>,
    most_knots: usize,
    context: &'a Context<'a>,
}

impl GeometryBuilder for Triangles<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.corners.extend([a.0, c.0, b.0]);
    }
}

impl FillGeometryBuilder for Triangles<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        if self.knots.len() >= self.most_knots || self.context.check().is_err() {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        let at = vertex.position().to_array();
        let is_corner = !self.smooth.contains(&at.map(f32::to_bits));
        self.knots.push(Knot { at: at.map(f64::from).into(), is_corner });
        Ok(VertexId(self.knots.len() as u32 - 1))
    }
}

impl<'a> Triangles<'a> {
    fn of(cluster: &[&Contour], rule: FillRule, context: &'a Context) -> Result<Self, Failure> {
        let all = || cluster.iter().flat_map(|contour| &contour.knots);
        let [low, high] = bounds(all());
        let scale = SPAN / (high - low).max_element();
        // On a lattice, what is the same point but for rounding becomes the same point.
        let place = |it: &Knot| (((it.at - low) * scale * 256.0).round() / 256.0).as_vec2();
        let mut path = Path::builder();
        for contour in cluster {
            let at = |knot: &Knot| point(place(knot).x, place(knot).y);
            path.begin(at(&contour.knots[0]));
            contour.knots[1..].iter().for_each(|knot| _ = path.line_to(at(knot)));
            path.close();
        }
        let bits = |it: &Knot| place(it).to_array().map(f32::to_bits);
        let mut smooth = FxHashSet::default();
        for knot in all() {
            // Contours that meet in a point make a corner there.
            if knot.is_corner || !smooth.insert(bits(knot)) {
                smooth.remove(&bits(knot));
            }
        }
        let most_knots = all().count() + MOST_CROSSINGS;
        let mut made = Self { knots: Vec::new(), corners: Vec::new(), smooth, most_knots, context };
        let options = FillOptions::tolerance(1e-3).with_fill_rule(rule);
        let outcome = FillTessellator::new().tessellate(&path.build(), &options, &mut made);
        context.check()?;
        outcome.map_err(|_| {
            Failure::new(if made.knots.len() < most_knots {
                "the outline is too tangled to be filled".into()
            } else {
                format!("the outline crosses itself more than the limit of {MOST_CROSSINGS} times")
            })
        })?;
        // Polygons then part straight across a stroke, where the cut bears being moved.
        let points = Vec::from_iter(made.knots.iter().map(|it| it.at));
        flip_diagonals(&points, made.corners.as_chunks_mut().0);
        made.knots.iter_mut().for_each(|knot| knot.at = knot.at / scale + low);
        Ok(made)
    }

    /// For each corner, the one that leads the other way along its side.
    fn opposites(&self) -> Vec<Option<usize>> {
        let (mut opposites, mut waiting) = (vec![None; self.corners.len()], FxHashMap::default());
        for (corner, &from) in self.corners.iter().enumerate() {
            let to = self.corners[next(corner)];
            match waiting.remove(&[to, from]) {
                Some(other) => (opposites[corner], opposites[other]) = (Some(other), Some(corner)),
                None => _ = waiting.insert([from, to], corner),
            }
        }
        opposites
    }

    fn knot(&self, corner: usize) -> Knot {
        self.knots[self.corners[corner] as usize]
    }

    /// The corners of polygons that cover the triangles. Each grows until it would touch itself.
    fn polygons(&self, opposites: &[Option<usize>]) -> Groups<u32> {
        let (count, knot) = (self.corners.len() / 3, |it: usize| self.corners[it] as usize);
        gather(count, self.knots.len(), knot, |it| opposites[it], |it| self.is_sound(it))
    }

    /// Whether a polygon is drawn without folding over, as one may where a line runs back on itself.
    fn is_sound(&self, polygon: &[u32]) -> bool {
        let points = Vec::from_iter(
            polygon.iter().map(|&it| self.knot(it as usize).at.as_vec2().extend(0.0)),
        );
        let (mut area, mut folded) = (0.0, 0.0);
        triangulate(&points, |corners| {
            let [a, b, c] = corners.map(|it| points[it]);
            let twice = (b - a).cross(c - a).z;
            (area, folded) = (area + twice, folded - twice.min(0.0));
        });
        folded <= 1e-5 * area
    }
}

/// The corner after this one in its triangle.
fn next(corner: usize) -> usize {
    corner / 3 * 3 + (corner + 1) % 3
}

/// Parts contours wherever a line along the other axis passes between them.
fn split(contours: Vec<&Contour>, axis: usize) -> Vec<Vec<&Contour>> {
    let range = |it: &Contour| bounds(&it.knots).map(|corner| corner[axis]);
    let mut ranged = Vec::from_iter(contours.into_iter().map(|it| (range(it), it)));
    ranged.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let (mut groups, mut end) = (Vec::<Vec<_>>::new(), f64::NEG_INFINITY);
    for ([low, high], contour) in ranged {
        match groups.last_mut().filter(|_| low <= end + 1e-6 * (high - low)) {
            Some(group) => group.push(contour),
            None => groups.push(vec![contour]),
        }
        end = end.max(high);
    }
    groups
}

impl Filling {
    pub fn of(contours: &[Contour], rule: FillRule, context: &Context) -> Result<Self, Failure> {
        let mut filling = Self::default();
        // One letter at a time keeps the sweep short and its coordinates exact.
        let lines = split(contours.iter().filter(|it| it.knots.len() > 2).collect(), 1);
        for cluster in lines.into_iter().rev().flat_map(|line| split(line, 0)) {
            filling.add(&Triangles::of(&cluster, rule, context)?);
        }
        Ok(filling)
    }

    fn add(&mut self, triangles: &Triangles) {
        let (opposites, count) = (triangles.opposites(), triangles.corners.len());
        let mut fans = Unions::new(count);
        for (corner, opposite) in opposites.iter().enumerate() {
            opposite.iter().for_each(|&other| fans.join(corner, next(other)));
        }
        let (fans, fan_count) = fans.numbered();
        let fan = |corner: usize| fans[corner] as usize;

        let first = self.knots.len() as u32;
        self.knots.resize(first as usize + fan_count, Knot::default());
        for corner in 0..count {
            self.knots[first as usize + fan(corner)] = triangles.knot(corner);
        }
        for polygon in triangles.polygons(&opposites).iter() {
            self.polygons.push(polygon.iter().map(|&corner| first + fans[corner as usize]));
        }

        let mut onward = vec![None; fan_count];
        for corner in (0..count).filter(|&corner| opposites[corner].is_none()) {
            onward[fan(corner)] = Some(fan(next(corner)));
        }
        for start in 0..fan_count {
            let (mut rim, mut at) = (Vec::new(), start);
            while let Some(following) = onward[at].take() {
                rim.push(first + std::mem::replace(&mut at, following) as u32);
            }
            if !rim.is_empty() {
                self.rims.push(rim);
            }
        }
    }

    /// The ends and the length of each side of a rim.
    pub fn sides<'a>(&'a self, rim: &'a [u32]) -> impl Iterator<Item = ([u32; 2], f64)> + 'a {
        let at = |knot: u32| -> DVec2 { self.knots[knot as usize].at };
        let pairs = rim.iter().zip(rim.iter().cycle().skip(1));
        pairs.map(move |(&from, &to)| ([from, to], at(from).distance(at(to))))
    }
}
