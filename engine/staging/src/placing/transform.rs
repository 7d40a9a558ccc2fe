//! Scales, turns and moves all that a scene has.

use werkbank_graph::{Context, Failure, Operator, Text, operator};
use werkbank_modelling::placement;
use werkbank_scene::{Node, Scene};

operator! {
    /// Scales, then turns, then moves a scene, with its lights and cameras.
    Transform = "scene.transform" key 'T', (source: Scene) -> Scene {
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider -4.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// What the group is called in an export.
        label: Text = "".into();
    }
}

impl Operator for Transform {
    fn evaluate(&self, source: Scene, context: &Context) -> Result<Scene, Failure> {
        let matrix = placement(self.scale, self.rotate, self.translate);
        Scene::under(
            Node { label: self.label.clone(), matrix, ..Node::default() },
            [source],
            context,
        )
    }

    fn summary(&self) -> String {
        self.label.to_string()
    }
}
