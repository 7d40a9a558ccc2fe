//! Every operator, under the heading that the reference lists it by.

use werkbank_graph::Registry;
use werkbank_texture as texture;

pub(crate) fn all() -> Registry {
    Registry::default()
        .group("Generators")
        .operator::<texture::Flat>()
        .operator::<texture::Perlin>()
        .operator::<texture::Cells>()
        .operator::<texture::Bricks>()
        .operator::<texture::Formula>()
        .operator::<texture::RunCode>()
        .operator::<texture::Picture>()
        .group("Colour")
        .operator::<texture::Levels>()
        .operator::<texture::Colorize>()
        .operator::<texture::Blend>()
        .operator::<texture::Mask>()
        .group("Space")
        .operator::<texture::Warp>()
        .group("Neighbours")
        .operator::<texture::Blur>()
        .operator::<texture::Normals>()
        .operator::<texture::Bump>()
        .group("Output")
        .operator::<texture::Done>()
}
