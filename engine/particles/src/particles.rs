//! The object that particle operators pass on.

use std::sync::Arc;

use werkbank_graph::{Cache, Context, Course, Failure, Job, Key, Object, SharedMemory};
use werkbank_mesh::Weighed;
use werkbank_scene::{Scene, key_of};

use crate::influence::Influence;
use crate::look::Look;
use crate::surface::Surface;
use crate::{Life, Source, Sprite, System};

/// The most forces, turbulences and formulas on one source.
pub const FORCE_LIMIT: usize = 32;

/// Where particles start, what moves them and how they look. A [`System`] says when they are born.
#[derive(Clone)]
pub struct Particles {
    pub(crate) source: Course<Source>,
    pub(crate) surface: Option<Arc<Surface>>,
    pub(crate) influences: Vec<Influence>,
    pub(crate) life: Life,
    pub(crate) look: Look,
}

impl Particles {
    pub(crate) fn new(source: Course<Source>, surface: Option<Arc<Surface>>) -> Self {
        let (life, look) = (Life::default(), Sprite::default().look(None));
        Self { source, surface, influences: Vec::new(), life, look }
    }

    pub(crate) fn under(mut self, influence: Influence) -> Result<Self, Failure> {
        if self.influences.len() == FORCE_LIMIT {
            let cause = format!("the particles are past the limit of {FORCE_LIMIT} forces");
            return Err(Failure::new(cause));
        }
        self.influences.push(influence);
        Ok(self)
    }

    /// Equal for particles that move alike at all times.
    pub(crate) fn motion_key(&self) -> Key {
        let influences = Vec::from_iter(self.influences.iter().map(|it| it.key));
        Key::of((self.source.key(), self.surface.as_ref().map(|it| it.key), influences))
    }

    /// Equal for particles that look alike.
    pub(crate) fn look_key(&self) -> Key {
        key_of(&self.life).with(self.look.key())
    }

    /// The scene that the usual system makes of them, which stands for them in previews.
    pub fn sample(&self) -> Scene {
        let (cache, job) = (Cache::new(0), Job::default());
        let system = Course::steady(System::default(), self.source.now);
        System::scene(system, self.clone(), &Context::new(&cache, &job))
            .expect("one node at the origin is within all limits")
    }
}

impl Object for Particles {
    const TYPE: &'static str = "particles";

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.influences[..]) + SharedMemory::total(&self.shared())
    }

    fn shared(&self) -> Vec<SharedMemory> {
        Vec::from_iter(self.surface.iter().flat_map(|it| it.shared()))
    }

    fn natural_size(&self) -> [u32; 2] {
        Scene::USUAL_SIZE
    }

    fn preview(&self, _: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Err(Failure::new("only a renderer has a picture of particles"))
    }
}
