//! The picture that stands for a scene.

use werkbank_graph::{Context, Failure, Object};
use werkbank_scene::Scene;

use crate::{Detail, Frame};

/// A scene whose picture is what its cameras see.
#[derive(Clone)]
pub struct Still(pub Scene);

impl Object for Still {
    const TYPE: &'static str = "still";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.0.size
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        let detail = Detail::of_preview(size);
        Ok(Frame { detail, ..Frame::of(&self.0, size) }.take(context)?.pixels)
    }
}
