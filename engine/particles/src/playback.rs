//! A system at one moment, as a scene holds it.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key};
use werkbank_scene::{Player, Tree};

use crate::Simulation;

pub(crate) struct Playback {
    pub simulation: Simulation,
    pub time: f32,
}

impl Player for Playback {
    fn key(&self) -> Key {
        self.simulation.key.with((self.simulation.particles.look_key(), self.time.to_bits()))
    }

    fn play(&self, context: &Context) -> Result<Tree, Failure> {
        // Only the last frame is kept, for an eye that moves while the time stands still.
        let (key, place) = (self.key(), self.simulation.key.with("shown"));
        if let Some(shown) = context.cache().get::<(Key, Tree)>(place).filter(|it| it.0 == key) {
            return Ok(shown.1.clone());
        }
        let cloud = self.simulation.at(self.time.into(), context)?;
        let particles = &self.simulation.particles;
        let (node, bytes) = particles.look.node(&cloud, &particles.life, key)?;
        let tree = Tree::new(node, context)?;
        context.cache().insert(place, Arc::new((key, tree.clone())), bytes);
        Ok(tree)
    }
}
