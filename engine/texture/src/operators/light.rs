//! A lamp or a sun that shines on a relief.

use werkbank_graph::{Color, Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{Normals, direction, short};
use crate::{
    Bitmap, Channels, Meaning,
    pixel::{Pixel, Site, normalized},
};

choice! {
    /// Where light comes from.
    LightKind {
        /// A lamp above the picture, which repeats with it.
        Point = "point",
        /// A sun, from the same direction everywhere.
        Directional = "directional",
    }
}

operator! {
    /// Lights a picture with a coloured lamp or sun, by a normal map or a height map.
    ///
    /// A grey `height` is a height map and any other a normal map with green up. Without one, the
    /// picture's own brightness is its height. Each colour is multiplied by the ambient colour plus
    /// the light that falls on it, and the highlight is added.
    Light = "texture.light", (source: Bitmap, height: Option<Bitmap>) -> Bitmap {
        /// A lamp or a sun.
        mode: LightKind = LightKind::Point;
        /// Where the lamp hangs.
        position: [f32; 2] = [0.4, 0.35], limit -4.0..=4.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How high the lamp hangs. A low one makes a small pool of grazing light.
        altitude: f32 = 0.4, limit 0.001..=4.0, slider 0.02..=1.0, unit Width,
            handle |it| Handle::Radius(it.position);
        /// Where the sun stands: 0 is the right, 90 the top.
        angle: f32 = 135.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// How high the sun stands.
        elevation: f32 = 45.0, limit 0.0..=90.0, unit Degrees;
        /// The colour of the light.
        color: Color = Color([1.0, 0.95, 0.85, 1.0]);
        /// How bright the light is, right below the lamp or facing the sun.
        strength: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=4.0;
        /// The light that is everywhere.
        ambient: Color = Color([0.32, 0.35, 0.42, 1.0]);
        /// The brightness of the highlight.
        shine: f32 = 0.2, limit 0.0..=4.0, slider 0.0..=1.0;
        /// How small and sharp the highlight is.
        gloss: f32 = 0.5, limit 0.0..=1.0;
        /// How far white stands above black in a height map, as a fraction of the width.
        depth: f32 = 0.05, limit -4.0..=4.0, slider 0.0..=0.1, unit Width;
    }
}

type Vector<'b> = [Float<'b>; 3];

fn dot<'b>(a: Vector<'b>, b: Vector<'b>) -> Float<'b> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl Light {
    /// The unit vector towards each light that reaches a pixel, and how much of it arrives.
    fn rays<'b>(&self, site: &Site<'b>) -> Vec<(Vector<'b>, Float<'b>)> {
        if self.mode == LightKind::Directional {
            let ([right, up], [level, high]) = (direction(self.angle), direction(self.elevation));
            let towards = [right * level, up * level, high].map(|part| site.uniform(part));
            return vec![(towards, site.builder.float(1.0))];
        }
        // The copies of the lamp on both sides share a pixel, so that the picture tiles.
        let [across, down] = [(site.u, 0), (site.v, 1)].map(|(at, axis)| {
            let ahead = (site.uniform(self.position[axis]) - at).fract();
            let weight = ahead.smoothstep(0.0, 1.0);
            [(ahead, 1.0 - weight), (ahead - 1.0, weight)]
        });
        let (altitude, aspect) = (site.uniform(self.altitude), site.size[1] / site.size[0]);
        let copies = across.into_iter().flat_map(|x| down.map(|y| (x, y)));
        Vec::from_iter(copies.map(|((right, weight), (down, other_weight))| {
            let towards = normalized([right, -down * aspect, altitude]);
            (towards, weight * other_weight * towards[2] * towards[2])
        }))
    }
}

impl Operator for Light {
    fn evaluate(
        &self,
        (source, height): Self::Inputs,
        context: &Context,
    ) -> Result<Bitmap, Failure> {
        let normals = match height {
            Some(map) if map.channels() != Channels::Grey => map,
            height => {
                Normals { depth: self.depth }.evaluate(height.unwrap_or(source.clone()), context)?
            }
        };
        let light = self.clone();
        let lit = Bitmap::per_pixel(&[&source, &normals], move |site, inputs| {
            let normal = normalized(inputs[1].rgb().map(|part| part * 2.0 - 1.0));
            let sharpness = site.uniform(libm::exp2f(2.0 + 8.0 * light.gloss));
            let [mut diffuse, mut highlight] = [site.builder.float(0.0); 2];
            for ([x, y, z], amount) in light.rays(site) {
                let falling = dot(normal, [x, y, z]).saturate() * amount;
                let mirrored = dot(normal, normalized([x, y, z + 1.0])).saturate().pow(sharpness);
                (diffuse, highlight) = (diffuse + falling, highlight + falling * mirrored);
            }
            let highlight = highlight * site.uniform(light.shine);
            let color = inputs[0].rgb().into_iter().enumerate().map(|(channel, value)| {
                let lamp = site.uniform(light.color.0[channel] * light.strength);
                value * (site.uniform(light.ambient.0[channel]) + diffuse * lamp) + highlight * lamp
            });
            Pixel::from_parts(color, inputs[0].alpha()).bounded()
        });
        Ok(lit.with_meaning(Meaning::Color))
    }

    fn summary(&self) -> String {
        match self.mode {
            LightKind::Point => format!("lamp at altitude {}", short(self.altitude)),
            LightKind::Directional => format!("sun from {}°", short(self.angle)),
        }
    }
}
