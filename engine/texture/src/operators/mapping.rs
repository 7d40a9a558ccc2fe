//! What the operators of space have in common: each says where a pixel is read from.

use werkbank_graph::choice;
use werkbank_jit::Float;

use super::{
    Edges,
    mixing::{has_vectors, mixed},
};
use crate::{
    Bitmap, Meaning,
    kernels::{Number, lookup::Lookup},
    pixel::{Pixel, Site},
};

choice! {
    /// What lies around a picture that is moved or made smaller.
    Surround {
        /// More of the picture, as tiles.
        Wrap = "wrap",
        /// The last pixel, repeated.
        Clamp = "clamp",
        /// The picture, mirrored.
        Mirror = "mirror",
        /// Nothing: colour is transparent, data is black, and normals are flat.
        Empty = "empty",
    }
}

impl Surround {
    fn edges(self) -> Option<Edges> {
        match self {
            Self::Wrap => Some(Edges::Wrap),
            Self::Clamp => Some(Edges::Clamp),
            Self::Mirror => Some(Edges::Mirror),
            Self::Empty => None,
        }
    }
}

/// How a picture is read at other places.
pub(super) struct Mapping {
    /// Across and down.
    pub surround: [Surround; 2],
    /// How much smaller the picture gets along its two axes. `None` measures that at each pixel.
    pub shrinking: Option<[f32; 2]>,
}

impl Mapping {
    /// For a picture that tiles, and is only moved, turned or mirrored.
    pub const RIGID: Self = Self { surround: [Surround::Wrap; 2], shrinking: Some([1.0; 2]) };
    /// For one that tiles, and is stretched in any way.
    pub const BENT: Self = Self { shrinking: None, ..Self::RIGID };

    /// Reads `source` at the `u` and `v` that `place` gives for each pixel.
    pub fn read(
        &self,
        source: &Bitmap,
        place: impl for<'b> Fn(&Site<'b>) -> [Float<'b>; 2] + Send + Sync + 'static,
    ) -> Bitmap {
        self.read_at(source, &Bitmap::per_pixel(&[], move |site, _| Pixel::new(place(site))))
    }

    /// The same for places that are the two planes of a bitmap.
    pub fn read_at(&self, source: &Bitmap, places: &Bitmap) -> Bitmap {
        let kernel = Lookup {
            edges: self.surround.map(Surround::edges),
            shrinking: self.shrinking.map(|it| it.map(Number)),
            has_vectors: has_vectors(source),
        };
        let look_up = |it: &Bitmap| Bitmap::per_page(&[it, places], it.node.planes, kernel);
        if source.meaning() == Meaning::Color && self.surround.contains(&Surround::Empty) {
            let with_alpha = Bitmap::per_pixel(&[source], |_, inputs| Pixel::new(inputs[0].rgba()));
            return mixed(&with_alpha, look_up);
        }
        mixed(source, look_up)
    }
}

/// Measures from a point of the picture in widths, right and up, so that circles stay round.
pub(super) struct Around<'b> {
    center: [Float<'b>; 2],
    /// The picture's height, in widths.
    pub height: Float<'b>,
}

impl<'b> Around<'b> {
    pub fn new(site: &Site<'b>, center: [f32; 2]) -> Self {
        Self { center: center.map(|it| site.uniform(it)), height: site.size[1] / site.size[0] }
    }

    /// Where the pixel is.
    pub fn offset(&self, site: &Site<'b>) -> [Float<'b>; 2] {
        [site.u - self.center[0], (self.center[1] - site.v) * self.height]
    }

    /// The same from the nearest copy of the point, in a picture that tiles.
    pub fn nearest_offset(&self, site: &Site<'b>) -> [Float<'b>; 2] {
        let [right, up] = [site.u - self.center[0], self.center[1] - site.v];
        [right - right.round(), (up - up.round()) * self.height]
    }

    /// The `u` and `v` at an offset.
    pub fn place(&self, [right, up]: [Float<'b>; 2]) -> [Float<'b>; 2] {
        [self.center[0] + right, self.center[1] - up / self.height]
    }
}

/// An offset, turned anticlockwise by the angle that has this cosine and sine.
pub(super) fn turned<'b>([x, y]: [Float<'b>; 2], [cosine, sine]: [Float<'b>; 2]) -> [Float<'b>; 2] {
    [x * cosine - y * sine, x * sine + y * cosine]
}
