//! Rings of vertices that quads join: the faces of all that is round.

use std::f64::consts::TAU;
use std::hash::{Hash, Hasher};

use werkbank_graph::{Context, Failure};
use werkbank_mesh::check_size;
use werkbank_mesh::glam::{DVec3, Vec2, Vec3};

use super::blank::{Blank, Corner, Draft};
use crate::sharpness::CORNER;

/// The X and Z of the point so many turns about Y from the front. Quarters give exact zeros.
pub(super) fn spoke(turns: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(turns * TAU);
    Vec2::from([sine, cosine].map(|part| if part.abs() < 1e-12 { 0.0 } else { part as f32 }))
}

/// The spokes of a ring. It starts at the back, where the seam of its UVs is.
pub(super) fn circle(sides: u32) -> Vec<Vec2> {
    (0..sides).map(|side| spoke(f64::from(side) / f64::from(sides) - 0.5)).collect()
}

/// Whether a line that changes its direction so has a corner.
pub(super) fn is_sharp(arriving: DVec3, leaving: DVec3) -> bool {
    arriving.dot(leaving) < f64::from(CORNER) * arriving.length() * leaving.length()
}

/// Refuses a hose that would be too large.
pub(super) fn check_rings(rings: usize, sides: u32) -> Result<(), Failure> {
    let quads = (rings as u64).saturating_mul(sides.into());
    check_size(quads, quads.saturating_mul(4))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Station {
    /// Whether its ring has shrunk to one vertex.
    pub is_pole: bool,
    /// Whether the shading breaks along its ring.
    pub is_hard: bool,
    pub v: f32,
}

impl Hash for Station {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.is_pole, self.is_hard, self.v.to_bits()).hash(state);
    }
}

/// What happens after the first and the last ring.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Ends {
    Open,
    /// A face closes each.
    Capped,
    /// The last station is the first again, so many sides further round, and has no vertices.
    Joined(u32),
}

impl Ends {
    pub fn capped_if(has_caps: bool) -> Self {
        if has_caps { Self::Capped } else { Self::Open }
    }
}

/// Its faces look outward if its stations go down Y, and its rings follow [`circle`].
#[derive(Clone, Hash)]
pub(super) struct Hose {
    pub sides: u32,
    /// Two or more.
    pub stations: Vec<Station>,
    pub ends: Ends,
    /// Whether the shading breaks from side to side.
    pub is_faceted: bool,
}

impl Hose {
    /// A smooth hose with so many bands of faces, over which `v` runs evenly from 0 to 1.
    pub fn even(sides: u32, bands: usize, ends: Ends) -> Result<Self, Failure> {
        check_rings(bands, sides)?;
        let station = |at| Station { v: at as f32 / bands as f32, ..Station::default() };
        Ok(Self { sides, stations: (0..=bands).map(station).collect(), ends, is_faceted: false })
    }

    /// The stations that have vertices of their own.
    pub fn rings(&self) -> &[Station] {
        &self.stations[..self.stations.len() - usize::from(matches!(self.ends, Ends::Joined(_)))]
    }

    fn width(&self, station: &Station) -> u32 {
        if station.is_pole { 1 } else { self.sides }
    }

    pub fn vertex_count(&self) -> u32 {
        self.rings().iter().map(|station| self.width(station)).sum()
    }

    /// The vertex at each station and side, if they are numbered from `first`.
    fn numbering(&self, first: u32) -> impl Fn(usize, u32) -> u32 {
        let start = |next: &mut u32, it| Some(std::mem::replace(next, *next + self.width(it)));
        let starts = Vec::from_iter(self.rings().iter().scan(first, start));
        move |station, side| match (starts.get(station), self.ends) {
            (None, Ends::Joined(shift)) => first + (side + shift) % self.width(&self.stations[0]),
            _ => starts[station] + side % self.width(&self.stations[station]),
        }
    }

    /// Calls `emit` for each face.
    pub fn faces(
        &self,
        first: u32,
        context: &Context,
        mut emit: impl FnMut(&[Corner]),
    ) -> Result<(), Failure> {
        let vertex = self.numbering(first);
        for (band, pair) in self.stations.windows(2).enumerate() {
            context.check()?;
            for side in 0..self.sides {
                let corner = |down: usize, right: u32| {
                    let u = side as f32 + if pair[down].is_pole { 0.5 } else { right as f32 };
                    let uv = Vec2::new(u / self.sides as f32, pair[down].v);
                    (vertex(band + down, side + right), uv)
                };
                let quad @ [a, _, c, d] = [corner(1, 0), corner(1, 1), corner(0, 1), corner(0, 0)];
                match (pair[0].is_pole, pair[1].is_pole) {
                    (false, false) => emit(&quad),
                    (true, false) => emit(&quad[..3]),
                    (false, true) => emit(&[a, c, d]),
                    (true, true) => {}
                }
            }
        }
        for station in self.caps() {
            let facing = if station == 0 { 1.0 } else { -1.0 };
            let uv = |spoke: Vec2| 0.5 + spoke * Vec2::new(0.5, 0.5 * facing);
            let ring = (0..).zip(circle(self.sides));
            let mut cap = Vec::from_iter(ring.map(|(side, at)| (vertex(station, side), uv(at))));
            if station > 0 {
                cap.reverse();
            }
            emit(&cap);
        }
        Ok(())
    }

    /// The stations that a face closes.
    fn caps(&self) -> impl Iterator<Item = usize> {
        let ends = [0, self.stations.len() - 1].into_iter();
        ends.filter(|&end| self.ends == Ends::Capped && !self.stations[end].is_pole)
    }

    /// The ends of the edges around its caps and its hard stations.
    pub fn hard_rings(&self, first: u32) -> impl Iterator<Item = [u32; 2]> {
        let (vertex, stations) = (self.numbering(first), &self.stations);
        let hard = (0..stations.len()).filter(|&at| stations[at].is_hard && !stations[at].is_pole);
        let sides = hard.chain(self.caps()).flat_map(|at| (0..self.sides).map(move |it| (at, it)));
        sides.map(move |(station, side)| [vertex(station, side), vertex(station, side + 1)])
    }

    /// Adds its faces and hard edges, on vertices that are numbered from `first`.
    pub fn draft(&self, first: u32, draft: &mut Draft, context: &Context) -> Result<(), Failure> {
        self.faces(first, context, |face| draft.face(face))?;
        let (vertex, count) = (self.numbering(first), self.stations.len());
        self.hard_rings(first).for_each(|ends| draft.harden(ends));
        for station in (1..count).filter(|_| self.is_faceted) {
            for side in 0..self.sides {
                draft.harden([vertex(station - 1, side), vertex(station, side)]);
            }
        }
        Ok(())
    }

    /// Adds its vertices. `ring` gives a station's middle and what its X and Z have become.
    pub fn place(&self, positions: &mut Vec<Vec3>, ring: impl Fn(usize) -> [Vec3; 3]) {
        let spokes = circle(self.sides);
        for (at, station) in self.rings().iter().enumerate() {
            let [middle, x, z] = ring(at);
            if station.is_pole {
                positions.push(middle);
            } else {
                positions.extend(spokes.iter().map(|spoke| middle + x * spoke.x + z * spoke.y));
            }
        }
    }

    /// The same about the Y axis. `ring` gives a station's radius and height.
    pub fn turn(&self, positions: &mut Vec<Vec3>, ring: impl Fn(usize) -> Vec2) {
        self.place(positions, |at| {
            let Vec2 { x: radius, y: height } = ring(at);
            [Vec3::Y * height, Vec3::X * radius, Vec3::Z * radius]
        });
    }
}

/// The faces of some hoses, whose vertices follow each other.
pub(super) fn blank_of(hoses: &[Hose], context: &Context) -> Result<Blank, Failure> {
    let (mut draft, mut count) = (Draft::default(), 0);
    for hose in hoses {
        hose.draft(count, &mut draft, context)?;
        count += hose.vertex_count();
    }
    draft.finish(count as usize)
}
