//! Where a cluster may turn away from an eye, for its outlines and its glow.

use werkbank_graph::{Context, Failure};

use super::Shape;
use super::hull::{Hull, next};
use super::listing::{Cluster, KNOTS, Listed, Listing, NONE, PIXELS, RIBBONS};
use crate::drawing::Drawing;

pub(super) const OUTLINES: &str = include_str!("../shaders/finalisers/outlines.wgsl");
pub(super) const GLOW: &str = include_str!("../shaders/finalisers/form_glow.wgsl");
const CONTOURS: &str = include_str!("../shaders/finalisers/contours.wgsl");

/// The cosine of 35°. A normal that leans further from its face says little about the silhouette.
const TRUSTED: f32 = 0.82;

/// `drawn_as` is [`OUTLINES`] or [`GLOW`].
pub(super) fn shape(
    drawing: &mut Drawing,
    cluster: Cluster,
    drawn_as: &'static str,
) -> Result<Option<Shape>, Failure> {
    let code = [PIXELS, KNOTS, RIBBONS, CONTOURS, drawn_as];
    let listed = Listed::of(drawing, ("contours", cluster), list)?;
    listed.map(|it| Shape::of_quads(drawing, (it.records, Some(it.rows)), &code)).transpose()
}

/// A record is a curved triangle, which has three knots, or a rim, which has two, or a hard edge,
/// which has two as each of its faces has them. Normals know nothing of a displacement, so there
/// every edge has a record, with its ends and the far corners of its two triangles.
fn list(cluster: Cluster, context: &Context) -> Result<Listing, Failure> {
    let Hull { mut knots, faces, opposites, .. } =
        Hull::of(cluster.mesh, (|_| true, false), context)?;
    let (is_displaced, mut listing) = (cluster.is_displaced(), Listing::default());
    let level = |face| cluster.mesh.face_area(face).normalize_or_zero();
    let levels = Vec::from_iter(cluster.mesh.topology().faces().map(level));
    for (corner, knot) in knots.iter_mut().enumerate().filter(|_| !is_displaced) {
        if knot.normal.dot(levels[faces[corner / 3]]) < TRUSTED {
            knot.normal = levels[faces[corner / 3]];
        }
    }
    let differ = |a: usize, b: usize| knots[a].normal.distance_squared(knots[b].normal) > 1e-8;
    let mut record = |corners: &[usize]| {
        let knot = |at| corners.get(at).map_or(NONE, |&it: &usize| listing.number(knots[it]));
        let numbers = std::array::from_fn(knot);
        listing.records.push(numbers);
    };
    let is_own = |corner: usize| cluster.has(faces[corner / 3]);
    for from in (0..knots.len()).filter(|&it| is_own(it)) {
        if from % 4096 == 0 {
            context.check()?;
        }
        let (to, far, other) = (next(from), next(next(from)), opposites[from] as usize);
        if from % 3 == 0 && !is_displaced && (differ(from, to) || differ(from, far)) {
            record(&[from, to, far]);
        }
        match opposites[from] {
            NONE => record(&[from, to]),
            _ if other < from && is_own(other) => {}
            _ if is_displaced => record(&[from, to, far, next(next(other))]),
            _ if differ(from, next(other)) || differ(to, other) => {
                record(&[from, to, next(other), other]);
            }
            _ => {}
        }
    }
    Ok(listing)
}
