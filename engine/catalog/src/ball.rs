//! The picture that stands for a material.

use werkbank_graph::{AnyObject, Context, Cost, Failure, Lens, Object};
use werkbank_mesh::before_a_wall;
use werkbank_render::{Detail, Frame, Portrait};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Camera, Eye, Model, Projection};
use werkbank_staging::Showroom;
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

fn detail_for(size: [u32; 2]) -> Detail {
    if size[0].min(size[1]) > SMALL { Detail::Full } else { Detail::Draft }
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

    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        let size = if self.is_makeshift() { size } else { detail_for(size).size_in(&self.0, size) };
        self.0.costs(size, makers, context)
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        if self.is_makeshift() {
            return self.0.preview(size, context);
        }
        let detail = detail_for(size);
        let showroom = Showroom { is_fine: detail == Detail::Full, ..Showroom::default() };
        let scene = showroom.scene(&self.0, context)?;
        let radius = match self.0.passes.is_some() {
            true => {
                let bounds = Model::of(&showroom.mesh(&self.0, context)?, context)?.bounds();
                bounds.low.abs().max(bounds.high.abs()).max_element().clamp(0.5, 1e6)
            }
            false => 0.5,
        };
        let frame = Frame {
            eye: Some(eye(radius, size[0] as f32 / size[1] as f32)),
            detail,
            ..Frame::of(&scene, size)
        };
        Ok(before_a_wall(frame.take(context)?.pixels, size))
    }
}
