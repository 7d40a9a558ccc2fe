//! The points to which faces draw back from the vertices of bevelled edges.

use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, Groups, Topology, Weighed};

use crate::topology::offsets::Survey;

/// The furthest that an anchor sets out from its vertex, in widths.
const LONGEST_MITRE: f32 = 4.0;

/// The cosine of the angle, 1°, up to which two faces lie in one plane.
const FLAT: f32 = 0.999_85;

/// The cosine of the angle, 19°, from which an edge is a fold that must keep its place.
pub(super) const FOLD: f32 = 0.945;

/// The corners around each vertex of a bevelled edge. Pieces that only touch there have a star each.
#[derive(Default)]
pub(super) struct Stars {
    /// Anticlockwise, from the rim if there is one, and else from a bevelled edge.
    pub corners: Groups<CornerId>,
}

impl Weighed for Stars {
    fn bytes(&self) -> usize {
        self.corners.bytes()
    }
}

impl Stars {
    pub fn find(topology: &Topology, is_taken: &[bool]) -> Self {
        let (mut stars, mut is_seen) = (Self::default(), vec![false; topology.corner_count()]);
        let taken = topology.edges().filter(|&edge| is_taken[edge]);
        for &side in taken.flat_map(|edge| topology.edge_corners(edge)) {
            if is_seen[side] {
                continue;
            }
            let mut first = side;
            while let Some(across) = topology.opposite(first) {
                first = topology.next(across);
                if first == side {
                    break;
                }
            }
            let after = |&it: &CornerId| topology.opposite(topology.previous(it));
            let around = std::iter::successors(Some(first), after);
            stars.corners.push(around.take_while(|&it| !std::mem::replace(&mut is_seen[it], true)));
        }
        stars
    }
}

/// The anchors of all stars, in order. How many a star needs depends on its shape, not on the width.
pub(super) struct Anchors {
    /// From its vertex to each anchor, for a width of one metre.
    pub steps: Vec<Vec3>,
    /// How many each star has.
    pub counts: Vec<u32>,
    /// For each corner of a star, the anchors on the side that leaves it and on the one that arrives.
    pub of_corners: Vec<Option<[u32; 2]>>,
}

impl Anchors {
    pub fn place(survey: &Survey, stars: &Stars, is_taken: &[bool]) -> Self {
        let topology = survey.mesh.topology();
        let of_corners = vec![None; topology.corner_count()];
        let mut anchors = Self { steps: Vec::new(), counts: Vec::new(), of_corners };
        for star in stars.corners.iter() {
            let before = anchors.steps.len();
            for corners in star.chunk_by(|_, &next| !is_taken[topology.edge(next)]) {
                let sides = [corners[0], topology.previous(corners[corners.len() - 1])];
                let bevelled = sides.map(|it| Some(it).filter(|&it| is_taken[topology.edge(it)]));
                let sector =
                    Sector { survey, corners, bevelled, is_end: corners.len() == star.len() };
                match sector.meeting() {
                    Some(step) => {
                        let anchor = anchors.add(step);
                        corners.iter().for_each(|&it| anchors.of_corners[it] = Some([anchor; 2]));
                    }
                    None => sector.spread(&mut anchors),
                }
            }
            anchors.counts.push((anchors.steps.len() - before) as u32);
        }
        anchors
    }

    fn add(&mut self, step: Vec3) -> u32 {
        self.steps.push(step.clamp_length_max(LONGEST_MITRE));
        self.steps.len() as u32 - 1
    }
}

/// The corners of a star between one bevelled edge or rim and the next.
struct Sector<'a> {
    survey: &'a Survey<'a>,
    corners: &'a [CornerId],
    /// The sides with which it starts and ends, unless they are rims.
    bevelled: [Option<CornerId>; 2],
    /// Whether those are one edge, at which a run ends.
    is_end: bool,
}

impl Sector<'_> {
    /// The one anchor at which both strips can meet without bending a face, if there is one.
    fn meeting(&self) -> Option<Vec3> {
        let survey = self.survey;
        let sides = [self.bevelled[0]?, self.bevelled[1].filter(|_| !self.is_end)?];
        let spokes = self
            .corners
            .windows(2)
            .map(|it| (it[1], survey.normal(it[0]).dot(survey.normal(it[1]))));
        let mut bent = spokes.clone().filter(|it| it.1 < FLAT);
        if let (Some((spoke, bend)), None) = (bent.next(), bent.next()) {
            let along = survey.along(spoke);
            let [a, b] = sides.map(|side| survey.inward(side).dot(along));
            // A fold must be followed. A gentle bend is, unless that leads far aside.
            if a.min(b) > if bend > FOLD { 0.7 } else { 0.25 } {
                return Some(along * (a.recip() + b.recip()) / 2.0);
            }
        }
        spokes.clone().all(|it| it.1 > FOLD).then(|| survey.mitre(sides))
    }

    /// Puts an anchor on each edge that is not bevelled, so that every face stays in its plane.
    fn spread(&self, anchors: &mut Anchors) {
        let (survey, topology) = (self.survey, self.survey.mesh.topology());
        let count = self.corners.len();
        let spoke = |at: usize| match self.corners.get(at) {
            Some(&corner) => survey.along(corner),
            None => -survey.along(topology.previous(self.corners[count - 1])),
        };
        // An edge that runs on nearly straight never gets a width away, so its face needs an anchor
        // of its own. So do the two faces of a strip that would end in a single point.
        let has_shoulder = [0, count - 1].map(|at| {
            let (from, to) = (spoke(at), spoke(at + 1));
            let sine = from.cross(to).dot(survey.normal(self.corners[at]));
            sine < if from.dot(to) < 0.0 { 0.4 } else { -1e-3 } || (self.is_end && count == 2)
        });
        let step = |at: usize| {
            let end = [at == 0, at == count].iter().position(|&it| it);
            if let Some(end) = end.filter(|&end| self.bevelled[end].is_some()) {
                let corner = self.corners[at - end];
                return has_shoulder[end]
                    .then(|| survey.mitre([topology.previous(corner), corner]));
            }
            let reaches = (0..2).filter(|&end| self.bevelled[end].is_some()).filter_map(|end| {
                let (edge, is_next) = (spoke(end * count), at.abs_diff(end * count) == 1);
                let is_border = is_next && !has_shoulder[end];
                let reach = spoke(at).cross(edge).length().recip().min(LONGEST_MITRE);
                (is_border || spoke(at).dot(edge) > 0.0).then_some((is_border, reach))
            });
            let reach = reaches.fold((false, 1.0), |most, it| if it > most { it } else { most });
            Some(spoke(at) * reach.1)
        };
        let mut last = step(0).map(|it| anchors.add(it));
        for (at, &corner) in self.corners.iter().enumerate() {
            let next = step(at + 1).map(|it| anchors.add(it));
            anchors.of_corners[corner] = last.or(next).zip(next.or(last)).map(Into::into);
            last = next;
        }
    }
}
