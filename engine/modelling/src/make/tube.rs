//! Tubes along edges.

use std::f64::consts::{PI, TAU};

use werkbank_graph::{Context, Curve, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Column, Mesh, Spline, Structure, VertexId, Weighed, memo};

use super::blank::harden;
use super::frames::frames;
use super::hose::{Ends, Hose, Station, blank_of, check_rings, spoke};
use super::round::BEAM_SIDES;

choice! {
    /// What closes the ends of a tube.
    TubeCaps {
        /// Half a ball, which also makes a joint where tubes meet.
        Round = "round",
        /// One face.
        Flat = "flat",
        /// Nothing.
        Open = "open",
    }
}

operator! {
    /// A tube along each run of edges: of a curve, or those that are selected on any mesh.
    ///
    /// Runs end where they fork. Corners are mitred. The texture is wrapped around once, and repeats
    /// along the tube as often as keeps its tiles about square.
    Tube = "mesh.tube", (source: Mesh) -> Mesh {
        /// From its middle to each vertex.
        radius: f32 = 0.05, limit 0.0001..=10000.0, slider 0.001..=0.5, unit Metres;
        /// The share of the radius from its start to its end. An end at 0 comes to a point.
        taper: Curve = Curve::new([[0.0, 1.0], [1.0, 1.0]]);
        /// How many faces lead around it. Up to 4 have hard edges.
        sides: i32 = 12, limit 3..=100_000, slider 3..=64;
        /// How far it is wrung from end to end. A ring rounds this to whole sides.
        twist: f32 = 0.0, limit -360_000.0..=360_000.0, slider -720.0..=720.0, unit Degrees;
        /// What closes its ends. Round ones also make joints where tubes meet.
        caps: TubeCaps = TubeCaps::Round;
        /// The edges that it follows.
        on: Marking = Marking::SELECTED;
    }
}

struct Splines(Vec<Spline>);

impl Weighed for Splines {
    fn bytes(&self) -> usize {
        self.0.bytes() + self.0.iter().map(|spline| spline.vertices.bytes()).sum::<usize>()
    }
}

impl Tube {
    /// By how many sides a ring is wrung.
    fn twist_in_sides(&self) -> f64 {
        (f64::from(self.twist) / 360.0 * f64::from(self.sides)).round()
    }

    /// Whether the start and the end of an open tube taper to nothing.
    fn points(&self) -> [bool; 2] {
        [0.0, 1.0].map(|share| self.taper.at(share) <= 0.0)
    }

    /// How many stations round off its start and its end.
    fn domes(&self, spline: &Spline) -> [usize; 2] {
        let is_round = self.caps == TubeCaps::Round && !spline.is_closed;
        self.points().map(|it| if is_round && !it { (self.sides as usize).div_ceil(4) } else { 0 })
    }

    /// The hose along a spline, as far as positions have no part in it.
    fn hose(&self, spline: &Spline) -> Hose {
        let ([before, after], sides) = (self.domes(spline), self.sides as u32);
        let count = before + spline.vertices.len() + after;
        let mut stations = vec![Station::default(); count + usize::from(spline.is_closed)];
        let ends = if spline.is_closed {
            // Sides are counted against the way in which it is wrung.
            Ends::Joined((-self.twist_in_sides()).rem_euclid(sides.into()) as u32)
        } else {
            let [start, end] = self.points().map(|it| it || self.caps == TubeCaps::Round);
            // There is no face between two poles.
            stations[0].is_pole = start && (count > 2 || !end);
            stations[count - 1].is_pole = end;
            Ends::capped_if(self.caps != TubeCaps::Open)
        };
        Hose { sides, stations, ends, is_faceted: self.sides <= BEAM_SIDES }
    }

    /// The middle, X and Z of each ring of a hose. Its stations get their `v` and their hardness.
    fn lay(&self, source: &Mesh, spline: &Spline, hose: &mut Hose) -> Vec<[Vec3; 3]> {
        let points = spline.vertices.iter().map(|&it| source.positions()[it].as_dvec3());
        let (points, radius) = (Vec::from_iter(points), f64::from(self.radius));
        let ((frames, length), [before, after]) =
            (frames(&points, spline.is_closed), self.domes(spline));
        let twist = if spline.is_closed {
            self.twist_in_sides() * TAU / f64::from(self.sides)
        } else {
            f64::from(self.twist).to_radians()
        };
        // So that a beam has a flat top.
        let roll = if self.sides % 2 == 0 { PI / f64::from(self.sides) } else { 0.0 };
        let tiles = (length / (TAU * radius)).round().clamp(1.0, 4096.0);
        // A ring of a dome is that of its end, so many turns further over the ball.
        let latitude = |step: usize, of: usize| step as f64 / of as f64 / 4.0;
        let places = ((1..=before).rev().map(|step| (0, -latitude(step, before))))
            .chain((0..points.len()).map(|at| (at, 0.0)))
            .chain((1..=after).map(|step| (points.len() - 1, latitude(step, after))));
        let mut rings = Vec::with_capacity(hose.stations.len());
        for ((at, turns), station) in places.zip(&mut hose.stations) {
            let (frame, over) = (&frames[at], spoke(turns).as_dvec2());
            let reach = radius * self.taper.at(frame.share).max(0.0);
            let [x, z] = frame.axes(roll + twist * frame.share).map(|it| it * reach * over.y);
            rings.push([points[at] + frame.along * reach * over.x, x, z].map(|it| it.as_vec3()));
            (station.v, station.is_hard) = ((frame.share * tiles + turns) as f32, frame.is_corner);
        }
        hose.stations[rings.len()..].iter_mut().for_each(|again| again.v = tiles as f32);
        rings
    }
}

impl Operator for Tube {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let find = |structure: &Structure| Ok(Splines(structure.splines(self.on)));
        let splines = &source.record(("splines", self.on), context, find)?.0;
        let rings = |it: &Spline| it.vertices.len() + self.domes(it).iter().sum::<usize>();
        check_rings(splines.iter().map(rings).sum(), self.sides as u32)?;
        let mut hoses = Vec::from_iter(splines.iter().map(|spline| self.hose(spline)));
        let blank = memo(&hoses[..], context, || blank_of(&hoses, context))?;

        let (mut positions, mut corners) = (Vec::new(), Vec::new());
        for (spline, hose) in splines.iter().zip(&mut hoses) {
            context.check()?;
            let rings = self.lay(&source, spline, hose);
            corners.extend(hose.hard_rings(positions.len() as u32).map(|it| it.map(VertexId)));
            hose.place(&mut positions, |at| rings[at]);
        }
        let mut mesh = blank.at(positions)?;
        harden(&mut mesh.structure, corners);
        let uvs = memo(("tube", &hoses), context, || {
            let mut uvs = Vec::with_capacity(mesh.topology().corner_count());
            for hose in &hoses {
                hose.faces(0, context, |face| uvs.extend(face.iter().map(|corner| corner.1)))?;
            }
            Ok(Column::from(uvs))
        })?;
        mesh.uvs[0] = Some(Column::clone(&uvs));
        Ok(mesh)
    }

    fn summary(&self) -> String {
        format!("{} m", self.radius)
    }
}
