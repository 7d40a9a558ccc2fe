//! Profiles that are turned about the upright axis.

use werkbank_graph::{Context, Failure, Marking, Operator, Text, operator};
use werkbank_mesh::glam::DVec2;
use werkbank_mesh::{Mesh, Spline, memo};
use werkbank_texture::VectorPath;

use super::contours::{Contour, Knot, bounds, flatten};
use super::hose::{Ends, Hose, Station, blank_of, check_rings, is_sharp};
use super::round::PRISM_SIDES;

/// How near to the axis a knot is on it, as a share of the profile's size.
const ON_AXIS: f64 = 1e-5;

operator! {
    /// Turns a profile about the Y axis, for vases, bottles, wheels and columns.
    ///
    /// The profile is `path`, or the selected edges of `profile` where they are, if that is connected.
    /// It may run either way. The texture is wrapped around once.
    Lathe = "mesh.lathe", (profile: Option<Mesh>) -> Mesh {
        /// Commands of SVG, with x away from the axis and y down.
        path: Text = "M 0 9.4 H 1.1 C 1.6 8.5 2.9 7.2 2.9 5.4 C 2.9 3.6 .9 3.4 .9 1.9 Q .9 .8 1.7 0 H 2.1 Q 1.25 .9 1.25 1.9 C 1.25 3.2 3.25 3.4 3.25 5.4 C 3.25 7.2 2.1 8.5 1.6 9.5 L 1.9 10 H 0".into();
        /// Whether the path is centred and scaled to `size`. If not, it stays where it is drawn, so
        /// `M 0 0 H 1 V -2 H 0` stands on the ground.
        fit: bool = true;
        /// The height or the diameter that the path is given, whichever is greater. Without `fit`,
        /// the length of one of its units.
        size: f32 = 1.0, limit 0.0001..=10000.0, slider 0.01..=4.0, unit Metres;
        /// How many edges a curve of the path has for each quarter turn.
        detail: i32 = 8, limit 1..=64, slider 1..=16;
        /// How many faces lead around it. Up to 6 have hard edges.
        sides: i32 = 32, limit 3..=100_000, slider 3..=128;
        /// Whether a face closes each end of the profile that is off the axis.
        caps: bool = true;
    }
}

/// The radius and height of each vertex of a spline.
fn contour_of(mesh: &Mesh, spline: &Spline) -> Contour {
    let at = |index: usize| mesh.positions()[spline.vertices[index % spline.vertices.len()]];
    let knot = |index: usize| {
        let [before, here, after] = [spline.vertices.len() - 1, 0, 1].map(|step| at(index + step));
        let is_corner = is_sharp((here - before).as_dvec3(), (after - here).as_dvec3());
        let radius = DVec2::new(here.x.into(), here.z.into()).length();
        Knot { at: DVec2::new(radius, here.y.into()), is_corner }
    };
    Contour { knots: (0..spline.vertices.len()).map(knot).collect(), is_closed: spline.is_closed }
}

impl Lathe {
    /// The path at a size of 1. The origin lies halfway up one that is fitted.
    fn drawn(&self) -> Result<Vec<Contour>, Failure> {
        let mut contours = flatten(&VectorPath::parse(&self.path)?, self.detail)?;
        let [low, high] = bounds(contours.iter().flat_map(|contour| &contour.knots));
        let size = (high.y - low.y).max(2.0 * high.x.max(-low.x));
        let (middle, size) = if self.fit { (low.y.midpoint(high.y), size) } else { (0.0, 1.0) };
        for Knot { at, .. } in contours.iter_mut().flat_map(|contour| &mut contour.knots) {
            *at = DVec2::new(at.x.abs(), at.y - middle) / size;
        }
        Ok(contours)
    }

    /// The hose of a contour and the knots of its stations, unless all of it lies on the axis.
    fn hose(&self, Contour { knots: all, is_closed }: Contour) -> Option<(Hose, Vec<Knot>)> {
        let [low, high] = bounds(&all);
        let is_pole = |knot: &Knot| knot.at.x <= ON_AXIS * high.x.max(high.y - low.y);
        let (count, is_closed) = (all.len(), is_closed && all.len() > 2);
        let has_face = |&at: &usize| {
            let near = (at + count - 1..=at + count + 1).filter(|it| is_closed || it / count == 1);
            !near.map(|it| &all[it % count]).all(is_pole)
        };
        let mut knots = Vec::from_iter((0..count).filter(has_face).map(|at| all[at]));
        knots.extend(Some(*knots.first()?).filter(|_| is_closed));
        // What a hose encloses is positive when it runs down its outside.
        let slice = |a: DVec2, b: DVec2| (a.x + b.x) * (a.y - b.y);
        if knots.windows(2).map(|pair| slice(pair[0].at, pair[1].at)).sum::<f64>() < 0.0 {
            knots.reverse();
        }
        let steps = || knots.windows(2).map(|pair| pair[0].at.distance(pair[1].at));
        let (whole, mut walked) = (steps().sum::<f64>().max(f64::MIN_POSITIVE), 0.0);
        let stations = knots.iter().zip([0.0].into_iter().chain(steps())).map(|(knot, step)| {
            walked += step;
            Station { is_pole: is_pole(knot), is_hard: knot.is_corner, v: (walked / whole) as f32 }
        });
        let ends = if is_closed { Ends::Joined(0) } else { Ends::capped_if(self.caps) };
        let (sides, is_faceted) = (self.sides as u32, self.sides <= PRISM_SIDES);
        Some((Hose { sides, stations: stations.collect(), ends, is_faceted }, knots))
    }
}

impl Operator for Lathe {
    fn evaluate(&self, profile: Option<Mesh>, context: &Context) -> Result<Mesh, Failure> {
        let (contours, size) = match profile {
            Some(mesh) => {
                let splines = mesh.structure.splines(Marking::SELECTED);
                (splines.iter().map(|spline| contour_of(&mesh, spline)).collect(), 1.0)
            }
            None => (self.drawn()?, self.size),
        };
        check_rings(contours.iter().map(|it| it.knots.len()).sum(), self.sides as u32)?;
        let (mut hoses, mut positions) = (Vec::new(), Vec::new());
        for (hose, knots) in contours.into_iter().filter_map(|contour| self.hose(contour)) {
            hose.turn(&mut positions, |at| knots[at].at.as_vec2() * size);
            hoses.push(hose);
        }
        memo(&hoses[..], context, || blank_of(&hoses, context))?.at(positions)
    }

    fn summary(&self) -> String {
        format!("{} sides", self.sides)
    }
}
