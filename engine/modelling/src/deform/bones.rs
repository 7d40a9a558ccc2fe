//! Gives a mesh a chain of bones.

use std::f32::consts::TAU;
use std::sync::Arc;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::{Affine3A, Quat, Vec3};
use werkbank_mesh::{Clip, Interpolation, Joint, Mesh, Property, Skeleton, Skin, Track, Weights};

use super::movers::{GRAIN, Movers};

/// The shortest chain, in metres.
const SHORTEST: f32 = 1e-5;

/// How many straight pieces follow the sine wave of a swing.
const SWING_STEPS: u16 = 24;

operator! {
    /// Gives a mesh a chain of bones along a line, with smooth weights, and bends the chain.
    ///
    /// The bones are exported with the mesh, resting as they are bent. Vertices that are not taken
    /// keep the bones that they had, so one mesh can have several chains.
    Bones = "mesh.bones", (source: Mesh) -> Mesh {
        /// Where the chain starts. Its first bone stays in place.
        from: [f32; 3] = [0.0, -0.5, 0.0], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// Where it ends.
        to: [f32; 3] = [0.0, 0.5, 0.0], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// How many bones.
        count: i32 = 4, limit 2..=256, slider 2..=16;
        /// How far the last bone turns about X, Y and Z. The joints share that evenly.
        bend: [f32; 3] = [0.0, 0.0, -45.0], limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees;
        /// 0 ties each vertex to one bone, and 1 blends over the whole of each.
        softness: f32 = 1.0, limit 0.0..=1.0;
        /// Above 0 the mesh stays straight, and the bend becomes the clip `swing`, which goes to both
        /// sides and back in so many seconds.
        swing: f32 = 0.0, limit 0.0..=3600.0, slider 0.0..=4.0;
        /// The vertices that follow the chain.
        on: Marking = Marking::ALL;
    }
}

impl Bones {
    /// The straight chain, with its swing. Each bone points along its own Y, as in other programs.
    fn chain(&self, line: Vec3, first_number: usize) -> Skeleton {
        let aim = Quat::from_rotation_arc(Vec3::Y, line.normalize());
        let (start, step) = (Vec3::from(self.from), line / self.count as f32);
        let joint = |at: u16| Joint {
            name: format!("Bone {}", first_number + usize::from(at)).into(),
            parent: at.checked_sub(1),
            offset: Affine3A::IDENTITY,
            translation: if at == 0 { start } else { Vec3::Y * step.length() },
            rotation: if at == 0 { aim } else { Quat::IDENTITY },
            scale: Vec3::ONE,
            inverse_bind: Affine3A::from_rotation_translation(aim, start + step * f32::from(at))
                .inverse(),
        };
        let turn = aim.inverse() * Vec3::from(self.bend.map(f32::to_radians));
        let turn = turn / (self.count - 1) as f32;
        let shares = (0..=SWING_STEPS).map(|step| f32::from(step) / f32::from(SWING_STEPS));
        let key = |share: f32| Quat::from_scaled_axis(turn * libm::sinf(share * TAU)).into();
        let track = |joint| Track {
            joint,
            property: Property::Rotation,
            interpolation: Interpolation::Linear,
            times: shares.clone().map(|share| share * self.swing_seconds()).collect(),
            values: shares.clone().map(key).collect(),
        };
        let count = self.count as u16;
        let swing = Clip { name: "swing".into(), tracks: (1..count).map(track).collect() };
        Skeleton { joints: (0..count).map(joint).collect(), clips: vec![swing] }
    }

    /// Long enough for the keys to have times of their own.
    fn swing_seconds(&self) -> f32 {
        self.swing.max(0.001)
    }

    /// The weights at so many bones from the start: a quadratic B-spline, narrowed as it hardens.
    fn weights(&self, along: f32) -> Weights {
        let bone = (along as i32).clamp(0, self.count - 1);
        let spill = |distance: f32, has_neighbour: bool| {
            let near = 1.0 - distance / self.softness;
            if has_neighbour && near > 0.0 { 0.5 * near * near } else { 0.0 }
        };
        let before = spill(along - bone as f32, bone > 0);
        let after = spill((bone + 1) as f32 - along, bone + 1 < self.count);
        let mut shares = [(bone, 1.0 - before - after), (bone - 1, before), (bone + 1, after)];
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut weights = Weights::default();
        for (at, (joint, share)) in shares.into_iter().filter(|it| it.1 > 0.0).enumerate() {
            (weights.joints[at], weights.shares[at]) = (joint as u16, share);
        }
        weights
    }
}

impl Operator for Bones {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (start, line) = (Vec3::from(self.from), Vec3::from(self.to) - Vec3::from(self.from));
        if line.length() < SHORTEST {
            return Err(Failure::parameter("to", "the chain ends where it starts"));
        }
        let (movers, rate) =
            (Movers::new(&source, self.on, context), self.count as f32 / line.dot(line));
        let weigh = |(vertex, &position): (usize, &Vec3)| {
            let along = (position - start).dot(line) * rate;
            if movers.has(vertex) { self.weights(along) } else { Weights::default() }
        };
        let vertices = source.positions().par_iter().enumerate().with_min_len(GRAIN);
        let mut weights: Vec<_> = vertices.map(weigh).collect();

        let mut skeleton =
            source.skin.as_ref().map_or_else(Skeleton::default, |it| (*it.skeleton).clone());
        let (mut chain, mut mesh) = (self.chain(line, skeleton.joints.len() + 1), source.clone());
        if self.swing == 0.0 {
            let furthest = self.swing_seconds() / 4.0;
            mesh = source.posed(&weights, &chain.pose(Some(0), furthest), context)?;
            chain = Skeleton { clips: Vec::new(), ..chain.resting_in(Some(0), furthest) };
        }
        let first = skeleton.append(&chain)?;
        if let Some(earlier) = &source.skin {
            for (vertex, weights) in weights.iter_mut().enumerate() {
                let used = weights.iter().count();
                weights.joints[..used].iter_mut().for_each(|joint| *joint += first);
                if !movers.has(vertex) {
                    *weights = earlier.weights[vertex];
                }
            }
        }
        mesh.skin = Some(Skin { skeleton: Arc::new(skeleton), weights: weights.into() });
        Ok(mesh)
    }

    fn summary(&self) -> String {
        format!("{} bones", self.count)
    }
}
