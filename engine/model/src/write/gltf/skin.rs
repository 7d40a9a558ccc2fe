//! A skeleton as glTF's nodes, skin and animations.

use serde_json::{Value, json};
use werkbank_graph::Failure;
use werkbank_mesh::glam::{Mat4, Vec4};
use werkbank_mesh::{Clip, Interpolation, Mesh, Property, Skin, Track, VertexId};

use super::buffer::Buffer;
use super::{node, unit};
use crate::write::steps::steps;

/// One more is kept for the vertices that follow no joint.
const JOINT_LIMIT: usize = u16::MAX as usize;

/// A mesh's skin, unless that has nothing to do.
pub fn of(mesh: &Mesh) -> Option<&Skin> {
    mesh.skin.as_ref().filter(|it| !it.skeleton.joints.is_empty() && !it.weights.is_empty())
}

pub fn check(mesh: &Mesh) -> Result<(), Failure> {
    match of(mesh).map_or(0, |skin| skin.skeleton.joints.len()) {
        0..=JOINT_LIMIT => Ok(()),
        count => {
            Err(Failure::new(format!("{count} joints are past glTF's limit of {JOINT_LIMIT}")))
        }
    }
}

/// The joints of a vertex and their shares, which add up to exactly 1.
pub fn influence(skin: &Skin, vertex: VertexId) -> ([u16; 4], Vec4) {
    let (mut joints, [first, b, c, d]) = (skin.weights[vertex].joints, skin.weights[vertex].shares);
    if first == 0.0 {
        joints[0] = skin.skeleton.joints.len() as u16;
    }
    (joints, Vec4::new(1.0 - (b + c + d), b, c, d))
}

/// The first nodes of a file are the joints, in their order.
pub struct Rig {
    pub nodes: Vec<Value>,
    /// The node that all others are below.
    pub root: usize,
    pub skin: Value,
    pub animations: Vec<Value>,
}

impl Rig {
    pub fn of<'a>(skin: &'a Skin, buffer: &mut Buffer<'a>) -> Self {
        let joints = &skin.skeleton.joints;
        let own = joints.iter().map(|it| node(&it.name, (it.scale, it.rotation, it.translation)));
        let (mut nodes, mut roots) = (Vec::from_iter(own), Vec::new());
        let mut children = vec![Vec::new(); joints.len()];
        for (mut top, joint) in joints.iter().enumerate() {
            for step in steps(joint.offset) {
                nodes.push(node(&format!("{} offset", joint.name), step));
                children.push(vec![std::mem::replace(&mut top, nodes.len() - 1)]);
            }
            joint.parent.map_or(&mut roots, |it| &mut children[usize::from(it)]).push(top);
        }
        // Joints need one root, and every vertex needs a joint. That root never moves.
        let has_still = skin.weights.iter().any(|it| it.shares[0] == 0.0);
        let mut root = roots[0];
        if has_still || roots.len() > 1 {
            root = nodes.len();
            nodes.push(json!({ "name": "root" }));
            children.push(roots);
        }
        for (node, children) in nodes.iter_mut().zip(children).filter(|it| !it.1.is_empty()) {
            node["children"] = children.into();
        }
        let members = Vec::from_iter((0..joints.len()).chain(has_still.then_some(root)));
        let bind = |at: usize| joints.get(at).map_or(Mat4::IDENTITY, |it| it.inverse_bind.into());
        let binds = buffer.accessor(None, members.len(), bind);
        let clips = skin.skeleton.clips.iter().filter(|clip| !clip.tracks.is_empty());
        Self {
            nodes,
            root,
            skin: json!({ "inverseBindMatrices": binds, "joints": members }),
            animations: clips.map(|clip| animation(clip, buffer)).collect(),
        }
    }
}

fn animation<'a>(clip: &'a Clip, buffer: &mut Buffer<'a>) -> Value {
    let channels = clip.tracks.iter().enumerate().map(|(at, track)| {
        let path = match track.property {
            Property::Translation => "translation",
            Property::Rotation => "rotation",
            Property::Scale => "scale",
        };
        json!({ "sampler": at, "target": { "node": track.joint, "path": path } })
    });
    let samplers = Value::from_iter(clip.tracks.iter().map(|track| sampler(track, buffer)));
    json!({ "name": &*clip.name, "channels": Value::from_iter(channels), "samplers": samplers })
}

fn sampler<'a>(track: &'a Track, buffer: &mut Buffer<'a>) -> Value {
    let Track { times, values, .. } = track;
    let (interpolation, values) = match track.interpolation {
        Interpolation::Step => ("STEP", &values[..]),
        Interpolation::Linear => ("LINEAR", &values[..]),
        // glTF's curves need two keys.
        Interpolation::Cubic if times.len() == 1 => ("STEP", &values[1..2]),
        Interpolation::Cubic => ("CUBICSPLINE", &values[..]),
    };
    let input = buffer.accessor(None, times.len(), |at| times[at]);
    buffer.bound(input, &times[..1], &times[times.len() - 1..]);
    let is_slope = move |at: usize| values.len() > times.len() && at % 3 != 1;
    let output = match track.property {
        Property::Rotation => buffer.accessor(None, values.len(), move |at| {
            if is_slope(at) { values[at] } else { unit(values[at]) }
        }),
        _ => buffer.accessor(None, values.len(), |at| values[at].truncate()),
    };
    json!({ "input": input, "interpolation": interpolation, "output": output })
}
