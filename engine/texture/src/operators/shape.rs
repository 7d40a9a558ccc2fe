//! Single shapes, which wrap around the edges.

use std::f32::consts::PI;

use werkbank_graph::{Color, Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    Blend, BlendMode, Flat,
    pattern::{Profile, TINY, covered, eased, grey, length, turned},
    short,
};
use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, Site},
};

/// The highest `value` of the four nearest copies of something at `position`. It gets the pixel's
/// offset along and across `degrees`, in widths.
fn highest_copy<'b>(
    site: &Site<'b>,
    position: [f32; 2],
    degrees: f32,
    value: impl Fn([Float<'b>; 2]) -> Float<'b>,
) -> Float<'b> {
    let x = (site.u - site.uniform(position[0])).fract();
    let y = (site.v - site.uniform(position[1])).fract();
    let height = site.size[1] / site.size[0];
    let [a, b, c, d] = [[x, y], [x - 1.0, y], [x, y - 1.0], [x - 1.0, y - 1.0]]
        .map(|[x, y]| value(turned(site, [x, y * height], degrees)));
    a.max(b).max(c.max(d))
}

choice! {
    /// The outline of a shape.
    ShapeForm {
        /// A circle or an ellipse.
        Circle = "circle",
        /// A square or a rectangle.
        Box = "box",
        /// Equal sides, with a corner at the top.
        Polygon = "polygon",
        /// As many points as sides, with one at the top.
        Star = "star",
    }
}

operator! {
    /// One circle, box, polygon, star or ring, flat or as a relief.
    ///
    /// It is 0 outside and rises to 1, which makes it a stamp for scattering and tiling. What
    /// reaches past an edge comes back on the other side.
    Shape = "texture.shape", () -> Bitmap {
        /// The outline.
        form: ShapeForm = ShapeForm::Circle;
        /// How the height rises from the edge to the middle.
        profile: Profile = Profile::Flat;
        /// Its middle.
        position: [f32; 2] = [0.5, 0.5], limit -4.0..=4.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// Its width; for a polygon or star, that of the circle through its corners.
        size: f32 = 0.8, limit 0.0..=1.4, slider 0.0..=1.0, unit Width, handle |it| Handle::Length {
            from: it.position, degrees: it.angle, start: 0.0, scale: 0.5
        };
        /// Its height, as a share of its width.
        aspect: f32 = 1.0, limit 0.0..=1.0, handle |it| Handle::Length {
            from: it.position, degrees: it.angle + 90.0, start: 0.0, scale: it.size / 2.0
        };
        /// How far it is turned.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees,
            handle |it| Handle::Angle(it.position);
        /// How many sides a polygon has, or points a star.
        sides: i32 = 5, limit 3..=256, slider 3..=16;
        /// How deep the notches of a star are: 0 is the side of the polygon through its points, and
        /// 1 the middle.
        notch: f32 = 0.5, limit 0.0..=0.99;
        /// How much the corners are rounded.
        roundness: f32 = 0.0, limit 0.0..=1.0;
        /// How much of the middle is cut out, for rings and frames.
        hollow: f32 = 0.0, limit 0.0..=1.0;
        /// How far towards the middle the edge fades.
        softness: f32 = 0.0, limit 0.0..=1.0;
    }
}

/// Where a point lies in an outline.
struct Inside<'b> {
    /// 0 on the outline and 1 in the middle.
    share: Float<'b>,
    /// The distance in widths over which `share` would change by 1 at its rate here.
    reach: Float<'b>,
}

/// How far a point lies outside a box around the origin; negative inside.
fn outside_box<'b>(point: [Float<'b>; 2], half: [Float<'b>; 2]) -> Float<'b> {
    let [x, y] = [0, 1].map(|axis| point[axis].abs() - half[axis]);
    length([x.max(0.0), y.max(0.0)]) + x.max(y).min(0.0)
}

impl Shape {
    /// The share for a polygon or star with corners on the unit circle, and which way it falls.
    fn inside_star<'b>(&self, site: &Site<'b>, [x, y]: [Float<'b>; 2]) -> [Float<'b>; 3] {
        // One side is enough, from the corner at (1, 0) to the notch or the middle of the side.
        let wedge = PI / self.sides.max(3) as f32;
        let (sine, cosine) = libm::sincosf(wedge);
        let notch = cosine * if self.form == ShapeForm::Star { 1.0 - self.notch } else { 1.0 };
        let side = [notch * cosine - 1.0, notch * sine];
        let side_length = libm::hypotf(side[0], side[1]);
        let [normal_x, normal_y] = [side[1], -side[0]].map(|it| site.uniform(it / side_length));
        // At full roundness the arc ends where the side does.
        let rounding = site.uniform(self.roundness * side_length * side_length / -side[0]);

        let step = site.uniform(wedge * 2.0);
        let corner = (x.atan2(-y) / step).round() * step;
        let [right, up] = [corner.sin(), corner.cos()];
        let (along, across) = (x * right - y * up, x * up + y * right);
        let from_arc = [along - (1.0 - rounding), across.abs()];
        let is_on_arc = (from_arc[0] * normal_y).gt(from_arc[1] * normal_x);
        let radius = length(from_arc).max(TINY);
        let falls_x = is_on_arc.select(from_arc[0] / radius, normal_x);
        let falls_y = is_on_arc.select(from_arc[1] / radius, normal_y);
        let share = rounding - (from_arc[0] * falls_x + from_arc[1] * falls_y) / normal_x;
        let [out, aside] =
            [falls_x, across.lt(0.0).select(-falls_y, falls_y)].map(|it| it / normal_x);
        [share, out * right + aside * up, aside * right - out * up]
    }

    fn inside<'b>(&self, site: &Site<'b>, point: [Float<'b>; 2]) -> Inside<'b> {
        let half = [1.0, self.aspect].map(|it| site.uniform((it * self.size / 2.0).max(1e-6)));
        let unit = [0, 1].map(|axis| point[axis] / half[axis]);
        let [share, falls @ ..] = match self.form {
            ShapeForm::Box => {
                let radius = half[1] * site.uniform(self.roundness);
                let depth = radius - outside_box(point, half.map(|half| half - radius));
                return Inside { share: depth / half[1], reach: half[1] };
            }
            ShapeForm::Circle => {
                let radius = length(unit).max(TINY);
                [1.0 - radius, unit[0] / radius, unit[1] / radius]
            }
            ShapeForm::Polygon | ShapeForm::Star => self.inside_star(site, unit),
        };
        let rate = length([0, 1].map(|axis| falls[axis] / half[axis]));
        Inside { share, reach: 1.0 / rate.max(1.0 / half[0]) }
    }

    fn height<'b>(&self, site: &Site<'b>, point: [Float<'b>; 2]) -> Float<'b> {
        let Inside { mut share, mut reach } = self.inside(site, point);
        if self.hollow > 0.0 {
            let half_wall = site.uniform(((1.0 - self.hollow) / 2.0).max(1e-6));
            (share, reach) = (1.0 - (share / half_wall - 1.0).abs(), reach * half_wall);
        }
        // The second edge matters where the shape is thinner than a pixel.
        let pixels = reach * site.size[0];
        let cover = covered(share * pixels) - covered((share - 2.0) * pixels);
        let height = cover * self.profile.height(share);
        if self.softness > 0.0 {
            return height * eased((share / site.uniform(self.softness.max(TINY))).saturate());
        }
        height
    }
}

impl Operator for Shape {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let it = self.clone();
        Ok(grey(move |site| highest_copy(site, it.position, it.angle, |at| it.height(site, at))))
    }

    fn summary(&self) -> String {
        self.form.name().into()
    }
}

operator! {
    /// A rectangle with a round glow, painted over a picture or over black.
    ///
    /// With no size it is a spot of light, with one side a tube, and with a small glow and falloff
    /// a rounded panel. What reaches past an edge comes back on the other side.
    GlowRectangle = "texture.glow_rectangle", (base: Option<Bitmap>) -> Bitmap {
        /// Its colour, whose alpha is its strength.
        color: Color = Color([1.0; 4]);
        /// Its middle.
        position: [f32; 2] = [0.5, 0.5], limit -4.0..=4.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// The width and height of the solid core.
        size: [f32; 2] = [0.4, 0.2], limit 0.0..=2.0, slider 0.0..=1.0, unit Width;
        /// How far it is turned.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees,
            handle |it| Handle::Angle(it.position);
        /// How far the glow reaches beyond the core.
        glow: f32 = 0.25, limit 0.0..=1.0, slider 0.0..=0.5, unit Width, handle |it| Handle::Length {
            from: it.position, degrees: it.angle + 90.0, start: it.size[1] / 2.0, scale: 1.0
        };
        /// How soon the glow fades: 1 is a straight slope, and 0 is solid up to its rim.
        falloff: f32 = 2.5, limit 0.0..=32.0, slider 0.0..=8.0;
    }
}

impl Operator for GlowRectangle {
    fn evaluate(&self, base: Option<Bitmap>, context: &Context) -> Result<Bitmap, Failure> {
        let Self { color: Color(color), position, size, angle, glow, falloff } = *self;
        let layer = Bitmap::per_pixel(&[], move |site, _| {
            let half = size.map(|side| site.uniform(side / 2.0));
            let outside = -highest_copy(site, position, angle, |at| -outside_box(at, half));
            let (glow, pixel) = (site.uniform(glow), 1.0 / site.size[0]);
            let left = (1.0 - outside / glow.max(TINY)).clamp(1e-4, 1.0);
            let strength = left.pow(site.uniform(falloff));
            // A glow thinner than a pixel is only an edge.
            let strength = glow.lt(pixel).select(1.0, strength) * covered((glow - outside) / pixel);
            let [red, green, blue, alpha] = color.map(|it| site.uniform(it));
            Pixel::new([red, green, blue, alpha * strength])
        });
        let black = || Flat { color: Color([0.0, 0.0, 0.0, 1.0]) }.evaluate((), context);
        let inputs = (base.map_or_else(black, Ok)?, layer.with_meaning(Meaning::Color), None);
        Blend { mode: BlendMode::Normal, opacity: 1.0 }.evaluate(inputs, context)
    }

    fn summary(&self) -> String {
        format!("{} × {}", short(self.size[0]), short(self.size[1]))
    }
}
