//! Plays clips, and makes a mesh follow its bones.

use glam::{Affine3A, Quat, Vec3, Vec4};
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use crate::{
    Clip, Interpolation, Joint, Mesh, NormalTurn, Property, Skeleton, Track, VertexId, Weights,
};

/// A joint that is scaled by less than this cannot be undone by an inverse.
const LEAST_SCALE: f32 = 1e-6;

impl Track {
    /// Its value at a time. Before the first key and after the last, it holds.
    pub fn value_at(&self, seconds: f32) -> Vec4 {
        let is_cubic = self.interpolation == Interpolation::Cubic;
        let value = |key: usize| self.values[if is_cubic { 3 * key + 1 } else { key }];
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return value(next.saturating_sub(1));
        }
        let (from, to) = (value(next - 1), value(next));
        let length = self.times[next] - self.times[next - 1];
        let share = (seconds - self.times[next - 1]) / length;
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Property::Rotation) => {
                turn_of(from).slerp(turn_of(to), share).into()
            }
            (Interpolation::Linear, _) => from + (to - from) * share,
            (Interpolation::Cubic, _) => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                let slopes = (leaving * (1.0 - share) - arriving * share) * share * (1.0 - share);
                from + (to - from) * (share * share * (3.0 - 2.0 * share)) + slopes * length
            }
        }
    }
}

fn turn_of(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

impl Clip {
    /// When its last key is, in seconds.
    pub fn duration(&self) -> f32 {
        self.tracks.iter().filter_map(|track| track.times.last().copied()).fold(0.0, f32::max)
    }
}

impl Joint {
    fn get(&self, property: Property) -> Vec4 {
        match property {
            Property::Translation => self.translation.extend(0.0),
            Property::Rotation => self.rotation.into(),
            Property::Scale => self.scale.extend(0.0),
        }
    }

    fn set(&mut self, property: Property, value: Vec4) {
        match property {
            Property::Translation => self.translation = value.truncate(),
            Property::Rotation => self.rotation = turn_of(value),
            Property::Scale => self.scale = value.truncate(),
        }
    }
}

impl Skeleton {
    /// For each joint, the matrix that takes a vertex from where it is in the mesh to where it is
    /// `seconds` into a clip, or at rest. The inverse bind matrices are part of these.
    pub fn pose(&self, clip: Option<usize>, seconds: f32) -> Vec<Affine3A> {
        let places = places(&self.joints_at(clip, seconds));
        places.iter().zip(&self.joints).map(|(&place, joint)| place * joint.inverse_bind).collect()
    }

    /// The skeleton for a mesh that was deformed by this [pose](Self::pose). It rests in that pose,
    /// where it moves no vertex, and every clip still puts each joint where it did.
    pub fn resting_in(&self, clip: Option<usize>, seconds: f32) -> Self {
        let mut joints = self.joints_at(clip, seconds);
        for joint in &mut joints {
            let is_flat = joint.scale.abs().cmplt(Vec3::splat(LEAST_SCALE));
            joint.scale = Vec3::select(is_flat, Vec3::ONE, joint.scale);
        }
        let mut changes = Vec::new();
        for (at, place) in places(&joints).into_iter().enumerate() {
            let (old, new) = (&self.joints[at], &mut joints[at]);
            if place.matrix3.determinant().is_normal() && place.inverse().is_finite() {
                new.inverse_bind = place.inverse();
            }
            for property in [Property::Translation, Property::Rotation, Property::Scale] {
                if old.get(property) != new.get(property) {
                    changes.push((at as u16, property, old.get(property)));
                }
            }
        }
        // What a clip leaves alone has to stay where it used to rest.
        let mut clips = self.clips.clone();
        for Clip { tracks, .. } in &mut clips {
            let keyed = rustc_hash::FxHashSet::from_iter(
                tracks.iter().map(|track| (track.joint, track.property)),
            );
            let unkeyed = changes.iter().filter(|it| !keyed.contains(&(it.0, it.1)));
            tracks.extend(unkeyed.map(|&(joint, property, value)| Track {
                joint,
                property,
                interpolation: Interpolation::Step,
                times: vec![0.0],
                values: vec![value],
            }));
        }
        Self { joints, clips }
    }

    fn joints_at(&self, clip: Option<usize>, seconds: f32) -> Vec<Joint> {
        let mut joints = self.joints.clone();
        for track in clip.iter().flat_map(|&clip| &self.clips[clip].tracks) {
            joints[usize::from(track.joint)].set(track.property, track.value_at(seconds));
        }
        joints
    }
}

/// From each joint's space into that of the mesh.
fn places(joints: &[Joint]) -> Vec<Affine3A> {
    let mut places = Vec::with_capacity(joints.len());
    for &Joint { parent, offset, translation, rotation, scale, .. } in joints {
        let above = parent.map_or(Affine3A::IDENTITY, |parent| places[usize::from(parent)]);
        let own = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
        places.push(above * offset * own);
    }
    places
}

impl Mesh {
    /// The mesh with each vertex and given normal under a blend of the matrices of a
    /// [pose](Skeleton::pose). There are `weights` for each vertex. Its own skin stays as it is.
    pub fn posed(
        &self,
        weights: &[Weights],
        pose: &[Affine3A],
        context: &Context,
    ) -> Result<Self, Failure> {
        let blend = |weights: &Weights| {
            if weights.shares[0] == 0.0 {
                return Affine3A::IDENTITY;
            }
            weights.iter().fold(Affine3A::ZERO, |sum, (joint, share)| {
                let Affine3A { matrix3, translation } = pose[usize::from(joint)];
                let translation = sum.translation + translation * share;
                Affine3A { matrix3: sum.matrix3 + matrix3 * share, translation }
            })
        };
        let vertices = self.positions.par_iter().zip(weights).with_min_len(4096);
        let moved = vertices.map(|(&position, weights)| blend(weights).transform_point3(position));
        let mut mesh = self.with_positions(moved.collect())?;
        context.check()?;
        mesh.given_normals = self.given_normals.as_ref().map(|normals| {
            let corners = normals.par_iter().zip(self.topology().polygons().items());
            let turned = |(&normal, &vertex): (&Vec3, &VertexId)| {
                NormalTurn::with_winding(blend(&weights[vertex]).matrix3)
                    .of(normal)
                    .unwrap_or(normal)
            };
            corners.with_min_len(4096).map(turned).collect::<Vec<_>>().into()
        });
        Ok(mesh)
    }
}
