//! Operators that move vertices, and keep the topology.

mod along_axis;
mod bones;
mod displace;
mod enlarge;
mod formula;
mod movers;
mod noise;
mod pose;
mod smooth;
mod transform;

pub use along_axis::{Bend, Taper, Twirl};
pub use bones::Bones;
pub use displace::{Displace, DisplaceLookup};
pub use enlarge::Enlarge;
pub use formula::Formula;
pub use noise::{NoiseDirection, Perlin, Randomize};
pub use pose::Pose;
pub use smooth::Smooth;
pub use transform::{Transform, TransformPivot};
