//! Operators that bend a picture.

use std::f32::consts::TAU;

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    islands::random_numbers,
    mapping::{Around, Mapping, Surround, turned},
    short,
};
use crate::{
    Bitmap,
    pixel::{Pixel, Site, share},
};

/// Moves the pixels within a circle, which wraps round the edges. `bend` gets a pixel's offset
/// from the middle and a strength that falls smoothly from 1 there to 0 at the rim, and gives the
/// offset to read from.
fn bend_circle(
    source: &Bitmap,
    center: [f32; 2],
    radius: f32,
    bend: impl for<'b> Fn(&Site<'b>, [Float<'b>; 2], Float<'b>) -> [Float<'b>; 2]
    + Send
    + Sync
    + 'static,
) -> Bitmap {
    Mapping::BENT.read(source, move |site| {
        let around = Around::new(site, center);
        // A larger circle would meet itself in a seam.
        let radius = site.uniform(radius).min(around.height * 0.5);
        let [x, y] = around.nearest_offset(site);
        let depth = share(radius * radius - x * x - y * y, radius * radius).saturate();
        let [from_x, from_y] = bend(site, [x, y], depth * depth);
        [site.u + (from_x - x), site.v - (from_y - y) / around.height]
    })
}

operator! {
    /// Winds a circle of the picture into a spiral.
    Twirl = "texture.twirl", (source: Bitmap) -> Bitmap {
        /// How far the middle turns anticlockwise.
        angle: f32 = 180.0, limit -3600.0..=3600.0, slider -720.0..=720.0, unit Degrees,
            key 'A', handle |it| Handle::Angle(it.center);
        /// The middle of the circle.
        center: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How far it reaches, as a fraction of the width. It is at most half the height.
        radius: f32 = 0.5, limit 0.0..=0.5, unit Width, handle |it| Handle::Radius(it.center);
    }
}

impl Operator for Twirl {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let back = -self.angle.to_radians();
        Ok(bend_circle(&source, self.center, self.radius, move |site, offset, strength| {
            let angle = strength * site.uniform(back);
            turned(offset, [angle.cos(), angle.sin()])
        }))
    }

    fn summary(&self) -> String {
        format!("{}°", short(self.angle))
    }
}

operator! {
    /// Swells a circle of the picture as under a lens, or pinches it.
    Bulge = "texture.bulge", (source: Bitmap) -> Bitmap {
        /// 1 makes the middle four times as large, and -1 half as large.
        amount: f32 = 0.5, limit -1.0..=2.0, slider -1.0..=1.0;
        /// The middle of the circle.
        center: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How far it reaches, as a fraction of the width. It is at most half the height.
        radius: f32 = 0.5, limit 0.0..=0.5, unit Width, handle |it| Handle::Radius(it.center);
    }
}

impl Operator for Bulge {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        // Pinched as much as it swells, the picture would fold over.
        let halvings = self.amount * if self.amount < 0.0 { 1.0 } else { 2.0 };
        Ok(bend_circle(&source, self.center, self.radius, move |site, offset, strength| {
            let nearer = (strength * site.uniform(-halvings)).exp2();
            offset.map(|it| it * nearer)
        }))
    }

    fn summary(&self) -> String {
        format!("amount {}", short(self.amount))
    }
}

choice! {
    /// Which way a picture goes between rows and rings.
    PolarMode {
        /// Rows become rings, clockwise from below. The top row is the rim.
        ToRings = "to_rings",
        /// Rings become rows again.
        ToRows = "to_rows",
    }
}

operator! {
    /// Bends a picture round a point into a disc, or unrolls a disc.
    ///
    /// Upright stripes become rays, and level ones become rings, as in the end of a log.
    Polar = "texture.polar" except [Tiling], (source: Bitmap) -> Bitmap {
        /// Which way it goes.
        mode: PolarMode = PolarMode::ToRings;
        /// How many widths of the straight picture go once round the disc.
        count: i32 = 1, limit 1..=256, slider 1..=16;
        /// The middle of the disc.
        center: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// The radius of the disc, as a fraction of the width.
        radius: f32 = 0.5, limit 0.001..=4.0, slider 0.05..=1.0, unit Width,
            handle |it| Handle::Radius(it.center);
        /// What lies beyond the rim, or beyond the picture of the disc.
        edges: Surround = Surround::Wrap;
    }
}

impl Operator for Polar {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { mode, count, center, radius, edges } = *self;
        let across = if mode == PolarMode::ToRings { Surround::Wrap } else { edges };
        Ok(Mapping { surround: [across, edges], shrinking: None }.read(&source, move |site| {
            let (around, radius) = (Around::new(site, center), site.uniform(radius));
            let sector = site.uniform(TAU / count as f32);
            if mode == PolarMode::ToRings {
                let [x, y] = around.offset(site);
                return [0.5 + x.atan2(y) / sector, 1.0 - (x * x + y * y).sqrt() / radius];
            }
            let (angle, distance) = ((site.u - 0.5) * sector, (1.0 - site.v) * radius);
            around.place([angle.sin() * distance, angle.cos() * distance])
        }))
    }

    fn summary(&self) -> String {
        self.mode.name().replace('_', " ")
    }
}

operator! {
    /// Looks a picture up at the places that a second one names: `u` in red and `v` in green.
    ///
    /// With the `uv` of bricks, islands or stamps, each of them gets a copy of the picture. Connect
    /// their `id` too, and each shows another piece of it. Ids must not be blurred or
    /// anti-aliased.
    Remap = "texture.remap" except [SameLook],
    (source: Bitmap, uv: Bitmap, id: Option<Bitmap>) -> Bitmap {
        /// How much of the picture lies between 0 and 1, across and down.
        span: [f32; 2] = [1.0, 1.0], limit -1000.0..=1000.0, slider 0.0..=2.0;
        /// What lies around the picture.
        edges: Surround = Surround::Wrap;
    }
}

impl Operator for Remap {
    fn evaluate(&self, (source, uv, id): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let (span, maps) = (self.span, Vec::from_iter([&uv].into_iter().chain(&id)));
        let places = Bitmap::per_pixel(&maps, move |site, inputs| {
            let shifts = inputs.get(1).map(|id| random_numbers(site, id.grey(), 0, 0x4e00_0000));
            Pixel::new([0, 1].map(|axis| {
                let place = (inputs[0].rgb()[axis] - 0.5) * site.uniform(span[axis]) + 0.5;
                shifts.map_or(place, |it| place + it[axis]).clamp(-1e4, 1e4)
            }))
        });
        let mapping = Mapping { surround: [self.edges; 2], shrinking: None };
        Ok(mapping.read_at(&source, &places).sized_like(maps))
    }
}
