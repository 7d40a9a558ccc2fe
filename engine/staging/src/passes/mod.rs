//! The operators that give a material its passes, and the one that makes a texture of a bitmap.

mod effects;
mod moving;
mod pass;
mod reshaping;
mod states;
mod textures;

pub use moving::{
    PassBones, PassEnlarge, PassNormalize, PassPerlin, PassPose, PassRandomize, PassTransform,
    PassTwirl,
};
pub use pass::{AddPass, PassShading};
pub(crate) use pass::{passes_of, white, with_one_more};
pub use reshaping::{PassDisplace, PassExtrude, PassNormals, PassSubdivide};
pub use states::{BlendChange, DepthWrite, PassCondition, PassStates};
pub use textures::{MipMaps, PassTexture, Upload};
