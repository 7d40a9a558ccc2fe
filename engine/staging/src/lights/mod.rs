//! The operators of lights, and of what surrounds a scene.

mod air;
mod environment;
mod lamps;
mod sun;

pub use air::{Fog, Tone};
pub use environment::{Background, Environment};
pub use lamps::{PointLight, SpotLight};
pub use sun::{Sky, Sun};
use werkbank_graph::Color;
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Content, Eye, Light, Node, light_of};

fn power_of(color: Color, intensity: f32) -> Vec3 {
    light_of(color).truncate() * intensity
}

fn shining(light: Light, position: Vec3, direction: Vec3) -> Node {
    Node { matrix: Eye::aim(position, direction, Vec3::Y), ..Node::holding(Content::Light(light)) }
}
