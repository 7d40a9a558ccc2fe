//! The levels of a texture: how each is halved into the next, and the bytes that store it.

use std::borrow::Cow;
use std::sync::LazyLock;

use half::f16;
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_image::{Band, BlockFormat, Meaning, linear_of, mip_shares, srgb_of};

/// What a clear texel's colour still weighs, so that it is kept where all are clear.
const LEAST_WEIGHT: f32 = 1e-6;

/// A function that is looked up between 0 and 1, since powers would take most of an upload's time.
struct Curve {
    exact: fn(f32) -> f32,
    table: Vec<f32>,
}

impl Curve {
    const STEPS: u16 = u16::MAX;

    fn new(exact: fn(f32) -> f32) -> Self {
        let at = |step| exact(f32::from(step) / f32::from(Self::STEPS));
        Self { exact, table: (0..=Self::STEPS).map(at).collect() }
    }

    fn at(&self, value: f32) -> f32 {
        match value {
            0.0..=1.0 => self.table[(value * f32::from(Self::STEPS) + 0.5) as usize],
            _ => (self.exact)(value),
        }
    }
}

static LIGHT: LazyLock<Curve> = LazyLock::new(|| Curve::new(linear_of));
static SRGB: LazyLock<Curve> = LazyLock::new(|| Curve::new(srgb_of));

/// One level of a texture.
pub(crate) struct Level<'a> {
    pub size: [u32; 2],
    /// Red, green, blue and perhaps a fourth, in rows from the top.
    pub planes: Vec<Cow<'a, [f32]>>,
    /// Whether the first three are sRGB.
    pub is_srgb: bool,
    /// Whether the fourth says how much the others count.
    pub is_covering: bool,
}

impl Level<'_> {
    /// The next mip-map, whose texels are the means of the areas that they cover, taken as light.
    pub fn halved(&self) -> Option<Level<'static>> {
        let size = self.size.map(|side| (side / 2).max(1));
        let planes = (0..self.planes.len()).map(|plane| self.halved_plane(plane, size).into());
        let Self { is_srgb, is_covering, .. } = *self;
        (size != self.size).then(|| Level { size, planes: planes.collect(), is_srgb, is_covering })
    }

    fn halved_plane(&self, plane: usize, [columns, rows]: [u32; 2]) -> Vec<f32> {
        let ([width, height], values) = (self.size.map(|side| side as usize), &*self.planes[plane]);
        let curves = (self.is_srgb && plane < 3).then(|| (&*LIGHT, &*SRGB));
        let alphas = self.planes.get(3).filter(|_| self.is_covering && plane < 3).map(|it| &**it);
        let across = Vec::from_iter((0..columns as usize).map(|x| mip_shares(width, x)));
        let mut means = vec![0.0; columns as usize * rows as usize];
        means.par_chunks_mut(columns as usize).enumerate().for_each(|(y, means)| {
            let down = mip_shares(height, y);
            for (x, (mean, across)) in means.iter_mut().zip(&across).enumerate() {
                let (mut sum, mut weights) = (0.0, 0.0);
                for (row, of_row) in (2 * y..).zip(down).filter(|it| it.1 > 0.0) {
                    for (at, share) in (row * width + 2 * x..).zip(across).filter(|it| *it.1 > 0.0)
                    {
                        let alpha = alphas.map_or(1.0, |it| it[at].clamp(LEAST_WEIGHT, 1.0));
                        let light = curves.map_or(values[at], |it| it.0.at(values[at]));
                        sum += light * of_row * share * alpha;
                        weights += of_row * share * alpha;
                    }
                }
                *mean = curves.map_or(sum / weights, |it| it.1.at(sum / weights));
            }
        });
        means
    }

    /// Appends RGBA with 8 bits each.
    pub fn store_bytes(&self, data: &mut Vec<u8>) {
        self.interleave(data, |_, value| [(value * 255.0 + 0.5) as u8]);
    }

    /// Appends RGBA as 16-bit floats, with colours as light.
    pub fn store_floats(&self, data: &mut Vec<u8>) {
        self.interleave(data, |plane, value| {
            let light = if self.is_srgb && plane < 3 { LIGHT.at(value) } else { value };
            f16::from_f32(light.clamp(f16::MIN.into(), f16::MAX.into())).to_le_bytes()
        });
    }

    /// Appends compressed blocks, or for an adapter that cannot read those, the bytes that they
    /// stand for.
    pub fn store_blocks(
        &self,
        (format, is_decoded): (BlockFormat, bool),
        data: &mut Vec<u8>,
        context: &Context,
    ) -> Result<(), Failure> {
        let planes = self.planes.iter().map(|it| it.to_vec()).collect();
        let band = Band { width: self.size[0] as usize, planes };
        let meaning = if self.is_covering { Meaning::Color } else { Meaning::Data };
        if is_decoded {
            let planes = format.round_trip(&band, meaning, context)?.planes;
            Level { planes: planes.into_iter().map(Cow::from).collect(), ..*self }
                .store_bytes(data);
        } else {
            data.extend(format.encode(&band, meaning, context)?);
        }
        Ok(())
    }

    fn interleave<const BYTES: usize>(
        &self,
        data: &mut Vec<u8>,
        encode: impl Fn(usize, f32) -> [u8; BYTES] + Sync,
    ) {
        let (start, width) = (data.len(), self.size[0] as usize);
        data.resize(start + 4 * BYTES * self.planes[0].len(), 0);
        let texels = data[start..].as_chunks_mut::<BYTES>().0.as_chunks_mut::<4>().0;
        texels.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
            row.iter_mut().for_each(|texel| texel[3] = encode(3, 1.0));
            for (plane, values) in self.planes.iter().enumerate() {
                let pairs = row.iter_mut().zip(&values[y * width..]);
                pairs.for_each(|(texel, &value)| texel[plane] = encode(plane, value));
            }
        });
    }
}
