//! The operators. Each turns its parameters and input recipes into a new recipe, at once.
//!
//! Their defaults and pixels are part of the file format: they never change.

mod blend_mode;
mod bonds;
mod bricks;
mod code;
mod color;
mod combine;
mod compression;
mod distance;
mod distort;
mod dots;
mod filter;
mod formula;
mod framing;
mod generate;
mod grade;
mod gradient;
mod hexagons;
mod histogram;
mod hollows;
mod islands;
mod light;
mod mapping;
mod material;
mod material_blend;
mod material_space;
mod mixing;
mod morphology;
mod noise;
mod packing;
mod path_data;
mod pattern;
mod paving;
mod picture;
mod relief;
mod scratches;
mod shape;
mod smear;
mod stamping;
mod stripes;
mod surface_blend;
mod tone;
mod transform;
mod vector;
mod weave;

pub use blend_mode::BlendMode;
pub use bricks::{Bond, Bricks};
pub use code::{RunCode, picture_of_code};
pub use color::{Colorize, Done, Flat, Levels};
pub use combine::{Blend, Mask};
pub use compression::{BlockCompress, JoinLayers, TwoLayer};
pub use distance::{Bevel, Distance, DistanceSide};
pub use distort::{Bulge, Polar, PolarMode, Remap, Twirl};
pub use dots::Dots;
pub use filter::{Blur, Edges, Warp, WarpMode};
pub use formula::{Content, Formula};
pub use framing::{Atlas, MakeTileable, Resize, ResizeFilter};
pub use generate::{Cells, Metric, NoiseMode, Perlin};
pub use grade::{ColorBalance, Hscb, Matrix};
pub use gradient::{Ramp, RampForm};
pub use hexagons::Hexagons;
pub use histogram::{AutoLevels, HistogramScan};
pub use hollows::{Curvature, Occlusion};
pub use islands::{FloodFill, RandomKind, RandomPerId, Tilt};
pub use light::{Light, LightKind};
pub use mapping::Surround;
pub use material::{MaterialChannels, Pbr};
pub use material_blend::{Layering, MaterialBlend};
pub use material_space::{MaterialRepeat, MaterialTransform, MaterialWarp};
pub use morphology::{Dilate, Erode, FindEdges, Footprint};
pub use noise::{Transition, ValueNoise, WhiteNoise};
pub use packing::{Pack, Split};
pub use pattern::Profile;
pub use picture::Picture;
pub use relief::{Bump, Normals};
pub use scratches::Scratches;
pub use shape::{GlowRectangle, Shape, ShapeForm};
pub use smear::{DirectionalBlur, DirectionalBlurMode, Sharpen, SlopeBlur, SlopeBlurMode};
pub use stamping::{Scatter, StampMode, TileSampler};
pub use stripes::{Checker, Stripes};
pub use surface_blend::{HeightBlend, NormalBlend};
pub use tone::{ChannelChoice, Curves, Invert, Posterize, Threshold};
pub use transform::{Kaleidoscope, Mirror, MirroredPart, Repeat, Transform};
pub use vector::{Alignment, FillRule, Lettering, Typeface, VectorPath};
pub use weave::{Binding, Weave};

/// A number for a summary: at most four decimals, and no zeros at the end.
fn short(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4 + 0.0
}

/// A share for a summary, as "3.5 %".
fn percent(share: f32) -> String {
    format!("{} %", (f64::from(share) * 1e4).round() / 100.0)
}

/// The unit vector at `degrees` anticlockwise from the right. Right angles give exact zeros.
pub(crate) fn direction(degrees: f32) -> [f32; 2] {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    [cosine, sine].map(|part| if part.abs() < 1e-12 { 0.0 } else { part as f32 })
}
