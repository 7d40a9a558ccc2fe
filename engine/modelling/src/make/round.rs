//! The ring, the cylinder and the torus.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Element, Mesh, memo};

use super::blank::{Blank, Draft, Pattern};
use super::hose::{Ends, Hose, blank_of, circle, spoke};

/// Up to so many sides, what is turned about Y is a prism and not a coarse round.
pub(super) const PRISM_SIDES: i32 = 6;

/// Up to so many sides, a tube is a beam.
pub(super) const BEAM_SIDES: i32 = 4;

choice! {
    /// What is inside a ring.
    RingFill {
        /// Two faces back to back, which make it a closed mesh.
        Both = "both",
        /// One face that looks up.
        Face = "face",
        /// Nothing.
        Wire = "wire",
    }
}

operator! {
    /// A flat, regular polygon: two faces back to back, one face, or a wire.
    ///
    /// Of two faces only the upper one is selected, so extruding it gives a closed prism.
    Ring = "mesh.ring", () -> Mesh {
        /// From the middle to each vertex.
        radius: f32 = 0.5, limit 0.0001..=10000.0, slider 0.01..=2.0, unit Metres;
        /// How many edges it has.
        sides: i32 = 8, limit 3..=100_000, slider 3..=64;
        /// Two faces, which make it a closed mesh, one that looks up, or none.
        fill: RingFill = RingFill::Both;
    }
}

impl Ring {
    fn pattern(&self) -> Result<Pattern, Failure> {
        let (sides, spokes) = (self.sides as u32, circle(self.sides as u32));
        let points = Vec::from_iter(spokes.iter().map(|it| Vec3::new(it.x, 0.0, it.y)));
        if self.fill == RingFill::Wire {
            return Ok(Pattern { blank: Blank::wire(points.len(), true)?, points });
        }
        let corner = |at: u32, down| (at, 0.5 + spokes[at as usize] * Vec2::new(0.5, down));
        let mut draft = Draft::default();
        draft.face(&Vec::from_iter((0..sides).map(|at| corner(at, 0.5))));
        if self.fill == RingFill::Both {
            draft.face(&Vec::from_iter((0..sides).rev().map(|at| corner(at, -0.5))));
            (0..sides).for_each(|at| draft.harden([at, (at + 1) % sides]));
        }
        let mut pattern = Pattern::of(draft, points)?;
        pattern.blank.structure.select(Element::Faces, &[true, false]);
        Ok(pattern)
    }
}

impl Operator for Ring {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let pattern = memo(("ring", self.sides, self.fill), context, || self.pattern())?;
        pattern.scaled(Vec3::splat(self.radius))
    }

    fn summary(&self) -> String {
        format!("{} sides", self.sides)
    }
}

operator! {
    /// An upright cylinder around the origin, or a cone if one radius is 0.
    ///
    /// The texture is wrapped around it once, and each cap shows a disc of it.
    Cylinder = "mesh.cylinder" key 'Y', () -> Mesh {
        /// At its upper end.
        top_radius: f32 = 0.5, limit 0.0..=10000.0, slider 0.0..=2.0, unit Metres;
        /// At its lower end.
        bottom_radius: f32 = 0.5, limit 0.0..=10000.0, slider 0.0..=2.0, unit Metres;
        /// From end to end.
        height: f32 = 1.0, limit 0.0001..=10000.0, slider 0.01..=4.0, unit Metres;
        /// How many faces lead around it. Up to 6 have hard edges.
        sides: i32 = 32, limit 3..=100_000, slider 3..=128;
        /// How many faces lead from end to end.
        rings: i32 = 1, limit 1..=100_000, slider 1..=64;
        /// Whether a face closes each end.
        caps: bool = true;
    }
}

impl Operator for Cylinder {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let Self { top_radius: top, bottom_radius: bottom, height, sides, rings, caps } = *self;
        let mut hose = Hose::even(sides as u32, rings as usize, Ends::capped_if(caps))?;
        hose.is_faceted = sides <= PRISM_SIDES;
        hose.stations[0].is_pole = top == 0.0 && bottom > 0.0;
        hose.stations[rings as usize].is_pole = bottom == 0.0 && top > 0.0;
        let mut positions = Vec::new();
        hose.turn(&mut positions, |ring| {
            let down = hose.stations[ring].v;
            Vec2::new(top + (bottom - top) * down, (0.5 - down) * height)
        });
        let hoses = [hose];
        memo(&hoses[..], context, || blank_of(&hoses, context))?.at(positions)
    }

    fn summary(&self) -> String {
        format!("{} sides", self.sides)
    }
}

operator! {
    /// A ring-shaped tube that lies flat around the origin, or an arc of one.
    Torus = "mesh.torus", () -> Mesh {
        /// From the origin to the middle of the tube.
        radius: f32 = 0.375, limit 0.0001..=10000.0, slider 0.01..=2.0, unit Metres;
        /// The radius of the tube.
        tube_radius: f32 = 0.125, limit 0.0001..=10000.0, slider 0.01..=1.0, unit Metres;
        /// How many faces lead along the tube.
        segments: i32 = 48, limit 3..=100_000, slider 3..=128;
        /// How many faces lead around the tube. Up to 4 have hard edges.
        sides: i32 = 16, limit 3..=100_000, slider 3..=64;
        /// How far it reaches round. Its middle is at the front.
        arc: f32 = 360.0, limit 0.1..=360.0, unit Degrees;
        /// Whether a face closes each end of an arc.
        caps: bool = true;
    }
}

impl Operator for Torus {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let Self { radius, tube_radius, segments, sides, arc, caps } = *self;
        let ends = if arc < 360.0 { Ends::capped_if(caps) } else { Ends::Joined(0) };
        let mut hose = Hose::even(sides as u32, segments as usize, ends)?;
        hose.is_faceted = sides <= BEAM_SIDES;
        let mut positions = Vec::new();
        hose.place(&mut positions, |ring| {
            let spoke = spoke((ring as f64 / f64::from(segments) - 0.5) * f64::from(arc) / 360.0);
            let outward = Vec3::new(spoke.x, 0.0, spoke.y);
            [outward * radius, Vec3::Y * tube_radius, outward * tube_radius]
        });
        let blank = memo(("torus", segments, sides, ends), context, || {
            let blank = blank_of(&[hose], context)?;
            // The hose lies on its side, and the texture is to stand upright.
            let upright = |uv: &Vec2| Vec2::new(uv.y, 1.0 - uv.x);
            Ok(Blank { uvs: blank.uvs.map(|uvs| uvs.iter().map(upright).collect()), ..blank })
        })?;
        blank.at(positions)
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.segments, self.sides)
    }
}
