//! One pixel as per-pixel operators see it while their program is being built.

use werkbank_jit::{Buffer, Builder, Float, Int};

use crate::{bitmap::Node, page::Size};

/// Builds the instructions of a per-pixel operator from the pixels of its inputs.
pub(crate) type PixelProgram = dyn for<'b> Fn(&Site<'b>, &[Pixel<'b>]) -> Pixel<'b> + Send + Sync;

/// The program being built, and where its pixel lies.
#[derive(Clone)]
pub(crate) struct Site<'b> {
    pub builder: &'b Builder,
    /// 0 at the left edge, 1 at the right.
    pub u: Float<'b>,
    /// 0 at the top edge, 1 at the bottom.
    pub v: Float<'b>,
    /// The column and the row.
    pub position: [Int<'b>; 2],
    /// The width and height of the picture.
    pub size: [Float<'b>; 2],
    /// The planes of each input that is read as a whole page.
    pub pages: Vec<Vec<Buffer<'b>>>,
}

impl<'b> Site<'b> {
    /// The pixel at `position` in a picture of `size`.
    pub fn new(builder: &'b Builder, position: [Int<'b>; 2], size: Size) -> Self {
        let size = [size.width, size.height].map(|side| builder.uniform(side as f32));
        let [u, v] = [0, 1].map(|axis| (position[axis].to_float() + 0.5) / size[axis]);
        Self { builder, u, v, position, size, pages: Vec::new() }
    }

    /// Any pixel, for a program that is built only to be looked at.
    pub fn anywhere(builder: &'b Builder) -> Self {
        let position = [(); 2].map(|()| builder.input().to_bits());
        Self::new(builder, position, Size { width: 1, height: 1 })
    }

    /// The same for a node that reads these pages, for which it declares buffers.
    pub fn with_pages<'n>(&self, pages: impl Iterator<Item = &'n Node>) -> Self {
        let buffers = |page: &Node| (0..page.planes).map(|_| self.builder.buffer()).collect();
        Self { pages: pages.map(buffers).collect(), ..self.clone() }
    }

    /// A parameter. Changing its value compiles nothing.
    pub fn uniform(&self, value: f32) -> Float<'b> {
        self.builder.uniform(value)
    }
}

/// One value per plane.
#[derive(Clone)]
pub(crate) struct Pixel<'b>(Vec<Float<'b>>);

impl<'b> Pixel<'b> {
    pub fn new(planes: impl IntoIterator<Item = Float<'b>>) -> Self {
        Self(planes.into_iter().collect())
    }

    /// A pixel that the program reads from its next inputs.
    pub fn input(builder: &'b Builder, planes: usize) -> Self {
        Self::new((0..planes).map(|_| builder.input()))
    }

    /// What a user's program gave, with NaN as 0 and nothing near infinity, so that later
    /// operators can still sum and square it.
    pub fn tamed(numbers: impl IntoIterator<Item = Float<'b>>) -> Self {
        Self::new(numbers).within(1e12)
    }

    /// Ends an operator that amplifies, so that a chain of them stays finite.
    pub fn bounded(&self) -> Self {
        self.within(1e18)
    }

    fn within(&self, largest: f32) -> Self {
        Self::new(self.0.iter().map(|&it| it.eq(it).select(it.clamp(-largest, largest), 0.0)))
    }

    /// Grey or RGB with an optional alpha, which turns grey into RGB.
    pub fn from_parts(
        color: impl IntoIterator<Item = Float<'b>>,
        alpha: Option<Float<'b>>,
    ) -> Self {
        let color = Self::new(color);
        match alpha {
            Some(alpha) => Self::new(color.rgb().into_iter().chain([alpha])),
            None => color,
        }
    }

    pub fn planes(&self) -> &[Float<'b>] {
        &self.0
    }

    /// The planes without alpha.
    pub fn color(&self) -> &[Float<'b>] {
        &self.0[..self.0.len().min(3)]
    }

    pub fn rgb(&self) -> [Float<'b>; 3] {
        [0, 1, 2].map(|channel| self.channel(channel))
    }

    pub fn rgba(&self) -> [Float<'b>; 4] {
        let [red, green, blue] = self.rgb();
        [red, green, blue, self.alpha_or_opaque()]
    }

    pub fn alpha(&self) -> Option<Float<'b>> {
        self.0.get(3).copied()
    }

    pub fn alpha_or_opaque(&self) -> Float<'b> {
        self.alpha().unwrap_or_else(|| self.0[0].builder().float(1.0))
    }

    /// Brightness by the weights of Rec. 709, written so that equal channels give their own value.
    pub fn grey(&self) -> Float<'b> {
        match *self.color() {
            [red, green, blue] => green + (red - green) * 0.2126 + (blue - green) * 0.0722,
            _ => self.0[0],
        }
    }

    /// The smallest and the largest of the colour planes.
    pub fn color_range(&self) -> [Float<'b>; 2] {
        let [red, green, blue] = self.rgb();
        [red.min(green).min(blue), red.max(green).max(blue)]
    }

    /// Changes each colour plane and keeps alpha.
    pub fn map_color(&self, change: impl Fn(Float<'b>) -> Float<'b>) -> Self {
        Self::from_parts(self.color().iter().copied().map(change), self.alpha())
    }

    /// Pairs the colour planes of two pixels, widening grey if the other one is RGB.
    pub fn zip_color(&self, other: &Self) -> impl Iterator<Item = (Float<'b>, Float<'b>)> {
        let channels = self.color().len().max(other.color().len());
        (0..channels).map(move |channel| (self.channel(channel), other.channel(channel)))
    }

    fn channel(&self, channel: usize) -> Float<'b> {
        self.0[channel.min(self.0.len() - 1)]
    }
}

/// Linear interpolation that gives exactly `from` at 0 and exactly `to` at 1.
pub(crate) fn lerp<'b>(from: Float<'b>, to: Float<'b>, share: Float<'b>) -> Float<'b> {
    share.ge(1.0).select(to, from + (to - from) * share)
}

/// `part / whole`, or 0 where there is no whole.
pub(crate) fn share<'b>(part: Float<'b>, whole: Float<'b>) -> Float<'b> {
    whole.gt(0.0).select(part / whole, 0.0)
}

/// The factor that stretches `span` to 1. No span makes a step.
pub(crate) fn steepness(span: f32) -> f32 {
    if span.abs() < 1e-20 { 1e20 } else { 1.0 / span }
}

/// A vector at length 1. One with no length points at the viewer.
pub(crate) fn normalized([x, y, z]: [Float<'_>; 3]) -> [Float<'_>; 3] {
    let length = (x * x + y * y + z * z).sqrt();
    [share(x, length), share(y, length), length.gt(0.0).select(z / length, 1.0)]
}
