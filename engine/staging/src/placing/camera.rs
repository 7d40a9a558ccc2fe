//! Puts a camera into a scene.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_scene::glam::{Affine3A, Vec3};
use werkbank_scene::{Content, Eye, Node, Projection, Scene};

use crate::brief::brief;

choice! {
    /// How a camera flattens space.
    Lens {
        /// What is further away is smaller.
        Perspective = "perspective",
        /// Parallel lines stay so.
        Orthographic = "orthographic",
    }
}

operator! {
    /// Adds a camera. Each camera of a scene draws into its viewport, in the order of the stack.
    Camera = "scene.camera" key 'C', (source: Option<Scene>) -> Scene {
        /// Where it is.
        position: [f32; 3] = [2.5, 1.8, 4.0], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// What it looks at.
        target: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// How far it leans to its left.
        roll: f32 = 0.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// How it flattens space.
        lens: Lens = Lens::Perspective;
        /// With perspective, from the picture's bottom to its top.
        angle: f32 = 40.0, limit 0.1..=170.0, slider 10.0..=120.0, unit Degrees;
        /// Without perspective, from the picture's bottom to its top.
        height: f32 = 4.0, limit 0.0001..=1e6, slider 0.1..=20.0, unit Metres;
        /// Nothing nearer is seen.
        near: f32 = 0.05, limit 0.0001..=1e6, slider 0.01..=1.0, unit Metres;
        /// Nothing further is seen.
        far: f32 = 10000.0, limit 0.001..=1e7, slider 10.0..=10000.0, unit Metres;
        /// The left, top, width and height of its part of the picture.
        viewport: [f32; 4] = [0.0, 0.0, 1.0, 1.0], limit 0.0..=1.0;
        /// Whether its background covers what earlier cameras have drawn.
        clears: bool = true;
    }
}

impl Operator for Camera {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        let Self { angle, height, near, far, viewport, clears, .. } = *self;
        if far <= near {
            return Err(Failure::parameter("far", "`far` must be greater than `near`"));
        }
        let projection = match self.lens {
            Lens::Perspective => Projection::Perspective { angle },
            Lens::Orthographic => Projection::Orthographic { height },
        };
        let camera = werkbank_scene::Camera { projection, near, far, viewport, clears };
        let [position, target] = [self.position, self.target].map(Vec3::from);
        let matrix = Eye::aim(position, target - position, Vec3::Y)
            * Affine3A::from_rotation_z(self.roll.to_radians());
        Scene::beside(source, Node { matrix, ..Node::holding(Content::Camera(camera)) }, context)
    }

    fn summary(&self) -> String {
        match self.lens {
            Lens::Perspective => format!("{}°", brief(self.angle)),
            Lens::Orthographic => format!("orthographic, {} m", brief(self.height)),
        }
    }
}
