//! The operators that put a material together and take it apart.

use werkbank_graph::{Color, Context, Failure, Operator, Size, operator};

use super::short;
use crate::{Bitmap, Channel, Material, bitmap::DEFAULT_SIZE, material::Slot, pixel::Pixel};

/// Declares an operator whose last outputs are the maps, in the order of [`Channel::ALL`].
macro_rules! operator_giving_maps {
    (
        $(#[doc = $help:literal])+
        $name:ident = $kind:literal, $inputs:tt -> ($($first:ident: $object:ty,)? ..) $parameters:tt
    ) => {
        operator! {
            $(#[doc = $help])+
            $name = $kind, $inputs -> (
                $($first: $object,)?
                color: Bitmap,
                opacity: Bitmap,
                normal: Bitmap,
                roughness: Bitmap,
                metallic: Bitmap,
                occlusion: Bitmap,
                height: Bitmap,
                emission: Bitmap,
            ) $parameters
        }
    };
}

operator_giving_maps! {
    /// Makes a material of its maps, all of which are optional.
    ///
    /// An empty normal or occlusion follows from the height. The further outputs are the finished
    /// maps.
    Pbr = "material.pbr", (
        color: Option<Bitmap>,
        opacity: Option<Bitmap>,
        normal: Option<Bitmap>,
        roughness: Option<Bitmap>,
        metallic: Option<Bitmap>,
        occlusion: Option<Bitmap>,
        height: Option<Bitmap>,
        emission: Option<Bitmap>,
    ) -> (out: Material, ..) {
        /// How wide one tile is, in metres.
        size: f32 = 1.0, limit 0.001..=10_000.0, slider 0.1..=4.0, unit Metres;
        /// How far white stands above black in the height map, in metres.
        depth: f32 = 0.02, limit 0.0..=1000.0, slider 0.0..=0.1, unit Metres;
        /// The width and height at which the maps are exported. 0 follows the largest input that
        /// has a size, such as an imported picture, and is 1024 if none has.
        resolution: [i32; 2] = [0, 0], limit 0..=16384, slider 16..=4096, unit Pixels;
        /// The colour where that input is empty.
        color: Color = Color([0.6, 0.6, 0.6, 1.0]);
        /// The roughness where that input is empty: 0 is a mirror, 1 is matte.
        roughness: f32 = 0.6, limit 0.0..=1.0;
        /// Where that input is empty: 1 for bare metal, 0 for all else.
        metallic: f32 = 0.0, limit 0.0..=1.0;
        /// The opacity where that input is empty.
        opacity: f32 = 1.0, limit 0.0..=1.0;
        /// The glow where that input is empty. Black is none.
        emission: Color = Color([0.0, 0.0, 0.0, 1.0]);
        /// How many times brighter than its colour the glow is.
        emission_strength: f32 = 1.0, limit 0.0..=1000.0, slider 0.0..=10.0;
    }
}

impl Pbr {
    fn constant(&self, channel: Channel) -> Slot {
        let ([red, green, blue, _], [glow @ .., strength]) = (self.color.0, self.emission.0);
        match channel {
            Channel::Color => Slot::Even([red, green, blue]),
            Channel::Roughness => Slot::Even([self.roughness; 3]),
            Channel::Metallic => Slot::Even([self.metallic; 3]),
            Channel::Emission => Slot::Even(glow.map(|it| it * strength)),
            _ => Slot::empty(channel),
        }
    }

    /// A side of 0 keeps the proportions of the inputs.
    fn resolution_for(&self, inputs: &[Option<Bitmap>]) -> [u32; 2] {
        let sizes = inputs.iter().flatten().filter_map(Bitmap::own_size);
        let own = sizes.max_by_key(|&[width, height]| width * height).unwrap_or(DEFAULT_SIZE);
        match self.resolution.map(i32::unsigned_abs) {
            [0, 0] => own,
            [0, height] => Size::Fit([crate::MAX_SIDE, height]).resolve(own),
            [width, 0] => Size::Fit([width, crate::MAX_SIDE]).resolve(own),
            given => given,
        }
    }

    /// The opacity times the colour's alpha.
    fn opacity(&self, color: Option<&Bitmap>, opacity: Option<&Bitmap>) -> Slot {
        let own = if opacity.is_none() { self.opacity } else { 1.0 };
        let factor = if color.is_none() { own * self.color.0[3] } else { own };
        let color = color.filter(|color| color.has_coverage());
        let inputs: Vec<_> = opacity.into_iter().chain(color).collect();
        if inputs.is_empty() {
            return Slot::Even([factor; 3]);
        }
        let (has_map, has_alpha) = (opacity.is_some(), color.is_some());
        let product = Bitmap::per_pixel(&inputs, move |site, inputs| {
            let map = has_map.then(|| inputs[0].grey());
            let alpha = has_alpha.then(|| inputs[inputs.len() - 1].alpha_or_opaque());
            Pixel::new([map
                .into_iter()
                .chain(alpha)
                .fold(site.uniform(factor), |all, it| all * it)])
        });
        Slot::of(Channel::Opacity, &product)
    }
}

/// What is transparent does not glow, and what is past 1 keeps its hue where clipping would not.
fn glow_of(picture: &Bitmap) -> Bitmap {
    let has_coverage = picture.has_coverage();
    Bitmap::per_pixel(&[picture], move |_, inputs| {
        let (rgb @ [red, green, blue], alpha) = (inputs[0].rgb(), inputs[0].alpha_or_opaque());
        let peak = red.max(green).max(blue).max(1.0);
        Pixel::new(rgb.map(|it| if has_coverage { it / peak * alpha } else { it / peak }))
    })
}

impl Operator for Pbr {
    const TITLE: Option<&'static str> = Some("PBR");

    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Self::Outputs, Failure> {
        let inputs: [Option<Bitmap>; 8] = inputs.into();
        let input = |channel: Channel| inputs[channel as usize].as_ref();
        let slot = |channel| match (channel, input(channel)) {
            (Channel::Opacity, opacity) => self.opacity(input(Channel::Color), opacity),
            (Channel::Emission, Some(glow)) => Slot::of(channel, &glow_of(glow)),
            (_, Some(picture)) => Slot::of(channel, picture),
            (_, None) => self.constant(channel),
        };
        let resolution = self.resolution_for(&inputs);
        let material = Material::new((self.size, self.depth), resolution, context, slot)?;
        let material = material.with_emission_strength(self.emission_strength);
        let [color, opacity, normal, roughness, metallic, occlusion, height, emission] =
            Channel::ALL.map(|channel| material.map_or_default(channel));
        Ok((material, color, opacity, normal, roughness, metallic, occlusion, height, emission))
    }

    fn summary(&self) -> String {
        format!("{} m wide, {} mm deep", short(self.size), short(self.depth * 1000.0))
    }
}

operator_giving_maps! {
    /// Takes any material apart into its maps.
    ///
    /// A map that the material lacks is even: solid, level, open, at half height, or black.
    MaterialChannels = "material.channels", (source: Material) -> (..) {}
}

impl Operator for MaterialChannels {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Self::Outputs, Failure> {
        Ok(Channel::ALL.map(|channel| source.map_or_default(channel)).into())
    }
}
