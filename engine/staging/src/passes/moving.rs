//! The mesh effects of a pass that only move vertices.

use werkbank_graph::{Context, Failure, Operator, Text, operator};
use werkbank_modelling::{Axis, Bones, Enlarge, Perlin, Pose, Randomize, Transform, Twirl};
use werkbank_scene::MeshEffect;
use werkbank_scene::glam::Vec3;
use werkbank_texture::Material;

use super::effects::{asking, effect_of, effect_on_faces};

operator! {
    /// Makes the mesh of a material's last pass fatter or thinner, as for a shell around it.
    PassEnlarge = "material.pass_enlarge", (source: Material) -> Material {
        /// How far outward. Below 0 it shrinks.
        distance: f32 = 0.05, limit -10000.0..=10000.0, slider -0.5..=0.5, unit Metres;
    }
}

impl Operator for PassEnlarge {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        Ok(asking(&source, effect_of(Enlarge { distance: self.distance, ..Enlarge::default() })))
    }

    fn summary(&self) -> String {
        format!("{} m", self.distance)
    }
}

operator! {
    /// Scales, then turns, then moves the mesh that a material's last pass draws.
    PassTransform = "material.pass_transform", (source: Material) -> Material {
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider -4.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -4.0..=4.0, unit Metres;
    }
}

impl Operator for PassTransform {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { scale, rotate, translate } = *self;
        Ok(asking(
            &source,
            effect_of(Transform { scale, rotate, translate, ..Transform::default() }),
        ))
    }
}

operator! {
    /// Moves each vertex of a material's last pass by a random amount of its own.
    PassRandomize = "material.pass_randomize", (source: Material) -> Material {
        /// How far at most, either way along each axis.
        amount: [f32; 3] = [0.02; 3], limit 0.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// Another number gives other moves.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for PassRandomize {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { amount, seed } = *self;
        Ok(asking(&source, effect_on_faces(Randomize { amount, seed, ..Randomize::default() })))
    }
}

operator! {
    /// Dents the mesh of a material's last pass with smooth noise in four dimensions.
    PassPerlin = "material.pass_perlin", (source: Material) -> Material {
        /// About how far the highest peaks move.
        amount: f32 = 0.1, limit -10000.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// How wide the largest bumps are.
        size: f32 = 0.5, limit 0.0001..=100000.0, slider 0.05..=2.0, unit Metres;
        /// How many layers there are, each twice as fine as the one before.
        octaves: i32 = 2, limit 1..=12, slider 1..=8;
        /// Changes the shape smoothly, and wholly in a step of 1. Give it `time` to animate.
        phase: f32 = 0.0, limit -1e6..=1e6, slider 0.0..=4.0;
        /// Another number gives another shape.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for PassPerlin {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { amount, size, octaves, phase, seed } = *self;
        Ok(asking(
            &source,
            effect_of(Perlin { amount, size, octaves, phase, seed, ..Perlin::default() }),
        ))
    }
}

operator! {
    /// Twists the mesh of a material's last pass about an axis through its middle.
    PassTwirl = "material.pass_twirl", (source: Material) -> Material {
        /// How far one end turns against the other.
        angle: f32 = 90.0, limit -36000.0..=36000.0, slider -360.0..=360.0, unit Degrees;
        /// The axis that it twists about.
        axis: Axis = Axis::Y;
    }
}

impl Operator for PassTwirl {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { angle, axis } = *self;
        Ok(asking(&source, effect_of(Twirl { angle, axis, anchor: 0.5, ..Twirl::default() })))
    }
}

operator! {
    /// Draws the vertices of a material's last pass onto a sphere around the mesh's origin.
    PassNormalize = "material.pass_normalize", (source: Material) -> Material {
        /// That of the sphere.
        radius: f32 = 0.6, limit 0.0..=10000.0, slider 0.0..=2.0, unit Metres;
        /// 0 leaves them where they are, and 1 puts them on it.
        amount: f32 = 1.0, limit -100.0..=100.0, slider 0.0..=1.0;
    }
}

impl Operator for PassNormalize {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { radius, amount } = *self;
        let drawn = move |it: &Vec3| it.lerp(it.normalize_or_zero() * radius, amount);
        let effect = MeshEffect::new(self, move |mesh, _| {
            mesh.with_positions(mesh.positions().iter().map(drawn).collect())
        });
        Ok(asking(&source, effect))
    }
}

operator! {
    /// Bends the mesh of a material's last pass with a chain of bones from its bottom to its top.
    PassBones = "material.pass_bones", (source: Material) -> Material {
        /// How many bones.
        count: i32 = 4, limit 2..=256, slider 2..=16;
        /// How far the last bone turns about X, Y and Z. The joints share that evenly.
        bend: [f32; 3] = [0.0, 0.0, -45.0], limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees;
    }
}

impl Operator for PassBones {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { count, bend } = *self;
        let effect = MeshEffect::new(self, move |mesh, context| {
            let [low, high] = mesh.bounds();
            if low.y == high.y {
                return Ok(mesh);
            }
            let [from, to] = [low.y, high.y].map(|y| low.midpoint(high).with_y(y).to_array());
            Bones { from, to, count, bend, ..Bones::default() }.evaluate(mesh, context)
        });
        Ok(asking(&source, effect))
    }
}

operator! {
    /// Draws a material's last pass in a pose of its mesh, as for a ghost that lags behind.
    ///
    /// A mesh without bones stays as it is.
    PassPose = "material.pass_pose", (source: Material) -> Material {
        /// The clip's name, or its number from 1. Empty is the first.
        clip: Text = "".into();
        /// How far into the clip, which repeats. Give it `time` to play.
        seconds: f32 = 0.5, limit -1e6..=1e6, slider 0.0..=4.0;
    }
}

impl Operator for PassPose {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let pose = Pose { clip: self.clip.clone(), seconds: self.seconds, ..Pose::default() };
        let effect = MeshEffect::new(self, move |mesh, context| match mesh.skin {
            Some(_) => pose.evaluate(mesh, context),
            None => Ok(mesh),
        });
        Ok(asking(&source, effect))
    }
}
