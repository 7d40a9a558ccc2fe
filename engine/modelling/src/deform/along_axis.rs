//! Deformations that grow along an axis: twirl, bend and taper.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_jit::Float;
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec3;

use super::movers::Movers;
use crate::Axis;
use crate::lanes::{Lane, Lanes, compute};

/// The stretch of a line through the middle of the moving vertices, over which they are deformed.
struct Span {
    axis: Axis,
    /// Where it starts and ends, as shares of their length.
    range: [f32; 2],
    /// The share of the range that stays in place.
    anchor: f32,
    on: Marking,
}

/// A vertex as a [`Span`] sees it.
struct Spot<'b> {
    /// How far along the span it is from the anchor, as a share. It holds beyond the ends.
    share: Float<'b>,
    /// The same in metres.
    inside: Float<'b>,
    /// How far it is along the axis from the anchor.
    along: Float<'b>,
    /// How far it is beside the axis.
    across: [Float<'b>; 2],
}

impl Span {
    /// Moves each vertex to where `place` says: across the axis in two directions, then along it.
    fn deform(
        &self,
        source: &Mesh,
        context: &Context,
        place: impl for<'b> FnOnce(&Spot<'b>) -> [Float<'b>; 3],
    ) -> Result<Mesh, Failure> {
        // Each is right-handed, so turning from the first to the second is anticlockwise.
        let frame = match self.axis {
            Axis::X => [(1, 1.0), (2, 1.0), (0, 1.0)],
            Axis::Y => [(0, 1.0), (2, -1.0), (1, 1.0)],
            Axis::Z => [(0, 1.0), (1, 1.0), (2, 1.0)],
        };
        let (movers, axis): (_, usize) = (Movers::new(source, self.on, context), frame[2].0);
        let [low, high] = movers.bounds();
        let [from, to] = self.range.map(|share| low[axis] + (high[axis] - low[axis]) * share);
        let (mut origin, length): (Vec3, _) = (low.midpoint(high), (to - from).abs());
        origin[axis] = from.min(to) + length * self.anchor;

        let columns = [Lanes::of(source.positions())];
        let moved = compute(source.positions().len(), &columns, context, |lane| {
            let Lane { builder, values, .. } = lane;
            let mut position = [0, 1, 2].map(|axis| values[0][axis]);
            let old @ [right, up, along] = frame.map(|(axis, sign): (usize, f32)| {
                (position[axis] - builder.uniform(origin[axis])) * sign
            });
            let (length, anchor) = (builder.uniform(length), builder.uniform(self.anchor));
            let share = (along / length + anchor).saturate() - anchor;
            let new = place(&Spot { share, inside: share * length, along, across: [right, up] });
            for (at, (axis, sign)) in frame.into_iter().enumerate() {
                position[axis] += (new[at] - old[at]) * sign;
            }
            Ok(position)
        })?;
        movers.put(moved)
    }
}

operator! {
    /// Twists a mesh about an axis through its middle.
    Twirl = "mesh.twirl", (source: Mesh) -> Mesh {
        /// How far the far end turns against the near one, anticlockwise as seen from there.
        angle: f32 = 90.0, limit -36000.0..=36000.0, slider -360.0..=360.0, unit Degrees;
        /// The axis that it twists about.
        axis: Axis = Axis::Y;
        /// Where the twist starts and ends, as shares of the length. What lies beyond turns whole.
        range: [f32; 2] = [0.0, 1.0], limit -10.0..=10.0, slider 0.0..=1.0;
        /// What stays in place: 0 is the start of the range, 0.5 its middle, 1 its end.
        anchor: f32 = 0.0, limit 0.0..=1.0;
        /// The vertices that move. The length and the middle are theirs.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Twirl {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { angle, axis, range, anchor, on } = *self;
        Span { axis, range, anchor, on }.deform(&source, context, |spot| {
            let turn = spot.share * spot.share.builder().uniform(angle.to_radians());
            let ([right, up], sine, cosine) = (spot.across, turn.sin(), turn.cos());
            [right * cosine - up * sine, right * sine + up * cosine, spot.along]
        })
    }

    fn summary(&self) -> String {
        format!("{:.0}° about {}", self.angle, self.axis.name())
    }
}

operator! {
    /// Curves a mesh into an arc. Its middle line keeps its length.
    Bend = "mesh.bend", (source: Mesh) -> Mesh {
        /// How far the far end turns against the near one. 360 makes a ring.
        angle: f32 = 60.0, limit -36000.0..=36000.0, slider -360.0..=360.0, unit Degrees;
        /// The axis that becomes the arc.
        axis: Axis = Axis::Y;
        /// Which way it bends, as a turn about the axis. 0 is towards X, or for X towards Y.
        direction: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees;
        /// Where the arc starts and ends, as shares of the length. What lies beyond stays straight.
        range: [f32; 2] = [0.0, 1.0], limit -10.0..=10.0, slider 0.0..=1.0;
        /// What stays in place: 0 is the start of the range, 0.5 its middle, 1 its end.
        anchor: f32 = 0.0, limit 0.0..=1.0;
        /// The vertices that move. The length and the middle are theirs.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Bend {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { angle, axis, direction, range, anchor, on } = *self;
        let (to_up, to_right) = libm::sincosf(direction.to_radians());
        Span { axis, range, anchor, on }.deform(&source, context, |spot| {
            let (builder, [right, up]) = (spot.share.builder(), spot.across);
            let [to_right, to_up] = [to_right, to_up].map(|it| builder.uniform(it));
            // By its chord, an arc needs no radius, which is endless while it is straight.
            let half = spot.share * builder.uniform(angle.to_radians() / 2.0);
            let (half_sine, half_cosine) = (half.sin(), half.cos());
            let chord = spot.inside * half.abs().lt(1e-4).select(1.0, half_sine / half);
            let (sine, cosine) = (2.0 * half_sine * half_cosine, 1.0 - 2.0 * half_sine * half_sine);
            let (inward, beyond) = (right * to_right + up * to_up, spot.along - spot.inside);
            let step = chord * half_sine + inward * (cosine - 1.0) + beyond * sine;
            let along = chord * half_cosine - inward * sine + beyond * cosine;
            [right + step * to_right, up + step * to_up, along]
        })
    }

    fn summary(&self) -> String {
        format!("{:.0}° along {}", self.angle, self.axis.name())
    }
}

operator! {
    /// Makes a mesh narrower or wider towards one end, or gives it a belly or a waist.
    Taper = "mesh.taper", (source: Mesh) -> Mesh {
        /// The factor on its width at the start of the range, and at the end.
        scale: [f32; 2] = [1.0, 0.4], limit 0.0..=1000.0, slider 0.0..=2.0;
        /// What is added to the factor half way. Below 0 it makes a waist.
        bulge: f32 = 0.0, limit -1000.0..=1000.0, slider -1.0..=1.0;
        /// The axis that it narrows towards.
        axis: Axis = Axis::Y;
        /// Where the change starts and ends, as shares of the length.
        range: [f32; 2] = [0.0, 1.0], limit -10.0..=10.0, slider 0.0..=1.0;
        /// The vertices that move. The length and the middle are theirs.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Taper {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { scale: [start, end], bulge, axis, range, on } = *self;
        Span { axis, range, anchor: 0.0, on }.deform(&source, context, |spot| {
            let (share, [right, up]) = (spot.share, spot.across);
            let [start, end, bulge] = [start, end, bulge].map(|it| share.builder().uniform(it));
            let factor = (start.mix(end, share) + 4.0 * bulge * share * (1.0 - share)).max(0.0);
            [right * factor, up * factor, spot.along]
        })
    }
}
