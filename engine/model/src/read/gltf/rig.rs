//! Makes one skeleton of a file's skins and of its nodes that move.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_graph::Failure;
use werkbank_mesh::glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use werkbank_mesh::{Clip, Interpolation, Joint, Property, Skeleton, Track};

use super::accessor::Numbers;
use super::json::{ANIMATIONS, Json, NODES, SKINS};
use super::nodes::{Node, Nodes, inverse};
use crate::read::intake::Warnings;

const JOINT_LIMIT: usize = u16::MAX as usize - 1;

/// The most values in all clips. Many tracks can share the same bytes of a file.
const KEY_LIMIT: usize = 50_000_000;

/// How the vertices of a node get into the mesh, and what they follow there.
#[derive(Clone)]
pub struct Binding {
    pub matrix: Affine3A,
    pub follows: Follows,
}

#[derive(Clone)]
pub enum Follows {
    Nothing,
    Joint(u16),
    /// The skeleton's joint for each of a skin's.
    Skin(Rc<[u16]>),
}

pub struct Rig<'a, 'b> {
    nodes: &'b Nodes<'a>,
    numbers: &'b Numbers<'a>,
    joints: Vec<Joint>,
    /// Whether some vertices depend on each joint's inverse bind matrix.
    is_bound: Vec<bool>,
    /// For each node, the joint that it is, if any.
    own: Vec<Option<u16>>,
    /// For each node, the nearest joint from it upwards, and the way from the node into its space.
    anchors: Vec<(Option<u16>, Affine3A)>,
    /// For each joint of a node, where it is at rest.
    places: Vec<Affine3A>,
    skins: FxHashMap<usize, Binding>,
}

impl<'a, 'b> Rig<'a, 'b> {
    pub fn new(
        root: Json<'a>,
        nodes: &'b Nodes<'a>,
        numbers: &'b Numbers<'a>,
    ) -> Result<Self, Failure> {
        let (is_joint, count) = (joint_nodes(root, nodes)?, nodes.all.len());
        let (own, anchors) = (vec![None; count], vec![(None, Affine3A::IDENTITY); count]);
        let (joints, is_bound, places, skins) = Default::default();
        let mut rig = Self { nodes, numbers, joints, is_bound, own, anchors, places, skins };
        for &at in &nodes.order {
            let node = &nodes.all[at];
            let (parent, offset) =
                node.parent.map_or((None, Affine3A::IDENTITY), |it| rig.anchors[it]);
            if !is_joint[at] {
                rig.anchors[at] = (parent, offset * node.local);
                continue;
            }
            let mut joint = still_joint(node.json.get("name").text(), parent);
            joint.offset = if node.parts.is_some() { offset } else { offset * node.local };
            node.parts.inspect(|&it| (joint.scale, joint.rotation, joint.translation) = it);
            joint.inverse_bind = inverse(node.world).unwrap_or(Affine3A::IDENTITY);
            rig.own[at] = Some(rig.push(joint)?);
            rig.anchors[at].0 = rig.own[at];
            rig.places.push(node.world);
        }
        Ok(rig)
    }

    fn push(&mut self, joint: Joint) -> Result<u16, Failure> {
        if self.joints.len() == JOINT_LIMIT {
            return Err(Failure::new(format!(
                "it has more joints than the limit of {JOINT_LIMIT}"
            )));
        }
        self.joints.push(joint);
        self.is_bound.push(false);
        Ok(self.joints.len() as u16 - 1)
    }

    /// A joint that moves with `joint` and has this matrix: itself, unless it needs another.
    fn bound(&mut self, joint: u16, inverse_bind: Affine3A) -> Result<u16, Failure> {
        let at = usize::from(joint);
        if !std::mem::replace(&mut self.is_bound[at], true) {
            self.joints[at].inverse_bind = inverse_bind;
        }
        if is_near(self.joints[at].inverse_bind, inverse_bind) {
            return Ok(joint);
        }
        let name = format!("{} again", self.joints[at].name);
        self.push(Joint { inverse_bind, ..still_joint(&name, Some(joint)) })
    }

    pub fn bind(&mut self, node: &Node<'a>) -> Result<Binding, Failure> {
        if let Some(skin) = node.json.get("skin").optional(SKINS)? {
            if !self.skins.contains_key(&skin.index) {
                let binding = self.bind_skin(skin)?;
                self.skins.insert(skin.index, binding);
            }
            return Ok(self.skins[&skin.index].clone());
        }
        let (Some(joint), way) = self.anchors[node.json.index] else {
            return Ok(Binding { matrix: node.world, follows: Follows::Nothing });
        };
        // What is scaled to nothing at rest keeps the shape that a clip will give it.
        let (matrix, inverse_bind) = match inverse(self.places[usize::from(joint)]) {
            Some(inverse) => (node.world, inverse),
            None => (way, Affine3A::IDENTITY),
        };
        Ok(Binding { matrix, follows: Follows::Joint(self.bound(joint, inverse_bind)?) })
    }

    /// A skin's vertices go where its topmost joint puts them at rest. Its node does not count.
    fn bind_skin(&mut self, skin: Json<'a>) -> Result<Binding, Failure> {
        let matrices = skin.get("inverseBindMatrices");
        let matrices =
            matrices.is_given().then(|| self.numbers.accessor(matrices, &[16])).transpose()?;
        let mut members = Vec::new();
        for (at, node) in skin.get("joints").items().enumerate() {
            let matrix = matrices.map(|it| it.read(at, [0.0; 16])).transpose()?;
            let matrix = matrix.map_or(Mat4::IDENTITY, |it| Mat4::from_cols_array(&it));
            let node = node.item_of(NODES)?.index;
            members.extend(
                self.own[node]
                    .map(|it| (it, Affine3A::from_mat4(matrix), self.nodes.all[node].world)),
            );
        }
        let top =
            members.iter().min_by_key(|it| it.0).ok_or_else(|| skin.fault("it has no joints"))?;
        let rest = Some(top.2 * top.1).filter(|&it| !is_near(it, Affine3A::IDENTITY));
        let (matrix, back) = rest.and_then(|it| Some((it, inverse(it)?))).unwrap_or_default();
        let joints = members.iter().map(|&(joint, bind, _)| self.bound(joint, bind * back));
        Ok(Binding { matrix, follows: Follows::Skin(joints.collect::<Result<_, _>>()?) })
    }

    pub fn into_skeleton(
        self,
        root: Json<'a>,
        warnings: &mut Warnings,
    ) -> Result<Skeleton, Failure> {
        let (mut clips, mut room) = (Vec::new(), KEY_LIMIT);
        for animation in root.all(ANIMATIONS) {
            let samplers = Vec::from_iter(animation.get("samplers").items());
            let (mut tracks, mut keyed) = (Vec::new(), FxHashSet::default());
            for channel in animation.get("channels").items() {
                let target = target_of(channel)?.and_then(|(node, it)| Some((self.own[node]?, it)));
                let Some(target) = target else {
                    warnings.add("animations that move no mesh or joint are left out");
                    continue;
                };
                let sampler = channel.get("sampler");
                let sampler = samplers
                    .get(sampler.whole()?)
                    .ok_or_else(|| sampler.is_not("one of its samplers"))?;
                if keyed.insert(target) {
                    tracks.push(self.track(target, *sampler, &mut room)?);
                }
            }
            let name = animation.get("name").text().into();
            clips.extend((!tracks.is_empty()).then_some(Clip { name, tracks }));
        }
        Ok(Skeleton { joints: self.joints, clips })
    }

    fn track(
        &self,
        (joint, property): (u16, Property),
        sampler: Json<'a>,
        room: &mut usize,
    ) -> Result<Track, Failure> {
        let (interpolation, per_key) = match sampler.get("interpolation").text() {
            "STEP" => (Interpolation::Step, 1),
            "LINEAR" | "" => (Interpolation::Linear, 1),
            "CUBICSPLINE" => (Interpolation::Cubic, 3),
            _ => return Err(sampler.get("interpolation").is_not("one of glTF's")),
        };
        let width = if property == Property::Rotation { 4 } else { 3 };
        let input = self.numbers.accessor(sampler.get("input"), &[1])?;
        let output = self.numbers.accessor(sampler.get("output"), &[width])?;
        if input.count == 0 || output.count != per_key * input.count {
            return Err(output
                .json
                .fault(format!("it has {} values for {} times", output.count, input.count)));
        }
        *room = room.checked_sub(output.count).ok_or_else(|| {
            Failure::new(format!("its clips have more than the limit of {KEY_LIMIT} keys"))
        })?;
        let (mut times, mut values) = (Vec::<f32>::new(), Vec::new());
        for key in 0..input.count {
            let [time] = input.read(key, [0.0])?;
            if times.last().is_some_and(|&last| time < last) {
                return Err(input.json.fault(format!("time {key} is earlier than the one before")));
            }
            // Two keys at one time are a jump.
            times.push(times.last().map_or(time, |last| time.max(last.next_up())));
            for at in key * per_key..(key + 1) * per_key {
                values.push(Vec4::from(output.read(at, [0.0; 4])?));
            }
        }
        Ok(Track { joint, property, interpolation, times, values })
    }
}

/// For each node, whether a shown skin names it, or a clip moves it and so moves a mesh or a joint.
fn joint_nodes(root: Json, nodes: &Nodes) -> Result<Vec<bool>, Failure> {
    let (mut is_joint, mut seen) = (vec![false; nodes.all.len()], FxHashSet::default());
    for (node, _) in nodes.shown() {
        let skin = node.json.get("skin").optional(SKINS)?.filter(|it| seen.insert(it.index));
        for joint in skin.iter().flat_map(|it| it.get("joints").items()) {
            is_joint[joint.item_of(NODES)?.index] = true;
        }
    }
    let mut matters = is_joint.clone();
    for &at in nodes.order.iter().rev() {
        let node = &nodes.all[at];
        matters[at] |= node.mesh.is_some() && !node.json.get("skin").is_given();
        node.parent.inspect(|&parent| matters[parent] |= matters[at]);
    }
    for channel in root.all(ANIMATIONS).flat_map(|it| it.get("channels").items()) {
        target_of(channel)?.inspect(|&(node, _)| is_joint[node] |= matters[node]);
    }
    Ok(is_joint)
}

fn target_of(channel: Json) -> Result<Option<(usize, Property)>, Failure> {
    let property = match channel.get("target").get("path").text() {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        _ => return Ok(None),
    };
    Ok(channel.get("target").get("node").optional(NODES)?.map(|it| (it.index, property)))
}

fn still_joint(name: &str, parent: Option<u16>) -> Joint {
    Joint {
        name: name.into(),
        parent,
        offset: Affine3A::IDENTITY,
        translation: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        scale: Vec3::ONE,
        inverse_bind: Affine3A::IDENTITY,
    }
}

/// Whether they differ only by rounding.
fn is_near(a: Affine3A, b: Affine3A) -> bool {
    let largest = a.to_cols_array().into_iter().map(f32::abs).fold(0.0, f32::max);
    a.abs_diff_eq(b, 1e-5 * largest)
}
