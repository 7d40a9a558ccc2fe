//! Which vertex of one outline meets which of another.

use werkbank_graph::Failure;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, Mesh};

use super::pairing::Rim;

/// How many vertices are compared to find the turn at which two outlines fit best.
const PROBES: usize = 32;

/// Two outlines that run the same way round, from vertices that meet.
pub(super) struct Seam {
    /// The one with more vertices, running as its patch does.
    pub long: Rim,
    /// The other, running against its patch.
    pub short: Rim,
    /// For each vertex of the long one, one of the short one. They count up, by at most one a step,
    /// from 0 to the last, or to one past it for the first again.
    pub partners: Vec<usize>,
}

impl Seam {
    pub fn new([a, b]: [Rim; 2], twist: i32) -> Self {
        let (mut long, mut short) = if a.points.len() < b.points.len() { (b, a) } else { (a, b) };
        short.corners.reverse();
        short.points.reverse();
        let (many, few) = (long.points.len(), short.points.len());
        let start = (best_start(&long, &short) as i64 + i64::from(twist)).rem_euclid(many as i64);
        long.corners.rotate_left(start as usize);
        long.points.rotate_left(start as usize);

        let (shares, wanted) = (shares(&short, many == few), shares(&long, many == few));
        let mut partners = vec![0; many];
        for at in 1..many {
            let last = partners[at - 1];
            let is_nearer = last < few && shares[last] + shares[last + 1] < 2.0 * wanted[at];
            // Every vertex of the short one needs a partner before the long one ends.
            partners[at] = last + usize::from(is_nearer || last + many - at < few);
        }
        Self { long, short, partners }
    }

    /// Fails where an edge joins two vertices that meet.
    pub fn check_apart(&self, mesh: &Mesh) -> Result<(), Failure> {
        let topology = mesh.topology();
        for (long, short) in self.rungs() {
            let ends @ [from, to] = [long, short].map(|corner| topology.vertex(corner));
            if topology.edge_between(from, to).is_some() {
                let [from, to] = ends.map(|end| mesh.positions()[end]);
                return Err(Failure::new(format!(
                    "an edge already joins the faces to merge, from {from:.3} to {to:.3}: \
                     inset them first, or put more faces between them"
                )));
            }
        }
        Ok(())
    }

    /// Each corner of the long outline, and the one of the short outline that it meets.
    pub fn rungs(&self) -> impl Iterator<Item = (CornerId, CornerId)> {
        let partner = |at: &usize| self.short.corners[at % self.short.corners.len()];
        self.long.corners.iter().copied().zip(self.partners.iter().map(partner))
    }
}

/// How far round an outline each vertex is, from 0, and then 1. It goes by length unless `by_count`.
pub(super) fn shares(rim: &Rim, by_count: bool) -> Vec<f64> {
    let mut sums = vec![0.0];
    for (from, to) in rim.points.iter().zip(rim.points.iter().cycle().skip(1)) {
        let step = if by_count { 1.0 } else { f64::from(from.distance(*to)).max(1e-12) };
        sums.push(sums[sums.len() - 1] + step);
    }
    sums.iter().map(|sum| sum / sums[sums.len() - 1]).collect()
}

/// The vertex of `long` that lies where the first one of `short` does, once that is carried over.
fn best_start(long: &Rim, short: &Rim) -> usize {
    // Two reflections carry an outline along a curve without twisting it.
    let chord = (long.center - short.center).normalize_or(short.normal);
    let rest = -long.normal - short.normal.reflect(chord);
    let second = if rest.length() > 1e-2 { rest.normalize() } else { Vec3::ZERO };
    let carried = |point: Vec3| (point - short.center).reflect(chord).reflect(second);

    let (many, few) = (long.points.len(), short.points.len());
    let (of_long, of_short) = (shares(long, many == few), shares(short, many == few));
    let point_at = |share: f64| {
        let at = of_long.partition_point(|&it| it <= share).clamp(1, many) - 1;
        let gone = (share - of_long[at]) / (of_long[at + 1] - of_long[at]).max(f64::MIN_POSITIVE);
        long.points[at].lerp(long.points[(at + 1) % many], gone as f32) - long.center
    };
    let fit = |start: usize| {
        let probes = (0..few).step_by(few.div_ceil(PROBES));
        let agreement = |at: usize| {
            carried(short.points[at]).dot(point_at((of_long[start] + of_short[at]).fract()))
        };
        probes.map(agreement).sum::<f32>()
    };
    (0..many)
        .map(|start| (fit(start), start))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |it| it.1)
}
