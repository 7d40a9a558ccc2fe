//! Whether a chart lies flat well enough.

use werkbank_mesh::box_around;
use werkbank_mesh::glam::{DMat2, DVec2, DVec3};

use super::chart::{Chart, Glue};

/// Lengths below this share of a chart's size are lost when UVs are rounded.
const HAIR: f64 = 1e-6;

/// The share of a chart's area, around tips and saddles, that may be stretched thrice over.
const STRAINED_SHARE: f64 = 0.03;

/// A triangle in a plane of its own, with its longest side along X.
pub(super) struct Facet {
    pub corners: [usize; 3],
    /// The gradient of each corner's share.
    pub slopes: [DVec2; 3],
    pub area: f64,
    /// Whether it has next to no area, and was widened.
    is_hair: bool,
}

impl Facet {
    pub fn all(chart: &Chart) -> Vec<Self> {
        let positions = (0..chart.glue.len()).map(|corner| chart.position(corner));
        let [low, high] = box_around(positions);
        let hair = (HAIR * high.distance(low)).max(1e-30);
        let facet = |mut corners: [usize; 3]| {
            let [a, b, c] = corners.map(|corner| chart.position(corner));
            let lengths = DVec3::new(a.distance(b), b.distance(c), c.distance(a));
            corners.rotate_left(lengths.max_position());
            let [a, b, c] = corners.map(|corner| chart.position(corner));
            let base = lengths.max_element().max(hair);
            let height = ((b - a).cross(c - a).length() / base).max(hair);
            let tip = DVec2::new((b - a).dot(c - a) / base, height);
            let sides = [tip - DVec2::X * base, -tip, DVec2::X * base];
            let slopes = sides.map(|side| side.perp() / (base * height));
            Self { corners, slopes, area: base * height / 2.0, is_hair: height < 4.0 * hair }
        };
        chart.triangles().map(facet).collect()
    }

    /// The linear map that takes it to these UVs.
    pub fn map(&self, [a, b, c]: [DVec2; 3]) -> DMat2 {
        let ([_, to_b, to_c], b, c) = (self.slopes, b - a, c - a);
        DMat2::from_cols(b * to_b.x + c * to_c.x, b * to_b.y + c * to_c.y)
    }
}

/// Whether nothing is flipped, and lengths change by no more than the factor `stretch`.
pub(super) fn is_even(facets: &[Facet], uvs: &[DVec2], stretch: f64) -> bool {
    let mut allowance = STRAINED_SHARE * facets.iter().map(|facet| facet.area).sum::<f64>();
    facets.iter().filter(|facet| !facet.is_hair).all(|facet| {
        let DMat2 { x_axis, y_axis } = facet.map(facet.corners.map(|corner| uvs[corner]));
        let [turning, mirroring] = [-1.0, 1.0].map(|it| (x_axis + it * y_axis.perp()).length());
        let (most, least) = ((turning + mirroring) / 2.0, (turning - mirroring) / 2.0);
        let is_within = |factor: f64| most <= factor && least * factor >= 1.0;
        if !is_within(stretch) {
            allowance -= facet.area;
        }
        allowance >= 0.0 && is_within(stretch * stretch * stretch)
    })
}

/// Whether a chart without flipped triangles covers any place twice. Then it does so at its rim.
pub(super) fn overlaps_itself(chart: &Chart, glue: &Glue, facets: &[Facet], uvs: &[DVec2]) -> bool {
    // Straight rims mostly run along the axes, and must not lie across the sweep.
    let sweep = DVec2::new(0.83, 0.56);
    let mut hems = Vec::new();
    for (owner, facet) in facets.iter().enumerate().filter(|it| !it.1.is_hair) {
        for [from, to, tip] in
            [[0, 1, 2], [1, 2, 0], [2, 0, 1]].map(|it| it.map(|at| facet.corners[at]))
        {
            if glue[from].is_none() && chart.next(from) == to {
                // Only the part near the rim, since the triangles of a fan are all near each other.
                let (a, b) = (uvs[from], uvs[to]);
                let inward = (uvs[tip] - a.midpoint(b)).clamp_length_max(a.distance(b));
                let hem = [a, b, a.midpoint(b) + inward];
                let along = DVec3::from(hem.map(|it| it.dot(sweep)));
                hems.push((along.min_element(), along.max_element(), owner, hem));
            }
        }
    }
    hems.sort_by(|a, b| a.0.total_cmp(&b.0));
    let Some((first, last)) = hems.first().zip(hems.last()) else { return false };
    let hair = 0.1 * HAIR * (last.1 - first.0);
    let is_beside = |one: &[DVec2; 3], other: &[DVec2; 3]| {
        (0..3).any(|at| {
            let side = one[(at + 1) % 3] - one[at];
            other.iter().all(|&it| side.perp_dot(it - one[at]) <= hair * side.abs().element_sum())
        })
    };
    hems.iter().enumerate().any(|(at, (_, end, owner, one))| {
        let mut near = hems[at + 1..].iter().take_while(|it| it.0 < *end);
        near.any(|(_, _, its, other)| {
            its != owner && !is_beside(one, other) && !is_beside(other, one)
        })
    })
}
