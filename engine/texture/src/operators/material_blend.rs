//! The operator that lays one whole material over another.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    MaterialRepeat,
    combine::mask_of,
    mixing::{lean_of, normal_of},
};
use crate::{
    Bitmap, Channel, Material, Meaning,
    material::Slot,
    pixel::{Pixel, Site, lerp, steepness},
};

choice! {
    /// What decides which of two materials shows.
    Layering {
        /// The higher one shows. The layer rises with the mask, so it fills the hollows first.
        Height = "height",
        /// The layer shows as far as the mask is bright, whatever the heights.
        Mask = "mask",
    }
}

operator! {
    /// Lays the second material over the first, by their heights or by a mask.
    ///
    /// The result has the size and resolution of the base. A smaller layer is repeated a whole
    /// number of times, so that it keeps about its size in metres. Both keep their slopes: the
    /// result's depth has room for the two. The base shows through the holes of the layer.
    ///
    /// It is drawn by the passes of the base, or by those of the layer if the base has none.
    /// `mask` is white where the layer shows.
    MaterialBlend = "material.blend", (base: Material, layer: Material, mask: Option<Bitmap>)
        -> (out: Material, mask: Bitmap) {
        /// What decides which one shows. Between two materials without height, it is the mask.
        mode: Layering = Layering::Height;
        /// 0 shows only the base and 1 only the layer. At 0.5 the mask counts as it is, and an
        /// empty one as mid grey.
        amount: f32 = 0.5, limit 0.0..=1.0;
        /// By height, over how much of the two depths one gives way to the other.
        softness: f32 = 0.05, limit 0.0..=1.0, slider 0.0..=0.5;
    }
}

/// How the heights of the base and the layer become the result's.
#[derive(Clone, Copy)]
struct Heights {
    /// The result's depth, in metres.
    depth: f32,
    /// The depths of the base and the layer, as fractions of that.
    spans: [f32; 2],
    /// The same for the width of the transition, if the higher one wins.
    transition: Option<f32>,
}

impl Heights {
    fn new(blend: &MaterialBlend, base: &Material, layer: &Material) -> Self {
        let depth_of = |it: &Material| it.map(Channel::Height).map_or(0.0, |_| it.relief());
        let depths = [base, layer].map(|it| depth_of(it) * base.size);
        let both = depths[0] + depths[1];
        let is_by_height = blend.mode == Layering::Height && both > 0.0;
        let depth =
            if is_by_height { both * (1.0 + blend.softness) } else { depths[0].max(depths[1]) };
        let fraction = |metres: f32| if depth > 0.0 { metres / depth } else { 0.0 };
        let transition = is_by_height.then(|| fraction(both * blend.softness));
        Self { depth, spans: depths.map(fraction), transition }
    }

    /// How much of the layer shows, and the height, where the mask is at `level`.
    fn meet<'b>(
        self,
        site: &Site<'b>,
        heights: [Float<'b>; 2],
        level: Float<'b>,
    ) -> [Float<'b>; 3] {
        let spans = self.spans.map(|span| site.uniform(span));
        let Some(transition) = self.transition else {
            let [base, layer] = [0, 1].map(|at| (heights[at] - 0.5) * spans[at] + 0.5);
            return [level, base, lerp(base, layer, level)];
        };
        // At level 0 the layer's top is just below the base, and at 1 its bottom just above.
        let (soft, base) = (site.uniform(transition), heights[0] * spans[0]);
        let rise = level + (heights[1] - 1.0) * spans[1] - soft * 0.5 - base;
        let shown = (rise * site.uniform(steepness(transition)) + 0.5).saturate();
        let shown = level.le(0.0).select(0.0, level.ge(1.0).select(1.0, shown));
        // A maximum with a rounded corner, so that the seam leaves no crease.
        [shown, base, base + rise.max(shown * shown * soft * 0.5)]
    }
}

/// The two slots of a channel, mixed by `shown`.
fn mix(channel: Channel, [base, layer]: [&Material; 2], shown: &Bitmap) -> Slot {
    match (base.given(channel), layer.given(channel)) {
        (Slot::Even(base), Slot::Even(layer)) if base == layer => return Slot::Even(*base),
        (Slot::Even([1.0, ..]), _) if channel == Channel::Opacity => return Slot::empty(channel),
        _ => {}
    }
    let maps = [&base.map_or_default(channel), &layer.map_or_default(channel), shown];
    let mixed = Bitmap::per_pixel(&maps, move |site, inputs| {
        let (base, layer, shown) = (&inputs[0], &inputs[1], inputs[2].grey());
        match channel {
            Channel::Opacity => Pixel::new([lerp(base.grey(), site.builder.float(1.0), shown)]),
            Channel::Normal => {
                let (base, layer) = (lean_of(base), lean_of(layer));
                Pixel::new(normal_of([0, 1, 2].map(|axis| lerp(base[axis], layer[axis], shown))))
            }
            _ => Pixel::new(base.zip_color(layer).map(|(base, layer)| lerp(base, layer, shown))),
        }
    });
    Slot::of(channel, &mixed)
}

impl Operator for MaterialBlend {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Self::Outputs, Failure> {
        let (base, layer, mask) = inputs;
        let count = (base.size / layer.size).round().clamp(1.0, 1024.0) as i32;
        let layer = MaterialRepeat { count }.evaluate(layer, context)?;
        let glowing = [&base, &layer].into_iter().filter(|it| it.map(Channel::Emission).is_some());
        let strength = glowing.map(|it| it.emission_strength).reduce(f32::max).unwrap_or(1.0);
        let [base, layer] = [base, layer].map(|it| it.dimmed_for(strength));
        let (heights, shift) = (Heights::new(self, &base, &layer), self.amount * 2.0 - 1.0);

        let maps =
            [(&base, Channel::Height), (&layer, Channel::Height), (&layer, Channel::Opacity)]
                .map(|(material, channel)| material.map_or_default(channel));
        let mask = mask.as_ref().map(mask_of);
        let maps: Vec<_> = maps.iter().chain(&mask).collect();
        let met = Bitmap::per_pixel(&maps, move |site, inputs| {
            let level = match inputs.get(3) {
                Some(mask) => mask.grey(),
                None => site.uniform(0.5 - shift * 0.5),
            };
            let level = (level.saturate() + site.uniform(shift)).saturate();
            let [shown, below, above] =
                heights.meet(site, [inputs[0].grey(), inputs[1].grey()], level);
            let solid = inputs[2].grey().saturate();
            Pixel::new([shown * solid, lerp(below, above, solid)])
        });
        let [shown, height] = [0, 1].map(|plane| {
            Bitmap::per_pixel(&[&met], move |_, inputs| Pixel::new([inputs[0].planes()[plane]]))
                .with_meaning(Meaning::Data)
                .with_size(base.resolution)
        });
        let slot = |channel| match channel {
            Channel::Height if heights.depth > 0.0 => Slot::of(channel, &height),
            Channel::Height => Slot::empty(channel),
            _ => mix(channel, [&base, &layer], &shown),
        };
        let material = Material::new((base.size, heights.depth), base.resolution, context, slot)?;
        let mut material = material.with_emission_strength(strength);
        material.passes = base.passes.or(layer.passes);
        Ok((material, shown))
    }

    fn summary(&self) -> String {
        format!("by {}, {}", self.mode.name(), super::percent(self.amount))
    }
}
