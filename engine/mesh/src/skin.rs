//! Bones, what each vertex follows, and the clips that move them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{Affine3A, Quat, Vec3, Vec4};
use werkbank_graph::Text;

use crate::Column;

/// How a mesh follows bones.
#[derive(Clone, Debug)]
pub struct Skin {
    /// The bones.
    pub skeleton: Arc<Skeleton>,
    /// For each vertex.
    pub weights: Column<Weights>,
}

/// The joints that a vertex follows. The shares add up to 1, or are all 0 if it follows none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// Positions in [`Skeleton::joints`], and 0 where the share is 0.
    pub joints: [u16; 4],
    /// The greatest first.
    pub shares: [f32; 4],
}

impl Weights {
    /// The four joints with the most weight, of a list in which a joint may come more than once.
    pub fn strongest(weights: impl IntoIterator<Item = (u16, f32)>) -> Self {
        let mut all = Vec::from_iter(weights);
        all.sort_by_key(|it| it.0);
        all.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0.0 };
            later.0 == first.0
        });
        all.retain(|it| it.1 > 0.0 && it.1.is_finite());
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all.truncate(4);
        let (total, mut kept) = (all.iter().map(|it| it.1).sum::<f32>(), Self::default());
        for (at, (joint, weight)) in all.into_iter().enumerate() {
            (kept.joints[at], kept.shares[at]) = (joint, weight / total);
        }
        kept
    }

    /// Each joint that it follows, with its share.
    pub fn iter(&self) -> impl Iterator<Item = (u16, f32)> + use<> {
        self.joints.into_iter().zip(self.shares).filter(|it| it.1 > 0.0)
    }
}

/// A hierarchy of joints.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Skeleton {
    /// Each comes after its parent.
    pub joints: Vec<Joint>,
    /// Its animations.
    pub clips: Vec<Clip>,
}

impl Skeleton {
    pub(crate) fn bytes(&self) -> usize {
        let track = |it: &Track| size_of_val(&it.times[..]) + size_of_val(&it.values[..]);
        let tracks = self.clips.iter().flat_map(|clip| &clip.tracks);
        size_of_val(&self.joints[..])
            + tracks.map(|it| size_of::<Track>() + track(it)).sum::<usize>()
    }
}

/// Its place is its parent's, times `offset`, times its own translation, rotation and scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// It may be empty.
    pub name: Text,
    /// Its position in [`Skeleton::joints`].
    pub parent: Option<u16>,
    /// What no clip changes, such as a move of the whole mesh.
    pub offset: Affine3A,
    /// At rest.
    pub translation: Vec3,
    /// At rest.
    pub rotation: Quat,
    /// At rest.
    pub scale: Vec3,
    /// From the space of the mesh into the joint's.
    pub inverse_bind: Affine3A,
}

impl Hash for Joint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { name, parent, offset, translation, rotation, scale, inverse_bind } = self;
        let matrices = [offset, inverse_bind].map(Affine3A::to_cols_array);
        let numbers: [&[f32]; 4] =
            [matrices.as_flattened(), translation.as_ref(), rotation.as_ref(), scale.as_ref()];
        (name, parent, numbers.map(cast_slice::<_, u32>)).hash(state);
    }
}

/// An animation of a skeleton.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Clip {
    /// It may be empty.
    pub name: Text,
    /// At most one for each property of a joint.
    pub tracks: Vec<Track>,
}

/// The keys of one property of one joint.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// Its position in [`Skeleton::joints`].
    pub joint: u16,
    /// What it changes.
    pub property: Property,
    /// What lies between keys.
    pub interpolation: Interpolation,
    /// In seconds, rising. There is at least one.
    pub times: Vec<f32>,
    /// A quaternion, or a vector and 0, for each time. Cubic keys have three: slope in, value, slope out.
    pub values: Vec<Vec4>,
}

impl Hash for Track {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { joint, property, interpolation, times, values } = self;
        let keys: [&[u32]; 2] = [cast_slice(times), cast_slice(values)];
        (joint, property, interpolation, keys).hash(state);
    }
}

/// What a [`Track`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// [`Joint::translation`].
    Translation,
    /// [`Joint::rotation`].
    Rotation,
    /// [`Joint::scale`].
    Scale,
}

/// What a [`Track`] does between its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpolation {
    /// It holds.
    Step,
    /// A straight line, or the shorter arc.
    Linear,
    /// A Hermite curve.
    Cubic,
}
