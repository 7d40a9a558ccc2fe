//! The operators. Each turns its parameters and input recipes into a new recipe, at once.
//!
//! Their defaults and pixels are part of the file format: they never change.

mod blend_mode;
mod code;
mod grade;
mod packing;
mod surface_blend;
mod tone;
mod distort;
mod framing;
mod mapping;
mod stamping;
mod transform;
mod color;
mod combine;
mod compression;
mod filter;
mod formula;
mod generate;
mod path_data;
mod scratches;
mod vector;
mod bonds;
mod bricks;
mod dots;
mod gradient;
mod hexagons;
mod noise;
mod pattern;
mod paving;
mod shape;
mod stripes;
mod weave;
mod distance;
mod histogram;
mod hollows;
mod islands;
mod light;
mod morphology;
mod smear;
mod material;
mod material_blend;
mod material_space;
mod picture;
mod relief;

pub use code::{RunCode, picture_of_code};
pub use color::{Colorize, Done, Flat, Levels};
pub use combine::{Blend, Mask};
pub use blend_mode::BlendMode;
pub use grade::{ColorBalance, Hscb, Matrix};
pub use distort::{Bulge, Polar, PolarMode, Remap, Twirl};
pub use framing::{Atlas, MakeTileable, Resize, ResizeFilter};
pub use mapping::Surround;
pub use stamping::{Scatter, StampMode, TileSampler};
pub use transform::{Kaleidoscope, Mirror, MirroredPart, Repeat, Transform};
pub use packing::{Pack, Split};
pub use surface_blend::{HeightBlend, NormalBlend};
pub use tone::{ChannelChoice, Curves, Invert, Posterize, Threshold};
pub use filter::{Blur, Edges, Warp, WarpMode};
pub use formula::{Content, Formula};
pub use bricks::{Bond, Bricks};
pub use dots::Dots;
pub use gradient::{Ramp, RampForm};
pub use hexagons::Hexagons;
pub use noise::{Transition, ValueNoise, WhiteNoise};
pub use pattern::Profile;
pub use shape::{GlowRectangle, Shape, ShapeForm};
pub use stripes::{Checker, Stripes};
pub use weave::{Binding, Weave};
pub use scratches::Scratches;
pub use vector::{Alignment, FillRule, Lettering, Typeface, VectorPath};
pub use generate::{Cells, Metric, NoiseMode, Perlin};
pub use distance::{Bevel, Distance, DistanceSide};
pub use histogram::{AutoLevels, HistogramScan};
pub use hollows::{Curvature, Occlusion};
pub use islands::{FloodFill, RandomKind, RandomPerId, Tilt};
pub use light::{Light, LightKind};
pub use morphology::{Dilate, Erode, FindEdges, Footprint};
pub use smear::{DirectionalBlur, Sharpen, SlopeBlur, SlopeBlurMode};
pub use material::{MaterialChannels, Pbr};
pub use material_blend::{Layering, MaterialBlend};
pub use material_space::{MaterialRepeat, MaterialTransform, MaterialWarp};
pub use compression::{BlockCompress, CompareCompression, JoinLayers, TwoLayer};
pub use picture::Picture;
pub use relief::{Bump, Normals};

/// A number for a summary: at most four decimals, and no zeros at the end.
fn short(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4 + 0.0
}

/// The unit vector at `degrees` anticlockwise from the right. Right angles give exact zeros.
pub(crate) fn direction(degrees: f32) -> [f32; 2] {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    [cosine, sine].map(|part| if part.abs() < 1e-12 { 0.0 } else { part as f32 })
}
