//! The small picture of a scene, on a tile or a box.

use werkbank_graph::{Context, Failure, Lens, Object, Operator};
use werkbank_mesh::before_a_wall;
use werkbank_modelling::{Cylinder, Sphere};
use werkbank_particles::Particles;
use werkbank_render::{Portrait, Still};
use werkbank_scene::{Content, Node, Scene, Tree};
use werkbank_staging::PutMesh;

/// A scene before a wall. Where it has nothing to light or to look at, it gets a ball on a plate.
#[derive(Clone)]
pub(crate) struct Miniature(Scene);

impl Miniature {
    pub fn lens() -> Lens {
        Lens::new((), |scene: &Scene| Self(scene.clone()))
    }

    /// Shows particles that have no system yet under the usual one.
    pub fn lens_for_particles() -> Lens {
        Lens::new((), |particles: &Particles| Self(particles.sample()))
    }
}

fn is_empty(tree: &Tree) -> bool {
    let mut pending = vec![tree];
    while let Some(tree) = pending.pop() {
        if matches!(tree.content, Some(Content::Model(_) | Content::Player(_))) {
            return false;
        }
        pending.extend(&tree.children);
    }
    true
}

fn with_a_ball(scene: Scene, context: &Context) -> Result<Scene, Failure> {
    let plate =
        Cylinder { top_radius: 1.0, bottom_radius: 1.0, height: 0.1, ..Cylinder::default() };
    let ball = Sphere { radius: 0.7, ..Sphere::default() };
    let put = |mesh, height| {
        PutMesh { translate: [0.0, height, 0.0], ..PutMesh::default() }
            .evaluate((mesh, None), context)
    };
    let things =
        [put(plate.evaluate((), context)?, -0.05)?, put(ball.evaluate((), context)?, 0.7)?];
    Scene::under(Node::default(), [scene].into_iter().chain(things), context)
}

impl Object for Miniature {
    const TYPE: &'static str = "miniature";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.0.size
    }

    fn is_makeshift(&self) -> bool {
        Portrait::hindrance().is_some()
    }

    /// Without an adapter it is only the wall. The view says what to install.
    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        let scene = self.0.clone();
        let pixels = match scene.chain.is_plain() && is_empty(&scene.tree) {
            _ if self.is_makeshift() => vec![0; 4 * size[0] as usize * size[1] as usize],
            true => Still(with_a_ball(scene, context)?).preview(size, context)?,
            false => Still(scene).preview(size, context)?,
        };
        Ok(before_a_wall(pixels, size))
    }
}
