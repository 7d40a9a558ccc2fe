//! The picture that stands for a scene.

use werkbank_graph::{Context, Failure, Object};
use werkbank_scene::Scene;

use crate::{Detail, Frame};

/// A picture of up to this side needs no finer materials than a draft has.
const SMALL: u32 = 256;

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
        let detail = if size[0].max(size[1]) <= SMALL { Detail::Draft } else { Detail::Full };
        Ok(Frame { detail, ..Frame::of(&self.0, size) }.take(context)?.pixels)
    }
}
