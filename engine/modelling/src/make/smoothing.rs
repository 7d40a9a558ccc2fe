//! A smooth line through points.

use werkbank_mesh::glam::DVec3;

/// The centripetal Catmull-Rom spline, which makes no loops or cusps between two points.
pub(super) fn smoothed(points: &[DVec3], is_closed: bool, segments: u32) -> Vec<DVec3> {
    let (count, spans) = (points.len(), points.len() - usize::from(!is_closed));
    let chord = |span: usize| points[(span + 1) % count] - points[span];
    let duration = |span: usize| chord(span).length().sqrt().max(1e-12);
    let pace = |span: usize| chord(span) / duration(span);
    let mut slopes = Vec::from_iter((0..count).map(|after| {
        let before = (after + count - 1) % count;
        (pace(before) * duration(after) + pace(after) * duration(before))
            / (duration(before) + duration(after))
    }));
    if !is_closed {
        // The wire runs out straight.
        slopes[0] = (3.0 * pace(0) - slopes[1]) / 2.0;
        slopes[spans] = (3.0 * pace(spans - 1) - slopes[spans - 1]) / 2.0;
    }
    let point = |span: usize, t: f64| {
        let [leaving, arriving] =
            [span, (span + 1) % count].map(|end| slopes[end] * duration(span) - chord(span));
        points[span] + t * (chord(span) + (1.0 - t) * ((1.0 - t) * leaving - t * arriving))
    };
    let shares = (0..segments).map(|step| f64::from(step) / f64::from(segments));
    let along = (0..spans).flat_map(|span| shares.clone().map(move |t| (span, t)));
    along.map(|(span, t)| point(span, t)).chain(points[spans..].iter().copied()).collect()
}
