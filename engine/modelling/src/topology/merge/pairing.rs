//! Finds which outlines belong together.

use werkbank_graph::Failure;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, Handle, Mesh, Unions};

use crate::topology::cycles::borders;

/// The most patches. Each is compared with every other.
const PATCH_LIMIT: usize = 1000;

/// Where a patch of faces ends.
#[derive(Clone)]
pub(super) struct Rim {
    /// Of the patch's faces, and running as they do.
    pub corners: Vec<CornerId>,
    pub points: Vec<Vec3>,
    pub center: Vec3,
    /// The direction that its patch looks in, one long.
    pub normal: Vec3,
    /// Twice what it encloses.
    area: f64,
}

impl Rim {
    fn of(mesh: &Mesh, corners: Vec<CornerId>) -> Self {
        let points =
            Vec::from_iter(corners.iter().map(|&it| mesh.positions()[mesh.topology().vertex(it)]));
        let sides = || points.iter().zip(points.iter().cycle().skip(1));
        let area: Vec3 = sides().map(|(&a, &b)| (a - points[0]).cross(b - points[0])).sum();
        let length: f32 = sides().map(|(a, b)| a.distance(*b)).sum();
        let moment: Vec3 = sides().map(|(a, b)| a.midpoint(*b) * a.distance(*b)).sum();
        let center = if length > 0.0 { moment / length } else { points[0] };
        let normal = area.as_dvec3().normalize_or_zero().as_vec3();
        Self { corners, points, center, normal, area: area.as_dvec3().length() }
    }
}

/// The outlines of the patches of `chosen` faces, two by two. No two of them share a vertex.
pub(super) fn pairs(mesh: &Mesh, chosen: &[bool]) -> Result<Vec<[Rim; 2]>, Failure> {
    let (topology, refuse) =
        (mesh.topology(), |cause: String| Err(Failure::parameter("on", cause)));
    let mut unions = Unions::new(chosen.len());
    for corner in topology.faces().filter(|&it| chosen[it]).flat_map(|it| topology.corners(it)) {
        let beyond = topology.opposite(corner).map(|it| topology.face(it));
        if let Some(face) = beyond.filter(|&face| chosen[face]) {
            unions.join(face.index(), topology.face(corner).index());
        }
    }
    let mut rims = vec![Vec::new(); chosen.len()];
    let mut is_used = vec![false; topology.vertex_count()];
    for corners in borders(topology, chosen, true) {
        for vertex in corners.iter().map(|&corner| topology.vertex(corner)) {
            if std::mem::replace(&mut is_used[vertex], true) {
                let position = mesh.positions()[vertex];
                return refuse(format!(
                    "the faces to merge touch at {position:.3}, and must be apart"
                ));
            }
        }
        rims[unions.least(topology.face(corners[0]).index())].push(Rim::of(mesh, corners));
    }
    let is_first = |at: usize| chosen[at] && unions.least(at) == at;
    let firsts = Vec::from_iter((0..chosen.len()).map(is_first));
    let mut patches = Vec::from_iter(rims.into_iter().zip(firsts).filter(|it| it.1).map(|it| it.0));
    let count = patches.len();
    if count == 0 || count % 2 == 1 {
        let plural = if count == 1 { "" } else { "es" };
        return refuse(format!(
            "the faces to merge make {count} patch{plural}: select two that are apart, or more pairs"
        ));
    }
    if count > PATCH_LIMIT {
        return refuse(format!(
            "the faces to merge make {count} patches, and {PATCH_LIMIT} can be paired"
        ));
    }
    if patches.iter().any(Vec::is_empty) {
        return refuse("the faces to merge cover a whole object, which leaves no outline".into());
    }
    for rims in &mut patches {
        rims.sort_by(|a, b| b.area.total_cmp(&a.area));
        // A hole runs the other way round.
        rims[1..].iter_mut().for_each(|hole| hole.normal = -hole.normal);
    }

    // Patches that look opposite ways count as nearer.
    let cost = |[a, b]: [&Rim; 2]| a.center.distance(b.center) * (2.0 + a.normal.dot(b.normal));
    let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
    let mut candidates = Vec::from_iter(all.map(|it| (cost(it.map(|at| &patches[at][0])), it)));
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pairs = Vec::new();
    for (_, [a, b]) in candidates {
        if patches[a].is_empty() || patches[b].is_empty() {
            continue;
        }
        let [ones, mut others] = [a, b].map(|at| std::mem::take(&mut patches[at]));
        let (here, there) = (ones[0].center, others[0].center);
        if ones.len() != others.len() || ones.len() > PATCH_LIMIT {
            let (holes, other_holes) = (ones.len() - 1, others.len() - 1);
            return refuse(format!(
                "the patches at {here:.3} and {there:.3} have {holes} and {other_holes} holes, \
                 and need as many each, fewer than {PATCH_LIMIT}"
            ));
        }
        // The outermost two belong together, and then each hole and the one that lies most like it.
        for (at, one) in ones.into_iter().enumerate() {
            let apart = |it: usize| (others[it].center - there).distance(one.center - here);
            let nearest = (0..others.len()).min_by(|&a, &b| apart(a).total_cmp(&apart(b)));
            pairs.push([one, others.remove(nearest.filter(|_| at > 0).unwrap_or(0))]);
        }
    }
    Ok(pairs)
}
