//! A skeleton as glTF's nodes, skin and animations.

use serde_json::{Value, json};
use werkbank_graph::Failure;
use werkbank_mesh::glam::{Affine3A, DMat3, DVec3, Mat4, Quat, Vec3, Vec4};
use werkbank_mesh::{Clip, Interpolation, Mesh, Property, Skin, Track, VertexId};

use super::buffer::Buffer;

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
        let own = joints.iter().map(|it| node(&it.name, it.translation, it.rotation, it.scale));
        let (mut nodes, mut roots) = (Vec::from_iter(own), Vec::new());
        let mut children = vec![Vec::new(); joints.len()];
        for (mut top, joint) in joints.iter().enumerate() {
            for (scale, rotation, translation) in steps(joint.offset) {
                nodes.push(node(&format!("{} offset", joint.name), translation, rotation, scale));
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

fn node(name: &str, translation: Vec3, rotation: Quat, scale: Vec3) -> Value {
    let (translation, scale) = (translation.to_array(), scale.to_array());
    let rotation = unit(rotation.into()).to_array();
    json!({ "name": name, "translation": translation, "rotation": rotation, "scale": scale })
}

fn unit(rotation: Vec4) -> Vec4 {
    rotation.normalize_or(Vec4::W).clamp(Vec4::NEG_ONE, Vec4::ONE)
}

/// Scales, rotations and translations that give `matrix`, the innermost first. A node cannot
/// shear, so a matrix that does is two: Jacobi's rotations make its columns square to each other.
fn steps(matrix: Affine3A) -> Vec<(Vec3, Quat, Vec3)> {
    let (mut outer, mut turn) = (matrix.as_daffine3(), DMat3::IDENTITY);
    for [p, q] in [[0, 1], [0, 2], [1, 2]].repeat(8) {
        let [a, b] = [p, q].map(|it| outer.matrix3.col(it));
        if a.dot(b).abs() > 1e-6 * a.length() * b.length() {
            let ratio = (b.length_squared() - a.length_squared()) / (2.0 * a.dot(b));
            let tangent = ratio.signum() / (ratio.abs() + (1.0 + ratio * ratio).sqrt());
            let cosine = (1.0 + tangent * tangent).sqrt().recip();
            let mut rotation = DMat3::IDENTITY;
            *rotation.col_mut(p) = (DVec3::AXES[p] - DVec3::AXES[q] * tangent) * cosine;
            *rotation.col_mut(q) = (DVec3::AXES[q] + DVec3::AXES[p] * tangent) * cosine;
            (outer.matrix3, turn) = (outer.matrix3 * rotation, turn * rotation);
        }
    }
    let inner = Affine3A::from_mat3(turn.transpose().as_mat3());
    let steps = [inner, outer.as_affine3a()].into_iter().filter(|&it| it != Affine3A::IDENTITY);
    steps.map(|it| it.to_scale_rotation_translation()).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_offset_is_the_product_of_its_steps() {
        let mut random = fastrand::Rng::with_seed(8);
        assert!(steps(Affine3A::IDENTITY).is_empty());
        for _ in 0..500 {
            let matrix = Affine3A::from_cols_array(&[(); 12].map(|()| random.f32() * 4.0 - 2.0));
            let product = steps(matrix).into_iter().fold(Affine3A::IDENTITY, |inner, it| {
                Affine3A::from_scale_rotation_translation(it.0, it.1, it.2) * inner
            });
            assert!(product.abs_diff_eq(matrix, 1e-4), "{matrix} {product}");
        }
    }
}
