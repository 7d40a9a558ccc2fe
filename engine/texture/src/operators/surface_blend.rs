//! Operators that lay one surface over another, as heights or as normals.

use werkbank_graph::{Context, Failure, Operator, operator};

use super::{combine::mask_or_white, short, tone::soft_step};
use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, lerp, normalized},
};

operator! {
    /// Pushes one height map up through another, as stones through sand.
    ///
    /// `height` is the higher of the two, with the crease between them filled in. `mask` is white
    /// where the layer is on top, for blending colours to match. The layer is left out where the
    /// input `mask` is black.
    HeightBlend = "texture.height_blend",
    (base: Bitmap, layer: Bitmap, mask: Option<Bitmap>) -> (height: Bitmap, mask: Bitmap) {
        /// How far the layer is raised.
        offset: f32 = 0.0, limit -100.0..=100.0, slider -1.0..=1.0;
        /// The difference in height over which one gives way to the other.
        softness: f32 = 0.05, limit 0.0..=100.0, slider 0.0..=1.0;
    }
}

impl Operator for HeightBlend {
    fn evaluate(&self, inputs: Self::Inputs, _: &Context) -> Result<Self::Outputs, Failure> {
        let (Self { offset, softness }, (base, layer, mask)) = (self.clone(), inputs);
        let mask = mask_or_white(mask);
        let output = |index: usize| {
            let blended = Bitmap::per_pixel(&[&base, &layer, &mask], move |site, inputs| {
                let (base, allowed) = (inputs[0].grey(), inputs[2].grey().saturate());
                let layer = inputs[1].grey() + site.uniform(offset);
                let on_top = soft_step(site, layer - base, 0.0, softness);
                // This parabola meets both heights without a kink.
                let fillet = on_top * (1.0 - on_top) * site.uniform(softness / 2.0);
                let height = lerp(base, lerp(base, layer, on_top) + fillet, allowed);
                Pixel::new([[height, on_top * allowed][index]])
            });
            blended.with_meaning(Meaning::Data)
        };
        Ok((output(0), output(1)))
    }

    fn summary(&self) -> String {
        format!("offset {}", short(self.offset))
    }
}

operator! {
    /// Adds the detail of one normal map to another, so that it follows the slopes of the base.
    ///
    /// Each normal of the detail is turned as far as the base leans there. A flat map on either
    /// side leaves the other as it is.
    NormalBlend = "texture.normal_blend",
    (base: Bitmap, detail: Bitmap, mask: Option<Bitmap>) -> Bitmap {
        /// Multiplies the slopes of the detail. Below 0, its bumps are dents.
        amount: f32 = 1.0, limit -100.0..=100.0, slider 0.0..=2.0;
    }
}

impl Operator for NormalBlend {
    fn evaluate(&self, (base, detail, mask): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let (amount, mask) = (self.amount, mask_or_white(mask));
        let blended = Bitmap::per_pixel(&[&base, &detail, &mask], move |site, inputs| {
            let [base, [x, y, z]] = [0, 1].map(|it| inputs[it].rgb().map(|it| it * 2.0 - 1.0));
            let amount = site.uniform(amount) * inputs[2].grey().saturate();
            let ([right, up, out], [x, y]) = (normalized(base), [x * amount, y * amount]);
            // The shortest turn that takes a level normal to that of the base.
            let along = right * x + up * y;
            let lean = z - along / (out + 1.0).max(1e-6);
            let normal = normalized([x + right * lean, y + up * lean, out * z - along]);
            Pixel::from_parts(normal.map(|it| it * 0.5 + 0.5), inputs[0].alpha())
        });
        Ok(blended.with_meaning(Meaning::Normal))
    }

    fn summary(&self) -> String {
        format!("amount {}", short(self.amount))
    }
}
