//! Finds the point of a shape that a pixel shows, and reads the maps there.

use std::f32::consts::PI;

use werkbank_jit::Float;

use super::{
    Channel, ShowcaseShape,
    light::{Point, Vector, linear},
};
use crate::pixel::Site;

/// The sphere's largest radius, as a fraction of the picture's shorter side.
const RADIUS: f32 = 0.46;
/// How many widths of the material lie along one radian of the sphere.
const WIDTHS_PER_RADIAN: f32 = 1.3 / PI;
/// The most that the relief takes of the sphere's radius.
const DEEPEST: f32 = 0.16;
/// The steps of a ray through the relief of the sphere.
const DEPTH_STEPS: u8 = 10;
/// The steps of a ray towards the lamp.
const SHADOW_STEPS: u8 = 8;
/// How far the viewer is from a plate, in widths.
const NEAR: f32 = 0.65;
/// How far right and up the viewer of a metal tile leans at most, for each step away from it.
const SWAY: [f32; 2] = [0.33, -0.39];
/// The share of the studio that a glossy tile reflects, metal apart. All of it mirrors the same soft box,
/// which would lie on dark colours as a grey veil.
const TILE_SHEEN: f32 = 0.1;

/// Where the program finds a channel.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Even([f32; 3]),
    /// The site's page of this number.
    Page(usize),
}

/// A material as a program sees it.
pub(super) struct Maps<'a, 'b> {
    pub site: &'a Site<'b>,
    pub sources: [Source; 8],
    /// The depth as a fraction of the width.
    pub relief: f32,
    pub emission_strength: f32,
}

/// A place in the maps, in pixels from the centre of the first.
type Place<'b> = [Float<'b>; 2];

/// Where a pixel meets a shape.
struct Hit<'b> {
    /// `None` for the same pixel of the maps.
    place: Option<Place<'b>>,
    /// Where the maps' right, up and outwards point there.
    frame: [Vector<'b>; 3],
    to_viewer: Vector<'b>,
    coverage: Float<'b>,
}

impl<'b> Maps<'_, 'b> {
    pub fn point_on(&self, shape: ShowcaseShape, lamp: Vector<'b>) -> Point<'b> {
        let Hit { place, frame, to_viewer, coverage } = match shape {
            ShowcaseShape::Sphere => self.sphere(),
            ShowcaseShape::Tile | ShowcaseShape::Plate => self.plane(shape == ShowcaseShape::Plate),
        };
        let read = |channel| self.read(channel, place);
        let grey = |channel| read(channel)[0].saturate();
        let [x, y, z] = read(Channel::Normal).map(|part| part.saturate() * 2.0 - 1.0);
        let bent = frame[0] * x + frame[1] * y + frame[2] * z.max(0.01);
        let (is_tile, metallic) = (shape == ShowcaseShape::Tile, grey(Channel::Metallic));
        let strength = self.site.uniform(self.emission_strength);
        Point {
            color: read(Channel::Color).map(linear),
            emission: read(Channel::Emission).map(|it| linear(it) * strength),
            roughness: grey(Channel::Roughness),
            metallic,
            occlusion: grey(Channel::Occlusion),
            normal: bent.unit(),
            to_viewer: if is_tile { self.swaying(metallic) } else { to_viewer },
            sheen: if is_tile { TILE_SHEEN } else { 1.0 },
            unshadowed: self.unshadowed(place, frame.map(|axis| axis.dot(lamp))),
            coverage: coverage * grey(Channel::Opacity),
        }
    }

    /// The way to the viewer of a tile. Metal that mirrors one thing all over looks like paint, so
    /// it is seen from a side that changes in a wave, which tiles.
    fn swaying(&self, metallic: Float<'b>) -> Vector<'b> {
        let lean = ((self.site.u + self.site.v) * (2.0 * PI)).sin() * metallic;
        Vector([lean * SWAY[0], lean * SWAY[1], self.site.builder.float(1.0)]).unit()
    }

    fn has_height(&self) -> bool {
        matches!(self.sources[Channel::Height as usize], Source::Page(_))
    }

    fn read(&self, channel: Channel, place: Option<Place<'b>>) -> [Float<'b>; 3] {
        let planes = match self.sources[channel as usize] {
            Source::Even(value) => return value.map(|it| self.site.uniform(it)),
            Source::Page(page) => &self.site.pages[page],
        };
        let ([width, _], [x, y]) = (self.site.size, self.site.position);
        let values: Vec<_> = match place {
            None => planes.iter().map(|plane| plane.get(y * width.to_int() + x)).collect(),
            Some(place) => {
                let [(left, right, across), (top, bottom, down)] = [0, 1].map(|axis| {
                    let (first, side) = (place[axis].floor(), self.site.size[axis]);
                    let inside = first.modulo(side).clamp(0.0, side - 1.0);
                    let next = (inside + 1.0).lt(side).select(inside + 1.0, 0.0);
                    (inside.to_int(), next.to_int(), place[axis] - first)
                });
                let rows = [top, bottom].map(|row| row * width.to_int());
                let between = |plane: &werkbank_jit::Buffer<'b>| {
                    let [upper, lower] =
                        rows.map(|row| plane.get(row + left).mix(plane.get(row + right), across));
                    upper.mix(lower, down)
                };
                planes.iter().map(between).collect()
            }
        };
        [0, 1, 2].map(|plane| values[plane.min(values.len() - 1)])
    }

    /// Where the pixel lies, in widths right and up from the middle of the picture.
    fn off_centre(&self) -> [Float<'b>; 2] {
        let Site { u, v, size: [width, height], .. } = *self.site;
        [u - 0.5, (0.5 - v) * height / width]
    }

    fn plane(&self, is_near: bool) -> Hit<'b> {
        let vector = |parts: [f32; 3]| Vector(parts.map(|it| self.site.builder.float(it)));
        let frame = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(vector);
        let [x, y] = self.off_centre();
        let near = Vector([-x, -y, self.site.builder.float(NEAR)]).unit();
        let to_viewer = if is_near { near } else { frame[2] };
        Hit { place: None, frame, to_viewer, coverage: self.site.builder.float(1.0) }
    }

    /// The place under a point of space. The poles are at the top and the bottom.
    fn under(&self, Vector([x, y, z]): Vector<'b>) -> Place<'b> {
        let [width, height] = self.site.size;
        let (east, north) = (x.atan2(z), y.atan2((x * x + z * z).sqrt()));
        let scale = width * WIDTHS_PER_RADIAN;
        [width * 0.5 + east * scale, height * 0.5 - north * scale]
    }

    fn sphere(&self) -> Hit<'b> {
        let (site, [width, height]) = (self.site, self.site.size);
        let radius = width.min(height) * RADIUS;
        let [x, y] = self.off_centre().map(|part| part * width / radius);
        let aside = (x * x + y * y).sqrt();
        let front = |radius: Float<'b>| (radius * radius - aside * aside).max(0.0).sqrt();
        let (mut z, mut inside) = (front(site.builder.float(1.0)), 1.0 - aside);
        if self.has_height() {
            let depth = site.uniform((self.relief / WIDTHS_PER_RADIAN).min(DEEPEST));
            (z, inside) = self.descend([x, y], [z, front(1.0 - depth)], depth);
        }
        let outwards = Vector([x, y, z + 1e-4]).unit();
        let [x, y, z] = outwards.0;
        let zero = site.builder.float(0.0);
        let east = Vector([z, zero, -x]).unit();
        let north = Vector([y * east.0[2], z * east.0[0] - x * east.0[2], -y * east.0[0]]);
        Hit {
            place: Some(self.under(outwards)),
            frame: [east, north, outwards],
            to_viewer: Vector([zero, zero, zero + 1.0]),
            coverage: (inside * radius + 0.5).saturate(),
        }
    }

    /// Follows a ray through the sphere's relief. Gives the z at which it goes in or comes nearest,
    /// and how far below the surface it gets.
    fn descend(
        &self,
        [x, y]: [Float<'b>; 2],
        [from, to]: [Float<'b>; 2],
        depth: Float<'b>,
    ) -> (Float<'b>, Float<'b>) {
        let below_surface = |z: Float<'b>| {
            let point = Vector([x, y, z]);
            let height = self.read(Channel::Height, Some(self.under(point)))[0].saturate();
            1.0 - depth * (1.0 - height) - point.dot(point).sqrt()
        };
        let mut last = (from, below_surface(from));
        let (mut found, mut deepest) = last;
        for step in 1..=DEPTH_STEPS {
            let z = from.mix(to, f32::from(step) / f32::from(DEPTH_STEPS));
            let below = below_surface(z);
            let crossing = last.0.mix(z, (last.1 / (last.1 - below).min(-1e-9)).saturate());
            found = deepest.ge(0.0).select(found, below.gt(deepest).select(crossing, found));
            (deepest, last) = (deepest.max(below), (z, below));
        }
        // Within the innermost sphere there is no gap, however dark the height.
        (found, deepest.max(1.0 - depth - (x * x + y * y).sqrt()))
    }

    /// The share of the lamp that is not behind the relief. `lamp` is in the frame of the maps.
    fn unshadowed(&self, place: Option<Place<'b>>, [right, up, out]: [Float<'b>; 3]) -> Float<'b> {
        let above_horizon = out.smoothstep(-0.15, 0.1);
        if !self.has_height() {
            return above_horizon;
        }
        let start = self.read(Channel::Height, place)[0];
        let [x, y] = place.unwrap_or(self.site.position.map(|it| it.to_float()));
        // In pixels for each unit of height that the ray climbs.
        let run = self.site.uniform(self.relief) * self.site.size[0] / out.max(0.15);
        let hidden = (1..=SHADOW_STEPS).map(|step| {
            let share = f32::from(step) / f32::from(SHADOW_STEPS);
            let climb = share * (0.1 + 0.6 * share);
            let there = [x + right * run * climb, y - up * run * climb];
            // The lamp is wide, so a shadow's edge is softer the further it falls.
            (self.read(Channel::Height, Some(there))[0] - start - climb * 0.7)
                / (climb * 0.7 + 0.03)
        });
        let hidden = hidden.fold(self.site.builder.float(0.0), |most, it| most.max(it));
        above_horizon * (1.0 - hidden.smoothstep(0.0, 1.0))
    }
}
