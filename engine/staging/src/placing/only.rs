//! Takes some kinds of thing out of a scene.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_scene::{Chain, Hidden, Node, Scene};

operator! {
    /// Keeps only some kinds of thing. It makes a finished scene fit to be a part of another.
    Only = "scene.only", (source: Scene) -> Scene {
        /// Meshes, particles and all else that is drawn.
        models: bool = true;
        /// Its point and spot lights.
        lamps: bool = true;
        /// Its suns.
        suns: bool = false;
        /// Its cameras.
        cameras: bool = false;
        /// Its environment, sky, fog and tone.
        surroundings: bool = false;
        /// Its effects and layers.
        effects: bool = false;
    }
}

impl Operator for Only {
    fn evaluate(&self, source: Scene, context: &Context) -> Result<Scene, Failure> {
        let hidden = Hidden {
            models: !self.models,
            lamps: !self.lamps,
            suns: !self.suns,
            cameras: !self.cameras,
            surroundings: !self.surroundings,
        };
        let scene = Scene::under(Node { hidden, ..Node::default() }, [source], context)?;
        Ok(if self.effects { scene } else { Scene { chain: Chain::shot(), ..scene } })
    }
}
