//! Gathers the quads of layers into as few buffers as their textures and blends allow.

use glam::{Affine2, UVec2, Vec2};
use werkbank_graph::{Color, Failure};

use crate::{Attribute, Blend, Interleaved, Number, Texture};

/// A float counts the words of the atlas exactly up to here.
const ATLAS_WORDS: usize = 1 << 24;
/// How far a quad reaches past its rectangle, in pixels, so that its edge can be smooth.
const FRINGE: f32 = 1.0;
const NO_MASK: f32 = -1.0;

const fn floats(location: u32, count: usize) -> Attribute {
    Attribute { location, number: Number::Float, count }
}

/// In pixels from the top left.
const POSITION: Attribute = floats(0, 2);
/// The same from the rectangle's middle and along its sides, and then half its size.
const EDGE: Attribute = floats(1, 4);
const COLOR: Attribute = Attribute { location: 2, number: Number::Byte, count: 4 };
/// Only a run with a texture has these.
const UV: Attribute = floats(3, 2);
/// One without has the word of the atlas at which a quad's mask starts.
const MASK: Attribute = floats(3, 1);

/// One sprite.
#[derive(Clone, Copy)]
pub struct Rectangle {
    /// Turns it about its middle and puts that in its place, in pixels. It does not scale.
    pub place: Affine2,
    /// In pixels.
    pub size: Vec2,
    /// The texture's coordinates at its top left and its bottom right.
    pub region: [Vec2; 2],
    /// Multiplies the texture.
    pub color: Color,
}

/// Quads that one call draws. Each has four vertices in the shape of a Z.
pub struct Run {
    /// What fills them.
    pub texture: Option<Texture>,
    /// How they join what is below.
    pub blend: Blend,
    /// Their corners.
    pub vertices: Interleaved,
}

/// All that some layers draw.
#[derive(Default)]
pub struct Batches {
    /// From the lowest. None is empty.
    pub runs: Vec<Run>,
    /// The masks one after the other, each in rows with a byte for each pixel.
    pub atlas: Vec<u32>,
}

/// Batches in the making.
pub struct Batch {
    size: UVec2,
    done: Batches,
    texture: Option<Texture>,
    blend: Blend,
    /// The numbers of each attribute of the run that is open.
    lists: [Vec<f32>; 4],
}

impl Batch {
    pub(crate) fn new(size: [u32; 2]) -> Self {
        let (done, lists) = Default::default();
        Self { size: size.into(), done, texture: None, blend: Blend::Alpha, lists }
    }

    /// Of the picture, in pixels.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// Adds a rectangle, unless it cannot be seen.
    pub fn rectangle(&mut self, rectangle: Rectangle) {
        self.quad(rectangle, NO_MASK);
    }

    /// Adds a colour that covers whole pixels by the bytes of a mask, which has rows of `size.x`.
    /// Its layer must have no texture.
    pub fn mask(
        &mut self,
        [corner, size]: [UVec2; 2],
        coverage: &[u8],
        color: Color,
    ) -> Result<(), Failure> {
        let start = self.done.atlas.len();
        if start + coverage.len().div_ceil(4) > ATLAS_WORDS {
            let cause = "the texts are past the limit of 64 million pixels in layers in a row";
            return Err(Failure::new(cause));
        }
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &it| word << 8 | u32::from(it));
        self.done.atlas.extend(coverage.chunks(4).map(word));
        let (size, region) = (size.as_vec2(), [Vec2::ZERO; 2]);
        let place = Affine2::from_translation(corner.as_vec2() + size / 2.0);
        self.quad(Rectangle { place, size, region, color }, start as f32);
        Ok(())
    }

    fn quad(&mut self, Rectangle { place, size, region: [from, to], color }: Rectangle, mask: f32) {
        let half = size / 2.0;
        let reach = half + if mask == NO_MASK { FRINGE } else { 0.0 };
        let gap = (place.translation - self.size() / 2.0).abs() - self.size() / 2.0;
        if !(gap.max_element() < reach.length() && size.min_element() > 1e-6 && color.0[3] > 0.0) {
            return;
        }
        let [positions, edges, colors, sources] = &mut self.lists;
        for corner in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            let aside = Vec2::from(corner) * reach;
            positions.extend(place.transform_point2(aside).to_array());
            edges.extend([aside.x, aside.y, half.x, half.y]);
            colors.extend(color.0);
            match self.texture {
                Some(_) => sources.extend((from + (to - from) * (aside / size + 0.5)).to_array()),
                None => sources.push(mask),
            }
        }
    }

    /// Starts another run, unless the open one is painted so.
    pub(crate) fn paint_with(&mut self, texture: Option<&Texture>, blend: Blend) {
        let key = texture.map(Texture::key);
        if (key, blend) != (self.texture.as_ref().map(Texture::key), self.blend) {
            self.close_run();
            (self.texture, self.blend) = (texture.cloned(), blend);
        }
    }

    fn close_run(&mut self) {
        let [positions, edges, colors, sources] = &std::mem::take(&mut self.lists);
        if !positions.is_empty() {
            let source = if self.texture.is_some() { UV } else { MASK };
            let vertices = Interleaved::new(&[
                (POSITION, positions),
                (EDGE, edges),
                (COLOR, colors),
                (source, sources),
            ]);
            self.done.runs.push(Run { texture: self.texture.take(), blend: self.blend, vertices });
        }
    }

    pub(crate) fn finish(mut self) -> Batches {
        self.close_run();
        self.done
    }
}
