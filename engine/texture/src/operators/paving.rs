//! Slabs with joints between them: what hexagons and the bonds of bricks share.

use werkbank_jit::Float;

use super::pattern::{Dice, Grid, TINY, covered};
use crate::{
    Bitmap,
    pixel::{Pixel, Site},
};

/// The widths that shape a slab's edge, as fractions of the picture's.
#[derive(Clone, Copy)]
pub(super) struct Joints {
    pub mortar: f32,
    pub bevel: f32,
    pub corner: f32,
}

/// The slab under a pixel. Lengths are in pixels, and reach to the middle of the joints.
pub(super) struct Slab<'b> {
    pub grid: Grid<'b>,
    /// A cell that stands for this slab alone.
    pub home: [Float<'b>; 2],
    /// Where the pixel lies on it, from 0 to 1.
    pub uv: [Float<'b>; 2],
    pub corners: Vec<Corner<'b>>,
    /// The radius of the largest circle inside.
    pub room: Float<'b>,
    /// The length of joint that the paving has per area.
    pub joints: Float<'b>,
}

/// Two sides of a slab that meet.
pub(super) struct Corner<'b> {
    /// How far the pixel lies inside each.
    pub depths: [Float<'b>; 2],
    /// The cosine of the angle between their normals.
    pub cosine: Float<'b>,
}

impl<'b> Corner<'b> {
    /// How far the pixel lies inside, when the corner is an arc `radius` from both sides' lines.
    fn depth(&self, radius: Float<'b>) -> Float<'b> {
        let Self { depths: [first, second], cosine } = *self;
        let (a, b) = (radius - first, radius - second);
        let squared = (a * a + b * b - a * b * cosine * 2.0) / (1.0 - cosine * cosine).max(1e-6);
        let is_on_arc = a.gt(b * cosine) & b.gt(a * cosine);
        is_on_arc.select(radius - squared.max(0.0).sqrt(), first.min(second))
    }
}

impl Joints {
    fn height<'b>(self, site: &Site<'b>, slab: &Slab<'b>) -> Float<'b> {
        let [half_mortar, bevel, corner] =
            [self.mortar / 2.0, self.bevel, self.corner].map(|it| site.uniform(it) * site.size[0]);
        let radius = (corner + half_mortar).min(slab.room);
        let (mut depth, mut to_joint) = (slab.room, slab.room);
        for corner in &slab.corners {
            depth = depth.min(corner.depth(radius));
            to_joint = to_joint.min(corner.depths[0]).min(corner.depths[1]);
        }
        let steepness = 1.0 / bevel.max(1.0);
        let rise = |depth: Float<'b>| covered((depth - half_mortar - bevel * 0.5) * steepness);
        let side = (1.0 - (half_mortar + bevel * 0.5) * slab.joints.max(TINY)).saturate();
        // A pixel wider than the joint also covers some of the next slab.
        slab.grid.faded((rise(depth) + rise(-to_joint)).saturate(), side * side)
    }

    /// The height, a random grey for each slab, and each slab's own coordinates.
    pub fn pave(
        self,
        seed: i32,
        slab: impl for<'b> Fn(&Site<'b>) -> Slab<'b> + Copy + Send + Sync + 'static,
    ) -> (Bitmap, Bitmap, Bitmap) {
        let shape =
            Bitmap::per_pixel(&[], move |site, _| Pixel::new([self.height(site, &slab(site))]));
        let id = Bitmap::per_pixel(&[], move |site, _| {
            let Slab { grid, home, .. } = slab(site);
            let id = grid.throw(Dice::new(site, seed, 140), home).unit();
            Pixel::new([grid.faded(id, site.builder.float(0.5))])
        });
        let uv = Bitmap::per_pixel(&[], move |site, _| {
            let Slab { grid, uv, .. } = slab(site);
            let [red, green] = uv.map(|it| grid.faded(it, site.builder.float(0.5)));
            Pixel::new([red, green, site.builder.float(0.0)])
        });
        (shape, id, uv)
    }
}
