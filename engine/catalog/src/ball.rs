//! The picture that stands for a material.

use werkbank_graph::{Context, Failure, Lens, Object};
use werkbank_mesh::before_a_wall;
use werkbank_render::{Detail, Frame, Portrait};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Camera, Eye, Model, Projection};
use werkbank_staging::{Background, Showroom};
use werkbank_texture::Material;

/// A picture of up to this side needs no finer maps and faces than a draft has.
const SMALL: u32 = 512;
/// From the picture's bottom to its top, in degrees.
const ANGLE: f32 = 24.0;
/// How much of the picture the sphere takes.
const SHARE: f32 = 0.9;
/// Where it is seen from: a little above its equator.
const SIDE: Vec3 = Vec3::new(0.0, 0.16, 1.0);

/// A material on a displaced sphere. Without an adapter, the processor draws a simpler one.
#[derive(Clone)]
pub(crate) struct Ball(Material);

impl Ball {
    pub fn lens() -> Lens {
        Lens::new((), |material: &Material| Self(material.clone()))
    }
}

/// The eye for a ball of this radius, in a picture of this width by its height.
fn eye(radius: f32, aspect: f32) -> Eye {
    let slope = (ANGLE / 2.0).to_radians().tan() * aspect.min(1.0) * SHARE;
    let distance = radius * slope.hypot(1.0) / slope;
    let projection = Projection::Perspective { angle: ANGLE };
    let camera =
        Camera { projection, near: distance / 10.0, far: distance * 10.0, ..Camera::default() };
    Eye { camera, place: Eye::aim(SIDE.normalize() * distance, -SIDE, Vec3::Y) }
}

impl Object for Ball {
    const TYPE: &'static str = "ball";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.0.natural_size()
    }

    fn is_makeshift(&self) -> bool {
        Portrait::hindrance().is_some()
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        if self.is_makeshift() {
            return self.0.preview(size, context);
        }
        let is_fine = size[0].min(size[1]) > SMALL;
        let mut showroom = Showroom { is_fine, ..Showroom::default() };
        // A pass that adds or filters light needs something behind it.
        let has_passes = self.0.passes.is_some();
        showroom.environment.background =
            if has_passes { Background::Color } else { Background::None };
        let scene = showroom.scene(&self.0, context)?;
        let radius = match has_passes {
            true => {
                let bounds = Model::of(&showroom.mesh(&self.0, context)?, context)?.bounds();
                bounds.low.abs().max(bounds.high.abs()).max_element().clamp(0.5, 1e6)
            }
            false => 0.5,
        };
        let frame = Frame {
            eye: Some(eye(radius, size[0] as f32 / size[1] as f32)),
            detail: if is_fine { Detail::Full } else { Detail::Draft },
            ..Frame::of(&scene, size)
        };
        Ok(before_a_wall(frame.take(context)?.pixels, size))
    }
}
