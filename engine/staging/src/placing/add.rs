//! Puts scenes together.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{Node, Scene};

operator! {
    /// Puts up to four scenes into one. Their effects work on all of it, and their last layers lie over those.
    Add = "scene.add" key 'A',
        (source: Scene, second: Option<Scene>, third: Option<Scene>, fourth: Option<Scene>) -> Scene {}
}

impl Operator for Add {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Scene, Failure> {
        let (source, second, third, fourth) = inputs;
        Scene::under(
            Node::default(),
            [Some(source), second, third, fourth].into_iter().flatten(),
            context,
        )
    }
}
