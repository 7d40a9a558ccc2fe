//! Operators that mix or move pixels.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

use super::{direction, mixing::mixed, relief::slope, short};
use crate::{
    Bitmap, Channels,
    kernels::{
        Number,
        blur::{BlurKernel, CoverageBlurKernel},
        neighbours::{Displace, Elsewhere},
    },
    pixel::Pixel,
};

operator! {
    /// Softens a picture. Edges wrap, so tiles stay seamless.
    ///
    /// It is a Gaussian blur, true also below one pixel, and takes the same time at any radius.
    Blur = "texture.blur" key 'B', (source: Bitmap) -> Bitmap {
        /// The standard deviation, as a fraction of the width.
        radius: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
    }
}

impl Operator for Blur {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        if self.radius == 0.0 {
            return Ok(source);
        }
        let (radius, planes) = (Number(self.radius), source.node.planes);
        Ok(match source.has_coverage() {
            true => Bitmap::per_page(&[&source], planes, CoverageBlurKernel(radius)),
            false => mixed(&source, |it| Bitmap::per_page(&[it], planes, BlurKernel(radius))),
        })
    }

    fn summary(&self) -> String {
        format!("radius {}", short(self.radius))
    }
}

choice! {
    /// How a map says where pixels go.
    WarpMode {
        /// Downhill on the map; by the amount where it falls from white to black in a tenth of the width.
        Slope = "slope",
        /// Along the angle: forwards where the map is white, backwards where it is black.
        Direction = "direction",
        /// Right by the map's red and up by its green. A grey map is read at two places, to move
        /// pixels in all directions, so its hard edges also show elsewhere.
        Vector = "vector",
    }
}

choice! {
    /// What lies beyond the edges of a picture.
    Edges {
        /// The opposite side, so that tiles stay seamless.
        Wrap = "wrap",
        /// The last pixel, repeated.
        Clamp = "clamp",
        /// The picture, mirrored.
        Mirror = "mirror",
    }
}

operator! {
    /// Moves each pixel of the first input by the second.
    Warp = "texture.warp" key 'W', (source: Bitmap, map: Bitmap) -> Bitmap {
        /// How far pixels move at most, as a fraction of the width.
        amount: f32 = 0.03, limit -4.0..=4.0, slider 0.0..=0.1, unit Width, handle |it| {
            Handle::Length { from: Handle::MIDDLE, degrees: it.angle, start: 0.0, scale: 1.0 }
        };
        /// Turns the movement anticlockwise. With a direction, 0 is right and 90 is up.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// How the map says where pixels go.
        mode: WarpMode = WarpMode::Vector;
        /// What is moved in from beyond the edges.
        edges: Edges = Edges::Wrap;
    }
}

impl Warp {
    /// How far each pixel moves right and up, in widths.
    fn offsets(&self, map: &Bitmap) -> Bitmap {
        let mode = self.mode;
        let turn = direction(self.angle).map(|part| part * self.amount);
        let fields = match (mode, map.channels()) {
            (WarpMode::Slope, _) => vec![slope(map)],
            (WarpMode::Vector, Channels::Grey) => {
                vec![map.clone(), Bitmap::per_tile(&[map], 1, Elsewhere)]
            }
            _ => vec![map.clone()],
        };
        Bitmap::per_pixel(&fields.iter().collect::<Vec<_>>(), move |site, inputs| {
            let planes: Vec<_> = inputs.iter().flat_map(Pixel::planes).copied().collect();
            let [x, y] = match mode {
                WarpMode::Slope => [planes[0] * -0.1, planes[1] * -0.1],
                WarpMode::Direction => [inputs[0].grey() * 2.0 - 1.0, site.builder.float(0.0)],
                WarpMode::Vector => [planes[0] * 2.0 - 1.0, planes[1] * 2.0 - 1.0],
            };
            let [cosine, sine] = turn.map(|part| site.uniform(part));
            Pixel::new([x * cosine - y * sine, x * sine + y * cosine])
        })
    }
}

impl Operator for Warp {
    fn evaluate(&self, (source, map): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let offsets = self.offsets(&map);
        Ok(mixed(&source, |source| {
            Bitmap::per_tile(&[source, &offsets], source.node.planes, Displace(self.edges))
        }))
    }

    fn summary(&self) -> String {
        format!("amount {}", short(self.amount))
    }
}
