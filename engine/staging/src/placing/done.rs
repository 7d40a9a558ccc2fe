//! The end of a scene document.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::Scene;

operator! {
    /// Ends a scene, and says how large its picture is.
    Done = "scene.done" key 'D', (source: Scene) -> Scene {
        /// Of its render, unless another is asked for.
        size: [i32; 2] = [1280, 720], limit 1..=16384, slider 16..=3840, unit Pixels;
    }
}

impl Operator for Done {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        Ok(Scene { size: self.size.map(|side| side as u32), ..source })
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.size[0], self.size[1])
    }
}
