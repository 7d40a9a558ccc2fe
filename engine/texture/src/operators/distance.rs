//! Operators that measure the distance to the outline of a mask.

use werkbank_graph::{Context, Curve, Failure, Handle, Operator, choice, operator};

use super::{Blur, Curves, combine::mask_of, short};
use crate::{
    Bitmap, Meaning,
    kernels::{Number, distance::DistanceKernel},
    pixel::{Pixel, steepness},
};

/// The distance to the outline in widths, above 0 inside.
fn signed_distance(mask: &Bitmap, threshold: f32) -> Bitmap {
    let kernel = DistanceKernel { threshold: Number(threshold), locates: false };
    Bitmap::per_page(&[&mask_of(mask)], 1, kernel).with_meaning(Meaning::Data)
}

/// Carries `values` outwards from the nearest place inside the mask, without blending them.
pub(super) fn spread(values: &Bitmap, mask: &Bitmap, threshold: f32) -> Bitmap {
    let kernel = DistanceKernel { threshold: Number(threshold), locates: true };
    let nearest = Bitmap::per_page(&[&mask_of(mask)], 3, kernel);
    Bitmap::per_pixel_with_pages(&[values], &[&nearest], |site, inputs| {
        let [column, row] = [1, 2].map(|plane| inputs[0].planes()[plane].to_int());
        let index = row * site.size[0].to_int() + column;
        Pixel::new(site.pages[0].iter().map(|plane| plane.get(index)))
    })
}

choice! {
    /// On which side of an outline distance is measured.
    DistanceSide {
        /// Shapes are white, and fade to black around them.
        Outside = "outside",
        /// Shapes rise from black at their outline to white within.
        Inside = "inside",
        /// The outline is 0.5, with white within and black around.
        Signed = "signed",
    }
}

operator! {
    /// Turns a mask into even slopes, by the distance to its outline.
    ///
    /// `distance` is Euclidean and follows an anti-aliased outline between the pixels, so it makes
    /// smooth normals. `nearest` is the second input, or else the mask, carried outwards from the
    /// nearest shape until it fills the picture. It pads islands and grows dots into cells.
    Distance = "texture.distance",
    (mask: Bitmap, values: Option<Bitmap>) -> (distance: Bitmap, nearest: Bitmap) {
        /// How far from the outline the slope ends.
        reach: f32 = 0.05, limit 0.0..=4.0, slider 0.0..=0.25, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
        /// Where the slope lies.
        side: DistanceSide = DistanceSide::Outside;
        /// What is brighter than this is a shape.
        threshold: f32 = 0.5, limit 0.0..=1.0;
    }
}

impl Operator for Distance {
    fn evaluate(
        &self,
        (mask, values): Self::Inputs,
        _: &Context,
    ) -> Result<Self::Outputs, Failure> {
        let (outline, span) = match self.side {
            DistanceSide::Outside => (1.0, self.reach),
            DistanceSide::Inside => (0.0, self.reach),
            DistanceSide::Signed => (0.5, 2.0 * self.reach),
        };
        let signed = signed_distance(&mask, self.threshold);
        let distance = Bitmap::per_pixel(&[&signed], move |site, inputs| {
            let rise = inputs[0].grey() * site.uniform(steepness(span));
            Pixel::new([(rise + site.uniform(outline)).saturate()])
        });
        Ok((distance, spread(values.as_ref().unwrap_or(&mask), &mask, self.threshold)))
    }

    fn summary(&self) -> String {
        format!("reach {}", short(self.reach))
    }
}

operator! {
    /// Raises the shapes of a mask into a height map with sloping edges.
    ///
    /// A shape is what is brighter than 0.5.
    Bevel = "texture.bevel", (mask: Bitmap) -> Bitmap {
        /// The width of the slope. It lies inside the shapes, or around them if this is below 0.
        width: f32 = 0.03, limit -1.0..=1.0, slider -0.1..=0.1, unit Width;
        /// The height across the slope, from its foot on the left to its top on the right.
        profile: Curve = Curve::new([[0.0, 0.0], [0.3, 0.51], [0.6, 0.84], [0.85, 0.98], [1.0, 1.0]]);
        /// Rounds the creases where slopes meet, and evens out a jagged outline.
        smoothness: f32 = 0.2, limit 0.0..=1.0;
    }
}

impl Operator for Bevel {
    fn evaluate(&self, mask: Bitmap, context: &Context) -> Result<Bitmap, Failure> {
        let Self { width, smoothness, .. } = *self;
        // 0 at the foot of the slope and 1 at its top.
        let across = Bitmap::per_pixel(&[&signed_distance(&mask, 0.5)], move |site, inputs| {
            let rise = inputs[0].grey() * site.uniform(steepness(width.abs()));
            Pixel::new([(rise + site.uniform(f32::from(width < 0.0))).clamp(-1.0, 1.0)])
        });
        let radius = 0.5 * smoothness * width.abs();
        let rounded = Blur { radius }.evaluate(across.clone(), context)?;
        let ramp = Bitmap::per_pixel(&[&across, &rounded], |_, inputs| {
            // The blur must not fill a narrow joint.
            let sharp = inputs[0].grey();
            Pixel::new([inputs[1].grey().min(sharp + sharp.max(0.0)).saturate()])
        });
        Curves { curve: self.profile.clone(), ..Curves::default() }.evaluate(ramp, context)
    }

    fn summary(&self) -> String {
        format!("width {}", short(self.width))
    }
}
