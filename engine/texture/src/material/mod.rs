//! The material: a set of maps with a physical size, as lazy as the bitmaps that it holds.

mod light;
mod opacity;
mod picture;
mod presets;
mod surface;

use std::ops::RangeInclusive;

use werkbank_graph::{AnyObject, Context, Cost, Failure, Key, Object, Operator};

pub use self::light::linear;
pub use self::opacity::is_cut_out;
pub use self::picture::{LitMaterial, Showcase, ShowcaseShape};
pub use self::presets::Preset;
use crate::{Bitmap, Channels, Meaning, Normals, Occlusion, pixel::Pixel};

/// The steepest relief that normals and occlusion are derived for, in widths.
const STEEPEST: f32 = 4.0;

/// How many metres wide a tile can get, however often it is scaled.
const SIZES: RangeInclusive<f32> = 1e-6..=1e9;

/// One of a material's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// sRGB, without alpha.
    Color,
    /// 0 where there is a hole, 1 where the surface is solid.
    Opacity,
    /// A normal map, with green up.
    Normal,
    /// 0 is a mirror, 1 is matte.
    Roughness,
    /// 1 for bare metal, 0 for all else.
    Metallic,
    /// The share of the surrounding light that arrives.
    Occlusion,
    /// 0 at the bottom of the depth, 1 at its top.
    Height,
    /// The sRGB colour that it glows in.
    Emission,
}

impl Channel {
    /// All of them, in the order of an operator's inputs and outputs.
    pub const ALL: [Self; 8] = [
        Self::Color,
        Self::Opacity,
        Self::Normal,
        Self::Roughness,
        Self::Metallic,
        Self::Occlusion,
        Self::Height,
        Self::Emission,
    ];

    /// The name of its input and output.
    pub fn name(self) -> &'static str {
        ["color", "opacity", "normal", "roughness", "metallic", "occlusion", "height", "emission"]
            [self as usize]
    }

    /// What the numbers of its map stand for.
    pub fn meaning(self) -> Meaning {
        match self {
            Self::Color | Self::Emission => Meaning::Color,
            Self::Normal => Meaning::Normal,
            _ => Meaning::Data,
        }
    }

    fn planes(self) -> usize {
        if self.meaning() == Meaning::Data { 1 } else { 3 }
    }

    /// The value that is as good as no map. Every material has the channels that lack one.
    fn neutral(self) -> Option<[f32; 3]> {
        match self {
            Self::Color | Self::Roughness | Self::Metallic => None,
            Self::Opacity | Self::Occlusion => Some([1.0; 3]),
            Self::Normal => Some([0.5, 0.5, 1.0]),
            Self::Height => Some([0.5; 3]),
            Self::Emission => Some([0.0; 3]),
        }
    }
}

/// What a material holds for one channel.
#[derive(Clone)]
pub(crate) enum Slot {
    /// The same value all over, which takes no page. A grey channel uses the first number.
    Even([f32; 3]),
    Map(Bitmap),
}

impl Slot {
    /// No map, for a channel that can do without.
    pub fn empty(channel: Channel) -> Self {
        Self::Even(channel.neutral().unwrap_or_default())
    }

    /// A picture with the planes and the meaning of a channel. Its numbers stay as they are.
    pub fn of(channel: Channel, picture: &Bitmap) -> Self {
        let fitted = match (channel.planes(), picture.channels()) {
            (1, Channels::Grey) | (3, Channels::Rgb) => picture.clone(),
            (1, _) => Bitmap::per_pixel(&[picture], |_, inputs| Pixel::new([inputs[0].grey()])),
            _ => Bitmap::per_pixel(&[picture], |_, inputs| Pixel::new(inputs[0].rgb())),
        };
        Self::Map(fitted.with_meaning(channel.meaning()))
    }

    pub fn map(&self) -> Option<&Bitmap> {
        match self {
            Self::Map(map) => Some(map),
            Self::Even(_) => None,
        }
    }
}

/// A surface for physically based rendering. Cloning is cheap.
#[derive(Clone)]
pub struct Material {
    /// How wide one tile of it is, in metres.
    pub size: f32,
    /// How far white stands above black in its height map, in metres.
    pub depth: f32,
    /// What the light of its emission map is multiplied by.
    pub emission_strength: f32,
    /// The passes that draw it in a scene, with their key, unless the ready-made one does.
    pub passes: Option<(Key, AnyObject)>,
    pub(crate) resolution: [u32; 2],
    /// What it was given. An operator that changes the height passes these on.
    given: [Slot; 8],
    /// The same, with what follows from the height.
    slots: [Slot; 8],
}

impl Material {
    pub(crate) fn new(
        (size, depth): (f32, f32),
        resolution: [u32; 2],
        context: &Context,
        slot: impl FnMut(Channel) -> Slot,
    ) -> Result<Self, Failure> {
        let given = Channel::ALL.map(slot);
        let (emission_strength, slots) = (1.0, given.clone());
        let mut material =
            Self { size, depth, emission_strength, passes: None, resolution, slots, given };
        material.derive_from_height(context)?;
        Ok(material)
    }

    pub(crate) fn with_emission_strength(self, emission_strength: f32) -> Self {
        Self { emission_strength, ..self }
    }

    /// The material with an emission map that gives the same light at a greater `strength`.
    pub(crate) fn dimmed_for(mut self, strength: f32) -> Self {
        let glow = self.map(Channel::Emission).filter(|_| self.emission_strength < strength);
        if let Some(glow) = glow {
            let share = self.emission_strength / strength;
            let dimmed = Bitmap::per_pixel(&[&glow], move |site, inputs| {
                let dim = |it| light::srgb(light::linear(it) * site.uniform(share));
                Pixel::new(inputs[0].rgb().map(dim))
            });
            self.given[Channel::Emission as usize] = Slot::Map(dimmed.clone());
            self.slots[Channel::Emission as usize] = Slot::Map(dimmed);
        }
        self.with_emission_strength(strength)
    }

    fn derive_from_height(&mut self, context: &Context) -> Result<(), Failure> {
        let Some(height) = self.given(Channel::Height).map().cloned() else { return Ok(()) };
        let depth = self.relief();
        if self.given(Channel::Normal).map().is_none() {
            let normals = Normals { depth }.evaluate(height.clone(), context)?;
            self.slots[Channel::Normal as usize] = Slot::of(Channel::Normal, &normals);
        }
        if self.given(Channel::Occlusion).map().is_none() {
            // Further away than this, even the highest rise hides little of the sky.
            let radius = (depth * 4.0).clamp(0.01, 0.25);
            let occlusion = Occlusion { depth, radius }.evaluate(height, context)?;
            self.slots[Channel::Occlusion as usize] = Slot::of(Channel::Occlusion, &occlusion);
        }
        Ok(())
    }

    /// Equal for materials with the same maps and measures, whatever their passes are.
    pub fn look(&self) -> Key {
        let maps = Channel::ALL.map(|channel| match self.slot(channel) {
            Slot::Even(value) => Err(value.map(f32::to_bits)),
            Slot::Map(map) => Ok(map.key()),
        });
        let measures = [self.size, self.depth, self.emission_strength].map(f32::to_bits);
        Key::of((maps, self.resolution, measures))
    }

    /// The depth as a fraction of the width.
    pub fn relief(&self) -> f32 {
        (self.depth / self.size).min(STEEPEST)
    }

    /// A channel's map, unless the material has none. It always has colour, roughness and metallic.
    /// Where it was given no normals or occlusion, they follow from its height.
    pub fn map(&self, channel: Channel) -> Option<Bitmap> {
        let is_empty =
            matches!(self.slot(channel), Slot::Even(it) if Some(*it) == channel.neutral());
        (!is_empty).then(|| self.map_or_default(channel))
    }

    /// The same, with a map that changes nothing in place of none. Colour, normal and emission are
    /// RGB, and the others grey.
    pub fn map_or_default(&self, channel: Channel) -> Bitmap {
        let map = match *self.slot(channel) {
            Slot::Map(ref map) => map.clone(),
            Slot::Even(value) => Bitmap::per_pixel(&[], move |site, _| {
                Pixel::new(value[..channel.planes()].iter().map(|&it| site.uniform(it)))
            }),
        };
        map.with_meaning(channel.meaning()).with_size(self.resolution)
    }

    /// A channel's value, if it has one in place of a map. A grey channel uses the first number.
    pub fn even(&self, channel: Channel) -> Option<[f32; 3]> {
        if let Slot::Even(value) = self.slot(channel) { Some(*value) } else { None }
    }

    /// The material with `change` applied to each map that it was given, after which one tile is
    /// `widening` times as many metres wide.
    pub(crate) fn moved(
        &self,
        widening: f32,
        context: &Context,
        change: impl Fn(Bitmap) -> Result<Bitmap, Failure>,
    ) -> Result<Self, Failure> {
        let mut given = self.given.clone();
        for slot in &mut given {
            if let Slot::Map(map) = slot {
                *map = change(map.clone())?;
            }
        }
        let size = (self.size * widening).clamp(*SIZES.start(), *SIZES.end());
        let slot = |channel: Channel| given[channel as usize].clone();
        let moved = Self::new((size, self.depth), self.resolution, context, slot)?;
        Ok(Self { passes: self.passes.clone(), emission_strength: self.emission_strength, ..moved })
    }

    pub(crate) fn given(&self, channel: Channel) -> &Slot {
        &self.given[channel as usize]
    }

    pub(crate) fn slot(&self, channel: Channel) -> &Slot {
        &self.slots[channel as usize]
    }

    /// The material on a shape, in a light.
    pub fn lit(&self, showcase: Showcase) -> LitMaterial {
        LitMaterial::new(self.clone(), showcase)
    }

    /// The small picture that stands for it.
    fn ball(&self) -> LitMaterial {
        self.lit(Showcase { shape: ShowcaseShape::Sphere, ..Showcase::default() })
    }
}

impl Object for Material {
    const TYPE: &'static str = "material";

    fn bytes(&self) -> usize {
        self.slots.iter().filter_map(Slot::map).map(Bitmap::bytes).sum::<usize>()
            + size_of::<Self>()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.resolution
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        self.ball().preview(size, context)
    }

    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        self.ball().costs(size, makers, context)
    }
}
