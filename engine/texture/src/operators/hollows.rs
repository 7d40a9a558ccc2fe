//! Operators that find the hollows and ridges of a height map.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};

use super::{
    Blur,
    relief::{brightness, slope},
    short,
};
use crate::{
    Bitmap, Meaning,
    kernels::{Number, horizon::Horizon},
    pixel::Pixel,
};

operator! {
    /// Makes the ambient occlusion of a height map: dark in joints and hollows.
    ///
    /// Each pixel is the share of the sky's light that reaches the surface there, so open ground
    /// is white, also where it slopes. The time hardly depends on the radius.
    Occlusion = "texture.occlusion", (source: Bitmap) -> Bitmap {
        /// How far white stands above black, as a fraction of the width. More is darker.
        depth: f32 = 0.05, limit -4.0..=4.0, slider 0.0..=0.2, unit Width;
        /// How far a rise casts its shade. From half of this on, it counts less and less.
        radius: f32 = 0.08, limit 0.0..=0.5, slider 0.0..=0.25, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
    }
}

impl Operator for Occlusion {
    fn evaluate(&self, source: Bitmap, context: &Context) -> Result<Bitmap, Failure> {
        let height = brightness(&source);
        let kernel = Horizon { depth: Number(self.depth), radius: Number(self.radius) };
        let blurred =
            kernel.blurs().map(|radius| Blur { radius }.evaluate(height.clone(), context));
        let mut inputs = blurred.into_iter().collect::<Result<Vec<_>, _>>()?;
        inputs.extend([height.clone(), slope(&height)]);
        Ok(Bitmap::per_tile(&Vec::from_iter(&inputs), 1, kernel).with_meaning(Meaning::Data))
    }

    fn summary(&self) -> String {
        format!("depth {}, radius {}", short(self.depth), short(self.radius))
    }
}

operator! {
    /// Finds the ridges and creases of a height map, for worn edges and dirt.
    ///
    /// Flat ground and even slopes are 0.5. Ridges tend towards 1 and creases towards 0: a surface
    /// that bends by one radian along the radius gives 0.85 or 0.15.
    Curvature = "texture.curvature", (source: Bitmap) -> Bitmap {
        /// How far white stands above black, as a fraction of the width. More gives more contrast.
        depth: f32 = 0.05, limit -4.0..=4.0, slider 0.0..=0.2, unit Width;
        /// The size of the bends that stand out.
        radius: f32 = 0.005, limit 0.0001..=0.5, slider 0.001..=0.05, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
    }
}

impl Operator for Curvature {
    fn evaluate(&self, source: Bitmap, context: &Context) -> Result<Bitmap, Failure> {
        let height = brightness(&source);
        // A blur lowers a surface by its curvature times half the variance.
        let around = Blur { radius: self.radius }.evaluate(height.clone(), context)?;
        let scale = 2.0 * self.depth / self.radius;
        let curvature = Bitmap::per_pixel(&[&height, &around], move |site, inputs| {
            let bend =
                ((inputs[0].grey() - inputs[1].grey()) * site.uniform(scale)).clamp(-1e6, 1e6);
            Pixel::new([0.5 + 0.5 * bend / (1.0 + bend * bend).sqrt()])
        });
        Ok(curvature.with_meaning(Meaning::Data))
    }

    fn summary(&self) -> String {
        format!("radius {}", short(self.radius))
    }
}
